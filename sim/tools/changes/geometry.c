#include "sim/tools/changes/geometry.h"

#include "nav/base/hash.h"
#include "sim/core/loadout.h"
#include "sim/registry/parts.h"
#include "sim/tools/check/baseline.h"
#include "sim/tools/check/data.h"

bool ns_map_version_load(NsMapVersion *version, const char *mesh, const NsOverrides *overrides,
                         NsError *error)
{
    NsOverrides as_map = *overrides;
    as_map.is_map = true;
    if (!ns_scenario_load(&version->scenario, mesh, &as_map, error)) {
        return false;
    }
    const NsAgent agent = ns_game_map_agent(&version->scenario.game);
    NsMapSource *source = &version->scenario.maps.items[0].source;
    source->is_unhashed = true;
    return ns_map_load(&version->map, source, &agent, error) &&
           (version->map.mesh.areas.count > 0 ||
            NS_FAIL(error, "%s: has no areas for bots to walk on", mesh));
}

void ns_map_version_free(NsMapVersion *version)
{
    ns_map_free(&version->map);
    ns_scenario_free(&version->scenario);
}

static uint64_t hash_box(uint64_t hash, NsBox box)
{
    return ns_hash_vec(ns_hash_vec(hash, box.min), box.max);
}

static uint64_t hash_solid(const NsWorld *world, const NsSolid *solid, uint64_t hash)
{
    const NsSolidInfo *info = &world->infos.items[solid->id];
    hash = ns_hash_vec(hash_box(hash, solid->bounds),
                       ns_vec((float)info->kind, info->is_slick, info->is_cushioned));
    for (int i = 0; i < solid->plane_count; i++) {
        hash = ns_hash_bytes(hash, &world->planes.items[solid->first_plane + i], sizeof(NsPlane));
    }
    return hash;
}

/* `effect` holds the figures that say what it does. */
static uint64_t hash_part(const char *kind, NsBox bounds, NsVec3 effect)
{
    return ns_hash_vec(hash_box(ns_hash_text(0, kind), bounds), effect);
}

static uint64_t hash_entities(const NsMap *map)
{
    uint64_t sum = 0;
    for (int i = 0; i < map->props.count; i++) {
        const NsProp *prop = &map->props.items[i];
        sum += hash_part("prop", ns_box_moved(prop->hull, prop->position),
                         ns_vec(prop->mass_kg, 0, 0));
    }
    for (int i = 0; i < map->hazards.count; i++) {
        const NsHazard *hazard = &map->hazards.items[i];
        sum += hash_part("hazard", hazard->volume.bounds, ns_vec(hazard->damage_per_s, 0, 0));
    }
    for (int i = 0; i < map->liquids.count; i++) {
        const NsLiquid *liquid = &map->liquids.items[i];
        sum += hash_part("liquid", liquid->volume.bounds, ns_vec((float)liquid->kind, 0, 0));
    }
    for (int i = 0; i < map->triggers.count; i++) {
        const NsTrigger *trigger = &map->triggers.items[i];
        sum += ns_hash_vec(hash_part("trigger", trigger->volume.bounds, trigger->target),
                           trigger->velocity);
    }
    for (int i = 0; i < map->doors.count; i++) {
        const NsDoor *door = &map->doors.items[i];
        sum += hash_part("door", door->reach,
                         ns_vec((float)door->kind, door->opening_s, door->starts_open));
    }
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        sum += hash_part("mover", ns_box_moved(mover->bounds, mover->rest), mover->end) +
               hash_part("call", mover->trigger,
                         ns_vec(mover->travel_s, mover->wait_s, mover->starts_at_end));
    }
    for (int i = 0; i < map->switches.count; i++) {
        const NsSwitch *own = &map->switches.items[i];
        sum += hash_part("switch", own->volume.bounds, ns_vec((float)own->targets.count, 0, 0));
    }
    for (int i = 0; i < map->wiring.entities.count; i++) {
        const NsIoEntity *entity = &map->wiring.entities.items[i];
        sum +=
            hash_part("wired", entity->volume.bounds,
                      ns_vec((float)entity->inputs, entity->starts_disabled, entity->feels_touch));
    }
    return sum;
}

uint64_t ns_geometry_hash(const NsMap *map)
{
    const NsWorld *world = &map->world;
    uint64_t sum = hash_entities(map);
    for (int i = 0; i < world->shapes.count; i++) {
        sum += hash_solid(world, &world->shapes.items[i], NS_LAYER_COUNT);
    }
    for (int layer = 0; layer < NS_LAYER_COUNT; layer++) {
        for (int i = 0; i < world->layers[layer].solids.count; i++) {
            sum += hash_solid(world, &world->layers[layer].solids.items[i], (uint64_t)layer);
        }
    }
    return sum;
}

static bool stands_safely(const NsStage *stage, NsVec3 point, bool crouched, NsVec3 *feet)
{
    return ns_stage_stand(stage, point, crouched, feet) && !ns_stage_is_unsafe(stage, *feet);
}

/* A map that is far from zero is moved, and its two versions need not be moved alike. */
static NsVec3 in_new_world(const NsStage *stages, NsVec3 point)
{
    const NsFrame old = stages[NS_OLD].map->frame;
    const NsFrame new = stages[NS_NEW].map->frame;
    return ns_add(point, ns_frame_to_world(new, old.origin));
}

/* If so, `feet` is where a bot stood, in the new world. */
static bool is_obstructed(const NsStage *stages, NsVec3 point, NsVec3 *feet)
{
    const bool crouched = !stands_safely(&stages[NS_OLD], point, false, feet);
    if (crouched && !stands_safely(&stages[NS_OLD], point, true, feet)) {
        return false;
    }
    NsVec3 now;
    *feet = in_new_world(stages, *feet);
    point = in_new_world(stages, point);
    /* Ground that has come nearer to the mesh, as when a box is taken away, does no harm. */
    return !stands_safely(&stages[NS_NEW], point, crouched, &now) ||
           (fabsf(now.z - feet->z) > stages[NS_NEW].profile.agent.step_u &&
            fabsf(now.z - point.z) > fabsf(feet->z - point.z));
}

/* The hulls of neighbouring samples overlap, so the thinnest post meets one. */
static bool find_obstruction(const NsStage *stages, const NsArea *area, NsVec3 *feet)
{
    const float pitch_u = ns_max(stages[NS_OLD].profile.agent.half_width_u, 1.0f);
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    for (int row = 0; row <= (int)ceilf(size.y / pitch_u); row++) {
        for (int column = 0; column <= (int)ceilf(size.x / pitch_u); column++) {
            const NsVec3 point =
                ns_add(area->bounds.min, ns_vec((float)column * pitch_u, (float)row * pitch_u, 0));
            const NsVec3 on_area = ns_area_nearest(area, point);
            if (ns_distance_2d(point, on_area) <= pitch_u && is_obstructed(stages, on_area, feet)) {
                return true;
            }
        }
    }
    return false;
}

static void find_obstructions(NsGeometryCheck *check, const NsStage *stages)
{
    const NsMesh *mesh = &stages[NS_OLD].map->mesh;
    const NsMap *map = stages[NS_NEW].map;
    const NsAgent *agent = &stages[NS_NEW].profile.agent;
    for (int i = 0; i < mesh->areas.count; i++) {
        NsVec3 feet;
        if (find_obstruction(stages, ns_mesh_area(mesh, i), &feet) &&
            check->obstructed_areas++ == 0) {
            const NsHit hit =
                ns_world_sweep_agent(&map->world, agent, ns_agent_hull_above_step(agent), feet,
                                     ns_raised(feet, agent->height_u - agent->crouch_height_u));
            check->obstructed_at = ns_frame_rounded(map->frame, feet, 1e2);
            check->blocker = ns_hit_something(hit) ? map->world.infos.items[hit.solid].name : NULL;
        }
    }
}

bool ns_check_geometry(NsGeometryCheck *check, const NsMapVersion versions[NS_SIDES],
                       NsError *error)
{
    *check = (NsGeometryCheck){0};
    cJSON *data[NS_SIDES] = {0};
    NsStage *stages = NS_NEW(NsStage, NS_SIDES);
    bool ok = true;
    for (int side = 0; side < NS_SIDES && ok; side++) {
        const NsMap *map = &versions[side].map;
        const NsScenario *scenario = &versions[side].scenario;
        const NsStageSpec spec = {
            .game = &scenario->game,
            .profile = ns_loadout(&scenario->game, &NS_MODE_TRIPS, &scenario->settings, 0, 0, 0)};
        NsCheck found;
        ok = ns_check_map(&found, map, &scenario->game, &scenario->settings, error) &&
             ns_stage_begin(&stages[side], map, &spec, error);
        data[side] = ns_check_data(map, &found);
        free(found.findings.items);
    }
    if (ok) {
        const NsMap *map = &versions[NS_NEW].map;
        ns_baseline_mark_news(&(NsJson){map->path, data[NS_OLD], error, false, NULL}, map,
                              data[NS_NEW], false);
        find_obstructions(check, stages);
    }
    check->data = data[NS_NEW];
    cJSON_Delete(data[NS_OLD]);
    for (int side = 0; side < NS_SIDES; side++) {
        ns_stage_free(&stages[side]);
    }
    free(stages);
    return ok;
}

/* Seeded props on walkable ground.
 *
 * A prop is kept only if the open ground on a ring round it is one unbroken arc. Whatever route
 * crossed the ring can then follow the arc instead, so no route is sealed. */
#include "nav/base/random.h"
#include "sim/core/settings/core.h"
#include "sim/core/stage/stage.h"

static const float SIDE_MIN_U = 24.0f;
static const float SIDE_MAX_U = 64.0f;
static const float LIGHT_KG = 40.0f;
static const float HEAVY_KG = 400.0f;
static const float RING_MARGIN_U = 20.0f; /* over a cell of the prop detour's grid */
static const float RING_SPACING_U = 4.0f;
static const float MARKER_CLEARANCE_U = 48.0f;
static const float LINK_CLEARANCE_U = 40.0f;

enum { TRIES_PER_PROP = 2000 };

NsBox ns_stage_prop_surround(const NsStage *stage, const NsProp *prop)
{
    const NsBox blocked = ns_box_for_origin(ns_box_moved(prop->hull, prop->position),
                                            ns_agent_hull(&stage->profile.agent, false));
    return ns_box_grown(blocked, RING_MARGIN_U, 0.0f);
}

static bool holds_any(NsBox box, const NsPointList *points, int count_max)
{
    for (int i = 0; i < points->count && i < count_max; i++) {
        if (ns_box_contains(box, points->items[i])) {
            return true;
        }
    }
    return false;
}

/* Further derived spawns are not avoided, or asking for them would move the props. */
static bool crowds_marker(const NsStage *stage, NsBox surround)
{
    const NsBox box = ns_box_grown(surround, MARKER_CLEARANCE_U, 0.0f);
    bool crowds = holds_any(box, &stage->bases[0], 1) || holds_any(box, &stage->bases[1], 1) ||
                  (stage->spawns_derived && holds_any(box, &stage->spawns, NS_DERIVED_SPAWNS));
    for (int i = 0; i < stage->map->markers.count; i++) {
        crowds |= ns_box_contains(box, stage->map->markers.items[i].position);
    }
    for (int i = 0; i < stage->map->doors.count; i++) {
        crowds |= ns_box_overlaps(box, stage->map->doors.items[i].reach);
    }
    return crowds;
}

/* The ring tells nothing of a second level, of ladders, drops, climbs and gaps, or of slits. */
static bool is_plain_ground(const NsStage *stage, const NsMesh *mesh, NsBox surround,
                            float ground_z)
{
    const float step_u = stage->profile.agent.step_u;
    const NsVec3 centre = ns_box_centre(surround);
    NsAreaQuery query = ns_area_query(&mesh->index, surround);
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const float z = ns_area_height(ns_mesh_area(mesh, area), centre);
        if (z >= surround.min.z && z <= surround.max.z && fabsf(z - ground_z) > step_u) {
            return false;
        }
    }
    const NsBox near = ns_box_grown(surround, LINK_CLEARANCE_U, 0.0f);
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        const bool is_plain = link->ladder == NS_NO_LADDER && fabsf(link->rise_u) <= step_u &&
                              link->gap_u < 1.0f &&
                              !ns_within(link->portal[0], link->portal[1], 2 * RING_SPACING_U);
        if (!is_plain) {
            const NsBox portal = ns_box_between(link->portal[0], link->portal[1]);
            const NsVec3 arrival =
                ns_area_nearest(ns_mesh_area(mesh, link->to), ns_box_centre(portal));
            if (ns_box_overlaps(near, ns_box_with(portal, arrival))) {
                return false;
            }
        }
    }
    return true;
}

static bool stand_on_mesh(const NsStage *stage, const NsMesh *mesh, NsVec3 point, NsVec3 *feet)
{
    const float range_u = stage->profile.agent.height_u;
    const int area = ns_mesh_area_between(mesh, point, point.z - range_u, point.z + range_u);
    return area != NS_NO_AREA &&
           ns_stage_stand(stage, ns_area_nearest(ns_mesh_area(mesh, area), point), true, feet);
}

static bool can_stride(const NsStage *stage, NsVec3 from, NsVec3 to)
{
    const NsAgent *agent = &stage->profile.agent;
    const NsBox hull = ns_agent_hull_above_step(agent);
    return fabsf(to.z - from.z) <= agent->step_u &&
           !ns_hit_something(ns_world_sweep(&stage->map->world, hull, from, to));
}

static bool ring_is_one_arc(const NsStage *stage, const NsMesh *mesh, NsBox ring, float ground_z)
{
    const NsVec3 corners[5] = {{ring.min.x, ring.min.y, ground_z},
                               {ring.max.x, ring.min.y, ground_z},
                               {ring.max.x, ring.max.y, ground_z},
                               {ring.min.x, ring.max.y, ground_z},
                               {ring.min.x, ring.min.y, ground_z}};
    NsVec3 last;
    bool last_open = stand_on_mesh(stage, mesh, corners[0], &last);
    bool any_open = false;
    int arcs_begun = 0;
    for (int side = 0; side < 4; side++) {
        const int samples =
            (int)(ns_distance(corners[side], corners[side + 1]) / RING_SPACING_U) + 1;
        for (int i = 1; i <= samples; i++) {
            NsVec3 feet = corners[side];
            const bool open = stand_on_mesh(
                stage, mesh, ns_lerp(corners[side], corners[side + 1], (float)i / (float)samples),
                &feet);
            arcs_begun += open && !(last_open && can_stride(stage, last, feet));
            any_open |= open;
            last = feet;
            last_open = open;
        }
    }
    return any_open && arcs_begun <= 1;
}

/* Each area's share of the draws is that of its bounds; points outside it are drawn again. */
static bool draw_ground(const NsMesh *mesh, const double *cumulative, NsRandom *random,
                        NsVec3 *point)
{
    const double drawn = ns_random_between(random, 0, 1) * cumulative[mesh->areas.count - 1];
    int index = 0;
    while (cumulative[index] <= drawn && index + 1 < mesh->areas.count) {
        index++;
    }
    const NsArea *area = ns_mesh_area(mesh, index);
    const float x = ns_random_between(random, area->bounds.min.x, area->bounds.max.x);
    const float y = ns_random_between(random, area->bounds.min.y, area->bounds.max.y);
    *point = ns_area_nearest(area, ns_vec(x, y, 0.0f));
    return ns_area_contains(area, ns_vec(x, y, 0.0f));
}

static bool try_prop(const NsStage *stage, const double *cumulative, NsRandom *random, NsProp *prop)
{
    const NsAgent *agent = &stage->profile.agent;
    const float half_x = ns_random_between(random, SIDE_MIN_U, SIDE_MAX_U) / 2;
    const float half_y = ns_random_between(random, SIDE_MIN_U, SIDE_MAX_U) / 2;
    const float height_u = ns_random_between(random, SIDE_MIN_U, SIDE_MAX_U);
    prop->hull = ns_box(ns_vec(-half_x, -half_y, 0.0f), ns_vec(half_x, half_y, height_u));
    NsVec3 ground;
    if (!draw_ground(ns_stage_mesh(stage), cumulative, random, &ground) ||
        !ns_world_settle(&stage->map->world, agent, prop->hull, ground, agent->step_u / 2,
                         &prop->position)) {
        return false;
    }
    const NsBox box = ns_box_grown(ns_box_moved(prop->hull, prop->position), 1.0f, 1.0f);
    for (int i = 0; i < stage->props.count; i++) {
        const NsProp *other = &stage->props.items[i];
        if (ns_box_overlaps(box, ns_box_moved(other->hull, other->position))) {
            return false;
        }
    }
    const NsBox surround = ns_stage_prop_surround(stage, prop);
    bool fits = !crowds_marker(stage, surround);
    for (int i = 0; fits && (i == 0 || i < stage->peers.count); i++) {
        const NsMesh *mesh = ns_map_mesh(stage->map, i < stage->peers.count ? stage->peers.items[i]
                                                                            : stage->task_mesh);
        fits = is_plain_ground(stage, mesh, surround, ground.z) &&
               ring_is_one_arc(stage, mesh, surround, ground.z);
    }
    return fits;
}

bool ns_stage_scatter(NsStage *stage, uint64_t seed, int count, NsError *error)
{
    const NsMesh *mesh = ns_stage_mesh(stage);
    double *cumulative = NS_NEW(double, mesh->areas.count);
    double total = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsBox bounds = ns_mesh_area(mesh, i)->bounds;
        const NsVec3 size = ns_sub(bounds.max, bounds.min);
        total += ns_stage_reach(stage, i) == NS_REACH_INSIDE ? size.x * size.y : 0;
        cumulative[i] = total;
    }
    NsRandom random = ns_random_stream(ns_hash_text(seed, stage->map_seed), "scatter", 0, 0);
    int placed = 0;
    for (int tries = 0; placed < count && tries < TRIES_PER_PROP; tries++) {
        const bool light = placed % 2 == 0;
        NsProp prop = {.mass_kg = light ? LIGHT_KG : HEAVY_KG};
        if (try_prop(stage, cumulative, &random, &prop)) {
            prop.name = ns_arena_printf(&stage->arena, "scattered %s prop %d",
                                        light ? "light" : "heavy", placed++);
            NS_PUSH(stage->props, prop);
            tries = 0;
        }
    }
    free(cumulative);
    if (count > 0) {
        NS_STAGE_WARN(stage, "%s: %d scattered props are navsweep's invention (props.scatter).",
                      stage->map->name, count);
    }
    return placed == count ||
           NS_FAIL(error, "%s: props.scatter: only %d of %d props fit without sealing a route",
                   stage->map->path, placed, count);
}

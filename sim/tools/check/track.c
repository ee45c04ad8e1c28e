#include "sim/tools/check/track.h"

#include "nav/base/units.h"
#include "sim/parts/bodies/car/car.h"

/* Enough to show where a derived grid goes. */
enum { GRID_CARS = 8 };

/* A node may be sunk this far into the road, which it stands for well enough. */
static const float SUNK_MAX_U = 18.0f, FLOOR_RANGE_U = 1024.0f;

static const float SAMPLE_U = 32.0f, WALL_NORMAL_Z = 0.5f;

const char *const NS_TRACK_FAULT_NAMES[NS_TRACK_FAULT_COUNT] = {
    [NS_TRACK_BROKEN_VARIANT] = "broken_variant",
    [NS_TRACK_IN_SOLID] = "in_solid",
    [NS_TRACK_NO_FLOOR] = "no_floor",
    [NS_TRACK_BLOCKED_LINE] = "blocked_line",
    [NS_TRACK_MISSED_CHECKPOINT] = "missed_checkpoint",
    [NS_TRACK_UNFINISHED] = "unfinished",
    [NS_TRACK_CRASH] = "crash",
    [NS_TRACK_STUCK] = "stuck",
    [NS_TRACK_RESET] = "reset",
    [NS_TRACK_FALL] = "fall",
    [NS_TRACK_MISSING_ENTITY] = "missing_entity",
    [NS_TRACK_BALL_IN_GOAL] = "ball_in_goal"};

static void build_course(NsTrackCheck *check, int index)
{
    NsVariantCheck *variant = &check->variants[index];
    NsTextList warnings = {0};
    NsError error;
    if (!ns_course_build(&variant->course, check->map, (NsCourseSpec){index, 0, GRID_CARS},
                         &check->arena, &warnings, &error)) {
        variant->error = ns_arena_printf(&check->arena, "%s", error.message);
    }
    if (variant->error != NULL && variant->exists) {
        NS_TRACK_FIND(check, NS_TRACK_BROKEN_VARIANT, index, ns_vec(0, 0, 0), "%s", error.message);
    }
    for (int i = 0; i < warnings.count; i++) {
        ns_add_text_once(&check->warnings, warnings.items[i]);
    }
    free(warnings.items);
}

void ns_track_check_begin(NsTrackCheck *check, const NsMap *map)
{
    *check = (NsTrackCheck){.map = map};
    const unsigned existing = ns_course_variants(map);
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        check->variants[i].first_alike = ns_course_first_alike(map, i);
        check->variants[i].exists = ns_variant_is_in(existing, i);
        if (check->variants[i].first_alike == i) {
            build_course(check, i);
        }
    }
}

void ns_track_check_free(NsTrackCheck *check)
{
    free(check->findings.items);
    free(check->warnings.items);
    ns_arena_free(&check->arena);
}

static const char *solid_name(const NsWorld *world, NsHit hit)
{
    const char *name = world->infos.items[hit.solid].name;
    return name != NULL ? name : "a solid";
}

void ns_track_check_floor(NsTrackCheck *check, int variant, NsVec3 position, const char *what)
{
    const NsWorld *world = &check->map->world;
    const NsBox speck = ns_hull(1.0f, 0.0f, 1.0f);
    const NsVec3 below = ns_raised(position, -FLOOR_RANGE_U);
    NsHit hit = ns_world_sweep(world, speck, position, below);
    if (hit.starts_inside || !ns_hit_something(hit)) {
        hit = ns_world_sweep(world, speck, ns_raised(position, SUNK_MAX_U), below);
    }
    if (hit.starts_inside) {
        NS_TRACK_FIND(check, NS_TRACK_IN_SOLID, variant, position, "%s is inside %s", what,
                      solid_name(world, hit));
    } else if (!ns_hit_something(hit)) {
        NS_TRACK_FIND(check, NS_TRACK_NO_FLOOR, variant, position,
                      "%s has no floor within %s below", what,
                      ns_length_text(check->map->frame, FLOOR_RANGE_U).text);
    }
}

static void check_nodes(NsTrackCheck *check, int variant, const NsLine *line)
{
    const NsPathNodeList *nodes = &check->map->track.nodes;
    for (int i = 0; i < nodes->count; i++) {
        const NsPathNode *node = &nodes->items[i];
        if (node->path_id == line->path_id && ns_variant_is_in(node->variants, variant)) {
            ns_track_check_floor(check, variant, node->position,
                                 ns_arena_printf(&check->arena, "%s: node %d of route %d",
                                                 node->place, node->order, node->path_id));
        }
    }
}

static NsVec3 ground_at(const NsTrackCheck *check, const NsLine *line, float along_u)
{
    return ns_course_ground(&check->map->world, ns_line_at(line, along_u).position);
}

static int sample_count(const NsLine *line)
{
    return 1 + (int)(line->length_u / SAMPLE_U);
}

/* At half a car's height over the ground. A stretch that is blocked again and again counts once. */
static void check_way(NsTrackCheck *check, int variant, const NsLine *line)
{
    const NsWorld *world = &check->map->world;
    const NsBox probe = ns_hull(1.0f, NS_CAR_HEIGHT_U / 2.0f, NS_CAR_HEIGHT_U / 2.0f + 1.0f);
    NsVec3 from = ground_at(check, line, 0.0f);
    float blocked_at_u = -INFINITY;
    for (int i = 1; i <= sample_count(line); i++) {
        const float along_u = ns_min((float)i * SAMPLE_U, line->length_u);
        const NsVec3 to = ground_at(check, line, along_u);
        const NsHit hit = ns_world_sweep(world, probe, from, to);
        if (ns_hit_something(hit) && !hit.starts_inside && fabsf(hit.normal.z) < WALL_NORMAL_Z) {
            const int node = line->points[ns_line_at(line, along_u - SAMPLE_U).point].node;
            if (along_u - blocked_at_u > 2.0f * NS_CAR_LENGTH_U) {
                NS_TRACK_FIND(check, NS_TRACK_BLOCKED_LINE, variant, ns_hit_position(hit, from, to),
                              "%s runs into %s after %s %d", ns_line_name(&check->arena, line),
                              solid_name(world, hit),
                              line->path_id == NS_GHOST_PATH_ID ? "waypoint" : "node",
                              line->nodes[node].order);
            }
            blocked_at_u = along_u;
        }
        from = to;
    }
}

static void check_checkpoints(NsTrackCheck *check, const NsCourse *course, const NsLine *line)
{
    NsMissList misses = ns_course_misses(course, &check->map->world, line, &check->arena);
    for (int i = 0; i < misses.count; i++) {
        NS_TRACK_FIND(check, NS_TRACK_MISSED_CHECKPOINT, course->variant, misses.items[i].position,
                      "%s", misses.items[i].cause);
    }
    free(misses.items);
}

/* Holds a variant's lines against the world and the checkpoints. */
static void check_lines(NsTrackCheck *check, int variant)
{
    const NsCourse *course = &check->variants[variant].course;
    for (const NsLine *line = course->lines; line < course->lines + course->line_count; line++) {
        check_nodes(check, variant, line);
        check_way(check, variant, line);
        check_checkpoints(check, course, line);
    }
}

bool ns_track_check_run(NsTrackCheck *check, const NsMap *map, NsMapUse use, unsigned variants,
                        const NsOverrides *overrides, NsError *error)
{
    if (use == NS_USE_AUTOBALL) {
        ns_arena_check(check, map);
        return true;
    }
    ns_track_check_begin(check, map);
    unsigned distinct = 0;
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        distinct |= (unsigned)ns_variant_is_in(variants, i) << check->variants[i].first_alike;
    }
    bool ok = true;
    for (int i = 0; i < NS_VARIANT_COUNT && ok; i++) {
        if (ns_variant_is_in(distinct, i) && ns_track_check_has_course(check, i)) {
            check_lines(check, i);
            ok = ns_track_check_drive(check, i, overrides, error);
        }
    }
    return ok;
}

bool ns_track_require_races(const NsTrackCheck *check, unsigned variants, NsError *error)
{
    const char *lack = NULL;
    bool any = false;
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        const NsVariantCheck *variant = &check->variants[check->variants[i].first_alike];
        if (!ns_variant_is_in(variants, i)) {
            continue;
        }
        if (variant->exists && variant->error != NULL) {
            return NS_FAIL(error, "%s", variant->error);
        }
        any |= variant->exists;
        lack = lack != NULL ? lack : variant->error;
    }
    return any || lack == NULL || NS_FAIL(error, "%s", lack);
}

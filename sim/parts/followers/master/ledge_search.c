/* Looking for a ledge to jump onto: first the headroom, then an obstacle, then its top. */
#include "sim/parts/followers/master/steps.h"

static const float CLEAR_U = 0.1f; /* beyond a step's height, and beyond the depth needed */
static const float HEIGHT_STEP_U = 9.0f;

typedef struct Search {
    const NsScene *scene;
    const NsAgent *agent;
    NsVec3 feet, heading;
    float range_u, depth_u;
    float lowest_u, limit_u; /* of the heights to try */
} Search;

static void aim_at_area(Search *search, const NsArea *landing)
{
    const NsVec3 nearest = ns_area_nearest(landing, search->feet);
    if (ns_distance_2d(search->feet, nearest) > 0.0f) {
        search->heading = ns_heading(search->feet, nearest);
    }
    const NsSpan span = ns_area_extent(landing, search->feet, search->heading);
    search->depth_u = ns_min(search->depth_u, span.high - span.low);
}

/* Searches from `feet` instead, if there is more headroom there. */
static void try_spot(Search *search, NsVec3 feet)
{
    const NsAgent *agent = search->agent;
    const NsBox hull = ns_hull(agent->half_width_u, search->lowest_u, agent->crouch_height_u);
    const float limit_u =
        agent->max_jump_u *
        ns_scene_probe(search->scene, hull, feet, ns_raised(feet, agent->max_jump_u)).fraction;
    if (limit_u > search->limit_u) {
        search->limit_u = limit_u;
        search->feet = feet;
    }
}

static bool meets_obstacle(const Search *search, bool props_only)
{
    const NsBox box = ns_hull(search->agent->half_width_u, search->lowest_u, search->limit_u);
    const NsHit hit = ns_scene_probe(search->scene, box, search->feet,
                                     ns_along(search->feet, search->heading, search->range_u));
    if (!ns_hit_something(hit) || hit.starts_inside) {
        return false;
    }
    const NsSolidInfo *info = ns_scene_info_of(search->scene, hit.solid);
    return info == NULL || (!props_only && info->kind != NS_SOLID_DOOR);
}

/* Sweeps the crouched hull at rising heights: one sweep must hit the wall, and a later one must get
 * past it and end just above ground. */
static bool find_top(const Search *search, NsVec3 *ledge)
{
    const NsScene *scene = search->scene;
    const NsBox hull = ns_agent_hull(search->agent, true);
    float range_u = search->range_u;
    float needed_u = INFINITY;
    float height_u = 0.0f;
    for (int stage = 0; height_u < search->limit_u; stage++) {
        height_u = ns_min(search->lowest_u + HEIGHT_STEP_U * (float)stage, search->limit_u);
        const NsVec3 start = ns_raised(search->feet, height_u);
        const NsHit hit =
            ns_scene_probe(scene, hull, start, ns_along(start, search->heading, range_u));
        const float reached_u = hit.fraction * range_u;
        if (reached_u > needed_u) {
            const NsVec3 above = ns_along(start, search->heading, reached_u);
            const NsVec3 below = ns_raised(above, -HEIGHT_STEP_U);
            const NsHit top = ns_scene_probe(scene, hull, above, below);
            if (ns_scene_is_ground(scene, top)) {
                *ledge = ns_at_height(ns_along(start, search->heading, needed_u),
                                      ns_hit_position(top, above, below).z);
                return true;
            }
        } else if (isinf(needed_u) && ns_hit_something(hit) && !hit.starts_inside) {
            needed_u = reached_u + search->depth_u;
            range_u = ns_max(range_u, needed_u + CLEAR_U);
        }
    }
    return false;
}

bool ns_master_find_ledge(const NsMasterBot *self, NsVec3 heading, bool props_only, NsVec3 *ledge)
{
    const NsAgent *agent = ns_master_bot_agent(self);
    const NsPathPoint *goal = ns_master_bot_goal(self);
    const NsVec3 feet = ns_master_bot_feet(self);
    Search search = {.scene = &self->play->scene,
                     .agent = agent,
                     .feet = feet,
                     .heading = heading,
                     .range_u = ns_master_bot_setting(self, NS_MASTER_CLIMB_RANGE),
                     .depth_u = ns_master_bot_setting(self, NS_MASTER_CLIMB_DEPTH),
                     .lowest_u = agent->step_u + CLEAR_U};
    if (goal->kind == NS_POINT_CLIMB_UP) {
        aim_at_area(&search, ns_mesh_area(self->play->mesh, goal[1].area));
    }
    try_spot(&search, feet);
    if (search.limit_u < agent->max_jump_u) {
        try_spot(&search, ns_along(feet, search.heading,
                                   -ns_master_bot_setting(self, NS_MASTER_CLIMB_BACK_OFF)));
    }
    return search.limit_u > search.lowest_u && meets_obstacle(&search, props_only) &&
           find_top(&search, ledge);
}

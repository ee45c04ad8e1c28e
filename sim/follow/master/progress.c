/* Deciding that the goal is reached, and which point comes next. */
#include "sim/follow/master/steps.h"
#include "sim/follow/probes.h"

static bool has_passed_goal(const NsPilot *pilot)
{
    const NsPathPoint *goal = ns_pilot_goal(pilot);
    const NsAgent *agent = ns_pilot_agent(pilot);
    const NsVec3 to_goal = ns_sub(goal->position, ns_pilot_feet(pilot));
    if (ns_pilot_point(pilot, 1) == NULL || to_goal.z >= agent->step_u ||
        to_goal.z <= -agent->height_u) {
        return false;
    }
    const NsVec3 divide = ns_add(ns_unit(ns_sub(goal->position, goal[-1].position)),
                                 ns_unit(ns_sub(goal[1].position, goal->position)));
    return ns_dot(ns_plan(to_goal), divide) < 0.0f &&
           ns_probe_passable(&pilot->play->scene, ns_pilot_agent(pilot), ns_probe_box(agent),
                             ns_pilot_feet(pilot), goal[1].position);
}

static bool is_below_step(const NsPilot *pilot, const NsPathPoint *goal)
{
    const NsLink *link = goal->link >= 0 ? &pilot->play->mesh->links.items[goal->link] : NULL;
    return link != NULL && link->must_mount && goal->kind == NS_POINT_ON_GROUND &&
           ns_pilot_feet(pilot).z < goal->position.z + link->rise_u / 2;
}

static bool is_at_goal(const NsPilot *pilot)
{
    const NsPathPoint *goal = ns_pilot_goal(pilot);
    const NsVec3 feet = ns_pilot_feet(pilot);
    const float step_u = ns_pilot_agent(pilot)->step_u;
    if (pilot->goal == 0) {
        return true;
    }
    if (goal->kind == NS_POINT_FLIGHT || is_below_step(pilot, goal)) {
        return false;
    }
    if (goal->kind == NS_POINT_DROP_DOWN) {
        const NsVec3 incoming = ns_plan(ns_sub(goal->position, goal[-1].position));
        return feet.z - goal[1].position.z < step_u ||
               (!pilot->bot->body.on_ground &&
                ns_dot(ns_sub(feet, goal->position), incoming) > 0.0f);
    }
    if (goal->kind == NS_POINT_CLIMB_UP) {
        return feet.z > goal->position.z + step_u;
    }
    return ns_plan_distance(feet, goal->position) <
               ns_pilot_setting(pilot, NS_MASTER_GOAL_TOLERANCE) ||
           has_passed_goal(pilot);
}

static NsBox skip_probe_box(const NsPilot *pilot)
{
    const NsAgent *agent = ns_pilot_agent(pilot);
    const bool tall = ns_pilot_setting(pilot, NS_MASTER_SKIP_PROBE_TALL) != 0.0f;
    return ns_hull(agent->half_width_u * ns_pilot_setting(pilot, NS_MASTER_SKIP_PROBE_WIDTH),
                   agent->step_u, tall ? agent->height_u : agent->crouch_height_u);
}

static bool crosses_trigger(const NsPilot *pilot, NsVec3 from, NsVec3 to)
{
    const NsMap *map = pilot->play->stage->map;
    const NsSweep sweep = ns_sweep(ns_agent_hull(ns_pilot_agent(pilot), false), from, to);
    NsHit hit = ns_no_hit();
    for (int i = 0; i < map->triggers.count; i++) {
        const NsSolid box = {.bounds = map->triggers.items[i].volume.bounds};
        if (ns_box_overlaps(box.bounds, sweep.reach)) {
            ns_solid_sweep(&box, map->world.planes.items, &sweep, &hit);
        }
    }
    return ns_hit_something(hit);
}

static bool may_skip(const NsPilot *pilot, const NsPathPoint *point)
{
    const NsVec3 feet = ns_pilot_feet(pilot);
    const NsPathPoint *next = point + 1;
    return point->kind == NS_POINT_ON_GROUND && next->kind == NS_POINT_ON_GROUND &&
           ns_distance(feet, point->position) < ns_pilot_setting(pilot, NS_MASTER_SKIP_AHEAD) &&
           !ns_pilot_has_flag(pilot, point->area, NS_AREA_PRECISE) &&
           next->position.z <= feet.z + ns_pilot_agent(pilot)->step_u &&
           !crosses_trigger(pilot, feet, next->position) &&
           ns_probe_passable(&pilot->play->scene, ns_pilot_agent(pilot), skip_probe_box(pilot),
                             feet, next->position);
}

void ns_master_progress(NsPilot *pilot)
{
    if (!is_at_goal(pilot)) {
        return;
    }
    const bool on_ground = pilot->bot->body.on_ground;
    const int last = pilot->path.count - 1;
    if (pilot->goal == last) {
        if (on_ground) {
            ns_pilot_invalidate(pilot);
        }
        return;
    }
    int next = pilot->goal;
    while (on_ground && pilot->order->skip_ahead && next < last &&
           may_skip(pilot, &pilot->path.points[next])) {
        next++;
    }
    if (ns_pilot_goal(pilot)->kind == NS_POINT_DROP_DOWN && !on_ground && next + 2 <= last) {
        pilot->skipped_drop = next;
        next += 2;
    }
    next += next == pilot->goal;
    /* A bot that spawns on a portal has no distance to go to it, which would be taken for being
     * stuck. */
    while (next < last && pilot->path.points[next].kind == NS_POINT_ON_GROUND &&
           ns_plan_distance(ns_pilot_feet(pilot), pilot->path.points[next].position) == 0.0f) {
        next++;
    }
    ns_pilot_set_goal(pilot, next);
}

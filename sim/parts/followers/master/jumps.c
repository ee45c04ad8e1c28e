/* Jumping up ledges and over gaps. */
#include "sim/core/probes.h"
#include "sim/parts/followers/master/steps.h"

static const float FACE_LANDING_S = 1.0f;
static const float STEEP_Z = 0.6f;

enum { BLIND_JUMPS_MAX = 3 };

/* The first point of `kind` from the goal on that is within `range_u` along the path. */
static const NsPathPoint *find_ahead(const NsMasterBot *self, NsPointKind kind, float range_u)
{
    NsVec3 from = ns_master_bot_feet(self);
    const NsPathPoint *point = NULL;
    for (int i = 0; (point = ns_master_bot_point(self, i)) != NULL; i++) {
        range_u -= ns_distance(from, point->position);
        if (range_u < 0.0f || point->kind == kind) {
            break;
        }
        from = point->position;
    }
    return range_u >= 0.0f ? point : NULL;
}

/* A ladder's top is too shallow for the search to accept. */
static bool jump_blind(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    if (goal->kind != NS_POINT_CLIMB_UP || self->blind_jumps >= BLIND_JUMPS_MAX ||
        !ns_master_bot_has_flag(self, goal[1].area, NS_AREA_LADDER_TOP) ||
        !ns_within(ns_master_bot_feet(self), goal->position,
                   ns_master_bot_setting(self, NS_MASTER_CLIMB_LADDER_TOP))) {
        return false;
    }
    const NsSpan span = ns_area_extent(ns_mesh_area(self->play->mesh, goal[1].area), goal->position,
                                       self->play->mesh->links.items[goal->link].outward);
    if (span.high - span.low >= ns_master_bot_setting(self, NS_MASTER_CLIMB_LADDER_TOP)) {
        return false;
    }
    self->blind_jumps++;
    ns_master_bot_jump(self, &goal[1].position);
    return true;
}

static bool climb(NsMasterBot *self, NsVec3 heading)
{
    const NsScene *scene = &self->play->scene;
    const NsAgent *agent = ns_master_bot_agent(self);
    const NsPathPoint *goal = ns_master_bot_goal(self);
    const NsVec3 feet = ns_master_bot_feet(self);
    if (ns_master_bot_setting(self, NS_MASTER_CLIMB) == 0.0f ||
        ns_master_bot_has_flag(self, self->bot->area, NS_AREA_STAIRS) ||
        ns_master_bot_has_flag(self, goal->area, NS_AREA_STAIRS)) {
        return false;
    }
    if (jump_blind(self)) {
        return true;
    }
    const NsPathPoint *passed = ns_master_bot_point(self, -1);
    const bool willing = self->monitor.stuck ||
                         (passed != NULL && passed->kind == NS_POINT_CLIMB_UP) ||
                         find_ahead(self, NS_POINT_CLIMB_UP,
                                    ns_master_bot_setting(self, NS_MASTER_CLIMB_PLANNED)) != NULL;
    if (!willing && scene->prop_count == 0) {
        return false;
    }
    const NsVec3 to_goal = ns_unit(ns_sub(goal->position, feet));
    const bool seeks =
        goal->kind == NS_POINT_CLIMB_UP || self->monitor.stuck || to_goal.z >= STEEP_Z ||
        !ns_probe_walkable(
            scene, agent, feet,
            ns_along(feet, to_goal, 2 * ns_master_bot_setting(self, NS_MASTER_CLIMB_RANGE)));
    NsVec3 ledge;
    if (!seeks || !ns_master_find_ledge(self, heading, !willing, &ledge)) {
        return false;
    }
    ns_master_bot_jump(self, &ledge);
    return true;
}

static void jump_gap(NsMasterBot *self)
{
    const NsPathPoint *launch = ns_master_bot_point(self, -1);
    if (launch == NULL || launch->kind != NS_POINT_JUMP_OVER_GAP) {
        launch = find_ahead(self, NS_POINT_JUMP_OVER_GAP,
                            ns_master_bot_setting(self, NS_MASTER_GAP_RANGE));
    }
    if (launch == NULL || ns_master_bot_setting(self, NS_MASTER_GAP) == 0.0f) {
        return;
    }
    const NsVec3 feet = ns_master_bot_feet(self);
    const NsVec3 landing = launch[1].position;
    if (ns_probe_is_gap(&self->play->scene, ns_master_bot_agent(self),
                        ns_along(feet, ns_heading(launch->position, landing),
                                 ns_master_bot_setting(self, NS_MASTER_GAP_AHEAD)))) {
        ns_input_of(self->play, self->bot)->leap =
            ns_scale(ns_heading(feet, landing), ns_run_speed(self->bot));
        ns_master_bot_jump(self, &landing);
        ns_look_at(self->play, self->bot, landing, NS_LOOK_LANDING, FACE_LANDING_S);
        ns_master_bot_set_goal(self, (int)(launch - self->path.points) + 1);
    }
}

void ns_master_jumps(NsMasterBot *self, NsVec3 heading)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    if (goal->kind == NS_POINT_JUMP_OVER_GAP &&
        (self->jumping || self->bot->area == goal[1].area)) {
        ns_master_bot_set_goal(self, self->goal + 1);
    } else if (self->bot->body.on_ground && !self->jumping && !climb(self, heading)) {
        jump_gap(self);
    }
}

/* The behaviour that takes over near a ladder: line up, mount, climb, and hand back. */
#include "nav/base/trig.h"
#include "sim/parts/followers/crossings.h"
#include "sim/parts/followers/master/steps.h"

static const float WAIT_TO_TURN_U = 48.0f; /* nearer, it would pass the ladder between thinks */
static const float LOOK_U = 1000.0f;
static const float LOOK_S = 0.2f;

static const NsLadder *ladder_of(const NsMasterBot *self, const NsLink *link)
{
    return &self->play->mesh->ladders.items[link->ladder];
}

static bool take_over(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    if (goal->kind != NS_POINT_LADDER) {
        return false;
    }
    const NsLink *link = &self->play->mesh->links.items[goal->link];
    const NsLadder *ladder = ladder_of(self, link);
    const NsVec3 feet = ns_master_bot_feet(self);
    const NsVec3 near_end = ns_at_height(ladder->column, link->portal[0].z);
    /* Standing at the ladder's own point counts too, or the path would carry on without it. */
    if (!ns_within(feet, near_end, ns_master_bot_setting(self, NS_MASTER_LADDER_TAKE_OVER)) &&
        (ns_distance_2d(feet, goal->position) >
             ns_master_bot_setting(self, NS_MASTER_GOAL_TOLERANCE) ||
         fabsf(feet.z - goal->position.z) > ns_master_bot_agent(self)->max_jump_u)) {
        return false;
    }
    const NsVec3 facing = link->rise_u > 0.0f ? ns_scale(ladder->normal, -1.0f)
                                              : ns_heading(goal->position, near_end);
    /* Or stepping off the ladder would be taken for the landing of an earlier drop. */
    self->skipped_drop = 0;
    self->ladder =
        (NsLadderClimb){.link = link,
                        .give_up_tick = ns_master_bot_after(self, NS_MASTER_LADDER_LINE_UP),
                        .look_at = ns_along(near_end, facing, LOOK_U)};
    return true;
}

static void line_up(NsMasterBot *self)
{
    const NsLink *link = self->ladder.link;
    const NsVec3 feet = ns_master_bot_feet(self);
    const NsVec3 column = ns_at_height(ladder_of(self, link)->column, link->portal[0].z);
    const bool lined_up =
        ns_dot(self->bot->view.facing, ns_heading(feet, self->ladder.look_at)) >=
        ns_cos(ns_master_bot_setting(self, NS_MASTER_LADDER_LINE_UP_ANGLE) * NS_RADIANS_PER_DEGREE);
    if (!lined_up && ns_distance_2d(feet, column) < WAIT_TO_TURN_U) {
        return;
    }
    const NsAgent *agent = ns_master_bot_agent(self);
    const bool direct = !ns_hit_something(
        ns_scene_probe(&self->play->scene, ns_agent_hull_above_step(agent), feet, column));
    const bool at_mount = ns_distance_2d(feet, link->portal[0]) < agent->half_width_u / 2;
    ns_master_bot_approach(self, direct || at_mount ? column : link->portal[0]);
    const bool within_reach = feet.z >= column.z + ns_min(link->rise_u, 0.0f) - agent->max_jump_u;
    if (lined_up && within_reach && (direct || at_mount)) {
        ns_hold_rungs(ns_input_of(self->play, self->bot), self->play->mesh, link);
    }
}

static void keep_climbing(NsMasterBot *self)
{
    NsLadderClimb *climb = &self->ladder;
    const NsPlay *play = self->play;
    const NsVec3 feet = ns_master_bot_feet(self);
    if (!climb->mounted) {
        climb->give_up_tick = ns_play_after(
            play, fabsf(climb->link->rise_u) / self->bot->profile.ladder_speed_u_per_s +
                      ns_master_bot_setting(self, NS_MASTER_LADDER_SPARE));
    }
    if (!climb->mounted || !ns_within(feet, climb->progress_at,
                                      ns_master_bot_setting(self, NS_MASTER_LADDER_PROGRESS))) {
        climb->progress_at = feet;
        climb->progress_tick = ns_master_bot_after(self, NS_MASTER_LADDER_PROGRESS_TIME);
    }
    climb->mounted = true;
    if (ns_play_due(play, climb->progress_tick)) {
        ns_master_bot_invalidate(self);
        return;
    }
    ns_hold_rungs(ns_input_of(self->play, self->bot), play->mesh, climb->link);
    self->monitor.approached_tick = play->scene.tick;
}

bool ns_master_ladder(NsMasterBot *self)
{
    if (self->ladder.link == NULL && !take_over(self)) {
        return false;
    }
    const NsBody *body = &self->bot->body;
    if (body->climb_spent) {
        self->ladder.link = NULL;
        ns_master_bot_set_goal(self, self->goal + 1);
        return false;
    }
    ns_look_at(self->play, self->bot, self->ladder.look_at, NS_LOOK_LADDER, LOOK_S);
    if (ns_play_due(self->play, self->ladder.give_up_tick)) {
        ns_master_bot_invalidate(self);
    } else if (body->on_ladder) {
        keep_climbing(self);
    } else {
        line_up(self);
    }
    return true;
}

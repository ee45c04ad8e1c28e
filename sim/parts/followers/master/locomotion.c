/* What runs after the path has had its say: the end of a jump, swimming, crouching, and the stuck
 * monitor. */
#include "sim/parts/followers/common.h"
#include "sim/parts/followers/master/steps.h"

static const float FACE_LANDING_S = 0.25f;
static const float FACE_LANDING_U = 100.0f;

/* Its keys add to those for the path. An analog move takes the place of the path's. */
static void steer_for_landing(NsMasterBot *self)
{
    const NsVec3 feet = ns_master_bot_feet(self);
    ns_master_bot_approach(self, self->jump_target);
    if (!self->bot->body.on_ground) {
        ns_look_at(self->play, self->bot,
                   ns_along(feet, ns_heading(feet, self->jump_target), FACE_LANDING_U),
                   NS_LOOK_LANDING, FACE_LANDING_S);
    }
}

static bool must_duck(NsMasterBot *self)
{
    const NsBot *bot = self->bot;
    if (!ns_master_bot_has_path(self) || self->flight.active ||
        ns_master_bot_setting(self, NS_MASTER_DUCKS) == 0.0f ||
        !ns_play_due(self->play, self->duck_tick)) {
        return false;
    }
    self->duck_tick = ns_master_bot_after(self, NS_MASTER_DUCK_INTERVAL);
    const NsScene *scene = &self->play->scene;
    const NsAgent *agent = ns_master_bot_agent(self);
    const NsVec3 feet = bot->body.position;
    const NsVec3 ahead = ns_along(feet, ns_heading(feet, ns_master_bot_goal(self)->position),
                                  ns_master_bot_setting(self, NS_MASTER_DUCK_RANGE) +
                                      ns_master_bot_setting(self, NS_MASTER_DUCK_INTERVAL) *
                                          ns_length(bot->body.velocity));
    const NsBox standing = ns_hull(agent->half_width_u, agent->step_u, agent->height_u);
    return ns_scene_blocks_only_top(scene, standing, agent->crouch_height_u, feet, ahead);
}

static void on_stuck(NsMasterBot *self)
{
    ns_master_bot_record_stuck(self);
    ns_master_bot_jump(self, NULL);
    ns_input_of(self->play, self->bot)->keys |=
        ns_random_below(&self->wiggle, 2) ? NS_KEY_LEFT : NS_KEY_RIGHT;
    if (!self->order->keep_path_when_stuck && self->ladder.link == NULL &&
        !ns_transit_is_aboard(&self->transit)) {
        ns_master_bot_invalidate(self);
    }
}

static void watch_for_stuck(NsMasterBot *self)
{
    NsStuckMonitor *monitor = &self->monitor;
    const NsPlay *play = self->play;
    const NsProfile *profile = &self->bot->profile;
    const int tick = play->scene.tick;
    const float radius_u = ns_master_bot_setting(self, NS_MASTER_STUCK_RADIUS);
    if (tick - monitor->approached_tick >
        ns_ticks(profile, ns_master_bot_setting(self, NS_MASTER_STUCK_IDLE))) {
        monitor->anchor = ns_master_bot_feet(self);
        monitor->anchored_tick = tick;
    } else if (!ns_within(ns_master_bot_feet(self), monitor->anchor, radius_u)) {
        ns_master_bot_clear_stuck(self);
    } else if (!monitor->stuck) {
        const NsBot *bot = self->bot;
        const float patience_s =
            ns_stuck_patience_s(radius_u, bot->fighting ? ns_top_speed(bot) : ns_run_speed(bot));
        if (tick - monitor->anchored_tick >= ns_ticks(profile, patience_s)) {
            monitor->stuck = true;
            monitor->repeat_tick = tick; /* so it fires again on the very next update */
            on_stuck(self);
        }
    } else if (ns_play_due(play, monitor->repeat_tick)) {
        monitor->repeat_tick = ns_master_bot_after(self, NS_MASTER_STUCK_REPEAT);
        on_stuck(self);
    }
}

static void swim(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_point(self, 0);
    self->jumping = self->has_jump_target = false;
    if (self->transit.link == NULL) {
        ns_mind_depth(self->play, self->bot,
                      goal != NULL ? goal->position : ns_master_bot_feet(self), self->order);
    }
}

void ns_master_locomotion(NsMasterBot *self)
{
    const NsBot *bot = self->bot;
    if (bot->body.on_ground && self->was_airborne && !(bot->input.keys & NS_KEY_JUMP)) {
        self->has_jump_target = false;
    }
    if (bot->body.on_ground && ns_play_due(self->play, self->jump_end_tick)) {
        self->jumping = self->has_jump_target = false;
    }
    const bool minds_water = !self->play->mesh->leaves_water_out;
    if (minds_water && ns_body_swims(&bot->body)) {
        swim(self);
    }
    if (self->has_jump_target && self->ladder.link == NULL && self->transit.link == NULL &&
        !self->flight.active) {
        steer_for_landing(self);
    }
    const bool airborne = !bot->body.on_ground && !bot->body.on_ladder &&
                          (bot->body.water_level == 0 || !minds_water);
    if ((airborne && bot->profile.crouch_jumps) ||
        (!(bot->input.keys & NS_KEY_JUMP) &&
         (ns_master_bot_has_flag(self, bot->area, NS_AREA_CROUCH) || must_duck(self)))) {
        self->crouch_until_tick = ns_master_bot_after(self, NS_MASTER_CROUCH_HOLD);
    }
    watch_for_stuck(self);
    if (!ns_play_due(self->play, self->crouch_until_tick)) {
        ns_input_of(self->play, bot)->keys |= NS_KEY_CROUCH;
    }
}

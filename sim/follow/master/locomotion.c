/* What runs after the path has had its say: the end of a jump, crouching, and the stuck monitor. */
#include "sim/follow/common.h"
#include "sim/follow/master/steps.h"

static const float CROUCH_S = 0.3f;
static const float DUCK_INTERVAL_S = 0.2f;
static const float DUCK_RANGE_U = 32.0f;
static const float IDLE_S = 0.25f;

static bool must_duck(NsPilot *pilot)
{
    NsBot *bot = pilot->bot;
    if (!ns_pilot_has_path(pilot) || pilot->flight.active ||
        !ns_play_due(pilot->play, pilot->duck_tick)) {
        return false;
    }
    pilot->duck_tick = ns_play_after(pilot->play, DUCK_INTERVAL_S);
    const NsScene *scene = &pilot->play->scene;
    const NsAgent *agent = ns_pilot_agent(pilot);
    const NsVec3 feet = bot->body.position;
    const NsVec3 ahead = ns_along(feet, ns_heading(feet, ns_pilot_goal(pilot)->position),
                                  DUCK_RANGE_U + DUCK_INTERVAL_S * ns_length(bot->body.velocity));
    const NsBox standing = ns_hull(agent->half_width_u, agent->step_u, agent->height_u);
    const NsBox crouched = ns_agent_hull_above_step(agent);
    NsBlocker blocker = 0;
    return ns_scene_blocks(scene, &blocker, standing, feet, ahead) &&
           !ns_scene_blocks(scene, &blocker, crouched, feet, ahead);
}

static void on_stuck(NsPilot *pilot)
{
    ns_pilot_record_stuck(pilot);
    ns_pilot_jump(pilot, NULL);
    pilot->bot->input.keys |= ns_random_below(&pilot->wiggle, 2) ? NS_KEY_LEFT : NS_KEY_RIGHT;
    if (!pilot->order->keep_path_when_stuck && pilot->ladder.link == NULL) {
        ns_pilot_invalidate(pilot);
    }
}

static void watch_for_stuck(NsPilot *pilot)
{
    NsStuckMonitor *monitor = &pilot->monitor;
    const NsPlay *play = pilot->play;
    const NsProfile *profile = &pilot->bot->profile;
    const int tick = play->scene.tick;
    if (tick - monitor->approached_tick > ns_ticks(profile, IDLE_S)) {
        monitor->anchor = ns_pilot_feet(pilot);
        monitor->anchored_tick = tick;
    } else if (!ns_within(ns_pilot_feet(pilot), monitor->anchor, NS_STUCK_RADIUS_U)) {
        ns_pilot_clear_stuck(pilot);
    } else if (!monitor->stuck) {
        const NsBot *bot = pilot->bot;
        const float patience_s =
            ns_stuck_patience_s(bot->fighting ? ns_top_speed(bot) : ns_run_speed(bot));
        if (tick - monitor->anchored_tick >= ns_ticks(profile, patience_s)) {
            monitor->stuck = true;
            monitor->repeat_tick = tick; /* so it fires again on the very next update */
            on_stuck(pilot);
        }
    } else if (ns_play_due(play, monitor->repeat_tick)) {
        monitor->repeat_tick = ns_play_after(play, NS_STUCK_REPEAT_S);
        on_stuck(pilot);
    }
}

void ns_master_locomotion(NsPilot *pilot)
{
    NsBot *bot = pilot->bot;
    if (bot->body.on_ground && pilot->was_airborne && !(bot->input.keys & NS_KEY_JUMP)) {
        pilot->has_jump_target = false;
    }
    if (bot->body.on_ground && ns_play_due(pilot->play, pilot->jump_end_tick)) {
        pilot->jumping = pilot->has_jump_target = false;
    }
    const bool airborne = !bot->body.on_ground && !bot->body.on_ladder;
    if ((airborne && bot->profile.crouch_jumps) ||
        (!(bot->input.keys & NS_KEY_JUMP) &&
         (ns_pilot_has_flag(pilot, bot->area, NS_AREA_CROUCH) || must_duck(pilot)))) {
        pilot->crouch_until_tick = ns_play_after(pilot->play, CROUCH_S);
    }
    watch_for_stuck(pilot);
    if (!ns_play_due(pilot->play, pilot->crouch_until_tick)) {
        bot->input.keys |= NS_KEY_CROUCH;
    }
}

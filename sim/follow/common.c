#include "sim/follow/common.h"

#include "sim/follow/follower.h"
#include "sim/follow/master/pilot.h"

static const float STUCK_RADIUS_U = 100.0f;
static const float STUCK_SPEED_SHARE = 0.1f;
static const float REPEAT_S = 1.0f;
static const float FACE_S = 0.1f;

void ns_ask_for_velocity(NsBot *bot, NsVec3 velocity)
{
    const NsVec3 move = ns_scale(ns_plan(velocity), 1.0f / ns_top_speed(bot));
    bot->input.move = ns_length(move) > 1.0f ? ns_unit(move) : move;
    ns_view_look(&bot->view, ns_add(bot->body.position, velocity), NS_LOOK_PATH, FACE_S);
}

void ns_count_search(NsPlay *play)
{
    play->metrics[ns_first_metric_of(&NS_FOLLOWER_MASTER.module) + NS_MASTER_PATHS]++;
}

static NsEvent event_toward(const NsPlay *play, const NsBot *bot, const char *kind, NsVec3 goal)
{
    NsEvent event = ns_play_event(play, bot, kind);
    event.goal = goal;
    event.has_goal = true;
    return event;
}

bool ns_watch_for_stuck(NsWatch *watch, NsPlay *play, const NsBot *bot, bool trying, NsVec3 aim)
{
    if (!trying || !watch->running ||
        !ns_within(bot->body.position, watch->anchor, STUCK_RADIUS_U)) {
        const float speed_u_per_s = bot->profile.run_u_per_s * bot->body.speed_factor;
        watch->running = trying;
        watch->anchor = bot->body.position;
        watch->due_tick =
            ns_play_after(play, STUCK_RADIUS_U / (STUCK_SPEED_SHARE * speed_u_per_s + 0.1f));
        return false;
    }
    if (!ns_play_due(play, watch->due_tick)) {
        return false;
    }
    NsEvent event = event_toward(play, bot, "stuck", aim);
    ns_play_blame_contact(play, &event, bot);
    ns_play_record(play, event, NS_METRIC_STUCK);
    watch->due_tick = ns_play_after(play, REPEAT_S);
    return true;
}

void ns_watch_no_path(NsWatch *watch, NsPlay *play, const NsBot *bot, NsVec3 target)
{
    ns_play_record(play, event_toward(play, bot, "no_path", target), NS_METRIC_NO_PATH);
    watch->no_path_tick = ns_play_after(play, REPEAT_S);
}

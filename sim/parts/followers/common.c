#include "sim/parts/followers/common.h"

static const float NO_PATH_WAIT_S = 1.0f;
static const float FACE_S = 0.1f;

void ns_ask_for_velocity(const NsPlay *play, const NsBot *bot, NsVec3 velocity)
{
    const NsVec3 move = ns_scale(ns_flattened(velocity), 1.0f / ns_top_speed(bot));
    ns_input_of(play, bot)->move = ns_length(move) > 1.0f ? ns_unit(move) : move;
    ns_look_at(play, bot, ns_add(bot->body.position, velocity), NS_LOOK_PATH, FACE_S);
}

bool ns_watch_for_stuck(NsWatch *watch, const NsPlay *play, const NsBot *bot, bool trying,
                        NsVec3 aim)
{
    if (!trying || !watch->running ||
        !ns_within(bot->body.position, watch->anchor, NS_STUCK_RADIUS_U)) {
        watch->running = trying;
        watch->anchor = bot->body.position;
        watch->due_tick =
            ns_play_after(play, ns_stuck_patience_s(NS_STUCK_RADIUS_U, ns_run_speed(bot)));
        return false;
    }
    if (!ns_play_due(play, watch->due_tick)) {
        return false;
    }
    ns_record_stuck(play, bot, aim);
    watch->due_tick = ns_play_after(play, NS_STUCK_REPEAT_S);
    return true;
}

void ns_watch_no_path(NsWatch *watch, const NsPlay *play, const NsBot *bot, NsVec3 target)
{
    ns_record_no_path(play, bot, target);
    watch->no_path_tick = ns_play_after(play, NO_PATH_WAIT_S);
}

#include "sim/tools/explain/history.h"

#include "sim/core/follower.h"
#include "sim/core/surroundings.h"
#include "sim/registry/parts.h"

/* The follower's probe passes such a door however wide the probe is. */
static bool is_hidden_from_probes(const NsScene *scene, int solid)
{
    for (int i = 0; i < scene->moving.count; i++) {
        if (ns_volume_has_solid(&scene->moving.items[i].volume, solid)) {
            return !scene->moving.items[i].stops_box_probes;
        }
    }
    return false;
}

static NsSighting sight(const NsPlay *play, const NsBot *bot, NsVec3 feet, NsVec3 goal)
{
    const NsLineTest line = ns_test_line(play, bot, feet, goal);
    NsEvent blamed = {0};
    ns_play_blame(play, &blamed, line.solid);
    const char *name = blamed.blocker != NULL ? blamed.blocker : "a solid";
    return (NsSighting){play->scene.tick - 1, feet, goal, line.solid != NS_NO_SOLID ? name : NULL,
                        line.probe_passes && !is_hidden_from_probes(&play->scene, line.solid)};
}

/* That of quake3 is only its next few links, and is laid again in each area. */
static bool has_whole_paths(NsMatch *match)
{
    const NsSettings *settings = ns_match_play(match)->settings;
    return ns_follower_at((int)settings->values[NS_SET_FOLLOWER]) != &NS_FOLLOWER_QUAKE3;
}

static void note_goal(NsHistory *history, NsMatch *match, const NsBot *bot, NsMoment *moment)
{
    const NsIntent intent = ns_match_intent(match, bot);
    const NsMoment *last =
        history->moments.count > 0 ? &history->moments.items[history->moments.count - 1] : moment;
    moment->activity = intent.activity;
    moment->is_above_path = last->is_above_path;
    moment->takes_new_goal =
        intent.has_goal && (!last->has_goal || !ns_within(intent.goal, history->latest.goal, 0.0f));
    moment->has_goal = intent.has_goal;
    moment->takes_new_path =
        intent.has_goal &&
        (last->activity == NS_ACTIVITY_NO_PATH ||
         (intent.path != NULL && has_whole_paths(match) &&
          !ns_within(intent.path->points[0].position, history->path_start, 0.0f)));
    if (intent.path != NULL) {
        history->path_start = intent.path->points[0].position;
        moment->is_above_path = ns_path_nearest(intent.path, bot->last_ground).z <
                                bot->last_ground.z - bot->profile.agent.step_u;
    }
    if (moment->takes_new_goal) {
        history->latest = sight(ns_match_play(match), bot, last->feet, intent.goal);
    }
}

NsGoalLog ns_goals_between_thinks(NsMatch *match, const NsBot *bot)
{
    NsGoalLog goals = *ns_match_goal_log(match, bot);
    ns_goal_log_update(&goals, bot, ns_match_order(match, bot), ns_match_intent(match, bot));
    return goals;
}

/* The think of the judged tick has not come yet, so the goal is still the one that led here. */
static void judge(NsHistory *history, NsMatch *match, const NsBot *bot)
{
    const NsPlay *play = ns_match_play(match);
    const NsGoalLog goals = ns_goals_between_thinks(match, bot);
    history->cause = ns_diagnose(&goals, play, bot);
    history->has_goal = goals.has_goal;
    history->chosen = history->latest;
    /* Only now is it known that a low or high solid stops it, and that solid was there before. */
    const NsSighting again = sight(play, bot, history->chosen.feet, history->chosen.goal);
    const int contact = ns_play_contact(play, bot);
    const bool is_cylinder = bot->profile.agent.is_cylinder;
    if (history->chosen.blocker == NULL && ns_scene_info_of(&play->scene, contact) != NULL &&
        (is_cylinder || ns_test_line(play, bot, again.feet, again.goal).solid == contact)) {
        history->chosen.blocker = again.blocker;
        history->chosen.probe_passes &= !is_cylinder || again.probe_passes;
    }
    history->judged = sight(play, bot, bot->last_ground, history->latest.goal);
    if (history->cause == NS_CAUSE_MOVER) {
        const NsSolidInfo *info = ns_scene_info_of(&play->scene, ns_mover_at_hand(play, bot));
        history->mover = info != NULL ? info->name : history->judged.blocker;
    }
}

bool ns_history_observe(void *context, NsMatch *match)
{
    NsHistory *history = context;
    const NsPlay *play = ns_match_play(match);
    const NsBot *bot = &play->bots[history->bot];
    const int tick = play->scene.tick - 1;
    const NsOrder *order = ns_match_order(match, bot);
    NsMoment moment = {.feet = bot->body.position,
                       .speed_u_per_s = ns_length(bot->body.velocity),
                       .alive = bot->alive,
                       .on_ground = bot->body.on_ground || bot->body.on_ladder,
                       .fighting = bot->fighting,
                       .is_sent = order->go,
                       .was_launched =
                           bot->body.trigger != NS_NO_TRIGGER && bot->body.triggered_tick == tick,
                       .order_id = order->order_id,
                       .destination = order->destination};
    if (bot->body.blocked_tick == tick && bot->body.blocker != NS_NO_SOLID) {
        NsEvent blamed = {0};
        ns_play_blame(play, &blamed, bot->body.blocker);
        moment.contact_cause = blamed.cause;
        moment.contact = blamed.blocker != NULL ? blamed.blocker : "a solid";
    }
    if (bot->alive) {
        note_goal(history, match, bot, &moment);
    }
    if (play->scene.tick == history->judged_tick && bot->alive) {
        judge(history, match, bot);
    }
    NS_PUSH(history->moments, moment);
    return true;
}

#include "sim/parts/modes/drill/judge.h"

#include <string.h>

/* To be held is to cover no more than this, at under a tenth of the bot's running speed. */
static const float HELD_RADIUS_U = 100.0f;
static const float HELD_SPEED_SHARE = 0.1f;

const char *const NS_DRILL_FAILURES[] = {"stuck",   "stall",       "fell_off", "fall_death",
                                         "no_path", "no_progress", NULL};

NsJudge ns_judge_make(const NsPlay *play)
{
    const NsDrill *drill = ns_drill_of(play);
    const NsVec3 start = play->bots[0].body.position;
    return (NsJudge){.anchor = start,
                     .needed_u = isinf(drill->radius_u)
                                     ? HELD_RADIUS_U
                                     : ns_distance_2d(start, drill->spot) + drill->radius_u};
}

static bool is_at_spot(const NsDrill *drill, NsVec3 position)
{
    return ns_within(position, drill->spot, drill->radius_u);
}

static void watch_events(NsDrillResult *result, const NsPlay *play)
{
    for (int i = 0; i < play->new_events.count && !result->has_event; i++) {
        const NsEvent *event = &play->new_events.items[i];
        if (event->bot == 0 &&
            strcmp(event->kind, NS_DRILL_FAILURES[ns_drill_of(play)->failure]) == 0 &&
            is_at_spot(ns_drill_of(play), event->position)) {
            result->event = *event;
            result->has_event = result->at_spot = true;
        }
    }
}

static void watch_progress(NsJudge *judge, const NsPlay *play, bool is_sent)
{
    const NsBot *bot = &play->bots[0];
    const NsVec3 feet = bot->body.position;
    if (!is_sent || !ns_within(feet, judge->anchor, HELD_RADIUS_U)) {
        judge->covered_u += ns_distance(feet, judge->anchor);
        judge->anchor = feet;
        judge->anchored_tick = play->scene.tick;
    }
    const float speed_u_per_s = bot->fighting ? ns_top_speed(bot) : ns_run_speed(bot);
    const double waited_s = ns_seconds(play->profile, play->scene.tick - judge->anchored_tick);
    if (waited_s * HELD_SPEED_SHARE * speed_u_per_s >= HELD_RADIUS_U) {
        judge->result.failed = true;
        judge->result.at_spot |= (ns_drill_of(play)->failure == NS_DRILL_STUCK ||
                                  ns_drill_of(play)->failure == NS_DRILL_STALL) &&
                                 is_at_spot(ns_drill_of(play), feet);
    }
}

void ns_judge_watch(NsJudge *judge, const NsPlay *play, bool is_sent, bool is_last_tick)
{
    NsDrillResult *result = &judge->result;
    const NsBot *bot = &play->bots[0];
    if (judge->is_closed) {
        return;
    }
    judge->is_closed = result->arrived && ns_drill_is_settled(ns_drill_of(play), result);
    watch_events(result, play);
    if (bot->alive) {
        watch_progress(judge, play, is_sent);
    }
    const bool fell_short =
        is_last_tick && is_sent &&
        judge->covered_u + ns_distance(bot->body.position, judge->anchor) < judge->needed_u;
    result->failed |= result->at_spot || !bot->alive || fell_short;
    result->ticks = play->scene.tick;
}

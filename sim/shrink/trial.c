#include "sim/shrink/trial.h"

#include <string.h>

static bool is_same_text(const char *text, const char *other)
{
    return text == NULL || other == NULL ? text == other : strcmp(text, other) == 0;
}

bool ns_is_same_failure(const NsDrillResult *result, const NsEvent *incident)
{
    return result->has_event && is_same_text(result->event.cause, incident->cause) &&
           is_same_text(result->event.blocker, incident->blocker);
}

NsTally ns_trials_count(NsTrials *trials, const NsDrill *drill, int seeds, int needed)
{
    NsTally tally = {0};
    NsError ignored;
    if (!ns_drill_check(drill, trials->arm->stage, &ignored)) {
        return tally;
    }
    for (int i = 0; i < seeds && tally.hits + seeds - i >= needed; i++) {
        const uint64_t seed = ns_hash_word(ns_hash_text(trials->arm->seed, "shrink"), (uint64_t)i);
        const NsDrillResult result = ns_drill_play(drill, trials->arm, seed);
        trials->bot_ticks_left -= (long long)result.ticks * drill->bot_count;
        trials->played++;
        if (ns_is_same_failure(&result, &trials->incident)) {
            tally.hits++;
            tally.latest_tick =
                result.event.tick > tally.latest_tick ? result.event.tick : tally.latest_tick;
        }
    }
    return tally;
}

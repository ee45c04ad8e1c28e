#include "sim/tools/explain/effects.h"

#include <limits.h>

#include "nav/base/parallel.h"
#include "sim/registry/plugin/guard.h"
#include "sim/tools/replay/replay.h"

typedef struct Trial {
    const NsIncident *action;
    NsMatchSpec spec;
    int place_in_match; /* among its trials */
    bool differs;
    NsAftermath with, without[NS_WITHHELD_COUNT];
} Trial;

/* The trials of one map, by match and then by time. */
typedef struct Batch {
    const NsResults *results;
    Trial *trials;
    int count;
    int trunk_trials_max; /* a match with more has several trunks, so that every thread has work */
} Batch;

static int order_trials(const void *a, const void *b)
{
    const NsIncident *first = ((const Trial *)a)->action;
    const NsIncident *second = ((const Trial *)b)->action;
    return first->pair != second->pair       ? NS_ORDER(first->pair, second->pair)
           : first->time_s != second->time_s ? NS_ORDER(first->time_s, second->time_s)
                                             : NS_ORDER(first->event_id, second->event_id);
}

/* Each of the arm's actions is as likely as any other. */
static Trial *draw_sample(NsEffects *effects, const NsEffectsSpec *spec)
{
    const NsResults *results = spec->results;
    Trial *trials = NS_NEW(Trial, spec->sample_max);
    NsRandom random = ns_random_stream(0, "actions", 0, 0);
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = &results->incidents.items[i];
        if (incident->kind == NS_INCIDENT_ACTION && incident->arm == spec->arm) {
            const int slot = effects->actions++ < spec->sample_max
                                 ? effects->sampled++
                                 : ns_random_below(&random, effects->actions);
            if (slot < spec->sample_max) {
                trials[slot].action = incident;
            }
        }
    }
    ns_sort(trials, effects->sampled, sizeof *trials, order_trials);
    for (int i = 0; i < effects->sampled; i++) {
        const bool is_first = i == 0 || trials[i].action->pair != trials[i - 1].action->pair;
        trials[i].place_in_match = is_first ? 0 : trials[i - 1].place_in_match + 1;
        effects->matches += is_first;
    }
    return trials;
}

static NsEvent action_of(const Trial *trial)
{
    return (NsEvent){.bot = trial->action->bot,
                     .tick = ns_nearest_tick(&trial->spec.stage->profile, trial->action->time_s)};
}

static bool is_of_pair(const Batch *batch, int index, int pair)
{
    return index < batch->count && batch->trials[index].action->pair == pair;
}

/* For a plug-in's crash. */
static void name_match(const Batch *batch, const Trial *trial, const char *how)
{
    ns_guard_set_subject(NS_FAULT_SYSTEM, "%s: the match of event %lld%s", batch->results->path,
                         trial->action->event_id, how);
}

/* The trunk of a match's last trial goes on to the end, and tells what did happen. */
static void finish_match(const Batch *batch, NsTrunk *trunk, int first, int last)
{
    Trial *trials = batch->trials;
    const NsIncident *stored = trials[first].action;
    ns_trunk_play_to(trunk, INT_MAX);
    const NsPlay *play = ns_match_play(trunk->match);
    trials[first].differs =
        play->digest != batch->results->pairs.items[stored->pair].matches[stored->arm].digest;
    for (int i = first; i <= last; i++) {
        const NsEvent action = action_of(&trials[i]);
        trials[i].with = ns_aftermath_of(play->profile, &trunk->events, &action);
    }
}

/* Does nothing unless a trunk's trials begin at `index`. */
static void play_trunk(void *context, int index)
{
    const Batch *batch = context;
    const int pair = batch->trials[index].action->pair;
    const int first = index - batch->trials[index].place_in_match;
    if (batch->trials[index].place_in_match % batch->trunk_trials_max != 0) {
        return;
    }
    name_match(batch, &batch->trials[index], "");
    if (index == first && ns_guard_is_installed()) {
        /* Or a plug-in that crashes anyway might do so first in a branch, which would be blamed. */
        NsOutcome outcome;
        ns_match_run(&batch->trials[index].spec, NULL, &outcome);
        free(outcome.events.items);
    }
    NsTrunk trunk = ns_trunk_make(&batch->trials[index].spec);
    int next = index;
    for (; next < index + batch->trunk_trials_max && is_of_pair(batch, next, pair); next++) {
        Trial *trial = &batch->trials[next];
        const NsEvent action = action_of(trial);
        ns_trunk_play_to(&trunk, action.tick);
        name_match(batch, trial, ", with that action withheld");
        ns_aftermaths_without(&trunk, &action, trial->without);
        name_match(batch, trial, "");
    }
    if (!is_of_pair(batch, next, pair)) {
        finish_match(batch, &trunk, first, next - 1);
    }
    ns_trunk_free(&trunk);
}

static bool play_batch(Batch *batch, const NsEffectsSpec *spec, NsError *error)
{
    const NsResults *results = spec->results;
    NsReplay replay;
    bool ok = ns_replay_open(&replay, results->path,
                             (NsMatchChoice){batch->trials[0].action->event_id, true},
                             spec->map_folder, error);
    for (int i = 0; i < batch->count && ok; i++) {
        const NsResultPair *pair = &results->pairs.items[batch->trials[i].action->pair];
        ok = ns_replay_find(&replay, replay.stored.arm_index, pair->spawn, pair->repeat,
                            &batch->trials[i].spec) ||
             NS_FAIL(error, "%s: its scenario lacks spawn %d", results->path, pair->spawn);
    }
    if (ok) {
        batch->trunk_trials_max = (batch->count + spec->threads - 1) / spec->threads;
        ns_in_parallel(spec->threads, batch->count, play_trunk, batch);
    }
    for (int i = 0; i < batch->count && ok; i++) {
        ok = !batch->trials[i].differs ||
             NS_FAIL_GATE(error,
                          "%s: the match of event %lld no longer plays as it is stored; see "
                          "navsweep replay",
                          results->path, batch->trials[i].action->event_id);
    }
    ns_replay_close(&replay);
    return ok;
}

static void sum_up(NsEffects *effects, const Trial *trials, NsWithheld withheld)
{
    const int count = effects->sampled;
    double *without = NS_NEW(double, count);
    double *with = NS_NEW(double, count);
    int *matches = NS_NEW(int, count);
    const NsSample sample = {without, with, count, matches};
    const NsInference inference = {NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE};
    for (int i = 0; i < count; i++) {
        matches[i] = trials[i].action->pair;
        without[i] = trials[i].without[withheld].stalled_s;
        with[i] = trials[i].with.stalled_s;
    }
    effects->stalled_s[withheld] = ns_paired(&sample, inference);
    for (int trouble = 0; trouble < NS_TROUBLE_COUNT; trouble++) {
        int cases[2][2] = {{0}};
        for (int i = 0; i < count; i++) {
            without[i] = trials[i].without[withheld].has[trouble];
            with[i] = trials[i].with.has[trouble];
            cases[without[i] != 0][with[i] != 0]++;
        }
        effects->troubles[withheld][trouble] =
            (NsEffect){ns_share_of(cases[1][0], count, effects->matches),
                       ns_share_of(cases[0][1], count, effects->matches), cases[1][1],
                       ns_paired(&sample, inference)};
    }
    free(without);
    free(with);
    free(matches);
}

bool ns_effects_measure(NsEffects *effects, const NsEffectsSpec *spec, NsError *error)
{
    const NsResultPair *pairs = spec->results->pairs.items;
    *effects = (NsEffects){.arm = spec->arm};
    Trial *trials = draw_sample(effects, spec);
    bool ok = true;
    for (int next = 0; next < effects->sampled && ok;) {
        Batch batch = {.results = spec->results, .trials = &trials[next]};
        const int map = pairs[trials[next].action->pair].map;
        for (; next < effects->sampled && pairs[trials[next].action->pair].map == map; next++) {
            batch.count++;
        }
        effects->lacks_hazards |= !spec->results->maps.items[map].hazards_known;
        ok = play_batch(&batch, spec, error);
    }
    for (int i = 0; i < NS_WITHHELD_COUNT && ok && effects->sampled > 0; i++) {
        sum_up(effects, trials, (NsWithheld)i);
    }
    free(trials);
    return ok;
}

#include "sim/tools/explain/effects.h"

#include "nav/base/parallel.h"
#include "sim/registry/plugin/guard.h"
#include "sim/tools/replay/replay.h"

/* For all threads together. Beyond it, a match is played a second time. */
static const size_t SNAPSHOTS_MAX_BYTES = (size_t)48 << 20;

/* Where threads would idle, they share a match and each plays it, if each has this many trials. */
enum { SHARED_TRIALS_MIN = 16 };

/* The sampled actions, by match and then by time. */
typedef struct Sample {
    NsIncident *actions;
    NsActionTrial *trials;
} Sample;

/* Trials of one match, for one thread. */
typedef struct Job {
    const NsResults *results;
    const NsIncident *actions;
    NsMatchSpec spec;
    NsBranching branching;
    uint64_t digest;
} Job;

static int order_actions(const void *a, const void *b)
{
    const NsIncident *first = a;
    const NsIncident *second = b;
    return first->pair != second->pair       ? NS_ORDER(first->pair, second->pair)
           : first->time_s != second->time_s ? NS_ORDER(first->time_s, second->time_s)
                                             : NS_ORDER(first->event_id, second->event_id);
}

/* Each of the arm's actions is as likely as any other. */
static Sample draw_sample(NsEffects *effects, const NsEffectsSpec *spec)
{
    const NsResults *results = spec->results;
    NsIncident *actions = NS_NEW(NsIncident, spec->sample_max);
    NsRandom random = ns_random_stream(0, "actions", 0, 0);
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = ns_incident_at(results, i);
        if (incident->kind == NS_INCIDENT_ACTION && incident->arm == spec->arm) {
            const int slot = effects->actions++ < spec->sample_max
                                 ? effects->sampled++
                                 : ns_random_below(&random, effects->actions);
            if (slot < spec->sample_max) {
                actions[slot] = *incident;
            }
        }
    }
    ns_sort(actions, effects->sampled, sizeof *actions, order_actions);
    for (int i = 0; i < effects->sampled; i++) {
        effects->matches += i == 0 || actions[i].pair != actions[i - 1].pair;
    }
    return (Sample){actions, NS_NEW(NsActionTrial, effects->sampled)};
}

/* For a plug-in's crash. */
static void name_match(const Job *job, int index, const char *how)
{
    ns_guard_set_subject(NS_FAULT_SYSTEM, "%s: the match of event %lld%s", job->results->path,
                         job->actions[index].event_id, how);
}

static void name_branch(const void *job, int index)
{
    name_match(job, index, ", with that action withheld");
}

static void play_job(void *jobs, int index)
{
    Job *job = (Job *)jobs + index;
    const NsProfile *profile = &job->spec.stage->profile;
    for (int i = 0; i < job->branching.count; i++) {
        job->branching.trials[i].action = (NsEvent){
            .bot = job->actions[i].bot, .tick = ns_nearest_tick(profile, job->actions[i].time_s)};
    }
    job->branching.spec = &job->spec;
    job->branching.begin_trial = name_branch;
    job->branching.context = job;
    name_match(job, 0, "");
    job->digest = ns_try_actions(&job->branching);
}

/* Returns how many there are. */
static int share_out(Job *jobs, const NsEffectsSpec *spec, Sample sample, int count)
{
    int matches = 1;
    for (int i = 1; i < count; i++) {
        matches += sample.actions[i].pair != sample.actions[i - 1].pair;
    }
    const int share = (count + spec->threads - 1) / spec->threads;
    const int trials_max = matches >= spec->threads    ? count
                           : share > SHARED_TRIALS_MIN ? share
                                                       : SHARED_TRIALS_MIN;
    int made = 0;
    for (int i = 0; i < count; i++) {
        if (i == 0 || sample.actions[i].pair != sample.actions[i - 1].pair ||
            jobs[made - 1].branching.count == trials_max) {
            jobs[made++] = (Job){
                .results = spec->results,
                .actions = &sample.actions[i],
                .branching = {.trials = &sample.trials[i],
                              .snapshots_max_bytes = SNAPSHOTS_MAX_BYTES / (size_t)spec->threads}};
        }
        jobs[made - 1].branching.count++;
    }
    return made;
}

/* The `count` trials are on one map. */
static bool play_map(const NsEffectsSpec *spec, Sample sample, int count, NsError *error)
{
    const NsResults *results = spec->results;
    Job *jobs = NS_NEW(Job, count);
    const int job_count = share_out(jobs, spec, sample, count);
    NsReplay replay;
    bool ok =
        ns_replay_open(&replay, results->path, (NsMatchChoice){sample.actions->event_id, true},
                       spec->map_folder, error);
    for (int i = 0; i < job_count && ok; i++) {
        const NsResultPair *pair = &results->pairs.items[jobs[i].actions->pair];
        ok = ns_replay_find(&replay, replay.stored.arm_index, pair->spawn, pair->repeat,
                            &jobs[i].spec) ||
             NS_FAIL(error, "%s: its scenario lacks spawn %d", results->path, pair->spawn);
    }
    if (ok) {
        ns_in_parallel(spec->threads, job_count, play_job, jobs);
    }
    for (int i = 0; i < job_count && ok; i++) {
        const NsIncident *action = jobs[i].actions;
        ok = jobs[i].digest == results->pairs.items[action->pair].matches[action->arm].digest ||
             NS_FAIL_GATE(error,
                          "%s: the match of event %lld no longer plays as it is stored; see "
                          "navsweep replay",
                          results->path, action->event_id);
    }
    ns_replay_close(&replay);
    free(jobs);
    return ok;
}

static void sum_up(NsEffects *effects, Sample sampled, NsWithheld withheld)
{
    const NsActionTrial *trials = sampled.trials;
    const int count = effects->sampled;
    double *without = NS_NEW(double, count);
    double *with = NS_NEW(double, count);
    int *matches = NS_NEW(int, count);
    const NsSample sample = {without, with, count, matches};
    const NsInference inference = {NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE};
    for (int i = 0; i < count; i++) {
        matches[i] = sampled.actions[i].pair;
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
    const Sample sample = draw_sample(effects, spec);
    bool ok = true;
    for (int first = 0, end = 1; end <= effects->sampled && ok; end++) {
        const int map = pairs[sample.actions[first].pair].map;
        if (end == effects->sampled || pairs[sample.actions[end].pair].map != map) {
            effects->lacks_hazards |= !spec->results->maps.items[map].hazards_known;
            ok = play_map(spec, (Sample){sample.actions + first, sample.trials + first},
                          end - first, error);
            first = end;
        }
    }
    for (int i = 0; i < NS_WITHHELD_COUNT && ok && effects->sampled > 0; i++) {
        sum_up(effects, sample, (NsWithheld)i);
    }
    free(sample.actions);
    free(sample.trials);
    return ok;
}

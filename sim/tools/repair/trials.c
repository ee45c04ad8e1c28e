#include "sim/tools/repair/trials.h"

#include "nav/base/parallel.h"
#include "sim/core/mode.h"
#include "sim/report/stats/paired.h"
#include "sim/tools/repair/attempts.h"
#include "sim/tools/repair/ground.h"
#include "sim/tools/repair/links.h"

/* A bot that stands still looks far more broken than one that goes round again. */
static const double CIRCLING_WEIGHT = 0.25;

enum { TICKS_BETWEEN_STOP_CHECKS = 256 };

typedef struct Job {
    const NsTrialSpec *spec;
    NsOutcome outcome;
    NsAimLog *aims; /* NULL unless it is a survey's */
    bool is_whole;
} Job;

typedef struct Batch {
    NsTrials *trials;
    const NsTrialSpec *spec;
    int first;
    Job *jobs; /* by trial, then by match */
} Batch;

int ns_journey_metric(const NsSettings *settings)
{
    const NsModule *mode = &ns_mode_of(settings)->module;
    for (int i = 0; i < mode->metric_count; i++) {
        const char *name = mode->metrics[i].name;
        if (strcmp(name, "items") == 0 || strcmp(name, "arrivals") == 0) {
            return ns_first_metric_of(mode) + i;
        }
    }
    return NS_METRIC_PROGRESS;
}

static bool observe(void *context, NsMatch *match)
{
    const Job *job = context;
    if (job->aims != NULL) {
        ns_aim_log_update(job->aims, match);
    }
    return ns_match_play(match)->scene.tick % TICKS_BETWEEN_STOP_CHECKS != 1 ||
           !job->spec->must_stop(job->spec->context);
}

static void play_job(void *context, int index)
{
    const Batch *batch = context;
    const NsTrials *trials = batch->trials;
    const int trial = index / trials->matches;
    Job *job = &batch->jobs[index];
    job->spec = batch->spec;
    if (job->spec->must_stop(job->spec->context)) {
        return;
    }
    const int sites = trials->study.sites.count;
    const int pair = batch->first % (NS_TIER_COUNT * sites) + index % trials->matches;
    const NsMatchSpec spec =
        ns_study_match(&trials->study, pair * (trials->count + 1) + 1 + trial).spec;
    job->aims = trials->items[trial].is_survey ? ns_aim_log_create(&spec) : NULL;
    job->is_whole = ns_match_observe(&spec, observe, job, &job->outcome);
}

static void keep(NsTrials *trials, int index, const Job *job)
{
    NsTrial *trial = &trials->items[index / trials->matches];
    const int match = index % trials->matches;
    const double *metrics = job->outcome.metrics;
    trial->scores[NS_SCORE_COST_S][match] = CIRCLING_WEIGHT * metrics[NS_METRIC_LOST_S] +
                                            (1 - CIRCLING_WEIGHT) * metrics[NS_METRIC_STALLED_S];
    trial->scores[NS_SCORE_LOST_S][match] = metrics[NS_METRIC_LOST_S];
    trial->scores[NS_SCORE_STALLED_S][match] = metrics[NS_METRIC_STALLED_S];
    trial->scores[NS_SCORE_JOURNEYS][match] =
        metrics[ns_journey_metric(&trials->scenario.settings)];
    trial->scores[NS_SCORE_DEATHS][match] =
        metrics[NS_METRIC_FALL_DEATHS] + metrics[NS_METRIC_OTHER_DEATHS];
    trial->scores[NS_SCORE_BOT_MINUTES][match] = metrics[NS_METRIC_BOT_MINUTES];
    if (job->aims != NULL) {
        ns_aim_log_add_uses(job->aims, trial->uses);
    }
    for (int i = 0; i < job->outcome.events.count; i++) {
        const NsEvent *event = &job->outcome.events.items[i];
        const bool is_stall = strcmp(event->kind, "stall") == 0;
        if (is_stall || strcmp(event->kind, "no_progress") == 0) {
            NsSetback setback = {*event, (float)(event->value * (is_stall ? 1 : CIRCLING_WEIGHT)),
                                 trial->attempts.count, 0};
            if (job->aims != NULL) {
                ns_aim_log_add_attempts(job->aims, &setback, trial);
            }
            NS_PUSH(trial->setbacks, setback);
        }
    }
}

/* The stage knows besides what a follower that cannot jump or climb gets to. */
static bool cuts_ground(const NsStage *stage, const NsGround *ground, int mesh)
{
    bool cuts = !ns_ground_is_kept(ground, ns_map_mesh(stage->map, mesh));
    for (int i = 0; i < ground->area_count && !cuts; i++) {
        cuts =
            ns_stage_reach(stage, i) == NS_REACH_INSIDE && stage->reach[mesh][i] != NS_REACH_INSIDE;
    }
    return cuts;
}

/* The first arm sets the task, and is not played. Each batch of matches has its own seed, so that
 * no cure is fitted to one choice of goals or scattered props. */
static bool build_study(NsTrials *trials, const NsTrialSpec *spec, int first, NsError *error)
{
    const NsScenario *given = spec->scenario;
    NsScenario *scenario = &trials->scenario;
    *scenario = *given;
    scenario->arena = (NsArena){0};
    scenario->is_stored = scenario->fixes_task = true;
    const uint64_t seed = ns_hash_text((uint64_t)given->settings.values[NS_SET_SEED], "repair");
    scenario->settings.values[NS_SET_SEED] = (double)(ns_hash_word(seed, (uint64_t)first) >> 11);
    scenario->maps.items = NS_ARENA_NEW(&trials->arena, NsScenarioMap, 1);
    scenario->maps.items[0] = given->maps.items[0];
    scenario->maps.items[0].source.opened = spec->files;
    scenario->maps.items[0].source.is_unhashed = true;
    scenario->settings.given[NS_SET_MODE] = true; /* or the map is read to see if it suits */
    scenario->arms.count = trials->count + 1;
    scenario->arms.items = NS_ARENA_NEW(&trials->arena, NsArm, scenario->arms.count);
    bool ok = true;
    for (int i = 0; i < scenario->arms.count && ok; i++) {
        NsArm *arm = &scenario->arms.items[i];
        *arm = given->arms.items[0];
        ok = i == 0 || trials->items[i - 1].edits[0] == NULL ||
             ns_arm_add_edits(arm, NULL, trials->items[i - 1].edits, &trials->arena, error);
    }
    return ok && ns_study_build(&trials->study, scenario, error);
}

bool ns_trials_play(NsTrials *trials, const NsTrialSpec *spec, int first, int count, NsError *error)
{
    trials->matches = count;
    if (!build_study(trials, spec, first, error)) {
        return false;
    }
    const NsStage *stage = &trials->study.stages[0];
    const NsGround ground = ns_ground_of(stage, ns_stage_mesh(stage), &trials->arena);
    for (int i = 0; i < trials->count; i++) {
        NsTrial *trial = &trials->items[i];
        trial->cuts_ground = cuts_ground(stage, &ground, trials->study.meshes[i + 1]);
        trial->uses =
            NS_ARENA_NEW(&trials->arena, int, ns_file_link_count(ns_trial_mesh(trials, i)));
        for (int score = 0; score < NS_SCORE_COUNT; score++) {
            trial->scores[score] = NS_ARENA_NEW(&trials->arena, double, count);
        }
    }
    Batch batch = {trials, spec, first, NS_NEW(Job, trials->count * count)};
    ns_in_parallel(spec->threads, trials->count * count, play_job, &batch);
    bool is_whole = true;
    for (int i = 0; i < trials->count * count; i++) {
        is_whole &= batch.jobs[i].is_whole;
        keep(trials, i, &batch.jobs[i]);
        free(batch.jobs[i].outcome.events.items);
        ns_aim_log_free(batch.jobs[i].aims);
    }
    free(batch.jobs);
    if (!is_whole) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted");
    }
    return is_whole;
}

void ns_trials_destroy(NsTrials *trials)
{
    if (trials == NULL) {
        return;
    }
    for (int i = 0; i < trials->count; i++) {
        free(trials->items[i].setbacks.items);
        free(trials->items[i].attempts.items);
    }
    ns_study_free(&trials->study);
    ns_arena_free(&trials->scenario.arena);
    ns_arena_free(&trials->arena);
    free(trials);
}

const NsMesh *ns_trial_mesh(const NsTrials *trials, int trial)
{
    return ns_map_mesh(&trials->study.maps[0], trials->study.meshes[trial + 1]);
}

double ns_trial_total(const NsTrials *trials, int trial, NsScore score)
{
    return ns_sum(trials->items[trial].scores[score], trials->matches);
}

NsEstimate ns_trial_change(const NsTrial *trial, const NsTrial *before, int matches, NsScore score)
{
    const double *new = trial->scores[score];
    const double *old = before->scores[score];
    const double change = ns_sum(new, matches) - ns_sum(old, matches);
    double squares = 0;
    for (int i = 0; i < matches; i++) {
        const double deviation = new[i] - old[i] - change / matches;
        squares += deviation * deviation;
    }
    return (NsEstimate){change, sqrt(squares * matches / (matches - 1))};
}

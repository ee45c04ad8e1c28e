#include "sim/library/decision.h"

#include <string.h>

#include "sim/study/store/outline.h"

enum { USUAL_MAX_PAIRS = 2000, GATE_MAX_PAIRS = 20000 };

/* Small matches are noisier and cheaper, so a gate may play more of them: up to this, an arm. */
static const double GATE_BOT_MINUTES = 100000;

static const char *metric_of(const NsDecision *decision)
{
    return decision->metric != NULL ? decision->metric : "stalled_s";
}

static bool gate_needs_pairs(const NsReport *report)
{
    bool needs = false;
    for (int i = 0; i < report->contrasts.count; i++) {
        for (int k = 0; k < report->contrasts.items[i].gates.count; k++) {
            needs |= report->contrasts.items[i].gates.items[k].needs_pairs;
        }
    }
    return needs;
}

/* A doubt that withholds the verdict would withhold it after any number of pairs. */
static bool is_decided(const NsReport *report, int metric)
{
    if (report->spec.gate) {
        return report->gate == NS_GATE_FAIL || !gate_needs_pairs(report);
    }
    bool decided = true;
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsTable *table = &report->contrasts.items[i].whole;
        const NsVerdict verdict = table->comparisons[metric].verdict;
        decided &= table->doubt.level == NS_DOUBT_NO_VERDICT || table->loss.description != NULL ||
                   (verdict == NS_VERDICT_IDENTICAL ? table->pairs >= report->spec.least_pairs
                                                    : verdict != NS_VERDICT_INCONCLUSIVE);
    }
    return decided;
}

/* A game's logs need not show stalls, and the bots' own count must then decide. */
static int find_metric(const NsResults *results, const NsDecision *decision, NsError *error)
{
    int metric = ns_results_metric(results, metric_of(decision));
    if (metric < 0 && decision->metric == NULL) {
        metric = ns_results_metric(results, "stuck_episodes");
    }
    if (metric < 0) {
        ns_error_set(error, NS_FAULT_INPUT,
                     "%s: no log so far shows %s; choose what decides with --decide, or say what "
                     "the game logs with --logged",
                     results->path, metric_of(decision));
    }
    return metric;
}

static int least_pairs(const NsRun *run)
{
    return run->scenario.plays_lone_trips
               ? NS_LONE_TRIPS_MIN
               : ns_run_pairs_min((int)run->scenario.settings.values[NS_SET_BOTS]);
}

static bool look(const NsRun *run, bool *decided, NsError *error)
{
    const NsDecision *decision = run->stopping.context;
    NsReportRequest request = decision->request;
    request.draws = request.spec.summarises = false;
    request.spec.gate_only = request.spec.gate;
    request.spec.least_pairs = least_pairs(run);
    memset(request.spec.by, 0, sizeof request.spec.by);
    NsMadeReport made;
    int metric = 0;
    const bool ok =
        ns_make_report(&made, run->path, &request, error) &&
        (request.spec.gate || (metric = find_metric(made.report.results, decision, error)) >= 0);
    *decided = ok && is_decided(&made.report, metric);
    ns_made_report_free(&made);
    return ok;
}

/* Repeats beyond the old run's would have nothing to pair with. */
static bool keep_within(const char *old_path, int first, int *last_repeats, NsError *error)
{
    NsResults old;
    const bool ok = ns_results_load(&old, old_path, 0, error);
    const int last = old.played_repeats > first ? old.played_repeats : first;
    *last_repeats = last < *last_repeats ? last : *last_repeats;
    ns_results_free(&old);
    return ok;
}

static double gate_budget_pairs(const NsSettings *settings)
{
    const double bot_minutes =
        settings->values[NS_SET_BOTS] * settings->values[NS_SET_SECONDS] / 60;
    return fmin(fmax(GATE_BOT_MINUTES / bot_minutes, USUAL_MAX_PAIRS), GATE_MAX_PAIRS);
}

static bool affords_lone_trips(const NsDecision *decision)
{
    return decision->max_pairs == 0 || decision->max_pairs >= NS_LONE_TRIPS_MIN;
}

bool ns_decision_allows_lone_trips(const NsDecision *decision)
{
    return decision->request.spec.gate && decision->request.old_path == NULL &&
           affords_lone_trips(decision);
}

static bool find_last_repeats(const NsRun *run, const NsDecision *decision, int first, int *last,
                              NsError *error)
{
    const NsReportRequest *request = &decision->request;
    const bool gate = request->spec.gate;
    if (!decision->until_decided && !gate) {
        return (decision->max_pairs == 0 && decision->metric == NULL) ||
               NS_FAIL(error,
                       "--max-pairs is for --gate or --until-decided, and --decide for the latter");
    }
    if (decision->metric != NULL && gate) {
        return NS_FAIL(error, "--decide: the gate decides this run; see --tolerance");
    }
    if (gate && run->scenario.plays_lone_trips && !affords_lone_trips(decision)) {
        return NS_FAIL(error, "--max-pairs %.15g: a gate on lone trips needs %d",
                       decision->max_pairs, NS_LONE_TRIPS_MIN);
    }
    const int sites = run->study.sites.count;
    if (decision->max_pairs != 0 && decision->max_pairs < first * sites) {
        return NS_FAIL(error, "--max-pairs %.15g: the sweep starts with %d; lower --repeats",
                       decision->max_pairs, first * sites);
    }
    if (!gate && run->scenario.arms.count == 1 && request->old_path == NULL) {
        return NS_FAIL(error, "--until-decided: there is only one arm, and no --against");
    }
    const double budget = decision->max_pairs != 0 ? decision->max_pairs
                          : gate && !run->scenario.has_runners
                              ? gate_budget_pairs(&run->scenario.settings)
                              : USUAL_MAX_PAIRS;
    const double pairs = fmin(budget, ns_study_pairs_max(&run->study));
    *last = (int)fmax(first, fmin(pairs / sites, ns_setting_at(NS_SET_REPEATS)->high));
    return request->old_path == NULL || keep_within(request->old_path, first, last, error);
}

/* Every look widens the intervals, so none is spent where a gate cannot pass, unless the size was
 * chosen by the user or the matches are a game's, which are dear. */
static NsLooks plan_looks(const NsRun *run, const NsDecision *decision, int first, int last)
{
    const NsScenario *scenario = &run->scenario;
    if (!decision->request.spec.gate || scenario->has_runners) {
        return (NsLooks){first, last, 0};
    }
    const int sites = run->study.sites.count;
    const int least = (least_pairs(run) + sites - 1) / sites;
    const bool is_free = scenario->is_bare_map && !scenario->settings.given[NS_SET_REPEATS];
    return (NsLooks){is_free && least > first ? least : first, last, least};
}

bool ns_run_set_decision(NsRun *run, const NsDecision *decision, NsError *error)
{
    const int first = (int)run->scenario.settings.values[NS_SET_REPEATS];
    int last = first;
    NsResults outline = ns_results_outline(&run->study);
    const bool ok =
        find_last_repeats(run, decision, first, &last, error) &&
        ns_report_request_check(&decision->request, &outline, metric_of(decision), error) &&
        (run->path == NULL || !ns_is_same_file(run->path, decision->request.old_path) ||
         NS_FAIL(error, "%s: -o would replace the run that --against names", run->path));
    ns_results_free(&outline);
    const NsLooks looks = plan_looks(run, decision, first, last);
    run->stopping =
        (NsStopping){.stage_count = ns_look_count(looks), .is_decided = look, .context = decision};
    for (int stage = 0; stage < run->stopping.stage_count; stage++) {
        run->stopping.repeats[stage] = ns_look_repeats(looks, stage);
    }
    return ok;
}

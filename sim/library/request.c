#include "sim/library/request.h"

#include "nav/base/text.h"
#include "sim/report/runs/derived.h"
#include "sim/report/runs/pool.h"
#include "sim/report/runs/runs.h"

bool ns_report_request_settle(NsReportRequest *request, NsError *error)
{
    NsReportSpec *spec = &request->spec;
    spec->margin = spec->margin != 0 ? spec->margin : NS_USUAL_TOLERANCE;
    spec->gate |= spec->strict || (request->tolerances != NULL && request->tolerances[0] != NULL);
    spec->by[NS_BY_MAP] |= request->draws;
    return request->old_path == NULL || request->baseline == NULL ||
           NS_FAIL(error, "--baseline: each arm's baseline is itself in %s", request->old_path);
}

static bool add_regions(NsQuestions *questions, const char *const *texts, bool are_spheres,
                        NsError *error)
{
    for (; texts != NULL && *texts != NULL; texts++) {
        if (!ns_questions_add_region(questions, *texts, are_spheres, error)) {
            return NS_FAIL_WITHIN(error, "%s %s", are_spheres ? "--sphere" : "--box", *texts);
        }
    }
    return true;
}

/* The scenario's, and then the request's. */
static bool read_questions(NsQuestions *questions, const NsResults *results,
                           const NsReportRequest *request, NsError *error)
{
    NsJson json = {results->path, results->scenario, error, false, NULL};
    ns_questions_read(questions, &json, json.root);
    for (const char *const *text = request->tolerances;
         text != NULL && *text != NULL && !json.failed; text++) {
        if (!ns_questions_add_gate(questions, *text, error)) {
            return NS_FAIL_WITHIN(error, "--tolerance %s", *text);
        }
    }
    return !json.failed && add_regions(questions, request->spheres, true, error) &&
           add_regions(questions, request->boxes, false, error);
}

static int find_baseline(const NsResults *results, const NsReportRequest *request, NsError *error)
{
    const char *name = request->baseline;
    const int arm = name != NULL ? ns_results_require_arm(results, name, error) : 0;
    if (arm < 0) {
        ns_error_prefix(error, "--baseline");
    }
    return arm;
}

/* Each shard's gate would add its own chance of a false alarm, and none could pass. */
static bool check_gated(const NsReportRequest *request, const NsResults *run, NsError *error)
{
    return !request->spec.gate || run->shard.count <= 1 ||
           NS_FAIL(error,
                   "%s: shard %d of %d cannot be gated alone; merge the shards, and gate that",
                   run->path, run->shard.number, run->shard.count);
}

static bool pair_with_old(NsResults *both, NsResults *old, const char *path, unsigned extras,
                          const NsResults *new, NsError *error)
{
    if (!ns_results_load_with_actions(old, path, extras, new->action_kind, error)) {
        return false;
    }
    ns_runs_follow_renames(old, new);
    return ns_runs_pair(both, old, new, error);
}

bool ns_report_request_check(const NsReportRequest *request, NsResults *results, const char *metric,
                             NsError *error)
{
    NsQuestions questions = {0};
    NsResults old = {0};
    NsResults both = {0};
    const bool pairs_runs = request->old_path != NULL;
    NsResults *whole = pairs_runs ? &both : results;
    const bool ok =
        (!pairs_runs || pair_with_old(&both, &old, request->old_path, 0, results, error)) &&
        check_gated(request, results, error) && check_gated(request, &old, error) &&
        read_questions(&questions, results, request, error) &&
        find_baseline(whole, request, error) >= 0 &&
        ns_results_derive(whole, &questions, request->spec.after_s, error) &&
        ns_gates_check(whole, &questions, error) &&
        ns_results_require_metric(whole, metric, error) >= 0 &&
        (!request->spec.gate || whole->arms.count > 1 ||
         NS_FAIL(error, "%s: the gate has nothing to compare: there is only one arm", whole->path));
    ns_results_free(&both);
    ns_results_free(&old);
    ns_questions_free(&questions);
    return ok;
}

static void free_passes(NsMadeReport *made)
{
    ns_results_free(&made->new);
    while (made->pass_count > 0) {
        ns_results_free(&made->passes[--made->pass_count]);
    }
}

/* Into `new`, in place of what that held. */
static bool load_passes(NsMadeReport *made, const char *path, const char *const *others,
                        unsigned extras, const char *action_kind, NsError *error)
{
    const int count = others != NULL ? ns_text_count(others) + 1 : 1;
    free_passes(made);
    if (count == 1) {
        return ns_results_load_with_actions(&made->new, path, extras, action_kind, error);
    }
    made->passes = NS_ARENA_NEW(&made->arena, NsResults, count);
    for (int i = 0; i < count; i++) {
        if (!ns_results_load_with_actions(&made->passes[made->pass_count++],
                                          i == 0 ? path : others[i - 1], extras, action_kind,
                                          error)) {
            return false;
        }
    }
    return ns_runs_pool(&made->new, made->passes, count, error);
}

/* A game may log its new rule under a name of its own. If only one kind can be that, it is. */
static const char *find_action_kind(NsMadeReport *made, const NsReportRequest *request)
{
    const NsResults *results = &made->new;
    const int baseline = request->baseline != NULL ? ns_results_arm(results, request->baseline) : 0;
    if (request->action_kind != NULL || request->spec.after_s == 0 || baseline < 0) {
        return request->action_kind;
    }
    for (int i = 0; i < results->metrics.count; i++) {
        if (ns_metric_counts_actions(&results->metrics.items[i])) {
            return NULL;
        }
    }
    const NsTextList kinds = ns_results_unknown_actions(results, baseline, &made->arena);
    return kinds.count == 1 ? kinds.items[0] : NULL;
}

static bool load_runs(NsMadeReport *made, const char *path, const NsReportRequest *request,
                      NsError *error)
{
    const bool draws = request->draws;
    const bool summarises = request->spec.summarises;
    const unsigned ground = draws || summarises || request->old_path != NULL ? NS_LOAD_GROUND : 0;
    unsigned extras = ground | (draws                     ? NS_LOAD_INCIDENTS
                                : request->spec.gate_only ? 0
                                : summarises ? NS_LOAD_UNCOUNTED_INCIDENTS | NS_LOAD_EVERY_KIND
                                             : NS_LOAD_UNCOUNTED_INCIDENTS);
    if (!load_passes(made, path, request->other_passes, extras, NULL, error) ||
        !read_questions(&made->questions, &made->new, request, error)) {
        return false;
    }
    /* Only what is stored could tell which events would be needed. */
    const char *action_kind = find_action_kind(made, request);
    if (action_kind != NULL ||
        (!draws && (made->questions.regions.count > 0 || request->spec.after_s > 0))) {
        extras = ground | NS_LOAD_INCIDENTS;
        if (!load_passes(made, path, request->other_passes, extras, action_kind, error)) {
            return false;
        }
    }
    return request->old_path == NULL ||
           pair_with_old(&made->both, &made->old, request->old_path, extras, &made->new, error);
}

bool ns_make_report(NsMadeReport *made, const char *path, const NsReportRequest *request,
                    NsError *error)
{
    *made = (NsMadeReport){0};
    NsResults *results = request->old_path != NULL ? &made->both : &made->new;
    NsReportSpec spec = request->spec;
    if (!load_runs(made, path, request, error) || !check_gated(request, &made->new, error) ||
        !check_gated(request, &made->old, error) ||
        (spec.baseline = find_baseline(results, request, error)) < 0 ||
        !ns_results_derive(results, &made->questions, spec.after_s, error)) {
        return false;
    }
    /* With nothing to compare, a race is run to see how each variant fares. */
    spec.by[NS_BY_MAP] |= results->arms.count == 1 && results->maps.count > 1 &&
                          ns_results_metric(results, "finishes") >= 0;
    ns_report_build(&made->report, results, &spec);
    return !spec.gate || ns_report_gate(&made->report, &made->questions, error);
}

void ns_made_report_free(NsMadeReport *made)
{
    ns_report_free(&made->report);
    ns_questions_free(&made->questions);
    ns_results_free(&made->both);
    free_passes(made);
    ns_results_free(&made->old);
    ns_arena_free(&made->arena);
}

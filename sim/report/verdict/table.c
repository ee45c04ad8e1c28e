#include "sim/report/verdict/table.h"

#include <math.h>
#include <string.h>

#include "sim/report/stats/tails.h"

static const char *caveat(const NsPaired *paired, bool over_spawns)
{
    if (paired->differing_pairs == 0) {
        return paired->baseline_mean == 0 ? "none in either arm" : "equal in every pair";
    }
    if (paired->differing_units < ns_signs_needed(paired->miss_chance)) {
        return over_spawns ? "too few spawns differ for a verdict"
                           : "too few pairs differ for a verdict";
    }
    if (isnan(paired->diff_interval.low)) {
        return over_spawns ? "the spawns are too few or too alike for an interval"
                           : "the pairs are too few or too alike for an interval";
    }
    return paired->fell_back ? "percentile interval, as the pairs are too alike to studentize"
                             : NULL;
}

static void withhold(NsComparison *comparison, const char *reason)
{
    comparison->verdict = NS_VERDICT_INCONCLUSIVE;
    comparison->is_firm = false;
    comparison->note = reason;
}

static NsVerdict verdict_of(const NsPaired *paired, NsSense sense, double margin)
{
    if (paired->direction == 0) {
        return ns_is_equivalent(paired, margin) ? NS_VERDICT_EQUIVALENT : NS_VERDICT_INCONCLUSIVE;
    }
    if (sense == NS_NEUTRAL) {
        return paired->direction > 0 ? NS_VERDICT_HIGHER : NS_VERDICT_LOWER;
    }
    return paired->direction == sense ? NS_VERDICT_BETTER : NS_VERDICT_WORSE;
}

static bool is_credit(NsVerdict verdict)
{
    return verdict == NS_VERDICT_BETTER || verdict == NS_VERDICT_EQUIVALENT;
}

/* An arm that ends rounds sooner logs fewer events. In a log, where nothing holds the lengths
 * equal, only the rate can show an arm to be worse. This spoils the sample. */
static void confirm_by_rate(const NsReport *report, NsSelection *selection, const NsSample *sample,
                            NsSense sense, int rivals, NsComparison *comparison)
{
    const NsVerdict verdict = comparison->verdict;
    const bool from_game = report->results->from_game;
    if (!(is_credit(verdict) || from_game) || !ns_selection_to_rates(selection, sample)) {
        return;
    }
    const NsPaired rates = ns_paired(sample, report->inference);
    const bool rate_is_worse = sense != NS_NEUTRAL && rates.direction == -sense;
    if (from_game && rate_is_worse) {
        comparison->verdict = NS_VERDICT_WORSE;
        comparison->is_firm =
            ns_paired(sample, ns_shared_between(report->inference, rivals)).direction != 0;
        comparison->more_pairs = 0;
        comparison->note = verdict == NS_VERDICT_WORSE ? comparison->note : "for the time played";
    } else if (verdict == NS_VERDICT_WORSE) {
        withhold(comparison, "\"worse\" is withheld: the rate per bot-minute does not confirm it");
    } else if (verdict == NS_VERDICT_BETTER && rates.direction != comparison->per_match.direction) {
        withhold(comparison, "\"better\" is withheld: the rate per bot-minute does not confirm it");
    } else if (verdict == NS_VERDICT_EQUIVALENT && rates.direction != 0 &&
               !ns_is_equivalent(&rates, report->spec.margin)) {
        withhold(comparison, "\"equivalent\" is withheld: the rate per bot-minute differs");
    }
}

static double rate_of(const NsSelection *selection, const NsSample *sample, int side, double mean)
{
    const double minutes = ns_selection_minutes(selection, sample, side);
    return minutes > 0 && ns_results_metric(selection->results, "bot_minutes") >= 0
               ? mean * sample->pairs / minutes
               : NAN;
}

/* `rivals` is the number of rows that it is one of. */
static NsComparison compare(const NsReport *report, NsSelection *selection, const NsTable *table,
                            int metric, int rivals)
{
    const NsResultMetric *kind = &report->results->metrics.items[metric];
    const NsSample sample = ns_selection_sample(selection, metric);
    const bool has_rate = ns_metric_grows_with_time(kind);
    NsComparison result = {.per_match = ns_paired(&sample, report->inference),
                           .note = ns_selection_why_not_modelled(selection, metric, &sample)};
    NsPaired *paired = &result.per_match;
    result.baseline_rate = has_rate ? rate_of(selection, &sample, 0, paired->baseline_mean) : NAN;
    result.arm_rate = has_rate ? rate_of(selection, &sample, 1, paired->arm_mean) : NAN;
    if (result.note != NULL) {
        result.verdict = NS_VERDICT_NOT_MODELLED;
        return result;
    }
    if (sample.pairs == 0) {
        result.note = "no pair was played by both arms";
        return result;
    }
    if (table->identical_pairs == table->pairs && paired->differing_pairs == 0) {
        result.verdict = NS_VERDICT_IDENTICAL;
        paired->diff_interval = (NsInterval){0, 0};
        paired->ratio_interval = (NsInterval){paired->ratio, paired->ratio};
        return result;
    }
    result.verdict = verdict_of(paired, kind->sense, report->spec.margin);
    const double floor = ns_usual_floor(selection, &sample, kind->name);
    /* A rare trouble that is cured is still better, but a figure that barely moves is not. */
    const bool is_slight = !has_rate || ns_is_equivalent(paired, report->spec.margin);
    if ((result.verdict == NS_VERDICT_INCONCLUSIVE || is_slight) && kind->sense != NS_NEUTRAL &&
        ns_is_within(paired, floor)) {
        result.verdict = NS_VERDICT_EQUIVALENT;
    }
    /* Pairs that are all alike show a direction but give no interval, however slight it is. */
    if (!has_rate && kind->sense != NS_NEUTRAL && paired->direction != 0 &&
        isnan(paired->diff_interval.low) && fabs(paired->diff) < floor) {
        result.verdict = NS_VERDICT_EQUIVALENT;
    }
    if (ns_differs_too_seldom(&sample, paired, report->spec.margin)) {
        result.verdict = NS_VERDICT_EQUIVALENT;
    } else {
        result.note = caveat(paired, report->spec.over_spawns);
    }
    if (result.verdict == NS_VERDICT_INCONCLUSIVE && kind->sense != NS_NEUTRAL &&
        !report->spec.over_spawns) {
        result.more_pairs = ns_more_pairs_for_verdict(paired, report->spec.margin);
    }
    result.is_firm = paired->direction != 0 && result.verdict != NS_VERDICT_EQUIVALENT &&
                     (rivals <= 1 ||
                      ns_paired(&sample, ns_shared_between(report->inference, rivals)).direction ==
                          paired->direction);
    if (ns_selection_is_silent(selection, metric, &sample)) {
        withhold(&result, "this arm has none, and may not log them; see --logged");
        result.is_silent = true;
        result.more_pairs = 0;
    } else if (has_rate) {
        confirm_by_rate(report, selection, &sample, kind->sense, rivals, &result);
    }
    return result;
}

/* The stalls that would confirm fewer stuck events: those in the same region. -1 if none is
 * measured. */
static int stalls_beside(const NsResults *results, const NsResultMetric *metric)
{
    const char *suffix = metric->name + strlen(metric->counts);
    for (int i = 0; i < results->metrics.count; i++) {
        const NsResultMetric *other = &results->metrics.items[i];
        if (strcmp(other->counts, "stalled_s") == 0 &&
            strcmp(other->name + strlen(other->counts), suffix) == 0) {
            return i;
        }
    }
    return -1;
}

bool ns_is_beyond_tolerance(const NsComparison *comparison, const NsUsualTolerance *usual)
{
    const NsPaired *paired = &comparison->per_match;
    const double excess = paired->arm_mean - usual->ratio * paired->baseline_mean;
    return (comparison->verdict == NS_VERDICT_WORSE || comparison->verdict == NS_VERDICT_LOWER) &&
           (usual->ratio < 1 ? excess < 0 : excess > 0);
}

/* The first metric with one of these roles that is shown to be worse, and is measured beyond its
 * usual tolerance; as a reason to withhold "better". Otherwise NULL. */
static const char *find_neglect(NsReport *report, NsComparison *comparisons, unsigned roles)
{
    const NsResults *results = report->results;
    const NsUsualTolerance *usual = NULL;
    for (int i = 0; (usual = ns_usual_tolerance_at(i)) != NULL; i++) {
        const int metric = ns_results_metric(results, usual->metric);
        if (metric < 0 || !(roles & 1u << usual->role) ||
            !ns_usual_tolerance_applies(usual, results)) {
            continue;
        }
        if (ns_is_beyond_tolerance(&comparisons[metric], usual)) {
            comparisons[metric].is_neglected = true;
            return ns_arena_printf(
                &report->arena, "\"better\" is withheld: this arm is worse on %s", usual->metric);
        }
    }
    return NULL;
}

/* A bot can have fewer troubles by hiding them, by circling, or by not trying. So fewer stalls
 * count only if less time is lost, and fewer stuck events only if there is less stalling. No
 * trouble is better in an arm that loses more time, and nothing is in one that neglects its task.
 */
static void defer_to_referee(NsReport *report, NsComparison *comparisons)
{
    const NsResults *results = report->results;
    const int stalled = ns_results_metric(results, "stalled_s");
    const int lost = ns_results_metric(results, "lost_s");
    const char *neglects =
        find_neglect(report, comparisons, 1u << NS_ROLE_PURPOSE | 1u << NS_ROLE_ACTIVITY);
    const char *loses_time = find_neglect(report, comparisons, 1u << NS_ROLE_TIME_LOST);
    if (neglects == NULL && stalled >= 0 && lost >= 0 &&
        comparisons[stalled].verdict == NS_VERDICT_BETTER &&
        comparisons[lost].verdict != NS_VERDICT_BETTER) {
        withhold(&comparisons[stalled], "\"better\" is withheld: lost_s does not confirm it");
    }
    for (int i = 0; i < results->metrics.count; i++) {
        const NsResultMetric *metric = &results->metrics.items[i];
        if (comparisons[i].verdict != NS_VERDICT_BETTER) {
            continue;
        }
        const NsUsualTolerance *usual = ns_usual_tolerance_of(metric->name);
        const bool is_gain = i == lost || metric->sense == NS_HIGHER_IS_BETTER ||
                             (usual != NULL && usual->role == NS_ROLE_PURPOSE);
        const bool counts_stuck =
            strcmp(metric->counts, "stuck") == 0 || strcmp(metric->counts, "stuck_episodes") == 0;
        const int stalls = counts_stuck ? stalls_beside(results, metric) : -1;
        if (neglects != NULL || (loses_time != NULL && !is_gain)) {
            withhold(&comparisons[i], neglects != NULL ? neglects : loses_time);
        } else if (stalls >= 0 && comparisons[stalls].verdict != NS_VERDICT_BETTER) {
            withhold(&comparisons[i], "\"better\" is withheld: stalled_s does not confirm it");
        }
    }
}

static void heed_doubts(NsReport *report, NsTable *table)
{
    const bool is_void = table->doubt.level == NS_DOUBT_NO_VERDICT;
    if (table->doubt.level < NS_DOUBT_NO_CREDIT && table->loss.description == NULL) {
        return;
    }
    const char *reason = ns_arena_printf(&report->arena, "the verdict is withheld: %s",
                                         table->doubt.level >= NS_DOUBT_NO_CREDIT
                                             ? table->doubt.reason
                                             : "this arm cannot get where the baseline can");
    for (int i = 0; i < report->results->metrics.count; i++) {
        NsComparison *comparison = &table->comparisons[i];
        if (is_credit(comparison->verdict) ||
            (is_void && comparison->verdict == NS_VERDICT_WORSE)) {
            comparison->withheld =
                comparison->is_firm ? comparison->verdict : NS_VERDICT_INCONCLUSIVE;
            withhold(comparison, reason);
        }
        comparison->more_pairs = 0;
    }
}

/* One that is equal in every pair could not have raised a false alarm. */
static int count_deciding_metrics(NsSelection *selection)
{
    int count = 0;
    for (int i = 0; i < selection->results->metrics.count; i++) {
        if (ns_metric_decides(selection->results, &selection->results->metrics.items[i])) {
            const NsSample sample = ns_selection_sample(selection, i);
            count +=
                memcmp(sample.baseline, sample.arm, (size_t)sample.pairs * sizeof(double)) != 0;
        }
    }
    return count;
}

void ns_table_survey(NsTable *table, NsReport *report, NsSelection *selection)
{
    const NsPairCounts counts = ns_selection_count(selection);
    table->pairs = counts.pairs;
    table->identical_pairs = counts.identical_pairs;
    table->unpaired_matches = counts.unpaired_matches;
    table->doubt = ns_doubt_of(selection, &report->arena);
    if (table->doubt.level < NS_DOUBT_NO_CREDIT) {
        const NsDoubt doubt = ns_doubt_about_runner(selection, report->inference, &report->arena);
        table->doubt = doubt.level > table->doubt.level ? doubt : table->doubt;
    }
    table->loss = ns_loss_of(selection, &report->arena);
}

void ns_table_fill(NsTable *table, NsReport *report, NsSelection *selection, int groups)
{
    const NsResults *results = report->results;
    const int arms =
        report->results->is_two_runs ? results->arms.count / 2 : results->arms.count - 1;
    const int rivals = arms * (groups > 1 ? groups : count_deciding_metrics(selection));
    ns_table_survey(table, report, selection);
    table->comparisons = NS_ARENA_NEW(&report->arena, NsComparison, results->metrics.count);
    for (int metric = 0; metric < results->metrics.count; metric++) {
        const NsResultMetric *kind = &results->metrics.items[metric];
        if (!table->is_brief || kind->sense != NS_NEUTRAL ||
            ns_usual_tolerance_of(kind->counts) != NULL) {
            table->comparisons[metric] = compare(report, selection, table, metric, rivals);
        }
    }
    defer_to_referee(report, table->comparisons);
    heed_doubts(report, table);
    for (int metric = 0; metric < results->metrics.count && groups > 1; metric++) {
        NsComparison *comparison = &table->comparisons[metric];
        comparison->more_pairs = 0;
        if (comparison->per_match.direction != 0 && !comparison->is_firm &&
            comparison->verdict != NS_VERDICT_INCONCLUSIVE &&
            comparison->verdict != NS_VERDICT_EQUIVALENT) {
            withhold(comparison,
                     "the verdict is withheld: among this many groups, it could be chance");
        }
    }
}

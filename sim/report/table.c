#include "sim/report/table.h"

#include <math.h>
#include <string.h>

#include "sim/stats/tails.h"

static bool loses_ground(const NsResults *results, int arm, int baseline)
{
    const bool stays_on_foot =
        results->arms.items[arm].on_foot && !results->arms.items[baseline].on_foot;
    bool loses = false;
    for (int i = 0; i < results->lost_ground.count; i++) {
        const NsLostGround *lost = &results->lost_ground.items[i];
        const NsGround *grounds = results->maps.items[lost->map].grounds;
        loses |= lost->mesh == NS_ON_FOOT ? stays_on_foot
                                          : grounds[arm].mesh == lost->mesh &&
                                                grounds[baseline].mesh == lost->other_mesh;
    }
    return loses;
}

NsSelection ns_selection_make(const NsReport *report, int arm, int baseline)
{
    const int count = report->results->pairs.count;
    NsSelection selection = {.results = report->results,
                             .arm = arm,
                             .baseline = baseline,
                             .over_spawns = report->spec.over_spawns,
                             .loses_ground = loses_ground(report->results, arm, baseline)};
    for (int side = 0; side < 2; side++) {
        selection.values[side] = NS_ARENA_NEW(&selection.arena, double, count);
        selection.minutes[side] = NS_ARENA_NEW(&selection.arena, double, count);
    }
    selection.clusters = NS_ARENA_NEW(&selection.arena, int, count);
    for (int i = 0; i < count; i++) {
        NS_PUSH(selection.pairs, i);
    }
    return selection;
}

void ns_selection_free(NsSelection *selection)
{
    free(selection->pairs.items);
    ns_arena_free(&selection->arena);
}

static bool are_identical(const NsResultMatch *a, const NsResultMatch *b)
{
    return a->has_digest && b->has_digest && a->digest == b->digest;
}

NsSample ns_selection_sample(NsSelection *selection, int metric)
{
    const NsResults *results = selection->results;
    const NsResultMetric *kind = &results->metrics.items[metric];
    const int minutes = ns_results_metric(results, "bot_minutes");
    const bool needs_hazards = strcmp(kind->counts, "fall_deaths") == 0;
    const NsResultPair *last = NULL;
    int count = 0;
    int cluster = 0;
    for (int i = 0; i < selection->pairs.count; i++) {
        const NsResultPair *pair = &results->pairs.items[selection->pairs.items[i]];
        const NsResultMatch *sides[2] = {&pair->matches[selection->baseline],
                                         &pair->matches[selection->arm]};
        if (!sides[0]->played || !sides[1]->played ||
            (kind->map != NS_EVERY_MAP && kind->map != pair->map) ||
            (needs_hazards && !results->maps.items[pair->map].hazards_known)) {
            continue;
        }
        for (int side = 0; side < 2; side++) {
            selection->values[side][count] = sides[side]->values[metric];
            selection->minutes[side][count] = minutes >= 0 ? sides[side]->values[minutes] : 0;
        }
        cluster += last != NULL && (last->map != pair->map || last->spawn != pair->spawn);
        selection->clusters[count++] = cluster;
        last = pair;
    }
    return (NsSample){selection->values[0], selection->values[1], count,
                      selection->over_spawns ? selection->clusters : NULL};
}

bool ns_selection_to_rates(NsSelection *selection, const NsSample *sample)
{
    return memcmp(selection->minutes[0], selection->minutes[1],
                  (size_t)sample->pairs * sizeof(double)) != 0 &&
           ns_rate_values(selection->values[0], selection->minutes[0], sample->pairs) &&
           ns_rate_values(selection->values[1], selection->minutes[1], sample->pairs);
}

static double rate_of(const NsSelection *selection, int side, int count)
{
    double total = 0;
    double minutes = 0;
    for (int i = 0; i < count; i++) {
        total += selection->values[side][i];
        minutes += selection->minutes[side][i];
    }
    return minutes > 0 ? total / minutes : NAN;
}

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

/* An arm that ends rounds sooner logs fewer events. This spoils the sample. */
static void confirm_by_rate(const NsReport *report, NsSelection *selection, const NsSample *sample,
                            NsComparison *comparison)
{
    const bool is_better = comparison->verdict == NS_VERDICT_BETTER;
    if ((!is_better && comparison->verdict != NS_VERDICT_EQUIVALENT) ||
        !ns_selection_to_rates(selection, sample)) {
        return;
    }
    const NsPaired rates = ns_paired(sample, report->inference);
    if (is_better && rates.direction != comparison->per_match.direction) {
        withhold(comparison, "\"better\" is withheld: the rate per bot-minute does not confirm it");
    } else if (!is_better && rates.direction != 0 &&
               !ns_is_equivalent(&rates, report->spec.margin)) {
        withhold(comparison, "\"equivalent\" is withheld: the rate per bot-minute differs");
    }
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

/* The others are means or ratios already. Only names are stored, so they must tell. */
static bool grows_with_time(const char *metric)
{
    return strcmp(metric, "bot_minutes") != 0 && strstr(metric, "_ratio") == NULL &&
           strstr(metric, "_per_") == NULL && strstr(metric, "time_to_") == NULL &&
           strstr(metric, "mean_") != metric;
}

/* What is a missing path, or a fall off one, is each follower's own judgement. */
static bool is_counted_differently(const NsSelection *selection, const NsResultMetric *metric)
{
    const char *follower = selection->results->arms.items[selection->arm].follower;
    const char *other = selection->results->arms.items[selection->baseline].follower;
    return follower != NULL && other != NULL && strcmp(follower, other) != 0 &&
           (strcmp(metric->counts, "no_path") == 0 || strcmp(metric->counts, "fell_off") == 0);
}

/* `rivals` is the number of rows that it is one of. */
static NsComparison compare(const NsReport *report, NsSelection *selection, const NsTable *table,
                            int metric, int rivals)
{
    const NsResultMetric *kind = &report->results->metrics.items[metric];
    const NsSample sample = ns_selection_sample(selection, metric);
    const bool has_rate = grows_with_time(kind->counts);
    NsComparison result = {.per_match = ns_paired(&sample, report->inference),
                           .baseline_rate = has_rate ? rate_of(selection, 0, sample.pairs) : NAN,
                           .arm_rate = has_rate ? rate_of(selection, 1, sample.pairs) : NAN};
    NsPaired *paired = &result.per_match;
    if (sample.pairs == 0) {
        const bool lacks_hazards = table->pairs > 0 && strcmp(kind->counts, "fall_deaths") == 0;
        result.verdict = lacks_hazards ? NS_VERDICT_NOT_MODELLED : NS_VERDICT_INCONCLUSIVE;
        result.note = lacks_hazards ? "no hazard is known" : "no pair was played by both arms";
        return result;
    }
    if (is_counted_differently(selection, kind)) {
        result.verdict = NS_VERDICT_NOT_MODELLED;
        result.note = "the two followers count this differently";
        return result;
    }
    if (table->identical_pairs == table->pairs && paired->differing_pairs == 0) {
        result.verdict = NS_VERDICT_IDENTICAL;
        paired->diff_interval = (NsInterval){0, 0};
        paired->ratio_interval = (NsInterval){paired->ratio, paired->ratio};
        return result;
    }
    result.verdict = verdict_of(paired, kind->sense, report->spec.margin);
    result.note = caveat(paired, report->spec.over_spawns);
    if (result.verdict == NS_VERDICT_INCONCLUSIVE && kind->sense != NS_NEUTRAL &&
        !report->spec.over_spawns) {
        result.more_pairs = ns_more_pairs_for_verdict(paired, report->spec.margin);
    }
    result.is_firm = paired->direction != 0 &&
                     (rivals <= 1 ||
                      ns_paired(&sample, ns_shared_between(report->inference, rivals)).direction ==
                          paired->direction);
    if (has_rate) {
        confirm_by_rate(report, selection, &sample, &result);
    }
    /* Nobody is sent where it cannot go, so cutting off the hard parts of a map would be free. */
    if (selection->loses_ground &&
        (result.verdict == NS_VERDICT_BETTER || result.verdict == NS_VERDICT_EQUIVALENT)) {
        withhold(&result,
                 "the verdict is withheld: this arm cannot reach ground that the baseline can");
    }
    return result;
}

static bool has_verdict(const NsComparison *comparisons, int metric, NsVerdict verdict)
{
    return metric >= 0 && comparisons[metric].verdict == verdict;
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

/* A follower reports its own troubles, and can have fewer by hiding them or by not trying. So fewer
 * stuck events count only if the referee sees less stalling, and nothing is better in an arm that
 * stalls more or arrives less. */
static void defer_to_referee(const NsResults *results, NsComparison *comparisons)
{
    const bool stalls_more =
        has_verdict(comparisons, ns_results_metric(results, "stalled_s"), NS_VERDICT_WORSE);
    static const char *const ARRIVALS[] = {"arrivals", "catches", "laps", "finishes"};
    bool arrives_less = false;
    for (int i = 0; i < NS_COUNT_OF(ARRIVALS); i++) {
        arrives_less |=
            has_verdict(comparisons, ns_results_metric(results, ARRIVALS[i]), NS_VERDICT_WORSE);
    }
    for (int i = 0; i < results->metrics.count; i++) {
        const NsResultMetric *metric = &results->metrics.items[i];
        if (comparisons[i].verdict != NS_VERDICT_BETTER) {
            continue;
        }
        const bool counts_stuck =
            strcmp(metric->counts, "stuck") == 0 || strcmp(metric->counts, "stuck_episodes") == 0;
        const int stalls = counts_stuck ? stalls_beside(results, metric) : -1;
        if (stalls_more) {
            withhold(&comparisons[i], "\"better\" is withheld: this arm stalls more");
        } else if (arrives_less) {
            withhold(&comparisons[i], "\"better\" is withheld: this arm arrives less");
        } else if (stalls >= 0 && comparisons[stalls].verdict != NS_VERDICT_BETTER) {
            withhold(&comparisons[i], "\"better\" is withheld: stalled_s does not confirm it");
        }
    }
}

bool ns_metric_is_headline(const NsResultMetric *metric)
{
    return metric->sense != NS_NEUTRAL && strcmp(metric->name, metric->counts) == 0;
}

/* One that is equal in every pair could not have raised a false alarm. */
static int count_headline_metrics(NsSelection *selection)
{
    int count = 0;
    for (int i = 0; i < selection->results->metrics.count; i++) {
        if (ns_metric_is_headline(&selection->results->metrics.items[i])) {
            const NsSample sample = ns_selection_sample(selection, i);
            count +=
                memcmp(sample.baseline, sample.arm, (size_t)sample.pairs * sizeof(double)) != 0;
        }
    }
    return count;
}

void ns_table_fill(NsTable *table, NsReport *report, NsSelection *selection, int groups)
{
    const NsResults *results = report->results;
    for (int i = 0; i < selection->pairs.count; i++) {
        const NsResultMatch *matches = results->pairs.items[selection->pairs.items[i]].matches;
        const NsResultMatch *arm = &matches[selection->arm];
        const NsResultMatch *baseline = &matches[selection->baseline];
        const bool both = arm->played && baseline->played;
        table->pairs += both;
        table->identical_pairs += both && are_identical(arm, baseline);
        table->unpaired_matches += arm->played != baseline->played;
    }
    const int rivals = groups > 1 ? groups : count_headline_metrics(selection);
    table->comparisons = NS_ARENA_NEW(&report->arena, NsComparison, results->metrics.count);
    for (int metric = 0; metric < results->metrics.count; metric++) {
        table->comparisons[metric] = compare(report, selection, table, metric, rivals);
    }
    defer_to_referee(results, table->comparisons);
    for (int metric = 0; metric < results->metrics.count && groups > 1; metric++) {
        NsComparison *comparison = &table->comparisons[metric];
        comparison->more_pairs = 0;
        if (comparison->per_match.direction != 0 && !comparison->is_firm &&
            comparison->verdict != NS_VERDICT_INCONCLUSIVE) {
            withhold(comparison,
                     "the verdict is withheld: among this many groups, it could be chance");
        }
    }
}

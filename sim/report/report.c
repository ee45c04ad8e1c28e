#include "sim/report/report.h"

#include <math.h>
#include <string.h>

#include "nav/base/json.h"

const char *ns_verdict_name(NsVerdict verdict)
{
    static const char *const NAMES[] = {[NS_VERDICT_INCONCLUSIVE] = "inconclusive",
                                        [NS_VERDICT_BETTER] = "better",
                                        [NS_VERDICT_WORSE] = "worse",
                                        [NS_VERDICT_HIGHER] = "higher",
                                        [NS_VERDICT_LOWER] = "lower",
                                        [NS_VERDICT_IDENTICAL] = "identical",
                                        [NS_VERDICT_NOT_MODELLED] = "not modelled"};
    return NAMES[verdict];
}

static int find_metric(const NsResults *results, const char *name)
{
    for (int i = 0; i < results->metrics.count; i++) {
        if (strcmp(results->metrics.items[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

/* One metric of one arm and the baseline, over the pairs that both played and that can show it. */
typedef struct Sample {
    double *values[2], *minutes[2];
    int count;
} Sample;

static void gather(const NsReport *report, int arm, int metric, Sample *sample)
{
    const NsResults *results = report->results;
    const int minutes = find_metric(results, "bot_minutes");
    const bool needs_hazards = metric == find_metric(results, "fall_deaths");
    sample->count = 0;
    for (int i = 0; i < results->pairs.count; i++) {
        const NsResultPair *pair = &results->pairs.items[i];
        const NsResultMatch sides[2] = {pair->matches[report->baseline], pair->matches[arm]};
        if (sides[0].played && sides[1].played &&
            (!needs_hazards || results->maps.items[pair->map].hazards_known)) {
            for (int side = 0; side < 2; side++) {
                sample->values[side][sample->count] = sides[side].values[metric];
                sample->minutes[side][sample->count] =
                    minutes >= 0 ? sides[side].values[minutes] : 0;
            }
            sample->count++;
        }
    }
}

static double rate_of(const Sample *sample, int side)
{
    double total = 0;
    double minutes = 0;
    for (int i = 0; i < sample->count; i++) {
        total += sample->values[side][i];
        minutes += sample->minutes[side][i];
    }
    return minutes > 0 ? total / minutes : NAN;
}

/* An arm that ends rounds sooner logs fewer events. This spoils the sample. */
static bool rate_agrees(const NsReport *report, const Sample *sample, int direction)
{
    if (memcmp(sample->minutes[0], sample->minutes[1], (size_t)sample->count * sizeof(double)) ==
        0) {
        return true;
    }
    return ns_rate_values(sample->values[0], sample->minutes[0], sample->count) &&
           ns_rate_values(sample->values[1], sample->minutes[1], sample->count) &&
           ns_paired(&(NsSample){sample->values[0], sample->values[1], sample->count, NULL},
                     (NsInference){report->method, NS_USUAL_MISS_CHANCE})
                   .direction == direction;
}

static const char *caveat(const NsPaired *paired)
{
    if (paired->differing_pairs == 0) {
        return paired->baseline_mean == 0 ? "none in either arm" : "equal in every pair";
    }
    if (paired->differing_pairs < NS_DIFFERING_PAIRS_MIN) {
        return "too few pairs differ for a verdict";
    }
    if (isnan(paired->diff_interval.low)) {
        return "the pairs are too few or too alike for an interval";
    }
    return paired->fell_back ? "percentile interval, as the pairs are too alike to studentize"
                             : NULL;
}

static NsComparison compare(const NsReport *report, int arm, int metric, Sample *sample)
{
    const NsArmReport *totals = &report->arms[arm];
    const NsResultMetric *kind = &report->results->metrics.items[metric];
    gather(report, arm, metric, sample);
    const bool has_rate = metric != find_metric(report->results, "bot_minutes");
    NsComparison result = {
        .per_match =
            ns_paired(&(NsSample){sample->values[0], sample->values[1], sample->count, NULL},
                      (NsInference){report->method, NS_USUAL_MISS_CHANCE}),
        .baseline_rate = has_rate ? rate_of(sample, 0) : NAN,
        .arm_rate = has_rate ? rate_of(sample, 1) : NAN};
    NsPaired *paired = &result.per_match;
    if (sample->count == 0) {
        result.verdict = totals->pairs > 0 ? NS_VERDICT_NOT_MODELLED : NS_VERDICT_INCONCLUSIVE;
        result.note = totals->pairs > 0 ? "no hazard is known" : "no pair was played by both arms";
    } else if (totals->identical_pairs == totals->pairs && paired->differing_pairs == 0) {
        result.verdict = NS_VERDICT_IDENTICAL;
        paired->diff_interval = (NsInterval){0, 0};
        paired->ratio_interval = (NsInterval){paired->ratio, paired->ratio};
    } else if (paired->direction == 0) {
        result.note = caveat(paired);
    } else if (kind->sense == NS_NEUTRAL) {
        result.verdict = paired->direction > 0 ? NS_VERDICT_HIGHER : NS_VERDICT_LOWER;
        result.note = caveat(paired);
    } else if (paired->direction == kind->sense &&
               !rate_agrees(report, sample, paired->direction)) {
        result.note = "\"better\" is withheld: the rate per bot-minute does not confirm it";
    } else {
        result.verdict = paired->direction == kind->sense ? NS_VERDICT_BETTER : NS_VERDICT_WORSE;
        result.note = caveat(paired);
    }
    return result;
}

/* A follower reports its own troubles, and can have fewer by hiding them or by not trying. So fewer
 * stuck events count only if the referee sees less stalling, and nothing is better in an arm that
 * stalls more or arrives less. */
static void defer_to_referee(const NsResults *results, NsComparison *comparisons)
{
    const int stalled = find_metric(results, "stalled_s");
    const int arrivals = find_metric(results, "arrivals");
    const bool stalls_less = stalled >= 0 && comparisons[stalled].verdict == NS_VERDICT_BETTER;
    const bool stalls_more = stalled >= 0 && comparisons[stalled].verdict == NS_VERDICT_WORSE;
    const bool arrives_less = arrivals >= 0 && comparisons[arrivals].verdict == NS_VERDICT_WORSE;
    for (int i = 0; i < results->metrics.count; i++) {
        const bool counts_stuck =
            i == find_metric(results, "stuck") || i == find_metric(results, "stuck_episodes");
        const char *objection = stalls_more    ? "\"better\" is withheld: this arm stalls more"
                                : arrives_less ? "\"better\" is withheld: this arm arrives less"
                                : counts_stuck && !stalls_less
                                    ? "\"better\" is withheld: stalled_s does not confirm it"
                                    : NULL;
        if (comparisons[i].verdict == NS_VERDICT_BETTER && objection != NULL) {
            comparisons[i].verdict = NS_VERDICT_INCONCLUSIVE;
            comparisons[i].note = objection;
        }
    }
}

static void count_pairs(const NsReport *report, int arm)
{
    NsArmReport *totals = &report->arms[arm];
    for (int i = 0; i < report->results->pairs.count; i++) {
        const NsResultMatch *matches = report->results->pairs.items[i].matches;
        const bool both = matches[arm].played && matches[report->baseline].played;
        totals->pairs += both;
        totals->identical_pairs += both && matches[arm].digest == matches[report->baseline].digest;
        totals->unpaired_matches += matches[arm].played != matches[report->baseline].played;
    }
}

static const cJSON *mesh_of(const NsResults *results, int arm, const char *map)
{
    const cJSON *entry = cJSON_GetArrayItem(ns_json_get(results->scenario, "arms"), arm);
    return ns_json_get(ns_json_get(entry, "mesh"), map);
}

static bool is_routing_only(const NsReport *report, int arm)
{
    const NsResults *results = report->results;
    bool differs = false;
    for (int i = 0; i < results->maps.count; i++) {
        const NsResultMap *map = &results->maps.items[i];
        const cJSON *own = mesh_of(results, arm, map->name);
        const cJSON *other = mesh_of(results, report->baseline, map->name);
        differs |= map->inferred && own != other && !cJSON_Compare(own, other, true);
    }
    return differs;
}

void ns_report_build(NsReport *report, const NsResults *results, int baseline,
                     NsIntervalMethod method)
{
    *report = (NsReport){.results = results, .baseline = baseline, .method = method};
    NsArena *arena = &report->arena;
    Sample sample;
    for (int side = 0; side < 2; side++) {
        sample.values[side] = NS_ARENA_NEW(arena, double, results->pairs.count);
        sample.minutes[side] = NS_ARENA_NEW(arena, double, results->pairs.count);
    }
    report->arms = NS_ARENA_NEW(arena, NsArmReport, results->arms.count);
    for (int arm = 0; arm < results->arms.count; arm++) {
        count_pairs(report, arm);
        report->arms[arm].routing_only = is_routing_only(report, arm);
        NsComparison *comparisons = NS_ARENA_NEW(arena, NsComparison, results->metrics.count);
        for (int metric = 0; metric < results->metrics.count; metric++) {
            comparisons[metric] = compare(report, arm, metric, &sample);
        }
        defer_to_referee(results, comparisons);
        report->arms[arm].comparisons = comparisons;
    }
    ns_report_add_notes(report);
}

void ns_report_free(NsReport *report)
{
    free(report->notes.items);
    ns_arena_free(&report->arena);
    *report = (NsReport){0};
}

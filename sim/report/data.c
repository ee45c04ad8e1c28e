/* A report for programs. */
#include <math.h>

#include "sim/report/report.h"

/* cJSON writes NaN as null, which is what a missing figure should be. */
static void add_more_pairs(cJSON *object, int count)
{
    cJSON_AddNumberToObject(object, "more_pairs", count > 0 ? (double)count : NAN);
}

static cJSON *new_entry(const NsResults *results, const NsContrast *contrast)
{
    cJSON *object = ns_allocated(cJSON_CreateObject());
    ns_json_add_text(object, "arm", results->arms.items[contrast->arm].name);
    ns_json_add_text(object, "baseline", results->arms.items[contrast->baseline].name);
    return object;
}

static void add_group(cJSON *object, const NsResults *results, const NsTable *table)
{
    ns_json_add_text(object, "by", NS_GROUPING_NAMES[table->by]);
    ns_json_add_text(object, "map", table->map >= 0 ? results->maps.items[table->map].name : NULL);
    if (table->by == NS_BY_SPAWN) {
        cJSON_AddNumberToObject(object, "spawn", table->spawn);
    } else if (table->by == NS_BY_TIER) {
        cJSON_AddNumberToObject(object, "tier", table->tier >= 0 ? (double)table->tier : NAN);
        ns_json_add_text(object, "tier_name", ns_tier_name(results, table->tier));
    }
}

static cJSON *new_comparison(const NsResults *results, const NsContrast *contrast,
                             const NsTable *table, int metric)
{
    const NsComparison *comparison = &table->comparisons[metric];
    const NsPaired *paired = &comparison->per_match;
    cJSON *object = new_entry(results, contrast);
    if (table != &contrast->whole) {
        add_group(object, results, table);
    }
    ns_json_add_text(object, "metric", results->metrics.items[metric].name);
    cJSON_AddNumberToObject(object, "pairs", paired->pairs);
    cJSON_AddNumberToObject(object, "baseline_mean", paired->baseline_mean);
    cJSON_AddNumberToObject(object, "arm_mean", paired->arm_mean);
    cJSON_AddNumberToObject(object, "ratio", paired->ratio);
    ns_json_add_interval(object, "ratio_ci", paired->ratio_interval);
    cJSON_AddNumberToObject(object, "diff", paired->diff);
    ns_json_add_interval(object, "diff_ci", paired->diff_interval);
    cJSON_AddNumberToObject(object, "baseline_per_bot_minute", comparison->baseline_rate);
    cJSON_AddNumberToObject(object, "arm_per_bot_minute", comparison->arm_rate);
    ns_json_add_text(object, "verdict", ns_verdict_name(comparison->verdict));
    add_more_pairs(object, comparison->more_pairs);
    cJSON_AddBoolToObject(object, "routing_only", contrast->routing_only);
    ns_json_add_text(object, "note", comparison->note);
    return object;
}

/* A spreadsheet's row also has the gate, and has no verdict for an arm that is alone. */
static void add_record(NsDocument *document, const NsContrast *contrast, const NsTable *table,
                       int metric, cJSON *comparison)
{
    cJSON *record = ns_document_add_record(document, comparison, NULL);
    cJSON_DeleteItemFromObject(record, "routing_only");
    ns_json_add_text(record, "routing_only", contrast->routing_only ? "yes" : NULL);
    if (contrast->arm == contrast->baseline && table->comparisons[metric].per_match.pairs > 0) {
        cJSON_DeleteItemFromObject(record, "verdict");
        cJSON_DeleteItemFromObject(record, "note");
    }
    for (int i = 0; i < contrast->gates.count && table == &contrast->whole; i++) {
        if (contrast->gates.items[i].metric == metric) {
            ns_json_add_text(record, "gate", contrast->gates.items[i].summary);
            break;
        }
    }
}

static void add_table(NsDocument *document, cJSON *list, const NsResults *results,
                      const NsContrast *contrast, const NsTable *table)
{
    for (int metric = 0; metric < results->metrics.count; metric++) {
        if (results->arms.count > 1) {
            cJSON_AddItemToArray(list, new_comparison(results, contrast, table, metric));
        }
        add_record(document, contrast, table, metric,
                   new_comparison(results, contrast, table, metric));
    }
}

static void add_contrasts(NsDocument *document, const NsReport *report)
{
    cJSON *root = document->data;
    cJSON *comparisons = cJSON_AddArrayToObject(root, "comparisons");
    cJSON *verdicts = cJSON_AddArrayToObject(root, "verdicts");
    cJSON *breakdown = cJSON_AddArrayToObject(root, "breakdown");
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        if (report->results->arms.count > 1) {
            cJSON *verdict = new_entry(report->results, contrast);
            cJSON_AddItemToArray(verdicts, verdict);
            ns_json_add_text(verdict, "verdict", ns_verdict_name(contrast->verdict));
            ns_json_add_text(verdict, "summary", contrast->headline);
        }
        add_table(document, comparisons, report->results, contrast, &contrast->whole);
        for (int k = 0; k < contrast->groups.count; k++) {
            add_table(document, breakdown, report->results, contrast, &contrast->groups.items[k]);
        }
    }
}

static void add_arm(cJSON *list, const NsResults *results, int arm, const NsTable *table)
{
    cJSON *object = ns_json_append_object(list);
    ns_json_add_text(object, "name", results->arms.items[arm].name);
    cJSON_AddNumberToObject(object, "pairs", table->pairs);
    cJSON_AddNumberToObject(object, "identical_pairs", table->identical_pairs);
    cJSON_AddNumberToObject(object, "unpaired_matches", table->unpaired_matches);
    cJSON *means = cJSON_AddObjectToObject(object, "means");
    for (int i = 0; i < results->metrics.count; i++) {
        cJSON_AddNumberToObject(means, results->metrics.items[i].name,
                                table->comparisons[i].per_match.arm_mean);
    }
}

static void add_arms(cJSON *root, const NsReport *report)
{
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    for (int arm = 0, next = 0; arm < report->results->arms.count; arm++) {
        if (next < report->contrasts.count && report->contrasts.items[next].arm == arm) {
            add_arm(arms, report->results, arm, &report->contrasts.items[next++].whole);
        } else if (!report->results->is_two_runs) {
            add_arm(arms, report->results, arm, &report->baseline_alone);
        }
    }
}

static void add_gate(cJSON *root, const NsReport *report)
{
    cJSON *whole = cJSON_AddObjectToObject(root, "gate");
    ns_json_add_text(whole, "outcome", ns_gate_outcome_name(report->gate));
    ns_json_add_text(whole, "summary", report->gate_summary);
    cJSON *tests = cJSON_AddArrayToObject(whole, "tests");
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        for (int k = 0; k < contrast->gates.count; k++) {
            const NsGateResult *gate = &contrast->gates.items[k];
            cJSON *object = new_entry(report->results, contrast);
            cJSON_AddItemToArray(tests, object);
            ns_json_add_text(object, "metric", gate->name);
            ns_json_add_text(object, "outcome",
                             gate->is_modelled ? ns_gate_outcome_name(gate->test.outcome)
                                               : ns_verdict_name(NS_VERDICT_NOT_MODELLED));
            cJSON_AddNumberToObject(object, gate->tolerance.is_minimum ? "min_ratio" : "max_ratio",
                                    gate->tolerance.ratio);
            cJSON_AddNumberToObject(object, "max_diff", gate->tolerance.diff);
            ns_json_add_text(object, "judged_on", gate->test.on_difference ? "diff" : "ratio");
            cJSON_AddNumberToObject(object, "value", gate->test.value);
            ns_json_add_interval(object, "bounds", gate->test.bounds);
            add_more_pairs(object, gate->test.more_pairs);
            ns_json_add_text(object, "summary", gate->summary);
        }
    }
}

void ns_report_add_data(const NsReport *report, NsDocument *document)
{
    const NsResults *results = report->results;
    cJSON *root = document->data = cJSON_CreateObject();
    document->record_columns =
        "arm,baseline,metric,map,spawn,tier,pairs,baseline_mean,arm_mean,ratio,ratio_low,"
        "ratio_high,diff,diff_low,diff_high,baseline_per_bot_minute,arm_per_bot_minute,"
        "more_pairs,verdict,note,routing_only,gate";
    add_contrasts(document, report);
    if (report->spec.gate) {
        add_gate(root, report);
    }
    add_arms(root, report);
    cJSON *maps = cJSON_AddArrayToObject(root, "maps");
    for (int i = 0; i < results->maps.count; i++) {
        cJSON *map = ns_json_append_object(maps);
        ns_json_add_text(map, "name", results->maps.items[i].name);
        ns_json_add_text(map, "hash", results->maps.items[i].hash);
        ns_json_add_text(map, "geometry", results->maps.items[i].geometry);
    }
    cJSON_AddBoolToObject(root, "complete", !ns_results_are_incomplete(results));
    ns_json_add_text(root, "build", results->build);
    const cJSON *repeats = ns_json_get(ns_json_get(results->scenario, "sweep"), "repeats");
    cJSON_AddNumberToObject(root, "repeats",
                            results->passes > 0 && repeats != NULL ? results->played_repeats
                                                                   : cJSON_GetNumberValue(repeats));
    cJSON_AddNumberToObject(root, "passes", fmax(results->passes, 1));
    ns_json_add_text(root, "interval", NS_INTERVAL_NAMES[report->spec.method]);
    cJSON_AddNumberToObject(root, "confidence", 1 - report->inference.miss_chance);
    ns_json_add_text(root, "over", report->spec.over_spawns ? "spawns" : "pairs");
    ns_json_add_texts(root, "notes", report->notes.items, report->notes.count);
}

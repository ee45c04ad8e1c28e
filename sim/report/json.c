#include <math.h>

#include "nav/base/json.h"
#include "sim/report/report.h"

/* cJSON writes NaN as null, which is what a missing figure should be. */
static void add_interval(cJSON *object, const char *key, NsInterval interval)
{
    const double ends[2] = {interval.low, interval.high};
    cJSON_AddItemToObject(
        object, key, isnan(interval.low) ? cJSON_CreateNull() : cJSON_CreateDoubleArray(ends, 2));
}

static void add_comparison(const NsReport *report, int arm, int metric, cJSON *list)
{
    const NsResults *results = report->results;
    const NsComparison *comparison = &report->arms[arm].comparisons[metric];
    const NsPaired *paired = &comparison->per_match;
    cJSON *object = ns_json_append_object(list);
    ns_json_add_text(object, "arm", results->arms.items[arm]);
    ns_json_add_text(object, "baseline", results->arms.items[report->baseline]);
    ns_json_add_text(object, "metric", results->metrics.items[metric].name);
    cJSON_AddNumberToObject(object, "pairs", paired->pairs);
    cJSON_AddNumberToObject(object, "baseline_mean", paired->baseline_mean);
    cJSON_AddNumberToObject(object, "arm_mean", paired->arm_mean);
    cJSON_AddNumberToObject(object, "ratio", paired->ratio);
    add_interval(object, "ratio_ci", paired->ratio_interval);
    cJSON_AddNumberToObject(object, "diff", paired->diff);
    add_interval(object, "diff_ci", paired->diff_interval);
    cJSON_AddNumberToObject(object, "baseline_per_bot_minute", comparison->baseline_rate);
    cJSON_AddNumberToObject(object, "arm_per_bot_minute", comparison->arm_rate);
    ns_json_add_text(object, "verdict", ns_verdict_name(comparison->verdict));
    cJSON_AddBoolToObject(object, "routing_only", report->arms[arm].routing_only);
    ns_json_add_text(object, "note", comparison->note);
}

static void add_arm(const NsReport *report, int arm, cJSON *list)
{
    const NsResults *results = report->results;
    const NsArmReport *totals = &report->arms[arm];
    cJSON *object = ns_json_append_object(list);
    ns_json_add_text(object, "name", results->arms.items[arm]);
    cJSON_AddNumberToObject(object, "pairs", totals->pairs);
    cJSON_AddNumberToObject(object, "identical_pairs", totals->identical_pairs);
    cJSON_AddNumberToObject(object, "unpaired_matches", totals->unpaired_matches);
    cJSON *means = cJSON_AddObjectToObject(object, "means");
    for (int i = 0; i < results->metrics.count; i++) {
        cJSON_AddNumberToObject(means, results->metrics.items[i].name,
                                totals->comparisons[i].per_match.arm_mean);
    }
}

void ns_report_write_json(const NsReport *report, FILE *out)
{
    const NsResults *results = report->results;
    cJSON *root = cJSON_CreateObject();
    cJSON *comparisons = cJSON_AddArrayToObject(root, "comparisons");
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    for (int arm = 0; arm < results->arms.count; arm++) {
        add_arm(report, arm, arms);
        for (int metric = 0; metric < results->metrics.count && arm != report->baseline; metric++) {
            add_comparison(report, arm, metric, comparisons);
        }
    }
    cJSON *maps = cJSON_AddArrayToObject(root, "maps");
    for (int i = 0; i < results->maps.count; i++) {
        cJSON *map = ns_json_append_object(maps);
        ns_json_add_text(map, "name", results->maps.items[i].name);
        ns_json_add_text(map, "hash", results->maps.items[i].hash);
        ns_json_add_text(map, "geometry", results->maps.items[i].inferred ? "inferred" : "real");
    }
    ns_json_add_text(root, "build", results->build);
    ns_json_add_text(root, "interval",
                     report->method == NS_INTERVAL_PERCENTILE ? "percentile" : "studentized");
    cJSON *notes = cJSON_AddArrayToObject(root, "notes");
    for (int i = 0; i < report->notes.count; i++) {
        cJSON_AddItemToArray(notes, cJSON_CreateString(report->notes.items[i]));
    }
    ns_json_write(root, out);
}

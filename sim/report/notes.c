/* The sentences that every report carries, whatever its format. */
#include "nav/base/json.h"
#include "sim/report/report.h"

#define ADD_NOTE(report, ...)                                                                      \
    NS_PUSH((report)->notes, ns_arena_printf(&(report)->arena, __VA_ARGS__))

static double shared_setting(const NsResults *results, const char *key)
{
    return cJSON_GetNumberValue(ns_json_get(ns_json_get(results->scenario, "set"), key));
}

void ns_report_add_notes(NsReport *report)
{
    const NsResults *results = report->results;
    for (int i = 0; i < results->warnings.count; i++) {
        ADD_NOTE(report, "%s", results->warnings.items[i]);
    }
    for (int i = 0; i < results->maps.count; i++) {
        const NsResultMap *map = &results->maps.items[i];
        if (map->inferred) {
            ADD_NOTE(
                report,
                "%s: inferred geometry, which lacks the real map's door leaves, props and pipes.%s",
                map->name, map->hazards_known ? "" : " Fall deaths are not modelled there.");
        }
        if (map->closed_links > 0) {
            ADD_NOTE(report,
                     "%s: links left out of routing, as the inferred world cannot carry them: %d "
                     "(see navsweep map check).",
                     map->name, map->closed_links);
        }
        if (map->spawns_derived) {
            ADD_NOTE(report, "%s: the swept spawns are derived from the mesh.", map->name);
        }
    }
    if (shared_setting(results, "shoves.per_minute") > 0) {
        ADD_NOTE(report, "Shoves, %g a bot-minute, are navsweep's invention (shoves.per_minute).",
                 shared_setting(results, "shoves.per_minute"));
    }
    if (results->played_matches < results->planned_matches) {
        ADD_NOTE(report, "The run is incomplete: %d of %d matches were played.",
                 results->played_matches, results->planned_matches);
    }
    for (int arm = 0; arm < results->arms.count; arm++) {
        if (report->arms[arm].routing_only) {
            ADD_NOTE(report,
                     "%s: the verdict is on routing only. The world is inferred from all the arms' "
                     "meshes, so it cannot tell which fits the real map better.",
                     results->arms.items[arm]);
        }
        if (report->arms[arm].unpaired_matches > 0) {
            ADD_NOTE(report, "%s: unpaired matches left out: %d.", results->arms.items[arm],
                     report->arms[arm].unpaired_matches);
        }
    }
    if (results->arms.count > 1) {
        ADD_NOTE(report,
                 "Intervals are 95 %% %s bootstraps of pairs (%d draws). They cover these maps and "
                 "spawns only, and each stands alone: about one in twenty misses.",
                 report->method == NS_INTERVAL_PERCENTILE ? "percentile" : "studentized",
                 NS_BOOTSTRAP_DRAWS);
    }
}

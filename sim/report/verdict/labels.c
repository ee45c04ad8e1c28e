/* Metrics and tiers in the words that reports use for them. */
#include <string.h>

#include "sim/core/mode.h"
#include "sim/report/runs/derived.h"
#include "sim/report/verdict/verdicts.h"

/* The rest read well enough with spaces for their underscores. */
static const char *const LABELS[][2] = {{"stuck", "stuck events"},
                                        {"stalled_s", "seconds stalled"},
                                        {"lost_s", "seconds lost"},
                                        {"progress_ratio", "speed toward goals"},
                                        {"fell_off", "falls off the path"},
                                        {NS_FALLS_BY_RULE, "fell off: rule's own"},
                                        {NS_FALLS_NOT_BY_RULE, "fell off: others"},
                                        {"no_path", "failed searches"},
                                        {"stranded", "bots stranded"},
                                        {"timeouts", "trips timed out"},
                                        {"time_to_catch_s", "seconds to catch"},
                                        {"mean_lap_s", "seconds a lap"},
                                        {"travel_time_ratio", "travel time"},
                                        {"distance_ratio", "distance travelled"},
                                        {"turning_per_1000u", "turning"},
                                        {"wall_contacts_per_1000u", "wall contacts"},
                                        {"charged_trips", "unfinished trips"}};

static const char *spaced(NsArena *arena, const char *name)
{
    char *text = ns_arena_printf(arena, "%s", name);
    for (char *at = text; (at = strchr(at, '_')) != NULL;) {
        *at = ' ';
    }
    return text;
}

const char *ns_metric_label(NsArena *arena, const NsResultMetric *metric)
{
    const char *label = NULL;
    for (int i = 0; i < NS_COUNT_OF(LABELS); i++) {
        if (strcmp(LABELS[i][0], metric->name) == 0) {
            return LABELS[i][1];
        }
        label = strcmp(LABELS[i][0], metric->counts) == 0 ? LABELS[i][1] : label;
    }
    return label == NULL ? spaced(arena, metric->name)
                         : ns_arena_printf(arena, "%s%s", label,
                                           spaced(arena, metric->name + strlen(metric->counts)));
}

bool ns_tiers_matter(const NsResults *results)
{
    if (results->from_game) {
        return results->pairs.count > 0 && results->pairs.items[0].tier >= 0;
    }
    const char *mode = cJSON_GetStringValue(ns_json_get(results->scenario, "mode"));
    for (int i = 0; mode != NULL && ns_mode_at(i) != NULL; i++) {
        if (strcmp(ns_mode_at(i)->module.name, mode) == 0) {
            return ns_mode_at(i)->has_combat;
        }
    }
    return false;
}

const char *ns_tier_name(const NsResults *results, int tier)
{
    const cJSON *names = ns_json_get(ns_json_get(results->scenario, "profile"), "tiers");
    return ns_tiers_matter(results) ? cJSON_GetStringValue(cJSON_GetArrayItem(names, tier)) : NULL;
}

const char *ns_tier_label(NsArena *arena, const NsResults *results, int tier)
{
    const char *name = ns_tier_name(results, tier);
    return tier < 0       ? "tier not known"
           : name != NULL ? ns_arena_printf(arena, "tier %d (%s)", tier, name)
                          : ns_arena_printf(arena, "tier %d", tier);
}

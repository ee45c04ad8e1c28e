#include "sim/report/verdict/selection.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"

NsSelection ns_selection_make(const NsResults *results, int arm, int baseline, bool over_spawns)
{
    const int count = results->pairs.count;
    NsSelection selection = {
        .results = results, .arm = arm, .baseline = baseline, .over_spawns = over_spawns};
    for (int side = 0; side < 2; side++) {
        selection.values[side] = NS_ARENA_NEW(&selection.arena, double, count);
        selection.minutes[side] = NS_ARENA_NEW(&selection.arena, double, count);
    }
    selection.sampled = NS_ARENA_NEW(&selection.arena, int, count);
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

static bool is_identical(const NsSelection *selection, const NsResultPair *pair)
{
    const NsResultMatch *arm = &pair->matches[selection->arm];
    const NsResultMatch *baseline = &pair->matches[selection->baseline];
    return arm->has_digest && baseline->has_digest && arm->digest == baseline->digest;
}

NsPairCounts ns_selection_count(const NsSelection *selection)
{
    NsPairCounts counts = {0};
    for (int i = 0; i < selection->pairs.count; i++) {
        const NsResultPair *pair = &selection->results->pairs.items[selection->pairs.items[i]];
        const NsResultMatch *arm = &pair->matches[selection->arm];
        const NsResultMatch *baseline = &pair->matches[selection->baseline];
        const bool both = arm->played && baseline->played;
        counts.pairs += both;
        counts.identical_pairs += both && is_identical(selection, pair);
        counts.unpaired_matches += arm->played != baseline->played;
    }
    return counts;
}

/* A pair that lacks a length, or a number of bots, on one side goes by neither side's. */
static double logged_minutes(const NsResultMatch *match, const NsResultMatch *other)
{
    return other->logged_s > 0
               ? match->logged_s / 60 * (match->bots > 0 && other->bots > 0 ? match->bots : 1)
               : 0;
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
            selection->minutes[side][count] = minutes >= 0
                                                  ? sides[side]->values[minutes]
                                                  : logged_minutes(sides[side], sides[1 - side]);
        }
        cluster += last != NULL && (last->map != pair->map || last->spawn != pair->spawn);
        selection->sampled[count] = selection->pairs.items[i];
        selection->clusters[count++] = cluster;
        last = pair;
    }
    return (NsSample){selection->values[0], selection->values[1], count,
                      selection->over_spawns ? selection->clusters : NULL};
}

int ns_selection_zero_identical(NsSelection *selection, const NsSample *sample)
{
    int count = 0;
    for (int i = 0; i < sample->pairs; i++) {
        if (is_identical(selection, &selection->results->pairs.items[selection->sampled[i]]) &&
            sample->arm[i] == sample->baseline[i]) {
            for (int side = 0; side < 2; side++) {
                selection->values[side][i] = selection->minutes[side][i] = 0;
            }
            count++;
        }
    }
    return count;
}

bool ns_selection_to_rates(NsSelection *selection, const NsSample *sample)
{
    return memcmp(selection->minutes[0], selection->minutes[1],
                  (size_t)sample->pairs * sizeof(double)) != 0 &&
           ns_rate_values(selection->values[0], selection->minutes[0], sample->pairs) &&
           ns_rate_values(selection->values[1], selection->minutes[1], sample->pairs);
}

const char *ns_selection_why_not_modelled(const NsSelection *selection, int metric,
                                          const NsSample *sample)
{
    const char *counts = selection->results->metrics.items[metric].counts;
    const char *follower = selection->results->arms.items[selection->arm].follower;
    const char *other = selection->results->arms.items[selection->baseline].follower;
    if (selection->results->metrics.items[metric].map == NS_NO_MAP) {
        return "no rule's action was logged";
    }
    if (sample->pairs == 0) {
        return strcmp(counts, "fall_deaths") == 0 && ns_selection_count(selection).pairs > 0
                   ? "no hazard is known"
                   : NULL;
    }
    /* What is a missing path, or a fall off one, is each follower's own judgement. */
    return follower != NULL && other != NULL && strcmp(follower, other) != 0 &&
                   (strcmp(counts, "no_path") == 0 || strcmp(counts, "fell_off") == 0)
               ? "the two followers count this differently"
               : NULL;
}

bool ns_selection_is_silent(const NsSelection *selection, int metric, const NsSample *sample)
{
    const NsResults *results = selection->results;
    const NsResultMetric *kind = &results->metrics.items[metric];
    const int whole = ns_results_metric(results, kind->counts);
    /* Only the referee gives lost_s, and it misses no stall. */
    const bool is_judged = ns_results_metric(results, "lost_s") >= 0 &&
                           ns_name_index(NS_NAMES("lost_s", "stalled_s"), kind->counts) >= 0;
    bool is_silent = results->from_game && !is_judged && kind->sense == NS_LOWER_IS_BETTER &&
                     ns_sum(sample->baseline, sample->pairs) > 0;
    /* Events anywhere in the arm show that it logs them. */
    for (int i = 0; i < results->pairs.count && is_silent; i++) {
        const NsResultMatch *match = &results->pairs.items[i].matches[selection->arm];
        is_silent = !match->played || match->values[whole] == 0;
    }
    for (const cJSON *logged = cJSON_GetArrayItem(ns_json_get(results->scenario, "logged"), 0);
         logged != NULL && is_silent; logged = logged->next) {
        is_silent = !cJSON_IsString(logged) || strcmp(logged->valuestring, kind->counts) != 0;
    }
    return is_silent;
}

double ns_selection_minutes(const NsSelection *selection, const NsSample *sample, int side)
{
    return ns_sum(selection->minutes[side], sample->pairs);
}

/* Only names are stored, so they must tell. */
bool ns_metric_grows_with_time(const NsResultMetric *metric)
{
    const char *name = metric->counts;
    return strcmp(name, "bot_minutes") != 0 && strstr(name, "_ratio") == NULL &&
           strstr(name, "_per_") == NULL && strstr(name, "time_to_") == NULL &&
           strstr(name, "mean_") != name;
}

/* Measures each cure by leaving it out. Traps are far apart, so one trial leaves out several. */
#include "sim/tools/repair/search.h"

/* In standard errors. */
static const double HELP_ERRORS = 1;

enum { NO_GROUP = -1 };

/* Each goes with the group whose nearest member is furthest from it. */
static void form_groups(const NsCures *cures, int matches_max, int *groups)
{
    for (int i = 0; i < cures->count; i++) {
        const NsVec3 place = cures->items[i].trap.position;
        float best_u = -1.0f;
        groups[i] = NO_GROUP;
        for (int group = 0; group < NS_PRUNING_GROUPS && cures->items[i].matches <= matches_max;
             group++) {
            float nearest_u = INFINITY;
            for (int k = 0; k < i; k++) {
                const float distance_u = ns_distance(place, cures->items[k].trap.position);
                nearest_u = groups[k] == group ? ns_min(nearest_u, distance_u) : nearest_u;
            }
            groups[i] = nearest_u > best_u ? group : groups[i];
            best_u = ns_max(nearest_u, best_u);
        }
    }
}

/* Of all the cures but those of one group. Returns 0, as if it were the trial with them all, if the
 * rest cannot be made without them. */
static int add_trial(const NsSearch *search, NsTrials *trials, const NsCures *cures,
                     const int *groups, int left_out)
{
    NsCures rest = {0};
    for (int i = 0; i < cures->count; i++) {
        if (groups[i] != left_out) {
            NS_PUSH(rest, cures->items[i]);
        }
    }
    const bool is_tried =
        rest.count < cures->count && ns_search_accepts(search, rest.items, rest.count);
    if (is_tried) {
        ns_trials_add(trials, &rest);
    }
    free(rest.items);
    return is_tried ? trials->count - 1 : 0;
}

bool ns_search_prune(NsSearch *search, NsCures *cures, int matches_max)
{
    const int count = cures->count;
    NsTrials *trials = NS_NEW(NsTrials, 1);
    int *groups = NS_ARENA_NEW(&trials->arena, int, count);
    int trial_of[NS_PRUNING_GROUPS];
    form_groups(cures, matches_max, groups);
    ns_trials_add(trials, cures);
    for (int group = 0; group < NS_PRUNING_GROUPS; group++) {
        trial_of[group] = add_trial(search, trials, cures, groups, group);
    }
    const bool ok = trials->count == 1 || ns_search_play(search, trials, -1);
    cures->count = 0;
    for (int i = 0; i < count && ok; i++) {
        NsCure cure = cures->items[i];
        const int trial = groups[i] != NO_GROUP ? trial_of[groups[i]] : 0;
        if (trial > 0 ? ns_measure_cure(&cure, trials, trial, 0) > HELP_ERRORS : cure.matches > 0) {
            cures->items[cures->count++] = cure;
        }
    }
    ns_trials_destroy(trials);
    return ok;
}

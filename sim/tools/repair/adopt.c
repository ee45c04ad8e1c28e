/* Surveys the mesh as repaired so far, and takes new cures into it if they work together. */
#include "sim/tools/repair/search.h"

/* On the scale of ns_trial_harm. */
static const double LITTLE_HARM = 0.6;

enum { HARM_GROUPS_MAX = 5 };

static void take_survey(NsSearch *search, NsTrials *trials)
{
    const int last = trials->count - 1;
    const double minutes = ns_trial_total(trials, last, NS_SCORE_BOT_MINUTES);
    ns_trials_destroy(search->surveyed);
    search->surveyed = trials;
    search->survey_first = search->next_match - search->matches;
    search->survey_bot_minutes = minutes;
    search->repair->stalled_s = ns_trial_total(trials, last, NS_SCORE_STALLED_S) / minutes;
    if (search->repair->cures.count == 0) {
        search->repair->first_stalled_s = search->repair->stalled_s;
    }
}

/* The mesh with no edits, and then with the cures so far, if there are any. */
static NsTrials *begin_trials(const NsSearch *search)
{
    NsTrials *trials = NS_NEW(NsTrials, 1);
    ns_trials_add(trials, &(NsCures){0});
    if (search->repair->cures.count > 0) {
        ns_trials_add(trials, &search->repair->cures);
    }
    return trials;
}

/* The last of them is a survey. */
static bool play(NsSearch *search, NsTrials *trials)
{
    trials->items[trials->count - 1].is_survey = true;
    const bool ok = ns_search_play(search, trials, -1);
    search->is_suspect = ok && search->repair->cures.count > 0 &&
                         ns_trial_does_harm(&trials->items[1], &trials->items[0], trials->matches);
    return ok;
}

bool ns_search_survey_anew(NsSearch *search)
{
    NsTrials *trials = begin_trials(search);
    if (!play(search, trials)) {
        ns_trials_destroy(trials);
        return false;
    }
    take_survey(search, trials);
    return true;
}

/* Cures that are each harmless may together close the last way to somewhere. */
static bool fit_together(NsSearch *search, const NsCures *cures, bool *fit)
{
    *fit = ns_search_accepts(search, cures->items, cures->count);
    NsTrials *trials = NS_NEW(NsTrials, 1);
    ns_trials_add(trials, cures);
    const NsTrialSpec spec = {.scenario = search->spec->scenario};
    const bool ok = !*fit || ns_trials_play(trials, &spec, 0, 0, search->error);
    *fit = *fit && !trials->items[0].cuts_ground;
    ns_trials_destroy(trials);
    return ok;
}

static bool join(NsSearch *search, const NsCures *chosen, NsCures *joined)
{
    bool fit = false;
    *joined = ns_search_cures_with(search, chosen->items, chosen->count);
    bool ok = fit_together(search, joined, &fit);
    if (!fit) {
        joined->count = search->repair->cures.count;
        for (int i = 0; i < chosen->count && ok; i++) {
            NS_PUSH(*joined, chosen->items[i]);
            ok = fit_together(search, joined, &fit);
            joined->count -= !fit;
        }
    }
    return ok;
}

/* The last trial must be no worse than the one before it, nor than the first, which has no edits:
 * small harms would otherwise add up unseen. */
static bool is_a_gain(const NsTrials *trials)
{
    const NsTrial *last = &trials->items[trials->count - 1];
    const NsEstimate cost = ns_trial_change(last, last - 1, trials->matches, NS_SCORE_COST_S);
    return cost.value <= cost.error && !ns_trial_does_harm(last, last - 1, trials->matches) &&
           !ns_trial_does_harm(last, &trials->items[0], trials->matches);
}

bool ns_search_propose(NsSearch *search, NsCures proposed, bool *is_taken)
{
    NsTrials *trials = begin_trials(search);
    ns_trials_add(trials, &proposed);
    const bool ok = play(search, trials);
    *is_taken = ok && is_a_gain(trials);
    free(*is_taken ? search->repair->cures.items : proposed.items);
    if (*is_taken) {
        search->repair->cures = proposed;
        search->is_suspect = false;
        take_survey(search, trials);
    } else {
        ns_trials_destroy(trials);
    }
    return ok;
}

bool ns_search_adopt(NsSearch *search, NsCures *chosen)
{
    bool ok = true;
    bool is_taken = false;
    while (chosen->count > 0 && ok && !is_taken && !search->is_suspect &&
           ns_search_trials_left(search) >= 1) {
        NsCures joined;
        if (!join(search, chosen, &joined)) {
            free(joined.items);
            return false;
        }
        ok = ns_search_propose(search, joined, &is_taken);
        for (int i = chosen->count / 2; i < chosen->count && !is_taken; i++) {
            NS_PUSH(search->failures,
                    ((NsFailure){chosen->items[i].trap.position, search->matches, 1}));
        }
        chosen->count /= 2;
    }
    return ok;
}

static NsCures without_group(const NsCures *cures, int group, int groups)
{
    NsCures rest = {0};
    for (int i = 0; i < cures->count; i++) {
        if (i % groups != group) {
            NS_PUSH(rest, cures->items[i]);
        }
    }
    return rest;
}

/* Of the trials with edits: the cheapest that shows little harm, or else the least harmful. */
static int least_harmful(const NsTrials *trials)
{
    int best = 1;
    double best_harm = INFINITY;
    for (int i = 1; i < trials->count; i++) {
        const double harm =
            fmax(ns_trial_harm(&trials->items[i], &trials->items[0], trials->matches), LITTLE_HARM);
        if (harm < best_harm ||
            (harm == best_harm && ns_trial_total(trials, i, NS_SCORE_COST_S) <
                                      ns_trial_total(trials, best, NS_SCORE_COST_S))) {
            best = i;
            best_harm = harm;
        }
    }
    return best;
}

/* A harm that short trials missed comes out in longer ones. If it does not come again on fresh
 * matches, it was chance. */
bool ns_search_drop_harmful(NsSearch *search)
{
    NsCures *cures = &search->repair->cures;
    const int groups = cures->count < HARM_GROUPS_MAX ? cures->count : HARM_GROUPS_MAX;
    int group_of[NS_TRIALS_MAX] = {0};
    NsTrials *trials = begin_trials(search);
    for (int group = 0; group < groups; group++) {
        const NsCures rest = without_group(cures, group, groups);
        if (ns_search_accepts(search, rest.items, rest.count)) {
            group_of[trials->count] = group;
            ns_trials_add(trials, &rest);
        }
        free(rest.items);
    }
    const bool ok = ns_search_play(search, trials, -1);
    const int best =
        ok && ns_trial_harm(&trials->items[1], &trials->items[0], trials->matches) > LITTLE_HARM
            ? least_harmful(trials)
            : 1;
    ns_trials_destroy(trials);
    search->is_suspect = false;
    if (best == 1) {
        return ok;
    }
    for (int i = group_of[best]; i < cures->count; i += groups) {
        NS_PUSH(search->harmful, cures->items[i].trap.position);
    }
    const NsCures rest = without_group(cures, group_of[best], groups);
    free(cures->items);
    *cures = rest;
    return ns_search_survey_anew(search);
}

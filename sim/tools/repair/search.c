#include "sim/tools/repair/search.h"

#include "sim/report/stats/paired.h"

/* In standard errors. A cure is dropped on a hint of harm, as there are others to try. */
static const double SLOWER_ERRORS = 1.5, HARM_ERRORS = 2;

/* Where matches pair almost exactly, even a step round a corner would show as harm. */
static const double JOURNEYS_SPARED = 0.004;

/* Of the time that was stalled at first. Curing less would add edits that nobody could notice. */
static const double SHARE_MIN = 0.005;

const char *const *ns_cures_edits(const NsCure *cures, int count, NsArena *arena)
{
    NsTextList edits = {0};
    for (int i = 0; i < count; i++) {
        for (const char *const *edit = cures[i].candidate.edits; *edit != NULL; edit++) {
            NS_PUSH(edits, *edit);
        }
    }
    NS_PUSH(edits, NULL);
    return ns_arena_keep(arena, edits.items);
}

NsCures ns_search_cures_with(const NsSearch *search, const NsCure *more, int count)
{
    const NsCures *kept = &search->repair->cures;
    NsCures cures = {0};
    for (int i = 0; i < kept->count + count; i++) {
        NS_PUSH(cures, i < kept->count ? kept->items[i] : more[i - kept->count]);
    }
    return cures;
}

void ns_trials_add(NsTrials *trials, const NsCures *cures)
{
    trials->items[trials->count++].edits =
        ns_cures_edits(cures->items, cures->count, &trials->arena);
}

static bool must_stop(const void *context)
{
    const NsSearch *search = context;
    const NsRepairSpec *spec = search->spec;
    return *spec->stop ||
           (spec->time_used != NULL && spec->time_used(spec->context) > search->share_allowed);
}

static double trial_bot_minutes(const NsSearch *search)
{
    return search->matches * search->match_bot_minutes + search->mesh_bot_minutes;
}

bool ns_search_play(NsSearch *search, NsTrials *trials, int first)
{
    const NsTrialSpec spec = {search->spec->scenario, &search->files, search->spec->threads,
                              must_stop, search};
    if (first < 0) {
        first = search->next_match;
        search->next_match += search->matches;
    }
    search->repair->bot_minutes += trials->count * trial_bot_minutes(search);
    return ns_trials_play(trials, &spec, first, search->matches, search->error);
}

double ns_search_trials_left(const NsSearch *search)
{
    const NsRepairSpec *spec = search->spec;
    const double played = search->repair->bot_minutes;
    const double whole = spec->time_used != NULL
                             ? fmin(played / spec->time_used(spec->context), spec->bot_minutes)
                             : spec->bot_minutes;
    return (search->share_allowed * whole - played) / trial_bot_minutes(search);
}

bool ns_search_accepts(const NsSearch *search, const NsCure *cures, int count)
{
    NsArena scratch = {0};
    NsMapFile mesh = search->spec->mesh;
    NsError ignored;
    const bool ok =
        ns_map_file_edit(&scratch, &mesh, ns_cures_edits(cures, count, &scratch), &ignored);
    ns_arena_free(&scratch);
    return ok;
}

bool ns_search_matters(const NsSearch *search, double cost_s)
{
    return cost_s / search->survey_bot_minutes > SHARE_MIN * search->repair->first_stalled_s;
}

static double in_errors(double value, double error)
{
    return value <= 0 ? 0 : error > 0 ? value / error : INFINITY;
}

double ns_trial_harm(const NsTrial *trial, const NsTrial *before, int matches)
{
    static const NsScore HARMS[] = {NS_SCORE_DEATHS, NS_SCORE_STALLED_S, NS_SCORE_LOST_S};
    const NsEstimate journeys = ns_trial_change(trial, before, matches, NS_SCORE_JOURNEYS);
    const double spared = JOURNEYS_SPARED * ns_sum(before->scores[NS_SCORE_JOURNEYS], matches);
    double harm = in_errors(-journeys.value - spared, SLOWER_ERRORS * journeys.error);
    for (int i = 0; i < NS_COUNT_OF(HARMS); i++) {
        const NsEstimate change = ns_trial_change(trial, before, matches, HARMS[i]);
        harm = fmax(harm, in_errors(change.value, HARM_ERRORS * change.error));
    }
    return trial->cuts_ground ? INFINITY : harm;
}

double ns_measure_cure(NsCure *cure, const NsTrials *trials, int without, int with)
{
    NsLocalLoss before;
    NsLocalLoss after;
    ns_lost_near(&trials->items[without], &cure->trap.position, 1, NS_TRAP_REACH_U, &before);
    ns_lost_near(&trials->items[with], &cure->trap.position, 1, NS_TRAP_REACH_U, &after);
    cure->before_s = before.lost_s / ns_trial_total(trials, without, NS_SCORE_BOT_MINUTES);
    cure->after_s = after.lost_s / ns_trial_total(trials, with, NS_SCORE_BOT_MINUTES);
    cure->matches = trials->matches;
    if (before.cost_s.value == 0) {
        return 0;
    }
    cure->share_left = after.cost_s.value / before.cost_s.value;
    return (before.cost_s.value - after.cost_s.value) /
           hypot(before.cost_s.error, after.cost_s.error);
}

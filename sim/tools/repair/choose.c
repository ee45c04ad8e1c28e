/* Picks a cure for each trap. Traps are far apart, so one trial screens a candidate at each; the
 * best are then tried on matches that played no part in choosing them. */
#include "sim/tools/repair/search.h"

/* The shares of a trap's time that may be left, that each further edit must save, and that a longer
 * route must. */
static const double LEFT_MAX = 0.7, EDIT_PRICE = 0.01, REROUTE_PRICE = 0.1;

/* In standard errors. */
static const double HELP_ERRORS = 1.5;

enum { FINALISTS_MAX = 3, FINALISTS_WANTED = 8, NOT_TRIED = -1 };

typedef struct Entry {
    const NsMeshTrap *trap;
    NsCandidates candidates;
    double prices[NS_CANDIDATES_MAX]; /* infinite for those that are out */
    int in_trial[NS_TRIALS_MAX];      /* a candidate, or NOT_TRIED */
} Entry;

typedef struct Contest {
    NsSearch *search;
    Entry *entries;
    NsVec3 *places;
    int count;
} Contest;

static double price_of(const NsCandidate *candidate, double share_left)
{
    return share_left > LEFT_MAX ? INFINITY
                                 : share_left + EDIT_PRICE * ns_text_count(candidate->edits) +
                                       (candidate->reroutes ? REROUTE_PRICE : 0);
}

/* Of the candidates that `in_trial` names. Two may clash, as when both remove a link, and then the
 * later sits the trial out. */
static void add_trial(const Contest *contest, NsTrials *trials)
{
    const NsSearch *search = contest->search;
    const int trial = trials->count;
    for (bool is_careful = false, is_done = false; !is_done; is_careful = true) {
        NsCures cures = ns_search_cures_with(search, NULL, 0);
        for (Entry *entry = contest->entries; entry < contest->entries + contest->count; entry++) {
            if (entry->in_trial[trial] == NOT_TRIED) {
                continue;
            }
            NS_PUSH(cures, (NsCure){.candidate = entry->candidates.items[entry->in_trial[trial]]});
            if (is_careful && !ns_search_accepts(search, cures.items, cures.count)) {
                cures.count--;
                entry->in_trial[trial] = NOT_TRIED;
            }
        }
        is_done = is_careful || ns_search_accepts(search, cures.items, cures.count);
        if (is_done && (trial == 0 || cures.count > search->repair->cures.count)) {
            ns_trials_add(trials, &cures);
        }
        free(cures.items);
    }
}

static int nth_of_kind(const NsCandidates *candidates, bool reroutes, int nth)
{
    for (int i = 0; i < candidates->count; i++) {
        if (candidates->items[i].reroutes == reroutes && nth-- == 0) {
            return i;
        }
    }
    return NOT_TRIED;
}

/* A candidate that reroutes may empty another trap of its bots, so the others get trials apart. */
static void add_screening_trials(const Contest *contest, NsTrials *trials)
{
    for (int reroutes = 0; reroutes < 2; reroutes++) {
        for (int nth = 0; nth < NS_CANDIDATES_MAX; nth++) {
            bool has_any = false;
            for (int i = 0; i < contest->count; i++) {
                Entry *entry = &contest->entries[i];
                entry->in_trial[trials->count] = nth_of_kind(&entry->candidates, reroutes, nth);
                has_any |= entry->in_trial[trials->count] != NOT_TRIED;
            }
            if (has_any) {
                add_trial(contest, trials);
            }
        }
    }
}

static bool screen(const Contest *contest)
{
    NsSearch *search = contest->search;
    NsTrials *trials = NS_NEW(NsTrials, 1);
    NsLocalLoss *before = NS_ARENA_NEW(&trials->arena, NsLocalLoss, contest->count);
    NsLocalLoss *after = NS_ARENA_NEW(&trials->arena, NsLocalLoss, contest->count);
    add_screening_trials(contest, trials);
    const bool ok = trials->count == 0 || ns_search_play(search, trials, search->survey_first);
    ns_lost_near(ns_search_survey(search), contest->places, contest->count, NS_TRAP_REACH_U,
                 before);
    for (int trial = 0; trial < trials->count && ok; trial++) {
        ns_lost_near(&trials->items[trial], contest->places, contest->count, NS_TRAP_REACH_U,
                     after);
        for (int i = 0; i < contest->count; i++) {
            Entry *entry = &contest->entries[i];
            const int tried = entry->in_trial[trial];
            if (tried != NOT_TRIED) {
                entry->prices[tried] = price_of(&entry->candidates.items[tried],
                                                after[i].cost_s.value / before[i].cost_s.value);
            }
        }
    }
    ns_trials_destroy(trials);
    return ok;
}

/* It is then out. */
static int take_cheapest(Entry *entry)
{
    int best = NOT_TRIED;
    for (int i = 0; i < entry->candidates.count; i++) {
        best = entry->prices[i] < (best != NOT_TRIED ? entry->prices[best] : INFINITY) ? i : best;
    }
    if (best != NOT_TRIED) {
        entry->prices[best] = INFINITY;
    }
    return best;
}

static void enter_alone(const Contest *contest, NsTrials *trials, const int *picks, int only)
{
    bool has_any = false;
    for (int i = 0; i < contest->count; i++) {
        Entry *entry = &contest->entries[i];
        const bool is_in = picks[i] != NOT_TRIED &&
                           (entry->candidates.items[picks[i]].reroutes ? i == only : only < 0);
        entry->in_trial[trials->count] = is_in ? picks[i] : NOT_TRIED;
        has_any |= is_in;
    }
    if (has_any || trials->count == 0) {
        add_trial(contest, trials);
    }
}

/* The first trial has none. A candidate that reroutes may do harm anywhere, so it gets a trial to
 * itself. Where there are few traps, their runners-up are tried too. */
static void add_final_trials(const Contest *contest, NsTrials *trials)
{
    int *picks = NS_ARENA_NEW(&trials->arena, int, contest->count);
    memset(picks, NOT_TRIED, (size_t)contest->count * sizeof *picks);
    enter_alone(contest, trials, picks, -1);
    for (int rank = 0; rank < FINALISTS_MAX; rank++) {
        for (int i = 0; i < contest->count; i++) {
            picks[i] = take_cheapest(&contest->entries[i]);
        }
        for (int only = -1; only < contest->count; only++) {
            if (rank == 0 || trials->count <= FINALISTS_WANTED) {
                enter_alone(contest, trials, picks, only);
            }
        }
    }
}

/* Infinite unless it helps, and does no harm. */
static double judge(const NsTrials *trials, int trial, NsCure *cure)
{
    const bool helps =
        ns_measure_cure(cure, trials, 0, trial) > HELP_ERRORS &&
        !ns_trial_does_harm(&trials->items[trial], &trials->items[0], trials->matches);
    return helps ? price_of(&cure->candidate, cure->share_left) : INFINITY;
}

static bool verify(const Contest *contest, NsCures *chosen)
{
    NsSearch *search = contest->search;
    NsTrials *trials = NS_NEW(NsTrials, 1);
    add_final_trials(contest, trials);
    const bool ok = trials->count == 1 || ns_search_play(search, trials, -1);
    for (const Entry *entry = contest->entries; entry < contest->entries + contest->count && ok;
         entry++) {
        NsCure best = {0};
        double best_price = INFINITY;
        for (int trial = 1; trial < trials->count; trial++) {
            if (entry->in_trial[trial] != NOT_TRIED) {
                NsCure cure = {.trap = *entry->trap,
                               .candidate = entry->candidates.items[entry->in_trial[trial]]};
                const double price = judge(trials, trial, &cure);
                best = price < best_price ? cure : best;
                best_price = fmin(price, best_price);
            }
        }
        if (isfinite(best_price)) {
            NS_PUSH(*chosen, best);
        } else {
            NS_PUSH(search->failures,
                    ((NsFailure){entry->trap->position, search->matches, entry->candidates.count}));
        }
    }
    ns_trials_destroy(trials);
    return ok;
}

bool ns_search_choose(NsSearch *search, const NsMeshTrap *traps, int count, NsCures *chosen)
{
    const NsTrials *surveyed = search->surveyed;
    const Contest contest = {search, NS_NEW(Entry, count), NS_NEW(NsVec3, count), count};
    for (int i = 0; i < count; i++) {
        Entry *entry = &contest.entries[i];
        entry->trap = &traps[i];
        entry->candidates =
            ns_candidates_for(&traps[i], &surveyed->study.stages[0],
                              ns_trial_mesh(surveyed, surveyed->count - 1), &search->repair->arena);
        for (int k = 0; k < entry->candidates.count; k++) {
            entry->prices[k] = INFINITY;
        }
        contest.places[i] = traps[i].position;
    }
    const bool ok = screen(&contest) && verify(&contest, chosen);
    free(contest.entries);
    free(contest.places);
    return ok;
}

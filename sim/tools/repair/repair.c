/* The rounds of a repair: survey the mesh, find cures, and keep them if they work together. */
#include "sim/core/mode.h"
#include "sim/tools/repair/search.h"

/* The shortest trials, and the longest, which bounds the memory that a long search takes. */
static const double FIRST_BOT_MINUTES = 200, TRIAL_BOT_MINUTES_MAX = 20000;

/* Loading a mesh and finding its routes takes about as long as this much play, for each area.
 * Inferring its walls takes longer. */
static const double AREA_BOT_MINUTES = 0.04, INFERRED_AREA_BOT_MINUTES = 0.15;

/* A trap's cost must be this many of its standard errors, or no trial could show it gone. */
static const double TRAP_ERRORS = 2.2, HOPELESS_ERRORS = 10;

/* The search is over when what could still be cured is this share of the time that was stalled at
 * first, or this long in a bot-minute. A survey may have missed a stall or two. */
static const double DONE_SHARE = 0.02, DONE_S = 0.01, UNSEEN_S = 10;

/* Of the time and the play. The rest is for dropping needless cures. */
static const double ROUNDS_SHARE = 0.93;

/* See play_rounds. It looks for detours again once the cost has fallen to this share. */
static const double HELD_SHARE = 0.4, FOLLOW_AGAIN = 0.6, GROWTH_MIN = 1.3;

static const float SAME_TRAP_U = 64.0f;

/* About how many each kind of round takes. */
enum { TRIALS_TO_FOLLOW = 12, TRIALS_TO_CHOOSE = 20 };

/* Harm would have the whole repair rejected, so it is looked into even when the play is used up. */
enum { TRIALS_OVER_BUDGET = 2 };

enum { MATCHES_MIN = 8, MATCHES_MAX = 10000 };

enum { TRAPS_AT_ONCE = 24, UNCURED_MAX = 10, SETBACKS_MIN = 3 };

/* Until the trials are long enough to tell more. */
static bool is_set_aside(const NsSearch *search, const NsMeshTrap *trap)
{
    for (int i = 0; i < search->failures.count; i++) {
        const NsFailure *failure = &search->failures.items[i];
        if (2 * failure->matches > search->matches &&
            ns_within(failure->position, trap->position, SAME_TRAP_U)) {
            return true;
        }
    }
    return false;
}

/* It has withstood two rounds, and is so clear that longer trials would tell no more. */
static bool is_hopeless(const NsSearch *search, const NsMeshTrap *trap)
{
    int failures = 0;
    for (int i = 0; i < search->failures.count; i++) {
        failures += ns_within(search->failures.items[i].position, trap->position, SAME_TRAP_U);
    }
    return failures >= 2 && trap->cost_s.value >= HOPELESS_ERRORS * trap->cost_s.error;
}

/* The worst that are clear enough to work on, and out of each other's reach. */
static NsMeshTraps choose_traps(const NsSearch *search, double *hopeless_s)
{
    NsMeshTraps traps = ns_find_traps(ns_search_survey(search), &search->repair->arena);
    int count = 0;
    for (int i = 0; i < traps.count && count < TRAPS_AT_ONCE; i++) {
        const NsMeshTrap trap = traps.items[i];
        if (is_hopeless(search, &trap)) {
            *hopeless_s += trap.cost_s.value;
            continue;
        }
        bool is_fit = trap.cost_s.value >= TRAP_ERRORS * trap.cost_s.error &&
                      ns_search_matters(search, trap.cost_s.value) && !is_set_aside(search, &trap);
        for (int k = 0; k < count; k++) {
            is_fit &= !ns_within(traps.items[k].position, trap.position, NS_TRAP_REACH_U);
        }
        traps.items[count] = trap;
        count += is_fit;
    }
    traps.count = count;
    return traps;
}

/* Frees the traps and the edits that past rounds looked into and did not keep. */
static void keep_only_cures(NsRepair *repair)
{
    NsArena kept = {0};
    repair->map_name = ns_arena_text(&kept, repair->map_name);
    for (int i = 0; i < repair->cures.count; i++) {
        NsCure *cure = &repair->cures.items[i];
        const int count = ns_text_count(cure->candidate.edits);
        const char **edits = NS_ARENA_NEW(&kept, const char *, count + 1);
        for (int k = 0; k < count; k++) {
            edits[k] = ns_arena_text(&kept, cure->candidate.edits[k]);
        }
        cure->candidate.edits = edits;
        cure->candidate.reason = ns_arena_text(&kept, cure->candidate.reason);
        cure->trap.cause = ns_arena_text(&kept, cure->trap.cause);
        cure->trap.blocker = ns_arena_text(&kept, cure->trap.blocker);
        cure->trap.attempts = NULL;
        cure->trap.attempt_count = 0;
    }
    ns_arena_free(&repair->arena);
    repair->arena = kept;
}

static bool end_round(const NsSearch *search, bool ok)
{
    search->repair->rounds += ok;
    if (ok && search->spec->on_round != NULL) {
        search->spec->on_round(search->spec->context, search->repair);
    }
    return ok;
}

static bool find_detours(NsSearch *search)
{
    NsCures chosen = {0};
    const int kept = search->repair->cures.count;
    bool ok = ns_search_follow(search, &chosen);
    NsCures all = ns_search_cures_with(search, chosen.items, chosen.count);
    ok = ok &&
         (!ns_search_accepts(search, all.items, all.count) || ns_search_prune(search, &all, 0));
    chosen.count = 0;
    for (int i = kept; i < all.count && all.items[i].matches > 0; i++) {
        chosen.items[chosen.count++] = all.items[i];
    }
    ok = ok && ns_search_adopt(search, &chosen);
    free(all.items);
    free(chosen.items);
    return end_round(search, ok);
}

static bool try_candidates(NsSearch *search, const NsMeshTraps *traps)
{
    NsCures chosen = {0};
    const bool ok = ns_search_choose(search, traps->items, traps->count, &chosen) &&
                    ns_search_adopt(search, &chosen);
    free(chosen.items);
    return end_round(search, ok);
}

static bool is_done(const NsSearch *search, double cost_s)
{
    return (cost_s + UNSEEN_S) / search->survey_bot_minutes <
           fmax(DONE_SHARE * search->repair->first_stalled_s, DONE_S);
}

/* Detours are the cheaper to find, so they come first. Trying candidates costs much the same
 * however many traps there are, so it waits until the clear ones hold much of the cost that is
 * left. Then longer trials show fainter traps. */
static bool play_rounds(NsSearch *search)
{
    double followed_s = INFINITY;
    for (bool ok = true; ok;) {
        keep_only_cures(search->repair);
        double hopeless_s = 0;
        const NsMeshTraps traps = choose_traps(search, &hopeless_s);
        /* Setbacks may add up to a little more than the total. Below 0, no round would end this. */
        const double cost_s =
            fmax(ns_trial_total(search->surveyed, search->surveyed->count - 1, NS_SCORE_COST_S) -
                     hopeless_s,
                 0);
        double held_s = 0;
        for (int i = 0; i < traps.count; i++) {
            held_s += traps.items[i].cost_s.value;
        }
        const double trials_left = ns_search_trials_left(search);
        const double growth = fmin(
            fmin(trials_left / TRIALS_TO_FOLLOW, 2),
            fmin(TRIAL_BOT_MINUTES_MAX / search->match_bot_minutes, MATCHES_MAX) / search->matches);
        const bool is_clear = held_s > HELD_SHARE * cost_s || growth < GROWTH_MIN;
        if (search->is_suspect && trials_left > -TRIALS_OVER_BUDGET) {
            ok = end_round(search, ns_search_drop_harmful(search));
        } else if (is_done(search, cost_s)) {
            return true;
        } else if (cost_s < FOLLOW_AGAIN * followed_s && is_clear &&
                   trials_left > NS_TRIALS_TO_ADOPT + 1) {
            followed_s = cost_s;
            ok = find_detours(search);
        } else if (traps.count > 0 && is_clear && trials_left >= TRIALS_TO_CHOOSE) {
            ok = try_candidates(search, &traps);
        } else if (growth >= GROWTH_MIN) {
            search->matches = (int)(search->matches * growth);
            followed_s = INFINITY;
            ok = ns_search_survey_anew(search);
        } else {
            search->repair->ran_out = traps.count > 0;
            return true;
        }
    }
    return false;
}

/* Later cures may have taken the bots away from an earlier one's trap. Only those that shorter
 * trials could measure are put to the test. */
static bool drop_needless(NsSearch *search)
{
    NsRepair *repair = search->repair;
    const int surveyed = search->matches;
    search->matches =
        (int)(surveyed * fmax(fmin(ns_search_trials_left(search) / NS_TRIALS_TO_ADOPT, 1), 0));
    NsCures cures = ns_search_cures_with(search, NULL, 0);
    bool is_taken = false;
    if (search->matches < MATCHES_MIN || !ns_search_prune(search, &cures, search->matches / 2)) {
        free(cures.items);
        return search->matches < MATCHES_MIN;
    }
    if (cures.count < repair->cures.count) {
        return end_round(search, ns_search_propose(search, cures, &is_taken));
    }
    free(repair->cures.items);
    repair->cures = cures;
    return true;
}

static void list_uncured(NsSearch *search)
{
    NsRepair *repair = search->repair;
    const NsMeshTraps traps = ns_find_traps(ns_search_survey(search), &repair->arena);
    for (int i = 0; i < traps.count && repair->uncured.count < UNCURED_MAX; i++) {
        const NsMeshTrap *trap = &traps.items[i];
        NsUncured left = {*trap, trap->lost_s / search->survey_bot_minutes, 0};
        for (int k = 0; k < search->failures.count; k++) {
            const NsFailure *failure = &search->failures.items[k];
            left.tried +=
                ns_within(failure->position, trap->position, SAME_TRAP_U) ? failure->tried : 0;
        }
        if (trap->setbacks >= SETBACKS_MIN && ns_search_matters(search, trap->cost_s.value)) {
            NS_PUSH(repair->uncured, left);
        }
    }
}

/* The search loads the map hundreds of times, so it reads a bake or a ready mesh as it was saved.
 */
static bool open_files(NsSearch *search)
{
    NsMapFiles *files = &search->files;
    if (!ns_map_files_open(files, &search->spec->scenario->maps.items[0].source, true,
                           search->error)) {
        return false;
    }
    *(files->mesh == &files->main ? &files->main : &files->companion) = search->spec->mesh;
    return true;
}

static bool describe_map(NsSearch *search)
{
    NsRepair *repair = search->repair;
    const NsScenario *scenario = search->spec->scenario;
    NsTrials *none = NS_NEW(NsTrials, 1);
    const NsTrialSpec spec = {.scenario = scenario, .files = &search->files};
    bool ok = open_files(search) && ns_trials_play(none, &spec, 0, 0, search->error);
    if (ok) {
        const NsMap *map = &none->study.maps[0];
        search->mesh_bot_minutes =
            (map->has_made_up_walls ? INFERRED_AREA_BOT_MINUTES : AREA_BOT_MINUTES) *
            map->facts.areas;
        repair->frame = map->frame;
        repair->map_name = ns_arena_printf(&repair->arena, "%s", map->name);
        repair->arm_name = scenario->arms.items[0].name;
        repair->mode_name = ns_mode_of(&scenario->settings)->module.name;
        repair->is_inferred = map->has_made_up_walls;
        ok = !repair->is_inferred || scenario->maps.items[0].source.geometry != NULL ||
             NS_FAIL(
                 search->error,
                 "%s: no geometry was found, and edits that suit inferred walls may harm the "
                 "real map. Name the map with --geometry, or give --geometry " NS_GEOMETRY_INFERRED
                 " to repair it all the same",
                 map->path);
    }
    ns_trials_destroy(none);
    return ok;
}

/* Running out of time is no failure. */
static bool is_in_order(const NsSearch *search, bool ok)
{
    const bool is_late =
        !ok && search->error->fault == NS_FAULT_INTERRUPTED && !*search->spec->stop;
    search->repair->ran_out |= is_late;
    return ok || is_late;
}

bool ns_repair_run(NsRepair *repair, const NsRepairSpec *spec, NsError *error)
{
    const double *settings = spec->scenario->settings.values;
    *repair = (NsRepair){0};
    NsSearch search = {repair, spec, error, .share_allowed = INFINITY,
                       .match_bot_minutes = settings[NS_SET_BOTS] * settings[NS_SET_SECONDS] / 60};
    const double first = fmin(FIRST_BOT_MINUTES, spec->bot_minutes / (2 * TRIALS_TO_CHOOSE));
    search.matches = (int)fmax(MATCHES_MIN, fmin(first / search.match_bot_minutes, MATCHES_MAX));
    bool ok = describe_map(&search) && ns_search_survey_anew(&search);
    search.share_allowed = ROUNDS_SHARE;
    ok = ok && is_in_order(&search, play_rounds(&search));
    search.share_allowed = 1;
    ok = ok && is_in_order(&search, drop_needless(&search));
    if (search.surveyed != NULL) {
        list_uncured(&search);
    }
    ns_trials_destroy(search.surveyed);
    ns_arena_free(&search.files.files);
    free(search.failures.items);
    free(search.harmful.items);
    return ok;
}

void ns_repair_free(NsRepair *repair)
{
    free(repair->cures.items);
    free(repair->uncured.items);
    ns_arena_free(&repair->arena);
    *repair = (NsRepair){0};
}

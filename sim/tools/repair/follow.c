/* Learns which links bots fail at, and routes round them. Bots that are kept off one bad link often
 * take another, so a detour that gains nothing alone may be the first of several that do. This
 * follows the trouble for some steps, and keeps the best. */
#include "nav/base/names.h"
#include "sim/report/stats/paired.h"
#include "sim/tools/repair/detours.h"
#include "sim/tools/repair/search.h"

/* A link is removed only if bots lose this long each time that they come to it, on average. */
static const float UNLINK_S = 0.5f;

/* A link that has held bots this long is bad, however seldom it does so. */
static const float LONG_S = 30.0f;

/* A delay starts at a few times that loss, and doubles while bots still fail there. */
static const float DELAY_FACTOR = 3.0f, DELAY_MIN_S = 0.5f, DELAY_MAX_S = 8.0f;

/* A delay that leaves a link this share of its uses is no detour: there is no other way. */
static const double STILL_USED = 0.7;

/* The share of the time lost that each edit must save. */
static const double EDIT_PRICE = 0.002;

/* A step that leaves this much of the best cost so far has gained little. */
static const double IDLE_SHARE = 0.9;

/* In standard errors. */
static const double WORSE_ERRORS = 2;

static const float SAME_CURE_U = 128.0f;

/* While trials are cheap, it takes more steps that gain little: one for each so many that are left.
 */
enum { IDLE_STEPS_MAX = 2, TRIALS_LEFT_A_STEP = 40, STEPS_MAX = 16 };

enum { SETBACKS_MIN = 3 };

typedef struct BadLink {
    NsFileLink link;
    NsMeshTrap trap;
    float cost_s, delay_s;
    int uses, first_uses, last_uses;
    bool is_dropped;
} BadLink;

typedef NS_LIST(BadLink) BadLinks;

static float cost_a_use_s(const BadLink *bad)
{
    return bad->cost_s / (float)(bad->uses + 1);
}

static BadLink *find(const BadLinks *known, NsFileLink link)
{
    for (BadLink *bad = known->items; bad < known->items + known->count; bad++) {
        if (bad->link.from == link.from && bad->link.to == link.to) {
            return bad;
        }
    }
    return NULL;
}

static bool has_done_harm(const NsSearch *search, const NsMeshTrap *trap)
{
    bool has = false;
    for (int i = 0; i < search->harmful.count; i++) {
        has |= ns_within(search->harmful.items[i], trap->position, SAME_CURE_U);
    }
    return has;
}

/* Each link is put down to the trap where it lost most. */
static void learn(const NsSearch *search, const NsTrials *trials, BadLinks *known)
{
    NsArena scratch = {0};
    const NsTrial *survey = &trials->items[trials->count - 1];
    const NsMesh *mesh = ns_trial_mesh(trials, trials->count - 1);
    const NsAgent *agent = &trials->study.stages[0].profile.agent;
    const int link_count = ns_file_link_count(mesh);
    NsAttempt *totals = NS_ARENA_NEW(&scratch, NsAttempt, link_count);
    const NsMeshTraps traps = ns_find_traps(survey, &search->repair->arena);
    for (const NsMeshTrap *trap = traps.items; trap < traps.items + traps.count; trap++) {
        for (int i = 0; i < trap->attempt_count; i++) {
            const NsAttempt *attempt = &trap->attempts[i];
            NsAttempt *total = &totals[attempt->link];
            if (!attempt->led_here) {
                total->link = total->setbacks == 0 ? (int)(trap - traps.items) : total->link;
                total->cost_s += attempt->cost_s;
                total->setbacks += attempt->setbacks;
            }
        }
    }
    for (int i = 0; i < known->count; i++) {
        known->items[i].last_uses = 0;
    }
    for (int i = 0; i < link_count; i++) {
        const NsFileLink link = ns_file_link(mesh, i, agent, ns_vec(0.0f, 0.0f, 0.0f));
        const bool is_bad = (totals[i].setbacks >= SETBACKS_MIN || totals[i].cost_s >= LONG_S) &&
                            ns_search_matters(search, totals[i].cost_s);
        if (is_bad && find(known, link) == NULL &&
            !has_done_harm(search, &traps.items[totals[i].link])) {
            NS_PUSH(*known,
                    ((BadLink){link, traps.items[totals[i].link], .first_uses = survey->uses[i]}));
        }
        BadLink *bad = survey->uses[i] > 0 ? find(known, link) : NULL;
        if (bad != NULL) {
            bad->cost_s += totals[i].cost_s;
            bad->uses += survey->uses[i];
            bad->last_uses += survey->uses[i];
            const float first_s = ns_max(DELAY_FACTOR * cost_a_use_s(bad), DELAY_MIN_S);
            bad->delay_s =
                ns_min(is_bad ? ns_max(first_s, 2 * bad->delay_s) : bad->delay_s, DELAY_MAX_S);
        }
    }
    ns_arena_free(&scratch);
}

static int order_bad_links(const void *first, const void *second)
{
    const BadLink *a = first;
    const BadLink *b = second;
    return cost_a_use_s(a) != cost_a_use_s(b) ? NS_ORDER(cost_a_use_s(b), cost_a_use_s(a))
           : a->link.from != b->link.from     ? NS_ORDER(a->link.from, b->link.from)
                                              : NS_ORDER(a->link.to, b->link.to);
}

static void add_to_cure(NsCures *cures, const NsMeshTrap *trap, const char *edit, NsArena *arena)
{
    int index = 0;
    while (index < cures->count &&
           !ns_within(cures->items[index].trap.position, trap->position, SAME_CURE_U)) {
        index++;
    }
    if (index == cures->count) {
        static const char *const NONE[] = {NULL};
        const NsCandidate candidate = {NONE, "bots keep off the links that they fail at", true};
        NS_PUSH(*cures, ((NsCure){.trap = *trap, .candidate = candidate}));
    }
    NsCandidate *candidate = &cures->items[index].candidate;
    const int count = ns_text_count(candidate->edits);
    const char **edits = NS_ARENA_NEW(arena, const char *, count + 2);
    memcpy(edits, candidate->edits, (size_t)count * sizeof *edits);
    edits[count] = edit;
    candidate->edits = edits;
}

/* The worst links go first, so where one way has to stay, it is the least bad. */
static NsCures cures_of(const NsSearch *search, BadLinks *known, NsDetours *detours)
{
    NsArena *arena = &search->repair->arena;
    NsCures cures = {0};
    ns_sort(known->items, known->count, sizeof(BadLink), order_bad_links);
    ns_detours_reset(detours);
    for (const BadLink *bad = known->items; bad < known->items + known->count; bad++) {
        const char *edit =
            !bad->is_dropped && (detours->mesh->aas != NULL || cost_a_use_s(bad) >= UNLINK_S)
                ? ns_detours_add(detours, bad->link, bad->delay_s, arena)
                : NULL;
        if (edit != NULL) {
            add_to_cure(&cures, &bad->trap, edit, arena);
        }
    }
    return cures;
}

static bool are_same(const NsCures *a, const NsCures *b)
{
    NsArena scratch = {0};
    const char *const *first = ns_cures_edits(a->items, a->count, &scratch);
    const char *const *second = ns_cures_edits(b->items, b->count, &scratch);
    bool same = ns_text_count(first) == ns_text_count(second);
    for (; *first != NULL && same; first++) {
        same = ns_name_index(second, *first) >= 0;
    }
    ns_arena_free(&scratch);
    return same;
}

typedef struct Pursuit {
    NsSearch *search;
    NsDetours detours;
    BadLinks known, best;
    NsCures last;
    double best_cost_s;
    int idle_steps;
} Pursuit;

/* Detours that have made one part of the map worse would spoil every later step, so they go. */
static bool drop_spoilers(Pursuit *pursuit, const NsTrial *trial, const NsCures *cures)
{
    NsArena scratch = {0};
    NsVec3 *places = NS_ARENA_NEW(&scratch, NsVec3, cures->count);
    NsLocalLoss *before = NS_ARENA_NEW(&scratch, NsLocalLoss, cures->count);
    NsLocalLoss *after = NS_ARENA_NEW(&scratch, NsLocalLoss, cures->count);
    for (int i = 0; i < cures->count; i++) {
        places[i] = cures->items[i].trap.position;
    }
    ns_lost_near(ns_search_survey(pursuit->search), places, cures->count, INFINITY, before);
    ns_lost_near(trial, places, cures->count, INFINITY, after);
    bool drops = false;
    for (int i = 0; i < cures->count; i++) {
        const double rise_s = after[i].cost_s.value - before[i].cost_s.value;
        if (rise_s <= WORSE_ERRORS * hypot(before[i].cost_s.error, after[i].cost_s.error)) {
            continue;
        }
        for (BadLink *bad = pursuit->known.items; bad < pursuit->known.items + pursuit->known.count;
             bad++) {
            bad->is_dropped |= ns_within(bad->trap.position, places[i], SAME_CURE_U);
        }
        drops = true;
    }
    ns_arena_free(&scratch);
    return drops;
}

/* `best` has the links as they were played, but for how often they were then used. */
static void keep_best(Pursuit *pursuit, const NsTrials *trials)
{
    const NsSearch *search = pursuit->search;
    const NsTrial *before = ns_search_survey(search);
    const int edits = ns_text_count(trials->items[0].edits) - ns_text_count(before->edits);
    const double cost_s =
        ns_trial_total(trials, 0, NS_SCORE_COST_S) +
        EDIT_PRICE * edits * ns_sum(before->scores[NS_SCORE_COST_S], trials->matches);
    const bool is_best = cost_s < pursuit->best_cost_s &&
                         !ns_trial_does_harm(&trials->items[0], before, trials->matches);
    pursuit->idle_steps =
        is_best && cost_s < IDLE_SHARE * pursuit->best_cost_s ? 0 : pursuit->idle_steps + 1;
    if (is_best) {
        pursuit->best_cost_s = cost_s;
        pursuit->best.count = 0;
        for (int i = 0; i < pursuit->known.count; i++) {
            NS_PUSH(pursuit->best, pursuit->known.items[i]);
        }
    }
    learn(search, trials, &pursuit->known);
    if (is_best && pursuit->detours.mesh->aas != NULL) {
        NS_KEEP_IF(pursuit->best, find(&pursuit->known, pursuit->best.items[i].link)->last_uses <
                                      STILL_USED * pursuit->best.items[i].first_uses);
    }
}

static bool take_step(Pursuit *pursuit)
{
    NsSearch *search = pursuit->search;
    const NsCures cures = cures_of(search, &pursuit->known, &pursuit->detours);
    NsCures all = ns_search_cures_with(search, cures.items, cures.count);
    bool ok = true;
    if (are_same(&cures, &pursuit->last) || !ns_search_accepts(search, all.items, all.count)) {
        pursuit->idle_steps = STEPS_MAX;
    } else {
        NsTrials *trials = NS_NEW(NsTrials, 1);
        ns_trials_add(trials, &all);
        trials->items[0].is_survey = true;
        ok = ns_search_play(search, trials, search->survey_first);
        if (ok) {
            keep_best(pursuit, trials);
        }
        if (ok && pursuit->idle_steps >= IDLE_STEPS_MAX &&
            drop_spoilers(pursuit, &trials->items[0], &cures)) {
            pursuit->idle_steps = IDLE_STEPS_MAX - 1;
        }
        ns_trials_destroy(trials);
    }
    free(all.items);
    free(pursuit->last.items);
    pursuit->last = cures;
    return ok;
}

bool ns_search_follow(NsSearch *search, NsCures *chosen)
{
    NsArena scratch = {0};
    const NsTrials *surveyed = search->surveyed;
    Pursuit pursuit = {search,
                       ns_detours_make(&surveyed->study.stages[0],
                                       ns_trial_mesh(surveyed, surveyed->count - 1), &scratch),
                       .best_cost_s =
                           ns_trial_total(surveyed, surveyed->count - 1, NS_SCORE_COST_S)};
    learn(search, surveyed, &pursuit.known);
    bool ok = true;
    for (int step = 0; step < STEPS_MAX && ok; step++) {
        const double left = ns_search_trials_left(search);
        if (pursuit.idle_steps >= IDLE_STEPS_MAX + (int)fmin(left / TRIALS_LEFT_A_STEP,
                                                             STEPS_MAX - 1 - IDLE_STEPS_MAX) ||
            left < NS_TRIALS_TO_ADOPT + 1) {
            break;
        }
        ok = take_step(&pursuit);
    }
    *chosen = cures_of(search, &pursuit.best, &pursuit.detours);
    free(pursuit.known.items);
    free(pursuit.best.items);
    free(pursuit.last.items);
    ns_arena_free(&scratch);
    return ok;
}

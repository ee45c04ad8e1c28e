/* Finds the best start for a drill. */
#include "sim/tools/shrink/trial.h"

#include "sim/tools/shrink/draft.h"

/* A drill may take longer over it than the match did. */
static const float SPARE_S = 3.0f;

/* The worth of a draft is its share of hits, less these. A bot that starts in the trap cannot show
 * a change that keeps it out, and with little jitter the repeats are nearly one match. */
static const double COST_OF_A_BOT = 0.2;
static const double COST_OF_A_SECOND = 0.01;
static const double COST_OF_STARTING_INSIDE = 0.6;
static const double GOOD_ENOUGH = 0.4;

enum { FIRST_SEEDS = 2, SECOND_SEEDS = 8 };

typedef struct Pass {
    float from_s, to_s; /* before the event */
    int stride;         /* in thinks */
    int others;
    bool inside;
    float jitter; /* as a share of the usual */
    double cost;
} Pass;

static const Pass PASSES[] = {
    {0, 15, 4, 0, false, 1.0f, 0},     {0, 15, 5, 1, false, 1.0f, 0},
    {0, 15, 5, 2, false, 1.0f, 0},     {0, 15, 3, 0, false, 0.25f, 0.2},
    {0, 15, 7, 0, true, 1.0f, 0},      {0, 15, 1, 0, false, 0.0625f, 0.4},
    {0, 15, 5, 2, true, 0.25f, 0.2},   {15, 45, 9, 0, false, 0.25f, 0.2},
    {0, 15, 3, 0, true, 0.0625f, 0.4}, {0, 15, 9, 4, true, 0.25f, 0.2},
    {0, 15, 9, 8, true, 0.25f, 0.2},
};

typedef struct Search {
    const NsHistory *history;
    NsTrials *trials;
    NsDrill blank, best;
    double best_worth;
    bool has_best;
    NsArena *arena;
} Search;

static void try_draft(Search *search, const Pass *pass, NsDraftChoice choice, float lead_s,
                      bool is_inside)
{
    const NsHistory *history = search->history;
    const float noticed_s =
        (float)ns_seconds(&history->spec->stage->profile, history->last_tick - history->event_tick);
    const double cost = pass->cost + COST_OF_A_BOT * pass->others + COST_OF_A_SECOND * lead_s +
                        (is_inside ? COST_OF_STARTING_INSIDE : 0);
    /* To be worth the tries, it must be able to beat the best by more than one hit. */
    const int needed =
        search->has_best
            ? (int)ns_max(1.0f, (float)((search->best_worth + cost) * NS_TRIAL_SEEDS) + 2)
            : 1;
    NsArena scratch = {0};
    NsDrill drill = search->blank;
    drill.seconds = ceilf(lead_s + noticed_s + SPARE_S);
    drill.jitter_u = NS_DRILL_JITTER_U * pass->jitter;
    drill.jitter_degrees = NS_DRILL_JITTER_DEGREES * pass->jitter;
    NsDrill kept = drill;
    const int needed_second = (needed * SECOND_SEEDS * 3 / 4 + NS_TRIAL_SEEDS - 1) / NS_TRIAL_SEEDS;
    if (needed <= NS_TRIAL_SEEDS && ns_draft(&drill, history, choice, &scratch) &&
        ns_trials_count(search->trials, &drill, FIRST_SEEDS, 1).hits > 0 &&
        ns_trials_count(search->trials, &drill, SECOND_SEEDS, needed_second).hits >=
            needed_second) {
        const int hits = ns_trials_count(search->trials, &drill, NS_TRIAL_SEEDS, needed).hits;
        if (hits >= needed) {
            ns_draft(&kept, history, choice, search->arena);
            search->best = kept;
            search->best_worth = (double)hits / NS_TRIAL_SEEDS - cost;
            search->has_best = true;
        }
    }
    ns_arena_free(&scratch);
}

/* A path is made when an order begins, so a start there has the same path. */
static bool begins_order(const NsMomentList *moments, int index)
{
    return index == 0 ||
           moments->items[index].order.order_id != moments->items[index - 1].order.order_id;
}

static void make_pass(Search *search, const Pass *pass)
{
    const NsHistory *history = search->history;
    const NsMomentList *moments = &history->moments[history->bot];
    for (int i = moments->count - 1; i >= 0 && search->trials->bot_ticks_left > 0; i--) {
        const NsMoment *moment = &moments->items[i];
        const int lead_ticks = history->event_tick - moment->tick;
        /* Any place on a loop will do to start from. A stall may date from before the first. */
        const bool may_be_later = search->blank.failure == NS_DRILL_NO_PROGRESS || i == 0;
        const float lead_s = (float)ns_seconds(&history->spec->stage->profile,
                                               may_be_later && lead_ticks < 0 ? 0 : lead_ticks);
        const bool is_inside =
            ns_within(moment->bot.position, search->blank.spot, search->blank.radius_u);
        if (lead_s < pass->from_s || lead_s > pass->to_s || (is_inside && !pass->inside) ||
            (!moment->can_start && !is_inside) ||
            (i % pass->stride != 0 && !begins_order(moments, i))) {
            continue;
        }
        for (int orders = 0; orders < NS_DRAFT_ORDERS_COUNT; orders++) {
            try_draft(search, pass, (NsDraftChoice){i, (NsDraftOrders)orders, pass->others}, lead_s,
                      is_inside);
        }
    }
}

bool ns_search(NsDrill *drill, const NsHistory *history, NsTrials *trials, NsArena *arena)
{
    Search search = {.history = history, .trials = trials, .blank = *drill, .arena = arena};
    /* Bots that pass through each other meet only by way of props and doors. */
    const NsMatchSpec *spec = history->spec;
    const bool others_matter = spec->settings->values[NS_SET_BODY_COLLIDE] != 0 ||
                               spec->settings->values[NS_SET_FOLLOWER] != 0;
    for (int late = 0; late < 2; late++) {
        for (int i = 0; i < NS_COUNT_OF(PASSES); i++) {
            const bool is_late = PASSES[i].others > 0 && !others_matter;
            if (is_late == (late == 1) &&
                !(search.has_best && (is_late || search.best_worth >= GOOD_ENOUGH))) {
                make_pass(&search, &PASSES[i]);
            }
        }
    }
    *drill = search.has_best ? search.best : *drill;
    return search.has_best;
}

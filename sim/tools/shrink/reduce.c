/* Makes a drill smaller, for as long as it still fails. */
#include "sim/tools/shrink/trial.h"

#include <string.h>

#include "sim/core/referee.h"

/* After the last failure: time for it to be seen, and for an arm that is slower to get by. */
static const float SPARE_S = 2.0f;
static const float WALKS_ALLOWED = 2.0f;

/* A smaller drill may fail this much less often than the best so far. */
static const double SHARE_KEPT = 0.85;

typedef enum Part {
    BOTS,
    PROPS,
    MOVED_PROPS,
    DOORS,
    MOVERS,
    FIGHTS,
    PUSHES,
    ORDERS,
    COSTS,
    PART_COUNT
} Part;

typedef struct Reduction {
    NsDrill drill;
    NsTrials *trials;
    NsTally tally;
    int most_hits;
    NsArena *arena;
} Reduction;

static bool adopt(Reduction *reduction, const NsDrill *drill, int needed)
{
    if (reduction->trials->bot_ticks_left <= 0) {
        return false;
    }
    const NsTally tally = ns_trials_count(reduction->trials, drill, NS_TRIAL_SEEDS, needed);
    if (tally.hits < needed) {
        return false;
    }
    reduction->drill = *drill;
    reduction->tally = tally;
    reduction->most_hits = tally.hits > reduction->most_hits ? tally.hits : reduction->most_hits;
    return true;
}

static bool adopt_smaller(Reduction *reduction, const NsDrill *drill)
{
    return adopt(reduction, drill, (int)ceil(SHARE_KEPT * reduction->most_hits));
}

/* A copy of a list, without `length` entries from `first` on. */
static void *without(NsArena *arena, const void *items, int *count, size_t size, int first,
                     int length)
{
    char *copy = ns_arena_allocate(arena, (size_t)*count, size);
    *count -= length;
    for (int i = 0; i < *count; i++) {
        memcpy(copy + (size_t)i * size,
               (const char *)items + (size_t)(i < first ? i : i + length) * size, size);
    }
    return copy;
}
#define CUT(items, count)                                                                          \
    ((items) = without(arena, items, &(count), sizeof *(items), first, length))

/* Gives the drill bots of its own, and returns one to change. */
static NsDrillBot *own_bot(NsDrill *drill, int bot, NsArena *arena)
{
    NsDrillBot *bots = without(arena, drill->bots, &drill->bot_count, sizeof *bots, 0, 0);
    drill->bots = bots;
    return &bots[bot];
}

/* What is left of an order begins it, and the first order is given at once. */
static void cut_orders(NsDrillBot *bot, int first, int length, NsArena *arena)
{
    bool amends_order = true;
    for (int i = first; i < first + length; i++) {
        amends_order &= bot->orders[i].amends_order;
    }
    NsDrillOrder *orders =
        without(arena, bot->orders, &bot->order_count, sizeof *orders, first, length);
    if (first < bot->order_count) {
        orders[first].amends_order &= amends_order;
        orders[0].cue = (NsCue){0};
    }
    bot->orders = orders;
}

static int count_of(const NsDrill *drill, Part part, int bot)
{
    const int counts[PART_COUNT] = {
        [BOTS] = drill->bot_count - 1,           [PROPS] = drill->prop_count,
        [MOVED_PROPS] = drill->moved_prop_count, [DOORS] = drill->door_count,
        [MOVERS] = drill->mover_count,           [COSTS] = drill->cost_count,
        [FIGHTS] = drill->bots[bot].fight_count, [PUSHES] = drill->bots[bot].push_count,
        [ORDERS] = drill->bots[bot].order_count};
    return counts[part];
}

static bool cut(Reduction *reduction, Part part, int index, int first, int length)
{
    NsArena *arena = reduction->arena;
    NsDrill drill = reduction->drill;
    NsDrillBot *bot = own_bot(&drill, index, arena);
    switch (part) {
    case BOTS:
        first++;
        CUT(drill.bots, drill.bot_count);
        break;
    case PROPS:
        CUT(drill.props, drill.prop_count);
        break;
    case MOVED_PROPS:
        CUT(drill.moved_props, drill.moved_prop_count);
        break;
    case DOORS:
        CUT(drill.doors, drill.door_count);
        break;
    case MOVERS:
        CUT(drill.movers, drill.mover_count);
        break;
    case COSTS:
        CUT(drill.costs, drill.cost_count);
        break;
    case FIGHTS:
        CUT(bot->fights, bot->fight_count);
        break;
    case PUSHES:
        CUT(bot->pushes, bot->push_count);
        break;
    default:
        cut_orders(bot, first, length, arena);
    }
    return drill.bots[0].order_count > 0 && adopt_smaller(reduction, &drill);
}

/* Tries without all of them, then without each half, and so on down to each one. */
static void thin_out(Reduction *reduction, Part part, int bot)
{
    for (int length = count_of(&reduction->drill, part, bot); length > 0;
         length = length > 1 ? (length + 1) / 2 : 0) {
        for (int first = 0; first < count_of(&reduction->drill, part, bot);) {
            const int left = count_of(&reduction->drill, part, bot) - first;
            first += cut(reduction, part, bot, first, left < length ? left : length) ? 0 : length;
        }
    }
}

/* Puts each of the bot's particulars back to its default, where that makes no odds. */
static void make_plain(Reduction *reduction, int index)
{
    enum { HEALTH, ROUTES, WEAPON, SPEED, CLASS, VELOCITY, PARTICULAR_COUNT };
    for (int particular = 0; particular < PARTICULAR_COUNT; particular++) {
        NsDrill drill = reduction->drill;
        NsDrillBot *bot = own_bot(&drill, index, reduction->arena);
        bool differs = false;
        switch (particular) {
        case HEALTH:
            differs = bot->health != 0.0f;
            bot->health = 0.0f;
            break;
        case ROUTES:
            differs = bot->number != 0 || drill.clock_s != 0.0f;
            bot->number = 0;
            drill.clock_s = 0.0f;
            break;
        case WEAPON:
            differs = bot->weapon != 0;
            bot->weapon = 0;
            break;
        case SPEED:
            differs = bot->speed_factor != 0.0f || bot->carries_ghost;
            bot->speed_factor = 0.0f;
            bot->carries_ghost = false;
            break;
        case CLASS:
            differs = bot->class_index != 0;
            bot->class_index = 0;
            break;
        default:
            differs = ns_length(bot->velocity) > 0.0f;
            bot->velocity = ns_vec(0.0f, 0.0f, 0.0f);
        }
        if (differs) {
            adopt_smaller(reduction, &drill);
        }
    }
}

/* Under jitter, a push may find the bot in the right place more often than at the right time. */
static void cue_pushes_by_place(Reduction *reduction)
{
    for (int i = 0; i < reduction->drill.bots[0].push_count; i++) {
        NsDrill drill = reduction->drill;
        NsDrillBot *bot = own_bot(&drill, 0, reduction->arena);
        NsDrillPush *pushes =
            without(reduction->arena, bot->pushes, &bot->push_count, sizeof *pushes, 0, 0);
        pushes[i].cue.at_s = 0.0f;
        pushes[i].cue.within_u = drill.bots[0].pushes[i].cue.at_s > 0.0f ? NS_DRILL_JITTER_U : 0.0f;
        bot->pushes = pushes;
        adopt(reduction, &drill, reduction->tally.hits + 2);
    }
}

typedef struct RankedCost {
    NsDrillCost cost;
    float range_u;
    int index;
} RankedCost;

static int furthest_first(const void *a, const void *b)
{
    const RankedCost *one = a;
    const RankedCost *other = b;
    return one->range_u != other->range_u ? NS_ORDER(other->range_u, one->range_u)
                                          : NS_ORDER(one->index, other->index);
}

/* Those that matter are mostly near the spot, so in this order the rest go in a few cuts. */
static void sort_costs(Reduction *reduction)
{
    NsDrill *drill = &reduction->drill;
    RankedCost *ranked = NS_ARENA_NEW(reduction->arena, RankedCost, drill->cost_count);
    NsDrillCost *costs = NS_ARENA_NEW(reduction->arena, NsDrillCost, drill->cost_count);
    for (int i = 0; i < drill->cost_count; i++) {
        ranked[i] =
            (RankedCost){drill->costs[i], ns_distance(drill->costs[i].position, drill->spot), i};
    }
    ns_sort(ranked, drill->cost_count, sizeof *ranked, furthest_first);
    for (int i = 0; i < drill->cost_count; i++) {
        costs[i] = ranked[i].cost;
    }
    drill->costs = costs;
}

static void widen_jitter(Reduction *reduction)
{
    NsDrill drill = reduction->drill;
    do {
        drill.jitter_u *= 2;
        drill.jitter_degrees *= 2;
    } while (drill.jitter_u <= NS_DRILL_JITTER_U && adopt_smaller(reduction, &drill));
}

static void fit_length(Reduction *reduction)
{
    NsDrill *drill = &reduction->drill;
    const NsStage *stage = reduction->trials->arm->stage;
    const NsDrillBot *bot = &drill->bots[0];
    const float walk_s = (ns_distance_2d(bot->position, drill->spot) + drill->radius_u) /
                         ns_drill_profile(stage->game, bot).normal_u_per_s;
    const float failed_s = (float)ns_seconds(&stage->profile, reduction->tally.latest_tick) +
                           (drill->failure == NS_DRILL_STALL ? NS_STALL_NOTICED_S : 0.0f);
    drill->seconds = ceilf(ns_max(failed_s, WALKS_ALLOWED * walk_s) + SPARE_S);
}

void ns_reduce(NsDrill *drill, NsTrials *trials, NsArena *arena)
{
    Reduction reduction = {.drill = *drill, .trials = trials, .arena = arena};
    reduction.tally = ns_trials_count(trials, drill, NS_TRIAL_SEEDS, 0);
    reduction.most_hits = reduction.tally.hits;
    for (int part = 0; part < FIGHTS; part++) {
        thin_out(&reduction, (Part)part, 0);
    }
    for (int bot = 0; bot < reduction.drill.bot_count; bot++) {
        for (int part = FIGHTS; part < COSTS; part++) {
            thin_out(&reduction, (Part)part, bot);
        }
    }
    cue_pushes_by_place(&reduction);
    sort_costs(&reduction);
    thin_out(&reduction, COSTS, 0);
    widen_jitter(&reduction);
    for (int bot = 0; bot < reduction.drill.bot_count; bot++) {
        make_plain(&reduction, bot);
    }
    /* A loop is dated from its start, so its end is not known. */
    if (drill->failure != NS_DRILL_NO_PROGRESS) {
        fit_length(&reduction);
    }
    *drill = reduction.drill;
}

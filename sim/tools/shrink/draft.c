#include "sim/tools/shrink/draft.h"

#include "nav/base/trig.h"
#include "sim/parts/followers/master/state.h"

static const float DESTINATION_MOVED_U = 32.0f;
static const float SAME_ENEMY_COS = 0.985f; /* 10 degrees */
static const float NEIGHBOUR_U = 300.0f;
static const float ARRIVAL_MIN_U = 4.0f;
static const unsigned DIRECTION_KEYS = NS_KEY_FORWARD | NS_KEY_BACK | NS_KEY_LEFT | NS_KEY_RIGHT;

/* One bot's moments from the drill's start. */
typedef struct Stretch {
    const NsHistory *history;
    const NsMoment *moments;
    int count, bot;
    NsArena *arena;
} Stretch;

static const NsProfile *profile_of(const Stretch *stretch)
{
    return &stretch->history->spec->stage->profile;
}

/* Rounded down to a millisecond, which is still the same tick. */
static float seconds_of(const Stretch *stretch, int ticks)
{
    return (float)(floor((double)ticks * profile_of(stretch)->tick_us / 1000) / 1000);
}

static NsCue cue_at(const Stretch *stretch, int tick)
{
    return (NsCue){.at_s = seconds_of(stretch, tick - stretch->moments[0].tick)};
}

static NsDrillOrder order_of(const Stretch *stretch, const NsMoment *moment)
{
    NsDrillOrder given = {.cue = cue_at(stretch, moment->tick),
                          .order = moment->order,
                          .arrival_u = NS_DRILL_ARRIVAL_U};
    given.order.destination = ns_rounded(given.order.destination, 10.0f);
    return given;
}

/* A bot that failed beside its destination must get nearer than that to arrive. */
static float arrival_at(const Stretch *stretch, NsVec3 destination)
{
    const float short_u =
        ns_distance(stretch->moments[stretch->count - 1].bot.position, destination);
    return ns_clamp(floorf(short_u / 2), ARRIVAL_MIN_U, NS_DRILL_ARRIVAL_U);
}

static void add_orders(NsDrillBot *bot, const Stretch *stretch)
{
    NsDrillOrder *orders = NS_ARENA_NEW(stretch->arena, NsDrillOrder, stretch->count);
    const NsOrder *last = NULL;
    for (int i = 0; i < stretch->count; i++) {
        const NsOrder *order = &stretch->moments[i].order;
        const bool amends_order = last != NULL && order->order_id == last->order_id;
        if (!amends_order || order->go != last->go ||
            (order->go && !ns_within(order->destination, last->destination, DESTINATION_MOVED_U))) {
            orders[bot->order_count] = order_of(stretch, &stretch->moments[i]);
            orders[bot->order_count++].amends_order = amends_order;
            last = order;
        }
    }
    NsDrillOrder *final = &orders[bot->order_count - 1];
    final->arrival_u = arrival_at(stretch, final->order.destination);
    bot->orders = orders;
}

static void add_only_order(NsDrillBot *bot, const Stretch *stretch, NsOrder order)
{
    NsDrillOrder *given = NS_ARENA_NEW(stretch->arena, NsDrillOrder, 1);
    order.destination = ns_rounded(order.destination, 10.0f);
    *given = (NsDrillOrder){.order = order, .arrival_u = arrival_at(stretch, order.destination)};
    bot->orders = given;
    bot->order_count = 1;
}

static void add_pushes(NsDrillBot *bot, const Stretch *stretch)
{
    const NsEventList *shoves = &stretch->history->shoves;
    const float speed = (float)stretch->history->spec->settings->values[NS_SET_SHOVE_SPEED];
    NsDrillPush *pushes = NULL;
    for (int i = 0; i < shoves->count; i++) {
        const NsEvent *shove = &shoves->items[i];
        if (shove->bot == stretch->bot && shove->tick >= stretch->moments[0].tick) {
            pushes = pushes != NULL ? pushes
                                    : NS_ARENA_NEW(stretch->arena, NsDrillPush, shoves->count - i);
            NsDrillPush *push = &pushes[bot->push_count++];
            push->cue = cue_at(stretch, shove->tick);
            push->cue.near = ns_rounded(shove->position, 1.0f); /* in case it is cued by place */
            push->velocity = ns_rounded(
                ns_scale(ns_direction(shove->value * NS_RADIANS_PER_DEGREE), speed), 1.0f);
        }
    }
    bot->pushes = pushes;
}

static bool continues(const NsDrillFight *fight, const NsMoment *moment)
{
    const NsVec3 feet = moment->bot.position;
    return fight != NULL && fight->armed == moment->fighting && fight->has_enemy == moment->looks &&
           (!moment->looks || ns_dot(ns_heading(feet, fight->enemy),
                                     ns_heading(feet, moment->enemy)) >= SAME_ENEMY_COS);
}

static void add_fights(NsDrillBot *bot, const Stretch *stretch)
{
    NsDrillFight *fights = NS_ARENA_NEW(stretch->arena, NsDrillFight, stretch->count);
    uint8_t *keys = NS_ARENA_NEW(stretch->arena, uint8_t, stretch->count);
    NsDrillFight *fight = NULL;
    for (int i = 0; i < stretch->count; i++) {
        const NsMoment *moment = &stretch->moments[i];
        keys[i] = (uint8_t)(moment->keys & DIRECTION_KEYS);
        if (keys[i] == 0 && !moment->looks && !moment->fighting) {
            fight = NULL;
            continue;
        }
        if (!continues(fight, moment)) {
            fight = &fights[bot->fight_count++];
            *fight = (NsDrillFight){.cue = cue_at(stretch, moment->tick),
                                    .enemy = ns_rounded(moment->enemy, 1.0f),
                                    .has_enemy = moment->looks,
                                    .armed = moment->fighting,
                                    .keys = &keys[i]};
        }
        const int thinks = (int)(&keys[i] - fight->keys) + 1;
        fight->key_count = keys[i] != 0 ? thinks : fight->key_count;
        fight->seconds = seconds_of(stretch, thinks * profile_of(stretch)->think_ticks);
    }
    bot->fights = fights;
}

static void draft_bot(NsDrillBot *bot, const Stretch *stretch)
{
    *bot = stretch->moments[0].bot;
    const float height_u = ceilf(bot->position.z * 10.0f) / 10.0f;
    bot->position = ns_at_height(ns_rounded(bot->position, 10.0f), height_u);
    bot->velocity = ns_rounded(bot->velocity, 1.0f);
    add_pushes(bot, stretch);
    add_fights(bot, stretch);
    add_orders(bot, stretch);
}

/* Empty unless the bot lived from about `tick` until the event. */
static Stretch stretch_from(const NsHistory *history, int bot, int tick, NsArena *arena)
{
    const NsMomentList *all = &history->moments[bot];
    const int think_ticks = history->spec->stage->profile.think_ticks;
    const int first_tick = tick - think_ticks / 2;
    int first = 0;
    while (first < all->count && all->items[first].tick < first_tick) {
        first++;
    }
    if (first == all->count || all->items[first].tick >= first_tick + think_ticks ||
        all->items[all->count - 1].tick + think_ticks < history->event_tick) {
        return (Stretch){0};
    }
    return (Stretch){history, all->items + first, all->count - first, bot, arena};
}

static float nearest_approach_u(const Stretch *stretch, const Stretch *other)
{
    float nearest_u = INFINITY;
    for (int i = 0; i < stretch->count && i < other->count; i++) {
        /* A meeting counts for less the longer before the event it was. */
        nearest_u = ns_min(nearest_u, ns_distance(stretch->moments[i].bot.position,
                                                  other->moments[i].bot.position) +
                                          (float)(stretch->count - 1 - i));
    }
    return nearest_u;
}

static bool add_others(NsDrillBot *bots, const Stretch *own, int others)
{
    const NsHistory *history = own->history;
    const int count = (int)history->spec->settings->values[NS_SET_BOTS];
    float *ranges_u = NS_ARENA_NEW(own->arena, float, count);
    for (int i = 0; i < count && others > 0; i++) {
        const Stretch other = stretch_from(history, i, own->moments[0].tick, own->arena);
        ranges_u[i] = i == own->bot ? INFINITY : nearest_approach_u(own, &other);
    }
    for (int added = 0; added < others; added++) {
        int nearest = 0;
        for (int i = 1; i < count; i++) {
            nearest = ranges_u[i] < ranges_u[nearest] ? i : nearest;
        }
        const Stretch other = stretch_from(history, nearest, own->moments[0].tick, own->arena);
        if (ranges_u[nearest] > NEIGHBOUR_U || other.count == 0) {
            return false;
        }
        ranges_u[nearest] = INFINITY;
        draft_bot(&bots[added], &other);
    }
    return true;
}

static bool passes_near(const Stretch *stretch, NsVec3 place)
{
    for (int i = 0; i < stretch->count; i++) {
        if (ns_within(stretch->moments[i].bot.position, place, NEIGHBOUR_U)) {
            return true;
        }
    }
    return false;
}

/* Scattered props become the drill's own, and only those beside the bot's way are kept. */
static void add_props(NsDrill *drill, const Stretch *stretch)
{
    const NsStage *stage = stretch->history->spec->stage;
    NsProp *props =
        NS_ARENA_NEW(stretch->arena, NsProp, stage->props.count - stage->scattered_from);
    NsDrillMovedProp *moved = NS_ARENA_NEW(stretch->arena, NsDrillMovedProp, stage->scattered_from);
    drill->without_scatter = true;
    for (int i = 0; i < stage->props.count; i++) {
        NsProp prop = stage->props.items[i];
        const bool has_moved = !ns_within(prop.position, stretch->moments[0].props[i], 0.0f);
        const bool was_near = has_moved && passes_near(stretch, prop.position);
        prop.position = stretch->moments[0].props[i];
        if (i >= stage->scattered_from && passes_near(stretch, prop.position)) {
            props[drill->prop_count++] = prop;
        } else if (i < stage->scattered_from && has_moved &&
                   (was_near || passes_near(stretch, prop.position))) {
            moved[drill->moved_prop_count++] = (NsDrillMovedProp){i, prop.position};
        }
    }
    drill->props = props;
    drill->moved_props = moved;
}

static void add_doors(NsDrill *drill, const Stretch *stretch)
{
    const NsMap *map = stretch->history->spec->stage->map;
    NsDrillDoor *doors = NS_ARENA_NEW(stretch->arena, NsDrillDoor, map->doors.count);
    for (int i = 0; i < map->door_numbers.count; i++) {
        const int door = map->door_numbers.items[i].door;
        const float open = door != NS_NO_INDEX ? stretch->moments[0].doors[door] : 0.0f;
        if (door != NS_NO_INDEX && open != (map->doors.items[door].starts_open ? 1.0f : 0.0f)) {
            doors[drill->door_count++] = (NsDrillDoor){i, open};
        }
    }
    drill->doors = doors;
    drill->movers = stretch->moments[0].movers;
    drill->mover_count = stretch->moments[0].mover_count;
}

static const NsMoment *with_path(const Stretch *stretch, bool last)
{
    const NsMoment *found = NULL;
    for (int i = 0; i < stretch->count && (last || found == NULL); i++) {
        const NsMoment *moment = &stretch->moments[i];
        found = moment->planning != NULL ? moment : found;
    }
    return found;
}

/* False if that choice would only repeat another. */
static bool choose_orders(NsDrill *drill, NsDrillBot *bot, const Stretch *stretch,
                          NsDraftOrders kind)
{
    const NsMoment *first = with_path(stretch, false);
    const NsMoment *last = with_path(stretch, true);
    if (first == NULL) {
        return kind == NS_DRAFT_ALL_FIRST_COSTS;
    }
    if (kind <= NS_DRAFT_FURTHER_FASTEST) {
        NsOrder order = last->order;
        order.destination = last->ahead[kind == NS_DRAFT_FURTHER_FASTEST];
        order.route = NS_ROUTE_FASTEST;
        add_only_order(bot, stretch, order);
        return true;
    }
    const bool is_last = kind == NS_DRAFT_LAST_ORDER || kind == NS_DRAFT_ALL_LAST_COSTS;
    const bool is_one = kind <= NS_DRAFT_LAST_ORDER;
    const NsPlanning *planning = (is_last ? last : first)->planning;
    if ((is_last && planning == first->planning) || (is_one && bot->order_count == 1)) {
        return false;
    }
    if (is_one) {
        add_only_order(bot, stretch, planning->order);
    }
    if (is_one || is_last || planning->tick + ns_ticks(profile_of(stretch), 1.0f) < first->tick) {
        /* The clock is set back to when that path's preferences began, so that they last. */
        const float then_s = stretch->history->clock_s + seconds_of(stretch, planning->tick);
        drill->clock_s = floorf(then_s / NS_PREFERENCE_PERIOD_S) * NS_PREFERENCE_PERIOD_S + 1.0f;
    }
    drill->costs = planning->costs;
    drill->cost_count = planning->cost_count;
    return true;
}

bool ns_draft(NsDrill *drill, const NsHistory *history, NsDraftChoice choice, NsArena *arena)
{
    const NsMomentList *all = &history->moments[history->bot];
    const Stretch own = {history, all->items + choice.start, all->count - choice.start,
                         history->bot, arena};
    NsDrillBot *bots = NS_ARENA_NEW(arena, NsDrillBot, 1 + choice.others);
    drill->bots = bots;
    drill->bot_count = 1 + choice.others;
    drill->clock_s = history->clock_s + seconds_of(&own, own.moments[0].tick);
    drill->clock_s = roundf(drill->clock_s * 100.0f) / 100.0f;
    add_props(drill, &own);
    add_doors(drill, &own);
    draft_bot(bots, &own);
    return choose_orders(drill, bots, &own, choice.orders) &&
           add_others(bots + 1, &own, choice.others);
}

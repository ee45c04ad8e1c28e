#include "sim/parts/modes/items/pickups.h"

#include <limits.h>

/* Where the feet are, from an item's centre, when they take it. */
static const NsBox REACH = {{-50.0f, -36.0f, -60.0f}, {44.0f, 36.0f, 12.0f}};
static const float START_HEALTH = 1.25f; /* of the usual most, as the next two are */
static const float REGENERATED_HEALTH = 1.1f, HEALTH_MAX = 2.0f;
static const float FAST_REGENERATION = 15.0f, SLOW_REGENERATION = 5.0f;
static const float ARMOUR_KEPT = 100.0f; /* more than this wears off */
static const float HASTE_FACTOR = 1.3f;
static const float POWERUP_FIRST_S = 45.0f, POWERUP_FIRST_SPREAD_S = 15.0f;
/* A liking is drawn from its weight over this, up to its weight times this. */
static const float LIKING_SPREAD = 20.0f;
static const float SPARE_AMMO_WEIGHT = 11.0f;
static const float STRAY_WEIGHT = 1000.0f, STRAY_MEMORY_S = 30.0f;
enum { START_AMMO = 100, AMMO_MAX = 200 };

static bool is_powerup(NsItemKind kind)
{
    return kind == NS_ITEM_POWERUP || kind == NS_ITEM_SUIT || kind == NS_ITEM_HASTE ||
           kind == NS_ITEM_REGENERATION;
}

static int tick_after(NsPickups *pickups, float wait_s, float spread_s)
{
    wait_s += ns_random_between(&pickups->random, -spread_s, spread_s);
    return wait_s < 86400.0f ? ns_play_after(pickups->play, ns_max(wait_s, 1.0f)) : INT_MAX;
}

NsPickups ns_pickups_make(NsPlay *play, const NsItemPlaces *places)
{
    const NsMap *map = play->stage->map;
    NsPickups pickups = {play,
                         places,
                         ns_box_set_make(&play->arena, map->items.count),
                         NS_ARENA_NEW(&play->arena, NsPickupState, map->items.count),
                         NS_ARENA_NEW(&play->arena, NsInventory, play->bot_count),
                         ns_random_stream(play->seed, "items", 0, 0)};
    for (int i = 0; i < map->items.count; i++) {
        const NsItemKind kind = map->items.items[i].class.kind;
        if (kind != NS_ITEM_PLACE) {
            ns_box_set_put(pickups.reaches, i, ns_box_moved(REACH, places->centres[i]));
        }
        pickups.states[i].has_been_there = !is_powerup(kind);
        if (is_powerup(kind)) {
            pickups.states[i].back_tick =
                tick_after(&pickups, POWERUP_FIRST_S, POWERUP_FIRST_SPREAD_S);
        }
    }
    return pickups;
}

void ns_pickups_equip(NsPickups *pickups, NsBot *bot)
{
    pickups->inventories[bot->index] = (NsInventory){
        .ammo = {START_AMMO}, .weapons = 1, .next_second_tick = ns_play_after(pickups->play, 1.0f)};
    bot->health = START_HEALTH * bot->profile.health;
}

static bool takes(const NsInventory *inventory, const NsBot *bot, const NsItemClass *class)
{
    switch (class->kind) {
    case NS_ITEM_AMMO:
        return inventory->ammo[class->slot] < AMMO_MAX;
    case NS_ITEM_HEALTH:
        return bot->health < (float)class->limit;
    case NS_ITEM_ARMOUR:
        return bot->armour < (float)class->limit;
    case NS_ITEM_HOLDABLE:
        return !inventory->has_holdable;
    default:
        return true;
    }
}

/* More of a power-up adds to its time. */
static void prolong(const NsPlay *play, int *end_tick, int seconds)
{
    *end_tick = (*end_tick > play->scene.tick ? *end_tick : play->scene.tick) +
                ns_ticks(play->profile, (float)seconds);
}

static void give(const NsPlay *play, NsInventory *inventory, NsBot *bot, const NsItemClass *class)
{
    int *ammo = &inventory->ammo[class->slot];
    switch (class->kind) {
    case NS_ITEM_WEAPON:
        inventory->weapons |= 1u << class->slot;
        *ammo = *ammo < class->amount ? class->amount : *ammo + 1;
        break;
    case NS_ITEM_AMMO:
        *ammo += class->amount;
        break;
    case NS_ITEM_HEALTH:
        bot->health = ns_min(bot->health + (float)class->amount, (float)class->limit);
        break;
    case NS_ITEM_ARMOUR:
        bot->armour = ns_min(bot->armour + (float)class->amount, (float)class->limit);
        break;
    case NS_ITEM_HOLDABLE:
        inventory->has_holdable = true;
        break;
    case NS_ITEM_SUIT:
        prolong(play, &bot->shield_tick, class->amount);
        break;
    case NS_ITEM_HASTE:
        prolong(play, &inventory->haste_tick, class->amount);
        break;
    case NS_ITEM_REGENERATION:
        prolong(play, &inventory->regeneration_tick, class->amount);
        break;
    default:
        break;
    }
}

static void pass_second(const NsPlay *play, NsInventory *inventory, NsBot *bot)
{
    const float usual = bot->profile.health;
    inventory->next_second_tick = ns_play_after(play, 1.0f);
    if (ns_play_due(play, inventory->regeneration_tick)) {
        bot->health -= bot->health > usual ? 1.0f : 0.0f;
    } else if (bot->health < usual) {
        bot->health = ns_min(bot->health + FAST_REGENERATION, REGENERATED_HEALTH * usual);
    } else {
        bot->health = ns_min(bot->health + SLOW_REGENERATION, HEALTH_MAX * usual);
    }
    bot->armour -= bot->armour > ARMOUR_KEPT ? 1.0f : 0.0f;
}

NS_HOT int ns_pickups_collect(NsPickups *pickups, NsBot *bot)
{
    const NsPlay *play = pickups->play;
    NsInventory *inventory = &pickups->inventories[bot->index];
    int taken = 0;
    NsBoxSearch search =
        ns_box_search(pickups->reaches, ns_box(bot->body.position, bot->body.position));
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        const NsItem *item = &play->stage->map->items.items[i];
        if (ns_play_due(play, pickups->states[i].back_tick) &&
            takes(inventory, bot, &item->class)) {
            give(play, inventory, bot, &item->class);
            pickups->states[i].back_tick =
                tick_after(pickups, item->class.respawn_s, item->respawn_spread_s);
            pickups->states[i].taken_tick = play->scene.tick;
            pickups->states[i].has_been_there = true;
            taken++;
        }
    }
    if (ns_play_due(play, inventory->next_second_tick)) {
        pass_second(play, inventory, bot);
    }
    bot->body.speed_factor = ns_play_due(play, inventory->haste_tick) ? 1.0f : HASTE_FACTOR;
    return taken;
}

static NsSpan usual_liking(const NsInventory *inventory, const NsBot *bot, const NsItemClass *class)
{
    float weight = class->weight;
    switch (class->kind) {
    case NS_ITEM_PLACE:
        return (NsSpan){weight, weight};
    case NS_ITEM_WEAPON:
        if (inventory->weapons >> class->slot & 1u) {
            return (NsSpan){1.0f, 1.0f};
        }
        break;
    case NS_ITEM_AMMO:
        weight = inventory->ammo[class->slot] < class->limit ? weight : SPARE_AMMO_WEIGHT;
        weight = takes(inventory, bot, class) ? weight : 0.0f;
        break;
    case NS_ITEM_HEALTH:
        weight = bot->health < bot->profile.health ? weight : 0.0f;
        return (NsSpan){weight, weight * LIKING_SPREAD};
    case NS_ITEM_ARMOUR:
        return (NsSpan){weight, weight * LIKING_SPREAD};
    default:
        weight = takes(inventory, bot, class) ? weight : 0.0f;
    }
    return (NsSpan){weight / LIKING_SPREAD, weight * LIKING_SPREAD};
}

NsSpan ns_pickups_liking(NsPickups *pickups, const NsBot *bot, int item)
{
    const NsPlay *play = pickups->play;
    const NsItemClass *class = &play->stage->map->items.items[item].class;
    NsPickupState *state = &pickups->states[item];
    const bool is_there = ns_play_due(play, state->back_tick);
    const NsSpan usual = usual_liking(&pickups->inventories[bot->index], bot, class);
    if (!pickups->places->are_strays[item]) {
        return class->weight > 0.0f && (is_there || state->has_been_there) ? usual
                                                                           : (NsSpan){0.0f, 0.0f};
    }
    if (is_there && ns_play_due(play, state->forgotten_tick)) {
        state->forgotten_tick = ns_play_after(play, STRAY_MEMORY_S);
    }
    return ns_play_due(play, state->forgotten_tick)
               ? (NsSpan){0.0f, 0.0f}
               : (NsSpan){usual.low + STRAY_WEIGHT, usual.high + STRAY_WEIGHT};
}

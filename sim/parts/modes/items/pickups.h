/* The items of one match: which are there, who picks them up, and what that gives. */
#ifndef NS_PARTS_MODES_ITEMS_PICKUPS_H
#define NS_PARTS_MODES_ITEMS_PICKUPS_H

#include "sim/core/play.h"
#include "sim/parts/modes/items/places.h"

/* What a bot carries, besides its health and armour. */
typedef struct NsInventory {
    int ammo[NS_WEAPON_SLOTS];
    unsigned weapons; /* a bit for each slot */
    bool has_holdable;
    int haste_tick, regeneration_tick; /* at which each runs out */
    int next_second_tick;
} NsInventory;

typedef struct NsPickupState {
    int back_tick, taken_tick;
    int forgotten_tick; /* at which bots cease to know of a stray, unless it is there then */
    bool has_been_there;
} NsPickupState;

typedef struct NsPickups {
    NsPlay *play;
    const NsItemPlaces *places;
    NsBoxSet reaches;
    NsPickupState *states;
    NsInventory *inventories; /* by bot */
    NsRandom random;
} NsPickups;

NsPickups ns_pickups_make(NsPlay *play, const NsItemPlaces *places);

/* Gives a bot what it starts each life with. */
void ns_pickups_equip(NsPickups *pickups, NsBot *bot);

/* One tick of a living bot. Returns how many items it took. */
int ns_pickups_collect(NsPickups *pickups, NsBot *bot);

/* The range from which a bot draws its liking for an item, each time that it chooses. */
NsSpan ns_pickups_liking(NsPickups *pickups, const NsBot *bot, int item);

#endif

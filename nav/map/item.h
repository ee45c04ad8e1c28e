/* Items: what bots pick up, and how much they want each. */
#ifndef NS_MAP_ITEM_H
#define NS_MAP_ITEM_H

#include "nav/base/vec.h"

enum { NS_ITEMS_MAX = 1024, NS_WEAPON_SLOTS = 11 };

typedef enum NsItemKind {
    NS_ITEM_WEAPON,
    NS_ITEM_AMMO,
    NS_ITEM_HEALTH,
    NS_ITEM_ARMOUR,
    NS_ITEM_HOLDABLE, /* a bot can carry one */
    NS_ITEM_POWERUP,  /* one that changes nothing here */
    NS_ITEM_SUIT,     /* no harm from landings or liquids */
    NS_ITEM_HASTE,
    NS_ITEM_REGENERATION,
    NS_ITEM_PLACE, /* nothing, but bots like to go there */
} NsItemKind;

typedef struct NsItemClass {
    const char *name;
    NsItemKind kind;
    int slot;   /* of a weapon and its ammunition; bots start with the first */
    int amount; /* of ammunition, health or armour; the seconds that a power-up lasts */
    int limit;  /* the most health that it gives; the ammunition under which more is urgent */
    float weight;
    float respawn_s;
    float avoid_s; /* for which a bot that has chosen it takes it to be gone */
} NsItemClass;

typedef struct NsItem {
    NsItemClass class;
    NsVec3 centre; /* before it falls */
    bool is_suspended;
    bool is_unlisted; /* bots do not expect it */
    float respawn_spread_s;
} NsItem;

#endif

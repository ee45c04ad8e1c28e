/* Weapons, ammunition, health, armour and power-ups. */
#include "nav/formats/quake3/level.h"

enum { SUSPENDED = 1 };
enum { BULLETS, SHELLS, GRENADES, ROCKETS, LIGHTNING, SLUGS, CELLS, BFG, NAILS, MINES, BELT };

#define WEAPON(name, slot, amount, weight)                                                         \
    {                                                                                              \
        "weapon_" name, NS_ITEM_WEAPON, slot, amount, 0, weight, 5, 30                             \
    }
#define AMMO(name, slot, amount, urgent_under)                                                     \
    {                                                                                              \
        "ammo_" name, NS_ITEM_AMMO, slot, amount, urgent_under, 30, 40, 30                         \
    }

/* The weights are the means over eight of OpenArena's characters. */
static const NsItemClass CLASSES[] = {
    WEAPON("machinegun", BULLETS, 40, 75),
    WEAPON("shotgun", SHELLS, 10, 193),
    WEAPON("grenadelauncher", GRENADES, 10, 206),
    WEAPON("rocketlauncher", ROCKETS, 10, 311),
    WEAPON("lightning", LIGHTNING, 100, 173),
    WEAPON("railgun", SLUGS, 10, 355),
    WEAPON("plasmagun", CELLS, 50, 268),
    WEAPON("bfg", BFG, 20, 356),
    WEAPON("nailgun", NAILS, 10, 191),
    WEAPON("prox_launcher", MINES, 5, 308),
    WEAPON("chaingun", BELT, 80, 206),
    AMMO("bullets", BULLETS, 50, 70),
    AMMO("shells", SHELLS, 10, 50),
    AMMO("grenades", GRENADES, 5, 50),
    AMMO("rockets", ROCKETS, 5, 50),
    AMMO("lightning", LIGHTNING, 60, 90),
    AMMO("slugs", SLUGS, 10, 50),
    AMMO("cells", CELLS, 30, 90),
    AMMO("bfg", BFG, 15, 50),
    AMMO("nails", NAILS, 20, 50),
    AMMO("mines", MINES, 10, 30),
    AMMO("belt", BELT, 100, 30),
    {"item_health_small", NS_ITEM_HEALTH, 0, 5, 200, 1, 35, 30},
    {"item_health", NS_ITEM_HEALTH, 0, 25, 100, 1, 35, 30},
    {"item_health_large", NS_ITEM_HEALTH, 0, 50, 100, 1, 35, 30},
    {"item_health_mega", NS_ITEM_HEALTH, 0, 100, 200, 1, 35, 30},
    {"item_armor_shard", NS_ITEM_ARMOUR, 0, 5, 200, 1, 25, 30},
    {"item_armor_combat", NS_ITEM_ARMOUR, 0, 50, 200, 1, 25, 30},
    {"item_armor_body", NS_ITEM_ARMOUR, 0, 100, 200, 1, 25, 30},
    {"holdable_teleporter", NS_ITEM_HOLDABLE, 0, 0, 0, 184, 60, 60},
    {"holdable_medkit", NS_ITEM_HOLDABLE, 0, 0, 0, 93, 60, 30},
    {"holdable_kamikaze", NS_ITEM_HOLDABLE, 0, 0, 0, 229, 60, 30},
    {"holdable_invulnerability", NS_ITEM_HOLDABLE, 0, 0, 0, 155, 60, 30},
    {"item_quad", NS_ITEM_POWERUP, 0, 30, 0, 413, 120, 60},
    {"item_invis", NS_ITEM_POWERUP, 0, 30, 0, 303, 120, 60},
    {"item_flight", NS_ITEM_POWERUP, 0, 60, 0, 113, 120, 60},
    {"item_enviro", NS_ITEM_SUIT, 0, 30, 0, 75, 120, 60},
    {"item_haste", NS_ITEM_HASTE, 0, 30, 0, 97, 120, 60},
    {"item_regen", NS_ITEM_REGENERATION, 0, 30, 0, 113, 120, 60},
    {"item_botroam", NS_ITEM_PLACE, 0, 0, 0, 0, 0, 30},
};

static void add_item(const NsQ3Level *level, const NsEntity *entity, NsItemClass class)
{
    const float wait_s = ns_entity_number(entity, "wait", 0.0f);
    class.respawn_s = wait_s > 0.0f ? wait_s : wait_s < 0.0f ? INFINITY : class.respawn_s;
    class.amount = (int)ns_clamp(ns_q3_number_or(entity, "count", (float)class.amount), 0, 1000);
    class.weight = ns_entity_number(entity, "notbot", 0.0f) != 0.0f ? 0.0f
                   : class.kind == NS_ITEM_PLACE ? ns_entity_number(entity, "weight", 0.0f)
                                                 : class.weight;
    const NsItem item = {
        class, ns_entity_vector(entity, "origin"), ns_entity_has_flag(entity, SUSPENDED),
        /* Their files spell it another way. */
        ns_entity_is(entity, "item_invis"), ns_entity_number(entity, "random", 0.0f)};
    if (ns_in_range(item.centre)) {
        NS_PUSH(level->map->items, item);
    }
}

bool ns_q3_add_items(const NsQ3Level *level, NsError *error)
{
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        for (int k = 0; k < NS_COUNT_OF(CLASSES); k++) {
            /* One with a name waits to be given or fired. Of a team, one is there at a time. */
            if (ns_entity_is(entity, CLASSES[k].name) && ns_q3_is_in_game(level, entity) &&
                ns_entity_text(entity, "targetname")[0] == '\0' &&
                ns_q3_team_leader(level, i) == i) {
                add_item(level, entity, CLASSES[k]);
            }
        }
        if (level->map->items.count > NS_ITEMS_MAX) {
            return NS_FAIL(error, "%s: the limit is %d items", ns_q3_place(level, i), NS_ITEMS_MAX);
        }
    }
    return true;
}

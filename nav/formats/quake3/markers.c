/* Spawns, and flags as places for capture the ghost. */
#include "nav/formats/quake3/level.h"

/* Players appear 9 u above their spawn, which puts their feet where an item's base is. */
static const float FEET_BELOW_ORIGIN_U = 15.0f;
static const float CAPTURE_RADIUS_U = 64.0f;

enum { RED, BLUE };

static const struct {
    const char *class_name;
    NsMarkerKind kind;
    int team;
} MARKERS[] = {{"info_player_deathmatch", NS_MARKER_SPAWN, NS_ANY_TEAM},
               {"info_player_start", NS_MARKER_SPAWN, NS_ANY_TEAM},
               {"team_CTF_redplayer", NS_MARKER_SPAWN, RED},
               {"team_CTF_redspawn", NS_MARKER_SPAWN, RED},
               {"team_CTF_blueplayer", NS_MARKER_SPAWN, BLUE},
               {"team_CTF_bluespawn", NS_MARKER_SPAWN, BLUE},
               /* As in the game's one-flag mode, each team scores at the other's flag. */
               {"team_CTF_redflag", NS_MARKER_CAPTURE, BLUE},
               {"team_CTF_blueflag", NS_MARKER_CAPTURE, RED},
               {"team_CTF_neutralflag", NS_MARKER_GHOST, NS_ANY_TEAM}};

static void add_marker(const NsQ3Level *level, const NsEntity *entity, NsMarkerKind kind, int team)
{
    const NsMarker marker = {
        .kind = kind,
        .position = ns_raised(ns_entity_vector(entity, "origin"), -FEET_BELOW_ORIGIN_U),
        .facing = ns_entity_facing(entity),
        .team = team,
        .radius_u = kind == NS_MARKER_CAPTURE ? CAPTURE_RADIUS_U : 0.0f,
        .place = level->is_compiled
                     ? ns_arena_printf(&level->map->arena, "%s: byte %zu: %s", level->path,
                                       entity->offset, ns_entity_text(entity, "classname"))
                     : ns_q3_place(level, (int)(entity - level->entities.items)),
        .from_game = true};
    if (ns_in_range(marker.position)) {
        NS_PUSH(level->map->markers, marker);
    }
}

/* With two flags and none between them, the ghost lies at the pick-up that is most nearly midway.
 */
static void add_middle_ghost(const NsQ3Level *level, const NsEntity *const flags[NS_TEAM_COUNT])
{
    const NsVec3 red = ns_entity_vector(flags[RED], "origin");
    const NsVec3 blue = ns_entity_vector(flags[BLUE], "origin");
    const NsEntity *best = NULL;
    float best_u = INFINITY;
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        const NsVec3 origin = ns_entity_vector(entity, "origin");
        const float further_u = ns_max(ns_distance(origin, red), ns_distance(origin, blue));
        if (further_u < best_u &&
            (ns_entity_is(entity, "weapon_*") || ns_entity_is(entity, "ammo_*") ||
             ns_entity_is(entity, "item_*"))) {
            best = entity;
            best_u = further_u;
        }
    }
    if (best != NULL) {
        add_marker(level, best, NS_MARKER_GHOST, NS_ANY_TEAM);
    }
}

void ns_q3_add_markers(const NsQ3Level *level)
{
    const NsEntity *flags[NS_TEAM_COUNT] = {NULL, NULL};
    int deathmatch_spawns = 0;
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        deathmatch_spawns += ns_entity_is(entity, "info_player_deathmatch");
        for (int k = 0; k < NS_COUNT_OF(MARKERS); k++) {
            if (!ns_entity_is(entity, MARKERS[k].class_name) ||
                ns_entity_number(entity, "nobots", 0.0f) != 0.0f ||
                (MARKERS[k].kind == NS_MARKER_SPAWN && MARKERS[k].team == NS_ANY_TEAM &&
                 !ns_q3_is_in_game(level, entity))) {
                continue;
            }
            add_marker(level, entity, MARKERS[k].kind, MARKERS[k].team);
            if (MARKERS[k].kind == NS_MARKER_CAPTURE) {
                flags[1 - MARKERS[k].team] = entity;
            }
        }
    }
    if (flags[RED] != NULL && flags[BLUE] != NULL &&
        ns_map_count_markers(level->map, NS_MARKER_GHOST) == 0) {
        add_middle_ghost(level, flags);
    }
    ns_map_add_count(level->map, NULL, "deathmatch_spawns", deathmatch_spawns);
}

/* A loaded map: a collision world, a navigation mesh and entities, whatever files they came from.
 */
#ifndef NS_MAP_MAP_H
#define NS_MAP_MAP_H

#include "nav/base/frame.h"
#include "nav/base/text.h"
#include "nav/map/bake_settings.h"
#include "nav/map/item.h"
#include "nav/map/mesh.h"
#include "nav/map/mover.h"
#include "nav/map/track.h"
#include "nav/map/wiring.h"
#include "nav/space/world.h"

enum { NS_TEAM_COUNT = 2, NS_ANY_TEAM = -1, NS_PROPS_MAX = 2000 };

/* A movable box, where it starts. */
typedef struct NsProp {
    const char *name;
    NsVec3 position; /* the centre of its base */
    NsBox hull;      /* round `position` */
    float mass_kg;
    const char *place; /* "file: props[2]", for messages */
    bool from_game;    /* so being partly inside a solid is no error */
} NsProp;

typedef struct NsHazard {
    const char *name;
    NsVolume volume;
    float damage_per_s; /* negative heals */
    bool is_liquid;     /* so it is among the liquids too, and does its harm as one */
    bool is_wired;      /* likewise, of the wiring's entities */
} NsHazard;

/* Each is worse than the last. */
typedef enum NsLiquidKind { NS_DRY, NS_WATER, NS_SLIME, NS_LAVA } NsLiquidKind;

typedef struct NsLiquid {
    const char *name;
    NsLiquidKind kind;
    NsVolume volume;
} NsLiquid;

/* In a chase, it blocks the cells that it covers in 2D, for a time. */
typedef struct NsObstacle {
    const char *name;
    const char *place;
    NsBox bounds;
    float appears_s, vanishes_s; /* the second may be infinite */
    float period_s;              /* after which both times come round again; 0 for never */
} NsObstacle;

typedef enum NsTriggerKind { NS_TRIGGER_PUSH, NS_TRIGGER_TELEPORT } NsTriggerKind;

/* A jump pad or a teleporter. */
typedef struct NsTrigger {
    NsTriggerKind kind;
    const char *name;
    NsVolume volume;
    NsVec3 target;   /* for the feet: the top of the arc, or the way out */
    NsVec3 velocity; /* that a body leaves with */
    bool kills;      /* whoever is in its way out; otherwise it waits for room */
    bool is_wired;   /* so it is among the wiring's entities too, and acts as one */
} NsTrigger;

typedef enum NsDoorKind {
    NS_DOOR_BRUSH, /* it swings, and pushes whoever is in its way */
    NS_DOOR_PROP,  /* it swings, and stops against them */
    NS_DOOR_BREAKABLE,
    NS_DOOR_WALL, /* it is switched on and off */
} NsDoorKind;

/* A solid that swings or vanishes; one that slides is a mover. Its leaves are in no layer of the
 * world, as each match has its own doors open. */
typedef struct NsDoor {
    NsDoorKind kind;
    const NsVolume *leaves; /* by stage: 0 is closed, and those below it swing the other way */
    int last_stage;
    NsBox reach; /* its doorway */
    float opening_s;
    float health; /* of a breakable */
    float damage; /* to a body that blocks it */
    bool crushes; /* it does not turn back for one */
    bool starts_open, either_way;
} NsDoor;

static inline bool ns_door_swings(const NsDoor *door)
{
    return door->kind == NS_DOOR_BRUSH || door->kind == NS_DOOR_PROP;
}

/* What a drill means by a door's number. Either or both are NS_NO_INDEX. */
typedef struct NsDoorNumber {
    int door, mover;
} NsDoorNumber;

typedef enum NsMarkerKind {
    NS_MARKER_GHOST,
    NS_MARKER_CAPTURE, /* `team` scores there */
    NS_MARKER_GOAL,
    NS_MARKER_SPAWN,
    NS_MARKER_JUGGERNAUT,
} NsMarkerKind;

typedef struct NsMarker {
    NsMarkerKind kind;
    NsVec3 position; /* of the feet */
    NsVec3 facing;   /* may be zero */
    int team;
    float radius_u;
    const char *place;
    bool from_game; /* so it may hang in the air, and is left out with a note if it is unusable */
} NsMarker;

/* A ladder or a jump that is given by positions, and is yet to be linked into the mesh. */
typedef struct NsConnection {
    NsVec3 from, to; /* a ladder's bottom and top */
    NsVec3 normal;   /* a ladder's; zero for a jump */
    bool both_ways;
    const char *place;
} NsConnection;

/* A count that only some formats have. With a `group`, map info nests it under that key. */
typedef struct NsCount {
    const char *group, *key;
    int value;
} NsCount;

/* Figures as the files store them, or as the bake made them. */
typedef struct NsMapFacts {
    const char *format; /* of the main file, as are its versions */
    int version, subversion;
    int areas; /* left at 0, it is taken from the mesh */
    int links, one_way_links, brushes;
    NsBox bounds;
    NS_LIST(NsCount) counts;
} NsMapFacts;

/* A part of a model that can be left out by name. */
typedef struct NsMapNode {
    const char *path;
    int triangles; /* a convex solid counts as one */
} NsMapNode;

typedef struct NsMap {
    const char *name;
    const char *own_name;                  /* that its files give it, by which its ghosts go */
    const char *path;                      /* of the main file */
    const char *mesh_path, *geometry_path; /* NULL if that part is baked, or inferred */
    uint64_t hash;                         /* of every file read */
    uint32_t bsp_checksum;                 /* Quake III's, of its geometry; 0 until it is needed */
    NsFrame frame;                         /* in which users see positions */
    bool inferred;          /* no geometry was given, so the world comes from the mesh */
    bool has_made_up_walls; /* it is inferred, and is not flat: a flat mesh is its own geometry */
    int closed_links;       /* left out of routing, as the inferred world cannot carry them */
    NsWorld world;
    NsMesh mesh;
    NS_LIST(NsMesh) other_meshes; /* of arms that swap it */
    const struct NsCells *cells;  /* NULL unless the file is a grid */
    NS_LIST(NsProp) props;
    NS_LIST(NsHazard) hazards;
    NS_LIST(NsObstacle) obstacles;
    NS_LIST(NsTrigger) triggers;
    NS_LIST(NsDoor) doors;
    NS_LIST(NsMover) movers;
    NS_LIST(NsDoorNumber) door_numbers;
    NsWiring wiring;
    NS_LIST(NsSwitch) switches;
    NS_LIST(NsLiquid) liquids;
    NS_LIST(NsItem) items;
    NS_LIST(NsMarker) markers;
    NS_LIST(NsConnection) connections;
    const NsMapNode *nodes; /* of a level that is a model, but for those excluded */
    int node_count;
    NsTrack track;
    NsBakeSettings bake; /* the map's own */
    NsMapFacts facts;
    NsTextList missing_models;
    NsTextList unmodelled; /* what could affect a route, each with its place */
    NsTextList warnings;   /* whole sentences, for map info and every report */
    NsArena arena;
} NsMap;

/* Words that stand for a path. */
#define NS_GEOMETRY_INFERRED "inferred"
#define NS_MESH_BAKED "baked"

#define NS_SCALE_MIN 1e-6
#define NS_SCALE_MAX 1e6

typedef enum NsUpAxis { NS_UP_USUAL, NS_UP_Y, NS_UP_Z } NsUpAxis;

/* Only `file` is required. Its mesh or geometry is looked for where the game keeps it. */
typedef struct NsMapSource {
    const char *file;     /* a mesh, or geometry */
    const char *geometry; /* the real world of the mesh in `file` */
    const char *mesh;     /* the mesh for the geometry in `file` */
    const char *overlay;  /* additions that the mesh knows nothing of */
    const char *name;
    const char *const
        *game_folders;           /* more places to find models in; ends with NULL; may be NULL */
    const char *const *excluded; /* patterns for nodes to leave out; likewise */
    float scale;                 /* of unitless files; 0 for 1 */
    NsUpAxis up;
    NsBakeSettings bake;
    bool for_teams;   /* a game leaves some entities out of team play, and others out of the rest */
    bool for_cars;    /* its meshes are left empty, and its swaps are route files */
    bool is_unhashed; /* the map's `hash` will not be read, so the time to make it is saved */
    /* For a map that is loaded many times: its files, as a search opened them. May be NULL. */
    const struct NsMapFiles *opened;
} NsMapSource;

/* Another mesh for the same world. */
typedef struct NsMeshSwap {
    const char *file; /* NULL to bake one */
    NsBakeSettings bake;
    const char *const
        *edits; /* to make in that file, or in the saved bake; ends with NULL; may be NULL */
} NsMeshSwap;

/* Gives the swaps for a map, once its name and its own mesh are known, and returns how many. */
typedef int NsSwapChooser(void *context, const NsMap *map, const NsMeshSwap **swaps);

/* On success, release with ns_map_free. */
bool ns_map_load(NsMap *map, const NsMapSource *source, const NsAgent *agent, NsError *error);
bool ns_map_load_with_swaps(NsMap *map, const NsMapSource *source, const NsAgent *agent,
                            NsSwapChooser *choose, void *context, NsError *error);
void ns_map_free(NsMap *map);

/* The name of the built-in profile that suits the files, or NULL if they cannot be opened. */
const char *ns_map_profile(const NsMapSource *source, NsError *error);

/* The agent that a level's files were made for. What they do not say is negative. */
typedef struct NsAgentSizes {
    float radius_m, height_m, step_m, slope_degrees;
    float path_distance_m; /* within which it has reached a point of its path */
} NsAgentSizes;

NsAgentSizes ns_map_agent_sizes(const NsMapSource *source);

/* What the files are for, as far as they tell without being loaded. Unreadable ones are for
 * walkers. */
typedef enum NsMapUse {
    NS_USE_WALKING,
    NS_USE_EITHER, /* a .bsp with checkpoints, and nothing for bots to drive on */
    NS_USE_RACING,
    NS_USE_AUTOBALL
} NsMapUse;
NsMapUse ns_map_use(const NsMapSource *source);

/* Whether the files are a Quake III .bsp with its .aas, and whether that has items. */
typedef enum NsAasUse { NS_NO_AAS, NS_AAS_WITHOUT_ITEMS, NS_AAS_WITH_ITEMS } NsAasUse;

NsAasUse ns_map_aas_use(const NsMapSource *source);

static inline int ns_map_mesh_count(const NsMap *map)
{
    return 1 + map->other_meshes.count;
}

/* The map's own is mesh 0. */
static inline const NsMesh *ns_map_mesh(const NsMap *map, int mesh)
{
    return mesh == 0 ? &map->mesh : &map->other_meshes.items[mesh - 1];
}

/* NS_NO_MOVER if none has it. */
int ns_map_mover_of_model(const NsMap *map, int model);

int ns_map_count_markers(const NsMap *map, NsMarkerKind kind);

/* `group` may be NULL. Both texts must outlive the map. */
void ns_map_add_count(NsMap *map, const char *group, const char *key, int value);

#define NS_MAP_WARN(map, ...) NS_PUSH((map)->warnings, ns_arena_printf(&(map)->arena, __VA_ARGS__))

#endif

/* The settings of a bake, in which Recast makes a navigation mesh from a map's geometry. A
 * scenario's choice overrides the map's. */
#ifndef NS_MAP_BAKE_SETTINGS_H
#define NS_MAP_BAKE_SETTINGS_H

#include <string.h>

#include "nav/base/vec.h"

/* The first fourteen are in RecastDemo's order. bake_settings.c has the defaults. */
typedef enum NsBakeKey {
    NS_BAKE_CELL_U,
    NS_BAKE_CELL_HEIGHT_U,
    NS_BAKE_AGENT_HEIGHT_U,
    NS_BAKE_AGENT_RADIUS_U,
    NS_BAKE_AGENT_CLIMB_U,
    NS_BAKE_AGENT_SLOPE_DEGREES,
    NS_BAKE_REGION_MIN_CELLS,
    NS_BAKE_REGION_MERGE_CELLS,
    NS_BAKE_EDGE_MAX_U,
    NS_BAKE_EDGE_ERROR_CELLS,
    NS_BAKE_CORNERS,
    NS_BAKE_DETAIL_SPACING_CELLS,
    NS_BAKE_DETAIL_ERROR_CELLS,
    NS_BAKE_PARTITION,
    NS_BAKE_TILE_CELLS,
    NS_BAKE_FILTER_LOW_OBSTACLES,
    NS_BAKE_FILTER_LEDGES,
    NS_BAKE_FILTER_LOW_ROOFS,
    NS_BAKE_AREA_SIZE_U,
    NS_BAKE_MAX_DROP_U,
    NS_BAKE_FIT_HULL,
    NS_BAKE_FROM_SPAWNS,
    NS_BAKE_KEY_COUNT,
} NsBakeKey;

typedef enum NsPartition { NS_WATERSHED, NS_MONOTONE, NS_LAYERS } NsPartition;

enum { NS_VOLUME_CORNERS_MAX = 12, NS_AREA_TYPE_MAX = 63 };

/* A prism that gives the ground in it an area type. Type 0 cuts the ground out. */
typedef struct NsBakeVolume {
    int area_type, corner_count;
    float low_z, high_z;
    NsVec3 corners[NS_VOLUME_CORNERS_MAX];
} NsBakeVolume;

/* Where Detour's tiles lie. Their rows run toward -y. Zero for a mesh of one tile. */
typedef struct NsTileGrid {
    NsVec3 corner;
    float width_u, depth_u;
} NsTileGrid;

typedef struct NsOffMeshLink {
    NsVec3 from, to;
    float radius_u; /* each end must be this near the mesh, in 2D */
    int both_ways;
    int area_type, detour_flags;
} NsOffMeshLink;

/* A zeroed value chooses nothing. */
typedef struct NsBakeSettings {
    bool given[NS_BAKE_KEY_COUNT];
    float values[NS_BAKE_KEY_COUNT];
    const char *build; /* tells this program's cached bakes from others'; NULL uses no cache */

    /* Only a map has these, and its arena holds them. */
    const NsBox *bounds; /* NULL for those of the solids */
    const NsBakeVolume *volumes;
    const NsOffMeshLink *links;
    const NsVec3 *entrances; /* where its scripts may put a player, besides its spawns */
    int volume_count, link_count, entrance_count;
} NsBakeSettings;

static inline void ns_bake_set(NsBakeSettings *settings, NsBakeKey key, float value)
{
    settings->given[key] = true;
    settings->values[key] = value;
}

static inline bool ns_bake_key_is_length(NsBakeKey key)
{
    return key <= NS_BAKE_AGENT_CLIMB_U || key == NS_BAKE_EDGE_MAX_U ||
           key == NS_BAKE_AREA_SIZE_U || key == NS_BAKE_MAX_DROP_U;
}

/* Compares the values alone. */
bool ns_bake_settings_equal(const NsBakeSettings *a, const NsBakeSettings *b);

/* What a map has before its files say otherwise. The agent's figures are left to the profile. */
NsBakeSettings ns_bake_settings_initial(void);

/* RecastDemo's, at 32 u to the metre. The agent's figures are left to the profile. */
NsBakeSettings ns_bake_settings_demo(void);

#endif

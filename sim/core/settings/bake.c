#include "sim/core/settings/bake.h"

#include "nav/base/memory.h"
#include "sim/core/version.h"

static const char *partition_name(int index)
{
    static const char *const NAMES[] = {"own", "watershed", "monotone", "layers"};
    return index < NS_COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

static const char *switch_name(int index)
{
    static const char *const NAMES[] = {"own", "off", "on"};
    return index < NS_COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

#define LENGTH(key, help) NS_NUMBER(key, NS_SCOPE_ANY, -1, -1, 65536, "m or u", help)
#define CELLS(key, high, help) NS_NUMBER(key, NS_SCOPE_ANY, -1, -1, high, "cells", help)
#define SWITCH(key, help) NS_CHOICE(key, NS_SCOPE_ANY, switch_name, help)

static const NsSetting SETTINGS[NS_BAKE_KEY_COUNT] = {
    [NS_BAKE_CELL_U] = LENGTH("bake.cell", "The width of Recast's cells"),
    [NS_BAKE_CELL_HEIGHT_U] = LENGTH("bake.cell_height", "The height of Recast's cells"),
    [NS_BAKE_AGENT_HEIGHT_U] = LENGTH("bake.agent_height", "The least headroom over the mesh"),
    [NS_BAKE_AGENT_RADIUS_U] = LENGTH("bake.agent_radius", "How far the mesh keeps from walls"),
    [NS_BAKE_AGENT_CLIMB_U] = LENGTH("bake.agent_climb", "The highest step that the mesh crosses"),
    [NS_BAKE_AGENT_SLOPE_DEGREES] = NS_NUMBER("bake.agent_slope", NS_SCOPE_ANY, -1, -1, 90,
                                              "degrees", "The steepest ground that is meshed"),
    [NS_BAKE_REGION_MIN_CELLS] =
        CELLS("bake.region_min", 4096, "Islands smaller than a square of this side are left out"),
    [NS_BAKE_REGION_MERGE_CELLS] =
        CELLS("bake.region_merge", 4096, "Regions smaller than a square of this side are merged"),
    [NS_BAKE_EDGE_MAX_U] = LENGTH("bake.edge_max", "The longest edge along a wall; 0 for any"),
    [NS_BAKE_EDGE_ERROR_CELLS] =
        CELLS("bake.edge_error", 100, "How far an edge may stray from the cells' outline"),
    [NS_BAKE_CORNERS] = NS_INTEGER("bake.corners", NS_SCOPE_ANY, -1, -1, 6,
                                   "The most corners that a polygon has, from 3"),
    [NS_BAKE_DETAIL_SPACING_CELLS] =
        CELLS("bake.detail_spacing", 1000, "The spacing of height samples; under 0.9 takes none"),
    [NS_BAKE_DETAIL_ERROR_CELLS] =
        CELLS("bake.detail_error", 1000, "How far detail may stray from those samples"),
    [NS_BAKE_PARTITION] = NS_CHOICE("bake.partition", NS_SCOPE_ANY, partition_name,
                                    "How the ground is divided into regions"),
    [NS_BAKE_TILE_CELLS] = NS_INTEGER("bake.tile_size", NS_SCOPE_ANY, -1, -1, 4096,
                                      "Cells along a tile, from 8; 0 bakes the map in one piece"),
    [NS_BAKE_FILTER_LOW_OBSTACLES] =
        SWITCH("bake.filter_low_obstacles", "Whether kerbs and other low obstacles are ground"),
    [NS_BAKE_FILTER_LEDGES] = SWITCH("bake.filter_ledges", "Whether cells at a ledge are left out"),
    [NS_BAKE_FILTER_LOW_ROOFS] =
        SWITCH("bake.filter_low_roofs", "Whether cells without headroom are left out"),
    [NS_BAKE_AREA_SIZE_U] = LENGTH("bake.area_size", "The grid that areas are cut on; 0 for none"),
    [NS_BAKE_MAX_DROP_U] = LENGTH("bake.max_drop", "The longest drop to link; 0 links no ledges"),
    [NS_BAKE_FIT_HULL] = SWITCH("bake.fit_hull", "Whether the mesh keeps to where the body's box "
                                                 "fits, and marks stairs and low roofs"),
    [NS_BAKE_FROM_SPAWNS] =
        SWITCH("bake.from_spawns", "Whether only what the map's spawns lead to is kept"),
};

const NsModule NS_BAKE = {"bake",
                          "How a mesh is made for a map that has none. Lengths are in the "
                          "profile's unit, and -1 or \"own\" leaves a setting to the map",
                          SETTINGS,
                          NS_BAKE_KEY_COUNT,
                          NULL,
                          0};

NsBakeSettings ns_bake_settings_of(const NsSettings *settings, const NsAgent *agent)
{
    const double *values = ns_settings_of(settings, &NS_BAKE);
    NsBakeSettings chosen = {.build = ns_build_hash()};
    for (NsBakeKey key = 0; key < NS_BAKE_KEY_COUNT; key++) {
        const float value = (float)values[key] - (SETTINGS[key].choice != NULL ? 1.0f : 0.0f);
        if (value >= 0.0f) {
            ns_bake_set(&chosen, key, ns_bake_key_is_length(key) ? value * agent->unit_u : value);
        }
    }
    return chosen;
}

#include "nav/map/bake_settings.h"

bool ns_bake_settings_equal(const NsBakeSettings *a, const NsBakeSettings *b)
{
    for (int key = 0; key < NS_BAKE_KEY_COUNT; key++) {
        if (a->given[key] != b->given[key] || (a->given[key] && a->values[key] != b->values[key])) {
            return false;
        }
    }
    return true;
}

static NsBakeSettings give_all_but_the_agent(NsBakeSettings settings)
{
    settings.values[NS_BAKE_EDGE_ERROR_CELLS] = 1.3f;
    settings.values[NS_BAKE_CORNERS] = 6;
    settings.values[NS_BAKE_DETAIL_ERROR_CELLS] = 1;
    for (int key = NS_BAKE_FILTER_LOW_OBSTACLES; key <= NS_BAKE_FILTER_LOW_ROOFS; key++) {
        settings.values[key] = 1;
    }
    for (int key = 0; key < NS_BAKE_KEY_COUNT; key++) {
        settings.given[key] = key < NS_BAKE_AGENT_HEIGHT_U || key > NS_BAKE_AGENT_SLOPE_DEGREES;
    }
    return settings;
}

NsBakeSettings ns_bake_settings_initial(void)
{
    NsBakeSettings settings =
        give_all_but_the_agent((NsBakeSettings){.values = {[NS_BAKE_CELL_U] = 4,
                                                           [NS_BAKE_CELL_HEIGHT_U] = 2,
                                                           [NS_BAKE_REGION_MERGE_CELLS] = 1024,
                                                           [NS_BAKE_PARTITION] = NS_MONOTONE,
                                                           [NS_BAKE_TILE_CELLS] = 256,
                                                           [NS_BAKE_AREA_SIZE_U] = 128,
                                                           [NS_BAKE_MAX_DROP_U] = 210,
                                                           [NS_BAKE_FIT_HULL] = 1,
                                                           [NS_BAKE_FROM_SPAWNS] = 1}});
    settings.given[NS_BAKE_REGION_MIN_CELLS] = false; /* It follows from the cell. */
    return settings;
}

NsBakeSettings ns_bake_settings_demo(void)
{
    NsBakeSettings settings = give_all_but_the_agent(
        (NsBakeSettings){.values = {[NS_BAKE_CELL_U] = 0.3f * NS_METRE_U,
                                    [NS_BAKE_CELL_HEIGHT_U] = 0.2f * NS_METRE_U,
                                    [NS_BAKE_REGION_MIN_CELLS] = 8,
                                    [NS_BAKE_REGION_MERGE_CELLS] = 20,
                                    [NS_BAKE_EDGE_MAX_U] = 12 * NS_METRE_U,
                                    [NS_BAKE_DETAIL_SPACING_CELLS] = 6,
                                    [NS_BAKE_PARTITION] = NS_WATERSHED}});
    /* These are only the coarsest: a small agent gets finer ones. */
    settings.given[NS_BAKE_CELL_U] = settings.given[NS_BAKE_CELL_HEIGHT_U] = false;
    return settings;
}

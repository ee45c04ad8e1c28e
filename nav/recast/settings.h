/* What a bake may be told. A choice of the scenario's goes over one of the map's. */
#ifndef NS_RECAST_SETTINGS_H
#define NS_RECAST_SETTINGS_H

#include <stdbool.h>
#include <string.h>

/* A zeroed value chooses nothing. */
typedef struct NsBakeSettings {
    float cell_u, cell_height_u;
    float area_size_u; /* areas are cut on a grid of this size */
    float max_drop_u;  /* the longest drop that is linked */
} NsBakeSettings;

static inline bool ns_bake_settings_equal(const NsBakeSettings *a, const NsBakeSettings *b)
{
    return a->cell_u == b->cell_u && a->cell_height_u == b->cell_height_u &&
           a->area_size_u == b->area_size_u && a->max_drop_u == b->max_drop_u;
}

/* What a map has before its files say otherwise. */
static inline NsBakeSettings ns_bake_settings_initial(void)
{
    const NsBakeSettings settings = {4.0f, 2.0f, 128.0f, 210.0f};
    return settings;
}

#endif

/* Models that block a player: static, dynamic and physics props, and prop doors. */
#ifndef NS_FORMATS_SOURCE_BSP_PROPS_H
#define NS_FORMATS_SOURCE_BSP_PROPS_H

#include "nav/formats/source_bsp/models.h"
#include "nav/formats/source_bsp/static_props.h"

typedef struct NsPropSet {
    NsImport *import;
    NsStaticProps statics;
    NsModelList models;
    int missing, boxed, pinned; /* props with no model, with no .phy, and too many to push */
    const char *boxed_example;
} NsPropSet;

/* Reads the static props, and every model that a solid prop uses. Release with ns_props_free. */
void ns_props_load(NsPropSet *props, NsImport *import, const char *const *game_folders);
void ns_props_free(NsPropSet *props);

void ns_props_add_static(NsPropSet *props);

bool ns_is_solid_prop(const NsEntity *entity);

/* Does nothing unless the entity is a solid prop. */
void ns_props_add_entity(NsPropSet *props, const NsEntity *entity);

/* Tells the map of the counts, and of what is missing. */
void ns_props_report(const NsPropSet *props);

#endif

/* The collision shapes of the models that a map's props use, wherever their files are.
 *
 * A prop is the convex pieces of its .phy. It is the .mdl's hull box if the map asks for that,
 * or if there is no .phy or that is a ragdoll's. A damaged model counts as missing. */
#ifndef NS_FORMATS_SOURCE_BSP_MODELS_H
#define NS_FORMATS_SOURCE_BSP_MODELS_H

#include "nav/formats/source_bsp/import.h"

typedef struct NsModel {
    const char *stem;  /* its path in the game, as NsMember holds names, less ".mdl" */
    bool wants_hull;   /* the hull box, even if there is a .phy */
    bool is_of_entity; /* and not only of static props, which never break */
    const char *name;  /* lives as long as the map */
    NsShape shape;     /* empty if its files are missing or unreadable */
    bool lacks_phy;    /* so the hull box stands in */
    bool may_break;    /* by its .mdl */
    float mass_kg;     /* 0 if it is not known */
} NsModel;

typedef NS_LIST(NsModel) NsModelList;

/* A path as a map gives it, in the form of `stem`. One that leads out of the game keeps its "..",
 * and is never looked for. */
const char *ns_model_stem(NsArena *arena, const char *path);

/* Sorts the models, of which the first three fields are set, drops repeats, and reads them. Their
 * bytes go into the map's hash. `game_folders` is as NsMapSource has it. */
void ns_models_load(NsImport *import, const char *const *game_folders, NsModelList *models);

/* One of those that were loaded. */
const NsModel *ns_models_find(const NsModelList *models, const char *stem, bool wants_hull);

void ns_models_free(NsModelList *models);

#endif

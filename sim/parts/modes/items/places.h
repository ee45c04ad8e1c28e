/* Where a map's items lie, and which of them are near each area. It is worked out on the baseline's
 * AAS, so that no arm can lose a goal by its mesh. */
#ifndef NS_PARTS_MODES_ITEMS_PLACES_H
#define NS_PARTS_MODES_ITEMS_PLACES_H

#include "nav/plan/aas_goal.h"
#include "nav/plan/aas_routes.h"
#include "sim/core/stage/stage.h"

/* Bots take an item to be a little smaller than it is. */
#define NS_ITEM_SEEN_HALF_SIDE_U 13.0f

typedef struct NsItemPlaces {
    const NsAas *aas;
    NsAasRoutes *routes;
    NsVec3 *centres;  /* by item */
    NsAasGoal *goals; /* by item */
    /* By item: it is not where bots expect one, so they take it for something that a player has
     * dropped, and want it far more. */
    bool *are_strays;
    NsRange *near; /* by area, of `near_items` */
    const int *near_items;
    NsMarkerList spawns; /* where the game has them, though that be in mid-air or a trap */
} NsItemPlaces;

/* They live in the stage's arena. Items count as near within `near_cs`. */
NsItemPlaces *ns_item_places_make(NsStage *stage, int near_cs);

/* By item, where a bot must get to on this AAS. */
NsAasGoal *ns_item_goals_on(const NsAas *aas, const NsItemPlaces *places, const NsStage *stage,
                            NsArena *arena);

#endif

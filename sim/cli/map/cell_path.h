/* `map path` on a map that is made of cells. */
#ifndef NS_CLI_MAP_CELL_PATH_H
#define NS_CLI_MAP_CELL_PATH_H

#include "nav/base/json.h"
#include "nav/plan/octile.h"
#include "nav/plan/queries.h"

typedef struct NsCellFinder {
    const NsCells *cells;
    NsOctile search;
    NsCellPath path;
    bool cuts_corners;
} NsCellFinder;

NsCellFinder ns_cell_finder(NsArena *arena, const NsCells *cells, bool cuts_corners);

/* Adds the path's fields to the object `answer`. */
void ns_cell_finder_answer(NsCellFinder *finder, const NsQuery *query, bool with_route,
                           cJSON *answer);

#endif

/* What stays still on a map, as shapes for ns_viewer_show. The caller owns each result. */
#ifndef NS_REPORT_VIEWER_SCENERY_H
#define NS_REPORT_VIEWER_SCENERY_H

#include "nav/map/diff.h"
#include "nav/track/outline/features.h"
#include "sim/report/viewer/shapes.h"
#include "sim/study/store/results.h"

/* The solids or, with `cells`, the blocked ones of those. */
cJSON *ns_scenery_solids(const NsMap *map, const struct NsCells *cells);

/* Its water, doors, items and the like. `course` may be NULL. */
cJSON *ns_scenery_features(const NsMap *map, const NsCourse *course);

/* Its areas, with their attributes, and its links. With a `diff`, of which it is that `side`, what
 * differs stands out. */
cJSON *ns_scenery_mesh(const NsMesh *mesh, const NsAgent *agent, const NsMeshDiff *diff, int side);

/* Its racing lines, and the road's width. */
cJSON *ns_scenery_course(const NsCourse *course);

/* What a database has in place of those: the areas or routes, and the outlines of the rest. */
cJSON *ns_scenery_stored_ground(const NsGround *ground);
cJSON *ns_scenery_stored_features(const NsGround *ground);

/* "added", "removed", "changed", "cut off" or "joined"; NULL for an area that is the same. */
const char *ns_scenery_area_change(const NsMeshDiff *diff, int side, int area);

/* "link added", "link removed" or "link changed" */
const char *ns_scenery_link_change(const NsLinkDiff *link);

#endif

/* What a change to a map's geometry does to a mesh that has stayed the same. Two worlds cannot be
 * arms of one study, so the map is checked in each. */
#ifndef NS_TOOLS_CHANGES_GEOMETRY_H
#define NS_TOOLS_CHANGES_GEOMETRY_H

#include "sim/study/scenario.h"
#include "sim/tools/changes/git.h"

/* A map as one revision has it. */
typedef struct NsMapVersion {
    NsScenario scenario;
    NsMap map;
} NsMapVersion;

/* Release with ns_map_version_free, even after a failure. */
bool ns_map_version_load(NsMapVersion *version, const char *mesh, const NsOverrides *overrides,
                         NsError *error);
void ns_map_version_free(NsMapVersion *version);

/* Of all that can stop, move or hurt a body. Names and the order of solids do not count. */
uint64_t ns_geometry_hash(const NsMap *map);

typedef struct NsGeometryCheck {
    cJSON *data; /* of map check --baseline, with its "new_findings"; the caller deletes it */
    /* The check's bots go from area to area, and may all miss a box that stands within one. So the
     * mesh is also searched for ground where a bot could stand, and now cannot. */
    int obstructed_areas;
    NsCoordinates obstructed_at; /* the first such place */
    const char *blocker;         /* what is there, or NULL; it belongs to the new map */
} NsGeometryCheck;

bool ns_check_geometry(NsGeometryCheck *check, const NsMapVersion versions[NS_SIDES],
                       NsError *error);

#endif

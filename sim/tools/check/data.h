/* What a check found, as data for a document of fields. The caller owns each result.
 *
 * Among a mesh's counts, "links_too_hard" are beyond the body's jump, drop or height, and are never
 * routed on. "links_unwalked" are closed, have no safe place to stand at one end, or have no route
 * for quake3. "slivers" are the cut-off areas of a flat mesh that have no room for a body, and are
 * no findings. A track has null for a mesh's counts. */
#ifndef NS_TOOLS_CHECK_DATA_H
#define NS_TOOLS_CHECK_DATA_H

#include "sim/tools/check/check.h"
#include "sim/tools/check/track.h"

/* Both end with the list "findings". */
cJSON *ns_check_data(const NsMap *map, const NsCheck *check);
cJSON *ns_track_check_data(const NsTrackCheck *check, NsMapUse use, bool for_programs);

/* Adds "variants", with an entry for each of the six. */
void ns_track_add_variants(cJSON *fields, const NsTrackCheck *check);

/* Adds "warnings": the map's, and then the check's. */
void ns_track_add_warnings(cJSON *fields, const NsMap *map, const NsTrackCheck *check);

/* A world position in the map's own coordinates, to a thousandth. */
cJSON *ns_map_position_json(const NsMap *map, NsVec3 position);

#endif

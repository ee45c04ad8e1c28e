/* The last step in reading a mesh of polygons that was made elsewhere. */
#ifndef NS_FORMATS_GROUNDING_H
#define NS_FORMATS_GROUNDING_H

#include "nav/formats/format.h"

/* Counts the map's links and, if it has geometry, fits the mesh to its pads and ceilings. Fails if
 * the mesh does not lie on that geometry. */
bool ns_ground_mesh(const NsReading *reading);

/* Whether the mesh has no geometry and is not an arm's, so that it may move the origin. */
bool ns_reading_is_whole_map(const NsReading *reading);

#endif

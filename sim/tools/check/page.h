/* A check as a page: the map in the viewer, with a numbered place for each finding. */
#ifndef NS_TOOLS_CHECK_PAGE_H
#define NS_TOOLS_CHECK_PAGE_H

#include "sim/tools/check/track.h"

/* `data` is from data.h. `track` is NULL for a mesh. */
void ns_write_check_page(FILE *out, const NsMap *map, const NsAgent *agent, const cJSON *data,
                         const NsTrackCheck *track);

#endif

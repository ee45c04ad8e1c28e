/* Two mesh files, compared, and written out for programs or for people. */
#ifndef NS_TOOLS_MAP_DIFF_H
#define NS_TOOLS_MAP_DIFF_H

#include <cjson/cJSON.h>

#include "nav/formats/format.h"
#include "nav/map/diff.h"

/* It must stay where it is. */
typedef struct NsMapDiff {
    const NsFormat *format;
    NsMap maps[2];
    const NsMap *either; /* that is there, for its coordinates */
    bool has_same_bytes;
    NsMeshDiff meshes;
} NsMapDiff;

/* A file with no format stands for no mesh, but one must be there. `source` gives the scale and the
 * up axis. Release with ns_map_diff_free, even after a failure. */
bool ns_map_diff(NsMapDiff *diff, const NsMapFile files[2], const NsMapSource *source,
                 const NsAgent *agent, NsError *error);
void ns_map_diff_free(NsMapDiff *diff);

/* The caller owns it. */
cJSON *ns_map_diff_data(const NsMapDiff *diff);

/* That data in words: a summary, and then at most `limit` lines for each kind of difference. */
void ns_map_diff_write_text(FILE *out, const cJSON *data, NsFrame frame, int limit);

/* Both meshes in the viewer. */
void ns_map_diff_write_page(FILE *out, const NsMapDiff *diff, const char *title,
                            const NsAgent *agent);

#endif

/* Detour itself, asked directly. */
#ifndef NS_TESTS_DETOUR_H
#define NS_TESTS_DETOUR_H

#include "nav/recast/navmesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DetourAnswer {
    bool loaded;
    int polygons, off_mesh_links;
    int joined_pairs; /* of ground polygons, each way */
    bool arrives;
    float end_height; /* of the detail at the path's end */
} DetourAnswer;

/* Loads a saved mesh as RecastDemo does. Positions are the file's own. */
DetourAnswer ask_detour(const char *path, const float from[3], const float to[3]);

/* The pairs of polygons that one step leads between, on foot or by an off-mesh link, under
 * RecastDemo's filter. They are in order, as " FROM:TO" with our ids. Release with free. */
char *list_detour_steps(const char *path);

enum { DETOUR_PATH_MAX = 256 };

typedef struct DetourPath {
    bool arrives;
    int polygon_count, corner_count;
    int polygons[DETOUR_PATH_MAX];   /* by index */
    NsVec3 corners[DETOUR_PATH_MAX]; /* with the start and the goal */
} DetourPath;

/* findPath over the ground alone, and then findStraightPath. */
DetourPath find_detour_path(const NsDetourMesh *mesh, int from_area, NsVec3 from, int to_area,
                            NsVec3 to);

/* How many times Detour has allocated since the first call. */
long count_detour_allocations(void);

#ifdef __cplusplus
}
#endif

#endif

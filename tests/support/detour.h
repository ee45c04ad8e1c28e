/* Detour itself, loading a saved mesh as RecastDemo does. Positions are the file's own. */
#ifndef NS_TESTS_DETOUR_H
#define NS_TESTS_DETOUR_H

#include <stdbool.h>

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

DetourAnswer ask_detour(const char *path, const float from[3], const float to[3]);

#ifdef __cplusplus
}
#endif

#endif

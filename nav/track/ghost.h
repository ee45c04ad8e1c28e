/* A Q3Rally ghost: one recorded lap, as text.
 *
 * Header keys come in any case and order. Unknown ones are ignored, as are blank lines and #
 * comments. frames, physics_version and map_checksum are not checked. */
#ifndef NS_TRACK_GHOST_H
#define NS_TRACK_GHOST_H

#include <stdio.h>

#include "nav/base/file.h"
#include "nav/map/track.h"

enum { NS_GHOST_MAX_BYTES = 2 << 20 };

/* How far a ghost's positions, the middle of the car, are above the road. */
#define NS_GHOST_HEIGHT_U 20.0f

typedef struct NsGhostFrame {
    int time_ms;
    NsVec3 position;
    NsVec3 degrees; /* pitch, yaw and roll */
    NsVec3 velocity;
    int buttons, forward_move, up_move; /* the moves are from -127 to 127 */
    int line;                           /* of the file that it was read from */
} NsGhostFrame;

/* The line of each header is 0 if the file has none. */
typedef struct NsGhostLines {
    int map, track_length, track_reversed;
} NsGhostLines;

typedef struct NsGhost {
    const char *map;
    const char *vehicle, *player; /* may be NULL */
    int variant;
    int best_time_ms; /* 0 if it is not known */
    bool clean;       /* a solo lap without a reset */
    const NsGhostFrame *frames;
    int frame_count;
    NsGhostLines lines;
} NsGhost;

/* The ghost lives in `arena`, and has two frames or more. Fails on any damage that the file shows
 * without its track. */
bool ns_ghost_read(NsArena *arena, const NsFile *file, NsGhost *ghost, NsError *error);

/* A lap too long for NS_GHOST_MAX_BYTES keeps its first and last frames, and evenly spaced ones
 * between them. */
void ns_ghost_write(const NsGhost *ghost, FILE *out);

#endif

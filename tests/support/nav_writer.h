/* Writes small Source .nav files, in any version's and game's layout. */
#ifndef NS_TESTS_NAV_WRITER_H
#define NS_TESTS_NAV_WRITER_H

#include "tests/support/support.h"

/* Areas have the ids 1, 2, ... in order. */
typedef struct NavArea {
    float x0, y0, x1, y1, z;
    int north, east, south, west; /* the id of a linked area, or 0 */
    int flags;
    float east_rise;
} NavArea;

typedef struct NavFile {
    int version, subversion; /* version 0 means 16 */
    int layout;              /* whose game data to write: usually the subversion */
    NavArea areas[12];       /* up to the first with no x1 */
    struct {
        NsVec3 bottom, top;
        int direction, bottom_area, top_area;
    } ladder; /* if it has a bottom area */
} NavFile;

typedef struct NavBytes {
    uint8_t bytes[4096];
    size_t size;
} NavBytes;

NavBytes nav_bytes(const NavFile *file);
const char *write_nav(const char *name, const NavFile *file);

#endif

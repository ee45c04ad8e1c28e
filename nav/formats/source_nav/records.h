/* A Source .nav file as it is stored, before its ids are resolved. */
#ifndef NS_FORMATS_SOURCE_NAV_RECORDS_H
#define NS_FORMATS_SOURCE_NAV_RECORDS_H

#include "nav/base/reader.h"

enum { NS_NAV_NORTH, NS_NAV_EAST, NS_NAV_SOUTH, NS_NAV_WEST, NS_NAV_SIDES };
enum { NS_NAV_VISIBLE_BYTES = 5, NS_NAV_APPROACH_BYTES = 14 };
enum { NS_NAV_TOP_EXITS = 3, NS_NAV_BOTTOM = 4, NS_NAV_LADDER_AREAS };

/* An area's lists, in the file's order. The first four are the links on each side. */
enum {
    NS_NAV_HIDING_SPOTS = NS_NAV_SIDES,
    NS_NAV_APPROACHES,
    NS_NAV_ENCOUNTERS,
    NS_NAV_LADDERS_UP,
    NS_NAV_LADDERS_DOWN,
    NS_NAV_VISIBLE,
    NS_NAV_TRAILING_APPROACHES,
    NS_NAV_LISTS
};

/* Records that stay in the file's bytes, after their count. Zeroed if the version has none. */
typedef struct NsNavList {
    size_t offset, size;
    int count, count_size;
} NsNavList;

/* The sizes in bytes that depend on the version. */
typedef struct NsNavSizes {
    size_t flags, hiding_spot, encounter, encounter_spot;
} NsNavSizes;

typedef struct NsNavArea {
    size_t offset, end;
    uint32_t id, flags;
    NsVec3 north_west, south_east;
    float north_east_z, south_west_z;
    NsNavList lists[NS_NAV_LISTS];
    uint32_t visible_inherited_from;
} NsNavArea;

typedef struct NsNavLadder {
    uint32_t id;
    NsVec3 top, bottom;
    uint32_t direction;
    size_t areas_offset;
    uint32_t
        areas[NS_NAV_LADDER_AREAS]; /* at the top forward, left, right and behind; the bottom */
} NsNavLadder;

typedef struct NsNavRecords {
    uint32_t version, subversion;
    uint32_t bsp_size; /* of the map that it was made for; 0 if it is not stored */
    NsNavSizes sizes;
    bool sees_by_index; /* lists of visible areas give their places in the file, not their ids */
    NsNavArea *areas;
    NsNavLadder *ladders;
    int area_count, ladder_count;
    size_t stray_bytes; /* after the last area, which only a GoldSrc mesh may have */
} NsNavRecords;

/* The records live in `arena`, and refer into `file`. */
bool ns_nav_parse(NsArena *arena, const NsFile *file, NsNavRecords *records, NsError *error);

#endif

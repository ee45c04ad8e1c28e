/* Where things are in an AAS file, for its reader and its editor alone. */
#ifndef NS_FORMATS_QUAKE3_AAS_LAYOUT_H
#define NS_FORMATS_QUAKE3_AAS_LAYOUT_H

#include "nav/formats/quake3/lumps.h"
#include "nav/map/edit.h"

enum { PLANES = 2, AREAS = 7, SETTINGS = 8, LINKS = 9, NODES = 10, PORTALS = 11, LUMP_COUNT = 14 };
enum { PLAIN_VERSION = 4, SCRAMBLED_VERSION = 5, SCRAMBLE_FACTOR = 119 };
enum { VERSION_AT = 4, CHECKSUM_AT = 8, PORTAL_CLUSTERS_AT = 4, LINKS_PER_AREA_MAX = 4096 };
enum { HEADER_BYTES = 124, AREA_BOUNDS_AT = 12, SETTINGS_LINKS_AT = 20, TRAVEL_MASK = 0xFFFFFF };
enum { SETTINGS_BYTES = 28, LINK_BYTES = 44 };
enum { GROUNDED = 1, LIQUID = 4, DISABLED = 8, BRIDGE = 16, STANDING = 2, MODEL_SHIFT = 24 };

typedef struct NsAasParser {
    NsReader in;
    NsLump lumps[LUMP_COUNT];
    int version;
    NsAas *aas;
} NsAasParser;

/* Release the parser's `aas`, even after a failure. */
bool ns_aas_parse(NsAasParser *parser, const NsFile *file, NsArena *scratch, NsError *error);

/* Scrambles the header of a version that has it so, or else unscrambles it. */
void ns_aas_scramble(uint8_t *header, size_t size);

bool ns_aas_edit(NsArena *arena, const NsFile *file, const NsEdit *edits, int count, NsFile *edited,
                 NsError *error);

#endif

/* Spots in words, and as a document. Texts live in the arena. */
#ifndef NS_REPORT_SPOTS_WORDS_H
#define NS_REPORT_SPOTS_WORDS_H

#include "sim/report/document/writers.h"
#include "sim/report/spots/spots.h"

extern const char *const NS_SPOT_KIND_NAMES[NS_SPOT_KINDS];

/* "stuck, stall or fall" */
const char *ns_spot_kinds_in_words(const NsResults *results);

typedef struct NsMarkNames {
    const char *status, *detail; /* for programs */
    const char *words;
} NsMarkNames;

extern const NsMarkNames NS_SPOT_MARK_NAMES[NS_SPOT_MARKS];

/* In the map's own coordinates, rounded to a small part of a u. */
void ns_spot_coordinates(const NsSpots *spots, int map, NsVec3 point, double *coordinates);

/* Console commands. The second is NULL unless the profile's console is Quake III's. */
const char *ns_spot_setpos(NsArena *arena, const NsSpots *spots, const NsSpot *spot);
const char *ns_spot_setviewpos(NsArena *arena, const NsSpots *spots, const NsSpot *spot);

/* The first of those, or "at (x, y, z)" on a level in metres, whose game has no such command. */
const char *ns_spot_locator(NsArena *arena, const NsSpots *spots, const NsSpot *spot);

/* "door leaf (door)"; NULL if the event blames nothing. */
const char *ns_spot_blame(NsArena *arena, const NsIncident *event);

/* The same of its typical event, or that bots go round in circles. */
const char *ns_spot_title(NsArena *arena, const NsSpot *spot);

/* "area 12, event 345 of master" */
const char *ns_spot_source(NsArena *arena, const NsSpots *spots, const NsSpot *spot);

/* All that a list says of the spot with this index. */
NsDocPlace ns_spot_place(NsArena *arena, const NsSpots *spots, int index);

/* "2 fixed, 1 better, 14 with no change shown", over one map or NS_EVERY_MAP. */
const char *ns_spots_changes(NsArena *arena, const NsSpots *spots, int map, int arm);

/* How the spots were found and marked, and what was left out. */
void ns_spots_add_notes(NsDocument *document, const NsSpots *spots);

/* The results' warnings, and what their maps cannot show. */
void ns_spots_add_map_notes(NsDocument *document, const NsSpots *spots);

/* Those that are listed. Release with ns_document_free. */
NsDocument ns_spots_document(const NsSpots *spots);
void ns_spots_write(const NsSpots *spots, const NsDocWriter *writer, FILE *out);

/* Part of the above: fills in the data and the records. */
void ns_spots_add_data(const NsSpots *spots, NsDocument *document);

/* Adds the rank, map, position and area, with which each spot's data begins. */
void ns_spot_add_location(cJSON *object, const NsSpots *spots, const NsSpot *spot, int rank);

#endif

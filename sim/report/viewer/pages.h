/* The viewer on stored results, for the pages of `report`, `spots` and `repair`. */
#ifndef NS_REPORT_VIEWER_PAGES_H
#define NS_REPORT_VIEWER_PAGES_H

#include "sim/report/spots/spots.h"
#include "sim/report/verdict/verdicts.h"
#include "sim/report/viewer/viewer.h"

/* What a page has from the layer above, which can load the maps and play a match again. */
typedef struct NsIllustrator {
    /* Shows each map that is at hand, and records the incidents of the first places. */
    void (*add)(NsViewer *view, const NsResults *results, const char *map_folder);
    const char *page_path;  /* NULL for standard output */
    const char *map_folder; /* where to look for the maps first; may be NULL */
} NsIllustrator;

/* Adds the results' maps and heat to a view that has only its places. The database's own ground
 * stands in for a map that is not at hand. */
void ns_viewer_add_results(NsViewer *view, const NsResults *results,
                           const NsIllustrator *illustrator);

/* The spot with this index, under the arm of its typical event and one that it is compared with. */
NsViewerPlace ns_viewer_place_of_spot(NsArena *arena, const NsSpots *spots, int index);

/* Adds the plot, the spots and the metrics' meanings. The document must have its sections. */
void ns_report_add_pictures(const NsReport *report, const NsIllustrator *illustrator,
                            NsDocument *document);

/* Those that are listed. */
void ns_spots_write_page(NsSpots *spots, const NsIllustrator *illustrator, FILE *out);

#endif

/* What the viewer is to show: maps, each as every arm has it, and numbered places on them. Tools
 * fill one in, and page/data.js reads it. Lengths are in u with z up. */
#ifndef NS_REPORT_VIEWER_VIEWER_H
#define NS_REPORT_VIEWER_VIEWER_H

#include "nav/map/map.h"
#include "sim/report/document/document.h"
#include "sim/study/store/results.h"

/* A page with more is slow to open. */
enum { NS_VIEWER_PLACES_MAX = 500 };

typedef struct NsViewerPlace {
    int rank, map; /* the first is that of the document's place */
    NsVec3 position;
    const char *title;
    const char *blocker; /* a solid of this name is picked out, if one is near; may be NULL */
    NsTone tone;
    bool has_target; /* which an arrow leads to */
    NsVec3 target;
    int arms[2];                /* to show it under; the same twice for one */
    const NsIncident *incident; /* to play, which is one of those arms'; may be NULL */
    cJSON *recording;           /* of that, which the view takes over */
} NsViewerPlace;

typedef struct NsViewer {
    cJSON *root;
    NS_LIST(NsViewerPlace) places;
} NsViewer;

/* An arm has one set of shapes for each. */
typedef enum NsViewerLayer { NS_VIEWER_SOLIDS, NS_VIEWER_FEATURES, NS_VIEWER_GROUND } NsViewerLayer;

NsViewer ns_viewer_begin(void);

/* Maps and their arms are numbered from 0, in the order that they are added. */
void ns_viewer_add_map(NsViewer *view, const char *name, NsFrame frame, float agent_height_u);
cJSON *ns_viewer_add_arm(NsViewer *view, int map, const char *name);
cJSON *ns_viewer_map(const NsViewer *view, int map);

/* Takes over `shapes`, from scenery.h, and gives a number for ns_viewer_show. Equal ones are kept
 * once. */
int ns_viewer_keep(NsViewer *view, cJSON *shapes);
void ns_viewer_show(NsViewer *view, int map, int arm, NsViewerLayer layer, int shapes);
bool ns_viewer_shows(const NsViewer *view, int map, int arm, NsViewerLayer layer);

/* The same, of ns_scenery_solids, with a note if they are made up. */
int ns_viewer_keep_solids(NsViewer *view, int map, const NsMap *loaded,
                          const struct NsCells *cells);

/* Adds a sentence that is shown with the map, unless it has that one already. */
void ns_viewer_add_note(NsViewer *view, int map, const char *note);

/* Time that was lost at a point. */
typedef struct NsHeatPoint {
    NsVec3 position;
    float amount;
} NsHeatPoint;

/* A zeroed list is empty. It grows with the ground that it covers, and not with the run. */
typedef struct NsHeatPoints {
    NsHeatPoint *items;
    int count, capacity;
    int summed_count; /* when those of each cell were last summed */
} NsHeatPoints;

void ns_heat_add(NsHeatPoints *losses, NsVec3 position, float amount);

/* Takes over `losses`, and sums them into a heat map. `unit` names their amounts. */
void ns_viewer_add_heat(NsViewer *view, int map, int arm, NsHeatPoints losses, const char *unit);

void ns_viewer_add_point(cJSON *object, const char *key, NsVec3 point);

/* Releases the view, and makes it the document's viewer. */
void ns_viewer_finish(NsViewer *view, NsDocument *document);

/* Part of that: takes over the data, and gives the viewer as HTML. Release with free. */
char *ns_viewer_html(cJSON *data);

#endif

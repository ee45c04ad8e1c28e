#include "sim/tools/repair/page.h"

#include <string.h>

#include "sim/report/document/html.h"
#include "sim/report/viewer/scenery.h"
#include "sim/tools/replay/recording/illustrate.h"

/* The arm's incident that is nearest the trap, and has its blocker; NULL if none is near. */
static const NsIncident *incident_at(const NsResults *results, const NsMeshTrap *trap, int arm)
{
    const NsIncident *nearest = NULL;
    float least_u = NS_SPOT_RADIUS_U;
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *event = ns_incident_at(results, i);
        const float distance_u = ns_distance(event->position, trap->position);
        if (event->arm == arm && event->has_position && distance_u < least_u &&
            event->kind != NS_INCIDENT_ACTION && event->kind != NS_INCIDENT_NO_PATH &&
            (trap->blocker == NULL ||
             (event->blocker != NULL && strcmp(event->blocker, trap->blocker) == 0))) {
            nearest = event;
            least_u = distance_u;
        }
    }
    return nearest;
}

/* In the document's order. A cure is shown by the trouble that the old mesh had, and a trap that is
 * left by the new one's. `results` are empty if there was no confirming run. */
static void add_trap(NsViewer *view, const NsMeshTrap *trap, bool is_cured,
                     const NsResults *results, NsArena *arena)
{
    const char *blame = trap->blocker != NULL ? trap->blocker : trap->cause;
    const NsViewerPlace place = {.rank = view->places.count + 1,
                                 .position = trap->position,
                                 .title = ns_arena_printf(arena, "%s: %s",
                                                          is_cured ? "edited" : "not cured",
                                                          blame != NULL ? blame : "a trap"),
                                 .blocker = trap->blocker,
                                 .tone = is_cured ? NS_TONE_PLAIN : NS_TONE_WARY,
                                 .arms = {0, results->arms.count > 1},
                                 .incident = incident_at(results, trap, is_cured ? 0 : 1)};
    NS_PUSH(view->places, place);
}

static void add_map(NsViewer *view, const NsRepair *repair, const NsMapSource *source,
                    const NsAgent *agent)
{
    NsMap map;
    NsError error;
    ns_viewer_add_map(view, repair->map_name, repair->frame, agent->height_u);
    ns_viewer_add_arm(view, 0, repair->arm_name);
    if (!ns_map_load(&map, source, agent, &error)) {
        ns_viewer_add_note(view, 0, error.message);
        return;
    }
    ns_viewer_show(view, 0, 0, NS_VIEWER_SOLIDS, ns_viewer_keep_solids(view, 0, &map, map.cells));
    ns_viewer_show(view, 0, 0, NS_VIEWER_FEATURES,
                   ns_viewer_keep(view, ns_scenery_features(&map, NULL)));
    ns_viewer_show(view, 0, 0, NS_VIEWER_GROUND,
                   ns_viewer_keep(view, ns_scenery_mesh(&map.mesh, agent, NULL, 0)));
    ns_map_free(&map);
}

void ns_repair_write_page(FILE *out, const NsRepair *repair, const NsConfirmation *confirmation,
                          const char *written, const NsMapSource *source, const NsAgent *agent)
{
    NsDocument document = ns_repair_document(repair, confirmation, written);
    NsResults results = {0};
    NsError ignored;
    const bool has_run = confirmation->report != NULL &&
                         ns_results_load(&results, confirmation->report->results->path,
                                         NS_LOAD_INCIDENTS | NS_LOAD_GROUND, &ignored);
    if (!has_run) {
        ns_results_free(&results);
    }
    NsViewer view = ns_viewer_begin();
    for (int i = 0; i < repair->cures.count; i++) {
        add_trap(&view, &repair->cures.items[i].trap, true, &results, &document.arena);
    }
    for (int i = 0; i < repair->uncured.count; i++) {
        add_trap(&view, &repair->uncured.items[i].trap, false, &results, &document.arena);
    }
    if (has_run) {
        ns_viewer_add_results(&view, &results, &(NsIllustrator){.add = ns_illustrate});
    } else {
        add_map(&view, repair, source, agent);
    }
    ns_viewer_finish(&view, &document);
    ns_html_write_page(out, "navsweep repair", &document);
    ns_results_free(&results);
    ns_document_free(&document);
}

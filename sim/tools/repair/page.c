#include "sim/tools/repair/page.h"

#include "sim/report/document/html.h"
#include "sim/report/viewer/scenery.h"
#include "sim/tools/replay/recording/illustrate.h"

/* In the document's order. `spots` may be NULL. */
static void add_trap(NsViewer *view, const NsMeshTrap *trap, bool is_cured, const NsSpots *spots,
                     NsArena *arena)
{
    const char *blame = trap->blocker != NULL ? trap->blocker : trap->cause;
    NsViewerPlace place = {.rank = view->places.count + 1,
                           .position = trap->position,
                           .title = ns_arena_printf(arena, "%s: %s", is_cured ? "edited" : "left",
                                                    blame != NULL ? blame : "a trap"),
                           .blocker = trap->blocker,
                           .tone = is_cured ? NS_TONE_PLAIN : NS_TONE_WARY,
                           .arms = {0, spots != NULL}};
    /* The worst of the confirming run's spots there has an incident to play. */
    for (int i = 0; spots != NULL && i < spots->list.count && place.incident == NULL; i++) {
        const NsSpot *spot = &spots->list.items[i];
        if (ns_within(spot->centre, trap->position, NS_SPOT_RADIUS_U) ||
            ns_within(spot->standpoint, trap->position, NS_SPOT_RADIUS_U)) {
            place.incident = spot->typical;
        }
    }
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
    NsSpots spots = {0};
    NsError ignored;
    const bool has_run = confirmation->report != NULL &&
                         ns_results_load(&results, confirmation->report->results->path,
                                         NS_LOAD_INCIDENTS | NS_LOAD_GROUND, &ignored);
    if (has_run) {
        ns_spots_find(&spots, &results, 0);
    }
    NsViewer view = ns_viewer_begin();
    for (int i = 0; i < repair->cures.count; i++) {
        add_trap(&view, &repair->cures.items[i].trap, true, has_run ? &spots : NULL,
                 &document.arena);
    }
    for (int i = 0; i < repair->uncured.count; i++) {
        add_trap(&view, &repair->uncured.items[i].trap, false, has_run ? &spots : NULL,
                 &document.arena);
    }
    if (has_run) {
        ns_viewer_add_results(&view, &results, &(NsIllustrator){.add = ns_illustrate});
    } else {
        add_map(&view, repair, source, agent);
    }
    ns_viewer_finish(&view, &document);
    ns_html_write_page(out, "navsweep repair", &document);
    ns_spots_free(&spots);
    ns_results_free(&results);
    ns_document_free(&document);
}

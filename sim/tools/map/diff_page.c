/* A diff as a page: both meshes side by side in the viewer, with a numbered place for each change.
 */
#include <string.h>

#include "sim/report/document/html.h"
#include "sim/report/viewer/scenery.h"
#include "sim/report/viewer/viewer.h"
#include "sim/tools/map/diff.h"

typedef struct Page {
    const NsMeshDiff *diff;
    NsDocument document;
    NsViewer view;
    int change_count;
} Page;

static void add_place(Page *page, NsVec3 position, const char *title)
{
    if (++page->change_count <= NS_VIEWER_PLACES_MAX) {
        NS_PUSH(page->view.places, ((NsViewerPlace){.rank = page->change_count,
                                                    .position = position,
                                                    .title = title,
                                                    .arms = {NS_OLD, NS_NEW}}));
    }
}

/* An area on both sides is listed once. Those that are only cut off or joined come last, as one
 * edit can do that to thousands. */
static void add_areas(Page *page, bool only_reach)
{
    const NsMeshDiff *diff = page->diff;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < diff->graphs[side].boxes.areas.count; i++) {
            const NsArea *area = ns_graph_area(&diff->graphs[side], i);
            const bool has_twin = diff->areas[side][i].twin != NS_NO_AREA;
            const char *change = ns_scenery_area_change(diff, side, i);
            if (change != NULL && (side == NS_NEW || !has_twin) &&
                only_reach == (has_twin && !ns_diff_area_changed(diff, side, i))) {
                add_place(page, area->centre,
                          ns_arena_printf(&page->document.arena, "area %u %s", area->id, change));
            }
        }
    }
}

/* Those that come and go with an area are left to it. */
static void add_links(Page *page)
{
    const NsMeshDiff *diff = page->diff;
    for (int i = 0; i < diff->links.count; i++) {
        const NsLinkDiff *both = &diff->links.items[i];
        const int side = both->links[NS_NEW].count > 0 ? NS_NEW : NS_OLD;
        const NsGraph *graph = &diff->graphs[side];
        const NsGraphLink *link = &graph->links.items[both->links[side].first];
        if (diff->areas[side][link->from].twin != NS_NO_AREA &&
            diff->areas[side][link->to].twin != NS_NO_AREA) {
            add_place(page, link->start,
                      ns_arena_printf(&page->document.arena, "%s, from area %u to %u",
                                      ns_scenery_link_change(both),
                                      ns_graph_area(graph, link->from)->id,
                                      ns_graph_area(graph, link->to)->id));
        }
    }
}

/* The same words as the text has. Release with free. */
static char *summary_of(const NsMapDiff *diff)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = ns_allocated(open_memstream(&text, &size));
    cJSON *data = ns_map_diff_data(diff);
    ns_map_diff_write_text(out, data, diff->either->frame, NS_VIEWER_PLACES_MAX);
    cJSON_Delete(data);
    fclose(out);
    return ns_allocated(text);
}

void ns_map_diff_write_page(FILE *out, const NsMapDiff *diff, const char *title,
                            const NsAgent *agent)
{
    Page page = {&diff->meshes, {.title = title}, ns_viewer_begin(), 0};
    ns_viewer_add_map(&page.view, diff->either->name, diff->either->frame, agent->height_u);
    for (int side = 0; side < 2; side++) {
        ns_viewer_add_arm(&page.view, 0, side == NS_OLD ? "old" : "new");
        ns_viewer_show(&page.view, 0, side, NS_VIEWER_GROUND,
                       ns_viewer_keep(&page.view, ns_scenery_mesh(&diff->maps[side].mesh, agent,
                                                                  &diff->meshes, side)));
    }
    add_areas(&page, false);
    add_links(&page);
    add_areas(&page, true);
    char *rest = NULL;
    char *text = ns_arena_keep(&page.document.arena, summary_of(diff));
    for (const char *line = strtok_r(text, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        NsTextList *list =
            page.document.summary.count == 0 ? &page.document.summary : &page.document.notes;
        NS_PUSH(*list, line);
    }
    if (page.change_count > NS_VIEWER_PLACES_MAX) {
        NS_SAY(&page.document, summary, "All %d changes are drawn, and the first %d are numbered.",
               page.change_count, NS_VIEWER_PLACES_MAX);
    }
    ns_viewer_finish(&page.view, &page.document);
    ns_html_write_page(out, "navsweep map diff", &page.document);
    ns_document_free(&page.document);
}

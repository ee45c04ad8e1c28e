/* What differs between two meshes, over the ground that does not. */
#include "sim/report/drawing/plot/panel.h"
#include "sim/report/drawing/plot/plot.h"
#include "sim/report/drawing/plot/sheet.h"

static const float MARGIN_U = 64.0f;

/* A smaller area gets a ring, or it would be missed. */
static const float EASILY_SEEN_PX = 6.0f;
static const float RING_PX = 8.0f;

typedef struct Picture {
    const NsMeshDiff *diff;
    NsStoreys storeys;
    int shown[NS_STOREYS_MAX]; /* the storey on each panel */
} Picture;

static int storey_of(const Picture *picture, int side, int area)
{
    const NsGraph *graph = &picture->diff->graphs[side];
    const NsRange pieces = graph->pieces[area];
    return pieces.count > 0
               ? ns_storey_of(&picture->storeys, ns_mesh_area(graph->source, pieces.first))
               : ns_storey_at(&picture->storeys, ns_graph_area(graph, area)->bounds.min.z);
}

/* NS_INK_COUNT if its twin stands for it. */
static NsInk ink_of(const NsMeshDiff *diff, int side, int index)
{
    const NsAreaDiff *area = &diff->areas[side][index];
    if (area->is_cut_off && (side == NS_OLD || area->twin != NS_NO_AREA)) {
        return side == NS_OLD ? NS_INK_CUT_OFF : NS_INK_JOINED;
    }
    if (area->twin == NS_NO_AREA) {
        return side == NS_OLD ? NS_INK_REMOVED : NS_INK_ADDED;
    }
    if (diff->areas[1 - side][area->twin].is_cut_off) {
        return NS_INK_COUNT;
    }
    if (side == NS_OLD) {
        return area->is_reshaped ? NS_INK_OLD_SHAPE : NS_INK_COUNT;
    }
    return ns_diff_area_changed(diff, side, index) ? NS_INK_CHANGED : NS_INK_UNCHANGED;
}

static void trace(NsCanvas *canvas, const NsGraph *graph, int area)
{
    for (int i = 0; i < graph->pieces[area].count; i++) {
        const NsArea *piece = ns_mesh_area(graph->source, graph->pieces[area].first + i);
        ns_canvas_polygon(canvas, piece->corners, piece->corner_count);
    }
}

static void draw_area(NsCanvas *canvas, const NsGraph *graph, int index, NsInk ink)
{
    const NsArea *area = ns_graph_area(graph, index);
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    const bool stands_out = ink != NS_INK_UNCHANGED && ink != NS_INK_OLD_SHAPE;
    if (graph->pieces[index].count == 0 && !stands_out) {
        return;
    }
    ns_canvas_begin(canvas, ink, NULL);
    trace(canvas, graph, index);
    if (graph->pieces[index].count == 0) {
        ns_canvas_box(canvas, area->bounds);
    }
    ns_canvas_end(canvas, "area %u", area->id);
    if (stands_out && ns_max(size.x, size.y) * canvas->px_per_u < EASILY_SEEN_PX) {
        ns_canvas_begin(canvas, ink, "none");
        ns_canvas_circle(canvas, area->centre, RING_PX / canvas->px_per_u);
        ns_canvas_end(canvas, "area %u", area->id);
    }
}

/* The side that names the links, and the first of them. */
static const NsGraphLink *first_link(const NsMeshDiff *diff, const NsLinkDiff *both, int *side)
{
    *side = both->links[NS_NEW].count > 0 ? NS_NEW : NS_OLD;
    return &diff->graphs[*side].links.items[both->links[*side].first];
}

static void draw_link(const Picture *picture, NsCanvas *canvas, const NsLinkDiff *both, int storey)
{
    const NsMeshDiff *diff = picture->diff;
    int side = 0;
    const NsGraphLink *link = first_link(diff, both, &side);
    /* Those that come and go with an area would hide it. */
    if (diff->areas[side][link->from].twin == NS_NO_AREA ||
        diff->areas[side][link->to].twin == NS_NO_AREA ||
        storey_of(picture, side, link->from) != storey) {
        return;
    }
    const NsArea *from = ns_graph_area(&diff->graphs[side], link->from);
    const NsArea *to = ns_graph_area(&diff->graphs[side], link->to);
    ns_canvas_begin(canvas,
                    side == NS_OLD                   ? NS_INK_LINK_REMOVED
                    : both->links[NS_OLD].count == 0 ? NS_INK_LINK_ADDED
                                                     : NS_INK_LINK_CHANGED,
                    NULL);
    ns_canvas_arrow(canvas, link->start, link->end, ns_heading(from->centre, to->centre));
    ns_canvas_end(canvas, "link %u:%u", from->id, to->id);
}

static void draw(const void *context, NsCanvas *canvas, int panel)
{
    const Picture *picture = context;
    const NsMeshDiff *diff = picture->diff;
    const int storey = picture->shown[panel];
    if (storey > 0) {
        ns_canvas_begin(canvas, NS_INK_LOWER_STOREY, NULL);
        for (int i = 0; i < diff->graphs[NS_NEW].boxes.areas.count; i++) {
            if (storey_of(picture, NS_NEW, i) < storey) {
                trace(canvas, &diff->graphs[NS_NEW], i);
            }
        }
        ns_canvas_end(canvas, "a lower storey");
    }
    for (NsInk ink = NS_INK_UNCHANGED; ink <= NS_INK_OLD_SHAPE; ink++) {
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < diff->graphs[side].boxes.areas.count; i++) {
                if (ink_of(diff, side, i) == ink && storey_of(picture, side, i) == storey) {
                    draw_area(canvas, &diff->graphs[side], i, ink);
                }
            }
        }
    }
    for (int i = 0; i < diff->links.count; i++) {
        draw_link(picture, canvas, &diff->links.items[i], storey);
    }
}

static void write_heading(const void *context, NsCanvas *canvas, int panel)
{
    const Picture *picture = context;
    ns_write_storey_heading(canvas, &picture->storeys, picture->shown[panel]);
    const NsStorey *storey = &picture->storeys.items[picture->shown[panel]];
    fprintf(canvas->out, "<text x=\"232\" y=\"-8\">to %.10g</text>\n",
            ns_canvas_height(canvas, storey->high_z));
}

/* Those on which something differs, or else all. Returns how many. */
static int choose_storeys(Picture *picture)
{
    const NsMeshDiff *diff = picture->diff;
    unsigned differ = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < diff->graphs[side].boxes.areas.count; i++) {
            const NsInk ink = ink_of(diff, side, i);
            differ |= ink != NS_INK_COUNT && ink != NS_INK_UNCHANGED
                          ? 1U << storey_of(picture, side, i)
                          : 0;
        }
    }
    for (int i = 0, side = 0; i < diff->links.count; i++) {
        const NsGraphLink *link = first_link(diff, &diff->links.items[i], &side);
        differ |= 1U << storey_of(picture, side, link->from);
    }
    int count = 0;
    for (int i = 0; i < picture->storeys.count; i++) {
        if (differ == 0 || differ >> i & 1U) {
            picture->shown[count++] = i;
        }
    }
    return count;
}

void ns_plot_diff(FILE *out, const NsMeshDiff *diff, const char *subtitle, NsFrame frame,
                  const NsAgent *agent)
{
    NS_LIST(NsArea) ground = {0};
    NsBox view = ns_box_empty();
    for (int side = 0; side < 2; side++) {
        const NsMesh *mesh = diff->graphs[side].source;
        for (int i = 0; i < mesh->areas.count; i++) {
            NS_PUSH(ground, *ns_mesh_area(mesh, i));
            view = ns_box_union(view, ns_mesh_area(mesh, i)->bounds);
        }
    }
    Picture picture = {
        diff, ns_find_storeys(ground.items, ground.count, agent->crouch_height_u), {0}};
    free(ground.items);
    const NsSheet sheet = {.title = NS_DIFF_TITLE,
                           .subtitle = subtitle,
                           .frame = frame,
                           .view = ns_box_grown(view, MARGIN_U, 0.0f),
                           .panel_kind = "panel",
                           .count = choose_storeys(&picture),
                           .draw = draw,
                           .write_heading = write_heading,
                           .context = &picture};
    ns_sheet_write(&sheet, out);
}

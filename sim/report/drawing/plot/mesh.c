/* A storey's areas and links. */
#include "nav/plan/shortest.h"
#include "sim/report/drawing/plot/panel.h"

static const float LABEL_MIN_PX = 5.0f;
static const float LABEL_MAX_PX = 8.0f;

NsColour ns_height_colour(float share)
{
    static const NsVec3 STOPS[3] = {{240, 247, 218}, {169, 220, 197}, {106, 168, 214}};
    const float along = 2 * ns_clamp(share, 0.0f, 1.0f);
    const int stop = along > 1.0f;
    const NsVec3 mixed = ns_lerp(STOPS[stop], STOPS[stop + 1], along - (float)stop);
    NsColour colour;
    snprintf(colour.text, sizeof colour.text, "#%02x%02x%02x", (uint8_t)mixed.x, (uint8_t)mixed.y,
             (uint8_t)mixed.z);
    return colour;
}

void ns_draw_lower_storeys(const NsPanel *panel)
{
    const NsMesh *mesh = &panel->map->mesh;
    ns_canvas_begin(panel->canvas, NS_INK_LOWER_STOREY, NULL);
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        if (ns_storey_of(panel->storeys, area) < panel->storey) {
            ns_canvas_polygon(panel->canvas, area->corners, area->corner_count);
        }
    }
    ns_canvas_end(panel->canvas, "a lower storey");
}

static void draw_area(const NsPanel *panel, int index, NsInk ink)
{
    NsCanvas *canvas = panel->canvas;
    const NsArea *area = ns_mesh_area(&panel->map->mesh, index);
    const NsStorey *storey = &panel->storeys->items[panel->storey];
    const float span_u = ns_max(storey->high_z - storey->low_z, panel->agent->step_u);
    const NsColour colour = ns_height_colour((area->centre.z - storey->low_z) / span_u);
    const NsCoordinates own = ns_canvas_coordinates(canvas, area->centre);
    static const char *const REACHES[] = {[NS_REACH_STRANDED] = ", with no way back",
                                          [NS_REACH_OUTSIDE] = ", which cannot be reached",
                                          [NS_REACH_INSIDE] = ""};
    ns_canvas_begin(canvas, ink, ink == NS_INK_AREA ? colour.text : NULL);
    ns_canvas_polygon(canvas, area->corners, area->corner_count);
    ns_canvas_end(canvas, "area %u at %.10g,%.10g,%.10g%s%s%s", area->id, own.axes[0], own.axes[1],
                  own.axes[2], area->flags & NS_AREA_CROUCH ? ", crouch" : "",
                  area->flags & NS_AREA_STAIRS ? ", stairs" : "", REACHES[panel->reach[index]]);
}

/* Its id, if there is room to read it. */
static void label_area(const NsPanel *panel, const NsArea *area)
{
    char id[16];
    const float ems = 0.62f * (float)snprintf(id, sizeof id, "%u", area->id);
    float size_px = LABEL_MAX_PX;
    for (int i = 0; i < area->corner_count; i++) {
        const NsVec3 outward = ns_area_outward(area, i);
        const float room_px =
            ns_dot(outward, ns_sub(area->corners[i], area->centre)) * panel->canvas->px_per_u;
        size_px = ns_min(size_px,
                         1.7f * room_px / ns_max(ems * fabsf(outward.x) + fabsf(outward.y), 0.1f));
    }
    if (size_px >= LABEL_MIN_PX) {
        const NsVec3 pixel = ns_canvas_pixel(panel->canvas, area->centre);
        fprintf(panel->canvas->out,
                "<text class=\"id\" x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\">%s</text>\n",
                (double)pixel.x, pixel.y + 0.35 * size_px, (double)size_px, id);
    }
}

static bool is_covered(const NsPanel *panel, const NsArea *area)
{
    const NsMesh *mesh = &panel->map->mesh;
    NsAreaQuery query = ns_area_query(&mesh->index, ns_box(area->centre, area->centre));
    for (int i; (i = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const NsArea *other = ns_mesh_area(mesh, i);
        if (other->centre.z > area->centre.z && ns_panel_has_area(panel, i) &&
            ns_area_contains(other, area->centre)) {
            return true;
        }
    }
    return false;
}

typedef struct Layered {
    float z;
    int area;
} Layered;

static int compare_heights(const void *a, const void *b)
{
    const Layered *first = a;
    const Layered *second = b;
    return first->z != second->z ? NS_ORDER(first->z, second->z)
                                 : NS_ORDER(first->area, second->area);
}

void ns_draw_areas(const NsPanel *panel)
{
    static const NsInk INKS[] = {[NS_REACH_STRANDED] = NS_INK_AREA_STRANDED,
                                 [NS_REACH_OUTSIDE] = NS_INK_AREA_OUTSIDE,
                                 [NS_REACH_INSIDE] = NS_INK_AREA};
    const NsMesh *mesh = &panel->map->mesh;
    NS_LIST(Layered) order = {0};
    for (int i = 0; i < mesh->areas.count; i++) {
        if (ns_panel_has_area(panel, i)) {
            NS_PUSH(order, ((Layered){ns_mesh_area(mesh, i)->centre.z, i}));
        }
    }
    ns_sort(order.items, order.count, sizeof(Layered), compare_heights);
    for (int i = 0; i < order.count; i++) {
        draw_area(panel, order.items[i].area, INKS[panel->reach[order.items[i].area]]);
    }
    for (int i = 0; i < order.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, order.items[i].area);
        if (is_covered(panel, area)) {
            draw_area(panel, order.items[i].area, NS_INK_AREA_COVERED);
        } else {
            label_area(panel, area);
        }
    }
    free(order.items);
}

static bool has_way_back(const NsPanel *panel, const NsLink *link)
{
    const NsMesh *mesh = &panel->map->mesh;
    for (int i = 0; i < ns_mesh_area(mesh, link->to)->link_count; i++) {
        const NsLink *back = ns_mesh_link(mesh, link->to, i);
        if (back->to == link->from && ns_link_passable(back, panel->agent)) {
            return true;
        }
    }
    return false;
}

/* NS_INK_COUNT for a link that is plain from the areas alone, or that the agent never takes.
 * Ladders and triggers are drawn once, however many links they have. */
static NsInk ink_of(const NsPanel *panel, const NsLink *link)
{
    const bool starts_here = ns_panel_has_area(panel, link->from);
    const bool ends_here = ns_panel_has_area(panel, link->to);
    if (!starts_here || link->ladder != NS_NO_LADDER ||
        (ns_link_carries(link) && panel->map->triggers.count > 0)) {
        return NS_INK_COUNT;
    }
    if (!ns_link_passable(link, panel->agent)) {
        return link->closed ? NS_INK_CLOSED_LINK : NS_INK_COUNT;
    }
    if (ns_link_carries(link)) {
        return link->kind == NS_LINK_TELEPORT ? NS_INK_TELEPORTER : NS_INK_JUMP_PAD;
    }
    if (link->kind == NS_LINK_RIDE) {
        return NS_INK_RIDE;
    }
    /* Those along the bottom of a pool would hide it. */
    if (link->kind == NS_LINK_SWIM) {
        return link->rise_u > panel->agent->step_u ? NS_INK_SWIM : NS_INK_COUNT;
    }
    return !has_way_back(panel, link)                                   ? NS_INK_ONE_WAY
           : link->gap_u > NS_GAP_MIN_U || link->kind != NS_LINK_PORTAL ? NS_INK_GAP
           : ends_here                                                  ? NS_INK_COUNT
                                                                        : NS_INK_STOREY_LINK;
}

void ns_draw_links(const NsPanel *panel)
{
    NsCanvas *canvas = panel->canvas;
    const NsMesh *mesh = &panel->map->mesh;
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        const NsInk ink = ink_of(panel, link);
        if (ink == NS_INK_COUNT) {
            continue;
        }
        const NsArea *to = ns_mesh_area(mesh, link->to);
        const NsVec3 middle = ns_lerp(link->portal[0], link->portal[1], 0.5f);
        ns_canvas_begin(canvas, ink, NULL);
        if (link->kind != NS_LINK_PORTAL) {
            ns_canvas_arrow(canvas, middle, link->arrival, link->outward);
        } else if (ink == NS_INK_ONE_WAY || ink == NS_INK_GAP) {
            ns_canvas_arrow(canvas, middle, ns_area_nearest(to, middle), link->outward);
        } else {
            ns_canvas_line(canvas, link->portal[0], link->portal[1]);
        }
        const char *kind = ns_leap_name(link, panel->agent);
        ns_canvas_end(canvas, "%s from area %u to area %u on storey %d, rising %s",
                      kind != NULL ? kind : "walk", ns_mesh_area(mesh, link->from)->id, to->id,
                      ns_storey_of(panel->storeys, to) + 1,
                      ns_canvas_rise(canvas, link->rise_u).text);
    }
}

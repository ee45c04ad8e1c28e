/* A track or an arena from above: the routes' widths, the outlines, and then the lines. */
#include "sim/report/drawing/pictures/ground.h"

enum { ARROWS = 12, ARROW_PX = 16 };

NsBox ns_track_bounds(const NsGround *ground)
{
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < ground->route_count; i++) {
        for (int k = 0; k < ground->routes[i].point_count; k++) {
            const NsRoutePoint *point = &ground->routes[i].points[k];
            bounds = ns_box_union(bounds, ns_box_grown(ns_box(point->position, point->position),
                                                       fabsf(point->width_u) / 2.0f, 0.0f));
        }
    }
    for (int i = 0; i < ground->outline_count; i++) {
        const NsOutline *outline = &ground->outlines[i];
        if (ground->route_count == 0 && ground->area_count == 0) {
            bounds =
                ns_box_union(bounds, ns_box_of_points(outline->corners, outline->corner_count));
        }
    }
    return bounds;
}

/* A stroke for each run of one width. Their round ends join them. */
static void draw_width(NsCanvas *canvas, const NsResultRoute *route)
{
    int open_px = -1;
    for (int i = 0; i < route->point_count - 1; i++) {
        const int size_px = (int)lroundf(fabsf(route->points[i].width_u) * canvas->px_per_u);
        if (size_px != open_px) {
            fputs(i > 0 ? "\"/>" : "", canvas->out);
            ns_markup(canvas->out, "<path class=\"width\" stroke-width=\"%d\" d=\"", size_px);
            ns_canvas_move(canvas, route->points[i].position);
            open_px = size_px;
        }
        ns_canvas_line_on(canvas, route->points[i + 1].position);
    }
    ns_markup(canvas->out, "\"/>\n");
}

static void add_arrows(NsCanvas *canvas, const NsResultRoute *route)
{
    const NsRoutePoint *points = route->points;
    float length_u = 0.0f;
    for (int i = 1; i < route->point_count; i++) {
        length_u += ns_distance_2d(points[i - 1].position, points[i].position);
    }
    const float size_u = ARROW_PX / canvas->px_per_u;
    float along_u = 0.0f;
    for (int i = 1, arrow = 0; i < route->point_count; i++) {
        along_u += ns_distance_2d(points[i - 1].position, points[i].position);
        const NsVec3 heading = ns_heading(points[i - 1].position, points[i].position);
        for (; arrow < ARROWS && ((float)arrow + 0.5f) * length_u / ARROWS < along_u; arrow++) {
            const NsVec3 tip = ns_along(points[i].position, heading,
                                        ((float)arrow + 0.5f) * length_u / ARROWS - along_u);
            ns_canvas_chevron(canvas, tip, heading, 1.5f * size_u, size_u);
        }
    }
}

void ns_draw_track(NsCanvas *canvas, const NsGround *ground)
{
    for (int i = 0; i < ground->route_count; i++) {
        draw_width(canvas, &ground->routes[i]);
    }
    ns_draw_outlines(canvas, ground, (NsSpan){-INFINITY, INFINITY});
    for (int i = ground->route_count - 1; i >= 0; i--) {
        const NsResultRoute *route = &ground->routes[i];
        ns_markup(canvas->out, "<path class=\"route%s\" d=\"", i > 0 ? " lesser" : "");
        for (int k = 0; k < route->point_count; k++) {
            (k == 0 ? ns_canvas_move : ns_canvas_line_on)(canvas, route->points[k].position);
        }
        if (i == 0) {
            add_arrows(canvas, route);
        }
        ns_markup(canvas->out, "\"/>\n");
    }
}

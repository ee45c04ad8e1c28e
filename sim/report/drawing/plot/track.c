/* A track's routes, checkpoints and grid, or an arena. */
#include "sim/parts/bodies/car/car.h"
#include "sim/report/document/escape.h"
#include "sim/report/drawing/features.h"
#include "sim/report/drawing/plot/panel.h"
#include "sim/report/drawing/plot/plot.h"
#include "sim/report/drawing/plot/sheet.h"

static const float ARROW_SPACING_PX = 130.0f, ARROW_PX = 5.0f;
static const float LABEL_OFFSET_PX = 12.0f, LABEL_SPACING_PX = 17.0f;
static const float BALL_RADIUS_U = 75.0f;

static NsVec3 flat_direction(const NsLine *line, int point)
{
    return ns_unit(ns_flattened(line->points[point].direction));
}

/* Every outline runs anticlockwise, so that none cuts a hole in another. */
static void draw_width(NsCanvas *canvas, const NsLine *line)
{
    ns_canvas_begin(canvas, NS_INK_WIDTH, NULL);
    for (int i = 0; i < ns_line_segment_count(line); i++) {
        const NsLinePoint *from = &line->points[i];
        const NsLinePoint *to = &line->points[(i + 1) % line->point_count];
        const NsVec3 left = ns_scale(ns_left_of(flat_direction(line, i)), 0.5f);
        const NsVec3 corners[4] = {ns_along(from->position, left, -from->width_u),
                                   ns_along(to->position, left, -to->width_u),
                                   ns_along(to->position, left, to->width_u),
                                   ns_along(from->position, left, from->width_u)};
        ns_canvas_polygon(canvas, corners, 4);
        ns_canvas_circle(canvas, to->position, to->width_u / 2.0f);
    }
    ns_canvas_end(canvas, "the width of route %d", line->path_id);
}

static void draw_line(NsCanvas *canvas, const NsCourse *course, int role)
{
    const NsLine *line = &course->lines[role];
    ns_canvas_begin(
        canvas, course->ghost_path != NULL ? NS_INK_GHOST_LAP : (NsInk)(NS_INK_ROUTE + role), NULL);
    ns_canvas_line(canvas, line->points[0].position, ns_line_segment_end(line, 0));
    for (int i = 1; i < ns_line_segment_count(line); i++) {
        ns_canvas_line_on(canvas, ns_line_segment_end(line, i));
    }
    const float size_u = ARROW_PX / canvas->px_per_u;
    const int arrows = 1 + (int)(line->length_u * canvas->px_per_u / ARROW_SPACING_PX);
    for (int i = 0; i < arrows && role == NS_LINE_BASE; i++) {
        const NsLinePlace tip =
            ns_line_at(line, line->length_u * ((float)i + 0.5f) / (float)arrows);
        ns_canvas_chevron(canvas, tip.position, flat_direction(line, tip.point), 1.6f * size_u,
                          size_u);
    }
    if (course->ghost_path != NULL) {
        ns_canvas_end(canvas, "%s: %s", course->ghost_path,
                      ns_distance_text(canvas->frame, line->length_u).text);
    } else {
        ns_canvas_end(canvas, "route %d: %s", line->path_id,
                      ns_distance_text(canvas->frame, line->length_u).text);
    }
}

static const NsPathNode *node_of(const NsTrack *track, int variant, int path_id, int order)
{
    const NsPathNode *node = track->nodes.items;
    while (node->path_id != path_id || node->order != order ||
           !ns_variant_is_in(node->variants, variant)) {
        node++;
    }
    return node;
}

/* Orders are written to the left of the base line, and speeds to its right, where they fit. */
static void draw_nodes(NsCanvas *canvas, const NsTrack *track, const NsCourse *course, int role)
{
    const NsLine *line = &course->lines[role];
    NsVec3 labelled[2] = {{INFINITY, 0, 0}, {INFINITY, 0, 0}};
    for (int i = 0; i < line->node_count; i++) {
        const NsLineNode *made = &line->nodes[i];
        const NsPathNode *node = node_of(track, course->variant, line->path_id, made->order);
        const bool has_speed = node->target_u_per_s >= 0.0f;
        const NsInk ink = has_speed ? NS_INK_SET_SPEED : NS_INK_NODE;
        ns_canvas_begin(canvas, ink, NULL);
        ns_canvas_sign(canvas, ink, node->position);
        ns_canvas_end(canvas, "%s: node %d of route %d, %g wide; from here %.0f u/s, %s",
                      node->place, node->order, node->path_id, (double)node->width_u,
                      (double)made->speed_u_per_s, made->is_speed_given ? "as set" : "automatic");
        const NsVec3 left = ns_left_of(flat_direction(line, ns_line_at(line, made->along_u).point));
        for (int side = 0; side <= has_speed && role == NS_LINE_BASE; side++) {
            const float out_px = side == 0 ? LABEL_OFFSET_PX : -LABEL_OFFSET_PX - 6 * fabsf(left.x);
            const NsVec3 at = ns_along(node->position, left, out_px / canvas->px_per_u);
            if (ns_distance_2d(at, labelled[side]) * canvas->px_per_u >= LABEL_SPACING_PX) {
                char text[16];
                snprintf(text, sizeof text, "%.0f",
                         side == 0 ? (double)node->order : (double)node->target_u_per_s);
                ns_canvas_label(canvas, at, side == 0 ? "#111" : "#c24e00", text);
                labelled[side] = at;
            }
        }
    }
}

static void draw_slot(NsCanvas *canvas, const NsSlot *slot)
{
    static const char *const FILLS[] = {NULL, "#e5322d", "#1f63e0"};
    const NsVec3 ahead = ns_scale(slot->facing, NS_CAR_LENGTH_U / 2.0f);
    const NsVec3 left = ns_scale(ns_left_of(slot->facing), NS_CAR_WIDTH_U / 2.0f);
    const NsVec3 tail = ns_sub(slot->position, ahead);
    const NsVec3 shoulders = ns_along(slot->position, ahead, 0.4f);
    const NsVec3 corners[5] = {ns_sub(tail, left), ns_sub(shoulders, left),
                               ns_add(slot->position, ahead), ns_add(shoulders, left),
                               ns_add(tail, left)};
    ns_canvas_begin(canvas, NS_INK_SLOT, FILLS[slot->team + 1]);
    ns_canvas_polygon(canvas, corners, 5);
    ns_canvas_end(canvas, "%s", slot->place);
}

static void draw_course(NsCanvas *canvas, const NsMap *map, const NsCourse *course)
{
    for (int i = 0; i < course->slot_count; i++) {
        draw_slot(canvas, &course->grid[i]);
    }
    for (int role = course->line_count - 1; role >= 0; role--) {
        draw_line(canvas, course, role);
        if (course->ghost_path == NULL) {
            draw_nodes(canvas, &map->track, course, role);
        }
    }
}

static void draw_arena(NsCanvas *canvas, const NsMap *map)
{
    const NsTrack *track = &map->track;
    for (int i = 0; i < track->slots.count; i++) {
        draw_slot(canvas, &track->slots.items[i]);
    }
    if (track->has_ball) {
        ns_canvas_begin(canvas, NS_INK_BALL, NULL);
        ns_canvas_circle(canvas, track->ball, BALL_RADIUS_U);
        ns_canvas_end(canvas, "the ball at a kick-off");
    }
}

static void draw_panel(const void *context, NsCanvas *canvas, int panel)
{
    const NsTrackPlot *plot = context;
    const NsMap *map = plot->map;
    const NsCourse *course = plot->count > 0 ? &plot->courses[panel] : NULL;
    for (int i = 0; course != NULL && course->ghost_path == NULL && i < course->line_count; i++) {
        draw_width(canvas, &course->lines[i]);
    }
    ns_draw_walls(canvas, ns_track_cutter(map, course, course != NULL, canvas->view));
    NsFeatures features = ns_map_features(map, course);
    for (int i = 0; i < features.list.count; i++) {
        ns_draw_feature(canvas, &features.list.items[i], true, "");
    }
    ns_features_free(&features);
    if (course != NULL) {
        draw_course(canvas, map, course);
    } else {
        draw_arena(canvas, map);
    }
    for (int i = 0; i < plot->marks.count; i++) {
        const NsPlotMark *mark = &plot->marks.items[i];
        if (mark->panel == panel) {
            ns_canvas_begin(canvas, NS_INK_TROUBLE, NULL);
            ns_canvas_sign(canvas, NS_INK_TROUBLE, mark->position);
            ns_canvas_end(canvas, "%s", mark->tooltip);
        }
    }
}

static void write_heading(const void *context, NsCanvas *canvas, int panel)
{
    const NsTrackPlot *plot = context;
    if (plot->count > 0) {
        ns_markup(canvas->out,
                  "<text x=\"4\" y=\"-8\"><tspan font-size=\"14\" font-weight=\"bold\">%s</tspan>"
                  "<tspan dx=\"12\">%s</tspan></text>\n",
                  plot->titles[panel], plot->subtitles[panel]);
    }
}

void ns_plot_track(FILE *out, const NsTrackPlot *plot)
{
    const NsMap *map = plot->map;
    const NsSheet sheet = {.title = map->name,
                           .subtitle = plot->count == 0 ? "an Autoball arena"
                                       : map->inferred  ? "a track; inferred geometry"
                                                        : "a track; real geometry",
                           .frame = map->frame,
                           .view = ns_track_view(map, plot->courses, plot->count),
                           .panel_kind = "panel",
                           .count = plot->count > 0 ? plot->count : 1,
                           .draw = draw_panel,
                           .write_heading = write_heading,
                           .context = plot};
    ns_sheet_write(&sheet, out);
}

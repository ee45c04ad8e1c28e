#include "sim/report/drawing/canvas.h"

#include <stdarg.h>

#include "sim/report/document/escape.h"

static const float ARROW_MIN_PX = 9.0f;
static const float ARROW_HEAD_PX = 4.0f;
static const float LEGEND_COLUMN_PX = 215.0f;
static const float LEGEND_ROW_PX = 20.0f;

/* Path data that starts from the sign's centre. */
#define PATCH "m-8-5h16v10h-16z"
#define STROKE "m-8 0h16"
#define ARROW "m-8 0h16l-4-2.4v4.8l4-2.4"
#define DISC "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z"
#define DOT "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0z"
#define CAR "m-8-4h11l5 4-5 4h-11z"
#define CROSS "m-6-6l12 12m0-12l-12 12"
#define DIAMOND "m0-7l7 7-7 7-7-7z"
#define STAR "m0-8l2 5.3 5.6.2-4.4 3.5 1.5 5.5-4.7-3.2-4.7 3.2 1.5-5.5-4.4-3.5 5.6-.2z"
#define LADDER "m-4-7h8v14h-8zm0 3.5h8m-8 3.5h8m-8 3.5h8"

#define EDGED "stroke:#33505c;stroke-opacity:.3;stroke-width:.5"

static const struct {
    const char *name, *label, *sign, *style;
} INKS[NS_INK_COUNT] = {
    [NS_INK_AREA] = {"area", "reachable, shaded by height", PATCH, "fill:#dcefd4;" EDGED},
    [NS_INK_AREA_OUTSIDE] = {"outside", "can be left, but not reached", PATCH,
                             "fill:#fbd38d;" EDGED},
    [NS_INK_AREA_STRANDED] = {"stranded", "island or trap: no way back", PATCH,
                              "fill:#f5a9b8;" EDGED},
    [NS_INK_AREA_COVERED] = {"covered", "area under another", PATCH,
                             "fill:none;stroke:#33505c;stroke-width:.6;stroke-dasharray:2 2"},
    [NS_INK_LOWER_STOREY] = {"lower", "lower storeys", PATCH, "fill:#ececec;stroke:#ececec"},
    [NS_INK_RAISED_GROUND] = {"raised", "solid under higher ground", PATCH,
                              "fill:#c5c9cc;stroke:#c5c9cc;stroke-width:.6"},
    [NS_INK_SOLID] = {"solid", "wall or other solid", PATCH,
                      "fill:#525a63;stroke:#525a63;stroke-width:.9"},
    [NS_INK_CLIP] = {"clip", "blocks bodies, not sight", PATCH,
                     "fill:#b4aac8;stroke:#b4aac8;stroke-width:.9"},
    [NS_INK_INFERRED_WALL] = {"inferred", "inferred wall", STROKE,
                              "fill:#39414a;stroke:#39414a;stroke-width:1.1"},
    [NS_INK_FIXED_PROP] = {"fixed", "fixed prop", PATCH,
                           "fill:#96693c;stroke:#96693c;stroke-width:.8"},
    [NS_INK_PROP] = {"prop", "movable prop", PATCH, "fill:#e3b965;stroke:#6b4a1f;stroke-width:.8"},
    [NS_INK_DOOR] = {"door", "door", STROKE,
                     "fill:#f06a00;fill-opacity:.55;stroke:#f06a00;stroke-width:2"},
    [NS_INK_OPEN_DOOR] = {"opened", "door, once it has opened", STROKE,
                          "fill:none;stroke:#f06a00;stroke-dasharray:2 2"},
    [NS_INK_LIFT] = {"lift", "lift, platform or train", PATCH,
                     "fill:#00968a;fill-opacity:.55;stroke:#00685f;stroke-width:1.5"},
    [NS_INK_TRAVEL] = {"travel", "where a lift or a door goes", PATCH,
                       "fill:none;stroke:#8a4b00;stroke-width:1.3;stroke-dasharray:4 2"},
    [NS_INK_BUTTON] = {"button", "button", DOT, "fill:#e0147a;stroke:#e0147a;stroke-width:3"},
    [NS_INK_SWITCH] = {"switch", "trigger that fires a mover", PATCH,
                       "fill:none;stroke:#e0147a;stroke-dasharray:1 2"},
    [NS_INK_WATER] = {"water", "water", PATCH,
                      "fill:url(#ripples);stroke:#1f6fe0;stroke-opacity:.6"},
    [NS_INK_HAZARD] = {"hazard", "hurt volume", PATCH, "fill:url(#hatch);stroke:#e02020"},
    [NS_INK_HEALING] = {"healing", "healing volume", PATCH,
                        "fill:#18a035;fill-opacity:.15;stroke:#18a035;stroke-dasharray:5 2"},
    [NS_INK_STOREY_LINK] = {"storey", "walk to another storey", STROKE,
                            "stroke:#8a2be2;stroke-width:2.5"},
    [NS_INK_CLOSED_LINK] = {"closed", "link closed to the body", STROKE,
                            "stroke:#e02020;stroke-width:.8;stroke-linecap:round"},
    [NS_INK_ONE_WAY] = {"one-way", "one-way link", ARROW,
                        "fill:#b3261e;stroke:#b3261e;stroke-width:.7"},
    [NS_INK_GAP] = {"gap", "jump across a gap", ARROW,
                    "fill:#1459c7;stroke:#1459c7;stroke-width:.7"},
    [NS_INK_SWIM] = {"swim", "swim, or way out of water", ARROW,
                     "fill:#0b3c8c;stroke:#0b3c8c;stroke-width:.7;stroke-dasharray:2 2"},
    [NS_INK_RIDE] = {"ride", "ride on a lift or a platform", ARROW,
                     "fill:#00685f;stroke:#00685f;stroke-width:1.5"},
    [NS_INK_ITEM] = {"item", "item", DOT, "fill:#ffd60a;stroke:#111;stroke-width:.6"},
    [NS_INK_LADDER] = {"ladder", "ladder", LADDER, "fill:#fff;stroke:#111;stroke-width:1.2"},
    [NS_INK_JUMP_PAD] = {"pad", "jump pad, to the top of its arc", ARROW,
                         "fill:#0a9400;fill-opacity:.5;stroke:#0a9400;stroke-width:1.5"},
    [NS_INK_TELEPORTER] = {"teleporter", "teleporter, to its exit", ARROW,
                           "fill:#d016c4;fill-opacity:.5;stroke:#d016c4;stroke-width:1.5"},
    [NS_INK_SPAWN] = {"spawn", "spawn", DISC, "fill:#fff;stroke:#111;stroke-width:1.3"},
    [NS_INK_SPAWN_TEAM_0] = {"team-0", "spawn of team 0", DISC, "fill:#e5322d;stroke:#fff"},
    [NS_INK_SPAWN_TEAM_1] = {"team-1", "spawn of team 1", DISC, "fill:#1f63e0;stroke:#fff"},
    [NS_INK_GHOST] = {"ghost", "ghost or flag", STAR, "fill:#ffd60a;stroke:#111;stroke-width:.8"},
    [NS_INK_CAPTURE] = {"capture", "capture zone", DISC,
                        "fill:#ffd60a;fill-opacity:.25;stroke:#a07c00;stroke-width:1.5"},
    [NS_INK_GOAL] = {"goal", "goal", DIAMOND, "fill:#ffd60a;stroke:#111;stroke-width:.8"},
    [NS_INK_JUGGERNAUT] = {"juggernaut", "juggernaut", DIAMOND, "fill:#111;stroke:#fff"},
    [NS_INK_WIDTH] = {"width", "a route's width", PATCH,
                      "fill:#dcefd4;stroke:#dcefd4;stroke-width:.5"},
    [NS_INK_ROUTE] = {"route", "base route", ARROW, "fill:none;stroke:#1459c7;stroke-width:1.5"},
    [NS_INK_AGGRESSIVE_ROUTE] = {"aggressive", "aggressive route", ARROW,
                                 "fill:none;stroke:#d016c4;stroke-width:.9"},
    [NS_INK_SAFE_ROUTE] = {"safe", "safe route", ARROW, "fill:none;stroke:#0a9400;stroke-width:.9"},
    [NS_INK_GHOST_LAP] = {"ghost-lap", "the ghost that is driven", ARROW,
                          "fill:none;stroke:#8a2be2;stroke-width:1.5"},
    [NS_INK_NODE] = {"node", "node, with its order", DOT, "fill:#fff;stroke:#111"},
    [NS_INK_SET_SPEED] = {"set-speed", "node with a targetSpeed", DISC, "fill:#f06a00;stroke:#111"},
    [NS_INK_CHECKPOINT] = {"checkpoint", "checkpoint", PATCH,
                           "fill:#ffd60a;fill-opacity:.5;stroke:#a07c00"},
    [NS_INK_DERIVED_CHECKPOINT] = {"derived", "derived checkpoint", PATCH,
                                   "fill:none;stroke:#a07c00;stroke-dasharray:3 2"},
    [NS_INK_FINISH] = {"finish", "finish", PATCH, "fill:#111;fill-opacity:.35;stroke:#111"},
    [NS_INK_SLOT] = {"slot", "a car's starting place", CAR,
                     "fill:#fff;stroke:#111;stroke-width:.7"},
    [NS_INK_RED_GOAL] = {"red-goal", "goal that red defends", PATCH,
                         "fill:#e5322d;fill-opacity:.3;stroke:#e5322d"},
    [NS_INK_BLUE_GOAL] = {"blue-goal", "goal that blue defends", PATCH,
                          "fill:#1f63e0;fill-opacity:.3;stroke:#1f63e0"},
    [NS_INK_BALL] = {"ball", "ball", DISC, "fill:#fff;stroke:#111;stroke-width:2"},
    [NS_INK_TURBO] = {"turbo", "turbo", DIAMOND, "fill:#12b5cb;stroke:#111;stroke-width:.8"},
    [NS_INK_FUEL] = {"fuel", "fuel", DIAMOND, "fill:#18a035;fill-opacity:.4;stroke:#0a6b1f"},
    [NS_INK_TROUBLE] = {"trouble", "finding of map check", CROSS,
                        "fill:none;stroke:#e02020;stroke-width:2.5"},
    [NS_INK_UNCHANGED] = {"unchanged", "area that is the same", PATCH, "fill:#d5dde3;" EDGED},
    [NS_INK_REMOVED] = {"removed", "area removed", PATCH, "fill:#f08a7e;stroke:#b3261e"},
    [NS_INK_ADDED] = {"added", "area added", PATCH, "fill:#7db8ff;stroke:#1459c7"},
    [NS_INK_CUT_OFF] = {"cut-off", "area cut off", PATCH,
                        "fill:#8a2be2;fill-opacity:.75;stroke:#4b0f85"},
    [NS_INK_JOINED] = {"joined", "area joined to the rest", PATCH, "fill:#5fd0a8;stroke:#00685f"},
    [NS_INK_CHANGED] = {"changed", "area changed", PATCH,
                        "fill:#ffd60a;fill-opacity:.85;stroke:#a07c00"},
    [NS_INK_OLD_SHAPE] = {"old-shape", "its old shape", PATCH,
                          "fill:none;stroke:#111;stroke-width:.7;stroke-dasharray:2 2"},
    [NS_INK_LINK_REMOVED] = {"link-removed", "link removed", ARROW,
                             "fill:#d01010;stroke:#d01010;stroke-width:1.4"},
    [NS_INK_LINK_ADDED] = {"link-added", "link added", ARROW,
                           "fill:#1459c7;stroke:#1459c7;stroke-width:1.4"},
    [NS_INK_LINK_CHANGED] = {"link-changed", "link changed", ARROW,
                             "fill:#111;stroke:#111;stroke-width:1.4"},
};

NsVec3 ns_canvas_pixel(const NsCanvas *canvas, NsVec3 point)
{
    const NsVec3 pixel = ns_scale(
        ns_vec(point.x - canvas->view.min.x, canvas->view.max.y - point.y, 0.0f), canvas->px_per_u);
    /* Adding zero turns -0 into 0. */
    return canvas->is_coarse ? ns_vec(roundf(pixel.x) + 0.0f, roundf(pixel.y) + 0.0f, 0.0f) : pixel;
}

NsFigure ns_canvas_rise(const NsCanvas *canvas, float rise_u)
{
    const NsCanvas unmoved = {.frame = ns_frame_unmoved(canvas->frame)};
    return ns_own_length_text(canvas->frame,
                              ns_canvas_height(&unmoved, rise_u) * canvas->frame.unit_u);
}

double ns_canvas_height(const NsCanvas *canvas, float z_u)
{
    return ns_canvas_coordinates(canvas, ns_vec(0, 0, z_u)).axes[canvas->frame.y_up ? 1 : 2];
}

NsCoordinates ns_canvas_coordinates(const NsCanvas *canvas, NsVec3 point)
{
    const double steps = pow(10.0, ceil(log10((double)canvas->frame.unit_u)));
    return ns_frame_rounded(canvas->frame, point, steps);
}

void ns_canvas_begin(NsCanvas *canvas, NsInk ink, const char *fill)
{
    canvas->used[ink] = true;
    fprintf(canvas->out, "<path class=\"%s\"", INKS[ink].name);
    if (fill != NULL) {
        fprintf(canvas->out, " style=\"fill:%s\"", fill);
    }
    fputs(" d=\"", canvas->out);
}

void ns_canvas_end(NsCanvas *canvas, const char *tooltip_format, ...)
{
    char tooltip[512];
    va_list arguments;
    va_start(arguments, tooltip_format);
    vsnprintf(tooltip, sizeof tooltip, tooltip_format, arguments);
    va_end(arguments);
    fputs("\"><title>", canvas->out);
    ns_write_markup(canvas->out, tooltip);
    fputs("</title></path>\n", canvas->out);
}

static void write_point(const NsCanvas *canvas, char command, NsVec3 point)
{
    const NsVec3 pixel = ns_canvas_pixel(canvas, point);
    fprintf(canvas->out, "%c%g %g", command, round(pixel.x * 100.0) / 100,
            round(pixel.y * 100.0) / 100);
}

/* Whole pixels add up exactly, so a side can be given by its length, which is shorter. */
static void write_side(const NsCanvas *canvas, NsVec3 from, NsVec3 to)
{
    const NsVec3 side = ns_sub(ns_canvas_pixel(canvas, to), ns_canvas_pixel(canvas, from));
    if (side.x == 0.0f) {
        fprintf(canvas->out, "v%.0f", (double)side.y);
    } else if (side.y == 0.0f) {
        fprintf(canvas->out, "h%.0f", (double)side.x);
    } else {
        fprintf(canvas->out, "l%.0f %.0f", (double)side.x, (double)side.y);
    }
}

void ns_canvas_polygon(NsCanvas *canvas, const NsVec3 *corners, int count)
{
    for (int i = 0; i < count; i++) {
        if (i > 0 && canvas->is_coarse) {
            write_side(canvas, corners[i - 1], corners[i]);
        } else {
            write_point(canvas, i == 0 ? 'M' : ' ', corners[i]);
        }
    }
    fputs(count > 0 ? "z" : "", canvas->out);
}

void ns_canvas_box(NsCanvas *canvas, NsBox box)
{
    const NsVec3 corners[4] = {box.min, ns_vec(box.max.x, box.min.y, 0.0f), box.max,
                               ns_vec(box.min.x, box.max.y, 0.0f)};
    ns_canvas_polygon(canvas, corners, 4);
}

void ns_canvas_line_on(NsCanvas *canvas, NsVec3 to)
{
    write_point(canvas, ' ', to);
}

void ns_canvas_label(NsCanvas *canvas, NsVec3 centre, const char *colour, const char *text)
{
    const NsVec3 pixel = ns_canvas_pixel(canvas, centre);
    fprintf(canvas->out, "<text class=\"label\" x=\"%.1f\" y=\"%.1f\" fill=\"%s\">",
            (double)pixel.x, pixel.y + 3.5, colour);
    ns_write_markup(canvas->out, text);
    fputs("</text>\n", canvas->out);
}

void ns_canvas_line(NsCanvas *canvas, NsVec3 from, NsVec3 to)
{
    write_point(canvas, 'M', from);
    write_point(canvas, ' ', to);
}

void ns_canvas_circle(NsCanvas *canvas, NsVec3 centre, float radius_u)
{
    const double radius_px = radius_u * canvas->px_per_u;
    write_point(canvas, 'M', ns_vec(centre.x - radius_u, centre.y, 0.0f));
    for (int side = 1; side >= -1; side -= 2) {
        fprintf(canvas->out, "a%.2f %.2f 0 1 0 %.2f 0", radius_px, radius_px, 2 * side * radius_px);
    }
}

void ns_canvas_chevron(NsCanvas *canvas, NsVec3 tip, NsVec3 heading, float length_u,
                       float half_width_u)
{
    const NsVec3 tail = ns_along(tip, heading, -length_u);
    ns_canvas_line(canvas, ns_along(tail, ns_left_of(heading), half_width_u), tip);
    ns_canvas_line_on(canvas, ns_along(tail, ns_left_of(heading), -half_width_u));
}

void ns_canvas_arrow(NsCanvas *canvas, NsVec3 from, NsVec3 to, NsVec3 direction)
{
    const float shortest_u = ARROW_MIN_PX / canvas->px_per_u;
    const float head_u = ARROW_HEAD_PX / canvas->px_per_u;
    if (ns_distance_2d(from, to) < shortest_u) {
        from = ns_along(ns_lerp(from, to, 0.5f), direction, -shortest_u / 2);
        to = ns_along(from, direction, shortest_u);
    }
    const NsVec3 heading = ns_heading(from, to);
    const NsVec3 neck = ns_along(to, heading, -head_u);
    const NsVec3 head[3] = {to, ns_along(neck, ns_left_of(heading), head_u / 2),
                            ns_along(neck, ns_left_of(heading), -head_u / 2)};
    ns_canvas_line(canvas, from, neck);
    ns_canvas_polygon(canvas, head, 3);
}

void ns_canvas_sign(NsCanvas *canvas, NsInk ink, NsVec3 centre)
{
    write_point(canvas, 'M', centre);
    fputs(INKS[ink].sign, canvas->out);
}

void ns_canvas_write_styles(FILE *out)
{
    fputs("<pattern id=\"hatch\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\" "
          "patternTransform=\"rotate(45)\"><path d=\"M3 0v6\" stroke=\"#e02020\" "
          "stroke-opacity=\".6\"/></pattern>\n"
          "<pattern id=\"ripples\" width=\"8\" height=\"6\" patternUnits=\"userSpaceOnUse\">"
          "<path d=\"M0 3q2-3 4 0t4 0\" fill=\"none\" stroke=\"#1f6fe0\" "
          "stroke-opacity=\".6\"/></pattern>\n<style>\n.rule{fill:none;stroke:#555}\n"
          ".label{font-size:10px;text-anchor:middle;stroke:#fff;stroke-width:2.5;paint-order:"
          "stroke}\n"
          ".id{fill:#33505c;fill-opacity:.7;text-anchor:middle;pointer-events:none}\n",
          out);
    for (int ink = 0; ink < NS_INK_COUNT; ink++) {
        fprintf(out, ".%s{%s}\n", INKS[ink].name, INKS[ink].style);
    }
    fputs("</style>\n", out);
}

float ns_canvas_write_legend(const NsCanvas *canvas, FILE *out, float width_px)
{
    float x = 0.0f;
    float y = LEGEND_ROW_PX / 2;
    for (int ink = 0; ink < NS_INK_COUNT; ink++) {
        if (!canvas->used[ink]) {
            continue;
        }
        if (x + LEGEND_COLUMN_PX > width_px) {
            x = 0.0f;
            y += LEGEND_ROW_PX;
        }
        fprintf(out, "<path class=\"%s\" d=\"M%g %g%s\"/><text x=\"%g\" y=\"%g\">%s</text>\n",
                INKS[ink].name, x + 8.0, (double)y, INKS[ink].sign, x + 23.0, y + 4.0,
                INKS[ink].label);
        x += LEGEND_COLUMN_PX;
    }
    return y + LEGEND_ROW_PX / 2;
}

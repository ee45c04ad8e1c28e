#include "sim/report/drawing/pictures/ground.h"

#include "sim/report/drawing/features.h"

enum { SHADES = 4, MARGIN_PX = 110, FOOT_PX = 50, HEIGHT_MAX_PX = 2400, BAR_MAX_PX = 500 };

/* Less than this is no reason to shade a storey. */
static const float SHADED_SPAN_MIN_U = 64.0f;

static const NsResultMap *map_of(const NsGroundView *view)
{
    return &view->job->report->results->maps.items[view->map];
}

/* Two runs number their meshes apart, though they are mostly the same. */
static bool is_same_ground(const NsGround *a, const NsGround *b)
{
    bool same =
        a->area_count == b->area_count && a->routes == b->routes &&
        (a->area_count > 0 ? a->outline_count == b->outline_count : a->outlines == b->outlines);
    for (int i = 0; i < a->area_count && same && a->areas != b->areas; i++) {
        same = a->areas[i].corner_count == b->areas[i].corner_count;
        for (int k = 0; k < a->areas[i].corner_count && same; k++) {
            same = ns_within(a->areas[i].corners[k], b->areas[i].corners[k], 0);
        }
    }
    return same;
}

/* A picture is too small for the patterns that plots fill hazards and water with. */
static void begin_outlines(FILE *out, NsFeatureKind kind)
{
    ns_markup(out, "<path style=\"%s%s\" vector-effect=\"non-scaling-stroke\" d=\"",
              ns_ink_style(NS_LOOKS[kind].ink),
              kind == NS_FEATURE_HAZARD  ? ";fill:#e02020;fill-opacity:.12;stroke-opacity:.4"
              : kind == NS_FEATURE_WATER ? ";fill:#1f7ae0;fill-opacity:.25;stroke:none"
                                         : "");
}

void ns_draw_outlines(NsCanvas *canvas, const NsGround *ground, NsSpan heights)
{
    for (NsFeatureKind kind = 0; kind < NS_FEATURE_STORED_KINDS; kind++) {
        int drawn = 0;
        for (int i = 0; i < ground->outline_count; i++) {
            const NsOutline *outline = &ground->outlines[i];
            if (outline->kind != kind) {
                continue;
            }
            const NsBox bounds = ns_box_of_points(outline->corners, outline->corner_count);
            if (bounds.max.z >= heights.low && bounds.min.z < heights.high) {
                if (drawn++ == 0) {
                    begin_outlines(canvas->out, kind);
                }
                ns_canvas_polygon(canvas, outline->corners, outline->corner_count);
            }
        }
        fputs(drawn > 0 ? "\"/>\n" : "", canvas->out);
    }
}

void ns_ground_view_write_key(const NsGroundView *view)
{
    const NsGround *ground = map_of(view)->grounds;
    FILE *out = view->job->out;
    bool has[NS_FEATURE_STORED_KINDS] = {0};
    for (int i = 0; i < ground->outline_count; i++) {
        has[ground->outlines[i].kind] = true;
    }
    fputs(ground->outline_count > 0 ? "<p class=\"aside\">" : "", out);
    for (NsFeatureKind kind = 0; kind < NS_FEATURE_STORED_KINDS; kind++) {
        if (has[kind]) {
            fputs("<svg style=\"display:inline;width:18px;height:12px;margin:0 4px 0 10px\">", out);
            begin_outlines(out, kind);
            ns_markup(out, "M1 1h16v10h-16z\"/></svg>%s", NS_LOOKS[kind].name);
        }
    }
    fputs(ground->outline_count > 0 ? "</p>\n" : "", out);
}

static void define_storey(NsGroundView *view, int arm, int index)
{
    const NsGround *ground = &map_of(view)->grounds[arm];
    const NsStorey *storey = &view->storeys.items[index];
    const float span_u = ns_max(storey->high_z - storey->low_z, SHADED_SPAN_MIN_U);
    ns_markup(view->job->out, "<g id=\"g%d-%d-%d\">", view->map, arm, index);
    if (ground->area_count == 0) {
        ns_draw_track(&view->canvas, ground);
    }
    for (int shade = 0; shade < SHADES && ground->area_count > 0; shade++) {
        ns_markup(view->job->out, "<path class=\"h%d\" d=\"", shade);
        for (int i = 0; i < ground->area_count; i++) {
            const NsArea *area = &ground->areas[i];
            const float level = SHADES * (area->centre.z - storey->low_z) / span_u;
            if (ns_storey_of(&view->storeys, area) == index &&
                (int)ns_clamp(level, 0, SHADES - 1) == shade) {
                ns_canvas_polygon(&view->canvas, area->corners, area->corner_count);
            }
        }
        ns_markup(view->job->out, "\"/>");
    }
    ns_markup(view->job->out, "</g>\n");
    /* Apart, as a storey that lies under another shows only its ground. */
    if (ground->area_count > 0 && ground->outline_count > 0) {
        const float height_u = map_of(view)->agent_height_u;
        ns_markup(view->job->out, "<g id=\"f%d-%d-%d\">", view->map, arm, index);
        ns_draw_outlines(&view->canvas, ground,
                         (NsSpan){storey->low_z - height_u / 2, storey->high_z + height_u});
        ns_markup(view->job->out, "</g>\n");
    }
}

static void frame_view(NsGroundView *view, NsBox bounds)
{
    const NsVec3 size = ns_sub(bounds.max, bounds.min);
    view->canvas.px_per_u = ns_min((NS_PICTURE_WIDTH_PX - 2 * MARGIN_PX) / ns_max(size.x, 1),
                                   (HEIGHT_MAX_PX - 2 * MARGIN_PX) / ns_max(size.y, 1));
    view->height_px = (int)(size.y * view->canvas.px_per_u) + 2 * MARGIN_PX + FOOT_PX;
    view->canvas.view.min.x =
        ns_box_centre(bounds).x - NS_PICTURE_WIDTH_PX / view->canvas.px_per_u / 2;
    view->canvas.view.max.y = bounds.max.y + MARGIN_PX / view->canvas.px_per_u;
}

NsGroundView ns_ground_view_define(NsPictureJob *job, int map, NsBox spots_bounds)
{
    const int arms = job->report->results->arms.count;
    NsGroundView view = {job, map, .storeys.count = 1,
                         .canvas = {.out = job->out, .is_coarse = true},
                         .outlines = NS_ARENA_NEW(&job->arena, int, arms)};
    const NsGround *grounds = map_of(&view)->grounds;
    NsBox bounds = spots_bounds;
    for (int arm = 0; arm < arms; arm++) {
        if (!view.has_ground && grounds[arm].area_count > 0) {
            view.has_ground = true;
            view.storeys = ns_find_storeys(grounds[arm].areas, grounds[arm].area_count,
                                           map_of(&view)->agent_height_u);
        }
        const NsBox track = ns_track_bounds(&grounds[arm]);
        if (track.min.x <= track.max.x) {
            view.has_ground = view.is_for_cars = true;
            bounds = ns_box_union(bounds, track);
        }
        while (!is_same_ground(&grounds[view.outlines[arm]], &grounds[arm])) {
            view.outlines[arm]++;
        }
        for (int i = 0; i < grounds[arm].area_count; i++) {
            bounds = ns_box_union(bounds, grounds[arm].areas[i].bounds);
        }
    }
    if (bounds.min.x <= bounds.max.x) {
        frame_view(&view, view.has_ground ? bounds : ns_box_grown(bounds, NS_SPOT_RADIUS_U, 0));
    }
    ns_markup(job->out, "<svg class=\"defs\" aria-hidden=\"true\"><defs>\n");
    for (int arm = 0; arm < arms && view.has_ground; arm++) {
        for (int storey = 0; storey < view.storeys.count && view.outlines[arm] == arm; storey++) {
            define_storey(&view, arm, storey);
        }
    }
    ns_markup(job->out, "</defs></svg>\n");
    return view;
}

void ns_ground_view_open(const NsGroundView *view, int arm, int storey, const char *caption,
                         bool wide)
{
    ns_markup(view->job->out,
              "<figure class=\"%s%s\"><figcaption>%s</figcaption><svg viewBox=\"0 0 %d %d\">",
              wide ? "wide" : "", view->is_for_cars ? " track" : "", caption, NS_PICTURE_WIDTH_PX,
              view->height_px);
    for (int i = 0; i <= storey && view->has_ground; i++) {
        ns_markup(view->job->out, "<use href=\"#g%d-%d-%d\" class=\"%s\"/>", view->map,
                  view->outlines[arm], i, i < storey ? "under" : "");
    }
    const NsGround *ground = &map_of(view)->grounds[arm];
    if (ground->area_count > 0 && ground->outline_count > 0) {
        ns_markup(view->job->out, "<use href=\"#f%d-%d-%d\"/>", view->map, view->outlines[arm],
                  storey);
    }
}

/* With a scale bar of a round length in the map's own units. */
void ns_ground_view_close(const NsGroundView *view)
{
    const double unit_u = map_of(view)->frame.unit_u;
    const double most = BAR_MAX_PX / (view->canvas.px_per_u * unit_u);
    const double power = pow(10, floor(log10(most)));
    const double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const int size_px = (int)lround(length * unit_u * view->canvas.px_per_u);
    fprintf(view->job->out,
            "<path class=\"bar\" d=\"M40 %dv20h%dv-20\"/>"
            "<text class=\"length\" x=\"%d\" y=\"%d\">%g %s</text></svg></figure>\n",
            view->height_px - 60, size_px, size_px + 65, view->height_px - 35, length,
            unit_u == 1 ? "u" : "map units");
}

const char *ns_ground_view_storey_name(const NsGroundView *view, int storey)
{
    if (view->is_for_cars) {
        return map_of(view)->name;
    }
    const NsFrame frame = map_of(view)->frame;
    const int decimals = (int)fmaxf(0, floorf(log10f(frame.unit_u)));
    const double steps = pow(10, decimals) / frame.unit_u;
    const NsStorey *heights = &view->storeys.items[storey];
    return ns_arena_printf(&view->job->arena, "Storey %d of %d, %s %.10g to %.10g", storey + 1,
                           view->storeys.count, frame.y_up ? "y" : "z",
                           round(heights->low_z * steps) / pow(10, decimals) + 0.0,
                           round(heights->high_z * steps) / pow(10, decimals) + 0.0);
}

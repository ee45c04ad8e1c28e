#include "sim/report/html/plan.h"

enum { SHADES = 4, MARGIN_DOTS = 110, FOOT_DOTS = 50, HEIGHT_MAX_DOTS = 2400, BAR_MAX_DOTS = 500 };

/* Less than this is no reason to shade a storey. */
static const float SHADED_SPAN_MIN_U = 64.0f;

NsDot ns_map_plan_dot(const NsMapPlan *plan, NsVec3 point)
{
    return (NsDot){(int)lroundf((point.x - plan->top_left.x) * plan->dots_per_u),
                   (int)lroundf((plan->top_left.y - point.y) * plan->dots_per_u)};
}

static const NsResultMap *map_of(const NsMapPlan *plan)
{
    return &plan->page->report->results->maps.items[plan->map];
}

/* Two runs number their meshes apart, though they are mostly the same. */
static bool is_same_ground(const NsGround *a, const NsGround *b)
{
    bool same =
        a->area_count == b->area_count && a->routes == b->routes && a->outlines == b->outlines;
    for (int i = 0; i < a->area_count && same && a->areas != b->areas; i++) {
        same = a->areas[i].corner_count == b->areas[i].corner_count;
        for (int k = 0; k < a->areas[i].corner_count && same; k++) {
            same = ns_within(a->areas[i].corners[k], b->areas[i].corners[k], 0);
        }
    }
    return same;
}

void ns_map_plan_polygon(const NsMapPlan *plan, const NsVec3 *corners, int count)
{
    NsDot last = ns_map_plan_dot(plan, corners[0]);
    fprintf(plan->page->out, "M%d %d", last.x, last.y);
    for (int i = 1; i < count; i++) {
        const NsDot next = ns_map_plan_dot(plan, corners[i]);
        if (next.x == last.x) {
            fprintf(plan->page->out, "v%d", next.y - last.y);
        } else if (next.y == last.y) {
            fprintf(plan->page->out, "h%d", next.x - last.x);
        } else {
            fprintf(plan->page->out, "l%d %d", next.x - last.x, next.y - last.y);
        }
        last = next;
    }
    fputc('z', plan->page->out);
}

static void define_storey(const NsMapPlan *plan, int arm, int index)
{
    const NsGround *ground = &map_of(plan)->grounds[arm];
    const NsStorey *storey = &plan->storeys.items[index];
    const float span_u = ns_max(storey->high_z - storey->low_z, SHADED_SPAN_MIN_U);
    ns_html(plan->page, "<g id=\"g%d-%d-%d\">", plan->map, arm, index);
    ns_map_plan_draw_track(plan, ground);
    for (int shade = 0; shade < SHADES && ground->area_count > 0; shade++) {
        ns_html(plan->page, "<path class=\"h%d\" d=\"", shade);
        for (int i = 0; i < ground->area_count; i++) {
            const NsArea *area = &ground->areas[i];
            const float level = SHADES * (area->centre.z - storey->low_z) / span_u;
            if (ns_storey_of(&plan->storeys, area) == index &&
                (int)ns_clamp(level, 0, SHADES - 1) == shade) {
                ns_map_plan_polygon(plan, area->corners, area->corner_count);
            }
        }
        ns_html(plan->page, "\"/>");
    }
    ns_html(plan->page, "</g>\n");
}

static void frame_view(NsMapPlan *plan, NsBox bounds)
{
    const NsVec3 size = ns_sub(bounds.max, bounds.min);
    plan->dots_per_u = ns_min((NS_PLAN_WIDTH_DOTS - 2 * MARGIN_DOTS) / ns_max(size.x, 1),
                              (HEIGHT_MAX_DOTS - 2 * MARGIN_DOTS) / ns_max(size.y, 1));
    plan->height_dots = (int)(size.y * plan->dots_per_u) + 2 * MARGIN_DOTS + FOOT_DOTS;
    plan->top_left = ns_vec(ns_box_centre(bounds).x - NS_PLAN_WIDTH_DOTS / plan->dots_per_u / 2,
                            bounds.max.y + MARGIN_DOTS / plan->dots_per_u, 0);
}

NsMapPlan ns_map_plan_define(NsPage *page, int map, NsBox spots_bounds)
{
    const int arms = page->report->results->arms.count;
    NsMapPlan plan = {page, map, .storeys.count = 1,
                      .outlines = NS_ARENA_NEW(&page->arena, int, arms)};
    const NsGround *grounds = map_of(&plan)->grounds;
    NsBox bounds = spots_bounds;
    for (int arm = 0; arm < arms; arm++) {
        if (!plan.has_ground && grounds[arm].area_count > 0) {
            plan.has_ground = true;
            plan.storeys = ns_find_storeys(grounds[arm].areas, grounds[arm].area_count,
                                           map_of(&plan)->agent_height_u);
        }
        const NsBox track = ns_track_bounds(&grounds[arm]);
        if (track.min.x <= track.max.x) {
            plan.has_ground = plan.is_for_cars = true;
            bounds = ns_box_union(bounds, track);
        }
        while (!is_same_ground(&grounds[plan.outlines[arm]], &grounds[arm])) {
            plan.outlines[arm]++;
        }
        for (int i = 0; i < grounds[arm].area_count; i++) {
            bounds = ns_box_union(bounds, grounds[arm].areas[i].bounds);
        }
    }
    if (bounds.min.x <= bounds.max.x) {
        frame_view(&plan, plan.has_ground ? bounds : ns_box_grown(bounds, NS_SPOT_RADIUS_U, 0));
    }
    ns_html(page, "<svg class=\"defs\" aria-hidden=\"true\"><defs>\n");
    for (int arm = 0; arm < arms && plan.has_ground; arm++) {
        for (int storey = 0; storey < plan.storeys.count && plan.outlines[arm] == arm; storey++) {
            define_storey(&plan, arm, storey);
        }
    }
    ns_html(page, "</defs></svg>\n");
    return plan;
}

void ns_map_plan_open(const NsMapPlan *plan, int arm, int storey, const char *caption, bool wide)
{
    ns_html(plan->page,
            "<figure class=\"%s%s\"><figcaption>%s</figcaption><svg viewBox=\"0 0 %d %d\">",
            wide ? "wide" : "", plan->is_for_cars ? " track" : "", caption, NS_PLAN_WIDTH_DOTS,
            plan->height_dots);
    for (int i = 0; i <= storey && plan->has_ground; i++) {
        ns_html(plan->page, "<use href=\"#g%d-%d-%d\" class=\"%s\"/>", plan->map,
                plan->outlines[arm], i, i < storey ? "under" : "");
    }
}

/* With a scale bar of a round length in the map's own units. */
void ns_map_plan_close(const NsMapPlan *plan)
{
    const double unit_u = map_of(plan)->frame.unit_u;
    const double most = BAR_MAX_DOTS / (plan->dots_per_u * unit_u);
    const double power = pow(10, floor(log10(most)));
    const double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const int dots = (int)lround(length * unit_u * plan->dots_per_u);
    fprintf(plan->page->out,
            "<path class=\"bar\" d=\"M40 %dv20h%dv-20\"/>"
            "<text class=\"length\" x=\"%d\" y=\"%d\">%g %s</text></svg></figure>\n",
            plan->height_dots - 60, dots, dots + 65, plan->height_dots - 35, length,
            unit_u == 1 ? "u" : "map units");
}

const char *ns_map_plan_storey_name(const NsMapPlan *plan, int storey)
{
    if (plan->is_for_cars) {
        return map_of(plan)->name;
    }
    const NsFrame frame = map_of(plan)->frame;
    const int decimals = (int)fmaxf(0, floorf(log10f(frame.unit_u)));
    const double steps = pow(10, decimals) / frame.unit_u;
    const NsStorey *heights = &plan->storeys.items[storey];
    return ns_arena_printf(&plan->page->arena, "Storey %d of %d, %s %.10g to %.10g", storey + 1,
                           plan->storeys.count, frame.y_up ? "y" : "z",
                           round(heights->low_z * steps) / pow(10, decimals) + 0.0,
                           round(heights->high_z * steps) / pow(10, decimals) + 0.0);
}

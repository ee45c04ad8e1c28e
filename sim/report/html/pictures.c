/* For each comparison and storey: the baseline's spots, the arm's, and the difference. */
#include "sim/report/html/plan.h"

enum { RADIUS_MIN_DOTS = 12, RADIUS_MAX_DOTS = 85 };

/* A smaller circle has its number beside it. */
enum { LABELLED_RADIUS_DOTS = 36, LABEL_ROOM_DOTS = 250 };

typedef enum View { VIEW_BASELINE, VIEW_ARM, VIEW_DIFFERENCE } View;

typedef struct Pictures {
    NsMapPlan plan;
    const NsIntList *drawn;
    int *storeys; /* of each drawn spot */
    int most_bots;
} Pictures;

/* Areas are dealt to storeys whole, so a spot on a ramp follows its area. */
static int storey_of(const NsMapPlan *plan, const NsSpot *spot)
{
    const NsResultMap *map = &plan->page->report->results->maps.items[plan->map];
    const NsGround *ground = &map->grounds[spot->typical->arm];
    for (int i = 0; i < ground->area_count; i++) {
        const NsArea *area = &ground->areas[i];
        if (area->id == spot->typical->area && ns_within(ns_area_nearest(area, spot->standpoint),
                                                         spot->standpoint, map->agent_height_u)) {
            return ns_storey_of(&plan->storeys, area);
        }
    }
    return ns_storey_at(&plan->storeys, spot->standpoint.z + 1);
}

static int bots_in(const NsSpot *spot, const NsContrast *contrast, View view)
{
    const NsSpotArm *at = &spot->arms[contrast->arm];
    const int baseline = at->mark == NS_SPOT_UNPAIRED ? spot->arms[contrast->baseline].tally.bots
                                                      : at->baseline_bots;
    return view == VIEW_BASELINE ? baseline
           : view == VIEW_ARM    ? at->tally.bots
                                 : at->tally.bots - baseline;
}

static int radius_of(const Pictures *pictures, int bots)
{
    return (int)fmax(RADIUS_MIN_DOTS,
                     RADIUS_MAX_DOTS * sqrt((double)abs(bots) / pictures->most_bots));
}

static void draw_circle(const Pictures *pictures, int index, int arm, View view, int bots)
{
    NsPage *page = pictures->plan.page;
    const NsSpot *spot = &page->spots.list.items[index];
    const NsSpotMark mark = spot->arms[arm].mark;
    const NsDot dot = ns_map_plan_dot(&pictures->plan, spot->centre);
    if (spot->listed) {
        ns_html(page, "<a href=\"#spot%d\">", index + 1);
    }
    ns_html(page, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"", dot.x, dot.y, radius_of(pictures, bots));
    if (view == VIEW_DIFFERENCE) {
        ns_html(page, " class=\"%s%s\"><title>%d: %d %s; %s", bots < 0 ? "good" : "bad",
                ns_spot_direction(mark) == 0 ? " open" : "", index + 1, abs(bots),
                bots < 0 ? "fewer" : "more", NS_SPOT_MARK_NAMES[mark].words);
    } else {
        ns_html(page, "><title>%d: %d bot%s", index + 1, bots, ns_plural(bots, "s"));
    }
    fputs(spot->listed ? "</title></circle></a>" : "</title></circle>", page->out);
}

static void draw_number(const Pictures *pictures, int index, int bots)
{
    NsPage *page = pictures->plan.page;
    const NsDot dot = ns_map_plan_dot(&pictures->plan, page->spots.list.items[index].centre);
    const int radius = radius_of(pictures, bots);
    const bool on_left = dot.x + LABEL_ROOM_DOTS > NS_PLAN_WIDTH_DOTS;
    const int shift = radius >= LABELLED_RADIUS_DOTS ? 0 : on_left ? -radius - 8 : radius + 8;
    ns_html(page, "<text x=\"%d\" y=\"%d\" dy=\".35em\" text-anchor=\"%s\">%d</text>",
            dot.x + shift, dot.y,
            shift == 0 ? "middle"
            : on_left  ? "end"
                       : "start",
            index + 1);
}

static void draw_view(const Pictures *pictures, const NsContrast *contrast, int storey, View view)
{
    NsPage *page = pictures->plan.page;
    const int arm = view == VIEW_BASELINE ? contrast->baseline : contrast->arm;
    const bool alone = contrast->arm == contrast->baseline;
    const char *caption = view == VIEW_DIFFERENCE ? "difference"
                          : alone && pictures->plan.has_ground
                              ? ns_map_plan_storey_name(&pictures->plan, storey)
                              : page->spots.results->arms.items[arm].label;
    ns_map_plan_open(&pictures->plan, arm, storey, caption, view == VIEW_DIFFERENCE || alone);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < pictures->drawn->count; i++) {
            const int index = pictures->drawn->items[i];
            const NsSpot *spot = &page->spots.list.items[index];
            const int bots = bots_in(spot, contrast, view);
            if (pictures->storeys[i] != storey || bots == 0) {
                continue;
            }
            if (pass == 0) {
                draw_circle(pictures, index, contrast->arm, view, bots);
            } else if (spot->listed) {
                draw_number(pictures, index, bots);
            }
        }
    }
    ns_map_plan_close(&pictures->plan);
}

static bool has_spots(const Pictures *pictures, int storey)
{
    bool found = false;
    for (int i = 0; i < pictures->drawn->count; i++) {
        found |= pictures->storeys[i] == storey;
    }
    return found;
}

static void draw_alone(const Pictures *pictures, const NsContrast *contrast)
{
    NsPage *page = pictures->plan.page;
    ns_html(page, "<div class=\"panels\">\n");
    for (int storey = 0; storey < pictures->plan.storeys.count; storey++) {
        if (has_spots(pictures, storey)) {
            draw_view(pictures, contrast, storey, VIEW_ARM);
        }
    }
    ns_html(page, "</div>\n");
}

static void draw_contrast(const Pictures *pictures, const NsContrast *contrast, bool unfolded)
{
    const NsMapPlan *plan = &pictures->plan;
    NsPage *page = plan->page;
    const bool compared = page->spots.map_has_pairs[plan->map] &&
                          *ns_spots_matches(&page->spots, plan->map, contrast->arm) > 0;
    ns_html(page, "<details%s><summary><b>%s</b> <small>%s</small></summary>\n",
            unfolded ? " open" : "", contrast->title,
            ns_spots_changes(&page->arena, &page->spots, plan->map, contrast->arm));
    for (int storey = 0; storey < plan->storeys.count; storey++) {
        if (!has_spots(pictures, storey)) {
            continue;
        }
        if (plan->storeys.count > 1) {
            ns_html(page, "<h4>%s</h4>\n", ns_map_plan_storey_name(plan, storey));
        }
        ns_html(page, "<div class=\"panels\">\n");
        draw_view(pictures, contrast, storey, VIEW_BASELINE);
        draw_view(pictures, contrast, storey, VIEW_ARM);
        if (compared) {
            draw_view(pictures, contrast, storey, VIEW_DIFFERENCE);
        }
        ns_html(page, "</div>\n");
    }
    ns_html(page, "</details>\n");
}

static void draw_empty_storeys(const Pictures *pictures)
{
    const NsMapPlan *plan = &pictures->plan;
    ns_html(plan->page, "<div class=\"panels\">\n");
    for (int storey = 0; storey < plan->storeys.count; storey++) {
        if (!has_spots(pictures, storey)) {
            ns_map_plan_open(plan, plan->page->report->contrasts.items[0].arm, storey,
                             ns_arena_printf(&plan->page->arena, "%s: no spots to draw",
                                             ns_map_plan_storey_name(plan, storey)),
                             false);
            ns_map_plan_close(plan);
        }
    }
    ns_html(plan->page, "</div>\n");
}

void ns_html_draw_map(NsPage *page, int map, const NsIntList *drawn)
{
    const NsReport *report = page->report;
    Pictures pictures = {.drawn = drawn, .storeys = NS_ARENA_NEW(&page->arena, int, drawn->count)};
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < drawn->count; i++) {
        const NsSpot *spot = &page->spots.list.items[drawn->items[i]];
        bounds = ns_box_with(bounds, spot->centre);
        for (int arm = 0; arm < report->results->arms.count; arm++) {
            const int bots = spot->arms[arm].tally.bots;
            pictures.most_bots = bots > pictures.most_bots ? bots : pictures.most_bots;
        }
    }
    pictures.plan = ns_map_plan_define(page, map, bounds);
    for (int i = 0; i < drawn->count; i++) {
        pictures.storeys[i] = storey_of(&pictures.plan, &page->spots.list.items[drawn->items[i]]);
    }
    if (!pictures.plan.has_ground) {
        ns_html(page, "<p class=\"aside\">These results hold no ground, so %s.</p>\n",
                drawn->count > 0 ? "the spots are drawn alone, all heights together"
                                 : "there is nothing to draw");
    }
    for (int i = 0; i < report->contrasts.count && drawn->count > 0; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        if (contrast->arm == contrast->baseline) {
            draw_alone(&pictures, contrast);
        } else {
            draw_contrast(&pictures, contrast, i < NS_HTML_UNFOLDED_MAX);
        }
    }
    if (pictures.plan.has_ground) {
        draw_empty_storeys(&pictures);
    }
}

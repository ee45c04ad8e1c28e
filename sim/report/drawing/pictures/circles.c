/* For each comparison and storey: the baseline's spots, the arm's, and the difference. */
#include "sim/report/drawing/pictures/ground.h"

enum { RADIUS_MIN_PX = 12, RADIUS_MAX_PX = 85 };

/* A smaller circle has its number beside it. */
enum { LABELLED_RADIUS_PX = 36, LABEL_ROOM_PX = 250 };

typedef enum Side { SIDE_BASELINE, SIDE_ARM, SIDE_DIFFERENCE } Side;

typedef struct Pictures {
    NsGroundView view;
    const NsIntList *drawn;
    int *storeys; /* of each drawn spot */
    int most_bots;
} Pictures;

/* Areas are dealt to storeys whole, so a spot on a ramp follows its area. */
static int storey_of(const NsGroundView *view, const NsSpot *spot)
{
    const NsResultMap *map = &view->job->report->results->maps.items[view->map];
    const NsGround *ground = &map->grounds[spot->typical->arm];
    for (int i = 0; i < ground->area_count; i++) {
        const NsArea *area = &ground->areas[i];
        if (area->id == spot->typical->area && ns_within(ns_area_nearest(area, spot->standpoint),
                                                         spot->standpoint, map->agent_height_u)) {
            return ns_storey_of(&view->storeys, area);
        }
    }
    return ns_storey_at(&view->storeys, spot->standpoint.z + 1);
}

static int bots_in(const NsSpot *spot, const NsContrast *contrast, Side side)
{
    const NsSpotArm *at = &spot->arms[contrast->arm];
    const int baseline = at->mark == NS_SPOT_UNPAIRED ? spot->arms[contrast->baseline].tally.bots
                                                      : at->baseline_bots;
    return side == SIDE_BASELINE ? baseline
           : side == SIDE_ARM    ? at->tally.bots
                                 : at->tally.bots - baseline;
}

static int radius_of(const Pictures *pictures, int bots)
{
    return (int)fmax(RADIUS_MIN_PX, RADIUS_MAX_PX * sqrt((double)abs(bots) / pictures->most_bots));
}

static void draw_circle(const Pictures *pictures, int index, int arm, Side side, int bots)
{
    NsPictureJob *job = pictures->view.job;
    const NsSpot *spot = &job->spots.list.items[index];
    const NsSpotMark mark = spot->arms[arm].mark;
    const NsVec3 dot = ns_canvas_pixel(&pictures->view.canvas, spot->centre);
    if (spot->listed) {
        ns_markup(job->out, "<a href=\"#spot%d\">", index + 1);
    }
    ns_markup(job->out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"", (int)dot.x, (int)dot.y,
              radius_of(pictures, bots));
    if (side == SIDE_DIFFERENCE) {
        ns_markup(job->out, " class=\"%s%s\"><title>%d: %d %s; %s", bots < 0 ? "good" : "bad",
                  ns_spot_direction(mark) == 0 ? " open" : "", index + 1, abs(bots),
                  bots < 0 ? "fewer" : "more", NS_SPOT_MARK_NAMES[mark].words);
    } else {
        ns_markup(job->out, "><title>%d: %d bot%s", index + 1, bots, ns_plural(bots, "s"));
    }
    fputs(spot->listed ? "</title></circle></a>" : "</title></circle>", job->out);
}

static void draw_number(const Pictures *pictures, int index, int bots)
{
    NsPictureJob *job = pictures->view.job;
    const NsVec3 dot = ns_canvas_pixel(&pictures->view.canvas, job->spots.list.items[index].centre);
    const int radius = radius_of(pictures, bots);
    const bool on_left = (int)dot.x + LABEL_ROOM_PX > NS_PICTURE_WIDTH_PX;
    const int shift = radius >= LABELLED_RADIUS_PX ? 0 : on_left ? -radius - 8 : radius + 8;
    ns_markup(job->out, "<text x=\"%d\" y=\"%d\" dy=\".35em\" text-anchor=\"%s\">%d</text>",
              (int)dot.x + shift, (int)dot.y,
              shift == 0 ? "middle"
              : on_left  ? "end"
                         : "start",
              index + 1);
}

static void draw_side(const Pictures *pictures, const NsContrast *contrast, int storey, Side side)
{
    NsPictureJob *job = pictures->view.job;
    const int arm = side == SIDE_BASELINE ? contrast->baseline : contrast->arm;
    const bool alone = contrast->arm == contrast->baseline;
    const char *caption = side == SIDE_DIFFERENCE ? "difference"
                          : alone && pictures->view.has_ground
                              ? ns_ground_view_storey_name(&pictures->view, storey)
                              : job->spots.results->arms.items[arm].label;
    ns_ground_view_open(&pictures->view, arm, storey, caption, side == SIDE_DIFFERENCE || alone);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < pictures->drawn->count; i++) {
            const int index = pictures->drawn->items[i];
            const NsSpot *spot = &job->spots.list.items[index];
            const int bots = bots_in(spot, contrast, side);
            if (pictures->storeys[i] != storey || bots == 0) {
                continue;
            }
            if (pass == 0) {
                draw_circle(pictures, index, contrast->arm, side, bots);
            } else if (spot->listed) {
                draw_number(pictures, index, bots);
            }
        }
    }
    ns_ground_view_close(&pictures->view);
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
    NsPictureJob *job = pictures->view.job;
    ns_markup(job->out, "<div class=\"panels\">\n");
    for (int storey = 0; storey < pictures->view.storeys.count; storey++) {
        if (has_spots(pictures, storey)) {
            draw_side(pictures, contrast, storey, SIDE_ARM);
        }
    }
    ns_markup(job->out, "</div>\n");
}

static void draw_contrast(const Pictures *pictures, const NsContrast *contrast, bool unfolded)
{
    const NsGroundView *view = &pictures->view;
    NsPictureJob *job = view->job;
    const bool compared = job->spots.map_has_pairs[view->map] &&
                          *ns_spots_matches(&job->spots, view->map, contrast->arm) > 0;
    ns_markup(job->out, "<details%s><summary><b>%s</b> <small>%s</small></summary>\n",
              unfolded ? " open" : "", contrast->title,
              ns_spots_changes(&job->arena, &job->spots, view->map, contrast->arm));
    for (int storey = 0; storey < view->storeys.count; storey++) {
        if (!has_spots(pictures, storey)) {
            continue;
        }
        if (view->storeys.count > 1) {
            ns_markup(job->out, "<h4>%s</h4>\n", ns_ground_view_storey_name(view, storey));
        }
        ns_markup(job->out, "<div class=\"panels\">\n");
        draw_side(pictures, contrast, storey, SIDE_BASELINE);
        draw_side(pictures, contrast, storey, SIDE_ARM);
        if (compared) {
            draw_side(pictures, contrast, storey, SIDE_DIFFERENCE);
        }
        ns_markup(job->out, "</div>\n");
    }
    ns_markup(job->out, "</details>\n");
}

static void draw_empty_storeys(const Pictures *pictures)
{
    const NsGroundView *view = &pictures->view;
    ns_markup(view->job->out, "<div class=\"panels\">\n");
    for (int storey = 0; storey < view->storeys.count; storey++) {
        if (!has_spots(pictures, storey)) {
            ns_ground_view_open(view, view->job->report->contrasts.items[0].arm, storey,
                                ns_arena_printf(&view->job->arena, "%s: no spots to draw",
                                                ns_ground_view_storey_name(view, storey)),
                                false);
            ns_ground_view_close(view);
        }
    }
    ns_markup(view->job->out, "</div>\n");
}

void ns_draw_spots_on_map(NsPictureJob *job, int map, const NsIntList *drawn)
{
    const NsReport *report = job->report;
    Pictures pictures = {.drawn = drawn, .storeys = NS_ARENA_NEW(&job->arena, int, drawn->count)};
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < drawn->count; i++) {
        const NsSpot *spot = &job->spots.list.items[drawn->items[i]];
        bounds = ns_box_with(bounds, spot->centre);
        for (int arm = 0; arm < report->results->arms.count; arm++) {
            const int bots = spot->arms[arm].tally.bots;
            pictures.most_bots = bots > pictures.most_bots ? bots : pictures.most_bots;
        }
    }
    pictures.view = ns_ground_view_define(job, map, bounds);
    for (int i = 0; i < drawn->count; i++) {
        pictures.storeys[i] = storey_of(&pictures.view, &job->spots.list.items[drawn->items[i]]);
    }
    ns_ground_view_write_key(&pictures.view);
    if (!pictures.view.has_ground) {
        ns_markup(job->out, "<p class=\"aside\">These results hold no ground, so %s.</p>\n",
                  drawn->count > 0 ? "the spots are drawn alone, all heights together"
                                   : "there is nothing to draw");
    }
    for (int i = 0; i < report->contrasts.count && drawn->count > 0; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        if (contrast->arm == contrast->baseline) {
            draw_alone(&pictures, contrast);
        } else {
            draw_contrast(&pictures, contrast, i < NS_UNFOLDED_MAX);
        }
    }
    if (pictures.view.has_ground) {
        draw_empty_storeys(&pictures);
    }
}

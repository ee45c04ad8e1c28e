/* Each map's section: its pictures, and the spots that are numbered on them. */
#include "sim/report/drawing/pictures/pictures.h"

/* On one map. These keep the file small. */
enum { DRAWN_MAX = 150, LISTED_CHANGES_MAX = 40 };

static void write_list(NsPictureJob *job, const NsIntList *drawn, int count)
{
    NsDocPlaces listed = {0};
    for (int i = 0; i < drawn->count; i++) {
        if (job->spots.list.items[drawn->items[i]].listed) {
            NS_PUSH(listed, ns_spot_place(&job->arena, &job->spots, drawn->items[i]));
        }
    }
    ns_html_write_places(job->out, &listed);
    if (listed.count < count) {
        ns_markup(job->out,
                  "<p class=\"aside\">Of this map's %d spots, %d are drawn and %d listed. "
                  "<code>navsweep spots</code> gives any number, with <code>--top</code>.</p>\n",
                  count, drawn->count, listed.count);
    }
    free(listed.items);
}

static void write_map(NsPictureJob *job, int map)
{
    NsSpots *spots = &job->spots;
    const NsResultMap *about = &spots->results->maps.items[map];
    NsIntList drawn = {0};
    int count = 0;
    int changed = 0;
    for (int i = 0; i < spots->list.count; i++) {
        NsSpot *spot = &spots->list.items[i];
        if (spot->map == map) {
            const bool has_changed = ns_spot_has_changed(spots, spot);
            changed += has_changed;
            count++;
            spot->listed =
                count <= NS_SPOTS_USUAL_TOP || (has_changed && changed <= LISTED_CHANGES_MAX);
            if (spot->listed || count <= DRAWN_MAX) {
                NS_PUSH(drawn, i);
            }
        }
    }
    ns_markup(
        job->out, "<details class=\"map\"%s><summary><b>%s</b> <small>%s%d spot%s",
        spots->results->maps.count <= NS_UNFOLDED_MAX || map == 0 || changed > 0 ? " open" : "",
        about->name, about->inferred ? "inferred geometry; " : "", count, ns_plural(count, "s"));
    if (changed > 0) {
        ns_markup(job->out, ", <b>%d changed</b>", changed);
    }
    ns_markup(job->out, "</small></summary>\n");
    ns_draw_spots_on_map(job, map, &drawn);
    if (count > 0) {
        write_list(job, &drawn, count);
    }
    ns_markup(job->out, "</details>\n");
    free(drawn.items);
}

static const char *describe_ground(const NsGround *ground)
{
    return ground->route_count > 0 ? "each arm's routes and their widths in green"
           : ground->outline_count > 0 && ground->area_count == 0
               ? "each goal in its defenders' colour"
               : "higher ground darker";
}

static void write_maps(NsPictureJob *job)
{
    const NsResults *results = job->spots.results;
    ns_markup(job->out, "<h2 id=\"spots\">Hot spots</h2>\n<p class=\"aside\">");
    if (job->spots.list.count == 0) {
        ns_markup(job->out, "No %s event with a position was counted.",
                  ns_spot_kinds_in_words(results));
    } else {
        ns_markup(job->out,
                  "Seen from above, with %s. A circle's area is its number of bots, on one "
                  "scale for each map.",
                  describe_ground(&results->maps.items[0].grounds[0]));
    }
    if (job->spots.list.count > 0 && results->arms.count > 1) {
        ns_markup(job->out,
                  "<br>Differences:<i class=\"key good\"></i>shown to be fewer"
                  "<i class=\"key bad\"></i>shown to be more<i class=\"key good open\"></i>"
                  "<i class=\"key bad open\"></i>fewer or more, but it could be chance");
    }
    ns_markup(job->out, "</p>\n");
    for (int map = 0; map < results->maps.count; map++) {
        write_map(job, map);
    }
}

/* Release with free. */
static char *drawn_by(void (*draw)(NsPictureJob *job), NsPictureJob *job)
{
    char *html = NULL;
    size_t size = 0;
    job->out = ns_allocated(open_memstream(&html, &size));
    draw(job);
    fclose(job->out);
    return ns_allocated(html);
}

void ns_report_add_pictures(const NsReport *report, NsDocument *document)
{
    NsPictureJob job = {.report = report};
    ns_spots_find(&job.spots, report->results,
                  report->results->is_two_runs ? NS_SPOTS_PAIR_RUNS : report->spec.baseline);
    for (int i = 0; i < report->contrasts.count && job.spots.list.count > 0; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        if (contrast->arm != contrast->baseline && contrast->verdict != NS_VERDICT_IDENTICAL) {
            document->sections.items[i].spot_changes =
                ns_spots_changes(&document->arena, &job.spots, NS_EVERY_MAP, contrast->arm);
        }
    }
    ns_spots_add_notes(document, &job.spots);
    document->chart_html = drawn_by(ns_draw_forest, &job);
    document->spots_html = drawn_by(write_maps, &job);
    ns_spots_free(&job.spots);
    ns_arena_free(&job.arena);
}

/* Each map's section: its pictures, and the spots that are numbered on them. */
#include "sim/report/html/page.h"

/* On one map. These keep the file small. */
enum { DRAWN_MAX = 150, LISTED_CHANGES_MAX = 40 };

static void write_arm(NsPage *page, const NsSpot *spot, int arm)
{
    const NsSpots *spots = &page->spots;
    const char *remark = ns_spot_remark(&page->arena, spots, spot, arm);
    const int direction = ns_spot_direction(spot->arms[arm].mark);
    ns_html(page, "<td data-arm=\"%s\">", spots->results->arms.items[arm].label);
    if (remark != NULL || spots->results->arms.count > 1) {
        ns_html(page, "<span class=\"mark %s\">%s</span>",
                direction < 0   ? "good"
                : direction > 0 ? "bad"
                                : "plain",
                remark != NULL ? remark : "baseline");
    }
    ns_html(page, "<small>%s</small></td>", ns_spot_tally(&page->arena, spots, spot, arm));
}

static void write_row(NsPage *page, int index)
{
    const NsSpots *spots = &page->spots;
    const NsSpot *spot = &spots->list.items[index];
    const char *setviewpos = ns_spot_setviewpos(&page->arena, spots, spot);
    ns_html(page, "<tr id=\"spot%d\"><td><b>%d</b></td><td>%s<small>%s</small><code>%s</code>",
            index + 1, index + 1, ns_spot_trouble(&page->arena, spot),
            ns_spot_source(&page->arena, spots, spot), ns_spot_setpos(&page->arena, spots, spot));
    if (setviewpos != NULL) {
        ns_html(page, " <code>%s</code>", setviewpos);
    }
    const NsSpotCommands commands = ns_spot_commands(&page->arena, spots, spot);
    if (commands.replay != NULL) {
        ns_html(page, "<code class=\"shell\">%s</code><code class=\"shell\">%s</code>",
                commands.replay, commands.explain);
    }
    ns_html(page, "</td>");
    for (int arm = 0; arm < spots->results->arms.count; arm++) {
        write_arm(page, spot, arm);
    }
    ns_html(page, "</tr>\n");
}

static void write_list(NsPage *page, const NsIntList *drawn, int count)
{
    const NsResults *results = page->spots.results;
    int listed = 0;
    ns_html(page, "<div class=\"scroll\"><table class=\"spots\"><thead><tr><th>spot</th>"
                  "<th>usual blocker or cause</th>");
    for (int arm = 0; arm < results->arms.count; arm++) {
        ns_html(page, "<th>%s</th>", results->arms.items[arm].label);
    }
    ns_html(page, "</tr></thead><tbody>\n");
    for (int i = 0; i < drawn->count; i++) {
        if (page->spots.list.items[drawn->items[i]].listed) {
            write_row(page, drawn->items[i]);
            listed++;
        }
    }
    ns_html(page, "</tbody></table></div>\n");
    if (listed < count) {
        ns_html(page,
                "<p class=\"aside\">Of this map's %d spots, %d are drawn and %d listed. "
                "<code>navsweep spots</code> gives any number, with <code>--top</code>.</p>\n",
                count, drawn->count, listed);
    }
}

static void write_map(NsPage *page, int map)
{
    NsSpots *spots = &page->spots;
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
    ns_html(page, "<details class=\"map\"%s><summary><b>%s</b> <small>%s%d spot%s",
            spots->results->maps.count <= NS_HTML_UNFOLDED_MAX || map == 0 || changed > 0 ? " open"
                                                                                          : "",
            about->name, about->inferred ? "inferred geometry; " : "", count,
            ns_plural(count, "s"));
    if (changed > 0) {
        ns_html(page, ", <b>%d changed</b>", changed);
    }
    ns_html(page, "</small></summary>\n");
    ns_html_draw_map(page, map, &drawn);
    if (count > 0) {
        write_list(page, &drawn, count);
    }
    ns_html(page, "</details>\n");
    free(drawn.items);
}

static const char *describe_ground(const NsGround *ground)
{
    return ground->route_count > 0     ? "each arm's routes and their widths in green, walls grey "
                                         "and checkpoints yellow"
           : ground->outline_count > 0 ? "walls grey, and each goal in its defenders' colour"
                                       : "higher ground darker";
}

void ns_html_write_spots(NsPage *page)
{
    const NsResults *results = page->spots.results;
    ns_html(page, "<h2 id=\"spots\">Hot spots</h2>\n<p class=\"aside\">");
    if (page->spots.list.count == 0) {
        ns_html(page, "No %s event with a position was counted.", ns_spot_kinds_in_words(results));
    } else {
        ns_html(page,
                "Seen from above, with %s. A circle's area is its number of bots, on one "
                "scale for each map.",
                describe_ground(&results->maps.items[0].grounds[0]));
    }
    if (page->spots.list.count > 0 && results->arms.count > 1) {
        ns_html(page, "<br>Differences:<i class=\"key good\"></i>shown to be fewer"
                      "<i class=\"key bad\"></i>shown to be more<i class=\"key good open\"></i>"
                      "<i class=\"key bad open\"></i>fewer or more, but it could be chance");
    }
    ns_html(page, "</p>\n");
    for (int map = 0; map < results->maps.count; map++) {
        write_map(page, map);
    }
}

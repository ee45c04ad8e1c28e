#include "sim/report/viewer/pages.h"

#include <string.h>

#include "nav/base/units.h"
#include "sim/report/document/html.h"
#include "sim/report/drawing/forest.h"
#include "sim/report/spots/words.h"
#include "sim/report/verdict/cells.h"

/* On one map of a report. */
enum { LISTED_CHANGES_MAX = 40 };

/* Of the arms that are compared with this baseline, the one that differs most there. */
static int most_changed_arm(const NsSpots *spots, const NsSpot *spot, int baseline)
{
    int best = baseline;
    for (int arm = 0; arm < spots->results->arms.count; arm++) {
        if (arm != baseline && ns_spots_baseline_of(spots, arm) == baseline &&
            (best == baseline ||
             abs(spot->arms[arm].tally.bots - spot->arms[arm].baseline_bots) >
                 abs(spot->arms[best].tally.bots - spot->arms[best].baseline_bots))) {
            best = arm;
        }
    }
    return best;
}

NsViewerPlace ns_viewer_place_of_spot(NsArena *arena, const NsSpots *spots, int index)
{
    const NsSpot *spot = &spots->list.items[index];
    const NsIncident *event = spot->typical;
    const int baseline = spots->agreement != NULL ? 0 : ns_spots_baseline_of(spots, event->arm);
    const char *title = ns_spot_title(arena, spot);
    NsViewerPlace place = {.rank = index + 1,
                           .map = spot->map,
                           .position = spot->standpoint,
                           .title = title != NULL ? title : NS_SPOT_KIND_NAMES[event->kind],
                           .blocker = event->blocker,
                           .arms = {baseline, spots->agreement != NULL ? 1
                                              : baseline != event->arm
                                                  ? event->arm
                                                  : most_changed_arm(spots, spot, baseline)},
                           .incident = event};
    for (int arm = 0; arm < spots->results->arms.count; arm++) {
        const int direction = ns_spot_direction(spot->arms[arm].mark);
        place.tone = direction > 0 || place.tone == NS_TONE_BAD ? NS_TONE_BAD
                     : direction < 0                            ? NS_TONE_GOOD
                                                                : place.tone;
    }
    return place;
}

/* With the document's places, which are spots. */
static void add_viewer(NsDocument *document, const NsSpots *spots, const NsIllustrator *illustrator)
{
    NsViewer view = ns_viewer_begin();
    for (int i = 0; i < document->places.count; i++) {
        NS_PUSH(view.places, ns_viewer_place_of_spot(&document->arena, spots,
                                                     document->places.items[i].rank - 1));
    }
    ns_viewer_add_results(&view, spots->results, illustrator);
    ns_viewer_finish(&view, document);
    if (document->places.count > 0 && spots->page_path != NULL) {
        NS_SAY(document, notes, "Run the commands from the folder that this page is in.");
    }
}

void ns_spots_write_page(NsSpots *spots, const NsIllustrator *illustrator, FILE *out)
{
    spots->page_path = illustrator->page_path;
    NsDocument document = ns_spots_document(spots);
    document.title = ns_path_name(spots->results->path);
    if (document.places.count > NS_VIEWER_PLACES_MAX) {
        NS_SAY(&document, summary, "A page has room for the first %d.", NS_VIEWER_PLACES_MAX);
        document.places.count = NS_VIEWER_PLACES_MAX;
    }
    add_viewer(&document, spots, illustrator);
    ns_html_write_page(out, "navsweep spots", &document);
    ns_document_free(&document);
}

/* The worst of each map, and those that changed. */
static void add_places(NsDocument *document, const NsSpots *spots)
{
    int *seen = NS_ARENA_NEW(&document->arena, int, spots->results->maps.count);
    int *changed = NS_ARENA_NEW(&document->arena, int, spots->results->maps.count);
    for (int i = 0; i < spots->list.count && document->places.count < NS_VIEWER_PLACES_MAX; i++) {
        const NsSpot *spot = &spots->list.items[i];
        const bool is_change =
            ns_spot_has_changed(spots, spot) && ++changed[spot->map] <= LISTED_CHANGES_MAX;
        if (++seen[spot->map] <= NS_SPOTS_USUAL_TOP || is_change) {
            NS_PUSH(document->places, ns_spot_place(&document->arena, spots, i));
        }
    }
    if (spots->list.count == 0) {
        NS_SAY(document, notes, "No %s event with a position was counted.",
               ns_spot_kinds_in_words(spots->results));
    } else if (document->places.count < spots->list.count) {
        NS_SAY(document, notes,
               "Of the %d spots, %d are listed. navsweep spots gives any number, with --top.",
               spots->list.count, document->places.count);
    }
}

/* NULL for a plug-in's, unless that is loaded. */
static const char *meaning_of(const char *name)
{
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        if (strcmp(ns_metric_at(i)->name, name) == 0) {
            return ns_metric_at(i)->help;
        }
    }
    return NULL;
}

/* A metric's name and unit never change, but its length can be put in the reader's own. */
static const char *with_length(NsArena *arena, const char *meaning, NsFrame units)
{
    static const char LENGTH[] = "1,000 u";
    const char *at = strstr(meaning, LENGTH);
    return at == NULL || units.metre_u == 0.0f
               ? meaning
               : ns_arena_printf(arena, "%.*s%s%s", (int)(at - meaning), meaning,
                                 ns_length_text(units, 1000).text, at + strlen(LENGTH));
}

static void add_terms(NsDocument *document, const NsResults *results)
{
    NsDocTerm *terms = NS_ARENA_NEW(&document->arena, NsDocTerm, results->metrics.count);
    document->terms = terms;
    for (int i = 0; i < results->metrics.count; i++) {
        const NsResultMetric *metric = &results->metrics.items[i];
        const char *meaning = meaning_of(metric->counts);
        if (meaning != NULL) {
            terms[document->term_count++] = (NsDocTerm){
                metric->name,
                ns_arena_printf(
                    &document->arena, "%s.%s%s",
                    with_length(&document->arena, meaning, ns_results_units(results)),
                    strcmp(metric->name, metric->counts) != 0
                        ? " This counts only those in the region or the time that it names."
                        : "",
                    metric->sense == NS_HIGHER_IS_BETTER  ? " More is better."
                    : metric->sense == NS_LOWER_IS_BETTER ? " Less is better."
                                                          : "")};
        }
    }
}

void ns_report_add_pictures(const NsReport *report, const NsIllustrator *illustrator,
                            NsDocument *document)
{
    NsSpots spots;
    ns_spots_find(&spots, report->results,
                  report->results->is_two_runs ? NS_SPOTS_PAIR_RUNS : report->spec.baseline);
    spots.page_path = illustrator->page_path;
    for (int i = 0; i < report->contrasts.count && spots.list.count > 0; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        if (contrast->arm != contrast->baseline && contrast->verdict != NS_VERDICT_IDENTICAL) {
            document->sections.items[i].spot_changes =
                ns_spots_changes(&document->arena, &spots, NS_EVERY_MAP, contrast->arm);
        }
    }
    for (int i = 0; i < report->cautions.count; i++) {
        NS_PUSH(document->cautions, report->cautions.items[i]);
    }
    ns_spots_add_notes(document, &spots);
    add_places(document, &spots);
    add_terms(document, report->results);
    size_t size = 0;
    FILE *chart = ns_allocated(open_memstream(&document->chart_html, &size));
    ns_draw_forest(chart, report, &document->arena);
    fclose(chart);
    add_viewer(document, &spots, illustrator);
    ns_spots_free(&spots);
}

/* What a plot of a track says of its check. */
#include "sim/report/drawing/plot/plot.h"
#include "nav/base/units.h"
#include "sim/report/document/document.h"
#include "sim/tools/check/track.h"

static void add_marks(NsTrackPlot *plot, NsArena *arena, const NsTrackCheck *check, int variant)
{
    for (int i = 0; i < check->findings.count; i++) {
        const NsTrackFinding *finding = &check->findings.items[i];
        if (finding->variant == variant && finding->kind != NS_TRACK_MISSING_ENTITY) {
            const char *tooltip = ns_arena_printf(
                arena, "%s: %s", NS_TRACK_FAULT_NAMES[finding->kind], finding->cause);
            NS_PUSH(plot->marks, ((NsPlotMark){plot->count, finding->position, tooltip}));
        }
    }
}

void ns_track_check_plot(FILE *out, const NsTrackCheck *check, unsigned variants)
{
    NsArena arena = {0};
    NsTrackPlot plot = {.map = check->map};
    for (int first = 0; first < NS_VARIANT_COUNT; first++) {
        const NsVariantCheck *variant = &check->variants[first];
        const char *names = NULL;
        bool is_asked = false;
        for (int i = first; i < NS_VARIANT_COUNT; i++) {
            if (check->variants[i].first_alike == first) {
                names = ns_joined(&arena, names, ", ", NS_VARIANT_NAMES[i]);
                is_asked |= ns_variant_is_in(variants, i);
            }
        }
        if (is_asked && ns_track_check_has_course(check, first)) {
            const char *lap =
                variant->drive.finished
                    ? ns_arena_printf(&arena, "; a lone car laps in %.1f s", variant->drive.lap_s)
                : variant->drive.driven ? "; a lone car does not finish"
                                        : "";
            add_marks(&plot, &arena, check, first);
            plot.titles[plot.count] = names;
            plot.subtitles[plot.count] = ns_arena_printf(
                &arena, "%s%s",
                ns_distance_text(check->map->frame, round((double)variant->course.lines->length_u))
                    .text,
                lap);
            plot.courses[plot.count++] = variant->course;
        }
    }
    if (plot.count == 0) {
        add_marks(&plot, &arena, check, NS_NO_VARIANT);
    }
    ns_plot_track(out, &plot);
    free(plot.marks.items);
    ns_arena_free(&arena);
}

#include "sim/tools/repair/document.h"

#include "nav/base/units.h"

static const char *const OUTCOME_NAMES[] = {"untested", "confirmed", "unconfirmed", "harmful"};

/* Two or three figures, and never an exponent. */
static const char *figure(NsArena *arena, double value)
{
    return ns_arena_printf(arena, "%.*f",
                           value >= 10                  ? 1
                           : value >= 0.1 || value == 0 ? 2
                                                        : 3,
                           value);
}

static void add_outcome(NsDocument *document, const NsRepair *repair,
                        const NsConfirmation *confirmation)
{
    const NsReport *report = confirmation->report;
    if (report == NULL && confirmation->reason != NULL) {
        NS_SAY(document, summary, "This is not confirmed, as %s.", confirmation->reason);
        return;
    }
    if (report == NULL) {
        NS_SAY(document, summary, "%s",
               repair->uncured.count == 0 ? "No trap was found."
               : repair->rounds == 0      ? "The search ended before it had tested any edit."
                                          : "No edit that was tried helps.");
        return;
    }
    const int pairs = report->contrasts.items[0].whole.pairs;
    const char *where = ns_arena_printf(
        &document->arena, "%d pair%s that %s", pairs, ns_plural(pairs, "s"),
        report->results->arms.items[0].runner != NULL ? "the game played" : "the search never saw");
    if (confirmation->outcome == NS_REPAIR_CONFIRMED) {
        NS_SAY(document, summary, "Confirmed on %s:", where);
    } else {
        NS_SAY(document, summary, "%s on %s, as %s:",
               confirmation->outcome == NS_REPAIR_HARMFUL ? "Rejected" : "Not confirmed", where,
               confirmation->reason);
    }
}

static void add_metric(NsDocument *document, cJSON *object, const NsConfirmedMetric *metric)
{
    NsArena *arena = &document->arena;
    const NsPaired *paired = &metric->comparison.per_match;
    const bool is_rate = !isnan(metric->comparison.baseline_rate);
    const double before = is_rate ? metric->comparison.baseline_rate : paired->baseline_mean;
    const double after = is_rate ? metric->comparison.arm_rate : paired->arm_mean;
    const NsInterval interval = paired->ratio_interval;
    ns_json_add_text(object, "metric", metric->name);
    cJSON_AddNumberToObject(object, "before", before);
    cJSON_AddNumberToObject(object, "after", after);
    cJSON_AddNumberToObject(object, "ratio", paired->ratio);
    ns_json_add_interval(object, "ratio_ci", interval);
    if (before > 0 || after > 0) {
        NS_SAY(document, summary, "  %s %s to %s%s%s%s", metric->name, figure(arena, before),
               figure(arena, after), is_rate ? " a bot-minute" : "",
               isfinite(paired->ratio) ? ns_arena_printf(arena, ", x%.2f", paired->ratio) : "",
               isfinite(interval.low) && isfinite(interval.high)
                   ? ns_arena_printf(arena, " (%.2f to %.2f)", interval.low, interval.high)
                   : "");
    }
}

/* Returns its data, which is its record too. */
static cJSON *add_place(NsDocument *document, cJSON *list, const NsRepair *repair,
                        const NsMeshTrap *trap, const char *effect, const char *source)
{
    NsArena *arena = &document->arena;

    const char *blame = trap->blocker != NULL ? trap->blocker : trap->cause;
    NsDocPlace place = {
        .rank = document->places.count + 1,
        .map = repair->map_name,
        .trouble = ns_arena_printf(arena, "%s, area %u%s%s",
                                   ns_point_text(repair->frame, trap->position).text, trap->area_id,
                                   blame != NULL ? ", " : "", blame != NULL ? blame : ""),
        .source = source,
        .tallies = NS_ARENA_NEW(arena, NsDocTally, 1),
        .tally_count = 1};
    place.tallies[0] = (NsDocTally){.arm = "time lost", .text = effect};
    NS_PUSH(document->places, place);
    cJSON *object = ns_json_append_object(list);
    cJSON_AddNumberToObject(object, "rank", place.rank);
    cJSON_AddItemToObject(
        object, "position",
        cJSON_CreateDoubleArray(ns_point_shown(repair->frame, trap->position).axes, 3));
    cJSON_AddNumberToObject(object, "area", trap->area_id);
    ns_json_add_text_or_null(object, "cause", trap->cause);
    ns_json_add_text_or_null(object, "blocker", trap->blocker);
    return object;
}

static void add_cure(NsDocument *document, cJSON *list, const NsRepair *repair, const NsCure *cure)
{
    NsArena *arena = &document->arena;
    const char *const *edits = cure->candidate.edits;
    const char *listed = NULL;
    for (int i = 0; edits[i] != NULL; i++) {
        listed = ns_joined(arena, listed, " ", edits[i]);
    }
    cJSON *object =
        add_place(document, list, repair, &cure->trap,
                  ns_arena_printf(arena, "%s s a bot-minute without this, %s with it",
                                  figure(arena, cure->before_s), figure(arena, cure->after_s)),
                  ns_arena_printf(arena, "so that %s", cure->candidate.reason));
    document->places.items[document->places.count - 1].file = listed;
    ns_json_add_texts(object, "edits", edits, ns_text_count(edits));
    ns_json_add_text(object, "reason", cure->candidate.reason);
    cJSON_AddNumberToObject(object, "lost_s_without", cure->before_s);
    cJSON_AddNumberToObject(object, "lost_s", cure->after_s);
    ns_json_add_text(ns_document_add_record(document, cJSON_CreateObject(), object), "edits",
                     listed);
}

static void add_uncured(NsDocument *document, cJSON *list, const NsRepair *repair,
                        const NsUncured *left)
{
    NsArena *arena = &document->arena;
    cJSON *object = add_place(
        document, list, repair, &left->trap,
        ns_arena_printf(arena, "%s s a bot-minute", figure(arena, left->lost_s)),
        left->tried > 0
            ? ns_arena_printf(arena, "not cured: %d candidate%s did not help, or did harm",
                              left->tried, ns_plural(left->tried, "s"))
        : repair->rounds == 0 ? "not cured: no edit was tested"
                              : "not cured: no detour was found, and no other edit was tried");
    cJSON_AddNumberToObject(object, "lost_s", left->lost_s);
    cJSON_AddNumberToObject(object, "candidates_tried", left->tried);
    ns_document_add_record(document, cJSON_CreateObject(), object);
}

NsDocument ns_repair_document(const NsRepair *repair, const NsConfirmation *confirmation,
                              const char *written)
{
    NsDocument document = {.kind = NS_DOC_PLACES,
                           .source_heading = "Edits",
                           .record_columns =
                               "rank,x,y,z,area,cause,blocker,edits,reason,lost_s_without,lost_s",
                           .data = cJSON_CreateObject()};
    const NsReport *report = confirmation->report;
    const char *const *edits =
        ns_cures_edits(repair->cures.items, repair->cures.count, &document.arena);
    const int count = ns_text_count(edits);
    document.title = ns_arena_printf(&document.arena, "repair of %s: %d edit%s at %d place%s",
                                     repair->map_name, count, ns_plural(count, "s"),
                                     repair->cures.count, ns_plural(repair->cures.count, "s"));
    cJSON *root = document.data;
    ns_json_add_text(root, "map", repair->map_name);
    ns_json_add_text(root, "arm", repair->arm_name);
    ns_json_add_text(root, "mode", repair->mode_name);
    ns_json_add_text(root, "outcome", OUTCOME_NAMES[confirmation->outcome]);
    ns_json_add_text_or_null(root, "reason", confirmation->reason);
    ns_json_add_text_or_null(root, "written", written);
    ns_json_add_text_or_null(root, "results", report != NULL ? report->results->path : NULL);
    cJSON_AddArrayToObject(root, "edits");
    ns_json_add_texts(root, "edits", edits, count);
    add_outcome(&document, repair, confirmation);
    cJSON *metrics = cJSON_AddArrayToObject(root, "confirmation");
    for (int i = 0; i < confirmation->metric_count; i++) {
        add_metric(&document, ns_json_append_object(metrics), &confirmation->metrics[i]);
    }
    if (written == NULL) {
        NS_SAY(&document, summary, "No mesh was written.");
    } else {
        NS_SAY(&document, summary, "Wrote %s%s.", written,
               count == 0 ? ", a copy of the mesh" : "");
    }
    cJSON *cures = cJSON_AddArrayToObject(root, "cures");
    for (int i = 0; i < repair->cures.count; i++) {
        add_cure(&document, cures, repair, &repair->cures.items[i]);
    }
    cJSON *uncured = cJSON_AddArrayToObject(root, "uncured");
    for (int i = 0; i < repair->uncured.count; i++) {
        add_uncured(&document, uncured, repair, &repair->uncured.items[i]);
    }
    cJSON_AddNumberToObject(root, "search_bot_minutes", repair->bot_minutes);
    if (repair->ran_out || (repair->rounds == 0 && repair->uncured.count > 0)) {
        NS_SAY(
            &document, notes,
            "Some traps were still to be tried. A larger --bot-minutes or --budget may cure them.");
    }
    for (int i = 0; report != NULL && i < report->results->warnings.count; i++) {
        NS_PUSH(document.notes, report->results->warnings.items[i]);
    }
    if (repair->is_inferred) {
        NS_SAY(&document, notes,
               "The walls were inferred from the mesh, so these traps may not be "
               "the game's, and the edits may not help there.");
    }
    if (report != NULL) {
        NS_SAY(&document, notes, "The confirming run is in %s, for navsweep report and spots.",
               report->results->path);
    }
    ns_json_add_texts(root, "notes", document.notes.items, document.notes.count);
    return document;
}

void ns_repair_write(const NsRepair *repair, const NsConfirmation *confirmation,
                     const char *written, const NsDocWriter *writer, FILE *out)
{
    NsDocument document = ns_repair_document(repair, confirmation, written);
    writer->write(&document, out);
    ns_document_free(&document);
}

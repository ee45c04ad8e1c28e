/* What tuning found. */
#include "sim/tools/tune/tune.h"

/* A few goals along walls are lost to any larger radius. */
static const double LEFT_OUT_SHARE_MAX = 0.1;

static const struct {
    const char *name, *words;
    NsTone tone;
} OUTCOMES[] = {[NS_CANDIDATE_BETTER] = {"better", "better", NS_TONE_GOOD},
                [NS_CANDIDATE_NOT_BETTER] = {"not_better", "not shown better", NS_TONE_PLAIN},
                [NS_CANDIDATE_WORSE] = {"worse", "worse", NS_TONE_BAD},
                [NS_CANDIDATE_CLOSES_WAY] = {"closes_way", "closes a way", NS_TONE_BAD},
                [NS_CANDIDATE_LOSES_GROUND] = {"loses_ground", "loses ground", NS_TONE_BAD},
                [NS_CANDIDATE_CANNOT_BAKE] = {"cannot_bake", "cannot be baked", NS_TONE_WARY},
                [NS_CANDIDATE_SAME_MESH] = {"same_mesh", "the same mesh", NS_TONE_PLAIN}};

static const char *settings_in_words(NsArena *arena, const NsTuning *tuning, const double *values)
{
    const char *text = NULL;
    for (int i = 0; i < NS_TUNED_COUNT; i++) {
        text = ns_joined(arena, text, ", ",
                         ns_arena_printf(arena, "%s %g %s", NS_TUNED_SETTINGS[i].label, values[i],
                                         tuning->unit));
    }
    return text;
}

static const char *settings_in_brief(NsArena *arena, const double *values)
{
    return ns_arena_printf(arena, "%g, %g, %g", values[NS_TUNED_RADIUS], values[NS_TUNED_CELL],
                           values[NS_TUNED_CLIMB]);
}

/* A baseline that loses nothing has no ratio. */
static const char *change_of(NsArena *arena, const NsPaired *paired)
{
    const NsInterval interval = paired->ratio_interval;
    return !isfinite(paired->ratio) ? NULL
           : isfinite(interval.low) && isfinite(interval.high)
               ? ns_arena_printf(arena, "x%.2f [%.2f, %.2f]", paired->ratio, interval.low,
                                 interval.high)
               : ns_arena_printf(arena, "x%.2f", paired->ratio);
}

static void add_advice(NsDocument *document, const NsTuning *tuning)
{
    NsArena *arena = &document->arena;
    const NsBakeCandidate *best = tuning->best;
    if (best == NULL) {
        NS_SAY(document, summary, "Keep what you have. %s",
               tuning->played == 0 ? "None of these settings gave another mesh to play."
               : tuning->lost_s_per_bot_minute == 0
                   ? "Its bots lost no time."
                   : "No bake was shown to lose less time and keep all its ground and ways.");
        if (tuning->share_left_out > LEFT_OUT_SHARE_MAX) {
            NS_SAY(document, summary,
                   "But %.0f %% of the goals were not played, as only some bakes reach them. Your "
                   "mesh may lead where the agent cannot go, so try navsweep hunt.",
                   100 * tuning->share_left_out);
        }
        const NsBakeCandidate *other = tuning->best_but_for_way;
        if (other != NULL) {
            NS_SAY(document, summary,
                   "With %s, time lost falls from %.2f to %.2f s a bot-minute, but bots must go a "
                   "long way round at least one place, %s. Take that bake only if you can spare "
                   "such ways.",
                   settings_in_words(arena, tuning, other->values), tuning->lost_s_per_bot_minute,
                   other->lost_s_per_bot_minute, other->reason);
        }
        return;
    }
    NS_SAY(document, summary, "Bake with %s, and cell height %g %s.",
           settings_in_words(arena, tuning, best->values), tuning->cell_height, tuning->unit);
    NS_SAY(document, summary,
           "Time lost fell from %.2f to %.2f s a bot-minute, %s, and it loses no ground.",
           tuning->lost_s_per_bot_minute, best->lost_s_per_bot_minute,
           change_of(arena, &best->lost_s));
}

static void add_row(NsDocument *document, NsDocGrid *grid, const NsBakeCandidate *candidate)
{
    NsArena *arena = &document->arena;
    NsDocCell *cells = ns_grid_add_row(grid, arena, settings_in_brief(arena, candidate->values));
    if (candidate->arm > 0) {
        cells[0].number = ns_arena_printf(arena, "%.2f", candidate->lost_s_per_bot_minute);
        cells[0].change = change_of(arena, &candidate->lost_s);
    }
    cells[1].text = OUTCOMES[candidate->outcome].words;
    cells[1].tone = OUTCOMES[candidate->outcome].tone;
    if (candidate->reason != NULL) {
        cells[1].text = ns_arena_printf(arena, "%s: %s", cells[1].text, candidate->reason);
    }
}

static void add_table(NsDocument *document, const NsTuning *tuning)
{
    static const char *HEADINGS[] = {"s lost a bot-minute", "Outcome"};
    NsArena *arena = &document->arena;
    NsDocGrid grid = {.title = "The bakes, best first",
                      .corner = ns_arena_printf(arena, "Radius, cell, climb (%s)", tuning->unit),
                      .headings = HEADINGS,
                      .column_count = NS_COUNT_OF(HEADINGS)};
    NsDocCell *cells = ns_grid_add_row(
        &grid, arena,
        tuning->has_mesh_file ? "its own mesh" : settings_in_brief(arena, tuning->present));
    cells[0].number = ns_arena_printf(arena, "%.2f", tuning->lost_s_per_bot_minute);
    cells[1].text = "what you have";
    const char *repeats = NULL;
    for (int i = 0; i < tuning->candidates.count; i++) {
        const NsBakeCandidate *candidate = &tuning->candidates.items[i];
        if (candidate->outcome != NS_CANDIDATE_SAME_MESH) {
            add_row(document, &grid, candidate);
        } else {
            repeats = ns_joined(arena, repeats, "; ", settings_in_brief(arena, candidate->values));
        }
    }
    NS_PUSH(document->counts, grid);
    if (repeats != NULL) {
        NS_SAY(document, notes,
               "Recast rounds to whole cells, and these gave the same mesh as one above: %s.",
               repeats);
    }
}

static void add_settings(cJSON *object, const double *values)
{
    for (int i = 0; i < NS_TUNED_COUNT; i++) {
        cJSON_AddNumberToObject(object, NS_TUNED_SETTINGS[i].name, values[i]);
    }
}

static void add_candidate(cJSON *object, const NsBakeCandidate *candidate)
{
    const bool is_played = candidate->arm > 0;
    add_settings(object, candidate->values);
    ns_json_add_text_or_null(object, "arm", is_played ? candidate->name : NULL);
    ns_json_add_text(object, "outcome", OUTCOMES[candidate->outcome].name);
    ns_json_add_text_or_null(object, "reason", candidate->reason);
    cJSON_AddNumberToObject(object, "lost_s_per_bot_minute", candidate->lost_s_per_bot_minute);
    cJSON_AddNumberToObject(object, "ratio", is_played ? candidate->lost_s.ratio : NAN);
    ns_json_add_interval(object, "ratio_ci",
                         is_played ? candidate->lost_s.ratio_interval : (NsInterval){NAN, NAN});
}

static void add_data(NsDocument *document, const NsTuning *tuning)
{
    const NsResults *results = tuning->report->results;
    cJSON *root = document->data = cJSON_CreateObject();
    ns_json_add_text(root, "map", tuning->map_name);
    ns_json_add_text(root, "baseline", results->arms.items[0].name);
    ns_json_add_text(root, "outcome", tuning->best != NULL ? "change" : "keep");
    ns_json_add_text(root, "unit", tuning->unit);
    cJSON_AddNumberToObject(root, "cell_height", tuning->cell_height);
    cJSON_AddNumberToObject(root, "pairs", results->pairs.count);
    cJSON_AddNumberToObject(root, "lost_s_per_bot_minute", tuning->lost_s_per_bot_minute);
    if (tuning->has_mesh_file) {
        cJSON_AddNullToObject(root, "present");
    } else {
        add_settings(cJSON_AddObjectToObject(root, "present"), tuning->present);
    }
    if (tuning->best == NULL) {
        cJSON_AddNullToObject(root, "best");
    } else {
        add_candidate(cJSON_AddObjectToObject(root, "best"), tuning->best);
    }
    cJSON *list = cJSON_AddArrayToObject(root, "candidates");
    for (int i = 0; i < tuning->candidates.count; i++) {
        cJSON *object = ns_json_append_object(list);
        add_candidate(object, &tuning->candidates.items[i]);
        ns_document_add_record(document, cJSON_CreateObject(), object);
    }
    ns_json_add_text(root, "results", results->path);
    ns_json_add_texts(root, "notes", document->notes.items, document->notes.count);
}

NsDocument ns_tuning_document(const NsTuning *tuning)
{
    const NsResults *results = tuning->report->results;
    NsDocument document = {.kind = NS_DOC_PLACES,
                           .record_columns = "radius,cell,climb,arm,outcome,reason,"
                                             "lost_s_per_bot_minute,ratio,ratio_low,ratio_high"};
    document.title = ns_arena_printf(
        &document.arena, "%d bake%s for %s, in %d pair%s of %s", tuning->candidates.count,
        ns_plural(tuning->candidates.count, "s"), results->arms.items[0].name, results->pairs.count,
        ns_plural(results->pairs.count, "s"), tuning->report->title);
    add_advice(&document, tuning);
    add_table(&document, tuning);
    if (tuning->played > 1 && tuning->lost_s_per_bot_minute > 0) {
        NS_SAY(&document, notes,
               "x is the ratio to what you have. Its 95 %% interval allows for choosing among %d "
               "meshes, though the best figure itself is a little lucky. More --repeats can show a "
               "smaller gain.",
               tuning->played);
    }
    if (tuning->has_mesh_file) {
        NS_SAY(&document, notes,
               "The map's own mesh is compared with our bakes, which differ from it in more than "
               "these settings. To compare bakes alone, give its geometry with --mesh baked.");
    }
    for (int i = 0; i < results->warnings.count; i++) {
        NS_PUSH(document.notes, results->warnings.items[i]);
    }
    NS_SAY(&document, notes, "The matches are in %s, for navsweep report and spots.",
           results->path);
    add_data(&document, tuning);
    return document;
}

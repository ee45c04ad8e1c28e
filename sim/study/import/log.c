#include <iconv.h>
#include <search.h>
#include <string.h>

#include "nav/base/file.h"
#include "nav/base/json.h"
#include "sim/study/import/positions.h"
#include "sim/study/import/trace.h"

/* A logged position may be a bot's eyes, or be taken in mid-fall. */
static const float AREA_REACH_HEIGHTS = 1.5f;

/* One match may well have a few events in deep water, or in mid-air, and no others. */
enum { MISFIT_EVENTS_MIN = 20 };

const char *ns_log_where(NsLog *log, NsLogPlace place)
{
    return ns_arena_printf(&log->arena, "%s: line %d", log->options.paths[place.file], place.line);
}

static void check_encoding(NsLogReader *in, const NsFile *file)
{
    const char *text = (const char *)file->bytes;
    char *next = (char *)text;
    size_t left = strlen(text);
    size_t room = left;
    char *copy = NS_NEW(char, room + 1);
    iconv_t decoder = iconv_open("UTF-8", "UTF-8");
    iconv(decoder, &next, &left, &(char *){copy}, &room);
    iconv_close(decoder);
    free(copy);
    if (next < text + file->size) {
        for (; text < next; text++) {
            in->place.line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
        }
        NS_READER_FAIL(in, "this is not UTF-8 text; save the log as UTF-8 CSV or JSON Lines");
    }
}

/* Players' names reach a Source log in any encoding, but none is kept. */
static bool read_file(NsLog *log, int index, NsLogForm *form, NsError *error)
{
    NsArena arena = {0};
    NsFile file;
    NsLogReader in = {.log = log, .place = {index, 1}, .error = error};
    in.failed = !ns_file_read(&arena, log->options.paths[index], &file, error);
    const char *text = in.failed ? "" : ns_after_byte_order_mark(file.bytes);
    *form = ns_is_source_log(text) ? NS_LOG_SOURCE : NS_LOG_EVENTS;
    if (*form == NS_LOG_SOURCE && strlen((const char *)file.bytes) == file.size) {
        ns_read_source_log(&in, text);
    } else if (!in.failed) {
        check_encoding(&in, &file);
    }
    if (*form == NS_LOG_EVENTS && !in.failed) {
        (text[strspn(text, " \t\r\n[")] == '{' ? ns_read_json_lines : ns_read_csv)(&in, text);
        ns_check_decimal_marks(&in);
    }
    ns_arena_free(&arena);
    return !in.failed;
}

/* What one form of file shows and another does not would count as zero in the other's matches. */
static bool read_any_file(NsLog *log, int index, NsError *error)
{
    static const char *const FORMS[] = {[NS_LOG_EVENTS] = "an event log",
                                        [NS_LOG_TRACE] = "a trace",
                                        [NS_LOG_SOURCE] = "a Source log"};
    const char *const *paths = log->options.paths;
    NsLogForm form = NS_LOG_TRACE;
    if (!(ns_is_trace(log, index) ? ns_read_trace(log, index, error)
                                  : read_file(log, index, &form, error))) {
        return false;
    }
    for (int i = 0; i < index && form != NS_LOG_EVENTS; i++) {
        if (ns_is_same_file(paths[index], paths[i])) {
            return NS_FAIL(error, "%s: this %s is given twice", paths[index],
                           form == NS_LOG_TRACE ? "trace" : "log");
        }
    }
    log->form = index == 0 ? form : log->form;
    const bool is_later = form > log->form;
    return form == log->form ||
           NS_FAIL(error, "%s: is %s, but %s is %s; import them apart", paths[is_later ? index : 0],
                   FORMS[is_later ? form : log->form], paths[is_later ? 0 : index],
                   FORMS[is_later ? log->form : form]);
}

void ns_declare_kind(NsLog *log, const char *kind)
{
    ns_log_names_add(&log->declared_kinds, kind, (NsLogPlace){0});
    ns_log_names_add(&log->kinds, kind, (NsLogPlace){0});
}

/* Positions that last as long as was asked show that the match was played out. */
static void close_by_positions(NsLog *log)
{
    NsLoggedMatch *match = log->matches.items[0];
    const NsLoggedEvent *last = NULL;
    double first_s = INFINITY;
    for (int i = 0; i < log->positions.count; i++) {
        const NsLoggedEvent *row = &log->positions.items[i];
        last = last == NULL || row->time_s > last->time_s ? row : last;
        first_s = fmin(first_s, row->time_s);
    }
    if (match->end.line == 0 && last != NULL &&
        last->time_s - first_s + NS_POSITION_GAP_MAX_S >= log->options.expected->seconds) {
        match->end = last->place;
        match->end_s = match->bot_minutes = NAN;
    }
}

static void describe(NsLog *log, int files)
{
    NsImported *stored = &log->stored;
    for (int i = 0; i < log->arms.list.count; i++) {
        NS_PUSH(stored->arms, log->arms.list.items[i]->text);
    }
    for (int i = 0; i < log->maps.list.count; i++) {
        NS_PUSH(stored->maps, ((NsLoggedMap){.name = log->maps.list.items[i]->text}));
    }
    stored->scenario = ns_allocated(cJSON_CreateObject());
    cJSON_AddItemToObject(stored->scenario, "logs",
                          cJSON_CreateStringArray(log->options.paths, files));
    cJSON *bots =
        log->bots.list.count > 0 ? cJSON_AddObjectToObject(stored->scenario, "bot_names") : NULL;
    for (int i = 0; i < log->bots.list.count; i++) {
        cJSON_AddStringToObject(bots, ns_arena_printf(&log->arena, "%d", log->highest_bot + 1 + i),
                                log->bots.list.items[i]->text);
    }
}

/* Gives a map's events the areas that they lack. */
static void place_on_mesh(NsLog *log, int map)
{
    const NsLoggedMap *logged = &log->stored.maps.items[map];
    const NsMap *outlines = logged->outlines;
    const NsAgent *agent = &logged->agent;
    int placed = 0;
    int astray = 0;
    for (int i = 0; i < log->stored.events.count && outlines != NULL; i++) {
        NsLoggedEvent *event = &log->stored.events.items[i];
        if (event->match->map != map || isnan(event->position[0]) ||
            outlines->mesh.areas.count == 0) {
            continue;
        }
        const NsVec3 point = ns_frame_locate(outlines->frame, event->position);
        const int area =
            ns_in_range(point)
                ? ns_mesh_nearest_area(&outlines->mesh, point, AREA_REACH_HEIGHTS * agent->height_u,
                                       NULL, NULL)
                : NS_NO_AREA;
        placed++;
        astray += area == NS_NO_AREA;
        if (area != NS_NO_AREA && isnan(event->area)) {
            event->area = ns_mesh_area(&outlines->mesh, area)->id;
        }
    }
    if (2 * astray > placed) {
        NS_LOG_WARN(log,
                    "%s: %d of %d events are far from the mesh of %s. Is it the same map, with the "
                    "same units and axes?",
                    logged->name, astray, placed, outlines->path);
    }
    if (astray == placed && placed >= MISFIT_EVENTS_MIN) {
        log->misfit = log->stored.warnings.items[log->stored.warnings.count - 1];
    }
}

bool ns_log_read(NsLog *log, const NsLogOptions *options, NsError *error)
{
    *log = (NsLog){.options = *options, .highest_bot = -1};
    int files = 0;
    for (; options->paths[files] != NULL; files++) {
        if (!read_any_file(log, files, error)) {
            return false;
        }
    }
    if (log->matches.count == 0) {
        return NS_LOG_FAIL(log, ((NsLogPlace){0, 1}), error, "no row follows the header");
    }
    if (log->form == NS_LOG_TRACE && options->logged[0] != NULL) {
        return NS_FAIL(error, "--logged is for event logs, and %s is a trace", options->paths[0]);
    }
    ns_read_kinds(&log->declared_kinds,
                  log->form == NS_LOG_TRACE ? NS_NAMES("stuck") : options->logged);
    for (int i = 0; i < log->declared_kinds.list.count; i++) {
        ns_declare_kind(log, log->declared_kinds.list.items[i]->text);
    }
    if (options->expected != NULL) {
        close_by_positions(log);
    }
    describe(log, files);
    if (!ns_check_spelling(log, error) ||
        (options->find_maps != NULL && !options->find_maps(log, options->context, error)) ||
        !ns_judge_positions(log, error) || !ns_gather_matches(log, error)) {
        return false;
    }
    ns_count_metrics(log);
    for (int map = 0; map < log->stored.maps.count; map++) {
        place_on_mesh(log, map);
    }
    return true;
}

void ns_log_free(NsLog *log)
{
    for (int i = 0; i < log->matches.count; i++) {
        tdelete(log->matches.items[i], &log->match_tree, ns_order_logged_matches);
    }
    NsLogNames *names[] = {&log->arms,  &log->maps,           &log->kinds,           &log->bots,
                           &log->texts, &log->declared_kinds, &log->ignored_columns, &log->states};
    for (size_t i = 0; i < sizeof names / sizeof(NsLogNames *); i++) {
        ns_log_names_free(names[i]);
    }
    cJSON_Delete(log->stored.scenario);
    free(log->stored.arms.items);
    free(log->stored.warnings.items);
    free(log->stored.maps.items);
    free(log->stored.metrics.items);
    free(log->stored.matches.items);
    free(log->stored.events.items);
    free(log->matches.items);
    free(log->positions.items);
    ns_arena_free(&log->arena);
    *log = (NsLog){0};
}

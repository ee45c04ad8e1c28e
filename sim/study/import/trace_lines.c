/* Checks a trace's lines, and shares them out among matches.
 *
 * The arm, map, spawn and repeat are the line's own if it has them, and then those of the options.
 * Failing that, the arm is "game", the map comes from the file's name, the spawn is 0, and the
 * repeat is the next that is free. */
#include <string.h>
#include <strings.h>

#include "nav/base/file.h"
#include "nav/base/names.h"
#include "sim/study/import/trace.h"

static const double SIZE_MAX_TRACED = 1e12;
static const double WHOLE_MAX = 2e9;

/* Cars that think in turn need not be written in strict order. */
static const double DISORDER_S = 1.0;

static const char *const STATES[] = {"none",         "stuck_detect",    "reverse_unwind",
                                     "rejoin_route", "emergency_reset", NULL};

/* More mean that the column holds something else. */
enum { NAMES_MAX = 32 };

struct NsTraceReader {
    NsLogReader *in;
    const NsCell *cells;
    const char *arm, *map; /* for lines that do not say; the map is NULL until it is needed */
    int repeat;            /* that the open match's lines give, or -1 */
    NsTracedMatch traced;  /* its `match` is NULL before the first line */
};

/* The game writes nothing between thousands, so a spreadsheet's comma is a decimal one. */
static double parse_number(NsTraceReader *reader, NsTraceField field, const char *text)
{
    char plain[64];
    const bool fits = snprintf(plain, sizeof plain, "%s", text) < (int)sizeof plain;
    char *comma = strchr(plain, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    char *end = NULL;
    const double value = strtod(plain, &end);
    if (!fits || *end != '\0' || isnan(value)) {
        NS_READER_FAIL(reader->in, "%s \"%.40s\" is not a number", NS_TRACE_FIELD_NAMES[field],
                       text);
    }
    return value;
}

static bool is_given(const NsCell *cell)
{
    return cell->is_number || (cell->text != NULL && *cell->text != '\0');
}

static double number_in(NsTraceReader *reader, NsTraceField field, double low, double high)
{
    const NsCell *cell = &reader->cells[field];
    if (!is_given(cell)) {
        return NAN;
    }
    const double value = cell->is_number ? cell->number : parse_number(reader, field, cell->text);
    return ns_number_within(reader->in, NS_TRACE_FIELD_NAMES[field], value, low, high);
}

static double whole_in(NsTraceReader *reader, NsTraceField field, double low, double high)
{
    return ns_number_whole(reader->in, NS_TRACE_FIELD_NAMES[field],
                           number_in(reader, field, low, high));
}

static const char *state_in(NsTraceReader *reader)
{
    NsLogReader *in = reader->in;
    const char *text = reader->cells[NS_FIELD_RECOVERY].text;
    if (text == NULL || strlen(text) >= NS_KIND_BYTES || strchr("-0123456789", *text) != NULL) {
        NS_READER_FAIL(in, "recoveryState must be a name, such as none");
        return NULL;
    }
    char spelt[NS_KIND_BYTES];
    ns_spell_kind(spelt, text, strlen(text));
    if (ns_name_index(STATES, spelt) < 0 && ns_log_names_find(&in->log->states, spelt) == NULL) {
        NS_LOG_WARN(in->log,
                    "%s: the recoveryState \"%s\" is unknown; it counts as recovering, but not as "
                    "stuck or a reset.",
                    ns_log_where(in->log, in->place), spelt);
    }
    const NsLogName *state = ns_log_names_add(&in->log->states, spelt, in->place);
    if (state->index >= NAMES_MAX) {
        NS_READER_FAIL(in, "there are more than %d different names under recoveryState", NAMES_MAX);
    }
    return state->text;
}

static NsTraceSample read_sample(NsTraceReader *reader)
{
    for (int field = 0; field < NS_FIELD_DEVIATION; field++) {
        if (!is_given(&reader->cells[field])) {
            NS_READER_FAIL(reader->in, "this line has no %s%s", NS_TRACE_FIELD_NAMES[field],
                           field == NS_FIELD_RECOVERY ? "; only traces of racing cars are imported"
                                                      : "");
        }
    }
    NsTraceSample sample = {0};
    sample.time_s = number_in(reader, NS_FIELD_TIME, 0, SIZE_MAX_TRACED);
    const double client = whole_in(reader, NS_FIELD_CLIENT, 0, NS_CLIENTS_MAX - 1);
    sample.client = isnan(client) ? 0 : (int)client;
    sample.state = state_in(reader);
    sample.deviation_u = number_in(reader, NS_FIELD_DEVIATION, -SIZE_MAX_TRACED, SIZE_MAX_TRACED);
    sample.lap = whole_in(reader, NS_FIELD_LAP, -1, WHOLE_MAX);
    sample.checkpoint = whole_in(reader, NS_FIELD_CHECKPOINT, -1, WHOLE_MAX);
    sample.is_held = number_in(reader, NS_FIELD_LAUNCH_GATE, 0, 1) > 0;
    int axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        sample.position[axis] =
            number_in(reader, (NsTraceField)(NS_FIELD_X + axis), -SIZE_MAX_TRACED, SIZE_MAX_TRACED);
        axes += !isnan(sample.position[axis]);
    }
    if (axes % 3 != 0) {
        NS_READER_FAIL(reader->in, "an origin needs all of ox, oy and oz, or none");
    }
    return sample;
}

/* The game's usual name for a trace is <map>_bot.jsonl. */
static const char *map_of_file(NsLogReader *in)
{
    static const char ENDING[] = "_bot";
    NsLog *log = in->log;
    const char *path = log->options.paths[in->place.file];
    const char *stem = ns_path_stem(&log->arena, path);
    const int length = (int)strlen(stem) - (int)strlen(ENDING);
    if (log->options.trace_map != NULL) {
        return log->options.trace_map;
    }
    if (length > 0 && strcasecmp(stem + length, ENDING) == 0) {
        return ns_arena_printf(&log->arena, "%.*s", length, stem);
    }
    if (log->options.only_drawn_map != NULL) {
        return log->options.only_drawn_map;
    }
    NS_LOG_WARN(log, "%s does not name its map, so that is called %s; --map NAME names it.", path,
                stem);
    return stem;
}

static NsCell cell_or(const NsCell *cell, NsCell fallback)
{
    return is_given(cell) ? *cell : fallback;
}

/* The line's match, but for its repeat if the line gives none: that is then -1. */
static NsLoggedMatch key_of_line(NsTraceReader *reader)
{
    NsLogReader *in = reader->in;
    const NsCell *cells = reader->cells;
    if (reader->map == NULL && !is_given(&cells[NS_FIELD_MAP])) {
        reader->map = map_of_file(in);
    }
    in->cells[NS_COLUMN_ARM] = cell_or(&cells[NS_FIELD_ARM], (NsCell){.text = reader->arm});
    in->cells[NS_COLUMN_MAP] = cell_or(&cells[NS_FIELD_MAP], (NsCell){.text = reader->map});
    in->cells[NS_COLUMN_SPAWN] =
        cell_or(&cells[NS_FIELD_SPAWN],
                (NsCell){.is_number = true, .number = in->log->options.trace_spawn});
    in->cells[NS_COLUMN_REPEAT] = cells[NS_FIELD_REPEAT];
    return ns_match_key_of_row(in);
}

static bool goes_on(const NsTraceReader *reader, const NsLoggedMatch *key,
                    const NsTraceSample *sample)
{
    const NsTracedMatch *traced = &reader->traced;
    const NsLoggedMatch *match = traced->match;
    const NsTracedCar *car = &traced->cars[sample->client];
    return match != NULL && match->arm == key->arm && match->map == key->map &&
           match->spawn == key->spawn && reader->repeat == key->repeat &&
           sample->time_s > traced->last_s - DISORDER_S &&
           (car->lines == 0 || sample->time_s >= car->last.time_s);
}

static void end_match(NsTraceReader *reader)
{
    if (reader->traced.match != NULL) {
        ns_traced_match_end(&reader->traced, reader->in->place);
    }
}

static void begin_match(NsTraceReader *reader, NsLoggedMatch key)
{
    NsLogReader *in = reader->in;
    const NsLoggedMatch *before = reader->traced.match;
    end_match(reader);
    reader->repeat = key.repeat;
    if (key.repeat < 0) {
        const bool follows = before != NULL && before->arm == key.arm && before->map == key.map &&
                             before->spawn == key.spawn;
        key.repeat = ns_free_repeat(in->log, key, follows ? before->repeat : 0);
    }
    NsLoggedMatch *match = ns_match_with_key(in->log, key);
    if (match->end.line > 0) {
        NS_READER_FAIL(in,
                       "a match with this arm, map, spawn and repeat came before (%s); is a trace "
                       "given twice, or does a second match need its own repeat?",
                       ns_log_where(in->log, match->first));
    }
    ns_traced_match_begin(&reader->traced, match);
}

NsTraceReader *ns_trace_reader_create(NsLogReader *in)
{
    NsTraceReader *reader = NS_NEW(NsTraceReader, 1);
    reader->in = in;
    reader->arm = ns_arm_of_file(in);
    return reader;
}

void ns_trace_reader_add(NsTraceReader *reader, const NsCell cells[NS_FIELD_COUNT])
{
    reader->cells = cells;
    const NsTraceSample sample = read_sample(reader);
    const NsLoggedMatch key = key_of_line(reader);
    if (!reader->in->failed && !goes_on(reader, &key, &sample)) {
        begin_match(reader, key);
    }
    if (!reader->in->failed) {
        ns_traced_match_add(&reader->traced, reader->in, &sample);
    }
}

void ns_trace_reader_finish(NsTraceReader *reader)
{
    if (reader->traced.match == NULL) {
        reader->in->place.line = 1;
        NS_READER_FAIL(reader->in, "this trace has no whole line of data");
    }
    end_match(reader);
    free(reader);
}

/* What one row of a log means. */
#include <ctype.h>
#include <search.h>
#include <string.h>
#include <strings.h>

#include "nav/base/unicode.h"
#include "sim/study/import/steps.h"

static const char DIGITS[] = "0123456789";
static const double WHOLE_MAX = 2e9;
static const double EXACT_MAX = 1e15; /* of whole numbers that a spreadsheet keeps */

/* More than these mean that a column holds something else, and would make a vast database. */
enum { ARMS_MAX = 256, MAPS_MAX = 4096, KINDS_MAX = 256, BOT_NUMBER_MAX = 1000000 };

void ns_spell_kind(char *kind, const char *text, size_t length)
{
    size_t size = 0;
    for (size_t i = 0; i < length && size + 1 < NS_KIND_BYTES; i++) {
        kind[size++] = (char)(text[i] == ' ' || text[i] == '-' ? '_' : tolower((uint8_t)text[i]));
    }
    kind[size] = '\0';
}

void ns_read_kinds(NsLogNames *kinds, const char *const *list)
{
    for (; *list != NULL; list++) {
        for (const char *text = *list; *(text += strspn(text, ", ")) != '\0';) {
            const size_t length = strcspn(text, ",");
            char kind[NS_KIND_BYTES];
            size_t end = length;
            while (text[end - 1] == ' ') {
                end--;
            }
            ns_spell_kind(kind, text, end);
            if (strcmp(kind, NS_MATCH_END) != 0 && strcmp(kind, NS_POSITION) != 0) {
                ns_log_names_add(kinds, kind, (NsLogPlace){0});
            }
            text += length;
        }
    }
}

int ns_order_logged_matches(const void *first, const void *second)
{
    const NsLoggedMatch *a = first;
    const NsLoggedMatch *b = second;
    return a->map != b->map         ? NS_ORDER(a->map, b->map)
           : a->spawn != b->spawn   ? NS_ORDER(a->spawn, b->spawn)
           : a->repeat != b->repeat ? NS_ORDER(a->repeat, b->repeat)
                                    : NS_ORDER(a->arm, b->arm);
}

/* NULL for an empty cell. */
static const char *text_in(NsLogReader *in, NsColumn column)
{
    const NsCell *cell = &in->cells[column];
    if (cell->is_number) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.15g", cell->number);
        return ns_log_names_add(&in->log->texts, digits, in->place)->text;
    }
    return cell->text != NULL && *cell->text != '\0' ? cell->text : NULL;
}

static const char *kept_text(NsLogReader *in, NsColumn column)
{
    const char *text = text_in(in, column);
    return text != NULL ? ns_log_names_add(&in->log->texts, text, in->place)->text : NULL;
}

static void require(NsLogReader *in, NsColumn column, bool given)
{
    if (!given) {
        NS_READER_FAIL(in, "this row has no %s", NS_COLUMN_NAMES[column]);
    }
}

static const NsLogName *name_in(NsLogReader *in, NsColumn column, const char *text,
                                NsLogNames *names, int most)
{
    require(in, column, text != NULL && *text != '\0');
    NsArena scratch = {0};
    const NsLogName *name =
        ns_log_names_add(names, ns_composed(&scratch, text != NULL ? text : ""), in->place);
    ns_arena_free(&scratch);
    if (name->index >= most) {
        NS_READER_FAIL(in, "there are more than %d different names under %s", most,
                       NS_COLUMN_NAMES[column]);
    } else if (strpbrk(name->text, "\r\n") != NULL) {
        NS_READER_FAIL(in, "the %s holds a line break; is a quote missing?",
                       NS_COLUMN_NAMES[column]);
    }
    return name;
}

static int whole_in(NsLogReader *in, NsColumn column)
{
    const double value = ns_cell_whole(in, column, WHOLE_MAX);
    return isnan(value) ? -1 : (int)value;
}

/* Any of a match's rows may give it, but they must agree. */
static void read_trait(NsLogReader *in, NsColumn column, int *trait)
{
    const int value = whole_in(in, column);
    if (value >= 0 && *trait >= 0 && value != *trait) {
        NS_READER_FAIL(in, "%s is %d, but an earlier row of the same match has %d",
                       NS_COLUMN_NAMES[column], value, *trait);
    }
    *trait = value >= 0 ? value : *trait;
}

bool ns_is_expected_map(const NsExpectedMatch *expected, const char *name)
{
    NsArena scratch = {0};
    name = ns_composed(&scratch, name);
    const bool is_expected = strcasecmp(name, ns_composed(&scratch, expected->map)) == 0 ||
                             strcasecmp(name, ns_composed(&scratch, expected->own_map)) == 0;
    ns_arena_free(&scratch);
    return is_expected;
}

/* Another match's log, such as one that an earlier server left, must not stand for this one's. */
static void name_expected_match(NsLogReader *in, const NsExpectedMatch *expected)
{
    const char *arm = text_in(in, NS_COLUMN_ARM);
    const char *map = text_in(in, NS_COLUMN_MAP);
    const int spawn = whole_in(in, NS_COLUMN_SPAWN);
    const int repeat = whole_in(in, NS_COLUMN_REPEAT);
    const int other = arm != NULL && strcmp(arm, expected->arm) != 0      ? NS_COLUMN_ARM
                      : map != NULL && !ns_is_expected_map(expected, map) ? NS_COLUMN_MAP
                      : spawn >= 0 && spawn != expected->spawn            ? NS_COLUMN_SPAWN
                      : repeat >= 0 && repeat != expected->repeat         ? NS_COLUMN_REPEAT
                                                                          : -1;
    if (other >= 0) {
        NS_READER_FAIL(in, "this row is of another match, as its %s is %.80s",
                       NS_COLUMN_NAMES[other], text_in(in, (NsColumn)other));
    }
    in->cells[NS_COLUMN_ARM] = (NsCell){.text = expected->arm};
    in->cells[NS_COLUMN_MAP] = (NsCell){.text = expected->map};
    in->cells[NS_COLUMN_SPAWN] = (NsCell){.is_number = true, .number = expected->spawn};
    in->cells[NS_COLUMN_REPEAT] = (NsCell){.is_number = true, .number = expected->repeat};
}

const char *ns_arm_of_file(const NsLogReader *in)
{
    const char *const *arms = in->log->options.trace_arms;
    return arms == NULL || arms[0] == NULL ? NS_TRACE_ARM
                                           : arms[arms[1] == NULL ? 0 : in->place.file];
}

int ns_free_repeat(const NsLog *log, NsLoggedMatch key, int repeat)
{
    for (key.repeat = repeat; tfind(&key, &log->match_tree, ns_order_logged_matches) != NULL;) {
        key.repeat++;
    }
    return key.repeat;
}

NsLoggedMatch ns_match_key_of_row(NsLogReader *in)
{
    NsLog *log = in->log;
    if (log->options.expected != NULL) {
        name_expected_match(in, log->options.expected);
    }
    NsLoggedMatch key = {.tier = -1, .bots = -1, .number = -1, .first = in->place};
    key.arm = name_in(in, NS_COLUMN_ARM, text_in(in, NS_COLUMN_ARM), &log->arms, ARMS_MAX)->index;
    key.map = name_in(in, NS_COLUMN_MAP, text_in(in, NS_COLUMN_MAP), &log->maps, MAPS_MAX)->index;
    key.spawn = whole_in(in, NS_COLUMN_SPAWN);
    key.repeat = whole_in(in, NS_COLUMN_REPEAT);
    return key;
}

NsLoggedMatch *ns_match_with_key(NsLog *log, NsLoggedMatch key)
{
    NsLoggedMatch *const *known = tfind(&key, &log->match_tree, ns_order_logged_matches);
    if (known != NULL) {
        return *known;
    }
    NsLoggedMatch *match = NS_ARENA_NEW(&log->arena, NsLoggedMatch, 1);
    *match = key;
    ns_allocated(tsearch(match, &log->match_tree, ns_order_logged_matches));
    NS_PUSH(log->matches, match); /* NOLINT(bugprone-sizeof-expression): a list of pointers */
    return match;
}

/* As 3, -1, 3.0 and 7,65E+16 do, but not 10.0.0.7, 2-1 or 12e4f. */
static bool looks_like_number(const char *text)
{
    text += *text == '-';
    if (!isdigit((unsigned char)*text)) {
        return false;
    }
    text += strspn(text, DIGITS);
    text += *text == '.' || *text == ',' ? 1 + strspn(text + 1, DIGITS) : 0;
    text +=
        toupper((unsigned char)*text) == 'E' && text[1] == '+' ? 2 + strspn(text + 2, DIGITS) : 0;
    return *text == '\0';
}

/* -1 for none. The nth name is -2 - n, until all the numbers are known. */
static int bot_in(NsLogReader *in)
{
    const NsCell *cell = &in->cells[NS_COLUMN_BOT];
    const char *text = cell->is_number ? NULL : text_in(in, NS_COLUMN_BOT);
    char digits[32];
    const bool is_long_id = text != NULL && strspn(text, DIGITS) > 15;
    if (cell->is_number || (text != NULL && !is_long_id && looks_like_number(text))) {
        const double number = ns_cell_number(in, NS_COLUMN_BOT, -INFINITY, INFINITY);
        if (fabs(number) >= EXACT_MAX) {
            NS_READER_FAIL(in, "bot %.15g has lost digits as a number; log it as text", number);
        } else if (number >= 0 && number <= BOT_NUMBER_MAX && number == floor(number)) {
            in->log->highest_bot = (int)fmax(in->log->highest_bot, number);
            return (int)number;
        }
        snprintf(digits, sizeof digits, "%.15g", number);
        text = digits;
    }
    return text != NULL ? -2 - name_in(in, NS_COLUMN_BOT, text, &in->log->bots, INT32_MAX)->index
                        : -1;
}

static void close_match(NsLogReader *in, NsLoggedMatch *match, double time_s)
{
    if (match->end.line > 0) {
        NS_READER_FAIL(in,
                       "this match was already closed (%s); is a log given twice, or does a second "
                       "match need its own repeat?",
                       ns_log_where(in->log, match->end));
    }
    match->end = in->place;
    match->end_s = time_s;
    match->bot_minutes = ns_cell_number(in, NS_COLUMN_BOT_MINUTES, 1e-6, NS_LOGGED_SIZE_MAX);
}

/* Whether the row gives it. `first` is its x. */
static bool read_point(NsLogReader *in, NsColumn first, const char *what, double *point)
{
    int axes = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        point[axis] = ns_cell_number(in, first + axis, -NS_LOGGED_SIZE_MAX, NS_LOGGED_SIZE_MAX);
        axes += !isnan(point[axis]);
    }
    if (axes % 3 != 0) {
        NS_READER_FAIL(in, "a %s needs all of %s, %s and %s, or none", what, NS_COLUMN_NAMES[first],
                       NS_COLUMN_NAMES[first + 1], NS_COLUMN_NAMES[first + 2]);
    }
    return axes == 3;
}

static void add_event(NsLogReader *in, NsLoggedEvent event)
{
    const bool is_position = strcmp(event.kind, NS_POSITION) == 0;
    require(in, NS_COLUMN_TIME, !isnan(event.time_s));
    event.bot = bot_in(in);
    /* Episodes are a bot's own. */
    require(in, NS_COLUMN_BOT,
            event.bot != -1 || !(is_position || strcmp(event.kind, "stuck") == 0));
    require(in, NS_COLUMN_X,
            read_point(in, NS_COLUMN_X, "position", event.position) || !is_position);
    event.has_goal = read_point(in, NS_COLUMN_GOAL_X, "goal", event.goal);
    in->log->has_goals |= is_position && in->has_column[NS_COLUMN_GOAL_X];
    event.area = ns_cell_whole(in, NS_COLUMN_AREA, UINT32_MAX);
    event.cause = kept_text(in, NS_COLUMN_CAUSE);
    event.blocker = kept_text(in, NS_COLUMN_BLOCKER);
    event.value = ns_cell_number(in, NS_COLUMN_VALUE,
                                 strcmp(event.kind, "stall") == 0 ? 0 : -NS_LOGGED_SIZE_MAX,
                                 NS_LOGGED_SIZE_MAX);
    NsLoggedEventList *list = is_position ? &in->log->positions : &in->log->stored.events;
    NS_PUSH(*list, event);
}

void ns_add_row(NsLogReader *in)
{
    const NsLoggedMatch key = ns_match_key_of_row(in);
    require(in, NS_COLUMN_SPAWN, key.spawn >= 0);
    require(in, NS_COLUMN_REPEAT, key.repeat >= 0);
    NsLoggedMatch *match = ns_match_with_key(in->log, key);
    read_trait(in, NS_COLUMN_TIER, &match->tier);
    read_trait(in, NS_COLUMN_BOTS, &match->bots);
    const double time_s = ns_cell_number(in, NS_COLUMN_TIME, 0, NS_LOGGED_SIZE_MAX);
    const bool is_bare = in->log->options.expected != NULL && !in->has_column[NS_COLUMN_KIND];
    const char *written = is_bare ? NS_POSITION : text_in(in, NS_COLUMN_KIND);
    char spelt[NS_KIND_BYTES] = "";
    if (written != NULL) {
        if (strlen(written) >= NS_KIND_BYTES || looks_like_number(written)) {
            NS_READER_FAIL(in, "\"%.40s\" cannot be a kind; are the cells in their columns?",
                           written);
        }
        ns_spell_kind(spelt, written, strlen(written));
    }
    if (strcmp(spelt, NS_MATCH_END) == 0) {
        close_match(in, match, time_s);
        return;
    }
    if (strcmp(spelt, NS_POSITION) == 0) {
        add_event(in,
                  (NsLoggedEvent){
                      .match = match, .kind = NS_POSITION, .time_s = time_s, .place = in->place});
        return;
    }
    const NsLogName *kind = name_in(in, NS_COLUMN_KIND, spelt, &in->log->kinds, KINDS_MAX);
    add_event(in, (NsLoggedEvent){.match = match,
                                  .kind = kind->text,
                                  .kind_index = kind->index,
                                  .time_s = time_s,
                                  .place = in->place});
}

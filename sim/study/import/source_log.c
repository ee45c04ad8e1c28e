/* A Source server's log, as the engine writes it. Entries of other kinds are passed over. */
#include <string.h>

#include "sim/study/import/steps.h"

static const char STAMP[] = "L 00/00/0000 - 00:00:00: ";
static const char DIGITS[] = "0123456789";

enum { STAMP_LENGTH = sizeof STAMP - 1, ENTRY_BYTES_MAX = 2048, USER_ID_DIGITS_MAX = 6 };

typedef struct SourceLog {
    NsLogReader *in;
    double now_s;
    bool is_whole;    /* it has the engine's own entries, so it is no excerpt */
    bool is_open;     /* the engine has begun a file, and not closed it */
    char map[128];    /* that is loaded; empty until the log says */
    bool is_in_match; /* since that was loaded, or since the log began */
    bool has_bots;    /* some entry has named one */
    NsLogPlace began;
    double began_s;
    NsLoggedMatch *match; /* NULL until it has an event, or ends */
    int last_stuck;       /* the event that a path_goal entry belongs to, or -1 */
} SourceLog;

typedef struct Player {
    int user_id;
    bool is_bot;
} Player;

static bool has_stamp(const char *text)
{
    int i = 0;
    while (i < STAMP_LENGTH && text[i] != '\0' &&
           (STAMP[i] == '0' ? strchr(DIGITS, text[i]) != NULL : text[i] == STAMP[i])) {
        i++;
    }
    return i == STAMP_LENGTH;
}

bool ns_is_source_log(const char *text)
{
    while (*text != '\0' && !has_stamp(text)) {
        text = ns_next_line(text);
    }
    return *text != '\0';
}

/* Counted from some day long ago. With years that begin in March, a leap day comes last. */
static double seconds_of(const char *stamp)
{
    long field[6];
    const char *next = stamp;
    for (int i = 0; i < NS_COUNT_OF(field); i++) {
        char *end = NULL;
        field[i] = strtol(next + strcspn(next, DIGITS), &end, 10);
        next = end;
    }
    const long year = field[2] - (field[0] <= 2);
    const long month = (field[0] + 9) % 12;
    const long days =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + field[1];
    return (double)(((days * 24 + field[3]) * 60 + field[4]) * 60 + field[5]);
}

/* Past `opening`; NULL if the text does not start so, or is NULL. */
static const char *after(const char *text, const char *opening)
{
    return text != NULL && strncmp(text, opening, strlen(opening)) == 0 ? text + strlen(opening)
                                                                        : NULL;
}

static const char *after_brackets(const char *text)
{
    const char *end = *text == '<' ? strchr(text, '>') : NULL;
    return end != NULL ? end + 1 : NULL;
}

/* Past "name<userid><networkid>" and its quotes, with or without <team>. The name may hold
 * anything, so the first such ending counts: chat that quotes an entry comes after its own. */
static const char *after_player(const char *text, Player *player)
{
    for (text = after(text, "\""); text != NULL && (text = strchr(text, '<')) != NULL; text++) {
        const size_t digits = strspn(text + 1, DIGITS);
        const char *network = digits > 0 ? after(text + 1 + digits, ">") : NULL;
        const char *team = network != NULL ? after_brackets(network) : NULL;
        const char *end = after(team != NULL && *team == '<' ? after_brackets(team) : team, "\"");
        if (end != NULL && digits <= USER_ID_DIGITS_MAX) {
            *player = (Player){(int)strtol(text + 1, NULL, 10), after(network, "<BOT>") != NULL};
            return end;
        }
    }
    return NULL;
}

static const char *after_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count && text != NULL; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        text = end != text && fabs(numbers[i]) <= NS_LOGGED_SIZE_MAX ? end : NULL;
    }
    return text;
}

/* A runner's server may load another map before its own, or go on to the next. */
static bool is_wanted(const SourceLog *source)
{
    const NsExpectedMatch *expected = source->in->log->options.expected;
    return expected == NULL || source->map[0] == '\0' || ns_is_expected_map(expected, source->map);
}

static void add_match(SourceLog *source)
{
    NsLogReader *in = source->in;
    const NsLogOptions *options = &in->log->options;
    const char *map = source->map[0] != '\0'       ? source->map
                      : options->trace_map != NULL ? options->trace_map
                                                   : options->only_drawn_map;
    if (map == NULL) {
        NS_READER_FAIL(in, "no \"Loading map\" entry comes before this; --map NAME names the map");
        return;
    }
    memset(in->cells, 0, sizeof in->cells);
    in->cells[NS_COLUMN_ARM].text = ns_arm_of_file(in);
    in->cells[NS_COLUMN_MAP].text = map;
    in->cells[NS_COLUMN_SPAWN] = (NsCell){.is_number = true, .number = options->trace_spawn};
    NsLoggedMatch key = ns_match_key_of_row(in);
    key.first = source->began;
    key.repeat = key.repeat < 0 ? ns_free_repeat(in->log, key, 0) : key.repeat;
    source->match = ns_match_with_key(in->log, key);
    if (source->match->end.line > 0) {
        NS_READER_FAIL(in, "%s is played a second time, but a runner's log holds one match", map);
    }
}

static void begin_match(SourceLog *source)
{
    source->is_in_match = true;
    source->began = source->in->place;
    source->began_s = source->now_s;
    source->match = NULL;
    source->last_stuck = -1;
}

/* A whole log names each bot as it joins, so without one nothing was played. An excerpt need not.
 */
static bool is_quiet_match(const SourceLog *source)
{
    const bool has_map = source->map[0] != '\0';
    return source->is_in_match && is_wanted(source) &&
           (source->has_bots ? has_map || source->in->log->options.trace_map != NULL
                             : has_map && !source->is_whole);
}

/* Unless an entry ends it, its length is not known: its last event says nothing of that. */
static void end_match(SourceLog *source, bool is_timed)
{
    if (source->match == NULL && is_quiet_match(source)) {
        add_match(source);
    }
    if (source->match != NULL && (is_timed || !source->is_open)) {
        source->match->end = source->in->place;
        source->match->end_s = is_timed ? source->now_s - source->began_s : NAN;
        source->match->bot_minutes = NAN;
    }
    source->is_in_match = source->has_bots = false;
    source->match = NULL;
}

static void add_event(SourceLog *source, const char *kind_name, NsLoggedEvent event)
{
    NsLogReader *in = source->in;
    if (source->match == NULL) {
        add_match(source);
    }
    const NsLogName *kind = ns_log_names_add(&in->log->kinds, kind_name, in->place);
    event.match = source->match;
    event.kind = kind->text;
    event.kind_index = kind->index;
    event.time_s = source->now_s - source->began_s;
    in->log->highest_bot = (int)fmax(in->log->highest_bot, event.bot);
    event.area = NAN;
    event.place = in->place;
    NS_PUSH(in->log->stored.events, event);
}

/* A roaming Juggernaut logs each event twice. The duration tells that from a new one. */
static bool repeats_last(const SourceLog *source, const NsLoggedEvent *event)
{
    const NsLoggedEvent *last =
        source->last_stuck >= 0 ? &source->in->log->stored.events.items[source->last_stuck] : NULL;
    bool is_same = last != NULL && last->bot == event->bot && last->value == event->value &&
                   source->now_s - source->began_s - last->time_s <= 1;
    for (int axis = 0; axis < 3 && is_same; axis++) {
        is_same = last->position[axis] == event->position[axis];
    }
    return is_same;
}

/* Gives the entry that follows on the same line, if there is one. */
static const char *read_stuck(SourceLog *source, const char *text, NsLoggedEvent event)
{
    text = after_numbers(after(text, "(position \""), event.position, 3);
    text = after(after_numbers(after(text, "\") (duration \""), &event.value, 1), "\")");
    if (text == NULL) {
        NS_READER_FAIL(source->in, "expected (position \"X Y Z\") (duration \"S\") after stuck");
        return NULL;
    }
    if (!repeats_last(source, &event)) {
        source->last_stuck = source->in->log->stored.events.count;
        add_event(source, "stuck", event);
    }
    return text + strspn(text, " ");
}

/* Only what befalls a bot counts. */
static const char *read_players_entry(SourceLog *source, const char *text)
{
    Player player = {0};
    Player victim = {0};
    text = after(after_player(text, &player), " ");
    source->has_bots |= player.is_bot;
    NsLoggedEvent event = {.bot = player.user_id, .position = {NAN, NAN, NAN}, .value = NAN};
    const char *weapon = after(text, "committed suicide with \"");
    if (after(after_player(after(text, "killed "), &victim), " with \"") != NULL && victim.is_bot) {
        event.bot = victim.user_id;
        event.value = player.user_id;
        add_event(source, "kill", event);
    } else if (weapon != NULL && player.is_bot) {
        add_event(source, after(weapon, "world\"") != NULL ? "fall_death" : "suicide", event);
    } else if (after(text, "stuck ") != NULL && player.is_bot) {
        return read_stuck(source, after(text, "stuck "), event);
    }
    return NULL;
}

static void name_map(SourceLog *source, const char *name)
{
    snprintf(source->map, sizeof source->map, "%.*s", (int)strcspn(name, "\""), name);
}

/* The map stays loaded when the engine starts another file, as `log on` in a server.cfg has it do.
 */
static const char *read_entry(SourceLog *source, const char *entry)
{
    const char *text = entry + STAMP_LENGTH;
    const char *loading = after(text, "Loading map \"");
    const char *started = after(text, "Started map \"");
    const char *goal = after(text + strspn(text, " "), "path_goal ( \"");
    const bool goes_back = seconds_of(entry) < source->now_s;
    source->now_s = seconds_of(entry);
    if (after(text, "Log file started") != NULL) {
        end_match(source, false);
        source->is_open = source->is_whole = true;
    } else if (loading != NULL) {
        source->has_bots &= source->map[0] != '\0';
        end_match(source, !goes_back); /* Logs may be joined end to end. */
    } else if (goes_back && source->is_in_match) {
        NS_READER_FAIL(source->in, "the clock goes back here, in the middle of a match");
    }
    if (!source->is_in_match) {
        begin_match(source);
    }
    if (loading != NULL || (started != NULL && source->match == NULL)) {
        name_map(source, loading != NULL ? loading : started);
    } else if (after(text, "Log file closed") != NULL) {
        end_match(source, true);
        source->is_open = false;
        source->is_whole = true;
    } else if (goal != NULL && source->last_stuck >= 0) {
        NsLoggedEvent *stuck = &source->in->log->stored.events.items[source->last_stuck];
        stuck->has_goal = after_numbers(goal, stuck->goal, 3) != NULL;
    } else if (is_wanted(source)) {
        return read_players_entry(source, text);
    }
    return NULL;
}

void ns_read_source_log(NsLogReader *in, const char *text)
{
    SourceLog source = {.in = in, .last_stuck = -1};
    const int matches = in->log->matches.count;
    for (in->place.line = 0; *text != '\0' && !in->failed; text = ns_next_line(text)) {
        char line[ENTRY_BYTES_MAX];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\r\n"), text);
        in->place.line++;
        for (const char *entry = line; entry != NULL && has_stamp(entry) && !in->failed;) {
            entry = read_entry(&source, entry);
        }
    }
    end_match(&source, false);
    if (in->log->matches.count == matches) {
        const char *map = in->log->options.trace_map;
        NS_READER_FAIL(in, "the log ends here, and shows no bot playing %s",
                       map != NULL ? map : "any map");
    }
}

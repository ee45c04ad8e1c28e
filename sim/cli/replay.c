#include <string.h>
#include <strings.h>

#include "sim/cli/cli.h"
#include "sim/replay/replay.h"
#include "sim/replay/tracer.h"
#include "sim/report/report.h"
#include "sim/sweep/version.h"

enum { MATCH = 1, EVENT, MAP_DIR, FORMAT, OUTPUT, BOT, FROM, TO, RECORD_GHOST };

typedef enum Format { TEXT, JSON, JSON_LINES } Format;

static const double ID_MAX = 1e15;
static const double TIME_MAX_S = 1e6;

static const struct poptOption OPTIONS[] = {
    NS_OPTION("match", '\0', MATCH, "ID", "a match_id from match_list"),
    NS_OPTION("event", '\0', EVENT, "ID", "or an event_id, for the match that it happened in"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "where the map's files are, if they have moved"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default), json, or jsonl for a trace"),
    NS_OPTION("output", 'o', OUTPUT, "FILE", "where to write; its extension gives the format"),
    NS_OPTION("bot", '\0', BOT, "N", "trace or record only this bot"),
    NS_OPTION("from", '\0', FROM, "SECONDS", "start the trace here"),
    NS_OPTION("to", '\0', TO, "SECONDS", "end it here"),
    NS_OPTION("record-ghost", '\0', RECORD_GHOST, "DIR",
              "write a race's best flying lap as a ghost in this folder"),
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep replay", "DB --match ID | --event ID", 1,
    "Plays a stored match again, and exits with 1 if its digest differs. See docs/replay.md.\n"
    "Example:\n  navsweep replay results/tower.db --match 3 --bot 0 -o trace.jsonl\n",
    OPTIONS};

typedef struct Request {
    const char *const *given;
    NsArena *arena;
    NsMatchChoice choice;
    const char *map_folder; /* absolute, or NULL */
    Format format;
    NsTracer tracer;
} Request;

static bool read_choice(Request *request, NsError *error)
{
    const bool is_event = request->given[EVENT] != NULL;
    if (is_event == (request->given[MATCH] != NULL)) {
        return NS_FAIL(error, "give either --match ID or --event ID; see %s --help", USAGE.command);
    }
    double id = 0;
    if (!ns_read_whole(is_event ? "--event" : "--match", request->given[is_event ? EVENT : MATCH],
                       1, ID_MAX, &id, error)) {
        return false;
    }
    request->choice = (NsMatchChoice){(long long)id, is_event};
    return true;
}

static bool read_format(Request *request, NsError *error)
{
    static const char *const NAMES[] = {"text", "json", "jsonl", NULL};
    static const char *const EXTENSIONS[] = {".txt", ".json", ".jsonl"};
    const char *name = request->given[FORMAT];
    const char *output = request->given[OUTPUT];
    const char *extension = output != NULL ? strrchr(output, '.') : NULL;
    for (int i = 0; i < NS_COUNT_OF(EXTENSIONS) && name == NULL && extension != NULL; i++) {
        name = strcasecmp(extension, EXTENSIONS[i]) == 0 ? NAMES[i] : NULL;
    }
    if (name == NULL && output != NULL) {
        return NS_FAIL(error, "-o %s: name it .jsonl for a trace, or give --format", output);
    }
    const int format = ns_choose("--format", name, NAMES, error);
    request->format = format >= 0 ? (Format)format : TEXT;
    return format >= 0;
}

static bool read_window(Request *request, NsError *error)
{
    const char *const *given = request->given;
    NsTracer *tracer = &request->tracer;
    if (request->format != JSON_LINES && (given[FROM] != NULL || given[TO] != NULL ||
                                          (given[BOT] != NULL && given[RECORD_GHOST] == NULL))) {
        return NS_FAIL(error, "--bot, --from and --to narrow a trace; add --format jsonl");
    }
    return ns_read_number("--from", given[FROM], 0, TIME_MAX_S, &tracer->from_s, error) &&
           ns_read_number("--to", given[TO], tracer->from_s, TIME_MAX_S, &tracer->to_s, error);
}

static bool read_map_folder(Request *request, NsError *error)
{
    const char *folder = request->given[MAP_DIR];
    if (folder == NULL) {
        return true;
    }
    /* The slash makes a file an error. */
    char *absolute = realpath(ns_arena_printf(request->arena, "%s/", folder), NULL);
    if (absolute == NULL) {
        return NS_FAIL_ERRNO(error, folder, "open the folder");
    }
    request->map_folder = ns_arena_printf(request->arena, "%s", absolute);
    free(absolute);
    return true;
}

static bool read_bot(Request *request, const NsReplay *replay, NsError *error)
{
    double bot = NS_NO_BOT;
    if (!ns_read_whole("--bot", request->given[BOT], 0,
                       replay->spec.settings->values[NS_SET_BOTS] - 1, &bot, error)) {
        return false;
    }
    request->tracer.bot = (int)bot;
    return true;
}

static const char *describe_match(NsArena *arena, const NsStoredMatch *match)
{
    return ns_arena_printf(arena, "match %lld (arm %s, map %s, spawn %d, repeat %d)", match->id,
                           match->arm, match->map, match->spawn, match->repeat);
}

static const char *describe_difference(NsArena *arena, const NsReplayCheck *check)
{
    if (check->same_events) {
        return "The events agree, and only motion differs.";
    }
    if (check->stored.kind == NULL) {
        return ns_arena_printf(arena, "The first event to differ is new: %s.",
                               ns_describe_event(arena, &check->replayed));
    }
    return ns_arena_printf(arena, "The first event to differ is %lld, %s, which %s%s.",
                           check->stored.id, ns_describe_event(arena, &check->stored),
                           check->replayed.kind != NULL ? "is now " : "no longer happens then",
                           check->replayed.kind != NULL ? ns_describe_event(arena, &check->replayed)
                                                        : "");
}

static void say(FILE *out, const char *line)
{
    ns_write_plain(out, line);
    fputc('\n', out);
}

static void write_text(FILE *out, NsArena *arena, const NsStoredMatch *stored,
                       const NsReplayCheck *check)
{
    if (stored->chosen_event != NULL) {
        say(out, ns_arena_printf(arena, "Event %lld is %s.", stored->chosen_event->id,
                                 ns_describe_event(arena, stored->chosen_event)));
    }
    if (!check->same_digest) {
        return;
    }
    say(out, ns_arena_printf(arena, "Replayed %s: the digest is the same, %016llx.",
                             describe_match(arena, stored), stored->digest));
    if (!check->same_events) {
        say(out, ns_arena_printf(arena, "Only what is logged has changed. %s",
                                 describe_difference(arena, check)));
    }
}

static void add_event(cJSON *parent, const char *key, const NsStoredEvent *event)
{
    if (event == NULL || event->kind == NULL) {
        cJSON_AddNullToObject(parent, key);
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(parent, key);
    if (event->id > 0) {
        cJSON_AddNumberToObject(object, "event_id", (double)event->id);
    }
    cJSON_AddNumberToObject(object, "time_s", event->time_s);
    cJSON_AddNumberToObject(object, "bot", event->bot);
    ns_json_add_text(object, "kind", event->kind);
    ns_json_add_text(object, "cause", *event->cause != '\0' ? event->cause : NULL);
    cJSON_AddItemToObject(object, "position", cJSON_CreateDoubleArray(event->position, 3));
}

static void write_json(FILE *out, const NsStoredMatch *stored, const NsReplayCheck *check)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "match_id", (double)stored->id);
    ns_json_add_text(root, "arm", stored->arm);
    ns_json_add_text(root, "map", stored->map);
    cJSON_AddNumberToObject(root, "spawn", stored->spawn);
    cJSON_AddNumberToObject(root, "repeat", stored->repeat);
    cJSON_AddBoolToObject(root, "same_digest", check->same_digest);
    cJSON_AddBoolToObject(root, "same_events", check->same_events);
    cJSON_AddBoolToObject(root, "same_build", check->same_build);
    add_event(root, "event", stored->chosen_event);
    add_event(root, "first_stored", &check->stored);
    add_event(root, "first_replayed", &check->replayed);
    ns_json_write(root, out);
}

static bool fail_as_different(NsArena *arena, const NsReplay *replay, const NsOutcome *outcome,
                              const NsReplayCheck *check, NsError *error)
{
    const NsStoredMatch *stored = &replay->stored;
    return NS_FAIL_GATE(
        error, "%s: %s: the digest differs, %016llx against the stored %016llx. %s %s",
        replay->scenario.path, describe_match(arena, stored), outcome->digest, stored->digest,
        describe_difference(arena, check),
        check->same_build ? "The build is the same."
                          : ns_arena_printf(arena, "The build differs: %s then, %s now.",
                                            stored->build, ns_build_hash()));
}

static bool play(Request *request, const NsReplay *replay, NsOutcome *outcome, NsError *error)
{
    const char *output = request->given[OUTPUT];
    FILE *out = request->tracer.out = ns_open_output(output, error);
    if (out == NULL) {
        return false;
    }
    const bool traces = request->format == JSON_LINES;
    const bool whole =
        traces ? ns_match_observe(&replay->spec, ns_tracer_observe, &request->tracer, outcome)
               : ns_match_run(&replay->spec, NULL, outcome);
    const NsReplayCheck check = ns_replay_check(replay, outcome);
    if (request->format == JSON) {
        write_json(out, &replay->stored, &check);
    } else if (whole) {
        write_text(traces ? stderr : out, request->arena, &replay->stored, &check);
    }
    if (traces && request->tracer.lines == 0) {
        fprintf(stderr,
                "navsweep: warning: the trace is empty, as no such bot was alive then; the match "
                "lasted %.3f s\n",
                ns_seconds(&replay->spec.stage->profile, outcome->ticks));
    }
    return ns_close_output(out, output, error) &&
           (check.same_digest || fail_as_different(request->arena, replay, outcome, &check, error));
}

bool ns_command_replay(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    Request request = {
        .given = arguments.last, .arena = &arguments.arena, .tracer = {.to_s = INFINITY}};
    NsReplay replay = {0};
    NsOutcome outcome = {0};
    const bool ok =
        ns_parse_arguments(&arguments, &USAGE, argc, argv, error) && read_choice(&request, error) &&
        read_format(&request, error) && read_window(&request, error) &&
        read_map_folder(&request, error) &&
        ns_replay_open(&replay, arguments.operands[0], request.choice, request.map_folder, error) &&
        read_bot(&request, &replay, error) && play(&request, &replay, &outcome, error);
    free(outcome.events.items);
    ns_replay_close(&replay);
    ns_arena_free(&arguments.arena);
    return ok;
}

#include <string.h>
#include <strings.h>

#include "sim/cli/cli.h"
#include "sim/cli/ghost.h"
#include "sim/cli/replay_check.h"
#include "sim/replay/tracer.h"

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
        ns_write_replay_json(out, &replay->stored, &check);
    } else if (whole) {
        ns_write_replay_text(traces ? stderr : out, request->arena, &replay->stored, &check);
    }
    if (traces && request->tracer.lines == 0) {
        fprintf(stderr,
                "navsweep: warning: the trace is empty, as no such bot was alive then; the match "
                "lasted %.3f s\n",
                ns_seconds(&replay->spec.stage->profile, outcome->ticks));
    }
    return ns_close_output(out, output, error) &&
           (check.same_digest ||
            ns_fail_as_different(request->arena, replay, outcome, &check, error));
}

static bool record(const Request *request, const NsReplay *replay, const NsOutcome *outcome,
                   NsError *error)
{
    const char *folder = request->given[RECORD_GHOST];
    return folder == NULL || ns_save_ghost(replay, outcome, request->tracer.bot, folder,
                                           request->format == TEXT ? stdout : stderr, error);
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
        ns_read_folder(request.arena, request.given[MAP_DIR], &request.map_folder, error) &&
        ns_replay_open(&replay, arguments.operands[0], request.choice, request.map_folder, error) &&
        read_bot(&request, &replay, error) && play(&request, &replay, &outcome, error) &&
        record(&request, &replay, &outcome, error);
    free(outcome.events.items);
    ns_replay_close(&replay);
    ns_arena_free(&arguments.arena);
    return ok;
}

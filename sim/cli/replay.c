#include "nav/track/ghost_files.h"
#include "sim/cli/cli.h"
#include "sim/cli/next.h"
#include "sim/cli/plugin_options.h"
#include "sim/report/document/escape.h"
#include "sim/tools/replay/lap.h"
#include "sim/tools/replay/recording/page.h"
#include "sim/tools/replay/tracer.h"
#include "sim/tools/replay/write.h"
#include <string.h>

enum { MATCH = 1, EVENT, MAP_DIR, FORMAT, OUTPUT, BOT, FROM, TO, RECORD_GHOST, BESIDE };

typedef enum Format { TEXT, JSON, JSON_LINES, HTML } Format;

static const double TIME_MAX_S = 1e6;

static const struct poptOption OPTIONS[] = {
    NS_OPTION("match", '\0', MATCH, "ID", "a match_id from match_list"),
    NS_OPTION("event", '\0', EVENT, "ID", "an event_id, to play the match that it happened in"),
    NS_OPTION("beside", '\0', BESIDE, "ARM",
              "play this arm of the pair too, and find where they first differ"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "where the map's files are, if they have moved"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT",
              "text (default), json, jsonl for a trace, or html for the viewer"),
    NS_OPTION("output", 'o', OUTPUT, "FILE", "where to write; its extension gives the format"),
    NS_OPTION("bot", '\0', BOT, "N", "trace, follow or record this bot"),
    NS_OPTION("from", '\0', FROM, "SECONDS", "start the trace or the page here"),
    NS_OPTION("to", '\0', TO, "SECONDS", "end the trace or the page here"),
    NS_OPTION("record-ghost", '\0', RECORD_GHOST, "DIR",
              "write a race's best flying lap as a ghost in this folder"),
    NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep replay", "DB --match ID | --event ID", 1,
    "Plays a stored match again, and exits with 1 if its digest differs. See docs/traps.md.\n"
    "Examples:\n  navsweep replay results/tower.db --event 120 --beside re-check -o stuck.html\n"
    "  navsweep replay results/tower.db --match 3 --bot 0 -o trace.jsonl\n",
    OPTIONS};
const NsUsage *const NS_USAGE_REPLAY = &USAGE;

typedef struct Request {
    const char *const *given;
    NsArena *arena;
    NsMatchChoice choice;
    const char *map_folder; /* absolute, or NULL */
    Format format;
    NsTracer tracer;
} Request;

/* The chosen match, and perhaps the one beside it. */
typedef struct Work {
    int count;
    NsReplay replays[2];
    NsOutcome outcomes[2];
    NsReplayCheck checks[2];
    NsDivergence divergence;
} Work;

static bool read_choice(Request *request, NsError *error)
{
    const bool is_event = request->given[EVENT] != NULL;
    if (is_event == (request->given[MATCH] != NULL)) {
        return NS_FAIL(error, "give either --match ID or --event ID; see %s --help", USAGE.command);
    }
    request->choice.is_event = is_event;
    return ns_read_id(is_event ? "--event" : "--match", request->given[is_event ? EVENT : MATCH],
                      &request->choice.id, error);
}

static bool read_format(Request *request, NsError *error)
{
    static const char *const NAMES[] = {"text", "json", "jsonl", "html", NULL};
    const char *output = request->given[OUTPUT];
    const char *name = ns_format_name(request->given[FORMAT], output, NAMES);
    if (name == NULL && output != NULL) {
        return NS_FAIL(
            error, "-o %s: name it .html for the viewer or .jsonl for a trace, or give --format",
            output);
    }
    const int format = ns_choose("--format", name, NAMES, error);
    request->format = format >= 0 ? (Format)format : TEXT;
    return format >= 0;
}

static bool read_window(Request *request, NsError *error)
{
    const char *const *given = request->given;
    NsTracer *tracer = &request->tracer;
    if (given[BESIDE] != NULL && request->format == JSON_LINES) {
        return NS_FAIL(error, "--beside: a trace is of one match; trace each arm's by its own id");
    }
    if (request->format != JSON_LINES && request->format != HTML &&
        (given[FROM] != NULL || given[TO] != NULL ||
         (given[BOT] != NULL && given[RECORD_GHOST] == NULL))) {
        return NS_FAIL(
            error, "--bot, --from and --to narrow a trace or a page; add --format jsonl or html");
    }
    return ns_read_number("--from", given[FROM], 0, TIME_MAX_S, &tracer->from_s, error) &&
           ns_read_number("--to", given[TO], tracer->from_s, TIME_MAX_S, &tracer->to_s, error);
}

static bool read_bot(Request *request, const NsReplay *replay, NsError *error)
{
    request->tracer.bot = NS_NO_BOT;
    return ns_read_whole("--bot", request->given[BOT], 0,
                         (int)replay->spec.settings->values[NS_SET_BOTS] - 1, &request->tracer.bot,
                         error);
}

static bool open_beside(const Request *request, Work *work, const char *path, NsError *error)
{
    const char *arm = request->given[BESIDE];
    if (arm == NULL) {
        return true;
    }
    if (!ns_replay_beside(&work->replays[work->count++], work->replays, path, arm, error)) {
        return false;
    }
    work->divergence = ns_find_divergence(request->arena, work->replays);
    return true;
}

/* On the chosen event or, failing that, on where the arms diverge. */
static NsFocus focus_of(const Request *request, const Work *work)
{
    const NsProfile *profile = &work->replays->spec.stage->profile;
    const NsStoredEvent *event = work->replays->stored.chosen_event;
    NsFocus focus = {.tick = -1,
                     .first_tick = ns_nearest_tick(profile, request->tracer.from_s),
                     .last_tick = ns_nearest_tick(profile, request->tracer.to_s),
                     .arms = work->count};
    if (event != NULL) {
        focus.bot = event->bot;
        focus.tick = ns_nearest_tick(profile, event->time_s);
    } else if (work->divergence.what != NULL) {
        focus.bot = work->divergence.bot;
        focus.tick = work->divergence.tick;
    }
    focus.bot = request->tracer.bot != NS_NO_BOT ? request->tracer.bot : focus.bot;
    focus.bot = focus.bot >= 0 ? focus.bot : 0;
    return focus;
}

/* False if a trace could not be written to its end. */
static bool play_into(FILE *out, Request *request, Work *work)
{
    const NsProfile *profile = &work->replays->spec.stage->profile;
    bool whole = true;
    bool is_empty = false;
    if (request->format == HTML) {
        const NsFocus focus = focus_of(request, work);
        ns_write_replay_page(out, work->replays, &focus, work->count > 1 ? &work->divergence : NULL,
                             work->outcomes);
        is_empty = focus.first_tick >= work->outcomes->ticks;
    } else if (request->format == JSON_LINES) {
        request->tracer.out = out;
        whole = ns_match_observe(&work->replays->spec, ns_tracer_observe, &request->tracer,
                                 work->outcomes);
        is_empty = request->tracer.lines == 0;
    } else {
        for (int i = 0; i < work->count; i++) {
            ns_match_run(&work->replays[i].spec, NULL, &work->outcomes[i]);
        }
    }
    if (is_empty) {
        fprintf(stderr,
                "navsweep: warning: the %s is empty, as no such bot was alive then; the match "
                "lasted %.3f s\n",
                request->format == HTML ? "page" : "trace",
                ns_seconds(profile, work->outcomes->ticks));
    }
    return whole;
}

static bool play(Request *request, Work *work, NsError *error)
{
    const char *output = request->given[OUTPUT];
    FILE *out = ns_open_output(output, NS_OUTPUT_REPLAY, error);
    if (out == NULL) {
        return false;
    }
    const bool whole = play_into(out, request, work);
    for (int i = 0; i < work->count; i++) {
        work->checks[i] = ns_replay_check(&work->replays[i], &work->outcomes[i]);
    }
    const NsDivergence *divergence = work->count > 1 ? &work->divergence : NULL;
    if (request->format == JSON) {
        ns_write_replay_json(out, work->replays, work->checks, divergence);
    } else if (whole) {
        ns_write_replay_text(request->format == TEXT ? out : stderr, request->arena, work->replays,
                             work->checks, divergence);
    }
    bool ok = ns_close_output(out, output, error);
    for (int i = 0; i < work->count && ok; i++) {
        ok = work->checks[i].same_digest ||
             ns_fail_as_different(request->arena, &work->replays[i], &work->outcomes[i],
                                  &work->checks[i], error);
    }
    return ok;
}

static bool save_lap(NsArena *arena, const NsReplay *replay, NsLap lap, const char *folder,
                     FILE *out, NsError *error)
{
    const NsGhost ghost = ns_record_lap(&replay->spec, lap, arena);
    if (strchr(ghost.map, '/') != NULL) {
        return NS_FAIL(error, "%s: the map's name, \"%s\", cannot be part of a file's",
                       replay->spec.stage->map->path, ghost.map);
    }
    const char *ending =
        ns_arena_printf(arena, "navsweep-match%lld-bot%d", replay->stored.id, lap.bot);
    if (!ns_ensure_folder(folder, error)) {
        return false;
    }
    const char *path = ns_arena_printf(arena, "%s/%s", folder,
                                       ns_ghost_file_name(arena, ghost.map, ghost.variant, ending));
    FILE *file = ns_open_new_output(arena, &path, NS_OUTPUT_GHOST, error);
    if (file == NULL) {
        return false;
    }
    ns_ghost_write(&ghost, file);
    if (!ns_close_output(file, path, error)) {
        return false;
    }
    fprintf(out, "Recorded lap %d of bot %d, %.3f s, as ", lap.number, lap.bot,
            ghost.best_time_ms / 1000.0);
    ns_write_line(out, "", path);
    if (!lap.is_clean) {
        ns_warn("every lap had a reset or a respawn, so the ghost is not clean. If the car was "
                "moved far, no bot will take it.");
    }
    return true;
}

/* Writes the best lap, of the chosen bot or of any, if --record-ghost asks for it. */
static bool record(const Request *request, const NsReplay *replay, const NsOutcome *outcome,
                   NsError *error)
{
    const char *folder = request->given[RECORD_GHOST];
    const int bot = request->tracer.bot;
    if (folder == NULL) {
        return true;
    }
    NsLap lap;
    if (replay->spec.stage->courses == NULL) {
        return NS_FAIL(error, "%s: match %lld is no race, so it has no lap to record",
                       replay->scenario.path, replay->stored.id);
    }
    if (!ns_best_lap(&replay->spec, &outcome->events, bot, &lap)) {
        return NS_FAIL(error, "%s: match %lld: %s %s", replay->scenario.path, replay->stored.id,
                       bot == NS_NO_BOT ? "no car ended" : "that car did not end",
                       replay->spec.stage->courses->is_sprint
                           ? "the sprint"
                           : "a flying lap, which takes a race of two laps or more");
    }
    return save_lap(request->arena, replay, lap, folder, request->format == TEXT ? stdout : stderr,
                    error);
}

bool ns_command_replay(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    Request request = {
        .given = arguments.last, .arena = &arguments.arena, .tracer = {.to_s = INFINITY}};
    Work work = {.count = 1};
    NsReplay *replay = work.replays;
    const bool ok =
        ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
        ns_read_plugin_options(&arguments, error) && read_choice(&request, error) &&
        read_format(&request, error) && read_window(&request, error) &&
        ns_read_folder(request.arena, request.given[MAP_DIR], &request.map_folder, error) &&
        ns_replay_open(replay, arguments.operands[0], request.choice, request.map_folder, error) &&
        read_bot(&request, replay, error) &&
        open_beside(&request, &work, arguments.operands[0], error) &&
        play(&request, &work, error) && record(&request, replay, work.outcomes, error);
    if (ok && request.format == TEXT) {
        ns_suggest("watch it in a browser", "replay %s%s -o replay.html",
                   ns_shell_path(request.arena, arguments.operands[0]),
                   ns_options_again(&arguments,
                                    NS_NAMES("match", "event", "beside", "map-dir", "plugin")));
    }
    free(work.outcomes[0].events.items);
    free(work.outcomes[1].events.items);
    ns_stored_match_free(&work.replays[1].stored);
    ns_replay_close(replay);
    ns_arena_free(&arguments.arena);
    return ok;
}

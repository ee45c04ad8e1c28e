#include "sim/tools/explain/explain.h"
#include "sim/cli/next.h"
#include "sim/cli/plugin_options.h"
#include "sim/tools/explain/effects.h"
#include "sim/tools/replay/write.h"

enum { EVENT = 1, ACTIONS, SAMPLE, ARM, JOBS, MAP_DIR, FORMAT };
enum { USUAL_SAMPLE = 100, SAMPLE_MAX = 100000 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("event", '\0', EVENT, "ID", "an event_id, from event_list or navsweep spots"),
    NS_FLAG("actions", '\0', ACTIONS,
            "instead, measure the trouble that a rule's actions prevent and cause"),
    NS_OPTION("sample", '\0', SAMPLE, "N", "actions to try in each arm (default: 100)"),
    NS_OPTION("arm", '\0', ARM, "NAME", "only this arm's actions"),
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "where the map's files are, if they have moved"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or json"),
    NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep explain", "DB --event ID | --actions", 1,
                              "Plays stored matches again to find causes. See docs/traps.md.\n"
                              "Example:\n  navsweep explain results/tower.db --event 120\n",
                              OPTIONS};
const NsUsage *const NS_USAGE_EXPLAIN = &USAGE;

typedef struct Request {
    const char *path, *map_folder;
    const char *const *given;
    bool as_json;
} Request;

static bool explain_replay(const Request *request, const NsReplay *replay, NsError *error)
{
    NsOutcome outcome;
    NsExplanation explanation = ns_explain(replay, &outcome);
    const bool ok = ns_require_as_stored(&explanation.arena, replay, &outcome, error);
    if (ok && request->as_json) {
        ns_write_explanation_json(stdout, &replay->stored, &explanation);
    } else if (ok) {
        ns_write_explanation_text(stdout, &explanation);
    }
    free(outcome.events.items);
    ns_arena_free(&explanation.arena);
    return ok;
}

static bool explain_event(const Request *request, NsError *error)
{
    const char *const *given = request->given;
    NsMatchChoice choice = {.is_event = true};
    NsReplay replay = {0};
    const bool ok = ((given[SAMPLE] == NULL && given[ARM] == NULL) ||
                     NS_FAIL(error, "--sample and --arm are for --actions")) &&
                    ns_read_id("--event", given[EVENT], &choice.id, error) &&
                    ns_replay_open(&replay, request->path, choice, request->map_folder, error) &&
                    explain_replay(request, &replay, error);
    ns_replay_close(&replay);
    return ok;
}

static bool weigh_arms(const Request *request, NsEffectsSpec spec, NsError *error)
{
    const NsResults *results = spec.results;
    const char *name = request->given[ARM];
    const int only = name != NULL ? ns_results_require_arm(results, name, error) : 0;
    NsEffects *arms = NS_NEW(NsEffects, results->arms.count);
    int count = 0;
    bool ok = only >= 0 && (!results->from_game ||
                            NS_FAIL(error, "%s: holds %s matches, which cannot be played again",
                                    results->path, results->imported ? "imported" : "a runner's"));
    for (spec.arm = 0; spec.arm < results->arms.count && ok; spec.arm++) {
        if (name == NULL || spec.arm == only) {
            ok = ns_effects_measure(&arms[count], &spec, error);
            count += arms[count].sampled > 0;
        }
    }
    ok = ok &&
         (count > 0 || NS_FAIL(error, "%s: no rule acted in %s, so there is nothing to withhold",
                               results->path, name != NULL ? name : "any arm"));
    NsArena scratch = {0};
    const char *shortfall = ns_results_shortfall(&scratch, results);
    if (ok && shortfall != NULL) {
        ns_warn(shortfall);
    }
    ns_arena_free(&scratch);
    if (ok) {
        (request->as_json ? ns_write_effects_json : ns_write_effects_text)(stdout, results, arms,
                                                                           count);
    }
    free(arms);
    return ok;
}

static bool explain_actions(const Request *request, NsError *error)
{
    NsResults results = {0};
    NsEffectsSpec spec = {
        .results = &results, .map_folder = request->map_folder, .sample_max = USUAL_SAMPLE};
    const bool ok =
        ns_read_whole("--sample", request->given[SAMPLE], 1, SAMPLE_MAX, &spec.sample_max, error) &&
        ns_read_threads(request->given[JOBS], &spec.threads, error) &&
        ns_results_load(&results, request->path, NS_LOAD_INCIDENTS, error) &&
        weigh_arms(request, spec, error);
    ns_results_free(&results);
    return ok;
}

static bool explain(NsArguments *arguments, NsError *error)
{
    Request request = {.path = arguments->operands[0], .given = arguments->last};
    const bool has_event = request.given[EVENT] != NULL;
    if (has_event == (request.given[ACTIONS] != NULL)) {
        return NS_FAIL(error, "give either --event ID or --actions; see %s --help", USAGE.command);
    }
    const int format =
        ns_choose("--format", request.given[FORMAT], NS_NAMES("text", "json"), error);
    request.as_json = format == 1;
    const bool ok =
        format >= 0 && ns_read_plugin_options(arguments, error) &&
        ns_read_folder(&arguments->arena, request.given[MAP_DIR], &request.map_folder, error) &&
        (has_event ? explain_event(&request, error) : explain_actions(&request, error));
    const char *path = ns_shell_path(&arguments->arena, request.path);
    if (ok && !request.as_json && has_event) {
        ns_suggest("watch it in a browser", "replay %s%s -o event-%.0f.html", path,
                   ns_options_again(arguments, NS_NAMES("event", "map-dir", "plugin")),
                   strtod(request.given[EVENT], NULL));
    } else if (ok && !request.as_json) {
        ns_suggest("see where the bots have trouble", "spots %s", path);
    }
    return ok;
}

bool ns_command_explain(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, explain, error);
}

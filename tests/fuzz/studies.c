#include "sim/core/scene/profiles.h"
#include "sim/study/import/trace.h"
#include "sim/study/scenario.h"
#include "sim/study/store/results.h"
#include "tests/fuzz/fuzz.h"

bool fuzz_scenario(const NsFile *input, NsError *error)
{
    if (!ns_json_recognise(input)) {
        return true;
    }
    NsScenario scenario;
    /* With a profile, the maps need not exist. */
    const NsOverrides overrides = {.profile = NS_DEFAULT_PROFILE};
    const bool ok = ns_scenario_load(&scenario, fuzz_save_input(input), &overrides, error);
    ns_scenario_free(&scenario);
    return ok;
}

static cJSON *load_usual(void *game, NsError *error)
{
    return ns_profile_load(game, NULL, NS_DEFAULT_PROFILE, NULL, error);
}

bool fuzz_profile(const NsFile *input, NsError *error)
{
    NsJson json;
    NsGame game;
    if (!ns_json_open(&json, input, error)) {
        return false;
    }
    cJSON_Delete(ns_profile_read(&game, &json, json.root, &(NsMapProfile){load_usual, &game}));
    return ns_json_close(&json);
}

/* Results are checked as they are read, and whatever an import accepts must pass. */
static void check_stored(const NsLog *log)
{
    NsError error;
    NsResults results;
    const char *path = fuzz_save("imported.db", "", 0);
    if (!ns_imported_write(&log->stored, path, &error) ||
        !ns_results_load(&results, path, NS_LOAD_INCIDENTS | NS_LOAD_GROUND, &error)) {
        fuzz_fail(error.message);
    }
    ns_results_free(&results);
}

static bool read_log(const NsFile *input, bool as_trace, NsError *error)
{
    const char *const none[] = {NULL};
    const NsLogOptions options = {.paths = NS_NAMES(fuzz_save_input(input)),
                                  .logged = none,
                                  .distinct = none,
                                  .trace_arms = none,
                                  .trace_map = "track",
                                  .drop_unfinished = input->size % 2 == 0};
    NsLog log = {.options = options};
    const bool is_trace = ns_is_trace(&log, 0);
    ns_log_free(&log);
    if (is_trace != as_trace) {
        return true;
    }
    const bool ok = ns_log_read(&log, &options, error);
    if (ok) {
        check_stored(&log);
    }
    ns_log_free(&log);
    return ok;
}

bool fuzz_event_log(const NsFile *input, NsError *error)
{
    return read_log(input, false, error);
}

bool fuzz_trace(const NsFile *input, NsError *error)
{
    return read_log(input, true, error);
}

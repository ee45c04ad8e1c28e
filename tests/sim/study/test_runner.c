/* A run takes its matches from whatever runner it is given. */
#include "sim/study/run.h"
#include "tests/support/runs.h"

enum { THREADS = 2 };

/* Logs one event a match, and fails at the repeat that `context` points to. */
static bool play_elsewhere(void *context, const NsStudyMatch *match, int slot,
                           const atomic_bool *stop, NsPlayed *played, NsError *error)
{
    (void)stop;
    if (match->repeat == *(int *)context && match->arm == 0) {
        return NS_FAIL_SYSTEM(error, "the game did not start");
    }
    played->outcome = (NsOutcome){.ticks = 1, .bot_ticks = 1};
    NS_PUSH(played->outcome.events,
            ((NsEvent){.kind = "elsewhere", .has_value = true, .value = slot}));
    return true;
}

static bool run_failing_at(int repeat, NsError *error)
{
    atomic_bool stop = false;
    NsRun run = {.path = scratch("run.db")};
    const NsOverrides overrides = {.assignments = NS_NAMES("sweep.repeats=6")};
    assert_true(ns_run_load(&run, "scenarios/door-leaf.json", &overrides, error));
    run.workers = (NsWorkers){&(NsRunner){play_elsewhere, &repeat}, THREADS, &stop};
    const bool ok = ns_run_play(&run, error);
    ns_run_free(&run);
    return ok;
}

TEST(a_runners_failure_names_its_match_and_keeps_the_others)
{
    NsError error;
    assert_false(run_failing_at(2, &error));
    assert_int_equal(error.fault, NS_FAULT_SYSTEM);
    assert_contains(
        error.message,
        "match 5 (arm master, map door-leaf, spawn 0, repeat 2): the game did not start");
    assert_string_equal(
        query(scratch("run.db"), "SELECT count(*) FROM matches WHERE match_id <= 5"), "4\n");

    assert_true(run_failing_at(-1, &error));
    assert_string_equal(
        query(scratch("run.db"),
              text_of(
                  "SELECT count(*) FROM events WHERE kind = 'elsewhere' AND value BETWEEN 0 AND %d",
                  THREADS - 1)),
        "12\n");
}

RUN_TESTS(CASE(a_runners_failure_names_its_match_and_keeps_the_others))

/* Plug-ins that are refused, crash, hang, misuse the host or are not deterministic. */
#include <float.h>
#include <signal.h>
#include <time.h>

#include "sim/registry/plugin/plugins.h"
#include "tests/support/plugins.h"

#define FAULTY plugin_path("tests/plugins/faulty")
#define DB scratch("run.db")

static int start_run(const char *flaw, const char *jobs)
{
    setenv("FLAW", flaw, 1);
    return start_program(NS_NAMES("run", "scenarios/door-frame.json", "--set", "seconds=3",
                                  "--repeats", "20", "--plugin", FAULTY, "--arms", "master,faulty",
                                  "-j", jobs, "-o", DB, "--force", "-q"));
}

static int number_from(const char *sql)
{
    return (int)strtol(query(DB, sql), NULL, 10);
}

/* From a run with no flaw, which notes where one would strike. */
static const char *whole_run, *first_victim;
static int first_victim_id;

static void play_sound_run(void)
{
    assert_int_equal(finish_program(start_run("", "2")).status, 0);
    first_victim_id = number_from("SELECT min(match_id) FROM event_list WHERE value = 7");
    assert_between(first_victim_id, 4, 30);
    first_victim = text_of("match %d (arm faulty, map door-frame, spawn 0, repeat %d)",
                           first_victim_id, first_victim_id / 2 - 1);
    whole_run = query(DB, "SELECT match_id, digest FROM match_list ORDER BY 1");
}

static void check_what_is_stored(Run run)
{
    const int stored = number_from("SELECT count(*) FROM match_list");
    assert_contains(run.err, text_of("The %d of 40 matches that finished are stored", stored));
    const char *rows = query(DB, "SELECT match_id, digest FROM match_list");
    for (const char *row = rows; *row != '\0'; row += strcspn(row, "\n") + 1) {
        assert_contains(whole_run, text_of("%.*s", (int)strcspn(row, "\n"), row));
    }
    assert_string_equal(query(DB, "PRAGMA journal_mode"), "delete\n");
    assert_contains(navsweep("report", DB).out, "The run is incomplete");
}

TEST(a_crash_names_its_match_and_loses_no_finished_one)
{
    static const char *const FLAWS[][2] = {{"segfault", "SIGSEGV"},
                                           {"abort", "aborted"},
                                           {"overflow", "overflow"},
                                           {"exit", "exit()"}};
    play_sound_run();
    for (int i = 0; i < 2 * NS_COUNT_OF(FLAWS); i++) {
        const bool is_alone = i % 2 == 0;
        const Run run = finish_program(start_run(FLAWS[i / 2][0], is_alone ? "1" : "2"));
        assert_int_equal(run.status, 3);
        assert_contains(run.err, text_of("%s: the plug-in faulty ", first_victim));
        assert_contains(run.err, FLAWS[i / 2][1]);
        check_what_is_stored(run);
        assert_between(number_from("SELECT count(*) FROM match_list"),
                       first_victim_id - (is_alone ? 1 : 2), 39);
    }
}

TEST(a_plugin_that_never_returns_can_be_interrupted)
{
    play_sound_run();
    const int second_victim_id = number_from(
        "SELECT match_id FROM event_list WHERE value = 7 ORDER BY match_id LIMIT 1 OFFSET 1");
    remove(DB);
    const int process = start_run("hang", "2");
    for (int i = 0;
         i < 3000 && number_from("SELECT count(*) FROM match_list") < first_victim_id - 1; i++) {
        nanosleep(&(struct timespec){0, 20000000}, NULL);
    }
    nanosleep(&(struct timespec){0, 300000000}, NULL);
    kill(process, SIGINT);
    const Run run = finish_program(process);
    assert_int_equal(run.status, 130);
    assert_contains(run.err, first_victim);
    check_what_is_stored(run);
    /* The other thread played on past the first. */
    assert_between(number_from("SELECT max(match_id) FROM match_list"), first_victim_id + 1,
                   second_victim_id - 1);
}

TEST(a_bad_argument_ends_the_run_with_the_reason)
{
    static const char *const FLAWS[][2] = {{"nan", "move() with the point nan"},
                                           {"goal", "set_goal() with 9999 as the point"},
                                           {"counter", "count() with 1 as the counter"},
                                           {"amount", "count() with inf as the amount"},
                                           {"solid", "as the solid"},
                                           {"kind", "note() with a name that is not"},
                                           {"copy", "another NspCall"},
                                           {"search", "find_path() as a rule"},
                                           {"flood", "8 events on this tick"}};
    play_sound_run();
    for (int i = 0; i < NS_COUNT_OF(FLAWS); i++) {
        const Run run = finish_program(start_run(FLAWS[i][0], "1"));
        assert_int_equal(run.status, 3);
        assert_contains(run.err, first_victim);
        assert_contains(run.err, FLAWS[i][1]);
        assert_int_equal(number_from("SELECT count(*) FROM match_list"), first_victim_id - 1);
    }
}

TEST(texts_are_copied_and_a_trace_changes_nothing)
{
    play_sound_run();
    assert_string_equal(query(DB, "SELECT DISTINCT kind, cause FROM event_list WHERE value = 7"),
                        "faulty.brief|brief\n");
    const char *match = text_of("%d", first_victim_id);
    Run run = navsweep("replay", DB, "--match", match, "--plugin", FAULTY, "--format", "jsonl");
    assert_int_equal(run.status, 0);
    assert_null(strstr(run.err, "has changed"));
    setenv("FLAW", "meddle", 1);
    run = navsweep("replay", DB, "--match", match, "--plugin", FAULTY, "--format", "jsonl");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "drop_path() in trace");
    setenv("FLAW", "overflow", 1);
    run = navsweep("replay", DB, "--match", match, "--plugin", FAULTY);
    assert_int_equal(run.status, 3);
    assert_contains(run.err, text_of("%s: the plug-in faulty crashed", first_victim));
}

static void assert_crash_in(Run run, const char *subject)
{
    assert_contains(run.err, text_of("%s: the plug-in faulty aborted", subject));
    assert_int_equal(run.status, 3);
}

TEST(a_crash_outside_a_run_names_what_was_being_played)
{
    setenv("FLAW", "", 1);
    const char *db = scratch("crate.db");
    assert_int_equal(navsweep("run", "scenarios/large-crate.json", "--repeats", "1", "--plugin",
                              FAULTY, "--arms", "master,faulty", "-o", db, "-q")
                         .status,
                     0);
    const long stuck =
        strtol(query(db, "SELECT min(event_id) FROM event_list WHERE kind = 'stuck'"), NULL, 10);
    setenv("FLAW", "abort", 1);
    assert_crash_in(navsweep("shrink", db, "--event", text_of("%ld", stuck), "--plugin", FAULTY,
                             "-o", scratch("drill.json")),
                    text_of("a drill made from event %ld (arm faulty, map large-crate)", stuck));
    const Run run = navsweep("hunt", "maps/large-crate.json", "--plugin", FAULTY, "--tries", "200",
                             "-j", "2", "-q", "-o", scratch("spots"));
    assert_contains(run.err, "large-crate.json: a try from ");
    assert_crash_in(run, " (arm faulty, map large-crate)");
}

TEST(a_crash_in_weighing_actions_names_the_event)
{
    assert_int_equal(finish_program(start_run("refused", "2")).status, 0);
    const char *subject =
        text_of("%s: the match of event %d", DB,
                number_from("SELECT min(event_id) FROM event_list WHERE kind = 'faulty'"));
    assert_crash_in(navsweep("explain", DB, "--actions", "--plugin", FAULTY, "-j", "1"),
                    text_of("%s, with that action withheld", subject));
    setenv("FLAW", "abort", 1);
    assert_crash_in(navsweep("explain", DB, "--actions", "--plugin", FAULTY, "-j", "1"), subject);
    const Run run = navsweep("explain", DB, "--actions", "--plugin", FAULTY, "-j", "2");
    assert_contains(run.err, "the match of event ");
    assert_crash_in(run, "");
}

TEST(a_crash_in_a_runs_trace_names_the_match_and_loses_no_result)
{
    setenv("FLAW", "tracing", 1);
    assert_crash_in(navsweep("run", "scenarios/door-frame.json", "--set", "seconds=3", "--repeats",
                             "2", "--plugin", FAULTY, "--arms", "master,faulty", "-o", DB,
                             "--force", "-q", "--trace", scratch("trace.jsonl")),
                    "tracing match 2 (arm faulty, map door-frame)");
    assert_int_equal(number_from("SELECT count(*) FROM match_list"), 4);
}

TEST(the_arm_beside_has_its_plugin_checked_too)
{
    play_sound_run();
    const char *match = text_of("%d", first_victim_id - 1);
    Run run = navsweep("replay", DB, "--match", match, "--beside", "faulty");
    assert_contains(run.err, text_of("%s needs the plug-in faulty", first_victim));
    assert_int_equal(run.status, 2);
    run = navsweep("replay", DB, "--match", match, "--beside", "faulty", "--plugin",
                   another_build(FAULTY, "rebuilt.so"));
    assert_contains(run.err, "is another build");
    setenv("FLAW", "abort", 1);
    assert_crash_in(
        navsweep("replay", DB, "--match", match, "--beside", "faulty", "--plugin", FAULTY),
        first_victim);
}

TEST(a_replay_catches_a_static_counter)
{
    assert_int_equal(finish_program(start_run("static", "1")).status, 0);
    const Run run = navsweep("replay", DB, "--match", "4", "--plugin", FAULTY);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "may not be deterministic");
}

static void assert_refused(const char *argument, const char *reason)
{
    const Run run = navsweep("list", "--plugin", argument);
    assert_contains(run.err, reason);
    assert_int_equal(run.status, 2);
}

TEST(a_bad_declaration_is_refused)
{
    static const char *const FLAWS[][2] = {{"newer", "faulty.so: was built for version 3"},
                                           {"unstamped", "NSP_STAMP"},
                                           {"small", "sizes"},
                                           {"null", "returned NULL"},
                                           {"idle", "no hook"},
                                           {"both", "either a rule or a follower"},
                                           {"negative", "declares -1 settings"},
                                           {"enabled", "a setting faulty.enabled already"},
                                           {"range", "level cannot be 3"},
                                           {"actions", "a metric faulty_actions already"},
                                           {"loading", "while loading: the plug-in "},
                                           {"name=a,b", "its name is \"a,b\""},
                                           {"name=stall", "a kind of event"},
                                           {"name=master", "an arm or a follower master already"},
                                           {"name=avoid", "a setting avoid.enabled already"}};
    for (int i = 0; i < NS_COUNT_OF(FLAWS); i++) {
        setenv("FLAW", FLAWS[i][0], 1);
        assert_refused(FAULTY, FLAWS[i][1]);
    }
    setenv("FLAW", "name=recheck", 1);
    assert_refused(text_of("mine=%s", FAULTY), "a metric recheck_actions already");
}

TEST(no_documented_event_can_be_passed_off_as_an_action)
{
    const char *page = read_text("docs/database.md");
    const char *end = strstr(page, "## Sample queries");
    int kinds = 0;
    for (const char *row = strstr(strstr(page, "## Events"), "\n| `"); row != NULL && row < end;
         row = strstr(row + 1, "\n| `"), kinds++) {
        const char *flaw = text_of("name=%.*s", (int)strcspn(row + 4, "`"), row + 4);
        setenv("FLAW", flaw, 1);
        if (navsweep("list", "--plugin", FAULTY).status != 2) {
            fail_msg("%s is accepted; add it to EVENT_KINDS in sim/registry/plugin/plugins.c",
                     flaw);
        }
    }
    assert_between(kinds, 15, 100);
}

TEST(a_file_that_is_no_plugin_is_refused)
{
    unsetenv("FLAW");
    assert_refused("absent.so", "absent.so: cannot open");
    assert_refused("examples/sidestep.c", "sidestep.c: cannot be loaded as a shared library");
    assert_refused(text_of("a b=%s", FAULTY), "an arm's name");
    assert_int_equal(run_in_shell("echo 'int other;' | cc -shared -fPIC -xc - -o other.so"), 0);
    assert_refused(scratch("other.so"), "does not define navsweep_plugin()");
    assert_refused(write_bytes("cut.so", read_text(FAULTY), 2000), "cut.so");
}

/* It loads one into this process, so it comes last. */
TEST(a_library_built_with_fast_math_leaves_our_rounding_alone)
{
    assert_int_equal(run_in_shell("cc -ffast-math -shared -fPIC -I\"$ROOT/sim/include\" "
                                  "\"$ROOT/examples/sidestep.c\" -o fast.so -lm"),
                     0);
    NsError error;
    assert_true(ns_plugins_load(scratch("fast.so"), &error));
    volatile float tiny = FLT_MIN;
    tiny /= 4;
    assert_true(tiny * 4 == FLT_MIN);
}

TEST(a_hint_quotes_a_path_with_spaces)
{
    const char *spaced = scratch("my rule.so");
    assert_int_equal(system(text_of("cp '%s' '%s'", FAULTY, spaced)), 0);
    assert_refused(text_of("master=%s", spaced), text_of("give --plugin OTHER='%s'", spaced));
}

RUN_TESTS(CASE(a_hint_quotes_a_path_with_spaces),
          CASE(a_crash_names_its_match_and_loses_no_finished_one),
          CASE(a_plugin_that_never_returns_can_be_interrupted),
          CASE(a_bad_argument_ends_the_run_with_the_reason),
          CASE(texts_are_copied_and_a_trace_changes_nothing),
          CASE(a_crash_outside_a_run_names_what_was_being_played),
          CASE(a_crash_in_weighing_actions_names_the_event),
          CASE(a_crash_in_a_runs_trace_names_the_match_and_loses_no_result),
          CASE(the_arm_beside_has_its_plugin_checked_too), CASE(a_replay_catches_a_static_counter),
          CASE(a_bad_declaration_is_refused),
          CASE(no_documented_event_can_be_passed_off_as_an_action),
          CASE(a_file_that_is_no_plugin_is_refused),
          CASE(a_library_built_with_fast_math_leaves_our_rounding_alone))

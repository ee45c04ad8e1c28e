/* The program as a user meets it: running, storing and refusing. */
#include <signal.h>
#include <unistd.h>

#include "tests/support/runs.h"

#define SMALL "scenarios/door-leaf.json", "--repeats", "3", "--set", "seconds=30", "--quiet"
#define DIGESTS "SELECT arm, map, spawn, repeat, seed, digest FROM match_list "

static const char *run_into(const char *name, const char *const *arguments)
{
    const char *all[32] = {"run", "-o", scratch(name)};
    for (int i = 0; arguments[i] != NULL; i++) {
        all[3 + i] = arguments[i];
    }
    const Run run = finish_program(start_program(all));
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return scratch(name);
}

TEST(results_depend_on_the_seed_and_not_on_threads)
{
#define FIGHT                                                                                      \
    "maps/tower.json", "--repeats", "1", "--set", "sweep.spawns=3", "--set", "props.scatter=12",   \
        "--quiet"
    const char *all = DIGESTS "; SELECT * FROM event_list; SELECT * FROM metric_list";
    const char *one = query(run_into("one.db", NS_NAMES(FIGHT, "-j", "1")), all);
    assert_contains(one, "|kill|");
    assert_string_equal(query(run_into("two.db", NS_NAMES(FIGHT, "-j", "2")), all), one);
    assert_string_equal(query(run_into("five.db", NS_NAMES(FIGHT, "-j", "5")), all), one);
    const char *shared = text_of(
        "ATTACH '%s' AS a; SELECT count(*) FROM main.match_list JOIN a.match_list USING (digest)",
        scratch("one.db"));
    assert_string_equal(query(run_into("other.db", NS_NAMES(FIGHT, "--seed", "2")), shared), "0\n");
}

TEST(more_arms_maps_and_repeats_change_no_other_match)
{
    const char *text = read_text("maps/door-leaf.json");
    write_bytes("door-leaf.json", text, strlen(text));
    const char *larger = write_json(
        "larger.json", "{'mode': 'trips', 'bots': 8, 'seconds': 30, 'set': {'shoves.per_minute': "
                       "30}, 'sweep': {'repeats': 5},"
                       "'maps': [{'file': 'door-leaf.json', 'name': 'copy'}, 'door-leaf.json'], "
                       "'arms': ['detour-condition', 're-check', 'master']}");
    const char *sql = DIGESTS
        "WHERE map = 'door-leaf' AND repeat < 3 AND arm <> 'detour-condition' ORDER BY 1, 4";
    const char *expected = query(run_into("small.db", NS_NAMES(SMALL)), sql);
    assert_string_equal(query(run_into("large.db", NS_NAMES(larger, "--quiet")), sql), expected);
}

TEST(the_stored_scenario_plays_the_same_matches)
{
    const char *first = run_into("first.db", NS_NAMES(SMALL, "--set", "recheck.guard_feet_u=48"));
    const char *stored = query(first, "SELECT scenario FROM run_list");
    const char *again = run_into(
        "again.db", NS_NAMES(write_bytes("stored.json", stored, strlen(stored)), "--quiet"));
    assert_string_equal(query(again, DIGESTS), query(first, DIGESTS));
    assert_string_equal(query(again, "SELECT scenario FROM run_list"), stored);
}

TEST(the_public_views_hold_every_match_metric_and_event)
{
    const char *db = run_into("views.db", NS_NAMES(SMALL, "--set", "seconds=120"));
    assert_string_equal(query(db, "PRAGMA user_version; PRAGMA journal_mode"), "4\ndelete\n");
    assert_string_equal(
        query(db, "SELECT match_id, arm, map, spawn, repeat, tier, bots, ticks, bot_ticks, "
                  "length(digest), seed > 0 FROM match_list WHERE match_id = 6"),
        "6|re-check|door-leaf|0|2|2|8|8000|64000|16|1\n");
    assert_string_equal(
        query(db, "SELECT count(*), sum(value) FROM metric_list WHERE metric = 'kills'"),
        "6|0.0\n");
    assert_string_equal(
        query(
            db,
            "SELECT count(*) FROM metric_list m WHERE metric IN ('stuck', 'fell_off', 'no_path') "
            "AND value <>"
            " (SELECT count(*) FROM event_list e WHERE e.match_id = m.match_id AND kind = metric)"),
        "0\n");
    assert_string_equal(query(db, "SELECT abs(sum(value) - (SELECT sum(value) FROM event_list "
                                  "WHERE kind = 'stall')) < 1e-6"
                                  " FROM metric_list WHERE metric = 'stalled_s'"),
                        "1\n");
    assert_string_equal(
        query(
            db,
            "SELECT DISTINCT cause, blocker FROM event_list WHERE kind = 'stuck' AND cause = 'door'"
            " AND event_id + time_s + bot + x + y + z + area + goal_x NOT NULL AND blocker NOT "
            "NULL"),
        "door|door leaf\n");
    assert_string_equal(
        query(db, "SELECT length(build), length(hash), geometry FROM run_list, map_list"),
        "16|16|real\n");
}

static void check_refusal(Run run, const char *message)
{
    check_refused(run, message);
    assert_int_not_equal(access(scratch("never.db"), F_OK), 0);
}

TEST(a_bad_scenario_is_refused_before_anything_is_written)
{
    static const char *const CASES[][2] = {
        {"", "s.json: byte 0: the file is empty"},
        {"[1]", "s.json: line 1: expected a JSON object"},
        {"{}", "s.json: top level: \"maps\" is missing"},
        {"{'map': []}", "did you mean \"maps\"?"},
        {"{'maps': ['m.json'], 'colour': {}}", "unknown key \"colour\". Known:"},
        {"{'props': []}", "is this file an overlay?"},
        {"{'maps': ['m.json'], 'arms': [{'name': 'recheck', 'set': {'recheck.guard_feet_u': 48}}]}",
         "recheck.enabled is false in this arm"},
        {"{'maps': ['tiny.json'], 'mode': 'trips'}", "tiny.json: spawn 0: trips needs goals"},
        {"{'maps': ['tiny.json']}", "teams need two bases apart"},
        {"{'maps': ['tiny.json'], 'mode': 'dm'}", "dm needs at least two player spawns"},
        {"{'maps': ['low.json'], 'mode': 'jgr'}", "jgr needs 88 u of headroom"},
        {"{'maps': ['m.json'], 'profile': {'physics': {'tick_s': 0}}}",
         "profile.physics.tick_s: 0 is out of range"},
        {"{'maps': ['m.json'], 'profile': 'gone.json'}", "gone.json: cannot open"},
        {"{'maps': ['m.json'], 'set': {'loadout.class': 4}}", "the profile has only 3"},
        {"{'maps': ['gone.nav']}", "gone.nav: cannot open"},
        {"{'maps': ['s.json']}", "this is a scenario, not a map"},
        {"{'maps': ['m.json', 'm.json']}", "maps[1]: maps[0] is also named \"m\""},
        {"{'maps': ['m.json'], 'bots': 0}", "s.json: bots: 0 is out of range: 1 to 1000"},
        {"{'maps': ['m.json'], 'bots': 2.5}", "not a whole number"},
        {"{'maps': ['m.json'], 'bots': '30'}", "bots: expected a number"},
        {"{'maps': ['m.json'], 'mode': 'trip'}", "did you mean \"trips\"?"},
        {"{'maps': ['m.json'], 'sweep': {'spawns': [1, 1]}}",
         "sweep.spawns[1]: spawn 1 is listed twice"},
        {"{'maps': ['m.json'], 'sweep': {'spawns': 500}}", "there is no spawn"},
        {"{'maps': ['m.json'], 'set': {'props.scater': 1}}", "did you mean \"props.scatter\"?"},
        {"{'maps': ['m.json'], 'set': {'props.scatter': 900}}", "props fit without sealing"},
        {"{'maps': ['m.json'], 'set': {'recheck.enabled': true}}", "is what tells arms apart"},
        {"{'maps': ['m.json'], 'bots': 900, 'set': {'body.collide': true}}",
         "no room for 900 bots"},
        {"{'maps': ['m.json'], 'arms': ['master', 'recheck']}",
         "arms[1]: unknown arm \"recheck\"; did you mean \"re-check\"?"},
        {"{'maps': ['m.json'], 'arms': [{'name': 'recheck'}]}", "did you mean \"re-check\"?"},
        {"{'maps': ['m.json'], 'arms': ['master', 'master']}", "two arms named"},
        {"{'maps': ['m.json'], 'arms': [{'name': 'a', 'set': {'shoves.per_minute': 1}}]}",
         "the same in every arm"},
        {"{'maps': [{'file': 'm.json', 'overlay': 'o.json'}]}",
         "o.json: spawns[0]: a bot cannot stand at (900, 0, 0)"},
    };
    write_json("m.json", "{'solids': [{'min': [0, 0, -16], 'max': [400, 400, 0]}]}");
    write_json("tiny.json", "{'solids': [{'min': [0, 0, -16], 'max': [80, 80, 0]}]}");
    write_json("low.json", "{'solids': [{'min': [0, 0, -16], 'max': [400, 400, 0]}, {'min': [0, 0, "
                           "80], 'max': [400, 400, 90], 'in_mesh': false}]}");
    write_json("o.json", "{'spawns': [{'position': [900, 0, 0]}]}");
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refusal(navsweep("run", write_json("s.json", CASES[i][0]), "-o", scratch("never.db")),
                      CASES[i][1]);
    }
}

TEST(bad_usage_is_refused_too)
{
    static const char *const CASES[][3] = {
        {"--set", "scatter=1", "did you mean \"props.scatter\"?"},
        {"--set", "seconds=nan", "seconds=nan: expected a number"},
        {"--set", "seconds", "expected KEY=VALUE"},
        {"--arms", "master,detour", "did you mean \"detour-condition\"?"},
        {"--repeats", "0", "out of range"},
        {"--seed", "x", "expected a number"},
        {"-j", "0", "-j 0: expected a whole number"},
        {"--format", "yaml", "--format: unknown value"},
        {"--fast", "1", "--fast: unknown option"},
    };
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refusal(navsweep("run", SMALL, CASES[i][0], CASES[i][1], "-o", scratch("never.db")),
                      CASES[i][2]);
    }
    check_refusal(navsweep("run", "README.md", "-o", scratch("never.db")),
                  "README.md: byte 0: unknown format");
    check_refusal(navsweep("run", "maps"), "is a folder");
    check_refusal(navsweep("run"), "usage: navsweep run");
    check_refusal(navsweep("repot"), "did you mean \"report\"?");
    assert_contains(navsweep("run", "--help").out, "Example:");
}

TEST(nothing_is_overwritten_unasked)
{
    const char *db = run_into("kept.db", NS_NAMES(SMALL));
    const char *digests = query(db, DIGESTS);
    check_refusal(navsweep("run", SMALL, "--seed", "2", "-o", db), "already exists");
    check_refusal(navsweep("run", SMALL, "--seed", "x", "-o", db, "--force"), "expected a number");
    check_refusal(navsweep("report", db, "-o", db), "holds results");
    check_refusal(navsweep("report", db, "-o", write_json("mine.json", "{'props': []}")),
                  "holds a map");
    check_refusal(navsweep("report", db, "-o", write_json("mine.json", "{'maps': []}")),
                  "holds a scenario");
    for (int again = 0; again < 2; again++) {
        assert_int_equal(
            navsweep("report", db, "--format", "json", "-o", scratch("report.json")).status, 0);
    }
    assert_string_equal(query(db, DIGESTS), digests);
    const char *notes = write_bytes("notes.txt", "mine", 4);
    check_refusal(navsweep("run", SMALL, "-o", notes, "--force"), "is not navsweep results");
    assert_string_equal(read_text(notes), "mine");
    assert_string_not_equal(
        query(run_into("kept.db", NS_NAMES(SMALL, "--seed", "2", "--force")), DIGESTS), digests);
}

TEST(an_interrupted_run_keeps_whole_matches)
{
    const char *db = scratch("cut.db");
    const int process = start_program(NS_NAMES("run", SMALL, "--repeats", "100000", "-o", db));
    await_matches(db, 5);
    kill(process, SIGINT);
    const Run run = finish_program(process);
    assert_int_equal(run.status, 130);
    assert_contains(run.err, "cut.db: interrupted after");
    assert_string_equal(query(db, "SELECT DISTINCT ticks FROM match_list"), "2000\n");
    assert_contains(navsweep("report", db).out, "The run is incomplete");
}

TEST(the_generated_files_are_current_and_the_scenarios_load)
{
    assert_string_equal(navsweep("list", "--format", "md").out, read_text("docs/reference.md"));
    assert_string_equal(navsweep("schema").out, read_text("scenarios/scenario.schema.json"));
    run_into("demo.db", NS_NAMES("scenarios/demo.json", "--set", "seconds=1", "--quiet"));
    run_into("study.db",
             NS_NAMES("scenarios/recheck-study.json", "--set", "seconds=0.1", "--quiet"));
    assert_string_equal(query(scratch("study.db"), "SELECT count(*) FROM match_list"), "153\n");
    run_into("above.db",
             NS_NAMES("scenarios/above-path-study.json", "--set", "seconds=0.1", "--quiet"));
    run_into("screen.db",
             NS_NAMES("scenarios/above-path-screen.json", "--set", "seconds=0.1", "--quiet"));
    run_into("ctg.db", NS_NAMES("scenarios/tower-ctg.json", "--set", "seconds=1", "--quiet"));
}

TEST(a_study_plays_the_real_meshes_when_given_their_folder)
{
    const char *db =
        run_into("real.db", NS_NAMES("scenarios/recheck-study.json", "--map-dir",
                                     sample("neo/maps/nav"), "--set", "seconds=0.1", "--quiet"));
    assert_string_equal(query(db, "SELECT count(*), count(DISTINCT map) FROM match_list"),
                        "153|6\n");
    const char *report = navsweep("report", db).out;
    assert_contains(report, "ntre_dusk_ctg: 12 scattered props");
    assert_null(strstr(report, "ntre_rise_ctg: 12 scattered props"));
}

RUN_TESTS(CASE(a_study_plays_the_real_meshes_when_given_their_folder),
          CASE(results_depend_on_the_seed_and_not_on_threads),
          CASE(more_arms_maps_and_repeats_change_no_other_match),
          CASE(the_stored_scenario_plays_the_same_matches),
          CASE(the_public_views_hold_every_match_metric_and_event),
          CASE(a_bad_scenario_is_refused_before_anything_is_written),
          CASE(bad_usage_is_refused_too), CASE(nothing_is_overwritten_unasked),
          CASE(an_interrupted_run_keeps_whole_matches),
          CASE(the_generated_files_are_current_and_the_scenarios_load))

/* Plug-ins that work: as arms, and in stored runs. */
#include "sim/include/navsweep/plugin.h"
#include "tests/support/plugins.h"

#define AGAIN plugin_path("tests/plugins/recheck")
#define SIDESTEP plugin_path("examples/sidestep")
#define WAYPOINTS plugin_path("examples/waypoints")
#define DB scratch("run.db")

/* A run that must succeed, into DB. */
#define play(...) expect(0, navsweep("run", __VA_ARGS__, "-o", DB, "--force", "-q"))

static Run expect(int status, Run run)
{
    if (run.status != status) {
        fail_msg("exit %d: %s", run.status, run.err);
    }
    return run;
}

static const char *study(const char *map, const char *rest)
{
    char *path = realpath(text_of("maps/%s.json", map), NULL);
    const char *file = write_json("study.json", text_of("{'maps': ['%s'], %s}", path, rest));
    free(path);
    return file;
}

static const char *doorway(void)
{
    return study("door-leaf", "'mode': 'trips', 'bots': 8, 'seconds': 30, 'sweep': {'repeats': 2},"
                              " 'set': {'shoves.per_minute': 30}");
}

static const char *digests(const char *arm)
{
    return query(DB, text_of("SELECT digest FROM match_list WHERE arm = '%s'", arm));
}

static double total(const char *arm, const char *name)
{
    const char *sum =
        query(DB, text_of("SELECT sum(value) FROM metric_list WHERE arm = '%s' AND metric = '%s'",
                          arm, name));
    assert_string_not_equal(sum, "NULL\n");
    return strtod(sum, NULL);
}

static const char *actions(const char *arm, const char *kind)
{
    return query(DB, text_of("SELECT time_s, bot, x, y, cause, blocker, goal_x FROM event_list"
                             " WHERE arm = '%s' AND kind = '%s' ORDER BY event_id",
                             arm, kind));
}

TEST(the_recheck_as_a_plugin_gives_the_built_in_digests)
{
    static const char *const CASES[][2] = {
        {"tower", "trips"}, {"tower", "ctg"}, {"depot", "dm"}, {"corridor-props", "trips"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        play(study(CASES[i][0],
                   text_of("'mode': '%s', 'bots': 8, 'seconds': 25, 'sweep': {'spawns': 1,"
                           " 'repeats': 2}, 'set': {'props.scatter': %d, 'shoves.per_minute': 20},"
                           " 'arms': ['re-check', 'detour-condition', 'again', {'name': 'spared',"
                           " 'from': 'again', 'set': {'again.during_detour': false}}]",
                           CASES[i][1], i < 3 ? 20 : 0)),
             "--plugin", AGAIN);
        assert_string_equal(digests("again"), digests("re-check"));
        assert_string_equal(digests("spared"), digests("detour-condition"));
        assert_string_not_equal(digests("again"), digests("spared"));
        assert_string_equal(actions("again", "again"), actions("re-check", "recheck"));
        assert_between(total("again", "again_actions"), 1, 1000);
        assert_near(total("again", "again_back_ups"), total("re-check", "recheck_back_ups"), 0);
        assert_near(total("again", "again_guarded"), total("re-check", "recheck_guarded"), 0);
    }
}

TEST(a_plugins_action_is_withheld_as_a_built_in_one_is)
{
    play(doorway(), "--plugin", AGAIN, "--arms", "re-check,again", "--set", "seconds=60");
    const char *answers[2];
    for (int i = 0; i < 2; i++) {
        const Run run = navsweep("explain", DB, "--actions", "--sample", "20", "--plugin", AGAIN,
                                 "--arm", i == 0 ? "re-check" : "again");
        answers[i] = strchr(expect(0, run).out, ':');
    }
    assert_string_equal(answers[0], answers[1]);
    const char *stalled = strstr(answers[1], "stalled_s") + strlen("stalled_s");
    assert_between(strtod(stalled, NULL), -1000, -1);
}

TEST(the_other_built_in_rules_can_be_written_too)
{
    static const char *const CASES[][3] = {{"grate", "above-path", "above"},
                                           {"ledge", "ledge-walk-off", "ledge"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        play(text_of("scenarios/%s.json", CASES[i][0]), "--repeats", "3", "--plugin",
             plugin_path("tests/plugins/heights"), "--arms", text_of("%s,heights", CASES[i][1]),
             "--set", text_of("heights.%s=on", CASES[i][2]));
        assert_between(total("heights", "heights_actions"), 1, 1000);
        assert_string_equal(digests("heights"), digests(CASES[i][1]));
    }
}

TEST(plugins_are_the_usual_arms_and_change_no_other)
{
    play(doorway(), "--arms", "master,re-check,funnel-portal");
    const char *alone = query(DB, "SELECT digest FROM match_list");
    const Run idle = play(doorway(), "--arms", "master,re-check,funnel-portal", "--plugin",
                          SIDESTEP, "--plugin", WAYPOINTS);
    assert_string_equal(query(DB, "SELECT digest FROM match_list"), alone);
    assert_contains(idle.err, "no arm uses the plug-in waypoints");

    play(doorway(), "--plugin", SIDESTEP, "--plugin", WAYPOINTS);
    assert_string_equal(query(DB, "SELECT arm FROM match_list WHERE match_id <= 4"),
                        "master\nsidestep\nwaypoints\nmaster\n");
    assert_string_equal(query(DB, "SELECT label, version, length(hash), kind FROM plugin_list"),
                        "sidestep|1|16|rule\nwaypoints|1|16|follower\n");
    assert_contains(expect(0, navsweep("report", DB, "--full")).out, "sidestep_actions");
    expect(0, navsweep("spots", DB));
    expect(0, navsweep("compare", DB, DB));
    assert_contains(navsweep("list", "--plugin", SIDESTEP).out, "sidestep.wait_s");
    assert_contains(navsweep("schema", "--plugin", WAYPOINTS).out, "waypoints.reach_u");
}

TEST(two_builds_are_two_arms_with_shared_counters_and_luck)
{
    const char *newer = another_build(SIDESTEP, "new.so");
    play(doorway(), "--plugin", SIDESTEP, "--plugin", newer);
    assert_string_equal(digests("sidestep-2"), digests("sidestep"));
    assert_string_not_equal(digests("sidestep"), digests("master"));
    expect(0, navsweep("replay", DB, "--match", "3", "--plugin", newer));
    const char *first = scratch("first.db");
    rename(DB, first);
    play(doorway(), "--plugin", newer);
    assert_contains(navsweep("compare", first, DB).out, "The plug-in sidestep is another build");

    play(doorway(), "--plugin", text_of("old=%s", SIDESTEP), "--plugin", text_of("new=%s", newer),
         "--arms", "old,new", "--set", "new.wait_s=1.5");
    assert_between(total("new", "sidestep_actions"), 1, total("old", "sidestep_actions") - 1);
    assert_string_equal(
        navsweep("replay", DB, "--match", "2", "--plugin", newer, "--format", "json").err, "");
    assert_contains(expect(2, navsweep("replay", DB, "--match", "1", "--plugin", newer)).err,
                    "give --plugin old=");
}

TEST(a_replay_asks_for_the_plugin_and_never_loads_it)
{
    play(doorway(), "--plugin", SIDESTEP, "--plugin", WAYPOINTS, "--set", "sidestep.wait_s=0.3");
    expect(0, navsweep("replay", DB, "--match", "1"));
    const Run without = expect(2, navsweep("replay", DB, "--match", "2"));
    assert_contains(without.err, "needs the plug-in sidestep (version 1, hash ");
    assert_contains(without.err, "examples/sidestep.so");
    const Run rule = expect(
        0, navsweep("replay", DB, "--match", "2", "--plugin", SIDESTEP, "--format", "jsonl"));
    assert_contains(rule.out, "\"sidestep.stepping\":1.00");
    const Run follower = expect(0, navsweep("replay", DB, "--match", "3", "--plugin",
                                            another_build(WAYPOINTS, "w.so"), "--format", "jsonl"));
    assert_contains(follower.out, "\"state\":\"follow\",\"goal\":[");
    assert_contains(follower.err, "The plug-in waypoints is another build");

    const char *stored = query(DB, "SELECT scenario FROM run_list");
    const char *scenario = write_bytes("stored.json", stored, strlen(stored));
    assert_contains(expect(2, navsweep("run", scenario, "-o", scratch("no.db"))).err, "unknown");
    const char *asking = study("pit", text_of("'plugin': '%s'", SIDESTEP));
    assert_contains(expect(2, navsweep("run", asking, "-o", scratch("no.db"))).err, "plugin");
}

TEST(the_examples_do_their_jobs)
{
    play("scenarios/door-leaf.json", "--repeats", "2", "--plugin", SIDESTEP, "--arms",
         "master,sidestep");
    assert_between(total("sidestep", "stuck") / total("master", "stuck"), 0, 0.3);

    /* The drop is too deep, so the ladder is the only way up or down. */
    const char *loft = write_json(
        "loft.json",
        "{'version': 1, 'solids': [{'min': [-256, -256, -16], 'max': [256, 256, 0]},"
        " {'min': [-256, 256, -16], 'max': [256, 512, 400]}], 'spawns': [{'position': [0, 0, 0]}],"
        " 'ladders': [{'bottom': [0, 256, 0], 'top': [0, 256, 400], 'faces': '-y'}], 'objectives':"
        " [{'type': 'goal', 'position': [0, 0, 0]}, {'type': 'goal', 'position': [0, 400, 400]}]}");
    play(loft, "--plugin", WAYPOINTS, "--arms", "waypoints", "--repeats", "1", "--set",
         "mode=trips", "--set", "bots=1", "--set", "seconds=40");
    assert_between(total("waypoints", "arrivals"), 4, 20);

    /* It never reports being stuck. */
    play("scenarios/large-crate.json", "--repeats", "1", "--plugin", WAYPOINTS, "--arms",
         "waypoints");
    assert_between(total("waypoints", "stuck_episodes"), 1, 2);
}

static void play_monkey(const char *body)
{
    const char *monkey = plugin_path("tests/plugins/monkey");
    const char *fight =
        study("tower", text_of("'mode': 'dm', 'bots': 12, 'seconds': 30, 'sweep': {'spawns': 2,"
                               " 'repeats': 1}, 'set': {'body.kind': '%s'}",
                               body));
    play(fight, "--plugin", monkey, "--arms", "monkey", "-j", "1");
    const char *first = digests("monkey");
    play(fight, "--plugin", monkey, "--arms", "monkey", "-j", "2");
    assert_string_equal(digests("monkey"), first);
    assert_near(total("monkey", "monkey_lies"), 0, 0);
    const double respawns =
        strtod(query(DB, "SELECT count(*) FROM event_list WHERE kind = 'respawn'"), NULL);
    assert_between(respawns, 1, 1000);
    assert_near(total("monkey", "monkey_lives"), 24 + respawns, 0);
}

TEST(random_calls_from_cpp_are_safe_and_repeatable)
{
    play_monkey("walker");
    setenv("MONKEY", "follower", 1);
    play_monkey("walker");
    setenv("MONKEY", "on foot", 1);
    play_monkey("disc");
}

/* Libraries that users have built rest on these, on 64-bit machines. */
TEST(the_layout_of_version_1_stands)
{
    assert_int_equal(offsetof(NspBot, goal_tolerance_u), 88);
    assert_int_equal(offsetof(NspCall, tick_s), 44);
    assert_int_equal(offsetof(NspHost, field), 200);
    assert_int_equal(offsetof(NspPlugin, trace), 128);
    assert_int_equal(offsetof(NspSetting, help), 40);
    assert_int_equal(offsetof(NspCounter, help), 8);
    assert_int_equal(sizeof(NspPoint), 20);
    assert_int_equal(sizeof(NspHit), 24);
    assert_int_equal(sizeof(NspArea), 24);
    assert_int_equal(sizeof(NspLink), 48);
}

RUN_TESTS(CASE(the_recheck_as_a_plugin_gives_the_built_in_digests),
          CASE(a_plugins_action_is_withheld_as_a_built_in_one_is),
          CASE(the_other_built_in_rules_can_be_written_too),
          CASE(plugins_are_the_usual_arms_and_change_no_other),
          CASE(two_builds_are_two_arms_with_shared_counters_and_luck),
          CASE(a_replay_asks_for_the_plugin_and_never_loads_it), CASE(the_examples_do_their_jobs),
          CASE(random_calls_from_cpp_are_safe_and_repeatable), CASE(the_layout_of_version_1_stands))

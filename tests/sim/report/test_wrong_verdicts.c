/* Changes that could be taken for what they are not, and what the report must make of each. */
#include "tests/support/halls.h"
#include "tests/support/nav_writer.h"
#include "tests/support/study.h"

#define TRIPS "--set", "mode=trips", "--set", "bots=4", "--set", "seconds=30"
#define play(name, ...) navsweep("run", "-q", "-o", scratch(name), "--force", __VA_ARGS__)

static Run play_arms(const char *map, const char *keys, const char *arms)
{
    return play("a.db", MEDDLE, "--format", "json",
                write_json("study.json", text_of("{'maps': ['%s'], 'sweep': {'repeats': 30}, %s,"
                                                 " 'arms': ['master', %s]}",
                                                 map, keys, arms)));
}

static const char *verdict_of(Run run)
{
    return text_at(entry_of(run, "verdicts", NULL, NULL, NULL), "verdict");
}

static double figure(Run run, const char *metric, const char *key)
{
    return number_at(entry_of(run, "comparisons", metric, NULL, NULL), key);
}

static void assert_no_pass(Run run, const char *advice)
{
    assert_int_equal(run.status, 1);
    assert_contains(run.err, advice);
    assert_null(strstr(run.out, "Verdict: better"));
}

TEST(an_arm_that_does_not_play_the_game_is_worse_though_it_never_stalls)
{
    write_halls();
    const Run run =
        play_arms("crate.json", "'bots': 4, 'seconds': 40", MEDDLING("'meddle.circle': 4"));
    assert_true(figure(run, "stalled_s", "ratio") < 0.5);
    assert_between(figure(run, "progress_ratio", "arm_mean"), 0, 0.1);
    assert_string_equal(verdict_of(run), "worse");
    assert_null(strstr(run.out, "\"verdict\":\t\"better\""));
}

TEST(circling_where_it_would_have_stalled_is_not_better)
{
    write_halls();
    const Run run = play_arms("crate.json", "'mode': 'trips', 'bots': 4, 'seconds': 40",
                              MEDDLING("'meddle.hide': true"));
    assert_between(figure(run, "stalled_s", "ratio"), 0, 0.85);
    assert_between(figure(run, "lost_s", "ratio"), 0.9, 9);
    assert_null(strstr(run.out, "\"verdict\":\t\"better\""));
}

TEST(a_bot_that_keeps_arriving_passes_whatever_its_stuck_monitor_says)
{
    const char *map =
        write_json("shuttle.json", "{'solids': [{'min': [0, 0, -16], 'max': [2048, 512, 0]}], "
                                   "'spawns': [{'position': [1000, 256, 0]}],"
                                   " 'objectives': [{'type': 'goal', 'position': [1000, 256, 0]}, "
                                   "{'type': 'goal', 'position': [1230, 256, 0]}]}");
    /* A Support, as only master would sprint. */
    const Run run = play("a.db", map, "--arms", "master,funnel-dynamic", TRIPS, "--set",
                         "loadout.class=3", "--gate", "--format", "json");
    assert_true(figure(run, "stuck", "ratio") > 2);
    assert_near(figure(run, "progress_ratio", "ratio"), figure(run, "arrivals", "ratio"), 0.03);
    assert_int_equal(run.status, 0);
    assert_int_equal(navsweep("report", scratch("a.db"), "--strict").status, 1);
}

TEST(a_few_identical_pairs_stop_no_run)
{
    write_halls();
    const char *study =
        write_json("rare.json", "{'maps': ['hall.json'], 'mode': 'trips', 'bots': 1, 'seconds': "
                                "30, 'sweep': {'repeats': 2},"
                                " 'arms': ['master', " MEDDLING("'meddle.freeze': 0.1") "]}");
    assert_no_pass(play("a.db", study, MEDDLE, "--gate", "--max-pairs", "2", "--seed", "2"),
                   "more pairs");
    assert_contains(navsweep("report", scratch("a.db")).out, "all identical");
    assert_no_pass(play("a.db", study, MEDDLE, "--gate"), "gate: fail");
    assert_contains(play("a.db", study, MEDDLE, "--until-decided").out, "seconds stalled (");
    assert_contains(navsweep("report", scratch("a.db")).out, "undecided on seconds stalled");
}

TEST(lost_ground_and_a_sealed_spawn_are_harm_in_one_run_and_between_two)
{
    write_halls();
    const char *const CASES[][4] = {
        {"crate.json", "hall.bin", "west.bin", "Verdict: worse. It cannot reach 4"},
        {"balcony.json", "balcony.bin", "sealed.bin",
         "Verdict: worse. It cuts off 1 of the spawns"}};
    write_json("crate.json",
               "{'solids': [{'min': [0, 0, -16], 'max': [1536, 512, 0]},"
               " {'min': [1000, 160, 0], 'max': [1160, 352, 96], 'in_mesh': false}]}");
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const char *map = scratch(CASES[i][0]);
        const char *old = scratch(CASES[i][1]);
        const char *new = scratch(CASES[i][2]);
        play("old.db", map, "--mesh", old, TRIPS, "--arms", "master");
        play("new.db", map, "--mesh", new, TRIPS, "--arms", "master");
        const Run runs[] = {play("a.db", map, "--mesh", old, "--try-mesh", new, TRIPS, "--gate"),
                            navsweep("compare", scratch("old.db"), scratch("new.db"), "--gate")};
        for (int k = 0; k < NS_COUNT_OF(runs); k++) {
            assert_no_pass(runs[k], "gate: fail");
            assert_contains(runs[k].out, CASES[i][3]);
        }
    }
}

/* A hall of 4,000 by 1,000 u, and a room off it that is under 1 % of the ground. */
TEST(so_is_a_small_room_on_a_large_map)
{
    NavFile file = {.areas = {{0, 0, 2000, 1000, 0, .east = 2},
                              {2000, 0, 4000, 1000, 0, .west = 1, .east = 3},
                              {4000, 0, 4160, 160, 0, .west = 2}}};
    write_nav("old.nav", &file);
    file.areas[1].east = 0;
    write_nav("new.nav", &file);
    const Run run =
        play("a.db", scratch("old.nav"), "--try-mesh", scratch("new.nav"), TRIPS, "--gate");
    assert_no_pass(run, "gate: fail");
    assert_contains(run.out, "It cannot reach 0.6 % of the ground");
}

TEST(runs_with_other_goals_or_lengths_are_not_pairs)
{
    write_halls();
    const char *old = scratch("old.db");
    const char *new = scratch("new.db");
    play("old.db", scratch("hall.json"), TRIPS, "--arms", "master");
    play("new.db", scratch("hall.json"), TRIPS, "--arms", "master", "--set", "seconds=60");
    Run run = navsweep("compare", old, new, "--gate");
    assert_no_pass(run, "Play both runs with the same");
    assert_contains(run.out, "they differ in \"seconds\"");
    play("new.db", scratch("hall.json"), TRIPS, "--arms", "master", "--mesh", scratch("fine.bin"));
    run = navsweep("compare", old, new, "--gate");
    assert_no_pass(run, "--try-mesh");
    assert_contains(run.out, "their spawns or goals differ");

    play("new.db", scratch("hall.json"), TRIPS, "--arms", "master", "--set", "loadout.class=2");
    assert_no_pass(navsweep("compare", old, new, "--gate"), "Play both runs with the same");
    play("new.db", scratch("hall.json"), TRIPS, "--arms", "master,re-check");
    assert_no_pass(navsweep("compare", old, new, "--gate"), "Play that arm in the old run too");
    assert_int_equal(navsweep("compare", new, old, "--gate").status, 0);
    play("new.db", scratch("hall.json"), TRIPS, "--arms", "master");
    assert_int_equal(navsweep("compare", old, new, "--gate").status, 0);
    query(old,
          "DROP TABLE tasks; DROP TABLE reach; DROP TABLE match_lengths; DROP TABLE map_origins;"
          " PRAGMA user_version = 3");
    assert_int_equal(navsweep("compare", old, new, "--gate").status, 0);
    query(old, "UPDATE maps SET hash = 'beef'");
    assert_no_pass(navsweep("compare", old, new, "--gate"), "Play both runs with the same");
}

/* A slower bot reaches its trap later, and so has less of its time limit left to lose there. */
TEST(a_slight_change_within_the_floor_is_not_better)
{
    const char *db = blank_study("a.db", 100, "");
    set_metric(db, "lost_s", "9 + pair % 3 - 0.002 * changed * (1 + pair % 2)");
    assert_contains(navsweep("report", db).out, "Verdict: equivalent");
    set_metric(db, "lost_s", "0.002 * (NOT changed) * (1 + pair % 2)");
    assert_contains(navsweep("report", db).out, "Verdict: better");

    /* The same in every pair, so there is no interval. */
    set_metric(db, "lost_s", "0");
    set_metric(db, "progress_ratio", "0.5 - 0.001953125 * changed");
    assert_contains(navsweep("report", db).out, "Verdict: equivalent");
    set_metric(db, "progress_ratio", "0.5 - 0.125 * changed");
    assert_contains(navsweep("report", db).out, "Verdict: worse");
}

TEST(a_capture_that_is_rare_cannot_vanish_within_its_floor)
{
    const char *db = blank_study("a.db", 100, "");
    query(db, "UPDATE run SET scenario = json_set(scenario, '$.mode', 'ctg')");
    set_metric(db, "captures", "pair % 5 = 0 AND NOT changed");
    assert_no_pass(navsweep("report", db, "--gate"), "gate: fail");
    assert_contains(navsweep("report", db).out, "Verdict: worse. Worse on captures (x0.00)");
    set_metric(db, "captures", "pair % 5 = changed");
    assert_contains(navsweep("report", db, "--tolerance", "captures=0.5").out,
                    "Only the named metrics");
    set_metric(db, "lost_s", "99 * changed");
    assert_no_pass(navsweep("report", db, "--tolerance", "captures=0.5", "--tolerance", "usual"),
                   "gate: fail");
}

TEST(a_mesh_arm_from_before_the_baseline_set_the_task_does_not_pass)
{
    write_halls();
    assert_int_equal(
        play("a.db", scratch("hall.json"), "--try-mesh", scratch("hall.bin"), TRIPS, "--gate")
            .status,
        0);
    query(scratch("a.db"), "DROP TABLE tasks; DROP TABLE reach; PRAGMA user_version = 3");
    assert_no_pass(navsweep("report", scratch("a.db"), "--gate"), "Play the run again");
}

/* In each of 20 pairs the baseline has three kills and three stuck events, and the arm has one
 * stuck event. */
static Run gate_log(int fix_kills, int fix_matches)
{
    const char *log = "arm,map,spawn,repeat,time_s,bot,kind,x,y,z\n";
    for (int match = 0; match < 20 + fix_matches; match++) {
        const char *key = text_of("%s,yard,0,%d", match < 20 ? "master" : "fix", match % 20);
        for (int bot = 0; bot < 3; bot++) {
            log = match < 20 || bot == 0 ? text_of("%s%s,5,%d,stuck,0,0,0\n", log, key, bot) : log;
            log = match < 20 || bot < fix_kills ? text_of("%s%s,9,%d,kill,0,0,0\n", log, key, bot)
                                                : log;
        }
        log = text_of("%s%s,60,,match_end,,,\n", log, key);
    }
    navsweep("import", write_bytes("log.csv", log, strlen(log)), "-o", scratch("log.db"),
             "--force");
    return navsweep("report", scratch("log.db"), "--gate");
}

TEST(a_log_that_lacks_most_of_its_kills_or_some_of_its_matches_gets_no_credit)
{
    assert_int_equal(gate_log(3, 20).status, 0);
    assert_no_pass(gate_log(1, 20), "If its bots do play");
    assert_no_pass(gate_log(3, 14), "Log every match");
}

TEST(a_run_from_before_progress_was_measured_passes_only_if_it_is_identical)
{
    const char *db = blank_study("a.db", 15, "");
    query(db, "UPDATE metrics SET name = 'other', sense = 0 WHERE name = 'progress_ratio'");
    assert_no_pass(navsweep("report", db, "--gate"), "Play that run again");
    assert_int_equal(navsweep("compare", db, blank_study("b.db", 15, ""), "--gate").status, 0);
}

/* Twelve pairs. Each arm has a stuck event so often, for so long; the second none, if that is 0. */
static const char *import_arms(int fix_every_s, int fix_length_s, const char *logged)
{
    const char *log = "arm,map,spawn,repeat,time_s,bot,kind,x,y,z\n";
    for (int match = 0; match < 24; match++) {
        const char *key = text_of("%s,yard,0,%d", match % 2 ? "fix" : "master", match / 2);
        const int every_s = match % 2 ? fix_every_s : 30;
        const int length_s = match % 2 ? fix_length_s : 180;
        for (int time_s = 1 + match % 5; every_s > 0 && time_s < length_s;
             time_s += every_s + match / 2) {
            log = text_of("%s%s,%d,%d,stuck,0,0,0\n", log, key, time_s, time_s);
        }
        log = text_of("%s%s,%d,,match_end,,,\n", log, key, length_s);
    }
    assert_int_equal(navsweep("import", write_bytes("log.csv", log, strlen(log)), "-o",
                              scratch("log.db"), "--force", "--logged", logged)
                         .status,
                     0);
    return scratch("log.db");
}

TEST(imported_arms_are_compared_over_equal_time)
{
    assert_no_pass(navsweep("report", import_arms(30, 60, "kill"), "--gate"), "of the same length");
    Run run = navsweep("report", import_arms(30, 540, "kill"), "--gate");
    assert_null(strstr(run.out, "Verdict: worse"));
    assert_contains(run.err, "gate: undecided");
    run = navsweep("report", import_arms(5, 60, "kill"), "--gate");
    assert_no_pass(run, "gate: fail");
    assert_contains(run.out, "Verdict: worse");
    run = navsweep("report", import_arms(90, 170, "kill"), "--gate");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Verdict: better");
}

TEST(a_silent_arm_is_good_only_if_it_is_vouched_for)
{
    assert_no_pass(navsweep("report", import_arms(0, 180, "kill"), "--gate"), "--logged");
    const Run run = navsweep("report", import_arms(0, 180, "stuck"), "--gate");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Verdict: better");
}

TEST(inferred_walls_decide_only_when_they_are_asked_for)
{
    const char *mesh = write_nav(
        "hall.nav",
        &(NavFile){.areas = {{0, 0, 400, 200, 0, .east = 2}, {400, 0, 800, 200, 0, .west = 1}}});
    const char *study =
        "{'maps': [{'file': 'hall.nav'%s}], 'mode': 'trips', 'bots': 4, 'seconds': 20,"
        " 'sweep': {'repeats': 8}, 'arms': [" MEDDLING("'meddle.pause': 0.3") ", 'master']}";
    Run run = play("a.db", write_json("study.json", text_of(study, "")), MEDDLE, "--gate");
    assert_no_pass(run, "--geometry inferred");
    assert_contains(run.out, ": 8 pairs");
    assert_null(strstr(run.out, "better"));
    assert_contains(navsweep("report", scratch("a.db"), "--baseline", "master").out,
                    "Verdict: inconclusive");
    run = navsweep("run", write_json("study.json", text_of(study, ", 'geometry': 'inferred'")),
                   MEDDLE, "--gate", "-o", scratch("a.db"), "--format", "md");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "master against changed: better");
    assert_contains(run.out, "This is in inferred geometry");
    assert_no_pass(play("a.db", mesh, TRIPS, "--gate"), "--geometry inferred");
    assert_int_equal(play("a.db", mesh, TRIPS, "--gate", "--geometry", "inferred").status, 0);
}

TEST(a_flat_mesh_or_a_grid_is_its_own_geometry)
{
    static const char FLAT[] =
        "mesh\n2\n4 2\n0 0 3 -1 0 1\n20 0 2 0 -1\n20 20 3 -1 1 0\n0 20 2 1 -1\n"
        "3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1\n";
    for (const char *const *map =
             NS_NAMES(write_bytes("yard.mesh", FLAT, strlen(FLAT)), "maps/orchard.map");
         *map != NULL; map++) {
        assert_int_equal(
            play("a.db", *map, TRIPS, "--set", "seconds=3", "--arms", "master,above-path", "--gate")
                .status,
            0);
    }
}

TEST(the_match_or_the_place_that_carries_a_result_is_named)
{
    const char *db = blank_study("a.db", 5, "");
    set_metric(db, "stuck", "luck + 300 * (match_id = 6)");
    set_metric(db, "lost_s", "luck + 400 * (match_id = 6)");
    query(db, "INSERT INTO events (match_id, time_s, bot, kind, x, y, z, blocker, value)"
              " VALUES (6, 0, 0, 'stall', 10, 20, 0, 'north wall', 390)");
    const Run run = navsweep("report", db, "--format", "json");
    assert_contains(run.out,
                    "Match 6 (changed, hall, spawn 0, repeat 0) has 406, against 4 in its pair, "
                    "mostly at (10, 20, 0) on hall, against north wall");
    const cJSON *row = entry_of(run, "comparisons", "stuck", NULL, NULL);
    assert_near(ns_json_get(row, "diff_ci")->child->valuedouble, -number_at(row, "baseline_mean"),
                1e-9);
    assert_contains(navsweep("report", db, "--full").out, "[-4.50, +");

    write_halls();
    const Run edit = play_arms("crate.json", "'mode': 'trips', 'bots': 4, 'seconds': 30",
                               "{'name': 'round', 'mesh': 'round.bin'}");
    assert_contains(edit.out, "round: one place carries");
    assert_contains(edit.out, "against crate");
}

/* Alone, this arm is worse at about one chance in 500. */
TEST(a_verdict_allows_for_the_number_of_arms)
{
    const char *arms = "'master', {'name': 'changed', 'from': 'master'}";
    for (int count = 2; count <= 40; count += 38) {
        for (int i = 2; i < count; i++) {
            arms = text_of("%s, {'name': 'other-%d', 'from': 'master'}", arms, i);
        }
        write_json("floor.json", "{'solids': [{'min': [0, 0, -16], 'max': [400, 400, 0]}]}");
        play("a.db",
             write_json("many.json",
                        text_of("{'maps': ['floor.json'], 'mode': 'trips', 'bots': 1, 'seconds': "
                                "0.1, 'sweep': {'spawns': 1, 'repeats': 40}, 'arms': [%s]}",
                                arms)));
        set_metric(scratch("a.db"), "stranded",
                   "iif(arm = 'changed', (repeat * 3) % 10 + 1.6, (repeat * 7) % 10)");
        assert_string_equal(verdict_of(navsweep("report", scratch("a.db"), "--format", "json")),
                            count == 2 ? "worse" : "inconclusive");
    }
}

TEST(a_bare_map_plays_enough_pairs_and_a_degenerate_one_is_said_to_be_so)
{
    Run run = play("a.db", "maps/pit.json", TRIPS, "--arms", "master,re-check");
    assert_contains(run.out, ": 60 pairs");
    assert_null(strstr(run.out, "says little"));
    run = play("a.db", "maps/pit.json", TRIPS, "--set", "shoves.per_minute=120", "--format", "md");
    assert_contains(run.out,
                    "this run says little about the map. Under master, bots fall to their deaths");
    assert_contains(run.out, "The baseline hardly plays the map");
    const NavFile islands = {.areas = {{0, 0, 400, 200, 0, .east = 2},
                                       {400, 0, 800, 200, 0, .west = 1},
                                       {0, 900, 200, 1100, 0},
                                       {400, 900, 600, 1100, 0},
                                       {800, 900, 999, 1100, 0},
                                       {0, 1900, 200, 2100, 0}}};
    assert_contains(play("a.db", write_nav("islands.nav", &islands), TRIPS, "--format", "md").out,
                    "only 33 % of the mesh's areas are reachable");
}

RUN_TESTS(CASE(a_slight_change_within_the_floor_is_not_better),
          CASE(a_capture_that_is_rare_cannot_vanish_within_its_floor),
          CASE(a_mesh_arm_from_before_the_baseline_set_the_task_does_not_pass),
          CASE(a_log_that_lacks_most_of_its_kills_or_some_of_its_matches_gets_no_credit),
          CASE(an_arm_that_does_not_play_the_game_is_worse_though_it_never_stalls),
          CASE(circling_where_it_would_have_stalled_is_not_better),
          CASE(a_bot_that_keeps_arriving_passes_whatever_its_stuck_monitor_says),
          CASE(a_few_identical_pairs_stop_no_run),
          CASE(lost_ground_and_a_sealed_spawn_are_harm_in_one_run_and_between_two),
          CASE(so_is_a_small_room_on_a_large_map),
          CASE(runs_with_other_goals_or_lengths_are_not_pairs),
          CASE(a_run_from_before_progress_was_measured_passes_only_if_it_is_identical),
          CASE(imported_arms_are_compared_over_equal_time),
          CASE(a_silent_arm_is_good_only_if_it_is_vouched_for),
          CASE(inferred_walls_decide_only_when_they_are_asked_for),
          CASE(a_flat_mesh_or_a_grid_is_its_own_geometry),
          CASE(the_match_or_the_place_that_carries_a_result_is_named),
          CASE(a_verdict_allows_for_the_number_of_arms),
          CASE(a_bare_map_plays_enough_pairs_and_a_degenerate_one_is_said_to_be_so))

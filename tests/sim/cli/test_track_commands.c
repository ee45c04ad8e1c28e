/* `map info`, `check` and `plot`, hot spots and the HTML report, on tracks and arenas. */
#include <string.h>

#include "sim/study/store/results.h"
#include "tests/support/quake3_writer.h"
#include "tests/support/ring.h"
#include "tests/support/support.h"

static const char BLOCK[] = ", {'name': 'block', 'min': [-100, 800, 0], 'max': [100, 2000, 200]}";

static const char *ring_with(const char *solids, const char *node_keys, const char *keys)
{
    return write_ring("ring.json", solids,
                      text_of(", 'nodes': [%s]%s", ring_nodes(node_keys, false), keys));
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

TEST(a_sound_track_of_one_variant_passes_the_gate)
{
    const char *map = ring_with("", ", 'trackLengthMask': 2, 'targetSpeed': 600", RING_CHECKPOINTS);
    const Run run = navsweep("map", "check", map, "--gate", "--format", "json");
    assert_int_equal(run.status, 0);
    cJSON *result = cJSON_Parse(run.out);
    const cJSON *variants = ns_json_get(result, "variants");
    assert_int_equal(cJSON_GetArraySize(variants), 6);
    assert_contains(text_at(cJSON_GetArrayItem(variants, 5), "message"), "ring_tl2_rev1_*.ghost");
    const cJSON *medium = cJSON_GetArrayItem(variants, 2);
    assert_true(cJSON_IsTrue(ns_json_get(medium, "finished")));
    assert_near(number_at(medium, "lap_s"), 9425.0 / 600, 2);
    assert_true(cJSON_IsNull(ns_json_get(result, "links_walked")));
    assert_true(cJSON_IsNull(ns_json_get(result, "island")));
    cJSON_Delete(result);
    assert_contains(navsweep("map", "info", map).out, "medium  source nodes  routes 1  nodes 16");
}

TEST(a_blocked_track_is_found_out_and_can_be_a_baseline)
{
    const char *map = ring_with(BLOCK, "", "");
    const Run run = navsweep("map", "check", map);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "nodes[11]: node 4 of route 0 is inside block");
    assert_contains(run.out, "route 0 runs into block after node 3");
    assert_contains(run.out, "a lone car needs an emergency reset");
    assert_int_equal(navsweep("map", "check", map, "--gate").status, 1);
    const char *known = scratch("known.json");
    navsweep("map", "check", map, "--format", "json", "-o", known);
    assert_int_equal(navsweep("map", "check", map, "--baseline", known).status, 0);
    assert_contains(navsweep("map", "check", map, "--set", "recovery.reset_moves=false").out,
                    "a lone car has not completed lap 1");
    const Run other = navsweep("map", "check", ring_with(BLOCK, ", 'trackLengthMask': 4", ""),
                               "--baseline", known);
    assert_int_equal(other.status, 1);
}

TEST(checkpoints_that_are_missed_or_out_of_turn_are_named)
{
    const Run run =
        navsweep("map", "check", ring_with("", ", 'reversed': 'both'", RING_CHECKPOINTS));
    assert_contains(run.out, "route 0 meets checkpoint 2 out of turn; a reversed race");
    assert_int_equal(occurrences(run.out, "missed_checkpoint"), 1);
    const char *aside =
        ", 'checkpoints': [{'number': 1, 'min': [0, 1900, 0], 'max': [8, 2000, 99]},"
        "{'type': 'startfinish', 'min': [800, 0, 0], 'max': [2000, 8, 99]}]";
    assert_contains(navsweep("map", "check", ring_with("", "", aside), "--set", "seconds=30").out,
                    "checkpoints[0]: route 0 does not pass through checkpoint 1");
}

TEST(a_broken_variant_is_bad_input_and_the_others_are_still_checked)
{
    const char *map = write_ring("lone.json", "",
                                 text_of(", 'nodes': [{'reversed': 1, 'position': [0, 0, 0]}, %s,"
                                         "{'order': 16, 'position': [2300, -200, 0]}]",
                                         ring_nodes("", false)));
    const Run run = navsweep("map", "check", map, "--gate", "--set", "seconds=30");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "nodes[0]: this is the only node");
    assert_contains(run.out, "node 16 of route 0 has no floor");
    assert_int_equal(navsweep("map", "check", write_ring("bare.json", "", RING_CHECKPOINTS)).status,
                     2);
}

TEST(a_track_with_ghosts_alone_is_checked_and_drawn)
{
    const char *map = write_ring("solo/ring.json", "", "");
    const NsGhost header = {.map = "ring", .variant = 1, .best_time_ms = 14000};
    write_deep("solo/ghosts/ring_tl0_rev1_a.ghost", ring_ghost(header, 14000, 0, 1));
    write_deep("solo/ghosts/ring_tl0_rev1_b.ghost", "map ring\n0 x\n");
    const Run run = navsweep("map", "check", map, "--gate");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "short-reversed  source ghost");
    assert_contains(run.out, "finished true");
    assert_contains(run.err, "_b.ghost: line 2: ");
    assert_contains(navsweep("map", "plot", map).out, "the ghost that is driven");
}

TEST(an_arena_is_checked_for_its_parts_and_an_aas)
{
    const char *map = write_ring(
        "arena.json", "",
        ", 'ball': {'position': [1500, 0, 80]},"
        "'goals': [{'team': 'red', 'min': [1400, -200, 0], 'max': [2000, 200, 200]}],"
        "'slots': [{'team': 'red', 'position': [0, 0, 9]}], 'pickups': [{'type': 'turbo', "
        "'position': [0, 1500, 20]}]");
    const Run run = navsweep("map", "check", map);
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "the game needs an .aas");
    assert_contains(run.out, "the ball starts inside this goal");
    assert_contains(run.out, "slots[0]: this kick-off spot is inside island");
    assert_contains(run.out, "blue has no autoball_goal");
    assert_contains(run.out, "blue has no kick-off spot");
    write_q3("arena", &Q3_COURSE, &Q3_COURSE_MESH);
    assert_string_equal(navsweep("map", "check", map, "--format", "json").err, "");
    const char *svg = navsweep("map", "plot", map).out;
    assert_contains(svg, "goal that red defends");
    assert_contains(svg, "5 s of turbo");
    assert_contains(svg, "<title>island</title>");
}

TEST(a_plot_has_a_panel_for_each_variant_that_differs)
{
    const char *map =
        write_ring("both.json", BLOCK,
                   text_of(", 'nodes': [%s, %s]%s", ring_nodes(", 'targetSpeed': 654", false),
                           ring_nodes(", 'reversed': 1", true), RING_CHECKPOINTS));
    const char *svg = navsweep("map", "plot", map).out;
    assert_int_equal(occurrences(svg, "<g id=\"panel-"), 2);
    assert_contains(svg, ">short, medium, long<");
    assert_int_equal(occurrences(svg, ">654</text>"), 16);
    assert_contains(svg, "<title>blocked_line: ");
    svg = navsweep("map", "plot", map, "--variant", "long-reversed").out;
    assert_int_equal(occurrences(svg, "<g id=\"panel-"), 1);
    assert_int_equal(occurrences(svg, ">654</text>"), 0);
    assert_contains(navsweep("map", "plot", map, "--variant", "lnog").err, "\"long\"");
    assert_int_equal(navsweep("map", "plot", "maps/pipe.json", "--variant", "long").status, 2);
}

TEST(a_track_can_still_be_had_as_walkers_have_it)
{
    const char *plain = navsweep("map", "path", write_ring("walk.json", "", ""), "--from",
                                 "1500,0,0", "--to", "-1500,9,0")
                            .out;
    const char *map = write_ring("walk.json", "", RING_CHECKPOINTS);
    assert_contains(plain, "length");
    assert_string_equal(navsweep("map", "path", map, "--from", "1500,0,0", "--to", "-1500,9,0").out,
                        plain);
    assert_contains(navsweep("map", "info", map, "--mesh", "baked").out, "mesh             baked");
}

TEST(crashes_are_spots_and_are_drawn_on_each_arms_routes)
{
    ring_with(BLOCK, ", 'trackLengthMask': 1", RING_CHECKPOINTS);
    write_json("wide.json",
               text_of("{'version': 1, 'nodes': [%s]}", ring_nodes(", 'width': 600", false)));
    const char *scenario = write_json(
        "race.json", "{'maps': ['ring.json'], 'bots': 2, 'seconds': 12, 'sweep': {'repeats': 1},"
                     "'regions': [{'name': 'north', 'min': [-400, 0, -9], 'max': [400, 2000, 99]}],"
                     "'arms': ['master', {'name': 'wide', 'mesh': 'wide.json'}]}");
    const char *db = scratch("race.db");
    const Run run = navsweep("run", scenario, "-o", db, "--quiet");
    assert_contains(run.out, "crashes in north");
    const char *spots = navsweep("spots", db, "--top", "1").out;
    assert_contains(spots, "block (solid)");
    assert_contains(spots, "crash ");
    assert_contains(spots, "node 3, event");
    NsResults results;
    NsError error;
    assert_true(ns_results_load(&results, db, NS_LOAD_GROUND, &error));
    assert_near(results.maps.items[0].grounds[0].routes->points[3].width_u, 256, 0);
    assert_near(results.maps.items[0].grounds[1].routes->points[3].width_u, 600, 0);
    ns_results_free(&results);
    const char *page = navsweep("report", db, "--format", "html").out;
    assert_int_equal(occurrences(page, "\"looks\":[\"road\",\"route\""), 2);
    assert_contains(page, "\"checkpoint\"");
    assert_int_equal(navsweep("compare", db, db, "--format", "html").status, 0);
    query(db, "UPDATE routes SET points = x'00'");
    assert_contains(navsweep("report", db, "--format", "html").err, "its tables disagree");
}

TEST(the_report_draws_both_checkpoints_of_a_fork)
{
    const char *map =
        ring_with("", "",
                  ", 'checkpoints': [{'number': 1, 'min': [-8, 800, 0], 'max': [8, 1600, 200]},"
                  " {'number': 1, 'min': [-8, 1600, 0], 'max': [8, 2000, 200]},"
                  " {'type': 'startfinish', 'min': [800, -8, 0], 'max': [2000, 8, 200]}]");
    const char *db = scratch("fork.db");
    assert_int_equal(
        navsweep("run", map, "-o", db, "--set", "seconds=1", "--repeats", "1", "-q").status, 0);
    NsResults results;
    NsError error;
    assert_true(ns_results_load(&results, db, NS_LOAD_GROUND, &error));
    const NsGround *ground = &results.maps.items[0].grounds[0];
    int checkpoints = 0;
    for (int i = 0; i < ground->outline_count; i++) {
        checkpoints += ground->outlines[i].kind == NS_FEATURE_CHECKPOINT;
    }
    assert_int_equal(checkpoints, 2);
    ns_results_free(&results);
}

TEST(results_of_format_3_open_whole)
{
    const char *db = write_bytes("format-3.db", "", 0);
    assert_string_equal(query(db, read_text("tests/data/format-3.sql")), "");
    assert_contains(navsweep("spots", db).out, "wall (solid)");
    assert_int_equal(navsweep("report", db, "--format", "html").status, 0);
    NsResults results;
    NsError error;
    assert_true(ns_results_load(&results, db, NS_LOAD_GROUND | NS_LOAD_INCIDENTS, &error));
    const NsGround *slow = &results.maps.items[0].grounds[1];
    assert_near(slow->routes->points[1].position.x, 3000, 0);
    assert_near(slow->routes->points[1].width_u, 400, 0);
    assert_int_equal(slow->outlines[slow->outline_count - 1].kind, NS_FEATURE_FINISH);
    int crashes = 0;
    for (int i = 0; i < results.incidents.count; i++) {
        crashes += results.incidents.items[i].kind == NS_INCIDENT_CRASH;
    }
    assert_int_equal(crashes, 3);
    ns_results_free(&results);
}

TEST(unequal_teams_are_named_in_the_report)
{
    for (int bots = 2; bots <= 3; bots++) {
        const Run run =
            navsweep("run", "maps/arena.json", "-q", "-o", scratch(text_of("teams%d.db", bots)),
                     "--repeats", "1", "--set", "seconds=1", "--set", text_of("bots=%d", bots));
        assert_int_equal(run.status, 0);
        assert_int_equal(strstr(run.out, "red has one car more") != NULL, bots == 3);
    }
}

RUN_TESTS(CASE(unequal_teams_are_named_in_the_report), CASE(results_of_format_3_open_whole),
          CASE(the_report_draws_both_checkpoints_of_a_fork),
          CASE(a_sound_track_of_one_variant_passes_the_gate),
          CASE(a_blocked_track_is_found_out_and_can_be_a_baseline),
          CASE(checkpoints_that_are_missed_or_out_of_turn_are_named),
          CASE(a_broken_variant_is_bad_input_and_the_others_are_still_checked),
          CASE(a_track_with_ghosts_alone_is_checked_and_drawn),
          CASE(an_arena_is_checked_for_its_parts_and_an_aas),
          CASE(a_plot_has_a_panel_for_each_variant_that_differs),
          CASE(a_track_can_still_be_had_as_walkers_have_it),
          CASE(crashes_are_spots_and_are_drawn_on_each_arms_routes))

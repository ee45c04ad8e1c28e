/* Arms that route on another mesh. */
#include "sim/core/bot.h"
#include "sim/core/referee.h"
#include "tests/support/nav_writer.h"
#include "tests/support/study.h"

/* A U-shaped corridor round a wall that runs from x = 0 to 800. */
static NavFile corridor(bool short_cut)
{
    NavFile file = {.areas = {{0, 0, 200, 200, 0, .east = 2},
                              {200, 0, 820, 200, 0, .east = 3, .west = 1},
                              {820, 0, 1000, 220, 0, .south = 4, .west = 2},
                              {820, 220, 1000, 440, 0, .north = 3, .west = 5},
                              {200, 240, 820, 440, 0, .east = 4, .west = 6},
                              {0, 240, 200, 440, 0, .east = 5}}};
    if (short_cut) {
        file.areas[6] = (NavArea){50, 200, 150, 240, 0, .north = 1, .south = 6};
        file.areas[0].south = file.areas[5].north = 7;
    }
    return file;
}

static const char *write_study(const char *geometry, const NavFile *edit, const char *arm)
{
    const NavFile old = corridor(false);
    write_nav("old.nav", &old);
    write_nav("new.nav", edit);
    write_json("world.json", "{'solids': [{'min': [-99, -99, -16], 'max': [1099, 539, 0]},"
                             "{'name': 'wall', 'min': [-99, 216, 0], 'max': [800, 224, 200]}]}");
    return write_json("study.json", text_of("{'mode': 'trips', 'bots': 4, 'seconds': 60,"
                                            " 'maps': [{'file': 'old.nav', 'geometry': '%s'}],"
                                            " 'arms': ['master', {'name': 'edited', %s}]}",
                                            geometry, arm));
}

static Run play(const char *scenario)
{
    return navsweep("run", scenario, "-o", scratch("a.db"), "--force", "--format", "json", "-q");
}

static const cJSON *row(Run run, const char *metric)
{
    return entry_of(run, "comparisons", metric, NULL, NULL);
}

static const char *verdict_on(Run run, const char *metric)
{
    return text_at(row(run, metric), "verdict");
}

TEST(a_link_drawn_through_a_wall_scores_worse)
{
    /* One area with the wall at its centre would be blocked, and so do no harm. */
    NavFile edit = corridor(true);
    edit.areas[6] = (NavArea){50, 200, 150, 220, 0, .north = 1, .south = 8};
    edit.areas[7] = (NavArea){50, 220, 150, 240, 0, .north = 7, .south = 6};
    edit.areas[5].north = 8;
    const Run run = play(write_study("world.json", &edit, "'mesh': {'old': 'new.nav'}"));
    assert_string_equal(verdict_on(run, "stuck_episodes"), "worse");
    assert_string_equal(verdict_on(run, "stalled_s"), "worse");
    assert_string_equal(verdict_on(run, "arrivals"), "worse");
    assert_true(cJSON_IsFalse(ns_json_get(row(run, "arrivals"), "routing_only")));
    assert_string_equal(query(scratch("a.db"), "SELECT DISTINCT arm, blocker FROM event_list"
                                               " WHERE kind = 'stuck' AND blocker NOT NULL"),
                        "edited|wall\n");
}

TEST(without_geometry_the_verdict_is_on_routing_only)
{
    const NavFile edit = corridor(true);
    const Run run = play(write_study("inferred", &edit, "'mesh': 'new.nav'"));
    assert_string_equal(verdict_on(run, "arrivals"), "better");
    assert_true(cJSON_IsTrue(ns_json_get(row(run, "arrivals"), "routing_only")));
    assert_contains(navsweep("report", scratch("a.db")).out, "pairs, routing only");
}

TEST(a_copy_of_the_mesh_plays_the_same_matches)
{
    const NavFile copy = corridor(false);
    assert_string_equal(
        verdict_on(play(write_study("world.json", &copy, "'mesh': 'new.nav'")), "stuck"),
        "identical");
}

TEST(the_baseline_sets_the_spawns_and_goals)
{
    NavFile cut = corridor(false);
    cut.areas[4].west = 0;
    cut.areas[5] = (NavArea){0};
    cut.areas[1].x1 = cut.areas[2].x0 = 810;
    const char *path = write_study("world.json", &cut, "'mesh': 'new.nav'");
    assert_contains(play(path).out, "It cannot reach 10 % of the ground on old.");
    const char *matches = "SELECT digest FROM match_list WHERE arm = 'master'";
    const char *digests = query(scratch("a.db"), matches);
    const char *text = navsweep("report", scratch("a.db"), "--gate").out;
    assert_contains(text, "Verdict: worse");
    assert_contains(text, "lost_ground: fail");
    assert_contains(
        navsweep("report", scratch("a.db"), "--tolerance", "lost_ground=0.2", "--full").out,
        "lost_ground: pass");
    assert_null(strstr(navsweep("report", scratch("a.db"), "--gate", "--baseline", "edited").out,
                       "lost_ground"));
    assert_string_equal(
        query(scratch("a.db"), "SELECT DISTINCT arm FROM event_list WHERE kind = 'timeout'"),
        "edited\n");
    navsweep("run", path, "--arms", "master", "-o", scratch("a.db"), "--force");
    assert_string_equal(query(scratch("a.db"), matches), digests);
}

/* One large area with a crate on its centre, and the three that go round the crate. */
TEST(cutting_an_obstacle_out_of_the_mesh_loses_no_ground)
{
    write_nav("over.nav", &(NavFile){.areas = {{0, 0, 1000, 600, 0}}});
    NavFile around = {.areas = {{0, 0, 380, 600, 0, .east = 2},
                                {380, 0, 620, 180, 0, .east = 3, .west = 1},
                                {620, 0, 1000, 600, 0, .west = 2}}};
    write_nav("around.nav", &around);
    around.areas[1].east = 0;
    around.areas[2] = (NavArea){0};
    write_nav("half.nav", &around);
    write_json("crate.json", "{'solids': [{'min': [-99, -99, -16], 'max': [1099, 699, 0]},"
                             "{'min': [400, 200, 0], 'max': [600, 699, 200]}],"
                             " 'spawns': [{'position': [100, 100, 0], 'team': 0}, {'position': "
                             "[300, 100, 0], 'team': 1}],"
                             " 'objectives': [{'type': 'goal', 'position': [100, 500, 0]}]}");
    static const char study[] = "{'mode': 'trips', 'bots': 1, 'seconds': 5, 'maps': [{'file': '%s',"
                                " 'geometry': 'crate.json'}], 'arms': ['master', {'name': 'edited',"
                                " 'mesh': '%s'}]}";
    Run run = play(write_json("cut.json", text_of(study, "over.nav", "around.nav")));
    assert_string_equal(run.err, "");
    assert_null(strstr(run.out, "cannot reach"));
    run = play(write_json("cut.json", text_of(study, "around.nav", "half.nav")));
    assert_contains(run.out, "It cannot reach 46 % of the ground");
}

TEST(the_stored_scenario_plays_the_same_meshes_again)
{
    const NavFile edit = corridor(true);
    play(write_study("inferred", &edit, "'mesh': 'new.nav'"));
    const char *digests = query(scratch("a.db"), "SELECT digest FROM match_list");
    const char *stored = query(scratch("a.db"), "SELECT scenario FROM run_list");
    assert_int_equal(play(write_bytes("again.json", stored, strlen(stored))).status, 0);
    assert_string_equal(query(scratch("a.db"), "SELECT digest FROM match_list"), digests);
    navsweep("run", scratch("old.nav"), "--try-mesh", scratch("new.nav"), "--set", "mode=trips",
             "--set", "bots=4", "--set", "seconds=60", "--repeats", "4", "-o", scratch("a.db"),
             "--force");
    assert_string_equal(query(scratch("a.db"), "SELECT digest FROM match_list"), digests);
}

TEST(a_swap_that_would_do_nothing_is_refused)
{
    const NavFile far = {.areas = {{5000, 0, 5200, 200, 0}}};
    const char *const CASES[][3] = {
        {"world.json", "'mesh': {'olde': 'new.nav'}", "did you mean \"old\"?"},
        {"world.json", "'mesh': 'world.json'", "cannot be an arm's mesh"},
        {"world.json", "'mesh': 'none.nav'", "none.nav: cannot open"},
        {"world.json", "'mesh': {}", "for at least one map"},
        {"world.json", "'mesh': 'new.nav'", "are they all for this map?"},
        {"inferred", "'mesh': 'baked'", "no geometry to bake"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const Run run = play(write_study(CASES[i][0], &far, CASES[i][1]));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, CASES[i][2]);
    }
}

TEST(the_real_reworks_pair_up_with_their_originals)
{
    const char *const PAIRS[][2] = {{"rise_ctg", "dispersed"}, {"threadplate_ctg", "old"}};
    for (int i = 0; i < NS_COUNT_OF(PAIRS); i++) {
        const char *stem = text_of("neo/maps/nav/ntre_%s", PAIRS[i][0]);
        const Run run =
            navsweep("run", sample(text_of("%s.nav", stem)), "--try-mesh",
                     sample(text_of("%s.%s.nav", stem, PAIRS[i][1])), "--set", "mode=trips",
                     "--set", "bots=1", "--set", "trips.limit=10", "--set", "seconds=9999",
                     "--repeats", "1", "-o", scratch("a.db"), "--force");
        assert_int_equal(run.status, 0);
        assert_string_equal(query(scratch("a.db"), "SELECT sum(value) >= 95 FROM metric_list"
                                                   " WHERE metric = 'arrivals' GROUP BY arm"),
                            "1\n1\n");
        assert_string_equal(query(scratch("a.db"),
                                  "SELECT DISTINCT count(*) % 2 FROM event_list WHERE kind IN"
                                  " ('arrival', 'timeout') GROUP BY goal_x, goal_y, goal_z"),
                            "0\n");
    }
}

TEST(leaving_a_pit_out_of_the_mesh_strands_no_fewer)
{
    const NavFile without = corridor(false);
    const char *path = write_study("world.json", &without, "'mesh': 'new.nav'");
    NavFile with = without;
    with.areas[6] = (NavArea){0, 600, 400, 1000, -300, .north = 0};
    write_nav("old.nav", &with);
    for (int arm = 0; arm < 2; arm++) {
        Bed bed;
        open_bed(&bed, path, NULL, NULL);
        start_match(&bed, arm);
        assert_int_equal(bed.play->mesh_index, arm);
        NsBot *bot = ns_play_bot(bed.play, 0);
        NsReferee referee = {0};
        ns_referee_watch(&referee, bed.play, bot, &(NsOrder){0});
        assert_near(metric(&bed, "stranded"), 0, 0);
        bot->body.position = ns_vec(200, 800, -300);
        ns_bot_update_area(bed.play, bot);
        ns_referee_watch(&referee, bed.play, bot, &(NsOrder){0});
        assert_near(metric(&bed, "stranded"), 1, 0);
        close_bed(&bed);
    }
}

RUN_TESTS(CASE(a_link_drawn_through_a_wall_scores_worse),
          CASE(without_geometry_the_verdict_is_on_routing_only),
          CASE(a_copy_of_the_mesh_plays_the_same_matches),
          CASE(the_baseline_sets_the_spawns_and_goals),
          CASE(cutting_an_obstacle_out_of_the_mesh_loses_no_ground),
          CASE(the_stored_scenario_plays_the_same_meshes_again),
          CASE(a_swap_that_would_do_nothing_is_refused),
          CASE(the_real_reworks_pair_up_with_their_originals),
          CASE(leaving_a_pit_out_of_the_mesh_strands_no_fewer))

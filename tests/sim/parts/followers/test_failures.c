/* Each bundled failure scenario shows its mechanism, against its control, over all its seeds. */
#include "tests/support/support.h"

static const char *db;

static void play(const char *scenario)
{
    db = scratch(text_of("%s.db", scenario));
    assert_int_equal(navsweep("run", text_of("scenarios/%s.json", scenario), "-o", db).status, 0);
}

static double summary(const char *function, const char *arm, const char *name)
{
    const char *text =
        query(db, text_of("SELECT %s FROM metric_list WHERE arm = '%s' AND metric = '%s'", function,
                          arm, name));
    char *end = NULL;
    const double value = strtod(text, &end);
    return end != text ? value : NAN;
}

static double mean(const char *arm, const char *name)
{
    return summary("avg(value)", arm, name);
}

/* The share of the arm's events of one kind for which `condition` holds. */
static double share(const char *arm, const char *kind, const char *condition)
{
    return strtod(
        query(db, text_of("SELECT avg(%s) FROM event_list WHERE arm = '%s' AND kind = '%s'",
                          condition, arm, kind)),
        NULL);
}

TEST(at_a_large_crate_only_the_guard_stops_the_loop)
{
    play("large-crate");
    assert_between(summary("min(value)", "no-guard", "recheck_actions"), 7, 100);
    assert_between(mean("re-check", "recheck_actions"), 2, 3.5);
    assert_between(summary("min(value)", "re-check", "recheck_guarded"), 1, 100);
}

TEST(at_a_wreck_alternating_goals_defeat_the_goal_only_guard)
{
    play("wreck");
    assert_near(mean("re-check", "recheck_actions"), 2, 0.25);
    assert_between(summary("max(value)", "re-check", "recheck_actions"), 2, 3);
    assert_between(summary("avg(value > 3)", "goal-guard", "recheck_actions"), 0.5, 1);
}

TEST(the_re_check_does_not_help_at_a_door_frame)
{
    play("door-frame");
    assert_between(share("master", "stuck", "blocker = 'door frame'"), 0.9, 1);
    assert_between(mean("master", "stalled_s"), 15, 30);
    assert_near(mean("re-check", "stalled_s") / mean("master", "stalled_s"), 1, 0.05);
    assert_between(mean("re-check", "recheck_actions"), 0, 0.25);
}

TEST(master_sticks_on_top_of_a_grate_and_above_path_does_not)
{
    play("grate");
    assert_between(mean("master", "stuck_episodes"), 1, 10);
    assert_between(share("master", "stall", "z > -1 AND goal_z < -50"), 0.8, 1);
    assert_between(mean("above-path", "stuck_episodes"), 0, 0.1);
    assert_between(mean("above-path", "above_path_actions"), 1, 10);
    assert_between(share("above-path", "fell_off", "cause = 'above_path' AND z > -1"), 0.95, 1);
}

TEST(a_landing_that_is_linked_to_the_ramp_is_left_alone)
{
    play("ramp-landing");
    assert_between(mean("no-exception", "above_path_actions"), 0.3, 5);
    assert_between(mean("above-path", "above_path_actions") /
                       mean("no-exception", "above_path_actions"),
                   0, 0.34);
}

static void check_needless_firing(const char *scenario)
{
    play(scenario);
    assert_between(mean("above-path", "fell_off"), 1, 200);
    assert_near(mean("master", "fell_off") + mean("master", "stuck"), 0, 0.1);
    assert_near(mean("above-path", "fall_deaths"), 0, 0);
    assert_near(mean("above-path", "fell_off"), mean("above-path", "above_path_actions"), 0.1);
}

TEST(above_path_fires_needlessly_on_hills_and_over_a_sunk_mesh)
{
    check_needless_firing("terrain");
    check_needless_firing("sunk-mesh");
}

TEST(the_ledge_walk_off_gets_a_bot_down)
{
    play("ledge");
    assert_between(summary("avg(value > 0)", "master", "fell_off"), 0.7, 1);
    assert_between(share("master", "fell_off", "cause = 'high_goal' AND abs(z + 80) < 1"), 0.9, 1);
    assert_near(mean("ledge-walk-off", "fell_off") + mean("ledge-walk-off", "stalled_s"), 0, 0);
    assert_near(mean("ledge-walk-off", "arrivals"), 1, 0);
}

TEST(a_shove_off_a_bridge_is_a_fall_death)
{
    play("pit");
    assert_between(mean("master", "fall_deaths"), 0.5, 4);
    assert_near(share("master", "fall_death", "blocker = 'pit'"), 1, 0);
    navsweep("run", "scenarios/pit.json", "--set", "shoves.per_minute=0", "-o", db, "--force");
    assert_between(mean("master", "fall_deaths"), 0, 0.1);
}

/* Over the stalls of the chaser on the near side of the doorway. */
static double pipe_stalls(const char *function, const char *arm)
{
    return strtod(query(db, text_of("SELECT %s FROM event_list WHERE arm = '%s' AND kind = 'stall' "
                                    "AND bot = 1 AND x BETWEEN 600 AND 704",
                                    function, arm)),
                  NULL);
}

TEST(a_chasing_master_bot_stays_pinned_on_a_pipe)
{
    play("pipe");
    assert_between(pipe_stalls("sum(value > 10)", "master"), 8, 1000);
    assert_near(pipe_stalls("total(value > 5)", "re-check"), 0, 0);
}

TEST(beside_a_ramp_the_re_check_acts_twice_and_gives_up)
{
    play("ramp-corner");
    assert_near(summary("min(value)", "re-check", "recheck_actions"), 2, 0);
    assert_between(mean("re-check", "recheck_actions"), 2, 2.5);
    assert_between(mean("master", "stuck_episodes"), 0.9, 2);
    assert_near(mean("re-check", "stalled_s") / mean("master", "stalled_s"), 1, 0.05);
}

TEST(a_chaser_on_an_island_finds_no_path)
{
    play("island");
    assert_between(summary("min(value)", "master", "no_path"), 1, 10);
    assert_near(share("master", "no_path", "bot = 1"), 1, 0);
}

RUN_TESTS(CASE(a_chasing_master_bot_stays_pinned_on_a_pipe),
          CASE(beside_a_ramp_the_re_check_acts_twice_and_gives_up),
          CASE(a_chaser_on_an_island_finds_no_path),
          CASE(at_a_large_crate_only_the_guard_stops_the_loop),
          CASE(at_a_wreck_alternating_goals_defeat_the_goal_only_guard),
          CASE(the_re_check_does_not_help_at_a_door_frame),
          CASE(master_sticks_on_top_of_a_grate_and_above_path_does_not),
          CASE(a_landing_that_is_linked_to_the_ramp_is_left_alone),
          CASE(above_path_fires_needlessly_on_hills_and_over_a_sunk_mesh),
          CASE(the_ledge_walk_off_gets_a_bot_down), CASE(a_shove_off_a_bridge_is_a_fall_death))

/* Each clause of the re-check and its guard, on a path that is laid by hand; then the whole rule in
 * the bundled maps. */
#include "tests/support/support.h"

/*            1         2
 *                           ###  3
 *   0       feet            ###         4 (goal)        The mesh lacks the pillar.
 */
static const char ROOM[] =
    "{'bake': {'area_size': 64}, 'spawns': [{'position': [100, 0, 0]}], 'solids': ["
    "{'min': [0, -256, -16], 'max': [640, 256, 0]}, {'min': [0, 330, -16], 'max': [640, 500, 0]},"
    "{'min': [200, -60, 0], 'max': [232, 60, 200], 'in_mesh': false}]}";

static const NsVec3 FEET = {100, 0, NS_SKIN_U};
static const NsVec3 POINTS[] = {{20, 0, 0},   {100, 100, 0}, {170, 100, 0},
                                {290, 20, 0}, {420, 0, 0},   {600, 0, 0}};

enum { GOAL = 4 };
enum { NOTHING = -1, RE_PATH = -2 };

static Bed bed;
static NsMasterBot *master;

static int area_at(NsVec3 point)
{
    return ns_mesh_area_between(bed.play->mesh, point, -9, 9);
}

static void lay_path(void)
{
    master->path.count = NS_COUNT_OF(POINTS);
    for (int i = 0; i < NS_COUNT_OF(POINTS); i++) {
        master->path.points[i] =
            (NsPathPoint){POINTS[i], area_at(POINTS[i]), NS_POINT_ON_GROUND, -1};
    }
    ns_master_bot_set_goal(master, GOAL);
    master->avoid_tick = 0;
    ns_play_bot(bed.play, 0)->body.position = FEET;
    ns_play_bot(bed.play, 0)->area = area_at(FEET);
}

static void begin(const char *arm, const char *setting)
{
    open_bed(&bed, write_json("room.json", ROOM), arm, NS_NAMES("mode=trips", "bots=1", setting));
    start_match(&bed, 0);
    master = bed.master;
    memset(master->shared->rules.rules[0].states, 0, NS_RULE_RECHECK.state_size);
    memset(bed.play->metrics, 0, NS_METRICS_MAX * sizeof(double));
    lay_path();
}

/* Runs the rule once: gives the point that it backed up to, RE_PATH or NOTHING. Then lays the path
 * again, as a re-path might. */
static int recheck(void)
{
    const NsRuleCall call = ns_master_bot_rule_call(master, 0);
    bed.play->new_events.count = 0;
    const int goal = master->goal;
    NS_RULE_RECHECK.hooks[NS_HOOK_BEFORE_AVOID](&call);
    const int result = !ns_master_bot_has_path(master) ? RE_PATH
                       : master->goal != goal          ? master->goal
                                                       : NOTHING;
    lay_path();
    return result;
}

static void wait_seconds(double seconds)
{
    bed.play->scene.tick = ns_play_after(bed.play, (float)seconds);
}

/* With the guard off, so that one test can try a clause several ways. */
#define CLAUSE(name)                                                                               \
    static void name##_steps(void);                                                                \
    TEST(name)                                                                                     \
    {                                                                                              \
        begin("re-check", "recheck.guard=none");                                                   \
        name##_steps();                                                                            \
        assert_int_equal(recheck(), 2);                                                            \
        close_bed(&bed);                                                                           \
    }                                                                                              \
    static void name##_steps(void)

CLAUSE(it_waits_for_the_avoid_timer)
{
    master->avoid_tick = bed.play->scene.tick + 1;
    assert_int_equal(recheck(), NOTHING);
}

CLAUSE(it_needs_the_bot_on_the_ground)
{
    ns_play_bot(bed.play, 0)->body.on_ground = false;
    assert_int_equal(recheck(), NOTHING);
    ns_play_bot(bed.play, 0)->body.on_ground = true;
}

CLAUSE(it_leaves_a_jumping_bot_alone)
{
    master->jumping = true;
    assert_int_equal(recheck(), NOTHING);
    master->jumping = false;
}

CLAUSE(it_needs_an_on_ground_goal)
{
    for (NsPointKind kind = NS_POINT_DROP_DOWN; kind <= NS_POINT_LADDER; kind++) {
        master->path.points[GOAL].kind = kind;
        assert_int_equal(recheck(), NOTHING);
    }
}

CLAUSE(it_skips_a_bot_on_the_goals_area)
{
    master->path.points[GOAL].area = master->bot->area;
    assert_int_equal(recheck(), NOTHING);
}

CLAUSE(it_skips_a_bot_on_the_area_before)
{
    master->path.points[GOAL - 1].area = master->bot->area;
    assert_int_equal(recheck(), NOTHING);
}

CLAUSE(a_line_that_is_clear_for_the_narrow_probe_is_left_alone)
{
    ns_play_bot(bed.play, 0)->body.position.y = master->path.points[GOAL].position.y = 69;
    assert_int_equal(recheck(), NOTHING);
}

CLAUSE(it_backs_up_to_the_nearest_walkable_point)
{
    master->path.points[3].position = ns_vec(150, -100, 0);
    assert_int_equal(recheck(), 3);
    master->path.points[2].position = POINTS[3];
    assert_int_equal(recheck(), 1);
}

CLAUSE(it_passes_over_a_point_beyond_a_gap)
{
    master->path.points[2].position = ns_vec(100, 400, 0);
    assert_int_equal(recheck(), 1);
}

CLAUSE(it_takes_no_launch_point_but_searches_past_one)
{
    master->path.points[2].kind = NS_POINT_JUMP_OVER_GAP;
    assert_int_equal(recheck(), 1);
}

CLAUSE(the_search_stops_at_a_ladder_climb_or_drop)
{
    const NsPointKind kinds[] = {NS_POINT_LADDER, NS_POINT_CLIMB_UP, NS_POINT_DROP_DOWN};
    for (int i = 0; i < 3; i++) {
        master->path.points[3].kind = kinds[i];
        assert_int_equal(recheck(), RE_PATH);
    }
}

CLAUSE(it_never_takes_the_first_point)
{
    master->path.points[1].position = master->path.points[2].position = POINTS[3];
    assert_int_equal(recheck(), RE_PATH);
}

CLAUSE(a_point_within_the_goal_tolerance_means_a_re_path)
{
    master->path.points[2].position = ns_vec(100, 24, 10);
    assert_int_equal(recheck(), RE_PATH);
    master->path.points[2].position = ns_vec(100, 26, 0);
    assert_int_equal(recheck(), 2);
}

CLAUSE(a_re_path_raises_no_failure_and_keeps_the_stuck_state)
{
    master->monitor.stuck = true;
    master->path.points[3].kind = NS_POINT_LADDER;
    assert_int_equal(recheck(), RE_PATH);
    assert_true(master->monitor.stuck);
    assert_int_equal(metric(&bed, "stuck") + metric(&bed, "fell_off") + metric(&bed, "no_path"), 0);
    assert_int_equal(metric(&bed, "recheck_re_paths"), 1);
}

TEST(the_guard_waits_three_seconds_then_gives_up_for_good)
{
    begin("re-check", NULL);
    assert_int_equal(recheck(), 2);
    wait_seconds(2.95);
    assert_int_equal(recheck(), NOTHING);
    wait_seconds(0.06);
    assert_int_equal(recheck(), 2);
    wait_seconds(1000);
    assert_int_equal(recheck(), NOTHING);
    assert_int_equal(metric(&bed, "recheck_guarded"), 2);
    close_bed(&bed);
}

/* After one action, whether it acts again at once with the goal and the feet moved this far. */
static bool acts_again(const char *guard, NsVec3 goal_moved, NsVec3 feet_moved)
{
    begin("re-check", guard);
    assert_int_equal(recheck(), 2);
    ns_master_bot_invalidate(master);
    lay_path();
    master->path.points[GOAL].position = ns_add(POINTS[GOAL], goal_moved);
    ns_play_bot(bed.play, 0)->body.position = ns_add(FEET, feet_moved);
    const bool acted = recheck() != NOTHING;
    close_bed(&bed);
    return acted;
}

TEST(the_same_goal_is_the_same_place)
{
    assert_false(acts_again(NULL, ns_vec(15, 0, 0), ns_vec(-50, 0, 0)));
    assert_true(acts_again(NULL, ns_vec(17, 0, 0), ns_vec(-50, 0, 0)));
    assert_true(acts_again(NULL, ns_vec(0, 0, 17), ns_vec(-50, 0, 0)));
}

TEST(the_same_feet_are_the_same_place)
{
    assert_false(acts_again(NULL, ns_vec(25, 0, 0), ns_vec(-31, 0, 0)));
    assert_true(acts_again(NULL, ns_vec(25, 0, 0), ns_vec(-33, 0, 0)));
    assert_true(acts_again(NULL, ns_vec(25, 0, 0), ns_vec(0, 0, 33)));
    assert_true(acts_again("recheck.guard=goal", ns_vec(25, 0, 0), ns_vec(0, 0, 0)));
    assert_false(acts_again("recheck.guard_feet_u=48", ns_vec(25, 0, 0), ns_vec(-47, 0, 0)));
}

TEST(acting_elsewhere_frees_the_guard)
{
    begin("re-check", NULL);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(recheck(), 2);
        wait_seconds(4);
        assert_int_equal(recheck(), 2);
        master->path.points[GOAL].position.x += 50;
        ns_play_bot(bed.play, 0)->body.position.x -= 50;
        assert_int_equal(recheck(), 2);
    }
    close_bed(&bed);
}

TEST(the_detour_condition_suspends_it_and_counts_what_it_skipped)
{
    for (int suspended = 0; suspended < 2; suspended++) {
        begin(suspended ? "detour-condition" : "re-check", NULL);
        master->detour.corner_count = 1;
        master->path.points[GOAL].position = POINTS[1];
        assert_int_equal(recheck(), NOTHING);
        master->detour.corner_count = 1;
        assert_int_equal(recheck(), suspended ? NOTHING : 2);
        assert_int_equal(metric(&bed, "recheck_detour_checks"), 2);
        assert_int_equal(metric(&bed, "recheck_detour_would_act"), 1);
        assert_int_equal(metric(&bed, "recheck_detour_interrupts"), !suspended);
        assert_int_equal(recheck(),
                         suspended ? 2 : NOTHING); /* A skipped check leaves the guard be. */
        close_bed(&bed);
    }
}

/* Shoves the bot sideways as it tops the stairs, and plays until it is through the doorway. Gives
 * the seconds that it spent behind the leaf. */
static double seconds_behind_leaf(int match, float shove_u_per_s)
{
    start_match(&bed, match);
    NsBody *body = &ns_play_bot(bed.play, 0)->body;
    while (body->position.x < 110 && step_match(&bed)) {
    }
    body->velocity.y += shove_u_per_s;
    int ticks = 0;
    while (body->position.x < 240 && step_match(&bed)) {
        ticks += body->position.x > 144 && body->position.y > 45;
    }
    return seconds_of(ticks);
}

TEST(master_leans_on_a_door_leaf_and_the_re_check_gets_free)
{
    enum { SEEDS = 40 };
    open_bed(&bed, "maps/door-leaf.json", "master,re-check",
             NS_NAMES("mode=trips", "bots=1", "sweep.repeats=40", "seconds=60"));
    int strayed = 0; /* with no shove */
    int pinned = 0;
    int freed = 0;
    double freeing_s = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        strayed += seconds_behind_leaf(2 * seed, 0) > 0;
        const float shove_u_per_s = 400 + 3 * (float)seed;
        const double master_s = seconds_behind_leaf(2 * seed, shove_u_per_s);
        pinned += master_s > 4 && count_events(&bed, "stuck") > 0;
        const double recheck_s = seconds_behind_leaf(2 * seed + 1, shove_u_per_s);
        freed += recheck_s < 1.5 && count_events(&bed, "stuck") == 0;
        freeing_s += recheck_s / SEEDS;
    }
    print_message("# master pinned %d of %d times; re-check freed %d, in %.2f s on average\n",
                  pinned, SEEDS, freed, freeing_s);
    assert_between(strayed, 0, 0.1 * SEEDS);
    assert_between(pinned, 0.75 * SEEDS, SEEDS);
    assert_between(freed, 0.9 * SEEDS, SEEDS);
    close_bed(&bed);
}

TEST(only_the_plain_re_check_interrupts_prop_detours)
{
    open_bed(&bed, "scenarios/corridor-props.json", "re-check,detour-condition",
             NS_NAMES("seconds=60"));
    for (int match = 0; match < bed.study.match_count; match++) {
        start_match(&bed, match);
        play_seconds(&bed, 60);
        assert_true(metric(&bed, "recheck_detour_would_act") > 0 && metric(&bed, "arrivals") > 0);
        assert_int_equal(metric(&bed, "recheck_detour_interrupts") > 0, match % 2 == 0);
    }
    close_bed(&bed);
}

RUN_TESTS(CASE(it_waits_for_the_avoid_timer), CASE(it_needs_the_bot_on_the_ground),
          CASE(it_leaves_a_jumping_bot_alone), CASE(it_needs_an_on_ground_goal),
          CASE(it_skips_a_bot_on_the_goals_area), CASE(it_skips_a_bot_on_the_area_before),
          CASE(a_line_that_is_clear_for_the_narrow_probe_is_left_alone),
          CASE(it_backs_up_to_the_nearest_walkable_point),
          CASE(it_passes_over_a_point_beyond_a_gap),
          CASE(it_takes_no_launch_point_but_searches_past_one),
          CASE(the_search_stops_at_a_ladder_climb_or_drop), CASE(it_never_takes_the_first_point),
          CASE(a_point_within_the_goal_tolerance_means_a_re_path),
          CASE(a_re_path_raises_no_failure_and_keeps_the_stuck_state),
          CASE(the_guard_waits_three_seconds_then_gives_up_for_good),
          CASE(the_same_goal_is_the_same_place), CASE(the_same_feet_are_the_same_place),
          CASE(acting_elsewhere_frees_the_guard),
          CASE(the_detour_condition_suspends_it_and_counts_what_it_skipped),
          CASE(master_leans_on_a_door_leaf_and_the_re_check_gets_free),
          CASE(only_the_plain_re_check_interrupts_prop_detours))

/* Each clause of above-path and of the ledge walk-off, on paths that are laid by hand. */
#include "sim/follow/master/steps.h"
#include "tests/support/nav_writer.h"

/* A corridor of three areas along x; a loft 100 u over it, which a drop links to the last. */
static const NavFile FLOORS = {.areas = {{0, 0, 200, 100, 0, .east = 2},
                                         {200, 0, 400, 100, 0, .west = 1, .east = 3},
                                         {400, 0, 600, 100, 0, .west = 2},
                                         {200, 0, 400, 100, 100, .east = 3}}};

enum { LOFT = 3 };

static Bed bed;

static NsPilot *begin(const char *arm, const char *setting)
{
    open_bed(&bed, write_nav("floors.nav", &FLOORS), arm,
             NS_NAMES("mode=trips", "bots=1", setting));
    start_match(&bed, 0);
    return bed.pilot;
}

static void lay_path(NsPilot *pilot, NsPathPoint goal, NsPathPoint next, NsVec3 feet)
{
    pilot->path.count = 3;
    pilot->path.points[0] = (NsPathPoint){{50, 50, 0}, 0, NS_POINT_ON_GROUND, -1};
    pilot->path.points[1] = goal;
    pilot->path.points[2] = next;
    ns_pilot_set_goal(pilot, 1);
    pilot->bot->body.position = feet;
    pilot->bot->area = LOFT;
    pilot->monitor.stuck = true;
    bed.play->new_events.count = 0;
}

typedef enum Change {
    NONE,
    AIRBORNE,
    JUMPING,
    GOAL_IS_CLIMB,
    AFTER_DROP,
    AREA_ON_PATH,
    LOW,
    LINKED_GOAL,
    HIGH_GOAL_AREA
} Change;

static bool above_path_fires(Change change, const char *setting)
{
    NsPilot *pilot = begin("above-path", setting);
    lay_path(pilot,
             (NsPathPoint){{390, 50, 0},
                           change == LINKED_GOAL ? 2 : 1,
                           change == GOAL_IS_CLIMB ? NS_POINT_CLIMB_UP : NS_POINT_ON_GROUND,
                           -1},
             (NsPathPoint){{550, 50, 0}, change == AREA_ON_PATH ? LOFT : 2, NS_POINT_ON_GROUND, -1},
             ns_vec(300, 50,
                    change == LOW              ? 18.0f
                    : change == HIGH_GOAL_AREA ? 10.0f
                                               : 19.0f));
    pilot->bot->body.on_ground = change != AIRBORNE;
    pilot->jumping = change == JUMPING;
    pilot->path.points[0].kind = change == AFTER_DROP ? NS_POINT_DROP_DOWN : NS_POINT_ON_GROUND;
    for (int i = 0; i < 3 && change == HIGH_GOAL_AREA; i++) {
        pilot->path.points[i].position.z = -20;
    }
    ns_master_run_hook(pilot, NS_HOOK_AFTER_LANDING_CHECK);
    const bool fired = !ns_pilot_has_path(pilot);
    assert_true(metric(&bed, "fell_off") == fired && pilot->monitor.stuck != fired);
    close_bed(&bed);
    return fired;
}

TEST(above_path_needs_every_condition)
{
    assert_true(above_path_fires(NONE, NULL));
    for (Change change = AIRBORNE; change <= LINKED_GOAL; change++) {
        assert_false(above_path_fires(change, NULL));
    }
}

TEST(above_path_has_its_two_variants)
{
    assert_true(above_path_fires(LINKED_GOAL, "above_path.spare_connected=false"));
    assert_true(above_path_fires(HIGH_GOAL_AREA, NULL));
    assert_false(above_path_fires(HIGH_GOAL_AREA, "above_path.above_goal_area=true"));
    assert_true(above_path_fires(NONE, "above_path.above_goal_area=true"));
}

/* The goal is 200 u up, and the bot is stuck, so the high-goal check fails unless the rule objects.
 */
static bool high_goal_fails(NsPilot *pilot, NsPointKind kind, NsVec3 landing, NsVec3 feet)
{
    lay_path(pilot, (NsPathPoint){ns_at_height(landing, 200), 2, kind, -1},
             (NsPathPoint){landing, 2, NS_POINT_ON_GROUND, -1}, feet);
    ns_master_high_goal_check(pilot);
    return !ns_pilot_has_path(pilot);
}

TEST(the_walk_off_needs_every_condition)
{
    NsPilot *pilot = begin("ledge-walk-off", NULL);
    const NsVec3 landing = {500, 50, 0};
    assert_false(high_goal_fails(pilot, NS_POINT_DROP_DOWN, landing, ns_vec(451, 50, 50)));
    assert_true(high_goal_fails(pilot, NS_POINT_ON_GROUND, landing, ns_vec(451, 50, 50)));
    assert_true(high_goal_fails(pilot, NS_POINT_DROP_DOWN, landing, ns_vec(449, 50, 50)));
    assert_true(
        high_goal_fails(pilot, NS_POINT_DROP_DOWN, ns_raised(landing, 33), ns_vec(451, 50, 50)));
    assert_true(
        high_goal_fails(pilot, NS_POINT_DROP_DOWN, ns_vec(430, 50, 0), ns_vec(390, 50, 101)));
    assert_true(
        high_goal_fails(pilot, NS_POINT_DROP_DOWN, ns_vec(500, 130, 0), ns_vec(500, 90, 50)));
    assert_int_equal(metric(&bed, "ledge_walk_off_actions"), 1);
    close_bed(&bed);
}

TEST(the_third_failure_in_a_row_keeps_the_stuck_state)
{
    static const struct {
        float wait_s, x;
        bool stays_stuck;
    } FAILURES[] = {{0, 100, false},    {1.9f, 104, false}, {1.9f, 107, true}, {1, 100, true},
                    {2.1f, 100, false}, {1, 100, false},    {1, 109, false}};
    NsPilot *pilot = begin("ledge-walk-off", NULL);
    for (int i = 0; i < NS_COUNT_OF(FAILURES); i++) {
        bed.play->scene.tick = ns_play_after(bed.play, FAILURES[i].wait_s);
        assert_true(high_goal_fails(pilot, NS_POINT_ON_GROUND, ns_vec(500, 50, 0),
                                    ns_vec(FAILURES[i].x, 50, 0)));
        assert_int_equal(pilot->monitor.stuck, FAILURES[i].stays_stuck);
    }
    close_bed(&bed);
}

RUN_TESTS(CASE(above_path_needs_every_condition), CASE(above_path_has_its_two_variants),
          CASE(the_walk_off_needs_every_condition),
          CASE(the_third_failure_in_a_row_keeps_the_stuck_state))

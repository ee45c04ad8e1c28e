/* Cylinders on levels in metres: Godot's follower, its faults and their cures. */
#include "nav/base/trig.h"
#include "tests/support/runs.h"

#define WALKS "radius=0.3,height=1.5,step=0.25,speed=4"

typedef struct Level {
    const char *text;
    NsVec3 along;
} Level;

static Level level_at(float degrees)
{
    return (Level){"", ns_direction(degrees * NS_RADIANS_PER_DEGREE)};
}

/* The parallelogram at `corner` with these two sides, given with z up. */
static void add_face(Level *level, NsVec3 corner, NsVec3 side, NsVec3 other)
{
    const NsVec3 corners[] = {corner, ns_add(corner, side), ns_add(ns_add(corner, side), other),
                              ns_add(corner, other)};
    for (int i = 0; i < 4; i++) {
        const NsVec3 at =
            ns_along(ns_scale(level->along, corners[i].x), ns_left_of(level->along), corners[i].y);
        level->text = text_of("%sv %f %f %f\n", level->text, (double)at.x, (double)corners[i].z,
                              (double)-at.y);
    }
    level->text = text_of("%sf -4 -3 -2 -1\n", level->text);
}

static void add_floor(Level *level, NsVec3 corner, float length_m, float width_m)
{
    add_face(level, corner, ns_vec(length_m, 0, 0), ns_vec(0, width_m, 0));
}

static void add_wall(Level *level, float x, float y, float east_m, float north_m)
{
    add_face(level, ns_vec(x, y, 0), ns_vec(east_m, north_m, 0), ns_vec(0, 0, 3));
}

static Level hall_at(float degrees)
{
    Level level = level_at(degrees);
    add_floor(&level, ns_vec(0, 0, 0), 16, 12);
    add_wall(&level, 0, 0, 16, 0);
    add_wall(&level, 0, 12, 16, 0);
    add_wall(&level, 0, 0, 0, 12);
    add_wall(&level, 16, 0, 0, 12);
    return level;
}

/* Two rooms, and between them a doorway that is 1.2 m wide. */
static const char *write_rooms(float degrees)
{
    Level level = hall_at(degrees);
    add_wall(&level, 8, 0, 0, 2);
    add_wall(&level, 8, 3.2f, 0, 8.8f);
    return write_text("rooms.obj", level.text);
}

/* A walkway with no rails, which bends round a drop. */
static const char *write_walkway(void)
{
    Level level = level_at(0);
    add_floor(&level, ns_vec(0, 0, 0), 12, 2);
    add_floor(&level, ns_vec(10, 2, 0), 2, 12);
    add_floor(&level, ns_vec(0, 14, 0), 12, 2);
    return write_text("walkway.obj", level.text);
}

typedef struct Outcome {
    double arrivals, failures, lost_s, overshoots, deaths, searches;
} Outcome;

static double total(const char *metric)
{
    return strtod(
        query(scratch("trips.db"),
              text_of("SELECT total(value) FROM metric_list WHERE metric = '%s'", metric)),
        NULL);
}

static Outcome play(const char *level, const char *arm, const char *agent, const char *setting)
{
    check_success(run_to("trips.db", level, "--force", "--arms", arm, "--agent", agent, "--bots",
                         "1", "--seconds", "60", "--repeats", "1", "--set", setting));
    /* Each match ends during a trip. */
    const double trips_begun =
        total("trips") + strtod(query(scratch("trips.db"), "SELECT count(*) FROM matches"), NULL);
    return (Outcome){total("arrivals"),    total("trips") - total("arrivals"),
                     total("lost_s"),      total("episodes_overshoot"),
                     total("fall_deaths"), total("paths") / trips_begun};
}

TEST(a_level_is_crossed_as_well_at_any_angle)
{
    for (int i = 0; i < 4; i++) {
        const Outcome outcome =
            play(write_rooms(15.0f * (float)i), "detour-corridor", WALKS, "seed=1");
        assert_between(outcome.arrivals, 80, 400);
        assert_near(outcome.failures + outcome.lost_s, 0, 0);
    }
}

/* Its paths run along the very edges that the walls are made from. */
TEST(a_mesh_with_inferred_walls_catches_nobody_at_its_corners)
{
    for (int i = 0; i < 3; i++) {
        const char *mesh = scratch(text_of("rooms-%d.bin", i));
        check_success(navsweep("map", "bake", write_rooms(10 + 25.0f * (float)i), "--agent", WALKS,
                               "-o", mesh));
        const Outcome outcome = play(mesh, "detour-corridor", WALKS, "seed=1");
        assert_between(outcome.arrivals, 80, 400);
        assert_near(outcome.failures + outcome.lost_s, 0, 0);
    }
}

TEST(a_fast_body_comes_down_on_a_narrow_ledge_that_it_jumps_for)
{
    Level level = level_at(25);
    add_floor(&level, ns_vec(0, 0, 0), 12, 8);
    add_floor(&level, ns_vec(12, 0, 1.4f), 1.2f, 8);
    add_face(&level, ns_vec(12, 0, 0), ns_vec(0, 8, 0), ns_vec(0, 0, 1.4f));
    const Outcome outcome =
        play(write_text("ledge.obj", level.text), "detour-corridor",
             "radius=0.3,height=1.8,step=0.3,speed=9,jump=1.5", "bake.max_drop=3");
    assert_string_not_equal(
        query(scratch("trips.db"),
              "SELECT count(*) FROM event_list WHERE kind = 'arrival' AND y > 1"),
        "0\n");
    assert_near(outcome.failures, 0, 0);
}

TEST(a_long_distance_cuts_a_corner_and_falls_and_a_short_one_does_not)
{
    const Outcome cuts = play(write_walkway(), "godot", WALKS, "godot.path_desired_distance_m=3");
    assert_between(cuts.deaths, 3, 10);
    const Outcome keeps =
        play(write_walkway(), "godot", WALKS, "godot.path_desired_distance_m=0.3");
    assert_between(keeps.arrivals, 60, 400);
    assert_near(keeps.failures + keeps.lost_s, 0, 0);
}

TEST(a_long_distance_turns_into_the_wall_beside_a_door_and_a_short_one_does_not)
{
    assert_between(play(write_rooms(20), "godot", WALKS, "godot.path_desired_distance_m=3").lost_s,
                   100, 600);
    assert_near(play(write_rooms(20), "godot", WALKS, "godot.path_desired_distance_m=0.3").lost_s,
                0, 0);
}

TEST(a_distance_that_is_short_for_the_speed_overshoots_until_either_is_changed)
{
    const char *rooms = write_rooms(20);
    const char *fast = "radius=0.3,height=1.5,step=0.25,speed=10,acceleration=1000";
    const char *slow = "radius=0.3,height=1.5,step=0.25,speed=2,acceleration=1000";
    const Outcome overshoots = play(rooms, "godot", fast, "godot.path_desired_distance_m=0.03");
    assert_between(overshoots.lost_s, 200, 600);
    assert_between(overshoots.overshoots, 1, 100);
    assert_string_equal(
        query(scratch("trips.db"),
              "SELECT cause FROM event_list WHERE kind = 'stall' AND blocker IS NULL GROUP BY 1"),
        "overshoot\n");
    assert_near(play(rooms, "godot", fast, "godot.path_desired_distance_m=0.3").lost_s, 0, 0);
    assert_near(play(rooms, "godot", slow, "godot.path_desired_distance_m=0.03").lost_s, 0, 0);
}

TEST(a_body_that_turns_slowly_circles_a_point_that_it_must_pass_closely)
{
    Level field = level_at(0);
    add_floor(&field, ns_vec(0, 0, 0), 60, 60);
    add_wall(&field, 30, 25, 0, 10);
    const char *path = write_text("field.obj", field.text);
    const char *heavy = "radius=0.3,height=1.5,step=0.25,speed=5,acceleration=8";
    const Outcome circles = play(path, "godot", heavy, "godot.path_desired_distance_m=0.1");
    const Outcome passes = play(path, "godot", heavy, "godot.path_desired_distance_m=1");
    assert_between(circles.lost_s, 5, 600);
    assert_near(passes.lost_s, 0, 0);
}

TEST(distances_are_in_3d_so_a_path_that_is_too_far_below_is_never_reached)
{
    const char *rooms = write_rooms(0);
    assert_between(play(rooms, "godot", WALKS, "godot.path_height_offset_m=1.1").arrivals, 0, 5);
    assert_between(play(rooms, "godot", WALKS, "godot.path_height_offset_m=0.9").arrivals, 80, 400);
}

/* On this slope the cylinder is 0.35 m over the ground, and a capsule 0.11 m. */
TEST(points_on_a_slope_are_reached_as_a_capsule_would_reach_them)
{
    Level level = level_at(0);
    add_face(&level, ns_vec(0, 0, 0), ns_vec(16, 0, 11.2f), ns_vec(0, 12, 0));
    add_face(&level, ns_vec(8, 3, 0), ns_vec(0, 6, 0), ns_vec(0, 0, 12));
    const Outcome outcome =
        play(write_text("hill.obj", level.text), "godot", "radius=0.5,height=1.5,step=0.25,speed=4",
             "godot.path_desired_distance_m=0.3");
    assert_between(outcome.arrivals, 80, 500);
    assert_near(outcome.failures, 0, 0);
}

TEST(it_searches_once_a_trip_unless_it_strays)
{
    const char *rooms = write_rooms(0);
    assert_between(play(rooms, "godot", WALKS, "godot.path_max_distance_m=5").searches, 0.95, 1.25);
    assert_between(play(rooms, "godot", WALKS, "godot.path_max_distance_m=0.2").searches, 1.5,
                   1000);
}

TEST(it_comes_back_if_it_skids_through_its_target)
{
    const Outcome outcome = play(write_text("hall.obj", hall_at(0).text), "godot",
                                 "radius=0.3,height=1.5,step=0.25,speed=20,acceleration=60",
                                 "godot.path_desired_distance_m=0.5");
    assert_between(outcome.arrivals, 50, 2000);
    assert_near(outcome.failures, 0, 0);
}

TEST(it_stops_at_its_target_distance)
{
    assert_between(
        play(write_rooms(0), "godot", WALKS, "godot.target_desired_distance_m=2").arrivals, 0, 5);
}

RUN_TESTS(CASE(points_on_a_slope_are_reached_as_a_capsule_would_reach_them),
          CASE(a_mesh_with_inferred_walls_catches_nobody_at_its_corners),
          CASE(it_comes_back_if_it_skids_through_its_target),
          CASE(a_fast_body_comes_down_on_a_narrow_ledge_that_it_jumps_for),
          CASE(a_level_is_crossed_as_well_at_any_angle),
          CASE(a_long_distance_cuts_a_corner_and_falls_and_a_short_one_does_not),
          CASE(a_long_distance_turns_into_the_wall_beside_a_door_and_a_short_one_does_not),
          CASE(a_distance_that_is_short_for_the_speed_overshoots_until_either_is_changed),
          CASE(a_body_that_turns_slowly_circles_a_point_that_it_must_pass_closely),
          CASE(distances_are_in_3d_so_a_path_that_is_too_far_below_is_never_reached),
          CASE(it_searches_once_a_trip_unless_it_strays), CASE(it_stops_at_its_target_distance))

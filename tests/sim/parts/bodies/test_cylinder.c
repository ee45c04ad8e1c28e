/* A cylinder on courses of triangles, each turned through many angles and played at several sizes.
 */
#include "nav/base/trig.h"
#include "sim/core/bot.h"
#include "tests/support/support.h"

typedef struct Size {
    float radius_u, height_u, step_u, speed_u_per_s;
} Size;

/* Godot's, a mouse, a giant, one with a long step, and a fast one with none. */
static const Size SIZES[] = {
    {16, 48, 8, 160}, {3.2f, 9.6f, 2, 16}, {64, 192, 38, 640}, {8, 64, 24, 64}, {12, 56, 0, 640}};

enum { ANGLES = 7 };

/* Its points are given along the course, to the left and up. */
typedef struct Course {
    NsWorld world;
    NsPlay play;
    NsBot bot;
    Size size;
    NsVec3 along;
    int airborne_ticks;
} Course;

static const NsVec3 MIDDLE = {1500, -900, 300};

static NsVec3 turned(const Course *course, NsVec3 way)
{
    return ns_raised(ns_along(ns_scale(course->along, way.x), ns_left_of(course->along), way.y),
                     way.z);
}

static NsVec3 feet_of(const Course *course)
{
    const NsVec3 offset = ns_sub(course->bot.body.position, MIDDLE);
    return ns_vec(ns_dot(offset, course->along), ns_dot(offset, ns_left_of(course->along)),
                  offset.z);
}

/* The parallelogram at `corner` with these two sides. */
static void add_face(Course *course, NsVec3 corner, NsVec3 side, NsVec3 other)
{
    const NsVec3 a = ns_add(MIDDLE, turned(course, corner));
    const NsVec3 b = ns_add(a, turned(course, side));
    const NsVec3 c = ns_add(b, turned(course, other));
    const NsVec3 d = ns_add(a, turned(course, other));
    ns_world_add_triangle(&course->world, NS_BLOCKS_ALL, (NsVec3[]){a, b, c}, (NsSolidInfo){0});
    ns_world_add_triangle(&course->world, NS_BLOCKS_ALL, (NsVec3[]){a, c, d}, (NsSolidInfo){0});
}

/* From x = 0, a face goes `run_u` on and `rise_u` up to a second floor. */
static void add_rise(Course *course, float run_u, float rise_u)
{
    add_face(course, ns_vec(0, -2000, 0), ns_vec(run_u, 0, rise_u), ns_vec(0, 4000, 0));
    add_face(course, ns_vec(run_u, -2000, rise_u), ns_vec(4000, 0, 0), ns_vec(0, 4000, 0));
}

static void start_at(Course *course, NsVec3 feet)
{
    ns_world_index(&course->world);
    ns_body_place(&course->bot.body, &course->play.scene, &course->bot.profile, 0,
                  ns_add(MIDDLE, turned(course, ns_raised(feet, NS_SKIN_U))));
    course->bot.body.speed_factor = 1;
}

/* For as long as that takes in the open. */
static NsVec3 go(Course *course, NsVec3 way)
{
    NsBot *bot = &course->bot;
    bot->input.move = ns_unit(turned(course, way));
    const float seconds = ns_length(way) / course->size.speed_u_per_s + 0.05f;
    for (int i = 0; i < ns_ticks(&bot->profile, seconds); i++, course->play.scene.tick++) {
        NS_BODY_CYLINDER.step(&course->play, bot, NULL);
        course->airborne_ticks += !bot->body.on_ground;
        assert_true(ns_bot_fits(&course->play, bot, bot->body.position));
    }
    return feet_of(course);
}

static void at_all_sizes_and_angles(void (*check)(Course *course, float radius_u))
{
    for (int i = 0; i < NS_COUNT_OF(SIZES) * ANGLES; i++) {
        Course *course = NS_NEW(Course, 1);
        const Size size = course->size = SIZES[i / ANGLES];
        course->along = ns_direction((float)(i % ANGLES) * 22.5f * (i % 2 ? 1.13f : 1.0f) *
                                     NS_RADIANS_PER_DEGREE);
        NsProfile *profile = &course->bot.profile;
        *profile = assault;
        profile->agent.half_width_u = size.radius_u;
        profile->agent.height_u = profile->agent.crouch_height_u = size.height_u;
        profile->agent.step_u = size.step_u;
        profile->normal_u_per_s = size.speed_u_per_s;
        profile->speed_floor_u_per_s = 0;
        NsPlay *play = &course->play;
        play->profile = profile;
        play->scene = ns_scene_make(&play->arena, &course->world, profile, NULL, 0, 1);
        play->scene.bodies_are_round = play->scene.bodies_are_cylinders = true;
        course->bot.body_state = ns_arena_allocate(&play->arena, 1, NS_BODY_CYLINDER.state_size);
        add_face(course, ns_vec(-2000, -2000, 0), ns_vec(4000, 0, 0), ns_vec(0, 4000, 0));
        check(course, size.radius_u);
        ns_arena_free(&play->arena);
        ns_world_free(&course->world);
        free(course);
    }
}

#define COURSE(name)                                                                               \
    static void check_##name(Course *course, float r);                                             \
    TEST(name)                                                                                     \
    {                                                                                              \
        at_all_sizes_and_angles(check_##name);                                                     \
    }                                                                                              \
    static void check_##name(Course *course, float r)

static void add_doorway(Course *course, float y_u, float width_u)
{
    add_face(course, ns_vec(0, y_u + width_u / 2, 0), ns_vec(0, 500, 0), ns_vec(0, 0, 300));
    add_face(course, ns_vec(0, y_u - width_u / 2, 0), ns_vec(0, -500, 0), ns_vec(0, 0, 300));
}

COURSE(it_passes_a_doorway_two_per_cent_wider_than_itself_and_none_narrower)
{
    add_doorway(course, -700, 2.04f * r);
    add_doorway(course, 700, 1.96f * r);
    start_at(course, ns_vec(-2 * r, -700 + r / 3, 0));
    assert_between(go(course, ns_vec(8 * r, 0, 0)).x, r, 7 * r);
    start_at(course, ns_vec(-2 * r, 700 + r / 3, 0));
    assert_between(go(course, ns_vec(8 * r, 0, 0)).x, -0.3 * r, -0.19 * r);
}

COURSE(it_slides_along_a_wall_of_many_triangles_at_the_speed_that_is_left)
{
    for (int i = -2; i < 16; i++) {
        add_face(course, ns_vec(0, (float)i * r, 0), ns_vec(0, r, 0), ns_vec(0, 0, 300));
    }
    start_at(course, ns_vec(-r - 1, 0, 0));
    go(course, ns_vec(6 * r, 6 * r, 0));
    const NsVec3 feet = go(course, ns_vec(6 * r, 6 * r, 0));
    assert_near(feet.x, -r, 0.1);
    assert_between(ns_length(course->bot.body.velocity) / course->size.speed_u_per_s, 0.68, 0.71);
}

COURSE(it_climbs_its_step_whether_the_face_is_upright_or_leans)
{
    const float rise_u = 0.98f * course->size.step_u;
    add_rise(course, course->along.x > 0.5f ? 0 : rise_u / 2, rise_u);
    start_at(course, ns_vec(-2 * r, 0, 0));
    assert_near(go(course, ns_vec(5 * r + rise_u, r, 0)).z, rise_u, 0.1);
    assert_near(go(course, ns_vec(-8 * r - rise_u, 0, 0)).z, 0, 0.1);
    assert_int_equal(course->airborne_ticks, 0);
}

COURSE(it_is_stopped_by_a_little_more_than_its_step)
{
    const float rise_u = course->size.step_u + 0.5f;
    add_rise(course, 0, rise_u);
    start_at(course, ns_vec(-2 * r, 0, 0));
    assert_near(go(course, ns_vec(5 * r, r, 0)).x, -r, 0.1);
}

COURSE(it_walks_up_and_down_its_steepest_slope_at_full_speed_and_never_leaves_it)
{
    add_rise(course, 10 * r, 10 * r);
    start_at(course, ns_vec(-2 * r, 0, 0));
    const NsVec3 top = go(course, ns_vec(14 * r, 0, 0));
    assert_between(top.x, 11.9 * r, 13 * r);
    assert_near(top.z, 10 * r, 0.1);
    assert_near(go(course, ns_vec(-28 * r, 0, 0)).z, 0, 0.1);
    assert_int_equal(course->airborne_ticks, 0);
}

COURSE(it_gets_no_more_than_a_step_up_a_steeper_slope_and_slides_along_its_foot)
{
    add_rise(course, 10 * r, 11 * r);
    start_at(course, ns_vec(-2 * r, 0, 0));
    const NsVec3 feet = go(course, ns_vec(20 * r, 10 * r, 0));
    assert_between(feet.z, 0, course->size.step_u + 0.6);
    assert_between(feet.y, 8 * r, 11 * r);
    assert_int_equal(course->airborne_ticks, 0);
}

/* Its rim meets the ramp's edge at an angle that is too steep for ground. */
COURSE(it_steps_onto_a_ramp_from_the_side)
{
    const float rise_u = course->size.step_u / 2;
    add_face(course, ns_vec(0, -2 * r, rise_u - r), ns_vec(2000, 0, 0), ns_vec(0, 4 * r, 2 * r));
    start_at(course, ns_vec(-2 * r, -r, 0));
    assert_between(go(course, ns_vec(6 * r, 0, 0)).x, 3 * r, 5 * r);
    assert_int_equal(course->airborne_ticks, 0);
}

COURSE(it_falls_off_an_edge_once_its_rim_has_passed_it)
{
    add_rise(course, 0, 100);
    start_at(course, ns_vec(-0.98f * r, 0, 100));
    assert_near(go(course, ns_vec(0, 3 * r, 0)).z, 100, 0.1);
    assert_int_equal(course->airborne_ticks, 0);
    assert_near(go(course, ns_vec(-course->size.speed_u_per_s, 0, 0)).z, 0, 0.1);
    const float fall_s = sqrtf(200 / assault.gravity_u_per_s2);
    assert_near(course->airborne_ticks, ns_ticks(&assault, fall_s), 1);
}

COURSE(even_a_small_jump_goes_as_high_as_its_speed_allows)
{
    NsBot *bot = &course->bot;
    bot->profile.source_movement = false;
    bot->profile.jump_u_per_s = sqrtf(2 * assault.gravity_u_per_s2 * r);
    start_at(course, ns_vec(0, 0, 0));
    bot->input.keys = NS_KEY_JUMP;
    float highest_u = 0;
    for (int i = 0; i < 100; i++) {
        NS_BODY_CYLINDER.step(&course->play, bot, NULL);
        highest_u = ns_max(highest_u, feet_of(course).z);
    }
    assert_near(highest_u, r, 0.1);
    assert_true(bot->body.on_ground);
}

RUN_TESTS(CASE(it_passes_a_doorway_two_per_cent_wider_than_itself_and_none_narrower),
          CASE(it_slides_along_a_wall_of_many_triangles_at_the_speed_that_is_left),
          CASE(it_climbs_its_step_whether_the_face_is_upright_or_leans),
          CASE(it_is_stopped_by_a_little_more_than_its_step),
          CASE(it_walks_up_and_down_its_steepest_slope_at_full_speed_and_never_leaves_it),
          CASE(it_gets_no_more_than_a_step_up_a_steeper_slope_and_slides_along_its_foot),
          CASE(it_steps_onto_a_ramp_from_the_side),
          CASE(it_falls_off_an_edge_once_its_rim_has_passed_it),
          CASE(even_a_small_jump_goes_as_high_as_its_speed_allows))

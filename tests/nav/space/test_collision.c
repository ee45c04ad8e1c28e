#include "nav/base/trig.h"
#include "nav/space/flat_patch.h"
#include "tests/support/support.h"

static NsVec3 random_point(NsRandom *random, float reach_u)
{
    const float x = ns_random_between(random, -reach_u, reach_u);
    const float y = ns_random_between(random, -reach_u, reach_u);
    return ns_vec(x, y, ns_random_between(random, -reach_u, reach_u));
}

static NsWorld random_world(NsRandom *random)
{
    NsWorld world = {0};
    for (int i = 0; i < 300; i++) {
        const NsVec3 centre = random_point(random, 600);
        NsVec3 points[7];
        for (int k = 0; k < 7; k++) {
            points[k] = ns_add(centre, random_point(random, 60));
        }
        assert_true(i % 3 == 0
                        ? ns_world_add_box(&world, ns_box_of_points(points, 7), (NsSolidInfo){0})
                        : ns_world_add(&world, 1u << NS_LAYER_REAL, points, 7, (NsSolidInfo){0}));
    }
    ns_world_index(&world);
    return world;
}

static void assert_same_hit(NsHit a, NsHit b)
{
    assert_true(a.fraction == b.fraction && a.solid == b.solid &&
                a.starts_inside == b.starts_inside);
    assert_true(ns_distance(a.normal, b.normal) == 0);
}

static NsHit try_every_solid(const NsWorld *world, const NsSweep *sweep)
{
    NsHit hit = ns_no_hit();
    for (int k = world->shapes.count - 1; k >= 0; k--) {
        ns_solid_sweep_plainly(&world->shapes.items[k], world->planes.items, sweep, &hit);
    }
    return hit;
}

TEST(the_tree_and_the_cache_agree_with_trying_every_solid)
{
    NsRandom random = ns_random_seeded(2);
    NsWorld world = random_world(&random);
    NsNearby nearby = {0};
    NsBlocker blockers[2] = {0};
    int hits = 0;
    for (int i = 0; i < 5000; i++) {
        const NsBox hull = ns_hull((float)(i % 3) * 8, 0, (float)(i % 5) * 16);
        const NsVec3 from = random_point(&random, 600);
        const NsVec3 to = ns_add(from, random_point(&random, i % 2 ? 20 : 900));
        const NsSweep sweep = ns_sweep(hull, from, to);
        const NsHit expected = try_every_solid(&world, &sweep);
        blockers[1] = i % 50 == 0 ? blockers[0] : blockers[1];
        assert_same_hit(ns_world_sweep(&world, hull, from, to), expected);
        assert_same_hit(ns_world_sweep_body(&world, &nearby, &sweep), expected);
        assert_int_equal(ns_world_blocks(&world, blockers, 2, &sweep), ns_hit_something(expected));
        hits += ns_hit_something(expected);
    }
    assert_between(hits, 1000, 4000);
    ns_world_free(&world);
}

/* Half of it is level to within `flaw_u`, where many triangles tie. */
static NsWorld terraces(NsRandom *random, NsVec3 corner, float flaw_u)
{
    enum { SIDE = 12 };
    NsWorld world = {0};
    NsVec3 grid[SIDE + 1][SIDE + 1];
    for (int i = 0; i < (SIDE + 1) * (SIDE + 1); i++) {
        const int x = i / (SIDE + 1);
        const int y = i % (SIDE + 1);
        grid[x][y] =
            ns_add(corner, ns_vec(24.0f * (float)x, 24.0f * (float)y,
                                  ns_random_between(random, 0, x > SIDE / 2 ? 20 : flaw_u)));
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i / SIDE;
        const int y = i % SIDE;
        ns_world_add_triangle(&world, NS_BLOCKS_ALL,
                              (NsVec3[]){grid[x][y], grid[x + 1][y], grid[x][y + 1]},
                              (NsSolidInfo){0});
        ns_world_add_triangle(&world, NS_BLOCKS_ALL,
                              (NsVec3[]){grid[x + 1][y + 1], grid[x][y + 1], grid[x + 1][y]},
                              (NsSolidInfo){0});
        if (i % 13 == 0) {
            /* A wall, or a riser whose top is level with the floor. */
            ns_world_add_triangle(&world, NS_BLOCKS_ALL,
                                  (NsVec3[]){grid[x][y], grid[x + 1][y + 1],
                                             ns_raised(grid[x][y], i % 39 ? -30 : 30)},
                                  (NsSolidInfo){0});
        }
        if (i % 29 == 0) {
            ns_world_add_box(&world, ns_box(grid[x][y], ns_add(grid[x][y], ns_vec(24, 24, 40))),
                             (NsSolidInfo){0});
        }
    }
    ns_world_index(&world);
    return world;
}

TEST(what_a_body_remembers_between_moves_changes_no_hit)
{
    NsRandom random = ns_random_seeded(5);
    int hits = 0;
    for (int trial = 0; trial < 4; trial++) {
        const NsVec3 corner = trial < 2 ? ns_vec(0, 0, 0) : ns_vec(60000, -60000, 60000);
        NsWorld world = terraces(&random, corner, 0);
        NsNearby nearby = {0};
        NsVec3 at = ns_add(corner, ns_vec(140, 140, 60));
        NsVec3 goal = at;
        for (int i = 0; i < 3000; i++) {
            goal = i % 90 == 0
                       ? ns_add(corner, ns_add(ns_vec(144, 144, 0), random_point(&random, 120)))
                       : goal;
            const NsVec3 moves[] = {
                {0, 0, (float)(i % 7) * 3}, ns_scale(ns_heading(at, goal), 4), {0, 0, -19}};
            const NsVec3 to = ns_add(at, moves[i % 3]);
            NsSweep sweep =
                ns_sweep(ns_hull(i / 200 % 2 ? 16 : 13, 0, i / 70 % 2 ? 64 : 40), at, to);
            sweep.round = trial % 2 == 1;
            const NsHit hit = try_every_solid(&world, &sweep);
            assert_same_hit(ns_world_sweep_body(&world, &nearby, &sweep), hit);
            assert_same_hit(ns_world_sweep_trees(&world, &sweep), hit);
            hits += ns_hit_something(hit) && !hit.starts_inside;
            at = hit.starts_inside ? ns_raised(at, 8) : ns_hit_position(hit, at, to);
        }
        ns_world_free(&world);
    }
    assert_between(hits, 3000, 9000);
}

TEST(sweeps_along_rows_of_cells_agree_with_trying_every_solid)
{
    NsRandom random = ns_random_seeded(7);
    for (int trial = 0; trial < 2; trial++) {
        NsWorld world = trial == 0 ? random_world(&random) : terraces(&random, ns_vec(0, 0, 0), 0);
        NsNearby nearby = {0};
        int hits = 0;
        for (int i = 0; i < 6000; i++) {
            const int row = i / 150;
            const NsVec3 at = {2.0f * (float)(i % 150), 8.0f * (float)row,
                               ns_random_between(&random, 0, 30)};
            const NsSweep sweep = i % 2 ? ns_sweep(ns_hull(16, 0, 40), at, at)
                                        : ns_sweep(ns_hull(0, 0, 0), at, ns_raised(at, -36));
            const NsHit hit = try_every_solid(&world, &sweep);
            assert_same_hit(ns_world_sweep_near(&world, &nearby, &sweep, ns_vec(8, 0, 0)), hit);
            hits += ns_hit_something(hit);
        }
        assert_between(hits, 100, 5900);
        ns_world_free(&world);
    }
}

static NsSweep shaped(NsSweep sweep, bool round)
{
    sweep.round = round;
    return sweep;
}

static NsHit fall(const NsWorld *world, NsBox hull, bool round, NsVec3 *feet)
{
    const NsSweep sweep = shaped(ns_sweep(hull, *feet, ns_raised(*feet, -18)), round);
    const NsHit hit = try_every_solid(world, &sweep);
    *feet = ns_hit_position(hit, sweep.from, sweep.to);
    return hit;
}

/* Returns how many of the moves that it tried were in the flat patch. */
static int check_flat_patch(const NsWorld *world, NsBox hull, bool round, NsVec3 feet,
                            NsRandom *random)
{
    NsNearby nearby = {0};
    NsFlatPatch flat_patch = {0};
    const NsSweep down = shaped(ns_sweep(hull, feet, ns_raised(feet, -18)), round);
    const NsHit ground = ns_world_sweep_body(world, &nearby, &down);
    if (!ns_world_is_ground(world, AGENT, ground) ||
        ns_hit_position(ground, down.from, down.to).z != feet.z) {
        return 0;
    }
    ns_flat_patch_find(&flat_patch, world, AGENT, &nearby, feet, ground.solid);
    int held = 0;
    for (int i = 0; i < 30; i++) {
        NsVec3 to = ns_add(feet, ns_flattened(random_point(random, 12)));
        if (ns_flat_patch_holds(&flat_patch, hull, feet, to)) {
            const NsSweep move = shaped(ns_sweep(hull, feet, to), round);
            assert_false(ns_hit_something(try_every_solid(world, &move)));
            assert_true(ns_world_is_ground(world, AGENT, fall(world, hull, round, &to)));
            assert_true(to.z == feet.z);
            assert_false(ns_flat_patch_holds(&flat_patch, ns_hull(hull.max.x, 0, 90), feet, to));
            feet = to;
            held++;
        }
    }
    return held;
}

TEST(in_a_flat_patch_sweeps_would_change_nothing)
{
    static const float FLAWS_U[] = {0, 4e-5f, 0.02f};
    NsRandom random = ns_random_seeded(6);
    for (int trial = 0; trial < 12; trial++) {
        const bool round = trial >= 6;
        const NsVec3 corner = trial % 6 < 3 ? ns_vec(0, 0, 320) : ns_vec(60000, -60000, 30000);
        NsWorld world = terraces(&random, corner, FLAWS_U[trial % 3]);
        int held = 0;
        for (int i = 0; i < 400; i++) {
            const NsBox hull = ns_hull(i % 2 ? 16 : 5, 0, 64);
            NsVec3 feet = ns_add(
                corner, ns_add(ns_vec(80, 144, 9), ns_flattened(random_point(&random, 150))));
            fall(&world, hull, round, &feet);
            fall(&world, hull, round, &feet);
            held += check_flat_patch(&world, hull, round, feet, &random);
        }
        assert_between(held, 500, 3000);
        ns_world_free(&world);
    }
}

TEST(only_all_the_corners_of_a_thick_box_need_no_planes)
{
    NsVec3 points[8];
    NsPlane planes[NS_CONVEX_PLANES_MAX];
    for (int i = 0; i < 8; i++) {
        points[i] = ns_vec(i & 1 ? 30 : 10, i & 2 ? 5 : -5, i & 4 ? 0.5f : 0);
    }
    assert_int_equal(ns_convex_planes(points, 8, true, planes), 0);
    points[7] = points[6];
    assert_int_equal(ns_convex_planes(points, 8, false, planes), 1);
    for (int i = 4; i < 8; i++) {
        points[i] = ns_raised(points[i - 4], 0.01f);
    }
    assert_int_not_equal(ns_convex_planes(points, 8, false, planes), 0);
}

TEST(no_point_of_a_free_move_is_inside_a_solid)
{
    NsRandom random = ns_random_seeded(3);
    NsWorld world = random_world(&random);
    const NsBox hull = ns_agent_hull(AGENT, false);
    NsVec3 at = {0, 0, 900};
    int hits = 0;
    for (int i = 0; i < 5000; i++) {
        const NsVec3 to = random_point(&random, 500);
        const NsHit hit = ns_world_sweep(&world, hull, at, to);
        const NsVec3 end = ns_hit_position(hit, at, to);
        for (int part = 1; part <= 8; part++) {
            const NsVec3 point = ns_lerp(at, end, (float)part / 8);
            assert_false(ns_world_sweep(&world, hull, point, point).starts_inside);
        }
        hits += ns_hit_something(hit);
        at = end;
    }
    assert_true(hits > 1000);
    ns_world_free(&world);
}

/* A blade's faces alone, each moved out by the box, would stop it well short of the edge. */
TEST(a_box_meets_a_slanted_edge_exactly)
{
    NsWorld world = {0};
    const NsVec3 blade[] = {{-200, -200, -200}, {200, 200, 200}, {-190, 200, 0}, {-210, 200, 20}};
    assert_true(ns_world_add(&world, 1u << NS_LAYER_REAL, blade, 4, (NsSolidInfo){0}));
    ns_world_index(&world);
    const NsVec3 from = {100, -100, 0};
    const NsVec3 to = {0, 0, 0};
    const NsHit hit = ns_world_sweep(&world, ns_hull(10, -10, 10), from, to);
    /* The box's upright edge at (x - 10, y + 10) meets the line x = y = z at the origin. */
    assert_int_equal(hit.solid, 0);
    assert_near(ns_hit_position(hit, from, to).x, 10, 0.05);
    ns_world_free(&world);
}

TEST(a_box_that_only_touches_can_leave_but_not_sink)
{
    NsWorld world = {0};
    ns_world_add_box(&world, ns_box(ns_vec(-99, -99, -9), ns_vec(99, 99, 0)), (NsSolidInfo){0});
    ns_world_index(&world);
    const NsBox hull = ns_agent_hull(AGENT, false);
    const NsVec3 on = {0, 0, 0};
    assert_false(ns_hit_something(ns_world_sweep(&world, hull, on, ns_vec(9, 0, 0))));
    assert_false(ns_hit_something(ns_world_sweep(&world, hull, on, ns_vec(0, 0, 9))));
    const NsHit down = ns_world_sweep(&world, hull, on, ns_vec(0, 0, -1));
    assert_true(down.fraction == 0 && down.normal.z == 1 && !down.starts_inside);
    assert_true(ns_world_sweep(&world, hull, ns_vec(0, 0, -1), on).starts_inside);
    ns_world_free(&world);
}

TEST(a_sweep_from_no_number_ends_at_once)
{
    NsRandom random = ns_random_seeded(2);
    NsWorld world = random_world(&random);
    const NsVec3 nowhere = {NAN, NAN, NAN};
    assert_true(ns_world_sweep(&world, ns_hull(16, 0, 72), nowhere, nowhere).starts_inside);
    ns_world_free(&world);
}

TEST(our_cosine_agrees_with_the_library)
{
    for (int i = -2000; i < 2000; i++) {
        const double radians = i * i * (i % 2 ? 0.0137 : -211.0);
        assert_near(ns_cos(radians), cos(radians), 1e-6);
        assert_near(ns_direction(radians).y, sin(radians), 1e-6);
    }
}

TEST(our_arc_tangent_agrees_with_the_library)
{
    for (int i = -2000; i < 2000; i++) {
        const float x = (float)(i % 37 * i);
        const float y = (float)(i % 11 - 5) * (i % 3 ? 0.01f : 700.0f);
        assert_near(ns_angle_of(x, y), atan2f(y + 0.0f, x + 0.0f), 1e-6);
    }
}

RUN_TESTS(CASE(our_arc_tangent_agrees_with_the_library),
          CASE(the_tree_and_the_cache_agree_with_trying_every_solid),
          CASE(what_a_body_remembers_between_moves_changes_no_hit),
          CASE(sweeps_along_rows_of_cells_agree_with_trying_every_solid),
          CASE(in_a_flat_patch_sweeps_would_change_nothing),
          CASE(only_all_the_corners_of_a_thick_box_need_no_planes),
          CASE(no_point_of_a_free_move_is_inside_a_solid), CASE(a_box_meets_a_slanted_edge_exactly),
          CASE(a_box_that_only_touches_can_leave_but_not_sink),
          CASE(a_sweep_from_no_number_ends_at_once), CASE(our_cosine_agrees_with_the_library))

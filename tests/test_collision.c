#include "nav/base/trig.h"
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
}

TEST(the_tree_and_the_cache_agree_with_trying_every_solid)
{
    NsRandom random = ns_random_seeded(2);
    NsWorld world = random_world(&random);
    const NsTree *tree = &world.layers[NS_LAYER_REAL];
    NsNearby nearby = {0};
    int hits = 0;
    for (int i = 0; i < 5000; i++) {
        const NsBox hull = ns_hull((float)(i % 3) * 8, 0, (float)(i % 5) * 16);
        const NsVec3 from = random_point(&random, 600);
        const NsVec3 to = ns_add(from, random_point(&random, i % 2 ? 20 : 900));
        const NsSweep sweep = ns_sweep(hull, from, to);
        NsHit expected = ns_no_hit();
        for (int k = tree->solids.count - 1; k >= 0; k--) {
            ns_solid_sweep_plainly(&tree->solids.items[k], world.planes.items, &sweep, &expected);
        }
        assert_same_hit(ns_world_sweep(&world, hull, from, to), expected);
        assert_same_hit(ns_world_sweep_nearby(&world, &nearby, hull, from, to), expected);
        hits += ns_hit_something(expected);
    }
    assert_between(hits, 1000, 4000);
    ns_world_free(&world);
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

TEST(our_cosine_agrees_with_the_library)
{
    for (int i = -2000; i < 2000; i++) {
        const double radians = i * i * (i % 2 ? 0.0137 : -211.0);
        assert_near(ns_cos(radians), cos(radians), 1e-6);
        assert_near(ns_direction(radians).y, sin(radians), 1e-6);
    }
}

RUN_TESTS(CASE(the_tree_and_the_cache_agree_with_trying_every_solid),
          CASE(no_point_of_a_free_move_is_inside_a_solid), CASE(a_box_meets_a_slanted_edge_exactly),
          CASE(a_box_that_only_touches_can_leave_but_not_sink),
          CASE(our_cosine_agrees_with_the_library))

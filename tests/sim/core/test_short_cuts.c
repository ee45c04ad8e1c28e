/* Each short cut of a tick, beside the plain way. */
#include "nav/base/trig.h"
#include "sim/parts/bodies/slide.h"
#include "tests/support/support.h"

static NsVec3 random_point(NsRandom *random, float reach_u, float low_z, float high_z)
{
    const float x = ns_random_between(random, -reach_u, reach_u);
    const float y = ns_random_between(random, -reach_u, reach_u);
    return ns_vec(x, y, ns_random_between(random, low_z, high_z));
}

/* A floor with ramps, steps and walls on it, and beams over it. */
static NsWorld rubble(NsRandom *random, NsVec3 middle)
{
    NsWorld world = {0};
    ns_world_add_box(&world, ns_box_moved(ns_hull(900, -16, 0), middle), (NsSolidInfo){0});
    for (int i = 0; i < 90; i++) {
        const NsVec3 centre = ns_add(middle, random_point(random, 500, 0, 0));
        NsVec3 points[6];
        for (int k = 0; k < 6; k++) {
            points[k] = ns_add(centre, i % 4 == 1 ? random_point(random, 40, 50, 90)
                                                  : random_point(random, 70, -10, i % 3 ? 20 : 70));
        }
        if (i % 5 == 0) {
            ns_world_add_box(&world, ns_box_of_points(points, 6), (NsSolidInfo){0});
        } else {
            ns_world_add(&world, i % 2 ? NS_BLOCKS_ALL : NS_BLOCKS_BODIES, points, 6,
                         (NsSolidInfo){0});
        }
    }
    ns_world_index(&world);
    return world;
}

/* Returns whether the raised move was kept. */
static bool step_plainly(NsSlider *slider, float seconds)
{
    const NsVec3 start = slider->position;
    NsSlider raised = *slider;
    ns_slider_slide(slider, seconds);
    ns_slider_go(&raised, ns_raised(start, AGENT->step_u + NS_SKIN_U));
    ns_slider_slide(&raised, seconds);
    const NsHit tread = ns_slider_go(&raised, ns_at_height(raised.position, start.z));
    const bool steps =
        (!ns_hit_something(tread) || ns_scene_is_ground(slider->scene, tread)) &&
        ns_distance_2d(start, raised.position) >= ns_distance_2d(start, slider->position);
    *slider = steps ? raised : *slider;
    return steps;
}

TEST(a_step_ends_where_it_would_if_both_moves_were_tried)
{
    static const float SPEEDS[] = {20, 250, 250, 900};
    NsRandom random = ns_random_seeded(1);
    int outcomes[2] = {0};
    for (int trial = 0; trial < 4; trial++) {
        const NsVec3 middle = trial % 2 ? ns_vec(60000, -60000, 30000) : ns_vec(0, 0, 0);
        NsWorld world = rubble(&random, middle);
        NsArena arena = {0};
        const NsScene scene = ns_scene_make(&arena, &world, &assault, NULL, 0, 1);
        NsNearby nearby = {0};
        NsSlider slider = {.scene = &scene,
                           .profile = &assault,
                           .nearby = &nearby,
                           .hull = ns_agent_hull(AGENT, false)};
        NsVec3 velocity = {0};
        for (int i = 0; i < 30000; i++) {
            if (i % 40 == 0) {
                slider.position = ns_add(middle, random_point(&random, 500, 100, 100));
                velocity = random_point(&random, SPEEDS[i / 40 % NS_COUNT_OF(SPEEDS)], 0, 0);
            }
            ns_slider_go(&slider, ns_raised(slider.position, -120));
            slider.velocity = velocity;
            slider.blocker = NS_NO_SOLID;
            const NsHit ahead = ns_slider_look_ahead(&slider, assault.tick_s);
            NsSlider plain = slider;
            outcomes[step_plainly(&plain, assault.tick_s)] += ns_hit_something(ahead);
            ns_slider_step(&slider, assault.tick_s, ahead);
            assert_true(ns_within(slider.position, plain.position, 0) &&
                        ns_within(slider.velocity, plain.velocity, 0));
            assert_true(slider.blocker == plain.blocker && slider.on_steep == plain.on_steep);
        }
        ns_arena_free(&arena);
        ns_world_free(&world);
    }
    assert_true(outcomes[0] > 1000 && outcomes[1] > 1000);
}

TEST(what_stops_only_the_top_of_a_probe_is_found_as_by_two_probes)
{
    NsRandom random = ns_random_seeded(2);
    NsWorld world = rubble(&random, ns_vec(0, 0, 0));
    for (int i = 0; i < 40; i++) {
        const NsBox wall = ns_box_moved(ns_hull(20, 0, 60), random_point(&random, 500, 0, 0));
        ns_world_add_solid(&world, 1u << NS_LAYER_BODY, wall, NULL, 0, (NsSolidInfo){0});
    }
    world.inferred_half_width_u = AGENT->half_width_u;
    ns_world_index(&world);
    NsArena arena = {0};
    const NsProp shelf = {.hull = ns_hull(100, 55, 60)};
    const NsScene scene = ns_scene_make(&arena, &world, &assault, &shelf, 1, 1);
    int found = 0;
    for (int i = 0; i < 5000; i++) {
        const NsVec3 from = random_point(&random, 500, 0, 5);
        const NsVec3 to = ns_add(from, random_point(&random, 50, 0, 0));
        const NsBox tall = ns_hull(AGENT->half_width_u, 18, 65);
        const NsBox low = ns_hull(AGENT->half_width_u, 18, i % 10 ? 48 : 65);
        const bool expected = ns_hit_something(ns_scene_probe(&scene, tall, from, to)) &&
                              !ns_hit_something(ns_scene_probe(&scene, low, from, to));
        assert_int_equal(ns_scene_blocks_only_top(&scene, tall, low.max.z, from, to), expected);
        found += expected;
    }
    assert_between(found, 100, 2500);
    ns_arena_free(&arena);
    ns_world_free(&world);
}

TEST(a_view_turns_alike_whichever_others_turn_with_it)
{
    enum { COUNT = 11 };
    NsRandom random = ns_random_seeded(3);
    NsProfile quick = assault;
    quick.head.turn_degrees_per_s = 10000;
    NsLooker viewers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        viewers[i] =
            (NsLooker){.view = ns_view_make(ns_vec(1, 0, 0)), .profile = i % 3 ? &assault : &quick};
    }
    double degrees = 0;
    for (int tick = 0; tick < 3000; tick++) {
        NsLooker alone[COUNT];
        for (int i = 0; i < COUNT; i++) {
            viewers[i].feet = random_point(&random, 5, 0, 0);
            if (ns_random_chance(&random, 0.03)) {
                ns_view_look(&viewers[i].view, random_point(&random, 99, 0, 0), NS_LOOK_ENEMY,
                             0.3f);
            }
            alone[i] = viewers[i];
            ns_views_step(&alone[i], 1);
        }
        ns_views_step(viewers, COUNT);
        for (int i = 0; i < COUNT; i++) {
            const NsView *view = &viewers[i].view;
            assert_true(ns_within(view->facing, alone[i].view.facing, 0));
            assert_true(view->turning == alone[i].view.turning &&
                        view->pause_s == alone[i].view.pause_s);
            degrees += viewers[i].degrees;
        }
    }
    assert_true(degrees > 10000);
}

TEST(cosines_in_lanes_have_the_same_bits)
{
    NsRandom random = ns_random_seeded(4);
    for (int i = 0; i < 20000; i++) {
        const float radians = ns_random_between(&random, -1, 1) * (i % 2 ? 4.0f : 1e4f);
        const NsVec3 direction = ns_direction(radians);
        assert_true(ns_lanes_cos(ns_lanes_all(radians), 0)[i % NS_LANES] == direction.x);
        assert_true(ns_lanes_cos(ns_lanes_all(radians), NS_TURN_RADIANS / 4)[i % NS_LANES] ==
                    direction.y);
    }
}

TEST(buckets_list_each_point_in_a_box_once)
{
    enum { COUNT = 100 };
    NsRandom random = ns_random_seeded(5);
    NsArena arena = {0};
    NsBuckets buckets = ns_buckets_make(&arena, COUNT, 64);
    NsVec3 points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] = random_point(&random, 500, 0, 0);
        ns_buckets_put(&buckets, i, points[i]);
    }
    int inside = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const NsVec3 corner = random_point(&random, 500, 0, 0);
        const NsBox box = ns_box_between(corner, ns_add(corner, random_point(&random, 300, 0, 0)));
        int times[COUNT] = {0};
        for (int i = ns_buckets_search(&buckets, box); i-- > 0;) {
            times[buckets.found[i]]++;
        }
        for (int i = 0; i < COUNT; i++) {
            assert_between(times[i], ns_box_contains(box, points[i]), 1);
            inside += ns_box_contains(box, points[i]);
        }
    }
    assert_true(inside > 3000);
    ns_arena_free(&arena);
}

RUN_TESTS(CASE(buckets_list_each_point_in_a_box_once),
          CASE(a_step_ends_where_it_would_if_both_moves_were_tried),
          CASE(what_stops_only_the_top_of_a_probe_is_found_as_by_two_probes),
          CASE(a_view_turns_alike_whichever_others_turn_with_it),
          CASE(cosines_in_lanes_have_the_same_bits))

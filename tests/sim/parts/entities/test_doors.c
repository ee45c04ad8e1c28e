#include "nav/formats/doors.h"
#include "sim/core/probes.h"
#include "sim/parts/entities/doors.h"
#include "sim/parts/modes/combat.h"
#include "tests/support/support.h"

static const NsVec3 WEST = {300, 0, 0.1f};
static const NsVec3 EAST = {700, 0, 0.1f};

/* A corridor with a 56 u doorway at x = 500, and a leaf hinged on its southern jamb. */
static void open_corridor(Bed *bed, NsDoorSpec spec, bool westward)
{
    open_bed(bed,
             write_json("corridor.json",
                        text_of("{'solids': [{'min': [0, -128, -16], 'max': [1000, 128, 0]},"
                                "{'min': [496, -128, 0], 'max': [504, -28, 128]},"
                                "{'min': [496, 28, 0], 'max': [504, 128, 128]}],"
                                "'spawns': [{'position': [%d, 0, 0]}],"
                                "'objectives': [{'type': 'goal', 'position': [%d, 0, 0]}]}",
                                westward ? 800 : 200, westward ? 40 : 960)),
             "master", NS_NAMES("mode=trips", "bots=1", "trips.limit=1"));
    NsShape leaf = {0};
    ns_shape_add_box(&leaf, ns_box(ns_vec(-1, 0, 0), ns_vec(1, 56, 108)));
    spec.name = "leaf";
    spec.shape = &leaf;
    spec.origin = ns_vec(500, -28, 0);
    ns_map_add_door(&bed->study.maps[0], &spec);
    ns_shape_free(&leaf);
    start_match(bed, 0);
}

static const NsDoorSpec HINGED = {.motion = NS_DOOR_SWINGS,
                                  .travel = {0, 90, 0},
                                  .either_way = true,
                                  .opening_s = 0.9f,
                                  .wait_s = 1,
                                  .reach_u = {16, 16, 0}};

static bool body_passes(const Bed *bed, NsVec3 from, NsVec3 to)
{
    NsNearby nearby = {0};
    return !ns_hit_something(
        ns_scene_move(&bed->play->scene, 0, &nearby, ns_agent_hull(AGENT, false), from, to));
}

TEST(a_closed_door_stops_bodies_and_sight_but_not_probes)
{
    Bed bed;
    open_corridor(&bed, HINGED, false);
    const NsScene *scene = &bed.play->scene;
    assert_false(body_passes(&bed, WEST, EAST));
    assert_true(ns_hit_something(
        ns_scene_probe(scene, ns_hull(0, 0, 0), ns_raised(WEST, 60), ns_raised(EAST, 60))));
    assert_true(ns_probe_walkable(scene, AGENT, WEST, EAST));
    close_bed(&bed);
}

TEST(a_bot_that_saw_a_door_closed_sees_through_it_once_it_is_open)
{
    Bed bed;
    open_corridor(&bed, HINGED, false);
    const NsBot west = {.alive = true, .body = {.profile = &assault, .position = WEST}};
    const NsBot east = {.alive = true, .body = {.profile = &assault, .position = EAST}};
    NsBlocker screen = 0;
    assert_false(ns_combat_sees(bed.play, &screen, &west, &east));
    const NsDoorState *door = &ns_doors_of(bed.play)[0];
    while (abs(door->stage) < door->door->last_stage) {
        assert_true(step_match(&bed));
    }
    assert_true(ns_combat_sees(bed.play, &screen, &west, &east));
    close_bed(&bed);
}

TEST(it_swings_away_from_the_bot_blocks_there_and_closes_behind_it)
{
    for (int westward = 0; westward < 2; westward++) {
        Bed bed;
        open_corridor(&bed, HINGED, westward);
        const NsDoorState *door = &ns_doors_of(bed.play)[0];
        while (abs(door->stage) < door->door->last_stage) {
            assert_true(step_match(&bed));
        }
        const float beyond_x = westward ? 460 : 540;
        assert_true(body_passes(&bed, WEST, EAST));
        assert_false(ns_probe_walkable(&bed.play->scene, AGENT, ns_vec(beyond_x, -90, 0),
                                       ns_vec(beyond_x, 20, 0)));
        assert_true(
            body_passes(&bed, ns_vec(1000 - beyond_x, -90, 1), ns_vec(1000 - beyond_x, 9, 1)));
        while (step_match(&bed)) {
        }
        assert_int_equal(metric(&bed, "arrivals"), 1);
        assert_int_equal(metric(&bed, "stuck") + metric(&bed, "stalls"), 0);
        assert_true(abs(door->stage) < door->door->last_stage);
        close_bed(&bed);
    }
}

static double seconds_to_arrive(NsDoorSpec spec)
{
    Bed bed;
    open_corridor(&bed, spec, false);
    play_seconds(&bed, 60);
    const double seconds = nth_event(&bed, "arrival", 0)->value;
    close_bed(&bed);
    return seconds;
}

TEST(a_slow_door_and_a_pane_hold_the_bot_up_for_as_long_as_they_take)
{
    NsDoorSpec slider = {.travel = {0, 0, 108}, .opening_s = 3, .wait_s = -1, .starts_open = true};
    const double free_s = seconds_to_arrive(slider);
    slider.starts_open = false;
    slider.reach_u = ns_vec(4, 4, 0);
    /* It ducks under at half way. */
    assert_between(seconds_to_arrive(slider) - free_s, 1.4, 2.6);
    assert_between(seconds_to_arrive((NsDoorSpec){.motion = NS_DOOR_BREAKS, .opening_s = 1}) -
                       free_s,
                   0.9, 1.4);
}

TEST(a_leaf_that_swings_into_the_bot_does_not_trap_it)
{
    NsDoorSpec toward = HINGED;
    toward.either_way = false;
    toward.reach_u = ns_vec(4, 4, 0);
    assert_between(seconds_to_arrive(toward), 4, 12);
}

RUN_TESTS(CASE(a_closed_door_stops_bodies_and_sight_but_not_probes),
          CASE(a_bot_that_saw_a_door_closed_sees_through_it_once_it_is_open),
          CASE(it_swings_away_from_the_bot_blocks_there_and_closes_behind_it),
          CASE(a_slow_door_and_a_pane_hold_the_bot_up_for_as_long_as_they_take),
          CASE(a_leaf_that_swings_into_the_bot_does_not_trap_it))

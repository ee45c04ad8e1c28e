/* A Source map's doors, lifts and breakables. */
#include "sim/core/probes.h"
#include "sim/parts/entities/doors.h"
#include "sim/parts/entities/movers.h"
#include "sim/parts/modes/combat.h"
#include "tests/support/corridor.h"

static const NsVec3 WEST = {-200, 0, 0.1f};
static const NsVec3 EAST = {200, 0, 0.1f};

#define SLIDER "{'classname' 'func_door' 'model' '*1' 'movedir' '-90 0 0' "
#define HINGED "{'classname' 'func_door_rotating' 'model' '*1' 'origin' '0 -48 0' "
#define PROP "{'classname' 'prop_door_rotating' 'model' 'models/door.mdl' 'origin' '0 -48 0' "

static Bed bed;

static bool body_passes(NsVec3 from, NsVec3 to)
{
    NsNearby nearby = {0};
    return !ns_hit_something(
        ns_scene_move(&bed.play->scene, 0, &nearby, ns_agent_hull(AGENT, false), from, to));
}

static const NsDoorState *play_until_open(void)
{
    const NsDoorState *door = &ns_doors_of(bed.play)[0];
    while (abs(door->stage) < door->door->last_stage) {
        assert_true(step_match(&bed));
    }
    return door;
}

static double trip_s(Corridor corridor)
{
    open_corridor(&bed, corridor);
    return seconds_to_arrive(&bed);
}

TEST(a_closed_door_stops_bodies_and_sight_but_not_probes)
{
    open_corridor(&bed,
                  (Corridor){.entities = HINGED "'spawnflags' '1024' 'wait' '1'}", {LEAF(1)}});
    const NsBot west = {.alive = true, .body = {.profile = &assault, .position = WEST}};
    const NsBot east = {.alive = true, .body = {.profile = &assault, .position = EAST}};
    NsFighter fighter = {0};
    assert_false(body_passes(WEST, EAST));
    assert_false(ns_combat_sees(bed.play, &fighter, &west, &east));
    assert_true(ns_probe_walkable(&bed.play->scene, AGENT, WEST, EAST));
    play_until_open();
    assert_true(ns_combat_sees(bed.play, &fighter, &west, &east));
    close_bed(&bed);
}

TEST(a_touch_swings_it_away_from_the_bot_and_it_closes_behind)
{
    open_corridor(
        &bed,
        (Corridor){.entities = HINGED "'spawnflags' '1024' 'wait' '1' 'speed' '300'}", {LEAF(1)}});
    const NsDoorState *door = play_until_open();
    assert_near(door->door->leaves[door->stage].bounds.max.x, 96, 0.1);
    play_seconds(&bed, 60);
    assert_int_equal(metric(&bed, "arrivals"), 1);
    assert_int_equal(door->stage, 0);
    close_bed(&bed);
}

TEST(of_open_doors_only_a_prop_stops_probes)
{
    const NsVec3 from = {50, 20, 0.1f};
    const NsVec3 to = {50, -20, 0.1f};
    for (int is_prop = 0; is_prop < 2; is_prop++) {
        open_corridor(
            &bed, (Corridor){.entities = text_of("%s'origin' '0 0 0'}", is_prop ? PROP : HINGED),
                             {LEAF(1)}});
        assert_true(ns_probe_walkable(&bed.play->scene, AGENT, from, to));
        ns_door_set(&bed.play->scene, ns_doors_of(bed.play), is_prop ? 1.0f : -1.0f);
        assert_false(body_passes(from, to));
        assert_int_equal(ns_probe_walkable(&bed.play->scene, AGENT, from, to), !is_prop);
        close_bed(&bed);
    }
}

TEST(a_bot_never_uses_a_door)
{
    const Corridor cases[] = {{.entities = SLIDER "'spawnflags' '256'}", {SLAB}},
                              {.entities = SLIDER "'targetname' 'gate'}", {SLAB}},
                              {.entities = PROP "'spawnflags' '1024'}"}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        open_corridor(&bed, cases[i]);
        play_seconds(&bed, 15);
        assert_string_equal(nth_event(&bed, "stuck", 0)->cause, "door");
        assert_true(isinf(seconds_to_arrive(&bed)));
    }
}

TEST(a_slow_door_holds_the_bot_up_for_as_long_as_it_takes)
{
    const double free_s = trip_s((Corridor){.entities = SLIDER "'spawnpos' '1'}", {SLAB}});
    assert_between(free_s, 4, 5);
    assert_between(trip_s((Corridor){
                       .entities = SLIDER "'spawnflags' '1024' 'speed' '36' 'wait' '4'}", {SLAB}}) -
                       free_s,
                   1.3, 2.6);
}

TEST(a_door_waits_from_fully_open_closes_on_a_bot_and_turns_back)
{
    open_corridor(&bed, (Corridor){.entities = SLIDER
                                   "'spawnflags' '1024' 'wait' '1' 'speed' '108' 'dmg' '5'}",
                                   {SLAB}});
    const NsMoverState *door = ns_movers_of(bed.play);
    while (door->phase != NS_MOVER_AT_END) {
        hold_at(&bed, ns_vec(-18.1f, 0, 0), 0.01);
    }
    hold_at(&bed, ns_vec(0, 0, 0), 0.9);
    assert_int_equal(door->phase, NS_MOVER_AT_END);
    hold_at(&bed, ns_vec(0, 0, 0), 0.4);
    assert_int_equal(door->phase, NS_MOVER_RETURNING);
    hold_at(&bed, ns_vec(0, 0, 0), 0.3);
    assert_int_equal(door->phase, NS_MOVER_GOING);
    assert_near(bed.play->bots[0].health, assault.health - 5, 0);
    close_bed(&bed);
}

TEST(a_prop_door_stops_against_a_bot)
{
    open_corridor(&bed, (Corridor){.entities = PROP
                                   "'targetname' 'gate' 'spawnpos' '1'}"
                                   "{'classname' 'logic_auto' 'OnMapSpawn' 'gate,Close,,0,-1'}"});
    hold_at(&bed, ns_vec(0, 10, 0), 3);
    assert_between(ns_doors_of(bed.play)->stage, 1, 3);
    hold_at(&bed, WEST, 1);
    assert_int_equal(ns_doors_of(bed.play)->stage, 0);
    close_bed(&bed);
}

TEST(a_lift_carries_whoever_steps_on_it)
{
    open_corridor(&bed, (Corridor){.entities = SLIDER "'spawnflags' '1024' 'lip' '-92' 'wait' '3'}",
                                   {{{{-150, -48, 0}, {150, 48, 8}}, .model = 1}}});
    hold_at(&bed, ns_vec(-100, 0, 8), 0.01);
    play_seconds(&bed, 1.2);
    assert_near(bed.play->bots[0].body.position.z, 108, 0.1);
    close_bed(&bed);
}

TEST(a_train_and_a_linear_mover_go_where_outputs_send_them)
{
    const char *const cases[] = {
        "{'classname' 'func_tracktrain' 'model' '*1' 'targetname' 'm' 'target' 'a' 'startspeed' "
        "'50'}"
        "{'classname' 'path_track' 'targetname' 'a' 'target' 'b'}"
        "{'classname' 'path_track' 'targetname' 'b' 'origin' '0 0 100'}"
        "{'classname' 'logic_auto' 'OnMapSpawn' 'm,StartForward' 'OnMapSpawn' "
        "'m,StartBackward,,3'}",
        "{'classname' 'func_movelinear' 'model' '*1' 'targetname' 'm' 'movedir' '-90 0 0' "
        "'MoveDistance' '100' 'speed' '50'}"
        "{'classname' 'logic_auto' 'OnMapSpawn' 'm,Open' 'OnMapSpawn' 'm,Close,,3'}"};
    static const float HEIGHTS_U[] = {50, 100, 100, 50, 0, 0};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        open_corridor(&bed, (Corridor){.entities = cases[i], {SLAB}, .has_way_round = true});
        for (int second = 0; second < NS_COUNT_OF(HEIGHTS_U); second++) {
            hold_at(&bed, WEST, 1);
            assert_near(ns_movers_of(bed.play)->offset.z, HEIGHTS_U[second], 2);
        }
        close_bed(&bed);
    }
}

TEST(a_bot_stops_and_shoots_a_pane_from_afar)
{
    open_corridor(&bed, (Corridor){.entities =
                                       "{'classname' 'func_breakable' 'model' '*1' 'health' '187' "
                                       "'origin' '100 0 0'}",
                                   {SLAB}});
    hold_at(&bed, ns_vec(-200, 0, 0), 0.01);
    const int start_tick = bed.play->scene.tick;
    play_until_open();
    /* A ZR68C deals 187 a second. */
    assert_between(seconds_of(bed.play->scene.tick - start_tick), 1, 1.4);
    assert_near(bed.play->bots[0].body.position.x, -200, 40);
    assert_true(isfinite(seconds_to_arrive(&bed)));
}

RUN_TESTS(CASE(a_closed_door_stops_bodies_and_sight_but_not_probes),
          CASE(a_touch_swings_it_away_from_the_bot_and_it_closes_behind),
          CASE(of_open_doors_only_a_prop_stops_probes), CASE(a_bot_never_uses_a_door),
          CASE(a_slow_door_holds_the_bot_up_for_as_long_as_it_takes),
          CASE(a_door_waits_from_fully_open_closes_on_a_bot_and_turns_back),
          CASE(a_prop_door_stops_against_a_bot), CASE(a_lift_carries_whoever_steps_on_it),
          CASE(a_train_and_a_linear_mover_go_where_outputs_send_them),
          CASE(a_bot_stops_and_shoots_a_pane_from_afar))

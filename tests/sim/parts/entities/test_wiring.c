/* A Source map's triggers, outputs, blocked areas and water. */
#include "nav/base/random.h"
#include "sim/parts/entities/wiring.h"
#include "tests/support/corridor.h"

extern const NsEntityKind NS_ENTITY_WIRING;

enum { WATER = 0x20, PLAYER_CLIP = 0x10000 };

#define GATE                                                                                       \
    "{'classname' 'func_door' 'model' '*1' 'movedir' '-90 0 0' 'targetname' 'gate' 'wait' '-1'}"
#define ZONE(number)                                                                               \
    {                                                                                              \
        {{-150, -48, 0}, {-100, 48, 100}}, .model = (number)                                       \
    }
#define IN_ZONE(class) "{'classname' '" class "' 'model' '*1' 'spawnflags' '1' "

static const NsVec3 INSIDE = {-125, 0, 0};
static const NsVec3 OUTSIDE = {-300, 0, 0};

static Bed bed;

static float harm(void)
{
    return assault.health - bed.play->bots[0].health;
}

TEST(a_trigger_opens_a_door_through_a_relay_after_its_delay)
{
    open_corridor(&bed, (Corridor){.entities = GATE
                                   "{'classname' 'trigger_once' 'model' '*2' 'spawnflags' '1' "
                                   "'OnTrigger' 'relay,Trigger,,0.5,-1'}"
                                   "{'classname' 'logic_relay' 'targetname' 'relay' "
                                   "'OnTrigger' 'gate,Open,,1,-1'}",
                                   {SLAB, ZONE(2)}});
    hold_at(&bed, INSIDE, 1.45);
    assert_int_equal(ns_movers_of(bed.play)->phase, NS_MOVER_AT_REST);
    hold_at(&bed, INSIDE, 0.1);
    assert_int_equal(ns_movers_of(bed.play)->phase, NS_MOVER_GOING);
    assert_true(isfinite(seconds_to_arrive(&bed)));
}

TEST(a_button_is_pressed_by_touch_and_never_by_use)
{
    for (int flags = 256; flags <= 1024; flags *= 4) {
        open_corridor(&bed, (Corridor){.entities = text_of(
                                           GATE "{'classname' 'func_button' 'model' '*2' "
                                                "'spawnflags' '%d' 'OnPressed' 'gate,Open,,0,-1'}",
                                           flags),
                                       {SLAB, {{{-150, -48, 0}, {-100, 48, 4}}, .model = 2}}});
        assert_int_equal(isfinite(seconds_to_arrive(&bed)) != 0, flags == 256);
    }
}

TEST(a_hurt_volume_deals_half_on_touch_and_then_twice_a_second)
{
    open_corridor(&bed,
                  (Corridor){.entities = IN_ZONE("trigger_hurt") "'damage' '100'}", {ZONE(1)}});
    hold_at(&bed, INSIDE, 0.1);
    hold_at(&bed, OUTSIDE, 1);
    assert_near(harm(), 50, 0);
    close_bed(&bed);
    open_corridor(&bed,
                  (Corridor){.entities = IN_ZONE("trigger_hurt") "'damage' '10' 'damagemodel' '1' "
                                                                 "'damagecap' '30'}",
                             {ZONE(1)}});
    hold_at(&bed, INSIDE, 1.7);
    assert_near(harm(), 5 + 10 + 15 + 15, 0);
    close_bed(&bed);
}

TEST(a_trigger_for_people_or_for_vehicles_ignores_bots)
{
    static const int FLAGS[] = {1, 33, 4097};
    for (int i = 0; i < NS_COUNT_OF(FLAGS); i++) {
        open_corridor(
            &bed,
            (Corridor){.entities = text_of(
                           IN_ZONE("trigger_hurt") "'damage' '999' 'spawnflags' '%d'}", FLAGS[i]),
                       {ZONE(1)}});
        hold_at(&bed, INSIDE, 0.1);
        assert_int_equal(bed.play->bots[0].alive, i > 0);
        close_bed(&bed);
    }
}

TEST(a_teleporter_keeps_velocity_and_turns_the_view)
{
    open_corridor(
        &bed,
        (Corridor){
            .entities = IN_ZONE(
                "trigger_teleport") "'target' 'exit'}"
                                    "{'classname' 'info_teleport_destination' 'targetname' 'exit' "
                                    "'origin' '300 0 1' 'angles' '0 90 0'}",
            {ZONE(1)}});
    const NsBot *bot = &bed.play->bots[0];
    NsVec3 before = {0};
    while (bot->body.position.x < 0) {
        before = bot->body.velocity;
        assert_true(step_match(&bed));
    }
    assert_true(ns_within(bot->body.position, ns_vec(300, 0, 1), 0));
    assert_true(before.x > 100 && ns_within(bot->body.velocity, before, 5));
    assert_near(bot->view.facing.y, 1, 0.001);
    assert_true(isfinite(seconds_to_arrive(&bed)));
}

TEST(a_push_that_is_faster_than_the_bot_holds_it_back)
{
    for (int speed = 50; speed <= 400; speed *= 8) {
        open_corridor(&bed,
                      (Corridor){.entities = text_of(IN_ZONE("trigger_push") "'pushdir' '0 180 0' "
                                                                             "'speed' '%d'}",
                                                     speed),
                                 {ZONE(1)}});
        assert_int_equal(isfinite(seconds_to_arrive(&bed)) != 0, speed == 50);
    }
}

static bool goes_round(Corridor corridor)
{
    corridor.has_way_round = true;
    open_corridor(&bed, corridor);
    bool was_north = false;
    while (step_match(&bed)) {
        was_north |= bed.play->bots[0].body.position.y > 200;
    }
    assert_true(isfinite(seconds_to_arrive(&bed)));
    return was_north;
}

TEST(a_beam_over_an_areas_centre_blocks_it)
{
    const NsBox beam = {{-4, -48, 50}, {4, 48, 58}};
    const NsBox lintel = {{-4, -48, 66}, {4, 48, 74}};
    assert_true(goes_round((Corridor){.entities = "", {{.box = beam}}}));
    assert_false(goes_round((Corridor){.entities = "", {{.box = lintel}}}));
    open_corridor(&bed, (Corridor){.entities = "", {{.box = beam}}, .has_way_round = true});
    assert_contains(vbsp_warnings(&bed.study.maps[0]),
                    "1, such as area 2 at (0, 0, 0), by brush 3.");
    close_bed(&bed);
    open_corridor(&bed, (Corridor){.entities = "", {{beam, .contents = PLAYER_CLIP}}});
    assert_false(ns_mesh_find_link(bed.play->mesh, 0, 1)->closed);
    close_bed(&bed);
}

#define BLOCKER "{'classname' 'func_nav_blocker' 'model' '*1' 'targetname' 'b' "

TEST(a_nav_blocker_sends_only_its_team_round)
{
    assert_true(goes_round((Corridor){.entities = BLOCKER "}", {ZONE(1)}}));
    assert_false(goes_round((Corridor){.entities = BLOCKER "'StartDisabled' '1'}", {ZONE(1)}}));
    open_corridor(&bed, (Corridor){.entities = BLOCKER
                                   "'teamToBlock' '2'}"
                                   "{'classname' 'info_player_attacker' 'origin' '-420 0 1'}"
                                   "{'classname' 'info_player_defender' 'origin' '420 0 1'}",
                                   {ZONE(1)},
                                   true,
                                   "mode=tdm"});
    assert_true(ns_scene_is_blocked(&bed.play->scene, 1, 0));
    assert_false(ns_scene_is_blocked(&bed.play->scene, 1, 1));
    assert_false(ns_scene_is_blocked(&bed.play->scene, 0, 0));
    close_bed(&bed);
}

TEST(outputs_unblock_areas_and_switch_brushes_off)
{
    const char *const things[] = {BLOCKER "}",
                                  "{'classname' 'func_brush' 'model' '*1' 'targetname' 'b'}"};
    for (int i = 0; i < NS_COUNT_OF(things); i++) {
        const Corridor corridor = {
            .entities = text_of("%s{'classname' 'logic_auto' 'OnMapSpawn' 'b,%s,,2,-1'}", things[i],
                                i == 0 ? "UnblockNav" : "Disable"),
            {SLAB}};
        assert_true(goes_round(corridor));
        open_corridor(&bed, corridor);
        play_seconds(&bed, 2.1);
        assert_false(ns_scene_is_blocked(&bed.play->scene, 1, 0));
        assert_true(isfinite(seconds_to_arrive(&bed)));
    }
}

TEST(a_bot_has_no_mind_for_water_and_drowns_at_its_classs_rate)
{
    open_corridor(
        &bed, (Corridor){.entities = "", {{{{-200, -48, 0}, {200, 48, 300}}, .contents = WATER}}});
    hold_at(&bed, ns_vec(0, 0, 0), 11.9);
    assert_near(harm(), 0, 0);
    assert_near(bed.play->bots[0].input.rise, 0, 0);
    hold_at(&bed, ns_vec(0, 0, 0), 6.6);
    assert_near(harm(), 2 + 3 + 4 + 5 + 6 + 7 + 7, 0);
    close_bed(&bed);
}

static const char *pick(NsRandom *random, const char *const *words)
{
    int count = 0;
    while (words[count] != NULL) {
        count++;
    }
    return words[ns_random_below(random, count)];
}

TEST(outputs_that_are_garbled_or_go_round_have_a_bounded_effect)
{
    for (int seed = 0; seed < 200; seed++) {
        NsRandom random = ns_random_stream((uint64_t)seed, "outputs", 0, 0);
        const char *entities =
            "{'classname' 'func_door' 'model' '*1' 'targetname' 'exit'}"
            "{'classname' 'logic_relay' 'targetname' 'e' 'spawnflags' '2' "
            "'OnSpawn' 'e,Trigger' 'OnTrigger' 'e*,Trigger' 'OnTrigger' '!self,Trigger'}";
        for (int i = 0; i < 6; i++) {
            entities = text_of(
                "%s{'classname' '%s' 'model' '*1' 'targetname' 'e%d' 'spawnflags' '%d' 'health' "
                "'9'",
                entities,
                pick(&random, NS_NAMES("func_door", "func_door_rotating", "func_movelinear",
                                       "func_tracktrain", "func_brush", "func_breakable",
                                       "func_button", "func_nav_blocker", "trigger_multiple",
                                       "trigger_push", "logic_timer", "logic_relay")),
                i, 1281 + 2 * ns_random_below(&random, 2));
            for (int k = 0; k < 6; k++) {
                entities = text_of(
                    "%s '%s' '%s,%s,,%s'", entities,
                    pick(&random,
                         NS_NAMES("OnSpawn", "OnTrigger", "OnOpen", "OnFullyOpen", "OnStartTouch")),
                    pick(&random, NS_NAMES("*", "!self", "e1", "e2", "")),
                    pick(&random, NS_NAMES("Open", "Close", "Toggle", "Trigger", "Enable", "Break",
                                           "StartForward", "Stop", "", k == 0 ? "Kill" : "Use")),
                    pick(&random, NS_NAMES("0,-1", "nan,nan", "-5,1e30", "1e30", "0.1,2,,,,")));
            }
            entities = text_of("%s}", entities);
        }
        open_corridor(&bed, (Corridor){.entities = entities, {SLAB}, .has_way_round = true});
        play_seconds(&bed, 4);
        const NsWiringState *wiring = ns_entities_of(bed.play, &NS_ENTITY_WIRING);
        assert_between(wiring->queued, 0, bed.study.maps[0].wiring.outputs.count + 256);
        assert_true(ns_in_range(bed.play->bots[0].body.position));
        close_bed(&bed);
    }
}

#define SWITCHED_WALL(input)                                                                       \
    "{'classname' 'func_brush' 'model' '*1' 'targetname' 'bars' 'StartDisabled' '1'}"              \
    "{'classname' 'trigger_once' 'model' '*2' 'spawnflags' '1' 'OnTrigger' 'bars," input           \
    ",,0,-1'}"

static const char *checked(Corridor corridor)
{
    open_corridor(&bed, corridor);
    close_bed(&bed);
    return navsweep("map", "check", scratch("corridor.bsp"), "--overlay", scratch("ends.json")).out;
}

TEST(map_check_names_a_leaf_that_nothing_opens_and_a_wall_that_is_switched_on)
{
    for (int flags = 256; flags <= 1024; flags *= 4) {
        const char *found = checked((Corridor){
            .entities = text_of("{'classname' 'func_door_rotating' 'model' '*1' 'origin' '0 -48 0' "
                                "'spawnflags' '%d'}",
                                flags),
            {LEAF(1)}});
        assert_int_equal(strstr(found, "nothing opens it  blocker func_door_rotating") != NULL,
                         flags == 256);
    }
    assert_contains(checked((Corridor){.entities = SWITCHED_WALL("Enable"), {SLAB, ZONE(2)}}),
                    "an output switches it on  blocker func_brush bars");
    assert_contains(checked((Corridor){.entities = SWITCHED_WALL("Disable"), {SLAB, ZONE(2)}}),
                    "shut_door        0");
}

/* Where the bot passes x = 0, on a mesh that is baked from the map. */
static float baked_crossing_y(const char *entities)
{
    open_corridor(&bed, (Corridor){.entities = entities, {SLAB, ZONE(2)}});
    close_bed(&bed);
    assert_int_equal(remove(scratch("corridor.nav")), 0);
    open_bed(&bed, scratch("corridor.json"), "master",
             NS_NAMES("mode=trips", "bots=1", "seconds=8", "path.preference=0"));
    start_match(&bed, 0);
    const NsVec3 *feet = &bed.play->bots[0].body.position;
    while (feet->x < 0.0f) {
        assert_true(step_match(&bed));
    }
    const float y = feet->y;
    close_bed(&bed);
    return y;
}

TEST(a_baked_route_goes_round_a_wall_that_a_trigger_switches_on)
{
    assert_near(baked_crossing_y(SWITCHED_WALL("Disable")), 0, 48);
    assert_true(fabsf(baked_crossing_y(SWITCHED_WALL("Enable"))) > 64);
}

RUN_TESTS(CASE(map_check_names_a_leaf_that_nothing_opens_and_a_wall_that_is_switched_on),
          CASE(a_baked_route_goes_round_a_wall_that_a_trigger_switches_on),
          CASE(a_trigger_opens_a_door_through_a_relay_after_its_delay),
          CASE(a_button_is_pressed_by_touch_and_never_by_use),
          CASE(a_hurt_volume_deals_half_on_touch_and_then_twice_a_second),
          CASE(a_trigger_for_people_or_for_vehicles_ignores_bots),
          CASE(a_teleporter_keeps_velocity_and_turns_the_view),
          CASE(a_push_that_is_faster_than_the_bot_holds_it_back),
          CASE(a_beam_over_an_areas_centre_blocks_it),
          CASE(a_nav_blocker_sends_only_its_team_round),
          CASE(outputs_unblock_areas_and_switch_brushes_off),
          CASE(a_bot_has_no_mind_for_water_and_drowns_at_its_classs_rate),
          CASE(outputs_that_are_garbled_or_go_round_have_a_bounded_effect))

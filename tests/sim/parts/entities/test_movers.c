/* Movers and liquids, with a bot that stands where it is put. */
#include "sim/core/bot.h"
#include "sim/parts/entities/movers.h"
#include "tests/support/quake3_levels.h"

enum { DOOR, BUTTON, LIFT };

static NsBot *put(Bed *bed, NsVec3 feet)
{
    NsBot *bot = ns_play_bot(bed->play, 0);
    ns_bot_place(bed->play, bot, ns_raised(feet, 0.125f), ns_vec(1, 0, 0));
    bot->input = (NsInput){0};
    bot->health = 100;
    return bot;
}

/* A tick with no thinks in it. */
static void wait_s(Bed *bed, double seconds)
{
    NsPlay *play = bed->play;
    NsBot *bot = ns_play_bot(play, 0);
    for (int tick = 0; tick < (int)(seconds * 20 + 0.5); tick++, play->scene.tick++) {
        if (bot->alive) {
            play->body_kind->step(play, bot, (const double[]){0});
            ns_bot_touch_entities(play, bot);
            ns_bot_take_damage(play, bot);
        }
        for (int i = 0; i < play->entity_kind_count; i++) {
            if (play->entities[i].kind->step != NULL) {
                play->entities[i].kind->step(play->entities[i].state, play);
            }
        }
    }
}

static NsVec3 offset_of(const Bed *bed, int mover)
{
    return ns_movers_of(bed->play)[mover].offset;
}

/* The mill, with other entities for its door, its button and its lift. */
static void start_mill(Bed *bed, const char *entities)
{
    Q3Map map = Q3_MILL;
    map.entities = "{'classname' 'worldspawn'}"
                   "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                   "{'classname' 'ammo_rockets' 'origin' '-300 40 24'}";
    start_level(bed, map, &Q3_MILL_MESH, entities, NULL, NS_NAMES("bots=1"));
}

static const NsEvent *last_event(const Bed *bed)
{
    return &bed->play->new_events.items[bed->play->new_events.count - 1];
}

TEST(a_lift_carries_its_rider_and_waits_for_it_to_leave)
{
    Bed bed;
    start_level(&bed, Q3_MILL, &Q3_MILL_MESH, "", NULL, NS_NAMES("bots=1"));
    put(&bed, ns_vec(600, 0, 200));
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, LIFT).z, -200, 0);
    const NsBot *bot = put(&bed, ns_vec(365, 0, 0));
    wait_s(&bed, 0.6);
    assert_near(offset_of(&bed, LIFT).z, -100, 0.01);
    assert_near(bot->body.position.z, 100.125, 0.01);
    wait_s(&bed, 5);
    assert_near(bot->body.position.z, 200.125, 0.01);
    put(&bed, ns_vec(600, 0, 200));
    wait_s(&bed, 0.9);
    assert_near(offset_of(&bed, LIFT).z, 0, 0);
    wait_s(&bed, 1.2);
    assert_near(offset_of(&bed, LIFT).z, -200, 0);
    close_bed(&bed);
}

TEST(a_named_door_opens_only_when_it_is_fired)
{
    Bed bed;
    start_level(&bed, Q3_MILL, &Q3_MILL_MESH, "", NULL, NS_NAMES("bots=1"));
    put(&bed, ns_vec(0, 0, 0));
    wait_s(&bed, 2);
    assert_near(offset_of(&bed, DOOR).z, 0, 0);
    put(&bed, ns_vec(-387.875f, 0, 0));
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, BUTTON).x, -10, 0.01);
    assert_near(offset_of(&bed, DOOR).z, 114, 0.01);
    put(&bed, ns_vec(-200, 0, 0));
    wait_s(&bed, 5);
    assert_near(offset_of(&bed, DOOR).z, 0, 0);
    put(&bed, ns_vec(140, 0, 0));
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, DOOR).z, 114, 0.01);
    close_bed(&bed);
}

TEST(a_plain_door_opens_within_120_u)
{
    Bed bed;
    start_mill(&bed, "{'classname' 'func_door' 'model' '*1' 'angle' '-1'}");
    put(&bed, ns_vec(-120, 0, 0));
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, DOOR).z, 0, 0);
    put(&bed, ns_vec(-110, 0, 0));
    wait_s(&bed, 10);
    assert_near(offset_of(&bed, DOOR).z, 114, 0.01);
    close_bed(&bed);
}

TEST(a_team_is_fired_once_through_a_relay_and_a_delay)
{
    Bed bed;
    start_mill(&bed,
               "{'classname' 'func_door' 'model' '*1' 'angle' '-1' 'team' 'a' 'targetname' 'd'}"
               "{'classname' 'func_door' 'model' '*3' 'angle' '-2' 'team' 'a' 'targetname' 'd'}"
               "{'classname' 'trigger_multiple' 'model' '*4' 'target' 'r' 'wait' '-1'}"
               "{'classname' 'target_relay' 'targetname' 'r' 'target' 'late'}"
               "{'classname' 'target_delay' 'targetname' 'late' 'target' 'd' 'wait' '2'}");
    put(&bed, ns_vec(140, 0, 0));
    wait_s(&bed, 1.9);
    assert_near(offset_of(&bed, 0).z, 0, 0);
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, 0).z, 114, 0.01);
    assert_near(offset_of(&bed, 1).z, -194, 0.01);
    wait_s(&bed, 10);
    assert_near(offset_of(&bed, 0).z, 0, 0);
    close_bed(&bed);
}

TEST(a_door_turns_back_for_a_bot_and_a_crusher_does_not)
{
    for (int crushes = 0; crushes <= 1; crushes++) {
        Bed bed;
        start_mill(&bed, text_of("{'classname' 'func_door' 'model' '*1' 'angle' '-1' 'targetname' "
                                 "'d' 'spawnflags' '%d'}"
                                 "{'classname' 'trigger_multiple' 'model' '*4' 'target' 'd'}",
                                 4 * crushes));
        put(&bed, ns_vec(140, 0, 0));
        wait_s(&bed, 0.5);
        const NsBot *bot = put(&bed, ns_vec(30, 0, 0));
        wait_s(&bed, 8);
        assert_int_equal(bot->alive, !crushes);
        assert_true(bot->health < 100);
        assert_near(metric(&bed, "other_deaths"), crushes, 0);
        assert_near(metric(&bed, "fall_deaths"), 0, 0);
        if (crushes) {
            assert_string_equal(last_event(&bed)->cause, "crushed");
            assert_string_equal(last_event(&bed)->blocker, "func_door *1");
        }
        close_bed(&bed);
    }
}

TEST(a_train_pushes_a_bot_and_waits_when_it_cannot)
{
    Bed bed;
    start_mill(
        &bed,
        "{'classname' 'func_train' 'model' '*1' 'target' 'a'}"
        "{'classname' 'path_corner' 'targetname' 'a' 'target' 'b' 'origin' '0 0 0' 'wait' '1'}"
        "{'classname' 'path_corner' 'targetname' 'b' 'target' 'a' 'origin' '-430 0 0'}");
    const NsBot *bot = put(&bed, ns_vec(-100, 50, 0));
    wait_s(&bed, 2.95);
    assert_near(offset_of(&bed, 0).x, -200, 0.01);
    assert_near(bot->body.position.x, -195, 5);
    wait_s(&bed, 10);
    assert_near(bot->body.position.x, -397, 3);
    assert_between(offset_of(&bed, 0).x, -407, -395);
    assert_true(bot->alive);
    close_bed(&bed);
}

TEST(a_bobbing_platform_carries_a_bot_sideways)
{
    Bed bed;
    start_mill(
        &bed,
        "{'classname' 'func_bobbing' 'model' '*1' 'spawnflags' '1' 'height' '100' 'speed' '8'}");
    const NsBot *bot = put(&bed, ns_vec(30, 0, 120));
    const float start_u = offset_of(&bed, 0).x;
    wait_s(&bed, 1.95);
    assert_near(offset_of(&bed, 0).x, 100, 0.01);
    assert_near(bot->body.position.x, 130 - start_u, 0.01);
    close_bed(&bed);
}

TEST(a_shot_opens_a_door_that_has_health)
{
    Bed bed;
    start_mill(&bed, "{'classname' 'func_door' 'model' '*1' 'angle' '-1' 'health' '1'}");
    NsBot *bot = put(&bed, ns_vec(-50, 0, 0));
    bot->input.shot = ns_vec(-1, 0, 0);
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, DOOR).z, 0, 0);
    bot->input.shot = ns_vec(1, 0, 0);
    wait_s(&bed, 1);
    assert_near(offset_of(&bed, DOOR).z, 114, 0.01);
    close_bed(&bed);
}

TEST(entities_of_other_game_types_are_left_out)
{
    Bed bed;
    start_mill(&bed, "{'classname' 'func_door' 'model' '*1' 'gametype' 'ctf oneflag'}"
                     "{'classname' 'func_plat' 'model' '*3' 'notteam' '1'}"
                     "{'classname' 'item_quad' 'origin' '0 0 24' 'notfree' '1'}");
    assert_int_equal(bed.play->stage->map->movers.count, 1);
    assert_int_equal(bed.play->stage->map->movers.items[0].kind, NS_MOVER_LIFT);
    assert_int_equal(bed.play->stage->map->items.count, 1);
    close_bed(&bed);
}

TEST(a_bot_drowns_after_12_s_and_that_is_no_fall)
{
    Bed bed;
    start_level(&bed, Q3_POOL, &Q3_POOL_MESH, "", NULL, NS_NAMES("bots=1"));
    const NsBot *bot = put(&bed, ns_vec(150, 0, -200));
    wait_s(&bed, 12);
    assert_near(bot->health, 100, 0);
    wait_s(&bed, 2.5);
    assert_near(bot->health, 100 - 4 - 6 - 8, 0);
    wait_s(&bed, 10);
    assert_string_equal(last_event(&bed)->cause, "drowned");
    assert_near(metric(&bed, "fall_deaths"), 0, 0);
    close_bed(&bed);
}

TEST(lava_hurts_by_depth_and_armour_takes_two_thirds)
{
    Q3Map map = Q3_POOL;
    map.brushes[3] = (Q3Brush){{{-15, -115, -200}, {315, 115, -190}}, .shader = Q3_LAVA};
    Bed bed;
    start_level(&bed, map, &Q3_POOL_MESH, "", NULL, NS_NAMES("bots=1"));
    put(&bed, ns_vec(-200, 0, 0));
    wait_s(&bed, 1);
    NsBot *bot = put(&bed, ns_vec(150, 0, -200));
    bot->armour = 20;
    wait_s(&bed, 0.7);
    assert_near(bot->health, 90, 0);
    wait_s(&bed, 0.1);
    assert_near(bot->health, 30, 0);
    wait_s(&bed, 1);
    assert_string_equal(last_event(&bed)->blocker, "lava");
    assert_near(metric(&bed, "fall_deaths"), 1, 0);
    close_bed(&bed);
}

RUN_TESTS(CASE(a_lift_carries_its_rider_and_waits_for_it_to_leave),
          CASE(a_named_door_opens_only_when_it_is_fired), CASE(a_plain_door_opens_within_120_u),
          CASE(a_team_is_fired_once_through_a_relay_and_a_delay),
          CASE(a_door_turns_back_for_a_bot_and_a_crusher_does_not),
          CASE(a_train_pushes_a_bot_and_waits_when_it_cannot),
          CASE(a_bobbing_platform_carries_a_bot_sideways),
          CASE(a_shot_opens_a_door_that_has_health),
          CASE(entities_of_other_game_types_are_left_out),
          CASE(a_bot_drowns_after_12_s_and_that_is_no_fall),
          CASE(lava_hurts_by_depth_and_armour_takes_two_thirds))

/* The body quake3, on levels of our own and against steps that were recorded in the game. */
#include <stdio.h>

#include "sim/core/bot.h"
#include "sim/parts/bodies/quake3/player.h"
#include "tests/support/quake3_levels.h"

static const NsPlayerCommand AHEAD = {.forward = 127};

static NsBody *put(Bed *bed, Q3Map map, NsVec3 feet)
{
    start_level(bed, map, &Q3_POOL_MESH, "", NULL, NS_NAMES("bots=1"));
    NsBot *bot = ns_play_bot(bed->play, 0);
    ns_bot_place(bed->play, bot, ns_raised(feet, 0.125f), ns_vec(1, 0, 0));
    return &bot->body;
}

static void press_rounded(Bed *bed, NsPlayerCommand command, int ticks, bool rounds)
{
    NsBot *bot = ns_play_bot(bed->play, 0);
    for (int i = 0; i < ticks; i++) {
        ns_q3_player_step(&bot->body, bot->body_state, &bed->play->scene, command, rounds);
    }
}

static void press(Bed *bed, NsPlayerCommand command, int ticks)
{
    press_rounded(bed, command, ticks, false);
}

TEST(the_larger_part_of_a_command_sets_the_speed)
{
    Bed bed;
    const NsBody *body = put(&bed, Q3_POOL, ns_vec(-390, 0, 0));
    press(&bed, AHEAD, 1);
    assert_near(body->velocity.x, 160, 0.01);
    press(&bed, (NsPlayerCommand){.forward = 127, .right = 20}, 10);
    assert_near(ns_length(body->velocity), 320, 1);
    press(&bed, (NsPlayerCommand){.forward = 127, .up = -127}, 12);
    assert_true(body->crouched);
    assert_near(ns_length(body->velocity), 80, 1);
    close_bed(&bed);
}

TEST(a_jump_rises_45_u_and_the_key_must_be_let_go)
{
    Bed bed;
    const NsBody *body = put(&bed, Q3_POOL, ns_vec(-300, 0, 0));
    press(&bed, (NsPlayerCommand){.up = 127}, 7);
    assert_near(body->position.z, 0.125 + 270 * 0.35 - 400 * 0.35 * 0.35, 0.001);
    press(&bed, (NsPlayerCommand){.up = 127}, 12);
    assert_true(body->on_ground);
    press(&bed, (NsPlayerCommand){0}, 1);
    press(&bed, (NsPlayerCommand){.up = 127}, 1);
    assert_false(body->on_ground);
    close_bed(&bed);
}

TEST(a_step_of_18_u_is_climbed_and_one_of_19_is_not)
{
    for (int height_u = 18; height_u <= 19; height_u++) {
        Q3Map map = Q3_POOL;
        map.brushes[4] = (Q3Brush){.box = {{-250, -115, 0}, {-20, 115, (float)height_u}}};
        Bed bed;
        const NsBody *body = put(&bed, map, ns_vec(-350, 0, 0));
        press(&bed, AHEAD, 12);
        assert_near(body->position.z, height_u == 18 ? 18.125 : 0.125, 0.01);
        assert_true(height_u == 18 || fabsf(body->position.x + 265.125f) < 0.01f);
        close_bed(&bed);
    }
}

TEST(slick_ground_gives_no_grip)
{
    Q3Map map = Q3_POOL;
    map.brushes[0].shader = Q3_SLICK;
    Bed bed;
    const NsBody *body = put(&bed, map, ns_vec(-390, 0, 0));
    press(&bed, AHEAD, 1);
    assert_near(ns_length(body->velocity), hypot(16, 40), 0.01);
    press(&bed, (NsPlayerCommand){0}, 5);
    assert_true(body->velocity.x > 43);
    close_bed(&bed);
}

TEST(in_water_it_sinks_swims_and_jumps_out)
{
    Bed bed;
    const NsBody *body = put(&bed, Q3_POOL, ns_vec(50, 0, -100));
    press(&bed, (NsPlayerCommand){0}, 20);
    assert_near(body->velocity.z, -60, 0.01);
    press(&bed, (NsPlayerCommand){.forward = 127, .pitch = -6000}, 15);
    assert_near(ns_length(body->velocity), 160, 2);
    bool has_jumped = false;
    for (int i = 0; i < 60 && body->position.x < 330; i++) {
        press(&bed, (NsPlayerCommand){.forward = 127, .pitch = -6000}, 1);
        has_jumped |= body->water_jumping;
    }
    assert_true(has_jumped);
    assert_true(body->position.x >= 330 && body->position.z > 0);
    close_bed(&bed);
}

TEST(rounding_leaves_whole_numbers)
{
    Bed bed;
    const NsBody *body = put(&bed, Q3_POOL, ns_vec(-390, 0, 0));
    const NsPlayerCommand askew = {.forward = 127, .yaw = 1234};
    press(&bed, askew, 1);
    assert_true(body->velocity.y != floorf(body->velocity.y));
    press_rounded(&bed, askew, 1, true);
    assert_true(body->velocity.y == floorf(body->velocity.y) && body->velocity.y > 0);
    close_bed(&bed);
}

TEST(no_commands_take_it_into_a_solid)
{
    Bed bed;
    start_level(&bed, Q3_MILL, &Q3_MILL_MESH, "", NULL, NS_NAMES("bots=1"));
    const NsBody *body = &bed.play->bots[0].body;
    NsRandom random = ns_random_seeded(7);
    for (int i = 0; i < 5000; i++) {
        const NsPlayerCommand command = {
            (int8_t)ns_random_bits(&random), (int8_t)ns_random_bits(&random),
            (int8_t)ns_random_bits(&random), 0, (int16_t)ns_random_bits(&random)};
        press(&bed, command, 1 + ns_random_below(&random, 8));
        assert_false(ns_scene_probe(&bed.play->scene,
                                    ns_agent_hull(&body->profile->agent, body->crouched),
                                    body->position, body->position)
                         .starts_inside);
        assert_between(body->position.x, -400, 7);
    }
    close_bed(&bed);
}

TEST(it_reproduces_the_recorded_steps)
{
    needed("../shared/openarena/traces/oa_dm1.csv");
    needed(OPENARENA "pak1-maps.pk3");
    needed(OPENARENA "pak6-patch088.pk3");
    const char *program = text_of("%s", getenv("NAVSWEEP"));
    const char *bench =
        text_of("%.*sbench/steps", (int)(strlen(program) - strlen("navsweep")), program);
    const Run run = finish_program(start_other_program(bench, NS_NAMES("--misses")));
    assert_int_equal(run.status, 0);
    const char *last = strstr(run.out, " steps\n");
    assert_non_null(last);
    while (last[-1] != '\n') {
        last--;
    }
    char *rest = NULL;
    const double same = strtod(last, &rest);
    assert_near(strtod(rest + strlen(" of"), NULL), 12720, 0);
    assert_between(same / 12720, 0.995, 1);
}

RUN_TESTS(CASE(the_larger_part_of_a_command_sets_the_speed),
          CASE(a_jump_rises_45_u_and_the_key_must_be_let_go),
          CASE(a_step_of_18_u_is_climbed_and_one_of_19_is_not), CASE(slick_ground_gives_no_grip),
          CASE(in_water_it_sinks_swims_and_jumps_out), CASE(rounding_leaves_whole_numbers),
          CASE(no_commands_take_it_into_a_solid), CASE(it_reproduces_the_recorded_steps))

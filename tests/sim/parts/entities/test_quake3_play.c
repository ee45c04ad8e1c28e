/* The quake3 profile's body, and following links through the air. */
#include "sim/core/bot.h"
#include "tests/support/nav_writer.h"
#include "tests/support/quake3_writer.h"

static NsBot *open_course(Bed *bed, const Q3Map *map)
{
    open_bed(bed, write_q3("course", map, &Q3_COURSE_MESH), "master",
             NS_NAMES("mode=trips", "bots=1"));
    start_match(bed, 0);
    return ns_play_bot(bed->play, 0);
}

static void place(Bed *bed, NsVec3 feet)
{
    NsBot *bot = ns_play_bot(bed->play, 0);
    ns_body_place(&bot->body, &bed->play->scene, &bot->profile, 0, ns_raised(feet, NS_SKIN_U));
}

static void press(Bed *bed, NsInput input, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        ns_walker_step(&ns_play_bot(bed->play, 0)->body, &bed->play->scene, &input,
                       ns_vec(0, 1, 0));
    }
}

TEST(a_lone_bot_rounds_the_course)
{
    Bed bed;
    open_course(&bed, &Q3_COURSE);
    play_seconds(&bed, 170);
    /* The links make a ring through four goals, so any four trips take in all of them. */
    assert_between(metric(&bed, "arrivals"), 20, 200);
    assert_near(metric(&bed, "trips"), metric(&bed, "arrivals"), 0);
    assert_near(metric(&bed, "stuck") + metric(&bed, "stalls") + metric(&bed, "fell_off"), 0, 0);
    close_bed(&bed);
}

TEST(a_link_to_a_ledge_that_is_not_there_kills)
{
    Q3Map map = Q3_COURSE;
    map.brushes[2].box = ns_box_moved(map.brushes[2].box, ns_vec(0, 1000, 0));
    map.brushes[3].box.min.x = 1200;
    Bed bed;
    open_course(&bed, &map);
    play_seconds(&bed, 170);
    assert_string_equal(nth_event(&bed, "fall_death", 0)->cause, "void");
    close_bed(&bed);
}

TEST(stairs_with_treads_of_1_u_are_climbed)
{
    Q3Map map = {.entities = "{'classname' 'info_player_start' 'origin' '-200 60 24'}",
                 .brushes = {{{{-385, -85, -16}, {400, 85, 0}}}}};
    Q3Mesh mesh = {.areas = {{-400, 0, 0}}};
    for (int step = 1; step <= 5; step++) {
        const NsVec3 nose = {(float)step - 1, 0, 16 * (float)step};
        map.brushes[step].box = ns_box(ns_vec(nose.x + 15, -85, 0), ns_vec(400, 85, nose.z));
        mesh.areas[step] = (Q3Area){.x0 = nose.x, .x1 = step < 5 ? nose.x + 1 : 400, .z = nose.z};
        mesh.links[2 * step - 2] = (Q3Link){step, step + 1, 2, ns_raised(nose, -16), nose};
        mesh.links[2 * step - 1] = (Q3Link){step + 1, step, 2, nose, ns_raised(nose, -16)};
    }
    Bed bed;
    open_bed(&bed, write_q3("stairs", &map, &mesh), "master", NS_NAMES("mode=trips", "bots=1"));
    start_match(&bed, 0);
    assert_true(ns_mesh_find_link(bed.play->mesh, 0, 1)->must_mount);
    assert_false(ns_mesh_find_link(bed.play->mesh, 1, 0)->must_mount);
    play_seconds(&bed, 60);
    assert_between(metric(&bed, "arrivals"), 20, 200);
    assert_near(metric(&bed, "timeouts"), 0, 0);
    /* Going down, a bot may overshoot a goal on a tread. Going up, none may seem out of reach. */
    for (int i = 0; i < count_events(&bed, "fell_off"); i++) {
        assert_string_equal(nth_event(&bed, "fell_off", i)->cause, "landing");
    }
    close_bed(&bed);
}

TEST(an_analog_move_gives_any_direction_and_speed)
{
    Bed bed;
    const NsBody *body = &open_course(&bed, &Q3_COURSE)->body;
    place(&bed, ns_vec(-380, 0, 0));
    press(&bed, (NsInput){.move = {1, 0, 0}}, 30);
    assert_near(body->velocity.x, 320, 0.01);
    place(&bed, ns_vec(-380, 0, 0));
    press(&bed, (NsInput){.move = {0.48f, 0.14f, 0}}, 30);
    assert_near(body->velocity.x, 0.48 * 320, 0.01);
    assert_near(body->velocity.y, 0.14 * 320, 0.01);
    close_bed(&bed);
}

TEST(a_jump_rises_45_u_with_little_control)
{
    Bed bed;
    const NsBody *body = &open_course(&bed, &Q3_COURSE)->body;
    place(&bed, ns_vec(-300, 0, 0));
    press(&bed, (NsInput){.keys = NS_KEY_JUMP, .move = {1, 0, 0}}, 7);
    assert_near(body->position.z, 45.5, 0.1);
    assert_near(body->velocity.x, 320 * 7 * 0.05, 0.01);
    close_bed(&bed);
}

TEST(a_falling_body_steps_onto_a_ledge_within_a_step)
{
    Bed bed;
    NsBody *body = &open_course(&bed, &Q3_COURSE)->body;
    for (int below_u = 10; below_u <= 20; below_u += 10) {
        ns_body_launch(body, &bed.play->scene, ns_vec(798, 0, 100 - (float)below_u),
                       ns_vec(300, 0, 0), 0);
        press(&bed, (NsInput){0}, 2);
        assert_int_equal(body->on_ground, below_u < 18);
    }
    close_bed(&bed);
}

TEST(landings_cost_nothing_or_5_or_10)
{
    const float speeds[] = {630, 640, 770, 780, 3000};
    const float damages[] = {0, 5, 5, 10, 10};
    Bed bed;
    NsBot *bot = open_course(&bed, &Q3_COURSE);
    for (int i = 0; i < NS_COUNT_OF(speeds); i++) {
        bot->health = 100;
        bot->body.landing_u_per_s = speeds[i];
        ns_bot_take_damage(bed.play, bot);
        assert_near(bot->health, 100 - damages[i], 0);
    }
    close_bed(&bed);
}

TEST(a_teleporter_throws_a_body_out_without_friction)
{
    Bed bed;
    NsBot *bot = open_course(&bed, &Q3_COURSE);
    place(&bed, ns_vec(1395, 0, -100));
    ns_bot_touch_entities(bed.play, bot);
    assert_int_equal(bot->body.trigger, NS_NO_TRIGGER);
    place(&bed, ns_vec(1405, 0, -100));
    ns_bot_touch_entities(bed.play, bot);
    assert_near(ns_distance(bot->body.position, ns_vec(-280, 0, 1)), 0, 0);
    press(&bed, (NsInput){0}, 3);
    assert_true(bot->body.on_ground);
    assert_near(bot->body.velocity.x, 400, 0.01);
    press(&bed, (NsInput){0}, 2);
    assert_between(bot->body.velocity.x, 200, 350);
    close_bed(&bed);
}

TEST(a_running_bot_turns_a_corner_over_the_void)
{
    /* As in an AAS, the mesh goes out to where a hull barely rests on the beams. */
    const NavFile mesh = {.areas = {{-14, -14, 386, 22, 0, .east = 2},
                                    {386, -14, 422, 22, 0, .west = 1, .south = 3},
                                    {386, 22, 422, 422, 0, .north = 2}}};
    write_nav("beams.nav", &mesh);
    write_json("beams.json", "{'solids': [{'min': [0, 0, -16], 'max': [408, 8, 0]},"
                             "{'min': [400, 0, -16], 'max': [408, 408, 0]}]}");
    const char *scenario = write_json(
        "turn.json", "{'profile': 'quake3', 'mode': 'trips', 'bots': 1, 'arms': ['master'], "
                     "'maps': [{'file': 'beams.nav', 'geometry': 'beams.json'}]}");
    Bed bed;
    open_bed(&bed, scenario, NULL, NULL);
    start_match(&bed, 0);
    play_seconds(&bed, 170);
    assert_near(metric(&bed, "fall_deaths"), 0, 0);
    assert_between(metric(&bed, "arrivals"), 50, 400);
    close_bed(&bed);
}

RUN_TESTS(CASE(a_lone_bot_rounds_the_course), CASE(a_link_to_a_ledge_that_is_not_there_kills),
          CASE(stairs_with_treads_of_1_u_are_climbed),
          CASE(an_analog_move_gives_any_direction_and_speed),
          CASE(a_jump_rises_45_u_with_little_control),
          CASE(a_falling_body_steps_onto_a_ledge_within_a_step),
          CASE(landings_cost_nothing_or_5_or_10),
          CASE(a_teleporter_throws_a_body_out_without_friction),
          CASE(a_running_bot_turns_a_corner_over_the_void))

#include "tests/support/support.h"

/* A walker on a wide floor, facing +x. */
typedef struct Yard {
    const NsProfile *profile; /* the Assault's, if NULL */
    NsWorld world;
    NsArena arena;
    NsScene scene;
    NsBody walker;
    float highest_z, hardest_landing;
} Yard;

static void add_block(Yard *yard, float x0, float x1, float z0, float z1)
{
    ns_world_add_box(&yard->world, ns_box(ns_vec(x0, -2000, z0), ns_vec(x1, 2000, z1)),
                     (NsSolidInfo){0});
}

static void begin(Yard *yard, const NsProp *prop)
{
    add_block(yard, -2000, 2000, -16, 0);
    ns_world_index(&yard->world);
    yard->profile = yard->profile != NULL ? yard->profile : &assault;
    yard->scene = ns_scene_make(&yard->arena, &yard->world, yard->profile, prop, prop != NULL, 2);
    ns_body_place(&yard->walker, &yard->scene, yard->profile, 0, ns_vec(0, 0, NS_SKIN_U));
}

static void hold(Yard *yard, unsigned keys, double seconds)
{
    for (int i = 0; i < ns_ticks(&assault, (float)seconds); i++) {
        ns_walker_step(&yard->walker, &yard->scene, &(NsInput){.keys = keys}, ns_vec(1, 0, 0));
        yard->highest_z = ns_max(yard->highest_z, yard->walker.position.z);
        yard->hardest_landing = ns_max(yard->hardest_landing, yard->walker.landing_u_per_s);
    }
}

static NsVec3 end(Yard *yard)
{
    ns_world_free(&yard->world);
    ns_arena_free(&yard->arena);
    return yard->walker.position;
}

static double speed_holding(unsigned keys, double seconds)
{
    Yard yard = {0};
    begin(&yard, NULL);
    hold(&yard, keys, seconds);
    end(&yard);
    return ns_length(ns_flattened(yard.walker.velocity));
}

TEST(speeds_are_the_games)
{
    assert_near(speed_holding(NS_KEY_FORWARD, 0.015), 19.2, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD, 1), 128, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD | NS_KEY_LEFT, 1), 128, 0.01);
    assert_near(speed_holding(NS_KEY_BACK, 1), 96, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD | NS_KEY_CROUCH, 1), 96, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD | NS_KEY_SPRINT, 1), 204.8, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD | NS_KEY_SPRINT | NS_KEY_CROUCH, 1), 153.6, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD | NS_KEY_JUMP, 0.5), 30, 0.01);
    assert_near(speed_holding(NS_KEY_FORWARD | NS_KEY_JUMP, 0.85), 75, 0.01);
}

TEST(friction_stops_a_glide)
{
    Yard yard = {0};
    begin(&yard, NULL);
    yard.walker.velocity.x = 250;
    hold(&yard, 0, 1);
    /* 150 / 4 down to the stop speed, then 100 * 100 / (2 * 400), less half a tick of each. */
    assert_near(end(&yard).x, 47, 1.5);
}

TEST(a_jump_rises_34_standing_and_36_crouched_and_tucking_up_adds_11)
{
    Yard yard = {0};
    begin(&yard, NULL);
    hold(&yard, NS_KEY_JUMP, 1);
    assert_near(yard.highest_z, 34.2, 0.1);
    hold(&yard, NS_KEY_CROUCH, 0.1);
    hold(&yard, NS_KEY_CROUCH | NS_KEY_JUMP, 1);
    assert_near(yard.highest_z, 36, 0.1);
    hold(&yard, 0, 0.3);
    hold(&yard, NS_KEY_JUMP, 0.1);
    hold(&yard, NS_KEY_CROUCH, 1);
    assert_near(yard.highest_z, 45.2, 0.1);
    assert_near(end(&yard).z, 0, 0.1);
}

TEST(standing_up_takes_a_fifth_of_a_second_and_refuses_jumps)
{
    Yard yard = {0};
    begin(&yard, NULL);
    hold(&yard, NS_KEY_CROUCH, 0.1);
    hold(&yard, NS_KEY_JUMP, 0.105);
    hold(&yard, 0, 0.09);
    assert_true(yard.walker.crouched && yard.highest_z < 1);
    hold(&yard, 0, 0.015);
    assert_false(yard.walker.crouched);
    hold(&yard, NS_KEY_JUMP, 0.5);
    end(&yard);
    assert_near(yard.highest_z, 34.2, 0.1);
}

/* The plan speed of a body that is thrown from high up. */
static float speed_in_air(const NsProfile *profile, bool carries_ghost, NsVec3 velocity,
                          unsigned keys, double seconds)
{
    Yard yard = {.profile = profile};
    begin(&yard, NULL);
    yard.walker.carries_ghost = carries_ghost;
    yard.walker.speed_factor =
        carries_ghost ? profile->ghost_speed_factor : yard.walker.speed_factor;
    ns_body_launch(&yard.walker, &yard.scene, ns_vec(0, 0, 1000), velocity, 0);
    hold(&yard, keys, seconds);
    end(&yard);
    return ns_length(ns_flattened(yard.walker.velocity));
}

TEST(air_control_is_a_quarter_while_rising_slowly)
{
    assert_near(speed_in_air(&assault, false, ns_vec(0, 0, 200), NS_KEY_FORWARD, 0.015), 19.2,
                0.01);
    assert_near(speed_in_air(&assault, false, ns_vec(0, 0, 100), NS_KEY_FORWARD, 0.015), 4.8, 0.01);
    assert_near(speed_in_air(&assault, false, ns_vec(0, 0, -1), NS_KEY_FORWARD, 0.015), 19.2, 0.01);
}

static NsGame default_game(void)
{
    Bed bed;
    open_bed(&bed, "maps/tower.json", "master", NS_NAMES("bots=1"));
    const NsGame game = bed.scenario.game;
    close_bed(&bed);
    return game;
}

/* Runs for `seconds`, jumps, and returns how much faster that made it. Then it lands and turns up
 * where it began. */
static float gain_from_jump(Yard *yard, unsigned keys, double seconds)
{
    hold(yard, 0, seconds);
    hold(yard, keys, 0.5);
    const float before = yard->walker.velocity.x;
    hold(yard, keys | NS_KEY_JUMP, 0.015);
    const float gain = yard->walker.velocity.x - before;
    hold(yard, 0, 1.5);
    yard->walker.position.x = 0;
    return gain;
}

TEST(a_sprinting_recon_leaps_while_it_has_energy)
{
    const NsGame game = default_game();
    const unsigned sprint = NS_KEY_FORWARD | NS_KEY_SPRINT;
    Yard yard = {.profile = &game.classes[1]};
    begin(&yard, NULL);
    assert_near(gain_from_jump(&yard, NS_KEY_FORWARD, 0), 0, 0.01);
    assert_near(gain_from_jump(&yard, sprint, 0), 216, 0.01);
    assert_near(gain_from_jump(&yard, sprint, 0), 216, 0.01);
    assert_near(gain_from_jump(&yard, sprint, 0), 0, 0.01);
    assert_near(gain_from_jump(&yard, sprint, 3), 216, 0.01);
    yard.walker.carries_ghost = true;
    assert_near(gain_from_jump(&yard, sprint, 20), 0, 0.01);
    end(&yard);
    yard = (Yard){0};
    begin(&yard, NULL);
    assert_near(gain_from_jump(&yard, sprint, 0), 0, 0.01);
    end(&yard);
}

TEST(the_carrier_cannot_sprint)
{
    Yard yard = {0};
    begin(&yard, NULL);
    hold(&yard, NS_KEY_FORWARD | NS_KEY_SPRINT, 1);
    yard.walker.carries_ghost = true;
    yard.walker.speed_factor = assault.ghost_speed_factor;
    hold(&yard, NS_KEY_FORWARD | NS_KEY_SPRINT, 1);
    end(&yard);
    assert_near(yard.walker.velocity.x, 136, 0.01);
}

TEST(sprint_lasts_20_s_and_returns_half_as_fast)
{
    Yard yard = {0};
    begin(&yard, NULL);
    for (int rested = 0; rested < 2; rested++) {
        hold(&yard, NS_KEY_SPRINT, rested ? 4.4 : 19.4);
        hold(&yard, NS_KEY_SPRINT | NS_KEY_FORWARD, 0.5);
        assert_near(yard.walker.velocity.x, 204.8, 0.01);
        hold(&yard, NS_KEY_SPRINT | NS_KEY_FORWARD, 0.5);
        assert_near(yard.walker.velocity.x, 128, 0.01);
        hold(&yard, 0, 9.6);
    }
    end(&yard);
}

TEST(the_air_slows_the_carrier_and_the_juggernaut)
{
    const NsGame game = default_game();
    assert_near(speed_in_air(&assault, true, ns_vec(236, 0, 0), 0, 0.5), 214, 1);
    assert_near(speed_in_air(&assault, true, ns_vec(100, 0, 0), 0, 0.5), 100, 0.01);
    assert_near(speed_in_air(&game.juggernaut, false, ns_vec(216, 0, 0), 0, 0.5), 194, 1);
    assert_near(speed_in_air(&assault, false, ns_vec(236, 0, 0), 0, 0.5), 236, 0.01);
}

TEST(a_profile_without_source_movement_has_none_of_it)
{
    NsProfile plain = assault;
    plain.source_movement = false;
    assert_near(speed_in_air(&plain, false, ns_vec(0, 0, 100), NS_KEY_FORWARD, 0.015), 19.2, 0.01);
    Yard yard = {.profile = &plain};
    begin(&yard, NULL);
    hold(&yard, NS_KEY_FORWARD | NS_KEY_SPRINT | NS_KEY_CROUCH, 1);
    assert_near(yard.walker.velocity.x, 96, 0.01);
    hold(&yard, NS_KEY_JUMP, 0.5);
    end(&yard);
    assert_near(yard.highest_z, 36, 0.1);
}

static NsVec3 walk_at_block(float bottom_z, float top_z, unsigned keys)
{
    Yard yard = {0};
    add_block(&yard, 100, 900, bottom_z, top_z);
    begin(&yard, NULL);
    hold(&yard, keys, 2);
    hold(&yard, NS_KEY_FORWARD, 0.21);
    assert_int_equal(yard.walker.crouched, bottom_z > 0 && yard.walker.position.x > 84);
    return end(&yard);
}

TEST(it_steps_up_18_slides_along_more_and_crouches_under_roofs)
{
    assert_near(walk_at_block(0, 18, NS_KEY_FORWARD).z, 18, 0.1);
    assert_near(walk_at_block(0, 19, NS_KEY_FORWARD).x, 84, 0.1);
    assert_between(walk_at_block(0, 99, NS_KEY_FORWARD | NS_KEY_LEFT).y, 190, 300);
    assert_near(walk_at_block(50, 99, NS_KEY_FORWARD).x, 84, 0.1);
    assert_between(walk_at_block(50, 99, NS_KEY_FORWARD | NS_KEY_CROUCH).x, 190, 220);
}

static float height_up_slope(float rise_per_u, double seconds)
{
    Yard yard = {0};
    const float top_z = 400 * rise_per_u;
    const NsVec3 ramp[] = {{50, -99, 0}, {50, 99, 0},       {450, -99, 0},
                           {450, 99, 0}, {450, -99, top_z}, {450, 99, top_z}};
    ns_world_add(&yard.world, 1u << NS_LAYER_REAL, ramp, 6, (NsSolidInfo){0});
    begin(&yard, NULL);
    hold(&yard, NS_KEY_FORWARD, seconds);
    end(&yard);
    return yard.highest_z;
}

TEST(it_walks_up_45_degrees_but_not_47)
{
    assert_between(height_up_slope(1.0f, 2), 190, 230);
    assert_between(height_up_slope(1.07f, 20), 0, AGENT->step_u);
}

TEST(a_fall_lands_at_the_speed_that_gravity_gives)
{
    Yard yard = {0};
    begin(&yard, NULL);
    yard.walker.position.z = 1000;
    hold(&yard, 0, 2);
    assert_near(yard.hardest_landing, 1265, 12);
    assert_near(end(&yard).z, 0, 0.1);
}

static float prop_pushed_to(float mass_kg)
{
    const NsProp prop = {
        .position = {100, 0, NS_SKIN_U}, .hull = ns_hull(20, 0, 40), .mass_kg = mass_kg};
    Yard yard = {0};
    add_block(&yard, 300, 400, 0, 99);
    begin(&yard, &prop);
    hold(&yard, NS_KEY_FORWARD, 8);
    const float x = yard.scene.prop_states[0].position.x;
    assert_near(end(&yard).x, x - 36, 0.2);
    return x;
}

TEST(a_light_prop_is_pushed_as_far_as_the_wall)
{
    assert_near(prop_pushed_to(200), 280, 1);
    assert_near(prop_pushed_to(201), 100, 0);
}

TEST(bodies_block_each_other_only_when_asked)
{
    for (int collide = 0; collide < 2; collide++) {
        Yard yard = {0};
        begin(&yard, NULL);
        yard.scene.bodies_collide = collide;
        ns_scene_set_body(&yard.scene, 1,
                          ns_box_moved(ns_agent_hull(AGENT, false), ns_vec(100, 0, 0)));
        hold(&yard, NS_KEY_FORWARD, 2);
        assert_near(end(&yard).x, collide ? 68 : 248, 2);
    }
}

static double seconds_to_face(NsView *view, NsVec3 target, NsLookPriority priority)
{
    int ticks = 0;
    ns_view_look(view, target, priority, 0.1f);
    for (; ticks < 200 && ns_dot(view->facing, ns_unit(target)) < NS_ON_TARGET_COS; ticks++) {
        NsLooker viewer = {.view = *view, .profile = &assault};
        ns_views_step(&viewer, 1);
        *view = viewer.view;
    }
    return seconds_of(ticks);
}

TEST(the_view_lags_pauses_and_refuses_to_be_hurried)
{
    NsView view = ns_view_make(ns_vec(1, 0, 0));
    assert_between(seconds_to_face(&view, ns_vec(0, 99, 0), NS_LOOK_PATH), 0.2, 0.3);
    assert_near(seconds_to_face(&view, ns_vec(99, 0, 0), NS_LOOK_PATH), 3, 0);
    view = ns_view_make(ns_vec(1, 0, 0));
    assert_between(seconds_to_face(&view, ns_vec(-99, 1, 0), NS_LOOK_PATH), 0.55, 0.7);
    assert_between(seconds_to_face(&view, ns_vec(0, 99, 0), NS_LOOK_ENEMY), 0.2, 0.6);
    assert_int_equal(ns_keys_toward(ns_vec(1, 0, 0), ns_unit(ns_vec(4, 1, 0))), NS_KEY_FORWARD);
    assert_int_equal(ns_keys_toward(ns_vec(1, 0, 0), ns_unit(ns_vec(-3, 1, 0))),
                     NS_KEY_BACK | NS_KEY_LEFT);
}

/* On every tick of a rough match, nobody is in anything, and nobody has moved further than speed
 * allows. */
static void check_physics(const char *map)
{
    Bed bed;
    open_bed(&bed, map, "re-check",
             NS_NAMES("mode=trips", "seconds=60", "props.scatter=20", "shoves.per_minute=60",
                      "body.collide=true"));
    start_match(&bed, 0);
    NsBot *before = NS_ARENA_NEW(&bed.play->arena, NsBot, 30);
    for (bool playing = true; playing;) {
        memcpy(before, bed.play->bots, 30 * sizeof *before);
        playing = step_match(&bed);
        for (NsBot *bot = ns_play_bot(bed.play, 0); bot < ns_play_bot(bed.play, 0) + 30; bot++) {
            const NsBody *body = &bot->body;
            const NsBody *was = &before[bot->index].body;
            const NsBox hull = ns_agent_hull(AGENT, body->crouched);
            assert_false(bot->alive && ns_scene_move(&bed.play->scene, bot->index,
                                                     &before[bot->index].body.nearby, hull,
                                                     body->position, body->position)
                                           .starts_inside);
            const float reach_u = (ns_length(was->velocity) + 250 + 250) * assault.tick_s;
            assert_true(ns_distance_2d(was->position, body->position) <= reach_u);
            assert_true(fabsf(was->position.z - body->position.z) <= reach_u + AGENT->step_u + 11);
        }
    }
    assert_true(metric(&bed, "shoves") > 1000 && metric(&bed, "arrivals") > 10);
    close_bed(&bed);
}

TEST(no_bot_is_ever_inside_anything)
{
    check_physics("maps/tower.json");
}

TEST(nor_in_an_inferred_world)
{
    check_physics(sample("neo/maps/nav/ntre_rise_ctg.nav"));
    check_physics(sample("neo/maps/nav/ntre_dusk_ctg.nav"));
}

RUN_TESTS(CASE(speeds_are_the_games), CASE(friction_stops_a_glide),
          CASE(a_jump_rises_34_standing_and_36_crouched_and_tucking_up_adds_11),
          CASE(standing_up_takes_a_fifth_of_a_second_and_refuses_jumps),
          CASE(air_control_is_a_quarter_while_rising_slowly),
          CASE(a_sprinting_recon_leaps_while_it_has_energy), CASE(the_carrier_cannot_sprint),
          CASE(sprint_lasts_20_s_and_returns_half_as_fast),
          CASE(the_air_slows_the_carrier_and_the_juggernaut),
          CASE(a_profile_without_source_movement_has_none_of_it),
          CASE(it_steps_up_18_slides_along_more_and_crouches_under_roofs),
          CASE(it_walks_up_45_degrees_but_not_47),
          CASE(a_fall_lands_at_the_speed_that_gravity_gives),
          CASE(a_light_prop_is_pushed_as_far_as_the_wall),
          CASE(bodies_block_each_other_only_when_asked),
          CASE(the_view_lags_pauses_and_refuses_to_be_hurried),
          CASE(no_bot_is_ever_inside_anything), CASE(nor_in_an_inferred_world))

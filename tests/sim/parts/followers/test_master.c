#include "sim/core/bot.h"
#include "sim/core/probes.h"
#include "sim/parts/followers/master/steps.h"
#include "tests/support/nav_writer.h"

/* A walled lane from x = 0 to 1024, to which a test adds its floors and obstacles. */
#define WALLS                                                                                      \
    "{'min': [0, -144, -300], 'max': [1024, -128, 400]}, {'min': [0, 128, -300], 'max': [1024, "   \
    "144, 400]},"
#define FLOOR(x0, x1, z) "{'min': [" #x0 ", -128, -316], 'max': [" #x1 ", 128, " #z "]}"
#define CRATE(size, mass)                                                                          \
    ", 'props': [{'name': 'crate', 'position': [500, 0, 0], 'size': " size ", 'mass_kg': " #mass   \
    "}]"

enum { SEEDS = 8 };

static void open_lane(Bed *bed, const char *solids, int goal_z, const char *more,
                      const char *setting)
{
    const char *json = text_of("{'solids': [" WALLS "%s], 'spawns': [{'position': [64, 0, 0]}],"
                               "'objectives': [{'type': 'goal', 'position': [960, 0, %d]}]%s}",
                               solids, goal_z, more);
    open_bed(bed, write_json("lane.json", json), "master",
             NS_NAMES("mode=trips", "bots=1", "trips.limit=1", "sweep.repeats=8", setting));
}

/* Every seed must arrive without ever being stuck. The last match stays in `bed`. */
static void check_clean_trips(Bed *bed)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        start_match(bed, seed);
        play_seconds(bed, 60);
        assert_int_equal(metric(bed, "arrivals"), 1);
        assert_int_equal(metric(bed, "stuck") + metric(bed, "fell_off"), 0);
    }
}

static void check_lane(const char *solids, int goal_z, const char *more)
{
    Bed bed;
    open_lane(&bed, solids, goal_z, more, NULL);
    check_clean_trips(&bed);
    close_bed(&bed);
}

TEST(it_climbs_a_ledge)
{
    check_lane(FLOOR(0, 500, 0) "," FLOOR(500, 1024, 44), 44, "");
}

TEST(it_takes_a_drop)
{
    check_lane(FLOOR(0, 500, 0) "," FLOOR(500, 1024, -200), -200, "");
}

TEST(it_jumps_a_gap)
{
    check_lane(FLOOR(0, 480, 0) "," FLOOR(570, 1024, 0), 0,
               ", 'jumps': [{'from': [460, 0, 0], 'to': [590, 0, 0]}]");
}

TEST(it_goes_up_and_down_ladders)
{
    check_lane(FLOOR(0, 500, 0) "," FLOOR(500, 1024, 300), 300,
               ", 'ladders': [{'bottom': [500, 40, 0], 'top': [500, 40, 300], 'faces': '-x'}]");
    check_lane(FLOOR(0, 500, 0) "," FLOOR(500, 1024, -300), -300,
               ", 'ladders': [{'bottom': [500, 40, -300], 'top': [500, 40, 0], 'faces': '+x'}]");
}

TEST(it_drops_straight_onto_the_foot_of_a_ladder_and_goes_on)
{
    check_lane(FLOOR(0, 400, 0) "," FLOOR(400, 530, -100) "," FLOOR(530, 1024, 200), 200,
               ", 'ladders': [{'bottom': [530, 0, -100], 'top': [530, 0, 200], 'faces': '-x'}]");
}

TEST(it_ducks_under_a_beam_that_the_mesh_lacks)
{
    check_lane(
        FLOOR(0, 1024, 0) ", {'min': [500, -128, 54], 'max': [600, 128, 99], 'in_mesh': false}", 0,
        "");
}

TEST(skip_ahead_picks_a_far_goal_when_the_line_is_clear)
{
    for (int skips = 0; skips < 2; skips++) {
        Bed bed;
        open_lane(&bed, FLOOR(0, 1024, 0), 0, "", skips ? NULL : "follow.skip_ahead_u=0");
        start_match(&bed, 0);
        assert_between(ns_master_bot_goal(bed.master)->position.x - 64, skips ? 300 : 0,
                       skips ? 430 : 128);
        close_bed(&bed);
    }
}

static float first_goal_past(const char *obstacle, const char *setting)
{
    Bed bed;
    open_lane(&bed, text_of(FLOOR(0, 1024, 0) ", {%s, 'in_mesh': false}", obstacle), 0, "",
              setting);
    start_match(&bed, 0);
    NsMasterBot *master = bed.master;
    master->path.count = 3;
    for (int i = 0; i < 3; i++) {
        master->path.points[i] =
            (NsPathPoint){{64 + 100 * (float)i, 0, 0}, master->bot->area, NS_POINT_ON_GROUND, -1};
    }
    ns_master_bot_set_goal(master, 0);
    ns_master_progress(master);
    const float x = ns_master_bot_goal(master)->position.x;
    close_bed(&bed);
    return x;
}

TEST(a_wide_or_tall_skip_probe_sees_what_the_usual_one_misses)
{
    const char *post = "'min': [200, 12, 0], 'max': [210, 60, 99]";
    const char *beam = "'min': [200, -99, 54], 'max': [210, 99, 99]";
    assert_near(first_goal_past(post, NULL), 264, 0);
    assert_near(first_goal_past(post, "follow.skip_probe_width=0.94"), 164, 0);
    assert_near(first_goal_past(beam, NULL), 264, 0);
    assert_near(first_goal_past(beam, "follow.skip_probe_tall=true"), 164, 0);
}

TEST(the_probes_are_narrow_and_only_the_gap_probe_wants_a_floor)
{
    Bed bed;
    open_lane(
        &bed,
        FLOOR(0, 480, 0) "," FLOOR(570, 1024, 0) ", {'min': [200, 9, 0], 'max': [210, 60, 99]}, "
                                                 "{'min': [300, -99, 0], 'max': [310, 99, 17]}",
        0, "", NULL);
    start_match(&bed, 0);
    const NsScene *scene = &bed.play->scene;
    assert_true(
        ns_probe_passable(scene, AGENT, ns_probe_box(AGENT), ns_vec(64, 0, 0), ns_vec(400, 0, 0)));
    assert_false(ns_probe_walkable(scene, AGENT, ns_vec(64, 2, 0), ns_vec(400, 2, 0)));
    assert_true(ns_probe_walkable(scene, AGENT, ns_vec(400, 0, 0), ns_vec(700, 0, 0)));
    assert_true(ns_probe_has_gap(scene, AGENT, ns_vec(400, 0, 0), ns_vec(700, 0, 0)));
    assert_false(ns_probe_walkable(scene, AGENT, ns_vec(64, 0, 0), ns_vec(100, 0, 60)));
    close_bed(&bed);
}

TEST(the_stuck_monitor_fires_on_the_games_clock_and_names_the_blocker)
{
    Bed bed;
    open_lane(&bed,
              FLOOR(0, 1024, 0) ", {'name': 'glass', 'min': [120, -128, 0], 'max': [130, 128, "
                                "300], 'in_mesh': false}",
              0, "", NULL);
    start_match(&bed, 0);
    play_seconds(&bed, 8);
    const NsEvent *first = nth_event(&bed, "stuck", 0);
    assert_near(seconds_of(first->tick), 4.935, 0.001);
    assert_int_equal(nth_event(&bed, "stuck", 1)->tick - first->tick, 7);
    assert_int_equal(nth_event(&bed, "stuck", 2)->tick - first->tick, 77);
    assert_string_equal(first->blocker, "glass");
    assert_true(first->has_area && first->has_goal && first->goal.x > 120);
    assert_int_equal(metric(&bed, "stuck_episodes"), 1);
    close_bed(&bed);
}

TEST(avoid_turns_from_a_corner_and_looks_again_at_once)
{
    Bed bed;
    open_lane(&bed,
              FLOOR(0, 1024, 0) ", {'min': [85, 17, 0], 'max': [99, 60, 99], 'in_mesh': false}", 0,
              "", NULL);
    start_match(&bed, 0);
    NsMasterBot *master = bed.master;
    ns_play_bot(bed.play, 0)->body.position = ns_vec(64, 0, NS_SKIN_U);
    master->avoid_tick = 0;
    assert_between(ns_master_avoid(master, ns_vec(500, 0, 0)).y, -90, -50);
    assert_true(ns_play_due(bed.play, master->avoid_tick));
    assert_near(ns_master_avoid(master, ns_vec(64, -100, 0)).x, 64, 0);
    assert_near(ns_master_avoid(master, ns_vec(500, 0, 0)).y, 0, 0);
    close_bed(&bed);
}

TEST(sprint_and_the_long_probes_begin_above_normal_speed_with_the_weapon)
{
    Bed bed;
    open_lane(&bed,
              FLOOR(0, 1024, 0) ", {'min': [112, 5, 0], 'max': [120, 15, 99], 'in_mesh': false}", 0,
              "", NULL);
    start_match(&bed, 0);
    NsBot *bot = ns_play_bot(bed.play, 0);
    bot->body.position = ns_vec(64, 0, NS_SKIN_U);
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        bot->body.velocity = ns_vec(is_fast ? 140 : 128, 0, 0);
        bed.master->avoid_tick = 0;
        assert_int_equal(ns_master_avoid(bed.master, ns_vec(500, 0, 0)).y < 0, is_fast);
        ns_master_bot_approach(bed.master, ns_vec(500, 0, 0));
        assert_int_equal((bot->input.keys & NS_KEY_SPRINT) != 0, is_fast);
    }
    close_bed(&bed);
}

TEST(a_change_of_keys_latches_sprint)
{
    Bed bed;
    open_lane(&bed, FLOOR(0, 1024, 0), 0, "", NULL);
    start_match(&bed, 0);
    NsBot *bot = ns_play_bot(bed.play, 0);
    bot->body.position = ns_vec(64, -100, NS_SKIN_U);
    bot->body.velocity = ns_vec(128, 0, 0);
    bot->view.facing = ns_vec(1, 0, 0);
    for (int tick = 0; tick < 70; tick++) {
        if (tick % assault.think_ticks == 0) {
            bot->input = (NsInput){0};
            ns_master_bot_move(bed.master, ns_unit(ns_vec(1, 1, 0)), 1);
        }
        ns_walker_step(&bot->body, &bed.play->scene, &bot->input, bot->view.facing);
    }
    assert_near(ns_length(bot->body.velocity), 204.8, 0.1);
    close_bed(&bed);
}

static double first_stuck_s(const char *solids, const char *more, const char *setting)
{
    Bed bed;
    open_lane(&bed, solids, 0, more, setting);
    start_match(&bed, 0);
    play_seconds(&bed, 20);
    const double stuck_s =
        count_events(&bed, "stuck") > 0 ? seconds_of(nth_event(&bed, "stuck", 0)->tick) : 0;
    close_bed(&bed);
    return stuck_s;
}

TEST(settings_change_when_a_bot_is_stuck_and_whether_it_jumps)
{
    const char *glass =
        FLOOR(0, 1024, 0) ", {'min': [120, -128, 0], 'max': [130, 128, 300], 'in_mesh': false}";
    assert_near(first_stuck_s(glass, "", "stuck.radius_u=200"), 200 / 20.58, 0.11);
    const char *block = FLOOR(0, 500, 0) "," FLOOR(500, 700, 40) "," FLOOR(700, 1024, 0);
    assert_true(first_stuck_s(block, "", NULL) == 0 &&
                first_stuck_s(block, "", "climb.enabled=false") > 0);
    const char *trench = FLOOR(0, 480, 0) "," FLOOR(480, 570, -200) "," FLOOR(570, 1024, 0);
    for (int jumps = 0; jumps < 2; jumps++) {
        Bed bed;
        open_lane(&bed, trench, 0, ", 'jumps': [{'from': [460, 0, 0], 'to': [590, 0, 0]}]",
                  jumps ? NULL : "gap.enabled=false");
        start_match(&bed, 0);
        play_seconds(&bed, 20);
        assert_int_equal(metric(&bed, "arrivals"), jumps);
        close_bed(&bed);
    }
}

TEST(the_prop_detour_goes_round_a_heavy_prop)
{
    Bed bed;
    open_lane(&bed, FLOOR(0, 1024, 0), 0, CRATE("[64, 128, 80]", 400), NULL);
    check_clean_trips(&bed);
    assert_true(metric(&bed, "prop_detours") >= 1);
    close_bed(&bed);
    open_lane(&bed, FLOOR(0, 1024, 0), 0, CRATE("[64, 128, 80]", 400), "prop_detour.enabled=false");
    start_match(&bed, 0);
    play_seconds(&bed, 12);
    assert_string_equal(nth_event(&bed, "stuck", 0)->blocker, "crate");
    close_bed(&bed);
}

TEST(a_light_prop_that_fills_the_way_is_shoved_not_detoured)
{
    Bed bed;
    open_lane(&bed, FLOOR(0, 1024, 0), 0, CRATE("[32, 250, 80]", 30), NULL);
    start_match(&bed, 0);
    play_seconds(&bed, 7);
    assert_int_equal(metric(&bed, "prop_detours") + metric(&bed, "stuck"), 0);
    assert_true(bed.play->scene.prop_states[0].position.x > 600);
    close_bed(&bed);
}

/* A bridge along y = 0, with a floor far below and a ladder back up. The bot is thrown off
 * half-way. */
static void fall_off_bridge(Bed *bed, const char *setting)
{
    open_lane(bed, FLOOR(0, 1024, -200) ", {'min': [0, -48, -16], 'max': [1024, 48, 0]}", 0,
              ", 'ladders': [{'bottom': [100, 48, -200], 'top': [100, 48, 0], 'faces': '+y'}]",
              setting);
    start_match(bed, 0);
    play_seconds(bed, 3);
    ns_play_bot(bed->play, 0)->body.velocity.y = -600;
    play_seconds(bed, 60);
}

TEST(the_landing_check_re_paths_at_once_after_a_fall)
{
    Bed bed;
    fall_off_bridge(&bed, NULL);
    assert_string_equal(nth_event(&bed, "fell_off", 0)->cause, "landing");
    assert_between(seconds_of(nth_event(&bed, "fell_off", 0)->tick), 3.7, 4.2);
    assert_int_equal(metric(&bed, "arrivals"), 1);
    close_bed(&bed);
    fall_off_bridge(&bed, "follow.landing_check=false");
    assert_int_equal(count_events(&bed, "fell_off"), 0);
    close_bed(&bed);
}

TEST(the_high_goal_check_fails_a_bot_under_its_goal)
{
    Bed bed;
    open_lane(&bed, FLOOR(0, 1024, 0), 0, "", NULL);
    start_match(&bed, 0);
    NsMasterBot *master = bed.master;
    master->path.points[master->goal].position.z = 47;
    ns_master_high_goal_check(master);
    assert_true(ns_master_bot_has_path(master));
    master->monitor.stuck = true;
    ns_master_high_goal_check(master);
    assert_false(ns_master_bot_has_path(master) || master->monitor.stuck);
    assert_int_equal(metric(&bed, "fell_off"), 1);
    close_bed(&bed);
}

TEST(hazards_and_long_falls_hurt)
{
    Bed bed;
    open_lane(&bed, FLOOR(0, 1024, 0), 0,
              ", 'hazards': [{'name': 'wires', 'min': [0, -128, 200], 'max': [300, 128, 210]}]",
              NULL);
    start_match(&bed, 0);
    ns_play_bot(bed.play, 0)->body.position = ns_vec(600, 0, 1000);
    play_seconds(&bed, 1.7);
    assert_near(bed.play->bots[0].health, 120 - 38.5, 1.5);
    ns_play_bot(bed.play, 0)->body.position = ns_vec(100, 0, 300);
    play_seconds(&bed, 2);
    assert_string_equal(nth_event(&bed, "fall_death", 0)->blocker, "wires");
    assert_int_equal(metric(&bed, "trips") - metric(&bed, "arrivals"), 1);
    close_bed(&bed);
}

/* Two ways from area 1 to area 4: by area 2, which is short, and by area 3, which is not. */
static int second_area(NavArea short_way, float penalty)
{
    const NavFile file = {.areas = {{0, 0, 100, 100, 0, .east = 2, .south = 3},
                                    short_way,
                                    {0, 100, 300, 200, 0, .north = 4},
                                    {200, 0, 400, 100, 0, .west = 2, .south = 3}}};
    write_nav("fork.nav", &file);
    write_json("ends.json", "{'spawns': [{'position': [10, 50, 0]}]}");
    Bed bed;
    open_bed(&bed,
             write_json("fork.json", "{'maps': [{'file': 'fork.nav', 'overlay': 'ends.json'}]}"),
             "master", NS_NAMES("mode=trips", "bots=1"));
    start_match(&bed, 0);
    const NsOrder order = {.go = true,
                           .destination = {250, 50, 0},
                           .order_id = 99,
                           .route = penalty > 0 ? NS_ROUTE_SAFEST : NS_ROUTE_FASTEST};
    bed.master->order = &order;
    bed.master->shared->penalties[1] = penalty;
    ns_master_plan(bed.master);
    const int area = bed.master->path.points[1].area + 1;
    close_bed(&bed);
    return area;
}

TEST(routes_shun_climbs_avoid_areas_and_places_where_bots_stuck)
{
    assert_int_equal(second_area((NavArea){100, 0, 200, 100, 0, .east = 4, .west = 1}, 0), 2);
    assert_int_equal(second_area((NavArea){100, 0, 200, 100, 20, .east = 4, .west = 1}, 0), 3);
    assert_int_equal(
        second_area((NavArea){100, 0, 200, 100, 0, .east = 4, .west = 1, .flags = 0x80}, 0), 3);
    assert_int_equal(second_area((NavArea){100, 0, 200, 100, 0, .east = 4, .west = 1}, 1), 2);
    assert_int_equal(second_area((NavArea){100, 0, 200, 100, 0, .east = 4, .west = 1}, 1000), 3);
}

TEST(a_lone_bot_finishes_its_trips_on_real_meshes)
{
    const char *const names[] = {"bullet_tdm",      "dusk_ctg",    "ghost_ctg",    "redlight_ctg",
                                 "rise_ctg",        "saitama_ctg", "sentinel_jgr", "tarmac_ctg",
                                 "threadplate_ctg", "transit_ctg"};
    for (int i = 0; i < NS_COUNT_OF(names); i++) {
        Bed bed;
        open_bed(
            &bed, sample(text_of("neo/maps/nav/ntre_%s.nav", names[i])), "master",
            NS_NAMES("mode=trips", "bots=1", "trips.limit=50", "seconds=86400", "sweep.repeats=1"));
        double trips = 0;
        double arrivals = 0;
        for (int match = 0; match < bed.study.match_count; match++) {
            start_match(&bed, match);
            play_seconds(&bed, 86400);
            trips += metric(&bed, "trips");
            arrivals += metric(&bed, "arrivals");
        }
        print_message("# %s: %g of %g trips arrive\n", names[i], arrivals, trips);
        assert_near(trips, 500, 0);
        assert_between(arrivals, 485, 500);
        close_bed(&bed);
    }
}

/* Where the first of two bots is after that long, while the second is held at `other`. */
static NsVec3 walk_towards(NsVec3 other, double seconds, const char *setting)
{
    Bed bed;
    open_bed(&bed,
             write_json("yard.json",
                        "{'solids': [{'min': [0, 0, -16], 'max': [1024, 512, 0]}],"
                        "'spawns': [{'position': [96, 256, 0]}],"
                        "'objectives': [{'type': 'goal', 'position': [900, 256, 0]}]}"),
             "master", NS_NAMES("mode=trips", "bots=2", setting));
    start_match(&bed, 0);
    ns_bot_place(bed.play, ns_play_bot(bed.play, 0), ns_vec(96, 256, NS_SKIN_U), ns_vec(1, 0, 0));
    while (ns_seconds(bed.play->profile, bed.play->scene.tick) < seconds) {
        ns_bot_place(bed.play, ns_play_bot(bed.play, 1), other, ns_vec(1, 0, 0));
        step_match(&bed);
    }
    const NsVec3 feet = bed.play->bots[0].body.position;
    close_bed(&bed);
    return feet;
}

TEST(master_neither_swerves_nor_waits_for_a_body_that_will_block_it)
{
    const NsVec3 other = walk_towards(ns_vec(40, 40, NS_SKIN_U), 2.0, "body.collide=false");
    const NsVec3 before = walk_towards(other, 1.7, "body.collide=false");
    assert_between(ns_distance(before, other), 34, 62); /* within reach of its side probes */
    assert_near(ns_distance(walk_towards(other, 1.7, "body.collide=true"), before), 0, 0);
    assert_between(ns_distance(walk_towards(other, 2.0, "body.collide=true"), other), 31, 50);
}

RUN_TESTS(CASE(master_neither_swerves_nor_waits_for_a_body_that_will_block_it),
          CASE(it_climbs_a_ledge), CASE(it_takes_a_drop), CASE(it_jumps_a_gap),
          CASE(it_goes_up_and_down_ladders),
          CASE(it_drops_straight_onto_the_foot_of_a_ladder_and_goes_on),
          CASE(it_ducks_under_a_beam_that_the_mesh_lacks),
          CASE(skip_ahead_picks_a_far_goal_when_the_line_is_clear),
          CASE(a_wide_or_tall_skip_probe_sees_what_the_usual_one_misses),
          CASE(the_probes_are_narrow_and_only_the_gap_probe_wants_a_floor),
          CASE(the_stuck_monitor_fires_on_the_games_clock_and_names_the_blocker),
          CASE(avoid_turns_from_a_corner_and_looks_again_at_once),
          CASE(sprint_and_the_long_probes_begin_above_normal_speed_with_the_weapon),
          CASE(a_change_of_keys_latches_sprint),
          CASE(settings_change_when_a_bot_is_stuck_and_whether_it_jumps),
          CASE(the_prop_detour_goes_round_a_heavy_prop),
          CASE(a_light_prop_that_fills_the_way_is_shoved_not_detoured),
          CASE(the_landing_check_re_paths_at_once_after_a_fall),
          CASE(the_high_goal_check_fails_a_bot_under_its_goal), CASE(hazards_and_long_falls_hurt),
          CASE(routes_shun_climbs_avoid_areas_and_places_where_bots_stuck),
          CASE(a_lone_bot_finishes_its_trips_on_real_meshes))

/* Where the fighting modes send their bots, by which kind of route, and how idle ones make room. */
#include "sim/parts/followers/master/steps.h"
#include "sim/parts/modes/hunter.h"
#include "tests/support/nav_writer.h"

enum { GHOST_X = 1000, ZONE_X = 3000, BOTS_MAX = 5 };

/* Even bots are one team. Nobody is ever hit. */
static void open_hall(Bed *bed, const char *mode, int bots)
{
    open_bed(bed,
             write_json("hall.json", "{'solids': [{'min': [0, -400, -16], 'max': [6000, 400, 0]}], "
                                     "'spawns': [{'position': [100, 0, 0], 'team': 0}, "
                                     "{'position': [5900, 0, 0], 'team': 1}], 'objectives': "
                                     "[{'type': 'ghost', 'position': [1000, 0, 0]}, "
                                     "{'type': 'capture', 'team': 0, 'position': [3000, 0, 0]}]}"),
             "master", NS_NAMES(mode, text_of("bots=%d", bots), "combat.hit_chance=0"));
    start_match(bed, 0);
}

/* Holds each bot at its x for a time. */
static void hold_at(Bed *bed, const float xs[BOTS_MAX], double seconds)
{
    for (int tick = 0; tick < ns_ticks(&assault, (float)seconds); tick++) {
        for (int i = 0; i < BOTS_MAX && i < bed->play->bot_count; i++) {
            NsBot *bot = ns_play_bot(bed->play, i);
            bot->body.position = bot->last_ground = ns_vec(xs[i], 0, NS_SKIN_U);
        }
        step_match(bed);
    }
}

static const NsOrder *order_of(const Bed *bed, int bot)
{
    return bed->master->shared->states[bot].order;
}

static void check_order(const Bed *bed, int bot, float x, NsRouteType route)
{
    assert_near(order_of(bed, bot)->destination.x, x, 5);
    assert_int_equal(order_of(bed, bot)->route, route);
}

TEST(the_last_of_the_way_to_the_ghost_and_a_clear_run_are_by_the_fastest_route)
{
    Bed bed;
    open_hall(&bed, "mode=ctg", 1);
    check_order(&bed, 0, GHOST_X, NS_ROUTE_DEFAULT);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X - 80}, 0.3);
    check_order(&bed, 0, GHOST_X, NS_ROUTE_FASTEST);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X}, 3.2);
    check_order(&bed, 0, ZONE_X, NS_ROUTE_SAFEST);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X}, 0.4);
    check_order(&bed, 0, ZONE_X, NS_ROUTE_FASTEST);
    close_bed(&bed);
}

TEST(with_an_enemy_nearer_the_zone_a_lone_carrier_takes_the_safest_route)
{
    Bed bed;
    open_hall(&bed, "mode=ctg", 2);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X, ZONE_X}, 4);
    check_order(&bed, 0, ZONE_X, NS_ROUTE_SAFEST);
    close_bed(&bed);
}

TEST(with_an_enemy_nearer_the_zone_the_carrier_turns_back_to_a_teammate)
{
    Bed bed;
    open_hall(&bed, "mode=ctg", 3);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X, ZONE_X, GHOST_X - 500}, 4);
    check_order(&bed, 0, GHOST_X - 500, NS_ROUTE_SAFEST);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X, 5900, GHOST_X - 500}, 0.3);
    check_order(&bed, 0, ZONE_X, NS_ROUTE_FASTEST);
    close_bed(&bed);
}

TEST(one_escort_follows_by_the_safest_route_and_others_go_ahead_by_the_fastest)
{
    Bed bed;
    open_hall(&bed, "mode=ctg", 5);
    hold_at(&bed, (float[BOTS_MAX]){GHOST_X, 5900, 500, 5800, 200}, 1);
    check_order(&bed, 2, GHOST_X, NS_ROUTE_SAFEST);
    check_order(&bed, 4, ZONE_X, NS_ROUTE_FASTEST);
    close_bed(&bed);
}

TEST(the_suit_and_a_shotguns_quarry_are_by_the_fastest_route)
{
    Bed bed;
    open_hall(&bed, "mode=jgr", 2);
    assert_int_equal(order_of(&bed, 0)->route, NS_ROUTE_FASTEST);
    NsBot *bot = ns_play_bot(bed.play, 0);
    for (int pellets = 1; pellets <= 8; pellets += 7) {
        NsOrder order = {0};
        bot->profile.weapon.pellets = pellets;
        ns_hunter_attack(bed.play, &(NsFighter){0}, bot, &order, 1);
        assert_int_equal(order.route, pellets > 1 ? NS_ROUTE_FASTEST : NS_ROUTE_DEFAULT);
    }
    close_bed(&bed);
}

TEST(a_retreat_is_by_a_route_of_its_own_kind)
{
    Bed bed;
    open_bed(&bed, "maps/tower.json", "master", NS_NAMES("mode=tdm"));
    start_match(&bed, 0);
    while (count_events(&bed, "cover") == 0 && step_match(&bed)) {
    }
    assert_int_equal(order_of(&bed, nth_event(&bed, "cover", 0)->bot)->route, NS_ROUTE_RETREAT);
    close_bed(&bed);
}

/* How many of 20 bots take the longer of two ways, when the shorter has this learned penalty. */
static int count_long_ways(NsRouteType route, float penalty)
{
    write_nav("fork.nav", &(NavFile){.areas = {{0, 0, 100, 100, 0, .east = 2, .south = 3},
                                               {100, 0, 200, 100, 0, .east = 4, .west = 1},
                                               {0, 100, 300, 200, 0, .north = 4},
                                               {200, 0, 400, 100, 0, .west = 2, .south = 3}}});
    write_json("ends.json", "{'spawns': [{'position': [10, 50, 0]}]}");
    Bed bed;
    open_bed(&bed,
             write_json("fork.json", "{'maps': [{'file': 'fork.nav', 'overlay': 'ends.json'}]}"),
             "master", NS_NAMES("mode=trips", "bots=1"));
    start_match(&bed, 0);
    bed.master->shared->penalties[1] = penalty;
    NsOrder order = {.go = true, .destination = {250, 50, 0}, .order_id = 99, .route = route};
    bed.master->order = &order;
    int count = 0;
    for (int number = 0; number < 20; number++, order.order_id++) {
        ns_play_bot(bed.play, 0)->number = number;
        ns_master_plan(bed.master);
        count += ns_path_enters(&bed.master->path, 2);
    }
    close_bed(&bed);
    return count;
}

TEST(a_retreat_has_no_preferences_and_the_fastest_route_no_penalties_either)
{
    assert_between(count_long_ways(NS_ROUTE_DEFAULT, 0), 1, 19);
    assert_int_equal(count_long_ways(NS_ROUTE_RETREAT, 0), 0);
    assert_int_equal(count_long_ways(NS_ROUTE_RETREAT, 1000), 20);
    assert_int_equal(count_long_ways(NS_ROUTE_FASTEST, 1000), 0);
}

/* What bot 0 presses, facing +x, with an enemy, a teammate, an enemy and a teammate at these
 * offsets. */
static unsigned keys_among(const char *mode, bool go, const float offsets_u[4])
{
    Bed bed;
    open_hall(&bed, mode, 5);
    NsBot *bot = ns_play_bot(bed.play, 0);
    for (int i = 1; i < 5; i++) {
        ns_play_bot(bed.play, i)->body.position =
            ns_along(bot->body.position, ns_vec(1, 0, 0), offsets_u[i - 1]);
    }
    bot->view.facing = ns_vec(1, 0, 0);
    bot->input.keys = 0;
    ns_hunter_make_room(bed.play, bot, &(NsOrder){.go = go});
    const unsigned keys = bot->input.keys;
    close_bed(&bed);
    return keys;
}

TEST(an_idle_bot_steps_away_from_the_nearest_teammate_and_minds_nobody_else)
{
    assert_int_equal(keys_among("mode=tdm", false, (float[]){5, 30, 5, -20}), NS_KEY_FORWARD);
    assert_int_equal(keys_among("mode=tdm", false, (float[]){-5, 30, -5, -33}), NS_KEY_BACK);
    assert_int_equal(keys_among("mode=tdm", false, (float[]){5, 33, 5, -33}), 0);
    assert_int_equal(keys_among("mode=tdm", true, (float[]){5, 30, 5, -20}), 0);
    assert_int_equal(keys_among("mode=dm", false, (float[]){5, 30, 5, -20}), 0);
}

TEST(teammates_that_wait_for_the_suit_spread_out)
{
    Bed bed;
    open_hall(&bed, "mode=jgr", 3);
    const float suit_x = order_of(&bed, 0)->destination.x;
    ns_play_bot(bed.play, 1)->alive = false;
    hold_at(&bed, (float[BOTS_MAX]){suit_x, 0, suit_x + 4}, 0.3);
    play_seconds(&bed, 2);
    assert_between(ns_distance(bed.play->bots[0].body.position, bed.play->bots[2].body.position),
                   32, 100);
    close_bed(&bed);
}

RUN_TESTS(CASE(the_last_of_the_way_to_the_ghost_and_a_clear_run_are_by_the_fastest_route),
          CASE(with_an_enemy_nearer_the_zone_a_lone_carrier_takes_the_safest_route),
          CASE(with_an_enemy_nearer_the_zone_the_carrier_turns_back_to_a_teammate),
          CASE(one_escort_follows_by_the_safest_route_and_others_go_ahead_by_the_fastest),
          CASE(the_suit_and_a_shotguns_quarry_are_by_the_fastest_route),
          CASE(a_retreat_is_by_a_route_of_its_own_kind),
          CASE(a_retreat_has_no_preferences_and_the_fastest_route_no_penalties_either),
          CASE(an_idle_bot_steps_away_from_the_nearest_teammate_and_minds_nobody_else),
          CASE(teammates_that_wait_for_the_suit_spread_out))

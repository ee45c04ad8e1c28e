#include "tests/support/support.h"

/* A long, walled hall with a base at each end, and a pit with no way out beside team 1's. */
static const char *write_hall(int team_1_z)
{
    return write_json(
        "hall.json",
        text_of(
            "{'solids': [{'min': [0, 0, -16], 'max': [3000, 128, 0]}, {'min': [0, -16, 0], 'max': "
            "[3000, 0, 300]}, "
            "{'min': [0, 128, 0], 'max': [2700, 144, 300]}, {'min': [2700, 128, -216], "
            "'max': [3000, 600, -200]}],'spawns': [{'position': [100, 64, 0], 'team': 0}, "
            "{'position': [2900, %d, %d], 'team': 1}],'objectives': [{'type': 'ghost', 'position': "
            "[600, 64, 0]}, {'type': 'capture', 'team': 0, 'position': [2000, 64, 0]}]}",
            team_1_z < 0 ? 450 : 64, team_1_z));
}

static void play_hall(Bed *bed, int team_1_z, const char *const *settings)
{
    open_bed(bed, write_hall(team_1_z), "master", settings);
    start_match(bed, 0);
    play_seconds(bed, 180);
}

TEST(a_lone_bot_fetches_the_ghost_and_carries_it_faster)
{
    Bed bed;
    play_hall(&bed, 0, NS_NAMES("bots=1"));
    const NsEvent *pickup = nth_event(&bed, "pickup", 0);
    const NsEvent *capture = nth_event(&bed, "capture", 0);
    assert_near(pickup->position.x, 560, 15);
    assert_near(capture->position.x, 1880, 15);
    assert_between(ns_distance(pickup->position, capture->position) /
                       seconds_of(capture->tick - pickup->tick),
                   130, 137);
    assert_int_equal(bed.play->scene.tick, capture->tick + 1);
    close_bed(&bed);
}

TEST(enemies_chase_the_carrier_and_a_teammate_escorts)
{
    Bed bed;
    open_bed(&bed, write_hall(0), "master", NS_NAMES("bots=3", "combat.hit_chance=0"));
    start_match(&bed, 0);
    float nearest_enemy_u = INFINITY;
    float widest_dodge_u = 0;
    while (step_match(&bed)) {
        const NsBot *bots = bed.play->bots;

        if (count_events(&bed, "pickup") > 0) {
            nearest_enemy_u =
                ns_min(nearest_enemy_u,
                       ns_distance(bots[1].body.position,
                                   bots[nth_event(&bed, "pickup", 0)->bot].body.position));
        }
        widest_dodge_u = ns_max(widest_dodge_u, fabsf(bots[1].body.velocity.y));
    }
    assert_true(metric(&bed, "captures") == 1 && bed.play->bots[0].body.position.x > 800 &&
                bed.play->bots[2].body.position.x > 800);
    assert_true(nearest_enemy_u < 100 && widest_dodge_u > 80);
    assert_int_equal(metric(&bed, "kills"), 0);
    close_bed(&bed);
}

TEST(fights_kill_the_ghost_changes_hands_and_the_round_ends)
{
    Bed bed;
    open_bed(&bed, "maps/tower.json", "master", NULL);
    double pickups = 0;
    for (int match = 0; match < 10; match++) {
        start_match(&bed, match);
        play_seconds(&bed, 180);
        int living[2] = {0, 0};
        for (int i = 0; i < 30; i++) {
            living[i % 2] += bed.play->bots[i].alive;
        }
        assert_int_equal(metric(&bed, "kills") + metric(&bed, "fall_deaths"),
                         30 - living[0] - living[1]);
        assert_true(metric(&bed, "captures") == 1 || living[0] == 0 || living[1] == 0);
        pickups += metric(&bed, "pickups");
    }
    assert_true(pickups > 10);
    close_bed(&bed);
}

TEST(a_bot_in_a_pit_is_stranded_stalls_and_finds_no_path)
{
    Bed bed;
    play_hall(&bed, -200, NS_NAMES("bots=2", "combat.hit_chance=0"));
    assert_int_equal(nth_event(&bed, "stranded", 0)->bot, 1);
    assert_int_equal(metric(&bed, "stranded"), 1);
    const NsEvent *no_path = nth_event(&bed, "no_path", 0);
    assert_true(no_path->bot == 1 && no_path->tick >= nth_event(&bed, "pickup", 0)->tick);
    assert_between(metric(&bed, "no_path"), 1, 3);
    assert_between(metric(&bed, "stalled_s"), 8, 20);
    close_bed(&bed);
}

TEST(a_trip_times_out_after_three_walks_and_ten_seconds)
{
    Bed bed;
    open_bed(
        &bed,
        write_json("blocked.json",
                   "{'solids': [{'min': [0, -99, -16], 'max': [1500, 99, 0]}, {'min': [0, -115, "
                   "0], 'max': [300, -99, 300]}, "
                   "{'min': [0, 99, 0], 'max': [300, 115, 300]}, {'min': [300, -200, "
                   "0], 'max': [310, 200, 300], 'in_mesh': false}],'spawns': [{'position': [100, "
                   "0, 0]}], 'objectives': [{'type': 'goal', 'position': [1380, 0, 0]}]}"),
        "master", NS_NAMES("mode=trips", "bots=1", "trips.limit=1"));
    start_match(&bed, 0);
    play_seconds(&bed, 180);
    assert_near(nth_event(&bed, "timeout", 0)->value, 3 * 1280 / 128.0 + 10, 0.3);
    assert_true(metric(&bed, "trips") == 1 && metric(&bed, "arrivals") == 0);
    close_bed(&bed);
}

TEST(with_one_goal_trips_go_there_and_back)
{
    Bed bed;
    open_bed(
        &bed,
        write_json(
            "one.json",
            "{'solids': [{'min': [0, -99, -16], 'max': [1500, 99, 0]}], 'spawns': [{'position': "
            "[100, 0, 0]}],'objectives': [{'type': 'goal', 'position': [1380, 0, 0]}]}"),
        "master", NS_NAMES("mode=trips", "bots=1"));
    start_match(&bed, 0);
    play_seconds(&bed, 60);
    assert_between(metric(&bed, "arrivals"), 5, 9);
    assert_near(nth_event(&bed, "arrival", 1)->goal.x, 100, 0);
    assert_int_equal(metric(&bed, "stuck"), 0);
    close_bed(&bed);
}

/* A fingerprint of each bot's first `count` events of one kind. */
static uint64_t fingerprint(const Bed *bed, const char *kind, int count, bool timed)
{
    uint64_t sum = 0;
    int seen[4] = {0};
    for (int i = 0; i < count_events(bed, kind); i++) {
        const NsEvent *event = nth_event(bed, kind, i);
        if (seen[event->bot]++ < count) {
            sum += timed
                       ? ns_hash_vec(event->bot, ns_vec((float)event->tick, (float)event->value, 0))
                       : ns_hash_vec(event->bot, event->goal);
        }
    }
    assert_true(seen[0] >= count && seen[1] >= count && seen[2] >= count && seen[3] >= count);
    return sum;
}

TEST(every_arm_gets_the_same_shoves_and_goals)
{
    Bed bed;
    open_bed(&bed, "maps/tower.json", "master,re-check",
             NS_NAMES("mode=trips", "bots=4", "shoves.per_minute=20"));
    uint64_t prints[3][3];
    for (int match = 0; match < 3; match++) {
        start_match(&bed, match);
        play_seconds(&bed, 180);
        assert_between(metric(&bed, "shoves"), 190, 290);
        prints[match][0] = fingerprint(&bed, "shove", 30, true);
        prints[match][1] = fingerprint(&bed, "arrival", 5, false);
        prints[match][2] = bed.play->digest;
    }
    assert_true(prints[0][0] == prints[1][0] && prints[0][1] == prints[1][1] &&
                prints[0][2] != prints[1][2]);
    assert_true(prints[0][0] != prints[2][0] && prints[0][1] != prints[2][1]);
    close_bed(&bed);
}

RUN_TESTS(CASE(a_lone_bot_fetches_the_ghost_and_carries_it_faster),
          CASE(enemies_chase_the_carrier_and_a_teammate_escorts),
          CASE(fights_kill_the_ghost_changes_hands_and_the_round_ends),
          CASE(a_bot_in_a_pit_is_stranded_stalls_and_finds_no_path),
          CASE(a_trip_times_out_after_three_walks_and_ten_seconds),
          CASE(with_one_goal_trips_go_there_and_back),
          CASE(every_arm_gets_the_same_shoves_and_goals))

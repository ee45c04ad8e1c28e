/* Races: laps, variants, route arms, and the follower's recovery. */
#include "sim/parts/bodies/car/cars.h"
#include "tests/support/ring.h"
#include "tests/support/support.h"

/* A walled field, and a route round it whose first side runs along y = 0. */
static const char *field(const char *name, const char *solids, const char *more)
{
    return write_json(name,
                      text_of("{'solids': [{'min': [-3000, -1500, -64], 'max': [7000, 4500, 0]},"
                              " {'min': [-3064, -1500, 0], 'max': [-3000, 4500, 200]},"
                              " {'min': [7000, -1500, 0], 'max': [7064, 4500, 200]},"
                              " {'min': [-3000, -1564, 0], 'max': [7000, -1500, 200]},"
                              " {'min': [-3000, 4500, 0], 'max': [7000, 4564, 200]}%s],"
                              " 'nodes': [{'order': 0, 'position': [0, 0, 0], 'targetSpeed': 700},"
                              " {'order': 1, 'position': [2000, 0, 0], 'targetSpeed': 700},"
                              " {'order': 2, 'position': [4000, 0, 0], 'targetSpeed': 700},"
                              " {'order': 3, 'position': [5500, 1500, 0], 'targetSpeed': 700},"
                              " {'order': 4, 'position': [4000, 3000, 0], 'targetSpeed': 700},"
                              " {'order': 5, 'position': [0, 3000, 0], 'targetSpeed': 700},"
                              " {'order': 6, 'position': [-1500, 1500, 0], 'targetSpeed': 700}]%s}",
                              solids, more));
}

static void start_alone(Bed *bed, const char *path, const char *setting)
{
    open_bed(bed, path, NULL, NS_NAMES("bots=1", "race.laps=1", setting));
    start_match(bed, 0);
}

static void put_car(Bed *bed, int bot, NsVec3 point, NsVec3 facing)
{
    assert_true(ns_car_fits(bed->play, &bed->play->bots[bot], &point, facing));
    ns_car_place(bed->play, ns_play_bot(bed->play, bot), point, facing);
}

static const char *recoveries_of(const Bed *bed)
{
    const char *states = "";
    for (int i = 0; i < count_events(bed, "recovery"); i++) {
        states = text_of("%s%s ", states, nth_event(bed, "recovery", i)->cause);
    }
    return states;
}

static const char *run_into(const char *name, Run run)
{
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return scratch(name);
}

#define RUN(name, ...) run_into(name, navsweep("run", "-q", "-o", scratch(name), __VA_ARGS__))

TEST(eight_cars_finish_three_laps_of_every_variant)
{
    const char *db = RUN("all.db", "maps/hairpin.ent", "--repeats", "1", "--set", "sweep.spawns=1");
    assert_string_equal(query(db, "SELECT map, value FROM metric_list WHERE metric = 'laps'"),
                        "hairpin-short|24.0\nhairpin-short-reversed|24.0\nhairpin-medium|24.0\n"
                        "hairpin-medium-reversed|24.0\nhairpin-long|24.0\n"
                        "hairpin-long-reversed|24.0\n");
    assert_string_equal(query(db, "SELECT count(*), sum(value) FROM event_list WHERE kind = "
                                  "'finish'"),
                        "48|216.0\n");
    assert_string_equal(query(db, "SELECT count(*) FROM metric_list WHERE metric IN ('kills', "
                                  "'no_path', 'paths', 'goals')"),
                        "0\n");
    const char *one = RUN("one.db", "maps/hairpin.ent", "--repeats", "1", "--set", "sweep.spawns=1",
                          "--set", "race.variant=medium-reversed", "-j", "1");
    assert_string_equal(
        query(one, "SELECT map, digest FROM match_list"),
        query(db, "SELECT map, digest FROM match_list WHERE map = 'hairpin-medium-reversed'"));
}

TEST(eight_cars_finish_three_laps_on_ghosts_alone)
{
    const char *db = RUN("oval.db", "maps/oval.map", "--repeats", "1", "--set", "sweep.spawns=2");
    assert_string_equal(query(db, "SELECT map, min(value) FROM metric_list WHERE metric = 'laps' "
                                  "GROUP BY map"),
                        "oval-short|24.0\noval-short-reversed|24.0\n");
}

TEST(a_slow_ghost_is_lapped_within_15_percent_of_its_time)
{
    write_deep("slow/ghosts/slow_tl0_rev0_1.ghost",
               ring_ghost((NsGhost){.map = "slow", .best_time_ms = 24000}, 24000, 0, 1));
    Bed bed;
    open_bed(&bed, write_ring("slow/slow.json", "", ""), NULL, NS_NAMES("bots=1"));
    start_match(&bed, 0);
    play_seconds(&bed, 70);
    assert_near(nth_event(&bed, "lap", 1)->value / 24, 1, 0.15);
    close_bed(&bed);
}

TEST(a_variants_only_ghost_is_skipped_and_the_others_are_raced)
{
    const char *lap = ring_ghost((NsGhost){.map = "stray"}, 15000, 0, 1);
    write_deep("stray/ghosts/stray_tl0_rev0_1.ghost", lap);
    write_deep("stray/ghosts/stray_tl1_rev0_1.ghost", lap);
    const Run run = navsweep("run", write_ring("stray/stray.json", "", ""), "-q", "-o",
                             scratch("stray.db"), "--repeats", "1", "--set", "seconds=1");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "stray_tl1_rev0_1.ghost");
    assert_contains(run.out, "not raced, having no usable ghost: medium.");
    assert_string_equal(query(scratch("stray.db"), "SELECT DISTINCT map FROM match_list"),
                        "stray-short\n");
}

TEST(a_target_speed_cuts_the_crashes_at_the_hairpin)
{
    const char *db = RUN("braked.db", "scenarios/hairpin.json", "--set", "race.variant=short",
                         "--set", "race.laps=1");
    assert_contains(navsweep("report", db, "--format", "md").out, "better on crashes (x0.0");
    assert_contains(navsweep("report", db).out,
                    "Verdict: mixed. Worse on speed toward goals (x0.9");
    assert_string_equal(query(db, "SELECT count(*) > 20, avg(x > 6000) > 0.9 FROM event_list "
                                  "WHERE kind = 'crash' AND arm = 'master'"),
                        "1|1\n");
}

TEST(the_same_route_in_another_file_is_the_same_race)
{
    const char *db = RUN("same.db", "maps/hairpin.ent", "--try-route", "./maps/hairpin.ent",
                         "--set", "race.variant=long", "--set", "race.laps=1", "--set",
                         "sweep.spawns=1", "--repeats", "2");
    assert_string_equal(query(db, "SELECT count(*), count(DISTINCT digest) FROM match_list"),
                        "4|2\n");
}

TEST(the_sweep_takes_a_car_through_every_slot)
{
    Bed bed;
    open_bed(&bed, "maps/hairpin.ent", NULL, NS_NAMES("bots=1", "race.variant=short"));
    assert_int_equal(bed.study.sites.count, 8);
    for (int i = 0; i < 8; i++) {
        start_match(&bed, i);
        assert_between(ns_distance_2d(bed.play->bots[0].body.position,
                                      bed.study.stages[0].courses->grid[i].position),
                       0, 5);
    }
    close_bed(&bed);
}

TEST(a_clear_lap_is_driven_on_the_line_at_the_target_speed)
{
    Bed bed;
    start_alone(&bed, field("clear.json", "", ""), NULL);
    play_seconds(&bed, 60);
    assert_string_equal(recoveries_of(&bed), "");
    assert_near(metric(&bed, "crashes") + metric(&bed, "stalls"), 0, 0);
    assert_between(metric(&bed, "mean_deviation_u"), 1, 60);
    const double length_u = bed.study.stages[0].courses->lines[0].length_u;
    assert_between(length_u / nth_event(&bed, "lap", 0)->value, 570, 714);
    assert_near(metric(&bed, "mean_lap_s"), nth_event(&bed, "lap", 0)->value, 0.02);
    close_bed(&bed);
}

TEST(a_car_nosed_into_a_wall_reverses_and_rejoins)
{
    Bed bed;
    start_alone(&bed,
                field("wall.json",
                      ", {'name': 'pillar', 'min': [1052, 60, 0], 'max': [1100, 200, 200]}", ""),
                NULL);
    put_car(&bed, 0, ns_vec(1000, 100, 0), ns_vec(1, 0, 0));
    play_seconds(&bed, 60);
    assert_memory_equal(recoveries_of(&bed), "stuck_detect reverse_unwind rejoin_route none ", 46);
    assert_string_equal(nth_event(&bed, "stuck", 0)->blocker, "pillar");
    assert_near(metric(&bed, "resets"), 0, 0);
    assert_near(metric(&bed, "finishes"), 1, 0);
    close_bed(&bed);
}

static const char PEN[] = ", {'min': [920, -60, 0], 'max': [940, 60, 200]},"
                          " {'min': [1060, -60, 0], 'max': [1080, 60, 200]},"
                          " {'min': [920, -60, 0], 'max': [1080, -35, 200]},"
                          " {'min': [920, 35, 0], 'max': [1080, 60, 200]}";

TEST(a_boxed_in_car_resets)
{
    Bed bed;
    start_alone(&bed, field("pen.json", PEN, ""), NULL);
    put_car(&bed, 0, ns_vec(1000, 0, 0), ns_vec(1, 0, 0));
    play_seconds(&bed, 60);
    assert_string_equal(recoveries_of(&bed), "stuck_detect reverse_unwind rejoin_route none "
                                             "stuck_detect reverse_unwind rejoin_route none "
                                             "stuck_detect reverse_unwind emergency_reset none ");
    assert_near(metric(&bed, "stuck"), 3, 0);
    assert_near(metric(&bed, "stuck_episodes"), 1, 0);
    assert_between(metric(&bed, "stalled_s"), 5, 10);
    assert_near(metric(&bed, "finishes"), 1, 0);
    close_bed(&bed);
}

TEST(the_referee_sees_a_car_that_does_not_know_that_it_is_stuck)
{
    static const char *const SETTINGS[] = {"recovery.enabled=false", "recovery.reset_moves=false"};
    for (int i = 0; i < NS_COUNT_OF(SETTINGS); i++) {
        Bed bed;
        open_bed(&bed, field("pen.json", PEN, ""), NULL,
                 NS_NAMES("bots=1", "seconds=60", SETTINGS[i]));
        start_match(&bed, 0);
        put_car(&bed, 0, ns_vec(1000, 0, 0), ns_vec(1, 0, 0));
        play_seconds(&bed, 61);
        assert_int_equal(metric(&bed, "stuck") > 0, i == 1);
        assert_between(metric(&bed, "stalled_s"), 58, 60.1);
        assert_near(metric(&bed, "laps"), 0, 0);
        assert_between(metric(&bed, "mean_lap_s"), 120, 6000);
        close_bed(&bed);
    }
}

TEST(a_car_that_faces_the_wrong_way_turns_round)
{
    Bed bed;
    start_alone(&bed, field("clear.json", "", ""), NULL);
    put_car(&bed, 0, ns_vec(1000, 0, 0), ns_vec(-1, 0, 0));
    play_seconds(&bed, 35);
    assert_near(metric(&bed, "finishes"), 1, 0);
    assert_near(metric(&bed, "resets"), 0, 0);
    close_bed(&bed);
}

TEST(a_checkpoint_off_the_route_stops_every_lap_and_the_report_says_so)
{
    const char *path =
        field("missed.json", "",
              ", 'checkpoints': [{'number': 1, 'min': [2000, 1000, 0], 'max': [2100, 1100, 200]},"
              " {'type': 'startfinish', 'min': [0, -300, 0], 'max': [8, 300, 200]}]");
    const Run run = navsweep("run", path, "-q", "-o", scratch("missed.db"), "--repeats", "1",
                             "--set", "bots=1", "--set", "seconds=40");
    assert_contains(run.out, "8 of 8 cars of master did not finish in 40 s");
    assert_contains(run.out, "checkpoints[0]: route 0 does not pass");
    assert_string_equal(query(scratch("missed.db"), "SELECT count(*), avg(x), avg(y), avg(value) "
                                                    "FROM event_list WHERE kind = "
                                                    "'missed_checkpoint'"),
                        "8|2050.0|1050.0|1.0\n");
}

TEST(an_arm_whose_route_runs_backwards_is_warned_of)
{
    const char *backwards =
        write_json("backwards.json", "{'nodes': [{'position': [0, 0, 0]},"
                                     " {'order': 1, 'position': [-1500, 1500, 0]},"
                                     " {'order': 2, 'position': [0, 3000, 0]},"
                                     " {'order': 3, 'position': [4000, 3000, 0]},"
                                     " {'order': 4, 'position': [5500, 1500, 0]},"
                                     " {'order': 5, 'position': [4000, 0, 0]}]}");
    const char *db = RUN("backwards.db", field("clear.json", "", ""), "--try-route", backwards,
                         "--repeats", "1", "--set", "seconds=1");
    assert_contains(navsweep("report", db, "--format", "md").out,
                    "out of turn (in clear, on an arm's route file)");
}

/* A walled road, or open ground, with a route from the origin to (x, y). */
static const char *straight(const char *name, int x, int y, const char *more)
{
    return write_json(name,
                      text_of("{'nodes': [{'position': [0, 0, 0], 'targetSpeed': 400},"
                              " {'order': 1, 'position': [%d, %d, 0], 'targetSpeed': 400}]%s}",
                              x, y, more));
}

TEST(a_lap_of_a_small_slanting_track_has_to_be_driven)
{
    Bed bed;
    open_bed(&bed,
             straight("small.json", 800, 800,
                      ", 'solids': [{'min': [-4000, -4000, -64], 'max': [4000, 4000, 0]}]"),
             NULL, NS_NAMES("bots=8"));
    start_match(&bed, 0);
    play_seconds(&bed, 120);
    assert_true(count_events(&bed, "lap") >= 8);
    for (int i = 0; i < count_events(&bed, "lap"); i++) {
        assert_between(nth_event(&bed, "lap", i)->value, 3, 120);
    }
    close_bed(&bed);
}

TEST(eight_cars_lap_two_nodes_and_miss_no_gate)
{
    Bed bed;
    open_bed(&bed, straight("two.json", 3000, 0, ""), NULL, NS_NAMES("bots=8"));
    start_match(&bed, 0);
    play_seconds(&bed, 200);
    assert_near(metric(&bed, "finishes"), 8, 0);
    assert_near(metric(&bed, "missed_checkpoints"), 0, 0);
    close_bed(&bed);
}

TEST(a_car_that_goes_to_and_fro_at_a_wall_misses_no_checkpoint)
{
    Bed bed;
    start_alone(&bed,
                field("shut.json", ", {'min': [1000, -1500, 0], 'max': [1100, 4500, 200]}", ""),
                "recovery.reset_moves=false");
    play_seconds(&bed, 590);
    assert_true(metric(&bed, "stuck") > 50);
    assert_near(metric(&bed, "missed_checkpoints"), 0, 0);
    close_bed(&bed);
}

TEST(no_car_is_reset_as_it_races_on_in_a_pack)
{
    Bed bed;
    open_bed(&bed,
             write_json("square.json", "{'nodes': [{'position': [0, 0, 0]},"
                                       " {'order': 1, 'position': [3000, 0, 0]},"
                                       " {'order': 2, 'position': [3000, 3000, 0]},"
                                       " {'order': 3, 'position': [0, 3000, 0]}]}"),
             NULL, NS_NAMES("bots=30"));
    start_match(&bed, 0);
    play_seconds(&bed, 100);
    assert_true(metric(&bed, "recoveries") >= 10);
    assert_between(metric(&bed, "resets"), 0, 2);
    close_bed(&bed);
}

TEST(a_car_has_rejoined_when_it_is_on_the_safe_line)
{
    Bed bed;
    open_bed(&bed,
             write_ring("lanes.json", "",
                        ", 'nodes': [{'position': [1100, -1500, 0], 'width': 1400},"
                        " {'order': 1, 'position': [1100, 1900, 0], 'width': 1400},"
                        " {'pathId': 1, 'position': [1100, -1500, 0]},"
                        " {'pathId': 1, 'order': 1, 'position': [1100, 1900, 0]},"
                        " {'pathId': 2, 'position': [1600, -1500, 0]},"
                        " {'pathId': 2, 'order': 1, 'position': [1600, 1900, 0]}],"
                        " 'checkpoints': [{'type': 'finish', 'min': [800, 1800, 0],"
                        " 'max': [2000, 1810, 99]}]"),
             NULL, NS_NAMES("bots=1", "rally.speed_factor=0.4"));
    start_match(&bed, 0);
    put_car(&bed, 0, ns_vec(1550, -1450, 0), ns_vec(0, 1, 0));
    play_seconds(&bed, 30);
    assert_contains(recoveries_of(&bed), "rejoin_route none ");
    assert_near(metric(&bed, "resets"), 0, 0);
    close_bed(&bed);
}

TEST(a_long_grid_behind_a_sprint_fits_and_is_on_the_route)
{
    Bed bed;
    open_bed(&bed,
             straight("sprint.json", 5400, 5400,
                      ", 'checkpoints': [{'type': 'finish', 'min': [5200, 5200, 0],"
                      " 'max': [5600, 5600, 200]}]"),
             NULL, NS_NAMES("bots=30"));
    start_match(&bed, 0);
    play_seconds(&bed, 1.4);
    assert_string_equal(recoveries_of(&bed), "");
    play_seconds(&bed, 60);
    assert_near(metric(&bed, "finishes"), 30, 0);
    close_bed(&bed);
}

TEST(a_car_that_falls_is_put_back_at_its_last_checkpoint)
{
    Bed bed;
    start_alone(&bed, field("clear.json", "", ""), NULL);
    play_seconds(&bed, 14);
    ns_car_place(bed.play, ns_play_bot(bed.play, 0), ns_vec(9000, 0, 0), ns_vec(1, 0, 0));
    play_seconds(&bed, 60);
    assert_string_equal(nth_event(&bed, "fall_death", 0)->cause, "void");
    assert_between(nth_event(&bed, "respawn", 0)->position.x, 3000, 5600);
    assert_near(metric(&bed, "finishes"), 1, 0);
    close_bed(&bed);
}

TEST(a_dry_tank_ends_a_race)
{
    Bed bed;
    start_alone(&bed, field("clear.json", "", ""), "car.fuel_per_s=500");
    play_seconds(&bed, 60);
    assert_near(metric(&bed, "out_of_fuel"), 1, 0);
    const NsVec3 at_rest = bed.play->bots[0].body.position;
    play_seconds(&bed, 60);
    assert_near(ns_distance(at_rest, bed.play->bots[0].body.position), 0, 1);
    assert_near(metric(&bed, "finishes"), 0, 0);
    close_bed(&bed);
}

TEST(what_cannot_be_raced_is_refused_with_the_reason)
{
    const char *track = field("clear.json", "", "");
    write_deep("cut/ghosts/cut_tl0_rev0_1.ghost",
               "map cut\ntrack_length 0\ntrack_reversed 0\n0 1\n");
    const struct {
        const char *path, *setting, *reason;
    } cases[] = {{track, "race.variant=long-reversed", "neither"},
                 {track, "props.scatter=3", "place them in an overlay"},
                 {track, "follower=master", "cannot play race"},
                 {straight("aloft.json", 800, 800,
                           ", 'solids': [{'min': [-999, -999, -2000], 'max': [999, 999, -1500]}]"),
                  "bots=1", "no floor with room for a car"},
                 {write_ring("cut/cut.json", "", ""), "bots=1", "cut_tl0_rev0_1.ghost: line 4"},
                 {"maps/pit.json", "mode=race", "neither"},
                 {"maps/pit.json", "follower=rally", "does not fit"},
                 {write_json("variant.json", "{'maps': [{'file': 'clear.json', 'variant': 'long'}],"
                                             " 'mode': 'trips'}"),
                  "bots=1", "only a race has variants"}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        const Run run =
            navsweep("run", cases[i].path, "--set", cases[i].setting, "-o", scratch("no.db"));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i].reason);
    }
}

RUN_TESTS(CASE(eight_cars_finish_three_laps_of_every_variant),
          CASE(eight_cars_finish_three_laps_on_ghosts_alone),
          CASE(a_target_speed_cuts_the_crashes_at_the_hairpin),
          CASE(the_same_route_in_another_file_is_the_same_race),
          CASE(the_sweep_takes_a_car_through_every_slot),
          CASE(a_clear_lap_is_driven_on_the_line_at_the_target_speed),
          CASE(a_car_nosed_into_a_wall_reverses_and_rejoins), CASE(a_boxed_in_car_resets),
          CASE(the_referee_sees_a_car_that_does_not_know_that_it_is_stuck),
          CASE(a_car_that_faces_the_wrong_way_turns_round),
          CASE(a_checkpoint_off_the_route_stops_every_lap_and_the_report_says_so),
          CASE(a_car_that_falls_is_put_back_at_its_last_checkpoint), CASE(a_dry_tank_ends_a_race),
          CASE(a_variants_only_ghost_is_skipped_and_the_others_are_raced),
          CASE(no_car_is_reset_as_it_races_on_in_a_pack),
          CASE(a_car_has_rejoined_when_it_is_on_the_safe_line),
          CASE(eight_cars_lap_two_nodes_and_miss_no_gate),
          CASE(a_car_that_goes_to_and_fro_at_a_wall_misses_no_checkpoint),
          CASE(a_slow_ghost_is_lapped_within_15_percent_of_its_time),
          CASE(an_arm_whose_route_runs_backwards_is_warned_of),
          CASE(a_lap_of_a_small_slanting_track_has_to_be_driven),
          CASE(a_long_grid_behind_a_sprint_fits_and_is_on_the_route),
          CASE(what_cannot_be_raced_is_refused_with_the_reason))

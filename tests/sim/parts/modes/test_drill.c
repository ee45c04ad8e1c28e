/* The mode drill: what it sets up, how it judges, and its JSON. */
#include <string.h>

#include "nav/formats/doors.h"
#include "sim/parts/modes/drill/json.h"
#include "sim/study/scenario_file.h"
#include "sim/tools/shrink/drill_file.h"
#include "tests/support/support.h"

#define LEAF "scenarios/door-leaf-drill.json"
#define DB scratch("drill.db")

/* A yard with a thin wall along y = 200, and a drop beyond x = 1200. */
static const char *write_drill(const char *top, const char *drill)
{
    write_json("yard.json", "{'solids': [{'min': [0, 0, -16], 'max': [1200, 400, 0]},"
                            " {'name': 'fence', 'min': [0, 200, 0], 'max': [600, 202, 200]}]}");
    return write_json(
        "drill.json",
        text_of("{'maps': ['yard.json'], 'arms': ['master'], %s 'drill': {%s}}", top, drill));
}

#define WALK "'bots': [{'position': [100, 100, 0], 'orders': [{'to': [1000, 100, 0]}]}]"
#define SPOT "'spot': [400, 100, 0], "

static NsDrillResult play(const Bed *bed, int match)
{
    const NsMatchSpec spec = ns_study_match(&bed->study, match).spec;
    return ns_drill_play(bed->study.drill, &spec, spec.seed);
}

static NsDrillResult play_file(const char *path)
{
    Bed bed;
    open_bed(&bed, path, NULL, NULL);
    const NsDrillResult result = play(&bed, 0);
    close_bed(&bed);
    return result;
}

static double mean_of(const char *metric, const char *arm)
{
    return strtod(query(DB, text_of("SELECT avg(value) FROM metric_list WHERE metric = '%s' AND "
                                    "arm = '%s'",
                                    metric, arm)),
                  NULL);
}

TEST(the_gate_fails_the_arm_that_leans_on_the_leaf)
{
    const Run run = navsweep("run", LEAF, "-o", DB, "--force", "--arms", "re-check,master",
                             "--gate", "--repeats", "30");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "master, failures: fail");
    assert_between(mean_of("failures", "master"), 0.7, 1);
    assert_between(mean_of("failures", "re-check"), 0, 0.1);
    assert_int_equal(navsweep("replay", DB, "--match", "2").status, 0);
}

TEST(every_walker_gets_by_in_the_open)
{
    const Run run =
        navsweep("run", write_drill("", SPOT WALK), "-o", DB, "--force", "--repeats", "3", "--arms",
                 "master,funnel-portal,funnel-dynamic,detour-corridor,detour-crowd");
    assert_int_equal(run.status, 0);
    assert_string_equal(
        query(DB, "SELECT count(*), sum(value) FROM metric_list WHERE metric = 'failures'"),
        "15|0.0\n");
    assert_string_equal(query(DB, "SELECT count(*) FROM event_list WHERE kind = 'arrival'"),
                        "15\n");
}

TEST(a_fights_keys_displace_a_walker_whatever_steers_it)
{
    Bed bed;
    open_bed(&bed,
             write_drill("", SPOT
                         "'jitter_u': 0, 'jitter_degrees': 0, 'bots': [{'position': [700, 100, 0],"
                         " 'orders': [{'to': [1150, 100, 0]}], 'fights': [{'seconds': 1,"
                         " 'enemy': [9000, 100, 0], 'keys': 'L L L L L L L L L L'}]}]"),
             "master,funnel-dynamic,detour-corridor,detour-crowd", NULL);
    for (int arm = 0; arm < bed.scenario.arms.count; arm++) {
        start_match(&bed, arm);
        play_seconds(&bed, 1);
        assert_between(bed.play->bots[0].body.position.y, 130, 230);
    }
    close_bed(&bed);
}

/* The bot is sent on, but the test holds it back at `x`. */
static NsDrillResult play_halting_at(const char *path, float x)
{
    Bed bed;
    open_bed(&bed, path, NULL, NULL);
    start_match(&bed, 0);
    NsBot *bot = ns_play_bot(bed.play, 0);
    do {
        if (bot->body.position.x >= x) {
            bot->body.position.x = x;
            bot->body.velocity = ns_vec(0.0f, 0.0f, 0.0f);
        }
    } while (step_match(&bed));
    const NsDrillResult result = *ns_drill_result(bed.match);
    close_bed(&bed);
    return result;
}

TEST(an_arm_cannot_pass_by_stopping_short_or_by_keeping_quiet)
{
    NsDrillResult result = play_halting_at(write_drill("", SPOT WALK), 150.0f);
    assert_true(result.failed && !result.at_spot);
    /* Too brief for it to be held. */
    result =
        play_halting_at(write_drill("'seconds': 4,", "'failure': 'fell_off', " SPOT WALK), 350.0f);
    assert_true(result.failed && !result.at_spot);
    assert_false(play_file(scratch("drill.json")).failed);
    /* A stall is logged only when it ends, so this one is judged by position alone. */
    Bed bed;
    open_bed(&bed, write_drill("", "'failure': 'stall', " SPOT WALK), NULL, NULL);
    start_match(&bed, 0);
    while (!ns_drill_result(bed.match)->at_spot && step_match(&bed)) {
        ns_play_bot(bed.play, 0)->body.position.x =
            ns_min(ns_play_bot(bed.play, 0)->body.position.x, 400.0f);
    }
    assert_true(ns_drill_result(bed.match)->at_spot && !ns_drill_result(bed.match)->has_event);
    close_bed(&bed);
}

TEST(a_push_over_the_edge_is_a_death_there_and_a_failure_anywhere)
{
    static const char PUSHED[] =
        "'failure': 'fall_death', 'spot': %s, 'radius_u': 600, 'bots': [{'position': [900, 40, 0],"
        " 'orders': [{'to': [1150, 40, 0]}], 'pushes': [{'at_s': 0.5, 'velocity': [0, -900, "
        "200]}]}]";
    NsDrillResult result = play_file(write_drill("", text_of(PUSHED, "[1100, -400, -530]")));
    assert_true(result.has_event && result.failed);
    assert_string_equal(result.event.cause, "void");
    result = play_file(write_drill("", text_of(PUSHED, "[100, 100, 0]")));
    assert_true(result.failed && !result.at_spot);
}

TEST(jitter_is_alike_for_all_arms_and_never_crosses_a_wall_or_an_edge)
{
    Bed bed;
    open_bed(&bed,
             write_drill("", SPOT "'jitter_u': 100, 'bots': [{'position': [20, 180, 0], 'orders': "
                                  "[{'to': [1000, 100, 0]}]}]"),
             "master,funnel-dynamic", NULL);
    int moved = 0;
    for (int pair = 0; pair < 40; pair++) {
        NsVec3 starts[2];
        for (int arm = 0; arm < 2; arm++) {
            const NsMatchSpec spec = ns_study_match(&bed.study, 2 * pair + arm).spec;
            NsMatch *match = ns_match_create(&spec);
            starts[arm] = ns_match_play(match)->bots[0].body.position;
            ns_match_destroy(match);
        }
        assert_true(ns_within(starts[0], starts[1], 0.0f));
        assert_between(starts[0].x, -16, 120);
        assert_between(starts[0].y, 80, 184);
        assert_between(starts[0].z, 0, 0.1);
        moved += !ns_within(starts[0], ns_vec(20.0f, 180.0f, 0.0f), 1.0f);
    }
    assert_between(moved, 30, 40);
    close_bed(&bed);
}

TEST(a_route_cost_sends_master_the_other_way_round)
{
    write_json("ring.json",
               "{'bake': {'area_size': 100}, 'solids': [{'min': [0, 0, -16], 'max': [900, 600, 0]},"
               " {'min': [200, 100, 0], 'max': [700, 400, 200]}]}");
    for (int cost = 0; cost < 2; cost++) {
        Bed bed;
        open_bed(&bed,
                 write_json(
                     "costs.json",
                     text_of("{'maps': ['ring.json'], 'seconds': 4, 'drill': {'spot': [450, 50, 0],"
                             " 'route_costs': [{'position': [450, 50, 0], 'cost': %d}],"
                             " 'bots': [{'position': [100, 100, 0], 'orders': [{'to': [800, 100, "
                             "0], 'route': 'safest'}]}]}}",
                             cost * 100000)),
                 "master", NULL);
        start_match(&bed, 0);
        play_seconds(&bed, 3);
        assert_int_equal(bed.play->bots[0].body.position.y > 300.0f, cost);
        close_bed(&bed);
    }
}

TEST(doors_and_props_stand_as_the_drill_says)
{
    Bed bed;
    write_json("hall.json", "{'solids': [{'min': [0, 0, -16], 'max': [1200, 400, 0]}],"
                            " 'props': [{'position': [800, 300, 0], 'size': [32, 32, 32]}]}");
    open_bed(&bed,
             write_json("stood.json",
                        "{'maps': ['hall.json'], 'drill': {" SPOT WALK
                        ", 'moved_props': [{'prop': 0, 'position': [700, 200, 0]}]}}"),
             "master", NULL);
    NsShape leaf = {0};
    ns_shape_add_box(&leaf, ns_box(ns_vec(-1, 0, 0), ns_vec(1, 56, 108)));
    ns_map_add_door(&bed.study.maps[0],
                    &(NsDoorSpec){.name = "leaf",
                                  .shape = &leaf,
                                  .origin = {500, 300, 0},
                                  .swing = {0, 90, 0},
                                  .door = {.either_way = true, .opening_s = 0.9f}});
    NS_PUSH(bed.study.maps[0].door_numbers, ((NsDoorNumber){0, NS_NO_INDEX}));
    ns_shape_free(&leaf);
    for (int way = -1; way <= 1; way++) {
        NsDrill drill = *bed.study.drill;
        const NsDrillDoor door = {0, (float)way};
        drill.doors = &door;
        drill.door_count = 1;
        NsMatchSpec spec = ns_study_match(&bed.study, 0).spec;
        spec.situation = &drill;
        NsMatch *match = ns_match_create(&spec);
        ns_match_step(match);
        const NsScene *scene = &ns_match_play(match)->scene;
        assert_near(ns_box_centre(scene->moving.items[0].volume.bounds).x, 500 - 28 * way, 0.1);
        assert_near(ns_box_centre(scene->boxes[0]).x, 700, 0.1);
        ns_match_destroy(match);
    }
    close_bed(&bed);
}

static uint64_t digest_of(const NsMatchSpec *spec)
{
    NsOutcome outcome;
    ns_match_run(spec, NULL, &outcome);
    free(outcome.events.items);
    return outcome.digest;
}

static float draw(NsRandom *random, float low, float high)
{
    return ns_random_between(random, low, high);
}

static NsVec3 draw_place(NsRandom *random)
{
    const float x = draw(random, 650, 1100);
    return ns_vec(x, draw(random, 50, 350), 0.0f);
}

TEST(a_saved_drill_plays_as_the_struct_did)
{
    write_drill("", SPOT WALK);
    Bed source;
    open_bed(&source,
             write_json(
                 "source.json",
                 "{'mode': 'trips', 'seed': 7, 'maps': ['yard.json'], 'sweep': {'spawns': 1},"
                 " 'set': {'props.scatter': 3, 'shoves.per_minute': 60, 'avoid.interval_s': 0.3},"
                 " 'arms': [{'name': 'master', 'set': {'follow.goal_tolerance_u': 30}}, 're-check',"
                 "  {'name': 'off', 'set': {'recheck.enabled': false, 'recheck.guard_feet_u': 48}},"
                 "  {'name': 'plain', 'set': {}}, 'reseeded']}"),
             NULL, NULL);
    for (int round = 0; round < 4; round++) {
        NsRandom random = ns_random_stream(1, "drill", round, 0);
        const uint8_t keys[] = {NS_KEY_LEFT, 0, NS_KEY_FORWARD | NS_KEY_RIGHT};
        NsDrillOrder orders[2] = {
            {.order = {.go = true, .route = NS_ROUTE_SAFEST, .skip_ahead = true}, .arrival_u = 20},
            {.cue = {.at_s = 1.5f}, .order = {.go = true}, .amends_order = round % 2 == 0}};
        orders[0].order.destination = draw_place(&random);
        orders[1].order.destination = draw_place(&random);
        const NsDrillPush push = {{.at_s = draw(&random, 0, 2)}, {50.5f, -30.25f, 0.0f}};
        const NsDrillFight fight = {{.at_s = 0.3f}, 1.0f,           draw_place(&random),
                                    true,           round % 2 == 0, round > 1,
                                    keys,           round};
        NsDrillBot bot = {.class_index = round % 3,
                          .weapon = round,
                          .number = round,
                          .speed_factor = 0.8f,
                          .carries_ghost = true,
                          .orders = orders,
                          .pushes = &push,
                          .fights = &fight,
                          .order_count = 2,
                          .push_count = 1,
                          .fight_count = 1};
        bot.position = draw_place(&random);
        bot.facing_degrees = draw(&random, -180, 180);
        const NsDrill drill = {.bots = &bot,
                               .bot_count = 1,
                               .seconds = 3,
                               .clock_s = 42,
                               .jitter_u = 3,
                               .radius_u = 50};
        NsError error;
        assert_true(ns_drill_check(&drill, &source.study.stages[0], &error));
        cJSON *scenario = ns_drill_scenario(&drill, &source.study, 0, NULL);
        FILE *out = fopen(scratch("saved.json"), "w");
        ns_scenario_print(out, scenario, scratch("."));
        fclose(out);
        cJSON_Delete(scenario);
        const char *text = read_text(scratch("saved.json"));
        assert_contains(text, "\"maps\": [\"./yard.json\"]");
        assert_contains(text, "\"set\": {\"avoid.interval_s\": 0.3}");
        Bed saved;
        open_bed(&saved, scratch("saved.json"), NULL, NULL);
        assert_int_equal(saved.study.drill->prop_count, 3);
        for (int arm = 0; arm < source.scenario.arms.count; arm++) {
            const NsMatchSpec original = ns_study_match(&source.study, arm).spec;
            const NsMatchSpec read = ns_study_match(&saved.study, arm).spec;
            NsSettings settings;
            const NsMatchSpec direct = ns_drill_spec(&drill, &original, original.seed, &settings);
            assert_int_equal(digest_of(&read), digest_of(&direct));
            assert_memory_equal(read.settings->values + NS_SET_BODY_COLLIDE,
                                settings.values + NS_SET_BODY_COLLIDE,
                                (NS_SETTINGS_MAX - NS_SET_BODY_COLLIDE) * sizeof(double));
        }
        close_bed(&saved);
    }
    close_bed(&source);
}

TEST(a_y_up_map_in_metres_keeps_its_own_coordinates)
{
    const NsMap map = {.frame = {.unit_u = 40.0f, .y_up = true}};
    NsGame game;
    ns_game_built_in(&game, NS_DEFAULT_PROFILE);
    NsError error;
    NsJson json = {
        "drill",
        cJSON_Parse(
            "{\"failure\":\"stuck\",\"spot\":[1.5,2,-3.25],\"bots\":[{\"position\":[0.1,0,2],"
            "\"orders\":[{\"to\":[4,0,1]}]}],\"props\":[{\"name\":\"box\",\"position\":[1,0,1],"
            "\"size\":[1,2,0.5]}]}"),
        &error, false, NULL};
    NsArena arena = {0};
    const NsDrill drill = ns_drill_read(&json, json.root, &game, map.frame, &arena);
    assert_true(ns_within(drill.spot, ns_vec(60.0f, 130.0f, 80.0f), 0.0f));
    assert_true(ns_within(drill.props[0].hull.max, ns_vec(20.0f, 10.0f, 80.0f), 0.0f));
    cJSON *written = ns_drill_to_json(&drill, &(NsStage){.map = &map});
    assert_true(cJSON_Compare(written, json.root, true));
    cJSON_Delete(written);
    assert_true(ns_json_close(&json));
    ns_arena_free(&arena);
}

TEST(a_bad_drill_is_refused_with_the_place_and_the_cause)
{
#define BOT(keys)                                                                                  \
    SPOT "'bots': [{'position': [100, 100, 0], 'orders': [{'to': [9, 9, 0]}], " keys "}]"
    static const char *const CASES[][3] = {
        {"", WALK, "\"spot\""},
        {"", SPOT "'bots': []", "drill.bots: expected a list"},
        {"", SPOT "'bots': [{'position': [100, 100, 0]}]", "drill.bots[0]: the first bot"},
        {"", SPOT "'failure': 'crash', " WALK, "drill.failure"},
        {"", BOT("'class': 9"), "drill.bots[0].class"},
        {"", BOT("'pushes': [{'velocity': [1, 2]}]"), "drill.bots[0].pushes[0].velocity"},
        {"", BOT("'pushes': [{'within_u': 5, 'velocity': [1, 2, 0]}]"), "needs \"near\""},
        {"", BOT("'fights': [{'seconds': 1, 'keys': 'L X'}]"), "fights[0].keys: expected a word"},
        {"", SPOT "'doors': [{'door': 0}], " WALK, "doors[0].door: yard has 0 doors"},
        {"", SPOT "'moved_props': [{'prop': 0, 'position': [0, 0, 0]}], " WALK, "has 0 props"},
        {"", SPOT "'props': [{'position': [100, 100, 0], 'size': [200, 200, 99]}], " WALK,
         "bots[0].position: there is no room"},
        {"", SPOT "'bots': [{'position': [5000, 0, 0], 'orders': [{'stay': true}]}]", "no ground"},
        {"'mode': 'ctg',", SPOT WALK, "cannot be played in the mode ctg"},
        {"'bots': 3,", SPOT WALK, "the drill has 1"},
        {"'sweep': {'spawns': 3},", SPOT WALK, "no spawns to sweep"},
    };
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const Run run = navsweep("run", write_drill(CASES[i][0], CASES[i][1]), "-o", DB, "--force");
        assert_contains(run.err, CASES[i][2]);
        assert_contains(run.err, "drill.json");
        assert_int_equal(run.status, 2);
    }
    assert_contains(navsweep("run", scratch("yard.json"), "--set", "mode=drill").err,
                    "needs a scenario with a \"drill\"");
}

RUN_TESTS(CASE(the_gate_fails_the_arm_that_leans_on_the_leaf),
          CASE(every_walker_gets_by_in_the_open),
          CASE(a_fights_keys_displace_a_walker_whatever_steers_it),
          CASE(an_arm_cannot_pass_by_stopping_short_or_by_keeping_quiet),
          CASE(a_push_over_the_edge_is_a_death_there_and_a_failure_anywhere),
          CASE(jitter_is_alike_for_all_arms_and_never_crosses_a_wall_or_an_edge),
          CASE(a_route_cost_sends_master_the_other_way_round),
          CASE(doors_and_props_stand_as_the_drill_says),
          CASE(a_saved_drill_plays_as_the_struct_did),
          CASE(a_y_up_map_in_metres_keeps_its_own_coordinates),
          CASE(a_bad_drill_is_refused_with_the_place_and_the_cause))

/* The tools on maps with movers and water, as played by default. */
#include "tests/support/pages.h"
#include "tests/support/quake3_levels.h"
#include "tests/support/runs.h"

#define DB scratch("level.db")

enum { WALK = 2, LEDGE = 7, JUMP_PAD = 18 };

static const char *mill(void)
{
    return write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
}

/* Nothing calls this lift, so bots wait at it for ever. */
static const char *mill_with_dead_lift(void)
{
    Q3Map map = Q3_MILL;
    map.entities = "{'classname' 'worldspawn'}"
                   "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                   "{'classname' 'ammo_slugs' 'origin' '650 40 224' 'wait' '1'}"
                   "{'classname' 'func_plat' 'model' '*3' 'height' '200' 'targetname' 'never'}";
    return write_q3("dead", &map, &Q3_MILL_MESH);
}

static const char *pool_with_high_banks(const Q3Mesh *mesh)
{
    Q3Map map = Q3_POOL;
    map.brushes[3].box.max.z = -60;
    return write_q3("pool", &map, mesh);
}

static Run play(const char *map)
{
    const Run run = run_to("level.db", map, "--force", "--set", "bots=1", "--set", "seconds=40",
                           "--repeats", "1", "--full");
    check_success(run);
    return run;
}

static const char *first_event(const char *kind)
{
    const char *sql = text_of("SELECT min(event_id) FROM event_list WHERE kind = '%s'", kind);
    return text_of("%ld", strtol(query(DB, sql), NULL, 10));
}

static double number_in(Run run, const char *key)
{
    cJSON *root = cJSON_Parse(run.out);
    assert_non_null(root);
    const double number = number_at(root, key);
    cJSON_Delete(root);
    return number;
}

TEST(map_info_counts_movers_liquids_and_items)
{
    const Run run = navsweep("map", "info", mill(), "--format", "json");
    assert_near(number_in(run, "movers"), 3, 0);
    assert_near(number_in(run, "doors"), 1, 0);
    assert_near(number_in(run, "items"), 2, 0);
    const char *pool = write_q3("pool", &Q3_POOL, &Q3_POOL_MESH);
    assert_near(number_in(navsweep("map", "info", pool, "--format", "json"), "liquids"), 1, 0);
}

TEST(plots_and_reports_draw_movers_and_water)
{
    const char *plot = navsweep("map", "plot", mill()).out;
    const char *const *parts =
        NS_NAMES("func_plat *3, at rest", "func_plat *3, where it goes", "func_door *1, at rest",
                 "func_button *2", "which fires func_door *1", "ride from area 3 to area 5",
                 ">ride on a lift or a platform<", "ammo_slugs");
    for (; *parts != NULL; parts++) {
        assert_contains(plot, *parts);
    }
    plot = navsweep("map", "plot", write_q3("pool", &Q3_POOL, &Q3_POOL_MESH)).out;
    assert_contains(plot, "<title>water, at heights from -200 to -8");
    assert_contains(plot, "swim from area 2 to area 3");

    play(mill_with_dead_lift());
    const char *page = navsweep("report", DB, "--format", "html").out;
    assert_contains(page, "\"lift\"");
    assert_null(strstr(page, "\"water\""));
}

TEST(the_viewer_has_where_each_mover_is)
{
    play(mill());
    const char *page = navsweep("replay", DB, "--match", "1", "--format", "html").out;
    cJSON *data = viewer_data(page);
    const cJSON *take = ns_json_get(ns_json_get(data, "recording"), "takes")->child;
    int moving = 0;
    for (const cJSON *series = ns_json_get(take, "moving")->child; series != NULL;
         series = series->next) {
        /* One that stood still would have one short record. */
        moving += strlen(series->valuestring) > 30;
    }
    assert_int_equal(moving, 3);
    cJSON_Delete(data);
}

TEST(a_stall_at_a_lift_is_blamed_on_it_and_shrinks)
{
    const char *map = mill_with_dead_lift();
    assert_contains(play(map).out, "lift, door or other mover");
    assert_string_equal(query(DB, "SELECT DISTINCT kind, cause, blocker FROM event_list"
                                  " WHERE kind IN ('stall', 'episode') ORDER BY kind"),
                        "episode|mover|func_plat *3\nstall|mover|func_plat *3\n");
    assert_contains(navsweep("spots", DB).out, "1. dead: func_plat *3 (mover)");
    const char *stall = first_event("stall");
    assert_contains(navsweep("explain", DB, "--event", stall, "--format", "json").out,
                    "It was \\\"func_plat *3\\\"");
    check_success(navsweep("shrink", DB, "--event", stall, "-o", scratch("lift.json")));
    assert_contains(read_text(scratch("lift.json")), "\"arms\": [\"quake3\"]");
}

TEST(a_bot_that_cannot_climb_out_has_the_water_named)
{
    play(pool_with_high_banks(&Q3_POOL_MESH));
    assert_string_equal(query(DB, "SELECT DISTINCT kind, cause, blocker FROM event_list"
                                  " WHERE kind IN ('stall', 'episode') ORDER BY kind"),
                        "episode|water|water\nstall|water|water\n");
    /* A drill has the map's water too. */
    check_success(
        navsweep("shrink", DB, "--event", first_event("stall"), "-o", scratch("pool.json")));
}

static Run run_drill(const char *map, const char *from, const char *to, const char *keys)
{
    return run_to("level.db",
                  write_json("drill.json",
                             text_of("{'maps': ['%s'], 'seconds': 4, 'sweep': {'repeats': 2},"
                                     " 'set': {'quake3.presses_buttons': false}, 'drill': {"
                                     " 'spot': [%s], 'jitter_u': 0, %s 'bots': [{'position': [%s],"
                                     " 'orders': [{'to': [%s]}]}]}}",
                                     map, from, keys, from, to)),
                  "--force");
}

static bool arrives(const char *map, const char *from, const char *to, const char *keys)
{
    check_success(run_drill(map, from, to, keys));
    return strcmp(query(DB, "SELECT count(*) FROM event_list WHERE kind = 'arrival'"), "2\n") == 0;
}

/* A floor that waits to be fired has no number, and a door of another type of game has one. */
TEST(a_drill_knows_a_door_by_the_number_that_it_had_in_0_2_0)
{
    Q3Map level = Q3_MILL;
    level.entities = text_of("{'classname' 'worldspawn'}"
                             "{'classname' 'func_door' 'model' '*5' 'targetname' 'hatch'}"
                             "{'classname' 'func_door' 'model' '*6' 'notfree' '1'}%s",
                             strchr(Q3_MILL.entities, '}') + 1);
    level.brushes[11] = (Q3Brush){{{-300, -50, 400}, {-200, 50, 408}}, .model = 5};
    level.brushes[12] = (Q3Brush){{{-100, -50, 400}, {-92, 50, 480}}, .model = 6};
    const char *map = write_q3("doors", &level, &Q3_MILL_MESH);
    assert_false(arrives(map, "-60, 0, 0", "90, 0, 0", ""));
    assert_false(arrives(map, "-60, 0, 0", "90, 0, 0", "'doors': [{'door': 0}],"));
    assert_true(arrives(map, "-60, 0, 0", "90, 0, 0", "'doors': [{'door': 1}],"));
    assert_true(arrives(map, "-60, 0, 0", "90, 0, 0", "'doors': [{'door': 1, 'open': 0.5}],"));
    check_refused(run_drill(map, "-60, 0, 0", "90, 0, 0", "'doors': [{'door': 2}],"),
                  "doors[0].door: doors has 2 doors");
}

TEST(a_drill_may_start_with_a_mover_under_way)
{
    const char *map = mill_with_dead_lift();
    assert_false(arrives(map, "365, 0, 100", "500, 0, 200", ""));
    assert_true(arrives(map, "365, 0, 101", "500, 0, 200",
                        "'movers': [{'mover': 0, 'phase': 'going', 'elapsed_s': 0.5}],"));
    check_refused(run_drill(map, "0, 0, 0", "90, 0, 0", "'movers': [{'mover': 1}],"),
                  "movers[0].mover: dead has 1 movers");
    check_refused(run_drill(map, "0, 0, 0", "90, 0, 0", "'movers': [{'mover': 0, 'corner': 1}],"),
                  "movers[0].corner");
}

TEST(map_check_swims_rides_and_presses_buttons)
{
    const char *maps[] = {mill(), write_q3("pool", &Q3_POOL, &Q3_POOL_MESH)};
    for (int i = 0; i < NS_COUNT_OF(maps); i++) {
        const Run run = navsweep("map", "check", maps[i], "--format", "json");
        assert_between(number_in(run, "links_walked"), 4, 7);
        assert_near(number_in(run, "failed_link") + number_in(run, "shut_door"), 0, 0);
    }
    /* Only quake3 heeds this setting. */
    assert_contains(navsweep("map", "check", mill(), "--set", "quake3.presses_buttons=false").out,
                    "cause door  blocker func_door *1");
    assert_contains(navsweep("map", "check", mill_with_dead_lift()).out, "blocker func_plat *3");
}

TEST(map_check_names_a_door_that_nothing_opens)
{
    Q3Map level = Q3_MILL;
    level.entities = "{'classname' 'worldspawn'}"
                     "{'classname' 'func_door' 'model' '*1' 'targetname' 'gate' 'angle' '-1'}"
                     "{'classname' 'func_plat' 'model' '*3' 'height' '200'}";
    const Run run = navsweep("map", "check", write_q3("shut", &level, &Q3_MILL_MESH), "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "shut_door  area 2");
    assert_contains(run.out, "cause nothing opens it  blocker func_door *1");
}

TEST(map_check_says_where_bots_cannot_get_out_of_water)
{
    const char *findings = navsweep("map", "check", pool_with_high_banks(&Q3_POOL_MESH)).out;
    assert_contains(strstr(findings, "failed_link  area 2  to 3"), "cause water");
    Q3Mesh no_way_out = Q3_POOL_MESH;
    no_way_out.links[1] = (Q3Link){1, 3, WALK, {0, 0, 0}, {310, 0, 0}};
    no_way_out.links[2] = (Q3Link){3, 1, WALK, {300, 0, 0}, {-10, 0, 0}};
    findings = navsweep("map", "check", pool_with_high_banks(&no_way_out)).out;
    assert_contains(strstr(findings, "trap  area 2"), "cause water");
}

TEST(a_loop_is_a_spot_and_is_explained_and_shrunk)
{
    /* The pad throws the bot straight up, short of the deck, again and again. */
    const Q3Map level = {.entities = "{'classname' 'worldspawn'}"
                                     "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                                     "{'classname' 'ammo_slugs' 'origin' '500 0 824' 'wait' '1'}"
                                     "{'classname' 'trigger_push' 'model' '*1' 'target' 'top'}"
                                     "{'classname' 'target_position' 'targetname' 'top'"
                                     " 'origin' '100 0 500'}",
                         .brushes = {{.box = {{-415, -115, -16}, {215, 115, 0}}},
                                     {.box = {{215, -115, -16}, {715, 115, 800}}},
                                     {{{0, -115, 0}, {215, 115, 8}}, .model = 1}}};
    const Q3Mesh mesh = {
        .areas = {{-400, 0, .z = 0}, {0, 200, .z = 0, .contents = 128}, {200, 700, .z = 800}},
        .links = {{1, 2, WALK, {0, 0, 0}, {5, 0, 0}},
                  {2, 3, JUMP_PAD, {100, 0, 0}, {300, 0, 800}},
                  {3, 1, LEDGE, {200, 0, 800}, {-50, 0, 0}}}};
    play(write_q3("bounce", &level, &mesh));
    assert_contains(navsweep("spots", DB).out, "bounce: trigger_push *1 (jump_pad)");
    const char *loop = first_event("no_progress");
    const char *story = navsweep("explain", DB, "--event", loop).out;
    assert_contains(story, "a loop.");
    assert_contains(story, "by the jump pad \"trigger_push *1\"");
    check_success(navsweep("shrink", DB, "--event", loop, "-o", scratch("loop.json")));
    assert_contains(read_text(scratch("loop.json")), "\"failure\": \"no_progress\"");
}

TEST(falls_are_set_against_journeys_where_bots_respawn)
{
    Q3Map level = Q3_POOL;
    level.brushes[3].shader = Q3_LAVA;
    assert_contains(play(write_q3("lava", &level, &Q3_POOL_MESH)).out, "says little about the map");
    const Run run = run_to("level.db", text_of("%s:cbctf1", needed(OPENARENA "pak6-patch088.pk3")),
                           "--force", "--set", "sweep.spawns=2", "--repeats", "1");
    /* That is more than one a bot in each match. */
    assert_string_equal(query(DB, "SELECT count(*) > 8 FROM event_list WHERE kind = 'fall_death'"),
                        "1\n");
    assert_null(strstr(unwrapped(run.out), "says little about"));
}

TEST(doors_that_serve_as_lifts_strand_nobody_and_are_hunted)
{
    const char *map = text_of("%s:kaos2", needed(OPENARENA "pak1-maps.pk3"));
    check_success(run_to("level.db", map, "--force", "--set", "sweep.spawns=2", "--repeats", "1"));
    assert_string_equal(query(DB, "SELECT count(*) FROM event_list WHERE kind = 'stranded'"),
                        "0\n");
    assert_contains(navsweep("hunt", map, "--tries", "2000", "-o", scratch("hunt")).out,
                    "(door); cause mover");
}

RUN_TESTS(CASE(map_info_counts_movers_liquids_and_items),
          CASE(plots_and_reports_draw_movers_and_water), CASE(the_viewer_has_where_each_mover_is),
          CASE(a_stall_at_a_lift_is_blamed_on_it_and_shrinks),
          CASE(a_bot_that_cannot_climb_out_has_the_water_named),
          CASE(a_drill_knows_a_door_by_the_number_that_it_had_in_0_2_0),
          CASE(a_drill_may_start_with_a_mover_under_way),
          CASE(map_check_swims_rides_and_presses_buttons),
          CASE(map_check_names_a_door_that_nothing_opens),
          CASE(map_check_says_where_bots_cannot_get_out_of_water),
          CASE(a_loop_is_a_spot_and_is_explained_and_shrunk),
          CASE(falls_are_set_against_journeys_where_bots_respawn),
          CASE(doors_that_serve_as_lifts_strand_nobody_and_are_hunted))

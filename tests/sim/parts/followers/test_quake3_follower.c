/* The arm quake3 and the mode items, and when they are the defaults. */
#include "sim/registry/plugin/plugins.h"
#include "tests/support/plugins.h"
#include "tests/support/quake3_levels.h"

#define ARMS "SELECT DISTINCT arm FROM match_list ORDER BY arm"

static double total(const char *database, const char *arm, const char *name)
{
    return strtod(
        query(database,
              text_of("SELECT total(value) FROM metric_list WHERE arm = '%s' AND metric = '%s'",
                      arm, name)),
        NULL);
}

TEST(a_lone_bot_takes_a_pad_a_jump_a_drop_and_a_teleporter)
{
    Bed bed;
    start_level(&bed, Q3_COURSE, &Q3_COURSE_MESH, "", NULL, NS_NAMES("mode=trips", "bots=1"));
    play_seconds(&bed, 170);
    assert_between(metric(&bed, "arrivals"), 20, 200);
    assert_near(metric(&bed, "trips"), metric(&bed, "arrivals"), 0);
    assert_near(metric(&bed, "stalls"), 0, 0);
    close_bed(&bed);
}

TEST(it_presses_a_button_and_rides_a_lift)
{
    Bed bed;
    start_level(&bed, Q3_MILL, &Q3_MILL_MESH, "", NULL, NS_NAMES("bots=1"));
    bool has_been_up = false;
    bool has_come_back = false;
    while (step_match(&bed)) {
        const NsVec3 feet = bed.play->bots[0].body.position;
        has_been_up |= feet.x > 600 && feet.z > 199;
        has_come_back |= has_been_up && feet.x < -250;
    }
    assert_true(has_come_back);
    assert_true(metric(&bed, "button_trips") > 0);
    assert_near(metric(&bed, "other_deaths") + metric(&bed, "fall_deaths"), 0, 0);
    close_bed(&bed);
}

TEST(without_buttons_the_door_stops_it)
{
    Bed bed;
    start_level(&bed, Q3_MILL, &Q3_MILL_MESH, "", NULL,
                NS_NAMES("bots=1", "quake3.presses_buttons=false"));
    while (step_match(&bed)) {
        assert_true(bed.play->bots[0].body.position.x < 10);
    }
    assert_true(metric(&bed, "sidesteps") > 0);
    close_bed(&bed);
}

TEST(it_is_sent_nowhere_while_it_shoots_a_button)
{
    Q3Map map = Q3_MILL;
    map.entities = "{'classname' 'worldspawn'}"
                   "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                   "{'classname' 'ammo_rockets' 'origin' '250 40 24'}"
                   "{'classname' 'func_door' 'model' '*1' 'targetname' 'gate' 'angle' '-1'}"
                   "{'classname' 'func_button' 'model' '*2' 'target' 'gate' 'health' '1'}";
    Bed bed;
    start_level(&bed, map, &Q3_MILL_MESH, "", NULL, NS_NAMES("bots=1"));
    int aiming_ticks = 0;
    while (step_match(&bed) && bed.play->bots[0].body.position.x < 200) {
        aiming_ticks += !ns_match_order(bed.match, &bed.play->bots[0])->go;
    }
    assert_between(aiming_ticks, 4, 60);
    assert_near(metric(&bed, "stalls"), 0, 0);
    assert_true(bed.play->bots[0].body.position.x >= 200);
    close_bed(&bed);
}

TEST(it_swims_a_pool_both_ways)
{
    Bed bed;
    start_level(&bed, Q3_POOL, &Q3_POOL_MESH, "", NULL, NS_NAMES("bots=1"));
    play_seconds(&bed, 120);
    assert_between(metric(&bed, "goals_reached"), 8, 60);
    assert_near(metric(&bed, "other_deaths") + metric(&bed, "stranded"), 0, 0);
    close_bed(&bed);
}

TEST(a_bank_that_is_too_high_is_where_it_stalls)
{
    Q3Map map = Q3_POOL;
    map.brushes[3].box.max.z = -60;
    Bed bed;
    start_level(&bed, map, &Q3_POOL_MESH, "", NULL, NS_NAMES("bots=1"));
    while (step_match(&bed)) {
    }
    assert_between(metric(&bed, "stalled_s"), 90, 180);
    assert_between(nth_event(&bed, "stall", 0)->position.z, -200, -50);
    close_bed(&bed);
}

TEST(bots_block_each_other_respawn_and_do_not_fight)
{
    Q3Map map = Q3_POOL;
    map.brushes[3].shader = Q3_LAVA;
    Bed bed;
    start_level(&bed, map, &Q3_POOL_MESH, "", NULL, NS_NAMES("bots=5"));
    while (step_match(&bed)) {
        for (int i = 1; i < 5; i++) {
            const NsBot *bots = bed.play->bots;
            assert_false(bots[0].alive && bots[i].alive &&
                         ns_box_overlaps(ns_box_grown(ns_body_box(&bots[0].body), -1, -1),
                                         ns_body_box(&bots[i].body)));
        }
    }
    assert_true(metric(&bed, "fall_deaths") > 10);
    assert_true(count_events(&bed, "respawn") >= metric(&bed, "fall_deaths") - 1);
    assert_int_equal(count_events(&bed, "kill"), 0);
    close_bed(&bed);
}

TEST(items_give_health_armour_and_haste)
{
    Bed bed;
    start_level(&bed, Q3_POOL, &Q3_POOL_MESH,
                "{'classname' 'item_armor_combat' 'origin' '-200 0 24'}"
                "{'classname' 'item_health_mega' 'origin' '-200 0 24'}"
                "{'classname' 'item_haste' 'origin' '-100 0 24'}",
                NULL, NS_NAMES("bots=1"));
    const NsBot *bot = &bed.play->bots[0];
    play_seconds(&bed, 0.2);
    assert_near(bot->armour, 50, 0);
    assert_near(bot->health, 200, 0);
    while (step_match(&bed) && bot->body.speed_factor == 1.0f) {
    }
    assert_between(bed.play->scene.tick / 20.0, 30, 100);
    assert_near(bot->body.speed_factor, 1.3, 1e-6);
    close_bed(&bed);
}

TEST(it_fights_in_dm)
{
    Bed bed;
    start_level(&bed, Q3_MILL, &Q3_MILL_MESH, "", NULL, NS_NAMES("mode=dm", "bots=4"));
    assert_string_equal(bed.scenario.arms.items[0].name, "quake3");
    play_seconds(&bed, 60);
    assert_true(metric(&bed, "kills") > 3);
    close_bed(&bed);
}

/* Each arm's follower, after the mode. */
static const char *played_by(const char *scenario_arms, const char *arms,
                             const char *const *settings)
{
    const char *map = write_q3("pool", &Q3_POOL, &Q3_POOL_MESH);
    write_q3("other", &Q3_POOL, &Q3_POOL_MESH);
    Bed bed;
    open_bed(
        &bed,
        scenario_arms != NULL
            ? write_json("s.json", text_of("{'maps': ['pool.bsp'], 'arms': %s}", scenario_arms))
            : map,
        arms, settings);
    const char *text = ns_mode_of(&bed.scenario.settings)->module.name;
    for (int i = 0; i < bed.scenario.arms.count; i++) {
        const double *values = bed.scenario.arms.items[i].settings.values;
        text = text_of("%s %s", text, ns_follower_at((int)values[NS_SET_FOLLOWER])->module.name);
    }
    close_bed(&bed);
    return text;
}

TEST(they_are_the_defaults_unless_another_follower_is_spoken_of)
{
    assert_string_equal(played_by(NULL, NULL, NULL), "items quake3");
    assert_string_equal(played_by(NULL, "quake3,reseeded", NULL), "items quake3 quake3");
    assert_string_equal(played_by(NULL, "master,reseeded", NS_NAMES("bots=1")),
                        "items master master");
    assert_string_equal(played_by(NULL, "quake3,master", NS_NAMES("mode=trips")),
                        "trips quake3 master");
    assert_string_equal(played_by(NULL, NULL, NS_NAMES("avoid.enabled=false")),
                        "items master master master");
    assert_string_equal(
        played_by("[{'name': 'old', 'mesh': 'pool.aas'}, {'name': 'new', 'mesh': 'other.aas'}]",
                  NULL, NULL),
        "items quake3 quake3");
    assert_string_equal(
        played_by("['quake3', {'name': 'bold', 'set': {'quake3.gap_speed': 400}}]", NULL, NULL),
        "items quake3 quake3");
    assert_string_equal(played_by("['master', {'name': 'new', 'mesh': 'other.aas'}]", NULL, NULL),
                        "items master master");
}

TEST(what_they_need_is_named)
{
    const char *bare = write_q3("bare", &Q3_POOL, NULL);
    assert_contains(
        navsweep("run", bare, "--arms", "quake3", "--set", "mode=trips", "-o", scratch("a.db")).err,
        "it routes only on an .aas");
    assert_contains(navsweep("run", bare, "--set", "mode=items", "-o", scratch("a.db")).err,
                    "it has no .aas");
    assert_contains(navsweep("run", write_q3("course", &Q3_COURSE, &Q3_COURSE_MESH), "--set",
                             "mode=items", "-o", scratch("a.db"))
                        .err,
                    "it has no items");
}

TEST(a_plug_in_rule_attaches_to_it)
{
    Q3Map map = Q3_POOL;
    map.brushes[4] = (Q3Brush){.box = {{-100, -30, 0}, {-80, 30, 100}}};
    Q3Mesh mesh = Q3_POOL_MESH;
    mesh.links[0].travel = NS_TRAVEL_WALK; /* the example acts only on a walk */
    const char *database = scratch("rule.db");
    const Run run = navsweep("run", write_q3("pillar", &map, &mesh), "--plugin",
                             plugin_path("examples/sidestep"), "--set", "bots=1", "--repeats", "4",
                             "-o", database);
    assert_int_equal(run.status, 0);
    assert_string_equal(query(database, ARMS), "quake3\nsidestep\n");
    assert_true(total(database, "quake3", "stalled_s") > 60);
    assert_true(total(database, "sidestep", "stalled_s") < total(database, "quake3", "stalled_s"));
}

TEST(a_plug_in_follower_is_set_against_master)
{
    const char *database = scratch("follower.db");
    const Run run = navsweep("run", write_q3("pool", &Q3_POOL, &Q3_POOL_MESH), "--plugin",
                             plugin_path("examples/waypoints"), "--set", "seconds=5", "--repeats",
                             "1", "-o", database);
    assert_int_equal(run.status, 0);
    assert_string_equal(query(database, ARMS), "master\nwaypoints\n");
}

/* The arms are quake3 and edit. */
static const char *try_mesh(const Q3Map *map, const Q3Mesh *baseline, const Q3Mesh *edit)
{
    const char *database = scratch("edit.db");
    write_q3("edit", map, edit);
    const Run run =
        navsweep("run", write_q3("level", map, baseline), "--try-mesh", scratch("edit.aas"),
                 "--set", "bots=1", "--repeats", "2", "--force", "-o", database);
    assert_int_equal(run.status, 0);
    return database;
}

TEST(bots_try_a_new_link_to_an_item_that_was_out_of_reach)
{
    Q3Map map = Q3_POOL;
    map.brushes[3].box.max.z = -60;
    Q3Mesh apart = Q3_POOL_MESH;
    apart.links[0].travel = NS_TRAVEL_COUNT;
    const char *database = try_mesh(&map, &apart, &Q3_POOL_MESH);
    assert_near(total(database, "quake3", "stalled_s"), 0, 0);
    assert_true(total(database, "edit", "stalled_s") > 180);
}

/* It is a stray, which is avoided for less than the time that the baseline needs to get there. */
TEST(an_item_that_an_edit_cuts_off_is_missed_but_holds_no_bot)
{
    Q3Map map = Q3_POOL;
    map.entities = "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                   "{'classname' 'ammo_rockets' 'origin' '-300 40 24' 'wait' '1'}"
                   "{'classname' 'ammo_cells' 'origin' '-50 40 24' 'wait' '1'}"
                   "{'classname' 'ammo_slugs' 'origin' '9000 40 400'}";
    map.brushes[2].box.max.x = 9115;
    Q3Mesh whole = Q3_POOL_MESH;
    whole.areas[2].x1 = 8900;
    whole.areas[3] = (Q3Area){8900, 9100, .z = 0};
    whole.links[4] = (Q3Link){3, 4, NS_TRAVEL_WALK, {8900, 0, 0}, {8905, 0, 0}};
    whole.links[5] = (Q3Link){4, 3, NS_TRAVEL_WALK, {8900, 0, 0}, {8895, 0, 0}};
    Q3Mesh cut = whole;
    cut.links[0].travel = NS_TRAVEL_COUNT;
    const char *database = try_mesh(&map, &whole, &cut);
    assert_true(total(database, "edit", "no_path") > 0);
    assert_near(total(database, "edit", "stalled_s"), 0, 0);
}

TEST(drowning_is_gated)
{
    Q3Map map = Q3_POOL;
    map.brushes[3].box.max.z = -60;
    const Run run = navsweep("run", write_q3("deep", &map, &Q3_POOL_MESH), "--arms",
                             "quake3,reseeded", "--set", "seconds=5", "--gate", "--max-pairs", "60",
                             "--junit", scratch("gate.xml"), "-o", scratch("gate.db"));
    assert_between(run.status, 0, 1);
    assert_contains(read_text(scratch("gate.xml")), "other_deaths");
}

TEST(threads_change_nothing)
{
    const char *map = write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
    const char *digests = "SELECT digest FROM match_list ORDER BY match_id";
    assert_int_equal(
        navsweep("run", map, "--repeats", "4", "-j", "1", "-o", scratch("one.db")).status, 0);
    assert_int_equal(
        navsweep("run", map, "--repeats", "4", "-j", "4", "-o", scratch("four.db")).status, 0);
    assert_string_equal(query(scratch("one.db"), digests), query(scratch("four.db"), digests));
}

RUN_TESTS(CASE(a_lone_bot_takes_a_pad_a_jump_a_drop_and_a_teleporter),
          CASE(it_presses_a_button_and_rides_a_lift), CASE(without_buttons_the_door_stops_it),
          CASE(it_is_sent_nowhere_while_it_shoots_a_button), CASE(it_swims_a_pool_both_ways),
          CASE(a_bank_that_is_too_high_is_where_it_stalls),
          CASE(bots_block_each_other_respawn_and_do_not_fight),
          CASE(items_give_health_armour_and_haste), CASE(it_fights_in_dm),
          CASE(they_are_the_defaults_unless_another_follower_is_spoken_of),
          CASE(what_they_need_is_named), CASE(a_plug_in_rule_attaches_to_it),
          CASE(a_plug_in_follower_is_set_against_master),
          CASE(bots_try_a_new_link_to_an_item_that_was_out_of_reach),
          CASE(an_item_that_an_edit_cuts_off_is_missed_but_holds_no_bot), CASE(drowning_is_gated),
          CASE(threads_change_nothing))

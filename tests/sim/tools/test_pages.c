/* What the viewer is given: the measures of an incident, and what a page does without its maps. */
#include <sys/stat.h>

#include "nav/base/trig.h"
#include "sim/tools/replay/recording/measure.h"
#include "tests/support/pages.h"
#include "tests/support/plugins.h"
#include "tests/support/runs.h"

#define TRIPS                                                                                      \
    "--set", "mode=trips", "--set", "bots=2", "--set", "seconds=15", "--repeats", "1", "--force"
#define ENDS                                                                                       \
    "'spawns': [{'position': [100, 150, 0]}], 'objectives': [{'type': 'goal', 'position': [100, "  \
    "150, 0]}, {'type': 'goal', 'position': [900, 150, 0]}]"

static const char *page_of(const char *command, const char *db)
{
    const Run run = navsweep(command, db, "--format", "html");
    check_success(run);
    return without(run.out, "<script>", "</script>");
}

static const cJSON *takes_of(const cJSON *data)
{
    return ns_json_get(ns_json_get(ns_json_get(data, "places")->child, "recording"), "takes");
}

/* Of the worst spot's incident; NaN if it has none of that kind. */
static double measured(const char *db, const char *kind)
{
    cJSON *data = viewer_data(page_of("spots", db));
    double size = NAN;
    for (const cJSON *take = takes_of(data)->child; take != NULL; take = take->next) {
        const cJSON *measure = NULL;
        cJSON_ArrayForEach(measure, ns_json_get(ns_json_get(take, "incidents")->child, "measures"))
        {
            size = strcmp(text_at(measure, "kind"), kind) == 0 ? number_at(measure, "size") : size;
        }
    }
    cJSON_Delete(data);
    return size;
}

static const char *yard_with(const char *solids)
{
    return played(
        "yard.db",
        write_json("yard.json",
                   text_of("{'solids': [{'min': [0, 0, -16], 'max': [1000, 300, 0]}, %s], " ENDS
                           "}",
                           solids)),
        TRIPS, "--arms", "master");
}

TEST(a_step_a_beam_an_opening_and_a_door_leaf_are_measured)
{
    const char *db = yard_with("{'min': [400, -50, 0], 'max': [560, 350, 70], 'in_mesh': false}");
    assert_near(measured(db, "step"), 70, 0.1);
    assert_true(isnan(measured(db, "headroom")));
    db = played("beam.db", "maps/low-beam.json", TRIPS, "--arms", "master", "--set",
                "crouch.looks_ahead=false");
    assert_near(measured(db, "headroom"), 54, 0.1);
    assert_true(isnan(measured(db, "step")));
    db = yard_with("{'min': [400, -50, 0], 'max': [460, 138, 200], 'in_mesh': false}, {'min': "
                   "[400, 162, 0], 'max': [460, 350, 200], 'in_mesh': false}");
    assert_near(measured(db, "opening"), 24, 0.1);
    db = played("round.db", scratch("yard.json"), TRIPS, "--arms", "detour-corridor", "--set",
                "body.kind=cylinder");
    assert_near(measured(db, "opening"), 24, 0.1);
    assert_between(measured(played("door.db", DOOR), "way round"), 30, 49);
}

TEST(a_missed_jump_has_its_gap_and_a_shove_off_a_bridge_has_none)
{
    const char *db = played(
        "jump.db",
        write_json(
            "jump.json",
            "{'solids': [{'min': [0, 0, -300], 'max': [400, 300, 0]}, {'min': [620, 0, -300], "
            "'max': [1000, 300, 0]}],"
            " 'hazards': [{'min': [400, 0, -300], 'max': [620, 300, -280]}],"
            " 'jumps': [{'from': [380, 150, 0], 'to': [640, 150, 0], 'both_ways': true}], " ENDS
            "}"),
        TRIPS, "--arms", "master");
    assert_near(measured(db, "gap"), 220, 1);
    assert_between(measured(db, "short"), 10, 120);
    assert_near(measured(db, "drop"), 285, 10);
    db = played("pit.db", "scenarios/pit.json", "--repeats", "6");
    assert_true(isnan(measured(db, "gap")));
    assert_near(measured(db, "drop"), 305, 10);
}

/* A slab at any height, met from any side. */
TEST(measures_are_those_of_the_solid)
{
    for (int i = 0; i < 200; i++) {
        const uint64_t bits = hash_number(7, i);
        const bool is_beam = i % 2 == 1;
        const float height_u =
            is_beam ? 30 + (float)(bits % 340) / 10 : 19 + (float)(bits % 900) / 10;
        const NsVec3 away = ns_direction((double)(bits >> 20 & 1023));
        NsWorld world = {0};
        NsArena arena = {0};
        ns_world_add_box(&world, ns_box(ns_vec(-999, -999, -16), ns_vec(999, 999, 0)),
                         (NsSolidInfo){0});
        ns_world_add_box(&world,
                         ns_box(ns_vec(-200, -200, is_beam ? height_u : 0),
                                ns_vec(200, 200, is_beam ? 300 : height_u)),
                         (NsSolidInfo){0});
        ns_world_index(&world);
        const NsScene scene = ns_scene_make(&arena, &world, &assault, NULL, 0, 1);
        const NsVec3 feet =
            ns_raised(ns_scale(away, 222 / ns_max(fabsf(away.x), fabsf(away.y))), NS_SKIN_U);
        NsMeasures measures = {0};
        assert_true(ns_measure_blocker(&measures, &scene,
                                       (NsStance){AGENT, feet, {0, 0, 0}, false, i % 4 > 1}, 1));
        assert_string_equal(measures.items[0].kind, is_beam ? "headroom" : "step");
        assert_near(measures.items[0].size, height_u, 0.05);
        const float round_u = 200 + AGENT->half_width_u - ns_min(fabsf(feet.x), fabsf(feet.y));
        if (i % 4 <= 1 && round_u < 40) {
            /* The hull goes a little along the face on its way to meet it. */
            assert_string_equal(measures.items[measures.count - 1].kind, "way round");
            assert_near(measures.items[measures.count - 1].size, round_u, 7);
        }
        assert_false(ns_measure_blocker(
            &measures, &scene, (NsStance){AGENT, ns_scale(feet, 2), {0, 0, 0}, false, false}, 1));
        ns_arena_free(&arena);
        ns_world_free(&world);
    }
}

TEST(without_its_map_a_page_has_the_stored_mesh_and_says_so)
{
    const char *map = write_text("moved.json", read_text("maps/door-leaf.json"));
    const char *db = played("moved.db", map, "--set", "mode=trips", "--set", "seconds=20", "--set",
                            "shoves.per_minute=30", "--repeats", "2", "--arms", "master,re-check");
    const char *whole = page_of("report", db);
    assert_string_equal(page_of("report", db), whole);
    cJSON *data = viewer_data(whole);
    assert_int_equal(cJSON_GetArraySize(takes_of(data)), 2);
    assert_contains(whole, "\"upper floor\"");
    assert_contains(whole, "three.js authors");
    assert_contains(whole, "Permission is hereby granted");
    cJSON_Delete(data);

    assert_int_equal(
        mkdir(scratch("elsewhere"), 0700) | rename(map, scratch("elsewhere/moved.json")), 0);
    const char *bare = page_of("report", db);
    assert_contains(bare, "only the ground that the results hold");
    assert_contains(bare, "\"area\"");
    assert_null(strstr(bare, "\"recording\":"));
    assert_string_equal(
        without(navsweep("report", db, "--format", "html", "--map-dir", scratch("elsewhere")).out,
                "<script>", "</script>"),
        whole);
}

TEST(an_incident_is_not_played_if_its_match_goes_another_way)
{
    const char *db = played("other.db", DOOR);
    query(db, "UPDATE run SET build = 'another'");
    assert_contains(page_of("spots", db), "\"recording\":");
    query(db, "UPDATE matches SET digest = '1'");
    const char *page = page_of("spots", db);
    assert_null(strstr(page, "\"recording\":"));
    assert_contains(page, "does not play the stored matches as they were played");

    db = played("plugged.db", DOOR, "--plugin", plugin_path("tests/plugins/recheck"), "--arms",
                "master,again");
    assert_contains(page_of("spots", db), "Give --plugin to a spot's replay command");
    assert_contains(page_of("spots", db), "\"upper floor\"");
}

TEST(a_pages_commands_work_from_its_own_folder)
{
    played("commands.db", DOOR);
    assert_int_equal(
        run_in_shell("mkdir -p a/b && \"$PROGRAM\" spots commands.db -o a/b/page.html"), 0);
    const char *command =
        strstr(read_text(scratch("a/b/page.html")), "navsweep replay ../../commands.db ");
    assert_non_null(command);
    assert_int_equal(run_in_shell(text_of("cd a/b && \"$PROGRAM\"%.*s",
                                          (int)strcspn(command + 8, "<"), command + 8)),
                     0);
}

TEST(a_check_against_a_baseline_shows_only_what_is_new)
{
    const char *const map = "maps/low-beam.json";
    const char *known = scratch("known.json");
    const char *page = scratch("check.html");
    check_success(navsweep("map", "check", map, "--format", "json", "-o", known));
    check_success(navsweep("map", "check", map, "--baseline", known, "-o", page));
    assert_non_null(strstr(read_text(page), "<p>0 findings that the baseline lacks."));
    write_json("known.json", "{'findings': []}");
    assert_int_equal(navsweep("map", "check", map, "--baseline", known, "--set",
                              "crouch.looks_ahead=false", "-o", page)
                         .status,
                     1);
    assert_non_null(strstr(read_text(page), "\"title\":\"stall at beam\""));
}

TEST(a_full_match_on_a_real_map_stays_under_ten_megabytes)
{
    char *nav = realpath(sample("neo/maps/nav/ntre_rise_ctg.nav"), NULL);
    const char *db = played(
        "real.db", write_json("real.json",
                              text_of("{'maps': ['%s'], 'mode': 'tdm', 'bots': 30, 'seconds': 180, "
                                      "'arms': ['master'], 'sweep': {'spawns': 1, 'repeats': 1}}",
                                      nav)));
    free(nav);
    assert_between((double)strlen(navsweep("replay", db, "--match", "1", "--format", "html").out),
                   2e6, 1e7);
}

RUN_TESTS(CASE(a_step_a_beam_an_opening_and_a_door_leaf_are_measured),
          CASE(a_missed_jump_has_its_gap_and_a_shove_off_a_bridge_has_none),
          CASE(measures_are_those_of_the_solid),
          CASE(without_its_map_a_page_has_the_stored_mesh_and_says_so),
          CASE(an_incident_is_not_played_if_its_match_goes_another_way),
          CASE(a_pages_commands_work_from_its_own_folder),
          CASE(a_check_against_a_baseline_shows_only_what_is_new),
          CASE(a_full_match_on_a_real_map_stays_under_ten_megabytes))

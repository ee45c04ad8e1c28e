/* The command hunt: what it promises of any map. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/report/stats/proportion.h"
#include "tests/support/runs.h"

static const char ROOM[] =
    "{'min': [0, 0, -16], 'max': [1024, 512, 0]}, {'min': [-16, 0, -16], 'max': [0, 512, 200]},"
    "{'min': [1024, 0, -16], 'max': [1040, 512, 200]}, {'min': [0, -16, -16], 'max': [1024, 0, "
    "200]},"
    "{'min': [0, 512, -16], 'max': [1024, 528, 200]}";

static const char *room_with(const char *name, const char *solids)
{
    return write_json(
        name,
        text_of("{'version': 1, 'bake': {'area_size': 64}, 'solids': [%s%s], 'spawns': ["
                "{'position': [64, 64, 0], 'team': 0}, {'position': [64, 448, 0], 'team': 1}],"
                "'objectives': [{'type': 'ghost', 'position': [128, 256, 0]}]}",
                ROOM, solids));
}

static cJSON *parse(Run run)
{
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    cJSON *root = cJSON_Parse(run.out);
    assert_non_null(root);
    return root;
}

TEST(an_empty_room_has_no_spots_and_gets_no_files)
{
    const Run run =
        navsweep("hunt", room_with("empty.json", ""), "--tries", "3000", "-o", scratch("none"));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "No spots: no stuck, stall or fall event was seen.");
    assert_contains(run.out, "3000 tries covered 128 of the 128 reachable areas");
    assert_int_not_equal(access(scratch("none"), F_OK), 0);
}

TEST(no_bot_starts_on_mesh_that_is_walled_off)
{
    const char *map = room_with("sealed.json",
                                ", {'min': [640, 0, 0], 'max': [656, 512, 200], 'in_mesh': false}");
    cJSON *root = parse(navsweep("hunt", map, "--tries", "300", "--repeats", "4", "--arms",
                                 "master", "--format", "json", "-o", scratch("sealed")));
    const cJSON *coverage = ns_json_get(root, "coverage")->child;
    assert_between(number_at(coverage, "visited_areas") / number_at(coverage, "reachable_areas"),
                   0.5, 0.7);
    assert_between(number_at(root, "spot_count"), 1, 10);
    for (const cJSON *spot = ns_json_get(root, "spots")->child; spot != NULL; spot = spot->next) {
        assert_between(ns_json_get(spot, "position")->child->valuedouble, 540, 640);
    }
    cJSON_Delete(root);
}

static int check_scenarios(cJSON *root)
{
    int checked = 0;
    for (const cJSON *spot = ns_json_get(root, "spots")->child; spot != NULL; spot = spot->next) {
        const char *db = scratch("drill.db");
        assert_int_equal(navsweep("run", text_at(spot, "scenario"), "-o", db, "--force").status, 0);
        for (const cJSON *arm = ns_json_get(spot, "arms")->child; arm != NULL; arm = arm->next) {
            assert_string_equal(
                query(db, text_of("SELECT count(*), CAST(sum(value) AS INTEGER) FROM metric_list "
                                  "WHERE metric = 'spot_failures' AND arm = '%s'",
                                  text_at(arm, "arm"))),
                text_of("%g|%g\n", number_at(arm, "repeats"), number_at(arm, "failures")));
            checked++;
        }
    }
    cJSON_Delete(root);
    return checked;
}

TEST(run_gives_each_spot_the_failures_that_hunt_reported)
{
    assert_between(check_scenarios(parse(navsweep(
                       "hunt", "maps/door-leaf.json", "--tries", "6000", "--set", "props.scatter=4",
                       "--seed", "7", "--top", "3", "--format", "json", "-o", scratch("leaf")))),
                   3, 9);
    assert_int_equal(
        check_scenarios(parse(navsweep("hunt", "scenarios/pit.json", "--tries", "300", "--top", "2",
                                       "--format", "json", "-o", scratch("pit")))),
        2);
}

TEST(a_real_mesh_has_distinct_spots_that_run_reproduces)
{
    cJSON *root = parse(navsweep("hunt", sample("neo/maps/nav/ntre_rise_ctg.nav"), "--tries",
                                 "1000", "--repeats", "8", "--arms", "master", "--top", "2",
                                 "--format", "json", "-o", scratch("rise")));
    assert_between(number_at(root, "spot_count"), 5, 200);
    assert_int_equal(check_scenarios(root), 2);
}

TEST(threads_change_nothing_and_no_file_is_replaced)
{
    const char *folder = scratch("twice");
    const char *first = text_of("%s/spot-01.json", folder);
    assert_int_equal(mkdir(folder, 0777), 0);
    write_bytes("twice/spot-01.json", "mine", 4);
    cJSON *roots[2];
    for (int i = 0; i < 2; i++) {
        roots[i] =
            parse(navsweep("hunt", "maps/wreck.json", "--tries", "300", "--repeats", "4", "--top",
                           "1", "--format", "json", "-j", i == 0 ? "1" : "3", "-o", folder));
        cJSON *spot = ns_json_get(roots[i], "spots")->child;
        assert_string_equal(text_at(spot, "scenario"),
                            text_of("%s/spot-01-%d.json", folder, i + 2));
        cJSON_DeleteItemFromObject(spot, "scenario");
    }
    assert_true(cJSON_Compare(roots[0], roots[1], true));
    assert_string_equal(read_text(text_of("%s/spot-01-2.json", folder)),
                        read_text(text_of("%s/spot-01-3.json", folder)));
    assert_string_equal(read_text(first), "mine");
    cJSON_Delete(roots[0]);
    cJSON_Delete(roots[1]);
}

TEST(each_format_has_the_rate_and_keeps_names_as_text)
{
    const char *map = room_with(
        "named.json",
        ", {'name': '=a|b', 'min': [500, 0, 0], 'max': [600, 400, 200], 'in_mesh': false}");
    static const char *const WANTED[][3] = {
        {"text", "stuck, =a|b (solid); cause path_through_solid", "fails 4 of 4, 100 % [51, 100]"},
        {"md", "a\\|b", "`setpos "},
        {"csv", "\"'=a|b\"", ",4,4,0,1,0.51"}};
    for (int i = 0; i < NS_COUNT_OF(WANTED); i++) {
        const Run run = navsweep("hunt", map, "--tries", "200", "--repeats", "4", "--arms",
                                 "master", "--format", WANTED[i][0], "-o", scratch("named"));
        assert_contains(run.out, WANTED[i][1]);
        assert_contains(run.out, WANTED[i][2]);
        assert_true(i == 2 || strstr(run.out, "not of real play") != NULL);
    }
}

TEST(a_class_needs_no_name_and_no_follower_brings_a_note_on_travel)
{
    cJSON *profile = default_profile();
    for (cJSON *class = ns_json_get(profile, "classes")->child; class != NULL;
         class = class->next) {
        cJSON_DeleteItemFromObject(class, "name");
    }
    char *text = ns_json_print(profile);
    const Run run =
        navsweep("hunt", "maps/wreck.json", "--tries", "200", "--repeats", "4", "--arms",
                 "funnel-portal", "--set", "loadout.class=2", "--profile",
                 write_bytes("nameless.json", text, strlen(text)), "-o", scratch("nameless"));
    free(text);
    assert_contains(run.out, "; class 2 on a ");
    assert_null(strstr(run.out, "Travel time"));
}

TEST(what_cannot_be_hunted_is_refused_with_the_reason)
{
    check_refused(navsweep("hunt", "maps/oval.map"), "the cars of race have none");
    check_refused(navsweep("hunt", "maps/arena.json"), "the cars of autoball have none");
    check_refused(navsweep("hunt", "scenarios/grid-gates.json"), "played on a grid");
    check_refused(navsweep("hunt", "maps/pit.json", "--tries", "0"), "--tries");
    check_refused(navsweep("hunt", "maps/pit.json", "-o", write_bytes("file", "x", 1)),
                  "is not a folder");
    check_refused(navsweep("hunt", "maps/pit.json", "-o", scratch("no/such")), "no/such");
}

TEST(the_interval_is_wilsons)
{
    const NsInterval most = ns_proportion_interval(18, 20, 0.05);
    assert_near(most.low, 0.6990, 1e-4);
    assert_near(most.high, 0.9721, 1e-4);
    assert_near(ns_proportion_interval(0, 20, 0.05).high, 0.1611, 1e-4);
}

RUN_TESTS(CASE(an_empty_room_has_no_spots_and_gets_no_files),
          CASE(no_bot_starts_on_mesh_that_is_walled_off),
          CASE(run_gives_each_spot_the_failures_that_hunt_reported),
          CASE(a_real_mesh_has_distinct_spots_that_run_reproduces),
          CASE(threads_change_nothing_and_no_file_is_replaced),
          CASE(each_format_has_the_rate_and_keeps_names_as_text),
          CASE(a_class_needs_no_name_and_no_follower_brings_a_note_on_travel),
          CASE(what_cannot_be_hunted_is_refused_with_the_reason), CASE(the_interval_is_wilsons))

#include "tests/support/nav_writer.h"
#include "tests/support/recast.h"

#define FLOOR "{'name': 'floor', 'min': [-16, -16, -16], 'max': [616, 216, 0]}"
#define WALL "{'name': 'partition', 'min': [396, -16, 0], 'max': [404, 216, 128]}"

/* Three rooms in a row; a pit beside the first, a loft over the second, and an island. */
static const NavFile HOUSE = {.areas = {{0, 0, 200, 200, 0, .east = 2, .south = 4},
                                        {200, 0, 400, 200, 0, .east = 3, .west = 1},
                                        {400, 0, 600, 200, 0, .west = 2},
                                        {0, 220, 200, 400, -150},
                                        {200, -200, 400, -20, 150, .south = 2},
                                        {900, 0, 1000, 100, 0, .east = 7},
                                        {1000, 0, 1100, 100, 0, .west = 6}}};

#define OTHER_FLOORS                                                                               \
    "{'min': [0, 216, -166], 'max': [200, 400, -150]},"                                            \
    "{'min': [200, -200, 134], 'max': [400, -20, 150]},"                                           \
    "{'min': [884, 0, -16], 'max': [1116, 100, 0]}"

static Run check(const NavFile *mesh, const char *solids, const char *option, const char *value)
{
    const char *geometry = write_json("house.json", text_of("{'solids': [%s]}", solids));
    return navsweep("map", "check", write_nav("house.nav", mesh), "--geometry", geometry,
                    "--format", "json", option, value);
}

static const char *findings(Run run)
{
    cJSON *root = cJSON_Parse(run.out);
    assert_non_null(root);
    const char *text = "";
    for (const cJSON *entry = ns_json_get(root, "findings")->child; entry != NULL;
         entry = entry->next) {
        assert_int_equal(cJSON_GetArraySize(ns_json_get(entry, "position")), 3);
        text = text_of("%s%s%s %g", text, cJSON_IsTrue(ns_json_get(entry, "new")) ? "NEW " : "",
                       text_at(entry, "kind"), number_at(entry, "area"));
        if (ns_json_get(entry, "to") != NULL) {
            text = text_of("%s>%g", text, number_at(entry, "to"));
        }
        if (ns_json_get(entry, "areas") != NULL) {
            text = text_of("%sx%g", text, number_at(entry, "areas"));
        }
        text = text_of("%s; ", text);
    }
    cJSON_Delete(root);
    return text;
}

#define KNOWN "island 6x2; trap 4x1; no_way_in 5x1; "

TEST(it_finds_islands_traps_and_floating_areas)
{
    const Run run = check(&HOUSE, FLOOR "," OTHER_FLOORS, NULL, NULL);
    assert_int_equal(run.status, 0);
    assert_string_equal(findings(run), KNOWN);
    assert_string_equal(findings(check(&HOUSE,
                                       FLOOR ", {'min': [0, 216, -166], 'max': [200, 400, -150]},"
                                             "{'min': [800, -99, -99], 'max': [1200, 200, 200]}",
                                       NULL, NULL)),
                        KNOWN "floating 5; no_fit 6; no_fit 7; ");
}

TEST(a_link_through_a_wall_fails_and_names_the_wall)
{
    const Run run = check(&HOUSE, FLOOR "," OTHER_FLOORS "," WALL, NULL, NULL);
    assert_string_equal(findings(run), KNOWN "failed_link 2>3; failed_link 3>2; ");
    assert_contains(run.out, "\"partition\"");
}

TEST(a_climb_is_walked_and_not_assumed)
{
    const NavFile step = {
        .areas = {{0, 0, 200, 200, 0, .east = 2}, {200, 0, 230, 200, 30, .west = 1}}};
    const char *ledge = FLOOR ", {'min': [200, -16, 0], 'max': [300, 216, 30]}";
    assert_string_equal(findings(check(&step, ledge, NULL, NULL)), "");
    /* A lintel leaves room to crouch on each side, but none to jump. */
    assert_contains(
        findings(check(&step, text_of("%s, {'min': [0, -16, 66], 'max': [190, 216, 99]}", ledge),
                       NULL, NULL)),
        "failed_link 1>2");
}

TEST(only_findings_that_the_baseline_lacks_fail)
{
    const char *known =
        write_json("known.json", check(&HOUSE, FLOOR "," OTHER_FLOORS, NULL, NULL).out);
    assert_int_equal(check(&HOUSE, FLOOR "," OTHER_FLOORS, "--baseline", known).status, 0);
    assert_int_equal(check(&HOUSE, FLOOR "," OTHER_FLOORS, "--gate", NULL).status, 1);
    Run run = check(&HOUSE, FLOOR "," OTHER_FLOORS "," WALL, "--baseline", known);
    assert_int_equal(run.status, 1);
    assert_string_equal(findings(run), KNOWN "NEW failed_link 2>3; NEW failed_link 3>2; ");

    NavFile renumbered = HOUSE;
    renumbered.areas[3] = HOUSE.areas[4];
    renumbered.areas[4] = HOUSE.areas[3];
    renumbered.areas[0].south = 5;
    assert_int_equal(check(&renumbered, FLOOR "," OTHER_FLOORS, "--baseline", known).status, 0);

    NavFile grown = HOUSE;
    grown.areas[3].south = 8;
    grown.areas[7] = (NavArea){0, 400, 200, 410, -150, .north = 4};
    assert_contains(findings(check(&grown, FLOOR "," OTHER_FLOORS, "--baseline", known)),
                    "NEW trap 4x2");

    run = check(&HOUSE, FLOOR, "--baseline", write_json("other.json", "{'areas': 7}"));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "expected the output of map check");
}

/* Checks against a baseline in which the first stall lay `aside_u` away, and at these blockers. */
static int check_against_stall(const char *map, const char *found, double aside_u,
                               const char *const *culprits)
{
    cJSON *root = cJSON_Parse(found);
    cJSON *stall = ns_json_get(root, "findings")->child;
    while (strcmp(text_at(stall, "kind"), "stall") != 0) {
        stall = stall->next;
    }
    cJSON *y = cJSON_GetArrayItem(ns_json_get(stall, "position"), 1);
    cJSON_SetNumberHelper(y, cJSON_GetNumberValue(y) + aside_u);
    assert_string_equal(ns_json_get(stall, "culprits")->child->valuestring, "wall");
    cJSON_ReplaceItemInObject(stall, "culprits",
                              cJSON_CreateStringArray(culprits, culprits[1] != NULL ? 2 : 1));
    char *known = ns_json_print(root);
    const Run run = navsweep("map", "check", map, "--baseline", write_text("stall.json", known));
    free(known);
    assert_null(strstr(run.out, "culprits"));
    return run.status;
}

TEST(a_stall_is_known_only_at_the_same_blocker_and_near)
{
    const char *map = "maps/low-beam.json";
    const char *found = navsweep("map", "check", map, "--format", "json").out;
    assert_int_equal(check_against_stall(map, found, 80, NS_NAMES("wall")), 0);
    assert_int_equal(check_against_stall(map, found, 80, NS_NAMES("beam", "wall")), 0);
    assert_int_equal(check_against_stall(map, found, 150, NS_NAMES("wall")), 1);
    assert_int_equal(check_against_stall(map, found, 80, NS_NAMES("beam")), 1);
    assert_int_equal(check_against_stall(map, found, 0, NS_NAMES("beam")), 1);
    assert_int_equal(check_against_stall(map, found, 80, NS_NAMES("wall2")), 1);
    /* The map was compiled again, and its solids got other numbers. */
    assert_int_equal(check_against_stall(map, found, 0, NS_NAMES("wall2")), 0);
}

TEST(the_extension_of_the_output_gives_its_format)
{
    const char *mesh = write_nav("bare.nav", &HOUSE);
    for (const char *const *command = NS_NAMES("check", "info"); *command != NULL; command++) {
        const char *path = scratch(text_of("%s.json", *command));
        assert_int_equal(navsweep("map", *command, mesh, "-o", path).status, 0);
        assert_string_equal(read_text(path),
                            navsweep("map", *command, mesh, "--format", "json").out);
        assert_int_equal(navsweep("map", *command, mesh, "-o", path, "--format", "text").status, 0);
        assert_string_equal(read_text(path), navsweep("map", *command, mesh).out);
    }
}

TEST(a_bare_mesh_is_checked_in_its_inferred_world)
{
    const Run run = navsweep("map", "check", write_nav("bare.nav", &HOUSE), "--format", "json");
    assert_int_equal(run.status, 0);
    assert_string_equal(findings(run), KNOWN);
}

TEST(slivers_along_a_wall_are_counted_and_a_walled_off_room_is_listed)
{
    /* In a row: two rooms that join, a walled strip 0.2 m wide, and a lone room. */
    static const char ROW[] = "mesh\n3\n12 4\n0 0\n3 0\n6 0\n9 0\n12 0\n0 3\n3 3\n6 3\n9 3\n12 3\n"
                              "6.2 0\n6.2 3\n"
                              "1 4 1 2 7 6 0 0 2 0\n1 4 2 3 8 7 1 0 0 0\n"
                              "1 4 3 11 12 8 0 0 0 0\n1 4 4 5 10 9 0 0 0 0\n";
    const Run run =
        navsweep("map", "check", write_bytes("row.mesh", ROW, sizeof ROW - 1), "--format", "json");
    assert_string_equal(findings(run), "island 4x1; ");
    cJSON *root = cJSON_Parse(run.out);
    assert_int_equal(number_at(root, "slivers"), 1);
    cJSON_Delete(root);
}

TEST(the_sharp_corners_of_a_detour_mesh_are_no_findings)
{
    const char *mesh = recast_sample("dungeon_all_tiles_navmesh.bin");
    const char *found = findings(navsweep("map", "check", mesh, "--format", "json"));
    /* Stalls come after the mesh's own faults, and matches meet them too. */
    const char *stalls = strstr(found, "stall");
    assert_string_equal(stalls != NULL ? text_of("%.*s", (int)(stalls - found), found) : found,
                        "island 1x12; island 2x4; island 5x5; island 106x7; ");
}

TEST(the_output_replaces_no_input)
{
    const char *mesh = write_nav("bare.nav", &HOUSE);
    const char *before = navsweep("map", "check", mesh, "--format", "json").out;
    const char *known = write_json("kept.json", before);
    const Run run =
        navsweep("map", "check", mesh, "--baseline", known, "-o", scratch("./kept.json"));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "is an input of this command");
    assert_string_equal(read_text(known), before);
    assert_int_equal(navsweep("map", "check", mesh, "--format", "json", "-o", known).status, 0);
}

RUN_TESTS(CASE(it_finds_islands_traps_and_floating_areas),
          CASE(a_link_through_a_wall_fails_and_names_the_wall),
          CASE(a_climb_is_walked_and_not_assumed), CASE(only_findings_that_the_baseline_lacks_fail),
          CASE(a_stall_is_known_only_at_the_same_blocker_and_near),
          CASE(the_extension_of_the_output_gives_its_format),
          CASE(a_bare_mesh_is_checked_in_its_inferred_world),
          CASE(slivers_along_a_wall_are_counted_and_a_walled_off_room_is_listed),
          CASE(the_sharp_corners_of_a_detour_mesh_are_no_findings),
          CASE(the_output_replaces_no_input))

#include "tests/support/nav_writer.h"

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

TEST(a_bare_mesh_is_checked_in_its_inferred_world)
{
    const Run run = navsweep("map", "check", write_nav("bare.nav", &HOUSE), "--format", "json");
    assert_int_equal(run.status, 0);
    assert_string_equal(findings(run), KNOWN);
}

RUN_TESTS(CASE(it_finds_islands_traps_and_floating_areas),
          CASE(a_link_through_a_wall_fails_and_names_the_wall),
          CASE(a_climb_is_walked_and_not_assumed), CASE(only_findings_that_the_baseline_lacks_fail),
          CASE(a_bare_mesh_is_checked_in_its_inferred_world))

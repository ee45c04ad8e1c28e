#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "sim/tools/repair/detours.h"
#include "tests/support/nav_writer.h"
#include "tests/support/plugins.h"
#include "tests/support/runs.h"

#define LONE "--set", "mode=trips", "--set", "bots=1", "--set", "seconds=30"
#define CRATE "maps/large-crate.json", LONE, "--bot-minutes", "1200"

static int repairs;

/* Each has its own results, and says what it did in JSON. */
#define repair_to(name, ...)                                                                       \
    navsweep("repair", "-q", "--format", "json", "-o", scratch(name), "--results",                 \
             scratch(text_of("confirmed-%d.db", repairs++)), __VA_ARGS__)

static double total(const char *database, const char *arm, const char *metric)
{
    return strtod(query(database, text_of("SELECT total(value) FROM metric_list WHERE arm = '%s' "
                                          "AND metric = '%s'",
                                          arm, metric)),
                  NULL);
}

/* The mesh must be named "fixed", and so is its arm. */
static void check_gain(const char *database, double stalled_share_max)
{
    assert_between(total(database, "fixed", "stalled_s") / total(database, "master", "stalled_s"),
                   0, stalled_share_max);
    assert_true(total(database, "fixed", "arrivals") >= total(database, "master", "arrivals"));
}

static void check_no_ground_is_cut_off(const char *map, const char *mesh)
{
    const Run run = navsweep("map", "diff", map, mesh, "--format", "json");
    check_success(run);
    cJSON *diff = cJSON_Parse(run.out);
    assert_true(cJSON_IsArray(ns_json_get(diff, "areas_cut_off")));
    assert_int_equal(cJSON_GetArraySize(ns_json_get(diff, "areas_cut_off")), 0);
    cJSON_Delete(diff);
}

static void check_listed_edits_make(const cJSON *said, const char *map, const char *mesh)
{
    const char *arguments[256] = {"map", "edit", map, "-o", scratch("again.bin")};
    int count = 5;
    for (const cJSON *edit = ns_json_get(said, "edits")->child; edit != NULL; edit = edit->next) {
        arguments[count++] = "--edit";
        arguments[count++] = edit->valuestring;
    }
    check_success(finish_program(start_program(arguments)));
    assert_true(fingerprint(scratch("again.bin")) == fingerprint(mesh));
}

TEST(bots_are_routed_round_a_crate_that_the_mesh_runs_through)
{
    const Run run = repair_to("fixed.bin", CRATE, "-j", "1");
    check_success(run);
    cJSON *said = cJSON_Parse(run.out);
    assert_string_equal(text_at(said, "outcome"), "confirmed");
    const cJSON *cure = ns_json_get(said, "cures")->child;
    assert_string_equal(text_at(cure, "blocker"), "crate");
    assert_true(number_at(cure, "lost_s") < number_at(cure, "lost_s_without") / 2);
    check_listed_edits_make(said, "maps/large-crate.json", scratch("fixed.bin"));
    cJSON_Delete(said);
    check_no_ground_is_cut_off("maps/large-crate.json", scratch("fixed.bin"));
    check_gain(played("fresh.db", "maps/large-crate.json", LONE, "--seed", "77", "--try-mesh",
                      scratch("fixed.bin")),
               0.25);

    check_success(repair_to("threaded.bin", CRATE, "-j", "3"));
    assert_true(fingerprint(scratch("threaded.bin")) == fingerprint(scratch("fixed.bin")));
}

/* The wreck fills the only way, so any edit that kept bots off it would cut ground off. */
TEST(a_trap_that_no_edit_cures_is_listed_and_the_mesh_is_left_alone)
{
    const Run run = repair_to("same.bin", "maps/wreck.json", LONE, "--bot-minutes", "1200");
    check_success(run);
    cJSON *said = cJSON_Parse(run.out);
    assert_int_equal(cJSON_GetArraySize(ns_json_get(said, "edits")), 0);
    const cJSON *left = ns_json_get(said, "uncured")->child;
    assert_string_equal(text_at(left, "blocker"), "wreck");
    assert_true(number_at(left, "candidates_tried") > 0);
    cJSON_Delete(said);
    check_success(navsweep("map", "edit", "maps/wreck.json", "-o", scratch("copy.bin")));
    assert_true(fingerprint(scratch("same.bin")) == fingerprint(scratch("copy.bin")));
}

TEST(a_search_that_tested_no_edit_does_not_say_that_none_helps)
{
    const Run run = repair_to("hasty.bin", CRATE, "--bot-minutes", "1", "--format", "text");
    check_success(run);
    assert_contains(run.out, "The search ended before it had tested any edit.");
    assert_contains(run.out, "A larger --bot-minutes");
}

TEST(a_plugin_is_the_bot_that_it_repairs_for)
{
    const Run run = repair_to("plugged.bin", CRATE, "--bot-minutes", "1", "--plugin",
                              plugin_path("examples/sidestep"));
    check_success(run);
    cJSON *said = cJSON_Parse(run.out);
    assert_string_equal(text_at(said, "arm"), "sidestep");
    cJSON_Delete(said);
}

/* A game whose bots stall for about 9 s and arrive 10 times on the old mesh. On the new one they
 * stall for about `stall_s`, and arrive as often as the shell makes of `arrivals`. */
static const char *game(const char *name, int stall_s, const char *arrivals)
{
    const char *path = write_text(
        name, text_of("#!/bin/sh\ns=9 n=10; [ \"$NAVSWEEP_ARM\" = edited ] && s=%d n=$((%s))\n"
                      "{ echo time_s,bot,kind,x,y,z,value\n"
                      "echo 1,0,stall,0,0,0,$s.$((NAVSWEEP_SEED %% 10))\n"
                      "seq $n | sed 's/$/,0,arrival,0,0,0,/'\n"
                      "echo 30,,match_end,,,,; } >\"$NAVSWEEP_LOG\"\n",
                      stall_s, arrivals));
    assert_int_equal(chmod(path, 0700), 0);
    return path;
}

TEST(the_game_has_the_last_word)
{
    const char *mesh = scratch("own.bin");
    check_success(navsweep("map", "edit", "maps/large-crate.json", "-o", mesh));
    const struct {
        int stall_s, status;
        const char *arrivals, *outcome;
    } cases[] = {{2, 0, "10", "confirmed"},
                 {9, 1, "10", "unconfirmed"},
                 {20, 1, "10", "harmful"},
                 {2, 1, "9", "harmful"},
                 {2, 1, "4 + NAVSWEEP_REPEAT % 2 * 12", "unconfirmed"}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        const char *name = text_of("case-%d.bin", i);
        const Run run =
            repair_to(name, CRATE, "--mesh", mesh, "--repeats", "20", "--runner",
                      game(text_of("game-%d.sh", i), cases[i].stall_s, cases[i].arrivals));
        assert_int_equal(run.status, cases[i].status);
        cJSON *said = cJSON_Parse(run.out);
        assert_string_equal(text_at(said, "outcome"), cases[i].outcome);
        assert_int_equal(access(scratch(name), F_OK) == 0,
                         strcmp(cases[i].outcome, "harmful") != 0);
        cJSON_Delete(said);
    }
}

TEST(a_game_that_fails_loses_no_edits)
{
    const char *mesh = scratch("failed-own.bin");
    check_success(navsweep("map", "edit", "maps/large-crate.json", "-o", mesh));
    const Run run = repair_to("failed.bin", CRATE, "--mesh", mesh, "--runner", "/bin/false");
    assert_int_equal(run.status, 3);
    assert_contains(run.out, "the confirming run failed");
    assert_null(strstr(run.err, "To resume"));
    assert_true(fingerprint(scratch("failed.bin")) != fingerprint(mesh));
}

/* The game has started by then, so the search is certainly over. */
TEST(an_interrupted_repair_keeps_its_edits)
{
    const char *mesh = scratch("kept-own.bin");
    check_success(navsweep("map", "edit", "maps/large-crate.json", "-o", mesh));
    const char *runner =
        write_text("wait.sh", text_of("#!/bin/sh\n: >'%s'\nexec sleep 600\n", scratch("began")));
    assert_int_equal(chmod(runner, 0700), 0);
    const int process =
        start_program(NS_NAMES("repair", "-q", CRATE, "--mesh", mesh, "--runner", runner, "-o",
                               scratch("kept.bin"), "--results", scratch("kept.db")));
    for (int i = 0; i < 30000 && access(scratch("began"), F_OK) != 0; i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    kill(process, SIGINT);
    const Run run = finish_program(process);
    assert_int_equal(run.status, 130);
    assert_contains(run.out, "not confirmed");
    assert_contains(run.out, "unlink:");
    assert_true(fingerprint(scratch("kept.bin")) != fingerprint(mesh));
    check_no_ground_is_cut_off("maps/large-crate.json", scratch("kept.bin"));
}

TEST(what_cannot_be_repaired_is_refused_at_once)
{
    const NavFile rooms = {
        .areas = {{0, 0, 400, 200, 0, .east = 2}, {400, 0, 800, 200, 0, .west = 1}}};
    const char *nav = write_nav("rooms.nav", &rooms);
    check_refused(repair_to("new.nav", nav), "give --geometry inferred");
    check_refused(repair_to("rooms.nav", nav, "--geometry", "inferred"),
                  "is the mesh that is being read");
    check_refused(repair_to("new.aas", nav, "--geometry", "inferred"), "cannot be converted");
    check_refused(repair_to("new.bin", CRATE, "--arms", "master,re-check"), "one map and one arm");
    check_refused(repair_to("new.bin", CRATE, "--runner", scratch("absent")), "absent");
    check_refused(repair_to("new.bin", CRATE, "--runner", "/bin/true"), "name one with --mesh");
    check_refused(repair_to("new.bin", "maps/oval.map"), "bots that roam over a mesh");
    check_refused(navsweep("repair", nav), "give -o MESH");
    check_refused(repair_to("new.bin", CRATE, "--results", scratch("absent/x.db")),
                  "cannot create");
    check_refused(repair_to("new.bin", CRATE, "--results", scratch("new.bin")),
                  "name the same file");
    assert_int_not_equal(access(scratch("new.bin"), F_OK), 0);
    check_refused(
        repair_to(
            "new.mesh",
            write_text("flat.mesh",
                       "mesh\n2\n3 1\n0 0 2 0 -1\n9 0 2 0 -1\n0 9 2 0 -1\n3 0 1 2 -1 -1 -1\n")),
        "cannot be edited");

    const Run asked = repair_to("new.nav", nav, "--geometry", "inferred");
    check_success(asked);
    assert_contains(asked.out, "The walls were inferred");
    assert_true(fingerprint(scratch("new.nav")) == fingerprint(nav));
}

/* A deck is reached by a ramp, or by a climb that an Assault can make and a Support cannot. Trips
 * are played by Assaults alone. */
TEST(a_link_stays_if_another_class_has_no_other_way)
{
    const NavFile deck = {.areas = {{0, 0, 200, 400, 0, .east = 2, .south = 4},
                                    {200, 0, 400, 400, 0, .east = 3, .west = 1, .east_rise = 43},
                                    {400, 0, 600, 600, 43, .west = 2},
                                    {0, 400, 400, 600, 0, .north = 1, .east = 3}}};
    Bed bed;
    NsArena arena = {0};
    open_bed(&bed, write_nav("deck.nav", &deck), "master", NS_NAMES("mode=trips"));
    const NsStage *stage = &bed.study.stages[0];
    NsDetours detours = ns_detours_make(stage, ns_stage_mesh(stage), &arena);
    const NsLink *climb = ns_mesh_find_link(ns_stage_mesh(stage), 3, 2);
    assert_true(ns_link_passable(climb, &stage->profile.agent));
    assert_null(ns_detours_add(&detours, (NsFileLink){2, 3, .is_usable = true}, 1, &arena));
    assert_string_equal(ns_detours_add(&detours, (NsFileLink){4, 3, .is_usable = true}, 1, &arena),
                        "unlink:4:3");
    ns_arena_free(&arena);
    close_bed(&bed);
}

TEST(a_real_source_map_loses_most_of_its_stalls)
{
    const char *map = sample("wet-and-doors/MkZk_House1_v1.bsp");
    check_success(repair_to("fixed.nav", map, "--bot-minutes", "1600", "--repeats", "1"));
    check_no_ground_is_cut_off(map, scratch("fixed.nav"));
    check_gain(played("house.db", map, "--set", "mode=trips", "--set", "bots=4", "--seed", "77",
                      "--repeats", "1", "--try-mesh", scratch("fixed.nav")),
               0.5);
}

RUN_TESTS(CASE(bots_are_routed_round_a_crate_that_the_mesh_runs_through),
          CASE(a_trap_that_no_edit_cures_is_listed_and_the_mesh_is_left_alone),
          CASE(a_search_that_tested_no_edit_does_not_say_that_none_helps),
          CASE(a_plugin_is_the_bot_that_it_repairs_for), CASE(the_game_has_the_last_word),
          CASE(a_game_that_fails_loses_no_edits), CASE(an_interrupted_repair_keeps_its_edits),
          CASE(what_cannot_be_repaired_is_refused_at_once),
          CASE(a_link_stays_if_another_class_has_no_other_way),
          CASE(a_real_source_map_loses_most_of_its_stalls))

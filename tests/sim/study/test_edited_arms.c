/* Arms that route on an edited copy of a mesh. */
#include <sys/stat.h>

#include "nav/formats/format.h"
#include "tests/support/nav_writer.h"
#include "tests/support/runs.h"

#define SHORT "--geometry", "inferred", "--set", "mode=trips", "--set", "bots=2", "--repeats", "1"
#define CUT "--edit", "unlink:1:2", "--edit", "unlink:2:1"

static const char DIGESTS[] = "SELECT digest FROM match_list";

/* Four corridors round a block, so that one doorway can be closed and lose nothing. */
static const char *write_ring(const char *name)
{
    return write_nav(name, &(NavFile){.areas = {{0, 0, 600, 200, .east = 2, .south = 4},
                                                {600, 0, 800, 600, .south = 3, .west = 1},
                                                {200, 600, 800, 800, .north = 2, .west = 4},
                                                {0, 200, 200, 800, .north = 1, .east = 3}}});
}

static const char *write_cut(const char *ring)
{
    NsArena arena = {0};
    NsMapFile mesh;
    NsError error;
    assert_true(ns_map_file_open(&arena, ring, &mesh, &error));
    assert_true(ns_map_file_edit(&arena, &mesh, NS_NAMES("unlink:1:2", "unlink:2:1"), &error));
    const char *path = write_bytes("cut.nav", mesh.file.bytes, mesh.file.size);
    ns_arena_free(&arena);
    return path;
}

static const char *write_study(const char *name, const char *maps, const char *arms)
{
    return write_json(name, text_of("{'mode': 'trips', 'bots': 2, 'sweep': {'repeats': 1}, 'maps': "
                                    "[%s], 'arms': ['master', %s]}",
                                    maps, arms));
}

TEST(an_edited_arm_plays_the_file_that_the_edits_would_write)
{
    const char *ring = write_ring("ring.nav");
    const char *db = played("edit.db", ring, SHORT, CUT);
    assert_string_equal(query(db, "SELECT name FROM arms"), "master\nedited\n");
    assert_string_equal(query(db, "SELECT count(DISTINCT digest) > count(*) / 2 FROM match_list"),
                        "1\n");
    assert_contains(navsweep("report", db).out,
                    "the mesh of edited has these edits: unlink:1:2, unlink:2:1.");
    assert_string_equal(
        query(played("file.db", ring, SHORT, "--try-mesh", write_cut(ring)), DIGESTS),
        query(db, DIGESTS));

    assert_int_equal(navsweep("init", ring, SHORT, CUT, "-o", scratch("init.json")).status, 0);
    assert_string_equal(query(played("init.db", scratch("init.json")), DIGESTS),
                        query(db, DIGESTS));
    const char *stored = write_text("stored.json", query(db, "SELECT scenario FROM run_list"));
    assert_string_equal(query(played("stored.db", stored), DIGESTS), query(db, DIGESTS));
    check_refused(navsweep("run", ring, SHORT, "--edit", "unlink:1:2", "-o", db), "edits");
}

TEST(edits_add_to_those_inherited_and_another_mesh_drops_them)
{
    write_cut(write_ring("ring.nav"));
    const char *db = played(
        "arms.db",
        write_study("arms.json", "'ring.nav'",
                    "{'name': 'half', 'edits': ['unlink:1:2']}, {'name': 'both', 'from': 'half', "
                    "'edits': {'ring': ['unlink:2:1']}},"
                    "{'name': 'file', 'mesh': 'cut.nav'}, {'name': 'back', 'from': 'both', 'mesh': "
                    "'ring.nav'},"
                    "{'name': 'mended', 'mesh': 'cut.nav', 'edits': ['link:1:2', 'link:2:1']}"));
    static const char OF_ARM[] = "SELECT digest FROM match_list WHERE arm = '%s'";
    assert_string_equal(query(db, text_of(OF_ARM, "both")), query(db, text_of(OF_ARM, "file")));
    assert_string_equal(query(db, text_of(OF_ARM, "back")), query(db, text_of(OF_ARM, "master")));
    assert_string_not_equal(query(db, text_of(OF_ARM, "half")), query(db, text_of(OF_ARM, "both")));
    assert_string_not_equal(query(db, text_of(OF_ARM, "mended")),
                            query(db, text_of(OF_ARM, "file")));
}

TEST(a_run_with_edits_of_one_of_its_maps_merges_and_replays)
{
    write_ring("a.nav");
    write_ring("b.nav");
    const char *study = write_study("two.json", "'a.nav', 'b.nav'",
                                    "{'name': 'edited', 'edits': {'b': ['unlink:1:2']}}");
    const char *whole = played("whole.db", study);
    assert_int_equal(navsweep("merge", played("1.db", study, "--shard", "1/2"),
                              played("2.db", study, "--shard", "2/2"), "-o", scratch("merged.db"))
                         .status,
                     0);
    assert_string_equal(query(scratch("merged.db"), DIGESTS), query(whole, DIGESTS));
    for (const char *const *map = NS_NAMES("a", "b"); *map != NULL; map++) {
        const char *id =
            query(whole, text_of("SELECT max(match_id) FROM match_list WHERE map = '%s'", *map));
        assert_int_equal(
            navsweep("replay", whole, "--match", text_of("%ld", strtol(id, NULL, 10))).status, 0);
    }
    check_refused(run_to("no.db", study, "--edit", "block:1"), "there are several maps");
}

TEST(edits_that_cannot_be_made_or_do_nothing_are_refused)
{
    const char *ring = write_ring("ring.nav");
    check_refused(run_to("no.db", ring, "--edit", "blok:1"), "did you mean \"block\"?");
    check_refused(run_to("no.db", ring, "--edit", "block:9"), "block:9");
    check_refused(run_to("no.db", ring, "--edit", "mark:1:PRECISE", "--edit", "unmark:1:PRECISE"),
                  "change nothing in");
    check_refused(run_to("no.db", "maps/door-leaf.json", "--edit", "block:1", "--runner", "true"),
                  "no mesh file");
    check_refused(run_to("no.db", "maps/hairpin.ent", "--edit", "block:1"), "cars use no mesh");
    const char *const CASES[][2] = {{"[]", "arms[1].edits: expected 1 to"},
                                    {"'block:1'", "arms[1].edits"},
                                    {"[7]", "arms[1].edits[0]"},
                                    {"{'rang': ['block:1']}", "did you mean \"ring\"?"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refused(
            run_to("no.db", write_study("no.json", "'ring.nav'",
                                        text_of("{'name': 'x', 'edits': %s}", CASES[i][0]))),
            CASES[i][1]);
    }
}

TEST(a_runner_is_given_the_edited_bytes_under_the_same_name)
{
    const char *ring = write_ring("ring.nav");
    const char *runner = write_text(
        "runner.sh", text_of("#!/bin/sh\n[ \"${NAVSWEEP_MESH##*/}\" = ring.nav ] || exit 1\n"
                             "[ \"$NAVSWEEP_ARM\" = edited ] && want=%s || want=%s\n"
                             "cmp \"$NAVSWEEP_MESH\" \"$want\" && printf "
                             "'time_s,kind\\n9,match_end\\n' >\"$NAVSWEEP_LOG\"\n",
                             write_cut(ring), ring));
    chmod(runner, 0700);
    const char *db = played("game.db", ring, SHORT, CUT, "--runner", text_of("game=%s", runner));
    assert_string_equal(query(db, "SELECT DISTINCT arm FROM match_list"), "game\nedited\n");
}

static const char *mode_of(const char *db)
{
    return query(db, "SELECT scenario ->> 'mode', scenario ->> 'bots' FROM run_list");
}

TEST(a_gate_tries_meshes_on_lone_trips_unless_told_what_to_play)
{
    const char *ring = write_ring("ring.nav");
    const char *db = scratch("gate.db");
    Run run = navsweep("run", ring, "--geometry", "inferred", CUT, "--gate", "-o", db);
    assert_int_equal(run.status, 1); /* The way round is longer. */
    assert_string_equal(mode_of(db), "trips|1\n");
    assert_string_equal(query(db, "SELECT count(*) >= 5000 FROM matches"), "1\n");
    /* Trips that do not come near the edit are the same in both arms, and the others are not. */
    assert_string_equal(query(db, "SELECT 1.0 * count(DISTINCT digest) / count(*) BETWEEN 0.51 AND "
                                  "0.9 FROM matches"),
                        "1\n");

    check_reported(navsweep("run", ring, "--geometry", "inferred", CUT, "--gate", "--set", "bots=2",
                            "--max-pairs", "60", "-o", db, "--force"));
    assert_string_equal(mode_of(db), "ctg|2\n");
}

TEST(a_gate_on_a_small_budget_or_on_stored_rounds_plays_rounds)
{
    const char *ring = write_ring("ring.nav");
    const char *db = scratch("rounds.db");
#define ROUNDS "run", ring, "--geometry", "inferred", CUT, "--repeats", "1", "-o", db
    check_reported(navsweep(ROUNDS, "--gate", "--max-pairs", "10"));
    assert_string_equal(mode_of(db), "ctg|30\n");
    /* The scenario is all that is looked at, so another seed shows the choice without playing. */
    const Run resumed = navsweep(ROUNDS, "--gate", "--seed", "2");
    assert_contains(resumed.err, "cannot be resumed: it has seed = 1");
    assert_contains(navsweep(ROUNDS, "--gate", "--force", "--tolerance", "captures=0.9").err,
                    "captures is not counted in trips; play it with --mode ctg");
}

TEST(lone_trips_go_beyond_the_goals_of_a_map)
{
    const char *hall = write_json(
        "hall.json", "{'version': 1, 'bake': {'area_size': 256}, 'solids': [{'min': [0, 0, -16], "
                     "'max': [1024, 256, 0]}], 'spawns': [{'position': [64, 128, 0]}], "
                     "'objectives': [{'type': 'goal', 'position': [300, 128, 0]}]}");
    const Run run = navsweep("run", hall, "--edit", "mark:3:CROUCH", "--edit", "mark:4:CROUCH",
                             "--gate", "-o", scratch("hall.db"));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "gate: fail");
}

/* Only the largest class cannot crawl under the wall, and needs the way round it. */
TEST(lone_trips_are_made_by_every_class)
{
    const char *wall = write_json(
        "wall.json", "{'version': 1, 'bake': {'area_size': 256}, 'solids': [{'min': [0, 0, -16], "
                     "'max': [1024, 1024, 0]}, {'min': [496, 0, 54], 'max': [528, 800, 200]}, "
                     "{'min': [496, 800, 0], 'max': [528, 900, 200]}], "
                     "'spawns': [{'position': [64, 128, 0]}]}");
#define WAY_ROUND "run", wall, "--edit", "block:3", "--gate", "-o", scratch("wall.db"), "--force"
    const Run run = navsweep(WAY_ROUND);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "It cannot reach 50 % of the ground");
    assert_contains(run.out, "arrivals: fail");
    assert_int_equal(navsweep(WAY_ROUND, "--set", "loadout.class=1").status, 0);
}

/* Marking the first area nearly triples the time that is lost in ctg. It adds less than a tenth to
 * that of all trips, as many of those end at a crate that no bot can climb. The second slows
 * the main route, and the third does no harm. */
TEST(a_bare_gate_decides_real_edits_at_its_first_look)
{
    const char *map = sample("cstrike/maps/gg_fy_funtimes.bsp");
    const char *const edits[] = {"mark:364:PRECISE", "mark:365:CROUCH", "block:389"};
    for (int i = 0; i < 3; i++) {
        const char *db = scratch("real.db");
        const Run run = navsweep("run", map, "--edit", edits[i], "--gate", "-o", db, "--force",
                                 "--max-pairs", "5100", "--format", "json");
        assert_int_equal(run.status, i < 2);
        assert_int_equal(strstr(run.err, "gate: fail") != NULL, i < 2);
        assert_string_equal(query(db, "SELECT count(*) < 5200 FROM matches"), "1\n");
    }
}

RUN_TESTS(CASE(a_gate_tries_meshes_on_lone_trips_unless_told_what_to_play),
          CASE(a_gate_on_a_small_budget_or_on_stored_rounds_plays_rounds),
          CASE(lone_trips_go_beyond_the_goals_of_a_map), CASE(lone_trips_are_made_by_every_class),
          CASE(a_bare_gate_decides_real_edits_at_its_first_look),
          CASE(an_edited_arm_plays_the_file_that_the_edits_would_write),
          CASE(edits_add_to_those_inherited_and_another_mesh_drops_them),
          CASE(a_run_with_edits_of_one_of_its_maps_merges_and_replays),
          CASE(edits_that_cannot_be_made_or_do_nothing_are_refused),
          CASE(a_runner_is_given_the_edited_bytes_under_the_same_name))

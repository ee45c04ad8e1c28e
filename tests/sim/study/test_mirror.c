/* Neither the names of files, nor which of two meshes is the old one, changes a match. */
#include "nav/base/random.h"
#include "tests/support/nav_writer.h"
#include "tests/support/runs.h"

#define SHORT "--set", "bots=3", "--set", "seconds=15", "--repeats", "1"

enum { SIDE = 3, CELLS = SIDE * SIDE };

static const char DIGESTS[] = "SELECT digest FROM match_list";

/* One floor in nine areas, cut and numbered at random. Some doorways are shut, and a scrap too
 * small to count may hang off one corner. */
static NavFile random_tracing(NsRandom *random)
{
    float cuts[2][SIDE + 1];
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i <= SIDE; i++) {
            cuts[axis][i] =
                (float)(400 * i + (i % SIDE != 0 ? 25 * ns_random_below(random, 6) : 0));
        }
    }
    int ids[CELLS];
    for (int i = 0; i < CELLS; i++) {
        const int other = ns_random_below(random, i + 1);
        ids[i] = other < i ? ids[other] : 0;
        ids[other] = i + 1;
    }
    NavFile file = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        const int x = cell % SIDE;
        const int y = cell / SIDE;
        NavArea *area = &file.areas[ids[cell] - 1];
        *area = (NavArea){cuts[0][x], cuts[1][y], cuts[0][x + 1], cuts[1][y + 1],
                          .flags = 4 * ns_random_below(random, 2)};
        if (x > 0) {
            area->west = ids[cell - 1];
            file.areas[ids[cell - 1] - 1].east = ids[cell];
        }
        if (y > 0 && (x == 0 || ns_random_chance(random, 0.6))) {
            area->north = ids[cell - SIDE];
            file.areas[ids[cell - SIDE] - 1].south = ids[cell];
        }
    }
    if (ns_random_chance(random, 0.6)) {
        const int cell = ns_random_chance(random, 0.5) ? SIDE - 1 : CELLS - 1;
        NavArea *corner = &file.areas[ids[cell] - 1];
        corner->east = CELLS + 1;
        file.areas[CELLS] =
            (NavArea){1200, corner->y0 + 50, 1320, corner->y0 + 110, .west = ids[cell]};
    }
    return file;
}

/* The digests and figures of the first arm, or of the second. */
static const char *matches_of(const char *db, int arm)
{
    static const char ARM[] = "arm = (SELECT name FROM arms WHERE arm_id = %d)";
    const char *where = text_of(ARM, arm + 1);
    const char *digests = query(db, text_of("SELECT seed, digest FROM match_list WHERE %s", where));
    assert_true(strlen(digests) > 100);
    return text_of("%s%s", digests,
                   query(db, text_of("SELECT metric, value FROM metric_list WHERE %s", where)));
}

static void check_mirrored(const char *a, const char *b, const char *geometry, const char *mode,
                           const char *more)
{
    const char *there = played("there.db", a, "--try-mesh", b, "--geometry", geometry, SHORT,
                               "--set", mode, "--set", more, "--force");
    const char *back = played("back.db", b, "--try-mesh", a, "--geometry", geometry, SHORT, "--set",
                              mode, "--set", more, "--force");
    assert_string_equal(matches_of(there, 0), matches_of(back, 1));
    assert_string_equal(matches_of(there, 1), matches_of(back, 0));
    assert_string_not_equal(matches_of(there, 0), matches_of(there, 1));
}

TEST(swapping_two_meshes_of_one_floor_swaps_the_arms_of_the_same_matches)
{
    const char *world =
        write_json("world.json", "{'solids': [{'min': [-99, -99, -16], 'max': [1400, 1300, 0]},"
                                 " {'min': [700, 100, 0], 'max': [740, 140, 99]}]}");
    const char *const MODES[] = {"mode=trips", "mode=ctg", "mode=trips", "mode=dm", "mode=jgr"};
    const char *const MORE[] = {"props.scatter=3", "shoves.per_minute=20", "follower=funnel"};
    for (int seed = 0; seed < from_environment("MIRROR_CASES", 15); seed++) {
        NsRandom random = ns_random_seeded((uint64_t)seed);
        const NavFile a = random_tracing(&random);
        const NavFile b = random_tracing(&random);
        check_mirrored(write_nav("a.nav", &a), write_nav("b.nav", &b),
                       seed % 2 ? world : "inferred", MODES[seed % NS_COUNT_OF(MODES)],
                       MORE[seed % NS_COUNT_OF(MORE)]);
    }
}

TEST(a_real_rework_mirrors_its_original)
{
    check_mirrored(sample("neo/maps/nav/ntre_threadplate_ctg.old.nav"),
                   sample("neo/maps/nav/ntre_threadplate_ctg.nav"), "inferred", "mode=trips",
                   "seconds=60");
}

static const char *write_copy(const char *name)
{
    NsRandom random = ns_random_seeded(1);
    const NavFile file = random_tracing(&random);
    return write_nav(name, &file);
}

TEST(a_renamed_file_plays_the_same_matches_and_pairs_with_its_old_run)
{
    const char *old = played("old.db", write_copy("yard.nav"), SHORT, "--set", "props.scatter=3");
    const Run run = run_to("new.db", write_copy("hall.nav"), SHORT, "--set", "props.scatter=3",
                           "--against", old);
    assert_string_equal(query(scratch("new.db"), DIGESTS), query(old, DIGESTS));
    assert_contains(run.out, "Verdict: identical");
    assert_contains(run.out, "hall was named yard.");
}

static const char *write_study(const char *maps)
{
    return write_json("study.json",
                      text_of("{'mode': 'trips', 'arms': ['master'], 'maps': [%s]}", maps));
}

TEST(two_copies_in_one_study_play_different_matches)
{
    write_copy("yard.nav");
    write_copy("hall.nav");
    write_nav("shed.nav",
              &(NavFile){.areas = {{0, 0, 300, 200, .east = 2}, {300, 0, 600, 200, .west = 1}}});
    const char *db = played("three.db", write_study("'shed.nav', 'yard.nav', 'hall.nav'"), SHORT);
    assert_string_equal(query(db, "SELECT count(DISTINCT seed) = count(*) FROM match_list"), "1\n");
    const char *last = query(db, "SELECT max(match_id) FROM match_list WHERE map = 'hall'");
    assert_int_equal(
        navsweep("replay", db, "--match", text_of("%ld", strtol(last, NULL, 10))).status, 0);
    /* Another map, even one that comes first, changes nothing. */
    assert_string_equal(query(played("one.db", write_study("'hall.nav'"), SHORT), DIGESTS),
                        query(db, "SELECT digest FROM match_list WHERE map = 'yard'"));
}

TEST(a_copy_of_a_bundled_map_plays_as_the_map_does)
{
    const char *copy = write_text("copy.json", read_text("maps/door-leaf.json"));
    const char *db = played("copy.db", copy, SHORT, "--set", "shoves.per_minute=30");
    assert_string_equal(
        query(played("leaf.db", "maps/door-leaf.json", SHORT, "--set", "shoves.per_minute=30"),
              DIGESTS),
        query(db, DIGESTS));
    assert_int_equal(navsweep("replay", db, "--match", "1").status, 0);
}

/* Every scenario that an earlier release stored has a name and no seed. */
TEST(a_name_that_is_spelt_out_still_seeds_its_map)
{
    write_copy("hall.nav");
    const char *db = played("named.db", write_study("{'file': 'hall.nav', 'name': 'yard'}"), SHORT);
    const uint64_t seed = ns_hash_word(ns_hash_word(ns_hash_text(1, "yard"), 0), 0) >> 11;
    assert_string_equal(query(db, "SELECT seed FROM match_list WHERE spawn = 0"),
                        text_of("%llu\n", (unsigned long long)seed));
}

RUN_TESTS(CASE(swapping_two_meshes_of_one_floor_swaps_the_arms_of_the_same_matches),
          CASE(a_real_rework_mirrors_its_original),
          CASE(a_renamed_file_plays_the_same_matches_and_pairs_with_its_old_run),
          CASE(two_copies_in_one_study_play_different_matches),
          CASE(a_copy_of_a_bundled_map_plays_as_the_map_does),
          CASE(a_name_that_is_spelt_out_still_seeds_its_map))

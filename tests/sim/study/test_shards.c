/* A run played in parts, and merged. */
#include <unistd.h>

#include "tests/support/plugins.h"
#include "tests/support/runs.h"

#define merge_to(name, ...) navsweep("merge", "-o", scratch(name), __VA_ARGS__)

TEST(the_deal_is_even_in_pairs_and_in_sites)
{
    enum { SHARDS_MAX = 16, ROUNDS = 2400 };
    for (int shards = 1; shards <= SHARDS_MAX; shards++) {
        for (int sites = 1; sites <= SHARDS_MAX; sites++) {
            int dealt[SHARDS_MAX + 1] = {0};
            int at_first_site[SHARDS_MAX + 1] = {0};
            for (int pair = 0; pair < ROUNDS * shards; pair++) {
                const int shard = ns_shard_of_pair(pair, shards);
                assert_true(shard >= 1 && shard <= shards && dealt[shard]++ == pair / shards);
                at_first_site[shard] += pair % sites == 0;
            }
            for (int shard = 1; shard <= shards; shard++) {
                assert_near(at_first_site[shard] * sites / (double)ROUNDS, 1, 0.35);
            }
        }
    }
}

/* With the path left out, as some reports name their database. */
static const char *output_of(const char *db, const char *const *command)
{
    const char *link = scratch("read.db");
    remove(link);
    assert_int_equal(symlink(db, link), 0);
    const Run run = navsweep(command[0], link, command[1], command[2]);
    check_reported(run);
    return run.out;
}

TEST(merged_shards_are_one_run)
{
#define TOWER                                                                                      \
    "scenarios/demo.json", "--set", "seconds=40", "--set", "bots=16", "--set", "sweep.spawns=2",   \
        "--repeats", "4"
    const char *whole = played("whole.db", TOWER);
    const char *first = played("1.db", TOWER, "--shard", "1/3", "-j", "1");
    const char *second = played("2.db", TOWER, "--shard", "2/3");
    const char *third = played("3.db", TOWER, "--shard", "3/3");
    assert_string_equal(
        query(second, "SELECT count(*), count(DISTINCT spawn || '/' || repeat) FROM match_list"),
        "9|3\n");
    const Run run = merge_to("merged.db", third, first, second, first);
    check_success(run);
    assert_contains(run.err, "Merged 24 matches");
    assert_contains(run.err, "duplicates ignored: 9");
    const char *merged = scratch("merged.db");
    check_one_file(merged);
    check_same_results(merged, whole);
    const char *event = query(whole, "SELECT max(event_id) FROM event_list WHERE kind = 'stall'");
    event = text_of("%d", atoi(event));
    const char *const commands[][3] = {
        {"report", "--format", "text"}, {"report", "--format", "md"},
        {"report", "--format", "json"}, {"report", "--format", "csv"},
        {"report", "--format", "html"}, {"report", "--format", "junit"},
        {"spots", "--format", "json"},  {"replay", "--match", "17"},
        {"explain", "--event", event}};
    for (int i = 0; i < NS_COUNT_OF(commands); i++) {
        assert_string_equal(output_of(merged, commands[i]), output_of(whole, commands[i]));
    }
}

TEST(weighing_a_shards_actions_says_that_it_is_a_part)
{
    const Run run = navsweep("explain", played("weighed.db", DOOR, "--shard", "1/2"), "--actions",
                             "--sample", "4");
    check_success(run);
    assert_contains(run.err, "This is shard 1 of 2");
}

TEST(a_race_merges_with_its_track_and_shards_may_be_empty)
{
#define RACE "scenarios/hairpin.json", "--repeats", "1", "--set", "seconds=5"
    check_success(merge_to("race.db", played("r1.db", RACE, "--shard", "1/99"),
                           played("r2.db", RACE, "--shard", "99/99"), played("r.db", RACE)));
    assert_string_equal(query(scratch("r2.db"), "SELECT count(*) FROM match_list"), "0\n");
    check_same_results(scratch("race.db"), scratch("r.db"));
}

TEST(missing_shards_are_named_and_can_be_played_into_the_merge)
{
    const char *first = played("m1.db", DOOR, "--shard", "1/6");
    const char *third = played("m3.db", DOOR, "--shard", "3/6");
    const char *cut = played("m6.db", DOOR, "--shard", "6/6");
    query(cut, "DELETE FROM matches WHERE arm_id = 2");
    const char *message =
        "only 5 of the run's 12 matches are there; shards 2,4-5 of 6 are missing; "
        "shard 6 of 6 is unfinished";
    check_refused(merge_to("part.db", first, third, cut), message);
    assert_int_not_equal(access(scratch("part.db"), F_OK), 0);
    const Run run = merge_to("part.db", first, third, cut, "--partial");
    check_success(run);
    assert_contains(run.err, message);
    const Run gate = navsweep("report", scratch("part.db"), "--gate", "--format", "json");
    assert_contains(gate.out, "\"complete\":\tfalse");
    assert_contains(gate.err, "gate: undecided");
    assert_contains(gate.err, "Finish it, by running it again");
    assert_contains(run_to("part.db", DOOR).err, "Played 7 matches");
    check_same_results(scratch("part.db"), played("door.db", DOOR));
}

TEST(a_shard_says_that_it_is_partial_and_is_never_gated)
{
    const char *db = played("half.db", DOOR, "--shard", "2/2");
    const char *whole = played("door.db", DOOR);
    for (const char *const *format = NS_NAMES("text", "md", "json", "csv", "html"); *format != NULL;
         format++) {
        for (int is_spots = 0; is_spots <= (strcmp(*format, "html") != 0); is_spots++) {
            const Run run = navsweep(is_spots ? "spots" : "report", db, "--format", *format);
            assert_contains(strcmp(*format, "csv") == 0 ? run.err : run.out,
                            "incomplete: 6 of 12 matches were played. This is shard 2 of 2");
        }
    }
    assert_contains(navsweep("spots", whole, "--beside", db).out, "incomplete");
    const char *refusal = "shard 2 of 2 cannot be gated alone";
    check_refused(navsweep("report", db, "--gate"), refusal);
    check_refused(navsweep("compare", db, whole, "--gate"), refusal);
    check_refused(run_to("never.db", DOOR, "--shard", "2/2", "--strict"), refusal);
    check_refused(run_to("never.db", DOOR, "--against", db, "--gate"), refusal);
    check_refused(run_to("never.db", DOOR, "--shard", "2/2", "--until-decided"), "no shard sees");
    for (const char *const *bad =
             NS_NAMES("0/2", "3/2", "1", "1/", "/2", "1/2/3", "1.5/2", "", "1/99999999999");
         *bad != NULL; bad++) {
        check_refused(run_to("never.db", DOOR, "--shard", *bad), "expected I/N");
    }
    assert_int_not_equal(access(scratch("never.db"), F_OK), 0);
}

TEST(shards_of_other_runs_are_refused)
{
    static const char *const OPTIONS[][3] = {
        {"--seed", "2", "it has seed = 2, and"},
        {"--repeats", "8", "it has sweep.repeats = 8"},
        {"--arms", "re-check,master", "it has the arms re-check,master"},
        {"--set", "recheck.guard_feet_u=48", "recheck.guard_feet_u = 48"}};
    static const char *const EDITS[][2] = {
        {"UPDATE run SET build = 'other'", "it has the navsweep build other"},
        {"UPDATE maps SET hash = 'other'", "the map door-leaf with the hash other"},
        {"UPDATE stages SET hash = 'other'", "the map door-leaf differs"},
        {"UPDATE maps SET geometry = 'game'", "imported"},
        {"UPDATE matches SET match_id = match_id + 100", "was it edited?"},
        {"DELETE FROM match_values WHERE metric_id = 3", "was it edited?"},
        {"PRAGMA user_version = 99", "has format 99"}};
    const char *first = played("a.db", DOOR, "--shard", "1/2");
#define SECOND(...) played("b.db", DOOR, "--shard", "2/2", "--force", __VA_ARGS__)
    for (int i = 0; i < NS_COUNT_OF(OPTIONS); i++) {
        check_refused(merge_to("no.db", first, SECOND(OPTIONS[i][0], OPTIONS[i][1])),
                      OPTIONS[i][2]);
    }
    for (int i = 0; i < NS_COUNT_OF(EDITS); i++) {
        query(SECOND("-q"), EDITS[i][0]);
        check_refused(merge_to("no.db", first, scratch("b.db")), EDITS[i][1]);
    }
    check_refused(merge_to("no.db", first,
                           SECOND("--plugin", plugin_path("tests/plugins/heights"), "--arms",
                                  "master,re-check")),
                  "as plug-in 1");
    query(played("again.db", DOOR, "--shard", "1/2"), "UPDATE matches SET digest = 'beef'");
    check_refused(merge_to("no.db", first, scratch("again.db")), "match 1 has another digest in");
    check_refused(merge_to("no.db", first, "README.md"), "not a navsweep results database");
    check_refused(merge_to("b.db", first), "already exists");
    check_refused(navsweep("merge", first), "usage: navsweep merge");
    assert_int_not_equal(access(scratch("no.db"), F_OK), 0);
}

TEST(a_shard_may_find_its_map_in_another_folder)
{
    const char *text = read_text("maps/door-leaf.json");
#define BARE "--set", "mode=trips", "--set", "seconds=2", "--set", "bots=2", "--shard"
    check_success(merge_to(
        "both.db", played("here.db", "maps/door-leaf.json", BARE, "1/2"),
        played("there.db", write_bytes("door-leaf.json", text, strlen(text)), BARE, "2/2")));
}

TEST(results_of_older_formats_merge)
{
    for (int format = 1; format <= 2; format++) {
        const char *old = write_bytes("old.db", "", 0);
        query(old, read_text(text_of("tests/data/format-%d.sql", format)));
        remove(scratch("new.db"));
        check_success(merge_to("new.db", old, old));
        assert_string_equal(navsweep("report", scratch("new.db")).out, navsweep("report", old).out);
    }
}

#define SHARDS(...)                                                                                \
    played("one.db", DOOR, "--force", "--shard", "1/2", __VA_ARGS__),                              \
        played("two.db", DOOR, "--force", "--shard", "2/2", __VA_ARGS__)
#define MORE_ARMS "--arms", "master,re-check,detour-condition"

TEST(merging_again_keeps_what_the_study_has_played_since)
{
    check_success(merge_to("study.db", SHARDS("--repeats", "2")));
    const char *study = played("study.db", DOOR, MORE_ARMS);
    query(study, "CREATE TABLE mine AS SELECT 7");
    const Run again = merge_to("study.db", "--force", scratch("one.db"), scratch("two.db"));
    assert_string_equal(again.err, text_of("Merged 18 matches into %s; kept from it: 14\n\nNext, "
                                           "get the verdict:\n  navsweep report %s\n",
                                           study, study));
    const char *unbroken = played("unbroken.db", DOOR, MORE_ARMS);
    check_same_results(study, unbroken);
    check_success(merge_to("study.db", "--force", "--partial", scratch("one.db")));
    check_same_results(study, unbroken);

    check_refused(merge_to("study.db", "--force", SHARDS("--repeats", "12")), "all the repeats");
    check_refused(
        merge_to("study.db", "--force", SHARDS("--seed", "2")),
        "it has 18 matches and the inputs only 12. It is of another run: it has seed = 1");
    check_same_results(study, unbroken);

    check_success(merge_to("study.db", "--force", SHARDS("--repeats", "7", MORE_ARMS)));
    check_same_results(study, played("unbroken.db", DOOR, "--repeats", "7", MORE_ARMS));
    assert_string_equal(query(study, "SELECT * FROM mine"), "7\n");
    check_one_file(study);
}

TEST(force_replaces_another_run_that_is_no_larger_unless_that_is_an_input)
{
    const char *old = played("replaced.db", DOOR, "--seed", "2");
    check_refused(merge_to("replaced.db", "--force", SHARDS("-q"), old), "cannot be merged");
    check_success(merge_to("replaced.db", "--force", scratch("one.db"), scratch("two.db")));
    check_same_results(old, played("first-seed.db", DOOR));
}

RUN_TESTS(CASE(merging_again_keeps_what_the_study_has_played_since),
          CASE(force_replaces_another_run_that_is_no_larger_unless_that_is_an_input),
          CASE(the_deal_is_even_in_pairs_and_in_sites), CASE(merged_shards_are_one_run),
          CASE(weighing_a_shards_actions_says_that_it_is_a_part),
          CASE(a_race_merges_with_its_track_and_shards_may_be_empty),
          CASE(missing_shards_are_named_and_can_be_played_into_the_merge),
          CASE(a_shard_says_that_it_is_partial_and_is_never_gated),
          CASE(shards_of_other_runs_are_refused), CASE(a_shard_may_find_its_map_in_another_folder),
          CASE(results_of_older_formats_merge))

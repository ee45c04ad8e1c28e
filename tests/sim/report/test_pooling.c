/* Several passes in one report. */
#include "tests/support/runs.h"
#include "tests/support/study.h"

#define PASS DOOR, "-q", "--seconds", "40"

static double mean_of(const char *db, const char *arm)
{
    return strtod(
        query(
            db,
            text_of("SELECT avg(value) FROM metric_list WHERE metric = 'stalled_s' AND arm = '%s'",
                    arm)),
        NULL);
}

TEST(passes_with_their_own_seeds_are_pooled_by_arm_name)
{
    const char *one = played("one.db", PASS);
    const char *two =
        played("two.db", PASS, "--seed", "2", "--repeats", "3", "--arms", "re-check,master");
    const Run run = navsweep("report", one, two, "--format", "json");
    check_success(run);
    const cJSON *entry = entry_of(run, "comparisons", "stalled_s", "arm", "re-check");
    assert_near(number_at(entry, "pairs"), 9, 0);
    assert_near(number_at(entry, "baseline_mean"),
                (6 * mean_of(one, "master") + 3 * mean_of(two, "master")) / 9, 1e-9);
    assert_near(number_at(entry, "arm_mean"),
                (6 * mean_of(one, "re-check") + 3 * mean_of(two, "re-check")) / 9, 1e-9);
    assert_contains(navsweep("report", one, two).out, "2 passes pooled\n");
    check_success(
        navsweep("report", one, two, "--after", "3", "--sphere", "door=127,48,96,128", "--full"));
    check_success(navsweep("report", one, two, "-o", scratch("pooled.html")));
    query(two, "UPDATE run SET planned_matches = 8");
    assert_contains(navsweep("report", one, two).out, "incomplete: 18 of 20 matches");
}

#define BARE "-q", "--mode", "trips", "--bots", "1", "--seconds", "5", "--repeats", "2"

TEST(passes_on_other_maps_may_share_a_seed)
{
    const char *one = played("pipe.db", "maps/pipe.json", BARE);
    const Run run = navsweep("report", one, played("grate.db", "maps/grate.json", BARE));
    check_success(run);
    assert_contains(run.out, "trips on pipe, grate: ");
    const char *copy =
        played("copy.db", write_text("renamed.json", read_text("maps/pipe.json")), BARE);
    check_refused(navsweep("report", one, copy), "the same seed");
}

TEST(unsound_pooling_is_refused)
{
    const char *db = played("first.db", PASS);
    check_refused(navsweep("report", db, db), "they are one file");
    check_refused(navsweep("report", db, played("same.db", PASS, "--repeats", "2")),
                  "with the same seed");
    check_refused(navsweep("report", db,
                           played("arms.db", PASS, "--seed", "2", "--arms", "master,above-path")),
                  "they have different arms");
    check_refused(navsweep("report", db, played("bots.db", PASS, "--seed", "2", "--bots", "2")),
                  "they differ in \"bots\"");
    check_refused(
        navsweep("report", db, played("set.db", PASS, "--seed", "2", "--set", "avoid.range_u=40")),
        "\"avoid.range_u\"");
    check_refused(navsweep("report", db, played("shard.db", PASS, "--seed", "2", "--shard", "1/2")),
                  "navsweep merge");
    const char *other = played("build.db", PASS, "--seed", "2");
    query(other, "UPDATE maps SET hash = '0123456789abcdef'");
    check_refused(navsweep("report", db, other), "the map door-leaf");
    query(other, "UPDATE run SET build = 'another'");
    check_refused(navsweep("report", db, other), "two builds");
    check_refused(navsweep("report",
                           played("a.db", "maps/door-leaf.json", BARE, "--edit", "mark:5:CROUCH"),
                           played("b.db", "maps/door-leaf.json", BARE, "--edit", "mark:6:CROUCH",
                                  "--seed", "2")),
                  "an arm's mesh");
    check_refused(navsweep("report"), "usage: navsweep report DB...");
}

static const char *import_log(const char *name, int repeat, double stuck_s)
{
    const char *log =
        write_text("log.csv", text_of("arm,map,spawn,repeat,time_s,bot,kind,x,y,z\n"
                                      "old,yard,0,%d,%g,1,stuck,7,8,9\nold,yard,0,%d,60,,match_end,"
                                      ",,\nnew,yard,0,%d,60,,match_end,,,\n",
                                      repeat, stuck_s, repeat, repeat));
    check_success(navsweep("import", log, "-o", scratch(name)));
    return scratch(name);
}

TEST(logs_are_pooled_unless_they_share_a_match)
{
    const char *monday = import_log("monday.db", 0, 5);
    assert_contains(navsweep("report", monday, import_log("tuesday.db", 0, 6)).out,
                    "new against old: 2 pairs");
    check_refused(navsweep("report", monday, import_log("again.db", 1, 5)),
                  "the same logged match");
    check_refused(navsweep("report", monday, played("simulated.db", PASS)),
                  "not played the same way");
}

RUN_TESTS(CASE(passes_with_their_own_seeds_are_pooled_by_arm_name),
          CASE(passes_on_other_maps_may_share_a_seed), CASE(unsound_pooling_is_refused),
          CASE(logs_are_pooled_unless_they_share_a_match))

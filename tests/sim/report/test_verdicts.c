#include "tests/support/study.h"

#define report(...) navsweep("report", __VA_ARGS__, "--format", "json")

static const cJSON *row(Run run, const char *metric)
{
    return entry_of(run, "comparisons", metric, NULL, NULL);
}

static const char *overall(Run run)
{
    return text_at(entry_of(run, "verdicts", NULL, NULL, NULL), "verdict");
}

TEST(each_verdict_follows_from_its_figures)
{
    const char *db = blank_study("a.db", 10, "");
    set_metric(db, "stalled_s", "100 + luck");
    assert_string_equal(overall(report(db)), "equivalent");
    set_metric(db, "stalled_s", "1000 + 20 * luck");
    assert_string_equal(overall(report(db)), "equivalent");
    assert_string_equal(overall(report(db, "--margin", "1.005")), "inconclusive");

    set_metric(db, "stranded", "luck + 0.4 * changed");
    Run run = report(db);
    assert_string_equal(overall(run), "inconclusive");
    assert_string_equal(text_at(row(run, "stalled_s"), "verdict"), "equivalent");
    assert_between(number_at(row(run, "stranded"), "more_pairs"), 100, 1500);

    set_metric(db, "stalled_s", "luck + 20 - 10 * changed");
    assert_string_equal(overall(report(db)), "inconclusive");
    set_metric(db, "lost_s", "luck + 20 - 10 * changed");
    assert_string_equal(overall(report(db)), "better");
    assert_string_equal(overall(report(db, "--baseline", "changed")), "worse");
    set_metric(db, "stranded", "luck + 9 * changed");
    run = navsweep("report", db);
    assert_contains(run.out, "Verdict: mixed. Worse on bots stranded (x3.00); better on seconds "
                             "stalled (x0.59), seconds lost");
    assert_null(strstr(run.out, "nan"));
}

TEST(a_weak_result_among_many_metrics_is_no_verdict_on_the_arm)
{
    const char *db = blank_study("a.db", 10, "");
    const char *const OTHERS[] = {"stuck",       "stuck_episodes", "stalled_s",     "lost_s",
                                  "fall_deaths", "arrivals",       "progress_ratio"};
    for (int i = 0; i < NS_COUNT_OF(OTHERS); i++) {
        set_metric(db, OTHERS[i], "luck");
    }
    set_metric(db, "stranded", "luck + 1.75 * changed");
    const Run run = report(db);
    assert_string_equal(text_at(row(run, "stranded"), "verdict"), "worse");
    assert_string_equal(overall(run), "inconclusive");
    assert_contains(run.out, "Still undecided on bots stranded (x1.39)");
}

TEST(breakdowns_find_the_group_that_changed)
{
    const char *db = blank_study("a.db", 20, "");
    set_metric(db, "fell_off", "luck + 20 * changed * (map = 'hall' AND spawn = 1)");
    const Run run = report(db, "--by", "map");
    assert_string_equal(text_at(entry_of(run, "breakdown", "fell_off", "map", "hall"), "verdict"),
                        "worse");
    assert_near(number_at(entry_of(run, "breakdown", "fell_off", "map", "yard"), "pairs"), 40, 0);
    assert_near(number_at(entry_of(run, "breakdown", "fell_off", "map", "yard"), "diff"), 0, 1e-9);
    const char *text = navsweep("report", db, "--by", "spawn", "--by", "tier").out;
    assert_contains(text, "tier 3: 20 pairs");
    assert_contains(text, "hall, spawn 1: 20 pairs");
    /* One spawn in four says little about spawns at large. */
    assert_string_equal(text_at(row(run, "fell_off"), "verdict"), "worse");
    assert_string_equal(text_at(row(report(db, "--over", "spawns"), "fell_off"), "verdict"),
                        "inconclusive");
}

/* In the first match of the changed arm, on yard. */
static const char EVENTS[] =
    "INSERT INTO events (match_id, time_s, bot, kind, x, y, z, value) VALUES"
    " (2, 1, 0, 'stuck', 10, 0, 0, NULL), (2, 2, 0, 'recheck', 0, 0, 0, NULL),"
    " (2, 2, 0, 'fell_off', 500, 0, 0, NULL), (2, 3, 0, 'stuck', 500, 0, 0, NULL),"
    " (2, 3, 1, 'stuck', 20, 0, 200, NULL), (2, 6, 0, 'stall', 30, 0, 0, 2.5),"
    " (2, 20, 0, 'stuck', 40, 0, 0, NULL), (4, 3, 0, 'stuck', 300, 0, 0, NULL)";

static double total(Run run, const char *metric)
{
    const cJSON *entry = row(run, metric);
    return number_at(entry, "arm_mean") * number_at(entry, "pairs");
}

TEST(events_are_counted_in_regions_and_after_actions)
{
    const char *db = blank_study(
        "a.db", 2,
        ", 'regions': [{'name': 'door', 'map': 'yard', 'position': [0, 0, 0], 'radius': 128}]");
    assert_string_equal(query(db, EVENTS), "");
    query(db, "UPDATE matches SET bots = 2");
    set_metric(db, "stuck", "4 * (match_id = 2) + (match_id = 4)");
    set_metric(db, "fell_off", "match_id = 2");
    set_metric(db, "stalls", "match_id = 2");
    set_metric(db, "stalled_s", "2.5 * (match_id = 2)");
    const Run run = report(db, "--box", "far=yard:600,-9,-9,200,9,9", "--after", "5");
    assert_near(number_at(row(run, "stuck_in_door"), "pairs"), 4, 0);
    assert_near(total(run, "stuck_in_door"), 2, 1e-9);
    assert_near(total(run, "stuck_episodes_in_door"), 2, 1e-9);
    assert_near(total(run, "stalled_s_in_door"), 2.5, 1e-9);
    assert_near(total(run, "stuck_in_far"), 2, 1e-9);
    assert_near(total(run, "stuck_episodes_in_far"), 1, 1e-9);
    assert_near(total(run, "stuck_after_action"), 1, 1e-9);
    assert_near(total(run, "stalled_s_after_action"), 2.5, 1e-9);
    assert_near(total(run, "fell_off_after_action"), 0, 0);
    assert_contains(report(db, "--sphere", "x=1,2,3,4").err, "there are several maps");
    assert_contains(report(db, "--sphere", "x=yard:1,2,3").err, "expected NAME=[MAP:]X,Y,Z,RADIUS");
}

TEST(a_region_round_the_whole_map_counts_what_the_match_did)
{
    const char *db = scratch("door.db");
    const Run run = navsweep("run", "scenarios/door-leaf.json", "--repeats", "6", "--sphere",
                             "all=0,0,0,99999", "-o", db, "--format", "json");
    const char *const METRICS[] = {"stuck", "stuck_episodes", "stalled_s"};
    for (int i = 0; i < NS_COUNT_OF(METRICS); i++) {
        const double expected = number_at(row(run, METRICS[i]), "baseline_mean");
        assert_true(expected > 0);
        assert_near(number_at(row(run, text_of("%s_in_all", METRICS[i])), "baseline_mean"),
                    expected, 1e-4);
    }
}

TEST(a_reseeded_arm_differs_only_by_luck)
{
    const char *db = scratch("luck.db");
    const Run run = navsweep("run", "scenarios/door-leaf.json", "--arms", "master,reseeded",
                             "--repeats", "20", "-o", db, "--format", "json");
    assert_string_equal(query(db, "SELECT count(DISTINCT digest) FROM match_list"), "40\n");
    assert_string_equal(overall(run), "inconclusive");
}

TEST(markdown_and_csv_hold_the_figures_and_keep_names_as_text)
{
    const char *db = blank_study("a.db", 10, "");
    set_metric(db, "fell_off", "luck + 9 * changed");
    query(db, "UPDATE arms SET name = '=1|<b>[x](http://y) @me' WHERE arm_id = 2");
    const char *markdown = navsweep("report", db, "--format", "md").out;
    assert_contains(
        markdown,
        "| Per match | master | \\=1\\|&lt;b&gt;\\[x\\](http:&#8203;//y) @&#8203;me | Paired |");
    assert_contains(markdown, "| fell_off | 4.50 | 13.5 | x3.00 [");
    navsweep("report", db, "-o", scratch("table.CSV"));
    assert_contains(read_text(scratch("table.CSV")),
                    "\n\"'=1|<b>[x](http://y) @me\",\"master\",\"fell_off\",,,,40,4.5,13.5,3,");
    assert_contains(navsweep("report", db, "--format", "junit").out, "name=\"=1|&#60;b");
}

RUN_TESTS(CASE(each_verdict_follows_from_its_figures),
          CASE(a_weak_result_among_many_metrics_is_no_verdict_on_the_arm),
          CASE(breakdowns_find_the_group_that_changed),
          CASE(events_are_counted_in_regions_and_after_actions),
          CASE(a_region_round_the_whole_map_counts_what_the_match_did),
          CASE(a_reseeded_arm_differs_only_by_luck),
          CASE(markdown_and_csv_hold_the_figures_and_keep_names_as_text))

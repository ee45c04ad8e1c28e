/* The gate, comparing runs, and playing until it is decided. */
#include <unistd.h>

#include "tests/support/study.h"

TEST(it_fails_passes_or_says_what_it_cannot_exclude)
{
    const char *db = blank_study("a.db", 15, "");
    set_metric(db, "lost_s", "100 + luck");
    Run run = navsweep("report", db, "--gate");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "In 60 pairs, a harm that strikes fewer than 1 match in 20");

    set_metric(db, "lost_s", "100 + luck + 90 * changed");
    assert_int_equal(navsweep("report", db).status, 0);
    run = navsweep("report", db, "--junit", scratch("gate.xml"));
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "changed, lost_s: fail: at least x");
    assert_contains(read_text(scratch("gate.xml")), "tests=\"6\" failures=\"1\"");
    assert_int_equal(navsweep("report", db, "--tolerance", "lost_s=9").status, 0);

    set_metric(db, "lost_s", "100 * luck");
    run = navsweep("report", db, "--junit", scratch("gate.xml"));
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "lost_s: undecided: cannot exclude x1.");
    assert_contains(run.err, "more pairs: run it again");
    assert_contains(read_text(scratch("gate.xml")), "name=\"lost_s\"><failure");
}

/* The matches are of 30 bot-minutes, so the floor is 7.5 s. */
TEST(a_tolerance_has_a_floor_that_a_scenario_can_set)
{
    const char *db = blank_study("a.db", 15, "");
    set_metric(db, "lost_s", "luck + 5 * changed");
    assert_int_equal(navsweep("report", db, "--gate").status, 0);
    assert_int_equal(navsweep("report", db, "--tolerance", "lost_s=1.1").status, 0);
    set_metric(db, "lost_s", "luck + 10 * changed");
    assert_contains(navsweep("report", db, "--gate").out, "tolerance +7.50)");
    assert_contains(navsweep("report", db, "--gate").err, "gate: fail");

    db = blank_study("b.db", 15, ", 'gate': {'lost_s': {'max_ratio': 1.1, 'max_diff': 0}}");
    set_metric(db, "lost_s", "luck + 5 * changed");
    assert_contains(navsweep("report", db, "--gate").err, "gate: fail");
}

/* One pair in five loses a third more, which is 7 % of all that is lost. */
TEST(time_lost_in_identical_pairs_pays_for_no_harm)
{
    const char *db = blank_study("a.db", 50, "");
    set_metric(db, "lost_s", "900 + iif(pair % 5 = 0, (300 + luck) * changed, 0)");
    assert_int_equal(navsweep("report", db, "--gate", "--tolerance", "lost_s=1.1").status, 0);
    assert_int_equal(navsweep("report", db, "--gate").status, 0);
    query(db, "UPDATE matches SET digest = '1' WHERE (match_id - 1) / 2 % 5 > 0");
    const Run run = navsweep("report", db, "--gate", "--format", "json");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "measured x1.34 in the 40 pairs that differ");
    assert_int_equal(navsweep("report", db, "--gate", "--tolerance", "lost_s=1.1").status, 0);
}

TEST(a_count_that_seldom_differs_is_equivalent_only_in_many_pairs)
{
    for (int repeats = 10; repeats <= 50; repeats += 40) {
        const char *db = blank_study("a.db", repeats, "");
        set_metric(db, "arrivals", "1 - changed * (pair = 3)");
        const Run run = navsweep("report", db, "--format", "json");
        assert_string_equal(
            text_at(entry_of(run, "comparisons", "arrivals", NULL, NULL), "verdict"),
            repeats == 10 ? "inconclusive" : "equivalent");
    }
}

TEST(a_followers_own_counts_are_gated_only_when_strict)
{
    const char *db = blank_study("a.db", 15, "");
    set_metric(db, "no_path", "3 * changed");
    set_metric(db, "stuck_episodes", "luck + 9 * changed");
    assert_int_equal(navsweep("report", db, "--gate").status, 0);
    const Run run = navsweep("report", db, "--strict", "--format", "json");
    assert_int_equal(run.status, 1);
    assert_string_equal(text_at(entry_of(run, "gate", "no_path", NULL, NULL), "judged_on"), "diff");
    assert_int_equal(navsweep("report", db, "--strict", "--baseline", "changed").status, 0);
    assert_null(strstr(navsweep("report", db, "--baseline", "changed").out, "Verdict: better"));
}

TEST(a_scenarios_gate_takes_the_place_of_the_usual_one)
{
    const char *db = blank_study(
        "b.db", 15,
        ", 'gate': {'arrivals': {'min_ratio': 0.9}, 'no_path': {'max_ratio': 1.1, 'max_diff': 9}}");
    set_metric(db, "no_path", "changed * (3 + luck % 2)");
    set_metric(db, "arrivals", "100 + luck");
    set_metric(db, "fall_deaths", "changed");
    assert_int_equal(navsweep("report", db, "--strict").status, 0);
    set_metric(db, "arrivals", "100 + luck - 50 * changed");
    assert_contains(navsweep("report", db, "--gate").out, "arrivals: fail: at most x0.5");
}

TEST(troubles_are_weighed_by_the_time_played_unless_the_task_is_fixed)
{
    const char *db = blank_study("a.db", 15, "");
    const char *fixed = blank_study("b.db", 15, ", 'set': {'trips.limit': 5}");
    for (int i = 0; i < 2; i++) {
        set_metric(i == 0 ? db : fixed, "lost_s", "100 + luck");
        set_metric(i == 0 ? db : fixed, "bot_minutes", "30 - 15 * changed");
    }
    assert_contains(navsweep("report", db, "--gate").out, "lost_s: fail: at least x1.9");
    assert_int_equal(navsweep("report", db, "--gate", "--baseline", "changed").status, 0);
    assert_int_equal(navsweep("report", fixed, "--gate").status, 0);
}

TEST(gains_on_one_map_do_not_pay_for_harm_on_another)
{
    const char *db = blank_study("a.db", 15, "");
    set_metric(db, "lost_s", "luck + iif(map = 'yard', 900 - 800 * changed, 50 * changed)");
    const Run run = navsweep("report", db, "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "this is on hall alone");
    assert_contains(run.out, "Verdict: mixed");
}

TEST(more_stalling_is_no_harm_if_less_time_is_lost)
{
    const char *db = blank_study("a.db", 15, "");
    set_metric(db, "stalled_s", "luck + 20 * changed");
    set_metric(db, "lost_s", "luck + 30");
    assert_contains(navsweep("report", db, "--gate").out, "stalled_s: fail");
    set_metric(db, "lost_s", "luck + 90 - 60 * changed");
    assert_int_equal(navsweep("report", db, "--gate").status, 0);
    assert_int_equal(navsweep("report", db, "--tolerance", "stalled_s=1.1").status, 1);
}

TEST(a_gate_with_nothing_to_compare_exits_2)
{
    const char *db = blank_study("a.db", 2, "");
    assert_int_equal(navsweep("report", db, "--tolerance", "stuk=2").status, 2);
    query(db, "UPDATE maps SET hazards_known = 0");
    assert_contains(navsweep("report", db, "--gate").out, "fall_deaths: not modelled");
    assert_int_equal(navsweep("report", db, "--tolerance", "fall_deaths=2").status, 2);
    query(db, "DELETE FROM matches WHERE arm_id = 2");
    const Run run = navsweep("report", db, "--gate");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "nothing to compare");
    assert_int_equal(
        navsweep("run", "maps/pit.json", "--arms", "master", "--gate", "-o", scratch("no.db"))
            .status,
        2);
    assert_int_equal(
        navsweep("run", "maps/pit.json", "--tolerance", "stuk=2", "-o", scratch("no.db")).status,
        2);
    assert_int_not_equal(access(scratch("no.db"), F_OK), 0);
}

#define play_door(name, ...)                                                                       \
    navsweep("run", "scenarios/door-leaf.json", "-o", scratch(name), "--force", __VA_ARGS__)

TEST(compare_pairs_each_arm_with_itself_and_names_what_differs)
{
    play_door("old.db", "--repeats", "8");
    play_door("new.db", "--repeats", "6", "--arms", "re-check,above-path");
    Run run =
        navsweep("compare", scratch("old.db"), scratch("new.db"), "--strict", "--format", "json");
    assert_contains(run.err, "Play that arm in the old run too");
    const cJSON *entry = entry_of(run, "comparisons", "stuck", "arm", "re-check");
    assert_string_equal(text_at(entry, "verdict"), "identical");
    assert_near(number_at(entry, "pairs"), 6, 0);
    assert_contains(run.out, "re-check: unpaired matches left out: 2.");
    assert_contains(run.out, "Only the new run has the arm above-path");
    assert_null(strstr(run.out, " differ"));

    play_door("new.db", "--repeats", "8", "--set", "follow.skip_ahead_u=0", "--seed", "2");
    query(scratch("new.db"), "UPDATE maps SET hash = 'beef'");
    run = navsweep("compare", scratch("old.db"), scratch("new.db"), "--format", "json");
    assert_contains(run.out, "arms: master: follow.skip_ahead_u was 300, and is now 0.");
    assert_contains(run.out, "seed was 1, and is now 2.");
    assert_contains(run.out, "The map differs: door-leaf");

    query(scratch("new.db"), "UPDATE matches SET repeat = repeat + 100");
    assert_int_equal(navsweep("compare", scratch("old.db"), scratch("new.db"), "--gate").status, 2);
    query(scratch("new.db"), "UPDATE maps SET name = 'other'");
    assert_int_equal(navsweep("compare", scratch("old.db"), scratch("new.db"), "--gate").status, 2);
}

TEST(compare_catches_a_regression_between_runs)
{
    const char *old = blank_study("old.db", 15, "");
    const char *new = blank_study("new.db", 15, "");
    query(new, "UPDATE matches SET digest = 'f' || digest WHERE arm_id = 2");
    set_metric(old, "stalled_s", "luck");
    set_metric(new, "stalled_s", "luck + 9 * changed * (1 + pair % 2)");
    const Run run = navsweep("compare", old, new, "--gate", "--full");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "master, stalled_s: pass: identical");
    assert_contains(run.out, "changed, stalled_s: fail");
    assert_int_equal(navsweep("compare", new, old, "--strict").status, 0);
    query(old, "UPDATE metrics SET name = 'other' WHERE name = 'no_path'");
    assert_int_equal(navsweep("compare", new, old, "--strict").status, 1);
}

static int pairs_in(const char *name)
{
    return (int)strtol(query(scratch(name), "SELECT count(DISTINCT repeat) FROM match_list"), NULL,
                       10);
}

TEST(a_run_goes_on_until_it_is_decided_and_allows_for_its_looks)
{
    const Run run = play_door("a.db", "--repeats", "2", "--until-decided", "--max-pairs", "256",
                              "--format", "json");
    const int pairs = pairs_in("a.db");
    assert_between(pairs, 8, 64);
    assert_string_equal(text_at(entry_of(run, "comparisons", "stalled_s", NULL, NULL), "verdict"),
                        "better");
    assert_contains(run.out, "went on until it was decided");
    assert_null(strstr(run.out, "Intervals are 95 %"));
    assert_null(strstr(run.out, "incomplete"));
    assert_string_equal(navsweep("report", scratch("a.db"), "--format", "json").out, run.out);
    play_door("b.db", "--repeats", text_of("%d", pairs));
    assert_string_equal(query(scratch("a.db"), "SELECT * FROM match_list"),
                        query(scratch("b.db"), "SELECT * FROM match_list"));

    play_door("a.db", "--repeats", "2", "--until-decided", "--max-pairs", "11", "--arms",
              "master,reseeded");
    assert_int_equal(pairs_in("a.db"), 11);
    assert_int_equal(play_door("a.db", "--repeats", "2", "--until-decided", "--gate", "--arms",
                               "re-check,master")
                         .status,
                     1);
}

TEST(or_until_it_is_decided_against_an_older_run)
{
#define BRIEF "--arms", "master", "--set", "seconds=2"
    play_door("old.db", "--repeats", "300", BRIEF);
    assert_int_equal(
        play_door("new.db", "--repeats", "20", BRIEF, "--gate", "--against", scratch("old.db"))
            .status,
        0);
    assert_int_equal(pairs_in("new.db"), 149);
    play_door("old.db", "--repeats", "12", BRIEF);
    assert_int_equal(
        play_door("new.db", "--repeats", "2", BRIEF, "--gate", "--against", scratch("old.db"))
            .status,
        1);
    assert_int_equal(pairs_in("new.db"), 12);
    assert_int_equal(play_door("old.db", "--against", scratch("old.db")).status, 2);
    assert_int_equal(pairs_in("old.db"), 12);
}

RUN_TESTS(CASE(a_count_that_seldom_differs_is_equivalent_only_in_many_pairs),
          CASE(time_lost_in_identical_pairs_pays_for_no_harm),
          CASE(it_fails_passes_or_says_what_it_cannot_exclude),
          CASE(a_tolerance_has_a_floor_that_a_scenario_can_set),
          CASE(a_followers_own_counts_are_gated_only_when_strict),
          CASE(a_scenarios_gate_takes_the_place_of_the_usual_one),
          CASE(gains_on_one_map_do_not_pay_for_harm_on_another),
          CASE(more_stalling_is_no_harm_if_less_time_is_lost),
          CASE(troubles_are_weighed_by_the_time_played_unless_the_task_is_fixed),
          CASE(a_gate_with_nothing_to_compare_exits_2),
          CASE(compare_pairs_each_arm_with_itself_and_names_what_differs),
          CASE(compare_catches_a_regression_between_runs),
          CASE(a_run_goes_on_until_it_is_decided_and_allows_for_its_looks),
          CASE(or_until_it_is_decided_against_an_older_run))

/* What the gate and the headline make of results with something missing, and of errors. */
#include "tests/support/study.h"

/* Twelve matches, each with one event of each kind. */
static const char *imported(const char *name, const char *const *arms, const char *const *kinds,
                            const char *position)
{
    const char *log = "arm,map,spawn,repeat,time_s,bot,kind,x,y,z\n";
    for (; *arms != NULL; arms++) {
        for (int repeat = 0; repeat < 12; repeat++) {
            for (const char *const *kind = kinds; *kind != NULL; kind++) {
                log = text_of("%s%s,yard,0,%d,5,1,%s,%s\n", log, *arms, repeat, *kind, position);
            }
            log = text_of("%s%s,yard,0,%d,60,,match_end,,,\n", log, *arms, repeat);
        }
    }
    const char *path = write_bytes("log.csv", log, strlen(log));
    assert_int_equal(navsweep("import", path, "-o", scratch(name), "--force").status, 0);
    return scratch(name);
}

static void assert_undecided(Run strict, const char *reason)
{
    assert_int_equal(strict.status, 1);
    assert_contains(strict.out, "Gate: undecided");
    assert_contains(strict.out, text_of("cannot exclude harm, as %s", reason));
}

TEST(an_incomplete_run_can_fail_but_not_pass)
{
    const char *db = blank_study("a.db", 15, "");
    const char *whole = blank_study("b.db", 15, "");
    assert_int_equal(navsweep("report", db, "--strict").status, 0);
    query(db, "DELETE FROM matches WHERE repeat > 7");
    assert_undecided(navsweep("report", db, "--strict"), "a run is incomplete");
    assert_undecided(navsweep("compare", whole, db, "--strict"), "a run is incomplete");
    assert_undecided(navsweep("compare", db, whole, "--strict"), "a run is incomplete");
    assert_contains(navsweep("report", db, "--format", "md").out, "rests on an incomplete run");
    query(whole, "UPDATE run SET planned_matches = 999");
    set_metric(whole, "fall_deaths", "3 * changed");
    assert_contains(navsweep("report", whole, "--gate").err, "gate: fail");
}

TEST(a_map_that_only_the_baseline_played_prevents_a_pass)
{
    const char *old = blank_study("old.db", 15, "");
    const char *new = blank_study("new.db", 15, "");
    query(new, "UPDATE maps SET name = 'other', hash = 'f' WHERE name = 'hall';"
               "UPDATE tasks SET hash = 'f' WHERE map_id = 2");
    assert_undecided(navsweep("compare", old, new, "--strict"), "one of the baseline's maps");
    /* Only logs can be whole and yet lack that. */
    query(old, "DELETE FROM matches WHERE arm_id = 2 AND map_id = 2 AND spawn = 0;"
               "DELETE FROM matches WHERE arm_id = 1 AND map_id = 2 AND spawn = 0 AND repeat > 0;"
               "UPDATE run SET planned_matches = 91; UPDATE maps SET geometry = 'game'");
    assert_undecided(navsweep("report", old, "--strict"),
                     "the baseline's spawn 0 on hall has no pair");
    assert_null(
        strstr(navsweep("report", old, "--strict", "--baseline", "changed").out, "has no pair"));
}

TEST(a_region_does_not_pass_for_want_of_positions)
{
    const char *db = imported("a.db", NS_NAMES("master", "fix"), NS_NAMES("stuck"), ",,");
    const Run run = navsweep("report", db, "--strict", "--sphere", "door=0,0,0,99", "--tolerance",
                             "stuck_in_door=1.1");
    assert_undecided(run, "some events have no position");
    assert_contains(run.out, "left out of the region door for want of a position: 24.");
}

TEST(a_metric_that_one_log_lacks_is_a_test_in_every_format)
{
    const char *old = imported("old.db", NS_NAMES("master"), NS_NAMES("stuck"), "1,2,3");
    const char *new =
        imported("new.db", NS_NAMES("master"), NS_NAMES("stuck", "fall_death"), "1,2,3");
    query(old, "INSERT INTO warnings (text) VALUES ('Some were dropped.')");
    Run run = navsweep("compare", old, new, "--strict", "--junit", scratch("gate.xml"));
    assert_undecided(run, "only one of the runs has this metric");
    assert_contains(read_text(scratch("gate.xml")), "name=\"fall_deaths\"><failure");
    assert_contains(run.out, "In the old run: Some were dropped.");
    run = navsweep("compare", old, new, "--tolerance", "stuck=2", "--tolerance", "fall_deaths=2",
                   "--format", "json");
    assert_string_equal(text_at(entry_of(run, "gate", "fall_deaths", NULL, NULL), "outcome"),
                        "undecided");
    assert_contains(run.out, "Only one run has fall_deaths, which is not weighed");
}

TEST(a_log_is_not_compared_with_a_simulation)
{
    const char *log = imported("log.db", NS_NAMES("master"), NS_NAMES("stuck"), "1,2,3");
    const char *played = blank_study("a.db", 12, "");
    const Run run = navsweep("compare", log, played, "--gate");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "spots --beside");
    assert_int_equal(navsweep("compare", played, log).status, 2);
}

TEST(the_headline_owns_up_to_other_figures_and_other_settings)
{
    const char *old = blank_study("old.db", 15, "");
    const char *new = blank_study("new.db", 15, ", 'seed': 2");
    set_metric(new, "stalled_s", "1 + luck");
    const cJSON *verdict =
        entry_of(navsweep("compare", old, new, "--format", "json"), "verdicts", NULL, NULL, NULL);
    assert_string_equal(text_at(verdict, "verdict"), "worse");
    assert_contains(text_at(verdict, "summary"), "settings or maps differ");
}

TEST(playing_stops_when_more_pairs_cannot_help)
{
    const char *old = scratch("old.db");
    const char *new = scratch("new.db");
    navsweep("run", "scenarios/door-leaf.json", "--set", "seconds=1", "--repeats", "8", "-o", old,
             "--force");
    query(old, "UPDATE run SET planned_matches = 999");
    assert_undecided(navsweep("run", "scenarios/door-leaf.json", "--set", "seconds=1", "--repeats",
                              "2", "-o", new, "--force", "--against", old, "--until-decided",
                              "--strict"),
                     "a run is incomplete");
    assert_string_equal(query(new, "SELECT max(repeat) FROM match_list"), "1\n");
}

TEST(an_error_replaces_an_earlier_pass_in_junit)
{
    const char *db = blank_study("a.db", 15, "");
    const char *xml = scratch("gate.xml");
    const char *const *commands[] = {NS_NAMES("report", scratch("absent.db"), "--junit", xml),
                                     NS_NAMES("report", db, "--tolerance", "stuk=2", "-o", xml),
                                     NS_NAMES("run", scratch("absent.json"), "--junit", xml)};
    for (int i = 0; i < NS_COUNT_OF(commands); i++) {
        assert_int_equal(navsweep("report", db, "--junit", xml).status, 0);
        assert_contains(read_text(xml), "errors=\"0\"");
        assert_int_equal(finish_program(start_program(commands[i])).status, 2);
        assert_contains(read_text(xml), "<error message=");
    }
}

TEST(every_format_is_utf8_whatever_the_names)
{
    const char *db = imported("a.db", NS_NAMES("master", "fix"), NS_NAMES("stuck"), "1,2,3");
    query(db, "UPDATE maps SET name = 'caf\xe9 \xc3\xa9\xed\xa0\x80.'");
    for (const char *const *format = NS_NAMES("text", "md", "json", "csv"); *format != NULL;
         format++) {
        const char *texts[] = {navsweep("report", db, "--by", "map", "--format", *format).out,
                               navsweep("spots", db, "--format", *format).out};
        for (int i = 0; i < NS_COUNT_OF(texts); i++) {
            assert_contains(texts[i], "caf? \xc3\xa9???.");
            assert_null(strchr(texts[i], '\xe9'));
        }
    }
}

TEST(so_is_the_json_of_a_replay)
{
    const char *db = blank_study("a.db", 1, "");
    query(db, "UPDATE arms SET name = 'caf\xe9' WHERE arm_id = 1");
    assert_contains(navsweep("replay", db, "--match", "1", "--format", "json").out, "\"caf?\"");
}

TEST(what_each_follower_counts_for_itself_is_not_judged_between_followers)
{
    const char *db = blank_study("a.db", 15, "");
    set_metric(db, "no_path", "(3 + luck) * changed");
    set_metric(db, "fell_off", "(3 + luck) * (1 - changed)");
    assert_int_equal(navsweep("report", db, "--strict").status, 1);

    query(db, "UPDATE run SET scenario = json_set(scenario, '$.arms[1].set.follower', 'funnel')");
    const Run run = navsweep("report", db, "--strict");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "not modelled: the two followers count this differently");
    assert_null(strstr(run.out, "better"));
    assert_null(strstr(run.out, "worse"));
    const Run asked = navsweep("report", db, "--strict", "--tolerance", "no_path=1.1",
                               "--tolerance", "stalled_s=1.1");
    assert_int_equal(asked.status, 1);
    assert_contains(asked.out, "Gate: undecided (0 failed, 1 undecided, 2 passed");
}

RUN_TESTS(CASE(an_incomplete_run_can_fail_but_not_pass),
          CASE(a_map_that_only_the_baseline_played_prevents_a_pass),
          CASE(a_region_does_not_pass_for_want_of_positions),
          CASE(a_metric_that_one_log_lacks_is_a_test_in_every_format),
          CASE(a_log_is_not_compared_with_a_simulation),
          CASE(the_headline_owns_up_to_other_figures_and_other_settings),
          CASE(playing_stops_when_more_pairs_cannot_help),
          CASE(an_error_replaces_an_earlier_pass_in_junit),
          CASE(every_format_is_utf8_whatever_the_names), CASE(so_is_the_json_of_a_replay),
          CASE(what_each_follower_counts_for_itself_is_not_judged_between_followers))

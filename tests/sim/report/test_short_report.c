/* The short report, and the tables that the full one adds. Figures are checked against SQL. */
#include "tests/support/nav_writer.h"
#include "tests/support/runs.h"
#include "tests/support/study.h"

#define GRATE "scenarios/grate.json", "-q", "--seconds", "60", "--repeats", "24"

static const char *before_fold(Run run)
{
    const char *fold = strstr(run.out, "<details>");
    assert_non_null(fold);
    assert_contains(fold, "\n</details>\n");
    return text_of("%.*s", (int)(fold - run.out), run.out);
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

static const char *value_of(const char *db, const char *sql)
{
    const char *rows = query(db, sql);
    assert_true(*rows != '\0' && strstr(rows, "error") == NULL);
    return text_of("%.*s", (int)strcspn(rows, "\n"), rows);
}

/* Both forms of the short report must say it. */
static void check_said(const char *db, const char *part)
{
    assert_contains(navsweep("report", db).out, part);
    assert_contains(before_fold(navsweep("report", db, "--format", "md")), part);
}

TEST(three_arms_on_six_maps_take_thirty_lines_of_markdown)
{
    const char *const *names =
        NS_NAMES("door-leaf", "grate", "island", "pipe", "ledge", "ramp-corner");
    char *root = ns_allocated(realpath("maps", NULL));
    const char *maps = "";
    for (int i = 0; names[i] != NULL; i++) {
        maps = text_of("%s%s'%s/%s.json'", maps, i > 0 ? ", " : "", root, names[i]);
    }
    free(root);
    const char *scenario = write_json(
        "six.json",
        text_of("{'mode': 'trips', 'bots': 4, 'seconds': 40, 'maps': [%s], 'sweep': {'spawns': "
                "[0], 'repeats': 20},"
                " 'set': {'shoves.per_minute': 30}, 'arms': ['master', 're-check', 'above-path']}",
                maps));
    const char *db = played("six.db", scenario, "-q");
    const Run run = navsweep("report", db, "--format", "md", "--gate");
    const char *top = before_fold(run);
    assert_between(count_lines(top), 20, 30);
    assert_contains(top, "- **Gate:** ");
    assert_contains(top, "- **re-check against master: better** (120 pairs");
    assert_contains(top, "this run says little about");
    assert_contains(top, "| Per match | master | re-check | above-path |\n");
    for (int i = 0; names[i] != NULL; i++) {
        assert_contains(top, text_of("\n| %s | ", names[i]));
    }
    assert_contains(top, "- re-check fixes or improves: door leaf on door-leaf at (");
    assert_null(strstr(top, "recheck_actions"));
    assert_contains(run.out, "| recheck_actions |");
    assert_null(strstr(run.out, "Next, "));
    assert_contains(
        run.out,
        text_of(
            "| all maps | %s |",
            value_of(db,
                     "SELECT printf('%d in %d of %d matches', sum(value), sum(value > 0), count(*))"
                     " FROM metric_list WHERE arm = 'master' AND metric = 'stuck'")));
    const char *text = navsweep("report", db).out;
    assert_between(count_lines(text), 20, 45);
    assert_null(strstr(text, "recheck_actions"));
    assert_contains(navsweep("report", db, "--full").out, "\n  recheck_actions ");
    /* Seen the other way round, the same place is broken. */
    assert_contains(navsweep("report", db, "--baseline", "re-check").out,
                    "master breaks or worsens: door leaf on door-leaf at (");
    /* master has no rule, so nothing follows its actions, whichever arm is the baseline. */
    const char *row = strstr(
        navsweep("report", db, "--baseline", "re-check", "--after", "3", "--format", "md").out,
        "| stuck events after action |");
    assert_contains(text_of("%.*s", (int)strcspn(row, "\n"), row), " | - |");
}

TEST(what_changes_the_meaning_of_a_verdict_is_never_folded)
{
    const char *db = played("door.db", DOOR, "-q");
    query(db, "UPDATE run SET planned_matches = 14");
    check_said(db, "The run is incomplete: 12 of 14 matches were played.");
    const char *page = navsweep("report", db, "--format", "html").out;
    assert_contains(text_of("%.*s", (int)(strstr(page, "id=\"stage\"") - page), page),
                    "<li>The run is incomplete: 12 of 14");
    check_said(db, "Finish it, by running it again with the same -o");
    assert_contains(before_fold(navsweep("report", db, "--gate", "--format", "md")),
                    "**Gate:** undecided");
    assert_contains(navsweep("report", db, "--gate").out, "\nGate: undecided");
    const char *halls =
        write_nav("halls.nav", &(NavFile){.areas = {{0, 0, 600, 400, .east = 2},
                                                    {600, 0, 1200, 400, .east = 3, .west = 1},
                                                    {1200, 0, 1600, 400, .west = 2}}});
    db = played("sealed.db", halls, "-q", "--mode", "trips", "--bots", "1", "--seconds", "5",
                "--repeats", "2", "--edit", "delete:3");
    check_said(db, "It cannot reach ");
    check_said(db, "in doubt, as no geometry was found for halls");
    db = played("inferred.db", halls, "-q", "--geometry", "inferred", "--mode", "trips", "--bots",
                "1", "--seconds", "5", "--repeats", "2");
    check_said(db, "This is in inferred geometry on halls");
    /* Deleted events would look like a place that was fixed. */
    db = played("cut.db", DOOR, "-q", "--seconds", "60");
    query(db, "DELETE FROM events WHERE kind = 'stuck'");
    check_said(db, "Places are left out");
}

/* Gives `changed` the least gain that holds alone, which does not hold among all the tests. */
static void give_weak_gain(const char *db, const char *metric, char sign)
{
    for (int gain = 1; gain < 30; gain++) {
        set_metric(db, metric, text_of("10 + luck %c %d * changed / 10.0", sign, gain));
        const Run run = navsweep("report", db, "--format", "json", "--baseline", "changed");
        if (strcmp(text_at(entry_of(run, "comparisons", metric, NULL, NULL), "verdict"), "worse") ==
            0) {
            return;
        }
    }
    fail();
}

TEST(a_verdict_is_followed_by_no_perhaps)
{
    const char *db = blank_study("perhaps.db", 10, "");
    set_metric(db, "lost_s", "100 + luck + 50 * changed");
    set_metric(db, "stalled_s", "100 + luck");
    set_metric(db, "progress_ratio", "1 + luck / 100.0");
    give_weak_gain(db, "stranded", '-');
    assert_contains(
        navsweep("report", db, "--baseline", "changed").out,
        "Verdict: better. Better on seconds lost (x0.68); still undecided on bots stranded (");
    give_weak_gain(db, "arrivals", '+');
    const char *text = navsweep("report", db).out;
    assert_contains(text, "Verdict: worse. Worse on seconds lost (x1.48).\n");
    assert_null(strstr(text, "better"));
    /* Nor is one map better, where the arm may pay for it with its arrivals. */
    text = navsweep("report", db, "--baseline", "changed").out;
    assert_contains(text, "Verdict: inconclusive.");
    assert_contains(strstr(text, "  hall "), "] not credited\n");
    assert_null(strstr(text, "better"));
}

TEST(a_maps_row_shows_harm_to_another_metric)
{
    const char *db = blank_study("maps.db", 10, "");
    set_metric(db, "lost_s", "100 + luck");
    set_metric(db, "arrivals", "50 + luck + changed * iif(map = 'hall', -20, 20)");
    const char *top = before_fold(navsweep("report", db, "--format", "md"));
    assert_contains(strstr(top, "| hall |"), "**worse on arrivals** |\n");
    assert_true(strstr(top, "worse on arrivals") > strstr(top, "| hall |"));
}

TEST(a_rules_own_events_are_told_apart)
{
    const char *db = played("grate.db", GRATE);
    const Run run = navsweep("report", db, "--format", "json");
    const double own = strtod(
        value_of(db, "SELECT count(*) / 24.0 FROM event_list WHERE kind = 'above_path'"), NULL);
    const cJSON *all = entry_of(run, "comparisons", "fell_off", NULL, NULL);
    const double falls = number_at(all, "arm_mean");
    assert_string_equal(text_at(all, "verdict"), "higher");
    assert_contains(text_at(all, "note"), "a rule's own actions");
    assert_true(own > 0.5);
    assert_near(number_at(entry_of(run, "comparisons", "fell_off_by_rule", NULL, NULL), "arm_mean"),
                own, 1e-9);
    assert_near(
        number_at(entry_of(run, "comparisons", "fell_off_not_by_rule", NULL, NULL), "arm_mean"),
        falls - own, 1e-9);
    check_said(db, "fell off: rule's own");
    /* Nor do they break a place, even in a log that gives no cause. */
    assert_null(strstr(navsweep("report", db).out, "breaks"));
    query(db, "UPDATE events SET cause = NULL WHERE kind = 'fell_off'");
    assert_null(strstr(navsweep("report", db).out, "breaks"));
    /* Falls of other kinds are still the arm's fault. */
    query(db, "UPDATE events SET cause = 'landing' WHERE kind = 'fell_off'");
    assert_contains(navsweep("report", db).out, "above-path breaks or worsens: grate at");
    assert_string_equal(text_at(entry_of(navsweep("report", db, "--format", "json"), "comparisons",
                                         "fell_off", NULL, NULL),
                                "verdict"),
                        "worse");
}

static const char *import_log(const char *name, const char *rows)
{
    const char *log = write_text(
        text_of("%s.csv", name),
        text_of("arm,map,spawn,repeat,time_s,bot,kind,x,y,z\nold,yard,0,0,5,1,stuck,0,0,0\n"
                "old,yard,0,0,60,,match_end,,,\nnew,yard,0,0,12,1,stuck,0,0,0\nnew,yard,0,0,13,2,"
                "stuck,0,0,0\n"
                "%snew,yard,0,0,60,,match_end,,,\n",
                rows));
    check_success(navsweep("import", log, "-o", scratch(name)));
    return scratch(name);
}

static const cJSON *after(const char *db, const char *window, const char *metric)
{
    return entry_of(navsweep("report", db, "--after", window, "--format", "json"), "comparisons",
                    metric, NULL, NULL);
}

TEST(after_counts_from_a_games_own_kind_and_gives_no_false_zero)
{
    const char *db =
        import_log("one.db", "new,yard,0,0,8,1,wiggle,0,0,0\nnew,yard,0,0,10,1,wiggle,0,0,0\n");
    assert_near(number_at(after(db, "3", "stuck_after_action"), "arm_mean"), 1, 0);
    assert_near(number_at(after(db, "3", "actions_after_action"), "arm_mean"), 1, 0);
    assert_near(number_at(after(db, "1", "stuck_after_action"), "arm_mean"), 0, 0);
    assert_contains(navsweep("report", db, "--after", "3", "--format", "md").out,
                    "| stuck events after action | - | 1.00 |");
    db = import_log("two.db", "new,yard,0,0,10,1,wiggle,0,0,0\nnew,yard,0,0,4,2,backflip,0,0,0\n");
    assert_string_equal(text_at(after(db, "3", "stuck_after_action"), "verdict"), "not modelled");
    assert_true(cJSON_IsNull(ns_json_get(after(db, "3", "stuck_after_action"), "arm_mean")));
    assert_contains(navsweep("report", db, "--after", "3").out, "--after wiggle:3 takes them so");
    assert_near(number_at(after(db, "wiggle:3", "stuck_after_action"), "arm_mean"), 1, 0);
    assert_near(number_at(after(db, "backflip:3", "stuck_after_action"), "arm_mean"), 0, 0);
    assert_string_equal(text_at(after(db, "wigle:3", "stuck_after_action"), "verdict"),
                        "not modelled");
}

TEST(the_full_report_has_the_developers_tables)
{
    const char *db = played("ctg.db", "scenarios/tower-ctg.json", "-q", "--bots", "10", "--seconds",
                            "45", "--repeats", "2", "--arms", "master,re-check", "--set",
                            "shoves.per_minute=30", "--set", "props.scatter=30");
    const char *page = navsweep("report", db, "--format", "md").out;
    assert_contains(page, "\n| tier 0 (Private) | ");
    assert_contains(page, "\n| tier 3 (Lieutenant) | ");
    assert_contains(
        page,
        text_of(
            "| the time limit | %s |",
            value_of(db, "SELECT count(*) FROM match_list WHERE arm = 'master' AND ticks = 3000")));
    assert_contains(
        page,
        text_of(
            "| a capture | %s |",
            value_of(db,
                     "SELECT count(*) FROM event_list WHERE arm = 'master' AND kind = 'capture'")));
    const char *within =
        "SELECT count(*) FROM event_list s WHERE arm = 're-check' AND kind = 'stall' AND EXISTS"
        " (SELECT 1 FROM events a WHERE a.match_id = s.match_id AND a.bot = s.bot AND a.kind = "
        "'recheck'"
        " AND s.time_s > a.time_s AND s.time_s - a.time_s <= %d)";
    assert_contains(page,
                    text_of("| stalls | - | %s, %s, %s of ", value_of(db, text_of(within, 3)),
                            value_of(db, text_of(within, 10)), value_of(db, text_of(within, 15))));
    assert_contains(navsweep("report", db, "--by", "tier", "--format", "json").out, "\"Sergeant\"");
}

TEST(stuck_events_are_counted_by_activity_and_by_cell)
{
    const char *db = played("walk.db", DOOR, "-q", "--seconds", "60");
    const char *episodes =
        value_of(db, "SELECT count(*) FROM event_list WHERE kind = 'episode' AND arm = 'master'");
    assert_string_not_equal(episodes, "0");
    const char *page = navsweep("report", db, "--format", "md").out;
    assert_contains(page, text_of("| walking to a place | %s |", episodes));
    assert_contains(
        page,
        value_of(
            db,
            "SELECT printf('| door-leaf, x %d to %d, y %d to %d | %d in %d of 6 matches |', 128 * "
            "cx, "
            "128 * cx + 128,"
            " 128 * cy, 128 * cy + 128, count(*), count(DISTINCT match_id)) FROM (SELECT match_id,"
            " CAST(x / 128 + 1000 AS INT) - 1000 AS cx, CAST(y / 128 + 1000 AS INT) - 1000 AS cy"
            " FROM event_list WHERE arm = 'master' AND kind = 'stuck') GROUP BY cx, cy ORDER BY "
            "count(*) DESC, cx, cy"));
    assert_string_equal(
        value_of(db, "SELECT total(value * (metric = 'stuck_episodes')) = total(value * (metric "
                     "GLOB 'stuck_while_*')) FROM metric_list"),
        "1");
    /* Tiers choose weapons, and there are none in trips. */
    assert_null(strstr(page, "Private"));
}

RUN_TESTS(CASE(three_arms_on_six_maps_take_thirty_lines_of_markdown),
          CASE(what_changes_the_meaning_of_a_verdict_is_never_folded),
          CASE(a_verdict_is_followed_by_no_perhaps), CASE(a_maps_row_shows_harm_to_another_metric),
          CASE(a_rules_own_events_are_told_apart),
          CASE(after_counts_from_a_games_own_kind_and_gives_no_false_zero),
          CASE(the_full_report_has_the_developers_tables),
          CASE(stuck_events_are_counted_by_activity_and_by_cell))

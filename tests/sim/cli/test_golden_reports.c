/* What the commands print, byte for byte, and the committed baseline. `make golden` remakes both.
 */
#include <inttypes.h>

#include "nav/base/hash.h"
#include "tests/support/pages.h"
#include "tests/support/plugins.h"
#include "tests/support/runs.h"

#define BASELINE "results/baseline.db"
#define STUDY "run scenarios/baseline.json -q --repeats 8 --set bots=4 --set shoves.per_minute=30"
#define RACE "run scenarios/hairpin.json -q --set bots=4 --set seconds=20 --set race.variant=long"
#define HUNT "hunt maps/door-leaf.json -q --arms master,re-check --tries 300 --repeats 4 --top 2"
#define REPORT "report walk.db --gate --by tier --format "
#define RACE_REPORT "report race.db --gate --by spawn --format "

/* A longer output is kept as a hash. */
enum { KEPT_MAX_BYTES = 21500 };

typedef struct Command {
    const char *name, *arguments;
    int status;
} Command;

static bool is_updating(void)
{
    return from_environment("UPDATE_GOLDEN", 0) != 0;
}

static const char *replaced(const char *text, const char *part, const char *mask)
{
    for (const char *found = strstr(text, part); found != NULL; found = strstr(text, part)) {
        text = text_of("%.*s%s%s", (int)(found - text), text, mask, found + strlen(part));
    }
    return text;
}

static const char *first_value(const char *database, const char *sql)
{
    const char *rows = query(scratch(database), sql);
    assert_true(*rows != '\0' && strstr(rows, "error: ") == NULL);
    return text_of("%.*s", (int)strcspn(rows, "\n"), rows);
}

static const char *masked(const char *text)
{
    char *folder = ns_allocated(realpath(scratch("."), NULL));
    /* three.js is the system's, and the viewer's own script has its tests in a browser. */
    text = without(text, "<script id=\"three\">", "</script>");
    text = without(text, "<script>", "</script>");
    text = replaced(text, folder, "SCRATCH");
    free(folder);
    text = replaced(text, first_value("walk.db", "SELECT build FROM run_list"), "BUILD");
    return replaced(text, first_value("walk.db", "SELECT version FROM run_list"), "VERSION");
}

static void show_first_difference(const char *path, const char *expected, const char *found)
{
    int line = 1;
    size_t start = 0;
    for (size_t i = 0; expected[i] == found[i]; i++) {
        if (found[i] == '\n') {
            line++;
            start = i + 1;
        }
    }
    print_message("# %s:%d differs; if that is meant, run make golden\n# - %.*s\n# + %.*s\n", path,
                  line, (int)strcspn(expected + start, "\n"), expected + start,
                  (int)strcspn(found + start, "\n"), found + start);
}

static bool is_golden(const char *name, const char *output)
{
    const char *path = text_of("tests/data/golden/%s", name);
    const char *text = masked(output);
    assert_string_not_equal(text, "");
    if (strlen(text) > KEPT_MAX_BYTES) {
        path = text_of("%s.hash", path);
        text = text_of("%zu bytes, hash %016" PRIx64 "\n", strlen(text), ns_hash_text(0, text));
    }
    if (is_updating()) {
        FILE *file = ns_allocated(fopen(path, "w"));
        fputs(text, file);
        assert_int_equal(fclose(file), 0);
    }
    const char *expected = read_text(path);
    if (strcmp(expected, text) != 0) {
        show_first_difference(path, expected, text);
        return false;
    }
    return true;
}

/* In the scratch folder, with copies of the maps, so that no output names the checkout. */
static const char *output_of(const char *arguments, int status)
{
    const int found = run_in_shell(
        text_of("{ [ -d maps ] || cp -R \"$ROOT/maps\" \"$ROOT/scenarios\" .; } && \"$PROGRAM\" %s",
                arguments));
    if (found != status) {
        fail_msg("%s: status %d, not %d: %s", arguments, found, status, read_text(scratch("err")));
    }
    return read_text(scratch("out"));
}

static void check_commands(const Command *commands, int count)
{
    int changed = 0;
    for (int i = 0; i < count; i++) {
        changed +=
            !is_golden(commands[i].name, output_of(commands[i].arguments, commands[i].status));
    }
    assert_int_equal(changed, 0);
}

TEST(a_walker_study_gives_its_golden_output)
{
    static const Command COMMANDS[] = {
        {"walk-run.txt", STUDY " -o walk.db", 0},
        {"walk-report.txt", REPORT "text", 1},
        {"walk-report.md", REPORT "md", 1},
        {"walk-report.json", REPORT "json", 1},
        {"walk-report.csv", REPORT "csv", 1},
        {"walk-report.xml", REPORT "junit", 1},
        {"walk-report.html", REPORT "html", 1},
        {"walk-other-run.txt", STUDY " -o other.db --set avoid.enabled=false", 0},
        {"walk-compare.txt", "compare walk.db other.db", 0},
        {"walk-spots.txt", "spots walk.db", 0},
        {"walk-spots.md", "spots walk.db --format md", 0},
        {"walk-spots.json", "spots walk.db --format json", 0},
        {"walk-spots.csv", "spots walk.db --format csv", 0},
        {"walk-actions.txt", "explain walk.db --actions --sample 5", 0},
        {"walk-trace.jsonl", "replay walk.db --match 2 --to 10 --format jsonl", 0},
        {"walk-player.html", "replay walk.db --match 1 --beside re-check --format html", 0},
        {"walk-hunt.txt",
         "hunt maps/door-leaf.json -q --arms master,re-check --tries 3000 --repeats 8 -o hunt", 0},
        {"walk-hunt.md", HUNT " -o md --format md", 0},
        {"walk-hunt.json", HUNT " -o json --format json", 0},
        {"walk-hunt.csv", HUNT " -o csv --format csv", 0},
        {"walk-beside.csv", "spots walk.db --beside other.db --top 2 --format csv", 0},
        {"walk-info.txt", "map info maps/tower.json", 0},
        {"walk-info.json", "map info maps/tower.json --format json", 0},
        {"walk-check.txt", "map check maps/island.json", 0},
        {"walk-check.json", "map check maps/island.json --format json", 0},
        {"walk-plot.svg", "map plot maps/tower.json -o plot.svg >&2 && cat plot.svg", 0},
    };
    check_commands(COMMANDS, NS_COUNT_OF(COMMANDS));
}

TEST(an_incident_gives_its_golden_explanation_and_drill)
{
    const char *event = first_value(
        "walk.db", "SELECT min(event_id) FROM event_list WHERE kind = 'stuck' AND arm = 'master'");
    const Command commands[] = {
        {"walk-explain.txt", text_of("explain walk.db --event %s", event), 0},
        {"walk-explain.json", text_of("explain walk.db --event %s --format json", event), 0},
        {"walk-shrink.txt",
         text_of("shrink walk.db --event %s -o drill.json && cat drill.json", event), 0},
    };
    check_commands(commands, NS_COUNT_OF(commands));
}

TEST(a_race_gives_its_golden_output)
{
    static const Command COMMANDS[] = {
        {"race-run.txt", RACE " -o race.db", 0},
        {"race-report.txt", RACE_REPORT "text", 1},
        {"race-report.md", RACE_REPORT "md", 1},
        {"race-report.json", RACE_REPORT "json", 1},
        {"race-report.csv", RACE_REPORT "csv", 1},
        {"race-report.xml", RACE_REPORT "junit", 1},
        {"race-report.html", RACE_REPORT "html", 1},
        {"race-compare.txt", "compare race.db race.db", 0},
        {"race-spots.txt", "spots race.db", 0},
        {"race-trace.jsonl", "replay race.db --match 1 --to 10 --format jsonl", 0},
        {"race-info.txt", "map info maps/hairpin.ent", 0},
        {"race-check.txt", "map check maps/hairpin.ent", 0},
        {"race-plot.svg", "map plot maps/hairpin.ent -o track.svg >&2 && cat track.svg", 0},
    };
    check_commands(COMMANDS, NS_COUNT_OF(COMMANDS));
}

TEST(an_imported_log_gives_its_golden_output)
{
    write_text("log.csv", "arm,map,spawn,repeat,time_s,bot,kind,x,y,z,value\n"
                          "old,yard,0,0,12.5,3,stuck,1200.25,-20.5,0,\n"
                          "old,yard,0,0,20,1,stall,310,88,64,2.5\n"
                          "old,yard,0,0,180,,match_end,,,,\n"
                          "old,yard,0,1,40,2,stuck,1190,-24,0,\n"
                          "old,yard,0,1,180,,match_end,,,,\n"
                          "new,yard,0,0,180,,match_end,,,,\n"
                          "new,yard,0,1,61,2,stall,300,90,64,4\n"
                          "new,yard,0,1,180,,match_end,,,,\n");
    static const Command COMMANDS[] = {
        {"import.txt", "import log.csv -o log.db 2>&1", 0},
        {"import-report.txt", "report log.db", 0},
        {"import-spots.txt", "spots log.db", 0},
    };
    check_commands(COMMANDS, NS_COUNT_OF(COMMANDS));
}

/* Here, and not among the golden digests, as those are also built for other processors. */
TEST(a_plugin_rule_and_follower_give_their_golden_matches)
{
    const char *database =
        played("plugins.db", "scenarios/door-leaf.json", "-q", "--repeats", "2", "--set",
               "seconds=30", "--plugin", plugin_path("examples/sidestep"), "--plugin",
               plugin_path("examples/waypoints"), "--arms", "master,sidestep,waypoints");
    assert_string_equal(
        query(database, "SELECT count(DISTINCT digest) FROM match_list WHERE repeat = 0"), "3\n");
    assert_true(is_golden("plugin-matches.txt",
                          query(database, "SELECT * FROM match_list ORDER BY match_id")));
    /* Versions of SQLite round a long number's last digit differently. */
    const char *events =
        "SELECT event_id, match_id, time_s, bot, kind, x, y, z, area, cause, blocker,"
        " goal_x, goal_y, goal_z, CAST(value * 1e6 AS INTEGER) FROM event_list ORDER BY event_id";
    assert_true(is_golden("plugin-events.txt", query(database, events)));
    assert_true(is_golden("plugin-report.csv", output_of("report plugins.db --format csv", 0)));
}

/* A run stores its maps' full paths, and a committed file must not. */
static void remake_baseline(void)
{
    check_success(navsweep("run", "scenarios/baseline.json", "-q", "-o", BASELINE, "--force"));
    char *root = ns_allocated(realpath(".", NULL));
    const char *sql =
        text_of("UPDATE run SET scenario = replace(scenario, '%s/', ''); VACUUM", root);
    free(root);
    assert_string_equal(query(BASELINE, sql), "");
}

TEST(this_build_plays_the_committed_baseline_identically)
{
    if (is_updating()) {
        remake_baseline();
    }
    const Run run =
        run_to("now.db", "scenarios/baseline.json", "-q", "--against", BASELINE, "--gate");
    check_success(run);
    assert_contains(run.out, "identical");
    /* The gate also passes a change that does no harm, and one arm alone may be identical. */
    const char *digests = "SELECT arm, repeat, digest FROM match_list ORDER BY match_id";
    assert_string_equal(query(scratch("now.db"), digests), query(BASELINE, digests));
    assert_string_equal(query(BASELINE, "SELECT count(*), instr(scenario, '\"/') FROM run_list"),
                        "1|0\n");
}

RUN_TESTS(CASE(a_walker_study_gives_its_golden_output),
          CASE(an_incident_gives_its_golden_explanation_and_drill),
          CASE(a_race_gives_its_golden_output), CASE(an_imported_log_gives_its_golden_output),
          CASE(a_plugin_rule_and_follower_give_their_golden_matches),
          CASE(this_build_plays_the_committed_baseline_identically))

/* Results that were damaged, or edited with SQL. DAMAGES sets how many random ones are tried, and
 * DAMAGE_SEED which. */
#include "nav/base/random.h"
#include "tests/support/pages.h"
#include "tests/support/runs.h"

#define RUN DOOR, "--repeats", "3", "-j", "1", "-q"
#define DB scratch("run.db")

enum { PAGE_BYTES = 4096 };

static NsFile intact;
static const char *event;

static void restore(size_t size)
{
    static NsArena arena;
    NsError error;
    if (intact.bytes == NULL) {
        assert_true(ns_file_read(&arena, played("intact.db", RUN), &intact, &error));
        event = text_of("%d", atoi(query(intact.path, "SELECT min(event_id) FROM events"
                                                      " WHERE kind = 'stall'")));
    }
    write_bytes("run.db", intact.bytes, size > 0 ? size : intact.size);
}

static void edit(const char *sql)
{
    restore(0);
    assert_string_equal(query(DB, sql), "");
}

enum { SHRINK = 8, MERGE, RESUME, COMMANDS };

static Run use(int command)
{
    const char *const *const lines[COMMANDS] = {
        NS_NAMES("report", DB, "--gate", "--by", "tier"),
        NS_NAMES("report", DB, "--format", "json", "--sphere", "all=0,0,0,9999"),
        NS_NAMES("report", DB, "--format", "html"),
        NS_NAMES("spots", DB, "--format", "json"),
        NS_NAMES("compare", intact.path, DB, "--format", "md"),
        NS_NAMES("report", DB, "--format", "csv"),
        NS_NAMES("replay", DB, "--event", event, "--beside", "re-check"),
        NS_NAMES("explain", DB, "--event", event),
        NS_NAMES("shrink", DB, "--event", event, "-j", "1", "-o", scratch("drill.json")),
        NS_NAMES("merge", DB, "-o", scratch("merged.db"), "--force"),
        NS_NAMES("run", RUN, "-o", DB)};
    remove(scratch("drill.json"));
    Run run = finish_program(start_program(lines[command]));
    run.out =
        without(without(run.out, "<script id=\"three\">", "</script>"), "<script>", "</script>");
    return command == MERGE && run.status == 0 ? navsweep("report", scratch("merged.db")) : run;
}

static const char *pick_line(NsRandom *random, const char *lines)
{
    const char *picked = lines;
    for (int seen = 1; *lines != '\0'; lines += strcspn(lines, "\n") + 1, seen++) {
        picked = ns_random_below(random, seen) == 0 ? lines : picked;
    }
    return text_of("%.*s", (int)strcspn(picked, "\n"), picked);
}

/* One that no run could have stored. Deleted ground and unknown areas only thin out a picture. */
static const char *random_edit(NsRandom *random)
{
    static const char *const VALUES[] = {"NULL", "-7", "9000000000000000000", "1e300", "'many'"};
    const char *table = pick_line(random, "run\nmaps\narms\nmetrics\nmatches\nmatches\n"
                                          "match_values\nevents\nevents\nevents\nstopping\n"
                                          "map_frames\narm_meshes\nshard\nground\n");
    const char *row =
        strcmp(table, "match_values") == 0
            ? text_of("match_id = %d AND metric_id = %d", 1 + ns_random_below(random, 6),
                      1 + ns_random_below(random, 8))
            : text_of("rowid = %s",
                      pick_line(random, query(DB, text_of("SELECT rowid FROM %s %s", table,
                                                          strcmp(table, "events") == 0
                                                              ? "WHERE kind IN ('stuck', 'stall')"
                                                              : ""))));
    if (ns_random_chance(random, 0.2) && strcmp(table, "ground") != 0) {
        return text_of("DELETE FROM %s WHERE %s", table, row);
    }
    const char *value = VALUES[ns_random_below(random, NS_COUNT_OF(VALUES))];
    const char *column = pick_line(
        random, query(DB, text_of("SELECT name FROM pragma_table_info('%s') WHERE (type <> 'TEXT'"
                                  " OR name IN ('scenario', 'digest', 'geometry'))"
                                  " AND NOT (name IN ('x', 'y', 'z') AND %s IS -7)"
                                  " AND NOT (name = 'area' AND %s IS NULL)"
                                  " AND NOT ('%s' = 'ground' AND name IN ('map_id', 'mesh'))",
                                  table, value, value, table)));
    return text_of("UPDATE %s SET %s = %s WHERE %s", table, column, value, row);
}

/* Returns what it did. */
static const char *damage(NsRandom *random)
{
    const int pages = (int)(intact.size / PAGE_BYTES);
    const int kind = ns_random_below(random, 8);
    if (kind == 0) {
        const int lost = 1 + ns_random_below(random, PAGE_BYTES * (1 + ns_random_below(random, 2)));
        restore(intact.size - (size_t)lost);
        return text_of("cut by %d bytes", lost);
    }
    restore(0);
    if (kind == 1) {
        const long page = ns_random_below(random, pages);
        FILE *file = fopen(DB, "r+b");
        assert_int_equal(fseek(file, page * PAGE_BYTES, SEEK_SET), 0);
        fwrite((const char[PAGE_BYTES]){0}, PAGE_BYTES, 1, file);
        fclose(file);
        return text_of("page %ld zeroed", page + 1);
    }
    const char *sql = random_edit(random);
    /* SQLite itself refuses some. */
    return *query(DB, sql) == '\0' ? sql : damage(random);
}

static bool owns_up(Run run)
{
    for (const char *const *words =
             NS_NAMES("incomplete", "want of a position", "events_without_position\":\t1",
                      "Only what is logged has changed", "no other arm played", "not written, as",
                      "can be played", "Places are left out");
         *words != NULL; words++) {
        if (run.status >= 0 && (strstr(run.out, *words) || strstr(run.err, *words))) {
            return true;
        }
    }
    return run.status == 2 && *run.out == '\0' && strstr(run.err, ".db: ") != NULL;
}

TEST(every_command_refuses_it_or_answers_as_before)
{
    Run before[COMMANDS];
    restore(0);
    for (int command = 0; command < COMMANDS; command++) {
        before[command] = use(command);
        assert_false(owns_up(before[command]));
        /* So few pairs pass no gate. */
        assert_int_equal(before[command].status, command == 0);
    }
    NsRandom random = ns_random_seeded((uint64_t)from_environment("DAMAGE_SEED", 1));
    int refusals = 0;
    const int trials = from_environment("DAMAGES", 40);
    for (int trial = 0; trial < trials; trial++) {
        const char *done = damage(&random);
        for (int command = 0; command < COMMANDS; command++) {
            /* Shrinking is slow, and reads what explain does. */
            const Run run = command != SHRINK || trial % 20 == 0 ? use(command) : before[command];
            refusals += run.status == 2;
            if (!owns_up(run) && (run.status != before[command].status ||
                                  strcmp(run.out, before[command].out) != 0)) {
                fail_msg("%s: command %d exits with %d: %s%.600s", done, command, run.status,
                         run.err, run.out);
            }
        }
    }
    assert_between(refusals, trials, (COMMANDS - 2) * trials);
}

TEST(a_refusal_names_the_place)
{
    static const char *const CASES[][2] = {
        {"UPDATE match_values SET value = 'many' WHERE match_id = 2",
         "run.db: its tables disagree: match_values.value holds many; was it edited?"},
        {"UPDATE match_values SET value = -1 WHERE match_id = 2", "match_values.value holds -1"},
        {"UPDATE matches SET digest = 'same'", "matches.digest holds same"},
        {"UPDATE matches SET spawn = 5 WHERE match_id = 2", "its matches do not pair up"},
        {"UPDATE run SET planned_matches = 4", "it has 6 matches, and planned 4"},
        {"UPDATE run SET scenario = '{}'", "maps does not list those of the scenario"},
        {"DELETE FROM arms WHERE arm_id = 1", "arms.arm_id holds 2"},
        {"DELETE FROM stopping", "stopping is empty"},
        {"DELETE FROM events WHERE match_id % 2 = 1", "but its events come to 0"},
        {"PRAGMA user_version = 0", "there is no format 0"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        edit(CASES[i][0]);
        check_refused(navsweep("spots", DB), CASES[i][1]);
    }
    restore(intact.size - 100);
    check_refused(navsweep("report", DB), "the file is cut short");
    edit(text_of("UPDATE events SET time_s = time_s + 1 WHERE event_id = %s", event));
    check_refused(navsweep("explain", DB, "--event", event), "plays it with other events");
    edit("UPDATE metrics SET name = 'other' WHERE name = 'stuck'");
    check_refused(navsweep("merge", intact.path, DB, "-o", scratch("no.db")), "other metrics");
}

TEST(a_lowered_version_hides_no_table)
{
    edit("UPDATE stopping SET looks = 3; PRAGMA user_version = 1");
    assert_contains(navsweep("report", DB, "--full").out, "up to 3 looks");
}

TEST(a_deleted_match_is_played_again_whatever_is_left_of_it)
{
    for (const char *const *more = NS_NAMES("", "DELETE FROM match_values WHERE match_id = 3");
         *more != NULL; more++) {
        edit(text_of("DELETE FROM matches WHERE match_id = 3; %s", *more));
        check_same_results(played("run.db", RUN), intact.path);
    }
}

RUN_TESTS(CASE(every_command_refuses_it_or_answers_as_before), CASE(a_refusal_names_the_place),
          CASE(a_lowered_version_hides_no_table),
          CASE(a_deleted_match_is_played_again_whatever_is_left_of_it))

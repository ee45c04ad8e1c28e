/* Running again into results that are there already. */
#include <signal.h>
#include <sqlite3.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/plugins.h"
#include "tests/support/runs.h"

static void check_growth(Run run, const char *message, Run unbroken)
{
    check_success(run);
    assert_contains(run.err, message);
    assert_string_equal(run.out, unbroken.out);
    check_one_file(scratch("grown.db"));
    check_same_results(scratch("grown.db"), scratch("fresh.db"));
}

#define check_grows(message, ...)                                                                  \
    check_growth(run_to("grown.db", __VA_ARGS__), message,                                         \
                 run_to("fresh.db", __VA_ARGS__, "--force"))

TEST(more_repeats_and_new_arms_play_only_what_is_missing)
{
    check_grows("Played 12 matches", DOOR);
    check_grows("Played 0 matches", DOOR);
    check_grows("Played 4 matches", DOOR, "--repeats", "8");
#define THREE_ARMS "--arms", "detour-condition,master,re-check"
    check_grows("Played 11 matches", DOOR, "--repeats", "9", THREE_ARMS);
    check_grows("Played 9 matches", DOOR, "--repeats", "9", "--plugin",
                text_of("own=%s", plugin_path("tests/plugins/recheck")), "--arms",
                "own,detour-condition,master,re-check");
    remove(scratch("grown.db"));
    check_grows("Played 6 matches", DOOR, "--shard", "2/2");
    check_grows("Played 6 matches", DOOR, "--shard", "2/2", "--repeats", "8", THREE_ARMS);
    remove(scratch("grown.db"));
}

TEST(what_a_user_added_outlasts_a_copy_of_the_file)
{
    const char *db = played("noted.db", DOOR);
    assert_string_equal(query(db, "CREATE TABLE \"my \"\"notes\" (note TEXT UNIQUE);"
                                  "INSERT INTO \"my \"\"notes\" VALUES ('mine');"
                                  "CREATE INDEX by_kind ON events (kind);"
                                  "CREATE VIEW played AS SELECT count(*) FROM match_list;"
                                  "DELETE FROM matches WHERE match_id = 3"),
                        "");
    static const char KEPT[] = "SELECT * FROM \"my \"\"notes\", played,"
                               " (SELECT type FROM sqlite_schema WHERE name = 'by_kind')";
    assert_string_equal(query(played("noted.db", DOOR), KEPT), "mine|12|index\n");
    assert_string_equal(query(played("noted.db", DOOR, THREE_ARMS), KEPT), "mine|18|index\n");
    check_one_file(db);
}

TEST(a_report_that_cannot_be_written_is_refused_before_the_run)
{
    check_refused(run_to("unplayed.db", DOOR, "--junit", scratch("absent/gate.xml")), "gate.xml");
    assert_int_not_equal(access(scratch("unplayed.db"), F_OK), 0);
}

TEST(a_run_that_was_decided_keeps_its_allowance_for_looks)
{
#define UNTIL DOOR, "--repeats", "2", "--until-decided", "--max-pairs", "64"
    played("grown.db", DOOR, "--repeats", "3");
    check_grows("which had 6 already", UNTIL);
    check_grows("Played 0 matches", UNTIL);
    assert_contains(navsweep("report", scratch("grown.db"), "--full").out, "up to 6 looks");
    assert_contains(run_to("grown.db", DOOR, "--repeats", "70", "--full").out, "up to 7 looks");
    assert_contains(run_to("grown.db", DOOR, "--repeats", "70", "--full").out, "up to 7 looks");
}

TEST(another_run_is_refused_untouched)
{
    static const char *const CASES[][3] = {
        {"--seed", "2", "it has seed = 1, and this run has 2"},
        {"--set", "recheck.guard_feet_u=48", "set.recheck.guard_feet_u = 32"},
        {"--set", "shoves.per_minute=1", "set.shoves.per_minute = 30"},
        {"--arms", "master", "it has the arms master,re-check, and this run has master"},
        {"--repeats", "5", "it has played 6 repeats"},
        {"--shard", "1/2", "it is a whole run, and this is shard 1/2"}};
    const char *db = played("kept.db", DOOR);
    unsigned long long before = fingerprint(db);
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refused(run_to("kept.db", DOOR, CASES[i][0], CASES[i][1]), CASES[i][2]);
        assert_true(fingerprint(db) == before);
    }
    static const char *const EDITS[][2] = {
        {"UPDATE run SET build = 'old'", "navsweep build old"},
        {"PRAGMA user_version = 99", "has format 99"},
        {"PRAGMA application_id = 7", "is not navsweep results"}};
    for (int i = 0; i < NS_COUNT_OF(EDITS); i++) {
        query(db, EDITS[i][0]);
        before = fingerprint(db);
        check_refused(run_to("kept.db", DOOR), EDITS[i][1]);
        assert_true(fingerprint(db) == before);
        check_one_file(db);
    }
}

TEST(so_is_an_edited_map_or_an_arm_that_changes_the_shared_ground)
{
#define BRIEF                                                                                      \
    "--set", "mode=trips", "--set", "motion.measure=true", "--set", "seconds=1", "--repeats", "1"
    const char *yard = "{'solids': [{'min': [0, 0, -16], 'max': [600, 400, 0]},"
                       " {'min': [400, 0, 0], 'max': [600, 400, 40]}]}";
    const char *map = write_json("yard.json", yard);
    played("yard.db", map, BRIEF, "--arms", "master");
    /* A funnel takes no jump, so as the baseline it would have nobody sent up the step. */
    check_refused(run_to("yard.db", map, BRIEF, "--arms", "funnel-portal,master"),
                  "alters the ground");
    const char *finer = write_json("finer.json", "{'maps': ['yard.json'], 'arms': ['master', "
                                                 "{'name': 'finer', 'set': {'bake.cell': 3}}]}");
    check_refused(run_to("yard.db", finer, BRIEF), "alters the ground");
    write_json("yard.json", "{'solids': [{'min': [0, 0, -16], 'max': [600, 400, 0]}]}");
    check_refused(run_to("yard.db", map, BRIEF, "--arms", "master"), "the map yard with the hash");
}

TEST(a_name_may_be_as_long_as_sqlite_allows)
{
    const char *longest = text_of("%0247d", 0);
    played(longest, DOOR, "--repeats", "1", "--arms", "master");
    check_same_results(played(longest, DOOR), played("short.db", DOOR));
    check_refused(run_to(text_of("%s1", longest), DOOR), "leaves no room for SQLite");
}

TEST(a_run_admits_readers_and_no_second_writer)
{
    const char *db = scratch("busy.db");
    const int process =
        start_program(NS_NAMES("run", DOOR, "--repeats", "100000", "-j", "1", "-o", db));
    await_matches(db, 4);
    const Run writers[] = {run_to("busy.db", DOOR, "--repeats", "100000"),
                           run_to("busy.db", DOOR, "--force"),
                           navsweep("merge", db, "-o", db, "--force")};
    const Run report = navsweep("report", db);
    /* A write-ahead log, which is unsafe on a network file system, would show here. */
    const char *journal_mode = query(db, "PRAGMA journal_mode");
    kill(process, SIGTERM);
    assert_int_equal(finish_program(process).status, 130);
    for (int i = 0; i < NS_COUNT_OF(writers); i++) {
        check_refused(writers[i], "busy.db: another navsweep is writing to it");
    }
    check_success(report);
    assert_string_equal(journal_mode, "delete\n");
    assert_contains(report.out, "The run is incomplete");
    check_one_file(db);
}

static sqlite3 *open_with(const char *db, const char *sql)
{
    sqlite3 *handle = NULL;
    sqlite3_open(db, &handle);
    assert_int_equal(sqlite3_exec(handle, sql, NULL, NULL, NULL), SQLITE_OK);
    return handle;
}

static void await_file(const char *path)
{
    for (int i = 0; i < 3000 && access(path, F_OK) != 0; i++) {
        nanosleep(&(struct timespec){0, 20000000}, NULL);
    }
    assert_int_equal(access(path, F_OK), 0);
}

TEST(a_reader_is_waited_for_until_the_run_is_stopped)
{
    const char *db = played("read.db", DOOR);
    const char *const *more = NS_NAMES("run", DOOR, "--repeats", "8", "-q", "-o", db);
    sqlite3 *reader = open_with(db, "BEGIN; SELECT * FROM run");
    int process = start_program(more);
    await_file(scratch("read.db-journal"));
    kill(process, SIGTERM);
    assert_contains(finish_program(process).err, "another program is using it. To resume");

    process = start_program(more);
    await_file(scratch("read.db-journal"));
    nanosleep(&(struct timespec){0, 100000000}, NULL);
    sqlite3_close(reader);
    check_success(finish_program(process));
    assert_string_equal(query(db, "SELECT count(*) FROM match_list"), "16\n");
    check_one_file(db);
}

/* As a kill at this moment would leave them. */
static const char *copy_with(const char *db, const char *ending, const char *name)
{
    const char *copy = scratch(name);
    assert_int_equal(
        system(text_of("cp '%s' '%s' && cp '%s-%s' '%s-%s'", db, copy, db, ending, copy, ending)),
        0);
    return copy;
}

TEST(a_report_undoes_half_a_commit)
{
    const char *db = played("torn.db", DOOR);
    const char *report = navsweep("report", db).out;
    sqlite3 *writer = open_with(db, "BEGIN; DELETE FROM match_values");
    sqlite3_db_cacheflush(writer);
    const char *copy = copy_with(db, "journal", "half.db");
    sqlite3_close(writer);
    assert_int_not_equal(fingerprint(copy), fingerprint(db));
    assert_string_equal(navsweep("report", copy).out, report);
    check_one_file(copy);
}

TEST(the_log_that_the_last_release_left_after_a_kill_is_read)
{
    const char *db = played("logged.db", DOOR);
    sqlite3 *writer = open_with(
        db, "PRAGMA journal_mode = WAL; INSERT INTO warnings VALUES (NULL, 'Only logged.')");
    const char *copy = copy_with(db, "wal", "with-log.db");
    sqlite3_close(writer);
    const unsigned long long before = fingerprint(copy);
    assert_contains(navsweep("report", copy).out, "Only logged.");
    assert_int_equal(fingerprint(copy), before);
}

TEST(a_full_disk_loses_nothing)
{
#define LONG DOOR, "--repeats", "60"
    const char *db = scratch("full.db");
    const Run unbroken = run_to("roomy.db", LONG);
    assert_int_equal(run_within(20000, NS_NAMES("run", LONG, "-o", db)).status, 3);
    assert_int_not_equal(access(db, F_OK), 0);
    for (size_t size = 200000; size < 450000; size += 100000) {
        const Run run = run_within(size, NS_NAMES("run", LONG, "-o", db));
        assert_int_equal(run.status, 3);
        assert_contains(run.err, "full.db: cannot write");
        assert_contains(run.err, "To resume, run it again with -o");
        check_success(navsweep("report", db));
    }
    assert_string_equal(run_to("full.db", LONG).out, unbroken.out);
    check_one_file(db);
    check_same_results(db, scratch("roomy.db"));
    assert_int_equal(run_within(200000, NS_NAMES("run", LONG, THREE_ARMS, "-o", db)).status, 3);
    check_same_results(db, scratch("roomy.db"));
}

RUN_TESTS(CASE(more_repeats_and_new_arms_play_only_what_is_missing),
          CASE(what_a_user_added_outlasts_a_copy_of_the_file),
          CASE(a_report_that_cannot_be_written_is_refused_before_the_run),
          CASE(a_run_that_was_decided_keeps_its_allowance_for_looks),
          CASE(another_run_is_refused_untouched), CASE(a_name_may_be_as_long_as_sqlite_allows),
          CASE(so_is_an_edited_map_or_an_arm_that_changes_the_shared_ground),
          CASE(a_run_admits_readers_and_no_second_writer),
          CASE(a_reader_is_waited_for_until_the_run_is_stopped),
          CASE(a_report_undoes_half_a_commit),
          CASE(the_log_that_the_last_release_left_after_a_kill_is_read),
          CASE(a_full_disk_loses_nothing))

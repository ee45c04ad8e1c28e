/* What -o, --junit and --trace may replace, and what a failed write leaves. */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/runs.h"

#define MAP "maps/door-leaf.json"
#define BRIEF DOOR, "--repeats", "1", "--set", "seconds=1", "-q"

/* The path to write goes last. `name` begins those of its files in tests/data/openings-0.2.0. */
typedef struct Writer {
    const char *name;
    const char *command[16];
    const char *formats[8];
} Writer;

static const Writer WRITERS[] = {
    {"report", {"report", "DB", "-o"}, {"text", "md", "json", "csv", "html", "junit"}},
    {"report", {"compare", "DB", "DB", "-o"}, {"text", "md", "json", "csv", "html", "junit"}},
    {"spots", {"spots", "DB", "-o"}, {"text", "md", "json", "csv", "html"}},
    {"replay", {"replay", "DB", "--match", "1", "-o"}, {"text", "json", "jsonl", "html"}},
    {"info", {"map", "info", MAP, "-o"}, {"text", "json"}},
    {"check", {"map", "check", MAP, "-o"}, {"text", "json", "html"}},
    {"path", {"map", "path", MAP, "--from=-400,0,0", "--to=-300,0,0", "-o"}, {"text", "json"}},
    {"plot", {"map", "plot", MAP, "-o"}, {"svg"}},
    {"bake", {"map", "bake", MAP, "-o"}, {"mset", "obj"}},
};

static const Writer OTHERS[] = {
    {.command = {"report", "DB", "-o", "/dev/null", "--junit"}},
    {.command = {"run", BRIEF, "-o", "UNPLAYED", "--junit"}},
    {.command = {"run", BRIEF, "-o", "UNPLAYED", "--trace"}},
    {.command = {"init", MAP, "-o"}},
    {.command = {"shrink", "DB", "--event", "1", "-o"}},
};

static const char *database(void)
{
    return access(scratch("run.db"), F_OK) == 0 ? scratch("run.db") : played("run.db", DOOR);
}

/* The words last until the next call. */
static const char *const *words_of(const Writer *writer, const char *format, const char *path)
{
    static const char *words[20];
    int count = 0;
    for (const char *const *word = writer->command; *word != NULL; word++) {
        words[count++] = strcmp(*word, "DB") == 0         ? database()
                         : strcmp(*word, "UNPLAYED") == 0 ? scratch("unplayed.db")
                                                          : *word;
    }
    words[count++] = path;
    words[count++] = format != NULL ? text_of("--format=%s", format) : NULL;
    words[count] = NULL;
    return words;
}

static Run write_with(const Writer *writer, const char *format, const char *path)
{
    return finish_program(start_program(words_of(writer, format, path)));
}

static int count_drafts(void)
{
    glob_t found = {0};
    glob(scratch("*-navsweep-draft*"), 0, NULL, &found);
    const int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

static void check_spared(const Writer *writer, const char *path)
{
    const unsigned long long before = fingerprint(path);
    check_refused(write_with(writer, writer->formats[0], path), "would destroy it");
    assert_int_equal(fingerprint(path), before);
}

TEST(no_command_replaces_a_file_that_is_not_its_own)
{
    const char *const files[] = {
        write_text("log.csv", "arm,map,spawn,repeat,time,event\nmaster,yard,0,0,3.5,stuck\n"),
        write_json("log.jsonl", "{'arm':'master','map':'yard','time':3.5,'event':'stuck'}\n"),
        write_json("game.jsonl", "{'time':0.000,'client':0,'launchGate':1,'ox':1.00,'oy':2.00,"
                                 "'oz':20.03,'lap':0,'nextCheckpoint':1}\n"),
        write_text("pytest.xml", "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\">\n"),
        write_text("notes.md", "notes on yard\n\nnavsweep: trips on yard: 8 bots, up to 5 s\n\n"),
        write_text("bot.c", "int main(void) { return 0; }\n"),
        write_bytes("zeros.bin", "\0\0\0\1", 4),
        write_text("study.json", read_text("scenarios/door-leaf.json")),
        write_text("map.json", read_text(MAP)),
        database()};
    for (int i = 0; i < NS_COUNT_OF(files); i++) {
        for (int k = 0; k < NS_COUNT_OF(WRITERS); k++) {
            check_spared(&WRITERS[k], files[i]);
        }
        for (int k = 0; k < NS_COUNT_OF(OTHERS); k++) {
            check_spared(&OTHERS[k], files[i]);
        }
    }
    assert_int_not_equal(access(scratch("unplayed.db"), F_OK), 0);
    assert_int_equal(count_drafts(), 0);
}

TEST(each_replaces_its_own_output_in_any_format_and_spares_the_others)
{
    for (int i = 0; i < NS_COUNT_OF(WRITERS); i++) {
        const Writer *writer = &WRITERS[i];
        const char *path = write_text("own", "");
        for (const char *const *format = writer->formats; *format != NULL; format++) {
            check_reported(write_with(writer, *format, path));
            check_spared(&WRITERS[(i + 2) % NS_COUNT_OF(WRITERS)], path);
        }
        check_success(write_with(writer, writer->formats[0], path));
    }
    const char *alone = played("alone.db", BRIEF, "--arms", "master");
    for (int again = 0; again < 2; again++) {
        check_success(navsweep("report", alone, "-o", scratch("alone.json")));
        check_success(navsweep("spots", alone, "-o", scratch("no-spots.md")));
        check_success(run_to("twice.db", BRIEF, "--trace", scratch("twice.jsonl"), "--junit",
                             scratch("twice.xml")));
    }
}

TEST(what_the_last_release_wrote_is_known)
{
    for (int i = 0; i < NS_COUNT_OF(WRITERS); i++) {
        const Writer *writer = &WRITERS[i];
        glob_t found;
        assert_int_equal(
            glob(text_of("tests/data/openings-0.2.0/%s*", writer->name), 0, NULL, &found), 0);
        for (size_t k = 0; k < found.gl_pathc; k++) {
            const char *path =
                write_text(ns_path_name(found.gl_pathv[k]), read_text(found.gl_pathv[k]));
            check_success(write_with(writer, writer->formats[0], path));
        }
        globfree(&found);
    }
}

TEST(a_race_traced_from_its_middle_is_told_from_the_games_own)
{
    const char *db = played("race.db", "maps/hairpin.ent", "--repeats", "1", "--set", "seconds=2");
    for (int again = 0; again < 2; again++) {
        check_success(
            navsweep("replay", db, "--match", "1", "--from", "1", "-o", scratch("r.jsonl")));
    }
    const char *unmarked = strchr(read_text(scratch("r.jsonl")), '\n') + 1;
    check_spared(&WRITERS[3], write_text("games.jsonl", unmarked));
}

TEST(a_failed_write_leaves_the_earlier_file)
{
    for (int i = 0; i < NS_COUNT_OF(WRITERS); i++) {
        const Writer *writer = &WRITERS[i];
        const char *path = write_text("earlier", "");
        check_success(write_with(writer, writer->formats[0], path));
        const unsigned long long before = fingerprint(path);
        assert_int_equal(run_within(20, words_of(writer, writer->formats[0], path)).status, 3);
        assert_int_equal(fingerprint(path), before);
    }
    assert_int_equal(run_within(20, NS_NAMES("init", MAP, "-o", scratch("half.json"))).status, 3);
    assert_int_not_equal(access(scratch("half.json"), F_OK), 0);
    const char *folder = scratch("spots");
    assert_int_equal(
        run_within(20, NS_NAMES("hunt", "maps/wreck.json", "--tries", "300", "-o", folder)).status,
        3);
    assert_int_equal(rmdir(folder), 0);
    assert_int_equal(count_drafts(), 0);
}

TEST(so_does_an_interrupted_one)
{
    const char *db =
        played("long.db", DOOR, "--repeats", "1", "--arms", "master", "--set", "seconds=900");
    const char *path = scratch("long.jsonl");
    check_success(navsweep("replay", db, "--match", "1", "--to", "1", "-o", path));
    const unsigned long long before = fingerprint(path);
    const int process = start_program(NS_NAMES("replay", db, "--match", "1", "-o", path));
    for (int i = 0; i < 30000 && count_drafts() == 0; i++) {
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    }
    kill(process, SIGTERM);
    assert_int_equal(finish_program(process).status, -1);
    assert_int_equal(fingerprint(path), before);
    assert_int_equal(count_drafts(), 0);
}

static int permissions_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return (int)(status.st_mode & 0777);
}

TEST(links_and_permissions_are_kept)
{
    const char *link = scratch("link.md");
    const char *real = scratch("real.md");
    assert_int_equal(symlink("real.md", link), 0);
    const mode_t usual = umask(027);
    check_success(navsweep("report", database(), "-o", link));
    umask(usual);
    assert_int_equal(permissions_of(real), 0640);
    assert_int_equal(chmod(real, 0606), 0);
    const Run json = navsweep("report", database(), "--format", "json");
    check_success(navsweep("report", database(), "--format", "json", "-o", link));
    assert_string_equal(read_text(real), json.out);
    assert_int_equal(permissions_of(real), 0606);

    assert_int_equal(symlink(write_text("linked.csv", "time,event\n"), scratch("to-log")), 0);
    check_spared(&WRITERS[0], scratch("to-log"));
    assert_int_equal(symlink("loop", scratch("loop")), 0);
    check_refused(navsweep("report", database(), "-o", scratch("loop")), "symbolic links");

    const char *db = played("private.db", BRIEF, "--arms", "master");
    assert_int_equal(chmod(db, 0600), 0);
    assert_int_equal(permissions_of(played("private.db", BRIEF)), 0600);
    assert_int_equal(permissions_of(played("private.db", BRIEF, "--force")), 0600);
}

TEST(devices_pipes_and_descriptors_are_written_as_they_are)
{
    const char *report = navsweep("report", database()).out;
    assert_string_equal(navsweep("report", database(), "-o", "/dev/stdout").out, report);
    assert_contains(navsweep("init", MAP, "-o", "/dev/stdout").out, "\"arms\"");
    check_success(navsweep("report", database(), "-o", "/dev/null"));
    assert_int_equal(navsweep("report", database(), "-o", "/dev/full").status, 3);

    const int log = open(write_text("job.log", "earlier\n"), O_WRONLY | O_APPEND);
    check_success(navsweep("report", database(), "-o", text_of("/dev/fd/%d", log)));
    close(log);
    assert_string_equal(read_text(scratch("job.log")), text_of("earlier\n%s", report));

    /* Its reader takes the first close for the end. */
    assert_int_equal(mkfifo(scratch("pipe"), 0600), 0);
    const int process = start_program(
        NS_NAMES("run", BRIEF, "-o", scratch("piped.db"), "--junit", scratch("pipe")));
    FILE *pipe = ns_allocated(fopen(scratch("pipe"), "r"));
    char text[16384] = "";
    assert_true(fread(text, 1, sizeof text - 1, pipe) > 0);
    fclose(pipe);
    assert_contains(text, "</testsuites>");
    check_success(finish_program(process));
}

RUN_TESTS(CASE(no_command_replaces_a_file_that_is_not_its_own),
          CASE(each_replaces_its_own_output_in_any_format_and_spares_the_others),
          CASE(what_the_last_release_wrote_is_known),
          CASE(a_race_traced_from_its_middle_is_told_from_the_games_own),
          CASE(a_failed_write_leaves_the_earlier_file), CASE(so_does_an_interrupted_one),
          CASE(links_and_permissions_are_kept),
          CASE(devices_pipes_and_descriptors_are_written_as_they_are))

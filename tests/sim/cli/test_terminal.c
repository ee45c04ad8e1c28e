/* What a user at a terminal meets: lines that fit, familiar options, and the next command. */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "nav/base/random.h"
#include "nav/base/shell.h"
#include "sim/report/document/wrap.h"
#include "tests/support/plugins.h"
#include "tests/support/runs.h"

#define LONG                                                                                       \
    "a-name-that-goes-on-and-on-well-past-the-point-where-anyone-would-have-stopped-typing-it-"    \
    "and-then-some"
#define DB "'my " LONG "'\\''s.db'"
#define MAP LONG ".json"
#define SMALL " --mode trips --bots 2 --seconds 10"

static void check_width(const char *text, int columns)
{
    assert_string_not_equal(text, "");
    for (const char *line = text; *line != '\0'; line += *line == '\n') {
        const char *own = text_of("%.*s", (int)strcspn(line, "\r\n"), line);
        if (ns_text_width(own) > columns) {
            fail_msg("over %d columns: %s", columns, own);
        }
        line += strcspn(line, "\n");
    }
}

/* In the scratch folder. A gate may fail. */
static const char *output_of(const char *arguments)
{
    if (run_in_shell(text_of("\"$PROGRAM\" %s", arguments)) > 1) {
        fail_msg("%s: %s", arguments, read_text(scratch("err")));
    }
    return read_text(scratch("out"));
}

static const char *output_on_terminal(const char *arguments, int columns)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    assert_int_equal(
        ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_col = (unsigned short)columns}), 0);
    const pid_t child = fork();
    if (child == 0) {
        _exit(run_in_shell(text_of("\"$PROGRAM\" %s >%s", arguments, ptsname(terminal))));
    }
    const char *text = "";
    char part[1 << 16];
    for (ssize_t size; (size = read(terminal, part, sizeof part)) > 0;) {
        text = text_of("%s%.*s", text, (int)size, part);
    }
    waitpid(child, NULL, 0);
    close(terminal);
    return text;
}

/* Runs the command that the last one suggested, as it was printed. */
static void follow(const char *expected)
{
    const char *said = strstr(read_text(scratch("err")), "\nNext, ");
    assert_non_null(said);
    check_width(said, 100);
    assert_contains(said, expected);
    write_text("next.sh",
               text_of("navsweep() { \"$PROGRAM\" \"$@\"; }\n%s", strstr(said, ":\n") + 2));
    if (run_in_shell("sh next.sh") != 0) {
        fail_msg("%s: %s", said, read_text(scratch("err")));
    }
}

TEST(all_text_fits_with_long_names_and_many_arms)
{
    write_text(MAP, read_text("maps/door-leaf.json"));
    write_text("crate-" MAP, read_text("maps/large-crate.json"));
    write_text("island-" MAP, read_text("maps/island.json"));
    write_json("many.json",
               "{'mode': 'trips', 'bots': 4, 'seconds': 40, 'maps': ['" MAP "', 'island-" MAP "'],"
               " 'sweep': {'repeats': 6, 'spawns': [0]}, 'set': {'shoves.per_minute': 30}, 'arms': "
               "['master', 're-check',"
               " 'above-path', 'reseeded', 'ledge-walk-off', {'name': '" LONG
               "', 'from': 're-check'},"
               " {'name': '経路をもう一度たしかめる規則を入れた版、名前がとても長い場合のために', "
               "'from': 're-check'}]}");
    check_width(output_of("run many.json -q -o " DB), 100);
    const char *event = query(scratch("my " LONG "'s.db"),
                              "SELECT min(event_id) FROM event_list WHERE kind = 'stuck'");
    const char *at = text_of(DB " --event %ld", strtol(event, NULL, 10));
    const char *const *commands = NS_NAMES(
        "report " DB " --gate",
        "report " DB " --full --gate --by tier --after 3 --sphere " LONG "=" LONG ":0,0,0,900",
        "compare " DB " " DB, "spots " DB, text_of("explain %s", at),
        "explain " DB " --actions --sample 2", text_of("replay %s --beside " LONG, at),
        text_of("shrink %s", at), "hunt " MAP " -q --tries 1500 --repeats 8 --arms master,re-check",
        "map check island-" MAP, "map info " MAP, "map path " MAP " --from 0,0,96 --to 400,0,96",
        "map edit " MAP " --edit delete:5 --force -o " LONG ".mset",
        "map diff " MAP " " LONG ".mset",
        "repair crate-" MAP " -q --force --mode trips --bots 1 --seconds 30 --bot-minutes 300 "
        "--repeats 2 -o fixed-" LONG ".mset",
        "tune " MAP " -q --radius 20,900 --bots 1 --seconds 2 --repeats 1 --force -o tuned.db",
        "calibrate --studies 2", "list", "--help", "run --help", "map --help", "map edit --help",
        "import --help");
    for (const char *const *command = commands; *command != NULL; command++) {
        check_width(output_of(*command), 100);
        check_width(output_on_terminal(*command, 60), 60);
    }
    check_width(output_on_terminal("report " DB " --full", 200), 100);
    /* A title of several lines is still known for ours. */
    for (int i = 0; i < 2; i++) {
        assert_int_equal(run_in_shell("\"$PROGRAM\" report " DB
                                      " -o report.txt && \"$PROGRAM\" map info " MAP
                                      " -o info.txt"),
                         0);
        assert_int_equal(run_in_shell(text_of("\"$PROGRAM\" replay %s -o replay.txt", at)), 0);
    }
}

TEST(each_command_leads_to_one_that_runs_as_printed)
{
    output_of("report " DB " --baseline " LONG);
    follow("navsweep spots");
    follow("navsweep explain");
    follow("navsweep replay");
    output_of("map info " MAP SMALL);
    follow("navsweep map check");
    assert_contains(read_text(scratch("err")), "--mode trips --bots 2 --seconds 10");
    output_of("hunt " MAP " --tries 1500 --repeats 8");
    follow("navsweep run results/");
    output_of("init " MAP SMALL " --repeats 1 -o 'a study.json'");
    follow("navsweep run 'a study.json'");
    output_of("map edit " MAP SMALL " --edit mark:5:CROUCH -o marked.mset");
    follow("--try-mesh marked.mset");
    output_of("map diff " MAP " marked.mset -o diff.json");
    follow("--try-mesh marked.mset");
    assert_null(strstr(output_of("map diff marked.mset " MAP " 2>&1"), "--try-mesh"));
    output_of("compare " DB " " DB " --margin 2 --after 3");
    follow("--full");
    assert_contains(read_text(scratch("err")), "--margin 2");
    follow("-o report.html");
    for (const char *const *format = NS_NAMES("md", "json", "csv", "html"); *format != NULL;
         format++) {
        assert_null(
            strstr(output_of(text_of("report " DB " --format %s 2>&1", *format)), "Next, "));
    }
    assert_null(strstr(output_of("report " DB), "Next, "));
}

TEST(a_wrapped_command_keeps_its_words)
{
    static const char *const PIECES[] = {"a", "long-plain-word", " ", "'", "\\", "$", "é", "経",
                                         "\""};
    NsRandom random = ns_random_seeded(1);
    NsArena arena = {0};
    FILE *script = ns_allocated(fopen(scratch("words.sh"), "w"));
    const char *expected = "";
    for (int line = 0; line < 60; line++) {
        const char *command = "printf '%s\\n'";
        for (int words = 0; words < 4; words++) {
            const char *word = "w";
            for (int i = ns_random_below(&random, 90); i > 0; i--) {
                word = text_of("%s%s", word, PIECES[ns_random_below(&random, NS_COUNT_OF(PIECES))]);
            }
            command = text_of("%s %s", command, ns_shell_path(&arena, word));
            expected = text_of("%s%s\n", expected, word);
        }
        ns_write_command(script, "  ", command);
    }
    fclose(script);
    ns_arena_free(&arena);
    check_width(read_text(scratch("words.sh")), 100);
    assert_int_equal(run_in_shell("sh words.sh"), 0);
    assert_string_equal(read_text(scratch("out")), expected);
}

TEST(bots_mode_and_seconds_work_wherever_set_does)
{
    check_same_results(played("flags.db", "maps/pipe.json", "-q", "--mode", "trips", "--bots", "2",
                              "--seconds", "5", "--repeats", "1"),
                       played("set.db", "maps/pipe.json", "-q", "--set", "mode=trips", "--set",
                              "bots=2", "--set", "seconds=5", "--repeats", "1"));
    const char *const *commands =
        NS_NAMES("init", "run", "hunt", "repair", "changes", "map info", "map check", "map plot",
                 "map path", "map bake", "map edit", "map diff");
    for (const char *const *command = commands; *command != NULL; command++) {
        const char *help = output_of(text_of("%s --help", *command));
        for (const char *const *option = NS_NAMES("--set=", "--bots=", "--mode=", "--seconds=");
             *option != NULL; option++) {
            assert_contains(help, *option);
        }
    }
    check_refused(navsweep("run", "maps/pipe.json", "--bots", "many"), "bots");
    check_refused(navsweep("map", "check", "maps/pipe.json", "--mode", "trps"), "trips");
}

TEST(help_has_the_common_options_first_and_the_reference_has_them_all)
{
    const char *help = navsweep("run", "--help").out;
    const char *rest = strstr(help, "\nMore options:\n");
    for (const char *const *option =
             NS_NAMES("--arms=", "--bots=", "--gate ", "--full ", "--format=");
         *option != NULL; option++) {
        assert_true(strstr(help, *option) != NULL && strstr(help, *option) < rest);
    }
    const char *reference = navsweep("list", "--format", "md").out;
    for (const char *at = help; (at = strstr(at, "\n      --")) != NULL; at++) {
        const char *option = at + strlen("\n      ");
        assert_contains(reference, text_of("- `%.*s`: ", (int)strcspn(option, " \n"), option));
    }
}

RUN_TESTS(CASE(all_text_fits_with_long_names_and_many_arms),
          CASE(each_command_leads_to_one_that_runs_as_printed),
          CASE(a_wrapped_command_keeps_its_words),
          CASE(bots_mode_and_seconds_work_wherever_set_does),
          CASE(help_has_the_common_options_first_and_the_reference_has_them_all))

/* A Source server's own log, and the example runner for such a server. */
#include <sys/stat.h>
#include <unistd.h>

#include "nav/base/random.h"
#include "sim/study/import/log.h"
#include "tests/support/runs.h"

#define AT(time) "L 12/31/2026 - " time ": "
#define STUCK(who, duration)                                                                       \
    "\"" who "\" stuck (position \"-412.50 96.03 64.03\") (duration \"" duration "\") "
#define GOAL "   path_goal ( \"-380.00 210.00 64.00\" )\n"

/* clang-format off */
static const char LOG[] =
    AT("23:59:00") "Log file started (file \"logs/L1231000.log\") (game \"neo\") (version \"1\")\n"
    AT("23:59:00") "Loading map \"yard\"\n"
    AT("23:59:00") "Log file closed.\n"
    "Server logging data to file logs/L1231001.log\n"
    AT("23:59:00") "Log file started (file \"logs/L1231001.log\") (game \"neo\") (version \"1\")\n"
    AT("23:59:07") STUCK("Kite<7><BOT>", "4.93") AT("23:59:07") GOAL
    AT("23:59:07") STUCK("Kite<7><BOT>", "4.93") AT("23:59:07") GOAL
    AT("23:59:08") STUCK("Kite<7><BOT>", "5.93") AT("23:59:08") "   path_goal ( \"NULL\" )\r\n"
    AT("23:59:09") STUCK("a \"<b>\" \xE9<9><BOT>", "1.00") AT("23:59:09") GOAL
    AT("23:59:10") "\"Eve<3><[U:1:2]><NSF>\" say \"" AT("23:59:10") STUCK("X<8><BOT>", "1.00") "\"\n"
    AT("23:59:11") "\"Kite<7><BOT><NSF>\" killed \"Moth<9><BOT><Jinrai>\" with \"srm\"\n"
    AT("23:59:12") "\"Kite<7><BOT><NSF>\" killed \"Eve<3><[U:1:2]><Jinrai>\" with \"srm\"\n"
    AT("23:59:13") "\"Eve<3><[U:1:2]><NSF>\" committed suicide with \"world\"\n"
    AT("23:59:14") "\"Kite<7><BOT><NSF>\" committed suicide with \"grenade\"\n"
    "L 01/01/2027 - 00:00:15: \"Moth<9><BOT><Jinrai>\" committed suicide with \"world\"\n"
    "L 01/01/2027 - 00:01:00: Loading map \"yard\"\n"
    "L 01/01/2027 - 00:01:01: \"Moth<9><BOT><>\" entered the game\n"
    "L 01/01/2027 - 00:02:00: Log file closed.\n";
/* clang-format on */

#define import(...) navsweep("import", "-o", scratch("game.db"), "--force", __VA_ARGS__)

TEST(a_log_gives_its_bots_events_and_a_match_for_each_map_load)
{
    check_success(import(write_text("server.log", LOG), "--arm", "old"));
    assert_string_equal(query(scratch("game.db"), "SELECT arm, map, repeat, seconds FROM match_list"
                                                  " JOIN match_lengths USING (match_id)"),
                        "old|yard|0|120.0\nold|yard|1|60.0\n");
    assert_string_equal(
        query(scratch("game.db"),
              "SELECT match_id, time_s, bot, kind, x, goal_y, value FROM event_list"),
        "1|7.0|7|stuck|-412.5|210.0|4.93\n"
        "1|8.0|7|stuck|-412.5|NULL|5.93\n"
        "1|9.0|9|stuck|-412.5|210.0|1.0\n"
        "1|11.0|9|kill|NULL|NULL|7.0\n"
        "1|14.0|7|suicide|NULL|NULL|NULL\n"
        "1|75.0|9|fall_death|NULL|NULL|NULL\n");
    assert_string_equal(
        query(scratch("game.db"), "SELECT value FROM metric_list WHERE metric = 'stuck_episodes'"),
        "2.0\n0.0\n");
}

TEST(an_excerpt_needs_its_map_named_and_has_no_known_length)
{
    const char *log = write_text("part.log", AT("10:00:00") STUCK("Kite<7><BOT>", "4.93") "\n");
    check_refused(import(log), "part.log: line 1: no \"Loading map\" entry");
    check_success(import(log, "--map", "yard"));
    assert_string_equal(query(scratch("game.db"), "SELECT arm, map, seconds FROM match_list"
                                                  " LEFT JOIN match_lengths USING (match_id)"),
                        "game|yard|NULL\n");
}

TEST(a_log_that_could_pass_for_a_quiet_match_is_refused)
{
    static const char OPENING[] =
        AT("10:00:00") "Log file started\n" AT("10:00:00") "Loading map \"yard\"\n";
    static const char *const CASES[][2] = {
        {AT("10:05:00") "Log file closed.\n", "shows no bot playing"},
        {AT("10:00:05") "\"K<7><BOT><>\" entered the game\n", "has no \"Log file closed\" entry"},
        {AT("10:00:05") "\"K<7><BOT>\" stuck (position \"1 2", "line 3: expected (position"},
        {AT("09:00:05") STUCK("K<7><BOT>", "1"), "line 3: the clock goes back"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refused(import(write_text("bad.log", text_of("%s%s", OPENING, CASES[i][0]))),
                      CASES[i][1]);
    }
    const char *log = write_text("server.log", LOG);
    check_refused(import(log, log), "this log is given twice");
    check_refused(import(log, write_text("e.csv", "arm,map,spawn,repeat,time_s,bot,kind\n"
                                                  "a,yard,0,0,9,,match_end\n")),
                  "import them apart");
}

TEST(a_damaged_log_is_read_or_refused_with_its_place)
{
    static const char MARKS[] = "\"<>\n :09L";
    const char *const none[] = {NULL};
    for (int seed = 0; seed < 500; seed++) {
        NsRandom random = ns_random_stream((uint64_t)seed, "damage", 0, 0);
        char text[sizeof LOG];
        memcpy(text, LOG, sizeof LOG);
        for (int i = 0; i < 4; i++) {
            text[ns_random_below(&random, sizeof LOG - 1)] =
                MARKS[ns_random_below(&random, sizeof MARKS - 1)];
        }
        const NsLogOptions options = {
            .paths = NS_NAMES(write_text("damaged.log", text)), .logged = none, .distinct = none};
        NsLog log;
        NsError error;
        if (ns_log_read(&log, &options, &error)) {
            assert_between(log.stored.events.count, 0, 9);
        } else {
            assert_contains(error.message, "damaged.log: line ");
        }
        ns_log_free(&log);
    }
}

static void install_server(const char *arm, const char *stuck)
{
    mkdir(scratch("my servers"), 0700);
    mkdir(scratch(text_of("my servers/%s", arm)), 0700);
    chmod(write_text(text_of("my servers/%s/srcds_run", arm), read_text("tests/support/srcds.sh")),
          0700);
    write_text(text_of("my servers/%s/stuck", arm), stuck);
    setenv("SERVERS", scratch("my servers"), 1);
    setenv("START_UP_S", "3", 1);
}

#define run_servers(...)                                                                           \
    run_to("servers.db", "ntre_yard", "--force", "--runner", "examples/source-runner.sh", "--set", \
           "seconds=0.1", "--runner-tries", "1", __VA_ARGS__)

TEST(the_example_runner_plays_two_builds_of_the_stand_in)
{
    install_server("old", "5");
    install_server("new", "1");
    check_success(run_servers("--arms", "old,new", "--repeats", "3"));
    assert_string_equal(query(scratch("servers.db"), "SELECT arm, map, sum(value) FROM metric_list"
                                                     " WHERE metric = 'stuck' GROUP BY arm"),
                        "new|ntre_yard|3.0\nold|ntre_yard|15.0\n");
    write_text("my servers/new/crashes", "");
    assert_contains(run_servers("--arms", "new", "--repeats", "1").err, "no \"Log file closed\"");
    write_text("my servers/new/no-bots", "");
    setenv("START_UP_S", "1", 1);
    assert_contains(run_servers("--arms", "new", "--repeats", "1").err, "no bot joined");
}

RUN_TESTS(CASE(a_log_gives_its_bots_events_and_a_match_for_each_map_load),
          CASE(an_excerpt_needs_its_map_named_and_has_no_known_length),
          CASE(a_log_that_could_pass_for_a_quiet_match_is_refused),
          CASE(a_damaged_log_is_read_or_refused_with_its_place),
          CASE(the_example_runner_plays_two_builds_of_the_stand_in))

/* Runs whose matches are played by outside programs. */
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/runs.h"

#define YARD "maps/door-leaf.json", "--set", "sweep.spawns=1"

/* The body may call `stalls N`, which logs that many and ends the match, and `positions SPEED`. It
 * has the scratch folder in $here. */
static const char *program(const char *name, const char *body)
{
    const char *path = write_text(
        name,
        text_of("#!/bin/sh\nhere=$(dirname \"$0\")\n"
                "stalls() { {\n echo time_s,bot,kind,x,y,z,value\n"
                " for i in $(seq $1); do echo $i,$i,stall,10,20,0,3; done\n"
                " echo $NAVSWEEP_SECONDS,,match_end\n} >\"$NAVSWEEP_LOG\"; }\n"
                "positions() { {\n echo time_s,bot,x,y,z\n"
                " for t in $(seq 0 ${2:-$NAVSWEEP_SECONDS}); do echo $t,0,$((t * $1)),0,0; done\n"
                "} >\"$NAVSWEEP_LOG\"; }\n%s\n",
                body));
    chmod(path, 0700);
    return path;
}

static const char *for_arm(const char *arm, const char *body)
{
    return text_of("%s=%s", arm, program(text_of("%s game.sh", arm), body));
}

#define USUAL "stalls $((NAVSWEEP_SEED % 4 + 6))"
#define FEWER "stalls $((NAVSWEEP_SEED % 3 + 1))"

static const char *metrics_of(const char *name)
{
    return query(
        scratch(name),
        "SELECT group_concat(metric) FROM (SELECT DISTINCT metric FROM metric_list ORDER BY 1)");
}

static const char *matches_in(const char *name)
{
    return query(scratch(name), "SELECT count(*) FROM match_list");
}

TEST(a_program_is_told_its_match_and_both_arms_get_one_seed)
{
    const char *tell =
        program("tell.sh", "echo $NAVSWEEP_ARM $NAVSWEEP_MAP $NAVSWEEP_SPAWN"
                           " $NAVSWEEP_REPEAT $NAVSWEEP_SEED $NAVSWEEP_BOTS"
                           " $NAVSWEEP_SECONDS $NAVSWEEP_SLOT >>\"$here/told\"; stalls 0");
    setenv("NAVSWEEP_ARM", "stale", 1);
    const char *db = played("told.db", "maps/door-leaf.json", "--runner", tell, "--arms", "old,new",
                            "-j", "1", "--repeats", "2", "--set", "sweep.spawns=[0,3]", "--set",
                            "bots=5", "--set", "seconds=7.5");
    assert_string_equal(read_text(scratch("told")),
                        query(db, "SELECT printf('%s %s %d %d %d 5 7.5 0', arm, map, spawn, repeat,"
                                  " seed) FROM match_list ORDER BY match_id"));
    assert_string_equal(
        query(db, "SELECT count(*), count(DISTINCT seed), count(digest) FROM match_list"),
        "8|4|0\n");
}

TEST(no_two_programs_have_a_slot_at_once)
{
    const char *game =
        program("slots.sh", "mkdir \"$here/slot$NAVSWEEP_SLOT\" || exit; sleep 0.1\n"
                            "rmdir \"$here/slot$NAVSWEEP_SLOT\"; stalls $NAVSWEEP_SLOT");
    assert_string_equal(
        query(played("slots.db", YARD, "--runner", game, "--runner-tries", "1", "-j", "3",
                     "--repeats", "9"),
              "SELECT DISTINCT value FROM metric_list WHERE metric = 'stalls' ORDER BY 1"),
        "0.0\n1.0\n2.0\n");
}

TEST(a_gate_passes_and_fails_and_only_what_is_logged_is_measured)
{
    const char *old = for_arm("old", USUAL);
    const char *new = for_arm("new", FEWER);
    Run run =
        run_to("pass.db", YARD, "--runner", old, "--runner", new, "--repeats", "20", "--gate");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "new against old: 20 pairs\n  Verdict: better");
    assert_contains(run.out, "played by runners");
    assert_string_equal(metrics_of("pass.db"), "stalled_s,stalls\n");
    run = run_to("fail.db", YARD, "--runner", new, "--runner", old, "--repeats", "20", "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "Gate: fail");
    assert_int_equal(navsweep("report", scratch("fail.db"), "-o", scratch("fail.html")).status, 0);
}

TEST(a_run_stops_when_it_is_decided_even_by_the_bots_own_counts)
{
    const char *old = for_arm("old", USUAL "; sed -i s/stall/stuck/ \"$NAVSWEEP_LOG\"");
    const char *new = for_arm("new", FEWER "; sed -i s/stall/stuck/ \"$NAVSWEEP_LOG\"");
    const Run run = run_to("decided.db", YARD, "--runner", old, "--runner", new, "--repeats", "2",
                           "--until-decided");
    assert_contains(run.out, "Verdict: better");
    assert_between(strtod(matches_in("decided.db"), NULL), 10, 130);
    check_refused(run_to("open.db", YARD, "--runner", old, "--runner", new, "--repeats", "2",
                         "--until-decided", "--decide", "fall_deaths"),
                  "no log so far shows fall_deaths");
}

TEST(an_arm_that_logs_nothing_gets_no_credit_until_it_is_vouched_for)
{
    const char *old = for_arm("old", USUAL);
    const char *new = for_arm("new", "stalls 0");
    Run run =
        run_to("silent.db", YARD, "--runner", old, "--runner", new, "--repeats", "20", "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "may not log them");
    run = run_to("silent.db", YARD, "--runner", old, "--runner", new, "--repeats", "20", "--gate",
                 "--logged", "stall");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "Played 0 matches");
}

TEST(a_setting_that_the_program_may_ignore_gives_no_pass)
{
    const char *deaf = program("deaf.sh", USUAL);
    Run run = run_to("deaf.db", YARD, "--runner", deaf, "--arms", "master,re-check", "--repeats",
                     "150", "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "recheck.enabled");
    run = run_to("deaf.db", YARD, "--runner", deaf, "--arms", "master,re-check", "--repeats", "150",
                 "--gate", "--runner", text_of("re-check=%s", deaf));
    assert_int_equal(run.status, 0);
    const char *heeds =
        program("heeds.sh", "if [ $NAVSWEEP_ARM = master ]; then " USUAL "; else " FEWER "; fi");
    assert_int_equal(run_to("heeds.db", YARD, "--runner", heeds, "--arms", "master,re-check",
                            "--repeats", "20", "--gate")
                         .status,
                     0);
}

TEST(bare_positions_are_judged_and_an_arm_without_stalls_gets_the_credit)
{
    const char *old = for_arm("old", "positions $((NAVSWEEP_SEED % 4 > 0 ? 1 : 200))");
    const Run run =
        run_to("judged.db", YARD, "--runner", old, "--runner", for_arm("new", "positions 200"),
               "--repeats", "20", "--set", "seconds=30");
    assert_contains(run.out, "Verdict: better");
    assert_string_equal(metrics_of("judged.db"), "bot_minutes,lost_s,stalled_s,stalls\n");
    for (int first = 0; first < 2; first++) {
        const char *arms[] = {old, for_arm("new", "stalls 0")};
        check_refused(run_to("mixed.db", YARD, "--force", "--runner", arms[first], "--runner",
                             arms[1 - first], "--repeats", "2"),
                      "match 2 is not stored, as its log gives");
        assert_string_equal(matches_in("mixed.db"), "1\n");
    }
}

TEST(a_program_that_fails_is_named_and_tried_again_and_never_counts)
{
    static const char *const CASES[][2] = {
        {"stalls 1; exit 7", "exited with status 7"},
        {"stalls 1; kill -SEGV $$", "killed by signal 11"},
        {"stalls 1; sleep 100", "had not ended after 0.5 s"},
        {"true", "wrote no log"},
        {": >\"$NAVSWEEP_LOG\"", "bad log"},
        {"stalls 2; sed -i '$d' \"$NAVSWEEP_LOG\"", "has no match_end"},
        {"positions 200 20", "has no match_end"},
        {"stalls 2; sed -i s/,3$/,/ \"$NAVSWEEP_LOG\"", "line 2: a stall needs its seconds"},
        {"NAVSWEEP_SECONDS=0; stalls 0", "line 2: the match ends here with no time played"},
        {"NAVSWEEP_SECONDS=; stalls 0", "line 2: the match ends here with no time played"},
        {"echo '{\"kind\": \"match_end\", \"repeat\": 5}' >\"$NAVSWEEP_LOG\"", "its repeat is 5"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const char *game =
            program("fails.sh", text_of("seq 1000; echo last words >&2; %s", CASES[i][0]));
        const Run run = run_to("fails.db", YARD, "--runner", game, "--repeats", "1",
                               "--runner-tries", "2", "--runner-timeout", "0.5");
        assert_int_equal(run.status, 3);
        assert_contains(run.err,
                        "match 1 (arm game, map door-leaf, spawn 0, repeat 0): try 1 of 2");
        assert_contains(strstr(run.err, "try 2 of 2"), CASES[i][1]);
        assert_contains(run.err, "999 | 1000 | last words");
        assert_string_equal(matches_in("fails.db"), "0\n");
    }
}

TEST(a_match_that_needed_another_try_says_so_in_every_report)
{
    const char *game = program("flaky.sh", "stalls 9; mkdir \"$here/tried\" && exit 1; stalls 2");
    const char *db = played("flaky.db", YARD, "--runner", game, "--repeats", "3", "-j", "1");
    assert_string_equal(query(db, "SELECT sum(value) FROM metric_list WHERE metric = 'stalls'"),
                        "6.0\n");
    assert_contains(navsweep("report", db).out, "its runner failed 1 time,");
}

TEST(an_arm_that_keeps_crashing_does_not_pass_on_its_second_tries)
{
    const char *new = for_arm("new", "mkdir \"$here/try$NAVSWEEP_REPEAT\" && exit 1; " FEWER);
    const Run run = run_to("crashes.db", YARD, "--runner", for_arm("old", USUAL), "--runner", new,
                           "--repeats", "20", "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "Find out why it fails");
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){0, 20000000}, NULL);
}

static int count_running(void)
{
    int count = 0;
    char *next = (char *)read_text(scratch("pids"));
    for (long process = 0; (process = strtol(next, &next, 10)) > 0;) {
        count += kill((pid_t)process, 0) == 0;
    }
    return count;
}

/* A child, one that is in a session of its own and has lost its parent, and none heeds SIGTERM. */
#define START_THREE                                                                                \
    "trap '' TERM; echo $$ >>\"$here/pids\"; sleep 100 & echo $! >>\"$here/pids\"\n"               \
    "(setsid sleep 100 & echo $! >>\"$here/pids\")\n"

TEST(nothing_is_left_running_however_the_run_ends)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    const char *game =
        program("hangs.sh", "[ $NAVSWEEP_REPEAT = 1 ] && stalls 1 && exit\n" START_THREE "wait");
    mkdir(scratch("tmp"), 0700);
    setenv("TMPDIR", scratch("tmp"), 1);
    for (int i = 0; i < NS_COUNT_OF(SIGNALS); i++) {
        write_text("pids", "\n");
        const int process = start_program(NS_NAMES("run", YARD, "--runner", game, "-j", "2", "-o",
                                                   scratch("hangs.db"), "--force"));
        for (int wait = 0; wait < 1000 && count_running() < 6; wait++) {
            pause_briefly();
        }
        assert_int_equal(count_running(), 6);
        kill(process, SIGNALS[i]);
        const Run run = finish_program(process);
        for (int wait = 0; wait < 500 && SIGNALS[i] == SIGKILL && count_running() > 0; wait++) {
            pause_briefly();
        }
        assert_int_equal(count_running(), 0);
        if (SIGNALS[i] != SIGKILL) {
            assert_int_equal(run.status, 130);
            assert_string_equal(matches_in("hangs.db"), "1\n");
            assert_int_equal(rmdir(scratch("tmp")) + mkdir(scratch("tmp"), 0700), 0);
        }
    }
    unsetenv("TMPDIR");
    played("litter.db", YARD, "--runner", program("litters.sh", START_THREE "stalls 1"),
           "--repeats", "1");
    assert_int_equal(count_running(), 0);
}

static void check_same_figures(const char *name, const char *expected)
{
    static const char *const QUERIES[] = {"SELECT * FROM metric_list ORDER BY match_id, metric",
                                          "SELECT * FROM event_list", "SELECT * FROM match_list",
                                          "SELECT * FROM match_lengths"};
    for (int i = 0; i < NS_COUNT_OF(QUERIES); i++) {
        assert_string_equal(query(scratch(name), QUERIES[i]), query(expected, QUERIES[i]));
    }
}

TEST(a_run_that_is_resumed_or_sharded_has_the_figures_of_a_whole_one)
{
    const char *game = program(
        "rare.sh", "[ $NAVSWEEP_REPEAT = 1 ] && [ -e \"$here/broken\" ] && exit 1\n" USUAL
                   "\n[ $NAVSWEEP_REPEAT != 3 ] || echo 9,1,fall_death >>\"$NAVSWEEP_LOG\"");
#define RARE YARD, "--runner", game, "--repeats", "6"
    const char *whole = played("whole.db", RARE, "--arms", "a,b");
    assert_string_equal(
        query(whole, "SELECT count(*), sum(value) FROM metric_list WHERE metric = 'fall_deaths'"),
        "12|2.0\n");
    write_text("broken", "");
    assert_int_equal(run_to("resumed.db", RARE, "--arms", "a").status, 3);
    unlink(scratch("broken"));
    played("resumed.db", RARE, "--arms", "a,b");
    check_same_figures("resumed.db", whole);
    check_success(navsweep("merge", played("1.db", RARE, "--arms", "a,b", "--shard", "1/2"),
                           played("2.db", RARE, "--arms", "a,b", "--shard", "2/2"), "-o",
                           scratch("merged.db")));
    check_same_figures("merged.db", whole);
}

TEST(a_games_matches_never_mix_with_simulated_ones_or_another_builds)
{
#define SHORT                                                                                      \
    YARD, "--arms", "master", "--set", "seconds=20", "--set", "mode=trips", "--repeats", "2"
    const char *game = program("build.sh", USUAL);
    const char *real = played("real.db", SHORT, "--runner", game);
    const char *simulated = played("simulated.db", SHORT);
    check_refused(run_to("real.db", SHORT), "it was played by a runner, and this run is simulated");
    check_refused(run_to("simulated.db", SHORT, "--runner", game), "it was simulated");
    check_refused(navsweep("merge", real, simulated, "-o", scratch("both.db")), "cannot be merged");
    check_refused(navsweep("compare", real, simulated), "one is simulated");
    check_refused(run_to("half.db", DOOR, "--runner", text_of("re-check=%s", game)),
                  "the arm master has none");
    check_refused(navsweep("replay", real, "--match", "1"), "was played by the runner");
    check_refused(navsweep("explain", real, "--event", "1"), "was played by the runner");
    assert_null(strstr(navsweep("spots", real).out, "navsweep replay"));
    program("build.sh", FEWER);
    check_refused(run_to("real.db", SHORT, "--runner", game), "another program or build");
    assert_contains(navsweep("compare", real, played("next.db", SHORT, "--runner", game)).out,
                    "master, new against old: 2 pairs");
}

TEST(no_scenario_or_database_starts_a_program)
{
    const char *game = program("marks.sh", "touch \"$here/started\"; stalls 1");
    const char *db = played("marks.db", YARD, "--runner", game, "--repeats", "1");
    unlink(scratch("started"));
    const char *scenario = write_text(
        "stored.json", query(db, "SELECT json_remove(scenario, '$.logged') FROM run_list"));
    check_refused(run_to("again.db", scenario), "runner");
    assert_int_equal(run_to("marks.db", YARD, "--repeats", "2").status, 2);
    assert_int_not_equal(access(scratch("started"), F_OK), 0);
}

TEST(a_map_that_we_cannot_read_is_played_by_its_name)
{
    const char *game = program("any.sh", USUAL);
    const char *level = write_text("level one.umap", "\x7F\x01 no format of ours");
    const char *scenario = write_json(
        "names.json", "{'maps': ['de_dust', 'level one.umap'], 'arms': ['old', {'name': 'new'}]}");
    assert_string_equal(query(played("file.db", level, "--runner", game, "--repeats", "2"),
                              "SELECT map, geometry FROM map_list"),
                        "level one|game\n");
    assert_string_equal(query(played("names.db", scenario, "--runner", game, "--repeats", "1"),
                              "SELECT arm, map FROM match_list ORDER BY match_id"),
                        "old|de_dust\nnew|de_dust\nold|level one\nnew|level one\n");
    assert_int_equal(navsweep("report", scratch("names.db"), "-o", scratch("names.html")).status,
                     0);
    check_refused(run_to("slip.db", "scenarios/door-laef.json", "--runner", game),
                  "door-laef.json");
}

TEST(a_slip_on_the_command_line_is_refused_before_anything_is_played)
{
    const char *game = program("good.sh", USUAL);
    check_refused(run_to("no.db", YARD, "--runner", "./absent.sh --fast"), "No shell starts it");
    check_refused(run_to("no.db", YARD, "--runner", write_text("plain.sh", "x")), "chmod +x");
    check_refused(run_to("no.db", YARD, "--runner", "old="), "expected [ARM=]PROGRAM");
    check_refused(run_to("no.db", YARD, "--runner", game, "--runner", game),
                  "give each as ARM=PROGRAM");
    check_refused(
        run_to("no.db", YARD, "--runner", game, "--runner", text_of("b=%s", game), "--arms", "a"),
        "leaves that arm out");
    check_refused(run_to("no.db", YARD, "--runner", game, "--trace", scratch("t.jsonl")),
                  "nothing is simulated");
    check_refused(run_to("no.db", YARD, "--logged", "stuck"), "--logged is for --runner");
    assert_int_not_equal(access(scratch("no.db"), F_OK), 0);
}

RUN_TESTS(CASE(a_program_is_told_its_match_and_both_arms_get_one_seed),
          CASE(no_two_programs_have_a_slot_at_once),
          CASE(a_gate_passes_and_fails_and_only_what_is_logged_is_measured),
          CASE(a_run_stops_when_it_is_decided_even_by_the_bots_own_counts),
          CASE(an_arm_that_logs_nothing_gets_no_credit_until_it_is_vouched_for),
          CASE(a_setting_that_the_program_may_ignore_gives_no_pass),
          CASE(bare_positions_are_judged_and_an_arm_without_stalls_gets_the_credit),
          CASE(a_program_that_fails_is_named_and_tried_again_and_never_counts),
          CASE(a_match_that_needed_another_try_says_so_in_every_report),
          CASE(an_arm_that_keeps_crashing_does_not_pass_on_its_second_tries),
          CASE(nothing_is_left_running_however_the_run_ends),
          CASE(a_run_that_is_resumed_or_sharded_has_the_figures_of_a_whole_one),
          CASE(a_games_matches_never_mix_with_simulated_ones_or_another_builds),
          CASE(no_scenario_or_database_starts_a_program),
          CASE(a_map_that_we_cannot_read_is_played_by_its_name),
          CASE(a_slip_on_the_command_line_is_refused_before_anything_is_played))

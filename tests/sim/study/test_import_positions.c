/* The referee, on positions from a log. */
#include "tests/support/runs.h"

#define HEADER "arm,map,spawn,repeat,time_s,bot,kind,x,y,z"
#define WITH_GOALS HEADER ",goal_x,goal_y,goal_z,cause\n"

#define import(...) navsweep("import", "-o", scratch("game.db"), "--force", __VA_ARGS__)

/* Gives the cells from x on, or NULL if the bot is dead. */
typedef const char *Track(double time_s);

/* One bot, for 20 s. */
static const char *write_log(const char *header, Track *track, double step_s, const char *more)
{
    const char *text = text_of("%s%s", header, more);
    for (int i = 0; i * step_s <= 20; i++) {
        if (track(i * step_s) != NULL) {
            text =
                text_of("%sa,yard,0,0,%.3f,Ada,position,%s\n", text, i * step_s, track(i * step_s));
        }
    }
    return write_text("positions.csv", text_of("%sa,yard,0,0,20,,match_end\n", text));
}

static double stored(const char *metric)
{
    const char *value = query(scratch("game.db"),
                              text_of("SELECT value FROM metric_list WHERE metric = '%s'", metric));
    return *value != '\0' ? strtod(value, NULL) : -1;
}

/* It runs at 400 u/s, but stands at x = 2000 from 5 s to 11 s. It keeps within the referee's
 * radius of some spot for 0.3 s more on either side. */
static double x_at(double time_s)
{
    return 400 * (fmin(time_s, 5) + fmax(time_s - 11, 0));
}

static const char *held_up(double time_s)
{
    return text_of("%.1f,0,0,9000,0,0,%s", x_at(time_s), x_at(time_s) == 2000 ? "door" : "");
}

static const char *bare(double time_s)
{
    return text_of("%.1f,0,0", x_at(time_s));
}

static const char *idle(double time_s)
{
    return x_at(time_s) == 2000 ? "2000,0,0,,,," : held_up(time_s);
}

static const char *at_its_goal(double time_s)
{
    return time_s <= 11 ? text_of("%.1f,0,0,2010,0,0,", x_at(time_s)) : held_up(time_s);
}

static const char *dead_meanwhile(double time_s)
{
    return time_s > 5 && time_s < 11 ? NULL : held_up(time_s);
}

static const char *in_metres(double time_s)
{
    return text_of("%.3f,0,0", x_at(time_s) / 32);
}

static const char *circling(double time_s)
{
    return text_of("%.1f,%.1f,0,9000,0,0,", 300 * cos(time_s), 300 * sin(time_s));
}

TEST(a_stall_is_found_at_any_rate_of_logging)
{
    static const double STEPS_S[] = {0.05, 0.1, 0.25, 1};
    for (int i = 0; i < NS_COUNT_OF(STEPS_S); i++) {
        check_success(import(write_log(WITH_GOALS, held_up, STEPS_S[i], "")));
        assert_near(stored("stalled_s"), 6.5, 0.2 + STEPS_S[i]);
        assert_near(stored("lost_s"), stored("stalled_s"), 0.01);
        assert_near(stored("bot_minutes"), 20 / 60.0, 1e-9);
        assert_true(stored("progress_ratio") > 0.5);
        assert_string_equal(query(scratch("game.db"),
                                  "SELECT kind, x, goal_x, cause, round(time_s) FROM event_list"),
                            "stall|2000.0|9000.0|door|5.0\n");
    }
}

TEST(a_bot_that_wants_to_stand_or_is_dead_has_not_stalled)
{
    Track *const tracks[] = {idle, at_its_goal, dead_meanwhile};
    for (int i = 0; i < NS_COUNT_OF(tracks); i++) {
        check_success(import(write_log(WITH_GOALS, tracks[i], 0.1, "")));
        assert_near(stored("stalled_s"), 0, 0);
    }
    assert_near(stored("bot_minutes"), 14 / 60.0, 1e-9);
}

TEST(a_wide_loop_is_time_lost_but_no_stall)
{
    check_success(import(write_log(WITH_GOALS, circling, 0.1, "")));
    assert_near(stored("stalls"), 0, 0);
    assert_between(stored("lost_s"), 15, 20);
    assert_between(stored("progress_ratio"), 0, 0.05);
}

TEST(without_goals_any_standing_is_a_stall_and_progress_is_absent)
{
    check_success(import(write_log(HEADER "\n", bare, 0.1, "")));
    assert_near(stored("stalled_s"), 6.5, 0.2);
    assert_near(stored("progress_ratio"), -1, 0);
    assert_contains(navsweep("report", scratch("game.db")).out, "came without goals");
}

TEST(positions_in_metres_need_a_map_that_says_so)
{
    const char *log = write_log(HEADER "\n", in_metres, 0.1, "");
    check_refused(import(log), "cannot be in Source units");
    const char *floor =
        write_text("floor.obj", "v 0 0 -9\nv 0 0 9\nv 200 0 9\nv 200 0 -9\nf 1 2 3 4\n");
    check_success(import(log, "--map", text_of("yard=%s", floor)));
    assert_near(stored("stalled_s"), 6.2, 0.2);
    assert_string_equal(query(scratch("game.db"), "SELECT x FROM event_list"), "62.5\n");
}

TEST(positions_that_would_mislead_are_refused)
{
    check_refused(import(write_log(WITH_GOALS, held_up, 2, "")), "too few to judge");
    static const char *const CASES[][2] = {
        {"a,yard,0,0,3,Ada,stall,1,2,3\n", "line 2: the referee finds each stall"},
        {"b,yard,0,0,20,,match_end\n", "line 2: this match has no positions"},
        {"a,yard,0,0,21,Ada,position,1,2,3\n", "line 2: this row is at 21 s"},
        {"a,yard,0,0,3,Ada,position,1e9,2,3\n", "line 2: this place is beyond any map"},
        {"a,yard,0,0,3,Ada,position\n", "line 2: this row has no x"},
        {"a,yard,0,0,3,,position,1,2,3\n", "line 2: this row has no bot"},
        {"a,yard,0,0,3,Ada,position,1,2,3,4\n", "line 2: a goal needs all of"},
        {"a,yard,0,0,3,Ada,positon,1,2,3\n", "did you mean \"position\""}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refused(import(write_log(WITH_GOALS, held_up, 0.5, CASES[i][0])), CASES[i][1]);
    }
}

/* The two look at slightly different moments, so they need not agree to the digit. */
TEST(a_simulated_matchs_positions_give_its_own_stalls)
{
    Bed bed;
    open_bed(&bed, "scenarios/door-leaf.json", "master", NS_NAMES("seconds=120"));
    start_match(&bed, 0);
    FILE *out = fopen(scratch("played.csv"), "w");
    fputs(WITH_GOALS, out);
    while (step_match(&bed)) {
        for (const NsBot *bot = bed.play->bots; bot < bed.play->bots + bed.play->bot_count; bot++) {
            const NsOrder *order = ns_match_order(bed.match, bot);
            const NsVec3 at = bot->body.position;
            const NsVec3 to = order->destination;
            if (bot->alive && ns_match_has_thought(bed.match, bot)) {
                fprintf(out, "a,yard,0,0,%.3f,%d,position,%.2f,%.2f,%.2f",
                        seconds_of(bed.play->scene.tick), bot->index, at.x, at.y, at.z);
                fprintf(out, order->go ? ",%.2f,%.2f,%.2f\n" : "\n", to.x, to.y, to.z);
            }
        }
    }
    fputs("a,yard,0,0,121,,match_end\n", out);
    fclose(out);
    check_success(import(scratch("played.csv"), "--map", "yard=maps/door-leaf.json"));
    assert_true(metric(&bed, "stalled_s") > 10);
    assert_near(stored("stalled_s") / metric(&bed, "stalled_s"), 1, 0.1);
    assert_near(stored("lost_s") / metric(&bed, "lost_s"), 1, 0.1);
    assert_near(stored("bot_minutes") / metric(&bed, "bot_minutes"), 1, 0.01);
    close_bed(&bed);
}

RUN_TESTS(CASE(a_stall_is_found_at_any_rate_of_logging),
          CASE(a_bot_that_wants_to_stand_or_is_dead_has_not_stalled),
          CASE(a_wide_loop_is_time_lost_but_no_stall),
          CASE(without_goals_any_standing_is_a_stall_and_progress_is_absent),
          CASE(positions_in_metres_need_a_map_that_says_so),
          CASE(positions_that_would_mislead_are_refused),
          CASE(a_simulated_matchs_positions_give_its_own_stalls))

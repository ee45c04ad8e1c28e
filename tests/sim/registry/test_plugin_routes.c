/* Plug-ins that hear of events, share state and have a say in routes. */
#include "tests/support/plugins.h"

#define DB scratch("run.db")

/* Two doorways. The mesh does not know what is across the near one. */
#define ROOMS                                                                                      \
    "{'solids': [{'min': [0, 0, -16], 'max': [1024, 640, 0]},"                                     \
    " {'min': [504, 128, 0], 'max': [520, 512, 192]},"                                             \
    " {'min': [504, -64, %d], 'max': [520, 128, 192], 'in_mesh': false}],"                         \
    " 'spawns': [{'position': [96, 64, 0]}],"                                                      \
    " 'objectives': [{'type': 'goal', 'position': [96, 64, 0]},"                                   \
    " {'type': 'goal', 'position': [928, 64, 0]}]}"

static Run try(const char *plugin, const char *map, const char *rest)
{
    char *path = realpath(map, NULL);
    const char *study = write_json(
        "study.json",
        text_of("{'maps': ['%s'], 'sweep': {'spawns': 1, 'repeats': 2}, %s}", path, rest));
    free(path);
    return navsweep("run", study, "--plugin", plugin_path(plugin), "-o", DB, "--force", "-q");
}

static void play(const char *plugin, const char *map, const char *rest)
{
    const Run run = try(plugin, map, rest);
    if (run.status != 0) {
        fail_msg("exit %d: %s", run.status, run.err);
    }
}

static double total(const char *arm, const char *name)
{
    return strtod(
        query(DB, text_of("SELECT total(value) FROM metric_list WHERE arm = '%s' AND metric = '%s'",
                          arm, name)),
        NULL);
}

static const char *digests(const char *arm)
{
    return query(DB, text_of("SELECT digest FROM match_list WHERE arm = '%s'", arm));
}

TEST(it_hears_of_each_event_once_and_shares_by_team_and_by_match)
{
    play("tests/plugins/listener", "maps/tower.json",
         "'mode': 'tdm', 'bots': 30, 'seconds': 120,"
         " 'set': {'props.scatter': 60, 'shoves.per_minute': 60, 'avoid.enabled': false, "
         "'combat.hit_chance': 0.02}");
    assert_string_equal(digests("listener"), digests("master"));
    assert_true(total("master", "stuck") > 0);
    assert_true(total("master", "fell_off") > 0);
    assert_near(total("listener", "listener_stuck"), total("master", "stuck"), 0);
    assert_near(total("listener", "listener_fell_off"), total("master", "fell_off"), 0);
    assert_near(total("listener", "listener_no_path"), total("master", "no_path"), 0);
    assert_near(total("listener", "listener_deaths"),
                total("master", "kills") + total("master", "fall_deaths"), 0);
    assert_near(total("listener", "listener_rounds"), 2, 0);
    assert_near(total("listener", "listener_first_in_a_team"), 4, 0);
    assert_near(total("listener", "listener_first_in_match"), 2, 0);
}

TEST(it_chooses_the_type_of_route_and_may_refuse_links)
{
    play("tests/plugins/listener", "maps/tower.json",
         "'mode': 'trips', 'bots': 4, 'seconds': 30, 'arms': ['master',"
         " {'name': 'plain', 'set': {'path.preference': 0, 'path.adds_costs': false}},"
         " {'name': 'fastest', 'from': 'listener', 'set': {'listener.route': 1}},"
         " {'name': 'refusing', 'from': 'listener', 'set': {'listener.cost_factor': -1}}]");
    assert_string_equal(digests("fastest"), digests("plain"));
    assert_string_not_equal(digests("fastest"), digests("master"));
    assert_true(total("refusing", "arrivals") < total("master", "arrivals") / 4);
}

TEST(a_bad_answer_or_a_move_on_an_event_ends_the_run)
{
    Run run = try("tests/plugins/listener", "maps/tower.json", "'set': {'listener.route': 9}");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "returned 9 from choose_route");
    run = try("tests/plugins/listener", "maps/tower.json", "'set': {'listener.moves': true}");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "called press() in on_event");
}

TEST(team_memory_takes_bots_round_a_doorway_where_one_got_stuck)
{
    play("examples/team_memory", write_json("rooms.json", text_of(ROOMS, 0)),
         "'mode': 'trips', 'bots': 4, 'seconds': 90,"
         " 'set': {'path.learns': false, 'path.preference': 0}");
    assert_true(total("team_memory", "arrivals") > 3 * total("master", "arrivals"));
    assert_true(total("team_memory", "stalled_s") < total("master", "stalled_s") / 2);
}

TEST(short_ladders_leaves_out_only_those_over_its_limit)
{
    play("examples/short_ladders", "maps/tower.json",
         "'mode': 'trips', 'bots': 8, 'seconds': 60, 'arms': ['master', 'short_ladders',"
         " {'name': 'any', 'from': 'short_ladders', 'set': {'short_ladders.limit_u': 10000}}]");
    assert_string_equal(digests("any"), digests("master"));
    assert_string_not_equal(digests("short_ladders"), digests("master"));
}

TEST(duck_gets_bots_under_a_beam_that_the_mesh_does_not_mark)
{
    play("examples/duck", write_json("rooms.json", text_of(ROOMS, 56)),
         "'mode': 'trips', 'bots': 4, 'seconds': 60,"
         " 'set': {'path.learns': false, 'path.preference': 0, 'crouch.looks_ahead': false}");
    assert_true(total("master", "stalled_s") > 60);
    assert_near(total("duck", "stalled_s"), 0, 0);
    assert_true(total("duck", "arrivals") > 40);
}

RUN_TESTS(CASE(duck_gets_bots_under_a_beam_that_the_mesh_does_not_mark),
          CASE(it_hears_of_each_event_once_and_shares_by_team_and_by_match),
          CASE(it_chooses_the_type_of_route_and_may_refuse_links),
          CASE(a_bad_answer_or_a_move_on_an_event_ends_the_run),
          CASE(team_memory_takes_bots_round_a_doorway_where_one_got_stuck),
          CASE(short_ladders_leaves_out_only_those_over_its_limit))

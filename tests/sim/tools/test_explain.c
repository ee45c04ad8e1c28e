/* Causes, explanations and counterfactuals, on the maps that were built to show each. */
#include "sim/tools/explain/effects.h"
#include "sim/tools/explain/explain.h"
#include "tests/support/support.h"

static const char *play(const char *name, const char *arms, const char *repeats)
{
    const char *db = scratch(text_of("%s-%s.db", name, arms));
    const Run run = navsweep("run", text_of("scenarios/%s.json", name), "--arms", arms, "--repeats",
                             repeats, "-q", "--force", "-o", db);
    assert_int_equal(run.status, 0);
    return db;
}

static const char *first_event(const char *db, const char *condition)
{
    const char *row =
        query(db, text_of("SELECT min(event_id) FROM event_list WHERE %s", condition));
    assert_true(row[0] >= '1' && row[0] <= '9');
    return text_of("%.*s", (int)strcspn(row, "\n"), row);
}

static const char *explain(const char *db, const char *condition)
{
    const Run run =
        navsweep("explain", db, "--event", first_event(db, condition), "--format", "json");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return run.out;
}

static void check_cause(const char *db, const char *cause, const char *blocker)
{
    const char *share = query(db, text_of("SELECT avg(cause = '%s') FROM event_list WHERE kind = "
                                          "'episode' AND blocker = '%s'",
                                          cause, blocker));
    assert_between(strtod(share, NULL), 0.9, 1);
    assert_string_equal(
        query(db, "SELECT count(*) || '.0' FROM event_list WHERE kind = 'episode'"),
        query(db, "SELECT sum(value) FROM metric_list WHERE metric = 'stuck_episodes'"));
    assert_string_equal(
        query(db, "SELECT sum(value) FROM metric_list WHERE metric LIKE 'episodes%'"),
        query(db, "SELECT sum(value) FROM metric_list WHERE metric = 'stuck_episodes'"));
    assert_contains(explain(db, text_of("kind = 'episode' AND blocker = '%s'", blocker)),
                    text_of("\"cause\":\t\"%s\"", cause));
}

TEST(each_failure_map_has_the_cause_that_it_was_built_to_show)
{
    check_cause(play("door-leaf", "master", "3"), "stale_goal", "door leaf");
    check_cause(play("pipe", "master", "400"), "stale_goal", "pipe");
    check_cause(play("large-crate", "master", "4"), "path_through_solid", "crate");
    check_cause(play("wreck", "master", "4"), "path_through_solid", "wreck");
    check_cause(play("door-frame", "master", "4"), "path_through_solid", "door frame");
    check_cause(play("ramp-corner", "master", "4"), "path_through_solid", "ramp kerb");
    check_cause(play("grate", "master", "4"), "above_path", "wall over the door");
    check_cause(play("ledge", "master", "8"), "failed_jump", "upper floor");
}

static const char *play_corridor(const char *name, const char *solids, const char *more,
                                 const char *setting)
{
    const char *map =
        write_json(text_of("%s.json", name),
                   text_of("{'solids': [{'min': [0, -24, -16], 'max': [800, 24, 0]},"
                           " {'min': [0, -40, 0], 'max': [800, -24, 200]},"
                           " {'min': [0, 24, 0], 'max': [800, 40, 200]},"
                           " {'min': [-16, -40, 0], 'max': [0, 40, 200]},"
                           " {'min': [800, -40, 0], 'max': [816, 40, 200]}%s], 'spawns': "
                           "[{'position': [60, 0, 0]}],"
                           " 'objectives': [{'type': 'goal', 'position': [740, 0, 0]}]%s}",
                           solids, more));
    const char *db = scratch(text_of("%s.db", name));
    assert_int_equal(navsweep("run", map, "--arms", "master", "--set", "mode=trips", "--set",
                              setting, "--set", "body.collide=true", "--set", "seconds=40", "-q",
                              "-o", db)
                         .status,
                     0);
    return db;
}

TEST(a_prop_and_another_bot_are_causes)
{
    check_cause(play_corridor("blocked", "",
                              ", 'props': [{'name': 'safe', 'position': [400, 0, 0], 'size': [40, "
                              "44, 150], 'mass_kg': 900}]",
                              "bots=1"),
                "prop", "safe");
    check_cause(play_corridor("crowded", "", "", "bots=2"), "another_bot", "another bot");
}

TEST(a_line_is_not_clear_if_a_steep_slope_catches_the_feet)
{
    const char *db =
        play_corridor("plinth",
                      ", {'name': 'plinth', 'type': 'ramp', 'min': [400, 4, 0], 'max': "
                      "[500, 24, 26], 'rises': '+y', 'in_mesh': false}",
                      "", "bots=1");
    check_cause(db, "path_through_solid", "plinth");
    assert_contains(explain(db, "kind = 'episode'"),
                    "\\\"plinth\\\" for the hull then, as it still was");
}

TEST(an_explanation_tells_the_whole_story)
{
    const char *db = play("door-leaf", "master", "1");
    const char *told = explain(db, "kind = 'stuck' AND blocker = 'door leaf'");
    assert_contains(explain(play("door-leaf-drill", "master", "4"), "kind = 'stuck'"),
                    "The line to it was clear then; at ");
    assert_contains(told, "u off that line, after a shove at");
    assert_contains(told, "by \\\"door leaf\\\" (door)");
    assert_contains(told, "stuck events, ");
    assert_contains(told, "it got away at");
    assert_contains(told, "\"counterfactual\":\tnull");
    assert_contains(navsweep("explain", db, "--event", first_event(db, "kind = 'stall'")).out,
                    "\nCause:     a stale goal.");
    assert_contains(navsweep("report", db, "--full").out, "Stuck episodes of master, by cause: ");
    assert_contains(explain(play("grate", "master", "2"), "kind = 'stuck'"),
                    "it had been above its path since");
    assert_contains(explain(play("pit", "master", "2"), "kind = 'fall_death'"), "which it left at");
}

TEST(the_blocker_is_the_one_met_most_though_it_has_no_majority)
{
    static const char *const MET[] = {"wall", "wall", "wall", "post", "post", "kerb", "pipe"};
    NsMoment moments[NS_COUNT_OF(MET)];
    for (int i = 0; i < NS_COUNT_OF(MET); i++) {
        moments[i] = (NsMoment){.contact = MET[i], .contact_cause = "solid"};
    }
    const NsStage stage = {.map = &(NsMap){0}, .profile = assault};
    const NsHistory history = {.moments = {moments, NS_COUNT_OF(MET), 0}};
    NsExplanation told = {0};
    ns_tell_hold(&(NsStory){.spec = &(NsMatchSpec){.stage = &stage},
                            .events = &(NsEventList){0},
                            .history = &history,
                            .is_hold = true,
                            .free_tick = NS_COUNT_OF(MET),
                            .out = &told});
    assert_contains(told.sentences[NS_TOPIC_BLOCKED], "by \"wall\"");
    ns_arena_free(&told.arena);
}

TEST(a_share_of_one_action_a_match_has_wilsons_own_interval)
{
    for (int count = 0; count <= 100; count++) {
        const NsInterval own = ns_proportion_interval(count, 100, NS_USUAL_MISS_CHANCE);
        assert_near(ns_share_of(count, 100, 100).interval.low, own.low, 0);
        assert_near(ns_share_of(count, 100, 100).interval.high, own.high, 0);
    }
    assert_near(ns_share_of(15, 100, 10).interval.high,
                ns_proportion_interval(2, 10, NS_USUAL_MISS_CHANCE).high, 0);
}

TEST(a_bot_with_no_path_is_not_said_to_steer_at_an_old_goal)
{
    const char *db = play("island", "master", "1");
    const char *told = explain(db, "kind = 'stall' AND value > 5");
    assert_contains(told, "it had no path to where it was sent");
    assert_contains(told, " s it had no path.");
    assert_contains(told, "\"displaced\":\tnull");
    assert_contains(explain(db, "kind = 'no_path'"),
                    "\"goal\":\t\"none. At 0.9 s it was sent to (");
}

/* This bot halts on its way to a point behind glass, and is then sent to the same point again. */
TEST(a_goal_that_is_taken_again_is_a_new_choice)
{
    play_corridor("again", ", {'min': [680, -24, 0], 'max': [690, 24, 200], 'in_mesh': false}", "",
                  "bots=1");
    const char *drill = write_json(
        "halt.json",
        "{'maps': ['again.json'], 'arms': ['master'], 'drill': {'spot': [660, 0, 0], 'bots': "
        "[{'position': [600, 0, 0], 'orders': [{'to': [740, 0, 0]}, {'at_s': 2, 'stay': true}, "
        "{'at_s': 6, 'to': [740, 0, 0]}]}]}}");
    const char *db = scratch("halt.db");
    assert_string_equal(navsweep("run", drill, "--repeats", "1", "-q", "-o", db).err, "");
    assert_contains(explain(db, "kind = 'episode'"), "0), chosen at 6.");
}

TEST(a_follower_is_not_credited_with_what_it_lacks)
{
    const char *db = scratch("grid.db");
    assert_int_equal(navsweep("run", "scenarios/grid-corners.json", "--arms", "grid-direct",
                              "--set", "seconds=40", "--set", "sweep.spawns=1", "--repeats", "1",
                              "-q", "-o", db)
                         .status,
                     0);
    assert_contains(explain(db, "cause = 'path_through_solid'"), "Look at the planner");
    int escapes = 0;
    for (const char *ids = query(db, "SELECT event_id FROM event_list WHERE kind = 'episode'");
         *ids != '\0'; ids = strchr(ids, '\n') + 1) {
        const char *told = explain(db, text_of("event_id = %ld", strtol(ids, NULL, 10)));
        escapes += strstr(told, "it got away") != NULL;
        assert_null(strstr(told, "what it did about a stuck event"));
    }
    assert_between(escapes, 1, 100);
}

TEST(every_kind_of_event_can_be_explained)
{
    static const char *const RUNS[][3] = {{"maps/depot.json", "mode=ctg", "bots=10"},
                                          {"maps/island.json", "mode=ctg", "bots=2"},
                                          {"maps/hairpin.ent", "race.variant=short", "bots=8"},
                                          {"maps/arena.json", "mode=autoball", "bots=2"}};
    for (int i = 0; i < NS_COUNT_OF(RUNS); i++) {
        const char *db = scratch(text_of("kinds%d.db", i));
        assert_int_equal(navsweep("run", RUNS[i][0], "--set", RUNS[i][1], "--set", RUNS[i][2],
                                  "--set", "seconds=25", "--set", "sweep.spawns=1", "--repeats",
                                  "1", "-q", "-o", db)
                             .status,
                         0);
        const char *ids = query(db, "SELECT min(event_id) FROM event_list GROUP BY kind");
        assert_string_not_equal(ids, "");
        for (; *ids != '\0'; ids = strchr(ids, '\n') + 1) {
            const Run run =
                navsweep("explain", db, "--event", text_of("%ld", strtol(ids, NULL, 10)));
            assert_int_equal(run.status, 0);
            assert_contains(run.out, "Event: ");
        }
    }
}

TEST(withholding_an_action_changes_nothing_before_it_and_no_other_bot)
{
    Bed bed;
    open_bed(&bed, "scenarios/door-leaf.json", "re-check", NULL);
    const NsMatchSpec spec = ns_study_match(&bed.study, 0).spec;
    NsOutcome played;
    ns_match_run(&spec, NULL, &played);
    int nth = 0;
    for (int actions = 0; !ns_is_rule_action(&played.events.items[nth]) || ++actions < 5;) {
        nth++;
    }
    const NsEvent *action = &played.events.items[nth];
    const NsCounterfactuals both = ns_play_without(&spec, action);
    const NsEventList without = both.events[NS_WITHHELD_THROUGHOUT];
    free(both.events[NS_WITHHELD_ONCE].items);
    int others[2] = {0};
    int own[2] = {0};
    for (int side = 0; side < 2; side++) {
        const NsEventList *events = side == 0 ? &played.events : &without;
        for (int i = 0; i < events->count; i++) {
            const NsEvent *event = &events->items[i];
            const bool counts = ns_is_rule_action(event) && event->tick < action->tick + 600;
            (event->bot == action->bot && event->tick >= action->tick ? own : others)[side] +=
                counts;
        }
    }
    assert_true(own[0] > 0 && others[0] >= 4);
    assert_int_equal(own[1], 0);
    assert_int_equal(others[1], others[0]);
    free(without.items);
    free(played.events.items);
    close_bed(&bed);
}

TEST(actions_give_no_figure_for_fall_deaths_that_cannot_happen)
{
    const char *db = play("door-leaf", "re-check", "1");
    assert_null(strstr(navsweep("explain", db, "--actions", "--sample", "2").out, "not modelled"));
    query(db, "UPDATE maps SET hazards_known = 0");
    const char *row =
        strstr(navsweep("explain", db, "--actions", "--sample", "2").out, "fall_death ");
    assert_ptr_equal(row + strlen("fall_death") + strspn(row + strlen("fall_death"), " "),
                     strstr(row, "not modelled\n"));
    const Run run = navsweep("explain", db, "--actions", "--sample", "2", "--format", "json");
    assert_contains(run.out, "\"not modelled\",\n\t\t\t\t\t\"prevents\":\tnull");
}

TEST(an_event_that_a_rule_raises_is_its_doing_and_one_that_it_cannot_cure_is_not)
{
    assert_contains(explain(play("sunk-mesh", "above-path", "1"), "kind = 'fell_off'"),
                    "\"happens_without_repeats\":\tfalse");
    assert_contains(explain(play("large-crate", "re-check", "1"), "kind = 'stuck'"),
                    "\"happens_without_action\":\ttrue");
}

static const cJSON *effect_on(const cJSON *root, const char *outcome)
{
    const cJSON *arm = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "arms"), 0);
    const cJSON *row = cJSON_GetObjectItem(arm, "effects")->child;
    while (strcmp(text_at(row, "outcome"), outcome) != 0 ||
           strcmp(text_at(row, "withheld"), "action_and_repeats") != 0) {
        row = row->next;
    }
    return row;
}

TEST(the_recheck_prevents_stalls_at_a_door_and_none_at_a_crate)
{
    const char *door = scratch("short.db");
    navsweep("run", "scenarios/door-leaf.json", "--set", "bots=1", "--set", "seconds=60", "-q",
             "-o", door);
    const Run run = navsweep("explain", door, "--actions", "--format", "json", "-j", "2");
    assert_string_equal(run.out,
                        navsweep("explain", door, "--actions", "--format", "json", "-j", "1").out);
    cJSON *root = cJSON_Parse(run.out);
    assert_string_equal(text_at(effect_on(root, "stall"), "verdict"), "prevents");
    assert_between(number_at(effect_on(root, "stall"), "prevents"), 0.08, 0.4);
    cJSON_Delete(root);
    root = cJSON_Parse(
        navsweep("explain", play("large-crate", "re-check", "10"), "--actions", "--format", "json")
            .out);
    assert_string_equal(text_at(effect_on(root, "stall"), "verdict"), "inconclusive");
    assert_between(number_at(effect_on(root, "stall"), "either_way"), 0.9, 1);
    cJSON_Delete(root);
    assert_contains(navsweep("explain", door, "--actions", "--arm", "master").err,
                    "no rule acted in master");
}

TEST(a_match_that_no_longer_plays_the_same_is_not_explained)
{
    const char *db = play("large-crate", "re-check", "1");
    query(db, "UPDATE matches SET digest = '0000000000000001'");
    const Run one = navsweep("explain", db, "--event", first_event(db, "kind = 'stuck'"));
    assert_int_equal(one.status, 1);
    assert_string_equal(one.out, "");
    assert_int_equal(navsweep("explain", db, "--actions").status, 1);
    assert_int_equal(navsweep("explain", db, "--event", "99999").status, 2);
    assert_int_equal(navsweep("explain", db).status, 2);
}

RUN_TESTS(CASE(each_failure_map_has_the_cause_that_it_was_built_to_show),
          CASE(a_prop_and_another_bot_are_causes),
          CASE(a_line_is_not_clear_if_a_steep_slope_catches_the_feet),
          CASE(actions_give_no_figure_for_fall_deaths_that_cannot_happen),
          CASE(an_explanation_tells_the_whole_story),
          CASE(the_blocker_is_the_one_met_most_though_it_has_no_majority),
          CASE(a_share_of_one_action_a_match_has_wilsons_own_interval),
          CASE(a_bot_with_no_path_is_not_said_to_steer_at_an_old_goal),
          CASE(a_goal_that_is_taken_again_is_a_new_choice),
          CASE(a_follower_is_not_credited_with_what_it_lacks),
          CASE(every_kind_of_event_can_be_explained),
          CASE(withholding_an_action_changes_nothing_before_it_and_no_other_bot),
          CASE(an_event_that_a_rule_raises_is_its_doing_and_one_that_it_cannot_cure_is_not),
          CASE(the_recheck_prevents_stalls_at_a_door_and_none_at_a_crate),
          CASE(a_match_that_no_longer_plays_the_same_is_not_explained))

/* navsweep shrink, through the program. */
#include <string.h>
#include <unistd.h>

#include "sim/tools/shrink/shrink.h"
#include "tests/support/support.h"

#define DB scratch("run.db")
#define SHRUNK scratch("shrunk.json")
#define RUN(...) assert_int_equal(navsweep("run", __VA_ARGS__, "-o", DB, "--force").status, 0)

static const char *value_of(const char *database, const char *sql)
{
    const char *row = query(database, sql);
    assert_true(row[0] != '\0' && strcmp(row, "NULL\n") != 0);
    return text_of("%.*s", (int)strcspn(row, "\n"), row);
}

static const char *first_event(const char *kind)
{
    return value_of(DB, text_of("SELECT min(event_id) FROM event_list WHERE kind = '%s'", kind));
}

static Run shrink(const char *event)
{
    unlink(SHRUNK);
    return navsweep("shrink", DB, "--event", event, "-o", SHRUNK, "--format", "json");
}

static const cJSON *arm_at(const cJSON *report, int index)
{
    return cJSON_GetArrayItem(ns_json_get(report, "arms"), index);
}

/* Runs the file, and checks that it gives the counts that were printed. */
static void check_by_running(const cJSON *report)
{
    const char *results = scratch("shrunk.db");
    assert_int_equal(navsweep("run", SHRUNK, "-o", results, "--force").status, 0);
    for (int i = 0; arm_at(report, i) != NULL; i++) {
        for (const char *const *key = NS_NAMES("failures", "spot_failures"); *key != NULL; key++) {
            const char *sum = value_of(
                results,
                text_of("SELECT sum(value) FROM metric_list WHERE metric = '%s' AND arm = '%s'",
                        *key, text_at(arm_at(report, i), "arm")));
            assert_near(strtod(sum, NULL), number_at(arm_at(report, i), *key), 0);
        }
    }
    assert_string_not_equal(
        value_of(results, text_of("SELECT count(*) FROM event_list WHERE kind = '%s'",
                                  text_at(report, "failure"))),
        "0");
}

/* The caller owns the report. */
static cJSON *shrink_and_run(const char *event)
{
    const Run run = shrink(event);
    assert_string_equal(run.err, "");
    cJSON *report = cJSON_Parse(run.out);
    check_by_running(report);
    return report;
}

TEST(the_door_leaf_shrinks_to_one_bot_that_the_re_check_frees)
{
    RUN("scenarios/door-leaf.json", "--repeats", "1");
    const char *event = first_event("stuck");
    cJSON *report = shrink_and_run(event);
    assert_near(number_at(report, "bots"), 1, 0);
    assert_near(number_at(report, "orders"), 1, 0);
    assert_between(number_at(report, "seconds"), 5, 20);
    assert_between(number_at(arm_at(report, 0), "rate"), 0.5, 1);
    assert_between(number_at(arm_at(report, 1), "rate"), 0, 0.2);
    cJSON_Delete(report);

    const char *file = read_text(SHRUNK);
    const Run again =
        navsweep("shrink", DB, "--event", event, "-o", scratch("it's.json"), "-j", "1");
    assert_string_equal(read_text(scratch("it's.json")), file);
    assert_contains(again.out, "1 bot, 1 order");
    assert_contains(again.out, "it'\\''s.json'\n");
    assert_contains(navsweep("shrink", DB, "--event", event, "-o", SHRUNK).err, "holds a scenario");
}

TEST(most_of_a_sample_of_episodes_shrinks)
{
    enum { SAMPLE = 5 };
    RUN("scenarios/demo.json", "--repeats", "1", "--arms", "master", "--set", "sweep.spawns=6",
        "--set", "seconds=60");
    int small = 0;
    for (int i = 0; i < SAMPLE; i++) {
        const Run run = shrink(value_of(
            DB, text_of("SELECT event_id FROM event_list WHERE kind = 'episode' LIMIT 1 OFFSET %d",
                        i)));
        cJSON *report = cJSON_Parse(run.out);
        if (run.status == 0) {
            check_by_running(report);
            small += number_at(report, "bots") <= 3 && number_at(report, "seconds") <= 20;
        }
        cJSON_Delete(report);
    }
    assert_between(small, 0.8 * SAMPLE, SAMPLE);
}

TEST(other_kinds_of_failure_shrink)
{
    static const char *const CASES[][2] = {{"scenarios/pit.json", "fall_death"},
                                           {"scenarios/ledge.json", "fell_off"},
                                           {"scenarios/island.json", "no_path"},
                                           {"scenarios/pipe.json", "stall"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        RUN(CASES[i][0], "--repeats", "1", "--arms", "master");
        cJSON *report = shrink_and_run(first_event(CASES[i][1]));
        assert_string_equal(text_at(report, "failure"), CASES[i][1]);
        assert_near(number_at(report, "bots"), 1, 0);
        cJSON_Delete(report);
    }
}

TEST(a_jam_keeps_the_bot_that_is_in_the_way)
{
    write_json("lane.json", "{'solids': [{'min': [0, -24, -16], 'max': [900, 24, 0]},"
                            " {'min': [0, -40, 0], 'max': [900, -24, 200]},"
                            " {'min': [0, 24, 0], 'max': [900, 40, 200]},"
                            " {'min': [0, -24, 80], 'max': [900, 24, 90]}],"
                            " 'spawns': [{'position': [100, 0, 0]}], 'objectives': ["
                            " {'type': 'goal', 'position': [100, 0, 0]},"
                            " {'type': 'goal', 'position': [800, 0, 0]}]}");
    RUN(scratch("lane.json"), "--repeats", "1", "--arms", "master", "--set", "mode=trips", "--set",
        "bots=4", "--set", "body.collide=true", "--set", "seconds=30");
    cJSON *report = shrink_and_run(value_of(
        DB, "SELECT min(event_id) FROM event_list WHERE kind = 'stuck' AND cause = 'bot'"));
    assert_near(number_at(report, "bots"), 2, 0);
    cJSON_Delete(report);
}

static void assert_refused(const char *event, int status, const char *cause)
{
    const Run run = shrink(event);
    assert_contains(run.err, cause);
    assert_int_equal(run.status, status);
    assert_int_not_equal(access(SHRUNK, F_OK), 0);
}

TEST(what_cannot_be_shrunk_leaves_no_file)
{
    RUN("scenarios/door-leaf.json", "--repeats", "6", "--set", "seconds=20");
    assert_refused(first_event("shove"), 2, "its kind is shove");
    assert_refused("999999", 2, "999999");
    query(DB, "UPDATE matches SET digest = '0000000000000001'");
    assert_refused(first_event("stuck"), 1, "the digest differs");
    RUN("scenarios/door-leaf-drill.json", "--repeats", "2");
    assert_refused(first_event("stuck"), 2, "a drill already");
    RUN("scenarios/hairpin.json", "--repeats", "1", "--set", "race.variant=short", "--set",
        "seconds=30", "--set", "sweep.spawns=1");
    assert_refused("1", 2, "no cars");
}

TEST(an_incident_that_no_start_gives_again_has_no_scenario)
{
    RUN("scenarios/door-leaf.json", "--repeats", "6", "--arms", "master", "--set", "seconds=20");
    const NsMatchChoice choice = {strtoll(first_event("stuck"), NULL, 10), true};
    NsReplay replay;
    NsShrunk shrunk;
    NsError error;
    assert_true(ns_replay_open(&replay, DB, choice, NULL, &error));
    assert_true(ns_shrink_replay(&shrunk, &replay, &error));
    for (int i = 0; i < shrunk.outcome.events.count; i++) {
        shrunk.outcome.events.items[i].blocker = "a wall that is not there";
    }
    assert_false(ns_shrink(&shrunk, &replay, 2, &error));
    assert_int_equal(error.fault, NS_FAULT_GATE);
    assert_contains(error.message, "nothing smaller fails in the same way");
    assert_null(shrunk.scenario);
    ns_shrunk_free(&shrunk);
    ns_replay_close(&replay);
}

/* Which weapon each bot is found to hold as the match begins. */
static const char *weapons_found(const char *setting)
{
    Bed bed;
    open_bed(&bed, "maps/tower.json", "master", NS_NAMES("mode=dm", "seconds=20", setting));
    start_match(&bed, 0);
    NsHistory history;
    NsOutcome outcome;
    const NsMatchSpec spec = ns_study_match(&bed.study, 0).spec;
    ns_history_record(&history, &spec, 0, 1000, 0.0f, &outcome);
    const char *found = "";
    for (int i = 0; i < bed.play->bot_count; i++) {
        found = text_of("%s%d", found, history.moments[i].items[0].bot.weapon);
    }
    ns_history_free(&history);
    free(outcome.events.items);
    close_bed(&bed);
    return found;
}

TEST(a_bot_keeps_its_weapon_when_a_setting_changes_what_exposure_costs)
{
    const char *usual = weapons_found(NULL);
    assert_contains(usual, "1");
    assert_string_equal(weapons_found("exposure.pistol_cost=77"), usual);
}

RUN_TESTS(CASE(a_bot_keeps_its_weapon_when_a_setting_changes_what_exposure_costs),
          CASE(an_incident_that_no_start_gives_again_has_no_scenario),
          CASE(the_door_leaf_shrinks_to_one_bot_that_the_re_check_frees),
          CASE(most_of_a_sample_of_episodes_shrinks), CASE(other_kinds_of_failure_shrink),
          CASE(a_jam_keeps_the_bot_that_is_in_the_way), CASE(what_cannot_be_shrunk_leaves_no_file))

/* Matches that are played once for several arms, against playing each arm alone. */
#include "sim/study/same_match.h"
#include "tests/support/runs.h"

static const char *write_study(void)
{
    return write_json("study.json",
                      text_of("{'mode': 'trips', 'bots': 3, 'seconds': 30, 'sweep': {'repeats': "
                              "12, 'spawns': 2}, 'maps': [{'file': '%s', 'scatter': 12}], 'arms': "
                              "['master', 're-check', 'detour-condition', {'name': 'patient', "
                              "'from': 're-check', 'set': {'recheck.guard_wait_s': 9}}]}",
                              realpath("maps/depot.json", (char[4096]){0})));
}

static const char *all_of(const char *db, const char *arm)
{
    const char *order = "ORDER BY spawn, repeat";
    const char *from = text_of("JOIN matches USING (match_id) JOIN arms USING (arm_id) WHERE "
                               "arms.name = '%s'",
                               arm);
    return text_of(
        "%s%s%s",
        query(db, text_of("SELECT digest FROM match_list WHERE arm = '%s' %s", arm, order)),
        query(db, text_of("SELECT metric_id, value FROM match_values %s %s, 1", from, order)),
        query(db, text_of("SELECT time_s, bot, kind, x, y, z, cause FROM events %s %s, event_id",
                          from, order)));
}

TEST(each_arm_gets_the_matches_that_it_plays_alone)
{
    const char *study = write_study();
    const char *together = played("together.db", study, "-j", "2");
    for (const char *const *arm = NS_NAMES("detour-condition", "patient"); *arm != NULL; arm++) {
        assert_string_equal(all_of(together, *arm),
                            all_of(played("alone.db", study, "--arms", *arm, "--force"), *arm));
    }
}

TEST(a_match_is_shared_only_if_the_setting_was_never_asked_for)
{
    NsScenario scenario;
    NsStudy study;
    NsError error;
    assert_true(ns_scenario_load(&scenario, write_study(), &(NsOverrides){0}, &error));
    assert_true(ns_study_build(&study, &scenario, &error));
    assert_false(ns_may_be_same_match(&study, 0, 1));
    assert_true(ns_may_be_same_match(&study, 1, 2));
    assert_false(ns_may_be_same_match(&study, 1, 2 + scenario.arms.count));
    const int pairs = study.match_count / scenario.arms.count;
    int shared = 0;
    for (int pair = 0; pair < pairs; pair++) {
        NsPlayed first = {.match = pair * scenario.arms.count + 1};
        NsPlayed second = {.match = first.match + 1};
        const NsStudyMatch match = ns_study_match(&study, first.match);
        assert_true(ns_match_run(&match.spec, NULL, &first.outcome));
        shared += ns_copy_same_match(&study, &first, &second);
        free(first.outcome.events.items);
        free(second.outcome.events.items);
    }
    assert_in_range(shared, 1, pairs - 1);
    ns_study_free(&study);
    ns_scenario_free(&scenario);
}

RUN_TESTS(CASE(each_arm_gets_the_matches_that_it_plays_alone),
          CASE(a_match_is_shared_only_if_the_setting_was_never_asked_for))

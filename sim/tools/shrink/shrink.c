/* The incident comes again "in the same way" if an event of its kind, cause and blocker happens
 * near it. The search replays the match, tries starts along the bot's way, and takes out whatever
 * is not needed. Its budget is in ticks, so it gives the same drill on any machine. That is small,
 * but not always the smallest. */
#include "sim/tools/shrink/shrink.h"

#include <string.h>

#include "nav/base/names.h"
#include "nav/base/shell.h"
#include "sim/core/mode.h"
#include "sim/core/referee.h"
#include "sim/registry/parts.h"
#include "sim/registry/plugin/guard.h"
#include "sim/registry/plugin/plugins.h"
#include "sim/tools/shrink/drill_file.h"
#include "sim/tools/shrink/trial.h"

/* A bot-tick takes about a microsecond. */
static const long long SEARCH_BOT_TICKS = 2000000;
static const long long REDUCE_BOT_TICKS = 1500000;

/* A bot that is held stays put; one that falls or gives up is moving. */
static const float HELD_RADIUS_U = 64.0f;
static const float MOVING_RADIUS_U = 128.0f;

/* Time for most loops to come round once. */
static const float LOOP_S = 10.0f;

/* An `episode` stands for the stuck event that begins it. */
static int failure_of(const NsStoredEvent *event)
{
    return strcmp(event->kind, "episode") == 0 ? NS_DRILL_STUCK
                                               : ns_name_index(NS_DRILL_FAILURES, event->kind);
}

static bool check_event(const NsReplay *replay, NsError *error)
{
    const NsStoredEvent *event = replay->stored.chosen_event;
    const NsMode *mode = ns_mode_of(replay->spec.settings);
    if (mode->drives) {
        return NS_FAIL(error, "it is from %s, and a drill has no cars, laps or ball",
                       mode->module.name);
    }
    if (mode == &NS_MODE_CHASE) {
        return NS_FAIL(error, "it is from chase, and a drill has no grid");
    }
    if (mode == &NS_MODE_DRILL) {
        return NS_FAIL(error, "it is from a drill already");
    }
    if (event->bot < 0 || event->bot >= replay->spec.settings->values[NS_SET_BOTS] ||
        failure_of(event) < 0) {
        return NS_FAIL(error,
                       "its kind is %s; choose a stuck, stall, no_progress, fell_off, fall_death "
                       "or no_path event",
                       event->kind);
    }
    return true;
}

/* Every arm plays the drill, and not only the event's. */
static bool check_plugins(const NsReplay *replay, NsError *error)
{
    for (int i = 0; i < replay->stored.run.plugin_count; i++) {
        const NsPluginRecord *record = &replay->stored.run.plugins[i];
        for (int k = 0; k < replay->scenario.arms.count && ns_plugin_at(i)->library->is_absent;
             k++) {
            const NsArm *arm = &replay->scenario.arms.items[k];
            if (ns_plugin_is_used(ns_plugin_at(i), &arm->settings)) {
                NsArena scratch = {0};
                ns_error_set(error, NS_FAULT_INPUT,
                             "the arm %s needs the plug-in %s; give --plugin %s=%s", arm->name,
                             record->name, record->label, ns_shell_path(&scratch, record->path));
                ns_arena_free(&scratch);
                return false;
            }
        }
    }
    return true;
}

static float noticed_after_s(const NsStoredEvent *event)
{
    return failure_of(event) == NS_DRILL_STALL         ? NS_STALL_NOTICED_S
           : failure_of(event) == NS_DRILL_NO_PROGRESS ? LOOP_S
                                                       : 0.0f;
}

bool ns_shrink_replay(NsShrunk *shrunk, const NsReplay *replay, NsError *error)
{
    const NsStoredEvent *event = replay->stored.chosen_event;
    *shrunk = (NsShrunk){0};
    if (!check_event(replay, error) || !check_plugins(replay, error)) {
        return NS_FAIL_WITHIN(error, "%s: event %lld", replay->scenario.path, event->id);
    }
    ns_history_record(&shrunk->history, &replay->spec, event->bot,
                      ns_nearest_tick(&replay->spec.stage->profile, event->time_s),
                      noticed_after_s(event), &shrunk->outcome);
    return true;
}

static bool find_incident(NsShrunk *shrunk, const NsReplay *replay, NsError *error)
{
    const NsDrillFailure failure = (NsDrillFailure)failure_of(replay->stored.chosen_event);
    const NsEvent *event =
        ns_replay_chosen_event(replay, &shrunk->outcome.events, NS_DRILL_FAILURES[failure]);
    if (event == NULL) {
        return NS_FAIL_GATE(error, "this build does not log it when the match is played again");
    }
    shrunk->incident = *event;
    shrunk->drill =
        (NsDrill){.failure = failure,
                  .spot = ns_rounded(event->position, 1.0f),
                  .radius_u = failure <= NS_DRILL_STALL ? HELD_RADIUS_U : MOVING_RADIUS_U};
    return true;
}

static const char *describe_drill(NsShrunk *shrunk, const NsReplay *replay, const char *arm)
{
    return ns_arena_printf(&shrunk->arena, "%s: a drill made from event %lld (arm %s, map %s)",
                           replay->scenario.path, replay->stored.chosen_event->id, arm,
                           replay->stored.map);
}

static bool search(NsShrunk *shrunk, const NsReplay *replay, int threads, NsError *error)
{
    NsTrials trials = {&replay->spec, shrunk->incident, SEARCH_BOT_TICKS, threads,
                       .subject = describe_drill(shrunk, replay, replay->stored.arm)};
    if (!ns_search(&shrunk->drill, &shrunk->history, &trials, &shrunk->arena)) {
        return NS_FAIL_GATE(error,
                            "nothing smaller fails in the same way, in %d tries. No scenario is "
                            "written; `navsweep replay` plays the whole match",
                            trials.played);
    }
    trials.bot_ticks_left = REDUCE_BOT_TICKS;
    ns_reduce(&shrunk->drill, &trials, &shrunk->arena);
    return true;
}

static void count_failures(NsShrunk *shrunk, const NsReplay *replay, const NsStudy *study)
{
    shrunk->repeats = (int)study->scenario->settings.values[NS_SET_REPEATS];
    shrunk->arms = NS_ARENA_NEW(&shrunk->arena, NsShrunkArm, replay->scenario.arms.count);
    for (int i = 0; i < study->match_count; i++) {
        const NsStudyMatch match = ns_study_match(study, i);
        NsShrunkArm *arm = &shrunk->arms[match.arm];
        arm->name = replay->scenario.arms.items[match.arm].name;
        ns_guard_set_subject(NS_FAULT_SYSTEM, "%s", describe_drill(shrunk, replay, arm->name));
        const NsDrillResult result = ns_drill_play(study->drill, &match.spec, match.spec.seed);
        arm->failures += result.failed;
        arm->spot_failures += result.at_spot;
        arm->same += ns_is_same_failure(&result, &shrunk->incident);
    }
}

/* It is read back and its map is loaded afresh, so the figures are those of the file. */
static bool measure(NsShrunk *shrunk, const NsReplay *replay, NsError *error)
{
    const NsStoredMatch *stored = &replay->stored;
    const char *description = ns_arena_printf(
        &shrunk->arena, "Shrunk from %s, in the arm %s on %s.",
        ns_describe_event(&shrunk->arena, stored->chosen_event), stored->arm, stored->map);
    shrunk->scenario = ns_drill_scenario(&shrunk->drill, &replay->study, 0, description);
    NsScenario scenario;
    NsStudy study = {0};
    const bool ok =
        ns_scenario_load_stored(&scenario, replay->scenario.path, shrunk->scenario, error) &&
        ns_study_build(&study, &scenario, error);
    if (ok) {
        count_failures(shrunk, replay, &study);
    }
    ns_study_free(&study);
    ns_scenario_free(&scenario);
    return ok && (shrunk->arms[stored->arm_index].same > 0 ||
                  NS_FAIL_GATE(error,
                               "nothing smaller fails in the same way: the best drill did in the "
                               "search, but in none of %d fresh starts. No scenario is written",
                               shrunk->repeats));
}

bool ns_shrink(NsShrunk *shrunk, const NsReplay *replay, int threads, NsError *error)
{
    return (find_incident(shrunk, replay, error) && search(shrunk, replay, threads, error) &&
            measure(shrunk, replay, error)) ||
           NS_FAIL_WITHIN(error, "%s: event %lld", replay->scenario.path,
                          replay->stored.chosen_event->id);
}

void ns_shrunk_free(NsShrunk *shrunk)
{
    cJSON_Delete(shrunk->scenario);
    ns_history_free(&shrunk->history);
    free(shrunk->outcome.events.items);
    ns_arena_free(&shrunk->arena);
}

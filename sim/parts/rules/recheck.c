/* The re-check. Skip-ahead picks a far goal while the line to it is clear, and nothing tests that
 * line again once the bot has been displaced. This does, and then backs up or re-paths.
 *
 * It searches back past a gap jump's launch point, where the game's stops and re-paths, and
 * backing up ends a prop detour. Nothing limits how far it backs up, here or in the game's
 * source (sunmachine/ntre-dev, 5a660f23). Where a path's point is nearer a corner than the
 * probe's half-width, the bot is sent to the point before it, and may return after the loop
 * guard has lapsed and be sent back again. That counts in lost_s, but is neither stuck nor
 * stalled. */
#include "sim/core/probes.h"
#include "sim/core/rule.h"

enum {
    ENABLED,
    DURING_DETOUR,
    GUARD,
    GUARD_GOAL_U,
    GUARD_FEET_U,
    GUARD_WAIT_S,
    GUARD_ACTIONS,
    SETTING_COUNT
};
enum {
    ACTIONS,
    BACK_UPS,
    RE_PATHS,
    GUARDED,
    DETOUR_CHECKS,
    DETOUR_WOULD_ACT,
    DETOUR_INTERRUPTS,
    METRIC_COUNT
};
enum { GUARD_FULL, GUARD_GOAL_ONLY, GUARD_NONE };

static const char *guard_name(int index)
{
    static const char *const NAMES[] = {"full", "goal", "none"};
    return index < NS_COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ENABLED] = NS_SWITCH("recheck.enabled", NS_SCOPE_ARM, false, "Turns the re-check on"),
    [DURING_DETOUR] = NS_SWITCH("recheck.during_detour", NS_SCOPE_ARM, true,
                                "Run during a prop detour; false is the detour condition"),
    [GUARD] =
        NS_CHOICE("recheck.guard", NS_SCOPE_ANY, guard_name,
                  "What makes it the same place: the goal or the feet, the goal alone, or nothing"),
    [GUARD_GOAL_U] = NS_NUMBER("recheck.guard_goal_u", NS_SCOPE_ANY, 16, 0, 1000, "u",
                               "A goal this near the last one is the same place"),
    [GUARD_FEET_U] = NS_NUMBER("recheck.guard_feet_u", NS_SCOPE_ANY, 32, 0, 1000, "u",
                               "Feet this near the last action are at the same place"),
    [GUARD_WAIT_S] = NS_NUMBER("recheck.guard_wait_s", NS_SCOPE_ANY, 3, 0, 600, "s",
                               "Wait between actions at the same place"),
    [GUARD_ACTIONS] = NS_INTEGER("recheck.guard_actions", NS_SCOPE_ANY, 2, 1, 1000,
                                 "Actions allowed at the same place"),
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [ACTIONS] = {"recheck_actions", NS_NEUTRAL, "Times that the re-check acted"},
    [BACK_UPS] = {"recheck_back_ups", NS_NEUTRAL, "Actions that chose an earlier goal"},
    [RE_PATHS] = {"recheck_re_paths", NS_NEUTRAL, "Actions that invalidated the path"},
    [GUARDED] = {"recheck_guarded", NS_NEUTRAL, "Actions that the loop guard withheld"},
    [DETOUR_CHECKS] = {"recheck_detour_checks", NS_NEUTRAL,
                       "Checks made or skipped during a prop detour"},
    [DETOUR_WOULD_ACT] = {"recheck_detour_would_act", NS_NEUTRAL,
                          "Of those, the ones that called for an action"},
    [DETOUR_INTERRUPTS] = {"recheck_detour_interrupts", NS_NEUTRAL,
                           "Of those, the ones that acted, and so ended the prop detour"},
};

/* The last action. It outlives the path, as a new one can lead back to the same prop. */
typedef struct Guard {
    NsVec3 goal, feet;
    int wait_until_tick;
    int actions; /* in a row at that place */
} Guard;

static bool applies(const NsRuleCall *call)
{
    const NsPathPoint *goal = ns_rule_goal(call);
    const NsPathPoint *before = ns_rule_point_before(call);
    const NsBot *bot = call->bot;
    return call->avoid_due && bot->body.on_ground && !call->jumping &&
           goal->kind == NS_POINT_ON_GROUND && bot->area != goal->area &&
           (before == NULL || bot->area != before->area);
}

static bool is_same_place(const NsRuleCall *call)
{
    const Guard *guard = call->state;
    return guard->actions > 0 && ns_rule_setting(call, GUARD) != GUARD_NONE &&
           (ns_within(ns_rule_goal(call)->position, guard->goal,
                      ns_rule_setting(call, GUARD_GOAL_U)) ||
            (ns_rule_setting(call, GUARD) == GUARD_FULL &&
             ns_within(call->bot->body.position, guard->feet,
                       ns_rule_setting(call, GUARD_FEET_U))));
}

/* The nearest earlier point that can be walked to, or 0 for none. */
static int find_back_up(const NsRuleCall *call)
{
    for (int index = *call->goal - 1; index > 0; index--) {
        const NsPathPoint *point = &call->path->points[index];
        if (point->kind == NS_POINT_JUMP_OVER_GAP) {
            continue;
        }
        if (point->kind != NS_POINT_ON_GROUND) {
            break;
        }
        if (ns_probe_passable(&call->play->scene, &call->bot->profile.agent,
                              ns_probe_box(&call->bot->profile.agent), call->bot->body.position,
                              point->position)) {
            return index;
        }
    }
    return 0;
}

static void act(const NsRuleCall *call)
{
    const NsVec3 feet = call->bot->body.position;
    const int earlier = find_back_up(call);
    /* A point within the tolerance counts as reached, and would be skipped past again at once. */
    const bool backs_up =
        earlier > 0 &&
        ns_distance_2d(feet, call->path->points[earlier].position) >= call->goal_tolerance_u;
    NsEvent event = ns_rule_event(call, "recheck");
    ns_play_blame(call->play, &event,
                  ns_scene_probe(&call->play->scene, ns_probe_box(&call->bot->profile.agent), feet,
                                 event.goal)
                      .solid);
    event.cause = backs_up ? "back_up" : "re_path";
    ns_note(call->play, event);
    call->metrics[ACTIONS]++;
    call->metrics[backs_up ? BACK_UPS : RE_PATHS]++;
    if (backs_up) {
        call->actions->set_goal(call->follower, earlier);
    } else {
        call->actions->drop_path(call->follower);
    }
}

static void recheck(const NsRuleCall *call)
{
    if (!applies(call)) {
        return;
    }
    const bool detouring = call->prop_detour;
    call->metrics[DETOUR_CHECKS] += detouring;
    const NsVec3 goal = ns_rule_goal(call)->position;
    if (ns_probe_walkable(&call->play->scene, &call->bot->profile.agent, call->bot->body.position,
                          goal)) {
        return;
    }
    Guard *guard = call->state;
    const bool suspended = detouring && ns_rule_setting(call, DURING_DETOUR) == 0;
    const bool same_place = is_same_place(call);
    if (same_place && (guard->actions >= (int)ns_rule_setting(call, GUARD_ACTIONS) ||
                       !ns_play_due(call->play, guard->wait_until_tick))) {
        call->metrics[GUARDED] += !suspended;
        return;
    }
    call->metrics[DETOUR_WOULD_ACT] += detouring;
    if (suspended || !ns_rule_acts(call)) {
        return;
    }
    call->metrics[DETOUR_INTERRUPTS] += detouring;
    *guard = (Guard){goal, call->bot->body.position,
                     ns_play_after(call->play, ns_rule_setting(call, GUARD_WAIT_S)),
                     same_place ? guard->actions + 1 : 1};
    act(call);
}

const NsRule NS_RULE_RECHECK = {
    .module = {"recheck",
               "Tests the line to the goal again, and backs up or re-paths if it is blocked",
               SETTINGS, SETTING_COUNT, METRICS, METRIC_COUNT},
    .state_size = sizeof(Guard),
    .notes_influence = true,
    .hooks = {[NS_HOOK_BEFORE_AVOID] = recheck}};

/* The built-in re-check, through the public header alone. It must give the same digests. */
#include <navsweep/plugin.h>

enum { DURING_DETOUR, GOAL_U, FEET_U, WAIT_S, ACTIONS_MAX, SETTING_COUNT };
enum { BACK_UPS, GUARDED, COUNTER_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [DURING_DETOUR] = {"during_detour", NSP_SWITCH, 1, 0, 0, "Run during a prop detour"},
    [GOAL_U] = {"guard_goal_u", NSP_NUMBER, 16, 0, 1000, "A goal this near is the same place"},
    [FEET_U] = {"guard_feet_u", NSP_NUMBER, 32, 0, 1000, "So are feet this near"},
    [WAIT_S] = {"guard_wait_s", NSP_NUMBER, 3, 0, 600, "Wait between actions there"},
    [ACTIONS_MAX] = {"guard_actions", NSP_INTEGER, 2, 1, 1000, "Actions allowed there"},
};

static const NspCounter COUNTERS[COUNTER_COUNT] = {
    [BACK_UPS] = {"back_ups", "Actions that chose an earlier goal"},
    [GUARDED] = {"guarded", "Actions that the loop guard withheld"},
};

typedef struct Last {
    NspVec goal, feet;
    int next_tick, streak;
} Last;

static bool is_cut_off(const NspCall *call, NspPoint *goal)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    NspPoint before;
    return bot->avoid_due && bot->on_ground && !bot->jumping &&
           (!bot->prop_detour || call->settings[DURING_DETOUR] != 0) &&
           host->point(call, host->goal(call), goal) && goal->kind == NSP_POINT_ON_GROUND &&
           goal->area != bot->area &&
           !(host->point(call, host->goal(call) - 1, &before) && before.area == bot->area) &&
           !host->walkable(call, bot->feet, goal->position);
}

static int earlier_goal(const NspCall *call)
{
    const NspBot *bot = call->bot;
    NspPoint point;
    for (int i = call->host->goal(call) - 1; i > 0 && call->host->point(call, i, &point); i--) {
        if (point.kind != NSP_POINT_ON_GROUND && point.kind != NSP_POINT_JUMP_OVER_GAP) {
            break;
        }
        if (point.kind == NSP_POINT_ON_GROUND &&
            call->host->passable(call, bot->feet, point.position)) {
            return nsp_plan_distance(bot->feet, point.position) >= bot->goal_tolerance_u ? i
                                                                                         : NSP_NONE;
        }
    }
    return NSP_NONE;
}

static void before_avoid(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    const double *settings = call->settings;
    Last *last = call->state;
    NspPoint goal;
    if (!is_cut_off(call, &goal)) {
        return;
    }
    const bool again =
        last->streak > 0 && (nsp_within(goal.position, last->goal, (float)settings[GOAL_U]) ||
                             nsp_within(bot->feet, last->feet, (float)settings[FEET_U]));
    if (again && (last->streak >= settings[ACTIONS_MAX] || call->tick < last->next_tick)) {
        host->count(call, GUARDED, 1);
        return;
    }
    const int earlier = earlier_goal(call);
    const NspHit blocker = host->sweep(call, bot->feet, goal.position, bot->half_width_u / 2,
                                       bot->step_u, bot->crouch_height_u);
    if (!host->act(call, earlier != NSP_NONE ? "back_up" : "re_path", &blocker)) {
        return;
    }
    *last = (Last){goal.position, bot->feet, call->tick + host->ticks(call, settings[WAIT_S]),
                   again ? last->streak + 1 : 1};
    if (earlier != NSP_NONE) {
        host->count(call, BACK_UPS, 1);
        host->set_goal(call, earlier);
    } else {
        host->drop_path(call);
    }
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {.stamp = NSP_STAMP,
                                     .name = "again",
                                     .version = "1.0",
                                     .help = "The re-check, written again",
                                     .settings = SETTINGS,
                                     .setting_count = SETTING_COUNT,
                                     .counters = COUNTERS,
                                     .counter_count = COUNTER_COUNT,
                                     .state_size = sizeof(Last),
                                     .before_avoid = before_avoid};
    return &PLUGIN;
}

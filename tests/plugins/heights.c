/* The above-path re-path and the ledge walk-off, at their usual settings, through the public header
 * alone. They must give the built-in rules' digests. */
#include <navsweep/plugin.h>

enum { ABOVE, LEDGE, SETTING_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [ABOVE] = {"above", NSP_SWITCH, 0, 0, 0, NULL}, [LEDGE] = {"ledge", NSP_SWITCH, 0, 0, 0, NULL}};

typedef struct Streak {
    NspVec feet;
    int last_tick, length;
} Streak;

static bool leads_to(const NspCall *call, int from, int to)
{
    NspLink link;
    for (int i = 0; call->host->link(call, from, i, &link); i++) {
        if (link.to == to && !link.is_ladder) {
            return true;
        }
    }
    return false;
}

static void after_landing_check(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    const int goal = host->goal(call);
    bool is_astray = call->settings[ABOVE] != 0 && bot->on_ground && !bot->jumping && goal > 0;
    NspPoint point;
    for (int i = 0; is_astray && host->point(call, i, &point); i++) {
        is_astray = point.area != bot->area &&
                    ((i != goal && i != goal - 1) ||
                     (point.kind == NSP_POINT_ON_GROUND && !leads_to(call, bot->area, point.area) &&
                      !leads_to(call, point.area, bot->area)));
    }
    NspVec below;
    if (is_astray && host->nearest_on_path(call, bot->feet, &below) &&
        below.z < bot->feet.z - bot->step_u && host->act(call, NULL, NULL)) {
        host->report(call, NSP_FELL_OFF);
    }
}

static int high_goal(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    NspPoint top;
    NspPoint end;
    if (call->settings[LEDGE] == 0) {
        return NSP_LET_FAIL;
    }
    if (host->point(call, host->goal(call), &top) && top.kind == NSP_POINT_DROP_DOWN &&
        host->point(call, host->goal(call) + 1, &end) &&
        bot->feet.z - end.position.z >= bot->step_u &&
        nsp_plan_distance(bot->feet, end.position) <= 50 &&
        host->area_at(call, bot->feet, bot->step_u, bot->step_u) == NSP_NONE &&
        host->walkable(call, bot->feet, (NspVec){end.position.x, end.position.y, bot->feet.z}) &&
        host->act(call, NULL, NULL)) {
        return NSP_CARRY_ON;
    }
    Streak *streak = call->state;
    if (streak->length == 0 || call->tick > streak->last_tick + host->ticks(call, 2) ||
        !nsp_within(bot->feet, streak->feet, 8)) {
        *streak = (Streak){.feet = bot->feet};
    }
    streak->last_tick = call->tick;
    return ++streak->length >= 3 ? NSP_FAIL_STILL_STUCK : NSP_LET_FAIL;
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {.stamp = NSP_STAMP,
                                     .name = "heights",
                                     .settings = SETTINGS,
                                     .setting_count = SETTING_COUNT,
                                     .state_size = sizeof(Streak),
                                     .after_landing_check = after_landing_check,
                                     .high_goal = high_goal};
    return &PLUGIN;
}

/* A whole follower. It walks to each point of a path in turn, with none skipped, and plans afresh
 * when it is stuck or has fallen. */
#include <navsweep/plugin.h>

enum { REACH_U, SETTING_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [REACH_U] = {"reach_u", NSP_NUMBER, 20, 1, 200, "Plan distance at which a point is reached"},
};

static const float JUMP_COST = 10.0f; /* times the length */
static const double RETRY_S = 1.0;

typedef struct State {
    int errand, retry_tick;
} State;

static float link_cost(const NspCall *call, const NspLink *link)
{
    const bool jumps = !link->is_ladder && link->rise_u > call->bot->step_u;
    return link->length_u * (jumps ? JUMP_COST : 1.0f);
}

static void plan(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    State *state = call->state;
    const bool is_new = bot->errand != state->errand;
    if (!bot->go || is_new || bot->stuck) {
        host->drop_path(call);
    }
    if (bot->go && host->goal(call) == NSP_NONE && (is_new || call->tick >= state->retry_tick)) {
        state->errand = bot->errand;
        if (host->find_path(call, bot->destination, link_cost) != NSP_PATH_COMPLETE) {
            host->report(call, NSP_NO_PATH);
            state->retry_tick = call->tick + host->ticks(call, RETRY_S);
        }
    }
}

/* Returns whether the goal has been reached. */
static bool approach(const NspCall *call, NspPoint before, NspPoint goal)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    if (goal.kind == NSP_POINT_LADDER) {
        return !host->climb(call);
    }
    const float lowest_z = fminf(before.position.z, goal.position.z);
    if (bot->on_ground && bot->feet.z < lowest_z - bot->max_jump_u) {
        host->report(call, NSP_FELL_OFF);
        host->drop_path(call);
        return false;
    }
    NspArea area;
    if (!bot->on_ground || (host->area(call, goal.area, &area) && area.needs_crouch)) {
        host->press(call, NSP_KEY_CROUCH);
    }
    host->move(call, goal.position, 1.0f);
    if (nsp_plan_distance(bot->feet, goal.position) > call->settings[REACH_U]) {
        return false;
    }
    if (goal.kind == NSP_POINT_CLIMB_UP || goal.kind == NSP_POINT_JUMP_OVER_GAP) {
        host->press(call, NSP_KEY_JUMP);
    }
    return true;
}

static void think(const NspCall *call)
{
    const NspHost *host = call->host;
    plan(call);
    const int index = host->goal(call);
    NspPoint before;
    NspPoint goal;
    if (!host->point(call, index - 1, &before) || !host->point(call, index, &goal) ||
        !approach(call, before, goal)) {
        return;
    }
    if (host->point(call, index + 1, &goal)) {
        host->set_goal(call, index + 1);
        host->move(call, goal.position, 1.0f);
    } else {
        host->drop_path(call);
    }
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {
        .stamp = NSP_STAMP,
        .name = "waypoints",
        .version = "1",
        .help = "Walks to each point of the path in turn",
        .settings = SETTINGS,
        .setting_count = SETTING_COUNT,
        .state_size = sizeof(State),
        .think = think,
    };
    return &PLUGIN;
}

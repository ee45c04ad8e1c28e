/* A rule. master pushes at an obstacle for seconds before it calls itself stuck. This steps aside
 * as soon as the bot makes no headway, to whichever side has more room. */
#include <navsweep/plugin.h>

enum { WAIT_S, STEP_S, SETTING_COUNT };
enum { BOXED_IN, COUNTER_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [WAIT_S] = {"wait_s", NSP_NUMBER, 0.5, 0.1, 10, "Time without headway before a step aside"},
    [STEP_S] = {"step_s", NSP_NUMBER, 0.4, 0.1, 10, "How long the step lasts"},
};

static const NspCounter COUNTERS[COUNTER_COUNT] = {
    [BOXED_IN] = {"boxed_in", "Times that neither side had room"},
};

static const float HEADWAY_U = 16.0f;
static const float REACH_U = 64.0f;

typedef struct State {
    NspVec anchor, aside;
    int anchored_tick, stepping_until_tick;
} State;

/* The farthest place, square to the goal, that the hull gets to and that has a floor. */
static NspVec look_aside(const NspCall *call, NspVec goal, float side)
{
    const NspBot *bot = call->bot;
    const NspVec feet = bot->feet;
    const float scale = side * REACH_U / fmaxf(nsp_plan_distance(feet, goal), 1.0f);
    const float x = (feet.y - goal.y) * scale;
    const float y = (goal.x - feet.x) * scale;
    const NspHit hit = call->host->sweep(call, feet, (NspVec){feet.x + x, feet.y + y, feet.z},
                                         bot->half_width_u, bot->step_u, bot->crouch_height_u);
    const NspVec end = {feet.x + x * hit.fraction, feet.y + y * hit.fraction, feet.z};
    return call->host->passable(call, feet, end) ? end : feet;
}

static void step_aside(const NspCall *call, NspVec goal)
{
    const NspHost *host = call->host;
    const NspVec feet = call->bot->feet;
    State *state = call->state;
    const float side = host->random(call) < 0.5f ? 1.0f : -1.0f; /* it wins a tie */
    const NspVec one = look_aside(call, goal, side);
    const NspVec other = look_aside(call, goal, -side);
    const bool takes_other = nsp_plan_distance(feet, other) > nsp_plan_distance(feet, one) + 1.0f;
    const NspVec aside = takes_other ? other : one;
    if (nsp_within(feet, aside, HEADWAY_U)) {
        host->count(call, BOXED_IN, 1);
    } else if (host->act(call, NULL, NULL)) {
        state->aside = aside;
        state->stepping_until_tick = call->tick + host->ticks(call, call->settings[STEP_S]);
    }
}

static void after_think(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    State *state = call->state;
    NspPoint goal;
    const bool walks = host->point(call, host->goal(call), &goal) &&
                       goal.kind == NSP_POINT_ON_GROUND && bot->on_ground && !bot->jumping;
    const bool has_waited =
        call->tick - state->anchored_tick >= host->ticks(call, call->settings[WAIT_S]);
    const bool is_held = walks && nsp_within(bot->feet, state->anchor, HEADWAY_U);
    if (is_held && has_waited) {
        step_aside(call, goal.position);
    }
    if (!is_held || has_waited) {
        state->anchor = bot->feet;
        state->anchored_tick = call->tick;
    }
    if (walks && call->tick < state->stepping_until_tick) {
        host->move(call, state->aside, 1.0f);
    }
}

static void trace(const NspCall *call)
{
    const State *state = call->state;
    call->host->field(call, "stepping", call->tick < state->stepping_until_tick);
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {
        .stamp = NSP_STAMP,
        .name = "sidestep",
        .version = "1",
        .help = "master, stepping aside when it makes no headway",
        .settings = SETTINGS,
        .setting_count = SETTING_COUNT,
        .counters = COUNTERS,
        .counter_count = COUNTER_COUNT,
        .state_size = sizeof(State),
        .after_think = after_think,
        .trace = trace,
    };
    return &PLUGIN;
}

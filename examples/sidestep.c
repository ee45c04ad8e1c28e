/* A rule. master pushes at an obstacle for seconds before it calls itself stuck. As soon as the
 * bot makes no headway, this walks it to a place nearby from which the goal is in the clear. If
 * there is none, it plans afresh. */
#include <navsweep/plugin.h>

enum { WAIT_S, STEP_S, SETTING_COUNT };
enum { BOXED_IN, COUNTER_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [WAIT_S] = {"wait_s", NSP_NUMBER, 0.5, 0.1, 10, "Time without headway before a step aside"},
    [STEP_S] = {"step_s", NSP_NUMBER, 1.5, 0.1, 10, "The longest that the step lasts"},
};

static const NspCounter COUNTERS[COUNTER_COUNT] = {
    [BOXED_IN] = {"boxed_in", "Times that there was no such place"},
};

static const float HEADWAY_U = 16.0f;
static const float RING_U = 40.0f;
enum { RINGS = 4, DIRECTIONS = 8 };

typedef struct State {
    NspVec goal, aside;
    float distance_u; /* to that goal, when it last made headway */
    int headway_tick, stepping_until_tick;
} State;

static bool hull_passes(const NspCall *call, NspVec from, NspVec to)
{
    const NspBot *bot = call->bot;
    return call->host->sweep(call, from, to, bot->half_width_u, bot->step_u, bot->crouch_height_u)
               .solid == NSP_NONE;
}

/* Looks round ever wider squares. It starts anywhere on each, so a place that fails is not always
 * tried again. */
static bool find_way_round(const NspCall *call, NspVec goal, NspVec *place)
{
    static const float X[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
    static const float Y[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
    const NspVec feet = call->bot->feet;
    const int first = (int)(call->host->random(call) * DIRECTIONS);
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int i = first; i < first + DIRECTIONS; i++) {
            const float reach_u = RING_U * (float)ring;
            *place = (NspVec){feet.x + X[i % DIRECTIONS] * reach_u,
                              feet.y + Y[i % DIRECTIONS] * reach_u, feet.z};
            if (hull_passes(call, feet, *place) && hull_passes(call, *place, goal) &&
                call->host->passable(call, feet, *place)) {
                return true;
            }
        }
    }
    return false;
}

static void step_aside(const NspCall *call, NspVec goal)
{
    const NspHost *host = call->host;
    State *state = call->state;
    NspVec place;
    const bool is_found = find_way_round(call, goal, &place);
    if (!host->act(call, is_found ? "step" : "re_path", NULL)) {
        return;
    }
    if (is_found) {
        state->aside = place;
        state->stepping_until_tick = call->tick + host->ticks(call, call->settings[STEP_S]);
    } else {
        host->count(call, BOXED_IN, 1);
        host->drop_path(call);
    }
}

static void after_think(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    State *state = call->state;
    NspPoint goal = {0};
    const bool walks = host->point(call, host->goal(call), &goal) &&
                       goal.kind == NSP_POINT_ON_GROUND && bot->on_ground && !bot->jumping &&
                       !bot->prop_detour;
    const float distance_u = nsp_plan_distance(bot->feet, goal.position);
    const bool is_held = walks && nsp_within(goal.position, state->goal, 0.0f) &&
                         distance_u > state->distance_u - HEADWAY_U &&
                         call->tick >= state->stepping_until_tick;
    const bool has_waited =
        call->tick - state->headway_tick >= host->ticks(call, call->settings[WAIT_S]);
    if (is_held && has_waited) {
        step_aside(call, goal.position);
    }
    if (!is_held || has_waited) {
        state->goal = goal.position;
        state->distance_u = distance_u;
        state->headway_tick = call->tick;
    }
    if (!walks || nsp_within(bot->feet, state->aside, HEADWAY_U)) {
        state->stepping_until_tick = 0;
    }
    if (call->tick < state->stepping_until_tick) {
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

/* A rule. It crouches under a low ceiling that the mesh does not mark. */
#include <navsweep/plugin.h>

static const NspSetting REACH = {"reach_u", NSP_NUMBER, 32, 1, 200, "How far ahead it looks"};

typedef struct State {
    bool is_ducking;
} State;

/* The share of the way that is free for a hull of this height, above what it would step over. */
static float free_share(const NspCall *call, NspVec to, float height_u, NspHit *hit)
{
    const NspBot *bot = call->bot;
    *hit = call->host->sweep(call, bot->feet, to, bot->half_width_u, bot->step_u, height_u);
    return hit->fraction;
}

static void after_think(const NspCall *call)
{
    const NspHost *host = call->host;
    const NspBot *bot = call->bot;
    State *state = call->state;
    NspPoint goal = {0};
    NspHit ceiling;
    NspHit wall;
    const bool was_ducking = state->is_ducking;
    state->is_ducking = false;
    if (!bot->on_ground || bot->jumping || !host->point(call, host->goal(call), &goal)) {
        return;
    }
    const float share =
        (float)call->settings[0] / fmaxf(nsp_plan_distance(bot->feet, goal.position), 1.0f);
    const NspVec ahead = {bot->feet.x + (goal.position.x - bot->feet.x) * share,
                          bot->feet.y + (goal.position.y - bot->feet.y) * share, bot->feet.z};
    if (free_share(call, ahead, bot->height_u, &ceiling) <
            free_share(call, ahead, bot->crouch_height_u, &wall) &&
        (was_ducking || host->act(call, "low_ceiling", &ceiling))) {
        state->is_ducking = true;
        host->press(call, NSP_KEY_CROUCH);
    }
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {
        .stamp = NSP_STAMP,
        .name = "duck",
        .version = "1",
        .help = "master, crouching under whatever stops only a standing body",
        .settings = &REACH,
        .setting_count = 1,
        .state_size = sizeof(State),
        .after_think = after_think,
    };
    return &PLUGIN;
}

/* dtCrowd. Each update starts from where the bodies are, and each body is asked to make the move
 * that its agent made. */
#include "sim/parts/followers/detour/team.h"

extern const NsFollower NS_FOLLOWER_DETOUR_CROWD;

enum {
    ANTICIPATE,
    AVOID,
    SEPARATE,
    SHORTCUTS,
    TOPOLOGY,
    QUALITY,
    BIAS,
    ACCELERATION,
    NEIGHBOUR_RANGE,
    SHORTCUT_RANGE,
    SEPARATION_WEIGHT,
    INTERVAL,
    SETTING_COUNT
};

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ANTICIPATE] = NS_SWITCH("crowd.anticipate_turns", NS_SCOPE_ANY, true,
                             "Swing wide before a corner (DT_CROWD_ANTICIPATE_TURNS)"),
    [AVOID] = NS_SWITCH("crowd.avoidance", NS_SCOPE_ANY, true,
                        "Steer round neighbours and walls (DT_CROWD_OBSTACLE_AVOIDANCE)"),
    [SEPARATE] = NS_SWITCH("crowd.separation", NS_SCOPE_ANY, false,
                           "Keep away from neighbours (DT_CROWD_SEPARATION)"),
    [SHORTCUTS] = NS_SWITCH("crowd.optimise_visibility", NS_SCOPE_ANY, true,
                            "Take a straight way past the next corner (DT_CROWD_OPTIMIZE_VIS)"),
    [TOPOLOGY] = NS_SWITCH("crowd.optimise_topology", NS_SCOPE_ANY, true,
                           "Search for a better start to the corridor (DT_CROWD_OPTIMIZE_TOPO)"),
    [QUALITY] = NS_INTEGER("crowd.avoidance_quality", NS_SCOPE_ANY, 3, 0, 3,
                           "RecastDemo's preset for sampling velocities; 3 samples the most"),
    [BIAS] = NS_NUMBER("crowd.velocity_bias", NS_SCOPE_ANY, 0.5, 0, 1, "",
                       "How far the samples are drawn toward the wanted velocity"),
    [ACCELERATION] = NS_NUMBER("crowd.acceleration_per_s", NS_SCOPE_ANY, 2.286, 0.01, 1000, "",
                               "An agent's acceleration in top speeds a second; 8 m/s² at 3.5 m/s"),
    [NEIGHBOUR_RANGE] = NS_NUMBER("crowd.neighbour_radii", NS_SCOPE_ANY, 12, 1, 100, "",
                                  "How far an agent sees neighbours and walls"),
    [SHORTCUT_RANGE] = NS_NUMBER("crowd.shortcut_radii", NS_SCOPE_ANY, 30, 1, 1000, "",
                                 "How far an agent looks for a straight way"),
    [SEPARATION_WEIGHT] = NS_NUMBER("crowd.separation_weight", NS_SCOPE_ANY, 2, 0, 20, "",
                                    "Strength of separation, if that is on"),
    [INTERVAL] = NS_NUMBER("crowd.interval_s", NS_SCOPE_ANY, 0.05, 0.001, 1, "s",
                           "Time between the crowd's updates, rounded up to whole ticks"),
};

static void *create(const NsPlay *play, NsArena *arena)
{
    const double *values = ns_settings_of(play->settings, &NS_FOLLOWER_DETOUR_CROWD.module);
    const float radius_u = play->profile->agent.half_width_u;
    const NsCrowdSettings settings = {.anticipate_turns = values[ANTICIPATE] != 0,
                                      .avoid = values[AVOID] != 0,
                                      .separate = values[SEPARATE] != 0,
                                      .shortcuts = values[SHORTCUTS] != 0,
                                      .topology = values[TOPOLOGY] != 0,
                                      .acceleration_per_s = (float)values[ACCELERATION],
                                      .neighbour_u = (float)values[NEIGHBOUR_RANGE] * radius_u,
                                      .shortcut_u = (float)values[SHORTCUT_RANGE] * radius_u,
                                      .separation_weight = (float)values[SEPARATION_WEIGHT],
                                      .velocity_bias = (float)values[BIAS],
                                      .quality = (int)values[QUALITY]};
    NsDetourTeam *team = ns_detour_team_create(
        play, arena, ns_detour_crowd_create(arena, play->prepared, play->bot_count, &settings));
    team->bodies = NS_ARENA_NEW(arena, NsCrowdBody, play->bot_count);
    team->update_ticks =
        ns_ticks(play->profile, ns_max((float)values[INTERVAL], play->profile->tick_s));
    return team;
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    const NsDetourTeam *team = state;
    NsDetourBot *self = &team->detour_bots[bot->index];
    const NsVec3 velocity = self->advice.velocity;
    ns_detour_bot_think(self, order);
    if (ns_detour_bot_is_steered(self)) {
        ns_detour_bot_move(self, velocity, team->update_ticks);
    }
}

static void tick(void *state)
{
    const NsDetourTeam *team = state;
    const NsPlay *play = team->play;
    if (play->scene.tick % team->update_ticks != 0) {
        return;
    }
    for (int i = 0; i < play->bot_count; i++) {
        const NsBot *bot = &play->bots[i];
        const bool steered = bot->alive && ns_detour_bot_is_steered(&team->detour_bots[i]);
        if (steered) {
            ns_detour_bot_keep_up(&team->detour_bots[i]);
        }
        team->bodies[i] = (NsCrowdBody){bot->alive, steered, bot->body.position, bot->body.velocity,
                                        ns_top_speed(bot)};
    }
    ns_detour_crowd_update(team->agents, team->bodies,
                           (float)team->update_ticks * play->profile->tick_s);
    for (int i = 0; i < play->bot_count; i++) {
        NsDetourBot *self = &team->detour_bots[i];
        if (team->bodies[i].steered) {
            ns_detour_bot_consult(self);
        }
        if (team->bodies[i].steered && ns_detour_bot_is_steered(self)) {
            ns_detour_bot_move(self, self->advice.velocity, team->update_ticks);
        }
    }
}

const NsFollower NS_FOLLOWER_DETOUR_CROWD = {
    .module = {.name = "detour-crowd",
               .help = "Detour's dtCrowd, with RecastDemo's figures",
               .settings = SETTINGS,
               .setting_count = SETTING_COUNT},
    .controls = NS_CONTROLS_KEYS | NS_CONTROLS_VELOCITY,
    .avoids_bots = true,
    .create = create,
    .think = think,
    .on_death = ns_detour_team_on_death,
    .misfit = ns_detour_misfit,
    .prepare = ns_detour_prepare,
    .release = ns_detour_release,
    .tick = tick,
    .intent = ns_detour_team_intent};

/* The console variables of NEOTOKYO;REBUILD that are settings here. */
#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "nav/base/memory.h"
#include "sim/core/settings/module.h"

static const struct {
    const char *variable, *key;
} VARIABLES[] = {
    {"neo_bot_path_penalty_jump_multiplier", "path.jump_cost"},
    {"neo_bot_path_penalty_ladder_multiplier", "path.ladder_cost"},
    {"neo_bot_path_penalty_exposure_base", "exposure.rifle_cost"},
    {"neo_bot_path_penalty_exposure_pistol", "exposure.pistol_cost"},
    {"neo_bot_path_penalty_exposure_shotgun", "exposure.shotgun_cost"},
    {"neo_bot_path_penalty_exposure_inverse_base_battle_rifle", "exposure.battle_rifle_cost"},
    {"neo_bot_path_penalty_exposure_inverse_base_scoped", "exposure.scoped_cost"},
    {"neo_bot_path_reservation_enable", "path.adds_costs"},
    {"neo_bot_path_reservation_penalty", "path.reservation_cost"},
    {"neo_bot_path_reservation_duration", "path.reservation_s"},
    {"neo_bot_path_reservation_distance", "path.reservation_u"},
    {"neo_bot_path_reservation_friendly_penalty_enable", "path.avoids_teammates"},
    {"neo_bot_path_reservation_avoid_penalty_enable", "path.learns"},
    {"neo_bot_path_reservation_onstuck_penalty", "path.stuck_penalty"},
    {"neo_bot_path_reservation_killed_penalty", "path.death_penalty"},
    {"neo_bot_path_lookahead_range", "follow.skip_ahead_u"},
    {"neo_bot_retreat_to_cover_range", "combat.cover_range_u"},
    {"neo_bot_wait_in_cover_min_time", "combat.cover_wait_min_s"},
    {"neo_bot_wait_in_cover_max_time", "combat.cover_wait_max_s"},
    {"nb_update_frequency", "physics.think_s"},
    {"nb_allow_avoiding", "avoid.enabled"},
    {"nb_allow_climbing", "climb.enabled"},
    {"nb_allow_gap_jumping", "gap.enabled"},
    {"nb_saccade_speed", "view.turn_degrees_per_s"},
    {"nb_head_aim_steady_max_rate", "view.steady_degrees_per_s"},
    {"nb_head_aim_settle_duration", "view.settle_s"},
    {"nb_head_aim_resettle_angle", "view.pause_after_degrees"},
    {"nb_head_aim_resettle_time", "view.pause_s"},
    {"sv_gravity", "physics.gravity_u_per_s2"},
    {"sv_friction", "physics.friction_per_s"},
    {"sv_stopspeed", "physics.stop_speed_u_per_s"},
    {"sv_accelerate", "physics.acceleration_per_s"},
    {"sv_airaccelerate", "physics.air_acceleration_per_s"},
    {"sv_stepsize", "physics.step_u"},
};

const char *ns_key_of_variable(const char *name)
{
    for (int i = 0; i < NS_COUNT_OF(VARIABLES); i++) {
        if (strcasecmp(VARIABLES[i].variable, name) == 0) {
            return VARIABLES[i].key;
        }
    }
    return NULL;
}

const char *ns_variable_of_key(const char *key)
{
    for (int i = 0; i < NS_COUNT_OF(VARIABLES); i++) {
        if (strcmp(VARIABLES[i].key, key) == 0) {
            return VARIABLES[i].variable;
        }
    }
    return NULL;
}

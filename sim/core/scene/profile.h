/* The figures that one bot plays by: its game's clock and physics, its class, and its weapon. */
#ifndef NS_CORE_SCENE_PROFILE_H
#define NS_CORE_SCENE_PROFILE_H

#include "nav/space/agent.h"

typedef enum NsWeaponKind {
    NS_WEAPON_RIFLE,
    NS_WEAPON_PISTOL,
    NS_WEAPON_SHOTGUN,
    NS_WEAPON_BATTLE_RIFLE,
    NS_WEAPON_SCOPED,
    NS_WEAPON_KIND_COUNT
} NsWeaponKind;

/* How the view turns. */
typedef struct NsHead {
    float turn_degrees_per_s, steady_degrees_per_s, settle_s;
    float pause_after_degrees, pause_s;
} NsHead;

typedef struct NsWeapon {
    NsWeaponKind kind;
    int tier;     /* the lowest that has it */
    float damage; /* of each pellet, to the head or chest, before the game's scale */
    float shot_s, reload_s;
    int pellets, clip;
    float speed_factor, range_factor;
    float exposure_cost;  /* added to a step for each area that can see it */
    float seclusion_cost; /* added to a step, divided by that number */
} NsWeapon;

typedef struct NsProfile {
    int tick_us;
    float tick_s; /* the same, rounded for physics */
    int think_ticks;
    float freeze_s, respawn_s;

    float gravity_u_per_s2;
    float friction_per_s, stop_speed_u_per_s;
    float acceleration_per_s, air_acceleration_per_s, air_wish_max_u_per_s;
    bool analog_moves;    /* bots ask for any direction and speed, not one of eight keys */
    bool steps_in_air;    /* an airborne body gets onto what is a step above its feet */
    bool crouch_jumps;    /* bots crouch whenever they are in the air */
    bool source_movement; /* the walker has that engine's ways of jumping and standing up */
    float backward_factor, crouch_factor, speed_floor_u_per_s;
    float ladder_speed_u_per_s;
    float safe_landing_u_per_s, landing_damage_s_per_u;
    float landing_damage;                            /* added for any landing that is not safe */
    float hard_landing_u_per_s, hard_landing_damage; /* which takes the place of that */
    float pushable_kg;

    NsAgent agent;
    NsHead head;
    float eye_u, crouch_eye_u;
    float jump_u_per_s, air_crouch_lift_u;
    float jump_slow_s, jump_slow_per_s, jump_slow_floor_u_per_s;
    float normal_u_per_s, sprint_u_per_s, run_u_per_s;
    float sprint_s;
    bool leaps;               /* when it jumps at a sprint */
    float air_friction_per_s; /* on what plan speed it has over its normal one */
    float health, mass_kg;
    float drowning_damage, drowning_step, drowning_max; /* the first hit, its growth, its limit */

    NsWeapon weapon;
    float damage_scale, ghost_speed_factor, ghost_air_friction_per_s;
} NsProfile;

/* The referee keeps a fixed number of thinks, which must span its longest window. */
enum { NS_THINK_MIN_US = 40000 };

/* The first whole number of ticks that lasts `seconds`. */
static inline int ns_ticks(const NsProfile *profile, float seconds)
{
    return (int)((double)seconds * 1e6 / profile->tick_us + 0.99);
}

/* Likewise, of thinks. */
static inline int ns_thinks(const NsProfile *profile, float seconds)
{
    return (ns_ticks(profile, seconds) + profile->think_ticks - 1) / profile->think_ticks;
}

static inline float ns_think_s(const NsProfile *profile)
{
    return profile->tick_s * (float)profile->think_ticks;
}

static inline double ns_seconds(const NsProfile *profile, long long ticks)
{
    return (double)(ticks * profile->tick_us) / 1e6;
}

#endif

#include "sim/core/adjustments.h"

#include <stddef.h>

#include "nav/base/memory.h"

/* Each row: the key, the profile's member, the range, the unit and the meaning. */
#define FIGURES(ROW)                                                                               \
    ROW("physics.gravity_u_per_s2", gravity_u_per_s2, 50, 10000, "u/s2", "Gravity")                \
    ROW("physics.friction_per_s", friction_per_s, 0, 20, "/s", "Friction on the ground")           \
    ROW("physics.stop_speed_u_per_s", stop_speed_u_per_s, 0, 1000, "u/s",                          \
        "Speed under which friction gets no weaker")                                               \
    ROW("physics.acceleration_per_s", acceleration_per_s, 1, 100, "/s",                            \
        "Acceleration on the ground, in top speeds")                                               \
    ROW("physics.air_acceleration_per_s", air_acceleration_per_s, 0, 10000, "/s",                  \
        "Acceleration in the air, in top speeds")                                                  \
    ROW("physics.step_u", agent.step_u, 9, 32, "u",                                                \
        "The highest step; it is kept under the crouched height and the highest jump")             \
    ROW("view.turn_degrees_per_s", head.turn_degrees_per_s, 10, 10000, "deg/s",                    \
        "The fastest that a walker's view turns")                                                  \
    ROW("view.steady_degrees_per_s", head.steady_degrees_per_s, 0, 10000, "deg/s",                 \
        "The rate of turn under which the view is steady")                                         \
    ROW("view.settle_s", head.settle_s, 0, 10, "s",                                                \
        "How long the view must be steady before it takes another target")                         \
    ROW("view.pause_after_degrees", head.pause_after_degrees, 1, 3600, "deg",                      \
        "How far the view turns before it pauses")                                                 \
    ROW("view.pause_s", head.pause_s, 0, 10, "s", "The length of that pause")

#define AS_SETTING(key, member, low, high, unit, help)                                             \
    NS_NUMBER(key, NS_SCOPE_ANY, NS_AS_IN_PROFILE, low, high, unit, help),
#define AS_OFFSET(key, member, ...) offsetof(NsProfile, member),
#define EXPOSURE(key, help) AS_SETTING("exposure." key, , 0, 1e6, "", help)

static const size_t OFFSETS[] = {FIGURES(AS_OFFSET)};

enum { FIRST_EXPOSURE = NS_COUNT_OF(OFFSETS), THINK = FIRST_EXPOSURE + NS_WEAPON_KIND_COUNT };

/* clang-format off */
static const NsSetting SETTINGS[THINK + 1] = {
    FIGURES(AS_SETTING)
    EXPOSURE("rifle_cost", "What master adds to a step for each area that sees it, with a rifle")
    EXPOSURE("pistol_cost", "The same with a pistol or a submachine gun")
    EXPOSURE("shotgun_cost", "The same with a shotgun")
    EXPOSURE("battle_rifle_cost", "What it adds with a battle rifle, divided by those areas")
    EXPOSURE("scoped_cost", "The same with a scoped weapon")
    NS_NUMBER("physics.think_s", NS_SCOPE_SCENARIO, NS_AS_IN_PROFILE, NS_THINK_MIN_US / 1e6, 0.25,
              "s", "Time between a bot's thinks, which is rounded up to whole ticks")};
/* clang-format on */

const NsModule NS_ADJUSTMENTS = {.name = "profile",
                                 .help = "Changes to the profile's figures",
                                 .settings = SETTINGS,
                                 .setting_count = NS_COUNT_OF(SETTINGS)};

NsProfile ns_profile_adjusted(NsProfile profile, const NsSettings *settings)
{
    const double *values = ns_settings_of(settings, &NS_ADJUSTMENTS);
    const float own_step_u = profile.agent.step_u;
    for (int i = 0; i < FIRST_EXPOSURE; i++) {
        if (values[i] != NS_AS_IN_PROFILE) {
            *(float *)((char *)&profile + OFFSETS[i]) = (float)values[i];
        }
    }
    NsAgent *agent = &profile.agent;
    const float room_u = ns_min(agent->crouch_height_u, agent->max_jump_u) - 1.0f;
    agent->step_u = ns_min(agent->step_u, ns_max(room_u, own_step_u));
    NsWeapon *weapon = &profile.weapon;
    const double exposure = values[FIRST_EXPOSURE + (int)weapon->kind];
    if (exposure != NS_AS_IN_PROFILE) {
        *(weapon->kind >= NS_WEAPON_BATTLE_RIFLE ? &weapon->seclusion_cost
                                                 : &weapon->exposure_cost) = (float)exposure;
    }
    if (values[THINK] != NS_AS_IN_PROFILE) {
        profile.think_ticks = ns_ticks(&profile, (float)values[THINK]);
    }
    return profile;
}

bool ns_exposure_differs(const NsSettings *one, const NsSettings *other)
{
    bool differs = false;
    for (int i = FIRST_EXPOSURE; i < THINK; i++) {
        differs |=
            ns_settings_of(one, &NS_ADJUSTMENTS)[i] != ns_settings_of(other, &NS_ADJUSTMENTS)[i];
    }
    return differs;
}

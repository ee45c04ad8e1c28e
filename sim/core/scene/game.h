/* A game's figures, read from a profile file: its physics, classes and weapons.
 *
 * A whole profile has every key of profiles/neo.json, but for juggernaut and the optional keys
 * below. Any other gives only what differs from another, as profiles.h describes. A think may last
 * 0.25 s at most. Meshes are baked, and worlds inferred, for the first class.
 *
 * At the top:
 *   unit_u (1)                    the length in u of the game's own unit, such as a metre
 *   fit_bake (false)              a model's cells follow from the body, and are not RecastDemo's
 *   console (source)              quake3 adds a setviewpos line to each spot
 *   tiers                         the names of the tiers, for reports
 * In physics:
 *   source_movement (false)       as in Source: sprint works crouched and returns half as fast as
 *                                 it is spent, standing up takes 0.2 s, a standing jump starts
 *                                 half a tick of gravity short, and air control is a quarter
 *                                 while rising slowly
 *   air_acceleration_per_s        by default, as on the ground
 *   analog_moves (false)          bots move in any direction at any speed, and not by keys
 *   steps_in_air (false)          a falling body gets onto a ledge within a step of its feet
 *   crouch_jumps (true)           bots crouch in the air
 *   landing_damage (0)            added for any landing over safe_landing_u_per_s
 *   hard_landing_damage           takes its place over hard_landing_u_per_s
 *   ghost_air_friction_per_s (0)  air friction for whoever carries the ghost
 * In a class:
 *   air_friction_per_s (0)        how fast speed above the normal is lost in the air
 *   leaps (false)                 a jump at a sprint adds the top speed, and costs energy
 *   drowning_damage (4), drowning_step (2), drowning_max (15)
 *                                 the first hit, what each further one adds, and the most
 * In a weapon:
 *   kind (rifle)                  or pistol, shotgun, battle_rifle or scoped: which exposure
 *                                 cost it pays */
#ifndef NS_CORE_SCENE_GAME_H
#define NS_CORE_SCENE_GAME_H

#include "nav/base/json.h"
#include "sim/core/scene/profile.h"

enum { NS_CLASSES_MAX = 8, NS_WEAPONS_MAX = 32, NS_TIER_COUNT = 4 };

typedef struct NsGame {
    NsProfile classes[NS_CLASSES_MAX]; /* each with the first weapon */
    NsWeapon weapons[NS_WEAPONS_MAX];  /* by rising tier */
    NsProfile juggernaut;
    int class_count, weapon_count;
    bool has_juggernaut;
} NsGame;

/* `object` is a whole profile, whose top keys have been checked. */
void ns_game_read(NsGame *game, NsJson *json, const cJSON *object);

typedef enum NsGamePart { NS_GAME_PHYSICS, NS_GAME_CLASS, NS_GAME_WEAPON } NsGamePart;

/* Checks the keys that `object` has, and returns whether it has all the required ones. */
bool ns_game_check_part(NsJson *json, const cJSON *object, NsGamePart part);

/* Who maps are loaded for: the first class, with the best jump of any. */
NsAgent ns_game_map_agent(const NsGame *game);

/* Makes `common` no smaller than `other`, and no more agile. */
void ns_profile_include(NsProfile *common, const NsProfile *other);

#endif

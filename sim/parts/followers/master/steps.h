/* The steps of one update, in the order that master.c takes them. Those from the ladder to Avoid
 * need a valid path, and any of them may end the update by invalidating it.
 *
 * Where master departs from the game: a route of over 256 points keeps its beginning, and is
 * planned again from its end. A prop detour keeps its rejoin spot while it searches again, and
 * ends early once no prop is in the way. A baked mesh has no exposure cost. A ladder is climbed
 * straight, from when the head reaches its foot, so a bot jumps for one that hangs.
 *
 * It has no way round a player because the game has none. CNEOBotLocomotion::IsEntityTraversable
 * lets the side probes pass players, no behaviour's IsHindrance makes PathFollower::FindBlocker
 * wait, AvoidBumpingFriends acts only on a bot that holds no key, and CNEOBot::AvoidPlayers is
 * compiled out. Only the stuck monitor's jump and sidestep are left. */
#ifndef NS_PARTS_FOLLOWERS_MASTER_STEPS_H
#define NS_PARTS_FOLLOWERS_MASTER_STEPS_H

#include "sim/core/intent.h"
#include "sim/core/trace.h"
#include "sim/parts/followers/master/state.h"

/* Computes a path if the order needs one. */
void ns_master_plan(NsMasterBot *self);
void ns_master_release_reservations(NsMasterBot *self);

/* True while the bot is in the air on a flight. It needs no path, and orders wait for it. */
bool ns_master_fly(NsMasterBot *self);

/* True if the goal is the start of a flight, and near enough for this to have steered. */
bool ns_master_take_off(NsMasterBot *self);

/* True while the ladder behaviour has the bot. */
bool ns_master_ladder(NsMasterBot *self);

/* The goal test and skip-ahead. */
void ns_master_progress(NsMasterBot *self);

/* True if it has stopped to shoot a breakable that is in the way. */
bool ns_master_clear_breakable(NsMasterBot *self);

void ns_master_prop_detour(NsMasterBot *self);

/* Climbs a ledge, else jumps a gap. `heading` is toward the goal, or a climb's landing. */
void ns_master_jumps(NsMasterBot *self, NsVec3 heading);

/* Finds a spot just onto a ledge ahead. With `props_only`, the ledge must be a movable prop. */
bool ns_master_find_ledge(const NsMasterBot *self, NsVec3 heading, bool props_only, NsVec3 *ledge);

void ns_master_landing_check(NsMasterBot *self);
void ns_master_high_goal_check(NsMasterBot *self);

/* Calls each rule that has this hook. */
void ns_master_run_hook(NsMasterBot *self, NsHook hook);

/* Where to steer instead of `target`. */
NsVec3 ns_master_avoid(NsMasterBot *self, NsVec3 target);

/* Jumps in progress, crouching, and the stuck monitor. These run with or without a path. */
void ns_master_locomotion(NsMasterBot *self);

/* True if it moved the bot, which going straight for `target` would take off the floor. */
bool ns_master_mind_ledge(NsMasterBot *self, NsVec3 target);

/* For observers. */
float ns_master_added_cost(const void *planner, int area);
NsIntent ns_master_intent(const void *state, const NsBot *bot);
void ns_master_trace(const void *state, const NsBot *bot, NsTraceLine *line);

#endif

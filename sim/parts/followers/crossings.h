/* What all followers do alike on a ladder, in the air between two points, in water and on lifts.
 *
 * A swimmer plans along the bed, and treads water if it has nowhere to go. On a Source map's own
 * .nav there are no swim or ride links unless an overlay adds them, and master takes swimming
 * for being in the air, as the game's bots do. A plug-in follower does not think while it
 * crosses, and then finds its path dropped. Funnel followers and discs take neither kind of
 * link, but do swim from one ramp to another. */
#ifndef NS_PARTS_FOLLOWERS_CROSSINGS_H
#define NS_PARTS_FOLLOWERS_CROSSINGS_H

#include "sim/core/play.h"

/* A bot that has not landed by then is sliding or wedged, and goes back to its path. */
#define NS_FLIGHT_MAX_S 6.0f

/* Sets the input that climbs the link's ladder, and steps off into the area at its end. */
static inline void ns_hold_rungs(NsInput *input, const NsMesh *mesh, const NsLink *link)
{
    const float exit_depth_u = 2.0f;
    const NsArea *exit = ns_mesh_area(mesh, link->to);
    input->keys |= NS_KEY_CLIMB;
    input->ladder_column = mesh->ladders.items[link->ladder].column;
    input->ladder_foot_z = mesh->ladders.items[link->ladder].bottom.z;
    const NsVec3 edge = ns_area_nearest(exit, input->ladder_column);
    input->ladder_exit = ns_along(edge, ns_heading(edge, exit->centre), exit_depth_u);
}

/* Where the links that leave from a jump pad start. */
static inline NsBox ns_pad_surround(const NsTrigger *pad)
{
    return ns_box_grown(pad->volume.bounds, NS_TRIGGER_MARGIN_U, NS_TRIGGER_MARGIN_U);
}

static inline bool ns_link_leaves_pad(const NsLink *link, const NsTrigger *pad)
{
    return link->kind == NS_LINK_JUMP_PAD && ns_box_contains(ns_pad_surround(pad), link->portal[0]);
}

/* Until a body comes down through a height `rise_u` above it or, if it never gets there, tops out.
 * It is at least a think. */
static inline float ns_time_to_land_s(const NsProfile *profile, float up_u_per_s, float rise_u)
{
    const float gravity = profile->gravity_u_per_s2;
    const float down_u_per_s = sqrtf(ns_max(up_u_per_s * up_u_per_s - 2 * gravity * rise_u, 0.0f));
    return ns_max((up_u_per_s + down_u_per_s) / gravity, ns_think_s(profile));
}

/* Call it after steering, on each think. It keeps a swimmer's head above water, unless the way to
 * `target` leads under something, or the order, which may be NULL, sends it to the bed here. */
void ns_mind_depth(const NsPlay *play, const NsBot *bot, NsVec3 target, const NsOrder *order);

typedef enum NsRideStage { NS_RIDE_WAIT, NS_RIDE_ABOARD, NS_RIDE_LEAVE } NsRideStage;

/* A swim or a ride that is under way. */
typedef struct NsTransit {
    const NsLink *link; /* NULL if there is none */
    NsRideStage stage;
    int give_up_tick;
} NsTransit;

/* Whether the link is a swim or a ride, and the bot is near enough to begin it. */
bool ns_transit_is_near(const NsPlay *play, const NsBot *bot, const NsLink *link);

NsTransit ns_transit_begin(const NsPlay *play, const NsBot *bot, const NsLink *link);

/* Sets the bot's input, which has no move while it waits. False once it is over, well or
 * badly; the bot should then plan again. One that has waited in vain is recorded as stuck. */
bool ns_transit_steer(NsTransit *transit, const NsPlay *play, const NsBot *bot);

/* A new order must wait for this. */
static inline bool ns_transit_is_aboard(const NsTransit *transit)
{
    return transit->link != NULL && transit->stage != NS_RIDE_WAIT;
}

#endif

/* What every kind of body has, and the input that moves it. */
#ifndef NS_CORE_BODY_H
#define NS_CORE_BODY_H

#include "nav/space/flat_patch.h"
#include "sim/core/scene/scene.h"

/* A body can take hold of a ladder from this far off its column. */
#define NS_LADDER_REACH_U 25.0f

enum { NS_NO_TRIGGER = -1 };

/* How deep a body is in a liquid. */
enum { NS_WADING = 1, NS_SWIMMING = 2, NS_UNDER_WATER = 3 };

enum NsKey {
    NS_KEY_FORWARD = 1 << 0,
    NS_KEY_BACK = 1 << 1,
    NS_KEY_LEFT = 1 << 2,
    NS_KEY_RIGHT = 1 << 3,
    NS_KEY_JUMP = 1 << 4,
    NS_KEY_CROUCH = 1 << 5,
    NS_KEY_SPRINT = 1 << 6,
    NS_KEY_CLIMB = 1 << 7,
    NS_MOVE_KEYS = NS_KEY_FORWARD | NS_KEY_BACK | NS_KEY_LEFT | NS_KEY_RIGHT,
};

/* For a body that is driven. */
typedef struct NsControls {
    float throttle; /* from -1, which brakes and then reverses, to 1 */
    /* The driver aims, as with a mouse: the wheels turn toward this 2D direction, as far and as
     * fast as they can. In reverse they still turn to that side of the nose. Zero is straight on.
     */
    NsVec3 aim;
    bool turbo;
} NsControls;

/* A Quake III player's input. */
typedef struct NsPlayerCommand {
    int8_t forward, right,
        up;             /* up to NS_COMMAND_FULL each way; up also jumps, and down crouches */
    int16_t pitch, yaw; /* a positive pitch looks down */
} NsPlayerCommand;

#define NS_COMMAND_FULL 127.0f
#define NS_RADIANS_PER_COMMAND_ANGLE (M_PI / 32768)

/* Held from one think to the next. */
typedef struct NsInput {
    unsigned keys;
    NsVec3 move;                       /* analog, in 2D and at most 1 long; the keys add to it */
    float rise;                        /* of a swimmer, from -1 for a dive to 1 */
    NsVec3 leap;                       /* unless zero, the 2D velocity that a jump sets */
    NsVec3 ladder_column, ladder_exit; /* what NS_KEY_CLIMB climbs, and where to get off */
    float ladder_foot_z;               /* below which it has no rungs */
    NsControls controls;
    NsPlayerCommand command;
    NsVec3 shot; /* unless zero, the direction in which it shoots at a button or a door */
} NsInput;

typedef struct NsBody {
    const NsProfile *profile;
    NsVec3 position, velocity; /* of the feet */
    int body;                  /* its number in the scene */
    bool on_ground, on_steep, crouched, on_ladder;
    bool jump_held, climb_spent, sprint_spent;
    bool water_jumping;
    bool carries_ghost; /* and so cannot sprint */
    int water_level;
    const NsLiquid *liquid; /* at its feet, or NULL */
    float speed_factor;     /* from what it carries */
    float jump_slow_left_s, sprint_used_s;
    float standing_up_s;   /* so far */
    float energy_used;     /* by leaps */
    float landing_u_per_s; /* on the tick that it lands; otherwise 0 */
    float glide_left_s;    /* without friction */
    int blocker, blocked_tick;
    int trigger, triggered_tick; /* the last of the map's to act on it, or NS_NO_TRIGGER */
    NsFlatPatch flat_patch;
    NsNearby nearby;
} NsBody;

/* Whichever of the eight directions, relative to `facing`, is taken for going toward `heading`. */
unsigned ns_keys_toward(NsVec3 facing, NsVec3 heading);

/* `feet` is a free place on the ground. */
void ns_body_place(NsBody *body, NsScene *scene, const NsProfile *profile, int number, NsVec3 feet);

/* Throws the body from `feet`, a free place. */
void ns_body_launch(NsBody *body, NsScene *scene, NsVec3 feet, NsVec3 velocity, float glide_s);

/* Sets its `water_level` and `liquid`. */
void ns_body_find_water(NsBody *body, const NsScene *scene);

static inline bool ns_body_swims(const NsBody *body)
{
    return body->water_level >= NS_SWIMMING;
}

static inline NsVec3 ns_body_eye(const NsBody *body)
{
    const NsProfile *profile = body->profile;
    return ns_raised(body->position, body->crouched ? profile->crouch_eye_u : profile->eye_u);
}

static inline NsBox ns_body_box(const NsBody *body)
{
    return ns_box_moved(ns_agent_hull(&body->profile->agent, body->crouched), body->position);
}

#endif

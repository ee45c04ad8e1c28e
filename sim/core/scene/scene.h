/* What a body can run into in one match: the shared world, and this match's moving solids, props
 * and bodies. */
#ifndef NS_CORE_SCENE_SCENE_H
#define NS_CORE_SCENE_SCENE_H

#include "nav/base/box_set.h"
#include "nav/map/map.h"
#include "nav/space/nearby.h"
#include "sim/core/scene/buckets.h"
#include "sim/core/scene/profile.h"

enum { NS_NO_PROP = -1 };

typedef struct NsPropState {
    NsVec3 position;
    NsVec3 velocity; /* of its last push */
    int pushed_tick;
} NsPropState;

/* Some of the world's shapes, which an entity slides, or swaps for others. */
typedef struct NsMovingSolid {
    NsVolume volume;
    NsVec3 offset;
    bool stops_box_probes; /* it always stops bodies, lines of sight and the probe for a gap */
    bool is_breakable;
} NsMovingSolid;

typedef struct NsMovingSolids {
    NsMovingSolid *items;
    int count;
    int breakable_count; /* of those that are still whole */
    NsBoxSet bounds;
} NsMovingSolids;

/* Is shown the probes that followers make as they think. */
typedef struct NsProbeObserver {
    void (*see)(void *context, int bot, const NsSweep *probe, NsHit hit);
    void *context;
} NsProbeObserver;

/* A hit's `solid` numbers the world's solids, then the props, then the bodies. */
typedef struct NsScene {
    const NsWorld *world;
    const NsProfile *profile; /* for what all classes share */
    const NsProp *props;
    NsPropState *prop_states;
    NsBox *boxes; /* the props, then the bodies; a dead body's is empty */
    NsMovingSolids moving;
    const NsLiquid *liquids;
    NsBoxSet liquid_set;
    int prop_count;
    const uint8_t *blocked_teams; /* by area, a bit for each; NULL if none is ever blocked */
    NsBoxSet prop_set;
    NsBoxSet body_set; /* empty if there are so many that the buckets are quicker */
    NsBuckets buckets; /* the bodies, by a corner of their boxes */
    NsBlocker *blockers;
    int *influence_ticks; /* by body: one more than that of its last influence */
    float widest_body_u;
    bool bodies_collide;
    bool bodies_are_round;     /* which are round against all else, and keep apart by themselves */
    bool bodies_are_cylinders; /* round ones whose sweeps are exact */
    int tick;
    const NsProbeObserver *probe_observer; /* NULL in ordinary runs */
    const int *prober;                     /* the bot whose follower is thinking, or NULL */
} NsScene;

/* Borrows `world`, `profile` and `props`. Bodies start absent. */
NsScene ns_scene_make(NsArena *arena, const NsWorld *world, const NsProfile *profile,
                      const NsProp *props, int prop_count, int body_count);

void ns_scene_set_body(NsScene *scene, int body, NsBox box);

/* The body, or its bot, changes something that other bots depend on, or is in the way of a change:
 * a prop, a door, a cost that they all learn, the end of the match. Too many notes only cost time.
 */
static inline void ns_scene_note_influence(const NsScene *scene, int body)
{
    scene->influence_ticks[body] = scene->tick + 1;
}

/* Makes room for more, and returns the number of the first. Each must then be set. */
int ns_scene_add_moving(NsScene *scene, NsArena *arena, int count);
void ns_scene_set_moving(NsScene *scene, int index, NsMovingSolid solid);

/* Replaces `hit` if the sweep meets a moving solid sooner. */
void ns_scene_sweep_moving(const NsScene *scene, const NsSweep *sweep, NsHit *hit);

/* Whether `solid` is part of something that a bot can break. */
bool ns_scene_is_breakable(const NsScene *scene, int solid);

static inline bool ns_scene_is_blocked(const NsScene *scene, int area, int team)
{
    return scene->blocked_teams != NULL && (scene->blocked_teams[area] >> team & 1u) != 0;
}

/* Borrows them. */
void ns_scene_add_liquids(NsScene *scene, NsArena *arena, const NsLiquid *liquids, int count);

/* The worst that holds `point`, or NULL. */
const NsLiquid *ns_scene_liquid_at(const NsScene *scene, NsVec3 point);

/* Counts the bodies whose boxes overlap `box`. The list lasts until the next move or search. */
int ns_scene_bodies_in(const NsScene *scene, NsBox box, const int **bodies);

/* Whether `box` holds no moving solid, no prop and, where they collide, no body but `body`. */
bool ns_scene_is_vacant(const NsScene *scene, int body, NsBox box);

static inline int ns_scene_solid_of_body(const NsScene *scene, int body)
{
    return scene->world->infos.count + scene->prop_count + body;
}

/* A probe: stopped by the world and by props, never by bodies. See also NsMovingSolid. */
NsHit ns_scene_probe(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to);

/* Stopped by all that stops a body, the doors that probes pass included, but never by bodies. */
NsHit ns_scene_sweep_solids(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to);

/* Whether a probe is stopped, for less. `last` is one likely blocker, as for ns_world_blocks. */
bool ns_scene_blocks(const NsScene *scene, NsBlocker *last, NsBox hull, NsVec3 from, NsVec3 to);

/* The same for a line of sight, with several likely blockers. */
bool ns_scene_hides(const NsScene *scene, NsBlocker *likely, int count, NsVec3 from, NsVec3 to);

/* Whether a probe by `hull` is stopped, and one that reaches only to `lower_top_u` is not. */
bool ns_scene_blocks_only_top(const NsScene *scene, NsBox hull, float lower_top_u, NsVec3 from,
                              NsVec3 to);

/* A `last` that all probes to about this place can share. */
NsBlocker *ns_scene_blocker_at(const NsScene *scene, NsVec3 place);

/* A move by `body`: stopped by other bodies too, where they collide. */
NsHit ns_scene_move(const NsScene *scene, int body, NsNearby *nearby, NsBox hull, NsVec3 from,
                    NsVec3 to);

/* The same, for a hull of any size. */
NsHit ns_scene_feel(const NsScene *scene, int body, const NsSweep *sweep);

bool ns_scene_is_ground(const NsScene *scene, NsHit hit);

/* The prop that `solid` is, or NS_NO_PROP. */
int ns_scene_prop_of(const NsScene *scene, int solid);

/* What the world knows of `solid`; NULL for a prop, a body or nothing. */
const NsSolidInfo *ns_scene_info_of(const NsScene *scene, int solid);

bool ns_scene_is_pushable(const NsScene *scene, int prop);

/* Slides a prop along the ground for one tick. It stays put at walls, bodies and ledges. */
bool ns_scene_push(NsScene *scene, int prop, NsVec3 velocity);

#endif

/* What a Q3Rally map holds for cars, for all of its variants at once. Every `place` is the file,
 * the line and the entity, for messages. */
#ifndef NS_FORMATS_TRACK_H
#define NS_FORMATS_TRACK_H

#include "nav/world/world.h"

/* A variant is twice the track's length (0 short, 1 medium, 2 long), plus 1 if it is reversed. A
 * set of them has a bit for each. */
enum { NS_VARIANT_COUNT = 6, NS_EVERY_VARIANT = (1 << NS_VARIANT_COUNT) - 1 };

static inline bool ns_variant_is_reversed(int variant)
{
    return variant % 2 == 1;
}

static inline bool ns_variant_is_in(unsigned variants, int variant)
{
    return (variants >> variant & 1u) != 0;
}

/* "short", "short-reversed", "medium" and so on, ending with NULL. */
extern const char *const NS_VARIANT_NAMES[NS_VARIANT_COUNT + 1];

typedef struct NsPathNode {
    NsVec3 position;
    int path_id, order;
    float width_u;
    float target_u_per_s; /* negative for automatic */
    unsigned variants;
    const char *place;
} NsPathNode;

typedef NS_LIST(NsPathNode) NsPathNodeList;

typedef enum NsCheckpointKind {
    NS_CHECKPOINT_PLAIN,
    NS_CHECKPOINT_START_FINISH,
    NS_CHECKPOINT_SPRINT_START,
    NS_CHECKPOINT_SPRINT_FINISH,
} NsCheckpointKind;

typedef struct NsCheckpoint {
    NsCheckpointKind kind;
    int number; /* of a checkpoint, in a forward race */
    int laps;   /* of the start and finish; 0 if it does not say */
    NsVolume volume;
    unsigned variants;
    const char *place;
} NsCheckpoint;

/* A place on the starting grid, or at a team's kick-off. */
typedef struct NsSlot {
    NsVec3 position; /* on or above the floor */
    NsVec3 facing;   /* in plan, 1 long */
    int number;      /* 0 if it has none */
    int team;        /* 0 red, 1 blue, or NS_ANY_TEAM on a grid */
    unsigned variants;
    const char *place;
} NsSlot;

typedef enum NsPickupKind { NS_PICKUP_TURBO, NS_PICKUP_FUEL } NsPickupKind;

typedef struct NsPickup {
    NsPickupKind kind;
    NsVec3 position;
    float amount; /* seconds of turbo, or fuel */
    float respawn_s;
} NsPickup;

typedef struct NsFuelZone {
    NsVolume volume;
    float rate_per_s, fill_max;
} NsFuelZone;

typedef struct NsGoalMouth {
    NsVolume volume;
    int team; /* that defends it */
    const char *place;
} NsGoalMouth;

typedef struct NsTrack {
    NsPathNodeList nodes;
    NS_LIST(NsPathNodeList) other_nodes; /* of arms' route files, numbered as other meshes are */
    NS_LIST(NsCheckpoint) checkpoints;
    NS_LIST(NsSlot) slots;
    NS_LIST(NsPickup) pickups;
    NS_LIST(NsFuelZone) fuel_zones;
    NS_LIST(NsGoalMouth) goals;
    bool has_ball;
    NsVec3 ball; /* its centre at a kick-off */
} NsTrack;

void ns_track_free(NsTrack *track);

#endif

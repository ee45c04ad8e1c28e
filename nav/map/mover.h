/* Movers: solids that slide without turning, and what sets them going. */
#ifndef NS_MAP_MOVER_H
#define NS_MAP_MOVER_H

#include "nav/space/world.h"

enum { NS_NO_MOVER = -1, NS_MOVERS_MAX = 1024 };

typedef enum NsMoverKind {
    /* These three go from `rest` to `end` when they are used, wait, and come back. */
    NS_MOVER_DOOR,
    NS_MOVER_LIFT,    /* it stays at the end while anyone is on it */
    NS_MOVER_BUTTON,  /* a touch uses it */
    NS_MOVER_BOBBING, /* it swings about `rest`, as far as `end` each way */
    NS_MOVER_TRAIN,
} NsMoverKind;

/* The leader of a team that is used when something else fires. */
typedef struct NsTarget {
    int mover;
    float delay_s;
} NsTarget;

typedef struct NsTargets {
    const NsTarget *items;
    int count;
} NsTargets;

/* A corner of a train's track. */
typedef struct NsTrainCorner {
    NsVec3 offset;
    float wait_s, onward_u_per_s;
    int next; /* -1 where the track ends */
} NsTrainCorner;

typedef struct NsMover {
    NsMoverKind kind;
    const char *name;
    int model;        /* by which an AAS knows it; 0 if it has none */
    NsVolume volume;  /* where it is drawn. Its solids are in no layer of the world */
    NsBox bounds;     /* of all that is drawn there */
    NsVec3 rest, end; /* from there */
    float travel_s;   /* one way; a whole swing of one that bobs */
    float wait_s;
    float phase;         /* of a swing, from 0 to 1 */
    float damage;        /* on each tick, to a body that is in its way */
    bool crushes;        /* it does not turn back for one */
    bool is_shot;        /* a shot uses it */
    bool finishes_trips; /* it goes there and back, whoever calls it or rides it */
    bool is_wired;       /* only the map's wiring moves it, whatever its trigger and wait */
    bool passes_probes;  /* those that are boxes, wherever it is */
    bool starts_at_end;
    NsBox trigger;                /* a body in this uses it; may be empty */
    int leader;                   /* of the team that moves as one; itself if it is alone */
    NsTargets targets;            /* fired when it gets to the end */
    const NsTrainCorner *corners; /* it starts at the first */
} NsMover;

/* A volume that fires when a body is in it. */
typedef struct NsSwitch {
    const char *name;
    NsVolume volume;
    float wait_s; /* before it can fire again; infinite for never */
    NsTargets targets;
} NsSwitch;

static inline bool ns_targets_include(NsTargets targets, int mover)
{
    for (int i = 0; i < targets.count; i++) {
        if (targets.items[i].mover == mover) {
            return true;
        }
    }
    return false;
}

#endif

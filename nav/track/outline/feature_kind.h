/* The kinds of thing that a map's drawings show, and their outlines. */
#ifndef NS_TRACK_OUTLINE_FEATURE_KIND_H
#define NS_TRACK_OUTLINE_FEATURE_KIND_H

#include "nav/base/vec.h"

/* Stored results hold these numbers. */
typedef enum NsFeatureKind {
    NS_FEATURE_WALL,
    NS_FEATURE_CHECKPOINT,
    NS_FEATURE_FINISH,
    NS_FEATURE_RED_GOAL,
    NS_FEATURE_BLUE_GOAL,
    NS_FEATURE_WATER,
    NS_FEATURE_HAZARD,
    NS_FEATURE_HEALING,
    NS_FEATURE_DOOR,
    NS_FEATURE_OPEN_DOOR,
    NS_FEATURE_LIFT,
    NS_FEATURE_TRAVEL, /* where a mover goes */
    NS_FEATURE_BUTTON,
    NS_FEATURE_JUMP_PAD,
    NS_FEATURE_TELEPORTER,
    /* Results leave out the rest. */
    NS_FEATURE_STORED_KINDS,
    NS_FEATURE_SWITCH = NS_FEATURE_STORED_KINDS,
    NS_FEATURE_DERIVED_CHECKPOINT,
    NS_FEATURE_PROP,
    NS_FEATURE_LADDER,
    NS_FEATURE_ITEM,
    NS_FEATURE_TURBO,
    NS_FEATURE_FUEL,
    NS_FEATURE_SPAWN,
    NS_FEATURE_SPAWN_TEAM_0,
    NS_FEATURE_SPAWN_TEAM_1,
    NS_FEATURE_GHOST,
    NS_FEATURE_CAPTURE,
    NS_FEATURE_GOAL,
    NS_FEATURE_JUGGERNAUT,
    NS_FEATURE_KINDS,
} NsFeatureKind;

/* A convex piece, seen from above. Its first corner is at the top of the whole feature, and the
 * others at the bottom. */
typedef struct NsOutline {
    NsFeatureKind kind;
    const NsVec3 *corners;
    int corner_count;
} NsOutline;

#endif

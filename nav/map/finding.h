/* A fault that a check has found in a mesh, or between a mesh and its world. */
#ifndef NS_MAP_FINDING_H
#define NS_MAP_FINDING_H

#include "nav/base/memory.h"
#include "nav/map/area.h"

typedef enum NsFindingKind {
    NS_FINDING_ISLAND,      /* areas with no way to or from the reachable set */
    NS_FINDING_TRAP,        /* areas that can be entered from it, with no way back */
    NS_FINDING_NO_WAY_IN,   /* areas that lead to it, but cannot be got to */
    NS_FINDING_FLOATING,    /* there is no floor under `area` */
    NS_FINDING_NO_FIT,      /* the hull cannot stand on it or, in an inferred world, on a part */
    NS_FINDING_FAILED_LINK, /* a bot that is sent from `area` to `other` does not get there */
    /* These three are of inferred worlds. */
    NS_FINDING_CLOSED_LINK, /* the hull cannot follow the link from `area` to `other` */
    NS_FINDING_OPEN_WAY,    /* it gets from `area` to `other`, which no nearby links join */
    NS_FINDING_NO_FLOOR,    /* it gets from `area` to where there is no floor at all */
    NS_FINDING_SHUT_DOOR,   /* in any world: a door that nothing opens stands on `area` */
    NS_FINDING_STALL,       /* bots that pass are held up here, or go round in circles */
    NS_FINDING_FALL,        /* they fall off their paths here, or die */
    NS_FINDING_LONG_LINK,   /* Detour would not connect the off-mesh link from `area` to `other` */
    NS_FINDING_KIND_COUNT,
} NsFindingKind;

enum { NS_CULPRITS_MAX = 4 };

typedef struct NsFinding {
    NsFindingKind kind;
    int area, other;
    NsVec3 position;
    int area_count;              /* of a group of areas, of which `area` has the lowest id */
    const char *cause, *blocker; /* may be NULL */
    int failures;                /* the tries that stalled or fell there */
    /* The commonest blocker or cause of those failures, and then any other that accounts for at
     * least one in NS_CULPRITS_MAX of them. Those left over are NULL. */
    const char *culprits[NS_CULPRITS_MAX];
} NsFinding;

/* Release with free(list.items). */
typedef NS_LIST(NsFinding) NsFindingList;

#endif

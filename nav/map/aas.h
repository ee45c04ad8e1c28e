/* Quake III's navigation data (AAS). Its areas are convex volumes in which a player is free to
 * move, found through a tree of planes, and joined by links of a stated type of travel. Positions
 * here are of the feet. */
#ifndef NS_MAP_AAS_H
#define NS_MAP_AAS_H

#include "nav/base/memory.h"
#include "nav/space/solid.h"

/* Quake III's files place a player by a point this far above the feet. */
#define NS_QUAKE3_ORIGIN_HEIGHT_U 24.0f

/* A trace stops this far short of a solid. */
#define NS_AAS_SKIN_U 0.125f

enum { NS_AAS_DEPTH_MAX = 1024, NS_AAS_SOLID = 0, NS_AAS_NO_LINK = -1 };

typedef enum NsTravel {
    NS_TRAVEL_WALK = 2,
    NS_TRAVEL_CROUCH = 3,
    NS_TRAVEL_BARRIER_JUMP = 4,
    NS_TRAVEL_JUMP = 5,
    NS_TRAVEL_WALK_OFF_LEDGE = 7,
    NS_TRAVEL_SWIM = 8,
    NS_TRAVEL_WATER_JUMP = 9,
    NS_TRAVEL_TELEPORT = 10,
    NS_TRAVEL_ELEVATOR = 11,
    NS_TRAVEL_JUMP_PAD = 18,
    NS_TRAVEL_BOBBING = 19,
    NS_TRAVEL_COUNT = 20,
} NsTravel;

/* What an area holds, by the file's own bits. */
enum NsAasContents {
    NS_AAS_LAVA = 2,
    NS_AAS_SLIME = 4,
    NS_AAS_HARMFUL = NS_AAS_LAVA | NS_AAS_SLIME,
    NS_AAS_TELEPORTER = 64,
    NS_AAS_JUMP_PAD = 128,
    NS_AAS_DO_NOT_ENTER = 256,
    NS_AAS_MOVER = 1024,
    NS_AAS_ONE_TEAM = 2048 | 4096,
};

typedef struct NsRange {
    int first, count;
} NsRange;

typedef struct NsAasArea {
    NsBox bounds;
    unsigned contents;
    int model;       /* of the door that is in it, or 0 */
    int clusters[2]; /* the same one twice, unless it is a portal between two */
    bool is_portal, grounded, crouched, liquid, disabled;
    NsRange links;
    NsRange patches; /* the mesh's areas for it */
} NsAasArea;

typedef struct NsAasLink {
    int from, to;
    NsVec3 start, end;
    NsTravel travel; /* 0 if unknown */
    bool is_usual;   /* bots take it without being told to: it needs no weapon, and no team */
    int time_cs;     /* in hundredths of a second, as all of the file's times are */
    int model;       /* of a lift or a bobbing platform */
    float near, far; /* where the middle of such a platform is, along its swing, at each end */
} NsAasLink;

typedef struct NsAasNode {
    NsPlane plane;
    int children[2]; /* in front and behind: a later node, NS_AAS_SOLID, or minus an area */
} NsAasNode;

/* Area 0 and node 0 are unused. The nodes form a tree of at most NS_AAS_DEPTH_MAX levels. */
typedef struct NsAas {
    NsAasArea *areas;
    NsAasNode *nodes;
    int area_count, node_count;
    NS_LIST(NsAasLink) links; /* grouped by `from` */
    struct NsAasCache *cache;
} NsAas;

/* It is empty. Its arrays are from malloc, and ns_aas_free releases them. */
NsAas *ns_aas_create(void);
void ns_aas_free(NsAas *aas);

static inline bool ns_aas_carries(const NsAasArea *area)
{
    return area->contents & (NS_AAS_TELEPORTER | NS_AAS_JUMP_PAD);
}

static inline float ns_aas_pace_cs_per_u(const NsAasArea *area)
{
    return area->crouched ? 1.3f : area->liquid ? 1.0f : 0.33f;
}

/* What the game reckons for going from one point of an area to another. */
static inline int ns_aas_crossing_cs(const NsAasArea *area, NsVec3 from, NsVec3 to)
{
    return (int)ns_max(ns_distance(from, to) * ns_aas_pace_cs_per_u(area), 1.0f);
}

const char *ns_travel_name(NsTravel travel);

/* NS_AAS_SOLID if it is in none. */
int ns_aas_area_at(const NsAas *aas, NsVec3 feet);

/* Lists the first areas that a line passes through, in order, and returns how many. `entries`, for
 * where it enters each, may be NULL. */
int ns_aas_areas_along(const NsAas *aas, NsVec3 from, NsVec3 to, int *areas, NsVec3 *entries,
                       int capacity);

/* The first area, going front first through the tree, that may reach into `box` and has ground or
 * liquid; or NS_AAS_SOLID. */
int ns_aas_ground_area_in(const NsAas *aas, NsBox box);

typedef struct NsAasHit {
    NsVec3 position, normal;
    bool stopped, starts_inside;
} NsAasHit;

/* Moves a player along a line, as far as the areas allow. They know nothing of movers. */
NsAasHit ns_aas_trace(const NsAas *aas, NsVec3 from, NsVec3 to, bool crouched);

#endif

/* An AAS's links and portals, packed by cluster for the searches of aas_routes.c. */
#ifndef NS_PLAN_AAS_GRAPH_H
#define NS_PLAN_AAS_GRAPH_H

#include <stdint.h>

#include "nav/base/lanes.h"
#include "nav/map/aas.h"

enum { NS_AAS_TOO_LONG_CS = UINT16_MAX + 1, NS_AAS_NOWHERE = -1, NS_AAS_SIDES = 2 };

/* Usual links into one area from its own cluster, with just what a search reads of them. */
typedef struct NsAasInlets {
    NsLanes x, y, z;       /* of their ends */
    int time_cs[NS_LANES]; /* NS_AAS_TOO_LONG_CS in an unused lane */
    int from_slot[NS_LANES];
    uint16_t link[NS_LANES]; /* as counted within the area that it leaves */
} NsAasInlets;

typedef struct NsAasMember {
    int area;
    NsRange inlets; /* among the graph's, the newest link first */
} NsAasMember;

typedef struct NsAasCluster {
    int size;
    NsAasMember *members; /* by slot */
    NsRange portals;      /* among the graph's `gates` */
} NsAasCluster;

/* An area that links lead into or out of. */
typedef struct NsAasPlace {
    int slots[NS_AAS_SIDES]; /* in each of its clusters, or NS_AAS_NOWHERE */
    int portal;              /* its number among the portals, or NS_AAS_NOWHERE */
    int crossing_cs;         /* of a portal: the longest way across it */
    int newest_in;           /* see `older_in` */
} NsAasPlace;

typedef struct NsAasGraph {
    NsAasPlace *places; /* by area */
    int *older_in;      /* by link: the next into the same area */
    NsAasCluster *clusters;
    NsAasInlets *inlets;
    int *gates; /* the portals' areas, by cluster */
    int portal_count;
    struct NsAasRoutes *routes;
} NsAasGraph;

/* It lives in `arena`. */
NsAasGraph *ns_aas_graph_make(const NsAas *aas, NsArena *arena);

/* An area's place among a cluster's members, or NS_AAS_NOWHERE. */
static inline int ns_aas_slot_of(const NsAas *aas, const NsAasGraph *graph, int area, int cluster)
{
    const int *clusters = aas->areas[area].clusters;
    const int *slots = graph->places[area].slots;
    return clusters[0] == cluster ? slots[0] : clusters[1] == cluster ? slots[1] : NS_AAS_NOWHERE;
}

#endif

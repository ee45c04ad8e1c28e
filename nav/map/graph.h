/* A mesh as its file has it: one area for each id, however we cut that up, and the links between
 * them. An AAS gives its own areas and links, with those in the air and in water. */
#ifndef NS_MAP_GRAPH_H
#define NS_MAP_GRAPH_H

#include "nav/map/reach.h"

typedef struct NsGraphLink {
    int from, to;
    const char *kind;
    int time_cs; /* 0 if the format has no times */
    NsVec3 start, end;
} NsGraphLink;

typedef struct NsGraph {
    const NsMesh *source;
    NsMesh boxes; /* the areas in order of id, each as its bounds, and the links that bots take */
    NsRange *pieces;            /* by area, among the source's */
    NsReach *reach;             /* by area */
    NS_LIST(NsGraphLink) links; /* in order of their areas */
    int *first_link;            /* by area, and one more */
} NsGraph;

/* The names of the attributes that an AAS's areas have here, by bit. Ends with NULL. */
extern const char *const NS_AAS_ATTRIBUTES[];

/* Borrows the mesh, which may be zeroed. Release with ns_graph_free. */
NsGraph ns_graph_of(const NsMesh *mesh, const NsAgent *agent);
void ns_graph_free(NsGraph *graph);

static inline const NsArea *ns_graph_area(const NsGraph *graph, int area)
{
    return ns_mesh_area(&graph->boxes, area);
}

NsRange ns_graph_links_between(const NsGraph *graph, int from, int to);

#endif

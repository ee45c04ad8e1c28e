/* Agents on a Detour mesh, each with a dtPathCorridor of its own or as members of a dtCrowd. They
 * are told where their bodies are, and give advice. Only creating them allocates. */
#ifndef NS_RECAST_AGENTS_H
#define NS_RECAST_AGENTS_H

#include "nav/recast/navmesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With fewer nodes, Detour makes a hash table of no buckets. */
enum { NS_DETOUR_NODES_MIN = 4, NS_DETOUR_NODES_MAX = 65535 };

typedef struct NsDetourAgents NsDetourAgents;

typedef struct NsCorridorSettings {
    int nodes, polygons;
    float shortcut_u;    /* 0 for no shortcuts */
    int topology_period; /* in calls for advice; 0 for never */
} NsCorridorSettings;

typedef struct NsCrowdSettings {
    bool anticipate_turns, avoid, separate, shortcuts, topology;
    float acceleration_per_s; /* times the top speed */
    float neighbour_u, shortcut_u, separation_weight, velocity_bias;
    int quality; /* 0 to 3, as RecastDemo numbers its presets */
} NsCrowdSettings;

typedef struct NsDetourAdvice {
    bool searching;
    bool answered;  /* a search has ended since the last advice */
    float length_u; /* of the path that it found */
    bool complete;  /* the corridor ends in the goal's polygon */
    bool under_way; /* there is a path, and more than a radius of it is left */
    NsVec3 corner, end;
    NsVec3 velocity;    /* only a crowd gives one */
    const NsLink *link; /* to be crossed now; the corridor goes on from its far end */
} NsDetourAdvice;

/* They borrow the mesh, and lie wholly in the arena. No agent is on it yet. */
NsDetourAgents *ns_detour_corridors_create(NsArena *arena, const NsDetourMesh *mesh, int count,
                                           const NsCorridorSettings *settings);
NsDetourAgents *ns_detour_crowd_create(NsArena *arena, const NsDetourMesh *mesh, int count,
                                       const NsCrowdSettings *settings);

/* Puts the agent at a spot on one of the mesh's areas, with no goal. What follows needs this. */
void ns_detour_place(NsDetourAgents *agents, int agent, int area, NsVec3 spot);

/* Moves it along the mesh toward its body, and returns where it got to. */
NsVec3 ns_detour_track(NsDetourAgents *agents, int agent, NsVec3 feet);
bool ns_detour_is_on(NsDetourAgents *agents, int agent, int area);

/* False, and as ns_detour_stop, if the goal is not near the mesh. */
bool ns_detour_request(NsDetourAgents *agents, int agent, NsVec3 goal);
void ns_detour_stop(NsDetourAgents *agents, int agent);

/* The first off-mesh link in its corridor, or NULL. */
const NsLink *ns_detour_next_link(NsDetourAgents *agents, int agent);

/* For observers: writes the corners that are ahead in its corridor, and returns how many. It
 * changes nothing that a decision rests on. */
int ns_detour_corners(NsDetourAgents *agents, int agent, NsVec3 *corners, int capacity);

typedef struct NsDetourPoint {
    NsVec3 position;
    const NsLink *link; /* that starts here, or NULL */
} NsDetourPoint;

/* Writes its corridor's straight path, from the agent on, with a point wherever that crosses from
 * one polygon to the next. Returns how many it wrote. */
int ns_detour_points(NsDetourAgents *agents, int agent, NsDetourPoint *points, int capacity);

/* For a crowd, once after each update. */
NsDetourAdvice ns_detour_advise(NsDetourAgents *agents, int agent);

/* A body as a crowd's update sees it. */
typedef struct NsCrowdBody {
    bool present;
    bool steered; /* otherwise it is only in the others' way, and need not have been placed */
    NsVec3 feet, velocity;
    float top_u_per_s;
} NsCrowdBody;

void ns_detour_crowd_update(NsDetourAgents *crowd, const NsCrowdBody *bodies, float seconds);

#ifdef __cplusplus
}
#endif

#endif

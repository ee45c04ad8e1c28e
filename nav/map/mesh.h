/* A navigation mesh: convex areas of walkable ground, and one-way links between them. A link leaves
 * its area through a stretch of edge, its portal. Areas are referred to by index. */
#ifndef NS_MAP_MESH_H
#define NS_MAP_MESH_H

#include "nav/map/aas.h"
#include "nav/map/area_index.h"
#include "nav/space/agent.h"

enum { NS_AREAS_MAX = 200000, NS_NO_LADDER = -1 };

/* Areas further apart than this in 2D are joined by a jump, not a stride. */
#define NS_GAP_MIN_U 38.0f

/* How far from the end of a portal, where that is a wall, paths keep. */
#define NS_PORTAL_MARGIN_U 20.0f

/* A link that a trigger carries starts within this of it. */
#define NS_TRIGGER_MARGIN_U 64.0f

/* All but the first are flights: they go from one point, the portal, to `arrival`. */
typedef enum NsLinkKind {
    NS_LINK_PORTAL, /* a walk, drop, climb, gap or ladder: the link's figures tell which */
    NS_LINK_FALL,
    NS_LINK_JUMP,
    NS_LINK_JUMP_PAD,
    NS_LINK_TELEPORT,
    NS_LINK_SWIM, /* through water, and out of it if it ends on a bank */
    NS_LINK_RIDE, /* on a lift or another mover */
} NsLinkKind;

typedef struct NsLink {
    int from, to;
    NsLinkKind kind;
    float length_u;   /* between the centres */
    float toll_u;     /* what routes add to that, for the time and risk of taking it */
    float rise_u;     /* edge to edge at the portal's middle; negative for a drop */
    float gap_u;      /* in 2D */
    float headroom_u; /* in `to`; infinite where it is not known */
    int ladder;       /* or NS_NO_LADDER */
    int mover;        /* among the map's, that a ride is on */
    bool closed;     /* it leads into a blocked area, or the inferred world has no way through it */
    bool too_long;   /* for Detour's tiles, and so closed too */
    bool must_mount; /* a step, which being near in 2D does not cross */
    NsVec3 outward;  /* across the portal, in 2D */
    NsVec3 portal[2]; /* on the edge of `from`; for a ladder, its point nearest the climb */
    NsVec3 lane[2];   /* the part of the portal that paths may use */
    NsVec3 arrival;   /* of a flight */
} NsLink;

typedef struct NsLadder {
    NsVec3 bottom, top;
    NsVec3 normal; /* away from the wall */
    NsVec3 column; /* in 2D, where a climber's feet travel */
} NsLadder;

/* A link, as the area that it enters lists it. */
typedef struct NsEntrance {
    int link, from;
} NsEntrance;

enum { NS_WAY_THERE = 1, NS_WAY_BACK = 2 };

typedef struct NsMesh {
    NS_LIST(NsArea) areas;
    NS_LIST(NsLink) links; /* once indexed, grouped by `from` */
    NS_LIST(NsLadder) ladders;
    NsAreaIndex index;
    NsEntrance *entrances; /* grouped by the area entered */
    int *first_entrances;  /* by area, and one more for the end of the last */
    /* Recast's polygons, which Detour needs whole, though areas may be pieces of them. NULL unless
     * the mesh is baked, is a ready one, or is Detour's own. */
    const struct NsPolygons *polygons;
    float wall_gap_u; /* that it was baked to keep; 0 if it came from a file */
    uint8_t
        *cut_ways; /* for the first of the map's ladders and jumps, those that the file disables */
    int cut_way_count;
    bool is_source_nav;
    bool leaves_water_out; /* as the game does whose mesh it is: its bots do not steer for it */
    NsAas *aas;            /* that it was made from, or NULL */
} NsMesh;

/* Adds a link out of `from` through the portal a-b on its edge. `walled_*` say whether paths keep
 * away from that end. `arrival` is where the portal's middle meets `to`. */
void ns_mesh_add_link(NsMesh *mesh, int from, int to, NsVec3 a, NsVec3 b, NsVec3 outward,
                      bool walled_a, bool walled_b, NsVec3 arrival);

void ns_mesh_add_flight(NsMesh *mesh, int from, int to, NsLinkKind kind, NsVec3 start,
                        NsVec3 arrival);

int ns_mesh_add_ladder(NsMesh *mesh, NsVec3 bottom, NsVec3 top, NsVec3 normal,
                       const NsAgent *agent);
void ns_mesh_add_ladder_link(NsMesh *mesh, int from, int to, int ladder);
void ns_mesh_move_ladder_column(NsMesh *mesh, int ladder, NsVec3 column);

/* Makes the look-ups below work. Call it again after adding to the mesh. */
void ns_mesh_index(NsMesh *mesh);
void ns_mesh_free(NsMesh *mesh);

static inline const NsArea *ns_mesh_area(const NsMesh *mesh, int area)
{
    return &mesh->areas.items[area];
}

static inline const NsLink *ns_mesh_link(const NsMesh *mesh, int area, int nth)
{
    return &mesh->links.items[mesh->areas.items[area].first_link + nth];
}

/* Whether the map moves the body, so that its own reach does not matter. */
static inline bool ns_link_carries(const NsLink *link)
{
    return link->kind == NS_LINK_JUMP_PAD || link->kind == NS_LINK_TELEPORT;
}

/* Whether it takes more than steering: a follower hands these to an NsTransit. */
static inline bool ns_link_swims_or_rides(const NsLink *link)
{
    return link->kind == NS_LINK_SWIM || link->kind == NS_LINK_RIDE;
}

static inline bool ns_link_passable(const NsLink *link, const NsAgent *agent)
{
    return !link->closed && link->headroom_u >= agent->crouch_height_u &&
           (link->ladder != NS_NO_LADDER || ns_link_carries(link) || ns_link_swims_or_rides(link) ||
            (link->rise_u < agent->max_jump_u && -link->rise_u <= agent->death_drop_u));
}

/* The first link from one area to another that is not a ladder, or NULL. */
const NsLink *ns_mesh_find_link(const NsMesh *mesh, int from, int to);

/* The highest area over or under `point` whose surface there is from `low_z` to `high_z`. */
int ns_mesh_area_between(const NsMesh *mesh, NsVec3 point, float low_z, float high_z);

/* The nearest area within `radius_u` (3D) whose nearest point `accept` allows; it may be NULL. */
typedef bool NsSpotFilter(const void *context, NsVec3 point, NsVec3 spot);
int ns_mesh_nearest_area(const NsMesh *mesh, NsVec3 point, float radius_u, NsSpotFilter *accept,
                         const void *context);

/* The area that an agent with these feet stands on, or NS_NO_AREA. */
int ns_mesh_area_under(const NsMesh *mesh, const NsAgent *agent, NsVec3 feet);

/* That, or else one whose edge is near enough for the agent to be given a path from it. */
int ns_mesh_start_area(const NsMesh *mesh, const NsAgent *agent, NsVec3 feet);

#endif

/* All of a map's fixed solids, and sweeps against them. It is only read while matches run, so
 * threads may share it. */
#ifndef NS_SPACE_WORLD_H
#define NS_SPACE_WORLD_H

#include "nav/space/agent.h"
#include "nav/space/convex.h"
#include "nav/space/tree.h"

enum { NS_SOLIDS_MAX = 2000000, NS_PLANES_MAX = 1 << 24 };

/* Real solids stop any box. An inferred solid stands where the bottom centre of a box must stop,
 * so each width of box has its own set (see infer.h). */
typedef enum NsLayer {
    NS_LAYER_REAL,
    NS_LAYER_CLIP,  /* real, but lines pass, as they do through a grate or a player clip */
    NS_LAYER_BODY,  /* inferred, for boxes about as wide as the agent, or wider */
    NS_LAYER_PROBE, /* inferred, for boxes about half as wide */
    NS_LAYER_SIGHT, /* inferred, for lines and thin boxes */
    NS_LAYER_COUNT,
} NsLayer;

enum { NS_BLOCKS_ALL = 1 << NS_LAYER_REAL, NS_BLOCKS_BODIES = 1 << NS_LAYER_CLIP };

typedef enum NsSolidKind {
    NS_SOLID_PLAIN,
    NS_SOLID_RAMP,
    NS_SOLID_STAIRS,
    NS_SOLID_DOOR, /* the leaf of a hinged door */
    NS_SOLID_SLIDING_DOOR,
    NS_SOLID_MOVER,          /* a lift, a button or the like */
    NS_SOLID_PROP,           /* a model that does not move */
    NS_SOLID_INFERRED_FLOOR, /* ground at any slope, as a steep area stands for steps */
    NS_SOLID_INFERRED_WALL,
} NsSolidKind;

/* What a solid is, apart from its shape. */
typedef struct NsSolidInfo {
    NsSolidKind kind;
    bool in_mesh; /* whether a bake sees it */
    bool is_triangle;
    bool never_blocks_areas;     /* of a Source mesh, whose game looks past it */
    bool is_slick, is_cushioned; /* on top: no friction, and no harm from landing */
    const char *name;            /* borrowed */
    NsVec3 hinge, leaf_direction;
} NsSolidInfo;

typedef struct NsWorld {
    NsTree layers[NS_LAYER_COUNT];
    NS_LIST(NsPlane) planes;
    NS_LIST(NsSolidInfo) infos;  /* by solid id */
    NS_LIST(NsSolid) shapes;     /* by solid id */
    NS_LIST(float) steepest_z;   /* by solid id: the least normal z of the planes that face up */
    NsPointList triangles;       /* the corners of those added as such with `in_mesh`, in order */
    bool full;                   /* a solid was refused, as there are too many */
    float inferred_half_width_u; /* the agent that solids were inferred for; 0 if none were */
    NsBox bounds;
} NsWorld;

/* Adds the convex hull of `points` to each layer in the bit set `layers`. False if the points
 * enclose no volume or lie far out of range, or the world is full. */
bool ns_world_add(NsWorld *world, unsigned layers, const NsVec3 *points, int count,
                  NsSolidInfo info);
bool ns_world_add_box(NsWorld *world, NsBox box, NsSolidInfo info);

/* The part of `bounds` that is behind the planes, which include any bevels. */
bool ns_world_add_solid(NsWorld *world, unsigned layers, NsBox bounds, const NsPlane *planes,
                        int plane_count, NsSolidInfo info);

/* Anticlockwise from the open side, though it blocks from both. One with no area adds no solid. */
void ns_world_add_triangle(NsWorld *world, unsigned layers, const NsVec3 corners[3],
                           NsSolidInfo info);

/* A run of a world's solids or, with none, all of `bounds`. */
typedef struct NsVolume {
    NsBox bounds;
    int first_solid, solid_count;
} NsVolume;

static inline bool ns_volume_has_solid(const NsVolume *volume, int solid)
{
    return solid >= volume->first_solid && solid < volume->first_solid + volume->solid_count;
}

/* Takes the solids from `first` on out of their layers, so that only a match puts them in place. */
NsVolume ns_world_take_out(NsWorld *world, int first);

/* Its surface counts as inside, so that no point slips between two that adjoin. */
bool ns_world_volume_holds(const NsWorld *world, const NsVolume *volume, NsVec3 point);

bool ns_world_volume_touches(const NsWorld *world, const NsVolume *volume, NsBox hull, NsVec3 feet);

/* Makes sweeps work. Call it again after adding solids. */
void ns_world_index(NsWorld *world);
void ns_world_free(NsWorld *world);

/* A view of the inferred solids alone, which borrows everything. */
static inline NsWorld ns_world_inferred_part(const NsWorld *world)
{
    NsWorld part = *world;
    part.layers[NS_LAYER_REAL].nodes.count = part.layers[NS_LAYER_CLIP].nodes.count = 0;
    return part;
}

NsHit ns_world_sweep(const NsWorld *world, NsBox hull, NsVec3 from, NsVec3 to);

NsHit ns_world_sweep_trees(const NsWorld *world, const NsSweep *real);

/* The inferred solids that a hull meets. */
static inline NsLayer ns_world_inferred_layer(const NsWorld *world, NsBox hull)
{
    const float half_width_u = ns_max(hull.max.x, hull.max.y);
    return half_width_u >= 0.75f * world->inferred_half_width_u   ? NS_LAYER_BODY
           : half_width_u >= 0.25f * world->inferred_half_width_u ? NS_LAYER_PROBE
                                                                  : NS_LAYER_SIGHT;
}

/* What is left of a hull once all height and the agent's width are built into the solids. Walls are
 * only guessed to within a few units, so a box that is a little wider counts as the agent. */
static inline NsBox ns_world_inferred_hull(const NsWorld *world, NsBox hull)
{
    const float x = ns_max(hull.max.x - 1.25f * world->inferred_half_width_u, 0.0f);
    const float y = ns_max(hull.max.y - 1.25f * world->inferred_half_width_u, 0.0f);
    return ns_box(ns_vec(-x, -y, hull.min.z), ns_vec(x, y, hull.min.z));
}

static inline bool ns_world_sees(const NsWorld *world, NsVec3 from, NsVec3 to)
{
    return !ns_hit_something(ns_world_sweep(world, ns_hull(0.0f, 0.0f, 0.0f), from, to));
}

/* A solid that stopped a sweep, with its layer; 0 for none. */
typedef uint32_t NsBlocker;

/* Whether anything stops the sweep. It tries the `likely` ones first, which saves most walks of the
 * trees and changes no answer. Whatever stops it is written to the first of them. */
bool ns_world_blocks(const NsWorld *world, NsBlocker *likely, int count, const NsSweep *real);

/* The same, of the solids that are not inferred. */
bool ns_world_real_part_blocks(const NsWorld *world, NsBlocker *likely, const NsSweep *real);

/* Whether the surface in `hit`, one of this world's, can be stood on. */
bool ns_world_is_ground(const NsWorld *world, const NsAgent *agent, NsHit hit);

/* Lowers `hull` onto the ground within `range_u` of `point`. False if it does not fit there. */
bool ns_world_settle(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 point,
                     float range_u, NsVec3 *rest);

/* These two are for a hull of the agent's own, which may be a cylinder. */
bool ns_world_settle_agent(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 point,
                           float range_u, NsVec3 *rest);
NsHit ns_world_sweep_agent(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 from,
                           NsVec3 to);

#endif

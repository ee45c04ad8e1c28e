/* The Detour objects behind navmesh.h and agents.h. Only C++ includes this. */
#ifndef NS_RECAST_LIBRARY_H
#define NS_RECAST_LIBRARY_H

#include <recastnavigation/DetourPathCorridor.h>

#include "nav/recast/agents.h"
#include "nav/recast/tile.h"

namespace ns
{

/* Detour's built-in tolerances are meant for metres. A power of two converts exactly. */
const float METRE_U = 32.0f;

/* Room in a corridor beyond its longest path. Debian's build aborts on a path that fills one, and
 * writes out of bounds on merging a move (16 polygons) or a shortcut (32) into a smaller one. */
const int CORRIDOR_SPARE = 64;

/* dtCrowd's: how near an off-mesh link is begun. */
const float LINK_REACH_RADII = 2.25f;

inline Point to_detour(NsVec3 point)
{
    return {point.x / METRE_U, point.z / METRE_U, -point.y / METRE_U};
}

inline NsVec3 from_detour(const float *point)
{
    return ns_scale(ns_vec(point[0], -point[2], point[1]), METRE_U);
}

/* With valid arguments, Detour's `init` functions fail only for want of memory. */
inline void need_memory(bool allocated)
{
    ns_allocated(allocated ? &allocated : nullptr);
}

} // namespace ns

struct NsDetourMesh {
    ns::Tile tile;
    dtNavMesh detour;
    NsAgent agent;
    std::vector<dtPolyRef> polygon_of_area;
    dtPolyRef first_off_mesh;
    std::vector<const NsLink *> off_mesh_links;
};

namespace ns
{

/* NULL for ground. */
inline const NsLink *link_of(const NsDetourMesh &mesh, dtPolyRef polygon)
{
    return polygon >= mesh.first_off_mesh ? mesh.off_mesh_links[polygon - mesh.first_off_mesh]
                                          : nullptr;
}

/* While one of these lives, what Detour allocates on its thread goes into the arena. */
struct InArena {
    explicit InArena(NsArena *arena);
    ~InArena();
};

void *allocate(size_t size, dtAllocHint hint);
void release(void *memory);

template <class T> struct DetourAllocator {
    using value_type = T;
    T *allocate(size_t count)
    {
        return static_cast<T *>(dtAlloc(count * sizeof(T), DT_ALLOC_PERM));
    }
    void deallocate(T *items, size_t /* count */)
    {
        dtFree(items);
    }
};

template <class T> using Array = std::vector<T, DetourAllocator<T>>;

struct Goal {
    dtPolyRef polygon; /* 0 if there is none */
    Point spot;
};

/* What one match's searches need. */
struct Searches {
    const NsDetourMesh &mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    Array<Goal> goals;
    Array<dtPolyRef> path;    /* scratch */
    Array<Point> straight;    /* scratch */
    Array<dtPolyRef> entered; /* scratch: the polygon that each of those leads into */
};

} // namespace ns

struct NsDetourAgents : ns::Searches {
    NsDetourAgents(const NsDetourMesh &shared, int count, int nodes, int polygons_max);
    virtual ~NsDetourAgents() = default;

    virtual dtPathCorridor &corridor(int agent) = 0;
    virtual void place(int agent, dtPolyRef polygon, const float *spot) = 0;
    virtual void search(int agent) = 0;
    virtual NsDetourAdvice advise(int agent) = 0;

    /* Gives the corridor the first `count` of `path`, up to the last that is ground. */
    void set_path(int agent, int count);

    /* All but the velocity and the link, from the corridor and its next corners. */
    NsDetourAdvice describe(int agent, bool answered, const float *corners,
                            const unsigned char *flags, int corner_count);
};

#endif

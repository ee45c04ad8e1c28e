/* What the steps of inference share. They work on plates, which are pieces of floor: first the
 * mesh's areas, and then patches that are added to carry its links. */
#ifndef NS_INFER_PLATES_H
#define NS_INFER_PLATES_H

#include "nav/infer/infer.h"

#define NS_SLAB_THICKNESS_U 2.0f
#define NS_WALL_HALF_THICKNESS_U 0.25f

/* Plates nearer than this touch: floors overhang by half a wall, which closes the seam. */
#define NS_SEAM_U 0.45f

/* Paths on a mesh that allows for the body run along its very edges, and touch its corners. So
 * there the body's walls stand this far out. */
#define NS_LEEWAY_U 0.5f

/* Leave to cross from one plate to another. */
typedef struct NsJoin {
    int to;
    int older;       /* the next join out of the same plate, or -1 */
    NsVec3 crossing; /* the side on which a change of level may be crossed; zero for any */
    bool climbed;    /* a link comes up this way, so there is a face to climb */
} NsJoin;

typedef struct NsPlateInfo {
    int owners[2]; /* the areas that a patch serves; an area owns itself */
    int newest_join;
    bool guessed; /* a patch, or an area that has been widened */
} NsPlateInfo;

typedef struct NsPlates {
    const NsAgent *agent;
    const NsMesh *inset; /* the mesh, if it allows for the body already; or NULL */
    int area_count;
    NS_LIST(NsArea) shapes;
    NS_LIST(NsPlateInfo) infos;
    NS_LIST(NsJoin) joins;
    NsAreaIndex index;
} NsPlates;

/* A stretch of wall standing on a plate's edge. */
typedef struct NsWall {
    NsVec3 foot[2];
    float top_z[2];
    NsVec3 outward;
    int plate;
    float mitres[2]; /* how much longer it gets at each end, for each unit that it moves out */
} NsWall;

typedef NS_LIST(NsWall) NsWallList;

static inline const NsArea *ns_plate(const NsPlates *plates, int plate)
{
    return &plates->shapes.items[plate];
}

int ns_plates_add(NsPlates *plates, NsArea shape, int owner_a, int owner_b);

/* Joins both ways. `crossing` points from `upper` to `lower`. */
void ns_plates_join(NsPlates *plates, int upper, int lower, NsVec3 crossing, bool climbed);
const NsJoin *ns_plates_find_join(const NsPlates *plates, int from, int to);
void ns_plates_index(NsPlates *plates);
void ns_plates_free(NsPlates *plates);

/* A rectangle from `start_u` to `end_u` along `axis` from `origin`. Its near corners take their
 * heights from the plate `near`, its far ones from `far`. */
NsArea ns_plates_strip(const NsPlates *plates, NsVec3 origin, NsVec3 axis, float half_width_u,
                       float start_u, float end_u, int near, int far);

void ns_infer_passages(NsPlates *plates, const NsMesh *mesh);
void ns_infer_ladder_shafts(NsPlates *plates, NsMesh *mesh);
void ns_infer_walls(const NsPlates *plates, NsWallList *walls);

/* Whether it is only the face of a step. */
static inline bool ns_wall_is_low(const NsWall *wall, const NsAgent *agent)
{
    return ns_max(wall->top_z[0] - wall->foot[0].z, wall->top_z[1] - wall->foot[1].z) <=
           agent->step_u + NS_SLAB_THICKNESS_U;
}

/* Sets the mitres at which walls meet, from all of them. */
void ns_infer_mitres(NsWallList *walls, const NsAgent *agent);

/* Adds `wall` for one layer, `offset_u` outside its edge or as far out as there is room. */
void ns_infer_add_wall(NsWorld *world, const NsPlates *plates, const NsWall *wall, NsLayer layer,
                       float offset_u, const char *name);

#endif

/* Finds the wall that each one leads into, so that both can move out and still meet exactly. An end
 * that stuck out would be a hook for a body that slides round the corner. */
#include "nav/infer/plates.h"

/* For a corner of seven degrees. */
static const float MITRE_MAX = 16.0f;

typedef struct Start {
    float order_u;
    int wall;
} Start;

/* No grid of corners lines up across this. */
static float order_of(NsVec3 point)
{
    return 0.8f * point.x + 0.6f * point.y;
}

static int compare_starts(const void *left, const void *right)
{
    const Start *a = left;
    const Start *b = right;
    return a->order_u != b->order_u ? NS_ORDER(a->order_u, b->order_u) : NS_ORDER(a->wall, b->wall);
}

static int first_from(const Start *starts, int count, float order_u)
{
    int low = 0;
    while (low < count) {
        const int middle = (low + count) / 2;
        low = starts[middle].order_u < order_u ? middle + 1 : low;
        count = starts[middle].order_u < order_u ? count : middle;
    }
    return low;
}

/* The tangent of half the turn, which is positive round the inside of a room. */
static float mitre_between(const NsWall *wall, const NsWall *next)
{
    const float sine = ns_cross_2d(wall->outward, next->outward);
    const float cosine = ns_dot(wall->outward, next->outward);
    return ns_clamp(sine / ns_max(1.0f + cosine, 1e-6f), -MITRE_MAX, MITRE_MAX);
}

/* Where floors touch at a corner, a wall's own goes on by the sharpest turn toward it. */
void ns_infer_mitres(NsWallList *walls, const NsAgent *agent)
{
    Start *starts = NS_NEW(Start, walls->count);
    for (int i = 0; i < walls->count; i++) {
        starts[i] = (Start){order_of(walls->items[i].foot[0]), i};
        walls->items[i].mitres[0] = walls->items[i].mitres[1] = -INFINITY;
    }
    ns_sort(starts, walls->count, sizeof *starts, compare_starts);
    for (NsWall *wall = walls->items; wall < walls->items + walls->count; wall++) {
        const NsVec3 end = wall->foot[1];
        for (int i = first_from(starts, walls->count, order_of(end) - NS_SEAM_U);
             i < walls->count && starts[i].order_u <= order_of(end) + NS_SEAM_U; i++) {
            NsWall *next = &walls->items[starts[i].wall];
            const float gap_u = ns_distance_2d(end, next->foot[0]);
            if (next != wall && !ns_wall_is_low(wall, agent) && !ns_wall_is_low(next, agent) &&
                gap_u <= NS_SEAM_U && fabsf(end.z - next->foot[0].z) <= agent->height_u / 2) {
                const float mitre = mitre_between(wall, next) + gap_u / NS_LEEWAY_U;
                wall->mitres[1] = ns_max(wall->mitres[1], mitre);
                next->mitres[0] = ns_max(next->mitres[0], mitre);
            }
        }
    }
    /* An end that meets nothing closes a square corner. */
    for (int i = 0; i < 2 * walls->count; i++) {
        float *mitre = &walls->items[i / 2].mitres[i % 2];
        *mitre = *mitre > -INFINITY ? *mitre : 1.0f;
    }
    free(starts);
}

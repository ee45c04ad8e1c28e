/* Turns a wall into solids. A probe may stray `offset_u` off any floor, so its wall stands that
 * far out, and gives way as far to the floors beside and behind it. */
#include "nav/infer/plates.h"

/* Enough to hold the start of a side probe when the hull is against the wall. */
static const float OFFSET_WALL_THICKNESS_U = 3.5f;

/* An outside corner of 23 degrees, which still hides an end that slopes at one in two. */
static const float SLIGHT_MITRE = -0.2f;

enum { SHADOWS_MAX = 64 };

typedef struct Builder {
    NsWorld *world;
    const NsWall *wall;
    NsLayer layer;
    const char *name;
    NsVec3 direction;
    float length_u;
    NsSolidKind kind;
} Builder;

/* A stretch along the wall in which another floor needs the room. */
typedef struct Shadow {
    float start_u, end_u;
    float distance_u;
    bool opposite; /* straight behind the wall, not round one of its ends */
} Shadow;

/* `near` and `far` are how far along the wall its two sides start and end. */
static void add_prism(const Builder *builder, NsSpan near, NsSpan far, float near_u, float far_u)
{
    const NsWall *wall = builder->wall;
    NsVec3 points[8];
    for (int i = 0; i < 8; i++) {
        const NsSpan side = i & 4 ? far : near;
        const float along_u = i & 1 ? side.high : side.low;
        const float share = ns_clamp(along_u / builder->length_u, 0.0f, 1.0f);
        const float low_z = i & 2 ? wall->top_z[0] : wall->foot[0].z;
        const float high_z = i & 2 ? wall->top_z[1] : wall->foot[1].z;
        points[i] = ns_at_height(ns_along(ns_along(wall->foot[0], builder->direction, along_u),
                                          wall->outward, i & 4 ? far_u : near_u),
                                 low_z + share * (high_z - low_z));
    }
    ns_world_add(builder->world, 1u << builder->layer, points, 8,
                 (NsSolidInfo){.kind = builder->kind, .name = builder->name});
}

static void add_piece(const Builder *builder, float start_u, float end_u, float near_u, float far_u)
{
    add_prism(builder, (NsSpan){start_u, end_u}, (NsSpan){start_u, end_u}, near_u, far_u);
}

static NsSpan mitred(const Builder *builder, float out_u)
{
    const float *mitres = builder->wall->mitres;
    const NsSpan side = {-mitres[0] * out_u, builder->length_u + mitres[1] * out_u};
    const float middle_u = ns_clamp((side.low + side.high) / 2, 0.0f, builder->length_u);
    return side.low < side.high ? side : (NsSpan){middle_u, middle_u};
}

/* The wall, and floor from the edge out to it. */
static void add_with_leeway(Builder builder)
{
    const float far_u = NS_LEEWAY_U + NS_WALL_HALF_THICKNESS_U;
    NsSpan far = mitred(&builder, far_u);
    /* Where two are nearly in line, rounding may bare an end, which must then turn a body aside. */
    far.low -= builder.wall->mitres[0] > SLIGHT_MITRE ? 2 * NS_WALL_HALF_THICKNESS_U : 0.0f;
    far.high += builder.wall->mitres[1] > SLIGHT_MITRE ? 2 * NS_WALL_HALF_THICKNESS_U : 0.0f;
    add_prism(&builder, mitred(&builder, NS_LEEWAY_U), far, NS_LEEWAY_U, far_u);
    NsWall ledge = *builder.wall;
    for (int end = 0; end < 2; end++) {
        ledge.top_z[end] = ledge.foot[end].z + NS_SLAB_THICKNESS_U;
    }
    builder.wall = &ledge;
    builder.kind = NS_SOLID_INFERRED_FLOOR;
    add_prism(&builder, mitred(&builder, 0.0f), far, 0.0f, far_u);
}

static void add_thin_piece(const Builder *builder, float start_u, float end_u, float out_u)
{
    const float half_u = NS_WALL_HALF_THICKNESS_U;
    add_piece(builder, start_u - half_u, end_u + half_u, out_u - half_u, out_u + half_u);
}

static int find_shadows(const Builder *builder, const NsPlates *plates, float offset_u,
                        Shadow *shadows)
{
    const NsWall *wall = builder->wall;
    const float depth_u = 2 * offset_u + OFFSET_WALL_THICKNESS_U;
    NsAreaQuery query = ns_area_query(
        &plates->index, ns_box_grown(ns_box_between(wall->foot[0], wall->foot[1]), depth_u, 0.0f));
    int count = 0;
    for (int plate; count < SHADOWS_MAX && (plate = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const NsArea *shape = ns_plate(plates, plate);
        const NsSpan out_u = ns_area_extent(shape, wall->foot[0], wall->outward);
        const NsSpan along_u = ns_area_extent(shape, wall->foot[0], builder->direction);
        const float share =
            ns_clamp((along_u.low + along_u.high) / 2 / builder->length_u, 0.0f, 1.0f);
        const NsVec3 foot = ns_lerp(wall->foot[0], wall->foot[1], share);
        const float z = ns_area_height(shape, foot);
        if (out_u.high > NS_SEAM_U && out_u.low < depth_u && z > foot.z - plates->agent->height_u &&
            z < wall->top_z[0] + share * (wall->top_z[1] - wall->top_z[0])) {
            shadows[count++] =
                (Shadow){along_u.low - offset_u, along_u.high + offset_u, out_u.low,
                         along_u.high > NS_SEAM_U && along_u.low < builder->length_u - NS_SEAM_U};
        }
    }
    return count;
}

/* The ends of the wall: carried on round inside corners, and cut back at outside ones. */
static NsSpan find_ends(const Builder *builder, const Shadow *shadows, int count, float offset_u)
{
    NsSpan ends_u = {-offset_u, builder->length_u + offset_u};
    for (int i = 0; i < count; i++) {
        if (shadows[i].opposite) {
            continue;
        }
        if (shadows[i].start_u + shadows[i].end_u < builder->length_u) {
            ends_u.low = ns_max(ends_u.low, shadows[i].end_u);
        } else {
            ends_u.high = ns_min(ends_u.high, shadows[i].start_u);
        }
    }
    /* Whatever stops the hull is at least a pole, which is this wide to the probe. */
    const float pole_u = ns_min(builder->length_u, 2 * offset_u);
    if (ends_u.high - ends_u.low < pole_u) {
        ends_u.low =
            ns_clamp((ends_u.low + ends_u.high - pole_u) / 2, 0.0f, builder->length_u - pole_u);
        ends_u.high = ends_u.low + pole_u;
    }
    return ends_u;
}

void ns_infer_add_wall(NsWorld *world, const NsPlates *plates, const NsWall *wall, NsLayer layer,
                       float offset_u, const char *name)
{
    const Builder builder = {world,
                             wall,
                             layer,
                             name,
                             ns_heading(wall->foot[0], wall->foot[1]),
                             ns_distance_2d(wall->foot[0], wall->foot[1]),
                             NS_SOLID_INFERRED_WALL};
    if (offset_u == 0.0f && plates->inset != NULL && !ns_wall_is_low(wall, plates->agent)) {
        add_with_leeway(builder);
        return;
    }
    if (offset_u == 0.0f) {
        add_thin_piece(&builder, 0.0f, builder.length_u, 0.0f);
        return;
    }
    Shadow shadows[SHADOWS_MAX];
    const int count = find_shadows(&builder, plates, offset_u, shadows);
    const NsSpan ends_u = find_ends(&builder, shadows, count, offset_u);
    for (float start_u = ends_u.low; start_u < ends_u.high - NS_SEAM_U;) {
        float stop_u = ends_u.high;
        float room_u = INFINITY;
        for (int i = 0; i < count; i++) {
            const Shadow shadow = shadows[i];
            if (shadow.opposite && shadow.end_u > start_u + NS_SEAM_U) {
                const bool begun = shadow.start_u <= start_u + NS_SEAM_U;
                stop_u = ns_min(stop_u, begun ? shadow.end_u : shadow.start_u);
                room_u = begun ? ns_min(room_u, shadow.distance_u) : room_u;
            }
        }
        if (room_u == INFINITY) {
            add_piece(&builder, start_u, stop_u, offset_u, offset_u + OFFSET_WALL_THICKNESS_U);
        } else if (stop_u > 0.0f && start_u < builder.length_u) {
            add_thin_piece(&builder, ns_max(start_u, 0.0f), ns_min(stop_u, builder.length_u),
                           ns_clamp(room_u / 2, 0.0f, offset_u));
        }
        start_u = stop_u;
    }
}

/* Floor for links whose areas do not touch, or touch too narrowly to be steered through. */
#include "nav/infer/plates.h"

static const float PASSAGE_WIDTH_MIN_U = 16.0f;
static const float LANDING_DEPTH_MIN_U = 16.0f;
static const float LEDGE_BEYOND_EDGE_U = 12.5f; /* half of the 25 u grid that meshes are made on */

/* The line through a link, measured along `axis` from where it leaves the `upper` area. */
typedef struct Passage {
    int upper, lower;
    NsVec3 origin, axis;
    float half_width_u;
    NsSpan lower_u;
    float overlap_u; /* how far a patch reaches into the areas */
    bool narrow, climbed;
} Passage;

static NsSpan span_on_line(const NsArea *area, NsVec3 origin, NsVec3 axis)
{
    static const float MARGIN_U = 0.05f;
    const NsSpan span = ns_area_clip_line(area, origin, axis, MARGIN_U);
    return span.low <= span.high ? (NsSpan){span.low + MARGIN_U, span.high - MARGIN_U}
                                 : ns_area_extent(area, origin, axis);
}

static Passage measure(const NsPlates *plates, const NsMesh *mesh, const NsLink *link)
{
    const NsArea *from = ns_plate(plates, link->from);
    const NsArea *to = ns_plate(plates, link->to);
    const NsVec3 far = ns_area_nearest(to, ns_lerp(link->portal[0], link->portal[1], 0.5f));
    const NsVec3 near = ns_area_nearest(from, far);
    const NsVec3 forward =
        ns_distance_2d(near, far) > NS_SEAM_U ? ns_heading(near, far) : link->outward;
    const bool rises = far.z > near.z;
    const float width_u = fabsf(ns_cross_2d(forward, ns_sub(link->portal[1], link->portal[0])));
    Passage passage = {.upper = rises ? link->to : link->from,
                       .lower = rises ? link->from : link->to,
                       .axis = ns_scale(forward, rises ? -1.0f : 1.0f),
                       .half_width_u = ns_max(width_u, PASSAGE_WIDTH_MIN_U) / 2,
                       .narrow = width_u < PASSAGE_WIDTH_MIN_U};
    passage.overlap_u = passage.narrow ? PASSAGE_WIDTH_MIN_U / 2 : 2 * NS_SEAM_U;
    passage.climbed = ns_mesh_find_link(mesh, passage.lower, passage.upper) != NULL;
    const NsSpan upper_u = span_on_line(ns_plate(plates, passage.upper), near, passage.axis);
    passage.origin = ns_along(near, passage.axis, upper_u.high);
    passage.lower_u = span_on_line(ns_plate(plates, passage.lower), passage.origin, passage.axis);
    return passage;
}

static int add_patch(NsPlates *plates, const Passage *passage, float start_u, float end_u, int near,
                     int far)
{
    const int patch =
        ns_plates_add(plates,
                      ns_plates_strip(plates, passage->origin, passage->axis, passage->half_width_u,
                                      start_u, end_u, near, far),
                      near, far);
    ns_plates_join(plates, passage->upper, patch, passage->axis, passage->climbed);
    ns_plates_join(plates, patch, passage->lower, passage->axis, passage->climbed);
    return patch;
}

/* How far a lip may reach before it would roof over `other`'s way up or down, or close the hole
 * between itself and a floor opposite, which may have a lip of its own. */
static float room_beside(const NsPlates *plates, const NsMesh *mesh, const Passage *passage,
                         int other)
{
    const float step_u = plates->agent->step_u;
    const NsArea *area = ns_plate(plates, other);
    const float z = ns_area_height(area, passage->origin);
    const NsSpan span = ns_area_extent(area, passage->origin, passage->axis);
    const float upper_z = ns_area_height(ns_plate(plates, passage->upper), passage->origin);
    const float lower_z = ns_area_height(ns_plate(plates, passage->lower), passage->origin);
    if (other == passage->lower || span.high <= NS_SEAM_U || z < lower_z - step_u ||
        z > upper_z + step_u) {
        return INFINITY;
    }
    if (z < upper_z - step_u && ns_mesh_find_link(mesh, passage->upper, other) != NULL) {
        return span.low;
    }
    return z > lower_z + step_u && span.low > passage->lower_u.low
               ? (span.low - LANDING_DEPTH_MIN_U) / 2
               : INFINITY;
}

/* How far out the ground below goes on, over the lower area and on across one that it links to. */
static float ground_end(const NsPlates *plates, const NsMesh *mesh, const Passage *passage)
{
    const NsVec3 beyond = ns_along(passage->origin, passage->axis, passage->lower_u.high + 1.0f);
    const float z = ns_area_height(ns_plate(plates, passage->lower), beyond);
    const int next =
        ns_mesh_area_between(mesh, beyond, z - plates->agent->step_u, z + plates->agent->step_u);
    return next != NS_NO_AREA && ns_mesh_find_link(mesh, passage->lower, next) != NULL
               ? span_on_line(ns_plate(plates, next), passage->origin, passage->axis).high
               : passage->lower_u.high;
}

/* A real ledge lies up to a grid cell beyond the mesh's edge, and a hull hangs over it by half its
 * width. So the change of level is put up to a hull's width out, where there is room. */
static float lip_length(const NsPlates *plates, const NsMesh *mesh, const Passage *passage)
{
    const float half_width_u = plates->agent->half_width_u;
    /* A face to climb must not bury part of the lower area. */
    const float overhang_u = passage->climbed
                                 ? 0.0f
                                 : ns_clamp(ground_end(plates, mesh, passage) - LANDING_DEPTH_MIN_U,
                                            0.0f, half_width_u + LEDGE_BEYOND_EDGE_U);
    float lip_u = ns_clamp(passage->lower_u.low, overhang_u, 2 * half_width_u);
    const NsArea strip =
        ns_plates_strip(plates, passage->origin, passage->axis, passage->half_width_u - NS_SEAM_U,
                        0.0f, 2 * lip_u + LANDING_DEPTH_MIN_U, passage->lower, passage->lower);
    NsAreaQuery query = ns_area_query(&mesh->index, strip.bounds);
    for (int other; (other = ns_area_query_next(&query)) != NS_NO_AREA;) {
        lip_u = ns_clamp(room_beside(plates, mesh, passage, other), 0.0f, lip_u);
    }
    return lip_u;
}

static void add_ledge(NsPlates *plates, const Passage *passage, float lip_u)
{
    int lip = -1;
    if (passage->narrow || lip_u > NS_SEAM_U) {
        lip =
            add_patch(plates, passage, -passage->overlap_u, lip_u, passage->upper, passage->upper);
    }
    if (passage->narrow || passage->lower_u.low > lip_u + NS_SEAM_U ||
        passage->lower_u.high < lip_u + LANDING_DEPTH_MIN_U) {
        const float start_u = ns_min(lip_u, passage->lower_u.high - passage->overlap_u);
        const float end_u =
            ns_max(passage->lower_u.low + passage->overlap_u, lip_u + LANDING_DEPTH_MIN_U);
        const int landing =
            add_patch(plates, passage, start_u, end_u, passage->lower, passage->lower);
        if (lip >= 0) {
            ns_plates_join(plates, lip, landing, passage->axis, passage->climbed);
        }
    }
}

static void add_passage(NsPlates *plates, const NsMesh *mesh, const NsLink *link)
{
    Passage passage = measure(plates, mesh, link);
    ns_plates_join(plates, passage.upper, passage.lower, passage.axis, passage.climbed);
    /* Polygons that share an edge need nothing more, however short it is. */
    if (plates->inset != NULL && link->kind == NS_LINK_PORTAL && link->gap_u <= NS_SEAM_U &&
        fabsf(link->rise_u) <= plates->agent->step_u) {
        return;
    }
    const float rise_u = ns_area_height(ns_plate(plates, passage.upper), passage.origin) -
                         ns_area_height(ns_plate(plates, passage.lower), passage.origin);
    /* A follower jumps a wide gap only where it finds no floor, so a floor there must be walked. */
    const bool is_ramp =
        passage.climbed && passage.lower_u.low > NS_GAP_MIN_U && rise_u < plates->agent->height_u;
    if (fabsf(rise_u) > plates->agent->step_u && !is_ramp) {
        /* A ledge is open air, not a doorway, so a narrow one is given a hull's width. */
        passage.half_width_u =
            ns_max(passage.half_width_u, passage.narrow ? plates->agent->half_width_u : 0.0f);
        add_ledge(plates, &passage, lip_length(plates, mesh, &passage));
    } else if (passage.narrow || passage.lower_u.low > NS_SEAM_U) {
        add_patch(plates, &passage, -passage.overlap_u,
                  ns_max(passage.lower_u.low, 0.0f) + passage.overlap_u, passage.upper,
                  passage.lower);
    }
}

void ns_infer_passages(NsPlates *plates, const NsMesh *mesh)
{
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (link->ladder != NS_NO_LADDER || link->from == link->to) {
            continue;
        }
        /* One passage serves both directions, unless they cross in different places. */
        const NsJoin *join = ns_plates_find_join(plates, link->from, link->to);
        if (join == NULL ||
            (link->gap_u <= NS_SEAM_U && ns_dot(join->crossing, link->outward) < 0.5f)) {
            add_passage(plates, mesh, link);
        }
    }
}

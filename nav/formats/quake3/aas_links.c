/* Turns reachabilities into links between patches. */
#include <stdlib.h>

#include "nav/formats/quake3/aas.h"

static const float TOUCHING_U = 0.5f;
static const float PORTAL_MIN_U = 0.1f;

/* The compiler of AAS files takes a rise of up to this for a step. */
static const float STEP_MAX_U = 19.0f;
static const float RISER_MIN_U = 4.0f;

/* A reachability ends where the hull barely has ground under it, so flights aim further in. */
static const float INWARD_STEP_U = 8.0f;

/* Areas run right up to walls and out to where a hull barely rests on a ledge, so routes are kept
 * off portals that have no room for a lane. */
static const float TIGHT_TOLL_U = 200.0f;

static const float RUN_U_PER_S = 320.0f;

enum { INWARD_STEPS = 8 };
/* From one floor: the open water that is searched, and the floors under it that are joined. */
enum { SWIM_AREAS_MAX = 64, SWIMS_MAX = 8 };

typedef struct Portal {
    NsVec3 ends[2], outward;
} Portal;

/* The longest stretch of an edge of `from` along which `to` lies against it, in 2D. */
static bool find_portal(const NsArea *from, const NsArea *to, Portal *portal)
{
    float longest_u = PORTAL_MIN_U;
    for (int i = 0; i < from->corner_count; i++) {
        const NsVec3 a = from->corners[i];
        const NsVec3 b = ns_area_corner(from, i + 1);
        const NsVec3 outward = ns_area_outward(from, i);
        const NsVec3 along = ns_heading(a, b);
        const float length_u = ns_distance_2d(a, b);
        for (int k = 0; k < to->corner_count; k++) {
            const NsVec3 start = ns_sub(ns_area_corner(to, k + 1), a);
            const NsVec3 end = ns_sub(to->corners[k], a);
            const float start_u = ns_max(ns_dot(start, along), 0.0f);
            const float end_u = ns_min(ns_dot(end, along), length_u);
            if (end_u - start_u > longest_u && fabsf(ns_dot(start, outward)) <= TOUCHING_U &&
                fabsf(ns_dot(end, outward)) <= TOUCHING_U) {
                longest_u = end_u - start_u;
                *portal = (Portal){
                    {ns_lerp(a, b, start_u / length_u), ns_lerp(a, b, end_u / length_u)}, outward};
            }
        }
    }
    return longest_u > PORTAL_MIN_U;
}

static bool has_ground(const NsMesh *mesh, NsVec3 point)
{
    const int area = ns_mesh_area_between(mesh, point, point.z - STEP_MAX_U, point.z + STEP_MAX_U);
    return area != NS_NO_AREA && !(ns_mesh_area(mesh, area)->flags & NS_AREA_AVOID);
}

/* Most portals end in open floor, where the compiler happened to cut. */
static bool is_walled(const NsMesh *mesh, const Portal *portal, int end)
{
    const NsVec3 beyond =
        ns_along(portal->ends[end], ns_heading(portal->ends[1 - end], portal->ends[end]),
                 NS_PORTAL_MARGIN_U);
    return !has_ground(mesh, ns_along(beyond, portal->outward, 1.0f)) ||
           !has_ground(mesh, ns_along(beyond, portal->outward, -1.0f));
}

/* Beside a ramp, only part of a shared edge is within a step. False if none is. */
static bool keep_level_part(const NsArea *to, Portal *portal)
{
    float rises_u[2];
    for (int end = 0; end < 2; end++) {
        rises_u[end] = ns_area_height(to, portal->ends[end]) - portal->ends[end].z;
    }
    if (ns_min(rises_u[0], rises_u[1]) > STEP_MAX_U ||
        ns_max(rises_u[0], rises_u[1]) < -STEP_MAX_U) {
        return false;
    }
    const Portal whole = *portal;
    for (int end = 0; end < 2; end++) {
        const float excess_u = rises_u[end] - ns_clamp(rises_u[end], -STEP_MAX_U, STEP_MAX_U);
        if (excess_u != 0.0f) {
            portal->ends[end] = ns_lerp(whole.ends[end], whole.ends[1 - end],
                                        excess_u / (rises_u[end] - rises_u[1 - end]));
        }
    }
    return true;
}

static NsLink *last_link(NsMesh *mesh)
{
    return &mesh->links.items[mesh->links.count - 1];
}

/* Treads are often far shallower than a follower's tolerance, and some stairs as steep as ladders.
 * Paths aim beyond each riser, which keeps a bot facing it. */
static void fit_step(NsMesh *mesh, NsLink *link)
{
    if (link->rise_u < RISER_MIN_U) {
        return;
    }
    const float depth_u =
        ns_area_extent(ns_mesh_area(mesh, link->to), link->portal[0], link->outward).high;
    const bool steep = link->rise_u > depth_u;
    const float beyond_u = steep ? NS_PORTAL_MARGIN_U : ns_min(depth_u / 2, INWARD_STEP_U);
    link->must_mount = true;
    for (int end = 0; end < 2; end++) {
        link->lane[end] = ns_along(link->lane[end], link->outward, beyond_u);
    }
    if (steep) {
        mesh->areas.items[link->from].flags |= NS_AREA_STAIRS;
        mesh->areas.items[link->to].flags |= NS_AREA_STAIRS;
        link->toll_u = TIGHT_TOLL_U;
    }
}

static bool link_touching(NsMesh *mesh, int from, int to)
{
    Portal portal = {0};
    if (!find_portal(ns_mesh_area(mesh, from), ns_mesh_area(mesh, to), &portal) ||
        !keep_level_part(ns_mesh_area(mesh, to), &portal)) {
        return false;
    }
    const NsVec3 middle = ns_lerp(portal.ends[0], portal.ends[1], 0.5f);
    const bool walled[2] = {is_walled(mesh, &portal, 0), is_walled(mesh, &portal, 1)};
    ns_mesh_add_link(mesh, from, to, portal.ends[0], portal.ends[1], portal.outward, walled[0],
                     walled[1], ns_area_nearest(ns_mesh_area(mesh, to), middle));
    const float margins_u = NS_PORTAL_MARGIN_U * (float)(walled[0] + walled[1]);
    const float width_u = ns_distance_2d(portal.ends[0], portal.ends[1]);
    if (width_u < margins_u) {
        last_link(mesh)->toll_u = TIGHT_TOLL_U * (1.0f - width_u / margins_u);
    }
    fit_step(mesh, last_link(mesh));
    return true;
}

static bool link_all_touching(NsMesh *mesh, NsRange from, NsRange to)
{
    bool linked = false;
    for (int a = from.first; a < from.first + from.count; a++) {
        for (int b = to.first; b < to.first + to.count; b++) {
            linked |= a != b && link_touching(mesh, a, b);
        }
    }
    return linked;
}

void ns_aas_join_patches(const NsAas *aas, NsMesh *mesh)
{
    for (int i = 1; i < aas->area_count; i++) {
        link_all_touching(mesh, aas->areas[i].patches, aas->areas[i].patches);
    }
}

static int nearest_patch(const NsMesh *mesh, NsRange patches, NsVec3 point)
{
    int nearest = patches.first;
    float nearest_u = INFINITY;
    for (int i = patches.first; i < patches.first + patches.count; i++) {
        const float distance_u = ns_distance(ns_area_nearest(ns_mesh_area(mesh, i), point), point);
        nearest = distance_u < nearest_u ? i : nearest;
        nearest_u = ns_min(distance_u, nearest_u);
    }
    return nearest;
}

/* The middle of the ground that lies just onward. */
static NsVec3 firm_ground(const NsMesh *mesh, NsVec3 edge, NsVec3 onward)
{
    int steps = 0;
    while (steps < INWARD_STEPS &&
           has_ground(mesh, ns_along(edge, onward, INWARD_STEP_U * (float)(steps + 1)))) {
        steps++;
    }
    return ns_along(edge, onward, INWARD_STEP_U * (float)steps / 2);
}

static NsLinkKind kind_of(NsTravel travel)
{
    switch (travel) {
    case NS_TRAVEL_WALK_OFF_LEDGE:
        return NS_LINK_FALL;
    case NS_TRAVEL_BARRIER_JUMP:
    case NS_TRAVEL_JUMP:
        return NS_LINK_JUMP;
    case NS_TRAVEL_TELEPORT:
        return NS_LINK_TELEPORT;
    case NS_TRAVEL_JUMP_PAD:
        return NS_LINK_JUMP_PAD;
    case NS_TRAVEL_SWIM:
    case NS_TRAVEL_WATER_JUMP:
        return NS_LINK_SWIM;
    case NS_TRAVEL_ELEVATOR:
    case NS_TRAVEL_BOBBING:
        return NS_LINK_RIDE;
    default:
        return NS_LINK_PORTAL;
    }
}

static bool leads_into_harm(const NsAas *aas, const NsAasLink *link)
{
    return (aas->areas[link->to].contents & NS_AAS_HARMFUL) &&
           !(aas->areas[link->from].contents & NS_AAS_HARMFUL);
}

static bool is_open_water(const NsAasArea *area)
{
    return area->liquid && area->patches.count == 0;
}

bool ns_aas_add_link(const NsMap *map, const NsAasLink *link, NsMesh *mesh)
{
    const NsAas *aas = mesh->aas;
    const NsAasArea *source = &aas->areas[link->from];
    const NsAasArea *target = &aas->areas[link->to];
    const NsLinkKind kind = kind_of(link->travel);
    const bool walks = link->travel == NS_TRAVEL_WALK || link->travel == NS_TRAVEL_CROUCH;
    const bool carried = kind == NS_LINK_JUMP_PAD || kind == NS_LINK_TELEPORT;
    const int mover = kind == NS_LINK_RIDE ? ns_map_mover_of_model(map, link->model) : 0;
    if ((kind == NS_LINK_PORTAL && !walks) || mover == NS_NO_MOVER || target->disabled ||
        leads_into_harm(aas, link)) {
        return false;
    }
    if (is_open_water(source) || is_open_water(target)) {
        return link->is_usual; /* It is part of a swim. */
    }
    if (target->patches.count == 0) {
        return false;
    }
    if (source->patches.count == 0) {
        /* The upper parts of a trigger, which no link enters, repeat the links of the lower. */
        return carried;
    }
    if ((walks || link->travel == NS_TRAVEL_SWIM) &&
        link_all_touching(mesh, source->patches, target->patches)) {
        return true;
    }
    const int from = nearest_patch(mesh, source->patches, link->start);
    const int to = nearest_patch(mesh, target->patches, link->end);
    const NsVec3 start = ns_area_nearest(ns_mesh_area(mesh, from), link->start);
    const NsVec3 end = ns_area_nearest(ns_mesh_area(mesh, to), link->end);
    const NsVec3 onward = ns_heading(link->start, link->end);
    if (carried) {
        const NsVec3 inward = ns_heading(end, ns_mesh_area(mesh, to)->centre);
        ns_mesh_add_flight(mesh, from, to, kind, link->start,
                           ns_aas_carries(target) ? link->end : firm_ground(mesh, end, inward));
    } else if (walks) {
        ns_mesh_add_link(mesh, from, to, start, start, onward, false, false, end);
    } else {
        const NsVec3 back = ns_along(start, onward, -INWARD_STEP_U);
        ns_mesh_add_flight(mesh, from, to, kind, has_ground(mesh, back) ? back : start,
                           ns_aas_carries(target) ? link->end : firm_ground(mesh, end, onward));
    }
    last_link(mesh)->toll_u = (float)link->time_cs / 100 * RUN_U_PER_S;
    last_link(mesh)->mover = mover;
    return true;
}

static void add_swim(const NsAas *aas, const NsAasLink *first, const NsAasLink *last, NsMesh *mesh)
{
    const int from = nearest_patch(mesh, aas->areas[first->from].patches, first->start);
    const int to = nearest_patch(mesh, aas->areas[last->to].patches, last->end);
    const NsVec3 start = ns_area_nearest(ns_mesh_area(mesh, from), first->start);
    const NsVec3 end = ns_area_nearest(ns_mesh_area(mesh, to), last->end);
    ns_mesh_add_flight(mesh, from, to, NS_LINK_SWIM, start,
                       firm_ground(mesh, end, ns_heading(last->start, last->end)));
    /* Swimming is half as fast. */
    last_link(mesh)->toll_u = ns_distance(start, end) + (float)last->time_cs / 100 * RUN_U_PER_S;
}

/* A link into open water, and those that have led to it from a floor. */
typedef struct Stroke {
    const NsAasLink *first, *last;
} Stroke;

/* Searches outward, so that the nearest floors are the ones that are joined. */
static void add_swims_from(const NsAas *aas, int floor, int *seen_from, Stroke *queue, NsMesh *mesh)
{
    int count = 0;
    int swims = 0;
    seen_from[floor] = floor;
    for (int head = -1; head < count && head < SWIM_AREAS_MAX; head++) {
        const NsRange links = aas->areas[head < 0 ? floor : queue[head].last->to].links;
        for (int i = links.first; i < links.first + links.count; i++) {
            const NsAasLink *link = &aas->links.items[i];
            const NsAasArea *target = &aas->areas[link->to];
            const Stroke stroke = {head < 0 ? link : queue[head].first, link};
            if (!link->is_usual || seen_from[link->to] == floor || leads_into_harm(aas, link)) {
                continue;
            }
            if (is_open_water(target)) {
                seen_from[link->to] = floor;
                queue[count++] = stroke;
            } else if (head >= 0 && target->patches.count > 0 &&
                       (link->travel != NS_TRAVEL_SWIM || swims++ < SWIMS_MAX)) {
                seen_from[link->to] = floor;
                add_swim(aas, stroke.first, link, mesh);
            }
        }
    }
}

void ns_aas_add_swims(const NsAas *aas, NsMesh *mesh)
{
    int *seen_from = NS_NEW(int, aas->area_count);
    Stroke *queue = NS_NEW(Stroke, aas->area_count);
    for (int i = 1; i < aas->area_count; i++) {
        if (aas->areas[i].patches.count > 0) {
            add_swims_from(aas, i, seen_from, queue, mesh);
        }
    }
    free(queue);
    free(seen_from);
}

/* Areas are paired by id and shape first, and then by shape alone. If that shows that the mesh was
 * renumbered, those whose bounds have over half in common are next. Last come those with one id and
 * any ground in common. The rest are added or removed, as is a Detour polygon that was enabled or
 * disabled. Reach knows nothing of a teleporter or a lift that the mesh leaves out. */
#include "nav/map/diff.h"

#include <string.h>

#include "nav/map/lost_ground.h"

/* Less than this is rounding. */
static const float SAME_PLACE_U = 0.05f;

static bool is_same_piece(const NsArea *a, const NsArea *b)
{
    bool same = a->corner_count == b->corner_count;
    for (int i = 0; i < a->corner_count && same; i++) {
        same = false;
        for (int k = 0; k < b->corner_count; k++) {
            same |= ns_within(a->corners[i], b->corners[k], SAME_PLACE_U);
        }
    }
    return same;
}

static bool is_same_shape(const NsMeshDiff *diff, int old, int new)
{
    const NsGraph *graphs = diff->graphs;
    const NsBox a = ns_graph_area(&graphs[NS_OLD], old)->bounds;
    const NsBox b = ns_graph_area(&graphs[NS_NEW], new)->bounds;
    bool same = ns_within(a.min, b.min, SAME_PLACE_U) && ns_within(a.max, b.max, SAME_PLACE_U);
    if (graphs[NS_OLD].source->aas != NULL) {
        return same; /* Its pieces are of our making, and depend on its links. */
    }
    const NsRange pieces[2] = {graphs[NS_OLD].pieces[old], graphs[NS_NEW].pieces[new]};
    same &= pieces[NS_OLD].count == pieces[NS_NEW].count;
    for (int i = 0; i < pieces[NS_OLD].count && same; i++) {
        same = is_same_piece(ns_mesh_area(graphs[NS_OLD].source, pieces[NS_OLD].first + i),
                             ns_mesh_area(graphs[NS_NEW].source, pieces[NS_NEW].first + i));
    }
    return same;
}

static double size_2d(NsVec3 min, NsVec3 max)
{
    return (double)ns_max(max.x - min.x, 0.0f) * ns_max(max.y - min.y, 0.0f);
}

/* What two areas' bounds share from above, as a part of all that they cover. */
static double overlap(const NsArea *first, const NsArea *second, float step_u)
{
    const NsBox a = first->bounds;
    const NsBox b = second->bounds;
    const double shared = size_2d(ns_vec(ns_max(a.min.x, b.min.x), ns_max(a.min.y, b.min.y), 0),
                                  ns_vec(ns_min(a.max.x, b.max.x), ns_min(a.max.y, b.max.y), 0));
    return shared > 0 && ns_max(a.min.z - b.max.z, b.min.z - a.max.z) <= step_u
               ? shared / (size_2d(a.min, a.max) + size_2d(b.min, b.max) - shared)
               : 0;
}

static void pair(NsMeshDiff *diff, int old, int new)
{
    const bool is_reshaped = !is_same_shape(diff, old, new);
    diff->areas[NS_OLD][old] = (NsAreaDiff){.twin = new, .is_reshaped = is_reshaped};
    diff->areas[NS_NEW][new] = (NsAreaDiff){.twin = old, .is_reshaped = is_reshaped};
}

static bool is_single(const NsMeshDiff *diff, int side, int area)
{
    return diff->areas[side][area].twin == NS_NO_AREA;
}

/* Pairs areas that have one id and one shape; or, with `reshaped`, any ground in common. */
static void pair_by_id(NsMeshDiff *diff, bool reshaped, float step_u)
{
    const NsGraph *graphs = diff->graphs;
    for (int old = 0, new = 0;
         old < graphs[NS_OLD].boxes.areas.count &&new < graphs[NS_NEW].boxes.areas.count;) {
        const NsArea *a = ns_graph_area(&graphs[NS_OLD], old);
        const NsArea *b = ns_graph_area(&graphs[NS_NEW], new);
        if (a->id == b->id && is_single(diff, NS_OLD, old) && is_single(diff, NS_NEW, new) &&
            (reshaped ? overlap(a, b, step_u) > 0 : is_same_shape(diff, old, new))) {
            pair(diff, old, new);
        }
        old += a->id <= b->id;
        new += b->id <= a->id;
    }
}

static NsAreaQuery near_on_other_side(const NsMeshDiff *diff, int side, int area)
{
    return ns_area_query(
        &diff->graphs[1 - side].boxes.index,
        ns_box_grown(ns_graph_area(&diff->graphs[side], area)->bounds, SAME_PLACE_U, 0));
}

/* Returns whether there were any, and so whether the mesh has been renumbered. */
static bool pair_by_shape(NsMeshDiff *diff)
{
    bool found = false;
    for (int old = 0; old < diff->graphs[NS_OLD].boxes.areas.count; old++) {
        NsAreaQuery query = near_on_other_side(diff, NS_OLD, old);
        int lowest = NS_NO_AREA;
        for (int new;
             is_single(diff, NS_OLD, old) && (new = ns_area_query_next(&query)) != NS_NO_AREA;) {
            if ((lowest == NS_NO_AREA || new < lowest) && is_single(diff, NS_NEW, new) &&
                is_same_shape(diff, old, new)) {
                lowest = new;
            }
        }
        if (lowest != NS_NO_AREA) {
            pair(diff, old, lowest);
            found = true;
        }
    }
    return found;
}

/* The single area on the other side that has most in common with this one, if that is over half. */
static int most_alike(const NsMeshDiff *diff, int side, int area, float step_u)
{
    NsAreaQuery query = near_on_other_side(diff, side, area);
    int best = NS_NO_AREA;
    double most = 0.5;
    for (int other;
         is_single(diff, side, area) && (other = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const double share = overlap(ns_graph_area(&diff->graphs[side], area),
                                     ns_graph_area(&diff->graphs[1 - side], other), step_u);
        if (is_single(diff, 1 - side, other) && (share > most || (share == most && other < best))) {
            best = other;
            most = share;
        }
    }
    return best;
}

static void pair_by_overlap(NsMeshDiff *diff, float step_u)
{
    const int count = diff->graphs[NS_OLD].boxes.areas.count;
    int *chosen = NS_NEW(int, count);
    for (int old = 0; old < count; old++) {
        const int new = most_alike(diff, NS_OLD, old, step_u);
        chosen[old] =
            new != NS_NO_AREA &&most_alike(diff, NS_NEW, new, step_u) == old ? new : NS_NO_AREA;
    }
    for (int old = 0; old < count; old++) {
        if (chosen[old] != NS_NO_AREA) {
            pair(diff, old, chosen[old]);
        }
    }
    free(chosen);
}

static bool has_like(const NsGraph *graph, NsRange range, const NsGraphLink *link, bool in_place)
{
    for (int i = range.first; i < range.first + range.count; i++) {
        const NsGraphLink *other = &graph->links.items[i];
        if (strcmp(other->kind, link->kind) == 0 && other->time_cs == link->time_cs &&
            (!in_place || (ns_within(other->start, link->start, SAME_PLACE_U) &&
                           ns_within(other->end, link->end, SAME_PLACE_U)))) {
            return true;
        }
    }
    return false;
}

/* Where only an AAS stores a link's points, they move with the areas, which is no news. */
static bool are_same_links(const NsMeshDiff *diff, NsLinkDiff both)
{
    bool same = true;
    for (int side = 0; side < 2; side++) {
        const NsGraph *graph = &diff->graphs[side];
        for (int i = 0; i < both.links[side].count && same; i++) {
            const NsGraphLink *link = &graph->links.items[both.links[side].first + i];
            const bool in_place =
                graph->source->aas != NULL || !(diff->areas[side][link->from].is_reshaped ||
                                                diff->areas[side][link->to].is_reshaped);
            same = has_like(&diff->graphs[1 - side], both.links[1 - side], link, in_place);
        }
    }
    return same;
}

static void compare_links(NsMeshDiff *diff, int side)
{
    const NsGraph *graph = &diff->graphs[side];
    for (int i = 0; i < graph->links.count;) {
        const NsGraphLink *link = &graph->links.items[i];
        const int from = diff->areas[side][link->from].twin;
        const int to = diff->areas[side][link->to].twin;
        NsLinkDiff both = {0};
        both.links[side] = ns_graph_links_between(graph, link->from, link->to);
        if (from != NS_NO_AREA && to != NS_NO_AREA) {
            both.links[1 - side] = ns_graph_links_between(&diff->graphs[1 - side], from, to);
        }
        if (both.links[1 - side].count == 0 || (side == NS_NEW && !are_same_links(diff, both))) {
            NS_PUSH(diff->links, both);
        }
        i += both.links[side].count;
    }
}

/* The ground of a graph that is reached, or the rest. */
static NsMesh ground_of(const NsGraph *graph, bool reached)
{
    NsMesh ground = {0};
    for (int i = 0; i < graph->boxes.areas.count; i++) {
        for (int k = 0;
             k < graph->pieces[i].count && (graph->reach[i] == NS_REACH_INSIDE) == reached; k++) {
            NS_PUSH(ground.areas, *ns_mesh_area(graph->source, graph->pieces[i].first + k));
        }
    }
    ns_mesh_index(&ground);
    return ground;
}

/* An area that has gone is lost unless there is other ground in its place, and is cut off if that
 * ground is there but cannot be reached. */
static void find_lost_ground(NsMeshDiff *diff, int side, const NsAgent *agent)
{
    const NsGraph *graph = &diff->graphs[side];
    const NsGraph *other = &diff->graphs[1 - side];
    NsMesh reached = ground_of(other, true);
    NsMesh unreached = ground_of(other, false);
    NsAreaFate *fates = NS_NEW(NsAreaFate, graph->source->areas.count);
    for (int i = 0; i < graph->boxes.areas.count; i++) {
        NsAreaDiff *area = &diff->areas[side][i];
        if (graph->reach[i] != NS_REACH_INSIDE) {
            continue;
        }
        area->is_cut_off = area->twin != NS_NO_AREA && other->reach[area->twin] != NS_REACH_INSIDE;
        for (int k = graph->pieces[i].first; k < graph->pieces[i].first + graph->pieces[i].count;
             k++) {
            const NsVec3 centre = ns_mesh_area(graph->source, k)->centre;
            if (area->twin != NS_NO_AREA) {
                fates[k] = area->is_cut_off ? NS_AREA_LOST : NS_AREA_KEPT;
                continue;
            }
            const bool is_stranded = ns_mesh_area_under(&unreached, agent, centre) != NS_NO_AREA &&
                                     ns_mesh_area_under(&reached, agent, centre) == NS_NO_AREA;
            area->is_cut_off |= is_stranded;
            fates[k] = is_stranded || ns_mesh_start_area(&reached, agent, centre) == NS_NO_AREA
                           ? NS_AREA_LOST
                           : NS_AREA_KEPT;
        }
    }
    diff->shares_lost[side] = ns_share_lost(graph->source, agent, fates);
    free(fates);
    ns_mesh_free(&unreached);
    ns_mesh_free(&reached);
}

NsMeshDiff ns_mesh_diff(const NsMesh *old, const NsMesh *new, const NsAgent *agent)
{
    NsMeshDiff diff = {.graphs = {ns_graph_of(old, agent), ns_graph_of(new, agent)}};
    for (int side = 0; side < 2; side++) {
        diff.areas[side] = NS_NEW(NsAreaDiff, diff.graphs[side].boxes.areas.count);
        for (int i = 0; i < diff.graphs[side].boxes.areas.count; i++) {
            diff.areas[side][i].twin = NS_NO_AREA;
        }
    }
    pair_by_id(&diff, false, agent->step_u);
    if (pair_by_shape(&diff)) {
        pair_by_overlap(&diff, agent->step_u);
    }
    pair_by_id(&diff, true, agent->step_u);
    for (int side = 0; side < 2; side++) {
        compare_links(&diff, side);
        find_lost_ground(&diff, side, agent);
    }
    return diff;
}

void ns_mesh_diff_free(NsMeshDiff *diff)
{
    for (int side = 0; side < 2; side++) {
        ns_graph_free(&diff->graphs[side]);
        free(diff->areas[side]);
    }
    free(diff->links.items);
}

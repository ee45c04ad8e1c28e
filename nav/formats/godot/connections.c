/* Godot lets agents cross between regions whose free edges run side by side within a margin. Here a
 * small polygon fills each such gap, and where the two overlap instead, a link joins them. */
#include "nav/formats/godot/navigation.h"
#include "nav/formats/model/faces.h"

/* Edges that are closer than this are joined already. */
static const float TOUCHING_M = 0.003f;

static const float SHARED_LENGTH_MIN_M = 0.02f;

/* Its region lies to its left, seen from above. */
typedef struct Edge {
    NsVec3 from, to;
    NsVec3 low, high; /* its ends in order, in whole centimetres */
    int region, number;
} Edge;

typedef NS_LIST(Edge) EdgeList;

static int compare_points(NsVec3 a, NsVec3 b)
{
    return a.x != b.x ? NS_ORDER(a.x, b.x) : a.z != b.z ? NS_ORDER(a.z, b.z) : NS_ORDER(a.y, b.y);
}

static int compare_places(const Edge *a, const Edge *b)
{
    const int order = compare_points(a->low, b->low);
    return order != 0 ? order : compare_points(a->high, b->high);
}

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left;
    const Edge *b = right;
    return compare_places(a, b) != 0 ? compare_places(a, b) : NS_ORDER(a->number, b->number);
}

static NsVec3 in_centimetres(NsVec3 point)
{
    return ns_vec(roundf(point.x * 100), roundf(point.y * 100), roundf(point.z * 100));
}

/* Those that no other polygon shares, by their lowest x. */
static EdgeList find_free_edges(const NsGodotNavigation *navigation)
{
    const NsModel *model = &navigation->model;
    EdgeList edges = {0};
    EdgeList unshared = {0};
    for (int i = 0; i < model->faces.count; i++) {
        const NsFace *face = &model->faces.items[i];
        const NsVec3 *corners = &model->corners.items[face->first_corner];
        const int turned = ns_face_normal(corners, face->corner_count).y < 0;
        for (int k = 0; k < face->corner_count; k++) {
            const NsVec3 from = corners[(k + turned) % face->corner_count];
            const NsVec3 to = corners[(k + 1 - turned) % face->corner_count];
            const NsVec3 ends[2] = {in_centimetres(from), in_centimetres(to)};
            const int low = compare_points(ends[0], ends[1]) > 0;
            const Edge edge = {from, to, ends[low], ends[1 - low], face->node, edges.count};
            NS_PUSH(edges, edge);
        }
    }
    ns_sort(edges.items, edges.count, sizeof *edges.items, compare_edges);
    for (int i = 0; i < edges.count; i++) {
        const Edge *edge = &edges.items[i];
        if ((i == 0 || compare_places(edge, edge - 1) != 0) &&
            (i + 1 == edges.count || compare_places(edge, edge + 1) != 0) &&
            navigation->connects_edges.items[edge->region]) {
            NS_PUSH(unshared, *edge);
        }
    }
    free(edges.items);
    return unshared;
}

static void join_edges(NsGodotNavigation *navigation, const Edge *a, const Edge *b, float margin_m)
{
    const NsVec3 along = ns_unit(ns_sub(a->to, a->from));
    const float b_start = ns_dot(ns_sub(b->to, a->from), along);
    const float b_end = ns_dot(ns_sub(b->from, a->from), along);
    const float stops[2] = {ns_max(b_start, 0), ns_min(b_end, ns_distance(a->from, a->to))};
    if (stops[1] - stops[0] < SHARED_LENGTH_MIN_M) {
        return;
    }
    const NsVec3 outward = ns_unit(ns_cross(along, ns_vec(0, 1, 0)));
    NsVec3 own[2];
    NsVec3 other[2];
    float gaps[2];
    for (int i = 0; i < 2; i++) {
        own[i] = ns_along(a->from, along, stops[i]);
        other[i] = ns_lerp(b->to, b->from, (stops[i] - b_start) / (b_end - b_start));
        gaps[i] = ns_dot(ns_sub(other[i], own[i]), outward);
        if (!ns_within(own[i], other[i], margin_m + TOUCHING_M)) {
            return;
        }
    }
    if (ns_min(gaps[0], gaps[1]) < -TOUCHING_M) {
        const NsVec3 middle = ns_lerp(own[0], own[1], 0.5f);
        const float depth_m = SHARED_LENGTH_MIN_M - ns_min(gaps[0], gaps[1]);
        NS_PUSH(navigation->links, ns_godot_link(ns_along(middle, outward, -depth_m),
                                                 ns_along(middle, outward, depth_m), 0, true));
    } else if (ns_max(gaps[0], gaps[1]) > TOUCHING_M) {
        const NsVec3 corners[4] = {own[1], own[0], other[0], other[1]};
        ns_model_add_face(&navigation->model, corners, 4, false);
    }
}

static bool join_regions(NsGodotLevel *level, NsGodotNavigation *navigation, NsGodotPlace place)
{
    const float margin_m =
        (float)ns_godot_number(level->project.settings, "3d/default_edge_connection_margin", 0.25);
    EdgeList edges = find_free_edges(navigation);
    bool ok = true;
    for (int i = 0; i < edges.count && ok; i++) {
        const Edge *edge = &edges.items[i];
        const int before = navigation->model.faces.count + navigation->links.count;
        int k = i + 1;
        for (; k < edges.count && edges.items[k].low.x <= edge->high.x + 100 * margin_m + 1; k++) {
            if (edges.items[k].region != edge->region) {
                join_edges(navigation, edge, &edges.items[k], margin_m);
            }
        }
        const int added = navigation->model.faces.count + navigation->links.count - before;
        ok = ns_godot_spend(&level->project, place, (size_t)(k - i) * 4 + (size_t)added * 1024);
    }
    free(edges.items);
    return ok;
}

static NsVec3 nearest_on_face(const NsVec3 *corners, int count, NsVec3 point)
{
    const NsVec3 normal = ns_unit(ns_face_normal(corners, count));
    NsVec3 nearest = corners[0];
    bool is_over = ns_length(normal) > 0;
    for (int i = 0; i < count; i++) {
        const NsVec3 a = corners[i];
        const NsVec3 b = corners[(i + 1) % count];
        const NsVec3 on_edge = ns_nearest_on_segment(a, b, point);
        nearest = ns_distance(on_edge, point) < ns_distance(nearest, point) ? on_edge : nearest;
        is_over &= ns_dot(normal, ns_cross(ns_sub(b, a), ns_sub(point, a))) >= 0;
    }
    return is_over ? ns_along(point, normal, ns_dot(normal, ns_sub(corners[0], point))) : nearest;
}

/* One that is out of reach stays where it is, and is reported when the mesh is made. */
static NsVec3 onto_mesh(const NsModel *model, const NsBox *bounds, NsVec3 end, float reach_m)
{
    NsVec3 best = end;
    for (int i = 0; i < model->faces.count; i++) {
        const NsFace *face = &model->faces.items[i];
        if (ns_box_contains(ns_box_grown(bounds[i], reach_m, reach_m), end)) {
            const NsVec3 nearest =
                nearest_on_face(&model->corners.items[face->first_corner], face->corner_count, end);
            best = ns_distance(nearest, end) <= reach_m ? nearest : best;
            reach_m = ns_min(reach_m, ns_distance(nearest, end));
        }
    }
    return best;
}

bool ns_godot_connect(NsGodotLevel *level, NsGodotNavigation *navigation)
{
    NsGodotProject *project = &level->project;
    const NsModel *model = &navigation->model;
    const NsGodotPlace place = level->regions.items[0].node->place;
    for (int i = 0; i < model->corners.count; i++) {
        if (!ns_in_range(model->corners.items[i])) {
            return NS_GODOT_FAIL(project->error, place, "a region's position is out of range");
        }
    }
    if (!ns_godot_spend(project, place,
                        (size_t)navigation->links.count * (size_t)model->corners.count)) {
        return false;
    }
    NsBox *bounds = NS_ARENA_NEW(project->store.arena, NsBox, model->faces.count);
    for (int i = 0; i < model->faces.count; i++) {
        const NsFace *face = &model->faces.items[i];
        bounds[i] = ns_box_of_points(&model->corners.items[face->first_corner], face->corner_count);
    }
    for (int i = 0; i < navigation->links.count; i++) {
        NsOffMeshLink *link = &navigation->links.items[i];
        link->from = onto_mesh(model, bounds, link->from, link->radius_u);
        link->to = onto_mesh(model, bounds, link->to, link->radius_u);
    }
    return model->nodes.count < 2 ||
           ns_godot_number(project->settings, "3d/use_edge_connections", 1) == 0 ||
           join_regions(level, navigation, place);
}

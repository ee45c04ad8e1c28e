/* A model's faces as a navigation mesh. Files store no neighbours and often repeat their vertices,
 * so edges are matched by position. Either winding is ground. */
#include <string.h>

#include "nav/formats/grounding.h"
#include "nav/formats/model/faces.h"
#include "nav/recast/bake.h"
#include "nav/recast/connections.h"

/* Corners this close are one vertex. It allows for files that keep three decimals of a metre. */
static const float WELD_U = 0.1f;

/* A face that is smaller in plan is upright, or a sliver. */
static const float PLAN_SIZE_MIN_U2 = 0.01f;

static const double BLOCKED_SHARE_MAX = 0.1;

enum { EDGES_AT_A_PLACE_MAX = 64 };

/* Every face may be there twice. */
enum { POLYGONS_MAX = 2 * NS_AREAS_MAX };

static bool is_convex(const NsPointList *corners)
{
    for (int i = 0; i < corners->count; i++) {
        const NsVec3 a = corners->items[i];
        const NsVec3 b = corners->items[(i + 1) % corners->count];
        const NsVec3 c = corners->items[(i + 2) % corners->count];
        if (ns_distance_2d(a, b) <= WELD_U ||
            ns_cross_2d(ns_heading(a, b), ns_sub(c, b)) < -WELD_U) {
            return false;
        }
    }
    return true;
}

static void add_polygon(NsPolygons *polygons, const NsVec3 *corners, int count)
{
    if (ns_face_normal(corners, count).z < 2 * PLAN_SIZE_MIN_U2) {
        return;
    }
    NsPolygon polygon = {.corner_count = count};
    for (int i = 0; i < count; i++) {
        polygon.corners[i] = corners[i];
        /* Until it is matched whole, an edge may border parts of others. */
        polygon.neighbours[i] = NS_TILE_BORDER;
    }
    NS_PUSH(polygons->list, polygon);
}

static void add_polygons(NsPolygons *polygons, const NsModel *model, NsFrame frame)
{
    NsPointList corners = {0};
    NsPointList triangles = {0};
    for (int i = 0; i < model->faces.count && polygons->list.count <= POLYGONS_MAX; i++) {
        ns_face_corners(model, &model->faces.items[i], frame, &corners);
        const bool is_clockwise = ns_face_normal(corners.items, corners.count).z < 0;
        for (int k = 0; is_clockwise && k < corners.count / 2; k++) {
            const NsVec3 corner = corners.items[k];
            corners.items[k] = corners.items[corners.count - 1 - k];
            corners.items[corners.count - 1 - k] = corner;
        }
        if (corners.count <= NS_AREA_CORNERS_MAX && is_convex(&corners)) {
            add_polygon(polygons, corners.items, corners.count);
            continue;
        }
        ns_face_triangulate(&corners, &triangles);
        for (int k = 0; k < triangles.count; k += 3) {
            add_polygon(polygons, &triangles.items[k], 3);
        }
    }
    free(corners.items);
    free(triangles.items);
}

/* Edges that match have nearly the same middle, and so lie close together once sorted. */
typedef struct Edge {
    float order_u;
    int polygon, corner;
} Edge;

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left;
    const Edge *b = right;
    return a->order_u != b->order_u   ? NS_ORDER(a->order_u, b->order_u)
           : a->polygon != b->polygon ? NS_ORDER(a->polygon, b->polygon)
                                      : NS_ORDER(a->corner, b->corner);
}

static NsVec3 *corner_of(NsPolygons *polygons, Edge edge, int ahead)
{
    NsPolygon *polygon = &polygons->list.items[edge.polygon];
    return &polygon->corners[(edge.corner + ahead) % polygon->corner_count];
}

static bool corners_meet(NsPolygons *polygons, Edge a, int a_ahead, Edge b, int b_ahead)
{
    return ns_within(*corner_of(polygons, a, a_ahead), *corner_of(polygons, b, b_ahead), WELD_U);
}

typedef void EdgeMeeting(NsPolygons *polygons, Edge a, Edge b, void *context);

/* Calls `meet` for every two edges that may be in the same place. */
static void meet_edges(NsPolygons *polygons, EdgeMeeting *meet, void *context)
{
    /* No grid of vertices lines up across this. */
    const NsVec3 slant = ns_unit(ns_vec(1.0f, 0.7548777f, 0.5698403f));
    NS_LIST(Edge) edges = {0};
    for (int i = 0; i < polygons->list.count; i++) {
        for (int k = 0; k < polygons->list.items[i].corner_count; k++) {
            Edge edge = {0, i, k};
            edge.order_u = ns_dot(
                ns_lerp(*corner_of(polygons, edge, 0), *corner_of(polygons, edge, 1), 0.5f), slant);
            NS_PUSH(edges, edge);
        }
    }
    ns_sort(edges.items, edges.count, sizeof *edges.items, compare_edges);
    for (int i = 0; i < edges.count; i++) {
        for (int k = i + 1; k < edges.count && k < i + EDGES_AT_A_PLACE_MAX &&
                            edges.items[k].order_u - edges.items[i].order_u <= WELD_U;
             k++) {
            meet(polygons, edges.items[i], edges.items[k], context);
        }
    }
    free(edges.items);
}

/* A mesh that is drawn from both sides has every face twice. */
static void drop_copy(NsPolygons *polygons, Edge a, Edge b, void *context)
{
    bool *kept = context;
    const int count = polygons->list.items[a.polygon].corner_count;
    bool is_copy = a.polygon != b.polygon && count == polygons->list.items[b.polygon].corner_count;
    for (int i = 0; i < count && is_copy; i++) {
        is_copy = corners_meet(polygons, a, i, b, i);
    }
    kept[a.polygon > b.polygon ? a.polygon : b.polygon] &= !is_copy;
}

static void join(NsPolygons *polygons, Edge a, Edge b, void *context)
{
    const bool *kept = context;
    int *across_a = &polygons->list.items[a.polygon].neighbours[a.corner];
    int *across_b = &polygons->list.items[b.polygon].neighbours[b.corner];
    if (a.polygon != b.polygon && kept[a.polygon] && kept[b.polygon] && *across_a < 0 &&
        *across_b < 0 && corners_meet(polygons, a, 0, b, 1) && corners_meet(polygons, a, 1, b, 0)) {
        *across_a = b.polygon;
        *across_b = a.polygon;
    }
}

static int compare_floats(const void *a, const void *b)
{
    return NS_ORDER(*(const float *)a, *(const float *)b);
}

/* A baked mesh floats a cell or two above the floor, which can be more than a step. */
static float usual_height_u(const NsReading *reading, const NsPolygons *polygons)
{
    float *heights_u = NS_ARENA_NEW(reading->scratch, float, polygons->list.count);
    int count = 0;
    for (int i = 0; i < polygons->list.count; i++) {
        const NsPolygon *polygon = &polygons->list.items[i];
        const NsVec3 centre = ns_area_make(0, polygon->corners, polygon->corner_count).centre;
        const NsVec3 from = ns_raised(centre, reading->agent->step_u);
        const NsVec3 to = ns_raised(centre, -reading->agent->height_u);
        const NsHit hit = ns_world_sweep(&reading->map->world, ns_hull(0, 0, 0), from, to);
        if (ns_hit_something(hit) && !hit.starts_inside) {
            heights_u[count++] = centre.z - ns_hit_position(hit, from, to).z;
        }
    }
    ns_sort(heights_u, count, sizeof *heights_u, compare_floats);
    return count > 0 ? heights_u[count / 2] : 0;
}

/* Onto the floor under it, unless that is so far down that the point overhangs a ledge. */
static void lower(const NsReading *reading, float height_u, NsVec3 *point)
{
    const float step_u = reading->agent->step_u;
    const NsVec3 from = ns_raised(*point, step_u);
    const NsVec3 to = ns_raised(*point, -ns_max(2 * height_u, 0) - step_u);
    const NsHit hit = ns_world_sweep(&reading->map->world, ns_hull(0, 0, 0), from, to);
    *point = ns_hit_something(hit) && !hit.starts_inside ? ns_hit_position(hit, from, to)
                                                         : ns_raised(*point, -height_u);
}

static void lower_onto_solids(const NsReading *reading, NsPolygons *polygons)
{
    const float height_u = usual_height_u(reading, polygons);
    for (int i = 0; i < polygons->list.count; i++) {
        for (int k = 0; k < polygons->list.items[i].corner_count; k++) {
            lower(reading, height_u, &polygons->list.items[i].corners[k]);
        }
    }
    for (int i = 0; i < polygons->links.count; i++) {
        lower(reading, height_u, &polygons->links.items[i].from);
        lower(reading, height_u, &polygons->links.items[i].to);
    }
}

/* These files need not say what agent they were baked for. */
static void warn_if_agent_is_too_large(const NsReading *reading)
{
    NsMap *map = reading->map;
    const NsAgent *agent = reading->agent;
    /* Within a round body, and clear of any slope that it can walk. */
    const NsBox core =
        ns_hull(0.7f * agent->half_width_u, ns_max(agent->step_u, agent->crouch_height_u / 2),
                agent->crouch_height_u);
    double all_u2 = 0;
    double blocked_u2 = 0;
    for (int i = 0; i < map->mesh.areas.count; i++) {
        const NsArea *area = ns_mesh_area(&map->mesh, i);
        /* Recast leaves islands inside large solids, which say nothing of the agent. */
        const NsVec3 above = ns_raised(area->centre, 1);
        if (ns_world_sweep(&map->world, ns_hull(0, 0, 0), above, above).starts_inside) {
            continue;
        }
        all_u2 += ns_area_size_u2(area);
        if (ns_world_sweep(&map->world, core, area->centre, area->centre).starts_inside) {
            blocked_u2 += ns_area_size_u2(area);
        }
    }
    if (blocked_u2 > BLOCKED_SHARE_MAX * all_u2) {
        NS_MAP_WARN(map,
                    "The agent does not fit on %.0f %% of %s. If that mesh was made for a smaller "
                    "one, give its size with --agent.",
                    100 * blocked_u2 / all_u2, reading->file->path);
    }
}

static bool make_mesh(const NsReading *reading, NsPolygons *polygons)
{
    NsMap *map = reading->map;
    if (polygons->list.count > POLYGONS_MAX) {
        return NS_FAIL(reading->error, "%s: the mesh has more than the limit of %d areas",
                       reading->file->path, NS_AREAS_MAX);
    }
    bool *kept = NS_ARENA_NEW(reading->scratch, bool, polygons->list.count);
    memset(kept, true, (size_t)polygons->list.count * sizeof *kept);
    meet_edges(polygons, drop_copy, kept);
    meet_edges(polygons, join, kept);
    ns_polygons_keep(polygons, kept);
    for (int i = 0; i < polygons->list.count; i++) {
        polygons->list.items[i].id = (uint32_t)i + 1; /* as in a Detour file of them */
    }
    if (map->geometry_path != NULL) {
        lower_onto_solids(reading, polygons);
    }
    if (!ns_polygons_to_mesh(polygons, ns_ready_climb_u(reading->agent), reading->agent, &map->mesh,
                             reading->error)) {
        return NS_FAIL_WITHIN(reading->error, "%s", reading->file->path);
    }
    map->facts.areas = polygons->list.count;
    ns_warn_of_unlinked(map, reading->file->path,
                        ns_link_off_mesh(&map->mesh, polygons->links.items, polygons->links.count,
                                         (NsTileGrid){0}, reading->agent));
    map->mesh.polygons = ns_polygons_move(&map->arena, polygons);
    warn_if_agent_is_too_large(reading);
    return ns_ground_mesh(reading);
}

bool ns_model_make_mesh(const NsReading *reading, const NsModel *model, const NsOffMeshLink *links,
                        int link_count)
{
    NsFrame frame;
    if (!ns_faces_frame(reading, model, model->nodes.items, ns_reading_is_whole_map(reading),
                        &frame)) {
        return false;
    }
    NsPolygons polygons = {0};
    add_polygons(&polygons, model, frame);
    for (int i = 0; i < link_count; i++) {
        NsOffMeshLink link = links[i];
        link.from = ns_frame_to_world(frame, link.from);
        link.to = ns_frame_to_world(frame, link.to);
        link.radius_u *= frame.unit_u;
        NS_PUSH(polygons.links, link);
    }
    const bool ok =
        polygons.list.count > 0
            ? make_mesh(reading, &polygons)
            : NS_FAIL(reading->error, "%s: has no face that could be ground; is its up axis right?",
                      reading->file->path);
    ns_polygons_free(&polygons);
    return ok;
}

/* Paths on a mesh.
 *
 * X,Y is on the ground plane, is moved up to half a body's width to the mesh, and is refused where
 * there is ground at several heights. Finding no path is an answer, and no error. The map that a
 * file of queries names, and a test case's flag masks, are ignored. The search sees no steps
 * between two corners, and tries only three take-offs on a ledge. */
#include "nav/base/units.h"
#include "nav/plan/shortest.h"
#include "sim/tools/map/map.h"

/* How far a point with a height is moved to the mesh: what Detour's demo allows its agent. */
static const float SNAP_HEIGHTS = 2.0f;

/* Nearer than this, in u, two places are one. */
static const float SAME_PLACE_U = 0.02f;

static const float NOTED_MOVE_U = 0.25f;

typedef struct Finder {
    const NsMap *map;
    NsShortest search;
    NsArena arena;
} Finder;

/* A point of a query, put on the mesh. */
typedef struct Spot {
    NsVec3 position;
    float moved_u;
    const char *problem; /* NULL if there is none */
} Spot;

static double own_length(const NsMap *map, double length_u)
{
    return round(length_u / map->frame.unit_u * 1e6) / 1e6;
}

static const char *off_the_mesh(Finder *finder, float radius_u)
{
    return ns_arena_printf(&finder->arena, "is more than %s off the mesh",
                           ns_own_length_text(finder->map->frame, radius_u).text);
}

static Spot spot_near(Finder *finder, NsVec3 point, float radius_u)
{
    const NsMesh *mesh = &finder->map->mesh;
    const int area = ns_mesh_nearest_area(mesh, point, radius_u, NULL, NULL);
    if (area == NS_NO_AREA) {
        return (Spot){.problem = off_the_mesh(finder, radius_u)};
    }
    const NsVec3 position = ns_area_nearest(ns_mesh_area(mesh, area), point);
    return (Spot){position, ns_distance(position, point), NULL};
}

/* The nearest ground seen from above, unless another storey is as near. */
static Spot spot_under(Finder *finder, NsVec3 point, float radius_u)
{
    const NsMesh *mesh = &finder->map->mesh;
    Spot spot = {.moved_u = radius_u};
    float low_z = INFINITY;
    float high_z = -INFINITY;
    NsAreaQuery query =
        ns_area_query(&mesh->index, ns_box_grown(ns_box(point, point), radius_u, 0.0f));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const NsVec3 position = ns_area_nearest(ns_mesh_area(mesh, area), point);
        const float distance_u = ns_distance_2d(position, point);
        if (distance_u < spot.moved_u - SAME_PLACE_U) {
            low_z = high_z = position.z;
        } else if (distance_u < spot.moved_u + SAME_PLACE_U && distance_u < radius_u) {
            low_z = ns_min(low_z, position.z);
            high_z = ns_max(high_z, position.z);
        }
        spot = distance_u < spot.moved_u ? (Spot){position, distance_u, NULL} : spot;
    }
    if (low_z > high_z) {
        spot.problem = off_the_mesh(finder, radius_u);
    } else if (high_z - low_z > finder->search.agent.step_u) {
        const NsFrame frame = finder->map->frame;
        const int digits = ns_coordinate_digits(frame, 6);
        spot.problem = ns_arena_printf(
            &finder->arena, "needs a height, as there is ground both at %.*g and at %.*g there",
            digits, round(ns_frame_height(frame, low_z) * 1e6) / 1e6, digits,
            round(ns_frame_height(frame, high_z) * 1e6) / 1e6);
    }
    return spot;
}

static Spot find_spot(Finder *finder, NsQueryPoint given)
{
    const NsFrame frame = finder->map->frame;
    const NsAgent *agent = &finder->search.agent;
    const NsVec3 at = given.position;
    const NsVec3 own = given.has_height ? at
                       : frame.y_up     ? ns_vec(at.x, frame.origin.y, at.y)
                                        : ns_vec(at.x, at.y, frame.origin.z);
    const NsVec3 point = ns_frame_to_world(frame, own);
    if (!ns_in_range(point)) {
        return (Spot){.problem = "is far off the mesh"};
    }
    return given.has_height ? spot_near(finder, point, SNAP_HEIGHTS * agent->height_u)
                            : spot_under(finder, point, agent->half_width_u);
}

static void add_route(cJSON *path, const NsMap *map, const NsShortest *search)
{
    cJSON *points = cJSON_AddArrayToObject(path, "points");
    for (int i = 0; i < search->points.count; i++) {
        cJSON_AddItemToArray(points, ns_map_position_json(map, search->points.items[i]));
    }
    cJSON *areas = cJSON_AddArrayToObject(path, "areas");
    cJSON *leaps = cJSON_AddArrayToObject(path, "leaps");
    cJSON_AddItemToArray(areas,
                         cJSON_CreateNumber(ns_mesh_area(&map->mesh, search->start_area)->id));
    for (int i = 0; i < search->links.count; i++) {
        const NsLink *link = &map->mesh.links.items[search->links.items[i]];
        const uint32_t id = ns_mesh_area(&map->mesh, link->to)->id;
        if (id != ns_mesh_area(&map->mesh, link->from)->id) {
            cJSON_AddItemToArray(areas, cJSON_CreateNumber(id));
        }
        if (ns_leap_name(link, &search->agent) != NULL) {
            cJSON *leap = ns_json_append_object(leaps);
            ns_json_add_text(leap, "kind", ns_leap_name(link, &search->agent));
            cJSON_AddNumberToObject(leap, "area", ns_mesh_area(&map->mesh, link->from)->id);
            cJSON_AddNumberToObject(leap, "to", id);
        }
    }
}

static void add_unless_zero(cJSON *path, const char *key, double value)
{
    if (value != 0.0) {
        cJSON_AddNumberToObject(path, key, value);
    }
}

static void answer(Finder *finder, const NsQuery *query, bool with_route, cJSON *path)
{
    const NsMap *map = finder->map;
    NsShortest *search = &finder->search;
    const Spot from = find_spot(finder, query->from);
    const Spot to = find_spot(finder, query->to);
    const char *reason =
        from.problem != NULL ? ns_arena_printf(&finder->arena, "the start %s", from.problem)
        : to.problem != NULL ? ns_arena_printf(&finder->arena, "the goal %s", to.problem)
        : !ns_shortest_find(search, from.position, to.position)
            ? "no links that can be taken lead from the start to the goal"
            : NULL;
    cJSON_AddNumberToObject(path, "length",
                            reason != NULL ? NAN : own_length(map, search->length_u));
    if (reason == NULL && map->frame.metre_u > 0.0f && map->frame.metre_u != map->frame.unit_u) {
        cJSON_AddNumberToObject(path, "length_m",
                                round(search->length_u / map->frame.metre_u * 1e3) / 1e3);
    }
    if (query->listed_length >= 0.0) {
        cJSON_AddNumberToObject(path, "listed_length", query->listed_length);
    }
    if (reason != NULL) {
        ns_json_add_text(path, "reason", reason);
        return;
    }
    int closed = 0;
    for (int i = 0; i < search->links.count; i++) {
        closed += map->mesh.links.items[search->links.items[i]].closed;
    }
    add_unless_zero(path, "closed_links", closed);
    add_unless_zero(path, "start_moved",
                    from.moved_u > NOTED_MOVE_U ? own_length(map, from.moved_u) : 0.0);
    add_unless_zero(path, "goal_moved",
                    to.moved_u > NOTED_MOVE_U ? own_length(map, to.moved_u) : 0.0);
    if (with_route) {
        add_route(path, map, search);
    }
}

cJSON *ns_map_paths_data(const NsMap *map, const NsAgent *agent, const NsQueryList *queries,
                         NsPathOptions options)
{
    cJSON *data = cJSON_CreateObject();
    ns_json_add_text(data, "name", map->name);
    cJSON *paths = cJSON_AddArrayToObject(data, "paths");
    if (options.on_cells) {
        ns_add_cell_paths(paths, map->cells, queries, options);
        return data;
    }
    Finder finder = {.map = map, .search = ns_shortest_make(&map->mesh, agent, options.for_body)};
    for (int i = 0; i < queries->count; i++) {
        answer(&finder, &queries->items[i], options.with_route, ns_json_append_object(paths));
    }
    ns_shortest_free(&finder.search);
    ns_arena_free(&finder.arena);
    return data;
}

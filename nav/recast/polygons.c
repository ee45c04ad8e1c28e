#include "nav/recast/polygons.h"

/* Allows for rounding in detail vertices and between tiles. */
static const float SAME_PLACE_U = 0.1f;

/* No real edge borders more, and no real corner joins more. They bound a damaged file's cost. */
enum { LINKS_AN_EDGE_MAX = 64, AREAS_AT_A_CORNER_MAX = 256 };

/* What an area was cut from. */
typedef struct Piece {
    int polygon;
    int across[NS_AREA_CORNERS_MAX]; /* as NsPolygon's neighbours; its own polygon inside it */
} Piece;

typedef struct Portal {
    int from, to;
    NsVec3 a, b;
} Portal;

typedef struct Joiner {
    const NsPolygons *polygons;
    NsMesh *mesh;
    float climb_u, step_u;
    NS_LIST(Piece) pieces;
    NS_LIST(Portal) portals;
    int *first_piece;  /* by polygon, and one more */
    int *first_portal; /* by area, and one more */
} Joiner;

void ns_polygons_free(NsPolygons *polygons)
{
    free(polygons->list.items);
    free(polygons->detail.items);
    free(polygons->links.items);
    *polygons = (NsPolygons){0};
}

const NsPolygons *ns_polygons_move(NsArena *arena, NsPolygons *polygons)
{
    NsPolygons *moved = NS_ARENA_NEW(arena, NsPolygons, 1);
    *moved = *polygons;
    *polygons = (NsPolygons){0};
    ns_arena_keep(arena, moved->links.items);
    ns_arena_keep(arena, moved->list.items);
    ns_arena_keep(arena, moved->detail.items);
    return moved;
}

void ns_polygons_keep(NsPolygons *polygons, const bool *kept)
{
    int *moved_to = NS_NEW(int, polygons->list.count);
    int count = 0;
    int points = 0;
    for (int i = 0; i < polygons->list.count; i++) {
        NsPolygon polygon = polygons->list.items[i];
        moved_to[i] = kept[i] ? count : NS_NO_AREA;
        if (kept[i]) {
            for (int k = 0; k < polygon.detail_count; k++) {
                polygons->detail.items[points + k] =
                    polygons->detail.items[polygon.first_detail + k];
            }
            polygon.first_detail = points;
            points += polygon.detail_count;
            polygons->list.items[count++] = polygon;
        }
    }
    polygons->list.count = count;
    polygons->detail.count = points;
    for (int i = 0; i < count; i++) {
        NsPolygon *polygon = &polygons->list.items[i];
        for (int k = 0; k < polygon->corner_count; k++) {
            const int neighbour = polygon->neighbours[k];
            polygon->neighbours[k] = neighbour >= 0 ? moved_to[neighbour] : neighbour;
        }
    }
    free(moved_to);
}

static bool is_on_segment(NsVec3 a, NsVec3 b, NsVec3 point)
{
    return ns_distance_2d(ns_nearest_on_segment_2d(a, b, point), point) <= SAME_PLACE_U;
}

int ns_polygon_edge_along(const NsPolygon *polygon, NsVec3 a, NsVec3 b)
{
    for (int i = 0; i < polygon->corner_count; i++) {
        const NsVec3 start = polygon->corners[i];
        const NsVec3 end = polygon->corners[(i + 1) % polygon->corner_count];
        if (is_on_segment(start, end, a) && is_on_segment(start, end, b)) {
            return i;
        }
    }
    return -1;
}

static bool detail_matters(const Joiner *joiner, const NsPolygon *polygon, const NsArea *whole)
{
    for (int i = 0; i < polygon->detail_count; i += 3) {
        const NsVec3 *points = &joiner->polygons->detail.items[polygon->first_detail + i];
        for (int k = 0; k < 6; k++) {
            const NsVec3 point = ns_lerp(points[k % 3], points[(k + 1) % 3], k < 3 ? 0.0f : 0.5f);
            if (fabsf(ns_area_height(whole, point) - point.z) > joiner->step_u / 2) {
                return true;
            }
        }
    }
    return false;
}

static void add_triangle(Joiner *joiner, int index, const NsVec3 *points)
{
    const NsPolygon *polygon = &joiner->polygons->list.items[index];
    /* Detail has flat slivers along edges that were sampled. */
    const int along = ns_polygon_edge_along(polygon, points[0], points[1]);
    if (along >= 0 && along == ns_polygon_edge_along(polygon, points[1], points[2])) {
        return;
    }
    NsArea area = ns_area_make(polygon->id, points, 3);
    area.flags = polygon->flags;
    Piece piece = {.polygon = index};
    for (int i = 0; i < 3; i++) {
        const int edge =
            ns_polygon_edge_along(polygon, area.corners[i], ns_area_corner(&area, i + 1));
        piece.across[i] = edge >= 0 ? polygon->neighbours[edge] : index;
    }
    NS_PUSH(joiner->mesh->areas, area);
    NS_PUSH(joiner->pieces, piece);
}

static void add_pieces(Joiner *joiner, int index)
{
    const NsPolygon *polygon = &joiner->polygons->list.items[index];
    NsArea whole = ns_area_make(polygon->id, polygon->corners, polygon->corner_count);
    whole.flags = polygon->flags;
    const bool cut = detail_matters(joiner, polygon, &whole);
    for (int i = 0; i < polygon->detail_count && cut; i += 3) {
        add_triangle(joiner, index, &joiner->polygons->detail.items[polygon->first_detail + i]);
    }
    if (joiner->pieces.count == joiner->first_piece[index]) {
        Piece piece = {.polygon = index};
        for (int i = 0; i < polygon->corner_count; i++) {
            piece.across[i] = polygon->neighbours[i];
        }
        NS_PUSH(joiner->mesh->areas, whole);
        NS_PUSH(joiner->pieces, piece);
    }
    joiner->first_piece[index + 1] = joiner->pieces.count;
}

static bool is_whole(const Joiner *joiner, int polygon)
{
    return joiner->first_piece[polygon + 1] - joiner->first_piece[polygon] == 1;
}

static void edge_ends(const Joiner *joiner, int area, int edge, NsVec3 *a, NsVec3 *b)
{
    const int index = joiner->pieces.items[area].polygon;
    const NsPolygon *polygon = &joiner->polygons->list.items[index];
    const NsArea *piece = ns_mesh_area(joiner->mesh, area);
    const NsVec3 *corners = piece->corner_count == polygon->corner_count && is_whole(joiner, index)
                                ? polygon->corners
                                : piece->corners;
    *a = corners[edge];
    *b = corners[(edge + 1) % piece->corner_count];
}

/* Adds a portal for each edge of `to` that has `expected` across it and runs back along a-b. */
static void join_overlaps(Joiner *joiner, int from, NsVec3 a, NsVec3 b, int to, int expected)
{
    const NsVec3 along = ns_heading(a, b);
    const float length_u = ns_distance_2d(a, b);
    for (int i = 0; i < ns_mesh_area(joiner->mesh, to)->corner_count && to != from; i++) {
        NsVec3 c;
        NsVec3 d;
        edge_ends(joiner, to, i, &d, &c);
        const float start_u = ns_max(ns_dot(ns_sub(c, a), along), 0.0f);
        const float end_u = ns_min(ns_dot(ns_sub(d, a), along), length_u);
        /* Within a tile, the way back may have been cut. */
        const int back = joiner->pieces.items[to].across[i];
        const bool is_one_way =
            back == NS_NO_AREA && expected >= 0 && expected != joiner->pieces.items[to].polygon;
        if ((back != expected && !is_one_way) || end_u - start_u <= SAME_PLACE_U) {
            continue;
        }
        Portal portal = {from, to, ns_lerp(a, b, start_u / length_u),
                         ns_lerp(a, b, end_u / length_u)};
        const float rise_a_u = ns_nearest_on_segment_2d(c, d, portal.a).z - portal.a.z;
        const float rise_b_u = ns_nearest_on_segment_2d(c, d, portal.b).z - portal.b.z;
        /* Detour's rule for tiles: the edges cross, or are within two climbs at either end. */
        const bool level = expected != NS_TILE_BORDER || rise_a_u * rise_b_u < 0.0f ||
                           ns_min(fabsf(rise_a_u), fabsf(rise_b_u)) <= 2 * joiner->climb_u;
        if (level && is_on_segment(c, d, portal.a) && is_on_segment(c, d, portal.b)) {
            NS_PUSH(joiner->portals, portal);
        }
    }
}

static void join_edge(Joiner *joiner, int from, int edge)
{
    const int polygon = joiner->pieces.items[from].polygon;
    const int across = joiner->pieces.items[from].across[edge];
    const int limit = joiner->portals.count + LINKS_AN_EDGE_MAX;
    NsVec3 a;
    NsVec3 b;
    edge_ends(joiner, from, edge, &a, &b);
    if (across == NS_TILE_BORDER) {
        NsAreaQuery query = ns_area_query(&joiner->mesh->index,
                                          ns_box_grown(ns_box_between(a, b), SAME_PLACE_U, 0));
        for (int to;
             joiner->portals.count < limit && (to = ns_area_query_next(&query)) != NS_NO_AREA;) {
            join_overlaps(joiner, from, a, b, to, NS_TILE_BORDER);
        }
    } else if (across >= 0 && across != polygon && is_whole(joiner, polygon) &&
               is_whole(joiner, across)) {
        const Portal portal = {from, joiner->first_piece[across], a, b};
        NS_PUSH(joiner->portals, portal);
    } else if (across >= 0) {
        for (int to = joiner->first_piece[across];
             to < joiner->first_piece[across + 1] && joiner->portals.count < limit; to++) {
            join_overlaps(joiner, from, a, b, to, polygon);
        }
    }
}

/* The area beyond the portal of `area` that starts at `pivot`. */
static int next_round(const Joiner *joiner, int area, NsVec3 pivot)
{
    for (int i = joiner->first_portal[area]; i < joiner->first_portal[area + 1]; i++) {
        if (ns_distance_2d(joiner->portals.items[i].a, pivot) <= SAME_PLACE_U) {
            return joiner->portals.items[i].to;
        }
    }
    return NS_NO_AREA;
}

/* Whether the mesh ends somewhere round this point on an area's outline. */
static bool is_walled(const Joiner *joiner, int start, NsVec3 pivot)
{
    int here = next_round(joiner, start, pivot);
    for (int turns = 0; turns < AREAS_AT_A_CORNER_MAX && here != start && here != NS_NO_AREA;
         turns++) {
        here = next_round(joiner, here, pivot);
    }
    return here != start;
}

static void add_links(Joiner *joiner)
{
    NsMesh *mesh = joiner->mesh;
    ns_mesh_index(mesh);
    joiner->first_portal = NS_NEW(int, mesh->areas.count + 1);
    for (int area = 0; area < mesh->areas.count; area++) {
        for (int edge = 0; edge < ns_mesh_area(mesh, area)->corner_count; edge++) {
            join_edge(joiner, area, edge);
        }
        joiner->first_portal[area + 1] = joiner->portals.count;
    }
    for (int i = 0; i < joiner->portals.count; i++) {
        const Portal *portal = &joiner->portals.items[i];
        ns_mesh_add_link(mesh, portal->from, portal->to, portal->a, portal->b,
                         ns_left_of(ns_heading(portal->b, portal->a)),
                         is_walled(joiner, portal->from, portal->a),
                         is_walled(joiner, portal->from, portal->b),
                         ns_lerp(portal->a, portal->b, 0.5f));
    }
    ns_mesh_index(mesh);
}

bool ns_polygons_to_mesh(const NsPolygons *polygons, float climb_u, const NsAgent *agent,
                         NsMesh *mesh, NsError *error)
{
    Joiner joiner = {
        .polygons = polygons, .mesh = mesh, .climb_u = climb_u, .step_u = agent->step_u};
    joiner.first_piece = NS_NEW(int, polygons->list.count + 1);
    for (int i = 0; i < polygons->list.count && mesh->areas.count <= NS_AREAS_MAX; i++) {
        add_pieces(&joiner, i);
    }
    const bool fits = mesh->areas.count <= NS_AREAS_MAX;
    if (fits && joiner.pieces.count > 0) {
        add_links(&joiner);
    }
    free(joiner.pieces.items);
    free(joiner.portals.items);
    free(joiner.first_piece);
    free(joiner.first_portal);
    return fits || NS_FAIL(error, "the mesh has more than the limit of %d areas", NS_AREAS_MAX);
}

static int compare_pairs(const void *a, const void *b)
{
    return NS_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

void ns_count_polygon_links(const NsMesh *mesh, int *links, int *one_way_links)
{
    uint64_t *pairs = NS_NEW(uint64_t, mesh->links.count);
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        pairs[i] =
            (uint64_t)ns_mesh_area(mesh, link->from)->id << 32 | ns_mesh_area(mesh, link->to)->id;
    }
    ns_sort(pairs, mesh->links.count, sizeof *pairs, compare_pairs);
    *links = *one_way_links = 0;
    for (int i = 0; i < mesh->links.count; i++) {
        const uint64_t back = pairs[i] << 32 | pairs[i] >> 32;
        if (back != pairs[i] && (i == 0 || pairs[i] != pairs[i - 1])) {
            ++*links;
            *one_way_links += bsearch(&back, pairs, (size_t)mesh->links.count, sizeof *pairs,
                                      compare_pairs) == NULL;
        }
    }
    free(pairs);
}

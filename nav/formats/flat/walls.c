#include "nav/formats/flat/walls.h"

static const float FLOOR_THICKNESS_U = 4.0f;
static const float WALL_THICKNESS_U = 0.25f;

/* Less than this between two portals is rounding. */
static const float WALL_MIN_U = 0.1f;

/* Room on each side of the hull: a lane gets the most that its portal has. */
static const float CLEARANCES_U[] = {8.0f, 4.0f, 2.0f, 0.5f};

/* In shares of the way along a segment. */
typedef NS_LIST(NsSpan) SpanList;

typedef struct Wall {
    NsVec3 ends[2]; /* with the area to the left */
} Wall;

typedef struct Walls {
    NS_LIST(Wall) list;
    int *firsts; /* of each area, and one more */
} Walls;

static int compare_spans(const void *a, const void *b)
{
    const NsSpan *first = a;
    const NsSpan *second = b;
    return first->low != second->low ? NS_ORDER(first->low, second->low)
                                     : NS_ORDER(first->high, second->high);
}

/* Replaces the spans with the gaps that they leave from 0 to 1. */
static void invert_spans(SpanList *spans)
{
    NS_PUSH(*spans, ((NsSpan){1.0f, 1.0f}));
    ns_sort(spans->items, spans->count, sizeof(NsSpan), compare_spans);
    int count = 0;
    float reached = 0.0f;
    for (int i = 0; i < spans->count; i++) {
        const NsSpan span = spans->items[i];
        if (span.low > reached) {
            spans->items[count++] = (NsSpan){reached, span.low};
        }
        reached = ns_max(reached, span.high);
    }
    spans->count = count;
}

int ns_flat_edge_under(const NsArea *area, const NsVec3 portal[2], float *off_u)
{
    int best = 0;
    float best_u = INFINITY;
    *off_u = INFINITY;
    for (int edge = 0; edge < area->corner_count; edge++) {
        const NsVec3 a = area->corners[edge];
        const NsVec3 b = ns_area_corner(area, edge + 1);
        const float apart_u =
            ns_max(ns_distance_2d(portal[0], ns_nearest_on_segment_2d(a, b, portal[0])),
                   ns_distance_2d(portal[1], ns_nearest_on_segment_2d(a, b, portal[1])));
        /* In a sliver the long edge lies along the short ones, so the tighter fit wins. */
        const float score_u = apart_u + 1e-5f * ns_distance_2d(a, b);
        if (score_u < best_u) {
            best = edge;
            best_u = score_u;
            *off_u = apart_u;
        }
    }
    return best;
}

static float share_along(NsVec3 a, NsVec3 b, NsVec3 point)
{
    const NsVec3 span = ns_flattened(ns_sub(b, a));
    return ns_clamp(ns_dot(ns_sub(point, a), span) / ns_dot(span, span), 0.0f, 1.0f);
}

static void add_edge_walls(Walls *walls, const NsMesh *mesh, int index, int edge, SpanList *spans)
{
    const NsArea *area = ns_mesh_area(mesh, index);
    const NsVec3 a = area->corners[edge];
    const NsVec3 b = ns_area_corner(area, edge + 1);
    const float length_u = ns_distance_2d(a, b);
    if (length_u < WALL_MIN_U) {
        return;
    }
    spans->count = 0;
    for (int i = 0; i < area->link_count; i++) {
        const NsVec3 *portal = ns_mesh_link(mesh, index, i)->portal;
        float off_u = 0.0f;
        if (ns_flat_edge_under(area, portal, &off_u) == edge) {
            const float first = share_along(a, b, portal[0]);
            const float second = share_along(a, b, portal[1]);
            NS_PUSH(*spans, ((NsSpan){ns_min(first, second), ns_max(first, second)}));
        }
    }
    invert_spans(spans);
    for (int i = 0; i < spans->count; i++) {
        const NsSpan span = spans->items[i];
        if ((span.high - span.low) * length_u >= WALL_MIN_U) {
            NS_PUSH(walls->list, ((Wall){{ns_lerp(a, b, span.low), ns_lerp(a, b, span.high)}}));
        }
    }
}

static Walls find_walls(const NsMesh *mesh)
{
    Walls walls = {.firsts = NS_NEW(int, mesh->areas.count + 1)};
    SpanList spans = {0};
    for (int area = 0; area < mesh->areas.count; area++) {
        for (int edge = 0; edge < ns_mesh_area(mesh, area)->corner_count; edge++) {
            add_edge_walls(&walls, mesh, area, edge, &spans);
        }
        walls.firsts[area + 1] = walls.list.count;
    }
    free(spans.items);
    return walls;
}

static void free_walls(Walls *walls)
{
    free(walls->list.items);
    free(walls->firsts);
}

/* Where along the portal a square meets the wall; empty, with `low` above `high`, if nowhere. */
static NsSpan span_at_wall(const NsVec3 portal[2], const Wall *wall, float half_width_u)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): with no walls, `firsts` is all 0 */
    const NsVec3 along = ns_heading(wall->ends[0], wall->ends[1]);
    const NsVec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, ns_left_of(along)};
    NsSpan span = {0.0f, 1.0f};
    for (int i = 0; i < 3; i++) {
        const float reach_u = half_width_u * (fabsf(axes[i].x) + fabsf(axes[i].y));
        const float first_u = ns_dot(axes[i], ns_sub(wall->ends[0], portal[0]));
        const float second_u = ns_dot(axes[i], ns_sub(wall->ends[1], portal[0]));
        const float low_u = ns_min(first_u, second_u) - reach_u;
        const float high_u = ns_max(first_u, second_u) + reach_u;
        const float rate_u = ns_dot(axes[i], ns_sub(portal[1], portal[0]));
        if (rate_u != 0.0f) {
            span.low = ns_max(span.low, (rate_u > 0.0f ? low_u : high_u) / rate_u);
            span.high = ns_min(span.high, (rate_u > 0.0f ? high_u : low_u) / rate_u);
        } else if (low_u > 0.0f || high_u < 0.0f) {
            return (NsSpan){1.0f, 0.0f};
        }
    }
    return span;
}

/* Leaves the stretches of the portal where a hull is clear of the walls of its own storey. */
static void find_clear_spans(SpanList *spans, const Walls *walls, const NsMesh *mesh,
                             const NsVec3 portal[2], float half_width_u, float height_u)
{
    spans->count = 0;
    NsAreaQuery query = ns_area_query(
        &mesh->index, ns_box_grown(ns_box_between(portal[0], portal[1]), half_width_u, 0.0f));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        for (int i = walls->firsts[area]; i < walls->firsts[area + 1]; i++) {
            const Wall *wall = &walls->list.items[i];
            const NsSpan span = span_at_wall(portal, wall, half_width_u);
            if (span.low > span.high) {
                continue;
            }
            const NsVec3 feet = ns_lerp(portal[0], portal[1], (span.low + span.high) / 2);
            const NsVec3 foot = ns_nearest_on_segment_2d(wall->ends[0], wall->ends[1], feet);
            if (fabsf(foot.z - feet.z) < height_u) {
                NS_PUSH(*spans, span);
            }
        }
    }
    invert_spans(spans);
}

int ns_flat_fit_lanes(NsMesh *mesh, const NsAgent *agent)
{
    Walls walls = find_walls(mesh);
    SpanList spans = {0};
    int closed = 0;
    for (NsLink *link = mesh->links.items; link - mesh->links.items < mesh->links.count; link++) {
        NsSpan lane = {0.5f, 0.5f};
        spans.count = 0;
        for (int i = 0; i < NS_COUNT_OF(CLEARANCES_U) && spans.count == 0; i++) {
            find_clear_spans(&spans, &walls, mesh, link->portal,
                             agent->half_width_u + CLEARANCES_U[i], agent->height_u);
        }
        for (int i = 0; i < spans.count; i++) {
            const NsSpan span = spans.items[i];
            lane = span.high - span.low > lane.high - lane.low ? span : lane;
        }
        link->lane[0] = ns_lerp(link->portal[0], link->portal[1], lane.low);
        link->lane[1] = ns_lerp(link->portal[0], link->portal[1], lane.high);
        link->closed = spans.count == 0;
        closed +=
            link->closed && ns_mesh_area(mesh, link->from)->id != ns_mesh_area(mesh, link->to)->id;
    }
    free(spans.items);
    free_walls(&walls);
    return closed;
}

/* `outline` has room for twice its corners. A sliver with no volume is too thin to fall through. */
static void add_prism(NsWorld *world, NsVec3 *outline, int count, float low_u, float high_u,
                      NsSolidKind kind)
{
    for (int i = 0; i < count; i++) {
        outline[count + i] = ns_raised(outline[i], high_u);
        outline[i].z += low_u;
    }
    ns_world_add(world, NS_BLOCKS_ALL, outline, 2 * count, (NsSolidInfo){.kind = kind});
}

void ns_flat_infer_world(NsMap *map, const NsAgent *agent)
{
    NsVec3 outline[2 * NS_AREA_CORNERS_MAX];
    for (int i = 0; i < map->mesh.areas.count; i++) {
        const NsArea *area = ns_mesh_area(&map->mesh, i);
        for (int corner = 0; corner < area->corner_count; corner++) {
            outline[corner] = area->corners[corner];
        }
        add_prism(&map->world, outline, area->corner_count, -FLOOR_THICKNESS_U, 0.0f,
                  NS_SOLID_INFERRED_FLOOR);
    }
    Walls walls = find_walls(&map->mesh);
    for (int i = 0; i < walls.list.count; i++) {
        const NsVec3 *ends = walls.list.items[i].ends;
        const NsVec3 outward = ns_left_of(ns_heading(ends[1], ends[0]));
        for (int end = 0; end < 2; end++) {
            outline[end] = ends[end];
            outline[2 + end] = ns_along(ends[end], outward, WALL_THICKNESS_U);
        }
        add_prism(&map->world, outline, 4, -FLOOR_THICKNESS_U, agent->height_u,
                  NS_SOLID_INFERRED_WALL);
    }
    free_walls(&walls);
}

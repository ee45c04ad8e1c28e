/* Finds the floors of AAS areas from the tree alone, as most files have been stripped of faces. A
 * leaf's floor is a plane on the way to it that faces up, cut by the others, with solid beneath. */
#include "nav/formats/quake3/aas.h"

static const float GROUND_NORMAL_Z_MIN = 0.7f;
static const float BENEATH_U = 0.5f;
static const float SAME_PLACE_U = 0.05f;
static const float SAME_FLOOR_U = 0.25f;
static const float MARK_HALF_SIDE_U = 4.0f;

enum { CORNERS_MAX = 64, PATCHES_PER_AREA_MAX = 64 };

typedef struct Polygon {
    int count;
    NsVec3 corners[CORNERS_MAX];
} Polygon;

/* What an area has of one plane, gathered from all of its leaves. */
typedef struct Floor {
    NsPlane plane;
    NsPointList corners;
} Floor;

typedef NS_LIST(Floor) FloorList;

typedef struct Survey {
    const NsAas *aas;
    NsPlane way[NS_AAS_DEPTH_MAX]; /* facing the leaf */
    FloorList *floors;             /* by area */
} Survey;

static float height_over(NsPlane plane, NsVec3 point)
{
    return ns_dot(plane.normal, point) - plane.distance_u;
}

static void keep_in_front(Polygon *polygon, NsPlane plane)
{
    Polygon kept;
    kept.count = 0;
    for (int i = 0; i < polygon->count && kept.count + 2 <= CORNERS_MAX; i++) {
        const NsVec3 a = polygon->corners[i];
        const NsVec3 b = polygon->corners[(i + 1) % polygon->count];
        const float a_u = height_over(plane, a);
        const float b_u = height_over(plane, b);
        if (a_u >= -SAME_PLACE_U) {
            kept.corners[kept.count++] = a;
        }
        if (ns_min(a_u, b_u) < -SAME_PLACE_U && ns_max(a_u, b_u) > SAME_PLACE_U) {
            kept.corners[kept.count++] = ns_lerp(a, b, a_u / (a_u - b_u));
        }
    }
    for (polygon->count = 0; polygon->count < kept.count; polygon->count++) {
        polygon->corners[polygon->count] = kept.corners[polygon->count];
    }
}

static bool is_solid(const NsAas *aas, NsVec3 point)
{
    return ns_aas_area_at(aas, point) == NS_AAS_SOLID;
}

/* Looks under the middle, and half way from there to each corner. */
static bool rests_on_solid(const NsAas *aas, const Polygon *polygon)
{
    NsVec3 middle = polygon->corners[0];
    for (int i = 1; i < polygon->count; i++) {
        middle = ns_lerp(middle, polygon->corners[i], 1.0f / (float)(i + 1));
    }
    bool solid = is_solid(aas, ns_raised(middle, -BENEATH_U));
    for (int i = 0; i < polygon->count && !solid; i++) {
        solid = is_solid(aas, ns_raised(ns_lerp(middle, polygon->corners[i], 0.5f), -BENEATH_U));
    }
    return solid;
}

static void record_floor(Survey *survey, int area, NsPlane plane, const Polygon *polygon)
{
    FloorList *floors = &survey->floors[area];
    int floor = 0;
    for (; floor < floors->count; floor++) {
        bool same = true;
        for (int i = 0; i < polygon->count && same; i++) {
            same =
                fabsf(height_over(floors->items[floor].plane, polygon->corners[i])) <= SAME_FLOOR_U;
        }
        if (same) {
            break;
        }
    }
    if (floor == PATCHES_PER_AREA_MAX) {
        return;
    }
    if (floor == floors->count) {
        NS_PUSH(*floors, (Floor){.plane = plane});
    }
    for (int i = 0; i < polygon->count; i++) {
        NS_PUSH(floors->items[floor].corners, polygon->corners[i]);
    }
}

static void survey_leaf(Survey *survey, int area, int depth)
{
    const NsBox bounds = survey->aas->areas[area].bounds;
    for (int i = 0; i < depth; i++) {
        const NsPlane floor = survey->way[i];
        if (floor.normal.z < GROUND_NORMAL_Z_MIN) {
            continue;
        }
        Polygon polygon;
        polygon.count = 4;
        for (int k = 0; k < 4; k++) {
            const NsVec3 corner = {k == 1 || k == 2 ? bounds.max.x : bounds.min.x,
                                   k >= 2 ? bounds.max.y : bounds.min.y, 0.0f};
            polygon.corners[k] = ns_at_height(corner, -height_over(floor, corner) / floor.normal.z);
        }
        keep_in_front(&polygon, (NsPlane){{0, 0, 1}, bounds.min.z - 1.0f});
        keep_in_front(&polygon, (NsPlane){{0, 0, -1}, -bounds.max.z - 1.0f});
        for (int k = depth - 1; k >= 0 && polygon.count >= 3; k--) {
            if (k != i) {
                keep_in_front(&polygon, survey->way[k]);
            }
        }
        if (polygon.count >= 3 && rests_on_solid(survey->aas, &polygon)) {
            record_floor(survey, area, floor, &polygon);
        }
    }
}

static void survey_node(Survey *survey, int index, int depth)
{
    const NsAasNode *node = &survey->aas->nodes[index];
    for (int side = 0; side < 2; side++) {
        const float sign = side == 0 ? 1.0f : -1.0f;
        const int child = node->children[side];
        survey->way[depth] =
            (NsPlane){ns_scale(node->plane.normal, sign), node->plane.distance_u * sign};
        if (child > 0) {
            survey_node(survey, child, depth + 1);
        } else if (child < 0 && survey->aas->areas[-child].grounded) {
            survey_leaf(survey, -child, depth + 1);
        }
    }
}

/* Whether `b` stands out by more than `margin_u` to the right of the line from `a` to `c`. */
static bool bulges(NsVec3 a, NsVec3 b, NsVec3 c, float margin_u)
{
    return ns_cross_2d(ns_sub(b, a), ns_sub(c, a)) > margin_u * ns_distance_2d(a, c);
}

static bool turns_left(NsVec3 a, NsVec3 b, NsVec3 c)
{
    return bulges(a, b, c, 0.0f);
}

/* Without the corners that only rounding makes. */
static NsPointList outline_of(NsPointList corners)
{
    NsPointList hull = ns_convex_hull_2d(corners.items, corners.count, turns_left);
    int kept = 0;
    for (int i = 0; i < hull.count; i++) {
        const NsVec3 before = hull.items[kept > 0 ? kept - 1 : hull.count - 1];
        if (bulges(before, hull.items[i], hull.items[(i + 1) % hull.count], SAME_PLACE_U)) {
            hull.items[kept++] = hull.items[i];
        }
    }
    hull.count = kept;
    return hull;
}

static void add_patch(NsAas *aas, int id, const NsVec3 *corners, int count, NsMesh *mesh)
{
    NsAasArea *area = &aas->areas[id];
    if (area->patches.count == PATCHES_PER_AREA_MAX) {
        return;
    }
    NsArea patch = ns_area_make((uint32_t)id, corners, count);
    patch.flags = (area->crouched ? NS_AREA_CROUCH : 0u) |
                  (area->contents & (NS_AAS_DO_NOT_ENTER | NS_AAS_HARMFUL) ? NS_AREA_AVOID : 0u);
    area->patches.first = mesh->areas.count - area->patches.count;
    area->patches.count++;
    NS_PUSH(mesh->areas, patch);
}

static void add_floor(NsAas *aas, int id, NsPointList corners, NsMesh *mesh)
{
    const NsPointList outline = outline_of(corners);
    /* One with too many corners is cut into a fan. */
    for (int first = 1; first + 1 < outline.count; first += NS_AREA_CORNERS_MAX - 2) {
        NsVec3 piece[NS_AREA_CORNERS_MAX] = {outline.items[0]};
        int size = 1;
        for (; size < NS_AREA_CORNERS_MAX && first + size - 1 < outline.count; size++) {
            piece[size] = outline.items[first + size - 1];
        }
        add_patch(aas, id, piece, size, mesh);
    }
    free(outline.items);
}

/* Routes pass through triggers that hang in the air, so each gets a small patch at its base. */
static void add_mark(NsAas *aas, int id, NsMesh *mesh)
{
    const NsBox bounds = aas->areas[id].bounds;
    const NsVec3 base = ns_at_height(ns_box_centre(bounds), bounds.min.z);
    const float half_u = MARK_HALF_SIDE_U;
    const NsVec3 corners[4] = {
        ns_add(base, ns_vec(-half_u, -half_u, 0)), ns_add(base, ns_vec(half_u, -half_u, 0)),
        ns_add(base, ns_vec(half_u, half_u, 0)), ns_add(base, ns_vec(-half_u, half_u, 0))};
    add_patch(aas, id, corners, 4, mesh);
}

void ns_aas_add_ground(NsAas *aas, NsMesh *mesh)
{
    Survey survey = {.aas = aas, .floors = NS_NEW(FloorList, aas->area_count)};
    survey_node(&survey, 1, 0);
    for (int id = 0; id < aas->area_count; id++) {
        for (int i = 0; i < survey.floors[id].count; i++) {
            add_floor(aas, id, survey.floors[id].items[i].corners, mesh);
            free(survey.floors[id].items[i].corners.items);
        }
        free(survey.floors[id].items);
    }
    free(survey.floors);
    for (int i = 0; i < aas->links.count; i++) {
        const int id = aas->links.items[i].to;
        if (ns_aas_carries(&aas->areas[id]) && aas->areas[id].patches.count == 0) {
            add_mark(aas, id, mesh);
        }
    }
}

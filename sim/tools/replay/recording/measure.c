#include "sim/tools/replay/recording/measure.h"

#include "nav/base/trig.h"

/* The hull is pushed this far past where it stops, to find what would let it through. */
static const float PUSH_U = 2.0f;
static const float SLICE_U = 1.0f;

/* What is taller than this, in heights of the bot, is a wall and no step. */
static const float STEP_MAX_HEIGHTS = 1.75f;

/* In widths of the bot. */
static const float WAY_ROUND_MAX_WIDTHS = 4.0f;
static const float GAP_MAX_U = 2048.0f;

/* A face is upright if its normal's z is less. */
static const float UPRIGHT_Z = 0.1f;

/* A flight is toward the goal if the cosine between them is more. */
static const float TOWARD = 0.85f;

typedef struct Meeting {
    const NsScene *scene;
    NsStance stance;
    float half_width_u, height_u;
    NsVec3 feet; /* where the hull stops */
    NsVec3 into; /* in 2D */
    NsVec3 face; /* the front of the hull there, at its feet */
} Meeting;

static void add(NsMeasures *measures, const char *kind, NsVec3 from, NsVec3 to)
{
    measures->items[measures->count++] = (NsMeasure){kind, from, to, ns_distance(from, to)};
}

/* How far the hull's front is from its middle, in half widths. */
static float reach_toward(const NsAgent *agent, NsVec3 heading)
{
    return agent->is_cylinder ? 1.0f : fabsf(heading.x) + fabsf(heading.y);
}

static bool is_free(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    return !ns_hit_something(ns_scene_sweep_solids(scene, hull, from, to));
}

static NsVec3 stop_of(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    return ns_hit_position(ns_scene_sweep_solids(scene, hull, from, to), from, to);
}

/* A surface of triangles is one blocker, though a body slides from one to the next. */
static bool is_same_blocker(const NsScene *scene, NsHit hit, int solid)
{
    const NsSolidInfo *met = ns_scene_info_of(scene, hit.solid);
    const NsSolidInfo *own = ns_scene_info_of(scene, solid);
    return hit.solid == solid || (met != NULL && own != NULL && met->is_triangle &&
                                  own->is_triangle && !ns_scene_is_ground(scene, hit));
}

/* Tries toward the goal first, and then all round. */
static NsHit meet(Meeting *meeting, int solid)
{
    enum { DIRECTIONS = 8 };
    const NsVec3 feet = meeting->stance.feet;
    for (int i = 0; i < 2 * (DIRECTIONS + 1); i++) {
        const NsBox hull =
            ns_hull(meeting->half_width_u, i % 2 == 0 ? meeting->stance.agent->step_u : SLICE_U,
                    meeting->height_u);
        const int turn = i / 2;
        const NsVec3 direction = turn == 0 ? ns_heading(feet, meeting->stance.goal)
                                           : ns_direction(2 * M_PI * turn / DIRECTIONS);
        const NsVec3 to = ns_along(feet, direction, 3 * meeting->half_width_u);
        const NsHit hit = ns_scene_sweep_solids(meeting->scene, hull, feet, to);
        if (!hit.starts_inside && is_same_blocker(meeting->scene, hit, solid) &&
            !ns_scene_is_ground(meeting->scene, hit) &&
            ns_length(ns_flattened(hit.normal)) > UPRIGHT_Z) {
            meeting->feet = ns_hit_position(hit, feet, to);
            meeting->into = ns_heading(hit.normal, ns_vec(0, 0, 0));
            meeting->face = ns_along(meeting->feet, meeting->into,
                                     meeting->half_width_u *
                                         reach_toward(meeting->stance.agent, meeting->into));
            return hit;
        }
    }
    return ns_no_hit();
}

/* Pushes thin slices of the hull into the blocker, from the feet up, for the lowest opening that is
 * more than a crack. */
static void measure_upward(NsMeasures *measures, const Meeting *meeting)
{
    const NsAgent *agent = meeting->stance.agent;
    const NsBox slice = ns_hull(meeting->half_width_u, 0.0f, SLICE_U);
    const NsVec3 ahead = ns_along(meeting->feet, meeting->into, PUSH_U);
    const int least = (int)(agent->crouch_height_u / 2 / SLICE_U);
    const int most = (int)(STEP_MAX_HEIGHTS * agent->height_u / SLICE_U) + least;
    int height = 0;
    for (int run = 0; run < least; height++) {
        const float rise_u = (float)height * SLICE_U;
        if (height > most) {
            return;
        }
        run = is_free(meeting->scene, slice, ns_raised(meeting->feet, rise_u),
                      ns_raised(ahead, rise_u))
                  ? run + 1
                  : 0;
    }
    const NsVec3 inside = ns_raised(ahead, (float)(height - 1) * SLICE_U);
    const float floor_z = stop_of(meeting->scene, slice, inside, ahead).z;
    const float ceiling_z =
        SLICE_U + stop_of(meeting->scene, slice, inside, ns_raised(inside, 2 * agent->height_u)).z;
    const NsVec3 sill = ns_at_height(meeting->face, floor_z);
    if (floor_z - meeting->feet.z > agent->step_u) {
        add(measures, "step", meeting->face, sill);
    }
    if (ceiling_z - floor_z < meeting->height_u + 2 * NS_SKIN_U) {
        /* Each sweep stopped a little short. */
        add(measures, "headroom", ns_raised(sill, -NS_SKIN_U),
            ns_at_height(sill, ceiling_z + NS_SKIN_U));
    }
}

/* Looks across the front of the hull, from its middle outward, for a way in that is too narrow but
 * more than a crack. */
static bool measure_opening(NsMeasures *measures, const Meeting *meeting)
{
    enum { TRIES = 13 };
    const NsBox point = ns_hull(0.0f, 0.0f, 0.0f);
    const NsVec3 across = ns_scale(ns_left_of(meeting->into), meeting->half_width_u);
    for (int i = 1; i <= TRIES; i++) {
        const int quarters = i % 2 == 0 ? i / 2 : -(i / 2);
        const NsVec3 front =
            ns_raised(ns_along(meeting->face, across, (float)quarters / 4), meeting->height_u / 2);
        const NsVec3 inside = ns_along(front, meeting->into, PUSH_U);
        if (is_free(meeting->scene, point, ns_along(front, meeting->into, -PUSH_U), inside)) {
            const NsVec3 left =
                stop_of(meeting->scene, point, inside, ns_along(inside, across, 3.0f));
            const NsVec3 right =
                stop_of(meeting->scene, point, inside, ns_along(inside, across, -3.0f));
            const float width_u = ns_distance(left, right);
            const bool is_narrow =
                width_u > meeting->half_width_u / 2 && width_u < 2 * meeting->half_width_u;
            if (is_narrow) {
                add(measures, "opening", left, right);
            }
            return is_narrow;
        }
    }
    return false;
}

/* A cylinder goes part of the way into an opening that is too narrow, and rests on both sides. */
static bool measure_wedge(NsMeasures *measures, const Meeting *meeting)
{
    const NsBox hull =
        ns_hull(meeting->half_width_u, meeting->stance.agent->step_u, meeting->height_u);
    const NsVec3 left = ns_left_of(meeting->into);
    const float side = ns_dot(left, ns_sub(meeting->stance.goal, meeting->feet)) > 0 ? 1.0f : -1.0f;
    const NsVec3 to = ns_along(meeting->feet, left, side * PUSH_U);
    const NsHit other = ns_scene_sweep_solids(meeting->scene, hull, meeting->feet, to);
    if (!ns_hit_something(other) || other.starts_inside) {
        return false;
    }
    const NsVec3 a = ns_raised(meeting->face, meeting->height_u / 2);
    const NsVec3 b =
        ns_raised(ns_along(ns_hit_position(other, meeting->feet, to),
                           ns_unit(ns_flattened(other.normal)), -meeting->half_width_u),
                  meeting->height_u / 2);
    const NsVec3 middle = ns_lerp(a, b, 0.5f);
    const NsVec3 beyond =
        ns_along(middle, ns_heading(meeting->feet, middle), meeting->half_width_u);
    /* The sides of a corner close in. */
    const bool is_opening = ns_distance(a, b) > meeting->half_width_u / 2 &&
                            is_free(meeting->scene, ns_hull(0.0f, 0.0f, 0.0f), middle, beyond);
    if (is_opening) {
        add(measures, "opening", a, b);
    }
    return is_opening;
}

/* How far the hull must go along the face before it can go on. */
static void measure_way_round(NsMeasures *measures, const Meeting *meeting)
{
    const NsBox hull =
        ns_hull(meeting->half_width_u, meeting->stance.agent->step_u, meeting->height_u);
    const NsVec3 start = ns_along(meeting->feet, meeting->into, -NS_SKIN_U);
    for (int i = 2; (float)i * SLICE_U < 4 * WAY_ROUND_MAX_WIDTHS * meeting->half_width_u; i++) {
        const int slices = i / 2;
        const NsVec3 side = ns_scale(ns_left_of(meeting->into), i % 2 == 0 ? 1.0f : -1.0f);
        const NsVec3 aside = ns_along(start, side, (float)slices * SLICE_U);
        if (is_free(meeting->scene, hull, aside, ns_along(aside, meeting->into, 4 * PUSH_U)) &&
            is_free(meeting->scene, hull, start, aside)) {
            const NsVec3 from = ns_raised(ns_along(meeting->face, side, -meeting->half_width_u),
                                          meeting->height_u / 2);
            add(measures, "way round", from, ns_along(from, side, (float)slices * SLICE_U));
            return;
        }
    }
}

bool ns_measure_blocker(NsMeasures *measures, const NsScene *scene, NsStance stance, int solid)
{
    const NsAgent *agent = stance.agent;
    /* The square that fits inside a disc meets the same heights, but not the same widths. A
     * cylinder's probes are cylinders. */
    const bool is_disc = stance.is_round && !agent->is_cylinder;
    Meeting meeting = {.scene = scene,
                       .stance = stance,
                       .half_width_u = agent->half_width_u * (is_disc ? (float)M_SQRT1_2 : 1.0f),
                       .height_u = stance.is_crouched ? agent->crouch_height_u : agent->height_u};
    const NsHit hit = meet(&meeting, solid);
    if (!ns_hit_something(hit)) {
        return false;
    }
    measures->heading = meeting.into;
    const NsSolidInfo *info = ns_scene_info_of(scene, solid);
    if (info != NULL && info->kind == NS_SOLID_INFERRED_WALL) {
        return true; /* Its size is made up. */
    }
    if (hit.normal.z > UPRIGHT_Z) {
        const NsVec3 uphill =
            ns_raised(ns_scale(meeting.into, hit.normal.z), ns_length(ns_flattened(hit.normal)));
        const NsVec3 foot = ns_raised(meeting.face, agent->step_u);
        add(measures, "slope", foot, ns_along(foot, uphill, agent->height_u / 2));
        measures->items[measures->count - 1].size = acosf(hit.normal.z) / NS_RADIANS_PER_DEGREE;
        return true;
    }
    if (info == NULL || info->kind != NS_SOLID_DOOR) {
        measure_upward(measures, &meeting);
    }
    if (!is_disc && !(agent->is_cylinder ? measure_wedge : measure_opening)(measures, &meeting)) {
        measure_way_round(measures, &meeting);
    }
    return true;
}

/* The edges of the first hole in the floor on the way from the take-off to the goal. */
static bool find_gap(const NsScene *scene, NsStance stance, NsVec3 edges[2])
{
    const NsAgent *agent = stance.agent;
    const NsVec3 heading = ns_heading(stance.feet, stance.goal);
    const float margin_u = 2 * agent->half_width_u;
    const float high_z = ns_max(stance.feet.z, stance.goal.z) + agent->step_u;
    const float low_z = ns_min(stance.feet.z, stance.goal.z) - agent->step_u;
    const float length_u =
        ns_min(ns_distance_2d(stance.feet, stance.goal), GAP_MAX_U) + 2 * margin_u;
    bool has_floor = false;
    bool is_over_gap = false;
    for (int i = 0; (float)i * SLICE_U < length_u; i++) {
        const NsVec3 from =
            ns_at_height(ns_along(stance.feet, heading, (float)i * SLICE_U - margin_u), high_z);
        const NsVec3 to = ns_at_height(from, low_z);
        const NsHit hit = ns_scene_sweep_solids(scene, ns_hull(0.0f, 0.0f, 0.0f), from, to);
        const NsVec3 floor = ns_hit_position(hit, from, to);
        if (!ns_hit_something(hit)) {
            is_over_gap = has_floor;
        } else if (is_over_gap) {
            edges[1] = floor;
            return !hit.starts_inside && ns_distance_2d(edges[0], edges[1]) > margin_u;
        } else {
            /* The edge lies between this and the next. */
            edges[0] = ns_along(floor, heading, SLICE_U / 2);
            has_floor = !hit.starts_inside;
        }
    }
    return false;
}

/* Where the feet sank below the far edge, or else where the hull's front came to it. */
static void measure_miss(NsMeasures *measures, NsStance stance, const NsPointList *flight,
                         NsVec3 edge)
{
    const NsVec3 heading = measures->heading;
    const float front_u = stance.agent->half_width_u * reach_toward(stance.agent, heading);
    for (int i = 1; i < flight->count; i++) {
        const NsVec3 last = flight->items[i - 1];
        const NsVec3 feet = flight->items[i];
        if (feet.z < edge.z && last.z >= edge.z) {
            const NsVec3 level = ns_lerp(last, feet, (last.z - edge.z) / (last.z - feet.z));
            const float left_u = ns_dot(ns_sub(edge, level), heading) - front_u;
            if (left_u > SLICE_U) {
                add(measures, "short", ns_along(level, heading, front_u),
                    ns_along(level, heading, front_u + left_u));
            }
            return;
        }
        if (ns_dot(ns_sub(edge, feet), heading) - front_u < 2 * SLICE_U) {
            if (feet.z < edge.z) {
                add(measures, "low", ns_at_height(edge, feet.z), edge);
            }
            return;
        }
    }
}

void ns_measure_fall(NsMeasures *measures, const NsScene *scene, NsStance stance,
                     const NsPointList *flight)
{
    const NsVec3 end = flight->items[flight->count - 1];
    const NsVec3 heading = ns_heading(stance.feet, stance.goal);
    NsVec3 edges[2] = {stance.feet, stance.feet};
    measures->heading = ns_heading(stance.feet, flight->items[flight->count / 2]);
    /* Inferred floors are wider than they look, and have no edge to measure. */
    if (scene->world->inferred_half_width_u == 0.0f &&
        ns_dot(measures->heading, heading) > TOWARD && find_gap(scene, stance, edges)) {
        measures->heading = heading;
        edges[1] = ns_along(edges[1], heading, -SLICE_U / 2);
        add(measures, "gap", edges[0], ns_at_height(edges[1], edges[0].z));
        measure_miss(measures, stance, flight, edges[1]);
    }
    add(measures, "drop", ns_at_height(end, stance.feet.z), end);
}

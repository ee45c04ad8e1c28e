/* From nodes or waypoints to a line. Each segment between nodes is a cubic Bezier curve.
 *
 * The game's own curve is not known, but the widths and speeds are the game's. A node's
 * effective width is the least of its own and its neighbours'. A segment's speed is the mean of
 * its ends' targetSpeeds or, with none, for a width w, a length L and a curvature c:
 *
 *   clamp((920 + 0.3 (w - 128)) * clamp(L / 360, 0.65, 1.15) - 520 c, 300, 2600) */
#include "nav/track/line.h"

/* Nodes closer than this stand in one spot, and give no direction. */
static const float SAME_SPOT_U = 1.0f;

/* A shorter piece of the polyline keeps the direction of the one before. */
static const float PIECE_MIN_U = 0.01f;

/* The polyline has a corner for about this much turning, but no closer together than this. */
static const float STEP_RADIANS = 0.06f, STEP_MIN_U = 8.0f;

typedef struct Chord {
    NsVec3 direction;
    float length_u; /* 0 if there is none */
} Chord;

typedef NS_LIST(NsLinePoint) PointList;

static const NsLineNode *node_at(const NsLine *line, int index)
{
    return &line->nodes[(index + line->node_count) % line->node_count];
}

/* The way into a node (`step` -1) or out of it (1), in the direction of the race. */
static Chord chord_at(const NsLine *line, int node, int step)
{
    for (int i = node + step; abs(i - node) < line->node_count; i += step) {
        if (!line->closed && (i < 0 || i >= line->node_count)) {
            break;
        }
        const NsVec3 span = ns_sub(node_at(line, i)->position, line->nodes[node].position);
        if (ns_length(span) >= SAME_SPOT_U) {
            return (Chord){ns_scale(ns_unit(span), (float)step), ns_length(span)};
        }
    }
    return (Chord){0};
}

/* The curve passes a node halfway between the ways in and out. Where a route doubles back, it
 * turns left. `length_u` is that of the shorter way, which keeps a long straight straight. */
static Chord tangent_at(const NsLine *line, int node)
{
    const Chord in = chord_at(line, node, -1);
    const Chord out = chord_at(line, node, 1);
    if (in.length_u == 0.0f || out.length_u == 0.0f) {
        return in.length_u == 0.0f ? out : in;
    }
    const NsVec3 sum = ns_add(in.direction, out.direction);
    return (Chord){ns_unit(ns_length(ns_flattened(sum)) > 0.001f ? sum : ns_left_of(in.direction)),
                   ns_min(in.length_u, out.length_u)};
}

/* A cubic strays from its chord by at most 3/4 of what its handles do. */
static NsVec3 handle_of(Chord tangent, NsVec3 chord, float width_u)
{
    const float sine = ns_length(ns_cross(tangent.direction, chord));
    const float length_u = sine * tangent.length_u > width_u ? width_u / sine : tangent.length_u;
    return ns_scale(tangent.direction, length_u / 3.0f);
}

static void add_curve(PointList *points, const NsLine *line, const NsPathNode *nodes, int from)
{
    const int to = (from + 1) % line->node_count;
    const NsVec3 start = nodes[from].position;
    const NsVec3 end = nodes[to].position;
    const NsVec3 chord = ns_unit(ns_sub(end, start));
    const Chord leaving = tangent_at(line, from);
    const Chord arriving = tangent_at(line, to);
    const float width_u = ns_min(nodes[from].width_u, nodes[to].width_u);
    const NsVec3 second = ns_add(start, handle_of(leaving, chord, width_u));
    const NsVec3 third = ns_sub(end, handle_of(arriving, chord, width_u));
    const float turn =
        ns_distance(leaving.direction, chord) + ns_distance(arriving.direction, chord);
    /* A point's width stands for its whole piece, so a change of width needs steps too. */
    const float widening = fabsf(nodes[to].width_u - nodes[from].width_u) / width_u;
    const int steps = 1 + (int)ns_min(ns_max(turn, ns_min(widening, 1.0f)) / STEP_RADIANS,
                                      ns_distance(start, end) / STEP_MIN_U);
    for (int i = 0; i < steps; i++) {
        const float t = (float)i / (float)steps;
        const NsVec3 middle = ns_lerp(second, third, t);
        const NsVec3 position = ns_lerp(ns_lerp(ns_lerp(start, second, t), middle, t),
                                        ns_lerp(middle, ns_lerp(third, end, t), t), t);
        const float share = i == 0 ? 0.0f : ns_distance(start, position) / ns_distance(start, end);
        const NsLinePoint point = {.position = position,
                                   .width_u = nodes[from].width_u +
                                              (nodes[to].width_u - nodes[from].width_u) * share,
                                   .node = from};
        NS_PUSH(*points, point);
    }
}

static void measure(NsLine *line, NsLineNode *nodes, NsLinePoint *points, int count)
{
    line->points = points;
    line->point_count = count;
    double along_u = 0.0;
    NsVec3 direction = chord_at(line, 0, 1).direction;
    for (int i = 0; i < count; i++) {
        points[i].along_u = (float)along_u;
        if (i == 0 || points[i].node != points[i - 1].node) {
            nodes[points[i].node].along_u = (float)along_u;
        }
        if (i < ns_line_segment_count(line)) {
            const NsVec3 span = ns_sub(ns_line_segment_end(line, i), points[i].position);
            along_u += ns_length(span);
            direction = ns_length(span) >= PIECE_MIN_U ? ns_unit(span) : direction;
        }
        points[i].direction = direction;
    }
    line->length_u = (float)along_u;
}

static float curvature_at(const NsLine *line, int node)
{
    const Chord in = chord_at(line, node, -1);
    const Chord out = chord_at(line, node, 1);
    return node == 0 || in.length_u == 0.0f || out.length_u == 0.0f
               ? 0.0f
               : ns_clamp((1.0f - ns_dot(in.direction, out.direction)) / 2.0f, 0.0f, 1.0f);
}

static float effective_width_u(const NsPathNode *nodes, int count, int node)
{
    return node == 0 || node == count - 1
               ? nodes[node].width_u
               : ns_min(nodes[node].width_u,
                        ns_min(nodes[node - 1].width_u, nodes[node + 1].width_u));
}

static void set_speed(NsLineNode *segment, const NsPathNode *from, const NsPathNode *to)
{
    const float first = from->target_u_per_s;
    const float second = to->target_u_per_s;
    segment->is_speed_given = first >= 0.0f || second >= 0.0f;
    if (segment->is_speed_given) {
        segment->speed_u_per_s =
            first >= 0.0f && second >= 0.0f ? (first + second) / 2.0f : ns_max(first, second);
        return;
    }
    const float for_width = 920.0f + 0.3f * (segment->width_u - 128.0f);
    const float for_length =
        ns_clamp(ns_distance(from->position, to->position) / 360.0f, 0.65f, 1.15f);
    segment->speed_u_per_s =
        ns_clamp(for_width * for_length - 520.0f * segment->curvature, 300.0f, 2600.0f);
}

NsLine ns_line_through_nodes(NsArena *arena, const NsPathNode *nodes, int count, bool closed)
{
    NsLineNode *made = NS_ARENA_NEW(arena, NsLineNode, count);
    NsLine line = {
        .path_id = nodes[0].path_id, .closed = closed, .nodes = made, .node_count = count};
    for (int i = 0; i < count; i++) {
        made[i] = (NsLineNode){.position = nodes[i].position, .order = nodes[i].order};
    }
    PointList points = {0};
    for (int i = 0; i < count; i++) {
        const bool ends = i == count - 1 && !closed;
        /* An open line's last node has the figures of the segment that it ends. */
        const int other = ends ? i - 1 : (i + 1) % count;
        made[i].width_u =
            ns_min(effective_width_u(nodes, count, i), effective_width_u(nodes, count, other));
        made[i].curvature = curvature_at(&line, i);
        set_speed(&made[i], &nodes[i], &nodes[other]);
        if (ends) {
            const NsLinePoint last = {
                .position = nodes[i].position, .width_u = nodes[i].width_u, .node = i};
            NS_PUSH(points, last);
        } else {
            add_curve(&points, &line, nodes, i);
        }
    }
    measure(&line, made, ns_arena_keep(arena, points.items), points.count);
    return line;
}

NsLine ns_line_through_waypoints(NsArena *arena, NsLineNode *waypoints, int count, bool closed)
{
    NsLine line = {
        .path_id = NS_GHOST_PATH_ID, .closed = closed, .nodes = waypoints, .node_count = count};
    NsLinePoint *points = NS_ARENA_NEW(arena, NsLinePoint, count);
    for (int i = 0; i < count; i++) {
        waypoints[i].order = i;
        waypoints[i].curvature = curvature_at(&line, i);
        points[i] = (NsLinePoint){
            .position = waypoints[i].position, .width_u = waypoints[i].width_u, .node = i};
    }
    measure(&line, waypoints, points, count);
    return line;
}

/* From a ghost's frames to a line.
 *
 * A run-up from the grid is cut off. A segment's speed is the recorded one, less for the turn
 * between the segments on either side. */
#include "nav/track/course/steps.h"

static const float CLOSING_U = 256.0f;
static const float WAYPOINT_U = 96.0f, WAYPOINT_COSINE = 0.98480775f; /* 10 degrees */
enum { WAYPOINT_MS = 250 };

/* Recorded positions repeat and jitter, so a shorter move has no direction. */
static const float MOVE_MIN_U = 16.0f;

/* A ghost has no width. This is a node's default. */
static const float WIDTH_U = 256.0f;

/* Round a ghost's position: the box that holds a car at any heading. */
static const float CAR_REACH_U = 56.0f, CAR_HALF_HEIGHT_U = 24.0f;

/* A lap from the grid starts at most this far behind the line that it ends on. */
static const float RUN_UP_MAX_U = 2048.0f;

typedef struct Lap {
    const NsCourseMaker *maker;
    const char *path;
    const NsGhostFrame *frames;
    int count;
    bool *crossings; /* by frame */
    NsError *error;
} Lap;

static bool find_crossings(const Lap *lap)
{
    const NsCourse *course = lap->maker->course;
    const NsBox car = ns_hull(CAR_REACH_U, -CAR_HALF_HEIGHT_U, CAR_HALF_HEIGHT_U);
    /* The recording may stop a frame or two short of the finish. */
    const NsBox near_end = ns_box_grown(car, CLOSING_U, 0.0f);
    const int total = course->checkpoints_derived ? 0 : course->checkpoint_count;
    int next = 0;
    int last_line = lap->frames[0].line;
    for (int i = 1; i < lap->count; i++) {
        while (next < total &&
               ns_course_crosses(course, &lap->maker->map->world, next,
                                 i == lap->count - 1 && next == total - 1 ? near_end : car,
                                 lap->frames[i - 1].position, lap->frames[i].position)) {
            lap->crossings[i] = true;
            last_line = lap->frames[i].line;
            next++;
        }
    }
    if (next == total) {
        return true;
    }
    const NsCheckpoint *missed = &course->checkpoints[next];
    return NS_FAIL(lap->error, "%s: line %d: from here on the lap misses %s (%s)", lap->path,
                   last_line, ns_checkpoint_name(lap->maker->arena, missed), missed->place);
}

/* The frame of the lap's beginning that its end comes nearest to, or -1 if it does not close. */
static int find_closing_frame(const Lap *lap, float length_u)
{
    const NsVec3 end = lap->frames[lap->count - 1].position;
    int nearest = -1;
    float least_u = CLOSING_U;
    float along_u = 0.0f;
    for (int i = 0; i < lap->count - 1 && along_u <= ns_min(RUN_UP_MAX_U, length_u / 4.0f); i++) {
        if (ns_distance(lap->frames[i].position, end) <= least_u) {
            least_u = ns_distance(lap->frames[i].position, end);
            nearest = i;
        }
        along_u += ns_distance(lap->frames[i].position, lap->frames[i + 1].position);
    }
    return nearest;
}

static bool is_waypoint(const Lap *lap, int frame, const NsLineNode *kept, int kept_count)
{
    const NsLineNode *last = &kept[kept_count - 1];
    const NsVec3 move = ns_sub(lap->frames[frame].position, last->position);
    const bool turned =
        kept_count > 1 &&
        ns_dot(ns_unit(move), ns_unit(ns_sub(last->position, last[-1].position))) < WAYPOINT_COSINE;
    return ns_length(move) >= MOVE_MIN_U &&
           (frame == lap->count - 1 || lap->crossings[frame] || turned ||
            ns_length(move) >= WAYPOINT_U ||
            (float)lap->frames[frame].time_ms / 1000.0f - last->time_s >= WAYPOINT_MS / 1000.0f);
}

static void set_speeds(NsLineNode *nodes, int count, bool closed)
{
    for (int i = 0; i < count - 1; i++) {
        const NsVec3 span = ns_sub(nodes[i + 1].position, nodes[i].position);
        const bool has_both = closed || (i > 0 && i + 2 < count);
        const NsVec3 before = ns_sub(nodes[i].position, nodes[(i + count - 1) % count].position);
        const NsVec3 after = ns_sub(nodes[(i + 2) % count].position, nodes[i + 1].position);
        const float bend = has_both ? 1.0f - ns_dot(ns_unit(before), ns_unit(after)) : 0.0f;
        const float took_s = ns_max(nodes[i + 1].time_s - nodes[i].time_s, 0.001f);
        nodes[i].speed_u_per_s = ns_length(span) / took_s * ns_max(0.45f, 1.0f - 0.6f * bend);
    }
    nodes[count - 1].speed_u_per_s = nodes[count - 2].speed_u_per_s;
}

/* Returns how many there are. */
static int pick_waypoints(const Lap *lap, int first, bool closed, NsLineNode *kept)
{
    int count = 0;
    for (int i = first; i < lap->count; i++) {
        if (count == 0 || is_waypoint(lap, i, kept, count)) {
            kept[count++] = (NsLineNode){.position = lap->frames[i].position,
                                         .time_s = (float)lap->frames[i].time_ms / 1000.0f,
                                         .width_u = WIDTH_U};
        }
    }
    /* The ends may lie side by side. The way between them must lead on, not across or back. */
    while (closed && count > 3 &&
           ns_within(kept[count - 1].position, kept[0].position, 2 * CLOSING_U) &&
           ns_dot(ns_unit(ns_sub(kept[0].position, kept[count - 1].position)),
                  ns_unit(ns_sub(kept[1].position, kept[0].position))) < 0.9f &&
           ns_dot(ns_unit(ns_sub(kept[0].position, kept[count - 1].position)),
                  ns_unit(ns_sub(kept[count - 1].position, kept[count - 2].position))) < 0.9f) {
        count--;
    }
    return count;
}

/* A line that does not close is a sprint, unless the map or the header shows it to be cut short. */
static bool check_whole(const Lap *lap, const NsGhost *ghost)
{
    const NsCourse *course = lap->maker->course;
    const NsGhostFrame *last = &lap->frames[lap->count - 1];
    const int took_ms = last->time_ms - lap->frames[0].time_ms;
    if (course->checkpoint_count == 0 && took_ms < ghost->best_time_ms - ghost->best_time_ms / 10) {
        return NS_FAIL(lap->error,
                       "%s: line %d: its %d frames hold %d ms of a lap of %d (truncated?)",
                       lap->path, last->line, lap->count, took_ms, ghost->best_time_ms);
    }
    return course->checkpoint_count == 0 || course->is_sprint ||
           NS_FAIL(lap->error, "%s: line %d: it ends %.0f u from its start, so it is no whole lap",
                   lap->path, last->line, ns_distance(last->position, lap->frames[0].position));
}

static bool make_line(const Lap *lap, const NsGhost *ghost, NsLine *line)
{
    float length_u = 0.0f;
    for (int i = 1; i < lap->count; i++) {
        length_u += ns_distance(lap->frames[i - 1].position, lap->frames[i].position);
    }
    const bool can_close = !lap->maker->course->is_sprint && length_u > 2.0f * CLOSING_U;
    const int closing = can_close ? find_closing_frame(lap, length_u) : -1;
    if (closing < 0 && !check_whole(lap, ghost)) {
        return false;
    }
    NsLineNode *picked = NS_NEW(NsLineNode, lap->count);
    const int count = pick_waypoints(lap, closing < 0 ? 0 : closing, closing >= 0, picked);
    NsLineNode *nodes = NS_ARENA_NEW(lap->maker->arena, NsLineNode, count);
    for (int i = 0; i < count; i++) {
        nodes[i] = picked[i];
        nodes[i].position.z -= NS_GHOST_HEIGHT_U;
        nodes[i].time_s -= picked[0].time_s;
    }
    free(picked);
    if (count < 2 || length_u < CLOSING_U) {
        return NS_FAIL(lap->error, "%s: line %d: it is too short for a lap: %d frames over %.0f u",
                       lap->path, lap->frames[lap->count - 1].line, lap->count, length_u);
    }
    set_speeds(nodes, count, closing >= 0);
    *line = ns_line_through_waypoints(lap->maker->arena, nodes, count, closing >= 0);
    return true;
}

bool ns_course_ghost_line(const NsCourseMaker *maker, const char *path, const NsGhost *ghost,
                          NsLine *line, NsError *error)
{
    const Lap lap = {
        maker, path, ghost->frames, ghost->frame_count, NS_NEW(bool, ghost->frame_count), error};
    const bool ok = find_crossings(&lap) && make_line(&lap, ghost, line);
    free(lap.crossings);
    return ok;
}

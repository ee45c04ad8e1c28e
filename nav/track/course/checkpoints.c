/* A map's checkpoints, in the order of a lap.
 *
 * A lap passes them by number, backwards in a reversed race, and then the start and finish. A
 * gap in the numbers is an error. That a reversed sprint swaps its start and finish is a guess. */
#include "nav/track/course/steps.h"

static const NsCheckpoint *first_of_kind(const NsCourseMaker *maker, NsCheckpointKind kind)
{
    return ns_track_checkpoint(&maker->map->track, maker->spec.variant, kind);
}

static bool are_twins(const NsCheckpoint *a, const NsCheckpoint *b)
{
    return a->kind == b->kind && (a->kind != NS_CHECKPOINT_PLAIN || a->number == b->number);
}

/* The finish comes last. */
static int by_number(const void *left, const void *right)
{
    const NsCheckpoint *a = *(const NsCheckpoint *const *)left;
    const NsCheckpoint *b = *(const NsCheckpoint *const *)right;
    return are_twins(a, b)      ? NS_ORDER(a, b)
           : a->kind != b->kind ? NS_ORDER(a->kind, b->kind)
                                : NS_ORDER(a->number, b->number);
}

/* Returns what ends a lap. A sprint that is shared with the forward race is run from its finish
 * back to its start. */
static const NsCheckpoint *choose_ends(NsCourseMaker *maker)
{
    maker->start = first_of_kind(maker, NS_CHECKPOINT_START_FINISH);
    if (maker->start != NULL) {
        maker->course->laps = maker->start->laps;
        return maker->start;
    }
    const NsCheckpoint *start = first_of_kind(maker, NS_CHECKPOINT_SPRINT_START);
    const NsCheckpoint *finish = first_of_kind(maker, NS_CHECKPOINT_SPRINT_FINISH);
    const int variant = maker->spec.variant;
    const bool swapped = start != NULL && finish != NULL && ns_variant_is_reversed(variant) &&
                         ns_variant_is_in(finish->variants, variant - 1);
    maker->course->is_sprint = finish != NULL;
    maker->course->laps = finish != NULL;
    maker->start = swapped ? finish : start;
    return swapped ? start : finish;
}

static bool check_numbers(const NsCourseMaker *maker, const NsCheckpoint *lap, int plain_count)
{
    for (int i = 0; i < plain_count; i++) {
        if (lap[i].number < 1) {
            return NS_FAIL(maker->error, "%s: this checkpoint needs a number, from 1",
                           lap[i].place);
        }
        if (lap[i].number != i + 1) {
            return NS_FAIL(maker->error,
                           "%s: this is checkpoint %d, but variant %s has no checkpoint %d, so no "
                           "lap can be completed",
                           lap[i].place, lap[i].number, ns_course_variant_name(maker), i + 1);
        }
    }
    return true;
}

bool ns_course_order_checkpoints(NsCourseMaker *maker)
{
    const NsCheckpoint *finish = choose_ends(maker);
    if (finish == NULL) {
        const NsCheckpoint *stray =
            maker->start != NULL ? maker->start : first_of_kind(maker, NS_CHECKPOINT_PLAIN);
        return stray == NULL ||
               NS_FAIL(maker->error, "%s: variant %s has this %s, so no race can end", stray->place,
                       ns_course_variant_name(maker),
                       stray == maker->start
                           ? "start but no rally_finish"
                           : "checkpoint but no rally_startfinish or rally_finish");
    }
    const NsTrack *track = &maker->map->track;
    const NsCheckpoint **chosen = NS_NEW(const NsCheckpoint *, track->checkpoints.count);
    int count = 0;
    for (int i = 0; i < track->checkpoints.count; i++) {
        const NsCheckpoint *checkpoint = &track->checkpoints.items[i];
        if (ns_variant_is_in(checkpoint->variants, maker->spec.variant) &&
            (checkpoint->kind == NS_CHECKPOINT_PLAIN || checkpoint->kind == finish->kind)) {
            chosen[count++] = checkpoint;
        }
    }
    ns_sort(chosen, count, sizeof(const NsCheckpoint *), by_number);
    NsCourse *course = maker->course;
    NsCheckpoint *lap = NS_ARENA_NEW(maker->arena, NsCheckpoint, count);
    NsCheckpoint *twins = NS_ARENA_NEW(maker->arena, NsCheckpoint, count);
    for (int i = 0; i < count; i++) {
        if (i > 0 && are_twins(chosen[i - 1], chosen[i])) {
            twins[course->twin_count++] = *chosen[i];
        } else {
            lap[course->checkpoint_count++] = *chosen[i];
        }
    }
    free(chosen);
    course->checkpoints = lap;
    course->twins = twins;
    const int plain_count = course->checkpoint_count - 1;
    if (!check_numbers(maker, lap, plain_count)) {
        return false;
    }
    for (int i = 0; i < plain_count / 2 && ns_variant_is_reversed(maker->spec.variant); i++) {
        const NsCheckpoint early = lap[i];
        lap[i] = lap[plain_count - 1 - i];
        lap[plain_count - 1 - i] = early;
    }
    return true;
}

const char *ns_checkpoint_name(NsArena *arena, const NsCheckpoint *checkpoint)
{
    static const char *const ENDS[] = {[NS_CHECKPOINT_START_FINISH] = "the start and finish",
                                       [NS_CHECKPOINT_SPRINT_START] = "the start",
                                       [NS_CHECKPOINT_SPRINT_FINISH] = "the finish"};
    return checkpoint->kind == NS_CHECKPOINT_PLAIN
               ? ns_arena_printf(arena, "checkpoint %d", checkpoint->number)
               : ENDS[checkpoint->kind];
}

static bool sweep_touches(const NsWorld *world, const NsVolume *volume, const NsSweep *sweep)
{
    if (!ns_box_overlaps(volume->bounds, sweep->reach)) {
        return false;
    }
    NsHit hit = ns_no_hit();
    if (volume->solid_count == 0) {
        ns_solid_sweep(&(NsSolid){.bounds = volume->bounds}, NULL, sweep, &hit);
    }
    for (int i = 0; i < volume->solid_count; i++) {
        ns_solid_sweep(&world->shapes.items[volume->first_solid + i], world->planes.items, sweep,
                       &hit);
    }
    return ns_hit_something(hit);
}

/* The box round a slanting gate holds much road on either side of it. */
static bool comes_level(const NsCheckpoint *gate, NsBox hull, NsVec3 from, NsVec3 to)
{
    const NsVec3 normal = ns_gate_normal(gate);
    const float before_u = ns_dot(ns_sub(from, gate->posts[0]), normal);
    const float after_u = ns_dot(ns_sub(to, gate->posts[0]), normal);
    const float near_u = NS_GATE_HALF_DEPTH_U + hull.max.x;
    return ns_min(before_u, after_u) <= near_u && ns_max(before_u, after_u) >= -near_u;
}

bool ns_course_crosses(const NsCourse *course, const NsWorld *world, int checkpoint, NsBox hull,
                       NsVec3 from, NsVec3 to)
{
    const NsCheckpoint *next = &course->checkpoints[checkpoint];
    const NsSweep sweep = ns_sweep(hull, from, to);
    bool touched = sweep_touches(world, &next->volume, &sweep) && comes_level(next, hull, from, to);
    for (int i = 0; i < course->twin_count && !touched; i++) {
        touched = are_twins(next, &course->twins[i]) &&
                  sweep_touches(world, &course->twins[i].volume, &sweep);
    }
    return touched;
}

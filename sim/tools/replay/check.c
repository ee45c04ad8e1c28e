/* What a match that was played again logs, held against what is stored. */
#include <string.h>

#include "nav/base/names.h"
#include "sim/core/version.h"
#include "sim/tools/replay/replay.h"

static const double SAME_TIME_S = 1e-4;

static NsStoredEvent as_stored(const NsStage *stage, const NsEvent *event)
{
    const NsCoordinates at = ns_frame_coordinates(stage->map->frame, event->position);
    return (NsStoredEvent){.time_s = ns_seconds(&stage->profile, event->tick),
                           .bot = event->bot,
                           .kind = event->kind,
                           .cause = event->cause != NULL ? event->cause : "",
                           .position = {at.axes[0], at.axes[1], at.axes[2]}};
}

/* These are judged from outside the match, so another build may know better. */
static bool has_diagnosed_cause(const NsStoredEvent *event)
{
    return ns_name_index(NS_NAMES("stuck", "episode", "stall"), event->kind) >= 0;
}

static bool are_same(const NsStoredEvent *a, const NsStoredEvent *b, NsFrame frame, bool same_build)
{
    /* Stored positions are rounded to this. */
    const double last_place = frame.unit_u > 1.0f ? 1e-4 : 1e-2;
    bool same = a->kind != NULL && b->kind != NULL && fabs(a->time_s - b->time_s) < SAME_TIME_S &&
                a->bot == b->bot && strcmp(a->kind, b->kind) == 0 &&
                (strcmp(a->cause, b->cause) == 0 || (!same_build && has_diagnosed_cause(a)));
    for (int axis = 0; axis < 3; axis++) {
        same &= fabs(a->position[axis] - b->position[axis]) < last_place;
    }
    return same;
}

/* Of two events at different times, the later is not what went wrong. */
static void keep_earlier(NsReplayCheck *check)
{
    const double lead_s = check->replayed.time_s - check->stored.time_s;
    if (check->stored.kind != NULL && check->replayed.kind != NULL && fabs(lead_s) > SAME_TIME_S) {
        *(lead_s > 0 ? &check->replayed : &check->stored) = (NsStoredEvent){0};
    }
}

/* An `episode` only repeats the stuck event before it, and older builds log none. So it would hide
 * the event at which two matches really diverge. Older builds log no `no_progress` either. */
static bool is_passed_over(const NsReplayCheck *check, const NsStoredEvent *event)
{
    return event->kind != NULL && ((!check->same_digest && strcmp(event->kind, "episode") == 0) ||
                                   (!check->same_build && strcmp(event->kind, "no_progress") == 0));
}

NsReplayCheck ns_replay_check(const NsReplay *replay, const NsOutcome *outcome)
{
    const NsStoredMatch *stored = &replay->stored;
    const NsStage *stage = replay->spec.stage;
    NsReplayCheck check = {.same_digest = outcome->digest == stored->digest,
                           .same_build = strcmp(stored->run.build, ns_build_hash()) == 0,
                           .same_events = true};
    for (int i = 0, k = 0; i < stored->events.count || k < outcome->events.count;) {
        const NsStoredEvent then =
            i < stored->events.count ? stored->events.items[i] : (NsStoredEvent){0};
        const NsStoredEvent now = k < outcome->events.count
                                      ? as_stored(stage, &outcome->events.items[k])
                                      : (NsStoredEvent){0};
        if (is_passed_over(&check, &then)) {
            i++;
        } else if (is_passed_over(&check, &now)) {
            k++;
        } else if (are_same(&then, &now, stage->map->frame, check.same_build)) {
            i++;
            k++;
        } else {
            check.same_events = false;
            check.stored = then;
            check.replayed = now;
            keep_earlier(&check);
            break;
        }
    }
    return check;
}

const NsEvent *ns_replay_chosen_event(const NsReplay *replay, const NsEventList *events,
                                      const char *kind)
{
    const NsStoredEvent *chosen = replay->stored.chosen_event;
    const int tick = ns_nearest_tick(&replay->spec.stage->profile, chosen->time_s);
    for (int i = 0; i < events->count; i++) {
        const NsEvent *event = &events->items[i];
        if (event->bot == chosen->bot && event->tick == tick && strcmp(event->kind, kind) == 0) {
            return event;
        }
    }
    return NULL;
}

const char *ns_describe_match(NsArena *arena, const NsStoredMatch *match)
{
    return ns_arena_printf(arena, "match %lld (arm %s, map %s, spawn %d, repeat %d)", match->id,
                           match->arm, match->map, match->spawn, match->repeat);
}

const char *ns_describe_event(NsArena *arena, const NsStoredEvent *event)
{
    const char *cause = *event->cause != '\0' ? ns_arena_printf(arena, " (%s)", event->cause) : "";
    const char *bot = event->bot >= 0 ? ns_arena_printf(arena, " of bot %d", event->bot) : "";
    /* As the database has them, which a replayed event's are not yet. */
    double at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = round(event->position[i] * 1e4) / 1e4;
    }
    return ns_arena_printf(arena, "%s%s%s at %.3f s, at %.10g %.10g %.10g", event->kind, cause, bot,
                           event->time_s, at[0], at[1], at[2]);
}

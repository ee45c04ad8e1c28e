/* How the bot came to be where it was: the goal that it chose, and what took it off the line. */
#include "sim/report/document/document.h"
#include "sim/tools/explain/explain.h"

/* A push or a fight this soon before the choice may still be carrying the bot. */
static const float MOMENTUM_S = 0.5f;

/* Floors part slowly, as a ramp does from its deck. */
static const float STRAYING_S = 3.0f;

static const char UNFORCED[] = "nothing but its own steering and sliding";

static const char *describe_line(NsArena *arena, const NsSighting *line)
{
    if (line->blocker == NULL) {
        return line->probe_passes ? "clear" : "too steep a climb";
    }
    return ns_arena_printf(
        arena,
        line->probe_passes
            ? "clear for the follower's narrow probe, but too near \"%s\" for the hull"
            : "blocked by \"%s\"",
        line->blocker);
}

static void tell_goal(const NsStory *story)
{
    NsArena *arena = &story->out->arena;
    const NsSighting *chosen = &story->history->chosen;
    const NsSighting *judged = &story->history->judged;
    const char *then = describe_line(arena, chosen);
    const char *now = describe_line(arena, judged);
    const char *since = strcmp(then, now) == 0
                            ? ", as it still was"
                            : ns_arena_printf(arena, "; at %.1f s it was %s",
                                              ns_story_seconds(story, judged->tick), now);
    /* Probes see neither a grid's obstacles nor the way that its bodies catch on cells. */
    const char *line = story->spec->stage->cells != NULL
                           ? ""
                           : ns_arena_printf(arena, " The line to it was %s then%s.", then, since);
    NS_TELL(story, NS_TOPIC_GOAL, "%s, chosen at %.1f s from %s, %s away.%s",
            ns_story_place(story, chosen->goal), ns_story_seconds(story, chosen->tick),
            ns_story_place(story, chosen->feet),
            ns_story_length(story, ns_distance(chosen->feet, chosen->goal)), line);
}

/* Up to when it first ran into something at the place, as later pushes did not bring it there. */
static int arrival_tick(const NsStory *story)
{
    const NsHistory *history = story->history;
    int tick = story->held_tick > history->chosen.tick ? story->held_tick : history->chosen.tick;
    while (tick < history->judged_tick - 1 &&
           !ns_within(history->moments.items[tick].feet, history->judged.feet,
                      story->spec->stage->profile.agent.half_width_u)) {
        tick++;
    }
    return tick;
}

static const char *list_forces(const NsStory *story, int from_tick, int to_tick)
{
    NsArena *arena = &story->out->arena;
    int fighting = 0;
    int bumped_tick = -1;
    int launched_tick = -1;
    int detouring = 0;
    for (int tick = from_tick; tick <= to_tick && tick < story->history->moments.count; tick++) {
        const NsMoment *moment = &story->history->moments.items[tick];
        fighting += moment->fighting;
        detouring += moment->activity == NS_ACTIVITY_PROP_DETOUR;
        launched_tick = moment->was_launched ? tick : launched_tick;
        if (moment->contact != NULL && strcmp(moment->contact_cause, "bot") == 0) {
            bumped_tick = tick;
        }
    }
    const NsEvent *shove = ns_story_last(story, "shove", from_tick, to_tick);
    const struct {
        int ticks;
        bool applies;
        const char *what;
    } forces[] = {{shove != NULL ? shove->tick : 0, shove != NULL, "a shove at"},
                  {fighting, fighting > 0, "dodging in a fight for"},
                  {bumped_tick, bumped_tick >= 0, "meeting another bot at"},
                  {launched_tick, launched_tick >= 0, "a jump pad or teleporter at"},
                  {detouring, detouring > 0, "a prop detour of"}};
    const char *list = NULL;
    for (int i = 0; i < NS_COUNT_OF(forces); i++) {
        if (forces[i].applies) {
            list = ns_joined(arena, list, ", ",
                             ns_arena_printf(arena, "%s %.1f s", forces[i].what,
                                             ns_story_seconds(story, forces[i].ticks)));
        }
    }
    return list;
}

static void tell_displacement(const NsStory *story)
{
    NsArena *arena = &story->out->arena;
    const NsProfile *profile = &story->spec->stage->profile;
    const NsSighting *chosen = &story->history->chosen;
    const NsVec3 feet = story->history->judged.feet;
    const NsVec3 on_line = ns_nearest_on_segment_2d(chosen->feet, chosen->goal, feet);
    const float aside_u = ns_distance_2d(on_line, feet);
    const float above_u = feet.z - on_line.z;
    const char *offset =
        aside_u >= profile->agent.half_width_u / 2
            ? ns_arena_printf(arena, "%s off that line", ns_story_length(story, aside_u))
            : NULL;
    if (fabsf(above_u) > profile->agent.step_u) {
        offset = ns_joined(
            arena, offset, ", ",
            ns_arena_printf(arena, "%s %s %s", ns_story_length(story, fabsf(above_u)),
                            above_u > 0 ? "above" : "below", offset != NULL ? "it" : "that line"));
    }
    const int from_tick = chosen->tick - ns_ticks(profile, MOMENTUM_S);
    const char *forces = list_forces(story, from_tick > 0 ? from_tick : 0, arrival_tick(story));
    if (offset == NULL) {
        NS_TELL(story, NS_TOPIC_DISPLACED, "no; it was still on that line.");
    } else {
        NS_TELL(story, NS_TOPIC_DISPLACED, "it was %s, after %s.", offset,
                forces != NULL ? forces : UNFORCED);
    }
}

/* It strayed onto the other floor some goals before this one. */
static void tell_straying(const NsStory *story)
{
    const NsMoment *moments = story->history->moments.items;
    int tick = story->history->judged_tick - 1;
    while (tick > 0 && moments[tick - 1].is_above_path) {
        tick--;
    }
    const int from_tick = tick - ns_ticks(&story->spec->stage->profile, STRAYING_S);
    const char *forces = list_forces(story, from_tick > 0 ? from_tick : 0, tick);
    NS_TELL(story, NS_TOPIC_DISPLACED, "it had been above its path since %.1f s, at %s, after %s.",
            ns_story_seconds(story, tick), ns_story_place(story, moments[tick].feet),
            forces != NULL ? forces : UNFORCED);
}

/* From the event itself, or else from the first moment of the stall at which it had no path. */
static void tell_destination(const NsStory *story)
{
    const NsHistory *history = story->history;
    int tick = story->event->tick;
    while (story->is_hold && ns_story_pathless(story, tick, tick + 1) == 0) {
        tick++;
    }
    const NsMoment *moment = &history->moments.items[tick];
    NS_TELL(story, NS_TOPIC_GOAL, "none. At %.1f s it was sent to %s, %s away, and had no path.",
            ns_story_seconds(story, tick), ns_story_place(story, moment->destination),
            ns_story_length(story, ns_distance(moment->feet, moment->destination)));
}

void ns_tell_approach(const NsStory *story)
{
    if (story->is_pathless) {
        tell_destination(story);
        return;
    }
    if (!story->history->has_goal) {
        return;
    }
    tell_goal(story);
    if (story->is_hold && story->history->cause == NS_CAUSE_ABOVE_PATH) {
        tell_straying(story);
    } else {
        tell_displacement(story);
    }
}

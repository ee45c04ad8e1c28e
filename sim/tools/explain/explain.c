#include "sim/tools/explain/explain.h"

#include "nav/base/names.h"
#include "nav/base/units.h"
#include "sim/core/episode.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"
#include "sim/core/settings/core.h"

/* A stall is first looked at half-way through the shortest that there is. */
static const float STALL_SEEN_S = 1.0f;

/* As near as followers usually come before they stop. */
static const float NEAR_DESTINATION_U = 64.0f;

static const char *const ADVICE[NS_CAUSE_COUNT] = {
    [NS_CAUSE_STALE_GOAL] = "a stale goal. It kept steering at a point that it could no longer "
                            "reach in a straight line.",
    [NS_CAUSE_PATH_THROUGH_SOLID] = "a path through a solid, or too near one for its hull.",
    [NS_CAUSE_PROP] = "a prop on its line. Move the prop, cut it out of the mesh, or look at the "
                      "follower's way round props.",
    [NS_CAUSE_ANOTHER_BOT] = "another bot, which it ran into or gave way to.",
    [NS_CAUSE_ABOVE_PATH] = "it was above its path, on another floor, and steering in plan.",
    [NS_CAUSE_FAILED_JUMP] = "a failed jump, drop or ladder. Look at that link of the mesh, and at "
                             "how the follower takes it.",
    [NS_CAUSE_MOVER] = "a lift, a door or another mover. Look at what sets it going, at its "
                       "timing, and at whether a bot can get under it.",
    [NS_CAUSE_WATER] = "it was in water, and could not swim to its goal or climb out. Look at the "
                       "height of the banks, and at the links that lead out.",
    [NS_CAUSE_NO_PATH] = "it had no path to where it was sent. Look for a break in the map, with "
                         "navsweep map check.",
    [NS_CAUSE_OVERSHOOT] =
        "overshooting. Nothing blocked it, but it ran past its goal and had to swing back. Look at "
        "its speed, how fast it can turn, and how near a point counts as reached.",
    [NS_CAUSE_DOOR] =
        "a door on its line. Look at what opens it, and at where it stands when it is open.",
    [NS_CAUSE_LOW_CEILING] =
        "a low ceiling. It stood against something that it could have ducked under.",
    [NS_CAUSE_TURNED_BACK] = "it was sent back. Nothing blocked it, but it had just arrived, and "
                             "its next order kept it near the place. It is a false alarm.",
    [NS_CAUSE_OTHER] = "none of the known ones. Watch it with navsweep replay."};

static const char GRID_ADVICE[] = "its way led through a blocked cell or an obstacle, or too near "
                                  "one for its hitbox. Look at the planner.";

static const char WALL_ADVICE[] = "it stopped near its destination, but on the other side of a "
                                  "wall. Look at how near a target counts as reached.";

const char *ns_story_place(const NsStory *story, NsVec3 point)
{
    return ns_arena_printf(&story->out->arena, "%s",
                           ns_point_text(story->spec->stage->map->frame, point).text);
}

const char *ns_story_length(const NsStory *story, double length_u)
{
    return ns_arena_printf(&story->out->arena, "%s",
                           ns_distance_text(story->spec->stage->map->frame, length_u).text);
}

const NsEvent *ns_story_last(const NsStory *story, const char *kind, int from_tick, int to_tick)
{
    for (int i = story->events->count - 1; i >= 0; i--) {
        const NsEvent *event = &story->events->items[i];
        if (event->bot == story->event->bot && event->tick >= from_tick && event->tick <= to_tick &&
            (kind != NULL ? strcmp(event->kind, kind) == 0 : ns_is_rule_action(event))) {
            return event;
        }
    }
    return NULL;
}

int ns_story_pathless(const NsStory *story, int from_tick, int end_tick)
{
    int ticks = 0;
    for (int tick = from_tick; tick < end_tick && tick < story->history->moments.count; tick++) {
        const NsMoment *moment = &story->history->moments.items[tick];
        ticks += moment->alive && moment->is_sent && moment->activity == NS_ACTIVITY_NO_PATH;
    }
    return ticks;
}

/* A stuck episode keeps the cause that was logged for it. */
static bool is_pathless(const NsStory *story)
{
    const NsEvent *event = story->event;
    if (strcmp(event->kind, "stall") != 0) {
        return strcmp(event->kind, "no_path") == 0;
    }
    const int ticks = ns_ticks(&story->spec->stage->profile, (float)event->value);
    return 2 * ns_story_pathless(story, event->tick, event->tick + ticks) > ticks;
}

static bool is_stuck_kind(const char *kind)
{
    return ns_name_index(NS_NAMES("stuck", "episode"), kind) >= 0;
}

/* A stuck event has the cause of its episode, which was judged at the first. */
static int find_judged_tick(const NsReplay *replay)
{
    const NsProfile *profile = &replay->spec.stage->profile;
    const NsStoredEvent *first = replay->stored.chosen_event;
    if (ns_name_index(NS_NAMES("stall", "no_progress"), first->kind) >= 0) {
        return ns_nearest_tick(profile, first->time_s) + ns_ticks(profile, STALL_SEEN_S);
    }
    for (const NsStoredEvent *event = first;
         is_stuck_kind(first->kind) && event > replay->stored.events.items;) {
        event--;
        if (event->bot == first->bot && strcmp(event->kind, "respawn") == 0) {
            break;
        }
        if (event->bot == first->bot && strcmp(event->kind, "stuck") == 0 &&
            !ns_begins_episode(first->time_s - event->time_s)) {
            first = event;
        }
    }
    return ns_nearest_tick(profile, first->time_s);
}

static bool is_at_place(const NsStory *story, int tick, NsVec3 place)
{
    const NsHistory *history = story->history;
    return tick >= 0 && tick < history->moments.count && history->moments.items[tick].alive &&
           ns_within(history->moments.items[tick].feet, place, NS_PLACE_U);
}

static void find_hold(NsStory *story)
{
    const int judged_tick = story->history->judged_tick;
    const NsVec3 place = story->history->moments.items[judged_tick - 1].feet;
    story->held_tick = story->free_tick = judged_tick;
    while (story->is_hold && is_at_place(story, story->held_tick - 1, place)) {
        story->held_tick--;
    }
    while (story->is_hold && is_at_place(story, story->free_tick, place)) {
        story->free_tick++;
    }
}

static void tell_event(const NsStory *story, const NsStoredMatch *stored)
{
    NsArena *arena = &story->out->arena;
    const NsEvent *event = story->event;
    const bool is_stall = ns_name_index(NS_NAMES("stall", "no_progress"), event->kind) >= 0;
    const char *detail = is_stall ? ns_arena_printf(arena, " of %.1f s", event->value)
                         : event->cause != NULL && !story->is_hold
                             ? ns_arena_printf(arena, " (%s)", event->cause)
                             : "";
    const char *area = event->has_area ? ns_arena_printf(arena, ", area %u", event->area_id) : "";
    const char *episode =
        is_stuck_kind(event->kind) && story->history->judged_tick < event->tick
            ? ns_arena_printf(arena, " Its episode began at %.1f s, which is what follows.",
                              ns_story_seconds(story, story->history->judged_tick))
            : "";
    NS_TELL(story, NS_TOPIC_EVENT, "%s%s of bot %d at %.1f s, at %s%s; %s on %s, match %lld.%s",
            strcmp(event->kind, "episode") == 0 ? "stuck episode" : event->kind, detail, event->bot,
            ns_story_seconds(story, event->tick), ns_story_place(story, event->position), area,
            stored->arm, stored->map, stored->id, episode);
}

static bool has_stopped_behind_wall(const NsStory *story)
{
    const NsStage *stage = story->spec->stage;
    const NsMoment *moment = &story->history->moments.items[story->history->judged_tick - 1];
    const float waist_u = stage->profile.agent.height_u / 2;
    return story->history->cause == NS_CAUSE_OTHER && moment->contact == NULL &&
           ns_within(moment->feet, moment->destination, NEAR_DESTINATION_U) &&
           !ns_world_sees(&stage->map->world, ns_raised(moment->feet, waist_u),
                          ns_raised(moment->destination, waist_u));
}

static void tell_cause(const NsStory *story)
{
    const NsHistory *history = story->history;
    const char *touched = story->event->cause != NULL ? story->event->cause : "";
    const bool is_inferred = story->spec->stage->map->inferred && strcmp(touched, "prop") != 0 &&
                             history->cause != NS_CAUSE_ANOTHER_BOT;
    if (story->is_pathless) {
        story->out->cause = ns_cause_name(NS_CAUSE_NO_PATH);
        NS_TELL(story, NS_TOPIC_CAUSE, "%s", ADVICE[NS_CAUSE_NO_PATH]);
        return;
    }
    const bool is_of_grid =
        story->spec->stage->cells != NULL && history->cause == NS_CAUSE_PATH_THROUGH_SOLID;
    story->out->cause = ns_cause_name(history->cause);
    const char *hint =
        history->cause == NS_CAUSE_STALE_GOAL
            ? ns_follower_at((int)story->spec->settings->values[NS_SET_FOLLOWER])->stale_goal_hint
            : NULL;
    const char *advice = is_of_grid                       ? GRID_ADVICE
                         : has_stopped_behind_wall(story) ? WALL_ADVICE
                                                          : ADVICE[history->cause];
    NS_TELL(story, NS_TOPIC_CAUSE, "%s%s%s",
            hint != NULL ? ns_joined(&story->out->arena, advice, " ", hint) : advice,
            history->mover != NULL
                ? ns_arena_printf(&story->out->arena, " It was \"%s\".", history->mover)
                : "",
            is_inferred ? " The geometry is inferred, so the real map may differ here." : "");
}

static void tell(NsStory *story, const NsStoredMatch *stored)
{
    story->is_hold = is_stuck_kind(story->event->kind) || strcmp(story->event->kind, "stall") == 0;
    tell_event(story, stored);
    if (story->history->judged_tick < 1 ||
        story->history->judged_tick > story->history->moments.count) {
        return;
    }
    if (strcmp(story->event->kind, "no_progress") == 0) {
        ns_tell_loop(story);
        return;
    }
    find_hold(story);
    story->is_pathless = is_pathless(story);
    if (story->is_hold && !ns_mode_of(story->spec->settings)->drives) {
        tell_cause(story);
        ns_tell_experiment(story);
    }
    ns_tell_approach(story);
    ns_tell_hold(story);
    ns_tell_rule(story);
}

/* How long a stall lasts is known only once the match has been played. */
static void judge_stall(const NsMatchSpec *spec, const NsEvent *stall, NsHistory *history)
{
    const int end_tick = stall->tick + ns_ticks(&spec->stage->profile, (float)stall->value);
    const int tick = ns_typical_tick(spec, stall->bot, history->judged_tick, end_tick);
    if (tick != history->judged_tick) {
        NsOutcome again;
        free(history->moments.items);
        *history = (NsHistory){.bot = stall->bot, .judged_tick = tick};
        ns_match_observe(spec, ns_history_observe, history, &again);
        free(again.events.items);
    }
}

NsExplanation ns_explain(const NsReplay *replay, NsOutcome *outcome)
{
    const NsStoredEvent *stored = replay->stored.chosen_event;
    const bool has_bot =
        stored->bot >= 0 && stored->bot < replay->spec.settings->values[NS_SET_BOTS];
    NsExplanation explanation = {0};
    NsHistory history = {.bot = has_bot ? stored->bot : 0, .judged_tick = find_judged_tick(replay)};
    ns_match_observe(&replay->spec, ns_history_observe, &history, outcome);
    NsStory story = {
        .spec = &replay->spec,
        .events = &outcome->events,
        .event = has_bot ? ns_replay_chosen_event(replay, &outcome->events, stored->kind) : NULL,
        .history = &history,
        .out = &explanation};
    if (outcome->digest == replay->stored.digest && story.event != NULL) {
        if (strcmp(story.event->kind, "stall") == 0 && !ns_mode_of(story.spec->settings)->drives) {
            judge_stall(story.spec, story.event, &history);
        }
        tell(&story, &replay->stored);
    } else if (outcome->digest == replay->stored.digest) {
        NS_TELL(&story, NS_TOPIC_EVENT, "%s. %s", ns_describe_event(&explanation.arena, stored),
                has_bot ? "This build does not log it." : "It is no bot's doing.");
    }
    free(history.moments.items);
    return explanation;
}

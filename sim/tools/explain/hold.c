/* The time that the bot spent at the place: what blocked it, what it tried, and what freed it. */
#include "sim/core/follower.h"
#include "sim/tools/explain/explain.h"

/* What came this soon before it got away is taken to have freed it. */
static const float FREEING_S = 2.0f;

/* Less than this is only the wait between one path and the next. */
static const double PATHLESS_MIN_S = 1.0;

static const NsMoment *moment_at(const NsStory *story, int tick)
{
    return &story->history->moments.items[tick];
}

typedef struct Contact {
    const NsMoment *first;
    int ticks;
} Contact;

/* The one that it ran into on most ticks; zero if there was none. */
static Contact main_contact(const NsStory *story)
{
    NS_LIST(Contact) contacts = {0};
    Contact most = {0};
    for (int tick = story->held_tick; tick < story->free_tick; tick++) {
        const NsMoment *moment = moment_at(story, tick);
        if (moment->contact == NULL) {
            continue;
        }
        int i = 0;
        while (i < contacts.count &&
               strcmp(contacts.items[i].first->contact, moment->contact) != 0) {
            i++;
        }
        if (i == contacts.count) {
            NS_PUSH(contacts, (Contact){.first = moment});
        }
        most = ++contacts.items[i].ticks > most.ticks ? contacts.items[i] : most;
    }
    free(contacts.items);
    return most;
}

static void tell_blocker(const NsStory *story)
{
    const Contact most = main_contact(story);
    const double held_s = ns_story_seconds(story, story->free_tick - story->held_tick);
    const double from_s = ns_story_seconds(story, story->held_tick);
    const char *reach = ns_story_length(story, NS_PLACE_U);
    if (most.ticks == 0) {
        NS_TELL(story, NS_TOPIC_BLOCKED, "by nothing; it stayed within %s for %.1f s, from %.1f s.",
                reach, held_s, from_s);
    } else {
        NS_TELL(story, NS_TOPIC_BLOCKED,
                "by \"%s\" (%s), for %.1f s of the %.1f s that it stayed within %s, from %.1f s.",
                most.first->contact, most.first->contact_cause, ns_story_seconds(story, most.ticks),
                held_s, reach, from_s);
    }
}

static const char *add_count(NsArena *arena, const char *list, int count, const char *what)
{
    return count == 0 ? list
                      : ns_arena_printf(arena, "%s%s%d %s%s", list, *list != '\0' ? ", " : "",
                                        count, what, count == 1 ? "" : "s");
}

static int count_events(const NsStory *story, const char *kind)
{
    int count = 0;
    for (const NsEvent *event = ns_story_last(story, kind, story->held_tick, story->free_tick);
         event != NULL; event = ns_story_last(story, kind, story->held_tick, event->tick - 1)) {
        count++;
    }
    return count;
}

static void tell_tries(const NsStory *story)
{
    NsArena *arena = &story->out->arena;
    int begun[NS_ACTIVITY_RECOVER + 1] = {0};
    int paths = 0;
    for (int tick = story->held_tick + 1; tick < story->free_tick; tick++) {
        const NsMoment *moment = moment_at(story, tick);
        begun[moment->activity] += moment->activity != moment[-1].activity;
        paths += moment->takes_new_path;
    }
    const NsEvent *action = ns_story_last(story, NULL, story->held_tick, story->free_tick);
    const char *list = add_count(arena, "", count_events(story, "stuck"), "stuck event");
    list = add_count(arena, list, count_events(story, "fell_off"), "fell_off event");
    list = add_count(arena, list, paths, "new path");
    list = add_count(arena, list, begun[NS_ACTIVITY_JUMP], "jump");
    list = add_count(arena, list, begun[NS_ACTIVITY_PROP_DETOUR], "prop detour");
    list = add_count(arena, list, begun[NS_ACTIVITY_LADDER], "ladder climb");
    list = add_count(arena, list, begun[NS_ACTIVITY_RECOVER], "recovery attempt");
    if (action != NULL) {
        list = add_count(arena, list, count_events(story, NULL),
                         ns_arena_printf(arena, "%s action", action->kind));
    }
    const double pathless_s =
        ns_story_seconds(story, ns_story_pathless(story, story->held_tick, story->free_tick));
    const char *idle = story->is_pathless ? "nothing" : "nothing but pressing on";
    NS_TELL(story, NS_TOPIC_TRIED, "%s.%s", *list != '\0' ? list : idle,
            pathless_s >= PATHLESS_MIN_S
                ? ns_arena_printf(arena, " For %.1f s it had no path.", pathless_s)
                : "");
}

static bool reacts_to_stuck(const NsStory *story)
{
    return !ns_follower_at((int)story->spec->settings->values[NS_SET_FOLLOWER])->ignores_stuck;
}

/* The latest thing that could have. */
static const char *find_release(const NsStory *story, int *tick)
{
    const int earliest = story->free_tick - ns_ticks(&story->spec->stage->profile, FREEING_S);
    for (*tick = story->free_tick - 1; *tick > earliest && *tick > story->held_tick; --*tick) {
        const NsMoment *moment = moment_at(story, *tick);
        const NsEvent *action = ns_story_last(story, NULL, *tick, *tick);
        const NsEvent *recovery = ns_story_last(story, "recovery", *tick, *tick);
        if (ns_story_last(story, "shove", *tick, *tick) != NULL) {
            return "a shove";
        }
        if (moment->order_id != moment[-1].order_id) {
            return "being sent somewhere else";
        }
        if (action != NULL) {
            return ns_arena_printf(&story->out->arena, "a %s action", action->kind);
        }
        if (recovery != NULL && strcmp(recovery->cause, "none") != 0) {
            return ns_arena_printf(&story->out->arena, "entering %s", recovery->cause);
        }
        if (reacts_to_stuck(story) && ns_story_last(story, "stuck", *tick, *tick) != NULL) {
            return "what it did about a stuck event";
        }
        if (moment->takes_new_path && moment[-1].activity != NS_ACTIVITY_NO_PATH) {
            return "taking a new path";
        }
    }
    return NULL;
}

static void tell_release(const NsStory *story)
{
    const double free_s = ns_story_seconds(story, story->free_tick);
    if (story->free_tick == story->history->moments.count) {
        NS_TELL(story, NS_TOPIC_FREED, "never; the match ended at %.1f s.", free_s);
        return;
    }
    if (!moment_at(story, story->free_tick)->alive) {
        NS_TELL(story, NS_TOPIC_FREED, "never; it died there at %.1f s.", free_s);
        return;
    }
    int tick = 0;
    const char *release = find_release(story, &tick);
    if (release == NULL && story->history->cause == NS_CAUSE_MOVER) {
        /* The mover may have made way for it, or carried it. */
        NS_TELL(story, NS_TOPIC_FREED, "it got away at %.1f s.", free_s);
    } else if (release == NULL) {
        NS_TELL(story, NS_TOPIC_FREED, "it got away at %.1f s, %s.", free_s,
                moment_at(story, story->free_tick)->fighting ? "while dodging in a fight"
                                                             : "by its own steering and sliding");
    } else {
        NS_TELL(story, NS_TOPIC_FREED, "it got away at %.1f s, %.1f s after %s.", free_s,
                ns_story_seconds(story, story->free_tick - tick), release);
    }
}

/* For a fall or a crash, which is over in a moment. */
static void tell_impact(const NsStory *story)
{
    const NsEvent *event = story->event;
    const int last = story->history->judged_tick - 1;
    if (strcmp(event->kind, "crash") == 0 && last > 0) {
        NS_TELL(story, NS_TOPIC_BLOCKED, "it hit \"%s\" at %s/s, closing on it at %s/s.",
                event->blocker != NULL ? event->blocker : "a solid",
                ns_story_length(story, moment_at(story, last - 1)->speed_u_per_s),
                ns_story_length(story, event->value));
    }
    const float step_u = story->spec->stage->profile.agent.step_u;
    const int earliest = last - ns_ticks(&story->spec->stage->profile, NS_AFTERMATH_S);
    const bool is_fall =
        strcmp(event->kind, "fall_death") == 0 || strcmp(event->kind, "fell_off") == 0;
    for (int tick = last; is_fall && tick >= 0 && tick > earliest; tick--) {
        const NsMoment *moment = moment_at(story, tick);
        if (moment->on_ground && moment->feet.z > event->position.z + step_u) {
            NS_TELL(story, NS_TOPIC_FELL, "%s from %s, which it left at %.1f s.",
                    ns_story_length(story, moment->feet.z - event->position.z),
                    ns_story_place(story, moment->feet), ns_story_seconds(story, tick));
            return;
        }
    }
}

void ns_tell_hold(const NsStory *story)
{
    if (!story->is_hold) {
        tell_impact(story);
        return;
    }
    tell_blocker(story);
    tell_tries(story);
    tell_release(story);
}

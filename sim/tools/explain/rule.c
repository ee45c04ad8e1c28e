/* Whether an event would have happened without the rule's action that came before it. */
#include "sim/tools/explain/explain.h"

/* The same kind of event this near is the same event, a little sooner or later. */
static const float SAME_PLACE_U = 128.0f;

static bool still_happens(const NsStory *story, const NsEvent *action, NsEventList events)
{
    const NsEvent *event = story->event;
    const char *kind = strcmp(event->kind, "episode") == 0 ? "stuck" : event->kind;
    bool found = false;
    for (int i = 0; i < events.count; i++) {
        const NsEvent *other = &events.items[i];
        const double lasts_s = strcmp(kind, "stall") == 0 ? other->value : 0;
        found |= other->bot == event->bot && strcmp(other->kind, kind) == 0 &&
                 ns_story_seconds(story, other->tick - action->tick) + lasts_s >= 0 &&
                 ns_within(other->position, event->position, SAME_PLACE_U);
    }
    return found;
}

static const char *describe(NsArena *arena, NsAftermath aftermath)
{
    const char *text = ns_arena_printf(arena, "%.1f s stalled", aftermath.stalled_s);
    for (int i = NS_TROUBLE_STALL + 1; i < NS_TROUBLE_COUNT; i++) {
        text = aftermath.has[i]
                   ? ns_arena_printf(arena, "%s and a %s event", text, NS_TROUBLE_NAMES[i])
                   : text;
    }
    return text;
}

static void tell_aftermath(const NsStory *story)
{
    NsArena *arena = &story->out->arena;
    NsActionTrial trial = {.action = *story->event};
    NsMatchSpec spec = *story->spec;
    spec.cut_tick = ns_aftermath_last_tick(&spec.stage->profile, story->event);
    ns_try_actions(&(NsBranching){.spec = &spec, .trials = &trial, .count = 1});
    NS_TELL(story, NS_TOPIC_RULE,
            "the next %g s had %s. With this one action withheld: %s. With its repeats withheld "
            "too: %s.",
            (double)NS_AFTERMATH_S, describe(arena, trial.with),
            describe(arena, trial.without[NS_WITHHELD_ONCE]),
            describe(arena, trial.without[NS_WITHHELD_THROUGHOUT]));
}

void ns_tell_rule(const NsStory *story)
{
    const NsEvent *event = story->event;
    if (ns_is_rule_action(event)) {
        tell_aftermath(story);
        return;
    }
    const NsProfile *profile = &story->spec->stage->profile;
    const int seen_tick =
        story->history->judged_tick > event->tick ? story->history->judged_tick : event->tick;
    const NsEvent *action =
        ns_story_last(story, NULL, seen_tick - ns_ticks(profile, NS_AFTERMATH_S), seen_tick);
    if (action == NULL) {
        return;
    }
    NsExplanation *out = story->out;
    out->action = action->kind;
    const NsCounterfactuals played = ns_play_without(story->spec, action);
    for (int i = 0; i < NS_WITHHELD_COUNT; i++) {
        out->still_happens[i] = still_happens(story, action, played.events[i]);
        free(played.events[i].items);
    }
    const bool once = out->still_happens[NS_WITHHELD_ONCE];
    const bool throughout = out->still_happens[NS_WITHHELD_THROUGHOUT];
    NS_TELL(story, NS_TOPIC_RULE,
            "%s acted at %.1f s. With that one action withheld, this %s; with its repeats withheld "
            "too, it %s.%s",
            action->kind, ns_story_seconds(story, action->tick),
            once ? "still happens" : "does not happen", throughout ? "still happens" : "does not",
            once && throughout
                ? ""
                : " Any change can shift one event; explain --actions weighs the rule over many.");
}

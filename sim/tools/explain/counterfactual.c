#include "sim/tools/explain/counterfactual.h"

#include "nav/base/names.h"
#include "sim/core/referee.h"

const char *const NS_TROUBLE_NAMES[NS_TROUBLE_COUNT + 1] = {"stall", "stuck", "fell_off",
                                                            "fall_death", NULL};

bool ns_is_rule_action(const NsEvent *event)
{
    const size_t length = strlen(event->kind);
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        const char *name = ns_metric_at(i)->name;
        if (strncmp(name, event->kind, length) == 0 && strcmp(name + length, "_actions") == 0) {
            return true;
        }
    }
    return false;
}

NsAftermath ns_aftermath_of(const NsProfile *profile, const NsEventList *events,
                            const NsEvent *action)
{
    const double end_s = ns_seconds(profile, ns_ticks(profile, NS_AFTERMATH_S));
    NsAftermath aftermath = {0};
    for (int i = 0; i < events->count; i++) {
        const NsEvent *event = &events->items[i];
        const int trouble =
            event->bot == action->bot ? ns_name_index(NS_TROUBLE_NAMES, event->kind) : -1;
        const double after_s = ns_seconds(profile, event->tick - action->tick);
        if (trouble == NS_TROUBLE_STALL) {
            aftermath.stalled_s += fmax(fmin(after_s + event->value, end_s) - fmax(after_s, 0), 0);
        } else if (trouble >= 0) {
            aftermath.has[trouble] |= after_s > 0 && after_s <= end_s;
        }
    }
    aftermath.has[NS_TROUBLE_STALL] = aftermath.stalled_s >= NS_STALL_MIN_S;
    return aftermath;
}

/* Plays a tick, and adds its events to the list. */
static bool step(NsMatch *match, NsEventList *events)
{
    const bool playing = ns_match_step(match);
    const NsEventList *logged = &ns_match_play(match)->new_events;
    for (int i = 0; i < logged->count; i++) {
        NS_PUSH(*events, logged->items[i]);
    }
    return playing;
}

NsTrunk ns_trunk_make(const NsMatchSpec *spec)
{
    return (NsTrunk){.match = ns_match_create(spec)};
}

void ns_trunk_free(NsTrunk *trunk)
{
    ns_match_destroy(trunk->match);
    free(trunk->events.items);
}

void ns_trunk_play_to(NsTrunk *trunk, int tick)
{
    while (!trunk->is_over && ns_match_play(trunk->match)->scene.tick < tick) {
        trunk->is_over = !step(trunk->match, &trunk->events);
    }
}

static void withhold(NsMatch *match, const NsEvent *action, NsWithheld withheld)
{
    NsPlay *play = ns_match_play(match);
    const int last_tick =
        action->tick + ns_ticks(play->profile, NS_AFTERMATH_S + NS_STALL_NOTICED_S) + 1;
    ns_match_cut(match, last_tick);
    play->withholding =
        (NsWithholding){.bot = action->bot,
                        .first_tick = action->tick,
                        .end_tick = withheld == NS_WITHHELD_ONCE ? action->tick + 1 : last_tick};
}

static NsAftermath play_aftermath(NsTrunk *trunk, const NsEvent *action, NsWithheld withheld)
{
    const NsPlay *play = ns_match_play(trunk->match);
    const int end_tick = action->tick + ns_ticks(play->profile, NS_AFTERMATH_S);
    const int shared_events = trunk->events.count;
    withhold(trunk->match, action, withheld);
    while (!trunk->is_over && step(trunk->match, &trunk->events)) {
        if (ns_match_has_settled(trunk->match, &play->bots[action->bot], end_tick)) {
            ns_match_cut(trunk->match, play->scene.tick);
        }
    }
    const NsAftermath aftermath = ns_aftermath_of(play->profile, &trunk->events, action);
    trunk->events.count = shared_events;
    return aftermath;
}

void ns_aftermaths_without(NsTrunk *trunk, const NsEvent *action,
                           NsAftermath aftermaths[NS_WITHHELD_COUNT])
{
    NsSnapshot *before = ns_match_save(trunk->match);
    aftermaths[NS_WITHHELD_THROUGHOUT] = aftermaths[NS_WITHHELD_ONCE] =
        play_aftermath(trunk, action, NS_WITHHELD_THROUGHOUT);
    if (ns_match_play(trunk->match)->withholding.has_repeated) {
        ns_match_restore(trunk->match, before);
        aftermaths[NS_WITHHELD_ONCE] = play_aftermath(trunk, action, NS_WITHHELD_ONCE);
    }
    ns_match_restore(trunk->match, before);
    free(before);
}

NsCounterfactuals ns_play_without(const NsMatchSpec *spec, const NsEvent *action)
{
    NsTrunk trunk = ns_trunk_make(spec);
    ns_trunk_play_to(&trunk, action->tick);
    NsSnapshot *before = ns_match_save(trunk.match);
    NsCounterfactuals played = {0};
    for (int i = 0; i < NS_WITHHELD_COUNT; i++) {
        for (int j = 0; j < trunk.events.count; j++) {
            NS_PUSH(played.events[i], trunk.events.items[j]);
        }
        ns_match_restore(trunk.match, before);
        withhold(trunk.match, action, (NsWithheld)i);
        for (bool playing = !trunk.is_over; playing;) {
            playing = step(trunk.match, &played.events[i]);
        }
    }
    free(before);
    ns_trunk_free(&trunk);
    return played;
}

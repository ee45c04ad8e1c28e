#include "sim/tools/explain/counterfactual.h"

#include <limits.h>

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

/* A match as it was stored, which branches start from. */
typedef struct Trunk {
    NsMatch *match;
    NsPlay *play;
    NsEventList events; /* as they were logged */
    bool is_over;
} Trunk;

static Trunk make_trunk(const NsMatchSpec *spec)
{
    NsMatch *match = ns_match_create(spec);
    return (Trunk){.match = match, .play = ns_match_play(match)};
}

static void free_trunk(Trunk *trunk)
{
    ns_match_destroy(trunk->match);
    free(trunk->events.items);
}

/* Or to the match's end, if that is sooner. */
static void play_to(Trunk *trunk, int tick)
{
    while (!trunk->is_over && trunk->play->scene.tick < tick) {
        trunk->is_over = !step(trunk->match, &trunk->events);
    }
}

int ns_aftermath_last_tick(const NsProfile *profile, const NsEvent *action)
{
    return action->tick + ns_ticks(profile, NS_AFTERMATH_S + NS_STALL_NOTICED_S) + 1;
}

static void withhold(NsMatch *match, const NsEvent *action, NsWithheld withheld)
{
    NsPlay *play = ns_match_play(match);
    const int last_tick = ns_aftermath_last_tick(play->profile, action);
    ns_match_cut(match, last_tick);
    play->withholding =
        (NsWithholding){.bot = action->bot,
                        .first_tick = action->tick,
                        .end_tick = withheld == NS_WITHHELD_ONCE ? action->tick + 1 : last_tick};
}

static bool has_had_influence(const NsPlay *play, int bot, const NsEvent *since)
{
    return play->scene.influence_ticks[bot] > since->tick;
}

/* Where a trial's branches leave the trunk. While the action's bot has no influence, in the trunk
 * or in a branch, all others do just what they did in the trunk. So those that had no influence
 * there need not be played. */
typedef struct Fork {
    NsSnapshot *snapshot;
    bool is_after_end;
    bool *is_bystander; /* by bot; NULL if all must be played */
} Fork;

static void take_snapshot(Fork *fork, Trunk *trunk, const NsEvent *action)
{
    play_to(trunk, action->tick);
    fork->snapshot = ns_match_save(trunk->match);
    fork->is_after_end = trunk->is_over;
}

static void go_back(Trunk *trunk, const Fork *fork)
{
    ns_match_restore(trunk->match, fork->snapshot);
    trunk->is_over = fork->is_after_end;
    trunk->events.count = 0; /* None that is logged by now lasts into an aftermath. */
}

static void find_bystanders(Fork *fork, Trunk *trunk, const NsEvent *action)
{
    const NsPlay *play = trunk->play;
    play_to(trunk, ns_aftermath_last_tick(play->profile, action));
    if (ns_match_notes_influence(trunk->match) && !has_had_influence(play, action->bot, action)) {
        fork->is_bystander = NS_NEW(bool, play->bot_count);
        for (int i = 0; i < play->bot_count; i++) {
            fork->is_bystander[i] = i != action->bot && !has_had_influence(play, i, action);
        }
    }
}

/* It stops as soon as the aftermath is known. False if bots were left out that might matter. */
static bool play_branch(Trunk *trunk, const bool *left_out, NsActionTrial *trial,
                        NsWithheld withheld)
{
    const NsPlay *play = trunk->play;
    const NsEvent *action = &trial->action;
    const int end_tick = action->tick + ns_ticks(play->profile, NS_AFTERMATH_S);
    trial->bots_played[withheld] = play->bot_count;
    for (int i = 0; i < play->bot_count && left_out != NULL; i++) {
        if (left_out[i]) {
            ns_match_leave_out(trunk->match, i);
            trial->bots_played[withheld]--;
        }
    }
    withhold(trunk->match, action, withheld);
    while (!trunk->is_over) {
        trunk->is_over = !step(trunk->match, &trunk->events);
        if (left_out != NULL && has_had_influence(play, action->bot, action)) {
            return false;
        }
        if (ns_match_has_settled(trunk->match, &play->bots[action->bot], end_tick)) {
            ns_match_cut(trunk->match, play->scene.tick);
        }
    }
    trial->without[withheld] = ns_aftermath_of(play->profile, &trunk->events, action);
    return true;
}

static void try_without(Trunk *trunk, const Fork *fork, NsActionTrial *trial, NsWithheld withheld)
{
    go_back(trunk, fork);
    if (!play_branch(trunk, fork->is_bystander, trial, withheld)) {
        go_back(trunk, fork);
        play_branch(trunk, NULL, trial, withheld);
    }
}

static void try_action(Trunk *trunk, const Fork *fork, NsActionTrial *trial)
{
    try_without(trunk, fork, trial, NS_WITHHELD_THROUGHOUT);
    trial->without[NS_WITHHELD_ONCE] = trial->without[NS_WITHHELD_THROUGHOUT];
    trial->bots_played[NS_WITHHELD_ONCE] = trial->bots_played[NS_WITHHELD_THROUGHOUT];
    if (trunk->play->withholding.has_repeated) {
        try_without(trunk, fork, trial, NS_WITHHELD_ONCE);
    }
}

/* Takes the first forks' snapshots, as many as there is room for. */
static void play_trunk(Trunk *trunk, const NsBranching *branching, Fork *forks)
{
    NsActionTrial *trials = branching->trials;
    const size_t room = 1 + branching->snapshots_max_bytes / ns_arena_size(&trunk->play->arena);
    for (int i = 0, saved = 0; i < branching->count; i++) {
        const int last_tick = ns_aftermath_last_tick(trunk->play->profile, &trials[i].action);
        for (; saved < branching->count && (size_t)saved < room &&
               trials[saved].action.tick <= last_tick;
             saved++) {
            take_snapshot(&forks[saved], trunk, &trials[saved].action);
        }
        find_bystanders(&forks[i], trunk, &trials[i].action);
    }
    play_to(trunk, INT_MAX);
    for (int i = 0; i < branching->count; i++) {
        trials[i].with = ns_aftermath_of(trunk->play->profile, &trunk->events, &trials[i].action);
    }
}

uint64_t ns_try_actions(const NsBranching *branching)
{
    Trunk trunk = make_trunk(branching->spec);
    Fork *forks = NS_NEW(Fork, branching->count);
    play_trunk(&trunk, branching, forks);
    const uint64_t digest = trunk.play->digest;
    for (int i = 0; i < branching->count; i++) {
        if (i + 1 < branching->count && forks[i + 1].snapshot == NULL) {
            go_back(&trunk, &forks[i]);
            take_snapshot(&forks[i + 1], &trunk, &branching->trials[i + 1].action);
        }
        if (branching->begin_trial != NULL) {
            branching->begin_trial(branching->context, i);
        }
        try_action(&trunk, &forks[i], &branching->trials[i]);
        free(forks[i].snapshot);
        free(forks[i].is_bystander);
    }
    free(forks);
    free_trunk(&trunk);
    return digest;
}

NsCounterfactuals ns_play_without(const NsMatchSpec *spec, const NsEvent *action)
{
    Trunk trunk = make_trunk(spec);
    play_to(&trunk, action->tick);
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
    free_trunk(&trunk);
    return played;
}

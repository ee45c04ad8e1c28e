/* The mode: gives each bot its orders and displacements as their cues come. */
#include "sim/parts/modes/drill/drill.h"

#include "sim/core/mode.h"
#include "sim/parts/modes/combat.h"
#include "sim/parts/modes/drill/judge.h"
#include "sim/parts/modes/drill/setup.h"

extern const NsMode NS_MODE_DRILL;

enum { FAILURES, SPOT_FAILURES, METRIC_COUNT };

static const NsMetric METRICS[METRIC_COUNT] = {
    [FAILURES] = {"failures", NS_LOWER_IS_BETTER,
                  "1 if the first bot failed at the spot, died, or did not get on; otherwise 0"},
    [SPOT_FAILURES] = {"spot_failures", NS_NEUTRAL, "1 if it failed at the spot; otherwise 0"},
};

typedef struct BotState {
    int orders_given;
    bool is_sent;
    bool *pushed;
    int *fight_ticks; /* one more than the tick at which each began; 0 until then */
    NsRandom dodge;
} BotState;

typedef struct Session {
    NsPlay *play;
    double *metrics;
    BotState *bot_states;
    NsJudge judge;
} Session;

static void *create(NsPlay *play)
{
    Session *session = NS_ARENA_NEW(&play->arena, Session, 1);
    ns_drill_set_up(play);
    session->play = play;
    session->metrics = play->metrics + ns_first_metric_of(&NS_MODE_DRILL.module);
    session->bot_states = NS_ARENA_NEW(&play->arena, BotState, play->bot_count);
    session->judge = ns_judge_make(play);
    for (int i = 0; i < play->bot_count; i++) {
        const NsDrillBot *given = &ns_drill_of(play)->bots[i];
        session->bot_states[i] =
            (BotState){.pushed = NS_ARENA_NEW(&play->arena, bool, given->push_count),
                       .fight_ticks = NS_ARENA_NEW(&play->arena, int, given->fight_count),
                       .dodge = ns_random_stream(play->seed, "dodge", i, 0)};
    }
    return session;
}

static bool is_cued(const NsPlay *play, const NsBot *bot, NsCue cue)
{
    return ns_play_due(play, ns_ticks(play->profile, cue.at_s)) &&
           (cue.within_u == 0.0f || ns_within(bot->body.position, cue.near, cue.within_u));
}

static void push(NsPlay *play, NsBot *bot, NsVec3 velocity)
{
    bot->body.velocity = ns_add(bot->body.velocity, velocity);
    bot->body.on_ground &= velocity.z <= 0.0f;
    ns_play_note(play, ns_play_event(play, bot, "shove"));
    play->metrics[NS_METRIC_SHOVES]++;
}

/* A bot takes one push a tick, which bounds the events. */
static void tick(void *state)
{
    Session *session = state;
    NsPlay *play = session->play;
    for (int i = 0; i < play->bot_count; i++) {
        const NsDrillBot *given = &ns_drill_of(play)->bots[i];
        bool *pushed = session->bot_states[i].pushed;
        for (int k = 0; k < given->push_count && play->bots[i].alive; k++) {
            if (!pushed[k] && is_cued(play, &play->bots[i], given->pushes[k].cue)) {
                pushed[k] = true;
                push(play, ns_play_bot(play, i), given->pushes[k].velocity);
                break;
            }
        }
    }
}

static void fight(const NsPlay *play, BotState *bot_state, NsBot *bot)
{
    const NsDrillBot *given = &ns_drill_of(play)->bots[bot->index];
    bot->fighting = false;
    for (int i = 0; i < given->fight_count; i++) {
        const NsDrillFight *fight = &given->fights[i];
        if (bot_state->fight_ticks[i] == 0 && is_cued(play, bot, fight->cue)) {
            bot_state->fight_ticks[i] = play->scene.tick + 1;
        }
        const int ticks = play->scene.tick + 1 - bot_state->fight_ticks[i];
        if (bot_state->fight_ticks[i] == 0 || ticks >= ns_ticks(play->profile, fight->seconds) ||
            bot->body.on_ladder) {
            continue;
        }
        const int thinks = ticks / play->profile->think_ticks;
        bot->fighting |= fight->armed;
        bot->input.keys |= thinks < fight->key_count ? fight->keys[thinks] : 0u;
        if (fight->has_enemy) {
            ns_combat_face(bot, fight->enemy);
        }
        if (fight->dodges) {
            ns_combat_dodge(play, &bot_state->dodge, bot);
        }
    }
}

static bool has_arrived(const NsPlay *play, const NsBot *bot, const NsDrillOrder *given)
{
    const NsVec3 feet = bot->body.position;
    const NsVec3 goal = given->order.destination;
    return ns_distance_2d(feet, goal) < given->arrival_u &&
           fabsf(feet.z - goal.z) <= 2 * play->profile->agent.step_u && bot->body.on_ground;
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Session *session = state;
    NsPlay *play = session->play;
    const NsDrillBot *given = &ns_drill_of(play)->bots[bot->index];
    BotState *bot_state = &session->bot_states[bot->index];
    if (order->go && has_arrived(play, bot, &given->orders[bot_state->orders_given - 1])) {
        order->go = false;
        order->arrived = true;
        ns_play_note(play, ns_play_event(play, bot, "arrival"));
        session->judge.result.arrived |=
            bot->index == 0 && bot_state->orders_given == given->order_count;
    }
    while (bot_state->orders_given < given->order_count &&
           is_cued(play, bot, given->orders[bot_state->orders_given].cue)) {
        const NsDrillOrder *next = &given->orders[bot_state->orders_given];
        ns_mode_steer(bot, order, bot_state->orders_given++ == 0 || !next->amends_order,
                      next->order);
    }
    bot_state->is_sent = order->go;
    fight(play, bot_state, bot);
}

static void after_tick(void *state, bool is_last)
{
    Session *session = state;
    ns_judge_watch(&session->judge, session->play, session->bot_states[0].is_sent, is_last);
    session->metrics[FAILURES] = session->judge.result.failed;
    session->metrics[SPOT_FAILURES] = session->judge.result.at_spot;
}

static void on_death(void *state, NsBot *bot)
{
    ((Session *)state)->bot_states[bot->index].is_sent = false;
}

/* It does not end on arrival, so that arms which pass and arms which fail play equally long. */
static bool is_over(const void *state)
{
    return !((const Session *)state)->play->bots[0].alive;
}

const NsMode NS_MODE_DRILL = {
    .module = {"drill", "A small situation that the scenario spells out, and a spot to get past",
               NULL, 0, METRICS, METRIC_COUNT},
    .places_bots = true,
    .has_private_metrics = true,
    .create = create,
    .think = think,
    .on_death = on_death,
    .is_over = is_over,
    .tick = tick,
    .after_tick = after_tick,
    .usual = (const NsAssignment[]){{"seconds", "15"}, {"sweep.repeats", "100"}, {NULL, NULL}}};

NsMatchSpec ns_drill_spec(const NsDrill *drill, const NsMatchSpec *arm, uint64_t seed,
                          NsSettings *settings)
{
    *settings = *arm->settings;
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        if (ns_mode_at(i) == &NS_MODE_DRILL) {
            settings->values[NS_SET_MODE] = i;
        }
    }
    settings->values[NS_SET_BOTS] = drill->bot_count;
    settings->values[NS_SET_SECONDS] = drill->seconds;
    settings->values[NS_SET_SHOVE_RATE] = 0;
    NsMatchSpec spec = *arm;
    spec.settings = settings;
    spec.mode = NULL;
    spec.situation = drill;
    spec.seed = seed;
    return spec;
}

const NsDrillResult *ns_drill_result(const NsMatch *match)
{
    return &((const Session *)ns_match_mode_state(match))->judge.result;
}

NsDrillResult ns_drill_play(const NsDrill *drill, const NsMatchSpec *arm, uint64_t seed)
{
    NsSettings settings;
    const NsMatchSpec spec = ns_drill_spec(drill, arm, seed, &settings);
    NsMatch *match = ns_match_create(&spec);
    const NsDrillResult *result = ns_drill_result(match);
    for (bool playing = true; playing;) {
        playing = ns_match_step(match) && !ns_drill_is_settled(drill, result);
    }
    const NsDrillResult settled = *result;
    ns_match_destroy(match);
    return settled;
}

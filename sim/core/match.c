#include "sim/core/match.h"

#include <limits.h>

#include "nav/base/trig.h"
#include "sim/core/body_kind.h"
#include "sim/core/bot.h"
#include "sim/core/entity.h"
#include "sim/core/follower.h"
#include "sim/core/loadout.h"
#include "sim/core/mode.h"
#include "sim/core/motion.h"
#include "sim/core/referee.h"

enum { EVENTS_PER_BOT_TICK_MAX = 16 };

struct NsMatch {
    NsPlay play;
    const NsMode *mode;
    const NsFollower *follower;
    const double *body_settings;
    void *mode_state, *follower_state;
    NsOrder *orders;
    int *ticks_at_think; /* by bot: those played by the end of its last think's */
    NsLooker *viewers;   /* of the living */
    int *viewer_of;      /* by bot */
    NsReferee *referees;
    NsGoalLog *goal_logs;
    NsFrontier diagnosis_search;
    NsMotion *motion; /* NULL if it is not measured */
    /* 0 while a bot lives, and until the mode and the follower have been told. */
    int *respawn_ticks;
    NsRandom *respawn_streams;
    int tier;
    int last_tick;
    long long bot_ticks;
};

static void give_life(NsMatch *match, NsBot *bot)
{
    const NsPlay *play = &match->play;
    bot->profile = ns_loadout(play->stage->game, match->mode, play->settings, bot->index,
                              match->tier, play->seed);
    bot->number = bot->index;
    bot->alive = true;
    bot->health = bot->profile.health;
    bot->armour = 0.0f;
    bot->shield_tick = 0;
    bot->reply = NS_REPLY_ON_ITS_WAY;
    bot->last_stuck_tick = -1;
    bot->node_order = -1;
    match->goal_logs[bot->index] = (NsGoalLog){.search = &match->diagnosis_search,
                                               .avoids_bots = match->follower->avoids_bots};
    match->respawn_ticks[bot->index] = 0;
}

static void spawn_bot(NsMatch *match, NsBot *bot, NsVec3 feet)
{
    give_life(match, bot);
    ns_bot_put_down(&match->play, bot, feet, bot->view.facing);
}

/* They are in no place until the mode puts them down. */
static void enter_unplaced(NsMatch *match)
{
    NsPlay *play = &match->play;
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        *bot = (NsBot){.index = i,
                       .body_state = bot->body_state,
                       .team = play->has_teams ? i % NS_TEAM_COUNT : 0,
                       .area = NS_NO_AREA,
                       .body = {.profile = &bot->profile,
                                .body = i,
                                .speed_factor = 1.0f,
                                .blocker = NS_NO_SOLID,
                                .trigger = NS_NO_TRIGGER}};
        give_life(match, bot);
    }
}

/* Teammates take their team's places in a seeded order. */
static void place_bots(NsMatch *match, const NsVec3 *starts)
{
    NsPlay *play = &match->play;
    const int teams = play->has_teams ? NS_TEAM_COUNT : 1;
    NsVec3 *places = NS_ARENA_NEW(&play->arena, NsVec3, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        NsRandom random = ns_random_stream(play->seed, "start", i, 0);
        ns_play_bot(play, i)->view = ns_view_make(
            ns_direction(ns_random_between(&random, 0.0f, 360.0f) * NS_RADIANS_PER_DEGREE));
        const int other = i - teams * ns_random_below(&random, i / teams + 1);
        places[i] = places[other];
        places[other] = starts[i];
    }
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        bot->index = i;
        bot->team = i % teams;
        match->respawn_streams[i] = ns_random_stream(play->seed, "respawn", i, 0);
        spawn_bot(match, bot, places[i]);
    }
}

NsMatch *ns_match_create(const NsMatchSpec *spec)
{
    const double *settings = spec->settings->values;
    const NsStage *stage = spec->stage;
    const int bots = (int)settings[NS_SET_BOTS];
    const NsBodyKind *body = ns_body_kind_of(spec->settings);
    NsArena first_block = {0};
    NsMatch *match = NS_ARENA_NEW(&first_block, NsMatch, 1);
    match->mode = spec->mode != NULL ? spec->mode : ns_mode_at((int)settings[NS_SET_MODE]);
    match->follower = ns_follower_at((int)settings[NS_SET_FOLLOWER]);
    match->body_settings = ns_settings_of(spec->settings, &body->module);
    match->last_tick = ns_ticks(&stage->profile, (float)settings[NS_SET_SECONDS]);
    if (spec->cut_tick > 0) {
        ns_match_cut(match, spec->cut_tick);
    }
    NsPlay *play = &match->play;
    *play = (NsPlay){.stage = stage,
                     .mesh = ns_map_mesh(stage->map, spec->mesh),
                     .mesh_index = spec->mesh,
                     .reach = stage->reach[spec->mesh],
                     .profile = &stage->profile,
                     .settings = spec->settings,
                     .team_settings = {spec->settings, spec->settings},
                     .rules = spec->rules,
                     .prepared = spec->prepared,
                     .seed = spec->seed,
                     .spawn = spec->spawn,
                     .has_teams = match->mode->has_teams,
                     .clock_s = match->mode->has_combat ? stage->profile.freeze_s : 0.0f,
                     .situation = spec->situation,
                     .body_kind = body,
                     .bot_count = bots,
                     .paths_metric = ns_first_metric_of(&NS_SEARCHES),
                     .arena = first_block};
    NsArena *arena = &play->arena;
    play->scene = ns_scene_make(arena, &stage->map->world, &stage->profile, stage->props.items,
                                stage->props.count, bots);
    ns_entities_create(play);
    play->scene.bodies_collide = settings[NS_SET_BODY_COLLIDE] != 0;
    play->scene.bodies_are_round = body->is_round;
    play->scene.bodies_are_cylinders = body->is_cylinder;
    play->bots = NS_ARENA_NEW(arena, NsBot, bots);
    for (int i = 0; i < bots; i++) {
        ns_play_bot(play, i)->body_state = ns_arena_allocate(arena, 1, body->state_size);
    }
    play->new_events.capacity = bots * EVENTS_PER_BOT_TICK_MAX;
    play->new_events.items = NS_ARENA_NEW(arena, NsEvent, play->new_events.capacity);
    match->orders = NS_ARENA_NEW(arena, NsOrder, bots);
    match->ticks_at_think = NS_ARENA_NEW(arena, int, bots);
    match->viewers = NS_ARENA_NEW(arena, NsLooker, bots);
    match->viewer_of = NS_ARENA_NEW(arena, int, bots);
    match->referees = NS_ARENA_NEW(arena, NsReferee, bots);
    match->goal_logs = NS_ARENA_NEW(arena, NsGoalLog, bots);
    match->diagnosis_search = ns_frontier_make(arena, play->mesh->areas.count);
    match->respawn_ticks = NS_ARENA_NEW(arena, int, bots);
    match->respawn_streams = NS_ARENA_NEW(arena, NsRandom, bots);
    match->tier = spec->tier;
    if (match->mode->places_bots) {
        enter_unplaced(match);
    } else {
        place_bots(match, spec->starts);
    }
    match->mode_state = match->mode->create(play);
    match->follower_state = match->follower->create(play, arena);
    match->motion = ns_motion_is_measured(spec->settings) ? ns_motion_create(play) : NULL;
    return match;
}

static void think(NsMatch *match, NsBot *bot)
{
    NsPlay *play = &match->play;
    NsOrder *order = &match->orders[bot->index];
    bot->input = (NsInput){0};
    order->arrived = false;
    for (int i = 0; i < play->entity_kind_count; i++) {
        if (play->entities[i].kind->use != NULL) {
            play->entities[i].kind->use(play->entities[i].state, play, bot);
        }
    }
    match->mode->think(match->mode_state, bot, order);
    bot->mode_keys = bot->input.keys;
    ns_referee_watch(&match->referees[bot->index], play, bot, order);
    if (match->motion != NULL) {
        ns_motion_watch(match->motion, bot, order);
    }
    ns_goal_log_update(&match->goal_logs[bot->index], bot, order, ns_match_intent(match, bot));
    if (match->referees[bot->index].stalled && !play->body_kind->ignores_mesh) {
        ns_diagnose_unblocked(&match->goal_logs[bot->index], play,
                              &match->referees[bot->index].stall);
    }
    play->scene.prober = &bot->index;
    match->follower->think(match->follower_state, bot, order);
    play->scene.prober = NULL;
    match->ticks_at_think[bot->index] = play->scene.tick + 1;
}

static void diagnose_episodes(NsMatch *match)
{
    NsPlay *play = &match->play;
    for (int i = 0; i < play->new_events.count; i++) {
        NsEvent *event = &play->new_events.items[i];
        if (strcmp(event->kind, "stuck") == 0) {
            ns_diagnose_stuck(&match->goal_logs[event->bot], play, event);
        }
    }
}

/* A bot takes its new view when it moves, which another's move may yet keep it from. */
static void turn_views(NsMatch *match)
{
    int count = 0;
    for (int i = 0; i < match->play.bot_count; i++) {
        const NsBot *bot = &match->play.bots[i];
        if (bot->alive) {
            match->viewer_of[i] = count;
            match->viewers[count++] =
                (NsLooker){bot->view, bot->body.position, &bot->profile, 0.0f};
        }
    }
    ns_views_step(match->viewers, count);
}

static void move(NsMatch *match, NsBot *bot)
{
    NsPlay *play = &match->play;
    ns_bot_shove(play, bot);
    play->body_kind->step(play, bot, match->body_settings);
    ns_bot_touch_entities(play, bot);
    play->digest = ns_hash_vec(play->digest, bot->body.position);
    bot->last_ground = bot->body.on_ground ? bot->body.position : bot->last_ground;
    if (!play->body_kind->ignores_mesh) {
        ns_bot_update_area(play, bot);
    }
    ns_bot_take_damage(play, bot);
    if (match->motion != NULL) {
        ns_motion_track(match->motion, bot);
    }
}

static void retire(NsMatch *match, NsBot *bot)
{
    match->respawn_ticks[bot->index] = ns_play_after(&match->play, bot->profile.respawn_s) + 1;
    ns_scene_note_influence(&match->play.scene, bot->index);
    ns_referee_close(&match->referees[bot->index], &match->play, bot);
    if (match->mode->on_death != NULL) {
        match->mode->on_death(match->mode_state, bot);
    }
    match->follower->on_death(match->follower_state, bot);
}

/* If a prop or a body is in the place that it draws, it draws again on its next think. */
static void try_respawn(NsMatch *match, NsBot *bot)
{
    NsPlay *play = &match->play;
    const int due_tick = match->respawn_ticks[bot->index];
    if (due_tick == 0 || !ns_play_due(play, due_tick)) {
        return;
    }
    if (match->mode->put_back != NULL && match->mode->put_back(match->mode_state, bot)) {
        give_life(match, bot);
        ns_play_note(play, ns_play_event(play, bot, "respawn"));
    }
    if (match->mode->may_respawn == NULL || !match->mode->may_respawn(match->mode_state, bot)) {
        return;
    }
    const NsPointList *places =
        play->has_teams ? &play->stage->bases[bot->team] : &play->stage->player_spawns;
    const NsVec3 feet =
        places->items[ns_random_below(&match->respawn_streams[bot->index], places->count)];
    if (ns_bot_fits(play, bot, feet)) {
        spawn_bot(match, bot, feet);
        ns_play_note(play, ns_play_event(play, bot, "respawn"));
    }
}

static void end_tick(NsMatch *match, bool is_last)
{
    if (match->mode->after_tick != NULL) {
        match->mode->after_tick(match->mode_state, is_last);
    }
}

static void take_turns(NsMatch *match)
{
    NsPlay *play = &match->play;
    const int think_ticks = play->profile->think_ticks;
    const int together = match->mode->teams_think_together ? NS_TEAM_COUNT : 1;
    for (int first = play->scene.tick % think_ticks * together; first < play->bot_count;
         first += think_ticks * together) {
        for (int i = first; i < first + together && i < play->bot_count; i++) {
            if (!play->bots[i].alive) {
                try_respawn(match, ns_play_bot(play, i));
            }
            if (play->bots[i].alive) {
                think(match, ns_play_bot(play, i));
            }
        }
    }
}

bool ns_match_step(NsMatch *match)
{
    NsPlay *play = &match->play;
    play->new_events.count = 0;
    if (match->mode->tick != NULL) {
        match->mode->tick(match->mode_state);
    }
    take_turns(match);
    if (match->follower->tick != NULL) {
        match->follower->tick(match->follower_state);
    }
    if (!play->body_kind->ignores_mesh) {
        diagnose_episodes(match);
    }
    turn_views(match);
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        if (bot->alive) {
            bot->view = match->viewers[match->viewer_of[i]].view;
            move(match, bot);
            match->bot_ticks++;
        }
        if (!bot->alive && match->respawn_ticks[i] == 0) {
            retire(match, bot);
        }
    }
    for (int i = 0; i < play->entity_kind_count; i++) {
        if (play->entities[i].kind->step != NULL) {
            play->entities[i].kind->step(play->entities[i].state, play);
        }
    }
    play->scene.tick++;
    if (play->scene.tick < match->last_tick &&
        (match->mode->is_over == NULL || !match->mode->is_over(match->mode_state))) {
        end_tick(match, false);
        return true;
    }
    ns_referees_finish(match->referees, play);
    if (match->motion != NULL) {
        ns_motion_close(match->motion);
    }
    end_tick(match, true);
    play->metrics[NS_METRIC_BOT_MINUTES] = ns_seconds(play->profile, match->bot_ticks) / 60;
    return false;
}

NsSnapshot *ns_match_save(const NsMatch *match)
{
    return ns_arena_save(&match->play.arena);
}

void ns_match_restore(NsMatch *match, const NsSnapshot *snapshot)
{
    ns_arena_restore(&match->play.arena, snapshot);
}

void ns_match_cut(NsMatch *match, int tick)
{
    match->last_tick = tick < match->last_tick ? tick : match->last_tick;
}

bool ns_match_notes_influence(const NsMatch *match)
{
    const NsPlay *play = &match->play;
    bool notes = match->mode->notes_influence && match->follower->notes_influence &&
                 !play->has_teams && !play->scene.bodies_collide && !play->scene.bodies_are_round;
    for (int i = 0; i < play->rules->count; i++) {
        notes &= play->rules->rules[i]->notes_influence;
    }
    return notes;
}

void ns_match_leave_out(NsMatch *match, int bot)
{
    ns_play_bot(&match->play, bot)->alive = false;
    ns_scene_set_body(&match->play.scene, bot, ns_box_empty());
    match->respawn_ticks[bot] = INT_MAX;
}

bool ns_match_has_settled(const NsMatch *match, const NsBot *bot, int tick)
{
    const bool stays_dead =
        !bot->alive && match->mode->may_respawn == NULL && match->mode->put_back == NULL;
    return stays_dead || ns_referee_has_settled(&match->referees[bot->index], &match->play, tick);
}

NsPlay *ns_match_play(NsMatch *match)
{
    return &match->play;
}

const void *ns_match_mode_state(const NsMatch *match)
{
    return match->mode_state;
}

const NsOrder *ns_match_order(const NsMatch *match, const NsBot *bot)
{
    return &match->orders[bot->index];
}

const NsReferee *ns_match_referee(const NsMatch *match, const NsBot *bot)
{
    return &match->referees[bot->index];
}

const NsGoalLog *ns_match_goal_log(const NsMatch *match, const NsBot *bot)
{
    return &match->goal_logs[bot->index];
}

bool ns_match_has_thought(const NsMatch *match, const NsBot *bot)
{
    return match->ticks_at_think[bot->index] == match->play.scene.tick;
}

NsIntent ns_match_intent(const NsMatch *match, const NsBot *bot)
{
    return match->follower->intent != NULL ? match->follower->intent(match->follower_state, bot)
                                           : (NsIntent){0};
}

void ns_match_trace(const NsMatch *match, const NsBot *bot, NsTraceLine *line)
{
    if (match->follower->trace != NULL) {
        match->follower->trace(match->follower_state, bot, line);
    }
    if (match->mode->trace != NULL) {
        match->mode->trace(match->mode_state, bot, line);
    }
}

void ns_match_destroy(NsMatch *match)
{
    if (match->motion != NULL) {
        ns_motion_destroy(match->motion);
    }
    NsArena arena = match->play.arena; /* which holds the match itself */
    ns_arena_free(&arena);
}

/* Stalls and loops are logged when they end, but are dated from their start. */
static void insert_by_time(NsEventList *events, NsEvent event)
{
    NS_PUSH(*events, event);
    int index = events->count - 1;
    for (; index > 0 && events->items[index - 1].tick > event.tick; index--) {
        events->items[index] = events->items[index - 1];
    }
    events->items[index] = event;
}

bool ns_match_observe(const NsMatchSpec *spec, NsObserver *observer, void *context,
                      NsOutcome *outcome)
{
    *outcome = (NsOutcome){0};
    NsMatch *match = ns_match_create(spec);
    const NsPlay *play = &match->play;
    bool playing = true;
    for (bool wanted = true; playing && wanted;) {
        playing = ns_match_step(match);
        for (int i = 0; i < play->new_events.count; i++) {
            insert_by_time(&outcome->events, play->new_events.items[i]);
        }
        wanted = observer(context, match);
    }
    memcpy(outcome->metrics, play->metrics, sizeof outcome->metrics);
    outcome->ticks = play->scene.tick;
    outcome->bot_ticks = match->bot_ticks;
    outcome->digest = play->digest;
    outcome->consulted = play->consulted;
    ns_match_destroy(match);
    return !playing;
}

static bool is_not_stopped(void *stop, NsMatch *match)
{
    (void)match;
    return stop == NULL || !*(const atomic_bool *)stop;
}

bool ns_match_run(const NsMatchSpec *spec, const atomic_bool *stop, NsOutcome *outcome)
{
    return ns_match_observe(spec, is_not_stopped, (void *)stop, outcome);
}

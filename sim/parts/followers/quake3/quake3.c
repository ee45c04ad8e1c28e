/* The movement of Quake III's own bots. This file holds the order of one think. */
#include "nav/base/trig.h"
#include "nav/map/aas_near.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"
#include "sim/parts/followers/quake3/state.h"

extern const NsFollower NS_FOLLOWER_QUAKE3;

#define FIGURE(key, fallback, high, unit, help)                                                    \
    NS_NUMBER("quake3." key, NS_SCOPE_ANY, fallback, 0, high, unit, help)

static const NsSetting SETTINGS[NS_Q3_SETTING_COUNT] = {
    [NS_Q3_LINK_TIMEOUT] =
        FIGURE("link_timeout_s", 5, 600, "s", "Time after which a link is chosen afresh"),
    [NS_Q3_RIDE_TIMEOUT] = FIGURE("ride_timeout_s", 10, 600, "s",
                                  "The link time-out for a lift, a bobbing platform or a jump pad"),
    [NS_Q3_AVOID_TIME] =
        FIGURE("avoid_s", 6, 600, "s", "How long a chosen link is remembered, and then avoided"),
    [NS_Q3_AVOID_TRIES] = NS_INTEGER("quake3.avoid_tries", NS_SCOPE_ANY, 5, 1, 1000,
                                     "Times that a link is chosen before it is avoided"),
    [NS_Q3_WALK_TURN] = FIGURE("walk_turn_u", 10, 200, "u",
                               "Distance from a walk's start at which a bot turns for its end"),
    [NS_Q3_GAP_REACH] =
        FIGURE("gap_reach_u", 100, 1000, "u", "How far ahead a walking bot looks for a drop"),
    [NS_Q3_GAP_DEPTH] = FIGURE("gap_depth_u", 26, 56, "u", "The least drop that a bot slows for"),
    [NS_Q3_GAP_SPEED] =
        FIGURE("gap_speed", 40, 400, "", "A bot's speed at the edge of a drop, where 400 is full"),
    [NS_Q3_BARRIER_HEIGHT] = FIGURE("barrier_height_u", 32, 200, "u",
                                    "The highest that a bot jumps unplanned, or off a lift"),
    [NS_Q3_BARRIER_TAKE_OFF] =
        FIGURE("barrier_take_off_u", 9, 200, "u", "Distance from a barrier at which it jumps"),
    [NS_Q3_RUN_UP] = FIGURE("run_up_u", 80, 1000, "u", "The longest run-up to a jump over a gap"),
    [NS_Q3_TAKE_OFF] = FIGURE("take_off_u", 24, 200, "u",
                              "A bot takes off this far from the start of a jump over a gap"),
    [NS_Q3_LEDGE_TURN] = FIGURE("ledge_turn_u", 48, 500, "u",
                                "Distance from a ledge at which it turns for the landing"),
    [NS_Q3_LEDGE_SPEED] =
        FIGURE("ledge_speed", 100, 400, "", "Its speed off a sheer drop, where 400 is full"),
    [NS_Q3_LEDGE_BEYOND] =
        FIGURE("ledge_beyond_u", 16, 200, "u", "How far past a drop's landing it aims"),
    [NS_Q3_AIR_GAIN] = FIGURE("air_gain_per_u", 13, 400, "/u",
                              "Its push in the air, for each unit that it would miss by"),
    [NS_Q3_BOARD] =
        FIGURE("board_u", 16, 500, "u", "How near a bobbing platform must be for it to get on"),
    [NS_Q3_ALIGHT] =
        FIGURE("alight_u", 24, 500, "u", "How near the far end that must be for it to get off"),
    [NS_Q3_BLOCKED_REACH] =
        FIGURE("blocked_reach_u", 3, 100, "u", "Distance at which a bot or a mover is in its way"),
    [NS_Q3_BLOCKED_PENALTY] = FIGURE("blocked_penalty_s", 1, 600, "s",
                                     "What each blocked think takes off a link's time-out"),
    [NS_Q3_GIVE_UP] =
        FIGURE("give_up_s", 0.4, 600, "s", "Time blocked after which it asks for another goal"),
    [NS_Q3_PRESSES_BUTTONS] = NS_SWITCH("quake3.presses_buttons", NS_SCOPE_ANY, true,
                                        "Go and press, or shoot, what opens a door"),
    [NS_Q3_FORESIGHT] =
        FIGURE("foresight_interval_s", 6, 600, "s", "Time between looks for a door on its route"),
    [NS_Q3_LOOK_AHEAD] = FIGURE("look_ahead_u", 300, 2000, "u", "How far along its route it looks"),
};

static const NsMetric METRICS[NS_Q3_METRIC_COUNT] = {
    [NS_Q3_LINK_TIMEOUTS] = {"link_timeouts", NS_NEUTRAL, "Links that a bot ran out of time on"},
    [NS_Q3_SIDESTEPS] = {"sidesteps", NS_NEUTRAL,
                         "Thinks on which it tried to get round something"},
    [NS_Q3_BUTTONS] = {"button_trips", NS_NEUTRAL, "Times that it set out to open a door"},
};

static const char *misfit(const NsArmSetup *setup)
{
    return ns_map_mesh(setup->stage->map, setup->mesh)->aas == NULL ? "it routes only on an .aas"
                                                                    : NULL;
}

static void reset(NsQ3Bots *shared, const NsPlay *play, const NsBot *bot, NsRandom random)
{
    shared->bots[bot->index] = (NsQ3Bot){.shared = shared,
                                         .play = play,
                                         .bot = bot,
                                         .random = random,
                                         .link = NS_AAS_NO_LINK,
                                         .last_opener = NS_NO_MOVER};
}

static NsBoxSet list_pads(const NsAas *aas, NsArena *arena)
{
    int count = 0;
    for (int i = 0; i < aas->area_count; i++) {
        count += (aas->areas[i].contents & NS_AAS_JUMP_PAD) != 0;
    }
    const NsBoxSet pads = ns_box_set_make(arena, count);
    for (int i = 0; i < aas->area_count; i++) {
        if (aas->areas[i].contents & NS_AAS_JUMP_PAD) {
            ns_box_set_put(pads, --count, ns_box_grown(aas->areas[i].bounds, 1.0f, 1.0f));
        }
    }
    return pads;
}

static void *create(const NsPlay *play, NsArena *arena)
{
    NsQ3Bots *shared = NS_ARENA_NEW(arena, NsQ3Bots, 1);
    *shared = (NsQ3Bots){.aas = play->mesh->aas,
                         .settings = ns_settings_of(play->settings, &NS_FOLLOWER_QUAKE3.module),
                         .metrics = ns_counters_of(play, &NS_FOLLOWER_QUAKE3.module),
                         .movers = ns_movers_of(play),
                         .pads = list_pads(play->mesh->aas, arena),
                         .rules = ns_rule_calls_make(play, arena),
                         .routes = ns_aas_routes(play->mesh->aas, play->stage->map, 0, NULL),
                         .bots = NS_ARENA_NEW(arena, NsQ3Bot, play->bot_count)};
    for (int i = 0; i < play->bot_count; i++) {
        reset(shared, play, &play->bots[i], ns_random_stream(play->seed, "quake3", i, 0));
    }
    return shared;
}

static NsVec3 any_heading(NsQ3Bot *self)
{
    return ns_direction(ns_random_between(&self->random, 0.0f, 360.0f) * NS_RADIANS_PER_DEGREE);
}

/* To one side or, failing that, the other way and back. */
static void sidestep(NsQ3Bot *self)
{
    NsVec3 ahead = ns_flattened(self->result.heading);
    ahead = ns_length(ahead) < 0.1f ? any_heading(self) : ns_unit(ahead);
    const NsVec3 aside = ns_scale(ns_left_of(ahead), self->sidesteps_left ? 1.0f : -1.0f);
    self->shared->metrics[NS_Q3_SIDESTEPS]++;
    if (!ns_q3_tries_heading(self, aside)) {
        self->sidesteps_left = !self->sidesteps_left;
        ns_q3_tries_heading(self, ns_unit(ns_sub(aside, ahead)));
    }
}

/* Returns whether it has had enough of this goal. */
static bool get_past_blocker(NsQ3Bot *self)
{
    const NsPlay *play = self->play;
    const NsQ3Result *result = &self->result;
    if (result->is_lost) {
        ns_q3_tries_heading(self, any_heading(self));
        return false;
    }
    if (result->blocker == NS_NO_SOLID) {
        self->unblocked_tick = play->scene.tick;
        return false;
    }
    if (ns_q3_goes_to_open(self, ns_mover_of_solid(play->stage->map, result->blocker), true) &&
        !result->is_on_blocker && self->shared->aas->areas[self->area].links.count > 0) {
        return false;
    }
    sidestep(self);
    return play->scene.tick - self->unblocked_tick >
           ns_ticks(play->profile, ns_q3_setting(self, NS_Q3_GIVE_UP));
}

static void take_order(NsQ3Bot *self, const NsOrder *order)
{
    const NsPlay *play = self->play;
    if (!self->has_wanted || !ns_within(order->destination, self->destination, 0.0f)) {
        self->destination = order->destination;
        self->wanted = ns_aas_goal(self->shared->aas, play->stage->map,
                                   play->profile->gravity_u_per_s2, order->destination);
        self->has_wanted = true;
        ns_count_search(play);
    }
    if (self->bot->planned_length_u < 0.0f && !order->chase &&
        ns_mode_of(play->settings)->has_fixed_goals) {
        const NsVec3 feet = ns_q3_feet(self);
        const int time_cs = ns_aas_time_cs(self->routes, ns_aas_start_area(self->shared->aas, feet),
                                           &feet, self->wanted.area);
        ns_report_path_length(play, self->bot, (float)time_cs / 100 * ns_top_speed(self->bot));
    }
}

static NsAasGoal goal_now(const NsQ3Bot *self)
{
    return self->task_count > 0 ? self->tasks[self->task_count - 1].goal : self->wanted;
}

/* A bot that is in lava or slime may route through more of it. */
static void choose_routes(NsQ3Bot *self)
{
    const NsLiquid *liquid = self->bot->body.liquid;
    self->routes = liquid == NULL || liquid->kind == NS_WATER
                       ? self->shared->routes
                       : ns_aas_routes(self->shared->aas, self->play->stage->map, NS_AAS_HARMFUL,
                                       &self->play->closed_movers);
}

static NsReply pursue(NsQ3Bot *self)
{
    const bool was_busy = self->task_count > 0;
    bool shoots = ns_q3_works_at_task(self);
    if (was_busy && self->task_count == 0) {
        /* Having opened a door, the game's bots forget what they wanted behind it. */
        return NS_REPLY_GIVES_UP;
    }
    if (!shoots && ns_q3_foresees_door(self, goal_now(self))) {
        shoots = ns_q3_works_at_task(self);
    }
    if (shoots) {
        return NS_REPLY_AIMS;
    }
    const int tasks = self->task_count;
    choose_routes(self); /* afresh, as a door may just have been closed */
    ns_q3_go(self, goal_now(self));
    const bool has_had_enough = get_past_blocker(self);
    if (self->result.failed) {
        self->repeats = 0;
        if (tasks > 0) {
            self->tasks[tasks - 1].end_tick = -1;
        } else if (ns_play_due(self->play, self->watch.no_path_tick)) {
            ns_watch_no_path(&self->watch, self->play, self->bot, self->destination);
        }
    }
    return tasks > 0                               ? NS_REPLY_BUSY
           : self->result.failed || has_had_enough ? NS_REPLY_GIVES_UP
                                                   : NS_REPLY_ON_ITS_WAY;
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    NsQ3Bot *self = &((NsQ3Bots *)state)->bots[bot->index];
    if (self->order == NULL) {
        ns_q3_face(self, bot->view.facing);
    }
    self->order = order;
    self->jumped_last = self->wish.jumps;
    self->wish = (NsQ3Wish){0};
    self->result = (NsQ3Result){.blocker = NS_NO_SOLID};
    self->is_point_chosen = false;
    ns_q3_run_hook(self, NS_HOOK_BEFORE_THINK);
    NsReply reply = NS_REPLY_ON_ITS_WAY;
    if (order->go || bot->reply == NS_REPLY_AIMS) {
        choose_routes(self);
        take_order(self, order);
        reply = pursue(self);
    } else {
        self->path.count = 0;
    }
    ns_q3_choose_view(self);
    ns_reply(self->play, bot, reply);
    const bool is_stuck =
        ns_watch_for_stuck(&self->watch, self->play, bot, order->go, ns_q3_aim(self));
    self->is_stuck =
        is_stuck || (self->is_stuck && !ns_within(self->watch.anchor, ns_q3_feet(self), 0.0f));
    ns_q3_run_hook(self, NS_HOOK_AFTER_THINK);
}

static void tick(void *state)
{
    const NsQ3Bots *shared = state;
    for (int i = 0; i < shared->bots[0].play->bot_count; i++) {
        NsQ3Bot *self = &shared->bots[i];
        if (self->bot->alive && self->order != NULL) {
            ns_q3_give_command(self);
        }
    }
}

static void on_death(void *state, const NsBot *bot)
{
    NsQ3Bots *shared = state;
    NsQ3Bot *self = &shared->bots[bot->index];
    while (self->task_count > 0) {
        ns_q3_drop_task(self);
    }
    ns_q3_run_hook(self, NS_HOOK_DEATH);
    ns_rule_calls_forget(&shared->rules, bot);
    reset(shared, self->play, bot, self->random);
}

static NsIntent intent(const void *state, const NsBot *bot)
{
    const NsQ3Bot *self = &((const NsQ3Bots *)state)->bots[bot->index];
    if (self->path.count == 0) {
        return (NsIntent){.activity = NS_ACTIVITY_NO_PATH};
    }
    const bool flies =
        !bot->body.on_ground && !self->swims && self->path.points[1].kind != NS_POINT_ON_GROUND;
    return (NsIntent){.activity = flies ? NS_ACTIVITY_FLIGHT : NS_ACTIVITY_FOLLOW,
                      .has_goal = true,
                      .goal = ns_q3_aim(self),
                      .path = &self->path,
                      .goal_index = self->point,
                      .aas_link = ns_q3_link(self)};
}

static void trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    NsQ3Bot *self = &((const NsQ3Bots *)state)->bots[bot->index];
    ns_trace_text(line, "state", ns_activity_name(intent(state, bot).activity));
    ns_trace_integer(line, "stuck", self->is_stuck);
    if (self->path.count > 0) {
        ns_trace_point(line, "goal", ns_q3_aim(self));
    }
    if (self->link != NS_AAS_NO_LINK) {
        ns_trace_text(line, "travel", ns_travel_name(ns_q3_link(self)->travel));
        ns_trace_integer(line, "toArea", ns_q3_link(self)->to);
    }
    if (self->task_count > 0) {
        ns_trace_text(line, "opens",
                      self->shared->movers[self->tasks[self->task_count - 1].door].mover->name);
    }
    ns_q3_trace_rules(self, line);
}

const NsFollower NS_FOLLOWER_QUAKE3 = {
    .module = {"quake3", "The movement of Quake III's own bots, on an .aas", SETTINGS,
               NS_Q3_SETTING_COUNT, METRICS, NS_Q3_METRIC_COUNT},
    .controls = NS_CONTROLS_COMMAND,
    .ignores_stuck = true,
    .runs_rules = true,
    .create = create,
    .think = think,
    .on_death = on_death,
    .misfit = misfit,
    .tick = tick,
    .trace = trace,
    .intent = intent};

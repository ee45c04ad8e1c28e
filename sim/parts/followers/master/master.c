/* NEOTOKYO;REBUILD's path follower. This file holds the order of one update. */
#include "sim/core/follower.h"
#include "sim/parts/followers/master/steps.h"

extern const NsFollower NS_FOLLOWER_MASTER;

static const float FACE_PATH_S = 0.1f;

static const NsMetric METRICS[NS_MASTER_METRIC_COUNT] = {
    [NS_MASTER_PROP_DETOURS] = {"prop_detours", NS_NEUTRAL, "Prop detours begun"},
};

static void *create(const NsPlay *play, NsArena *arena)
{
    const int areas = play->mesh->areas.count;
    const int cells =
        play->scene.prop_count > 0 ? NS_DETOUR_GRID_SIDE_MAX * NS_DETOUR_GRID_SIDE_MAX : 0;
    NsMaster *shared = NS_ARENA_NEW(arena, NsMaster, 1);
    shared->settings = ns_settings_of(play->settings, &NS_FOLLOWER_MASTER.module);
    shared->metrics = ns_counters_of(play, &NS_FOLLOWER_MASTER.module);
    shared->states = NS_ARENA_NEW(arena, NsMasterBot, play->bot_count);
    shared->penalties = NS_ARENA_NEW(arena, float, areas);
    if (play->route_costs != NULL) {
        memcpy(shared->penalties, play->route_costs, (size_t)areas * sizeof *shared->penalties);
    }
    shared->area_search = ns_frontier_make(arena, areas);
    shared->grid_search = ns_frontier_make(arena, cells);
    shared->grid_cells = NS_ARENA_NEW(arena, uint8_t, cells);
    for (int team = 0; team < NS_TEAM_COUNT; team++) {
        shared->reservations[team] = NS_ARENA_NEW(arena, uint16_t, areas);
    }
    shared->rules = ns_rule_calls_make(play, arena);
    for (int i = 0; i < play->bot_count; i++) {
        NsMasterBot *self = &shared->states[i];
        self->shared = shared;
        self->play = play;
        self->bot = &play->bots[i];
        self->wiggle = ns_random_stream(play->seed, "wiggle", i, 0);
        ns_master_bot_clear_stuck(self);
    }
    return shared;
}

static void steer(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    NsVec3 target = ns_master_bot_detouring(self) ? self->detour.corners[self->detour.next_corner]
                                                  : goal->position;
    if (goal->kind != NS_POINT_CLIMB_UP ||
        !ns_within(ns_master_bot_feet(self), goal->position,
                   ns_master_bot_setting(self, NS_MASTER_AVOID_CLIMB))) {
        target = ns_master_avoid(self, target);
    }
    if (self->bot->body.on_ground ||
        (ns_body_swims(&self->bot->body) && !self->play->mesh->leaves_water_out)) {
        ns_look_at(self->play, self->bot, target, NS_LOOK_PATH, FACE_PATH_S);
    }
    if (!ns_master_mind_ledge(self, target)) {
        ns_master_bot_approach(self, target);
    }
}

/* True while a swim or a ride has the bot. */
static bool cross(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    if (self->transit.link == NULL) {
        if (goal->kind != NS_POINT_FLIGHT ||
            !ns_transit_is_near(self->play, self->bot,
                                &self->play->mesh->links.items[goal->link])) {
            return false;
        }
        self->transit =
            ns_transit_begin(self->play, self->bot, &self->play->mesh->links.items[goal->link]);
    }
    if (!ns_transit_steer(&self->transit, self->play, self->bot)) {
        ns_master_bot_invalidate(self);
    } else if (ns_length(self->bot->input.move) > 0.0f) {
        self->monitor.approached_tick = self->play->scene.tick;
    }
    return true;
}

static void follow(NsMasterBot *self)
{
    if (!ns_master_bot_has_path(self) || ns_master_ladder(self)) {
        return;
    }
    ns_master_progress(self);
    if (!ns_master_bot_has_path(self) || cross(self) || ns_master_take_off(self) ||
        ns_master_clear_breakable(self)) {
        return;
    }
    ns_master_prop_detour(self);
    const NsPathPoint *aim = ns_master_bot_goal(self);
    aim += aim->kind == NS_POINT_CLIMB_UP;
    const NsVec3 heading = ns_heading(ns_master_bot_feet(self), aim->position);
    if (heading.x == 0.0f && heading.y == 0.0f) {
        ns_master_bot_record_stuck(self);
        ns_master_bot_invalidate(self);
        return;
    }
    if (!ns_master_bot_detouring(self)) {
        ns_master_jumps(self, heading);
    }
    ns_master_landing_check(self);
    ns_master_run_hook(self, NS_HOOK_AFTER_LANDING_CHECK);
    if (ns_master_bot_has_path(self)) {
        ns_master_high_goal_check(self);
    }
    ns_master_run_hook(self, NS_HOOK_BEFORE_AVOID);
    if (ns_master_bot_has_path(self)) {
        steer(self);
    }
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    NsMasterBot *self = &((NsMaster *)state)->states[bot->index];
    self->order = order;
    ns_master_run_hook(self, NS_HOOK_BEFORE_THINK);
    if (!ns_master_fly(self)) {
        ns_master_plan(self);
        follow(self);
    }
    ns_master_locomotion(self);
    self->was_airborne = !bot->body.on_ground;
    ns_master_run_hook(self, NS_HOOK_AFTER_THINK);
}

static void on_death(void *state, const NsBot *bot)
{
    NsMaster *shared = state;
    NsMasterBot *self = &shared->states[bot->index];
    ns_master_release_reservations(self);
    /* In case it respawns. Wherever that is, it is far from this anchor, which restarts the
     * monitor. */
    self->monitor.anchor.z = INFINITY;
    ns_master_bot_invalidate(self);
    self->monitor.stuck = self->jumping = self->has_jump_target = self->was_airborne = false;
    ns_master_run_hook(self, NS_HOOK_DEATH);
    ns_rule_calls_forget(&shared->rules, bot);
    ns_master_learn(self, NS_MASTER_DEATH_PENALTY);
}

const NsFollower NS_FOLLOWER_MASTER = {
    .module = {"master",
               "NEOTOKYO;REBUILD's path follower, with the landing check and the prop detour",
               NS_MASTER_SETTINGS, NS_MASTER_SETTING_COUNT, METRICS, NS_MASTER_METRIC_COUNT},
    .controls = NS_CONTROLS_KEYS,
    .runs_rules = true,
    .notes_influence = true,
    .create = create,
    .think = think,
    .on_death = on_death,
    .intent = ns_master_intent,
    .trace = ns_master_trace};

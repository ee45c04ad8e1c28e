/* Godot 4's NavigationAgent3D, with the script that its manual suggests: on every tick, head for
 * the next path point at full speed. A path is the funnel through a corridor, with a point on each
 * polygon edge that it crosses. Every distance is in 3D, from the feet.
 *
 * It searches again only for a new target, or when it is far from its path. Being stuck changes
 * nothing. Detour finds the corridor, so of two ways of about one length it may not take Godot's.
 * Godot leaves links to the game, and here they are crossed as the Detour followers cross them.
 * fell_off is a landing over a step below both its leg of the path and where it last stood. */
#include "sim/parts/followers/detour/team.h"

extern const NsFollower NS_FOLLOWER_GODOT;

/* A longer path is followed as far as it is kept, and then searched for again. */
enum { POINTS_MAX = NS_PATH_POINTS_MAX, POLYGONS_MAX = POINTS_MAX + 2, NODES_MAX = 16384 };
enum { PATH_DISTANCE, TARGET_DISTANCE, MAX_DISTANCE, HEIGHT_OFFSET, SETTING_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [PATH_DISTANCE] = NS_NUMBER("godot.path_desired_distance_m", NS_SCOPE_ANY, 1, 0.001, 100, "m",
                                "A path point that is nearer than this has been reached"),
    [TARGET_DISTANCE] = NS_NUMBER("godot.target_desired_distance_m", NS_SCOPE_ANY, 1, 0.001, 100,
                                  "m", "The bot stops when its target is nearer than this"),
    [MAX_DISTANCE] = NS_NUMBER("godot.path_max_distance_m", NS_SCOPE_ANY, 5, 0.01, 1000, "m",
                               "The bot searches again when it is this far from its path"),
    [HEIGHT_OFFSET] = NS_NUMBER(
        "godot.path_height_offset_m", NS_SCOPE_ANY, 0, -100, 100, "m",
        "How far path points are lowered, from the ground and not from Godot's floating mesh"),
};

typedef struct Route {
    int count, next;
    bool reaches;  /* its end is near enough to the target */
    bool touched;  /* the bot has been within the target's distance */
    bool finished; /* the bot stands until it has another target */
    NsDetourPoint points[POINTS_MAX];
} Route;

typedef struct Godot {
    NsDetourTeam *team;
    Route *routes;
    float path_u, target_u, max_u, offset_u;
} Godot;

static void *create(const NsPlay *play, NsArena *arena)
{
    const double *values = ns_settings_of(play->settings, &NS_FOLLOWER_GODOT.module);
    const NsCorridorSettings search = {.nodes = NODES_MAX, .polygons = POLYGONS_MAX};
    Godot *godot = NS_ARENA_NEW(arena, Godot, 1);
    *godot =
        (Godot){.team = ns_detour_team_create(
                    play, arena,
                    ns_detour_corridors_create(arena, play->prepared, play->bot_count, &search)),
                .routes = NS_ARENA_NEW(arena, Route, play->bot_count),
                .path_u = (float)values[PATH_DISTANCE] * NS_METRE_U,
                .target_u = (float)values[TARGET_DISTANCE] * NS_METRE_U,
                .max_u = (float)values[MAX_DISTANCE] * NS_METRE_U,
                .offset_u = (float)values[HEIGHT_OFFSET] * NS_METRE_U};
    return godot;
}

static void search(const Godot *godot, NsDetourBot *self, Route *route)
{
    const NsBot *bot = self->bot;
    self->sent = ns_detour_bot_place(self) && ns_detour_bot_request(self);
    ns_count_search(self->play);
    if (!self->sent) {
        ns_watch_no_path(&self->watch, self->play, bot, self->goal);
        return;
    }
    route->count = ns_detour_points(self->agents, bot->index, route->points, POINTS_MAX);
    route->next = 0;
    route->finished = route->touched = false;
    NsVec3 end = bot->body.position;
    float length_u = 0.0f;
    for (int i = 0; i < route->count; i++) {
        length_u += ns_distance(end, route->points[i].position);
        end = route->points[i].position;
        route->points[i].position.z -= godot->offset_u;
    }
    if (bot->planned_length_u < 0.0f) {
        ns_report_path_length(self->play, bot, length_u + ns_distance(end, self->goal));
    }
    route->reaches = ns_within(ns_raised(end, -godot->offset_u), self->goal, godot->target_u);
    if (!route->reaches && route->count < POINTS_MAX &&
        ns_play_due(self->play, self->watch.no_path_tick)) {
        ns_watch_no_path(&self->watch, self->play, bot, self->goal);
    }
}

static bool has_strayed(const Godot *godot, const Route *route, NsVec3 feet)
{
    if (route->next == 0 || route->finished) {
        return false;
    }
    const NsDetourPoint *next = &route->points[route->next];
    return !ns_within(feet, ns_nearest_on_segment(next[-1].position, next->position, feet),
                      godot->max_u);
}

/* A mesh only roughly follows the ground, and a cylinder's rim holds it above a slope. Neither is
 * the follower's fault, so height does not keep it from a point that it is standing on. */
static bool has_reached(const Godot *godot, const NsBot *bot, NsVec3 point)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    return ns_within(feet, point, godot->path_u) ||
           (bot->body.on_ground &&
            ns_distance_2d(feet, point) <= ns_min(godot->path_u, agent->half_width_u) &&
            fabsf(feet.z - point.z) <= ns_agent_level_u(agent));
}

/* Passes each point that is near enough, but stops at one where a link starts. */
static void advance(const Godot *godot, NsDetourBot *self, Route *route)
{
    const NsVec3 feet = self->bot->body.position;
    if (ns_within(feet, self->goal, godot->target_u)) {
        route->touched = route->reaches = true;
    }
    while (!route->finished && has_reached(godot, self->bot, route->points[route->next].position)) {
        if (route->next == route->count - 1) {
            self->sent = route->reaches || route->count < POINTS_MAX;
            route->finished = !route->reaches;
            return;
        }
        const NsLink *link = route->points[route->next++].link;
        if (link != NULL) {
            self->traverse = ns_traverse_of_link(self->play, self->bot, link);
            ns_traverse_steer(&self->traverse, self->play, self->bot);
            return;
        }
    }
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    const Godot *godot = state;
    NsDetourBot *self = &godot->team->detour_bots[bot->index];
    Route *route = &godot->routes[bot->index];
    ns_detour_bot_watch(self, order);
    if (order->order_id != self->order_id) {
        self->watch.no_path_tick = 0;
    }
    /* A game would move on as the target was touched, but a mode sees that only now, or not at all.
     * Other followers walk on until then, so this one does too. */
    route->finished |= route->touched;
    const bool has_skidded_out = route->finished && route->reaches &&
                                 !ns_within(bot->body.position, self->goal, godot->target_u);
    if (!order->go || order->order_id != self->order_id || has_skidded_out ||
        (ns_play_due(self->play, self->throttle_tick) &&
         !ns_within(self->goal, order->destination, godot->target_u))) {
        self->sent = self->advice.under_way = false;
        self->order_id = order->order_id;
    }
    if (order->go && !self->sent && self->traverse.stage == NS_TRAVERSE_NONE &&
        ns_play_due(self->play, self->watch.no_path_tick)) {
        self->goal = order->destination;
        self->throttle_tick = ns_play_after(self->play, NS_CHASE_THROTTLE_S);
        search(godot, self, route);
    }
}

/* Of the leg that it is on. */
static float lowest_z(const Route *route)
{
    const NsDetourPoint *next = &route->points[route->next];
    return ns_min(next->position.z, next[route->next > 0 ? -1 : 0].position.z);
}

static void steer(const Godot *godot, NsDetourBot *self, Route *route)
{
    const NsBot *bot = self->bot;
    const NsVec3 feet = bot->body.position;
    const float fell_from_z = ns_detour_bot_note_landing(self);
    if (self->advice.under_way && bot->body.on_ground &&
        feet.z < ns_min(fell_from_z, lowest_z(route)) - ns_agent_level_u(&bot->profile.agent)) {
        ns_record_fall(self->play, bot, self->advice.corner, "landing");
    }
    if (self->sent && bot->body.on_ground && has_strayed(godot, route, feet)) {
        search(godot, self, route);
    }
    if (self->sent) {
        advance(godot, self, route);
    }
    self->advice.under_way = self->sent && !route->finished;
    self->advice.corner = route->points[route->next].position;
    if (ns_detour_bot_is_steered(self)) {
        const float speed_u_per_s = self->advice.under_way ? ns_top_speed(bot) : 0.0f;
        ns_detour_bot_move(self, ns_scale(ns_heading(feet, self->advice.corner), speed_u_per_s), 1);
    }
}

static void tick(void *state)
{
    const Godot *godot = state;
    const NsDetourTeam *team = godot->team;
    for (int i = 0; i < team->play->bot_count; i++) {
        if (team->play->bots[i].alive && ns_detour_bot_is_steered(&team->detour_bots[i])) {
            steer(godot, &team->detour_bots[i], &godot->routes[i]);
        }
    }
}

static void on_death(void *state, const NsBot *bot)
{
    ns_detour_team_on_death(((const Godot *)state)->team, bot);
}

static int write_ahead(const void *keeper, NsVec3 *points)
{
    const Route *route = keeper;
    for (int i = route->next; i < route->count; i++) {
        points[i - route->next] = route->points[i].position;
    }
    return route->count - route->next;
}

static int write_behind(const void *keeper, NsVec3 *points, int count_max)
{
    const Route *route = keeper;
    int count = 0;
    for (; count < route->next && count < count_max; count++) {
        points[count] = route->points[route->next - 1 - count].position;
    }
    return count;
}

static NsIntent intent_of(const void *state, const NsBot *bot)
{
    const Godot *godot = state;
    NsIntent intent = ns_detour_team_intent(godot->team, bot);
    intent.write_ahead = intent.write_ahead != NULL ? write_ahead : NULL;
    intent.write_behind = intent.write_ahead != NULL ? write_behind : NULL;
    intent.keeper = &godot->routes[bot->index];
    return intent;
}

const NsFollower NS_FOLLOWER_GODOT = {
    .module = {.name = "godot",
               .help = "Godot's NavigationAgent3D: straight at the next path point",
               .settings = SETTINGS,
               .setting_count = SETTING_COUNT},
    .controls = NS_CONTROLS_KEYS | NS_CONTROLS_VELOCITY,
    .ignores_stuck = true,
    .stale_goal_hint = "It moves on from a path point while it is still short of it, and so cuts "
                       "corners. Try a smaller godot.path_desired_distance_m.",
    .create = create,
    .think = think,
    .on_death = on_death,
    .misfit = ns_detour_misfit,
    .prepare = ns_detour_prepare,
    .release = ns_detour_release,
    .tick = tick,
    .intent = intent_of};

/* A plug-in as a whole follower.
 *
 * Its stuck events are recorded by master's measure, unless it has its own monitor. The point last
 * given to `move` is the goal that `explain` and the viewer show. */
#include "sim/registry/plugin/call.h"

typedef struct Team {
    const NsPlugin *plugin;
    const NsPlay *play;
    NsFrontier frontier;
    NsPluginWalk *walks;
    const NsOrder **orders; /* NULL before a bot's first think */
    NsPluginShared *shared;
    char *lives;
    size_t life_size;
} Team;

static void *create(const NsPlay *play, NsArena *arena)
{
    Team *team = NS_ARENA_NEW(arena, Team, 1);
    team->plugin = ns_plugin_at(0);
    while (!team->plugin->library->is_follower ||
           !ns_plugin_is_used(team->plugin, play->settings)) {
        team->plugin++;
    }
    team->play = play;
    team->frontier = ns_frontier_make(arena, play->mesh->areas.count);
    team->walks = NS_ARENA_NEW(arena, NsPluginWalk, play->bot_count);
    team->orders = NS_ARENA_NEW(arena, const NsOrder *, play->bot_count);
    const NspPlugin *own = &team->plugin->library->own;
    team->shared = ns_arena_allocate(arena, 1, ns_plugin_shared_total_size(own, play->mesh));
    team->life_size = ns_plugin_life_size(own);
    team->lives = ns_arena_allocate(arena, (size_t)play->bot_count, team->life_size);
    return team;
}

static NsPluginCall call_for(const Team *team, int bot)
{
    return (NsPluginCall){.plugin = team->plugin,
                          .play = team->play,
                          .bot = &team->play->bots[bot],
                          .order = team->orders[bot],
                          .life = (NsPluginLife *)(team->lives + (size_t)bot * team->life_size),
                          .shared = team->shared,
                          .walk = &team->walks[bot]};
}

/* The host takes a swim or a ride that the path has come to, and then drops the path. True while it
 * has the bot. */
static bool transit(NsPluginWalk *walk, const NsPlay *play, const NsBot *bot)
{
    /* The plug-in may have counted the start as reached. */
    for (int i = walk->goal - (walk->goal > 0);
         i <= walk->goal && i < walk->path.count && walk->transit.link == NULL; i++) {
        const NsPathPoint *point = &walk->path.points[i];
        if (point->kind == NS_POINT_FLIGHT &&
            ns_transit_is_near(play, bot, &play->mesh->links.items[point->link])) {
            walk->transit = ns_transit_begin(play, bot, &play->mesh->links.items[point->link]);
            walk->aim = walk->transit.link->arrival;
            walk->path.count = 0;
        }
    }
    const bool has_bot = walk->transit.link != NULL && ns_transit_steer(&walk->transit, play, bot);
    walk->moves = has_bot && ns_length(bot->input.move) > 0.0f;
    return has_bot;
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    Team *team = state;
    const NspPlugin *own = &team->plugin->library->own;
    team->orders[bot->index] = order;
    NsPluginCall call = call_for(team, bot->index);
    NsPluginWalk *walk = call.walk;
    call.frontier = &team->frontier;
    ns_plugin_tell_of_round(call);
    /* Otherwise a follower that never reports would seem never to get stuck. */
    walk->stuck = !(own->flags & NSP_OWN_STUCK_MONITOR) &&
                  ns_watch_for_stuck(&walk->watch, team->play, bot,
                                     order->go && (walk->moves || walk->path.count > 0), walk->aim);
    if (transit(walk, team->play, bot)) {
        ns_plugin_tell_of_troubles(call);
        return;
    }
    ns_plugin_begin(&call);
    own->think(&call.shown);
    ns_plugin_end();
    ns_plugin_tell_of_troubles(call);
    if (!walk->moves && walk->path.count > 0) {
        walk->aim = walk->path.points[walk->goal].position;
    }
    ns_mind_depth(team->play, bot, walk->moves ? walk->aim : bot->body.position, order);
}

static void on_death(void *state, const NsBot *bot)
{
    const Team *team = state;
    const NsPluginCall call = call_for(team, bot->index);
    ns_plugin_tell(call, NSP_DEATH);
    memset(call.walk, 0, sizeof *call.walk);
    memset(call.life, 0, team->life_size);
}

static NsIntent intent(const void *state, const NsBot *bot)
{
    const NsPluginWalk *walk = &((const Team *)state)->walks[bot->index];
    const bool has_path = walk->path.count > 0;
    return (NsIntent){.activity = bot->body.on_ladder       ? NS_ACTIVITY_LADDER
                                  : walk->moves || has_path ? NS_ACTIVITY_FOLLOW
                                                            : NS_ACTIVITY_NO_PATH,
                      .has_goal = walk->moves || has_path,
                      .goal = walk->aim,
                      .path = has_path ? &walk->path : NULL,
                      .goal_index = walk->goal};
}

static void trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    const NsIntent meant = intent(state, bot);
    ns_trace_text(line, "state", ns_activity_name(meant.activity));
    if (meant.has_goal) {
        ns_trace_point(line, "goal", meant.goal);
    }
    ns_plugin_trace(call_for(state, bot->index), line);
}

NsFollower ns_plugin_follower(const NspPlugin *own, NsModule module)
{
    const bool on_foot = (own->flags & NSP_ON_FOOT) != 0;
    return (NsFollower){.module = module,
                        .controls = NS_CONTROLS_KEYS | (on_foot ? NS_CONTROLS_VELOCITY : 0),
                        .on_foot = on_foot,
                        .create = create,
                        .think = think,
                        .on_death = on_death,
                        .trace = trace,
                        .intent = intent};
}

/* The host's functions that change a bot's path or input. They do nothing for a rule whose action
 * has just been withheld. */
#include "sim/core/bot.h"
#include "sim/registry/plugin/call.h"

static const float FACE_S = 0.1f;

static float draw(const NspCall *shown)
{
    return ns_random_between(&ns_plugin_acting(shown, "random")->life->random, 0.0f, 1.0f);
}

static void set_goal(const NspCall *shown, int index)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    const int count = ns_plugin_path(call)->count;
    ns_plugin_require(count > 0, __func__, "with no path");
    ns_plugin_number(index, 0, count - 1, "point", __func__);
    if (call->walk != NULL) {
        call->walk->goal = index;
    } else if (!call->is_withheld && index != *call->rule->goal) {
        call->rule->actions->set_goal(call->rule->follower, index);
    }
}

static void drop_path(const NspCall *shown)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    if (call->walk != NULL) {
        call->walk->path.count = 0;
    } else if (!call->is_withheld) {
        call->rule->actions->drop_path(call->rule->follower);
    }
}

typedef struct Pricing {
    const NsPluginCall *call;
    NspLinkCost *cost;
} Pricing;

static float link_cost(const void *context, const NsLink *link)
{
    const Pricing *pricing = context;
    const NsPluginCall *call = pricing->call;
    const NsAgent *agent = &call->bot->profile.agent;
    if (call->plugin->follower.on_foot ? !ns_link_is_on_foot(call->play->stage->map, link, agent)
                                       : !ns_link_passable(link, agent)) {
        return -1.0f;
    }
    if (pricing->cost == NULL) {
        return link->length_u + link->toll_u;
    }
    const NspLink shown = ns_plugin_link(link);
    const float cost = pricing->cost(&call->shown, &shown);
    ns_plugin_require(!isnan(cost), "find_path", "with a cost function that gave NaN");
    return ns_plugin_cost(cost, link->length_u);
}

static int find_path(const NspCall *shown, NspVec to, NspLinkCost *cost)
{
    NsPluginCall *call = ns_plugin_acting(shown, __func__);
    ns_plugin_require(!call->is_told, __func__, "in on_event");
    ns_plugin_require(call->walk != NULL, __func__, "as a rule; drop_path() makes master plan");
    const NsPlay *play = call->play;
    const NsBot *bot = call->bot;
    NsPath *path = &call->walk->path;
    const NsVec3 end = ns_plugin_point(to, __func__);
    path->count = 0;
    if (bot->area == NS_NO_AREA) {
        return NSP_PATH_NONE;
    }
    NsRoute route;
    ns_count_search(play);
    call->only_looks = "a cost function";
    ns_route_find(&route, play->mesh, call->frontier, bot->area, ns_area_underfoot(play, end), end,
                  link_cost, &(Pricing){call, cost});
    call->only_looks = NULL;
    ns_path_build(path, &route, play->mesh, play->scene.world, &bot->profile.agent,
                  bot->body.position, end);
    call->walk->goal = 1;
    /* A trip's time limit rests on this, so a path to some other place must not set it. */
    if (bot->planned_length_u < 0.0f && ns_within(end, call->order->destination, 0.0f)) {
        ns_report_path_length(play, bot, ns_path_length(path));
    }
    return route.complete ? NSP_PATH_COMPLETE : NSP_PATH_PARTIAL;
}

static void walk_toward(const NsPluginCall *call, NsVec3 target, float effort)
{
    const NsBot *bot = call->bot;
    ns_ask_for_velocity(
        call->play, bot,
        ns_scale(ns_heading(bot->body.position, target), effort * ns_top_speed(bot)));
    call->walk->aim = target;
    call->walk->moves = effort > 0.0f;
}

static void move(const NspCall *shown, NspVec toward, float effort)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    const NsVec3 target = ns_plugin_point(toward, __func__);
    const NsBot *bot = call->bot;
    ns_plugin_require(!call->is_told, __func__, "in on_event");
    ns_plugin_number(effort, 0, 1, "effort", __func__);
    if (call->walk != NULL) {
        walk_toward(call, target, effort);
        return;
    }
    ns_plugin_require(call->may_move, __func__, "before after_think, so master would undo it");
    if (call->is_withheld) {
        return;
    }
    ns_input_of(call->play, bot)->keys &=
        ~(unsigned)(NS_KEY_FORWARD | NS_KEY_BACK | NS_KEY_LEFT | NS_KEY_RIGHT);
    ns_input_of(call->play, bot)->move = (NsVec3){0};
    if (effort > 0.0f && ns_distance_2d(bot->body.position, target) > 0.0f) {
        ns_look_at(call->play, bot, target, NS_LOOK_PATH, FACE_S);
        call->rule->actions->move(call->rule->follower, ns_heading(bot->body.position, target),
                                  effort);
    }
}

static void press(const NspCall *shown, unsigned keys)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    ns_plugin_require(!call->is_told, __func__, "in on_event");
    ns_plugin_number(keys, 0, NSP_KEY_JUMP | NSP_KEY_CROUCH | NSP_KEY_SPRINT, "keys", __func__);
    if (call->is_withheld) {
        return;
    }
    ns_input_of(call->play, call->bot)->keys |= (keys & NSP_KEY_JUMP ? NS_KEY_JUMP : 0u) |
                                                (keys & NSP_KEY_CROUCH ? NS_KEY_CROUCH : 0u) |
                                                (keys & NSP_KEY_SPRINT ? NS_KEY_SPRINT : 0u);
    if (call->rule != NULL && (keys & NSP_KEY_JUMP)) {
        call->rule->actions->jump(call->rule->follower);
    }
}

static bool climb(const NspCall *shown)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    const NsPluginWalk *walk = call->walk;
    ns_plugin_require(!call->is_told, __func__, "in on_event");
    ns_plugin_require(walk != NULL && walk->path.count > 0 &&
                          walk->path.points[walk->goal].kind == NS_POINT_LADDER,
                      __func__, "other than as a follower whose goal is a ladder");
    if (call->bot->body.climb_spent) {
        return false;
    }
    const NsMesh *mesh = call->play->mesh;
    NsInput *input = ns_input_of(call->play, call->bot);
    ns_hold_rungs(input, mesh, &mesh->links.items[walk->path.points[walk->goal].link]);
    walk_toward(call, ns_at_height(input->ladder_column, input->ladder_exit.z), 1.0f);
    return true;
}

void ns_host_add_steering(NspHost *host)
{
    host->random = draw;
    host->set_goal = set_goal;
    host->drop_path = drop_path;
    host->find_path = find_path;
    host->move = move;
    host->press = press;
    host->climb = climb;
}

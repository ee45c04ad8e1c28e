#include "sim/registry/plugin/call.h"

#include <pthread.h>

#include "nav/base/names.h"
#include "nav/base/shell.h"

static const float COORDINATE_MAX_U = 1e7f;
enum { SHARED_STATES = 1 + NS_TEAM_COUNT };

static NspHost host = {.size = sizeof host};
static pthread_once_t host_is_filled = PTHREAD_ONCE_INIT;
static _Thread_local NsPluginCall *current;

static void fill_host(void)
{
    ns_host_add_queries(&host);
    ns_host_add_steering(&host);
    ns_host_add_logging(&host);
}

size_t ns_plugin_life_size(const NspPlugin *own)
{
    const size_t unit = sizeof(max_align_t);
    return sizeof(NsPluginLife) + (own->state_size + unit - 1) / unit * unit;
}

/* With room for each state to begin on a boundary. */
size_t ns_plugin_shared_size(const NspPlugin *own)
{
    return sizeof(NsPluginShared) + SHARED_STATES * (own->shared_size + sizeof(max_align_t));
}

size_t ns_plugin_shared_size_per_area(const NspPlugin *own)
{
    return SHARED_STATES * own->shared_size_per_area;
}

size_t ns_plugin_shared_total_size(const NspPlugin *own, const NsMesh *mesh)
{
    return ns_plugin_shared_size(own) +
           ns_plugin_shared_size_per_area(own) * (size_t)mesh->areas.count;
}

static void *shared_state(const NsPluginCall *call, int nth)
{
    const NspPlugin *own = &call->plugin->library->own;
    const size_t size =
        own->shared_size + own->shared_size_per_area * (size_t)call->play->mesh->areas.count;
    return call->shared->states +
           (size_t)nth * ((size + sizeof(max_align_t) - 1) / sizeof(max_align_t));
}

static void show_bot(NspBot *shown, const NsBot *bot, const NsOrder *order)
{
    const NsAgent *agent = &bot->profile.agent;
    *shown = (NspBot){.size = sizeof *shown,
                      .index = bot->index,
                      .team = bot->team,
                      .feet = ns_plugin_vec(bot->body.position),
                      .velocity = ns_plugin_vec(bot->body.velocity),
                      .area = bot->area,
                      .on_ground = bot->body.on_ground,
                      .on_ladder = bot->body.on_ladder,
                      .crouched = bot->body.crouched,
                      .half_width_u = agent->half_width_u,
                      .height_u = agent->height_u,
                      .crouch_height_u = agent->crouch_height_u,
                      .step_u = agent->step_u,
                      .max_jump_u = agent->max_jump_u,
                      .go = order->go,
                      .chase = order->chase,
                      .errand = order->order_id,
                      .destination = ns_plugin_vec(order->destination)};
}

void ns_plugin_begin(NsPluginCall *call)
{
    static const NsOrder NONE_YET;
    const NsPlay *play = call->play;
    const NsRuleCall *rule = call->rule;
    NspBot *bot = &call->shown_bot;
    if (!call->life->has_begun) {
        pthread_once(&host_is_filled, fill_host);
        /* By its own name, so that two builds have the same luck. */
        const uint64_t seed = ns_hash_text(play->seed, call->plugin->library->own.name);
        call->life->random = ns_random_stream(seed, "plug-in", call->bot->index, play->scene.tick);
        call->life->has_begun = true;
    }
    show_bot(bot, call->bot, call->order != NULL ? call->order : &NONE_YET);
    bot->stuck = rule != NULL ? rule->stuck : call->walk->stuck;
    if (rule != NULL) {
        bot->jumping = rule->jumping;
        bot->prop_detour = rule->prop_detour;
        bot->avoid_due = rule->avoid_due;
        bot->goal_tolerance_u = rule->goal_tolerance_u;
    }
    call->shown = (NspCall){.size = sizeof call->shown,
                            .host = &host,
                            .bot = bot,
                            .state = call->life->state,
                            .settings = play->settings->values + call->plugin->first_setting,
                            .tick = play->scene.tick,
                            .tick_s = play->profile->tick_s,
                            .team_state = shared_state(call, 1 + call->bot->team),
                            .match_state = shared_state(call, 0)};
    current = call;
    ns_guard_enter(call->plugin->label);
}

void ns_plugin_end(void)
{
    ns_guard_leave();
    current = NULL;
}

void ns_plugin_tell(NsPluginCall call, int what)
{
    const NspPlugin *own = &call.plugin->library->own;
    if (own->on_event != NULL) {
        call.only_looks = NULL;
        call.may_move = false;
        call.is_told = true;
        ns_plugin_begin(&call);
        own->on_event(&call.shown, what);
        ns_plugin_end();
    }
}

void ns_plugin_tell_of_round(NsPluginCall call)
{
    if (!call.shared->has_begun) {
        call.shared->has_begun = true;
        ns_plugin_tell(call, NSP_ROUND_START);
    }
}

void ns_plugin_tell_of_troubles(NsPluginCall call)
{
    static const char *const KINDS[] = {
        [NSP_STUCK] = "stuck", [NSP_FELL_OFF] = "fell_off", [NSP_NO_PATH] = "no_path", NULL};
    const NsEventList *events = &call.play->new_events;
    /* Not of those that it records on being told. */
    const int count = call.plugin->library->own.on_event != NULL ? events->count : 0;
    for (int i = 0; i < count; i++) {
        const int what = ns_name_index(KINDS, events->items[i].kind);
        if (events->items[i].bot == call.bot->index && what >= 0) {
            ns_plugin_tell(call, what);
        }
    }
}

void ns_plugin_trace(NsPluginCall call, NsTraceLine *line)
{
    const NspPlugin *own = &call.plugin->library->own;
    if (own->trace == NULL) {
        return;
    }
    const size_t size = ns_plugin_life_size(own);
    call.life = memcpy(ns_allocate(1, size), call.life, size);
    const size_t shared_size = ns_plugin_shared_total_size(own, call.play->mesh);
    call.shared = memcpy(ns_allocate(1, shared_size), call.shared, shared_size);
    call.only_looks = "trace";
    call.line = line;
    ns_plugin_begin(&call);
    own->trace(&call.shown);
    ns_plugin_end();
    free(call.shared);
    free(call.life);
}

void ns_plugin_fail_as_absent(const NspCall *shown)
{
    const NsPlugin *plugin = ns_plugin_looking(shown, "")->plugin;
    static _Thread_local NsArena last_words; /* never released, as the thread stops here */
    ns_guard_fail(NS_FAULT_INPUT, "is not loaded; give --plugin %s=%s", plugin->label,
                  ns_shell_path(&last_words, plugin->library->path));
}

NsPluginCall *ns_plugin_looking(const NspCall *shown, const char *function)
{
    ns_plugin_require(current != NULL && shown == &current->shown, function,
                      "with another NspCall than the one that its hook was given");
    return current;
}

NsPluginCall *ns_plugin_acting(const NspCall *shown, const char *function)
{
    NsPluginCall *call = ns_plugin_looking(shown, function);
    if (call->only_looks != NULL) {
        ns_guard_fail(NS_FAULT_SYSTEM, "called %s() in %s, which may only look", function,
                      call->only_looks);
    }
    return call;
}

NsVec3 ns_plugin_point(NspVec point, const char *function)
{
    if (!(fabsf(point.x) <= COORDINATE_MAX_U && fabsf(point.y) <= COORDINATE_MAX_U &&
          fabsf(point.z) <= COORDINATE_MAX_U)) {
        ns_guard_fail(NS_FAULT_SYSTEM, "called %s() with the point %g %g %g, which is on no map",
                      function, point.x, point.y, point.z);
    }
    return ns_vec(point.x, point.y, point.z);
}

double ns_plugin_number(double value, double low, double high, const char *what,
                        const char *function)
{
    if (!(value >= low && value <= high)) {
        ns_guard_fail(NS_FAULT_SYSTEM, "called %s() with %g as the %s, which must be %g to %g",
                      function, value, what, low, high);
    }
    return value;
}

/* The host's functions for events, counters and traces. */
#include <ctype.h>
#include <pthread.h>

#include "sim/registry/plugin/call.h"

/* Half of the room that a match has for a bot's events in a tick. */
enum { EVENTS_PER_TICK_MAX = 8 };
enum { TEXTS_MAX = 1024, TEXT_MAX_BYTES = 2 * (NS_PLUGIN_WORD_MAX + 1) };

static const double AMOUNT_MAX = 1e15;

/* A copy that lasts as long as the process, as events outlive their match. */
static const char *keep_text(const char *text, const char *function)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char texts[TEXTS_MAX][TEXT_MAX_BYTES];
    static int count;
    pthread_mutex_lock(&lock);
    int index = 0;
    while (index < count && strcmp(texts[index], text) != 0) {
        index++;
    }
    if (index == count && count < TEXTS_MAX) {
        snprintf(texts[count++], TEXT_MAX_BYTES, "%s", text);
    }
    pthread_mutex_unlock(&lock);
    ns_plugin_require(index < TEXTS_MAX, function,
                      "with more than 1024 different texts; a number belongs in note()'s value");
    return texts[index];
}

static const char *keep_cause(const char *cause, const char *function)
{
    for (int i = 0; cause != NULL && cause[i] != '\0'; i++) {
        ns_plugin_require(i < NS_PLUGIN_WORD_MAX && isprint((unsigned char)cause[i]), function,
                          "with a cause that is not up to 48 printable ASCII characters");
    }
    return cause != NULL ? keep_text(cause, function) : NULL;
}

static const char *qualify(char name[TEXT_MAX_BYTES], const NsPluginCall *call, const char *word,
                           const char *function)
{
    ns_plugin_require(ns_is_plugin_word(word), function,
                      "with a name that is not a letter and then letters, digits, _ or -");
    snprintf(name, TEXT_MAX_BYTES, "%s.%s", call->plugin->library->own.name, word);
    return name;
}

static void require_room(const NsPluginCall *call, const char *function)
{
    const NsEventList *events = &call->play->new_events;
    int own = 0;
    for (int i = 0; i < events->count; i++) {
        own += events->items[i].bot == call->bot->index;
    }
    ns_plugin_require(own < EVENTS_PER_TICK_MAX, function,
                      "for a bot that has had 8 events on this tick, which is the limit");
}

static NsVec3 aim_of(const NsPluginCall *call)
{
    return call->rule != NULL    ? ns_rule_aim(call->rule)
           : call->walk->moves   ? call->walk->aim
           : call->order != NULL ? call->order->destination
                                 : call->bot->body.position;
}

static NsEvent begin_event(const NsPluginCall *call, const char *kind, const char *function)
{
    require_room(call, function);
    return ns_play_event_toward(call->play, call->bot, kind, aim_of(call));
}

static bool act(const NspCall *shown, const char *cause, const NspHit *blocker)
{
    NsPluginCall *call = ns_plugin_acting(shown, __func__);
    ns_plugin_require(call->rule != NULL, __func__, "as a follower; it is for rules");
    const NsPlay *play = call->play;
    call->is_withheld = !ns_may_act(play, call->bot, &play->metrics[call->plugin->actions_metric]);
    if (call->is_withheld) {
        return false;
    }
    NsEvent event = begin_event(call, call->plugin->library->own.name, __func__);
    if (blocker != NULL) {
        ns_plugin_number(blocker->solid, NS_NO_SOLID, ns_scene_solid_of_body(&play->scene, 0) - 1,
                         "solid", __func__);
        ns_play_blame(play, &event, blocker->solid);
    }
    event.cause = keep_cause(cause, __func__);
    ns_note(play, event);
    ns_count(play, call->plugin->actions_metric, 1);
    return true;
}

static void report(const NspCall *shown, int what)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    ns_plugin_number(what, NSP_STUCK, NSP_NO_PATH, "event", __func__);
    if (call->is_withheld) {
        return;
    }
    const char *name = call->plugin->library->own.name;
    require_room(call, __func__);
    if (what == NSP_STUCK) {
        ns_record_stuck(call->play, call->bot, aim_of(call));
    } else if (what == NSP_NO_PATH) {
        ns_record_no_path(call->play, call->bot, call->order->destination);
    } else if (call->rule != NULL) {
        call->rule->actions->fall_off(call->rule->follower, name);
    } else {
        ns_record_fall(call->play, call->bot, aim_of(call), name);
    }
}

static void note(const NspCall *shown, const char *kind, const char *cause, double value)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    char name[TEXT_MAX_BYTES];
    NsEvent event =
        begin_event(call, keep_text(qualify(name, call, kind, __func__), __func__), __func__);
    event.cause = keep_cause(cause, __func__);
    event.has_value = true;
    event.value = ns_plugin_number(value, -AMOUNT_MAX, AMOUNT_MAX, "value", __func__);
    ns_note(call->play, event);
}

static void count(const NspCall *shown, int counter, double amount)
{
    const NsPluginCall *call = ns_plugin_acting(shown, __func__);
    const int counters = call->plugin->library->own.counter_count;
    ns_plugin_require(counters > 0, __func__, "but declares no counters");
    ns_plugin_number(counter, 0, counters - 1, "counter", __func__);
    ns_count(call->play, call->plugin->metrics[counter],
             ns_plugin_number(amount, 0, AMOUNT_MAX, "amount", __func__));
}

static void field(const NspCall *shown, const char *key, double value)
{
    const NsPluginCall *call = ns_plugin_looking(shown, __func__);
    ns_plugin_require(call->line != NULL, __func__, "outside its trace hook");
    char name[TEXT_MAX_BYTES];
    ns_trace_number(call->line, qualify(name, call, key, __func__), value);
}

void ns_host_add_logging(NspHost *host)
{
    host->act = act;
    host->report = report;
    host->note = note;
    host->count = count;
    host->field = field;
}

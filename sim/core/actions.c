#include "sim/core/actions.h"

#include <assert.h>

#include "sim/core/bot.h"

static const NsMetric PATHS = {"paths", NS_NEUTRAL, "Paths computed"};

const NsModule NS_SEARCHES = {
    .name = "searches", .help = "Searches for a path", .metrics = &PATHS, .metric_count = 1};

/* A match is never itself const. It is only shown so, to keep followers to this file. */
static NsPlay *writable(const NsPlay *play)
{
    return (NsPlay *)play;
}

static NsBot *writable_bot(const NsPlay *play, const NsBot *bot)
{
    return ns_play_bot(writable(play), bot->index);
}

NsInput *ns_input_of(const NsPlay *play, const NsBot *bot)
{
    return &writable_bot(play, bot)->input;
}

void ns_look_at(const NsPlay *play, const NsBot *bot, NsVec3 target, NsLookPriority priority,
                float life_s)
{
    ns_view_look(&writable_bot(play, bot)->view, target, priority, life_s);
}

void ns_turn_view(const NsPlay *play, const NsBot *bot, NsVec3 facing)
{
    writable_bot(play, bot)->view.facing = facing;
}

void ns_reply(const NsPlay *play, const NsBot *bot, NsReply reply)
{
    writable_bot(play, bot)->reply = reply;
}

void ns_report_closed(const NsPlay *play, const NsMoverSet *movers)
{
    writable(play)->closed_movers = *movers;
}

void ns_report_wait(const NsPlay *play, const NsBot *bot, int solid)
{
    writable_bot(play, bot)->body.blocker = solid;
    writable_bot(play, bot)->body.blocked_tick = play->scene.tick;
}

void ns_ask_for_reset(const NsPlay *play, const NsBot *bot, NsVec3 feet, NsVec3 facing)
{
    ns_bot_place(writable(play), writable_bot(play, bot), feet, facing);
}

void ns_report_path_length(const NsPlay *play, const NsBot *bot, float length_u)
{
    writable_bot(play, bot)->planned_length_u = length_u;
}

void ns_report_node(const NsPlay *play, const NsBot *bot, int node_order)
{
    writable_bot(play, bot)->node_order = node_order;
}

void ns_note(const NsPlay *play, NsEvent event)
{
    ns_play_note(writable(play), event);
}

void ns_record_stuck(const NsPlay *play, const NsBot *bot, NsVec3 aim)
{
    NsEvent event = ns_play_event_toward(play, bot, "stuck", aim);
    ns_play_blame_contact(play, &event, bot);
    ns_play_record(writable(play), event, NS_METRIC_STUCK);
}

void ns_record_fall(const NsPlay *play, const NsBot *bot, NsVec3 aim, const char *cause)
{
    NsEvent event = ns_play_event_toward(play, bot, "fell_off", aim);
    event.cause = cause;
    ns_play_record(writable(play), event, NS_METRIC_FELL_OFF);
}

void ns_record_no_path(const NsPlay *play, const NsBot *bot, NsVec3 target)
{
    ns_play_record(writable(play), ns_play_event_toward(play, bot, "no_path", target),
                   NS_METRIC_NO_PATH);
}

double *ns_counters_of(const NsPlay *play, const NsModule *module)
{
    assert(module != &NS_CORE);
    return writable(play)->metrics + ns_first_metric_of(module);
}

void ns_count(const NsPlay *play, int metric, double amount)
{
    assert(metric >= NS_CORE_METRIC_COUNT);
    writable(play)->metrics[metric] += amount;
}

void ns_count_search(const NsPlay *play)
{
    ns_count(play, play->paths_metric, 1);
}

double ns_consult(const NsPlay *play, int setting)
{
    ns_setting_set_add(&writable(play)->consulted, setting);
    return play->settings->values[setting];
}

bool ns_may_act(const NsPlay *play, const NsBot *bot, const void *rule)
{
    NsWithholding *held = &writable(play)->withholding;
    if (play->scene.tick >= held->end_tick || bot->index != held->bot) {
        return true;
    }
    if (held->rule == NULL && play->scene.tick == held->first_tick) {
        held->rule = rule;
    }
    held->has_repeated |= held->rule == rule && play->scene.tick > held->first_tick;
    return held->rule != rule;
}

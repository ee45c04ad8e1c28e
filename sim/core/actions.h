/* All that a follower or a rule can do to a match, which it otherwise only reads. */
#ifndef NS_CORE_ACTIONS_H
#define NS_CORE_ACTIONS_H

#include "sim/core/play.h"

/* Its one metric, `paths`, is shared by all followers. */
extern const NsModule NS_SEARCHES;

NsInput *ns_input_of(const NsPlay *play, const NsBot *bot);

/* As ns_view_look. */
void ns_look_at(const NsPlay *play, const NsBot *bot, NsVec3 target, NsLookPriority priority,
                float life_s);

/* For a follower that turns the view by itself. */
void ns_turn_view(const NsPlay *play, const NsBot *bot, NsVec3 facing);

void ns_reply(const NsPlay *play, const NsBot *bot, NsReply reply);

/* Sets the play's `closed_movers`, so that the mode gives no goal behind them. */
void ns_report_closed(const NsPlay *play, const NsMoverSet *movers);

/* Names a solid, such as a lift, as what holds the bot up though they do not touch. */
void ns_report_wait(const NsPlay *play, const NsBot *bot, int solid);

/* A game's last resort for a bot that cannot free itself: it is stood in another, free place. */
void ns_ask_for_reset(const NsPlay *play, const NsBot *bot, NsVec3 feet, NsVec3 facing);

/* These set the bot's `planned_length_u` and `node_order`. */
void ns_report_path_length(const NsPlay *play, const NsBot *bot, float length_u);
void ns_report_node(const NsPlay *play, const NsBot *bot, int node_order);

/* As ns_play_note. */
void ns_note(const NsPlay *play, NsEvent event);

/* `aim` is the point being steered at. */
void ns_record_stuck(const NsPlay *play, const NsBot *bot, NsVec3 aim);
void ns_record_fall(const NsPlay *play, const NsBot *bot, NsVec3 aim, const char *cause);

void ns_record_no_path(const NsPlay *play, const NsBot *bot, NsVec3 target);

/* A part's own metrics, in the order of its table. Those of the core are the referee's. */
double *ns_counters_of(const NsPlay *play, const NsModule *module);

/* Adds to one of those, by its number among all metrics. */
void ns_count(const NsPlay *play, int metric, double amount);

/* Adds one to `paths`. */
void ns_count_search(const NsPlay *play);

/* The value of a setting, by its number, which is noted as one that the match depends on. */
double ns_consult(const NsPlay *play, int setting);

/* A rule asks this just before each action. If the answer is no, it must do and remember nothing.
 * `rule` is any address that no other rule gives. */
bool ns_may_act(const NsPlay *play, const NsBot *bot, const void *rule);

#endif

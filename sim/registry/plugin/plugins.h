/* The plug-ins of this process, which follow the built-in rules, followers and arms in their
 * tables. They are added before any settings are made, and only read from then on.
 *
 * A second build with no arm of its own is called NAME-2, and a name that navsweep already uses is
 * refused. A plug-in's random stream depends on the pair, its name, the bot and when its life
 * began, so two builds have the same luck. */
#ifndef NS_REGISTRY_PLUGIN_PLUGINS_H
#define NS_REGISTRY_PLUGIN_PLUGINS_H

#include "sim/core/follower.h"
#include "sim/registry/parts.h"
#include "sim/registry/plugin/library.h"
#include "sim/registry/plugin/record.h"

/* A library, under the label that its arm and its settings go by. Its counters and events go by
 * the library's own name, which two builds share. */
typedef struct NsPlugin {
    const char *label;
    const NsLibrary *library;
    NsRule rule; /* or, by the library's kind, */
    NsFollower follower;
    NsArmPreset arm;
    int first_setting; /* the number of the library's first, after a rule's switch */
    int actions_metric;
    int metrics[NS_PLUGIN_COUNTERS_MAX]; /* the numbers of its counters */
} NsPlugin;

/* NULL after the last. */
const NsPlugin *ns_plugin_at(int index);

/* `argument` is FILE or LABEL=FILE. */
bool ns_plugins_load(const char *argument, NsError *error);

bool ns_plugin_is_used(const NsPlugin *plugin, const NsSettings *settings);

/* The nth plug-in that is a follower, or else a rule. NULL after the last. */
const NsPlugin *ns_plugin_of_kind(bool is_follower, int index);

/* A warning goes to the handler, if there is one. */
void ns_plugins_on_warning(void (*handler)(const char *text));
void ns_plugins_warn(const char *text);

/* Makes the first plug-ins those of a stored run, in order, from the libraries that were loaded.
 * It opens no file: where there is no such library, an absent one stands in. */
bool ns_plugins_recall(const NsPluginRecord *records, int count, NsError *error);

#endif

/* --plugin, for every command that plays matches or describes what can be played. */
#ifndef NS_CLI_PLUGIN_OPTIONS_H
#define NS_CLI_PLUGIN_OPTIONS_H

#include "sim/cli/cli.h"

/* The last number, so that it is no command's own. */
enum { NS_OPTION_PLUGIN = NS_OPTIONS_MAX - 1 };

extern const struct poptOption NS_PLUGIN_OPTIONS[];
#define NS_INCLUDE_PLUGIN_OPTIONS                                                                  \
    {                                                                                              \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)NS_PLUGIN_OPTIONS, 0, "Your own code:", NULL   \
    }

/* Call it straight after parsing: plug-ins add to the settings, metrics and arms. */
bool ns_read_plugin_options(const NsArguments *arguments, NsError *error);

/* Call it after a failure of ns_pool_run, before anything is freed: a plug-in may be running yet.
 */
void ns_exit_if_thread_is_lost(const NsError *error);

#endif

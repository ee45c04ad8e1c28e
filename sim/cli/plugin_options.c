#include "sim/cli/plugin_options.h"

const struct poptOption NS_PLUGIN_OPTIONS[] = {
    NS_OPTION("plugin", '\0', NS_OPTION_PLUGIN, "[ARM=]FILE",
              "load a rule or a follower from a shared library; may be repeated"),
    POPT_TABLEEND};

bool ns_read_plugin_options(const NsArguments *arguments, NsError *error)
{
    return arguments->last[NS_OPTION_PLUGIN] == NULL ||
           NS_FAIL(error, "--plugin: this build cannot load plug-ins");
}

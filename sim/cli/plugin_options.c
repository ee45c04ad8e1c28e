#include "sim/cli/plugin_options.h"

#include <unistd.h>

#include "sim/registry/plugin/guard.h"
#include "sim/registry/plugin/plugins.h"

const struct poptOption NS_PLUGIN_OPTIONS[] = {
    NS_OPTION("plugin", '\0', NS_OPTION_PLUGIN, "[ARM=]FILE",
              "load a rule or a follower from a shared library; repeatable"),
    POPT_TABLEEND};

/* It may be in a signal handler, and a lost thread may hold the lock of stderr. */
static _Noreturn void say_last_words(const char *subject, const char *message, NsFault fault)
{
    const char *const parts[] = {"navsweep: ", subject, subject[0] != '\0' ? ": " : "", message};
    char line[2 * sizeof(NsError)];
    size_t length = 0;
    for (int i = 0; i < NS_COUNT_OF(parts); i++) {
        for (const char *at = parts[i]; *at != '\0' && length < sizeof line - 1; at++) {
            line[length++] = (char)((unsigned char)*at < ' ' ? '?' : *at);
        }
    }
    line[length++] = '\n';
    ns_abandon_output();
    const bool is_said = write(STDERR_FILENO, line, length) > 0;
    _Exit(ns_exit_status(is_said && fault != NS_FAULT_GATE ? fault : NS_FAULT_SYSTEM));
}

bool ns_read_plugin_options(const NsArguments *arguments, NsError *error)
{
    ns_guard_on_crash(say_last_words);
    ns_plugins_on_warning(ns_warn);
    for (const char *const *given = arguments->all[NS_OPTION_PLUGIN]; *given != NULL; given++) {
        if (!ns_plugins_load(*given, error)) {
            return NS_FAIL_WITHIN(error, "--plugin");
        }
    }
    return true;
}

void ns_exit_if_thread_is_lost(const NsError *error)
{
    if (ns_guard_has_lost_thread()) {
        say_last_words("", error->message, error->fault);
    }
}

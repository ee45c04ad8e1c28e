/* The command that a user is likely to want next. It goes to standard error, so that a report that
 * is piped or saved has none of it. */
#ifndef NS_CLI_NEXT_H
#define NS_CLI_NEXT_H

#include "nav/base/names.h"
#include "nav/base/shell.h"
#include "sim/cli/cli.h"

/* `format` gives the words after "navsweep", quoted for the shell. */
void ns_suggest(const char *purpose, const char *format, ...) NS_PRINTF(2, 3);

/* Only text is followed by one: anything else may be pasted, or read by a program. */
static inline bool ns_is_text(const NsDocWriter *writer)
{
    return writer == ns_writer_named("text");
}

/* " --plugin a.so": these options as they were given, quoted. */
const char *ns_options_again(NsArguments *arguments, const char *const *names);

/* The same, for those that say what the map is and how it is played. */
const char *ns_map_options_again(NsArguments *arguments);

#endif

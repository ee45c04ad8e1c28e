/* A command's --help. */
#ifndef NS_CLI_HELP_H
#define NS_CLI_HELP_H

#include "sim/cli/cli.h"

typedef struct NsListedOption {
    const struct poptOption *option;
    const char *group; /* "The map:", or NULL for a command's own */
} NsListedOption;

typedef NS_LIST(NsListedOption) NsOptionList;

/* With those of the tables that it includes. The list lives in `arena`. */
NsOptionList ns_list_options(NsArena *arena, const struct poptOption *table);

/* "-o, --output=FILE" */
const char *ns_option_synopsis(NsArena *arena, const struct poptOption *option);

void ns_print_help(const NsUsage *usage);

/* A usage's `about`, after a blank line. */
void ns_print_about(const char *about);

#endif

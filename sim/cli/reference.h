/* The commands' options, as a part of the reference. */
#ifndef NS_CLI_REFERENCE_H
#define NS_CLI_REFERENCE_H

#include "nav/base/memory.h"

/* In Markdown. An option that commands share is described once. */
void ns_print_options_reference(NsArena *arena);

#endif

/* Quotes paths for the commands that we print for users to paste into a shell. */
#ifndef NS_BASE_SHELL_H
#define NS_BASE_SHELL_H

#include "nav/base/memory.h"

/* One word, quoted if it needs to be, that is not taken for an option. */
const char *ns_shell_path(NsArena *arena, const char *path);

/* "--name value" or, if the value could be taken for an option, "--name=value". */
const char *ns_shell_option(NsArena *arena, const char *name, const char *value);

#endif

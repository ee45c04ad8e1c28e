/* For the tests of plug-ins, which are built beside the program under test. */
#ifndef NS_TESTS_PLUGINS_H
#define NS_TESTS_PLUGINS_H

#include "tests/support/support.h"

/* "examples/sidestep" gives that library's path. */
const char *plugin_path(const char *name);

/* A scratch copy of a library that loads as it does, but has another hash. */
const char *another_build(const char *path, const char *name);

/* Runs a shell command in the scratch folder, with $ROOT as the checkout and $PROGRAM as the
 * program. Its output goes to the files "out" and "err". */
int run_in_shell(const char *command);

#endif

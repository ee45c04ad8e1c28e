/* What the commands write, and how to tell a file that one of them wrote from any other. */
#ifndef NS_CLI_OUTPUT_KINDS_H
#define NS_CLI_OUTPUT_KINDS_H

#include "nav/base/error.h"

typedef enum NsOutputKind {
    NS_OUTPUT_SCENARIO, /* people edit these, so none is ever replaced */
    NS_OUTPUT_REPORT,   /* in any format, JUnit too */
    NS_OUTPUT_JUNIT,
    NS_OUTPUT_SPOTS,
    NS_OUTPUT_REPLAY, /* in any format, a trace too */
    NS_OUTPUT_TRACE,
    NS_OUTPUT_GHOST,
    NS_OUTPUT_MAP_INFO,
    NS_OUTPUT_MAP_CHECK,
    NS_OUTPUT_MAP_PATH,
    NS_OUTPUT_MAP_PLOT,
    NS_OUTPUT_MAP_BAKE,
    NS_OUTPUT_MAP_DIFF,
    NS_OUTPUT_REPAIR_PAGE,
    NS_OUTPUT_MESH,     /* one in a game's format bears no mark of ours, so none is replaced */
    NS_OUTPUT_ANY_MESH, /* the same with --force, which replaces any */
} NsOutputKind;

/* Fails unless the regular file at `path` is an earlier output of this kind. */
bool ns_require_earlier_output(const char *path, NsOutputKind kind, NsError *error);

#endif

/* Runs an outside program, and leaves nothing of it running. */
#ifndef NS_STUDY_GAME_PROCESS_H
#define NS_STUDY_GAME_PROCESS_H

#include <stdatomic.h>

#include "nav/base/memory.h"

/* Lists end with NULL. */
typedef struct NsProcess {
    const char *const *arguments; /* the first is the program's path */
    const char *const *environment;
    const char *folder; /* to run in; NULL for ours */
    const char *output; /* the file that gets all that it prints */
    const char *errors; /* or, unless this is NULL, all but its standard error */
    double timeout_s;
} NsProcess;

/* Whether it exits with 0 in time, and before `stop` is set. However it ends, so has every process
 * that it started. They also end if we are killed. Any thread may call this. */
bool ns_process_run(const NsProcess *process, const atomic_bool *stop, NsError *error);

/* The last lines of a program's output, as one. Empty if it printed nothing. */
const char *ns_process_last_output(NsArena *arena, const char *output);

#endif

/* Runs code that bad input can crash or stall in a process of its own. */
#ifndef NS_BASE_CHILD_H
#define NS_BASE_CHILD_H

#include "nav/base/file.h"

typedef struct NsChildJob {
    /* Only what it writes to `out` comes back. */
    void (*run)(const void *context, FILE *out);
    const void *context;
    int memory_mib; /* beyond what this process has now */
    int cpu_s;
} NsChildJob;

/* Puts what the job wrote in `output`, which lives in `arena` and has no path. A job that does not
 * finish is the input's fault, and the error then reads like "crashed", with no subject. */
bool ns_run_in_child(NsArena *arena, const NsChildJob *job, NsFile *output, NsError *error);

/* For the job to call when an allocation fails. */
__attribute__((noreturn)) void ns_child_out_of_memory(void);

#endif

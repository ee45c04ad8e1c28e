/* Independent jobs on several threads. */
#ifndef NS_BASE_PARALLEL_H
#define NS_BASE_PARALLEL_H

enum { NS_THREADS_MAX = 1024 };

/* The usual number of threads. */
int ns_core_count(void);

/* Calls `job` once for each index below `count`, in no set order, and returns when all are done.
 * The caller's thread is one of the `threads`. */
void ns_in_parallel(int threads, int count, void (*job)(void *context, int index), void *context);

#endif

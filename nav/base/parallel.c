#include "nav/base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "nav/base/memory.h"

int ns_core_count(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > NS_THREADS_MAX ? NS_THREADS_MAX : (int)cores;
}

typedef struct Jobs {
    void (*job)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
} Jobs;

static void *work(void *argument)
{
    Jobs *jobs = argument;
    for (int index = jobs->next++; index < jobs->count; index = jobs->next++) {
        jobs->job(jobs->context, index);
    }
    return NULL;
}

void ns_in_parallel(int threads, int count, void (*job)(void *context, int index), void *context)
{
    Jobs jobs = {job, context, count, 0};
    pthread_t *ids = NS_NEW(pthread_t, threads);
    int started = 0;
    while (started + 1 < threads && started + 1 < count &&
           pthread_create(&ids[started], NULL, work, &jobs) == 0) {
        started++;
    }
    work(&jobs);
    for (int i = 0; i < started; i++) {
        pthread_join(ids[i], NULL);
    }
    free(ids);
}

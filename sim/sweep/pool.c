#include "sim/sweep/pool.h"

#include <pthread.h>

/* How far workers may run ahead of the oldest unfinished match. It bounds memory. */
enum { SLOTS_PER_THREAD = 32 };

typedef struct Pool {
    const NsPlan *plan;
    atomic_bool *stop;
    pthread_mutex_t lock;
    pthread_cond_t finished, drained;
    NsOutcome *slots; /* a ring, by match */
    bool *ready;
    int slot_count;
    int next_to_play, next_to_hand_over;
    int workers;
} Pool;

static void *work(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!*pool->stop && pool->next_to_play < pool->plan->match_count) {
        if (pool->next_to_play - pool->next_to_hand_over == pool->slot_count) {
            pthread_cond_wait(&pool->drained, &pool->lock);
            continue;
        }
        const int slot = pool->next_to_play % pool->slot_count;
        const NsPlannedMatch match = ns_plan_match(pool->plan, pool->next_to_play++);
        pthread_mutex_unlock(&pool->lock);
        const bool whole = ns_match_run(&match.spec, pool->stop, &pool->slots[slot]);
        pthread_mutex_lock(&pool->lock);
        pool->ready[slot] = whole;
        pthread_cond_signal(&pool->finished);
    }
    pool->workers--;
    pthread_cond_signal(&pool->finished);
    pthread_cond_broadcast(&pool->drained);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Called and returns with the lock held. */
static bool hand_over(Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    for (;;) {
        const int first = pool->next_to_hand_over % pool->slot_count;
        int count = 0;
        while (first + count < pool->slot_count && pool->ready[first + count]) {
            pool->ready[first + count++] = false;
        }
        if (count == 0 && pool->workers == 0) {
            return true;
        }
        if (count == 0) {
            pthread_cond_wait(&pool->finished, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        const bool ok = sink(context, pool->next_to_hand_over, pool->slots + first, count, error);
        for (int i = first; i < first + count; i++) {
            free(pool->slots[i].events.items);
            pool->slots[i].events.items = NULL;
        }
        pthread_mutex_lock(&pool->lock);
        if (!ok) {
            return false;
        }
        pool->next_to_hand_over += count;
        pthread_cond_broadcast(&pool->drained);
    }
}

bool ns_pool_run(const NsPlan *plan, int threads, atomic_bool *stop, NsBatchSink *sink,
                 void *context, NsError *error)
{
    Pool pool = {.plan = plan,
                 .stop = stop,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .finished = PTHREAD_COND_INITIALIZER,
                 .drained = PTHREAD_COND_INITIALIZER,
                 .slot_count = threads * SLOTS_PER_THREAD,
                 .next_to_play = plan->first_match,
                 .next_to_hand_over = plan->first_match};
    pool.slots = NS_NEW(NsOutcome, pool.slot_count);
    pool.ready = NS_NEW(bool, pool.slot_count);
    pthread_t *ids = NS_NEW(pthread_t, threads);
    pthread_mutex_lock(&pool.lock);
    int started = 0;
    while (started < threads && started < plan->match_count &&
           pthread_create(&ids[started], NULL, work, &pool) == 0) {
        pool.workers = ++started;
    }
    bool ok = started > 0 ? hand_over(&pool, sink, context, error)
                          : NS_FAIL_SYSTEM(error, "cannot start a worker thread");
    if (!ok) {
        *stop = true;
        pthread_cond_broadcast(&pool.drained);
    }
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < started; i++) {
        pthread_join(ids[i], NULL);
    }
    if (ok && pool.next_to_hand_over < plan->match_count) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted after %d of %d matches",
                     pool.next_to_hand_over, plan->match_count);
        ok = false;
    }
    for (int i = 0; i < pool.slot_count; i++) {
        free(pool.slots[i].events.items);
    }
    free(ids);
    free(pool.ready);
    free(pool.slots);
    return ok;
}

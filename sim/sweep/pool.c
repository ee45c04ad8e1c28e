#include "sim/sweep/pool.h"

#include <pthread.h>
#include <time.h>

#include "sim/plugin/guard.h"

/* How far workers may run ahead of the oldest unfinished match. It bounds memory. */
enum { SLOTS_PER_THREAD = 32 };

/* A thread that crashed cannot signal, so with plug-ins they are polled. Once told to stop, they
 * have two seconds. */
enum { POLL_NS = 50000000, NS_PER_S = 1000000000, POLLS_TO_STOP = 40 };

enum { NO_MATCH = -1 };

typedef struct Worker {
    struct Pool *pool;
    pthread_t id;
    int match; /* that it is playing */
    NsCrash crash;
} Worker;

typedef struct Pool {
    const NsPlan *plan;
    atomic_bool *stop;
    pthread_mutex_t lock;
    pthread_cond_t finished, drained;
    NsOutcome *slots; /* a ring, by match */
    bool *ready;
    int slot_count;
    int next_to_play, next_to_hand_over;
    Worker *workers;
    int started, working;
    int polls_since_stop;
} Pool;

static void *work(void *argument)
{
    Worker *worker = argument;
    Pool *pool = worker->pool;
    ns_guard_watch(&worker->crash);
    pthread_mutex_lock(&pool->lock);
    while (!*pool->stop && pool->next_to_play < pool->plan->match_count) {
        if (pool->next_to_play - pool->next_to_hand_over == pool->slot_count) {
            pthread_cond_wait(&pool->drained, &pool->lock);
            continue;
        }
        const int slot = pool->next_to_play % pool->slot_count;
        worker->match = pool->next_to_play++;
        const NsPlannedMatch match = ns_plan_match(pool->plan, worker->match);
        pthread_mutex_unlock(&pool->lock);
        const bool whole = ns_match_run(&match.spec, pool->stop, &pool->slots[slot]);
        pthread_mutex_lock(&pool->lock);
        worker->match = NO_MATCH;
        pool->ready[slot] = whole;
        pthread_cond_signal(&pool->finished);
    }
    pool->working--;
    pthread_cond_signal(&pool->finished);
    pthread_cond_broadcast(&pool->drained);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static int count_crashes(const Pool *pool)
{
    int crashes = 0;
    for (int i = 0; i < pool->started; i++) {
        crashes += pool->workers[i].crash.happened;
    }
    return crashes;
}

/* False if no more is to be had from the workers. This and those below hold the lock. */
static bool await_workers(Pool *pool)
{
    const int crashes = count_crashes(pool);
    if (pool->working == crashes || pool->polls_since_stop == POLLS_TO_STOP) {
        return false;
    }
    if (!ns_guard_is_installed()) {
        pthread_cond_wait(&pool->finished, &pool->lock);
        return true;
    }
    if (crashes > 0 || *pool->stop) {
        *pool->stop = true;
        pthread_cond_broadcast(&pool->drained);
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + POLL_NS) / NS_PER_S;
    until.tv_nsec = (until.tv_nsec + POLL_NS) % NS_PER_S;
    const bool timed_out = pthread_cond_timedwait(&pool->finished, &pool->lock, &until) != 0;
    pool->polls_since_stop += timed_out && *pool->stop;
    return true;
}

static bool hand_over(Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    for (;;) {
        const int first = pool->next_to_hand_over % pool->slot_count;
        int count = 0;
        while (first + count < pool->slot_count && pool->ready[first + count]) {
            pool->ready[first + count++] = false;
        }
        if (count == 0 && !await_workers(pool)) {
            return true;
        }
        if (count == 0) {
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        const bool ok = sink(context, pool->next_to_hand_over, pool->slots + first, count, error);
        /* A thread that crashed inside malloc still has the lock of its heap. */
        for (int i = first; i < first + count && count_crashes(pool) == 0; i++) {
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

/* One that crashed, if any did, and of those the one with the earliest match. */
static const Worker *find_culprit(const Pool *pool)
{
    const bool has_crash = count_crashes(pool) > 0;
    const Worker *culprit = NULL;
    for (int i = 0; i < pool->started; i++) {
        const Worker *worker = &pool->workers[i];
        if (worker->match != NO_MATCH && worker->crash.happened == has_crash &&
            (culprit == NULL || worker->match < culprit->match)) {
            culprit = worker;
        }
    }
    return culprit;
}

/* Hands over the matches that finished beyond a lost one, and says which that was. */
static void salvage(const Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    const NsPlan *plan = pool->plan;
    int saved = pool->next_to_hand_over;
    for (int match = saved; match < pool->next_to_play; match++) {
        const int slot = match % pool->slot_count;
        if (pool->ready[slot] && !sink(context, match, &pool->slots[slot], 1, error)) {
            return;
        }
        saved += pool->ready[slot];
    }
    const Worker *culprit = find_culprit(pool);
    const bool crashed = culprit != NULL && culprit->crash.happened;
    ns_error_set(error, crashed ? NS_FAULT_SYSTEM : NS_FAULT_INTERRUPTED,
                 "%s. The %d of %d matches that finished are stored",
                 crashed ? culprit->crash.message : "interrupted, as a plug-in had not returned",
                 saved, plan->match_count);
    if (culprit != NULL) {
        const NsPlannedMatch match = ns_plan_match(plan, culprit->match);
        ns_error_prefix(error, "match %d (arm %s, map %s, spawn %d, repeat %d)", culprit->match + 1,
                        plan->scenario->arms.items[match.arm].name, plan->maps[match.map].name,
                        match.spec.spawn, match.repeat);
    }
}

static void start_workers(Pool *pool, int threads)
{
    pool->workers = NS_NEW(Worker, threads);
    while (pool->started < threads && pool->started < pool->plan->match_count) {
        Worker *worker = &pool->workers[pool->started];
        worker->pool = pool;
        worker->match = NO_MATCH;
        if (pthread_create(&worker->id, NULL, work, worker) != 0) {
            return;
        }
        pool->working = ++pool->started;
    }
}

static void release(Pool *pool)
{
    for (int i = 0; i < pool->started; i++) {
        pthread_join(pool->workers[i].id, NULL);
    }
    for (int i = 0; i < pool->slot_count; i++) {
        free(pool->slots[i].events.items);
    }
    free(pool->workers);
    free(pool->ready);
    free(pool->slots);
    free(pool);
}

bool ns_pool_run(const NsPlan *plan, int threads, atomic_bool *stop, NsBatchSink *sink,
                 void *context, NsError *error)
{
    Pool *pool = NS_NEW(Pool, 1);
    *pool = (Pool){.plan = plan,
                   .stop = stop,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .finished = PTHREAD_COND_INITIALIZER,
                   .drained = PTHREAD_COND_INITIALIZER,
                   .slot_count = threads * SLOTS_PER_THREAD,
                   .next_to_play = plan->first_match,
                   .next_to_hand_over = plan->first_match};
    pool->slots = NS_NEW(NsOutcome, pool->slot_count);
    pool->ready = NS_NEW(bool, pool->slot_count);
    pthread_mutex_lock(&pool->lock);
    start_workers(pool, threads);
    bool ok = pool->started > 0 ? hand_over(pool, sink, context, error)
                                : NS_FAIL_SYSTEM(error, "cannot start a worker thread");
    if (!ok) {
        *stop = true;
        pthread_cond_broadcast(&pool->drained);
        while (await_workers(pool)) {
        }
    }
    if (pool->working > 0) {
        /* The pool stays, and stays locked, in case a lost thread comes back. */
        ns_guard_lose_thread();
        if (ok) {
            salvage(pool, sink, context, error);
        }
        return false;
    }
    pthread_mutex_unlock(&pool->lock);
    if (ok && pool->next_to_hand_over < plan->match_count) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted after %d of %d matches",
                     pool->next_to_hand_over, plan->match_count);
        ok = false;
    }
    release(pool);
    return ok;
}

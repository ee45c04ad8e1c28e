#include "sim/study/pool.h"

#include <pthread.h>
#include <time.h>

#include "sim/registry/plugin/guard.h"
#include "sim/study/import/log.h"
#include "sim/study/same_match.h"

/* How far workers may run ahead of the writer, or of one long match. These bound memory. */
enum { SPARE_SLOTS = 2048, SLOTS_PER_THREAD = 32, WAITING_EVENTS_MAX = 400000 };

/* Workers are polled, as that makes one transaction of many short matches, and as a thread that
 * crashed cannot signal. Once told to stop, plug-ins have two seconds. */
enum { POLL_NS = 50000000, NS_PER_S = 1000000000, POLLS_TO_STOP = 40 };

enum { NO_MATCH = -1 };

typedef struct Worker {
    struct Pool *pool;
    pthread_t id;
    int match; /* that it is playing */
    NsCrash crash;
} Worker;

typedef struct Pool {
    const NsPending *pending;
    const NsRunner *runner;
    atomic_bool *stop;
    int failed_match; /* the runner's first, which stops the rest; or NO_MATCH */
    NsError failure;
    pthread_mutex_t lock;
    pthread_cond_t finished, drained;
    NsPlayed *slots; /* a ring, in the order of play */
    bool *ready;
    int slot_count;
    int next_match;
    int begun, handed_over;
    long long waiting_events; /* that the ready slots have room for */
    Worker *workers;
    int started, working;
    int polls_since_stop;
} Pool;

static void release_played(NsPlayed *played)
{
    free(played->outcome.events.items);
    played->outcome.events.items = NULL;
    if (played->log != NULL) {
        ns_log_free(played->log);
        free(played->log);
        played->log = NULL;
    }
}

static bool is_filled(const Pool *pool, double share)
{
    return pool->begun - pool->handed_over >= share * pool->slot_count ||
           (double)pool->waiting_events >= share * WAITING_EVENTS_MAX;
}

static NsPlayed *slot_of(const Pool *pool, int turn)
{
    return &pool->slots[turn % pool->slot_count];
}

/* Takes the next match, and those after it that may prove to be the same. Returns its turn. */
static int take_matches(Pool *pool, int *count)
{
    const NsStudy *study = pool->pending->study;
    const int first = pool->begun;
    do {
        slot_of(pool, pool->begun++)->match = pool->next_match;
        pool->next_match = ns_pending_next(pool->pending, pool->next_match + 1);
    } while (!is_filled(pool, 1) &&
             ns_may_be_same_match(study, slot_of(pool, first)->match, pool->next_match));
    *count = pool->begun - first;
    return first;
}

/* Those from `first` up to `turn` are this worker's, and have been played. */
static bool play(Worker *worker, int first, int turn, NsError *error)
{
    const Pool *pool = worker->pool;
    const NsStudy *study = pool->pending->study;
    NsPlayed *played = slot_of(pool, turn);
    for (int earlier = first; earlier < turn; earlier++) {
        if (ns_copy_same_match(study, slot_of(pool, earlier), played)) {
            return true;
        }
    }
    const NsStudyMatch match = ns_study_match(study, played->match);
    return pool->runner->play(pool->runner->context, &match, (int)(worker - pool->workers),
                              pool->stop, played, error);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    Pool *pool = worker->pool;
    ns_guard_watch(&worker->crash);
    pthread_mutex_lock(&pool->lock);
    while (!*pool->stop && pool->next_match < pool->pending->study->match_count) {
        if (is_filled(pool, 1)) {
            pthread_cond_wait(&pool->drained, &pool->lock);
            continue;
        }
        int count = 0;
        const int first = take_matches(pool, &count);
        worker->match = slot_of(pool, first)->match;
        pthread_mutex_unlock(&pool->lock);
        NsError error;
        int whole = 0;
        while (whole < count && play(worker, first, first + whole, &error)) {
            whole++;
        }
        pthread_mutex_lock(&pool->lock);
        if (whole < count && !atomic_exchange(pool->stop, true)) {
            pool->failed_match = slot_of(pool, first + whole)->match;
            pool->failure = error;
        }
        worker->match = NO_MATCH;
        for (int turn = first; turn < first + whole; turn++) {
            pool->ready[turn % pool->slot_count] = true;
            pool->waiting_events += slot_of(pool, turn)->outcome.events.capacity;
        }
        if (is_filled(pool, 0.25)) {
            pthread_cond_signal(&pool->finished);
        }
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
    if (crashes > 0 || *pool->stop) {
        *pool->stop = true;
        pthread_cond_broadcast(&pool->drained);
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + POLL_NS) / NS_PER_S;
    until.tv_nsec = (until.tv_nsec + POLL_NS) % NS_PER_S;
    const bool timed_out = pthread_cond_timedwait(&pool->finished, &pool->lock, &until) != 0;
    pool->polls_since_stop += timed_out && *pool->stop && ns_guard_is_installed();
    return true;
}

/* Those that are ready, from the oldest as far as a gap or the end of the ring. */
static int count_ready(const Pool *pool)
{
    const int first = pool->handed_over % pool->slot_count;
    int count = 0;
    while (first + count < pool->slot_count && pool->ready[first + count]) {
        count++;
    }
    return count;
}

static bool hand_over_batch(Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    const int first = pool->handed_over % pool->slot_count;
    const int count = count_ready(pool);
    pthread_mutex_unlock(&pool->lock);
    const bool ok = sink(context, pool->slots + first, count, error);
    /* A thread that crashed inside malloc still has the lock of its heap. */
    for (int i = first; i < first + count && count_crashes(pool) == 0; i++) {
        release_played(&pool->slots[i]);
    }
    pthread_mutex_lock(&pool->lock);
    for (int i = first; i < first + count; i++) {
        pool->ready[i] = false;
        pool->waiting_events -= pool->slots[i].outcome.events.capacity;
    }
    pool->handed_over += count;
    pthread_cond_broadcast(&pool->drained);
    return ok;
}

static bool hand_over(Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    for (;;) {
        const bool is_behind = is_filled(pool, 0.25) && count_ready(pool) > 0;
        const bool has_workers = is_behind || await_workers(pool);
        if (count_ready(pool) == 0 && !has_workers) {
            return true;
        }
        if (count_ready(pool) > 0 && !hand_over_batch(pool, sink, context, error)) {
            return false;
        }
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

/* Hands over the matches that finished beyond a lost one. Gives how many are stored, or -1. */
static int hand_over_rest(const Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    int saved = pool->pending->done + pool->handed_over;
    for (int turn = pool->handed_over; turn < pool->begun; turn++) {
        const int slot = turn % pool->slot_count;
        if (pool->ready[slot] && !sink(context, &pool->slots[slot], 1, error)) {
            return -1;
        }
        saved += pool->ready[slot];
    }
    return saved;
}

/* Does that, and says which match was lost. */
static void salvage(const Pool *pool, NsBatchSink *sink, void *context, NsError *error)
{
    const int saved = hand_over_rest(pool, sink, context, error);
    if (saved < 0) {
        return;
    }
    const Worker *culprit = find_culprit(pool);
    const int lost = culprit != NULL ? culprit->match : pool->failed_match;
    NsError cause = {NS_FAULT_INTERRUPTED, "interrupted, as a plug-in had not returned"};
    if (culprit != NULL && culprit->crash.happened) {
        ns_error_set(&cause, NS_FAULT_SYSTEM, "%s", culprit->crash.message);
    } else if (culprit == NULL && lost != NO_MATCH) {
        cause = pool->failure;
    }
    ns_error_set(error, cause.fault, "%s. The %d of %d matches that finished are stored",
                 cause.message, saved, pool->pending->total);
    if (lost != NO_MATCH) {
        ns_error_prefix(error, "%s", ns_study_name_match(pool->pending->study, lost).text);
    }
}

static void start_workers(Pool *pool, int threads)
{
    pool->workers = NS_NEW(Worker, threads);
    while (pool->started < threads) {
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
        release_played(&pool->slots[i]);
    }
    free(pool->workers);
    free(pool->ready);
    free(pool->slots);
    free(pool);
}

bool ns_pool_run(const NsPending *pending, const NsWorkers *workers, NsBatchSink *sink,
                 void *context, NsError *error)
{
    const int due = pending->total - pending->done;
    if (due == 0) {
        return true;
    }
    Pool *pool = NS_NEW(Pool, 1);
    *pool = (Pool){.pending = pending,
                   .runner = workers->runner,
                   .stop = workers->stop,
                   .failed_match = NO_MATCH,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .finished = PTHREAD_COND_INITIALIZER,
                   .drained = PTHREAD_COND_INITIALIZER,
                   .slot_count = SPARE_SLOTS + workers->threads * SLOTS_PER_THREAD,
                   .next_match = ns_pending_next(pending, 0)};
    pool->slots = NS_NEW(NsPlayed, pool->slot_count);
    pool->ready = NS_NEW(bool, pool->slot_count);
    pthread_mutex_lock(&pool->lock);
    start_workers(pool, workers->threads < due ? workers->threads : due);
    bool ok = pool->started > 0 ? hand_over(pool, sink, context, error)
                                : NS_FAIL_SYSTEM(error, "cannot start a worker thread");
    if (!ok) {
        *pool->stop = true;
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
    if (ok && pool->failed_match != NO_MATCH) {
        salvage(pool, sink, context, error);
        ok = false;
    } else if (ok && pool->handed_over < due) {
        /* A game's matches are too dear to play again. */
        const int saved = pending->study->scenario->has_runners
                              ? hand_over_rest(pool, sink, context, error)
                              : pending->done + pool->handed_over;
        if (saved >= 0) {
            ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted after %d of %d matches", saved,
                         pending->total);
        }
        ok = false;
    }
    release(pool);
    return ok;
}

#include "sim/cli/progress.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "nav/base/hash.h"
#include "sim/cli/stop.h"
#include "sim/report/document/escape.h"
#include "sim/report/document/wrap.h"

static const char BAR[] = "##############################";
static const double TERMINAL_INTERVAL_S = 0.1;
static const double LOG_INTERVAL_S = 10.0;

enum { BAR_WIDTH = sizeof BAR - 1, LINE_WIDTH = 78 };

/* A line that wrapped could not be drawn over. */
static int line_width(void)
{
    return (int)fmin(LINE_WIDTH, ns_columns_of(stderr) - 1);
}

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

NsProgress ns_progress_begin(int total, const char *unit, bool quiet)
{
    const double started_s = now_s();
    return (NsProgress){total, 0, unit, quiet, isatty(STDERR_FILENO), started_s, started_s};
}

void ns_progress_show(NsProgress *progress, int done)
{
    progress->done = done;
    const double time_s = now_s();
    if (progress->quiet ||
        time_s - progress->shown_s < (progress->terminal ? TERMINAL_INTERVAL_S : LOG_INTERVAL_S)) {
        return;
    }
    progress->shown_s = time_s;
    const double share = (double)done / progress->total;
    const long left_s = (long)((time_s - progress->started_s) * (1 - share) / share + 0.5);
    const int bar = (int)fmax(BAR_WIDTH - (LINE_WIDTH - line_width()), 0);
    fprintf(stderr, "%s[%-*.*s] %d/%d %s, %ld:%02ld left %s", progress->terminal ? "\r" : "", bar,
            (int)(share * bar), BAR, done, progress->total, progress->unit, left_s / 60,
            left_s % 60, progress->terminal ? "  " : "\n");
}

double ns_progress_seconds(const NsProgress *progress)
{
    return now_s() - progress->started_s;
}

double ns_progress_end(const NsProgress *progress)
{
    if (progress->terminal && !progress->quiet) {
        fprintf(stderr, "\r%*s\r", line_width(), "");
    }
    return ns_progress_seconds(progress);
}

static void show_run(const NsRun *run)
{
    NsProgress *progress = run->progress_context;
    progress->total = run->due;
    ns_progress_show(progress, run->played);
}

bool ns_play_with_progress(NsRun *run, NsProgress *progress, NsError *error)
{
    run->on_progress = show_run;
    run->progress_context = progress;
    run->on_busy = ns_wait_until_stopped;
    const bool ok = ns_run_play(run, error);
    run->progress_context = NULL;
    return ok;
}

/* A map with this many solids takes long enough to show its steps from the start. */
enum { LARGE_MAP_SOLIDS = 200000 };
static const double TERMINAL_DELAY_S = 0.5;

static struct {
    pthread_mutex_t lock;
    const char *doing; /* NULL between loads */
    double shown_s;
    bool is_shown;
    uint64_t path_hash, logged_path_hash;
} load = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void write_step(const NsLoadStep *step, bool terminal)
{
    enum { NAME_WIDTH = 30 };
    char line[LINE_WIDTH + 1];
    const int length =
        snprintf(line, sizeof line, "%.*s: %s", NAME_WIDTH, ns_path_name(step->path), step->doing);
    if (step->done > 0 && length < LINE_WIDTH) {
        snprintf(line + length, sizeof line - (size_t)length, ", %d %%",
                 (int)(100.0 * step->done / step->total));
    }
    if (terminal) {
        line[(int)fmax(line_width(), 0)] = '\0';
        fprintf(stderr, "\r%*s\r", line_width(), "");
    }
    ns_write_plain(stderr, line);
    fputs(terminal ? "" : "\n", stderr);
}

static void show_step(const NsLoadStep *step, bool terminal)
{
    const double time_s = now_s();
    if (load.doing == NULL) {
        load.shown_s = time_s;
    }
    load.path_hash = ns_hash_text(0, step->path);
    /* A log hears of each step once, though some commands load a map again and again. */
    const bool is_news = step->doing != load.doing && step->solids >= LARGE_MAP_SOLIDS &&
                         (terminal || load.path_hash != load.logged_path_hash);
    const double wait_s = !terminal       ? LOG_INTERVAL_S
                          : load.is_shown ? TERMINAL_INTERVAL_S
                                          : TERMINAL_DELAY_S;
    load.doing = step->doing;
    if (is_news || time_s - load.shown_s >= wait_s) {
        write_step(step, terminal);
        load.shown_s = time_s;
        load.is_shown = true;
    }
}

void ns_show_load_step(const NsLoadStep *step)
{
    pthread_mutex_lock(&load.lock);
    const bool terminal = isatty(STDERR_FILENO);
    if (step != NULL) {
        show_step(step, terminal);
    } else {
        if (load.is_shown && terminal) {
            fprintf(stderr, "\r%*s\r", line_width(), "");
        }
        load.logged_path_hash = load.is_shown ? load.path_hash : load.logged_path_hash;
        load.doing = NULL;
        load.is_shown = false;
    }
    pthread_mutex_unlock(&load.lock);
}

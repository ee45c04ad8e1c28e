#include "sim/cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "sim/cli/stop.h"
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

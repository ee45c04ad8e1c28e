#include "bench/support/measure.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "nav/base/memory.h"

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double cpu_s(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static Cost usage_of(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    return (Cost){.cpu_s = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                  .peak_mb = (double)usage.ru_maxrss / 1024};
}

double children_cpu_s(void)
{
    return usage_of(RUSAGE_CHILDREN).cpu_s;
}

double peak_mb(void)
{
    return usage_of(RUSAGE_SELF).peak_mb;
}

static int order_doubles(const void *a, const void *b)
{
    return NS_ORDER(*(const double *)a, *(const double *)b);
}

double median(double *values, int count)
{
    ns_sort(values, count, sizeof *values, order_doubles);
    return values[count / 2];
}

/* Runs it in a child of a child, whose usage is then the only one that the first has seen. */
Cost cost_of(const char *const *argv)
{
    Cost cost = {NAN, NAN, NAN};
    int ends[2];
    fflush(stdout);
    if (pipe(ends) == 0 && fork() == 0) {
        const double start_s = seconds_on(CLOCK_MONOTONIC);
        if (fork() == 0) {
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
            dup2(STDOUT_FILENO, STDERR_FILENO);
            execv(argv[0], (char *const *)argv);
            _exit(EXIT_FAILURE);
        }
        int status = 0;
        if (wait(&status) > 0 && status == 0) {
            cost = usage_of(RUSAGE_CHILDREN);
            cost.wall_s = seconds_on(CLOCK_MONOTONIC) - start_s;
        }
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    close(ends[1]);
    const bool was_read = read(ends[0], &cost, sizeof cost) == sizeof cost;
    close(ends[0]);
    wait(NULL);
    if (!was_read || isnan(cost.wall_s)) {
        fprintf(stderr, "%s %s failed\n", argv[0], argv[1]);
        exit(EXIT_FAILURE);
    }
    return cost;
}

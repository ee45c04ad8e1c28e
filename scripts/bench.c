/* Prints the CPU time per bot-tick and the peak memory of whole matches on one thread. */
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "sim/sweep/plan.h"

static const char RISE[] = "../shared/data/source/neo/maps/nav/ntre_rise_ctg.nav";
static const char TOWER[] = "maps/tower.json";

enum { MATCHES = 9 };

static const struct {
    const char *name;
    const char *const *settings;
} CASES[] = {
    {"trips", NS_NAMES("mode=trips")},
    {"trips, 12 props", NS_NAMES("mode=trips", "props.scatter=12")},
    {"trips, colliding", NS_NAMES("mode=trips", "body.collide=true")},
    {"ctg", NS_NAMES("mode=ctg")},
};

static double cpu_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double peak_mb(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static int order_doubles(const void *a, const void *b)
{
    return NS_ORDER(*(const double *)a, *(const double *)b);
}

static double median(double *values)
{
    ns_sort(values, MATCHES, sizeof *values, order_doubles);
    return values[MATCHES / 2];
}

/* Returns the nanoseconds per bot-tick; `first_ns` is that of the map's first case, or 0. */
static double measure(const NsPlan *plan, const char *name, double load_s, double first_ns)
{
    double seconds[MATCHES];
    double nanoseconds[MATCHES];
    for (int i = 0; i < MATCHES; i++) {
        const NsPlannedMatch match = ns_plan_match(plan, i);
        NsOutcome outcome;
        const double start_s = cpu_s();
        ns_match_run(&match.spec, NULL, &outcome);
        seconds[i] = cpu_s() - start_s;
        nanoseconds[i] = seconds[i] * 1e9 / (double)outcome.bot_ticks;
        free(outcome.events.items);
    }
    const double ns = median(nanoseconds);
    printf("%-14s %-17s %11.0f %8.2f %10.3f %7.2f %8.1f\n", plan->maps[0].name, name, ns,
           first_ns > 0 ? ns / first_ns : 1.0, median(seconds), load_s, peak_mb());
    return ns;
}

static bool measure_map(const char *path, NsError *error)
{
    double first_ns = 0;
    bool ok = true;
    for (int i = 0; i < NS_COUNT_OF(CASES) && ok; i++) {
        NsScenario scenario;
        NsPlan plan = {0};
        const double start_s = cpu_s();
        ok =
            ns_scenario_load(&scenario, path, &(NsOverrides){CASES[i].settings, "master"}, error) &&
            ns_plan_build(&plan, &scenario, error);
        const double ns = ok ? measure(&plan, CASES[i].name, cpu_s() - start_s, first_ns) : 0;
        first_ns = i == 0 ? ns : first_ns;
        ns_plan_free(&plan);
        ns_scenario_free(&scenario);
    }
    return ok;
}

int main(void)
{
    const bool has_rise = access(RISE, R_OK) == 0;
    if (!has_rise) {
        printf("Skipping rise: %s is absent.\n", RISE);
    }
    printf("30 master bots, up to 180 s, one thread; medians of %d matches; memory is the peak so "
           "far.\n\n",
           MATCHES);
    printf("%-14s %-17s %11s %8s %10s %7s %8s\n", "map", "case", "ns/bot-tick", "x trips",
           "CPU s/match", "load s", "peak MB");
    NsError error;
    if ((has_rise && !measure_map(RISE, &error)) || !measure_map(TOWER, &error)) {
        fprintf(stderr, "bench: %s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

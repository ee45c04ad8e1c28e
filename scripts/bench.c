/* Prints the CPU time per bot-tick and the peak memory of whole matches on one thread. */
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "sim/mode/mode.h"
#include "sim/sweep/plan.h"

static const char RISE[] = "../shared/data/source/neo/maps/nav/ntre_rise_ctg.nav";
static const char TOWER[] = "maps/tower.json";

static const char *const CAR_MAPS[] = {"maps/hairpin.ent", "maps/oval.map", "maps/arena.json"};

enum { MATCHES = 9 };

static const struct {
    const char *name;
    const char *const *settings;
} CASES[] = {
    {"trips", NS_NAMES("mode=trips")},
    {"trips, 12 props", NS_NAMES("mode=trips", "props.scatter=12")},
    {"trips, colliding", NS_NAMES("mode=trips", "body.collide=true")},
    {"ctg", NS_NAMES("mode=ctg")},
    {"dm", NS_NAMES("mode=dm")},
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

typedef struct Trial {
    NsScenario scenario;
    NsPlan plan;
    double load_s;
    double seconds[MATCHES], nanoseconds[MATCHES], speed_ups[MATCHES];
} Trial;

static void play(Trial *trial, int index)
{
    const NsPlannedMatch match = ns_plan_match(&trial->plan, index);
    NsOutcome outcome;
    const double start_s = cpu_s();
    ns_match_run(&match.spec, NULL, &outcome);
    trial->seconds[index] = cpu_s() - start_s;
    trial->nanoseconds[index] = trial->seconds[index] * 1e9 / (double)outcome.bot_ticks;
    trial->speed_ups[index] =
        ns_seconds(&match.spec.stage->profile, outcome.ticks) / trial->seconds[index];
    free(outcome.events.items);
}

static bool open_trial(Trial *trial, const char *path, const char *const *settings, NsError *error)
{
    const double start_s = cpu_s();
    const bool ok =
        ns_scenario_load(&trial->scenario, path,
                         &(NsOverrides){.assignments = settings, .arms = "master"}, error) &&
        ns_plan_build(&trial->plan, &trial->scenario, error);
    trial->load_s = cpu_s() - start_s;
    return ok;
}

static void close_trial(Trial *trial)
{
    ns_plan_free(&trial->plan);
    ns_scenario_free(&trial->scenario);
}

static bool measure_cars(NsError *error)
{
    printf("\n8 cars, one thread; medians of %d matches.\n\n%-14s %-17s %11s %11s %11s %7s\n",
           MATCHES, "map", "mode", "ns/bot-tick", "x real time", "CPU s/match", "load s");
    bool ok = true;
    for (int i = 0; i < NS_COUNT_OF(CAR_MAPS) && ok; i++) {
        Trial *trial = NS_NEW(Trial, 1);
        ok = open_trial(trial, CAR_MAPS[i],
                        NS_NAMES("bots=8", "sweep.repeats=9", "race.variant=short"), error);
        for (int turn = 0; turn < MATCHES && ok; turn++) {
            play(trial, turn);
        }
        if (ok) {
            printf("%-14s %-17s %11.0f %11.0f %11.3f %7.2f\n", trial->plan.maps[0].name,
                   ns_mode_of(&trial->scenario.settings)->module.name, median(trial->nanoseconds),
                   median(trial->speed_ups), median(trial->seconds), trial->load_s);
        }
        close_trial(trial);
        free(trial);
    }
    return ok;
}

static bool measure_map(const char *path, NsError *error)
{
    Trial *trials = NS_NEW(Trial, NS_COUNT_OF(CASES));
    bool ok = true;
    for (int i = 0; i < NS_COUNT_OF(CASES) && ok; i++) {
        ok = open_trial(&trials[i], path, CASES[i].settings, error);
    }
    /* The cases take turns, so that a busy spell on the machine slows them alike. */
    for (int turn = 0; turn < MATCHES * NS_COUNT_OF(CASES) && ok; turn++) {
        play(&trials[turn % NS_COUNT_OF(CASES)], turn / NS_COUNT_OF(CASES));
    }
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        Trial *trial = &trials[i];
        if (ok) {
            const double ns = median(trial->nanoseconds);
            printf("%-14s %-17s %11.0f %8.2f %11.3f %7.2f %8.1f\n", trial->plan.maps[0].name,
                   CASES[i].name, ns, ns / median(trials[0].nanoseconds), median(trial->seconds),
                   trial->load_s, peak_mb());
        }
        close_trial(trial);
    }
    free(trials);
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
    printf("%-14s %-17s %11s %8s %11s %7s %8s\n", "map", "case", "ns/bot-tick", "x trips",
           "CPU s/match", "load s", "peak MB");
    NsError error;
    if ((has_rise && !measure_map(RISE, &error)) || !measure_map(TOWER, &error) ||
        !measure_cars(&error)) {
        fprintf(stderr, "bench: %s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

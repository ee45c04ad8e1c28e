/* Prints what the re-check costs as a plug-in, against the built-in rule on the same matches. */
#include <time.h>

#include "nav/base/json.h"
#include "sim/plugin/plugins.h"
#include "sim/sweep/plan.h"

enum { PAIRS = 15 };

static double play_s(const NsPlan *plan, int index, unsigned long long *digest)
{
    const NsPlannedMatch match = ns_plan_match(plan, index);
    NsOutcome outcome;
    const clock_t start = clock();
    ns_match_run(&match.spec, NULL, &outcome);
    free(outcome.events.items);
    *digest = outcome.digest;
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static bool measure(const char *mode, NsError *error)
{
    NsScenario scenario;
    NsPlan plan = {0};
    const NsOverrides overrides = {.assignments =
                                       NS_NAMES(mode, "seconds=60", "props.scatter=12",
                                                "shoves.per_minute=6", "sweep.repeats=15"),
                                   .arms = "re-check,again"};
    bool ok = ns_scenario_load(&scenario, "maps/tower.json", &overrides, error) &&
              ns_plan_build(&plan, &scenario, error);
    double seconds[2] = {0};
    for (int pair = 0; pair < PAIRS && ok; pair++) {
        unsigned long long digests[2];
        /* They take turns to go first, as the second finds the caches warm. */
        for (int turn = 0; turn < 2; turn++) {
            const int arm = (pair + turn) % 2;
            seconds[arm] += play_s(&plan, 2 * pair + arm, &digests[arm]);
        }
        ok = digests[0] == digests[1] || NS_FAIL(error, "pair %d: the digests differ", pair);
    }
    if (ok) {
        printf("%-12s %10.3f %9.3f %6.3f\n", mode, seconds[0], seconds[1], seconds[1] / seconds[0]);
    }
    ns_plan_free(&plan);
    ns_scenario_free(&scenario);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: bench_plugin recheck.so\n", stderr);
        return EXIT_FAILURE;
    }
    printf("\nThe re-check on tower: CPU s for %d matches with equal digests.\n\n%-12s %10s %9s "
           "%6s\n",
           PAIRS, "case", "built-in", "plug-in", "ratio");
    NsError error;
    if (!ns_plugins_load(argv[1], &error) || !measure("mode=trips", &error) ||
        !measure("mode=ctg", &error)) {
        fprintf(stderr, "bench_plugin: %s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

/* Prints what each funnel agent costs in a small crowd and in a large one of the same density. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "sim/sweep/plan.h"

/* A hall is a square of cells, with a pillar in every other cell of every other row. */
static const int CELL_M = 2;

static const struct {
    int bots, side;
    int repeats; /* so that both are timed over about as many ticks of a bot */
} CROWDS[] = {{30, 11, 30}, {1000, 65, 1}};

static const char *const ARMS[] = {"funnel-portal", "funnel-coalesced", "funnel-dynamic"};

static double cpu_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool is_open(int side, int x, int y)
{
    return x >= 0 && y >= 0 && x < side && y < side && (x % 2 == 0 || y % 2 == 0);
}

/* As a Polyanya mesh of version 3, where a neighbour that cannot be entered is negative. */
static int neighbour(int side, int x, int y)
{
    const bool inside = x >= 0 && y >= 0 && x < side && y < side;
    return inside ? (y * side + x + 1) * (is_open(side, x, y) ? 1 : -1) : 0;
}

static bool write_hall(const char *path, int side, NsError *error)
{
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return NS_FAIL(error, "%s: cannot be written", path);
    }
    fprintf(file, "mesh 3 %d %d\n", (side + 1) * (side + 1), side * side);
    for (int i = 0; i < (side + 1) * (side + 1); i++) {
        fprintf(file, "%d %d\n", i % (side + 1) * CELL_M, i / (side + 1) * CELL_M);
    }
    for (int i = 0; i < side * side; i++) {
        const int x = i % side;
        const int y = i / side;
        const int corner = y * (side + 1) + x + 1;
        const int sign = is_open(side, x, y) ? 1 : -1;
        fprintf(file, "%d 4 %d %d %d %d %d %d %d %d\n", is_open(side, x, y), corner, corner + 1,
                corner + side + 2, corner + side + 1, sign * neighbour(side, x - 1, y),
                sign * neighbour(side, x, y - 1), sign * neighbour(side, x + 1, y),
                sign * neighbour(side, x, y + 1));
    }
    return fclose(file) == 0 || NS_FAIL(error, "%s: cannot be written", path);
}

typedef struct Cost {
    double tick_ns, set_up_ms;
    double arrivals_per_bot;
} Cost;

static double arrivals_of(const NsOutcome *outcome)
{
    int arrivals = 0;
    for (int i = 0; i < outcome->events.count; i++) {
        arrivals += strcmp(outcome->events.items[i].kind, "arrival") == 0;
    }
    return arrivals;
}

/* Trips start everyone shoulder to shoulder, which is a denser crowd the larger it is. */
static void spread_out(const NsMesh *mesh, int bots, NsVec3 *starts)
{
    for (int i = 0; i < bots; i++) {
        starts[i] = ns_raised(ns_mesh_area(mesh, i * mesh->areas.count / bots)->centre, NS_SKIN_U);
    }
}

static void play(const NsPlan *plan, int crowd, Cost *cost)
{
    const int bots = CROWDS[crowd].bots;
    NsVec3 starts[NS_BOTS_MAX];
    long long bot_ticks = 0;
    const double start_s = cpu_s();
    for (int i = 0; i < CROWDS[crowd].repeats; i++) {
        NsMatchSpec spec = ns_plan_match(plan, i).spec;
        spread_out(&spec.stage->map->mesh, bots, starts);
        spec.starts = starts;
        NsOutcome outcome;
        ns_match_run(&spec, NULL, &outcome);
        bot_ticks += outcome.bot_ticks;
        cost->arrivals_per_bot += arrivals_of(&outcome) / bots / CROWDS[crowd].repeats;
        free(outcome.events.items);
    }
    cost->tick_ns = (cpu_s() - start_s) * 1e9 / (double)bot_ticks;
}

static bool measure(const char *path, const char *arm, int crowd, Cost *cost, NsError *error)
{
    NsArena arena = {0};
    NsScenario scenario = {0};
    NsPlan plan = {0};
    const NsOverrides overrides = {
        .arms = arm,
        .assignments = NS_NAMES("mode=trips", "seconds=90", "body.kind=disc", "body.collide=true",
                                "sweep.spawns=1", "sweep.repeats=30",
                                ns_arena_printf(&arena, "bots=%d", CROWDS[crowd].bots))};
    bool ok = write_hall(path, CROWDS[crowd].side, error);
    const double start_s = cpu_s();
    ok = ok && ns_scenario_load(&scenario, path, &overrides, error) &&
         ns_plan_build(&plan, &scenario, error);
    *cost = (Cost){.set_up_ms = (cpu_s() - start_s) * 1e3};
    if (ok) {
        play(&plan, crowd, cost);
    }
    ns_plan_free(&plan);
    ns_scenario_free(&scenario);
    ns_arena_free(&arena);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: bench_crowd SCRATCH.mesh\n");
        return EXIT_FAILURE;
    }
    printf("\nColliding discs on trips for 90 s, spread over a pillared hall with about 13 m2 "
           "each.\n\n");
    printf("%-17s %5s %12s %7s %13s %15s\n", "arm", "bots", "ns/bot-tick", "x 30", "arrivals/bot",
           "load, place ms");
    for (int arm = 0; arm < NS_COUNT_OF(ARMS); arm++) {
        Cost costs[NS_COUNT_OF(CROWDS)];
        for (int crowd = 0; crowd < NS_COUNT_OF(CROWDS); crowd++) {
            NsError error;
            if (!measure(argv[1], ARMS[arm], crowd, &costs[crowd], &error)) {
                fprintf(stderr, "bench: %s\n", error.message);
                return EXIT_FAILURE;
            }
            printf("%-17s %5d %12.0f %7.2f %13.1f %15.0f\n", ARMS[arm], CROWDS[crowd].bots,
                   costs[crowd].tick_ns, costs[crowd].tick_ns / costs[0].tick_ns,
                   costs[crowd].arrivals_per_bot, costs[crowd].set_up_ms);
        }
    }
    return EXIT_SUCCESS;
}

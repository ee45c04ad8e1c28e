/* Prints the CPU time per bot-tick of each mode, and the peak memory, on one thread. */
#include <stdio.h>

#include "bench/support/measure.h"
#include "bench/support/trial.h"
#include "nav/plan/path.h"
#include "sim/core/mode.h"

#define OPENARENA "/usr/share/games/openarena/baseoa/pak6-patch085.pk3"

static const struct {
    const char *name;
    const char *const *settings;
} CASES[] = {
    {"trips", NS_NAMES("mode=trips")},
    {"trips, 12 props", NS_NAMES("mode=trips", "props.scatter=12")},
    {"trips, colliding", NS_NAMES("mode=trips", "body.collide=true")},
    {"ctg", NS_NAMES("mode=ctg")},
    {"dm", NS_NAMES("mode=dm")},
    {"tdm", NS_NAMES("mode=tdm")},
    {"jgr", NS_NAMES("mode=jgr")},
};

static void print_row(const Trial *trial, const char *name)
{
    printf("%-14s %-17s %4.0f %11.0f %11.0f %11.3f %7.2f %8.1f\n", trial->study.maps[0].name, name,
           trial->scenario.settings.values[NS_SET_BOTS], typical(trial->tick_ns),
           typical(trial->speed_ups), typical(trial->cpu_s), trial->load_s, peak_mb());
}

static void measure_walkers(const char *path)
{
    Trial *trials[NS_COUNT_OF(CASES)];
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        trials[i] = open_trial(path, "master", CASES[i].settings);
    }
    play_in_turn(trials, NS_COUNT_OF(CASES));
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        print_row(trials[i], CASES[i].name);
        close_trial(trials[i]);
    }
}

static void measure_own_mode(const char *path, const char *arm, const char *const *settings)
{
    Trial *trial = open_trial(path, arm, settings);
    play_in_turn(&trial, 1);
    print_row(trial, ns_mode_of(&trial->scenario.settings)->module.name);
    close_trial(trial);
}

static float length_of(const void *agent, const NsLink *link)
{
    return ns_link_passable(link, agent) ? link->length_u : -1.0f;
}

static void measure_planning(const char *path)
{
    enum { PATHS = 5000 };
    Trial *trial = open_trial(path, "master", NS_NAMES("mode=trips"));
    const NsMap *map = trial->study.maps;
    const NsAgent *agent = &trial->study.stages->profile.agent;
    NsFrontier frontier = ns_frontier_make(&trial->study.arena, map->mesh.areas.count);
    NsRandom random = ns_random_seeded(1);
    const double start_s = cpu_s();
    for (int i = 0; i < PATHS; i++) {
        const int from = ns_random_below(&random, map->mesh.areas.count);
        const int to = ns_random_below(&random, map->mesh.areas.count);
        const NsVec3 goal = ns_mesh_area(&map->mesh, to)->centre;
        NsRoute route;
        NsPath points;
        ns_route_find(&route, &map->mesh, &frontier, from, to, goal, length_of, agent);
        ns_path_build(&points, &route, &map->mesh, &map->world, agent,
                      ns_mesh_area(&map->mesh, from)->centre, goal);
    }
    printf("Planning on %s: %.0f us a path between random areas, of %d.\n", map->name,
           (cpu_s() - start_s) * 1e6 / PATHS, map->mesh.areas.count);
    close_trial(trial);
}

int main(void)
{
    printf("\n%-14s %-17s %4s %11s %11s %11s %7s %8s\n", "map", "case", "bots", "ns/bot-tick",
           "x real time", "CPU s/match", "load s", "peak MB");
    const bool has_rise = is_present(RISE);
    if (has_rise) {
        measure_walkers(RISE);
    }
    measure_walkers("maps/tower.json");
    const char *const *cars = NS_NAMES("bots=8", "sweep.repeats=9", "race.variant=short");
    measure_own_mode("maps/hairpin.ent", "master", cars);
    measure_own_mode("maps/oval.map", "master", cars);
    measure_own_mode("maps/arena.json", "master", cars);
    measure_own_mode("scenarios/grid-gates.json", NULL, NS_NAMES("sweep.repeats=9"));
    if (is_present(OPENARENA)) {
        measure_own_mode(OPENARENA ":oa_minia", "quake3", NS_NAMES("sweep.repeats=9"));
    }
    measure_planning(has_rise ? RISE : "maps/tower.json");
    return EXIT_SUCCESS;
}

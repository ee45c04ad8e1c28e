/* Prints the time and peak memory of whole commands: loading maps, the same on ten times the input,
 * explaining, and reporting on a large run. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/support/hall.h"
#include "bench/support/measure.h"
#include "bench/support/trial.h"
#include "nav/formats/format.h"

static const char *const MAPS[] = {SHARED_DATA "source/neo/maps/nav/ntre_rise_ctg.dispersed.nav",
                                   SHARED_DATA "source/cstrike/maps/MkZk_fy_bighouse_v1.bsp",
                                   SHARED_DATA "source/csgo/maps/aim_map.bsp",
                                   "/usr/share/games/openarena/baseoa/pak6-patch085.pk3:oa_minia",
                                   SHARED_DATA "recast/dungeon_all_tiles_navmesh.bin",
                                   SHARED_DATA "movingai/scene_mp_2p_01.mesh"};

enum { EVENTS_A_MATCH = 50 };

static void make_up_match(const NsStage *stage, NsRandom *random, NsOutcome *outcome)
{
    static const char *const KINDS[] = {"stuck", "stuck", "stall", "fell_off"};
    static const int COUNTED_BY[] = {NS_METRIC_STUCK, NS_METRIC_STUCK, NS_METRIC_STALLS,
                                     NS_METRIC_FELL_OFF};
    outcome->digest = ns_random_bits(random);
    outcome->events.count = 0;
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        outcome->metrics[i] = i <= NS_METRIC_NO_PATH && i != NS_METRIC_STUCK_EPISODES
                                  ? 0
                                  : 1 + ns_random_below(random, 20);
    }
    for (int i = 0; i < EVENTS_A_MATCH; i++) {
        const NsVec3 goal = stage->goals.items[ns_random_below(random, stage->goals.count)];
        const float x = ns_random_between(random, -40, 40);
        NsEvent event = {
            .tick = 200 * i, .cause = "solid", .blocker = "wall", .has_value = true, .value = 3};
        event.position = ns_add(goal, ns_vec(x, ns_random_between(random, -40, 40), 0));
        const int kind = ns_random_below(random, NS_COUNT_OF(KINDS));
        event.kind = KINDS[kind];
        outcome->metrics[COUNTED_BY[kind]]++;
        outcome->metrics[NS_METRIC_STALLED_S] = 3 * outcome->metrics[NS_METRIC_STALLS];
        event.bot = ns_random_below(random, 30);
        NS_PUSH(outcome->events, event);
    }
}

/* Nearly every metric varies and every event is one that reports read, which is the dearest case.
 */
static bool make_up_run(const char *path, NsError *error)
{
    static NsOutcome outcome;
    NsWriter writer;
    NsRandom random = ns_random_seeded(1);
    const Trial *trial = open_trial("scenarios/demo.json", "master,re-check",
                                    NS_NAMES("sweep.spawns=10", "sweep.repeats=1000"));
    bool ok = begin_results(&writer, path, trial, error);
    for (int i = 0; ok && i < trial->study.match_count; i++) {
        make_up_match(trial->study.stages, &random, &outcome);
        ok = ns_writer_add(&writer, i, &outcome);
    }
    return ok && ns_writer_finish(&writer);
}

static void measure_loads(const char *program)
{
    printf("\n%-34s %8s %8s %8s\n", "map info", "CPU s", "peak MB", "file MB");
    for (int i = 0; i < NS_COUNT_OF(MAPS); i++) {
        NsArena scratch = {0};
        struct stat status;
        if (stat(ns_map_file_on_disk(&scratch, MAPS[i]), &status) != 0) {
            printf("Skipping %s, which is absent.\n", MAPS[i]);
        } else {
            const Cost cost = cost_of(NS_NAMES(program, "map", "info", MAPS[i]));
            printf("%-34s %8.2f %8.1f %8.1f\n", strrchr(MAPS[i], '/') + 1, cost.cpu_s, cost.peak_mb,
                   (double)status.st_size / (1 << 20));
        }
        ns_arena_free(&scratch);
    }
}

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (file == NULL || fputs(text, file) < 0 || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

static void write_box_floor(const char *path, int side_u)
{
    char text[128];
    snprintf(text, sizeof text, "{\"solids\": [{\"min\": [0, 0, -16], \"max\": [%d, %d, 0]}]}\n",
             side_u, side_u);
    write_text(path, text);
}

static void write_obj_floor(const char *path, int side_m)
{
    char text[128];
    snprintf(text, sizeof text, "v 0 0 0\nv 0 0 %d\nv %d 0 %d\nv %d 0 0\nf 1 2 3\nf 1 3 4\n",
             side_m, side_m, side_m, side_m);
    write_text(path, text);
}

/* Each second side gives ten times the ground. */
static void measure_growth(const char *program, const char *db)
{
    static const struct {
        const char *name, *command, *extension;
        void (*write)(const char *path, int side);
        int sides[2];
    } CASES[] = {{"baking a floor of 3,000 u", "info", "json", write_box_floor, {3000, 9487}},
                 {"baking an OBJ floor of 300 m", "info", "obj", write_obj_floor, {300, 949}},
                 {"map info, 341 areas", "info", "mesh", write_hall, {21, 67}},
                 {"map check, 341 areas", "check", "mesh", write_hall, {21, 67}}};
    printf("\n%-34s %8s %8s %8s\n", "and ten times the ground", "CPU s", "then", "x first");
    setenv("NAVSWEEP_NO_CACHE", "1", 1);
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        NsArena scratch = {0};
        const char *path = ns_arena_printf(&scratch, "%s-%d.%s", db, i, CASES[i].extension);
        double costs_s[2];
        for (int size = 0; size < 2; size++) {
            CASES[i].write(path, CASES[i].sides[size]);
            costs_s[size] = cost_of(NS_NAMES(program, "map", CASES[i].command, path)).cpu_s;
        }
        printf("%-34s %8.2f %8.2f %8.1f\n", CASES[i].name, costs_s[0], costs_s[1],
               costs_s[1] / costs_s[0]);
        ns_arena_free(&scratch);
    }
    unsetenv("NAVSWEEP_NO_CACHE");
}

static void measure_explaining(const char *program, const char *db)
{
    static const char *const REPEATS[] = {"2", "40"};
    printf("\n%-34s %8s %8s %8s\n", "explain --actions on door-leaf", "CPU s", "peak MB", "x run");
    for (int i = 0; i < NS_COUNT_OF(REPEATS); i++) {
        const Cost run = cost_of(NS_NAMES(program, "run", "scenarios/door-leaf.json", "--repeats",
                                          REPEATS[i], "--force", "-o", db));
        const Cost cost = cost_of(NS_NAMES(program, "explain", db, "--actions"));
        printf("%2s %-31s %8.2f %8.1f %8.2f\n", REPEATS[i], "pairs", cost.cpu_s, cost.peak_mb,
               cost.cpu_s / run.cpu_s);
    }
}

static void measure_reports(const char *program, const char *db)
{
    const struct {
        const char *name;
        const char *const *argv;
    } cases[] = {
        {"report", NS_NAMES(program, "report", db)},
        {"report --gate --by spawn", NS_NAMES(program, "report", db, "--gate", "--by", "spawn")},
        {"report --format html", NS_NAMES(program, "report", db, "--format", "html")},
        {"spots", NS_NAMES(program, "spots", db)}};
    printf("\n%-34s %8s %8s %8s\n", "10,000 pairs, a million events", "CPU s", "peak MB",
           "x report");
    double report_s = 0;
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        const Cost cost = cost_of(cases[i].argv);
        report_s = i == 0 ? cost.cpu_s : report_s;
        printf("%-34s %8.2f %8.1f %8.2f\n", cases[i].name, cost.cpu_s, cost.peak_mb,
               cost.cpu_s / report_s);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: bench/commands NAVSWEEP SCRATCH.db\n", stderr);
        return EXIT_FAILURE;
    }
    measure_loads(argv[1]);
    measure_growth(argv[1], argv[2]);
    measure_explaining(argv[1], argv[2]);
    fflush(stdout);
    /* In a child, as later ones would start with this one's memory. */
    if (fork() == 0) {
        NsError error;
        if (!make_up_run(argv[2], &error)) {
            give_up(&error);
        }
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (wait(&status) > 0 && status == 0) {
        measure_reports(argv[1], argv[2]);
    }
    return status != 0;
}

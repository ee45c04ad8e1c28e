/* Prints what loading each Moving AI sample costs, and what its published queries do. The samples
 * are the Moving AI Lab's (N. Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012), and are
 * not distributed with navsweep. arena and den520d are maps of Dragon Age: Origins. */
#include <stdio.h>

#include "bench/support/measure.h"
#include "bench/support/trial.h"
#include "nav/map/map.h"
#include "nav/plan/grid.h"
#include "nav/plan/octile.h"
#include "nav/plan/queries.h"
#include "sim/core/scene/profiles.h"

static const char *const NAMES[] = {"arena", "den520d", "AR0011SR", "Aftershock"};

/* The search with prices is slow enough that a share of the queries must do. */
enum { COMPARED_ONE_IN = 8 };

static double ms_since(double start_s)
{
    return 1e3 * (cpu_s() - start_s);
}

static int cell_of(const NsCells *cells, NsQueryPoint point)
{
    return ns_cell_number(cells, (int)point.position.x, (int)point.position.y);
}

static float price(void *context, int from, int to)
{
    (void)from;
    return ns_cell_kind(context, to) == NS_CELL_GROUND ? 1.0f : 0.0f;
}

static void time_queries(NsArena *arena, NsCells cells, const NsQueryList *queries)
{
    const int count = ns_cell_count(&cells);
    NsOctile search = ns_octile_make(arena, count);
    NsFrontier frontier = ns_frontier_make(arena, count);
    const NsGrid priced = {cells.columns, cells.rows, price, &cells};
    NsCellPath path = {.cells = NS_ARENA_NEW(arena, int, count), .capacity = count};
    double all_ms = 0;
    double compared_ms = 0;
    double priced_ms = 0;
    double worst = 0;
    for (int i = 0; i < queries->count; i++) {
        const int from = cell_of(&cells, queries->items[i].from);
        const int to = cell_of(&cells, queries->items[i].to);
        double start_s = cpu_s();
        const bool found = ns_octile_find(&search, &cells, from, to, false, &path);
        const double ms = ms_since(start_s);
        all_ms += ms;
        worst = fmax(worst,
                     found ? fabs(path.length_cells - queries->items[i].listed_length) : INFINITY);
        if (i % COMPARED_ONE_IN == 0) {
            start_s = cpu_s();
            ns_grid_find(&priced, &frontier, from, to, path.cells, count);
            priced_ms += ms_since(start_s);
            compared_ms += ms;
        }
    }
    printf(" %8d %9.3f %12.2f %12.5f\n", queries->count, all_ms / queries->count,
           compared_ms / priced_ms, worst);
}

static void bench(const char *name, const NsAgent *agent, NsArena *arena)
{
    const char *path = ns_arena_printf(arena, SHARED_DATA "movingai/%s.map", name);
    if (!is_present(path)) {
        return;
    }
    NsFile file;
    NsQueryList queries = {0};
    NsMap map;
    NsError error;
    if (!ns_file_read(arena, ns_arena_printf(arena, "%s.scen", path), &file, &error) ||
        !ns_queries_read(&file, &queries, &error)) {
        give_up(&error);
    }
    const double start_s = cpu_s();
    if (!ns_map_load(&map, &(NsMapSource){.file = path}, agent, &error)) {
        give_up(&error);
    }
    printf("%-12s %8.0f", name, ms_since(start_s));
    time_queries(arena, *map.cells, &queries);
    free(queries.items);
    ns_map_free(&map);
}

int main(void)
{
    NsGame game;
    ns_game_built_in(&game, "grid");
    printf("\n%-12s %8s %8s %9s %12s %12s\n", "grid", "load ms", "queries", "ms/query",
           "x priced A*", "worst error");
    for (int i = 0; i < NS_COUNT_OF(NAMES); i++) {
        NsArena arena = {0};
        bench(NAMES[i], &game.classes[0].agent, &arena);
        ns_arena_free(&arena);
    }
    return EXIT_SUCCESS;
}

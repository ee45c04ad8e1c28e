/* Prints what loading each Moving AI sample costs, and what its published queries do. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "nav/formats/map.h"
#include "nav/plan/grid.h"
#include "nav/plan/octile.h"
#include "nav/plan/queries.h"
#include "sim/body/profiles.h"

static const char *const NAMES[] = {"arena", "den520d", "AR0011SR", "Aftershock"};

/* The search with prices is slow enough that a share of the queries must do. */
enum { COMPARED_ONE_IN = 8 };

static double ms_since(clock_t start)
{
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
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
        clock_t start = clock();
        const bool found = ns_octile_find(&search, &cells, from, to, false, &path);
        const double ms = ms_since(start);
        all_ms += ms;
        worst = fmax(worst,
                     found ? fabs(path.length_cells - queries->items[i].listed_length) : INFINITY);
        if (i % COMPARED_ONE_IN == 0) {
            start = clock();
            ns_grid_find(&priced, &frontier, from, to, path.cells, count);
            priced_ms += ms_since(start);
            compared_ms += ms;
        }
    }
    printf(" %8d %9.3f %12.2f %12.5f\n", queries->count, all_ms / queries->count,
           compared_ms / priced_ms, worst);
}

static bool bench(const char *name, const NsAgent *agent, NsArena *arena, NsError *error)
{
    const char *path = ns_arena_printf(arena, "../shared/data/movingai/%s.map", name);
    if (access(path, R_OK) != 0) {
        printf("%-12s skipped: there is no %s\n", name, path);
        return true;
    }
    NsMap map;
    const clock_t start = clock();
    if (!ns_map_load(&map, &(NsMapSource){.file = path}, agent, error)) {
        return false;
    }
    printf("%-12s %8.0f", name, ms_since(start));
    NsFile file;
    NsQueryList queries = {0};
    const bool ok = ns_file_read(arena, ns_arena_printf(arena, "%s.scen", path), &file, error) &&
                    ns_queries_read(&file, &queries, error);
    if (ok) {
        time_queries(arena, *map.cells, &queries);
    }
    free(queries.items);
    ns_map_free(&map);
    return ok;
}

int main(void)
{
    NsGame game;
    ns_game_built_in(&game, "grid");
    printf("\n%-12s %8s %8s %9s %12s %12s\n", "grid", "load ms", "queries", "ms/query",
           "x priced A*", "worst error");
    for (int i = 0; i < NS_COUNT_OF(NAMES); i++) {
        NsArena arena = {0};
        NsError error;
        const bool ok = bench(NAMES[i], &game.classes[0].agent, &arena, &error);
        ns_arena_free(&arena);
        if (!ok) {
            fprintf(stderr, "bench_grid: %s\n", error.message);
            return 1;
        }
    }
    return 0;
}

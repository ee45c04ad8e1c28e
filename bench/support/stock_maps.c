#include "bench/support/stock_maps.h"

#include <string.h>

#include "bench/support/measure.h"
#include "nav/base/archive.h"
#include "sim/study/game/choice.h"
#include "sim/study/game/game.h"
#include "sim/study/run.h"

static int order_maps(const void *a, const void *b)
{
    return strcmp(((const StockMap *)a)->name, ((const StockMap *)b)->name);
}

static bool has_map(const StockMaps *maps, const char *name)
{
    bool found = false;
    for (int i = 0; i < maps->count; i++) {
        found |= strcmp(maps->items[i].name, name) == 0;
    }
    return found;
}

bool list_stock_maps(NsArena *arena, StockMaps *maps, NsError *error)
{
    NsOpenArena game;
    *maps = (StockMaps){0};
    if (!ns_openarena_find(&game, arena, error)) {
        return false;
    }
    const NsTextList archives = ns_list_folder(
        arena, ns_arena_printf(arena, "%s/baseoa/", game.base), ns_name_fits, "*.pk3");
    bool ok = true;
    /* In the game, the archive that sorts last wins. */
    for (int i = archives.count - 1; i >= 0 && ok; i--) {
        NsMemberList members;
        ok = ns_archive_scan(arena, &(NsFile){.path = archives.items[i]}, ns_name_is, NULL,
                             &members, error);
        for (int k = 0; k < members.count; k++) {
            const char *name = ns_path_stem(arena, members.items[k].name);
            if (ns_name_fits("maps/*.bsp", members.items[k].name) && !has_map(maps, name)) {
                NS_PUSH(*maps, ((StockMap){name, ns_arena_printf(arena, "%s:%s", archives.items[i],
                                                                 name)}));
            }
        }
    }
    ns_sort(ns_arena_keep(arena, maps->items), maps->count, sizeof(StockMap), order_maps);
    return ok;
}

static void warn(const char *text)
{
    fprintf(stderr, "%s\n", text);
}

/* The game chooses its own spawns. The simulator goes through all of the map's, as often as it
 * takes to have that many matches. */
bool pace_stock_map(const StockMap *map, StockSetup setup, int side, int matches, const char *path,
                    Pace *pace, NsError *error)
{
    NsArena arena = {0};
    const NsOverrides overrides = {
        .assignments = NS_NAMES(ns_arena_printf(&arena, "mode=%s", setup.mode),
                                ns_arena_printf(&arena, "bots=%d", setup.bots),
                                ns_arena_printf(&arena, "seconds=%d", setup.seconds),
                                ns_arena_printf(&arena, "sweep.repeats=%d", matches),
                                side == GAME ? "sweep.spawns=1" : NULL),
        .arms = "quake3",
        .runners = side == GAME ? NS_NAMES(NS_OPENARENA) : NULL};
    atomic_bool stop = false;
    NsRun run = {.path = path, .force = true};
    NsGameRunner game = {.tries = 1, .distinct = NS_NAMES(NULL), .warn = warn};
    double (*const cpu_so_far_s)(void) = side == GAME ? children_cpu_s : cpu_s;
    const double start_s = cpu_so_far_s();
    bool ok = ns_run_load(&run, map->path, &overrides, error) &&
              (side != GAME || ns_game_runner_open(&game, &run.study, error));
    if (ok) {
        const int sites = run.study.sites.count;
        run.stopping.repeats[0] = (matches + sites - 1) / sites;
        run.workers =
            (NsWorkers){side == GAME ? &game.runner : &NS_SIMULATOR, ns_core_count(), &stop};
        ok = ns_run_play(&run, error);
    }
    *pace = (Pace){(double)run.played * setup.seconds, cpu_so_far_s() - start_s};
    ns_game_runner_close(&game);
    ns_run_free(&run);
    ns_arena_free(&arena);
    return ok;
}

bool play_stock_map(const StockMap *map, int side, int matches, const char *path,
                    NsResults *results, Pace *pace, NsError *error)
{
    const StockSetup setup = {"items", STOCK_BOTS, STOCK_MATCH_S};
    *results = (NsResults){0};
    if (side == GAME && ns_results_load(results, path, NS_LOAD_INCIDENTS, error) &&
        results->played_matches == matches) {
        const char *scratch = ns_arena_printf(&results->arena, "%s-pace.db", path);
        const bool ok = pace_stock_map(map, setup, side, 1, scratch, pace, error);
        remove(scratch);
        return ok;
    }
    ns_results_free(results);
    return pace_stock_map(map, setup, side, matches, path, pace, error) &&
           ns_results_load(results, path, NS_LOAD_INCIDENTS, error);
}

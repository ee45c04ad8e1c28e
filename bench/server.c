/* Prints how many times faster than OpenArena's server the simulator plays items and dm. */
#include "bench/support/stock_maps.h"
#include "bench/support/trial.h"
#include "nav/base/names.h"

static const char *const MAPS[] = {"kaos2", "oa_dm1", "oa_dm3", "wrackdm17", NULL};

/* The game's runner has room for 24 bots. */
static const StockSetup SETUPS[] = {{"items", STOCK_BOTS, STOCK_MATCH_S}, {"dm", 24, 120}};

/* The server is started for each match. The simulator loads a map once for a whole study. */
static const int MATCHES[SIDES] = {[GAME] = 1, [SIMULATOR] = 30};

static void print_row(StockSetup setup, const char *map, const Pace paces[SIDES])
{
    const double game = paces[GAME].played_s / paces[GAME].cpu_s;
    const double ours = paces[SIMULATOR].played_s / paces[SIMULATOR].cpu_s;
    printf("%-5s %2d bots  %-19s %8.0f %8.0f %8.1f\n", setup.mode, setup.bots, map, game, ours,
           ours / game);
}

/* Each map weighs the same on both sides. */
static void measure(const StockMaps *maps, StockSetup setup, const char *db)
{
    Pace totals[SIDES] = {0};
    for (const StockMap *map = maps->items; map < maps->items + maps->count; map++) {
        Pace paces[SIDES];
        if (ns_name_index(MAPS, map->name) < 0) {
            continue;
        }
        for (int side = 0; side < SIDES; side++) {
            NsError error;
            if (!pace_stock_map(map, setup, side, MATCHES[side], db, &paces[side], &error)) {
                give_up(&error);
            }
            totals[side].played_s++;
            totals[side].cpu_s += paces[side].cpu_s / paces[side].played_s;
        }
        print_row(setup, map->name, paces);
    }
    print_row(setup, "all four", totals);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: bench/server SCRATCH.db\n", stderr);
        return EXIT_FAILURE;
    }
    NsArena arena = {0};
    NsError error;
    StockMaps maps;
    if (list_stock_maps(&arena, &maps, &error)) {
        printf("\n%-34s %8s %8s %8s\n", "game seconds a CPU second", "server", "ours", "x server");
        for (int i = 0; i < NS_COUNT_OF(SETUPS); i++) {
            measure(&maps, SETUPS[i], argv[1]);
        }
    } else {
        printf("Skipping OpenArena's server: %s.\n", error.message);
    }
    ns_arena_free(&arena);
    return EXIT_SUCCESS;
}

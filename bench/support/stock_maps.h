/* OpenArena's stock maps, played by the game and by the simulator. */
#ifndef NS_BENCH_SUPPORT_STOCK_MAPS_H
#define NS_BENCH_SUPPORT_STOCK_MAPS_H

#include "sim/study/store/results.h"

enum { GAME, SIMULATOR, SIDES };
enum { STOCK_BOTS = 4, STOCK_MATCH_S = 300 };

typedef struct StockMap {
    const char *name;
    const char *path; /* in the archive that the game would load it from */
} StockMap;

typedef NS_LIST(StockMap) StockMaps;

/* Sorted by name. The list lives in `arena`. */
bool list_stock_maps(NsArena *arena, StockMaps *maps, NsError *error);

typedef struct Pace {
    double played_s, cpu_s;
} Pace;

typedef struct StockSetup {
    const char *mode;
    int bots, seconds;
} StockSetup;

/* Stores that many matches of one side at `path`. The pace counts loading the map. */
bool pace_stock_map(const StockMap *map, StockSetup setup, int side, int matches, const char *path,
                    Pace *pace, NsError *error);

/* Has one side play that many matches of items, and loads the results with their incidents. The
 * game's are kept at `path`; if they are there already, one more match is played just for its pace.
 * Release with ns_results_free, even after a failure. */
bool play_stock_map(const StockMap *map, int side, int matches, const char *path,
                    NsResults *results, Pace *pace, NsError *error);

#endif

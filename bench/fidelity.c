/* How well the simulator predicts OpenArena's own bots. docs/fidelity.md has the figures.
 * Usage: fidelity GAME_FOLDER SIMULATOR_FOLDER BOT_MINUTES STEPS [MAP|development]...
 * The folders take each side's results. STEPS is the line that bench/steps ends with, or empty.
 *
 * Spots are found from stalls alone, and ranked by their number. The simulator plays as many
 * matches as the game, rounded up at each spawn, and its counts are scaled to the game's
 * bot-minutes. The exit status says only whether every map could be played. */
#include <string.h>

#include "bench/support/stock_maps.h"
#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/formats/quake3/pk3.h"
#include "sim/report/spots/beside.h"

/* The model was worked out on these, so only the other maps are a fair test. */
static const char *const DEVELOPMENT[] = {"aggressor", "cbctf1",    "delta",  "kaos2",
                                          "oa_dm1",    "oa_dm2",    "oa_dm3", "oa_dm7",
                                          "oa_shouse", "wrackdm17", NULL};

static const float SAME_PLACE_U = 128;

enum { TRAP_STALLS_MIN = 5, WORST_SPOTS = 10, DISAGREEMENTS = 5, RANKED_MAPS_MIN = 5 };

enum { STALLS, FALLS, TROUBLES };
static const struct {
    const char *name, *metric;
    NsIncidentKind kind;
} TROUBLE[TROUBLES] = {{"stalls", "stalls", NS_INCIDENT_STALL},
                       {"fall deaths", "fall_deaths", NS_INCIDENT_FALL_DEATH}};

typedef struct Row {
    const char *map;
    double minutes[SIDES], counts[TROUBLES][SIDES];
    int traps, traps_found, stalls_at_real_spots;
    Pace pace[SIDES];
} Row;

typedef struct Disagreement {
    const char *map, *cause;
    int trouble;
    NsVec3 place;
    double counts[SIDES]; /* in as many bot-minutes as the game played */
} Disagreement;

typedef struct Group {
    const char *title;
    NS_LIST(Row) rows;
    NS_LIST(Disagreement) disagreements;
} Group;

/* A view with one kind of event. Spots are ranked by bots, so each event gets a bot of its own.
 * Release with free(view.incidents.items). */
static NsResults view_of(const NsResults *results, int trouble)
{
    NsResults view = *results;
    memset(&view.incidents, 0, sizeof view.incidents);
    for (int i = 0; i < results->incidents.count; i++) {
        NsIncident incident = results->incidents.items[i];
        incident.bot = i;
        if (incident.kind == TROUBLE[trouble].kind) {
            NS_PUSH(view.incidents, incident);
        }
    }
    return view;
}

static bool is_near_one_of(NsVec3 place, const NsSpots *spots, int first)
{
    bool is_near = false;
    for (int i = 0; i < spots->list.count && i < first; i++) {
        is_near |= ns_within(place, spots->list.items[i].centre, SAME_PLACE_U);
    }
    return is_near;
}

static void compare_spots(Row *row, const NsResults *stalls)
{
    NsSpots spots[SIDES];
    for (int side = 0; side < SIDES; side++) {
        ns_spots_find(&spots[side], &stalls[side], NS_SPOTS_NO_BASELINE);
    }
    for (int i = 0; i < spots[GAME].list.count; i++) {
        const NsSpot *spot = &spots[GAME].list.items[i];
        if (spot->tally.bots >= TRAP_STALLS_MIN) {
            row->traps++;
            row->traps_found += is_near_one_of(spot->centre, &spots[SIMULATOR], WORST_SPOTS);
        }
    }
    for (int i = 0; i < stalls[SIMULATOR].incidents.count; i++) {
        row->stalls_at_real_spots += is_near_one_of(stalls[SIMULATOR].incidents.items[i].position,
                                                    &spots[GAME], spots[GAME].list.count);
    }
    for (int side = 0; side < SIDES; side++) {
        ns_spots_free(&spots[side]);
    }
}

static bool find_disagreements(Group *group, const Row *row, const NsResults *views, int trouble,
                               NsArena *arena, NsError *error)
{
    NsResults both;
    NsSpots spots = {0};
    const bool ok = ns_results_beside(&both, &views[GAME], &views[SIMULATOR], error);
    if (ok) {
        ns_spots_find(&spots, &both, NS_SPOTS_NO_BASELINE);
    }
    for (int i = 0; i < spots.list.count; i++) {
        const NsSpot *spot = &spots.list.items[i];
        const char *cause =
            spot->typical->blocker != NULL ? spot->typical->blocker : spot->typical->cause;
        const Disagreement disagreement = {
            row->map,
            ns_arena_printf(arena, "%s",
                            cause != NULL && 2 * spot->blamed_bots >= spot->tally.bots ? cause
                                                                                       : ""),
            trouble,
            spot->centre,
            {spot->arms[GAME].tally.bots,
             spot->arms[SIMULATOR].tally.bots * row->minutes[GAME] / row->minutes[SIMULATOR]}};
        NS_PUSH(group->disagreements, disagreement);
    }
    ns_spots_free(&spots);
    ns_results_free(&both);
    return ok;
}

static bool measure(Group *group, const StockMap *map, char *const *folders, int matches,
                    NsArena *arena, NsError *error)
{
    Row row = {.map = map->name};
    NsResults results[SIDES] = {0};
    bool ok = true;
    for (int side = 0; side < SIDES && ok; side++) {
        ok =
            play_stock_map(map, side, matches,
                           ns_arena_printf(arena, "%s/%s-%d.db", folders[side], map->name, matches),
                           &results[side], &row.pace[side], error);
        row.minutes[side] = ns_results_total(&results[side], NS_EVERY_MAP, 0, "bot_minutes");
    }
    for (int trouble = 0; trouble < TROUBLES && ok; trouble++) {
        NsResults views[SIDES];
        for (int side = 0; side < SIDES; side++) {
            views[side] = view_of(&results[side], trouble);
            row.counts[trouble][side] =
                ns_results_total(&results[side], NS_EVERY_MAP, 0, TROUBLE[trouble].metric);
        }
        if (trouble == STALLS) {
            compare_spots(&row, views);
        }
        ok = find_disagreements(group, &row, views, trouble, arena, error);
        free(views[GAME].incidents.items);
        free(views[SIMULATOR].incidents.items);
    }
    if (ok) {
        NS_PUSH(group->rows, row);
    }
    ns_results_free(&results[GAME]);
    ns_results_free(&results[SIMULATOR]);
    return ok;
}

static double rate_of(const Row *row, int trouble, int side)
{
    return row->counts[trouble][side] / row->minutes[side];
}

/* From the middle rank, with equals sharing theirs. */
static double rank_of(const Group *group, const Row *row, int trouble, int side)
{
    double rank = 0;
    for (int i = 0; i < group->rows.count; i++) {
        rank +=
            NS_ORDER(rate_of(row, trouble, side), rate_of(&group->rows.items[i], trouble, side));
    }
    return rank / 2;
}

/* Spearman's, of the maps' rates. */
static double correlation_of(const Group *group, int trouble)
{
    double products = 0;
    double squares[SIDES] = {0};
    for (int i = 0; i < group->rows.count; i++) {
        const double game = rank_of(group, &group->rows.items[i], trouble, GAME);
        const double ours = rank_of(group, &group->rows.items[i], trouble, SIMULATOR);
        products += game * ours;
        squares[GAME] += game * game;
        squares[SIMULATOR] += ours * ours;
    }
    return group->rows.count >= RANKED_MAPS_MIN
               ? products / sqrt(squares[GAME] * squares[SIMULATOR])
               : NAN;
}

/* The simulator's counts are scaled, map by map, to the game's bot-minutes. */
static double total_of(const Group *group, int trouble, int side)
{
    double total = 0;
    for (const Row *row = group->rows.items; row < group->rows.items + group->rows.count; row++) {
        total += rate_of(row, trouble, side) * row->minutes[GAME];
    }
    return total;
}

static void print_target(const char *what, const char *target, const char *figure, double value,
                         double low, double high)
{
    printf("| %s | %s | %s | %s |\n", what, target, isnan(value) ? "-" : figure,
           isnan(value)                    ? "not measured"
           : value >= low && value <= high ? "met"
                                           : "missed");
}

static void print_share(const char *what, double part, double whole, double target, NsArena *arena)
{
    print_target(what, ns_arena_printf(arena, "%g %%", target),
                 ns_arena_printf(arena, "%.1f %% (%.0f of %.0f)", 100 * part / whole, part, whole),
                 100 * part / whole, target, 100);
}

static void print_targets(const Group *group, const char *steps, NsArena *arena)
{
    Row sum = {0};
    for (const Row *row = group->rows.items; row < group->rows.items + group->rows.count; row++) {
        sum.traps += row->traps;
        sum.traps_found += row->traps_found;
        sum.stalls_at_real_spots += row->stalls_at_real_spots;
        sum.counts[STALLS][SIMULATOR] += row->counts[STALLS][SIMULATOR];
        for (int side = 0; side < SIDES; side++) {
            sum.pace[side].played_s += row->pace[side].played_s;
            sum.pace[side].cpu_s += row->pace[side].cpu_s;
        }
    }
    puts("| | Target | Measured | |\n|---|---|---|---|");
    char *rest = NULL;
    const double reproduced = strtod(steps, &rest);
    print_share("recorded steps that we reproduce to 0.01 u, with geometry", reproduced,
                strncmp(rest, " of ", 4) == 0 ? strtod(rest + 4, NULL) : NAN, 99.5, arena);
    print_share("real traps within 128 u of one of our ten worst spots", sum.traps_found, sum.traps,
                80, arena);
    print_share("our stalls that are within 128 u of a real spot", sum.stalls_at_real_spots,
                sum.counts[STALLS][SIMULATOR], 70, arena);
    for (int trouble = 0; trouble < TROUBLES; trouble++) {
        const double game = total_of(group, trouble, GAME);
        const double ours = total_of(group, trouble, SIMULATOR);
        print_target(ns_arena_printf(arena, "%s, over all maps", TROUBLE[trouble].name),
                     "within x2 of the game's",
                     ns_arena_printf(arena, "x%.2f (%.0f for %.0f)", ours / game, ours, game),
                     ours / game, 0.5, 2);
    }
    for (int trouble = 0; trouble < TROUBLES; trouble++) {
        const double correlation = correlation_of(group, trouble);
        print_target(
            ns_arena_printf(arena, "rank correlation of the maps, for %s", TROUBLE[trouble].name),
            "0.8", ns_arena_printf(arena, "%.2f", correlation), correlation, 0.8, INFINITY);
    }
    const double game = sum.pace[GAME].played_s / sum.pace[GAME].cpu_s;
    const double ours = sum.pace[SIMULATOR].played_s / sum.pace[SIMULATOR].cpu_s;
    print_target("simulated seconds a CPU second", "50 times the server's",
                 ns_arena_printf(arena, "%.1f times (%.0f for %.0f)", ours / game, ours, game),
                 ours / game, 50, INFINITY);
}

static void print_maps(const Group *group)
{
    puts("\nEach pair of figures is the game's and then ours. Rates are per bot-minute.\n\n"
         "| Map | Bot-minutes | Stalls | Fall deaths | Real traps found | Our stalls at a real "
         "spot |\n"
         "|---|---|---|---|---|---|");
    for (const Row *row = group->rows.items; row < group->rows.items + group->rows.count; row++) {
        printf("| %s | %.0f / %.0f | %.3f / %.3f | %.3f / %.3f | %d of %d | %d of %.0f |\n",
               row->map, row->minutes[GAME], row->minutes[SIMULATOR], rate_of(row, STALLS, GAME),
               rate_of(row, STALLS, SIMULATOR), rate_of(row, FALLS, GAME),
               rate_of(row, FALLS, SIMULATOR), row->traps_found, row->traps,
               row->stalls_at_real_spots, row->counts[STALLS][SIMULATOR]);
    }
}

static int order_disagreements(const void *first, const void *second)
{
    const Disagreement *a = first;
    const Disagreement *b = second;
    const int order = NS_ORDER(fabs(b->counts[GAME] - b->counts[SIMULATOR]),
                               fabs(a->counts[GAME] - a->counts[SIMULATOR]));
    return order != 0 ? order : NS_ORDER(a->place.x, b->place.x);
}

static void print_disagreements(Group *group)
{
    ns_sort(group->disagreements.items, group->disagreements.count, sizeof(Disagreement),
            order_disagreements);
    puts("\nThe largest disagreements, as counts in the game's bot-minutes:\n\n"
         "| Map | Place | Of | Game | Ours | Most are blamed on |\n|---|---|---|---|---|---|");
    for (int i = 0; i < group->disagreements.count && i < DISAGREEMENTS; i++) {
        const Disagreement *found = &group->disagreements.items[i];
        printf("| %s | (%.0f, %.0f, %.0f) | %s | %.0f | %.0f | %s |\n", found->map,
               (double)found->place.x, (double)found->place.y, (double)found->place.z,
               TROUBLE[found->trouble].name, found->counts[GAME], found->counts[SIMULATOR],
               found->cause);
    }
}

static bool check_names(const StockMaps *maps, char *const *chosen, NsArena *arena, NsError *error)
{
    const char **names = NS_ARENA_NEW(arena, const char *, maps->count + 2);
    for (int i = 0; i < maps->count; i++) {
        names[i] = maps->items[i].name;
    }
    names[maps->count] = "development";
    while (*chosen != NULL && ns_name_require(names, *chosen, "stock map", error) >= 0) {
        chosen++;
    }
    return *chosen == NULL;
}

int main(int argc, char **argv)
{
    enum { FOLDERS = 1, BOT_MINUTES = FOLDERS + SIDES, STEPS, MAPS };
    NsArena arena = {0};
    NsError error = {.message = "expected GAME_FOLDER SIMULATOR_FOLDER BOT_MINUTES STEPS [MAP]..."};
    StockMaps maps;
    const double minutes = argc >= MAPS ? strtod(argv[BOT_MINUTES], NULL) : 0;
    if (!(minutes > 0 && minutes <= 1e6) || !list_stock_maps(&arena, &maps, &error) ||
        !check_names(&maps, argv + MAPS, &arena, &error)) {
        fprintf(stderr, "fidelity: %s\n", error.message);
        return EXIT_FAILURE;
    }
    const char *const *chosen = (const char *const *)argv + MAPS;
    const int matches = (int)ceil(minutes * 60 / (STOCK_BOTS * STOCK_MATCH_S));
    Group groups[] = {{.title = "The development maps"}, {.title = "The other stock maps"}};
    NsTextList left_out = {0};
    int failures = 0;
    for (const StockMap *map = maps.items; map < maps.items + maps.count; map++) {
        const bool is_held_out = ns_name_index(DEVELOPMENT, map->name) < 0;
        if (*chosen != NULL && ns_name_index(chosen, map->name) < 0 &&
            (is_held_out || ns_name_index(chosen, "development") < 0)) {
            continue;
        }
        fprintf(stderr, "Playing %s\n", map->path);
        if (!ns_quake3_has_aas(map->path)) {
            NS_PUSH(left_out, ns_arena_printf(&arena, "%s, which has no .aas", map->name));
        } else if (!measure(&groups[is_held_out], map, argv + FOLDERS, matches, &arena, &error)) {
            NS_PUSH(left_out,
                    ns_arena_printf(&arena, "%s, which failed: %s", map->name, error.message));
            failures++;
        }
    }
    for (Group *group = groups; group < groups + NS_COUNT_OF(groups); group++) {
        if (group->rows.count > 0) {
            printf("\n## %s: %d, with %d bots in %d matches of %d s on each\n\n", group->title,
                   group->rows.count, STOCK_BOTS, matches, STOCK_MATCH_S);
            print_targets(group, argv[STEPS], &arena);
            print_maps(group);
            print_disagreements(group);
        }
        free(group->rows.items);
        free(group->disagreements.items);
    }
    for (int i = 0; i < left_out.count; i++) {
        printf("\nLeft out: %s.\n", left_out.items[i]);
    }
    free(left_out.items);
    ns_arena_free(&arena);
    return failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

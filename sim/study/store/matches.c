#include "sim/study/store/matches.h"

#include <limits.h>
#include <string.h>

#include "sim/study/study.h"

/* Every bot on every tick counts less than the first. Plug-ins and logs give their own amounts. */
static const double COUNTED_MAX = 1e12;
static const double GIVEN_MAX = 1e30;

/* Longer than any match that can be played. */
static const double TIME_MAX_S = 1e5;

NsMatchRow ns_match_row(NsDatabase *db, sqlite3_stmt *row, const NsResults *run)
{
    enum { ID, ARM, MAP, SPAWN, REPEAT, TIER, SEED, BOTS, TICKS, BOT_TICKS, DIGEST };
    const int most = run->imported ? INT_MAX : NS_MATCHES_MAX;
    NsMatchRow match = {.last_bot = INT_MAX};
    match.id = ns_column_int(db, row, ID, 1, most);
    match.arm = ns_column_index(db, row, ARM, run->arms.count);
    match.map = ns_column_index(db, row, MAP, run->maps.count);
    match.spawn = ns_column_int(db, row, SPAWN, 0, most);
    match.repeat = ns_column_int(db, row, REPEAT, 0, most);
    match.tier = run->from_game && ns_column_is_null(row, TIER)
                     ? -1
                     : ns_column_int(db, row, TIER, 0, run->from_game ? INT_MAX : most);
    if (!run->from_game) {
        match.last_bot = ns_column_index(db, row, BOTS, most);
    }
    if (!run->from_game || !(run->imported || ns_column_is_null(row, DIGEST))) {
        match.digest = ns_column_hash(db, row, DIGEST);
    }
    if (!run->imported && match.arm != (match.id - 1) % run->arms.count) {
        ns_database_refuse(db, "match %d is not of the arm that its id gives", match.id);
    }
    return match;
}

double ns_event_time_s(NsDatabase *db, sqlite3_stmt *row, int column, const NsResults *run)
{
    return run->from_game ? ns_column_real(db, row, column, -GIVEN_MAX, GIVEN_MAX)
                          : ns_column_real(db, row, column, 0, TIME_MAX_S);
}

sqlite3_stmt *ns_match_values_prepare(NsDatabase *db)
{
    return ns_database_prepare(
        db, "SELECT metric_id, value FROM match_values WHERE match_id = ? ORDER BY metric_id");
}

/* A trace's laps may begin before its race does. */
static bool may_be_negative(const NsResults *run, const char *metric)
{
    return strcmp(metric, run->from_game ? "mean_lap_s" : "goal_difference") == 0;
}

void ns_match_values_read(NsDatabase *db, sqlite3_stmt *row, const NsResults *run, int match_id,
                          double *values)
{
    const double most = run->from_game || run->plugin_count > 0 ? GIVEN_MAX : COUNTED_MAX;
    int count = 0;
    sqlite3_bind_int(row, 1, match_id);
    for (; ns_database_step(db, row); count++) {
        const int metric = ns_column_index(db, row, 0, run->metrics.count);
        values[metric] = ns_column_real(db, row, 1, -most, most);
        if (values[metric] < 0 && !may_be_negative(run, run->metrics.items[metric].name)) {
            ns_column_refuse(db, row, 1);
        }
    }
    if (count != run->metrics.count) {
        ns_database_refuse(db, "match %d has values for %d of %d metrics", match_id, count,
                           run->metrics.count);
    }
}

static void add_pair_of(NsResults *results, const NsMatchRow *match)
{
    const NsResultPair *last =
        results->pairs.count > 0 ? &results->pairs.items[results->pairs.count - 1] : NULL;
    if (last == NULL || last->map != match->map || last->spawn != match->spawn ||
        last->repeat != match->repeat) {
        const NsResultPair pair = {
            match->map,
            match->spawn,
            match->repeat,
            match->tier,
            NS_ARENA_NEW(&results->arena, NsResultMatch, results->arms.count),
            NULL};
        NS_PUSH(results->pairs, pair);
    }
}

/* An incomplete run passes no gate, so only a whole one's pairs could mislead. */
static void check_match_count(const NsResults *results, NsDatabase *db)
{
    const int played = results->played_matches;
    if (played > results->planned_matches) {
        ns_database_refuse(db, "it has %d matches, and planned %d", played,
                           results->planned_matches);
    } else if (!results->imported && played == results->planned_matches &&
               (long long)results->pairs.count * results->arms.count != played) {
        ns_database_refuse(db, "its matches do not pair up");
    }
}

void ns_matches_load(NsResults *results, NsDatabase *db, unsigned extras)
{
    enum { BOTS = 7, TICKS, SECONDS = 11 };
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT " NS_MATCH_COLUMNS
                                                ", seconds FROM matches LEFT JOIN match_lengths"
                                                " USING (match_id) ORDER BY map_id, spawn, repeat");
    sqlite3_stmt *values = ns_match_values_prepare(db);
    NS_LIST(NsMatchPlace) places = {0};
    while (ns_database_step(db, row)) {
        const NsMatchRow stored = ns_match_row(db, row, results);
        add_pair_of(results, &stored);
        NS_PUSH(places, ((NsMatchPlace){stored, results->pairs.count - 1}));
        NsResultMatch *match = &results->pairs.items[results->pairs.count - 1].matches[stored.arm];
        *match = (NsResultMatch){
            .id = stored.id,
            .played = true,
            .has_digest = !results->from_game || stored.digest != 0,
            .digest = stored.digest,
            .values = NS_ARENA_NEW(&results->arena, double, results->metrics.count),
            .bots = ns_column_is_null(row, BOTS) ? 0 : ns_column_int(db, row, BOTS, 0, INT_MAX),
            .ticks = sqlite3_column_int(row, TICKS),
            .logged_s = ns_column_is_null(row, SECONDS)
                            ? 0
                            : ns_column_real(db, row, SECONDS, 0, GIVEN_MAX)};
        ns_match_values_read(db, values, results, stored.id, match->values);
        results->played_matches++;
        if (!results->imported && stored.repeat >= results->played_repeats) {
            results->played_repeats = stored.repeat + 1;
        }
    }
    check_match_count(results, db);
    if (extras & (NS_LOAD_INCIDENTS | NS_LOAD_UNCOUNTED_INCIDENTS)) {
        ns_incidents_load(results, db, places.items, places.count, extras);
    }
    free(places.items);
}

#include "sim/store/results.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "sim/store/database.h"

static const char *text_at(NsResults *results, sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return ns_arena_printf(&results->arena, "%s", text != NULL ? (const char *)text : "");
}

static void load_lists(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT scenario, build, planned_matches FROM run");
    if (ns_database_step(db, row)) {
        results->scenario = cJSON_Parse(text_at(results, row, 0));
        results->build = text_at(results, row, 1);
        results->planned_matches = sqlite3_column_int(row, 2);
    }
    row = ns_database_prepare(db, "SELECT text FROM warnings ORDER BY warning_id");
    while (ns_database_step(db, row)) {
        NS_PUSH(results->warnings, text_at(results, row, 0));
    }
    row = ns_database_prepare(db, "SELECT name FROM arms ORDER BY arm_id");
    while (ns_database_step(db, row)) {
        NS_PUSH(results->arms, text_at(results, row, 0));
    }
    row = ns_database_prepare(db, "SELECT name, hash, geometry = 'inferred', hazards_known,"
                                  " spawns_derived, closed_links FROM maps ORDER BY map_id");
    while (ns_database_step(db, row)) {
        const NsResultMap map = {text_at(results, row, 0),   text_at(results, row, 1),
                                 sqlite3_column_int(row, 2), sqlite3_column_int(row, 3),
                                 sqlite3_column_int(row, 4), sqlite3_column_int(row, 5)};
        NS_PUSH(results->maps, map);
    }
    row = ns_database_prepare(
        db, "SELECT name, (sense > 0) - (sense < 0) FROM metrics ORDER BY metric_id");
    while (ns_database_step(db, row)) {
        const NsResultMetric metric = {text_at(results, row, 0),
                                       (NsSense)sqlite3_column_int(row, 1)};
        NS_PUSH(results->metrics, metric);
    }
}

static bool load_values(const NsResults *results, NsDatabase *db, sqlite3_stmt *row, double *values)
{
    int count = 0;
    for (; ns_database_step(db, row); count++) {
        if (sqlite3_column_int(row, 0) != count + 1 || count == results->metrics.count ||
            !isfinite(sqlite3_column_double(row, 1))) {
            return false;
        }
        values[count] = sqlite3_column_double(row, 1);
    }
    return count == results->metrics.count;
}

/* False if the tables contradict each other. */
static bool load_matches(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT map_id, spawn, repeat, arm_id, match_id, digest"
                                " FROM matches ORDER BY map_id, spawn, repeat");
    sqlite3_stmt *values = ns_database_prepare(
        db, "SELECT metric_id, value FROM match_values WHERE match_id = ? ORDER BY metric_id");
    int last_key[3] = {0};
    while (ns_database_step(db, row)) {
        const int key[3] = {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                            sqlite3_column_int(row, 2)};
        const int arm = sqlite3_column_int(row, 3);
        if (key[0] < 1 || key[0] > results->maps.count || arm < 1 || arm > results->arms.count) {
            return false;
        }
        if (results->pairs.count == 0 || memcmp(key, last_key, sizeof key) != 0) {
            const NsResultPair pair = {
                key[0] - 1, NS_ARENA_NEW(&results->arena, NsResultMatch, results->arms.count)};
            NS_PUSH(results->pairs, pair);
            memcpy(last_key, key, sizeof key);
        }
        NsResultMatch *match = &results->pairs.items[results->pairs.count - 1].matches[arm - 1];
        *match = (NsResultMatch){true, strtoull(text_at(results, row, 5), NULL, 16),
                                 NS_ARENA_NEW(&results->arena, double, results->metrics.count)};
        results->played_matches++;
        sqlite3_bind_int64(values, 1, sqlite3_column_int64(row, 4));
        if (!load_values(results, db, values, match->values)) {
            return false;
        }
    }
    return results->scenario != NULL && results->arms.count > 0;
}

bool ns_results_load(NsResults *results, const char *path, NsError *error)
{
    *results = (NsResults){0};

    if (access(path, R_OK) != 0) {
        return NS_FAIL_ERRNO(error, path, "open");
    }
    if (!ns_database_is_ours(path)) {
        return NS_FAIL(error, "%s: byte 0: this is not a navsweep results database", path);
    }
    NsDatabase db;
    ns_database_open(&db, path, false, error);
    /* One snapshot, as a run may be writing. */
    ns_database_execute(&db, "BEGIN");
    const long long version = ns_database_integer(&db, "PRAGMA user_version");
    bool consistent = false;
    if (version == NS_FORMAT_VERSION) {
        load_lists(results, &db);
        consistent = load_matches(results, &db);
    }
    if (!ns_database_close(&db)) {
        return false;
    }
    if (version != NS_FORMAT_VERSION) {
        return NS_FAIL(error,
                       "%s: has format %lld, but this navsweep reads format %d; use a newer one",
                       path, version, NS_FORMAT_VERSION);
    }
    return consistent ||
           NS_FAIL(error, "%s: its tables disagree with each other; was it edited?", path);
}

void ns_results_free(NsResults *results)
{
    cJSON_Delete(results->scenario);
    free(results->arms.items);
    free(results->warnings.items);
    free(results->maps.items);
    free(results->metrics.items);
    free(results->pairs.items);
    ns_arena_free(&results->arena);
    *results = (NsResults){0};
}

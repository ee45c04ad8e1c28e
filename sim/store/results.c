#include "sim/store/results.h"

#include <math.h>
#include <string.h>

#include "nav/base/json.h"
#include "sim/store/ground.h"
#include "sim/store/incidents.h"
#include "sim/store/plugins.h"
#include "sim/store/schema.h"
#include "sim/sweep/casting.h"

/* For results that do not say: a Source player's. */
static const float AGENT_HEIGHT_U = 72.0f;

typedef NS_LIST(NsMatchPlace) Places;

static void load_maps(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT name, maps.hash, geometry, hazards_known, spawns_derived, closed_links,"
            " stages.hash FROM maps LEFT JOIN stages USING (map_id) ORDER BY map_id");
    while (ns_database_step(db, row)) {
        NsResultMap map = {.name = ns_column_text(&results->arena, row, 0),
                           .hash = ns_column_text(&results->arena, row, 1),
                           .stage_hash = ns_column_text(&results->arena, row, 6),
                           .geometry = ns_column_text(&results->arena, row, 2),
                           .hazards_known = sqlite3_column_int(row, 3),
                           .spawns_derived = sqlite3_column_int(row, 4),
                           .closed_links = sqlite3_column_int(row, 5),
                           .frame = {1.0f, false},
                           .agent_height_u = AGENT_HEIGHT_U,
                           .grounds = NS_ARENA_NEW(&results->arena, NsGround, results->arms.count)};
        map.inferred = strcmp(map.geometry, "inferred") == 0;
        results->imported |= strcmp(map.geometry, "game") == 0;
        NS_PUSH(results->maps, map);
    }
}

static void load_plugins(NsResults *results, NsDatabase *db)
{
    NsPluginRecord *plugins = results->plugins;
    results->plugin_count = ns_plugin_records_load(db, &results->arena, plugins);
    for (int i = 0; i < results->arms.count; i++) {
        NsResultArm *arm = &results->arms.items[i];
        for (int k = 0; k < results->plugin_count && arm->follower != NULL; k++) {
            arm->on_foot |= plugins[k].on_foot && strcmp(plugins[k].label, arm->follower) == 0;
        }
    }
}

static void load_lists(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT scenario, build, planned_matches FROM run");
    if (ns_database_step(db, row)) {
        results->scenario = cJSON_Parse(ns_column_text(&results->arena, row, 0));
        results->build = ns_column_text(&results->arena, row, 1);
        results->planned_matches = sqlite3_column_int(row, 2);
    }
    results->looks = (int)ns_database_integer(
        db, "SELECT max(1, min(coalesce(max(looks), 1), 1000)) FROM stopping");
    results->played_repeats = (int)ns_database_integer(db, "SELECT max(repeat) + 1 FROM matches");
    results->shard = NS_WHOLE_RUN;
    row =
        ns_database_prepare(db, "SELECT number, count FROM shard WHERE number BETWEEN 1 AND count");
    if (ns_database_step(db, row)) {
        results->shard = (NsShard){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1)};
    }
    row = ns_database_prepare(db, "SELECT text FROM warnings ORDER BY warning_id");
    while (ns_database_step(db, row)) {
        NS_PUSH(results->warnings, ns_column_text(&results->arena, row, 0));
    }
    const cJSON *arms = ns_json_get(results->scenario, "arms");
    row = ns_database_prepare(db, "SELECT name FROM arms ORDER BY arm_id");
    while (ns_database_step(db, row)) {
        const char *name = ns_column_text(&results->arena, row, 0);
        const cJSON *set = ns_json_get(cJSON_GetArrayItem(arms, results->arms.count), "set");
        const char *follower = cJSON_GetStringValue(ns_json_get(set, "follower"));
        const char *body = cJSON_GetStringValue(ns_json_get(set, "body.kind"));
        const NsResultArm arm = {name, name, follower, ns_casting_is_on_foot(follower, body),
                                 results->path};
        NS_PUSH(results->arms, arm);
    }
    load_plugins(results, db);
    load_maps(results, db);
    for (int i = 0; i < results->arms.count && results->imported; i++) {
        results->arms.items[i].database = NULL;
    }
    row = ns_database_prepare(
        db, "SELECT name, (sense > 0) - (sense < 0) FROM metrics ORDER BY metric_id");
    while (ns_database_step(db, row)) {
        const char *name = ns_column_text(&results->arena, row, 0);
        const NsResultMetric metric = {name, (NsSense)sqlite3_column_int(row, 1), name,
                                       NS_EVERY_MAP};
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
static bool load_matches(NsResults *results, NsDatabase *db, Places *places)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT map_id, spawn, repeat, coalesce(tier, -1), arm_id, match_id, digest"
            " FROM matches ORDER BY map_id, spawn, repeat");
    sqlite3_stmt *values = ns_database_prepare(
        db, "SELECT metric_id, value FROM match_values WHERE match_id = ? ORDER BY metric_id");
    NsResultPair pair = {.map = -1};
    while (ns_database_step(db, row)) {
        const int key[3] = {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                            sqlite3_column_int(row, 2)};
        const int arm = sqlite3_column_int(row, 4);
        if (key[0] < 1 || key[0] > results->maps.count || arm < 1 || arm > results->arms.count) {
            return false;
        }
        if (key[0] - 1 != pair.map || key[1] != pair.spawn || key[2] != pair.repeat) {
            pair =
                (NsResultPair){key[0] - 1, key[1], key[2], sqlite3_column_int(row, 3),
                               NS_ARENA_NEW(&results->arena, NsResultMatch, results->arms.count)};
            NS_PUSH(results->pairs, pair);
        }
        const NsMatchPlace place = {sqlite3_column_int64(row, 5), results->pairs.count - 1,
                                    arm - 1};
        const char *digest = (const char *)sqlite3_column_text(row, 6);
        NsResultMatch *match = &results->pairs.items[place.pair].matches[place.arm];
        *match =
            (NsResultMatch){true, digest != NULL, digest != NULL ? strtoull(digest, NULL, 16) : 0,
                            NS_ARENA_NEW(&results->arena, double, results->metrics.count)};
        results->played_matches++;
        NS_PUSH(*places, place);
        sqlite3_bind_int64(values, 1, place.match_id);
        if (!load_values(results, db, values, match->values)) {
            return false;
        }
    }
    return true;
}

bool ns_results_load(NsResults *results, const char *path, unsigned extras, NsError *error)
{
    *results = (NsResults){0};
    results->path = ns_arena_printf(&results->arena, "%s", path);
    NsDatabase db;
    Places places = {0};
    ns_schema_open(&db, path, error);
    load_lists(results, &db);
    const bool consistent =
        results->scenario != NULL && results->arms.count > 0 &&
        ((extras & NS_LOAD_NO_MATCHES) || load_matches(results, &db, &places)) &&
        ns_ground_load(results, &db, extras & NS_LOAD_GROUND);
    if (consistent && (extras & NS_LOAD_INCIDENTS)) {
        ns_incidents_load(results, &db, places.items, places.count);
    }
    free(places.items);
    return ns_database_close(&db) &&
           (consistent ||
            NS_FAIL(error, "%s: its tables disagree with each other; was it edited?", path));
}

const char *ns_results_shortfall(NsArena *arena, const NsResults *results)
{
    if (results->played_matches >= results->planned_matches) {
        return NULL;
    }
    const NsShard shard = results->shard;
    return ns_arena_printf(
        arena, "The run is incomplete: %d of %d matches were played.%s", results->played_matches,
        results->planned_matches,
        shard.count > 1
            ? ns_arena_printf(arena, " This is shard %d of %d; navsweep merge joins them.",
                              shard.number, shard.count)
            : "");
}

void ns_results_free(NsResults *results)
{
    cJSON_Delete(results->scenario);
    free(results->arms.items);
    free(results->warnings.items);
    free(results->maps.items);
    free(results->lost_ground.items);
    free(results->metrics.items);
    free(results->unpaired_metrics.items);
    free(results->pairs.items);
    free(results->incidents.items);
    ns_arena_free(&results->arena);
    *results = (NsResults){0};
}

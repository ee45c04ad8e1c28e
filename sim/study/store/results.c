#include "sim/study/store/results.h"

#include <limits.h>
#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "sim/study/arm_setup.h"
#include "sim/study/store/ground.h"
#include "sim/study/store/matches.h"
#include "sim/study/store/plugins.h"
#include "sim/study/store/schema.h"
#include "sim/study/study.h"

/* For results that do not say: a Source player's. */
static const float AGENT_HEIGHT_U = 72.0f;

enum { LOOKS_MAX = 100000 };

/* Of a row that starts with its id and its name, and follows `count` others. */
static const char *next_name(NsResults *results, NsDatabase *db, sqlite3_stmt *row, int count)
{
    ns_column_int(db, row, 0, count + 1, count + 1);
    return ns_column_text(&results->arena, row, 1);
}

static void load_maps(NsResults *results, NsDatabase *db)
{
    enum { HASH = 2, STAGE_HASH, GEOMETRY, HAZARDS_KNOWN, SPAWNS_DERIVED, CLOSED_LINKS };
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT map_id, name, maps.hash, stages.hash, geometry, hazards_known, spawns_derived,"
            " closed_links FROM maps LEFT JOIN stages USING (map_id) ORDER BY map_id");
    while (ns_database_step(db, row)) {
        NsResultMap map = {.name = next_name(results, db, row, results->maps.count),
                           .hash = ns_column_text(&results->arena, row, HASH),
                           .stage_hash = ns_column_text(&results->arena, row, STAGE_HASH),
                           .geometry = ns_column_text(&results->arena, row, GEOMETRY),
                           .hazards_known = ns_column_int(db, row, HAZARDS_KNOWN, 0, 1),
                           .spawns_derived = ns_column_int(db, row, SPAWNS_DERIVED, 0, 1),
                           .closed_links = ns_column_int(db, row, CLOSED_LINKS, 0, INT_MAX),
                           .frame = {.unit_u = 1.0f, .y_up = false},
                           .agent_height_u = AGENT_HEIGHT_U};
        if (ns_name_index(NS_NAMES("real", "inferred", "game"), map.geometry) < 0) {
            ns_column_refuse(db, row, GEOMETRY);
        }
        map.inferred = strcmp(map.geometry, "inferred") == 0;
        results->from_game |= strcmp(map.geometry, "game") == 0;
        NS_PUSH(results->maps, map);
    }
}

static void load_run(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT scenario, build, planned_matches FROM run");
    if (ns_database_step(db, row)) {
        results->scenario = cJSON_Parse(ns_column_text(&results->arena, row, 0));
        const cJSON *baseline = cJSON_GetArrayItem(ns_json_get(results->scenario, "arms"), 0);
        results->imported = results->from_game && ns_json_get(baseline, "runner") == NULL;
        results->build = ns_column_text(&results->arena, row, 1);
        results->planned_matches =
            ns_column_int(db, row, 2, 1, results->imported ? INT_MAX / 2 : NS_MATCHES_MAX);
    }
    if (!cJSON_IsObject(results->scenario) || ns_database_step(db, row)) {
        ns_database_refuse(db, "run must hold one scenario, as a JSON object");
    }
    results->looks = 1;
    row = ns_database_prepare(db, "SELECT looks FROM stopping ORDER BY looks");
    while (ns_database_step(db, row)) {
        results->looks = ns_column_int(db, row, 0, 1, LOOKS_MAX);
    }
    /* Older results have no shard, and imported ones take no looks. */
    if (!results->imported &&
        ns_database_integer(db, "SELECT 1 FROM shard, matches"
                                " WHERE NOT EXISTS (SELECT 1 FROM stopping)")) {
        ns_database_refuse(db, "stopping is empty");
    }
    results->shard = NS_WHOLE_RUN;
    row = ns_database_prepare(db, "SELECT number, count FROM shard");
    if (ns_database_step(db, row)) {
        results->shard.count = ns_column_int(db, row, 1, 1, NS_SHARDS_MAX);
        results->shard.number = ns_column_int(db, row, 0, 1, results->shard.count);
    }
    row = ns_database_prepare(db, "SELECT text FROM warnings ORDER BY warning_id");
    while (ns_database_step(db, row)) {
        NS_PUSH(results->warnings, ns_column_text(&results->arena, row, 0));
    }
}

static NsResultArm arm_of(NsResults *results, const char *name, const cJSON *entry)
{
    const char *runner = cJSON_GetStringValue(ns_json_get(entry, "runner"));
    const char *runner_hash = cJSON_GetStringValue(ns_json_get(entry, "runner_hash"));
    const cJSON *set = results->from_game ? NULL : ns_json_get(entry, "set");
    const char *follower = cJSON_GetStringValue(ns_json_get(set, "follower"));
    const char *body = cJSON_GetStringValue(ns_json_get(set, "body.kind"));
    NsResultArm arm = {.name = name,
                       .label = name,
                       .follower = follower,
                       .on_foot = ns_arm_is_on_foot(follower, body),
                       .database = results->from_game ? NULL : results->path,
                       .runner = runner_hash != NULL ? runner : NULL,
                       .runner_hash = runner_hash,
                       .entry = entry};
    for (int i = 0, used = 0; i < results->plugin_count; i++) {
        const NsPluginRecord *plugin = &results->plugins[i];
        const bool follows = follower != NULL && strcmp(plugin->label, follower) == 0;
        const char *key = ns_arena_printf(&results->arena, "%s.enabled", plugin->label);
        arm.on_foot |= follows && plugin->on_foot;
        if (plugin->is_follower ? follows : cJSON_IsTrue(ns_json_get(set, key))) {
            arm.plugins[used++] = plugin;
        }
    }
    return arm;
}

static void load_arms(NsResults *results, NsDatabase *db)
{
    const cJSON *arms = ns_json_get(results->scenario, "arms");
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT arm_id, name FROM arms ORDER BY arm_id");
    while (ns_database_step(db, row)) {
        const int index = results->arms.count;
        const NsResultArm arm =
            arm_of(results, next_name(results, db, row, index), cJSON_GetArrayItem(arms, index));
        if ((arm.runner != NULL) != (results->from_game && !results->imported)) {
            ns_database_refuse(db, "a game must have played all of its arms, or none");
        }
        NS_PUSH(results->arms, arm);
    }
}

static void load_metrics(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT metric_id, name, sense FROM metrics ORDER BY metric_id");
    while (ns_database_step(db, row)) {
        const char *name = next_name(results, db, row, results->metrics.count);
        const NsResultMetric metric = {name, (NsSense)ns_column_int(db, row, 2, -1, 1), name,
                                       NS_EVERY_MAP};
        NS_PUSH(results->metrics, metric);
    }
}

static void check_list(const NsResults *results, NsDatabase *db, const char *list, int count)
{
    if (count == 0 ||
        (!results->imported && count != cJSON_GetArraySize(ns_json_get(results->scenario, list)))) {
        ns_database_refuse(db, "%s does not list those of the scenario", list);
    }
}

void ns_results_read(NsResults *results, NsDatabase *db, unsigned extras)
{
    *results = (NsResults){0};
    results->path = ns_arena_printf(&results->arena, "%s", db->path);
    load_maps(results, db);
    load_run(results, db);
    results->plugin_count = ns_plugin_records_load(db, &results->arena, results->plugins);
    load_arms(results, db);
    load_metrics(results, db);
    check_list(results, db, "maps", results->maps.count);
    check_list(results, db, "arms", results->arms.count);
    ns_ground_load(results, db, extras & NS_LOAD_GROUND);
    if (!(extras & NS_LOAD_NO_MATCHES)) {
        ns_matches_load(results, db, extras);
    }
}

bool ns_results_load(NsResults *results, const char *path, unsigned extras, NsError *error)
{
    return ns_results_load_with_actions(results, path, extras, NULL, error);
}

bool ns_results_load_with_actions(NsResults *results, const char *path, unsigned extras,
                                  const char *action_kind, NsError *error)
{
    NsDatabase db;
    ns_schema_open(&db, path, error);
    ns_results_read(results, &db, extras | NS_LOAD_NO_MATCHES);
    results->action_kind = action_kind;
    if (!(extras & NS_LOAD_NO_MATCHES)) {
        ns_matches_load(results, &db, extras);
    }
    return ns_database_close(&db);
}

double ns_results_total(const NsResults *results, int map, int arm, const char *metric)
{
    const int index = metric != NULL ? ns_results_metric(results, metric) : 0;
    double total = 0;
    for (int i = 0; i < results->pairs.count && index >= 0; i++) {
        const NsResultPair *pair = &results->pairs.items[i];
        if ((map == NS_EVERY_MAP || pair->map == map) && pair->matches[arm].played) {
            total += metric != NULL ? pair->matches[arm].values[index] : 1;
        }
    }
    return total;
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
    ns_spill_free(&results->incident_spill, results->incidents.items);
    ns_arena_free(&results->arena);
    *results = (NsResults){0};
}

NsFrame ns_results_units(const NsResults *results)
{
    NsFrame units = {.unit_u = 1.0f};
    for (int i = 0; i < results->maps.count; i++) {
        const float metre_u = results->maps.items[i].frame.metre_u;
        units.metre_u = i == 0 || metre_u == units.metre_u ? metre_u : 0.0f;
    }
    return units;
}

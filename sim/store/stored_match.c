#include "sim/store/stored_match.h"

#include "sim/store/schema.h"

static bool load_match(NsStoredMatch *match, NsDatabase *db, NsMatchChoice choice)
{
    enum { ID, SCENARIO, BUILD, ARM, MAP, ARM_INDEX, MAP_INDEX, SPAWN, REPEAT, GAME, HASH, DIGEST };
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT match_id, scenario, build, arms.name, maps.name, arm_id - 1, map_id - 1, spawn,"
            " repeat, geometry = 'game', hash, digest"
            " FROM run, matches JOIN arms USING (arm_id) JOIN maps USING (map_id) WHERE match_id ="
            " CASE WHEN ?2 THEN (SELECT match_id FROM events WHERE event_id = ?1) ELSE ?1 END");
    sqlite3_bind_int64(row, 1, choice.id);
    sqlite3_bind_int(row, 2, choice.is_event);
    if (!ns_database_step(db, row)) {
        return false;
    }
    match->id = sqlite3_column_int64(row, ID);
    match->scenario = cJSON_Parse(ns_column_text(&match->arena, row, SCENARIO));
    match->build = ns_column_text(&match->arena, row, BUILD);
    match->arm = ns_column_text(&match->arena, row, ARM);
    match->map = ns_column_text(&match->arena, row, MAP);
    match->arm_index = sqlite3_column_int(row, ARM_INDEX);
    match->map_index = sqlite3_column_int(row, MAP_INDEX);
    match->spawn = sqlite3_column_int(row, SPAWN);
    match->repeat = sqlite3_column_int(row, REPEAT);
    match->is_imported = sqlite3_column_int(row, GAME);
    match->map_hash = strtoull(ns_column_text(&match->arena, row, HASH), NULL, 16);
    match->digest = strtoull(ns_column_text(&match->arena, row, DIGEST), NULL, 16);
    return true;
}

static void load_events(NsStoredMatch *match, NsDatabase *db, NsMatchChoice choice)
{
    enum { ID, TIME, BOT, KIND, CAUSE, X, Y, Z };
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT event_id, time_s, bot, kind, cause, x, y, z"
                                " FROM events WHERE match_id = ? ORDER BY event_id");
    sqlite3_bind_int64(row, 1, match->id);
    while (ns_database_step(db, row)) {
        const NsStoredEvent event = {sqlite3_column_int64(row, ID),
                                     sqlite3_column_double(row, TIME),
                                     sqlite3_column_int(row, BOT),
                                     ns_column_text(&match->arena, row, KIND),
                                     ns_column_text(&match->arena, row, CAUSE),
                                     {sqlite3_column_double(row, X), sqlite3_column_double(row, Y),
                                      sqlite3_column_double(row, Z)}};
        NS_PUSH(match->events, event);
    }
    for (int i = 0; i < match->events.count && choice.is_event; i++) {
        if (match->events.items[i].id == choice.id) {
            match->chosen_event = &match->events.items[i];
        }
    }
}

bool ns_stored_match_load(NsStoredMatch *match, const char *path, NsMatchChoice choice,
                          NsError *error)
{
    *match = (NsStoredMatch){0};
    NsDatabase db;
    ns_schema_open(&db, path, error);
    const bool found = load_match(match, &db, choice);
    load_events(match, &db, choice);
    match->plugin_count = ns_plugin_records_load(&db, &match->arena, match->plugins);
    const long long last =
        ns_database_integer(&db, choice.is_event ? "SELECT max(event_id) FROM events"
                                                 : "SELECT max(match_id) FROM matches");
    if (!ns_database_close(&db)) {
        return false;
    }
    const char *what = choice.is_event ? "event" : "match";
    return found || (last > 0 ? NS_FAIL(error, "%s: has no %s %lld; its last is %lld (see %s_list)",
                                        path, what, choice.id, last, what)
                              : NS_FAIL(error, "%s: has no %s at all", path, what));
}

void ns_stored_match_free(NsStoredMatch *match)
{
    cJSON_Delete(match->scenario);
    free(match->events.items);
    ns_arena_free(&match->arena);
    *match = (NsStoredMatch){0};
}

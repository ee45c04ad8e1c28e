#include "sim/study/store/stored_match.h"

#include "sim/study/store/matches.h"
#include "sim/study/store/schema.h"
#include <string.h>

static void load_events(NsStoredMatch *match, NsDatabase *db, const NsMatchRow *stored)
{
    enum { ID, TIME, BOT, KIND, CAUSE, BLOCKER, X };
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT event_id, time_s, bot, kind, cause, blocker, x, y, z"
                                " FROM events WHERE match_id = ? ORDER BY event_id");
    sqlite3_bind_int(row, 1, stored->id);
    while (ns_database_step(db, row)) {
        NsStoredEvent event = {.id = ns_column_whole(db, row, ID, 1, NS_ID_MAX),
                               .time_s = ns_event_time_s(db, row, TIME, &match->run),
                               .bot = ns_column_int(db, row, BOT, -1, stored->last_bot),
                               .kind = ns_column_text(&match->arena, row, KIND),
                               .cause = ns_column_text(&match->arena, row, CAUSE),
                               .blocker = ns_column_text(&match->arena, row, BLOCKER)};
        for (int axis = 0; axis < 3; axis++) {
            event.position[axis] = ns_column_real(db, row, X + axis, -INFINITY, INFINITY);
        }
        NS_PUSH(match->events, event);
    }
}

static bool load_match(NsStoredMatch *match, NsDatabase *db, NsMatchChoice choice)
{
    const NsResults *run = &match->run;
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT " NS_MATCH_COLUMNS " FROM matches WHERE match_id ="
            " CASE WHEN ?2 THEN (SELECT match_id FROM events WHERE event_id = ?1) ELSE ?1 END");
    sqlite3_bind_int64(row, 1, choice.id);
    sqlite3_bind_int(row, 2, choice.is_event);
    if (!ns_database_step(db, row)) {
        return false;
    }
    const NsMatchRow stored = ns_match_row(db, row, run);
    match->id = stored.id;
    match->arm = run->arms.items[stored.arm].name;
    match->map = run->maps.items[stored.map].name;
    match->arm_index = stored.arm;
    match->map_index = stored.map;
    match->spawn = stored.spawn;
    match->repeat = stored.repeat;
    match->map_hash = strtoull(run->maps.items[stored.map].hash, NULL, 16);
    match->digest = stored.digest;
    if (!run->from_game) {
        load_events(match, db, &stored);
    }
    for (int i = 0; i < match->events.count && choice.is_event; i++) {
        if (match->events.items[i].id == choice.id) {
            match->chosen_event = &match->events.items[i];
        }
    }
    return !choice.is_event || run->from_game || match->chosen_event != NULL;
}

bool ns_stored_match_load(NsStoredMatch *match, const char *path, NsMatchChoice choice,
                          NsError *error)
{
    *match = (NsStoredMatch){0};
    NsDatabase db;
    ns_schema_open(&db, path, error);
    ns_results_read(&match->run, &db, NS_LOAD_NO_MATCHES);
    const bool found = load_match(match, &db, choice);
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
    ns_results_free(&match->run);
    free(match->events.items);
    ns_arena_free(&match->arena);
    *match = (NsStoredMatch){0};
}

bool ns_find_partner(const char *path, const NsStoredMatch *match, const char *arm, long long *id,
                     NsError *error)
{
    NsDatabase db;
    NsArena scratch = {0};
    const char *others = "";
    *id = 0;
    ns_schema_open(&db, path, error);
    sqlite3_stmt *row = ns_database_prepare(
        &db, "SELECT name, other.match_id FROM matches own JOIN matches other"
             " USING (map_id, spawn, repeat) JOIN arms ON arms.arm_id = other.arm_id"
             " WHERE own.match_id = ?1 AND other.match_id != ?1 ORDER BY other.arm_id");
    sqlite3_bind_int64(row, 1, match->id);
    while (ns_database_step(&db, row)) {
        const char *name = ns_arena_printf(&scratch, "%s", sqlite3_column_text(row, 0));
        *id = strcmp(name, arm) == 0 ? sqlite3_column_int64(row, 1) : *id;
        others = ns_arena_printf(&scratch, "%s%s%s", others, *others != '\0' ? ", " : "", name);
    }
    const bool ok =
        ns_database_close(&db) &&
        (*id != 0 ||
         NS_FAIL(error, "--beside %s: match %lld is of the arm %s, and %s%s", arm, match->id,
                 match->arm,
                 *others != '\0' ? "the others in its pair are: " : "no other arm played its pair",
                 others));
    ns_arena_free(&scratch);
    return ok;
}

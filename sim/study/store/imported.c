#include "sim/study/store/imported.h"

#include "sim/study/store/description.h"
#include "sim/study/store/ground.h"
#include "sim/study/store/row.h"
#include "sim/study/store/schema.h"

static const double NO_GOAL[3] = {NAN, NAN, NAN};

static NsSqlValue unless_negative(int value)
{
    return NS_REAL(value >= 0 ? (double)value : NAN);
}

static void add_run(NsDatabase *db, const NsImported *imported)
{
    char *scenario = ns_allocated(cJSON_Print(imported->scenario));
    ns_description_write_run(db, scenario, imported->matches.count, NS_WHOLE_RUN);
    free(scenario);
    ns_description_write_warnings(db, imported->warnings.items, imported->warnings.count);
    for (int i = 0; i < imported->arms.count; i++) {
        NS_EXECUTE(db, "INSERT INTO arms VALUES (NULL, ?)", NS_TEXT(imported->arms.items[i]));
    }
    sqlite3_stmt *row = ns_database_prepare(db, "INSERT INTO metrics VALUES (NULL, ?, ?)");
    for (int i = 0; i < imported->metrics.count; i++) {
        NS_STEP(db, row, NS_TEXT(imported->metrics.items[i].name),
                NS_INT(imported->metrics.items[i].sense));
    }
}

static void add_maps(NsDatabase *db, const NsImported *imported)
{
    sqlite3_stmt *row = ns_database_prepare(db, NS_ADD_GAME_MAP);
    for (int i = 0; i < imported->maps.count; i++) {
        const NsLoggedMap *map = &imported->maps.items[i];
        NS_STEP(db, row, NS_TEXT(map->name),
                map->outlines != NULL ? NS_HASH(map->outlines->hash) : NS_TEXT(""));
        if (map->outlines != NULL) {
            ns_ground_write(db, i + 1, map->outlines, &map->agent);
        }
    }
    ns_database_execute(db,
                        "INSERT INTO arm_meshes SELECT map_id, arm_id, 0 FROM map_frames, arms");
}

static void add_matches(NsDatabase *db, const NsImported *imported)
{
    sqlite3_stmt *row =
        ns_database_prepare(db, "INSERT INTO matches (arm_id, map_id, spawn, repeat, tier,"
                                " bots) VALUES (?, ?, ?, ?, ?, ?)");
    sqlite3_stmt *value = ns_database_prepare(db, "INSERT INTO match_values VALUES (?, ?, ?)");
    for (int i = 0; i < imported->matches.count; i++) {
        const NsLoggedMatch *match = imported->matches.items[i];
        NS_STEP(db, row, NS_INT(match->arm + 1), NS_INT(match->map + 1), NS_INT(match->spawn),
                NS_INT(match->repeat), unless_negative(match->tier), unless_negative(match->bots));
        for (int metric = 0; metric < imported->metrics.count; metric++) {
            NS_STEP(db, value, NS_INT(i + 1), NS_INT(metric + 1), NS_REAL(match->values[metric]));
        }
    }
}

void ns_imported_write_events(NsDatabase *db, const NsImported *imported, int first_id)
{
    sqlite3_stmt *length = ns_database_prepare(db, "INSERT INTO match_lengths VALUES (?, ?)");
    for (int i = 0; i < imported->matches.count; i++) {
        const double end_s = imported->matches.items[i]->end_s;
        if (isfinite(end_s) && end_s > 0) {
            NS_STEP(db, length, NS_INT(first_id + i), NS_REAL(end_s));
        }
    }
    sqlite3_finalize(length);
    sqlite3_stmt *row =
        ns_database_prepare(db, "INSERT INTO events VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    for (int i = 0; i < imported->events.count && !db->failed; i++) {
        const NsLoggedEvent *event = &imported->events.items[i];
        const double *goal = event->has_goal ? event->goal : NO_GOAL;
        NS_STEP(db, row, NS_INT(first_id + event->match->number), NS_REAL(event->time_s),
                unless_negative(event->bot), NS_TEXT(event->kind), NS_REAL(event->position[0]),
                NS_REAL(event->position[1]), NS_REAL(event->position[2]), NS_REAL(event->area),
                NS_TEXT(event->cause), NS_TEXT(event->blocker), NS_REAL(goal[0]), NS_REAL(goal[1]),
                NS_REAL(goal[2]), NS_REAL(event->value));
    }
    sqlite3_finalize(row);
}

bool ns_imported_write(const NsImported *imported, const char *path, NsError *error)
{
    NsDatabase db;
    ns_schema_create(&db, path, error);
    add_run(&db, imported);
    add_maps(&db, imported);
    add_matches(&db, imported);
    ns_imported_write_events(&db, imported, 1);
    ns_database_execute(&db, "COMMIT");
    return ns_database_close(&db);
}

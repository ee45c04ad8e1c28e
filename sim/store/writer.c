#include "sim/store/writer.h"

#include <stdio.h>

#include "sim/sweep/version.h"

/* Tables are private. The views are public: columns may be added, but never changed. */
static const char SCHEMA[] =
    "CREATE TABLE run (scenario TEXT NOT NULL, version TEXT NOT NULL, build TEXT NOT NULL,"
    " planned_matches INTEGER NOT NULL);"
    "CREATE TABLE maps (map_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, hash TEXT NOT NULL,"
    " geometry TEXT NOT NULL, hazards_known INTEGER NOT NULL, spawns_derived INTEGER NOT NULL,"
    " closed_links INTEGER NOT NULL);"
    "CREATE TABLE warnings (warning_id INTEGER PRIMARY KEY, text TEXT NOT NULL);"
    "CREATE TABLE arms (arm_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);"
    "CREATE TABLE metrics (metric_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,"
    " sense INTEGER NOT NULL);"
    "CREATE TABLE matches (match_id INTEGER PRIMARY KEY, arm_id INTEGER NOT NULL REFERENCES arms,"
    " map_id INTEGER NOT NULL REFERENCES maps, spawn INTEGER NOT NULL, repeat INTEGER NOT NULL,"
    " tier INTEGER, seed INTEGER, bots INTEGER, ticks INTEGER, bot_ticks INTEGER, digest TEXT,"
    " UNIQUE (map_id, spawn, repeat, arm_id));"
    "CREATE TABLE match_values (match_id INTEGER NOT NULL REFERENCES matches,"
    " metric_id INTEGER NOT NULL REFERENCES metrics, value REAL NOT NULL, PRIMARY KEY (match_id,"
    " metric_id)) WITHOUT ROWID;"
    "CREATE TABLE events (event_id INTEGER PRIMARY KEY,"
    " match_id INTEGER NOT NULL REFERENCES matches, time_s REAL NOT NULL, bot INTEGER,"
    " kind TEXT NOT NULL, x REAL, y REAL, z REAL, area INTEGER, cause TEXT, blocker TEXT,"
    " goal_x REAL, goal_y REAL, goal_z REAL, value REAL);"
    "CREATE INDEX events_by_match ON events (match_id);"

    "CREATE VIEW run_list AS SELECT scenario, version, build, planned_matches FROM run;"
    "CREATE VIEW map_list AS SELECT name AS map, hash, geometry, hazards_known, spawns_derived,"
    " closed_links FROM maps;"
    "CREATE VIEW match_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn, repeat,"
    " tier, seed, bots, ticks, bot_ticks, digest FROM matches JOIN arms USING (arm_id)"
    " JOIN maps USING (map_id);"
    "CREATE VIEW metric_list AS SELECT match_id, arms.name AS arm, maps.name AS map, spawn,"
    " repeat, metrics.name AS metric, value,"
    " (hazards_known OR metrics.name <> 'fall_deaths') AS modelled FROM match_values"
    " JOIN matches USING (match_id) JOIN arms USING (arm_id) JOIN maps USING (map_id)"
    " JOIN metrics USING (metric_id);"
    "CREATE VIEW event_list AS SELECT event_id, match_id, arm, map, time_s, bot, kind, x, y, z,"
    " area, cause, blocker, goal_x, goal_y, goal_z, value FROM events"
    " JOIN match_list USING (match_id);";

/* Binds a statement's parameters in order. */
typedef struct Row {
    sqlite3_stmt *statement;
    int column;
} Row;

static void put_integer(Row *row, long long value)
{
    sqlite3_bind_int64(row->statement, ++row->column, value);
}

static void put_text(Row *row, const char *text)
{
    sqlite3_bind_text(row->statement, ++row->column, text, -1, SQLITE_STATIC);
}

static void put_hash(Row *row, unsigned long long hash)
{
    char text[17];
    snprintf(text, sizeof text, "%016llx", hash);
    sqlite3_bind_text(row->statement, ++row->column, text, -1, SQLITE_TRANSIENT);
}

/* A parameter that is passed over is NULL. */
static void put_real_if(Row *row, bool present, double value)
{
    row->column++;
    if (present) {
        sqlite3_bind_double(row->statement, row->column, value);
    }
}

/* In the map's own coordinates, and rounded, which reads better than a float's last digits. */
static void put_position_if(Row *row, bool present, NsFrame frame, NsVec3 point)
{
    const NsVec3 position = ns_frame_from_world(frame, point);
    const double parts = frame.unit_u > 1.0f ? 1e4 : 1e2;
    put_real_if(row, present, round(position.x * parts) / parts);
    put_real_if(row, present, round(position.y * parts) / parts);
    put_real_if(row, present, round(position.z * parts) / parts);
}

static bool has_hurt_volume(const NsMap *map)
{
    bool hurts = false;
    for (int i = 0; i < map->hazards.count; i++) {
        hurts |= map->hazards.items[i].damage_per_s > 0;
    }
    return hurts;
}

static void add_text(NsDatabase *db, sqlite3_stmt *statement, const char *text)
{
    put_text(&(Row){statement, 0}, text);
    ns_database_step(db, statement);
}

static void describe_run(NsDatabase *db, const NsPlan *plan)
{
    char *scenario = ns_json_print(ns_scenario_resolved(plan->scenario));
    Row row = {ns_database_prepare(db, "INSERT INTO run VALUES (?, ?, ?, ?)"), 0};
    put_text(&row, scenario);
    put_text(&row, NS_VERSION);
    put_text(&row, ns_build_hash());
    put_integer(&row, plan->match_count);
    ns_database_step(db, row.statement);
    free(scenario);

    sqlite3_stmt *add_warning = ns_database_prepare(db, "INSERT INTO warnings VALUES (NULL, ?)");
    row.statement = ns_database_prepare(db, "INSERT INTO maps VALUES (NULL, ?, ?, ?, ?, ?, ?)");
    for (int i = 0; i < plan->scenario->maps.count; i++) {
        const NsMap *map = &plan->maps[i];
        row.column = 0;
        put_text(&row, map->name);
        put_hash(&row, map->hash);
        put_text(&row, map->inferred ? "inferred" : "real");
        put_integer(&row, !map->inferred || has_hurt_volume(map));
        put_integer(&row, plan->stages[i].spawns_derived);
        put_integer(&row, map->closed_links);
        ns_database_step(db, row.statement);
        for (int k = 0; k < map->warnings.count; k++) {
            add_text(db, add_warning, map->warnings.items[k]);
        }
        for (int k = 0; k < plan->stages[i].warnings.count; k++) {
            add_text(db, add_warning, plan->stages[i].warnings.items[k]);
        }
    }
    row.statement = ns_database_prepare(db, "INSERT INTO arms VALUES (NULL, ?)");
    for (int i = 0; i < plan->scenario->arms.count; i++) {
        add_text(db, row.statement, plan->scenario->arms.items[i].name);
    }
    row.statement = ns_database_prepare(db, "INSERT INTO metrics VALUES (NULL, ?, ?)");
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        row.column = 0;
        put_text(&row, ns_metric_at(i)->name);
        put_integer(&row, ns_metric_at(i)->sense);
        ns_database_step(db, row.statement);
    }
}

bool ns_writer_begin(NsWriter *writer, const char *path, const NsPlan *plan, NsError *error)
{
    *writer = (NsWriter){.plan = plan};
    NsDatabase *db = &writer->db;
    char stamp[128];
    snprintf(stamp, sizeof stamp, "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d",
             NS_APPLICATION_ID, NS_FORMAT_VERSION);
    ns_database_open(db, path, true, error);
    ns_database_execute(db, stamp);
    ns_database_execute(db, SCHEMA);
    describe_run(db, plan);
    /* The log lets a report read while the run goes on. */
    ns_database_execute(db, "COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    writer->add_match =
        ns_database_prepare(db, "INSERT INTO matches VALUES (?,?,?,?,?,?,?,?,?,?,?)");
    writer->add_value = ns_database_prepare(db, "INSERT INTO match_values VALUES (?, ?, ?)");
    writer->add_event =
        ns_database_prepare(db, "INSERT INTO events VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    return !db->failed;
}

static void add_event(NsWriter *writer, int match_id, const NsStage *stage, const NsEvent *event)
{
    Row row = {writer->add_event, 0};
    put_integer(&row, match_id);
    put_real_if(&row, true, ns_seconds(&stage->profile, event->tick));
    put_integer(&row, event->bot);
    put_text(&row, event->kind);
    put_position_if(&row, true, stage->map->frame, event->position);
    put_real_if(&row, event->has_area, event->area_id);
    put_text(&row, event->cause);
    put_text(&row, event->blocker);
    put_position_if(&row, event->has_goal, stage->map->frame, event->goal);
    put_real_if(&row, event->has_value, event->value);
    ns_database_step(&writer->db, row.statement);
}

static void add_match(NsWriter *writer, int index, const NsOutcome *outcome)
{
    const NsPlannedMatch match = ns_plan_match(writer->plan, index);
    const int match_id = index + 1;
    Row row = {writer->add_match, 0};
    put_integer(&row, match_id);
    put_integer(&row, match.arm + 1);
    put_integer(&row, match.map + 1);
    put_integer(&row, match.spec.spawn);
    put_integer(&row, match.repeat);
    put_integer(&row, match.spec.tier);
    put_integer(&row, (long long)match.spec.seed);
    put_integer(&row, (long long)match.spec.settings->values[NS_SET_BOTS]);
    put_integer(&row, outcome->ticks);
    put_integer(&row, outcome->bot_ticks);
    put_hash(&row, outcome->digest);
    ns_database_step(&writer->db, row.statement);
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        row = (Row){writer->add_value, 0};
        put_integer(&row, match_id);
        put_integer(&row, i + 1);
        put_real_if(&row, true, outcome->metrics[i]);
        ns_database_step(&writer->db, row.statement);
    }
    for (int i = 0; i < outcome->events.count; i++) {
        add_event(writer, match_id, match.spec.stage, &outcome->events.items[i]);
    }
}

bool ns_writer_add(NsWriter *writer, int first, const NsOutcome *outcomes, int count)
{
    ns_database_execute(&writer->db, "BEGIN");
    for (int i = 0; i < count; i++) {
        add_match(writer, first + i, &outcomes[i]);
    }
    ns_database_execute(&writer->db, "COMMIT");
    return !writer->db.failed;
}

bool ns_writer_finish(NsWriter *writer)
{
    /* Back to a single file. A reader that is still attached prevents it, and loses us nothing. */
    if (!writer->db.failed) {
        sqlite3_exec(writer->db.handle, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    }
    return ns_database_close(&writer->db);
}

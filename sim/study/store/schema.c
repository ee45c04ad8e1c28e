#include "sim/study/store/schema.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/study/store/column.h"

/* Tables are private. The views are public: columns may be added, but never changed. */
static const char FORMAT_1[] =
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

/* Later formats only add tables, and each may be empty. */
static const struct {
    int format;
    const char *table;
} ADDED[] = {
    {2, "stopping (looks INTEGER NOT NULL)"},
    {2, "map_frames (map_id INTEGER PRIMARY KEY, unit_u REAL NOT NULL, y_up INTEGER NOT NULL,"
        " agent_height_u REAL NOT NULL)"},
    {2, "arm_meshes (map_id INTEGER NOT NULL, arm_id INTEGER NOT NULL, mesh INTEGER NOT NULL)"},
    {2, "lost_ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, other_mesh INTEGER NOT NULL,"
        " share REAL NOT NULL)"},
    {2, "ground (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, area INTEGER NOT NULL,"
        " corners BLOB NOT NULL)"},
    {3, "routes (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, path_id INTEGER NOT NULL,"
        " points BLOB NOT NULL)"},
    {3, "outlines (map_id INTEGER NOT NULL, kind INTEGER NOT NULL, corners BLOB NOT NULL)"},
    {3, "stages (map_id INTEGER PRIMARY KEY, hash TEXT NOT NULL)"},
    {3, "shard (number INTEGER NOT NULL, count INTEGER NOT NULL)"},
    {3, "plugins (label TEXT NOT NULL, name TEXT NOT NULL, version TEXT NOT NULL,"
        " hash TEXT NOT NULL, file TEXT NOT NULL, kind TEXT NOT NULL, on_foot INTEGER NOT NULL)"},
    {4, "tasks (map_id INTEGER PRIMARY KEY, hash TEXT NOT NULL, made_up_walls INTEGER NOT NULL)"},
    {4, "reach (map_id INTEGER NOT NULL, mesh INTEGER NOT NULL, areas BLOB NOT NULL,"
        " markers BLOB NOT NULL)"},
    {4, "map_origins (map_id INTEGER PRIMARY KEY, x REAL NOT NULL, y REAL NOT NULL,"
        " z REAL NOT NULL, metre_u REAL NOT NULL)"},
    {4, "match_lengths (match_id INTEGER PRIMARY KEY, seconds REAL NOT NULL)"}};

static const char PLUGIN_LIST[] =
    "CREATE VIEW plugin_list AS SELECT label, name, version, hash, file, kind FROM plugins";

static void add_tables_after(NsDatabase *db, long long format, const char *kind)
{
    for (int i = 0; i < NS_COUNT_OF(ADDED); i++) {
        char sql[256];
        snprintf(sql, sizeof sql, "SELECT 1 FROM sqlite_schema WHERE sql = 'CREATE TABLE %s'",
                 ADDED[i].table);
        /* If the version was lowered, an empty table must not hide ours. It does hide a
         * user's own of that name. */
        if (ADDED[i].format > format && !ns_database_integer(db, sql)) {
            snprintf(sql, sizeof sql, "CREATE %s %s", kind, ADDED[i].table);
            ns_database_execute(db, sql);
        }
    }
}

void ns_schema_create(NsDatabase *db, const char *path, NsError *error)
{
    char stamp[128];
    snprintf(
        stamp, sizeof stamp,
        "PRAGMA journal_mode = MEMORY; BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d",
        NS_APPLICATION_ID, NS_FORMAT_VERSION);
    ns_database_open(db, path, true, error);
    ns_database_execute(db, stamp);
    ns_database_execute(db, FORMAT_1);
    add_tables_after(db, 1, "TABLE");
    ns_database_execute(db, PLUGIN_LIST);
}

/* SQLite reads the missing end of a last page as zeros. With a log, the page may be in that. */
static void check_length(NsDatabase *db)
{
    const long long page_bytes =
        ns_database_integer(db, "SELECT page_size FROM pragma_page_size, pragma_journal_mode"
                                " WHERE journal_mode <> 'wal'");
    struct stat status;
    if (page_bytes > 0 && stat(db->path, &status) == 0 &&
        status.st_size < page_bytes * ns_database_integer(db, "PRAGMA page_count")) {
        ns_error_set(db->error, NS_FAULT_INPUT, "%s: byte %lld: the file is cut short", db->path,
                     (long long)status.st_size);
        db->failed = true;
    }
}

void ns_schema_open(NsDatabase *db, const char *path, NsError *error)
{
    *db = (NsDatabase){.path = path, .failed = true};
    if (access(path, R_OK) != 0) {
        ns_error_from_errno(error, path, "open");
        return;
    }
    if (!ns_database_is_ours(path)) {
        ns_error_set(error, NS_FAULT_INPUT, "%s: byte 0: this is not a navsweep results database",
                     path);
        return;
    }
    ns_database_open(db, path, false, error);
    /* One snapshot, as a run may be writing. */
    ns_database_execute(db, "PRAGMA temp_store = MEMORY; BEGIN");
    const long long version = ns_database_integer(db, "PRAGMA user_version");
    if (version < 1) {
        ns_database_refuse(db, "there is no format %lld", version);
    } else if (version <= NS_FORMAT_VERSION) {
        check_length(db);
        add_tables_after(db, version, "TEMP TABLE");
    } else if (!db->failed) {
        ns_error_set(
            error, NS_FAULT_INPUT,
            "%s: has format %lld, but this navsweep reads up to format %d; use a newer one", path,
            version, NS_FORMAT_VERSION);
        db->failed = true;
    }
}

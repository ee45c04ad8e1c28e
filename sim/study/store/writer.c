#include "sim/study/store/writer.h"

#include "sim/study/store/description.h"
#include "sim/study/store/game_values.h"
#include "sim/study/store/results.h"
#include "sim/study/store/row.h"
#include "sim/study/store/schema.h"

typedef struct Position {
    double x, y, z;
} Position;

/* In the map's own coordinates, and rounded, which reads better than a float's last digits. */
static Position position_of(NsFrame frame, NsVec3 point)
{
    const NsCoordinates at = ns_frame_rounded(frame, point, frame.unit_u > 1.0f ? 1e4 : 1e2);
    return (Position){at.axes[0], at.axes[1], at.axes[2]};
}

static bool make_ready(NsWriter *writer)
{
    NsDatabase *db = &writer->db;
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        if (ns_metric_is_measured(i, &writer->study->scenario->settings)) {
            writer->metrics[writer->metric_count++] = i;
        }
    }
    writer->add_match =
        ns_database_prepare(db, "INSERT INTO matches VALUES (?,?,?,?,?,?,?,?,?,?,?)");
    writer->add_value = ns_database_prepare(db, "INSERT INTO match_values VALUES (?, ?, ?)");
    writer->add_event =
        ns_database_prepare(db, "INSERT INTO events VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    return !db->failed;
}

bool ns_writer_begin(NsWriter *writer, const char *path, const NsStudy *study, NsError *error)
{
    *writer = (NsWriter){.study = study};
    ns_schema_create(&writer->db, path, error);
    ns_description_write(&writer->db, study);
    return make_ready(writer);
}

bool ns_writer_reopen(NsWriter *writer, const char *path, const NsStudy *study, NsError *error)
{
    *writer = (NsWriter){.study = study};
    ns_database_open(&writer->db, path, true, error);
    return make_ready(writer);
}

NsPending ns_writer_pending(NsWriter *writer)
{
    NsPending pending = ns_pending_make(writer->study);
    sqlite3_stmt *row = ns_database_prepare(&writer->db, "SELECT match_id - 1 FROM matches");
    while (ns_database_step(&writer->db, row)) {
        ns_pending_remove(&pending, sqlite3_column_int64(row, 0));
    }
    return pending;
}

static void enter_transaction(NsDatabase *db)
{
    if (!db->failed && sqlite3_get_autocommit(db->handle)) {
        ns_database_execute(db, "BEGIN IMMEDIATE");
    }
}

static void add_event(NsWriter *writer, int match_id, const NsStage *stage, const NsEvent *event)
{
    const Position at = position_of(stage->map->frame, event->position);
    const Position goal =
        event->has_goal ? position_of(stage->map->frame, event->goal) : (Position){NAN, NAN, NAN};
    NS_STEP(&writer->db, writer->add_event, NS_INT(match_id),
            NS_REAL(ns_seconds(&stage->profile, event->tick)), NS_INT(event->bot),
            NS_TEXT(event->kind), NS_REAL(at.x), NS_REAL(at.y), NS_REAL(at.z),
            NS_REAL(event->has_area ? (double)event->area_id : NAN), NS_TEXT(event->cause),
            NS_TEXT(event->blocker), NS_REAL(goal.x), NS_REAL(goal.y), NS_REAL(goal.z),
            NS_REAL(event->has_value ? event->value : NAN));
}

bool ns_writer_add(NsWriter *writer, int index, const NsOutcome *outcome)
{
    NsDatabase *db = &writer->db;
    const NsStudyMatch match = ns_study_match(writer->study, index);
    const int match_id = index + 1;
    enter_transaction(db);
    NS_STEP(db, writer->add_match, NS_INT(match_id), NS_INT(match.arm + 1), NS_INT(match.map + 1),
            NS_INT(match.spec.spawn), NS_INT(match.repeat), NS_INT(match.spec.tier),
            NS_INT(match.spec.seed), NS_INT(match.spec.settings->values[NS_SET_BOTS]),
            NS_INT(outcome->ticks), NS_INT(outcome->bot_ticks), NS_HASH(outcome->digest));
    for (int i = 0; i < writer->metric_count; i++) {
        NS_STEP(db, writer->add_value, NS_INT(match_id), NS_INT(i + 1),
                NS_REAL(outcome->metrics[writer->metrics[i]]));
    }
    for (int i = 0; i < outcome->events.count; i++) {
        add_event(writer, match_id, match.spec.stage, &outcome->events.items[i]);
    }
    return !db->failed;
}

bool ns_writer_add_logged(NsWriter *writer, int index, const NsImported *log, int failed_tries,
                          uint64_t digest)
{
    NsDatabase *db = &writer->db;
    const NsStudyMatch match = ns_study_match(writer->study, index);
    const NsLoggedMatch *logged = log->matches.items[0];
    const NsSqlValue none = NS_REAL(NAN);
    enter_transaction(db);
    NS_STEP(db, writer->add_match, NS_INT(index + 1), NS_INT(match.arm + 1), NS_INT(match.map + 1),
            NS_INT(match.spec.spawn), NS_INT(match.repeat),
            logged->tier >= 0 ? NS_INT(logged->tier) : none, NS_INT(match.spec.seed),
            NS_INT(logged->bots >= 0 ? logged->bots : match.spec.settings->values[NS_SET_BOTS]),
            none, none, digest != 0 ? NS_HASH(digest) : none);
    int count = log->metrics.count;
    NsMetric *metrics = NS_NEW(NsMetric, count + 1);
    double *values = NS_NEW(double, count + 1);
    for (int i = 0; i < count; i++) {
        metrics[i] = log->metrics.items[i];
        values[i] = logged->values[i];
    }
    metrics[count] = (NsMetric){NS_FAILED_TRIES, NS_NEUTRAL, NULL};
    values[count] = failed_tries;
    ns_game_values_write(db, index + 1, metrics, values, count + (failed_tries > 0));
    free(values);
    free(metrics);
    ns_imported_write_events(db, log, index + 1);
    return ns_writer_commit(writer);
}

bool ns_writer_resize(NsWriter *writer, int looks)
{
    NsDatabase *db = &writer->db;
    char *scenario = ns_json_print(ns_scenario_resolved(writer->study->scenario));
    enter_transaction(db);
    ns_database_execute(db, "DELETE FROM stopping");
    NS_EXECUTE(db, "UPDATE run SET scenario = ?, planned_matches = ?", NS_TEXT(scenario),
               NS_INT(writer->study->match_count));
    NS_EXECUTE(db, "INSERT INTO stopping VALUES (?)", NS_INT(looks));
    free(scenario);
    return !db->failed;
}

bool ns_writer_commit(NsWriter *writer)
{
    if (!writer->db.failed && !sqlite3_get_autocommit(writer->db.handle)) {
        ns_database_execute(&writer->db, "COMMIT");
    }
    return !writer->db.failed;
}

bool ns_writer_finish(NsWriter *writer)
{
    ns_writer_commit(writer);
    return ns_database_close(&writer->db);
}

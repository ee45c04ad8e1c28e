#include "sim/study/store/game_values.h"

#include "nav/base/names.h"
#include "sim/study/store/row.h"

/* The metrics that are no counts of events, so that a log without one has not shown a zero. */
static const char *const MEASURES[] = {
    "lost_s",           "progress_ratio", "bot_minutes", "recoveries",
    "mean_deviation_u", "laps",           "mean_lap_s",  NULL};

#define ADD_ZEROS "INSERT OR IGNORE INTO match_values SELECT ?, metric_id, 0 FROM metrics"

static void refuse(NsDatabase *db, int match_id, const char *metric, bool has_it)
{
    if (!db->failed) {
        ns_error_set(
            db->error, NS_FAULT_INPUT,
            "%s: match %d is not stored, as its log gives %s%s, and those of the matches "
            "before it %s. Have every arm log the same things, such as positions, in every "
            "match",
            db->path, match_id, has_it ? "" : "no ", metric, has_it ? "do not" : "do");
    }
    db->failed = true;
}

void ns_game_values_write(NsDatabase *db, int match_id, const NsMetric *metrics,
                          const double *values, int count)
{
    for (int i = 0; i < count && !db->failed; i++) {
        const NsSqlValue name = NS_TEXT(metrics[i].name);
        NS_EXECUTE(db, "INSERT OR IGNORE INTO metrics VALUES (NULL, ?, ?)", name,
                   NS_INT(metrics[i].sense));
        if (sqlite3_changes(db->handle) > 0) {
            NS_EXECUTE(
                db,
                "INSERT INTO match_values SELECT match_id, metric_id, 0 FROM matches, metrics"
                " WHERE name = ? AND match_id <> ?",
                name, NS_INT(match_id));
            if (sqlite3_changes(db->handle) > 0 && ns_name_index(MEASURES, metrics[i].name) >= 0) {
                refuse(db, match_id, metrics[i].name, true);
            }
        }
        NS_EXECUTE(db,
                   "INSERT INTO match_values SELECT ?, metric_id, ? FROM metrics WHERE name = ?",
                   NS_INT(match_id), NS_REAL(values[i]), name);
    }
    for (const char *const *measure = MEASURES; *measure != NULL && !db->failed; measure++) {
        NS_EXECUTE(db, ADD_ZEROS " WHERE name = ?", NS_INT(match_id), NS_TEXT(*measure));
        if (sqlite3_changes(db->handle) > 0) {
            refuse(db, match_id, *measure, false);
        }
    }
    NS_EXECUTE(db, ADD_ZEROS, NS_INT(match_id));
}

#include "sim/store/writer.h"

#include <stdio.h>

#include "sim/mode/mode.h"
#include "sim/store/ground.h"
#include "sim/store/outline.h"
#include "sim/store/plugins.h"
#include "sim/store/results.h"
#include "sim/store/row.h"
#include "sim/store/schema.h"
#include "sim/store/track_plan.h"
#include "sim/sweep/version.h"

static void put_hash(NsRow *row, unsigned long long hash)
{
    char text[17];
    snprintf(text, sizeof text, "%016llx", hash);
    sqlite3_bind_text(row->statement, ++row->column, text, -1, SQLITE_TRANSIENT);
}

/* In the map's own coordinates, and rounded, which reads better than a float's last digits. */
static void put_position_if(NsRow *row, bool present, NsFrame frame, NsVec3 point)
{
    const NsVec3 position = ns_frame_from_world(frame, point);
    const double parts = frame.unit_u > 1.0f ? 1e4 : 1e2;
    ns_put_real_if(row, present, round(position.x * parts) / parts);
    ns_put_real_if(row, present, round(position.y * parts) / parts);
    ns_put_real_if(row, present, round(position.z * parts) / parts);
}

static void add_text(NsDatabase *db, sqlite3_stmt *statement, const char *text)
{
    ns_put_text(&(NsRow){statement, 0}, text);
    ns_database_step(db, statement);
}

static void describe_run(NsWriter *writer)
{
    NsDatabase *db = &writer->db;
    const NsPlan *plan = writer->plan;
    char *scenario = ns_json_print(ns_scenario_resolved(plan->scenario));
    NsRow row = {ns_database_prepare(db, "INSERT INTO run VALUES (?, ?, ?, ?)"), 0};
    ns_put_text(&row, scenario);
    ns_put_text(&row, NS_VERSION);
    ns_put_text(&row, ns_build_hash());
    ns_put_integer(&row, plan->match_count);
    ns_database_step(db, row.statement);
    free(scenario);

    sqlite3_stmt *add_warning = ns_database_prepare(db, "INSERT INTO warnings VALUES (NULL, ?)");
    row.statement = ns_database_prepare(db, "INSERT INTO maps VALUES (NULL, ?, ?, ?, ?, ?, ?)");
    for (int i = 0; i < plan->scenario->maps.count; i++) {
        const NsMap *map = &plan->maps[i];
        row.column = 0;
        ns_put_text(&row, map->name);
        put_hash(&row, map->hash);
        ns_put_text(&row, map->inferred ? "inferred" : "real");
        ns_put_integer(&row, ns_hazards_are_known(map));
        ns_put_integer(&row, plan->stages[i].spawns_derived);
        ns_put_integer(&row, map->closed_links);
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
        if (!ns_metric_is_measured(i, &plan->scenario->settings)) {
            continue;
        }
        writer->metrics[writer->metric_count++] = i;
        row.column = 0;
        ns_put_text(&row, ns_metric_at(i)->name);
        ns_put_integer(&row, ns_metric_at(i)->sense);
        ns_database_step(db, row.statement);
    }
}

static void add_loss(NsDatabase *db, NsRow *row, int map_id, int mesh, int other, double share)
{
    if (share > 0) {
        ns_put_integer(row, map_id);
        ns_put_integer(row, mesh);
        ns_put_integer(row, other);
        ns_put_real_if(row, true, share);
        ns_row_add(db, row);
    }
}

static void describe_lost_ground(NsDatabase *db, int map_id, const NsStage *stage)
{
    const int meshes = ns_map_mesh_count(stage->map);
    NsRow row = {ns_database_prepare(db, "INSERT INTO lost_ground VALUES (?, ?, ?, ?)"), 0};
    add_loss(db, &row, map_id, NS_ON_FOOT, 0, ns_stage_share_off_foot(stage));
    for (int mesh = 0; mesh < meshes; mesh++) {
        for (int other = 0; other < meshes; other++) {
            if (mesh != other) {
                add_loss(db, &row, map_id, mesh, other, ns_stage_share_lost(stage, other, mesh));
            }
        }
    }
}

static void describe_meshes(NsDatabase *db, const NsPlan *plan)
{
    const int arms = plan->scenario->arms.count;
    NsRow row = {ns_database_prepare(db, "INSERT INTO arm_meshes VALUES (?, ?, ?)"), 0};
    for (int map = 0; map < plan->scenario->maps.count; map++) {
        ns_ground_write(db, map + 1, &plan->maps[map], &plan->stages[map].profile.agent);
        if (ns_mode_of(&plan->scenario->settings)->drives) {
            const NsCourse *courses = plan->stages[map].courses;
            ns_track_plan_write(db, map + 1, &plan->maps[map], courses,
                                courses != NULL ? 1 + plan->maps[map].track.other_nodes.count : 0);
        } else {
            describe_lost_ground(db, map + 1, &plan->stages[map]);
        }
        for (int arm = 0; arm < arms; arm++) {
            ns_put_integer(&row, map + 1);
            ns_put_integer(&row, arm + 1);
            ns_put_integer(&row, plan->meshes[map * arms + arm]);
            ns_row_add(db, &row);
        }
    }
}

bool ns_writer_begin(NsWriter *writer, const char *path, const NsPlan *plan, NsError *error)
{
    *writer = (NsWriter){.plan = plan};
    NsDatabase *db = &writer->db;
    ns_schema_create(db, path, error);
    describe_run(writer);
    describe_meshes(db, plan);
    ns_plugin_records_write(db);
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
    NsRow row = {writer->add_event, 0};
    ns_put_integer(&row, match_id);
    ns_put_real_if(&row, true, ns_seconds(&stage->profile, event->tick));
    ns_put_integer(&row, event->bot);
    ns_put_text(&row, event->kind);
    put_position_if(&row, true, stage->map->frame, event->position);
    ns_put_real_if(&row, event->has_area, event->area_id);
    ns_put_text(&row, event->cause);
    ns_put_text(&row, event->blocker);
    put_position_if(&row, event->has_goal, stage->map->frame, event->goal);
    ns_put_real_if(&row, event->has_value, event->value);
    ns_database_step(&writer->db, row.statement);
}

static void add_match(NsWriter *writer, int index, const NsOutcome *outcome)
{
    const NsPlannedMatch match = ns_plan_match(writer->plan, index);
    const int match_id = index + 1;
    NsRow row = {writer->add_match, 0};
    ns_put_integer(&row, match_id);
    ns_put_integer(&row, match.arm + 1);
    ns_put_integer(&row, match.map + 1);
    ns_put_integer(&row, match.spec.spawn);
    ns_put_integer(&row, match.repeat);
    ns_put_integer(&row, match.spec.tier);
    ns_put_integer(&row, (long long)match.spec.seed);
    ns_put_integer(&row, (long long)match.spec.settings->values[NS_SET_BOTS]);
    ns_put_integer(&row, outcome->ticks);
    ns_put_integer(&row, outcome->bot_ticks);
    put_hash(&row, outcome->digest);
    ns_database_step(&writer->db, row.statement);
    for (int i = 0; i < writer->metric_count; i++) {
        row = (NsRow){writer->add_value, 0};
        ns_put_integer(&row, match_id);
        ns_put_integer(&row, i + 1);
        ns_put_real_if(&row, true, outcome->metrics[writer->metrics[i]]);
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

bool ns_writer_replan(NsWriter *writer, int looks)
{
    NsDatabase *db = &writer->db;
    char *scenario = ns_json_print(ns_scenario_resolved(writer->plan->scenario));
    ns_database_execute(db, "BEGIN; DELETE FROM stopping");
    NsRow row = {ns_database_prepare(db, "UPDATE run SET scenario = ?, planned_matches = ?"), 0};
    ns_put_text(&row, scenario);
    ns_put_integer(&row, writer->plan->match_count);
    ns_row_add(db, &row);
    row.statement = ns_database_prepare(db, "INSERT INTO stopping VALUES (?)");
    ns_put_integer(&row, looks);
    ns_row_add(db, &row);
    ns_database_execute(db, "COMMIT");
    free(scenario);
    return !db->failed;
}

bool ns_writer_finish(NsWriter *writer)
{
    /* Back to a single file. A reader that is still attached prevents it, and loses us nothing. */
    if (!writer->db.failed) {
        sqlite3_exec(writer->db.handle, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    }
    return ns_database_close(&writer->db);
}

#include "sim/study/store/ground.h"

#include <string.h>

#include "sim/study/arms.h"
#include "sim/study/store/column.h"
#include "sim/study/store/row.h"
#include "sim/study/store/task.h"

void ns_ground_write(NsDatabase *db, int map_id, const NsMap *map, const NsAgent *agent)
{
    NS_EXECUTE(db, "INSERT INTO map_frames VALUES (?, ?, ?, ?)", NS_INT(map_id),
               NS_REAL(map->frame.unit_u), NS_INT(map->frame.y_up), NS_REAL(agent->height_u));
    const NsVec3 origin = map->frame.origin;
    NS_EXECUTE(db, "INSERT INTO map_origins VALUES (?, ?, ?, ?, ?)", NS_INT(map_id),
               NS_REAL(origin.x), NS_REAL(origin.y), NS_REAL(origin.z),
               NS_REAL(map->frame.metre_u));
    sqlite3_stmt *row = ns_database_prepare(db, "INSERT INTO ground VALUES (?, ?, ?, ?)");
    for (int mesh = 0; mesh < ns_map_mesh_count(map); mesh++) {
        for (int i = 0; i < ns_map_mesh(map, mesh)->areas.count; i++) {
            const NsArea *area = ns_mesh_area(ns_map_mesh(map, mesh), i);
            NS_STEP(db, row, NS_INT(map_id), NS_INT(mesh), NS_INT(area->id),
                    NS_BLOB(area->corners, area->corner_count));
        }
    }
    if (map->mesh.areas.count > 0) {
        ns_stored_features_write(db, map_id, map, NULL);
    }
}

static void load_frames(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT map_id, unit_u, y_up, agent_height_u FROM map_frames");
    while (ns_database_step(db, row)) {
        NsResultMap *map = &results->maps.items[ns_column_index(db, row, 0, results->maps.count)];
        map->frame.unit_u = (float)ns_column_real(db, row, 1, 1e-12, 1e12);
        map->frame.y_up = ns_column_int(db, row, 2, 0, 1);
        map->agent_height_u = (float)ns_column_real(db, row, 3, 1, 1000);
    }
    row = ns_database_prepare(db, "SELECT map_id, x, y, z, metre_u FROM map_origins");
    while (ns_database_step(db, row)) {
        NsFrame *frame =
            &results->maps.items[ns_column_index(db, row, 0, results->maps.count)].frame;
        frame->origin.x = (float)ns_column_real(db, row, 1, -1e12, 1e12);
        frame->origin.y = (float)ns_column_real(db, row, 2, -1e12, 1e12);
        frame->origin.z = (float)ns_column_real(db, row, 3, -1e12, 1e12);
        frame->metre_u = (float)ns_column_real(db, row, 4, 0, 1e12);
    }
}

static void load_meshes(NsResults *results, NsDatabase *db)
{
    for (int map = 0; map < results->maps.count; map++) {
        results->maps.items[map].grounds =
            NS_ARENA_NEW(&results->arena, NsGround, results->arms.count);
    }
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT map_id, arm_id, mesh FROM arm_meshes");
    while (ns_database_step(db, row)) {
        NsResultMap *map = &results->maps.items[ns_column_index(db, row, 0, results->maps.count)];
        const int arm = ns_column_index(db, row, 1, results->arms.count);
        map->grounds[arm].mesh = ns_column_int(db, row, 2, 0, NS_ARMS_MAX);
    }
    if (ns_database_integer(db, "SELECT (SELECT count(*) FROM map_frames, arms) <> count(*)"
                                " FROM (SELECT DISTINCT map_id, arm_id FROM arm_meshes)")) {
        ns_database_refuse(db, "map_frames or arm_meshes lacks a row");
    }
    row = ns_database_prepare(db, "SELECT map_id, mesh, other_mesh, share FROM lost_ground");
    while (ns_database_step(db, row)) {
        const NsLostGround lost = {ns_column_index(db, row, 0, results->maps.count),
                                   ns_column_int(db, row, 1, NS_ON_FOOT, NS_ARMS_MAX),
                                   ns_column_int(db, row, 2, 0, NS_ARMS_MAX),
                                   ns_column_real(db, row, 3, 0, 1.001)};
        NS_PUSH(results->lost_ground, lost);
    }
}

static NsArea read_area(NsDatabase *db, sqlite3_stmt *row)
{
    const uint32_t id = (uint32_t)ns_column_whole(db, row, 0, 0, UINT32_MAX);
    NsArena scratch = {0};
    int count = 0;
    const NsVec3 *corners = ns_column_points(db, row, 1, &scratch, sizeof(NsVec3), &count);
    if (count < 3 || count > NS_AREA_CORNERS_MAX) {
        ns_column_refuse(db, row, 1);
    }
    const NsArea area = db->failed ? (NsArea){0} : ns_area_make(id, corners, count);
    ns_arena_free(&scratch);
    return area;
}

static void load_outlines(NsResults *results, NsDatabase *db, int map, NsGround *ground)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT area, corners FROM ground WHERE map_id = ? AND mesh = ? ORDER BY rowid");
    sqlite3_bind_int(row, 1, map + 1);
    sqlite3_bind_int(row, 2, ground->mesh);
    NS_LIST(NsArea) areas = {0};
    while (ns_database_step(db, row)) {
        NS_PUSH(areas, read_area(db, row));
    }
    ground->areas = ns_arena_keep(&results->arena, areas.items);
    ground->area_count = areas.count;
    ns_stored_track_load(db, map + 1, &results->arena, ground);
}

void ns_ground_load(NsResults *results, NsDatabase *db, bool outlines)
{
    load_frames(results, db);
    load_meshes(results, db);
    ns_tasks_load(results, db);
    for (int map = 0; map < results->maps.count && outlines; map++) {
        NsGround *grounds = results->maps.items[map].grounds;
        for (int arm = 0; arm < results->arms.count; arm++) {
            int first = 0;
            while (first < arm && grounds[first].mesh != grounds[arm].mesh) {
                first++;
            }
            if (first == arm) {
                load_outlines(results, db, map, &grounds[arm]);
            }
            grounds[arm] = grounds[first];
        }
    }
}

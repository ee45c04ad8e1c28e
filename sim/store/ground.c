#include "sim/store/ground.h"

#include <string.h>

#include "sim/store/row.h"
#include "sim/store/track_plan.h"

void ns_ground_write(NsDatabase *db, int map_id, const NsMap *map, const NsAgent *agent)
{
    NsRow row = {ns_database_prepare(db, "INSERT INTO map_frames VALUES (?, ?, ?, ?)"), 0};
    ns_put_integer(&row, map_id);
    ns_put_real_if(&row, true, map->frame.unit_u);
    ns_put_integer(&row, map->frame.y_up);
    ns_put_real_if(&row, true, agent->height_u);
    ns_row_add(db, &row);
    row.statement = ns_database_prepare(db, "INSERT INTO ground VALUES (?, ?, ?, ?)");
    for (int mesh = 0; mesh < ns_map_mesh_count(map); mesh++) {
        for (int i = 0; i < ns_map_mesh(map, mesh)->areas.count; i++) {
            const NsArea *area = ns_mesh_area(ns_map_mesh(map, mesh), i);
            ns_put_integer(&row, map_id);
            ns_put_integer(&row, mesh);
            ns_put_integer(&row, area->id);
            ns_put_blob(&row, area->corners, area->corner_count * (int)sizeof(NsVec3));
            ns_row_add(db, &row);
        }
    }
}

static NsResultMap *map_at(NsResults *results, sqlite3_stmt *row)
{
    const int id = sqlite3_column_int(row, 0);
    return id >= 1 && id <= results->maps.count ? &results->maps.items[id - 1] : NULL;
}

static bool load_frames(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT map_id, unit_u, y_up, agent_height_u FROM map_frames"
                                " WHERE unit_u BETWEEN 1e-12 AND 1e12"
                                " AND agent_height_u BETWEEN 1 AND 1000");
    while (ns_database_step(db, row)) {
        NsResultMap *map = map_at(results, row);
        if (map == NULL) {
            return false;
        }
        map->frame = (NsFrame){(float)sqlite3_column_double(row, 1), sqlite3_column_int(row, 2)};
        map->agent_height_u = (float)sqlite3_column_double(row, 3);
    }
    return true;
}

static bool load_meshes(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT map_id, arm_id, mesh FROM arm_meshes");
    while (ns_database_step(db, row)) {
        NsResultMap *map = map_at(results, row);
        const int arm = sqlite3_column_int(row, 1);
        if (map == NULL || arm < 1 || arm > results->arms.count) {
            return false;
        }
        map->grounds[arm - 1].mesh = sqlite3_column_int(row, 2);
    }
    return true;
}

static bool read_area(sqlite3_stmt *row, NsArea *area)
{
    NsVec3 corners[NS_AREA_CORNERS_MAX];
    const void *blob = sqlite3_column_blob(row, 1);
    const int count = sqlite3_column_bytes(row, 1) / (int)sizeof(NsVec3);
    bool ok = count >= 3 && count <= NS_AREA_CORNERS_MAX;
    if (ok) {
        memcpy(corners, blob, (size_t)count * sizeof(NsVec3));
    }
    for (int i = 0; i < count && ok; i++) {
        ok = ns_in_range(ns_scale(corners[i], 0.5f));
    }
    if (ok) {
        *area = ns_area_make((uint32_t)sqlite3_column_int64(row, 0), corners, count);
    }
    return ok;
}

static bool load_outlines(NsResults *results, NsDatabase *db, int map, NsGround *ground)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT area, corners, count(*) OVER () FROM ground WHERE map_id = ? AND mesh = ?"
            " ORDER BY rowid");
    sqlite3_bind_int(row, 1, map + 1);
    sqlite3_bind_int(row, 2, ground->mesh);
    NsArea *areas = NULL;
    while (ns_database_step(db, row)) {
        if (areas == NULL) {
            ground->areas = areas =
                NS_ARENA_NEW(&results->arena, NsArea, sqlite3_column_int(row, 2));
        }
        if (!read_area(row, &areas[ground->area_count++])) {
            return false;
        }
    }
    return true;
}

bool ns_ground_load(NsResults *results, NsDatabase *db, bool outlines)
{
    bool ok = load_frames(results, db) && load_meshes(results, db);
    sqlite3_stmt *row =
        ns_database_prepare(db, "SELECT map_id - 1, mesh, other_mesh FROM lost_ground");
    while (ns_database_step(db, row)) {
        const NsLostGround lost = {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                                   sqlite3_column_int(row, 2)};
        NS_PUSH(results->lost_ground, lost);
    }
    for (int map = 0; map < results->maps.count && outlines; map++) {
        NsGround *grounds = results->maps.items[map].grounds;
        for (int arm = 0; arm < results->arms.count && ok; arm++) {
            int first = 0;
            while (first < arm && grounds[first].mesh != grounds[arm].mesh) {
                first++;
            }
            ok = first < arm || (load_outlines(results, db, map, &grounds[arm]) &&
                                 ns_track_plan_load(db, map + 1, &results->arena, &grounds[arm]));
            grounds[arm] = grounds[first];
        }
    }
    return ok;
}

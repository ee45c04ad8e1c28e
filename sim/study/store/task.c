#include "sim/study/store/task.h"

#include "nav/base/hash.h"
#include "nav/base/json.h"
#include "nav/base/names.h"
#include "sim/core/mode.h"
#include "sim/core/scene/profiles.h"
#include "sim/core/settings/core.h"
#include "sim/study/arms.h"
#include "sim/study/store/column.h"
#include "sim/study/store/row.h"

static uint64_t hash_points(uint64_t hash, const NsPointList *points, int count_max)
{
    for (int i = 0; i < points->count && i < count_max; i++) {
        hash = ns_hash_vec(hash, points->items[i]);
    }
    return ns_hash_word(hash, 0);
}

/* Asking for more derived spawns moves none of the first. */
uint64_t ns_task_hash(const NsStage *stage, const NsSettings *settings)
{
    uint64_t hash = hash_points(0, &stage->spawns,
                                stage->spawns_derived ? NS_DERIVED_SPAWNS : stage->spawns.count);
    if (!ns_mode_of(settings)->has_combat) {
        hash = hash_points(hash, &stage->goals, stage->goals.count);
    } else {
        hash = hash_points(hash, &stage->player_spawns, stage->player_spawns.count);
        for (int team = 0; team < NS_TEAM_COUNT; team++) {
            hash = hash_points(hash, &stage->bases[team], stage->bases[team].count);
        }
        for (int i = 0; i < stage->captures.count; i++) {
            hash = ns_hash_vec(hash, stage->captures.items[i].position);
        }
    }
    for (int i = stage->scattered_from; i < stage->props.count; i++) {
        hash = ns_hash_vec(hash, stage->props.items[i].position);
    }
    for (int i = 0; stage->courses != NULL && i < stage->courses->checkpoint_count; i++) {
        hash = ns_hash_vec(hash, ns_box_centre(stage->courses->checkpoints[i].volume.bounds));
    }
    return hash;
}

static void write_reach(NsDatabase *db, int map_id, const NsStage *stage, int index)
{
    const NsMesh *mesh = ns_map_mesh(stage->map, index);
    uint8_t *areas = NS_NEW(uint8_t, mesh->areas.count + 1);
    uint8_t *markers = NS_NEW(uint8_t, stage->markers.count + 1);
    for (int i = 0; i < mesh->areas.count; i++) {
        areas[i] = stage->reach[index][i] != NS_REACH_INSIDE               ? NS_STORED_UNREACHED
                   : ns_stage_centre_is_open(stage, ns_mesh_area(mesh, i)) ? NS_STORED_OPEN
                                                                           : NS_STORED_COVERED;
    }
    for (int i = 0; i < stage->markers.count; i++) {
        markers[i] = ns_stage_marker_is_usable(stage, index, &stage->markers.items[i]);
    }
    NS_EXECUTE(db, "INSERT INTO reach VALUES (?, ?, ?, ?)", NS_INT(map_id), NS_INT(index),
               NS_BLOB(areas, mesh->areas.count), NS_BLOB(markers, stage->markers.count));
    free(markers);
    free(areas);
}

void ns_task_write(NsDatabase *db, int map_id, const NsStage *stage, const NsSettings *settings)
{
    NS_EXECUTE(db, "INSERT INTO tasks VALUES (?, ?, ?)", NS_INT(map_id),
               NS_HASH(ns_task_hash(stage, settings)), NS_INT(stage->map->has_made_up_walls));
    for (int i = 0; i < ns_map_mesh_count(stage->map); i++) {
        write_reach(db, map_id, stage, i);
    }
}

static NsBytes read_bytes(NsArena *arena, sqlite3_stmt *row, int column)
{
    const void *stored = sqlite3_column_blob(row, column);
    const int count = sqlite3_column_bytes(row, column);
    return count > 0 ? (NsBytes){memcpy(NS_ARENA_NEW(arena, uint8_t, count), stored, (size_t)count),
                                 count}
                     : (NsBytes){0};
}

static void load_reach(NsResults *results, NsDatabase *db)
{
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT map_id, mesh, areas, markers FROM reach");
    while (ns_database_step(db, row)) {
        NsResultMap *map = &results->maps.items[ns_column_index(db, row, 0, results->maps.count)];
        const int mesh = ns_column_int(db, row, 1, 0, NS_ARMS_MAX);
        const NsBytes areas = read_bytes(&results->arena, row, 2);
        const NsBytes markers = read_bytes(&results->arena, row, 3);
        for (int arm = 0; arm < results->arms.count; arm++) {
            if (map->grounds[arm].mesh == mesh) {
                map->grounds[arm].reach = areas;
                map->grounds[arm].usable_markers = markers;
            }
        }
    }
}

void ns_tasks_load(NsResults *results, NsDatabase *db)
{
    /* Before format 4, only the profile tells a flat mesh, which is its own geometry. */
    const char *profile = ns_profile_built_in_name(ns_json_get(results->scenario, "profile"));
    const bool is_flat = profile != NULL && ns_name_index(NS_NAMES("menge", "grid"), profile) >= 0;
    for (int i = 0; i < results->maps.count; i++) {
        NsResultMap *map = &results->maps.items[i];
        const cJSON *entry = cJSON_GetArrayItem(ns_json_get(results->scenario, "maps"), i);
        const char *geometry = cJSON_GetStringValue(ns_json_get(entry, "geometry"));
        map->has_made_up_walls = map->inferred && !is_flat;
        map->inference_was_asked = geometry != NULL && strcmp(geometry, NS_GEOMETRY_INFERRED) == 0;
    }
    sqlite3_stmt *row = ns_database_prepare(db, "SELECT map_id, hash, made_up_walls FROM tasks");
    while (ns_database_step(db, row)) {
        NsResultMap *map = &results->maps.items[ns_column_index(db, row, 0, results->maps.count)];
        map->task_hash = ns_column_text(&results->arena, row, 1);
        map->has_made_up_walls = ns_column_int(db, row, 2, 0, 1) && !results->from_game;
    }
    load_reach(results, db);
}

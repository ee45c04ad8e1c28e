#include "sim/study/store/description.h"

#include "nav/base/hash.h"
#include "sim/core/mode.h"
#include "sim/core/version.h"
#include "sim/study/store/ground.h"
#include "sim/study/store/outline.h"
#include "sim/study/store/plugins.h"
#include "sim/study/store/results.h"
#include "sim/study/store/row.h"
#include "sim/study/store/task.h"
#include "sim/study/unread_map.h"

/* Arms shape the ground that all of them play on, which the hash of a map's files cannot show. */
static uint64_t hash_stage(const NsStage *stage)
{
    uint64_t hash = 0;
    for (int mesh = 0; mesh < ns_map_mesh_count(stage->map); mesh++) {
        const NsMesh *areas = ns_map_mesh(stage->map, mesh);
        hash = ns_hash_word(hash, (uint64_t)areas->areas.count);
        for (int i = 0; i < areas->areas.count; i++) {
            hash = ns_hash_vec(hash, ns_mesh_area(areas, i)->centre);
            hash = ns_hash_word(hash, (uint64_t)stage->reach[mesh][i]);
        }
    }
    return hash;
}

void ns_description_write_run(NsDatabase *db, const char *scenario, int planned_matches,
                              NsShard shard)
{
    NS_EXECUTE(db, "INSERT INTO run VALUES (?, ?, ?, ?)", NS_TEXT(scenario), NS_TEXT(NS_VERSION),
               NS_TEXT(ns_build_hash()), NS_INT(planned_matches));
    NS_EXECUTE(db, "INSERT INTO shard VALUES (?, ?)", NS_INT(shard.number), NS_INT(shard.count));
}

void ns_description_write_warnings(NsDatabase *db, const char *const *warnings, int count)
{
    for (int i = 0; i < count; i++) {
        NS_EXECUTE(db, "INSERT INTO warnings VALUES (NULL, ?)", NS_TEXT(warnings[i]));
    }
}

static void describe_run(NsDatabase *db, const NsStudy *study)
{
    char *scenario = ns_json_print(ns_scenario_resolved(study->scenario));
    ns_description_write_run(db, scenario, study->match_count, study->shard);
    free(scenario);
    ns_database_execute(db, "INSERT INTO stopping VALUES (1)");
    for (int i = 0; i < study->scenario->arms.count; i++) {
        NS_EXECUTE(db, "INSERT INTO arms VALUES (NULL, ?)",
                   NS_TEXT(study->scenario->arms.items[i].name));
    }
    for (int i = 0; ns_metric_at(i) != NULL && !study->scenario->has_runners; i++) {
        if (ns_metric_is_measured(i, &study->scenario->settings)) {
            NS_EXECUTE(db, "INSERT INTO metrics VALUES (NULL, ?, ?)",
                       NS_TEXT(ns_metric_at(i)->name), NS_INT(ns_metric_at(i)->sense));
        }
    }
}

static void add_loss(NsDatabase *db, int map_id, int mesh, int other, double share)
{
    if (share > 0) {
        NS_EXECUTE(db, "INSERT INTO lost_ground VALUES (?, ?, ?, ?)", NS_INT(map_id), NS_INT(mesh),
                   NS_INT(other), NS_REAL(share));
    }
}

static void describe_lost_ground(NsDatabase *db, int map_id, const NsStage *stage)
{
    const int meshes = ns_map_mesh_count(stage->map);
    add_loss(db, map_id, NS_ON_FOOT, stage->baseline_mesh, ns_stage_share_off_foot(stage));
    for (int mesh = 0; mesh < meshes; mesh++) {
        for (int other = 0; other < meshes; other++) {
            if (mesh != other) {
                add_loss(db, map_id, mesh, other, ns_stage_share_lost(stage, other, mesh));
            }
        }
    }
}

static void describe_map(NsDatabase *db, const NsStudy *study, int index)
{
    const int id = index + 1;
    const NsMap *map = &study->maps[index];
    const NsStage *stage = &study->stages[index];
    const NsMode *mode = ns_mode_of(&study->scenario->settings);
    const bool is_simulated = !study->scenario->has_runners;
    if (is_simulated) {
        NS_EXECUTE(db, "INSERT INTO maps VALUES (NULL, ?, ?, ?, ?, ?, ?)", NS_TEXT(map->name),
                   NS_HASH(map->hash), NS_TEXT(map->inferred ? "inferred" : "real"),
                   NS_INT(ns_hazards_are_known(map)), NS_INT(stage->spawns_derived),
                   NS_INT(map->closed_links));
    } else {
        NS_EXECUTE(db, NS_ADD_GAME_MAP, NS_TEXT(map->name), NS_HASH(map->hash));
    }
    NS_EXECUTE(db, "INSERT INTO stages VALUES (?, ?)", NS_INT(id), NS_HASH(hash_stage(stage)));
    /* What the simulator leaves out of a map is no concern of the game's. */
    if (is_simulated || !ns_map_was_read(map)) {
        ns_description_write_warnings(db, map->warnings.items, map->warnings.count);
        ns_description_write_warnings(db, stage->warnings.items, stage->warnings.count);
    }
    ns_ground_write(db, id, map, &stage->profile.agent);
    ns_task_write(db, id, stage, &study->scenario->settings);
    if (mode->drives) {
        ns_stored_track_write(db, id, map, stage->courses,
                              stage->courses != NULL ? 1 + map->track.other_nodes.count : 0);
    } else if (ns_map_was_read(map)) {
        describe_lost_ground(db, id, stage);
    }
    const int arms = study->scenario->arms.count;
    sqlite3_stmt *row = ns_database_prepare(db, "INSERT INTO arm_meshes VALUES (?, ?, ?)");
    for (int arm = 0; arm < arms; arm++) {
        NS_STEP(db, row, NS_INT(id), NS_INT(arm + 1), NS_INT(study->meshes[index * arms + arm]));
    }
}

void ns_description_write(NsDatabase *db, const NsStudy *study)
{
    describe_run(db, study);
    for (int map = 0; map < study->scenario->maps.count; map++) {
        describe_map(db, study, map);
    }
    ns_plugin_records_write(db);
}

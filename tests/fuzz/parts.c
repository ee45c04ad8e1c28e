#include <glob.h>
#include <string.h>

#include "nav/formats/quake3/pk3.h"
#include "nav/formats/source_bsp/studio.h"
#include "nav/formats/source_bsp/vpk.h"
#include "nav/plan/queries.h"
#include "nav/recast/steps.h"
#include "nav/track/ghost.h"
#include "sim/tools/check/baseline.h"
#include "tests/fuzz/fuzz.h"

bool fuzz_model(const NsFile *input, NsError *error)
{
    NsShape shape = {0};
    float mass_kg = 0;
    const bool ok = strncmp((const char *)input->bytes, "IDST", 4) == 0
                        ? ns_mdl_read(input, &shape, error)
                        : ns_phy_read(input, &shape, &mass_kg, error);
    if (ok) {
        const NsPose pose = ns_pose_turned(ns_vec(0, 0, 0), ns_vec(0, 30, 0));
        NsWorld world = {0};
        ns_world_add_shape(&world, NS_BLOCKS_ALL, &shape, &pose, (NsSolidInfo){0});
        FUZZ_REQUIRE(isfinite(mass_kg));
        ns_world_free(&world);
    }
    ns_shape_free(&shape);
    return ok;
}

static bool every_member(const void *context, const char *name)
{
    (void)context, (void)name;
    return true;
}

bool fuzz_vpk(const NsFile *input, NsError *error)
{
    NsArena arena = {0};
    NsVpkEntryList entries = {0};
    bool ok = ns_vpk_list(&arena, fuzz_save_input(input), every_member, NULL, &entries, error);
    for (int i = 0; i < entries.count && ok; i++) {
        NsFile file;
        ok = ns_vpk_read(&arena, &entries.items[i], &file, error);
        FUZZ_REQUIRE(!ok || file.bytes[file.size] == '\0');
    }
    free(entries.items);
    ns_arena_free(&arena);
    return ok;
}

bool fuzz_pk3(const NsFile *input, NsError *error)
{
    if (!ns_archive_recognise(input)) {
        return true;
    }
    NsArena arena = {0};
    NsFile map;
    NsFile mesh = {0};
    const bool ok = ns_pk3_read_map(&arena, fuzz_save_input(input), NULL, &map, error) &&
                    ns_quake3_find_companion(&arena, &map, &mesh, error);
    ns_arena_free(&arena);
    return ok;
}

bool fuzz_ghost(const NsFile *input, NsError *error)
{
    NsArena arena = {0};
    NsGhost ghost;
    const bool ok = ns_ghost_read(&arena, input, &ghost, error);
    for (int i = 0; ok && i < ghost.frame_count; i++) {
        FUZZ_REQUIRE(ns_in_range(ghost.frames[i].position));
    }
    ns_arena_free(&arena);
    return ok;
}

bool fuzz_queries(const NsFile *input, NsError *error)
{
    NsQueryList queries = {0};
    const bool ok = ns_queries_read(input, &queries, error);
    free(queries.items);
    return ok;
}

/* The input takes the place of a real bake's entry. */
bool fuzz_bake_cache(const NsFile *input, NsError *error)
{
    static const char BUILD[] = "fuzz";
    static NsGame game;
    static NsMap map;
    static NsBake bake;
    static glob_t entry;
    static uint64_t key;
    if (game.class_count == 0) {
        NsArena arena = {0};
        NsBakeSettings chosen = ns_bake_settings_initial();
        chosen.build = BUILD;
        ns_game_built_in(&game, NS_DEFAULT_PROFILE);
        ns_world_add_box(&map.world, ns_box(ns_vec(0, 0, -8), ns_vec(256, 256, 0)),
                         (NsSolidInfo){.in_mesh = true});
        FUZZ_REQUIRE(ns_bake(&bake, &map, &chosen, &game.classes[0].agent, error));
        FUZZ_REQUIRE(glob(ns_path_beside(&arena, input->path, "navsweep/*"), 0, NULL, &entry) == 0);
        key = ns_bake_cache_key(&bake, BUILD);
        ns_arena_free(&arena);
    }
    ns_polygons_free(&bake.polygons);
    fuzz_save(strrchr(input->path, '/') - input->path + 1 + entry.gl_pathv[0], input->bytes,
              input->size);
    ns_bake_cache_read(&bake, key, BUILD);
    return true;
}

bool fuzz_baseline(const NsFile *input, NsError *error)
{
    if (!ns_json_recognise(input)) {
        return true;
    }
    const NsMap map = {.path = input->path, .frame = {.unit_u = 1.0f, .y_up = false}};
    cJSON *data = cJSON_Parse("{\"findings\": [{\"kind\": \"island\", \"area\": 1, \"areas\": 2, "
                              "\"position\": [0, 0, 0]}]}");
    int new_count = 0;
    const bool ok =
        ns_baseline_compare(fuzz_save_input(input), &map, data, true, &new_count, error);
    cJSON_Delete(data);
    return ok;
}

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/random.h"
#include "nav/formats/lone_mesh.h"
#include "nav/formats/model/assimp_gltf.h"
#include "nav/map/diff.h"
#include "tests/fuzz/fuzz.h"

enum { EDITS = 6 };

static bool is_finite(NsVec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* What the rest of the program takes on trust. */
static void check_map(const NsMap *map)
{
    const NsMesh *mesh = &map->mesh;
    for (int i = 0; i < mesh->areas.count; i++) {
        FUZZ_REQUIRE(is_finite(ns_mesh_area(mesh, i)->centre));
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        FUZZ_REQUIRE(link->from >= 0 && link->from < mesh->areas.count);
        FUZZ_REQUIRE(link->to >= 0 && link->to < mesh->areas.count);
        FUZZ_REQUIRE(link->length_u >= 0 && link->toll_u >= 0 && isfinite(link->rise_u));
        FUZZ_REQUIRE(is_finite(link->lane[0]) && is_finite(link->lane[1]));
    }
    for (int i = 0; i < map->world.shapes.count; i++) {
        const NsBox bounds = map->world.shapes.items[i].bounds;
        FUZZ_REQUIRE(is_finite(bounds.min) && is_finite(bounds.max));
    }
    for (int i = 0; i < map->world.planes.count; i++) {
        const NsPlane *plane = &map->world.planes.items[i];
        FUZZ_REQUIRE(is_finite(plane->normal) && isfinite(plane->distance_u));
    }
    for (int i = 0; i < map->markers.count; i++) {
        FUZZ_REQUIRE(is_finite(map->markers.items[i].position));
    }
    for (int i = 0; i < map->triggers.count; i++) {
        FUZZ_REQUIRE(is_finite(map->triggers.items[i].velocity));
    }
}

static bool read_and_check(const NsFormat *format, const NsFile *input, const NsAgent *agent,
                           NsMap *map, NsError *error)
{
    const bool ok = ns_map_read_mesh(map, &(NsMapFile){*input, format},
                                     &(NsMapSource){.file = input->path}, agent, error);
    if (ok) {
        check_map(map);
    }
    return ok;
}

/* A copy is exact, an edited one can be read, and the two can be compared. */
static void check_edits(const NsFormat *format, const NsFile *input, const NsAgent *agent,
                        NsMap *map)
{
    const NsMesh *mesh = &map->mesh;
    NsMapFile copy = {*input, format};
    NsError error;
    if (!ns_map_file_edit(&map->arena, &copy, (const char *const[]){NULL}, &error)) {
        return;
    }
    FUZZ_REQUIRE(copy.file.size == input->size &&
                 memcmp(copy.file.bytes, input->bytes, input->size) == 0);
    NsRandom random = ns_random_seeded(ns_hash_bytes(0, input->bytes, input->size));
    for (int i = 0; i < EDITS && mesh->links.count > 0; i++) {
        const NsLink *link = &mesh->links.items[ns_random_below(&random, mesh->links.count)];
        const NsArea *area = ns_mesh_area(mesh, link->from);
        const unsigned id = area->id;
        const unsigned next = ns_mesh_area(mesh, link->to)->id;
        const unsigned any = ns_mesh_area(mesh, ns_random_below(&random, mesh->areas.count))->id;
        NsArena *texts = &map->arena;
        const char *const edits[] = {
            ns_arena_printf(texts, "mark:%u:JUMP", id),
            ns_arena_printf(texts, "block:%u", id),
            ns_arena_printf(texts, "delete:%u", id),
            ns_arena_printf(texts, "link:%u:%u", id, any),
            ns_arena_printf(texts, "unlink:%u:%u", id, next),
            ns_arena_printf(texts, "cost:%u:2", id),
            ns_arena_printf(texts, "delay:%u:%u:1", id, next),
            ns_arena_printf(texts, "shift:%u:%u:1:1", id, next),
            ns_arena_printf(texts, "trim:%u:east:9", id),
            ns_arena_printf(texts, "split:%u:y:%f", id, (double)area->centre.y)};
        ns_map_file_edit(texts, &copy,
                         NS_NAMES(edits[ns_random_below(&random, NS_COUNT_OF(edits))]), &error);
    }
    NsMap edited;
    if (read_and_check(format, &copy.file, agent, &edited, &error)) {
        NsMeshDiff diff = ns_mesh_diff(mesh, &edited.mesh, agent);
        ns_mesh_diff_free(&diff);
    } else {
        /* An AAS may have lost its last floor. */
        FUZZ_REQUIRE(mesh->aas != NULL);
    }
    ns_map_free(&edited);
}

static bool prepare_gltf(const NsFile *input, NsError *error)
{
    static const char ZEROS[256] = "";
    fuzz_save("level.bin", ZEROS, sizeof ZEROS);
    NsArena arena = {0};
    NsGltf gltf;
    const bool ok =
        ns_gltf_prepare(&arena, input, ns_path_beside(&arena, input->path, "."), &gltf, error);
    ns_arena_free(&arena);
    return ok;
}

bool fuzz_format(const NsFormat *format, const NsFile *input, NsError *error)
{
    /* Assimp runs in another process, which is slow to start here and which the fuzzer cannot see
     * into. test_assimp damages files for it. */
    if (format == &NS_FORMAT_GLTF || format == &NS_FORMAT_FBX) {
        return format == &NS_FORMAT_FBX || prepare_gltf(input, error);
    }
    static NsGame game;
    if (game.class_count == 0) {
        ns_game_built_in(&game, format->profile);
        /* For a .gset to name. */
        static const char FLOOR[] = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n";
        fuzz_save("floor.obj", FLOOR, strlen(FLOOR));
    }
    const NsAgent agent = ns_game_map_agent(&game);
    if (format->use != NULL) {
        NsArena scratch = {0};
        format->use(&scratch, input);
        ns_arena_free(&scratch);
    }
    NsMap map;
    const bool ok = read_and_check(format, input, &agent, &map, error);
    if (ok && format->edit != NULL) {
        check_edits(format, input, &agent, &map);
    }
    ns_map_free(&map);
    return ok;
}

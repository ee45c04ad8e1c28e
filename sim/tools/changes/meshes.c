/* A mesh whose name has changed too is paired with a deleted one that has over half of its ground
 * in common. A change to a submodule is only noted. */
#include "sim/tools/changes/meshes.h"

#include <string.h>
#include <strings.h>

#include "nav/base/compressed.h"
#include "nav/base/hash.h"
#include "nav/base/json.h"
#include "nav/formats/lone_mesh.h"
#include "sim/core/scene/profiles.h"
#include "sim/study/game/scratch.h"
#include "sim/tools/changes/levels.h"

/* Of one of the two, for two meshes to be taken for versions of one. */
static const double SHARED_GROUND_MIN = 0.5;

enum { MESHES_MAX = 1000 };

typedef struct Found {
    NsMeshVersion *version;
    const char *const *excluded;
    bool is_paired, is_loaded;
    NsMap map;
    NsAgent agent;
} Found;

typedef struct Search {
    NsRepository *repository;
    NsMeshChanges *changes;
    const char *const *excluded;
    NsLevels levels;
    NS_LIST(Found) found[NS_SIDES];
    NsError *error;
} Search;

bool ns_has_ending(const char *path, const char *const *endings)
{
    const size_t length = strlen(path);
    bool has = false;
    for (; *endings != NULL; endings++) {
        has |= length >= strlen(*endings) &&
               strcasecmp(path + length - strlen(*endings), *endings) == 0;
    }
    return has;
}

bool ns_mesh_version_open(NsArena *arena, const NsMeshVersion *version, NsMapFile *mesh,
                          NsError *error)
{
    mesh->format = version->format;
    return ns_file_read_uncompressed(arena, version->file, &mesh->file, error);
}

static bool load(Found *found, NsArena *arena)
{
    NsMeshVersion *version = found->version;
    if (!found->is_loaded && version->fault == NULL) {
        NsGame game;
        NsError cause;
        ns_game_built_in(&game, version->format->profile);
        found->agent = ns_game_map_agent(&game);
        NsArena scratch = {0};
        NsMapFile mesh;
        const NsMapSource source = {.file = version->file, .excluded = found->excluded};
        found->is_loaded = ns_mesh_version_open(&scratch, version, &mesh, &cause) &&
                           ns_map_read_mesh(&found->map, &mesh, &source, &found->agent, &cause);
        ns_arena_free(&scratch);
        version->fault = found->is_loaded ? NULL : ns_arena_printf(arena, "%s", cause.message);
    }
    return found->is_loaded;
}

static NsMeshVersion *add(Search *search, int side, const char *on_disk, const NsMapFile *mesh)
{
    NsArena *arena = search->repository->arena;
    NsMeshVersion *version = NS_ARENA_NEW(arena, NsMeshVersion, 1);
    version->file = ns_arena_printf(arena, "%s", on_disk);
    version->path = version->file + strlen(search->repository->revisions[side].folder);
    version->format = mesh->format;
    version->hash = ns_hash_bytes(0, mesh->file.bytes, mesh->file.size);
    NS_PUSH(search->found[side], ((Found){version, .excluded = search->excluded}));
    return version;
}

static void add_unreadable(Search *search, int side, const char *on_disk, const NsError *cause)
{
    add(search, side, on_disk, &(NsMapFile){0})->fault =
        ns_arena_printf(search->repository->arena, "%s", cause->message);
}

static bool add_packed(Search *search, int side, const char *container, const NsFile *file)
{
    NsArena *arena = search->repository->arena;
    NsError cause;
    const NsMapFile mesh = {.file = *file, .format = ns_format_of(file, &cause)};
    if (mesh.format == NULL || (!mesh.format->holds_mesh &&
                                !NS_FAIL(&cause, "%s: byte 0: this is not a mesh", file->path))) {
        add_unreadable(search, side, file->path, &cause);
        return true;
    }
    const char *folder = ns_scratch_folder(arena, search->repository->scratch, search->error);
    if (folder == NULL) {
        return false;
    }
    NsMeshVersion *version = add(search, side, file->path, &mesh);
    version->container = container;
    version->file = ns_arena_printf(arena, "%s/%s", folder, ns_path_name(file->path));
    return ns_scratch_write(version->file, file->bytes, file->size, search->error);
}

static bool look_in_archive(Search *search, int side, const char *path, const char *on_disk,
                            NsArena *scratch)
{
    NsMemberList members;
    NsError cause;
    if (!ns_archive_scan(scratch, &(NsFile){.path = on_disk}, ns_name_fits, "maps/[!.]*.aas",
                         &members, &cause) &&
        ns_has_ending(path, NS_NAMES(".pk3"))) {
        add_unreadable(search, side, on_disk, &cause);
        return true;
    }
    bool ok = true;
    for (int i = 0; i < members.count && ok; i++) {
        ok = members.items[i].file.bytes == NULL ||
             add_packed(search, side, path, &members.items[i].file);
    }
    return ok;
}

/* A Source map may hold its mesh. */
static bool look_in_world(Search *search, int side, const char *path, const NsMapFile *world,
                          NsArena *scratch)
{
    NsFile mesh = {0};
    NsError cause;
    if (side == NS_NEW && ns_has_text(&search->repository->revisions[side].changed, path)) {
        NS_PUSH(search->changes->geometry, path);
    }
    if (world->format != &NS_FORMAT_SOURCE_BSP) {
        return true;
    }
    if (!world->format->find_companion(scratch, &world->file, &mesh, &cause)) {
        add_unreadable(search, side, world->file.path, &cause);
        return true;
    }
    return mesh.bytes == NULL || ns_is_regular_file(mesh.path) ||
           add_packed(search, side, path, &mesh);
}

static void add_levels(Search *search, int side)
{
    for (int i = 0; i < search->levels.changed.count; i++) {
        const NsLevel *level = &search->levels.changed.items[i];
        if (level->surveys[side].mesh_hash != 0 || level->faults[side] != NULL) {
            NsMeshVersion *version = add(
                search, side,
                ns_arena_printf(search->repository->arena, "%s%s",
                                search->repository->revisions[side].folder, level->path),
                &(NsMapFile){.format = level->faults[side] == NULL ? &NS_FORMAT_GODOT_MESH : NULL});
            version->hash = level->surveys[side].mesh_hash;
            version->fault = level->faults[side];
            version->is_untouched = !level->is_touched;
        }
    }
}

/* Most of Godot's resources are materials and the like. */
static bool is_other_resource(const NsMapFile *opened, NsArena *scratch)
{
    NsGodotSurvey survey;
    NsError ignored;
    return opened->format == &NS_FORMAT_GODOT_MESH &&
           ns_godot_survey(scratch, &(NsMapSource){.file = opened->file.path}, &survey, &ignored) &&
           survey.mesh_hash == 0;
}

/* Content decides, and a name only says which of the files that cannot be read were meant as
 * meshes, and which models are. */
static bool look_at(Search *search, int side, const char *path, NsArena *scratch)
{
    const char *on_disk =
        ns_arena_printf(scratch, "%s%s", search->repository->revisions[side].folder, path);
    const bool is_model = ns_has_ending(path, NS_NAMES(".nav.glb", ".nav.fbx", ".nav.obj"));
    const bool is_named = is_model || ns_has_ending(ns_path_uncompressed(scratch, path),
                                                    NS_NAMES(".nav", ".aas", ".navmesh"));
    NsMapFile opened = {0};
    NsError cause;
    if (ns_has_text(&search->levels.covered, path)) {
        return true;
    }
    if (ns_archive_is_at(on_disk)) {
        return look_in_archive(search, side, path, on_disk, scratch);
    }
    const bool is_pointer = !ns_require_lfs_content(on_disk, &cause);
    if (is_pointer || !ns_file_read_uncompressed(scratch, on_disk, &opened.file, &cause) ||
        (opened.format = ns_format_of(&opened.file, &cause)) == NULL) {
        if (is_named || ns_has_ending(path, NS_NAMES(".pk3")) ||
            (is_pointer && ns_has_ending(path, NS_NAMES(".bin", ".mesh", ".bsp")))) {
            add_unreadable(search, side, on_disk, &cause);
        }
        return true;
    }
    if (is_other_resource(&opened, scratch)) {
        return true;
    }
    if (is_model && opened.format->as_mesh != NULL) {
        opened.format = opened.format->as_mesh;
    }
    if (!opened.format->holds_mesh) {
        if (is_named) {
            ns_error_set(&cause, NS_FAULT_INPUT, "%s: byte 0: this is not a mesh", on_disk);
            add_unreadable(search, side, on_disk, &cause);
        }
        return !ns_file_is_map(&opened.file) || look_in_world(search, side, path, &opened, scratch);
    }
    add(search, side, on_disk, &opened)->is_model = is_model;
    /* Any list of numbers begins as a Menge mesh does. */
    if (opened.format == &NS_FORMAT_MENGE && !is_named) {
        Found *last = &search->found[side].items[search->found[side].count - 1];
        if (!load(last, search->repository->arena)) {
            ns_map_free(&last->map);
            search->found[side].count--;
        }
    }
    return true;
}

static double share_on(const Found *from, const Found *on)
{
    const NsMesh *mesh = &from->map.mesh;
    int count = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        count += ns_mesh_area_under(&on->map.mesh, &on->agent, ns_mesh_area(mesh, i)->centre) !=
                 NS_NO_AREA;
    }
    return mesh->areas.count > 0 ? (double)count / mesh->areas.count : 0;
}

typedef enum Likeness { SAME_PATH, SAME_BYTES, SAME_GROUND, LIKENESS_COUNT } Likeness;

/* 0 if they are not alike in that way. */
static double likeness_of(Found *old, Found *new, Likeness way, NsArena *arena)
{
    if (way == SAME_PATH) {
        return strcmp(old->version->path, new->version->path) == 0;
    }
    if (old->version->format == NULL || new->version->format == NULL) {
        return 0;
    }
    if (way == SAME_BYTES) {
        return old->version->hash == new->version->hash;
    }
    if (!load(old, arena) || !load(new, arena)) {
        return 0;
    }
    const double shares[] = {share_on(old, new), share_on(new, old)};
    return fmax(shares[0], shares[1]) > SHARED_GROUND_MIN ? shares[0] + shares[1] : 0;
}

/* The closest pair goes first, so that the order of names decides nothing but ties. */
static void pair_by(Search *search, Likeness way)
{
    const int olds = search->found[NS_OLD].count;
    const int news = search->found[NS_NEW].count;
    double *scores = NS_NEW(double, olds *news);
    for (int best = 0, round = 0; best >= 0; round++) {
        best = -1;
        for (int i = 0; i < olds * news; i++) {
            Found *old = &search->found[NS_OLD].items[i / news];
            Found *new = &search->found[NS_NEW].items[i % news];
            scores[i] = old->is_paired || new->is_paired ? 0
                        : round == 0 ? likeness_of(old, new, way, search->repository->arena)
                                     : scores[i];
            best = scores[i] > (best >= 0 ? scores[best] : 0) ? i : best;
        }
        if (best >= 0) {
            Found *old = &search->found[NS_OLD].items[best / news];
            Found *new = &search->found[NS_NEW].items[best % news];
            old->is_paired = new->is_paired = true;
            NS_PUSH(search->changes->list, ((NsMeshChange){{old->version, new->version}}));
        }
    }
    free(scores);
}

/* A Detour mesh has no name by which to know it once it is damaged. */
static void add_damaged(Search *search)
{
    const NsRevision *new = &search->repository->revisions[NS_NEW];
    for (int i = 0; i < search->found[NS_OLD].count; i++) {
        const char *path = search->found[NS_OLD].items[i].version->path;
        const char *on_disk = ns_arena_printf(search->repository->arena, "%s%s", new->folder, path);
        bool is_listed = false;
        for (int k = 0; k < search->found[NS_NEW].count; k++) {
            is_listed |= strcmp(search->found[NS_NEW].items[k].version->path, path) == 0;
        }
        if (!is_listed && ns_is_regular_file(on_disk) &&
            search->found[NS_OLD].items[i].version->format != NULL) {
            NsError cause;
            ns_error_set(&cause, NS_FAULT_INPUT, "%s: is no longer a mesh that can be read",
                         on_disk);
            add_unreadable(search, NS_NEW, on_disk, &cause);
        }
    }
}

static void pair_all(Search *search)
{
    add_damaged(search);
    for (int way = 0; way < LIKENESS_COUNT; way++) {
        pair_by(search, (Likeness)way);
    }
    for (int side = NS_NEW; side >= NS_OLD; side--) {
        for (int i = 0; i < search->found[side].count; i++) {
            Found *found = &search->found[side].items[i];
            NsMeshChange change = {0};
            change.versions[side] = found->version;
            if (!found->is_paired) {
                if (side == NS_NEW) {
                    load(found, search->repository->arena);
                }
                NS_PUSH(search->changes->list, change);
            }
        }
    }
}

/* Whether the file at `path` is named as a mesh for that world would be. Games look for a .bsp in
 * several folders. */
static bool is_named_after(NsArena *arena, const char *path, const char *world)
{
    const bool is_anywhere = ns_has_ending(world, NS_NAMES(".bsp"));
    const char *stem =
        ns_arena_printf(arena, "%s%s.", is_anywhere ? "" : ns_path_beside(arena, world, ""),
                        ns_path_stem(arena, world));
    return strncasecmp(is_anywhere ? ns_path_name(path) : path, stem, strlen(stem)) == 0;
}

/* A .gltf changes with its buffers. */
static void add_changed_worlds(NsArena *arena, const NsRevision *revision, NsTextList *worlds)
{
    for (int i = 0; i < revision->changed.count; i++) {
        const char *path = ns_path_uncompressed(arena, revision->changed.items[i]);
        if (ns_has_ending(path, NS_NAMES(".bsp", ".obj", ".json", ".glb", ".gltf", ".fbx"))) {
            ns_add_text_once(worlds, path);
        }
        const bool is_buffer = ns_has_ending(path, NS_NAMES(".bin"));
        for (int k = 0; is_buffer && k < revision->files.count; k++) {
            const char *model = revision->files.items[k];
            if (ns_has_ending(model, NS_NAMES(".gltf")) &&
                strncmp(path, model, (size_t)(ns_path_name(model) - model)) == 0) {
                ns_add_text_once(worlds, model);
            }
        }
    }
}

/* The unchanged files that may be meshes of a world that has changed. Release with free. */
static NsTextList beside_changed_worlds(const NsRepository *repository)
{
    const NsRevision *revisions = repository->revisions;
    NsTextList worlds = {0};
    NsTextList paths = {0};
    for (int side = 0; side < NS_SIDES; side++) {
        add_changed_worlds(repository->arena, &revisions[side], &worlds);
    }
    for (int i = 0; i < revisions[NS_NEW].files.count; i++) {
        const char *path = revisions[NS_NEW].files.items[i];
        NsArena scratch = {0};
        bool is_beside = false;
        for (int k = 0; k < worlds.count && !is_beside; k++) {
            is_beside = is_named_after(&scratch, path, worlds.items[k]);
        }
        if (is_beside && !ns_has_text(&revisions[NS_NEW].changed, path) &&
            ns_has_text(&revisions[NS_OLD].files, path)) {
            NS_PUSH(paths, path);
        }
        ns_arena_free(&scratch);
    }
    free((void *)worlds.items);
    return paths;
}

static bool look_at_all(Search *search, int side, const NsTextList *paths)
{
    bool ok = ns_repository_copy(search->repository, side, paths, search->error);
    for (int i = 0; i < paths->count && ok; i++) {
        NsArena scratch = {0};
        ok = look_at(search, side, paths->items[i], &scratch) &&
             (search->found[side].count <= MESHES_MAX ||
              NS_FAIL(search->error, "over %d meshes have changed, which is the limit; give a PATH",
                      MESHES_MAX));
        ns_arena_free(&scratch);
    }
    return ok;
}

bool ns_mesh_changes_find(NsMeshChanges *changes, NsRepository *repository,
                          const char *const *excluded, NsError *error)
{
    *changes = (NsMeshChanges){0};
    Search search = {
        .repository = repository, .changes = changes, .excluded = excluded, .error = error};
    bool ok = ns_levels_find(&search.levels, repository, excluded, error);
    const NsTextList unchanged = beside_changed_worlds(repository);
    for (int side = 0; side < NS_SIDES && ok; side++) {
        add_levels(&search, side);
        ok = look_at_all(&search, side, &repository->revisions[side].changed) &&
             look_at_all(&search, side, &unchanged);
    }
    free((void *)unchanged.items);
    if (ok) {
        pair_all(&search);
    }
    for (int side = 0; side < NS_SIDES; side++) {
        for (int i = 0; i < search.found[side].count; i++) {
            ns_map_free(&search.found[side].items[i].map);
        }
        free(search.found[side].items);
    }
    ns_arena_keep(repository->arena, changes->list.items);
    ns_arena_keep(repository->arena, (void *)changes->geometry.items);
    return ok;
}

#include "sim/tools/changes/levels.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/unicode.h"
#include "sim/tools/changes/meshes.h"

#define SCENES ".tscn", ".scn"
#define RESOURCES ".tres", ".res"
/* Those that are read with a scene or a model, and that no survey lists. */
#define SETTINGS "project.godot", ".import", ".bin", ".gdignore"

static bool may_be_read(const char *path)
{
    return ns_has_ending(path, NS_NAMES(SCENES, RESOURCES, SETTINGS, ".mesh", ".meshlib", ".shape",
                                        ".glb", ".gltf", ".fbx", ".obj", ".blend", ".dae"));
}

static bool is_in_any(const NsTextList *folders, const char *path)
{
    bool is_in = false;
    for (int i = 0; i < folders->count; i++) {
        is_in |= strncmp(path, folders->items[i], strlen(folders->items[i])) == 0;
    }
    return is_in;
}

/* `changed` holds those of both sides. */
static bool copy_projects(NsRepository *repository, int side, const NsTextList *changed,
                          NsTextList *scenes, NsError *error)
{
    const NsTextList *files = &repository->revisions[side].files;
    NsTextList projects = {0};
    NsTextList wanted = {0};
    for (int i = 0; i < files->count; i++) {
        if (strcmp(ns_path_name(files->items[i]), "project.godot") != 0) {
            continue;
        }
        const char *folder = ns_path_beside(repository->arena, files->items[i], "");
        for (int k = 0; k < changed->count; k++) {
            if (strncmp(changed->items[k], folder, strlen(folder)) == 0) {
                ns_add_text_once(&projects, folder);
            }
        }
    }
    for (int i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        if (may_be_read(path) && (is_in_any(&projects, path) || ns_has_text(changed, path))) {
            NS_PUSH(wanted, path);
            if (ns_has_ending(path, NS_NAMES(SCENES))) {
                ns_add_text_once(scenes, path);
            }
        }
    }
    const bool ok = ns_repository_copy(repository, side, &wanted, error);
    free((void *)projects.items);
    free((void *)wanted.items);
    return ok;
}

/* A menu that cannot be read is no concern of ours. */
static bool may_be_level(const char *on_disk, const NsGodotSurvey *survey)
{
    NsArena scratch = {0};
    NsFile file = {.bytes = (const uint8_t *)""};
    NsError ignored;
    ns_file_read(&scratch, on_disk, &file, &ignored);
    bool may_be = strstr((const char *)file.bytes, "NavigationRegion3D") != NULL ||
                  !ns_require_lfs_content(on_disk, &ignored);
    for (int i = 0; i < survey->files.count; i++) {
        may_be |= !ns_require_lfs_content(survey->files.items[i], &ignored);
    }
    ns_arena_free(&scratch);
    return may_be;
}

/* Its files get their paths in the repository. */
static void survey_side(NsRepository *repository, const char *const *excluded, NsLevel *level,
                        int side)
{
    NsArena *arena = repository->arena;
    NsGodotSurvey *survey = &level->surveys[side];
    const char *folder = repository->revisions[side].folder;
    const NsMapSource source = {.file = ns_arena_printf(arena, "%s%s", folder, level->path),
                                .excluded = excluded};
    NsError cause;
    if (ns_is_regular_file(source.file) && !ns_godot_survey(arena, &source, survey, &cause) &&
        (level->surveys[NS_OLD].mesh_hash != 0 || may_be_level(source.file, survey))) {
        level->faults[side] = ns_arena_text(arena, cause.message);
    }
    const char *real = ns_real_path(arena, folder);
    for (int i = 0; real != NULL && i < survey->files.count; i++) {
        const char **path = &survey->files.items[i];
        *path += strncmp(*path, real, strlen(real)) == 0 ? strlen(real) + 1 : 0;
    }
}

static bool uses(const NsLevel *level, const char *path)
{
    return ns_has_text(&level->surveys[NS_OLD].files, path) ||
           ns_has_text(&level->surveys[NS_NEW].files, path);
}

static bool is_touched(const NsLevel *level, const NsTextList *changed)
{
    bool is = false;
    for (int i = 0; i < changed->count; i++) {
        is |= strcmp(changed->items[i], level->path) == 0 || uses(level, changed->items[i]);
    }
    return is;
}

static bool mesh_differs(const NsLevel *level)
{
    return level->surveys[NS_OLD].mesh_hash != level->surveys[NS_NEW].mesh_hash;
}

/* The user may have asked about only some paths. */
static bool has_changed(const NsLevel *level, const NsTextList *changed)
{
    const bool differs = mesh_differs(level);
    bool has = level->is_touched && (differs || level->faults[NS_NEW] != NULL);
    for (int i = 0; i < changed->count && differs; i++) {
        has |= ns_has_ending(changed->items[i], NS_NAMES(SETTINGS));
    }
    return has;
}

static bool can_be_played(const NsLevel *level)
{
    return level->surveys[NS_OLD].mesh_hash != 0 && level->surveys[NS_NEW].mesh_hash != 0;
}

/* A survey opens no shapes, so any resource may be one of the level's. */
static bool may_have_other_solids(const NsLevel *level, const NsTextList *changed)
{
    bool may = level->is_touched;
    for (int i = 0; i < changed->count; i++) {
        may |= !ns_has_ending(changed->items[i], NS_NAMES(SCENES));
    }
    return may && can_be_played(level) && !mesh_differs(level);
}

/* A region is best played with all that stands around it. */
static void keep_outermost(NsLevels *levels, NsArena *arena)
{
    const int count = levels->changed.count;
    NsLevel *all = ns_arena_keep(arena, levels->changed.items);
    levels->changed.items = NS_ARENA_NEW(arena, NsLevel, count);
    levels->changed.count = 0;
    for (int i = 0; i < count; i++) {
        bool is_part = false;
        for (int k = 0; k < count; k++) {
            is_part |= can_be_played(&all[k]) && can_be_played(&all[i]) &&
                       mesh_differs(&all[k]) == mesh_differs(&all[i]) &&
                       ns_has_text(&all[k].surveys[NS_OLD].files, all[i].path) &&
                       ns_has_text(&all[k].surveys[NS_NEW].files, all[i].path);
        }
        if (!is_part) {
            levels->changed.items[levels->changed.count++] = all[i];
        }
    }
}

static void cover_resources(NsLevels *levels, const NsGodotSurvey *survey)
{
    for (int i = 0; i < survey->files.count && survey->mesh_hash != 0; i++) {
        if (ns_has_ending(survey->files.items[i], NS_NAMES(RESOURCES))) {
            ns_add_text_once(&levels->covered, survey->files.items[i]);
        }
    }
}

bool ns_levels_find(NsLevels *levels, NsRepository *repository, const char *const *excluded,
                    NsError *error)
{
    NsTextList changed = {0};
    NsTextList scenes = {0};
    *levels = (NsLevels){0};
    for (int side = 0; side < NS_SIDES; side++) {
        const NsTextList *own = &repository->revisions[side].changed;
        for (int i = 0; i < own->count; i++) {
            if (may_be_read(own->items[i])) {
                ns_add_text_once(&changed, own->items[i]);
            }
        }
    }
    const bool ok = copy_projects(repository, NS_OLD, &changed, &scenes, error) &&
                    copy_projects(repository, NS_NEW, &changed, &scenes, error);
    for (int i = 0; i < scenes.count && ok; i++) {
        NsLevel level = {.path = scenes.items[i]};
        for (int side = 0; side < NS_SIDES; side++) {
            survey_side(repository, excluded, &level, side);
            cover_resources(levels, &level.surveys[side]);
        }
        level.is_touched = is_touched(&level, &changed);
        if (has_changed(&level, &changed) || may_have_other_solids(&level, &changed)) {
            NS_PUSH(levels->changed, level);
            NS_PUSH(levels->covered, level.path);
        }
    }
    keep_outermost(levels, repository->arena);
    ns_arena_keep(repository->arena, (void *)levels->covered.items);
    free((void *)changed.items);
    free((void *)scenes.items);
    return ok;
}

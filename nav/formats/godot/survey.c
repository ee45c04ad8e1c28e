#include "nav/formats/godot/survey.h"

#include "nav/base/hash.h"
#include "nav/formats/godot/navigation.h"

static uint64_t hash_of(const NsGodotNavigation *navigation)
{
    const NsModel *model = &navigation->model;
    uint64_t hash = 0;
    for (int i = 0; i < model->corners.count; i++) {
        hash = ns_hash_vec(hash, model->corners.items[i]);
    }
    for (int i = 0; i < model->faces.count; i++) {
        hash = ns_hash_word(hash, (uint64_t)model->faces.items[i].corner_count);
    }
    for (int i = 0; i < navigation->links.count; i++) {
        const NsOffMeshLink *link = &navigation->links.items[i];
        hash = ns_hash_vec(ns_hash_vec(hash, link->from), link->to);
        hash = ns_hash_word(hash, link->both_ways != 0);
    }
    return model->faces.count > 0 ? hash | 1 : 0;
}

static bool may_navigate(NsArena *arena, const NsFile *file)
{
    NsGodotResource main;
    return !ns_godot_peek(arena, file, &main) || strcmp(main.type, "PackedScene") == 0 ||
           strcmp(main.type, "NavigationMesh") == 0;
}

bool ns_godot_survey(NsArena *arena, const NsMapSource *source, NsGodotSurvey *survey,
                     NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    NsGodotLevel level = {0};
    NsGodotNavigation navigation = {0};
    const bool ok =
        ns_file_read(&scratch, source->file, &file, error) &&
        (!may_navigate(&scratch, &file) ||
         (ns_godot_open_level(&level, &scratch, &file, source, false, error) &&
          ns_godot_read_navigation(&level, &navigation) &&
          (navigation.model.faces.count == 0 || ns_godot_connect(&level, &navigation))));
    *survey = (NsGodotSurvey){.mesh_hash = ok ? hash_of(&navigation) : 0};
    for (const NsGodotFile *used = level.project.last_found; used != NULL; used = used->earlier) {
        NS_PUSH(survey->files, ns_arena_text(arena, used->path));
    }
    ns_arena_keep(arena, (void *)survey->files.items);
    ns_godot_free_navigation(&navigation);
    ns_godot_close_level(&level);
    ns_arena_free(&scratch);
    return ok;
}

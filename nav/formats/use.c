/* What a map is for, before it is loaded. */
#include "nav/formats/map_files.h"
#include "nav/formats/quake3/bsp.h"
#include "nav/track/ghost_files.h"

static const char *own_name_of(NsArena *arena, const NsMapFile *part)
{
    const char *name =
        part->format->own_name != NULL ? part->format->own_name(arena, &part->file) : NULL;
    return name != NULL ? name : ns_path_stem(arena, part->file.path);
}

static NsMapUse use_of(const char *path, bool is_main)
{
    NsArena arena = {0};
    NsError ignored;
    NsMapFile part;
    NsMapUse use = NS_USE_WALKING;
    if (path != NULL && ns_map_file_open(&arena, path, &part, &ignored)) {
        use = part.format->use != NULL ? part.format->use(&arena, &part.file) : use;
        if (use < NS_USE_RACING && is_main &&
            ns_ghost_variants(path, own_name_of(&arena, &part)) != 0) {
            use = NS_USE_RACING;
        }
    }
    ns_arena_free(&arena);
    return use;
}

NsMapUse ns_map_use(const NsMapSource *source)
{
    const char *const paths[] = {source->file, source->geometry, source->overlay};
    NsMapUse use = NS_USE_WALKING;
    for (int i = 0; i < NS_COUNT_OF(paths); i++) {
        const NsMapUse own = use_of(paths[i], i == 0);
        use = own > use ? own : use;
    }
    return use;
}

NsAgentSizes ns_map_agent_sizes(const NsMapSource *source)
{
    NsAgentSizes sizes = {-1, -1, -1, -1, -1};
    NsError ignored;
    NsMapFiles opened;
    if (ns_map_files_open(&opened, source, false, &ignored)) {
        const NsMapFile *parts[] = {opened.geometry, opened.mesh};
        for (int i = 0; i < NS_COUNT_OF(parts); i++) {
            const NsFormat *format = parts[i]->format;
            if (format != NULL && format->find_agent_sizes != NULL) {
                format->find_agent_sizes(&opened.files, &parts[i]->file, source, &sizes);
            }
        }
    }
    ns_arena_free(&opened.files);
    return sizes;
}

static bool is_quake3(const NsFormat *format)
{
    return format == &NS_FORMAT_QUAKE3_BSP || format == &NS_FORMAT_QUAKE3_AAS;
}

NsAasUse ns_map_aas_use(const NsMapSource *source)
{
    NsError ignored;
    NsMapFiles opened;
    const bool has_both = ns_map_files_open(&opened, source, false, &ignored) &&
                          is_quake3(opened.main.format) &&
                          (source->mesh != NULL || source->geometry != NULL ||
                           ns_map_files_find_companion(&opened)) &&
                          is_quake3(opened.companion.format);
    const NsAasUse use = !has_both ? NS_NO_AAS
                         : ns_q3_bsp_has_items(&opened.files, &opened.geometry->file)
                             ? NS_AAS_WITH_ITEMS
                             : NS_AAS_WITHOUT_ITEMS;
    ns_arena_free(&opened.files);
    return use;
}

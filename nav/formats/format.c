#include "nav/formats/format.h"

#include <string.h>

#include "nav/base/compressed.h"
#include "nav/base/json.h"
#include "nav/base/text.h"
#include "nav/formats/foreign.h"
#include "nav/formats/godot/project.h"
#include "nav/formats/quake3/pk3.h"

#define ADDRESS(format, listed_as) &(format),
#define LISTED_AS(format, listed_as) listed_as

static const NsFormat *const FORMATS[] = {NS_FORMATS(ADDRESS)};

static const NsFormat *recognised(const NsFile *file, bool as_last_resort)
{
    for (int i = 0; i < NS_COUNT_OF(FORMATS); i++) {
        if (FORMATS[i]->is_last_resort == as_last_resort && FORMATS[i]->recognise(file)) {
            return FORMATS[i];
        }
    }
    return NULL;
}

const NsFormat *ns_format_of(const NsFile *file, NsError *error)
{
    const NsFormat *format = recognised(file, false);
    /* Any JSON object would pass for a map. */
    if ((format == NULL || format == &NS_FORMAT_JSON_MAP) &&
        !ns_refuse_foreign_content(file, error)) {
        return NULL;
    }
    format = format != NULL ? format : recognised(file, true);
    if (format != NULL || !ns_refuse_foreign_name(file->path, error)) {
        return format;
    }
    NsJson json;
    if (ns_json_is_named(file->path) && !ns_json_open(&json, file, error)) {
        return NULL; /* What could be opened has been recognised. */
    }
    ns_error_set(error, NS_FAULT_INPUT, "%s: byte 0: unknown format; expected %s", file->path,
                 NS_FORMATS(LISTED_AS));
    return NULL;
}

/* A profile's unit is a metre, unless it is as short as an inch or a foot. */
static const float METRE_MIN_U = 16.0f;

NsFrame ns_format_frame(const NsFormat *format, const NsMapSource *source, const NsAgent *agent)
{
    if (!format->unitless) {
        return (NsFrame){.unit_u = 1.0f, .y_up = false};
    }
    return (NsFrame){.unit_u = agent->unit_u * (source->scale > 0.0f ? source->scale : 1.0f),
                     .y_up = source->up == NS_UP_USUAL ? format->y_up : source->up == NS_UP_Y,
                     .metre_u = format != &NS_FORMAT_MOVINGAI && agent->unit_u >= METRE_MIN_U
                                    ? agent->unit_u
                                    : 0.0f};
}

bool ns_map_file_open(NsArena *arena, const char *path, NsMapFile *opened, NsError *error)
{
    *opened = (NsMapFile){0};
    if ((path = ns_godot_main_scene(arena, path, error)) == NULL) {
        return false;
    }
    const char *on_disk = ns_map_file_on_disk(arena, path);
    const char *member = on_disk != path ? path + strlen(on_disk) + 1 : NULL;
    if (member != NULL || ns_archive_is_at(path)
            ? !ns_pk3_read_map(arena, on_disk, member, &opened->file, error)
            : !ns_file_read_uncompressed(arena, path, &opened->file, error)) {
        ns_refuse_foreign_name(path, error);
        return false;
    }
    opened->format = ns_format_of(&opened->file, error);
    return opened->format != NULL;
}

bool ns_file_is_map(const NsFile *file)
{
    NsError ignored;
    const NsFormat *format = ns_format_of(file, &ignored);
    return format != NULL ? format->is_map == NULL || format->is_map(file)
                          : ns_archive_recognise(file) || ns_is_compressed(file);
}

bool ns_map_file_edit(NsArena *arena, NsMapFile *mesh, const char *const *edits, NsError *error)
{
    const NsFile file = mesh->file;
    const int count = ns_text_count(edits);
    if (mesh->format->edit == NULL) {
        return NS_FAIL(
            error, "%s: a %s file cannot be edited, only a Source .nav, an .aas or a Detour mesh",
            file.path, mesh->format->name);
    }
    if (count > NS_EDITS_MAX) {
        return NS_FAIL(error, "%s: %d edits are over the limit of %d", file.path, count,
                       NS_EDITS_MAX);
    }
    NsEdit *parsed = NS_ARENA_NEW(arena, NsEdit, count);
    for (int i = 0; i < count; i++) {
        if (!ns_edit_parse(edits[i], &parsed[i], error)) {
            return false;
        }
    }
    return mesh->format->edit(arena, &file, parsed, count, &mesh->file, error);
}

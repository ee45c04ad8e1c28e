#include "nav/formats/source_bsp/import.h"

#include <string.h>

#include "nav/base/words.h"

/* In planes, triangles and tree steps. Each byte of the file adds one more. */
enum { WORK_ALLOWED = 500000 };

/* Finding a piece's faces is quadratic in its planes; this is where that starts to tell. */
enum { PLANES_AT_DOUBLE_WORK = 32 };

enum { ANCESTORS_MAX = 8, NAME_BYTES_MAX = 160 };

bool ns_import_open(NsImport *import, const NsReading *reading)
{
    const NsFile *file = reading->file;
    NsError *error = reading->error;
    *import = (NsImport){.map = reading->map,
                         .arena = reading->scratch,
                         .work_left = WORK_ALLOWED + (int64_t)file->size};
    if (!ns_vbsp_open(&import->bsp, import->arena, file, error)) {
        return false;
    }
    const NsLump *lumps = import->bsp.lumps;
    const NsLump *lump = &lumps[NS_LUMP_ENTITIES];
    const NsFile text = {lump->file.path, lump->file.bytes + lump->start, (size_t)lump->count};
    if (!ns_entities_read(import->arena, &text, lump->start, &import->entities, error)) {
        return false;
    }
    import->gives_way = NS_ARENA_NEW(import->arena, bool, import->entities.count);
    import->io_numbers = NS_ARENA_NEW(import->arena, int, import->entities.count);
    import->node_walks = NS_ARENA_NEW(import->arena, int, lumps[NS_LUMP_NODES].count);
    import->brush_walks = NS_ARENA_NEW(import->arena, int, lumps[NS_LUMP_BRUSHES].count);
    return true;
}

bool ns_import_spend(NsImport *import, int64_t work)
{
    import->work_left -= work;
    if (import->work_left < 0) {
        ns_reader_fail(&import->bsp.in, import->bsp.in.offset,
                       "the map reuses its geometry beyond the limit of %d planes and triangles, "
                       "and one more for each byte of it and its models",
                       WORK_ALLOWED);
    }
    return ns_import_ok(import);
}

bool ns_import_spend_on_shape(NsImport *import, const NsShape *shape, int copies)
{
    int64_t work = 0;
    for (int i = 0; i < shape->ends.count && ns_import_ok(import); i++) {
        const int64_t planes = shape->ends.items[i] - (i > 0 ? shape->ends.items[i - 1] : 0);
        work += planes + planes * (planes / PLANES_AT_DOUBLE_WORK);
    }
    return ns_import_spend(import, work * copies);
}

NsReader *ns_import_enter(NsImport *import, const NsEntity *entity)
{
    NsReader *in =
        ns_vbsp_seek(&import->bsp, NS_LUMP_ENTITIES, (int)(entity - import->entities.items), 0);
    in->offset = in->failed ? in->offset : entity->offset;
    return in;
}

NsVec3 ns_import_origin(NsImport *import, const NsEntity *entity)
{
    const NsVec3 origin = ns_entity_vector(entity, "origin");
    if (!ns_in_range(origin)) {
        ns_reader_fail(ns_import_enter(import, entity), entity->offset,
                       "its origin is not within %g of zero", (double)NS_COORDINATE_MAX_U);
    }
    return origin;
}

NsPose ns_import_pose(NsImport *import, const NsEntity *entity)
{
    return ns_pose_turned(ns_import_origin(import, entity), ns_entity_vector(entity, "angles"));
}

bool ns_import_moves_with_door(NsImport *import, const NsEntity *entity)
{
    for (int i = 0; i < ANCESTORS_MAX && ns_import_spend(import, entity->field_count / 16); i++) {
        /* After a comma comes the name of an attachment. */
        char name[NAME_BYTES_MAX + 1] = "";
        strncat(name, ns_entity_text(entity, "parentname"), NAME_BYTES_MAX);
        name[strcspn(name, ",")] = '\0';
        entity = ns_entity_named(&import->entities, name);
        if (entity == NULL || import->gives_way[entity - import->entities.items]) {
            return entity != NULL;
        }
    }
    return false;
}

const char *ns_import_text(const NsImport *import, const char *text)
{
    return ns_keep_ascii(ns_arena_printf(&import->map->arena, "%.*s", NAME_BYTES_MAX, text));
}

const char *ns_import_entity_name(const NsImport *import, const NsEntity *entity)
{
    const char *name = ns_entity_text(entity, "targetname");
    name = name[0] != '\0' ? name : ns_entity_text(entity, "model");
    return ns_import_text(import, ns_arena_printf(import->arena, "%s%s%s",
                                                  ns_entity_text(entity, "classname"),
                                                  name[0] != '\0' ? " " : "", name));
}

const char *ns_import_entity_place(const NsImport *import, const NsEntity *entity)
{
    return ns_arena_printf(&import->map->arena, "%s: entity %d (%s)", import->bsp.file->path,
                           (int)(entity - import->entities.items),
                           ns_import_text(import, ns_entity_text(entity, "classname")));
}

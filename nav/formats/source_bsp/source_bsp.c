/* Reads a Source .bsp into a collision world and entities.
 *
 * Real files confirm brushes, displacements, LZMA lumps, static props of versions 6 and 10, .phy
 * files and version 1 VPKs. Other prop versions, prop scale, how entities behave, NEO's
 * objectives, L4D2's directory and version 2 VPKs are tested only on files that the tests write. */
#include "nav/formats/source_bsp/companions.h"
#include "nav/formats/source_bsp/import.h"
#include "nav/formats/source_bsp/props.h"

static void add_solid_entities(NsImport *import, NsPropSet *props, bool movers)
{
    for (int i = 0; i < import->entities.count && ns_import_ok(import); i++) {
        const NsEntity *entity = &import->entities.items[i];
        ns_import_enter(import, entity);
        if (ns_vbsp_is_mover(import, entity) != movers) {
            continue;
        }
        if (!ns_import_moves_with_door(import, entity)) {
            ns_vbsp_add_brush_entity(import, entity);
            ns_props_add_entity(props, entity);
        } else if (ns_vbsp_blocks_players(entity) || ns_is_solid_prop(entity)) {
            ns_import_note_unmodelled(import, entity, "it moves with its parent, and is left out");
        }
    }
}

static bool fill_map(NsImport *import, const NsMapSource *source)
{
    NsMap *map = import->map;
    map->facts.version = import->bsp.version;
    map->facts.brushes = import->bsp.lumps[NS_LUMP_BRUSHES].count;
    ns_vbsp_add_world(import);
    ns_map_add_count(map, NULL, "models", import->bsp.lumps[NS_LUMP_MODELS].count);
    ns_map_add_count(map, NULL, "entities", import->entities.count);
    ns_vbsp_add_terrain(import);
    ns_vbsp_add_io_entities(import);
    ns_vbsp_add_outputs(import);
    NsPropSet props;
    ns_props_load(&props, import, source->game_folders);
    ns_props_add_static(&props);
    /* Doors go first, so that whatever is parented to one is known by then. */
    add_solid_entities(import, &props, true);
    add_solid_entities(import, &props, false);
    if (ns_import_ok(import)) {
        ns_props_report(&props);
        ns_vbsp_add_volumes(import);
        ns_vbsp_add_markers(import);
        ns_vbsp_report_unmodelled(import);
    }
    for (int i = 0; i < import->later_doors.count; i++) {
        NS_PUSH(map->door_numbers, import->later_doors.items[i]);
    }
    free(import->later_doors.items);
    ns_props_free(&props);
    return ns_import_ok(import);
}

static bool read_source_bsp(const NsReading *reading)
{
    NsImport import;
    return ns_import_open(&import, reading) && fill_map(&import, reading->source);
}

const NsFormat NS_FORMAT_SOURCE_BSP = {.name = "source-bsp",

                                       .profile = "neo",
                                       .recognise = ns_vbsp_recognise,
                                       .read = read_source_bsp,
                                       .find_companion = ns_vbsp_find_nav};

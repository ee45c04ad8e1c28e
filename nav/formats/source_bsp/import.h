/* An open Source .bsp, and the steps that turn it into a map. source_bsp.c calls them in turn. */
#ifndef NS_FORMATS_SOURCE_BSP_IMPORT_H
#define NS_FORMATS_SOURCE_BSP_IMPORT_H

#include "nav/formats/entities.h"
#include "nav/formats/format.h"
#include "nav/formats/source_bsp/lumps.h"
#include "nav/space/shape.h"

typedef struct NsImport {
    NsMap *map;
    NsVbsp bsp;
    NsArena *arena; /* gone once the file is read */
    NsEntities entities;
    bool *gives_way; /* by entity: it can move, break or vanish */
    int *io_numbers; /* by entity: its place in the map's wiring, or NS_NO_INDEX */
    NS_LIST(NsDoorNumber) later_doors; /* see ns_vbsp_add_mover */
    int *node_walks, *brush_walks;     /* the last walk of a model's tree that met each */
    int walk;
    int64_t work_left;
} NsImport;

/* `import` must stay where it is. */
bool ns_import_open(NsImport *import, const NsReading *reading);

static inline bool ns_import_ok(const NsImport *import)
{
    return !import->bsp.in.failed;
}

/* Records can be shared without end, so all work is drawn from an allowance that grows with the
 * file. These fail, at the record last read, once it is spent. */
bool ns_import_spend(NsImport *import, int64_t work);
bool ns_import_spend_on_shape(NsImport *import, const NsShape *shape, int copies);

/* Makes the entity the place that the next failure names. */
NsReader *ns_import_enter(NsImport *import, const NsEntity *entity);

/* Fails if it is out of range. */
NsVec3 ns_import_origin(NsImport *import, const NsEntity *entity);
NsPose ns_import_pose(NsImport *import, const NsEntity *entity);

/* Whether it is parented to a door, and so leaves the doorway with it. */
bool ns_import_moves_with_door(NsImport *import, const NsEntity *entity);

/* These live as long as the map. Only printable ASCII is kept. */
const char *ns_import_text(const NsImport *import, const char *text);
const char *ns_import_entity_name(const NsImport *import, const NsEntity *entity);
const char *ns_import_entity_place(const NsImport *import, const NsEntity *entity);

/* The layers that something with these contents is in; none if a player passes through it. */
unsigned ns_vbsp_layers(uint32_t contents);

void ns_vbsp_add_world(NsImport *import);

/* Adds the entity's brushes that block a player, as fixed solids. */
void ns_vbsp_add_brushes(NsImport *import, const NsEntity *entity, const NsPose *pose);

/* The entity's brushes in its own space: all, or only those that block. Free the shape. */
NsShape ns_vbsp_entity_shape(NsImport *import, const NsEntity *entity, bool only_blocking);

/* Adds the entity as a door or as fixed solids, if it blocks a player. */
void ns_vbsp_add_brush_entity(NsImport *import, const NsEntity *entity);

bool ns_vbsp_blocks_players(const NsEntity *entity);

/* Adds a brush entity as water. */
void ns_vbsp_add_water(NsImport *import, const NsEntity *entity);

/* The wiring comes before any shape, as it decides what can move. */
void ns_vbsp_add_io_entities(NsImport *import);
void ns_vbsp_add_outputs(NsImport *import);

/* NULL if it is not in the wiring. */
static inline NsIoEntity *ns_import_io(const NsImport *import, const NsEntity *entity)
{
    const int number = import->io_numbers[entity - import->entities.items];
    return number != NS_NO_INDEX ? &import->map->wiring.entities.items[number] : NULL;
}

/* By its flags. */
bool ns_vbsp_acts_on_bots(const NsEntity *trigger);

/* Doors, lifts, breakables, and brushes that an output switches. */
bool ns_vbsp_is_mover(const NsImport *import, const NsEntity *entity);

/* Adds it as a door or a mover with this shape. If it is better as fixed solids this returns false,
 * and `pose` is where they stay. Drills number the doors that a player could walk through first,
 * so the rest wait in `later_doors`. */
bool ns_vbsp_add_mover(NsImport *import, const NsEntity *entity, const NsShape *shape,
                       NsPose *pose);

/* Makes the mover a train on the entity's chain of path_track nodes. */
void ns_vbsp_lay_track(NsImport *import, const NsEntity *train, NsMover *mover);

/* `fate` says what becomes of it here. */
void ns_import_note_unmodelled(NsImport *import, const NsEntity *entity, const char *fate);

/* Notes the classes that are not modelled, and warns of all the notes. */
void ns_vbsp_report_unmodelled(NsImport *import);

/* Displacements, which have no brushes. */
void ns_vbsp_add_terrain(NsImport *import);

/* Triggers, buttons, nav blockers and the water that is an entity. */
void ns_vbsp_add_volumes(NsImport *import);

/* Spawns and objectives. */
void ns_vbsp_add_markers(NsImport *import);

#endif

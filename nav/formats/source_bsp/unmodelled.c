/* Names whatever in a map could affect a route, and is not modelled. */
#include "nav/formats/unmodelled.h"
#include "nav/formats/source_bsp/import.h"

static const char STAYS[] = "it stays where it was built";
static const char IDLE[] = "it does nothing";

static const struct {
    const char *pattern, *fate;
} CLASSES[] = {
    {"func_tanktrain", STAYS},
    {"func_train", STAYS},
    {"func_rotating", STAYS},
    {"func_plat*", STAYS},
    {"func_elevator", STAYS},
    {"func_physbox*", STAYS},
    {"func_pushable", STAYS},
    {"func_water*", STAYS},
    {"func_conveyor", "it carries nobody"},
    {"func_respawnroomvisualizer", "it stops neither team"},
    {"point_template", "what it would spawn is there from the start, once"},
    {"trigger_gravity", IDLE},
    {"trigger_catapult", IDLE},
    {"trigger_teleport_relative", IDLE},
    {"trigger_playermovement", IDLE},
    {"point_teleport", IDLE},
    {"point_push", IDLE},
    {"point_hurt", IDLE},
    {"env_fire", IDLE},
    {"env_laser", IDLE},
    {"player_speedmod", IDLE},
    {"logic_script", IDLE},
};

/* Many brush entities have no origin, and are drawn where they stand. */
static NsVec3 place_of(NsImport *import, const NsEntity *entity)
{
    const NsPose pose = ns_import_pose(import, entity);
    NsShape shape = ns_vbsp_entity_shape(import, entity, false);
    const NsBox bounds = ns_import_spend_on_shape(import, &shape, 1)
                             ? ns_shape_bounds(&shape, &pose)
                             : ns_box_empty();
    ns_shape_free(&shape);
    return bounds.min.x <= bounds.max.x ? ns_box_centre(bounds) : pose.origin;
}

void ns_import_note_unmodelled(NsImport *import, const NsEntity *entity, const char *fate)
{
    if (!ns_import_spend(import, 1 + entity->field_count / 16)) {
        return;
    }
    const NsVec3 place = place_of(import, entity);
    NS_PUSH(import->map->unmodelled,
            ns_arena_printf(&import->map->arena, "%s at (%.0f, %.0f, %.0f): %s",
                            ns_import_entity_name(import, entity), (double)place.x, (double)place.y,
                            (double)place.z, ns_import_text(import, fate)));
}

/* NULL if it does all that the game has it do. */
static const char *fate_of_wired(const NsEntity *entity, const NsIoEntity *io)
{
    const bool is_inert = io->door == NS_NO_INDEX && io->mover == NS_NO_INDEX;
    const bool blocks = ns_vbsp_blocks_players(entity);
    if (is_inert && io->kind == NS_IO_DOOR && ns_io_acts(io)) {
        return "it does not move, nor does what is parented to it, and it fires no outputs";
    }
    if (is_inert && blocks &&
        (ns_io_gets(io, NS_INPUT_KILL) || ns_entity_is(entity, "func_tracktrain"))) {
        return STAYS;
    }
    return io->kind == NS_IO_TIMER && io->output_count > 0 &&
                   ns_entity_number(entity, "UseRandomTime", 0.0f) != 0.0f
               ? "it fires at its mean interval"
               : NULL;
}

void ns_vbsp_report_unmodelled(NsImport *import)
{
    for (int i = 0; i < import->entities.count; i++) {
        const NsEntity *entity = &import->entities.items[i];
        const NsIoEntity *io = ns_import_io(import, entity);
        for (int k = 0; k < NS_COUNT_OF(CLASSES); k++) {
            if (ns_entity_is(entity, CLASSES[k].pattern) &&
                (CLASSES[k].fate != STAYS || ns_vbsp_blocks_players(entity) ||
                 ns_entity_is(entity, "func_water*"))) {
                ns_import_note_unmodelled(import, entity, CLASSES[k].fate);
            }
        }
        const char *fate = io != NULL ? fate_of_wired(entity, io) : NULL;
        if (fate != NULL) {
            ns_import_note_unmodelled(import, entity, fate);
        }
    }
    ns_map_warn_of_unmodelled(import->map);
}

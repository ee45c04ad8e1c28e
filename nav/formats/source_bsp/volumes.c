/* The volumes of triggers, buttons and nav blockers, and what they do to a bot. */
#include "nav/formats/source_bsp/import.h"

enum { PUSHES_ONCE = 128, DAMAGE_DOUBLES = 1 };

static const float DAMAGE_MAX_PER_S = 1e6f;
static const float PUSH_MAX_U_PER_S = 3500.0f, DEFAULT_PUSH_U_PER_S = 100.0f;

static bool add_volume(NsImport *import, const NsEntity *entity, NsIoEntity *io)
{
    const NsPose pose = ns_import_pose(import, entity);
    NsShape shape = ns_vbsp_entity_shape(import, entity, false);
    if (ns_import_spend_on_shape(import, &shape, 1)) {
        io->volume = ns_world_add_shape(&import->map->world, 0, &shape, &pose,
                                        (NsSolidInfo){.name = io->name});
    }
    ns_shape_free(&shape);
    return io->volume.solid_count > 0;
}

/* Bakes, spawns and plots go by the map's lists, which hold what acts on everyone from the start.
 */
static bool is_listed(const NsIoEntity *io)
{
    return !io->starts_disabled && io->teams == NS_BOTH_TEAMS;
}

static void read_hurt(NsImport *import, const NsEntity *entity, NsIoEntity *io)
{
    io->damage_per_s =
        ns_clamp(ns_entity_number(entity, "damage", 0.0f), -DAMAGE_MAX_PER_S, DAMAGE_MAX_PER_S);
    if (ns_entity_number(entity, "damagemodel", 0.0f) == DAMAGE_DOUBLES) {
        io->doubles_up_to_per_s =
            ns_min(ns_entity_number(entity, "damagecap", 0.0f), DAMAGE_MAX_PER_S);
    }
    if (is_listed(io)) {
        const NsHazard hazard = {io->name, io->volume, io->damage_per_s, .is_wired = true};
        NS_PUSH(import->map->hazards, hazard);
    }
}

static void read_teleport(NsImport *import, const NsEntity *entity, NsIoEntity *io)
{
    const NsEntity *target = ns_entity_named(&import->entities, ns_entity_text(entity, "target"));
    const NsEntity *landmark =
        ns_entity_named(&import->entities, ns_entity_text(entity, "landmark"));
    if (target == NULL || !ns_import_spend(import, target->field_count)) {
        io->kind = NS_IO_TRIGGER; /* as in the game, it moves nobody */
        return;
    }
    io->vector = ns_import_origin(import, target);
    io->facing = ns_unit(ns_flattened(ns_entity_facing(target)));
    io->has_landmark = landmark != NULL && ns_import_spend(import, landmark->field_count);
    if (io->has_landmark) {
        io->vector = ns_sub(io->vector, ns_import_origin(import, landmark));
    } else if (is_listed(io)) {
        const NsTrigger trigger = {NS_TRIGGER_TELEPORT, io->name, io->volume, io->vector,
                                   .is_wired = true};
        io->trigger = import->map->triggers.count;
        NS_PUSH(import->map->triggers, trigger);
    }
}

static void read_push(const NsEntity *entity, NsIoEntity *io)
{
    const float speed = ns_entity_number(entity, "speed", 0.0f);
    const NsPose way = ns_pose_turned(ns_vec(0, 0, 0), ns_entity_vector(entity, "pushdir"));
    io->vector =
        ns_scale(way.axes[0], speed != 0.0f ? ns_clamp(speed, -PUSH_MAX_U_PER_S, PUSH_MAX_U_PER_S)
                                            : DEFAULT_PUSH_U_PER_S);
    io->acts_once = ns_entity_has_flag(entity, PUSHES_ONCE);
}

static void add_touchable(NsImport *import, const NsEntity *entity, NsIoEntity *io)
{
    if (io->teams == 0 && ns_vbsp_acts_on_bots(entity)) {
        ns_import_note_unmodelled(import, entity, "its filter is taken to pass no bot");
    }
    if (io->feels_touch && ns_entity_text(entity, "parentname")[0] != '\0') {
        /* One that only fires outputs is of more use where it was built than nowhere. */
        io->feels_touch = io->kind >= NS_IO_TRIGGER;
        ns_import_note_unmodelled(import, entity,
                                  io->feels_touch ? "it does not move with its parent"
                                                  : "it has a parent, and is left out");
    }
    io->feels_touch =
        io->feels_touch && ns_io_is_ever_enabled(io) && add_volume(import, entity, io);
    if (io->feels_touch && io->kind == NS_IO_HURT) {
        read_hurt(import, entity, io);
    } else if (io->feels_touch && io->kind == NS_IO_TELEPORT) {
        read_teleport(import, entity, io);
    } else if (io->feels_touch && io->kind == NS_IO_PUSH) {
        read_push(entity, io);
    }
}

void ns_vbsp_add_volumes(NsImport *import)
{
    for (int i = 0; i < import->entities.count && ns_import_ok(import); i++) {
        const NsEntity *entity = &import->entities.items[i];
        NsIoEntity *io = ns_import_io(import, entity);
        if (ns_entity_is(entity, "func_water*")) {
            ns_vbsp_add_water(import, entity);
        } else if (io != NULL && io->kind == NS_IO_NAV_BLOCKER) {
            add_volume(import, entity, io);
        } else if (io != NULL && (ns_io_is_trigger(io) || io->kind == NS_IO_BUTTON) &&
                   (io->kind < NS_IO_TRIGGER || io->output_count > 0)) {
            add_touchable(import, entity, io);
        }
    }
}

/* The brush entities that block a player. */

#include "nav/formats/source_bsp/import.h"

enum { SOLIDITY_NEVER = 1, SOLIDITY_ALWAYS = 2 };

static const struct {
    const char *pattern;
    unsigned passable_flags;
} SOLID_CLASSES[] = {
    {"func_wall", 0},         {"func_wall_toggle", 1},
    {"func_breakable*", 0},   {"func_physbox*", 16384},
    {"func_pushable", 0},     {"func_button", 0},
    {"func_rot_button", 1},   {"momentary_rot_button", 1},
    {"func_door", 4 | 8},     {"func_door_rotating", 4 | 8},
    {"func_movelinear", 8},   {"func_tracktrain", 8},
    {"func_tanktrain", 8},    {"func_train", 8},
    {"func_rotating", 64},    {"func_platrot", 0},
    {"func_elevator", 0},     {"func_conveyor", 2},
    {"func_simpleladder", 0},
};

bool ns_vbsp_blocks_players(const NsEntity *entity)
{
    if (ns_entity_is(entity, "func_brush") || ns_entity_is(entity, "func_monitor") ||
        ns_entity_is(entity, "func_reflective_glass")) {
        const float solidity = ns_entity_number(entity, "Solidity", 0.0f);
        return solidity == SOLIDITY_ALWAYS ||
               (solidity != SOLIDITY_NEVER && ns_entity_number(entity, "StartDisabled", 0) == 0);
    }
    if (ns_entity_is(entity, "func_lod")) {
        return ns_entity_number(entity, "Solid", 0.0f) != SOLIDITY_NEVER;
    }
    for (int i = 0; i < NS_COUNT_OF(SOLID_CLASSES); i++) {
        if (ns_entity_is(entity, SOLID_CLASSES[i].pattern)) {
            return !ns_entity_has_flag(entity, SOLID_CLASSES[i].passable_flags);
        }
    }
    return false;
}

void ns_vbsp_add_brush_entity(NsImport *import, const NsEntity *entity)
{
    const bool is_mover = ns_vbsp_is_mover(import, entity);
    if (!ns_vbsp_blocks_players(entity) &&
        !(is_mover && ns_import_io(import, entity)->kind == NS_IO_BRUSH)) {
        return;
    }
    NsPose pose = ns_import_pose(import, entity);
    bool is_fixed = true;
    if (is_mover) {
        NsShape shape = ns_vbsp_entity_shape(import, entity, true);
        is_fixed = !ns_vbsp_add_mover(import, entity, &shape, &pose);
        ns_shape_free(&shape);
    }
    if (is_fixed) {
        ns_vbsp_add_brushes(import, entity, &pose);
    }
}

#include "nav/formats/source_bsp/props.h"

#include <string.h>

#include "nav/formats/source_bsp/import.h"

enum { PHYSICS_DEBRIS = 4, PHYSICS_MOTION_DISABLED = 8, DYNAMIC_COLLISION_DISABLED = 256 };
enum { PHYSICS_MODE_SOLID = 1, SOLID_PHY = 6 };

static const float DEFAULT_MASS_KG = 40.0f;
static const float MASS_MIN_KG = 0.1f;

/* Players do not shift more than this, so a heavier prop keeps its true shape, not a box. */
static const float PUSHABLE_MAX_KG = 200.0f;

typedef enum Role { ROLE_NONE, ROLE_FIXED, ROLE_FIXED_HULL, ROLE_LOOSE } Role;

static Role physics_role(const NsEntity *entity)
{
    if (ns_entity_has_flag(entity, PHYSICS_DEBRIS) ||
        ns_entity_number(entity, "physicsmode", 0.0f) > PHYSICS_MODE_SOLID) {
        return ROLE_NONE;
    }
    return ns_entity_has_flag(entity, PHYSICS_MOTION_DISABLED) ||
                   ns_entity_number(entity, "damagetoenablemotion", 0.0f) > 0.0f ||
                   ns_entity_number(entity, "forcetoenablemotion", 0.0f) > 0.0f
               ? ROLE_FIXED
               : ROLE_LOOSE;
}

static Role role_of(const NsEntity *entity)
{
    if (ns_entity_text(entity, "model")[0] == '\0' ||
        ns_entity_is(entity, "prop_dynamic_ornament")) {
        return ROLE_NONE;
    }
    if (ns_entity_is(entity, "prop_physics*") || ns_entity_is(entity, "physics_prop")) {
        return physics_role(entity);
    }
    if (ns_entity_is(entity, "prop_dynamic*") || ns_entity_is(entity, "dynamic_prop")) {
        const float solid = ns_entity_number(entity, "solid", SOLID_PHY);
        if (solid == NS_PROP_NOT_SOLID || ns_entity_has_flag(entity, DYNAMIC_COLLISION_DISABLED)) {
            return ROLE_NONE;
        }
        return solid == NS_PROP_SOLID_HULL ? ROLE_FIXED_HULL : ROLE_FIXED;
    }
    return ns_entity_is(entity, "prop_door_rotating*") || ns_entity_is(entity, "prop_vehicle*") ||
                   ns_entity_is(entity, "prop_car_alarm")
               ? ROLE_FIXED
               : ROLE_NONE;
}

bool ns_is_solid_prop(const NsEntity *entity)
{
    return role_of(entity) != ROLE_NONE;
}

static const char *stem_of(NsImport *import, const NsEntity *entity)
{
    return ns_model_stem(import->arena, ns_entity_text(entity, "model"));
}

void ns_props_load(NsPropSet *props, NsImport *import, const char *const *game_folders)
{
    *props = (NsPropSet){.import = import};
    ns_vbsp_read_static_props(import, &props->statics);
    for (int i = 0; i < props->statics.solid.count; i++) {
        const NsStaticProp *prop = &props->statics.solid.items[i];
        const NsModel model = {.stem = prop->stem, .wants_hull = prop->wants_hull};
        NS_PUSH(props->models, model);
    }
    for (int i = 0; i < import->entities.count; i++) {
        const NsEntity *entity = &import->entities.items[i];
        const Role role = role_of(entity);
        if (role != ROLE_NONE) {
            const NsModel model = {.stem = stem_of(import, entity),
                                   .wants_hull = role == ROLE_FIXED_HULL,
                                   .is_of_entity = true};
            NS_PUSH(props->models, model);
        }
    }
    ns_models_load(import, game_folders, &props->models);
}

void ns_props_free(NsPropSet *props)
{
    free(props->statics.solid.items);
    ns_models_free(&props->models);
}

/* Counts the prop, and gives its model's shape at its scale. False if there is nothing to place;
 * otherwise free the shape. */
static bool take_shape(NsPropSet *props, const NsModel *model, float scale, NsShape *shape)
{
    if (model->shape.ends.count == 0) {
        props->missing++;
        return false;
    }
    if (model->lacks_phy && props->boxed++ == 0) {
        props->boxed_example = model->name;
    }
    if (!ns_import_spend_on_shape(props->import, &model->shape, 1)) {
        return false;
    }
    *shape = (NsShape){0};
    for (int i = 0, first = 0; i < model->shape.ends.count; first = model->shape.ends.items[i++]) {
        ns_shape_add_piece(shape, model->shape.planes.items + first,
                           model->shape.ends.items[i] - first);
    }
    for (int i = 0; i < shape->planes.count; i++) {
        shape->planes.items[i].distance_u *= scale;
    }
    return true;
}

static void add_fixed(NsMap *map, const NsShape *shape, const NsPose *pose, const char *name,
                      bool is_static)
{
    ns_world_add_shape(&map->world, NS_BLOCKS_ALL, shape, pose,
                       (NsSolidInfo){.kind = NS_SOLID_PROP,
                                     .in_mesh = true,
                                     .never_blocks_areas = !is_static,
                                     .name = name});
}

void ns_props_add_static(NsPropSet *props)
{
    NsImport *import = props->import;
    for (int i = 0; i < props->statics.solid.count && ns_import_ok(import); i++) {
        const NsStaticProp *prop = &props->statics.solid.items[i];
        const NsModel *model = ns_models_find(&props->models, prop->stem, prop->wants_hull);
        import->bsp.in.file = &props->statics.file;
        import->bsp.in.offset = prop->offset;
        NS_AT_RECORD(&import->bsp.in, "static prop %d", prop->number);
        NsShape shape;
        if (take_shape(props, model, prop->scale, &shape)) {
            add_fixed(import->map, &shape, &prop->pose, model->name, true);
            ns_shape_free(&shape);
        }
    }
}

/* False if it is not to be pushed after all. */
static bool add_pushable(NsPropSet *props, const NsEntity *entity, const NsModel *model,
                         NsBox bounds)
{
    NsMap *map = props->import->map;
    const float scale = ns_entity_number(entity, "massScale", 0.0f);
    const float mass_kg =
        (model->mass_kg > 0.0f ? model->mass_kg : DEFAULT_MASS_KG) * (scale > 0.0f ? scale : 1.0f);
    if (mass_kg > PUSHABLE_MAX_KG || bounds.min.z >= bounds.max.z) {
        return false;
    }
    if (map->props.count >= NS_PROPS_MAX) {
        props->pinned++;
        return false;
    }
    const NsVec3 half = ns_scale(ns_sub(bounds.max, bounds.min), 0.5f);
    const NsProp prop = {
        .name = model->name,
        .position = ns_at_height(ns_box_centre(bounds), bounds.min.z),
        .hull = ns_box(ns_vec(-half.x, -half.y, 0.0f), ns_at_height(half, 2.0f * half.z)),
        .mass_kg = ns_max(mass_kg, MASS_MIN_KG),
        .place = ns_import_entity_place(props->import, entity),
        .from_game = true};
    NS_PUSH(map->props, prop);
    return true;
}

void ns_props_add_entity(NsPropSet *props, const NsEntity *entity)
{
    NsImport *import = props->import;
    const Role role = role_of(entity);
    if (role == ROLE_NONE || !ns_import_ok(import)) {
        return;
    }
    const NsModel *model =
        ns_models_find(&props->models, stem_of(import, entity), role == ROLE_FIXED_HULL);
    NsPose pose = ns_import_pose(import, entity);
    NsShape shape;
    ns_import_enter(import, entity);
    if (!take_shape(props, model, ns_prop_scale(ns_entity_number(entity, "modelscale", 1.0f)),
                    &shape)) {
        return;
    }
    if (model->may_break && ns_import_io(import, entity) == NULL) {
        ns_import_note_unmodelled(import, entity, "its model may let it break, but it stays whole");
    }
    const bool moves = ns_vbsp_is_mover(import, entity)
                           ? ns_vbsp_add_mover(import, entity, &shape, &pose)
                           : role == ROLE_LOOSE &&
                                 add_pushable(props, entity, model, ns_shape_bounds(&shape, &pose));
    if (!moves && ns_import_ok(import)) {
        add_fixed(import->map, &shape, &pose, model->name, false);
    }
    ns_shape_free(&shape);
}

void ns_props_report(const NsPropSet *props)
{
    NsMap *map = props->import->map;
    NsTextList *listed = &map->missing_models;
    for (int i = 0; i < props->models.count; i++) {
        const NsModel *model = &props->models.items[i];
        if (model->shape.ends.count == 0 &&
            (listed->count == 0 || strcmp(listed->items[listed->count - 1], model->name) != 0)) {
            NS_PUSH(*listed, model->name);
        }
    }
    ns_map_add_count(map, NULL, "static_props", props->statics.count);
    ns_map_add_count(map, NULL, "solid_static_props", props->statics.solid.count);
    ns_map_add_count(map, NULL, "props_missing_models", props->missing);
    ns_map_add_count(map, NULL, "props_as_hull_boxes", props->boxed);
    if (props->missing > 0) {
        NS_MAP_WARN(map,
                    "%d solid prop%s absent for want of %d model%s, which map info lists; give the "
                    "game's folder or VPK with --game-dir.",
                    props->missing, props->missing == 1 ? " is" : "s are", listed->count,
                    listed->count == 1 ? "" : "s");
    }
    if (props->boxed > 0) {
        NS_MAP_WARN(map,
                    "Solid props with no usable .phy block as their whole hull box, which may be "
                    "more than in the game: %d, such as %s.",
                    props->boxed, props->boxed_example);
    }
    if (props->pinned > 0) {
        NS_MAP_WARN(map, "Physics props beyond the limit of %d are fixed in place: %d.",
                    NS_PROPS_MAX, props->pinned);
    }
}

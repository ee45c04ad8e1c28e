/* Walks a scene, and leaves out its characters, its areas and all that is switched off. */
#include "nav/formats/godot/level.h"

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/formats/godot/transform.h"

enum { PROCESS_INHERIT = 0, PROCESS_DISABLED = 4 };

static const struct {
    const char *pattern, *fate;
} UNMODELLED[] = {
    {"AnimatableBody3D", "it stays where it was saved"},
    {"NavigationObstacle3D", "bots do not avoid it"},
    {"SoftBody3D", "it is left out"},
    {"*Terrain*", "a plug-in makes its ground, which is left out"},
    {"InstancePlaceholder", "a script loads it, so it is left out"},
    {"EditorScenePostImport", "it is not run, so what it would add is left out"},
};

/* What a node takes from those above it. */
typedef struct Inherited {
    NsGodotPart part;
    bool is_hidden, is_disabled, is_unplaced;
    bool is_scenery_only; /* what is drawn here is no obstacle, such as a pick-up or a weapon */
    bool is_solid_body;   /* of the parent alone */
    bool has_shapes;      /* the nearest body has its own */
} Inherited;

typedef struct Walk {
    NsGodotLevel *level;
    bool wants_solids;
    uint32_t mask; /* the layers that the scene's agents collide with */
} Walk;

static bool is_among(const NsGodotNode *node, const char *const *types)
{
    return ns_name_index(types, node->type) >= 0;
}

static bool has_child(const NsGodotNode *node, const char *const *types)
{
    const NsGodotNode *child = node->first_child;
    while (child != NULL && !is_among(child, types)) {
        child = child->next;
    }
    return child != NULL;
}

static bool holds_region(const NsGodotNode *node)
{
    bool found = ns_godot_node_is(node, "NavigationRegion3D");
    for (const NsGodotNode *child = node->first_child; child && !found; child = child->next) {
        found = holds_region(child);
    }
    return found;
}

/* A NavigationAgent3D steers its parent, unless it has only been dropped into the level. */
static bool is_steered(const NsGodotNode *node)
{
    return node->parent != NULL && has_child(node, NS_NAMES("NavigationAgent3D")) &&
           !holds_region(node);
}

static uint32_t mask_of_agents(const NsGodotNode *node)
{
    if (ns_godot_node_is(node, "CharacterBody3D") && is_steered(node)) {
        return ns_godot_bits(ns_godot_number(node->properties, "collision_mask", 1));
    }
    uint32_t mask = 0;
    for (const NsGodotNode *child = node->first_child; child != NULL; child = child->next) {
        mask |= mask_of_agents(child);
    }
    return mask;
}

void ns_godot_note(NsGodotLevel *level, const NsGodotPart *part, const char *fate)
{
    const NsVec3 place = part->pose.origin;
    NsTextList *notes = &level->unmodelled;
    const char *note =
        ns_arena_printf(level->project.store.arena, "%.200s at (%.1f, %.1f, %.1f): %s", part->path,
                        (double)place.x, (double)place.y, (double)place.z, fate);
    ns_godot_use_memory(&level->project.store, strlen(note));
    if (notes->count == 0 || strcmp(notes->items[notes->count - 1], note) != 0) {
        NS_PUSH(*notes, note);
    }
}

bool ns_godot_offer_to_exclude(const NsGodotLevel *level, const NsGodotPart *part)
{
    NsError *error = level->project.error;
    const NsError cause = *error;
    if (part->node->parent != NULL) {
        ns_error_set(error, cause.fault,
                     "%.700s. If that is no part of the level, give --exclude \"%.200s\"",
                     cause.message, part->path);
    }
    return false;
}

NsGodotPart ns_godot_part_below(NsGodotLevel *level, const NsGodotPart *parent,
                                const NsGodotNode *child)
{
    NsGodotPart part = {child, .path = child->name};
    if (child->depth > 1) {
        part.path = ns_arena_printf(level->project.store.arena, "%s/%s", parent->path, child->name);
    }
    ns_transform_of_node(child->properties, &part.pose);
    if (!ns_godot_node_flag(child, "top_level", false)) {
        part.pose = ns_transform_compose(&parent->pose, &part.pose);
    }
    return part;
}

/* Neither a transform nor being hidden passes through any other kind of node. */
static bool is_spatial(const NsGodotNode *node)
{
    NsPose pose;
    return (ns_ends_with(node->type, "3D") && !ns_godot_node_is(node, "NavigationAgent3D")) ||
           is_among(node, NS_NAMES("GridMap", "Decal", "ReflectionProbe", "VoxelGI", "LightmapGI",
                                   "FogVolume")) ||
           ns_transform_of_node(node->properties, &pose);
}

static bool collides(const Walk *walk, const Inherited *own)
{
    const NsGodotValue properties = own->part.node->properties;
    const uint32_t layers = ns_godot_bits(ns_godot_number(properties, "collision_layer", 1));
    if (layers == 0) {
        return false;
    }
    if ((layers & walk->mask) == 0) {
        ns_godot_note(walk->level, &own->part,
                      "it is on no layer in the agents' collision_mask, and is left out");
    }
    return (layers & walk->mask) != 0;
}

/* `key` names the property that holds its resource, if it needs one. */
static void add_part(Walk *walk, NsGodotPartList *list, const Inherited *own, const char *key)
{
    NsGodotPart part = own->part;
    part.resource = key != NULL ? ns_godot_resource(part.node->properties, key) : NULL;
    if (key != NULL && part.resource == NULL) {
        return;
    }
    if (own->is_unplaced) {
        ns_godot_note(walk->level, &part,
                      "it hangs on a node that is missing or inside an FBX, and is left out");
    } else {
        NS_PUSH(*list, part);
    }
}

static void sort_node(Walk *walk, const Inherited *own, bool parent_is_solid)
{
    NsGodotLevel *level = walk->level;
    const NsGodotNode *node = own->part.node;
    const bool is_drawn = !own->is_hidden && !own->is_scenery_only;
    const bool is_enabled =
        ns_godot_node_flag(node, "enabled", true) && !ns_godot_node_flag(node, "disabled", false);
    const bool is_grid = ns_godot_node_is(node, "GridMap");
    const bool is_csg = ns_godot_is_csg(node) && !ns_godot_is_csg(node->parent);
    if (is_grid || is_csg) {
        if (ns_godot_node_flag(node, "use_collision", is_grid) && collides(walk, own)) {
            add_part(walk, &level->colliders, own, NULL);
        }
        if (is_drawn) {
            add_part(walk, &level->drawn, own, NULL);
        }
        if (is_grid && ns_godot_node_flag(node, "bake_navigation", false)) {
            add_part(walk, &level->regions, own, NULL);
        }
    } else if (ns_godot_node_is(node, "CollisionShape3D") && parent_is_solid && is_enabled) {
        add_part(walk, &level->colliders, own, "shape");
    } else if (ns_godot_node_is(node, "CollisionPolygon3D") && parent_is_solid && is_enabled) {
        add_part(walk, &level->colliders, own, NULL);
    } else if (ns_godot_node_is(node, "MeshInstance3D") && is_drawn) {
        add_part(walk, &level->drawn, own, "mesh");
    } else if (ns_godot_node_is(node, "MultiMeshInstance3D") && is_drawn) {
        add_part(walk, &level->drawn, own, "multimesh");
    } else if (ns_godot_node_is(node, "NavigationRegion3D") && is_enabled) {
        add_part(walk, &level->regions, own, "navigation_mesh");
    } else if (ns_godot_node_is(node, "NavigationLink3D") && is_enabled) {
        add_part(walk, &level->links, own, NULL);
    } else if (ns_godot_node_is(node, NS_GODOT_MISSING_NODE) &&
               (is_spatial(node) || !is_enabled || !ns_godot_node_flag(node, "visible", true))) {
        ns_godot_note(level, &own->part, "the node that this changes was not found");
    }
    if (ns_length(ns_godot_vector(node->properties, "constant_linear_velocity", ns_vec(0, 0, 0))) >
        0) {
        ns_godot_note(level, &own->part, "it carries nobody");
    }
    if (ns_godot_node_flag(node, "gravity_space_override", false)) {
        ns_godot_note(level, &own->part, "it does not change gravity");
    }
    for (int i = 0; i < NS_COUNT_OF(UNMODELLED); i++) {
        if (ns_name_fits(UNMODELLED[i].pattern, node->type)) {
            ns_godot_note(level, &own->part, UNMODELLED[i].fate);
        }
    }
}

static bool is_interface(const NsGodotNode *node)
{
    return ns_godot_get(node->properties, "layout_mode").kind != NS_GODOT_NULL ||
           (node->parent != NULL && ns_godot_node_is(node->parent, "CanvasLayer"));
}

static bool read_instance(Walk *walk, NsGodotNode *node, const Inherited *own)
{
    NsGodotLevel *level = walk->level;
    const bool is_model = node->unread->file->is_model;
    if (is_model && !walk->wants_solids &&
        !ns_godot_may_hold_navmesh(&level->project, node->unread)) {
        level->has_unread_models = true;
        return true;
    }
    if (ns_godot_read_instance(&level->scene, node)) {
        return true;
    }
    if (node->unread == NULL) {
        return false;
    }
    if (is_model && own->has_shapes) {
        NS_PUSH(level->unread_looks, own->part);
        return true;
    }
    return is_interface(node) || (is_model && own->is_scenery_only) ||
           ns_godot_offer_to_exclude(level, &own->part);
}

static bool visit(Walk *walk, NsGodotNode *node, const Inherited *above)
{
    NsGodotLevel *level = walk->level;
    Inherited own = *above;
    own.part = ns_godot_part_below(level, &above->part, node);
    NS_PUSH(level->paths, own.part.path);
    if (!ns_godot_spend(&level->project, node->place, sizeof own + 2 * strlen(own.part.path))) {
        return false;
    }
    if (ns_node_is_excluded(own.part.path, level->excluded)) {
        return true;
    }
    if (ns_godot_node_is(node, "CharacterBody3D") || is_steered(node)) {
        NS_PUSH(level->characters, own.part.pose.origin);
        return true;
    }
    if (ns_godot_node_is(node, "Skeleton3D") || ns_godot_node_flag(node, "own_world_3d", false)) {
        return true;
    }
    if (node->unread != NULL) {
        if (!read_instance(walk, node, &own)) {
            return false;
        }
        own.part = ns_godot_part_below(level, &above->part, node);
    }
    const bool is_rigid = is_among(node, NS_NAMES("RigidBody3D", "VehicleBody3D"));
    if (is_rigid && !ns_godot_node_flag(node, "freeze", false)) {
        ns_godot_note(level, &own.part, "it is a rigid body, and is left out");
        return true;
    }
    const double mode = ns_godot_number(node->properties, "process_mode", PROCESS_INHERIT);
    own.is_disabled = mode == PROCESS_INHERIT ? own.is_disabled : mode == PROCESS_DISABLED;
    own.is_hidden |= !ns_godot_node_flag(node, "visible", true);
    own.is_unplaced |= node->is_unplaced;
    own.is_scenery_only |= is_among(node, NS_NAMES("Area3D", "Camera3D", "CharacterBody3D"));
    own.is_solid_body = ns_godot_node_is(node, NS_GODOT_MISSING_NODE);
    if (is_rigid || is_among(node, NS_NAMES("StaticBody3D", "AnimatableBody3D"))) {
        const bool is_removed =
            own.is_disabled && ns_godot_number(node->properties, "disable_mode", 0) == 0;
        own.is_solid_body = !is_removed && collides(walk, &own);
        own.has_shapes = has_child(node, NS_NAMES("CollisionShape3D", "CollisionPolygon3D"));
    }
    sort_node(walk, &own, above->is_solid_body);
    if (!is_spatial(node)) {
        own.part.pose = ns_transform_none();
        own.is_hidden = false;
    }
    for (NsGodotNode *child = node->first_child; child != NULL; child = child->next) {
        if (!visit(walk, child, &own)) {
            return false;
        }
    }
    return true;
}

static bool is_same_mesh(const NsGodotResource *used, const NsGodotResource *mesh)
{
    return used != NULL && used->path != NULL &&
           ((mesh->uid != 0 && used->uid == mesh->uid) ||
            strcmp(ns_path_name(used->path), ns_path_name(mesh->place.file)) == 0);
}

static bool put_in_region(NsGodotLevel *level, NsGodotResource *mesh)
{
    NsError *error = level->project.error;
    if (strcmp(mesh->type, "NavigationMesh") != 0) {
        return NS_GODOT_FAIL(error, mesh->place,
                             "this is a Godot resource of the type \"%.60s\", not a scene or a "
                             "NavigationMesh",
                             mesh->type);
    }
    if (level->regions.count == 0) {
        NsGodotNode *node = NS_ARENA_NEW(level->project.store.arena, NsGodotNode, 1);
        *node = (NsGodotNode){mesh->type, "NavigationRegion3D", .place = mesh->place};
        const NsGodotPart part = {node, node->name, .pose = ns_transform_none()};
        NS_PUSH(level->regions, part);
    }
    bool is_used = false;
    for (int i = 0; i < level->regions.count; i++) {
        NsGodotPart *region = &level->regions.items[i];
        if (level->regions.count == 1 || is_same_mesh(region->resource, mesh)) {
            region->resource = mesh;
            is_used = true;
        }
    }
    return is_used || NS_GODOT_FAIL(error, mesh->place,
                                    "the scene has %d regions, and none has a mesh of this name or "
                                    "uid; give a copy of the scene that uses it instead",
                                    level->regions.count);
}

bool ns_godot_swap_mesh(NsGodotLevel *level, const NsFile *file)
{
    NsGodotProject *project = &level->project;
    NsGodotDocument *document = NS_ARENA_NEW(project->store.arena, NsGodotDocument, 1);
    return ns_godot_parse(&project->store, file, document, project->error) &&
           put_in_region(level, &document->main);
}

bool ns_godot_open_level(NsGodotLevel *level, NsArena *arena, const NsFile *file,
                         const NsMapSource *source, bool wants_solids, NsError *error)
{
    *level = (NsGodotLevel){.excluded = source->excluded};
    NsGodotDocument *document = NS_ARENA_NEW(arena, NsGodotDocument, 1);
    const char *map_path = ns_godot_main_scene(arena, source->file, error);
    if (!ns_godot_open_project(&level->project, arena, file->path, map_path, error) ||
        !ns_godot_parse(&level->project.store, file, document, error)) {
        return false;
    }
    if (strcmp(document->main.type, "PackedScene") != 0) {
        return put_in_region(level, &document->main);
    }
    if (!ns_godot_build_scene(&level->scene, &level->project, document)) {
        return false;
    }
    const uint32_t mask = mask_of_agents(level->scene.root);
    Walk walk = {level, wants_solids, mask != 0 ? mask : UINT32_MAX};
    return visit(&walk, level->scene.root, &(Inherited){.part.pose = ns_transform_none()});
}

void ns_godot_close_level(NsGodotLevel *level)
{
    free(level->colliders.items);
    free(level->drawn.items);
    free(level->regions.items);
    free(level->links.items);
    free(level->unread_looks.items);
    free(level->characters.items);
    free(level->paths.items);
    free(level->unmodelled.items);
}

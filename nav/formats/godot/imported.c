#include "nav/formats/godot/imported.h"

#include <ctype.h>
#include <strings.h>

#include "nav/base/hash.h"
#include "nav/formats/godot/shape.h"
#include "nav/formats/godot/transform.h"

typedef enum Collision { NO_COLLISION, TRIANGLES, CONVEX, GUESSED } Collision;

/* What the importer makes of a node. */
typedef struct Role {
    const char *suffix;
    const char *type; /* NULL if it stays a mesh; "" if it is dropped */
    Collision collision;
    bool adds_navmesh;
} Role;

static const Role ROLES[] = {
    {"noimp", .type = ""},
    {"colonly", "StaticBody3D", .collision = TRIANGLES},
    {"convcolonly", "StaticBody3D", .collision = CONVEX},
    {"col", .collision = TRIANGLES},
    {"convcol", .collision = CONVEX},
    {"navmesh", .type = "NavigationRegion3D"},
    {"rigid", .type = "RigidBody3D"},
    {"vehicle", .type = "VehicleBody3D"},
    {"occonly", .type = "OccluderInstance3D"},
};

typedef struct Importer {
    NsGodotProject *project;
    NsArena *arena;
    NsGodotValue options;
    NsGodotPlace place;
    NsModel model;
    NsGodotSectionList sections;
    NsNameIndex names, node_options;
    const char *scene_name; /* if no .import says whether a node may have it too */
    int next_face;
    float scale;
} Importer;

/* A node as it has been placed in the scene. */
typedef struct Placed {
    const char *path; /* NULL if it was dropped */
    NsPose inverse;
} Placed;

/* Godot replaces the letters that paths use. */
static char *legal_name(const Importer *importer, const char *given)
{
    char *name = ns_arena_printf(importer->arena, "%s", given);
    for (char *letter = name; (letter = strpbrk(letter, ".:@/\"%")) != NULL;) {
        *letter = '_';
    }
    return name;
}

/* A suffix follows -, _ or $, and may itself be followed by the number of a copy. It is cut out,
 * unless it is the whole name. */
static bool cut_suffix(char *name, const char *suffix)
{
    const size_t length = strlen(suffix);
    size_t end = strlen(name);
    while (end > 0 && (isdigit((unsigned char)name[end - 1]) || strchr(" _", name[end - 1]))) {
        end--;
    }
    if (end <= length || strchr("-_$", name[end - length - 1]) == NULL ||
        strncasecmp(name + end - length, suffix, length) != 0) {
        return false;
    }
    if (strlen(name) > length + 1) {
        memmove(name + end - length - 1, name + end, strlen(name + end) + 1);
    }
    return true;
}

static Role role_by_name(const Importer *importer, char *name)
{
    const bool uses_any = ns_godot_number(importer->options, "nodes/use_name_suffixes", 1) != 0;
    const bool uses_types =
        ns_godot_number(importer->options, "nodes/use_node_type_suffixes", 1) != 0;
    for (int i = 0; uses_any && i < (uses_types ? NS_COUNT_OF(ROLES) : 1); i++) {
        if (cut_suffix(name, ROLES[i].suffix)) {
            return ROLES[i];
        }
    }
    return (Role){0};
}

/* With none on the node, the name of its mesh can still give it collision. */
static Role role_by_names(const Importer *importer, char *name, const char *mesh_name)
{
    const Role role = role_by_name(importer, name);
    const Role of_mesh = role_by_name(importer, legal_name(importer, mesh_name));
    return role.suffix == NULL && of_mesh.type == NULL ? of_mesh : role;
}

/* Those that the Advanced Import Settings give a node. */
static Role role_by_options(Role role, NsGodotValue options)
{
    enum { STATIC_BODY, RIGID_BODY };
    enum { DECOMPOSED, SINGLE_CONVEX, TRIANGLE_MESH, AUTOMATIC = 7 };
    enum { MESH_AND_NAVMESH = 1, NAVMESH_ONLY };
    const double body = ns_godot_number(options, "physics/body_type", STATIC_BODY);
    const double shape = ns_godot_number(options, "physics/shape_type", AUTOMATIC);
    const double navmesh = ns_godot_number(options, "generate/navmesh", 0);
    if (ns_godot_number(options, "generate/physics", 0) != 0) {
        role.type = body == STATIC_BODY ? role.type : body == RIGID_BODY ? "RigidBody3D" : "Area3D";
        role.collision = shape == SINGLE_CONVEX                       ? CONVEX
                         : shape > TRIANGLE_MESH && shape < AUTOMATIC ? GUESSED
                                                                      : TRIANGLES;
        role.collision = body == STATIC_BODY ? role.collision : NO_COLLISION;
    }
    role.adds_navmesh = navmesh == MESH_AND_NAVMESH;
    role.type = navmesh == NAVMESH_ONLY ? "NavigationRegion3D" : role.type;
    role.type = ns_godot_number(options, "import/skip_import", 0) != 0 ? "" : role.type;
    return role;
}

/* Godot numbers the names that repeat, from 2. */
static char *unique_name(Importer *importer, const char *given)
{
    const char *legal = legal_name(importer, given);
    const char *name = legal;
    int *copies = ns_index_find(&importer->names, 0, legal, strlen(legal));
    while (ns_index_find(&importer->names, 0, name, strlen(name)) != NULL) {
        name = ns_arena_printf(importer->arena, "%s%d", legal, ++*copies + 1);
    }
    ns_index_put(importer->arena, &importer->names, 0, name, NS_ARENA_NEW(importer->arena, int, 1));
    return ns_arena_printf(importer->arena, "%s", name);
}

/* In a glTF that was first imported before Godot 4.2, the scene's name is taken before any node's.
 * So the only node of wall.glb is often "wall2". */
static void name_scene(Importer *importer)
{
    const char *name = importer->model.scene_name;
    if (name == NULL || name[0] == '\0' || strncmp(name, "Scene", strlen("Scene")) == 0) {
        name = ns_path_stem(importer->arena, importer->place.file);
    }
    if (importer->options.count == 0) {
        importer->scene_name = legal_name(importer, name);
    } else if (ns_godot_number(importer->options, "gltf/naming_version", 0) == 0) {
        unique_name(importer, name);
    }
}

static const char *path_below(const Importer *importer, const char *parent, const char *name)
{
    return strcmp(parent, ".") == 0 ? name
                                    : ns_arena_printf(importer->arena, "%s/%s", parent, name);
}

/* `key` names the property that holds `shape`, if there is one. Returns the node's path. */
static const char *add_node(Importer *importer, const char *parent, const char *name,
                            const char *type, const NsPose *pose, const char *key,
                            const NsGodotShape *shape)
{
    NsGodotValueList pairs = {0};
    if (pose != NULL) {
        NS_PUSH(pairs, ns_godot_text_value("transform"));
        NS_PUSH(pairs, ns_transform_as_value(importer->arena, pose));
    }
    if (shape != NULL) {
        NsGodotResource *resource = NS_ARENA_NEW(importer->arena, NsGodotResource, 1);
        *resource = (NsGodotResource){"ArrayMesh", .place = importer->place, .shape = shape};
        NS_PUSH(pairs, ns_godot_text_value(key));
        NS_PUSH(pairs, ((NsGodotValue){NS_GODOT_RESOURCE, .resource = resource}));
    }
    const NsGodotSection section = {name,
                                    type,
                                    parent,
                                    NULL,
                                    ns_godot_value_of(importer->arena, NS_GODOT_DICTIONARY, pairs),
                                    .place = importer->place};
    NS_PUSH(importer->sections, section);
    return parent != NULL ? path_below(importer, parent, name) : ".";
}

/* Takes the next faces, as far as they belong to nodes up to `last_node`. NULL for none. */
static const NsGodotShape *take_faces(Importer *importer, int last_node, const NsPose *pose)
{
    NsGodotShape own = {.model = importer->model};
    NsGodotShape moved = {0};
    own.model.faces.items += importer->next_face;
    own.model.faces.count = 0;
    for (; importer->next_face < importer->model.faces.count &&
           importer->model.faces.items[importer->next_face].node <= last_node;
         importer->next_face++) {
        moved.cost += own.model.faces.items[own.model.faces.count++].corner_count - 2;
    }
    ns_shape_place(&moved.model, &own, pose);
    return moved.cost > 0 ? ns_shape_finish(importer->arena, moved) : NULL;
}

static const NsGodotShape *collision_of(const Importer *importer, const NsGodotShape *mesh,
                                        Collision collision)
{
    NsGodotShape *shape = NS_ARENA_NEW(importer->arena, NsGodotShape, 1);
    if (collision == CONVEX) {
        ns_shape_add(shape, mesh->model.corners.items, mesh->model.corners.count, true);
        return ns_shape_finish(importer->arena, *shape);
    }
    *shape = *mesh;
    shape->fate = collision == GUESSED ? "its mesh stands in for its primitive shape" : NULL;
    return shape;
}

static Placed add_model_node(Importer *importer, int index, Placed parent, bool keeps_axes)
{
    const NsModelNode *node = &importer->model.tree.items[index];
    const bool can_invert = keeps_axes && isfinite(1 / ns_transform_determinant(&node->pose));
    NsPose pose = can_invert ? node->pose : ns_transform_none();
    pose.origin = ns_scale(pose.origin, importer->scale);
    Placed placed = {NULL, ns_transform_inverse(&pose)};
    const NsPose into_node = ns_transform_scaled(
        placed.inverse, ns_vec(importer->scale, importer->scale, importer->scale));
    const NsGodotShape *mesh = take_faces(importer, index, &into_node);
    if (parent.path == NULL || (node->name == NULL && mesh == NULL)) {
        return parent;
    }
    char *name =
        unique_name(importer, node->name != NULL && node->name[0] != '\0' ? node->name : "Node");
    Role role = role_by_names(importer, name, node->mesh_name);
    const char *key =
        ns_arena_printf(importer->arena, "PATH:%s", path_below(importer, parent.path, name));
    const NsGodotValue *options = ns_index_find(&importer->node_options, 0, key, strlen(key));
    role = options != NULL ? role_by_options(role, *options) : role;
    if (role.type != NULL && role.type[0] == '\0') {
        return placed;
    }
    const NsPose local = ns_transform_compose(&parent.inverse, &pose);
    const bool is_region = role.type != NULL && strcmp(role.type, "NavigationRegion3D") == 0;
    const char *plain_type = mesh != NULL ? "MeshInstance3D" : "Node3D";
    placed.path = add_node(importer, parent.path, name, role.type != NULL ? role.type : plain_type,
                           &local, is_region ? "navigation_mesh" : "mesh", mesh);
    if (ns_name_is(importer->scene_name, name)) {
        importer->sections.items[importer->sections.count - 1].other_name =
            ns_arena_printf(importer->arena, "%s2", name);
    }
    if (mesh != NULL && role.collision != NO_COLLISION) {
        const char *body =
            role.type != NULL && !is_region
                ? placed.path
                : add_node(importer, placed.path, "StaticBody3D", "StaticBody3D", NULL, NULL, NULL);
        add_node(importer, body, "CollisionShape3D", "CollisionShape3D", NULL, "shape",
                 collision_of(importer, mesh, role.collision));
    }
    if (mesh != NULL && role.adds_navmesh) {
        add_node(importer, placed.path, "NavigationRegion3D", "NavigationRegion3D", NULL,
                 "navigation_mesh", mesh);
    }
    return placed;
}

static void add_root(Importer *importer)
{
    const float scale = (float)ns_godot_number(importer->options, "nodes/root_scale", 1);
    const bool is_applied = ns_godot_number(importer->options, "nodes/apply_root_scale", 1) != 0;
    const NsPose pose = ns_transform_scaled(ns_transform_none(), ns_vec(scale, scale, scale));
    const char *type = ns_godot_text(importer->options, "nodes/root_type", "");
    importer->scale = is_applied ? scale : 1;
    add_node(importer, NULL, "", type[0] != '\0' ? type : "Node3D", is_applied ? NULL : &pose, NULL,
             NULL);
    if (ns_godot_text(importer->options, "import_script/path", "")[0] != '\0') {
        add_node(importer, ".", "import_script", "EditorScenePostImport", NULL, NULL, NULL);
    }
    const NsGodotValue nodes =
        ns_godot_get(ns_godot_get(importer->options, "_subresources"), "nodes");
    for (int i = 0; nodes.kind == NS_GODOT_DICTIONARY && i < nodes.count; i += 2) {
        NsGodotValue *options = NS_ARENA_NEW(importer->arena, NsGodotValue, 1);
        *options = nodes.items[i + 1];
        if (nodes.items[i].kind == NS_GODOT_TEXT) {
            ns_index_put(importer->arena, &importer->node_options, 0, nodes.items[i].text, options);
        }
    }
}

static void add_obj(Importer *importer, NsGodotResource *main)
{
    const NsPose pose = ns_transform_scaled(
        ns_pose_at(ns_godot_vector(importer->options, "offset_mesh", ns_vec(0, 0, 0))),
        ns_scale(ns_godot_vector(importer->options, "scale_mesh", ns_vec(1, 1, 1)),
                 importer->scale));
    main->shape = take_faces(importer, importer->model.nodes.count, &pose);
    add_node(importer, ".", ns_path_stem(importer->arena, importer->place.file), "MeshInstance3D",
             NULL, "mesh", main->shape);
}

static void add_tree(Importer *importer, bool is_gltf)
{
    const Placed root = {".", ns_transform_none()};
    if (is_gltf) {
        name_scene(importer);
    }
    Placed *placed = NS_ARENA_NEW(importer->arena, Placed, importer->model.tree.count);
    for (int i = 0; i < importer->model.tree.count; i++) {
        placed[i] = add_model_node(
            importer, i, i > 0 ? placed[importer->model.tree.items[i].parent] : root, is_gltf);
    }
}

bool ns_godot_import(NsGodotProject *project, const NsFile *file, NsGodotValue options,
                     NsGodotDocument *document)
{
    NsArena *arena = project->store.arena;
    const char *name = ns_plain_name(arena, file->path);
    const bool is_obj = ns_ends_with(name, ".obj");
    if (ns_ends_with(name, ".blend") || ns_ends_with(name, ".dae")) {
        return NS_FAIL(project->error,
                       "%s: is not a kind of model that is read; use a .glb instead", file->path);
    }
    Importer importer = {project, arena, options, .place = {file->path, "byte", 0}};
    *document = (NsGodotDocument){.main = {"ArrayMesh", .place = importer.place},
                                  .lacks_transforms = ns_ends_with(name, ".fbx")};
    const bool ok = (is_obj ? ns_obj_read_model(arena, file, &importer.model, project->error)
                            : ns_assimp_read_model(arena, file, project->root, &importer.model,
                                                   project->error)) &&
                    ns_godot_spend(project, importer.place,
                                   (size_t)importer.model.corners.count * sizeof(NsVec3));
    if (ok) {
        project->hash = ns_hash_word(project->hash, importer.model.other_files_hash);
        add_root(&importer);
        if (is_obj) {
            add_obj(&importer, &document->main);
        } else {
            add_tree(&importer, !document->lacks_transforms);
        }
    }
    document->nodes = ns_arena_keep(arena, importer.sections.items);
    document->node_count = importer.sections.count;
    ns_model_free(&importer.model);
    return ok;
}

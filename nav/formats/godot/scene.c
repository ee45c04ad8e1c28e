#include "nav/formats/godot/scene.h"

#include "nav/formats/godot/transform.h"

enum { NODES_MAX = 500000, DEPTH_MAX = 256 };

static bool add_sections(NsGodotScene *scene, NsGodotNode *root, const NsGodotDocument *document);

/* Later properties win. */
static bool merge(NsGodotScene *scene, NsGodotNode *node, NsGodotValue early, NsGodotValue late)
{
    const int count = early.count + late.count;
    if (!ns_godot_spend(scene->project, node->place, (size_t)count * sizeof(NsGodotValue))) {
        return false;
    }
    node->properties = early.count == 0 ? late : early;
    if (early.count > 0 && late.count > 0) {
        NsGodotValue *items = NS_ARENA_NEW(scene->project->store.arena, NsGodotValue, count);
        memcpy(items, early.items, (size_t)early.count * sizeof *items);
        memcpy(items + early.count, late.items, (size_t)late.count * sizeof *items);
        node->properties = (NsGodotValue){NS_GODOT_DICTIONARY, count, .items = items};
    }
    return true;
}

/* NULL on failure. */
static NsGodotNode *add_node(NsGodotScene *scene, NsGodotNode *parent,
                             const NsGodotSection *section)
{
    NsGodotProject *project = scene->project;
    const int depth = parent != NULL ? parent->depth + 1 : 0;
    if (++scene->node_count > NODES_MAX || depth > DEPTH_MAX) {
        (void)NS_GODOT_FAIL(project->error, section->place,
                            "with its instances, the scene passes the limit of %d %s here",
                            depth > DEPTH_MAX ? DEPTH_MAX : NODES_MAX,
                            depth > DEPTH_MAX ? "levels of nodes" : "nodes");
        return NULL;
    }
    NsGodotNode *node = NS_ARENA_NEW(project->store.arena, NsGodotNode, 1);
    *node = (NsGodotNode){section->name,    "Node3D",       .place = section->place,
                          .parent = parent, .depth = depth, .id = scene->node_count};
    if (parent != NULL) {
        *(parent->last_child != NULL ? &parent->last_child->next : &parent->first_child) = node;
        parent->last_child = node;
        ns_index_put(project->store.arena, &scene->children, parent->id, node->name, node);
    }
    if (parent != NULL && section->other_name != NULL) {
        ns_index_put(project->store.arena, &scene->children, parent->id, section->other_name, node);
    }
    return node;
}

static bool instance(NsGodotScene *scene, NsGodotNode *node, NsGodotResource *resource)
{
    NsGodotProject *project = scene->project;
    NsGodotFile *file = resource->file;
    if (file->is_being_instanced) {
        return NS_GODOT_FAIL(project->error, resource->place, "\"%.300s\" includes itself",
                             resource->path[0] != '\0' ? resource->path : file->path);
    }
    if (scene->nesting >= NS_GODOT_NESTING_MAX) {
        return NS_GODOT_FAIL(project->error, resource->place,
                             "scenes are instanced more than %d deep", NS_GODOT_NESTING_MAX);
    }
    file->is_being_instanced = true;
    scene->nesting++;
    const bool ok = add_sections(scene, node, &file->document);
    scene->nesting--;
    file->is_being_instanced = false;
    return ok;
}

bool ns_godot_read_instance(NsGodotScene *scene, NsGodotNode *node)
{
    NsGodotResource *resource = node->unread;
    const NsGodotValue overrides = node->properties;
    if (ns_godot_load(scene->project, resource) == NULL) {
        return false;
    }
    node->unread = NULL;
    node->properties = (NsGodotValue){0};
    return instance(scene, node, resource) && merge(scene, node, node->properties, overrides);
}

/* Adds a stand-in if there is no such child. NULL on failure. A model that cannot be read is no
 * failure here, as the level may not need it. */
static NsGodotNode *find_or_add(NsGodotScene *scene, NsGodotNode *parent, const char *name,
                                size_t length, NsGodotPlace place)
{
    NsGodotNode *node = ns_index_find(&scene->children, parent->id, name, length);
    if (node == NULL && parent->unread != NULL &&
        ns_godot_load(scene->project, parent->unread) != NULL) {
        if (!ns_godot_read_instance(scene, parent)) {
            return NULL;
        }
        node = ns_index_find(&scene->children, parent->id, name, length);
    }
    if (node == NULL) {
        const NsGodotSection section = {
            ns_arena_printf(scene->project->store.arena, "%.*s", (int)length, name),
            .place = place};
        if ((node = add_node(scene, parent, &section)) != NULL) {
            node->type = NS_GODOT_MISSING_NODE;
            node->is_unplaced = true;
        }
    }
    return node;
}

static NsGodotNode *find_parent(NsGodotScene *scene, NsGodotNode *node,
                                const NsGodotSection *section)
{
    for (const char *path = section->parent; node != NULL && *path != '\0'; path += *path == '/') {
        const size_t length = strcspn(path, "/");
        if (length != 1 || *path != '.') {
            node = find_or_add(scene, node, path, length, section->place);
        }
        path += length;
    }
    return node;
}

static bool fill_node(NsGodotScene *scene, NsGodotNode *node, const NsGodotSection *section)
{
    NsGodotProject *project = scene->project;
    NsGodotResource *resource = section->instance;
    if (resource != NULL && resource->path == NULL) {
        return NS_GODOT_FAIL(project->error, section->place,
                             "\"%.200s\" instances a scene that has no file of its own",
                             section->name);
    }
    if (resource != NULL) {
        if (ns_godot_find(project, resource)->is_model ||
            ns_godot_load(project, resource) == NULL) {
            node->unread = resource;
        } else if (!instance(scene, node, resource)) {
            return false;
        }
    } else if (section->type != NULL) {
        node->type = section->type;
    }
    return merge(scene, node, node->properties, section->properties);
}

static bool add_section(NsGodotScene *scene, NsGodotNode *root, const NsGodotDocument *document,
                        const NsGodotSection *section)
{
    NsGodotNode *parent = find_parent(scene, root, section);
    if (parent == NULL) {
        return false;
    }
    const bool is_override = section->type == NULL && section->instance == NULL;
    NsGodotNode *node = is_override ? find_or_add(scene, parent, section->name,
                                                  strlen(section->name), section->place)
                                    : add_node(scene, parent, section);
    if (node == NULL) {
        return false;
    }
    NsPose pose;
    if (is_override) {
        node->is_unplaced |=
            node->lacks_transform && ns_transform_of_node(section->properties, &pose);
    } else {
        node->lacks_transform = document->lacks_transforms;
        node->is_unplaced = parent->lacks_transform && !node->lacks_transform;
    }
    return fill_node(scene, node, section);
}

static bool add_sections(NsGodotScene *scene, NsGodotNode *root, const NsGodotDocument *document)
{
    NsGodotProject *project = scene->project;
    if (document->node_count == 0) {
        return NS_GODOT_FAIL(project->error, document->main.place,
                             "this is not a scene with a node in it (truncated?)");
    }
    for (int i = 0; i < document->node_count; i++) {
        const NsGodotSection *section = &document->nodes[i];
        if ((section->parent == NULL) != (i == 0)) {
            return NS_GODOT_FAIL(project->error, section->place,
                                 "a scene's first node, and no other, must be without a parent");
        }
        const size_t letters = strlen(section->name) + (i > 0 ? strlen(section->parent) : 0);
        if (!ns_godot_spend(project, section->place, sizeof *root + 4 * letters) ||
            !(i == 0 ? fill_node(scene, root, section)
                     : add_section(scene, root, document, section))) {
            return false;
        }
    }
    return true;
}

bool ns_godot_build_scene(NsGodotScene *scene, NsGodotProject *project,
                          const NsGodotDocument *document)
{
    const NsGodotSection none = {"", .place = document->main.place};
    *scene = (NsGodotScene){.project = project};
    scene->root = add_node(scene, NULL, document->node_count > 0 ? document->nodes : &none);
    return scene->root != NULL && add_sections(scene, scene->root, document);
}

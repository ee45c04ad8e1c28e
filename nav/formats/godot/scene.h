/* A scene's tree of nodes, with the scenes that it instances in their places. */
#ifndef NS_FORMATS_GODOT_SCENE_H
#define NS_FORMATS_GODOT_SCENE_H

#include <string.h>

#include "nav/formats/godot/project.h"

typedef struct NsGodotNode {
    const char *name, *type;
    NsGodotValue properties; /* later ones override earlier ones */
    NsGodotPlace place;
    struct NsGodotNode *parent, *first_child, *last_child, *next;
    /* An instance that has not been filled in: a model, or a scene that cannot be read. */
    NsGodotResource *unread;
    int id, depth;
    bool is_unplaced;     /* its place hangs on a node that was not found, or cannot be placed */
    bool lacks_transform; /* as NsGodotDocument has it */
} NsGodotNode;

typedef struct NsGodotScene {
    NsGodotProject *project;
    NsGodotNode *root;
    NsNameIndex children;
    int node_count, nesting;
} NsGodotScene;

bool ns_godot_build_scene(NsGodotScene *scene, NsGodotProject *project,
                          const NsGodotDocument *document);

/* Fills in a node's `unread` instance. Models wait for this, as most of a character's are never
 * needed. */
bool ns_godot_read_instance(NsGodotScene *scene, NsGodotNode *node);

static inline bool ns_godot_node_is(const NsGodotNode *node, const char *type)
{
    return strcmp(node->type, type) == 0;
}

static inline bool ns_godot_node_flag(const NsGodotNode *node, const char *key, bool usual)
{
    return ns_godot_number(node->properties, key, usual) != 0;
}

#endif

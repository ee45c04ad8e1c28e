/* A binary scene keeps its nodes as one list of integers, which index tables of names and values.
 */
#include <string.h>

#include "nav/formats/godot/document.h"

enum { NAME_MASK = (1 << 18) - 1, INDEX_MASK = (1 << 24) - 1 };

/* It marks a parent that is given by its path, or an instance that is only a placeholder. */
enum { FLAG = 1 << 30 };

typedef struct Unpacker {
    NsGodotStore *store;
    NsGodotValue tables, words, names, values, paths;
    NsGodotSectionList nodes;
    int next;
    bool failed;
} Unpacker;

static uint32_t next_word(Unpacker *in)
{
    in->failed |= in->next >= in->words.count;
    return in->failed ? 0 : ns_godot_bits(in->words.numbers[in->next++]);
}

static bool is_none(uint32_t word)
{
    return word >= INT32_MAX;
}

static NsGodotValue item_of(Unpacker *in, NsGodotValue table, uint32_t index)
{
    in->failed |= table.kind != NS_GODOT_ARRAY || index >= (uint32_t)table.count;
    return in->failed ? (NsGodotValue){0} : table.items[index];
}

static const char *text_of(Unpacker *in, NsGodotValue table, uint32_t index)
{
    const NsGodotValue item = item_of(in, table, index);
    in->failed |= item.kind != NS_GODOT_TEXT;
    return in->failed ? "" : item.text;
}

static const char *parent_path(Unpacker *in, uint32_t parent)
{
    if (is_none(parent)) {
        return NULL;
    }
    if (parent & FLAG) {
        return text_of(in, in->paths, parent & INDEX_MASK);
    }
    in->failed |= parent >= (uint32_t)in->nodes.count;
    if (in->failed || in->nodes.items[parent].parent == NULL) {
        return ".";
    }
    const NsGodotSection *node = &in->nodes.items[parent];
    const char *path = ns_arena_printf(in->store->arena, "%s/%s", node->parent, node->name);
    in->failed |= !ns_godot_use_memory(in->store, strlen(path));
    return path;
}

static NsGodotSection next_node(Unpacker *in)
{
    NsGodotSection node = {.parent = parent_path(in, next_word(in))};
    next_word(in); /* its owner */
    const uint32_t type = next_word(in);
    node.type = is_none(type) ? NULL : text_of(in, in->names, type);
    node.name = text_of(in, in->names, next_word(in) & NAME_MASK);
    const uint32_t instance = next_word(in);
    if (in->nodes.count == 0) {
        const double base = ns_godot_number(in->tables, "base_scene", -1);
        const NsGodotValue scene =
            base >= 0 ? item_of(in, in->values, ns_godot_bits(base)) : (NsGodotValue){0};
        node.instance = scene.kind == NS_GODOT_RESOURCE ? scene.resource : NULL;
    } else if (!is_none(instance)) {
        const NsGodotValue scene = item_of(in, in->values, instance & INDEX_MASK);
        node.instance = scene.kind == NS_GODOT_RESOURCE ? scene.resource : NULL;
        node.type = instance & FLAG ? "InstancePlaceholder" : node.type;
    }
    NsGodotValueList pairs = {0};
    for (uint32_t left = next_word(in); left > 0 && !in->failed; left--) {
        const char *key = text_of(in, in->names, next_word(in) & INDEX_MASK);
        const NsGodotValue value = item_of(in, in->values, next_word(in));
        NS_PUSH(pairs, ns_godot_text_value(key));
        NS_PUSH(pairs, value);
    }
    node.properties = ns_godot_value_of(in->store->arena, NS_GODOT_DICTIONARY, pairs);
    for (uint32_t groups = next_word(in); groups > 0 && !in->failed; groups--) {
        next_word(in);
    }
    in->failed |= !ns_godot_use_memory(in->store, 2 * sizeof node + (size_t)node.properties.count *
                                                                        sizeof(NsGodotValue));
    return node;
}

bool ns_godot_unpack_scene(NsGodotStore *store, NsGodotDocument *document, NsError *error)
{
    const NsGodotValue tables = ns_godot_get(document->main.properties, "_bundled");
    Unpacker in = {store,
                   tables,
                   ns_godot_numbers(store->arena, ns_godot_get(tables, "nodes")),
                   ns_godot_get(tables, "names"),
                   ns_godot_get(tables, "variants"),
                   .paths = ns_godot_get(tables, "node_paths")};
    const double count = ns_godot_number(tables, "node_count", 0);
    while (in.nodes.count < count && !in.failed) {
        NsGodotSection node = next_node(&in);
        node.place = document->main.place;
        NS_PUSH(in.nodes, node);
    }
    document->nodes = ns_arena_keep(store->arena, in.nodes.items);
    document->node_count = in.nodes.count;
    return !in.failed ||
           NS_GODOT_FAIL(error, document->main.place,
                         "node %d is damaged, or the scene is too large", in.nodes.count);
}

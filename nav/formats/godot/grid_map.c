/* A GridMap places the items of a MeshLibrary in the cells of a grid. */
#include "nav/formats/godot/level.h"
#include "nav/formats/godot/transform.h"

enum { ORIENTATIONS = 24, KEY_BYTES = 64 };

/* Godot numbers a cube's orientations as these six, each then turned 0 to 3 times about z. */
static NsPose orientation_of(uint32_t number)
{
    static const NsVec3 AXES[6][2] = {{{1, 0, 0}, {0, 1, 0}},  {{1, 0, 0}, {0, 0, 1}},
                                      {{1, 0, 0}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, -1}},
                                      {{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, -1, 0}}};
    NsPose pose = {.axes = {AXES[number / 4][0], AXES[number / 4][1]}};
    for (uint32_t i = 0; i < 2 * (number % 4); i++) {
        const NsVec3 axis = pose.axes[i % 2];
        pose.axes[i % 2] = ns_vec(-axis.y, axis.x, axis.z);
    }
    pose.axes[2] = ns_cross(pose.axes[0], pose.axes[1]);
    return pose;
}

static NsGodotValue item_value(const NsNameIndex *library, uint32_t item, const char *key,
                               const char *ending)
{
    char name[KEY_BYTES];
    const int length = snprintf(name, sizeof name, "item/%u/%s%s", item, key, ending);
    const NsGodotValue *value = ns_index_find(library, 0, name, (size_t)length);
    return value != NULL ? *value : (NsGodotValue){0};
}

static void add_item(NsGodotPartList *parts, NsGodotPart cell, NsGodotValue resource,
                     NsGodotValue transform)
{
    const NsPose pose = ns_transform_of_value(transform);
    if (resource.kind == NS_GODOT_RESOURCE) {
        cell.resource = resource.resource;
        cell.pose = ns_transform_compose(&cell.pose, &pose);
        NS_PUSH(*parts, cell);
    }
}

/* Each cell is three words: x and y, z, and then its item and orientation. */
static bool add_cells(NsGodotLevel *level, const NsGodotPart *grid, const NsNameIndex *library,
                      const char *key, NsGodotPartList *parts)
{
    const NsGodotNode *node = grid->node;
    const NsGodotValue words = ns_godot_numbers(
        level->project.store.arena, ns_godot_get(ns_godot_get(node->properties, "data"), "cells"));
    const NsVec3 size = ns_godot_vector(node->properties, "cell_size", ns_vec(2, 2, 2));
    const float scale = (float)ns_godot_number(node->properties, "cell_scale", 1);
    const NsVec3 centre = {ns_godot_node_flag(node, "cell_center_x", true) ? 0.5f : 0,
                           ns_godot_node_flag(node, "cell_center_y", true) ? 0.5f : 0,
                           ns_godot_node_flag(node, "cell_center_z", true) ? 0.5f : 0};
    for (int i = 0; i < words.count; i += 3) {
        const uint32_t contents = i + 2 < words.count ? ns_godot_bits(words.numbers[i + 2]) : ~0u;
        const uint32_t item = contents & UINT16_MAX;
        if ((contents >> 16 & 31) >= ORIENTATIONS) {
            return NS_GODOT_FAIL(level->project.error, node->place,
                                 "\"%.200s\": cell %d is damaged", grid->path, i / 3);
        }
        const uint32_t xy = ns_godot_bits(words.numbers[i]);
        NsPose pose =
            ns_transform_scaled(orientation_of(contents >> 16 & 31), ns_vec(scale, scale, scale));
        pose.origin =
            ns_vec(((float)(int16_t)xy + centre.x) * size.x,
                   ((float)(int16_t)(xy >> 16) + centre.y) * size.y,
                   ((float)(int16_t)ns_godot_bits(words.numbers[i + 1]) + centre.z) * size.z);
        const NsGodotPart cell = {node, grid->path,
                                  .pose = ns_transform_compose(&grid->pose, &pose)};
        const NsGodotValue value = item_value(library, item, key, "");
        const int count = value.kind == NS_GODOT_ARRAY ? value.count : 0;
        if (!ns_godot_spend(&level->project, node->place, (size_t)(3 + count) * sizeof cell)) {
            return false;
        }
        add_item(parts, cell, value, item_value(library, item, key, "_transform"));
        for (int k = 0; k < count; k += 2) {
            add_item(parts, cell, value.items[k],
                     k + 1 < count ? value.items[k + 1] : (NsGodotValue){0});
        }
    }
    return true;
}

bool ns_godot_add_cells(NsGodotLevel *level, const NsGodotPart *grid, const char *key,
                        NsGodotPartList *parts)
{
    NsGodotResource *library = ns_godot_resource(grid->node->properties, "mesh_library");
    if (library == NULL) {
        return true;
    }
    if ((library = ns_godot_follow(&level->project, library)) == NULL) {
        return ns_godot_offer_to_exclude(level, grid);
    }
    NsArena arena = {0};
    NsNameIndex index = {0};
    const NsGodotValue properties = library->properties;
    NsGodotValue *values = NS_ARENA_NEW(&arena, NsGodotValue, properties.count);
    for (int i = 0; i < properties.count; i += 2) {
        values[i] = properties.items[i + 1];
        ns_index_put(&arena, &index, 0, properties.items[i].text, &values[i]);
    }
    const bool ok =
        ns_godot_spend(&level->project, grid->node->place, (size_t)properties.count * KEY_BYTES) &&
        add_cells(level, grid, &index, key, parts);
    ns_arena_free(&arena);
    return ok;
}

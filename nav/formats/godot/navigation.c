#include "nav/formats/godot/navigation.h"

#include "nav/formats/godot/transform.h"
#include "nav/recast/polygons.h"

NsOffMeshLink ns_godot_link(NsVec3 from, NsVec3 to, float radius_m, bool both_ways)
{
    return (NsOffMeshLink){from, to, radius_m, both_ways, NS_TYPE_JUMP, NS_DETOUR_JUMP};
}

static uint32_t layers_of(const NsGodotPart *part)
{
    return ns_godot_bits(ns_godot_number(part->node->properties, "navigation_layers", 1));
}

/* An agent uses the first layer unless it is told otherwise. Others are often for other sizes. */
static uint32_t choose_layer(const NsGodotPartList *regions)
{
    uint32_t layers = 0;
    for (int i = 0; i < regions->count; i++) {
        layers |= layers_of(&regions->items[i]);
    }
    return layers != 0 ? layers & (~layers + 1) : 1;
}

static bool is_used(NsGodotLevel *level, const NsGodotPart *part, uint32_t layer)
{
    const NsGodotValue properties = part->node->properties;
    if ((layers_of(part) & layer) == 0) {
        ns_godot_note(level, part, "it is on another navigation layer, and is left out");
        return false;
    }
    if (ns_godot_number(properties, "travel_cost", 1) != 1 ||
        ns_godot_number(properties, "enter_cost", 0) != 0) {
        ns_godot_note(level, part, "its travel_cost and enter_cost are ignored");
    }
    return true;
}

static bool add_region(NsGodotLevel *level, NsGodotNavigation *navigation, const NsGodotPart *part)
{
    NsGodotResource *mesh = ns_godot_follow(&level->project, part->resource);
    const NsGodotShape *shape = mesh != NULL ? ns_shape_of_resource(&level->project, mesh) : NULL;
    if (shape == NULL) {
        return false;
    }
    NsModel *model = &navigation->model;
    if (model->faces.count + shape->model.faces.count > NS_AREAS_MAX ||
        model->corners.count + shape->model.corners.count > NS_SOLIDS_MAX * 3) {
        return NS_GODOT_FAIL(level->project.error, part->node->place,
                             "\"%.200s\" takes the mesh past the limit of %d polygons", part->path,
                             NS_AREAS_MAX);
    }
    if (strcmp(mesh->type, "NavigationMesh") == 0 && model->faces.count == 0 &&
        (navigation->settings == NULL || shape->model.faces.count > 0)) {
        navigation->settings = mesh;
    }
    NS_PUSH(model->nodes, part->path);
    NS_PUSH(navigation->connects_edges,
            ns_godot_node_flag(part->node, "use_edge_connections", true));
    ns_shape_place(model, shape, &part->pose);
    return true;
}

static bool add_link(NsGodotLevel *level, NsGodotNavigation *navigation, const NsGodotPart *part)
{
    const NsGodotValue properties = part->node->properties;
    const NsVec3 zero = {0, 0, 0};
    const NsOffMeshLink link = ns_godot_link(
        ns_transform_point(&part->pose, ns_godot_vector(properties, "start_position", zero)),
        ns_transform_point(&part->pose, ns_godot_vector(properties, "end_position", zero)),
        (float)ns_godot_number(level->project.settings, "3d/default_link_connection_radius", 1),
        ns_godot_node_flag(part->node, "bidirectional", true));
    NS_PUSH(navigation->links, link);
    return (ns_in_range(link.from) && ns_in_range(link.to) && fabsf(link.radius_u) < 1e3f) ||
           NS_GODOT_FAIL(level->project.error, part->node->place,
                         "\"%.200s\": its ends or its radius are out of range", part->path);
}

bool ns_godot_read_navigation(NsGodotLevel *level, NsGodotNavigation *navigation)
{
    const uint32_t layer = choose_layer(&level->regions);
    NsGodotPartList regions = {0};
    bool ok = true;
    for (int i = 0; i < level->regions.count && ok; i++) {
        const NsGodotPart *part = &level->regions.items[i];
        if (part->resource == NULL) {
            ok = ns_godot_add_cells(level, part, "navigation_mesh", &regions);
        } else if (is_used(level, part, layer)) {
            NS_PUSH(regions, *part);
        }
    }
    for (int i = 0; i < regions.count && ok; i++) {
        ok = add_region(level, navigation, &regions.items[i]);
    }
    for (int i = 0; i < level->links.count && ok; i++) {
        const NsGodotPart *part = &level->links.items[i];
        ok = !is_used(level, part, layer) || add_link(level, navigation, part);
    }
    free(regions.items);
    return ok;
}

void ns_godot_free_navigation(NsGodotNavigation *navigation)
{
    ns_model_free(&navigation->model);
    free(navigation->connects_edges.items);
    free(navigation->links.items);
}

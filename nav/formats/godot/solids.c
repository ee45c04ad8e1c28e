/* Solids are counted before any is placed, as a small scene can instance a large shape many times.
 */
#include "nav/formats/godot/solids.h"

#include "nav/formats/godot/polyhedron.h"
#include "nav/formats/godot/transform.h"

enum { SAMPLES_MAX = 64 };

/* A WorldBoundaryShape3D is endless, so it is cut off this far beyond the rest of the level. */
static const float BOUNDARY_MARGIN_M = 10;

/* A navigation mesh floats no higher than this above its floor. */
static const float MESH_HEIGHT_MAX_M = 2;

static bool add_solid(NsGodotSolids *solids, NsGodotPart part)
{
    NsGodotLevel *level = solids->level;
    NsGodotProject *project = &level->project;
    if (part.shape == NULL && part.resource == NULL) {
        NsGodotShape made = {0};
        ns_shape_add_primitive(&made, &project->store, part.node->type, part.node->properties);
        part.shape = ns_shape_finish(project->store.arena, made);
        if (!ns_godot_spend(project, part.node->place, sizeof made)) {
            return false;
        }
    } else if (part.shape == NULL) {
        if ((part.resource = ns_godot_follow(project, part.resource)) == NULL ||
            (part.shape = ns_shape_of_resource(project, part.resource)) == NULL) {
            return ns_godot_offer_to_exclude(level, &part);
        }
        if (strcmp(part.resource->type, "WorldBoundaryShape3D") == 0) {
            NS_PUSH(solids->boundaries, part);
            return true;
        }
    }
    if (part.shape->fate != NULL) {
        ns_godot_note(level, &part, part.shape->fate);
    }
    if (part.shape->model.faces.count > 0) {
        NS_PUSH(solids->parts, part);
    }
    solids->cost += part.shape->cost;
    return solids->cost <= NS_SOLIDS_MAX ||
           NS_GODOT_FAIL(project->error, part.node->place,
                         "\"%.200s\" takes the level past the limit of %d triangles, or their like "
                         "in convex shapes. Leave some nodes out with --exclude",
                         part.path, NS_SOLIDS_MAX);
}

/* `cell_key` says what to take from a GridMap. */
static bool add_solids(NsGodotSolids *solids, const NsGodotPartList *nodes, const char *cell_key)
{
    NsGodotPartList parts = {0};
    bool ok = true;
    for (int i = 0; i < nodes->count && ok; i++) {
        const NsGodotPart *part = &nodes->items[i];
        parts.count = 0;
        if (ns_godot_is_csg(part->node)) {
            ok = ns_godot_add_csg(solids->level, part, &parts);
        } else if (ns_godot_node_is(part->node, "GridMap")) {
            ok = ns_godot_add_cells(solids->level, part, cell_key, &parts);
        } else {
            NS_PUSH(parts, *part);
        }
        for (int k = 0; k < parts.count && ok; k++) {
            ok = add_solid(solids, parts.items[k]);
        }
    }
    free(parts.items);
    return ok;
}

static NsBox bounds_of(const NsGodotPart *part)
{
    const NsPointList *corners = &part->shape->model.corners;
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < corners->count; i++) {
        bounds = ns_box_with(bounds, ns_transform_point(&part->pose, corners->items[i]));
    }
    return bounds;
}

/* Agents that a script slides along the mesh need no floor to collide with, so a scene may have
 * shapes for only a few things. */
static bool lie_under_most_of(const NsGodotSolids *solids, const NsModel *mesh)
{
    const int count = mesh->faces.count < SAMPLES_MAX ? mesh->faces.count : SAMPLES_MAX;
    NsVec3 samples[SAMPLES_MAX];
    bool has_floor[SAMPLES_MAX] = {false};
    int with_floor = 0;
    for (int i = 0; i < count; i++) {
        const NsFace *face = &mesh->faces.items[(int64_t)i * mesh->faces.count / count];
        const NsVec3 *corners = &mesh->corners.items[face->first_corner];
        samples[i] = ns_lerp(ns_lerp(corners[0], corners[1], 0.5f), corners[2], 1.0f / 3);
    }
    for (int i = 0; i < solids->parts.count && count > 0; i++) {
        NsBox bounds = bounds_of(&solids->parts.items[i]);
        bounds.min.y -= MESH_HEIGHT_MAX_M;
        bounds.max.y += MESH_HEIGHT_MAX_M;
        for (int k = 0; k < count; k++) {
            const bool is_found = !has_floor[k] && ns_box_contains(bounds, samples[k]);
            has_floor[k] |= is_found;
            with_floor += is_found;
        }
    }
    return solids->boundaries.count > 0 || (solids->parts.count > 0 && 2 * with_floor >= count);
}

static bool lie_under_a_character(const NsGodotSolids *solids)
{
    const NsPointList *characters = &solids->level->characters;
    bool found = solids->boundaries.count > 0;
    for (int i = 0; i < solids->parts.count && !found; i++) {
        NsBox bounds = bounds_of(&solids->parts.items[i]);
        bounds.min.y -= MESH_HEIGHT_MAX_M;
        bounds.max.y = INFINITY;
        for (int k = 0; k < characters->count && k < SAMPLES_MAX; k++) {
            found |= ns_box_contains(bounds, characters->items[k]);
        }
    }
    return found;
}

static void add_boundary(NsGodotLevel *level, const NsGodotPart *part, NsBox bounds, NsModel *model)
{
    const NsGodotValue value = ns_godot_get(part->resource->properties, "plane");
    const bool is_given = value.kind == NS_GODOT_NUMBERS && value.count == 4;
    const NsVec3 own = is_given ? ns_unit(ns_godot_point(value.numbers)) : ns_vec(0, 1, 0);
    const NsVec3 point =
        ns_transform_point(&part->pose, ns_scale(own, is_given ? (float)value.numbers[3] : 0));
    const NsPose inverse = ns_transform_inverse(&part->pose);
    const NsVec3 normal = ns_unit(ns_vec(ns_dot(inverse.axes[0], own), ns_dot(inverse.axes[1], own),
                                         ns_dot(inverse.axes[2], own)));
    bounds = ns_box_grown(bounds.min.x <= bounds.max.x ? bounds : ns_box(point, point),
                          BOUNDARY_MARGIN_M, BOUNDARY_MARGIN_M);
    NsGodotStore *store = &level->project.store;
    const NsPolyhedron *solid = ns_polyhedron_cut(store, ns_polyhedron_box(store, bounds),
                                                  (NsPlane){normal, ns_dot(normal, point)});
    const NsPose none = ns_transform_none();
    if (solid != NULL) {
        NS_PUSH(model->nodes, part->path);
        ns_shape_place(model, ns_polyhedron_shape(store->arena, solid), &none);
    } else {
        ns_godot_note(level, part, "this boundary is far from the level, and is left out");
    }
}

void ns_godot_place_solids(const NsGodotSolids *solids, NsModel *model)
{
    const NsModel *mesh = solids->mesh;
    for (int i = 0; i < solids->parts.count; i++) {
        const NsGodotPart *part = &solids->parts.items[i];
        if (i == 0 || part->path != part[-1].path) {
            NS_PUSH(model->nodes, part->path);
        }
        ns_shape_place(model, part->shape, &part->pose);
    }
    const NsBox bounds = ns_box_union(ns_box_of_points(model->corners.items, model->corners.count),
                                      ns_box_of_points(mesh->corners.items, mesh->corners.count));
    for (int i = 0; i < solids->boundaries.count; i++) {
        add_boundary(solids->level, &solids->boundaries.items[i], bounds, model);
    }
    /* So that any of them can be named by --exclude. */
    for (int i = 0; i < solids->level->paths.count; i++) {
        NS_PUSH(model->nodes, solids->level->paths.items[i]);
    }
}

bool ns_godot_choose_solids(NsGodotSolids *solids)
{
    NsGodotLevel *level = solids->level;
    if (!add_solids(solids, &level->colliders, "shapes")) {
        return false;
    }
    const int colliders = solids->parts.count;
    solids->are_floor = lie_under_most_of(solids, solids->mesh);
    /* With no mesh, only the characters show where the floor is. */
    const bool is_in_doubt = solids->are_floor && solids->mesh->faces.count == 0 &&
                             level->characters.count > 0 && !lie_under_a_character(solids);
    if (!solids->are_floor || is_in_doubt) {
        if (!add_solids(solids, &level->drawn, "mesh")) {
            return false;
        }
        solids->are_floor = lie_under_most_of(solids, solids->mesh);
    }
    if (is_in_doubt && !lie_under_a_character(solids)) {
        solids->parts.count = colliders;
    }
    solids->drawn_count = solids->parts.count - colliders;
    for (int i = 0; i < level->unread_looks.count; i++) {
        ns_godot_note(level, &level->unread_looks.items[i],
                      "its model cannot be read, so only its body's own shapes are used");
    }
    return true;
}

void ns_godot_free_solids(NsGodotSolids *solids)
{
    free(solids->parts.items);
    free(solids->boundaries.items);
}

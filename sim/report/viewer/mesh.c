/* A mesh's areas and links, for scenery.h. */
#include "nav/base/text.h"
#include "nav/formats/format.h"
#include "nav/formats/recast/mset_edit.h"
#include "sim/report/viewer/scenery.h"

/* A walk is drawn as a stitch across its portal, this far to each side. */
static const float STITCH_U = 6.0f;

static const char *const FLAG_NAMES[] = {"crouch",     "precise",     "avoid", "stairs",
                                         "ladder top", "under water", NULL};

const char *ns_scenery_area_change(const NsMeshDiff *diff, int side, int area)
{
    const NsAreaDiff *fate = &diff->areas[side][area];
    if (fate->twin == NS_NO_AREA) {
        return side == NS_OLD ? "removed" : "added";
    }
    const NsAreaDiff *old = side == NS_OLD ? fate : &diff->areas[NS_OLD][fate->twin];
    return ns_diff_area_changed(diff, side, area)      ? "changed"
           : old->is_cut_off                           ? "cut off"
           : diff->areas[NS_NEW][old->twin].is_cut_off ? "joined"
                                                       : NULL;
}

const char *ns_scenery_link_change(const NsLinkDiff *link)
{
    return link->links[NS_NEW].count == 0   ? "link removed"
           : link->links[NS_OLD].count == 0 ? "link added"
                                            : "link changed";
}

/* In the words of the mesh's format, where it has its own. */
static const char *attributes_of(NsArena *arena, const NsMesh *mesh, const NsArea *area)
{
    const char *own = mesh->is_source_nav
                          ? NS_FORMAT_SOURCE_NAV.name_attributes(arena, area->attributes)
                      : mesh->polygons != NULL ? ns_mset_name_attributes(arena, area->attributes)
                                               : NULL;
    const char *flags = mesh->is_source_nav ? NULL : ns_name_bits(arena, FLAG_NAMES, area->flags);
    return flags != NULL ? ns_joined(arena, own, ", ", flags) : own;
}

static const char *look_of_area(const NsMesh *mesh, const NsArea *area, NsReach reach)
{
    return reach != NS_REACH_INSIDE                       ? "unreachable"
           : area->flags & NS_AREA_AVOID                  ? "avoid"
           : area->flags & NS_AREA_CROUCH                 ? "crouch"
           : area->flags & NS_AREA_PRECISE                ? "precise"
           : area->flags & NS_AREA_STAIRS                 ? "stairs"
           : area->flags & NS_AREA_UNDER_WATER            ? "under water"
           : mesh->is_source_nav && area->attributes != 0 ? "other attribute"
                                                          : "area";
}

static void add_areas(NsShapes *shapes, const NsMesh *mesh, const NsAgent *agent,
                      const NsMeshDiff *diff, int side)
{
    NsArena arena = {0};
    NsReach *reach = NS_ARENA_NEW(&arena, NsReach, mesh->areas.count);
    const char **changes = NS_ARENA_NEW(&arena, const char *, mesh->areas.count);
    ns_mesh_reach(mesh, agent, reach);
    for (int i = 0; diff != NULL && i < diff->graphs[side].boxes.areas.count; i++) {
        const NsRange pieces = diff->graphs[side].pieces[i];
        for (int piece = 0; piece < pieces.count; piece++) {
            changes[pieces.first + piece] = ns_scenery_area_change(diff, side, i);
        }
    }
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        ns_shapes_begin(shapes, area->id,
                        changes[i] != NULL ? changes[i] : look_of_area(mesh, area, reach[i]),
                        attributes_of(&arena, mesh, area));
        ns_shapes_add_face(shapes, area->corners, area->corner_count);
    }
    ns_arena_free(&arena);
}

static const char *look_of_link(const NsMesh *mesh, const NsLink *link, const NsAgent *agent)
{
    static const char *const FLIGHTS[] = {
        [NS_LINK_FALL] = "drop",         [NS_LINK_JUMP] = "jump", [NS_LINK_JUMP_PAD] = "flight",
        [NS_LINK_TELEPORT] = "teleport", [NS_LINK_SWIM] = "swim", [NS_LINK_RIDE] = "ride"};
    return !ns_link_passable(link, agent)                               ? "closed link"
           : link->kind != NS_LINK_PORTAL                               ? FLIGHTS[link->kind]
           : link->ladder != NS_NO_LADDER                               ? "climb"
           : link->rise_u > agent->step_u || link->gap_u > NS_GAP_MIN_U ? "jump"
           : link->rise_u < -agent->step_u                              ? "drop"
           : ns_mesh_find_link(mesh, link->to, link->from) == NULL      ? "one-way walk"
                                                                        : NULL;
}

static void add_link(NsShapes *shapes, const NsMesh *mesh, const NsLink *link, const NsAgent *agent)
{
    const char *look = look_of_link(mesh, link, agent);
    const NsArea *to = ns_mesh_area(mesh, link->to);
    const bool is_inside_area = to->id == ns_mesh_area(mesh, link->from)->id;
    if (look == NULL && (link->from > link->to || is_inside_area)) {
        return;
    }
    NsVec3 ends[2] = {ns_lerp(link->portal[0], link->portal[1], 0.5f), link->arrival};
    if (link->kind == NS_LINK_PORTAL) {
        ends[1] = ns_along(ns_area_nearest(to, ends[0]), link->outward, STITCH_U);
        ends[0] = ns_along(ends[0], link->outward, -STITCH_U);
    }
    ns_shapes_begin(shapes, -1, look != NULL ? look : "walk", NULL);
    ns_shapes_add_face(shapes, ends, 2);
}

/* From centre to centre, as a walk has no length. */
static void add_changed_links(NsShapes *shapes, const NsMeshDiff *diff, int side)
{
    const NsGraph *graph = &diff->graphs[side];
    for (int i = 0; i < diff->links.count; i++) {
        const NsRange own = diff->links.items[i].links[side];
        if (own.count > 0) {
            const NsGraphLink *link = &graph->links.items[own.first];
            ns_shapes_begin(shapes, -1, ns_scenery_link_change(&diff->links.items[i]), NULL);
            ns_shapes_add_face(shapes,
                               (const NsVec3[]){ns_graph_area(graph, link->from)->centre,
                                                ns_graph_area(graph, link->to)->centre},
                               2);
        }
    }
}

cJSON *ns_scenery_mesh(const NsMesh *mesh, const NsAgent *agent, const NsMeshDiff *diff, int side)
{
    NsShapes shapes = {0};
    if (mesh->areas.count > 0) {
        add_areas(&shapes, mesh, agent, diff, side);
    }
    for (int i = 0; i < mesh->links.count; i++) {
        add_link(&shapes, mesh, &mesh->links.items[i], agent);
    }
    if (diff != NULL) {
        add_changed_links(&shapes, diff, side);
    }
    return ns_shapes_finish(&shapes);
}

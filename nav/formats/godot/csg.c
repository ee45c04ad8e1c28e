/* Constructive solid geometry, on lists of convex solids. A union joins two lists. To subtract is
 * to keep what lies in front of each of the cutter's planes in turn. */
#include "nav/formats/godot/level.h"
#include "nav/formats/godot/polyhedron.h"
#include "nav/formats/godot/transform.h"
#include "nav/formats/model/faces.h"

enum { UNION, INTERSECTION, SUBTRACTION };

/* What it costs to hold a piece against a cutter. */
enum { PAIR_STEPS = 16 };

/* A wall is tried this far to one side of where it stands, as it may lie right on a cutter. */
static const float WALL_OFFSET_M = 0.002f;

/* In the space of the tree's root. */
typedef struct Piece {
    NsGodotPart part;
    NsBox bounds;
    const NsPolyhedron *solid; /* once it is needed */
    const NsPolyhedron *room;  /* the space within, if it is an inside-out box */
} Piece;

typedef NS_LIST(Piece) PieceList;

typedef struct Tree {
    NsGodotLevel *level;
    NsGodotStore *store;
    NsPose pose;
} Tree;

static void note(const Tree *tree, NsGodotPart part, const char *fate)
{
    part.pose = ns_transform_compose(&tree->pose, &part.pose);
    ns_godot_note(tree->level, &part, fate);
}

static bool is_convex(const Piece *piece)
{
    return piece->solid != NULL ||
           (piece->room == NULL && piece->part.shape->model.faces.items[0].is_hull);
}

static void add_piece(const Tree *tree, NsGodotPart part, NsModel faces, PieceList *pieces)
{
    NsGodotShape whole = {.model = faces};
    NsGodotShape moved = {0};
    ns_shape_place(&moved.model, &whole, &part.pose);
    moved.cost = faces.faces.items[0].is_hull ? part.shape->cost / part.shape->model.faces.count
                                              : part.shape->cost;
    const NsPointList *corners = &moved.model.corners;
    Piece piece = {part, .bounds = ns_box_of_points(corners->items, corners->count)};
    piece.part.shape = ns_shape_finish(tree->store->arena, moved);
    if (part.shape->is_room && ns_in_range(piece.bounds.min) && ns_in_range(piece.bounds.max)) {
        piece.room = ns_polyhedron_hull(tree->store, corners->items, corners->count);
    }
    ns_godot_use_memory(tree->store,
                        4 * sizeof piece + (size_t)corners->count * 2 * sizeof(NsVec3));
    NS_PUSH(*pieces, piece);
}

/* A shape is all hulls, each of which is a piece, or all loose faces, which are one. */
static bool add_own_pieces(const Tree *tree, NsGodotPart part, PieceList *pieces)
{
    NsGodotProject *project = &tree->level->project;
    NsGodotResource *mesh = ns_godot_resource(part.node->properties, "mesh");
    NsGodotShape primitive = {0};
    ns_shape_add_primitive(&primitive, tree->store, part.node->type, part.node->properties);
    part.shape = ns_shape_finish(tree->store->arena, primitive);
    if (mesh != NULL && (part.shape = ns_shape_of_resource(project, mesh)) == NULL) {
        return ns_godot_offer_to_exclude(tree->level, &part);
    }
    if (mesh != NULL && ns_godot_node_flag(part.node, "flip_faces", false)) {
        note(tree, part, "its flip_faces is ignored");
    }
    if (part.shape->fate != NULL) {
        note(tree, part, part.shape->fate);
    }
    const NsModel *model = &part.shape->model;
    for (int i = 0; i < model->faces.count;) {
        NsModel faces = *model;
        faces.faces.items += i;
        faces.faces.count = model->faces.items[i].is_hull ? 1 : model->faces.count;
        add_piece(tree, part, faces, pieces);
        i += faces.faces.count;
    }
    for (int i = 0; i < pieces->count; i++) {
        const NsBox bounds = pieces->items[i].bounds;
        if (!ns_in_range(bounds.min) || !ns_in_range(bounds.max)) {
            return NS_GODOT_FAIL(project->error, part.node->place,
                                 "\"%.200s\": its size or position is out of range", part.path);
        }
    }
    return true;
}

static const NsPolyhedron *solid_of(const Tree *tree, Piece *piece)
{
    if (piece->solid == NULL) {
        const NsPointList *corners = &piece->part.shape->model.corners;
        piece->solid = ns_polyhedron_hull(tree->store, corners->items, corners->count);
    }
    return piece->solid;
}

static void add_remains(Piece piece, const NsPolyhedron *solid, PieceList *pieces)
{
    if (solid != NULL) {
        piece.part.shape = NULL;
        piece.solid = solid;
        piece.bounds = solid->bounds;
        NS_PUSH(*pieces, piece);
    }
}

/* NULL if they do not overlap. */
static const NsPolyhedron *overlap(const Tree *tree, Piece *piece, Piece *cutter)
{
    if (!ns_godot_use_memory(tree->store, PAIR_STEPS) ||
        !ns_box_overlaps(piece->bounds, cutter->bounds)) {
        return NULL;
    }
    if (!is_convex(piece) || !is_convex(cutter)) {
        note(tree, cutter->part, "a cut that involves a mesh or an inside-out box is not made");
        return NULL;
    }
    const NsPolyhedron *knife = solid_of(tree, cutter);
    const NsPolyhedron *inside = knife != NULL ? solid_of(tree, piece) : NULL;
    for (int i = 0; inside != NULL && i < knife->sides.count; i++) {
        inside = ns_polyhedron_cut(tree->store, inside, knife->sides.items[i].plane);
    }
    return inside;
}

static NsPlane reverse_of(NsPlane plane)
{
    return (NsPlane){ns_scale(plane.normal, -1), -plane.distance_u};
}

/* Adds what is left of a wall, which is tried `offset_m` toward the side that it faces. */
static void add_wall_outside(NsGodotShape *walls, const NsVec3 *corners, int count,
                             const NsPolyhedron *hole, float offset_m)
{
    enum { CORNERS_MAX = 2 * NS_CONVEX_PLANES_MAX };
    const NsVec3 normal = ns_unit(ns_face_normal(corners, count));
    NsVec3 inside[2][CORNERS_MAX];
    NsVec3 outside[CORNERS_MAX];
    for (int i = 0; i < hole->sides.count && count >= 3; i++) {
        NsPlane plane = hole->sides.items[i].plane;
        plane.distance_u -= offset_m * ns_dot(plane.normal, normal);
        const int kept = ns_cut_polygon(corners, count, reverse_of(plane), outside, CORNERS_MAX);
        if (kept >= 3 && ns_length(ns_face_normal(outside, kept)) > WALL_OFFSET_M * WALL_OFFSET_M) {
            ns_shape_add(walls, outside, kept, false);
        }
        count = ns_cut_polygon(corners, count, plane, inside[i % 2], CORNERS_MAX);
        corners = inside[i % 2];
    }
}

/* Godot's faces stop nothing from behind, so a cut in a room's wall is a doorway. */
static void open_walls(const Tree *tree, Piece *room, const NsPolyhedron *hole, float offset_m)
{
    if (hole == NULL ||
        !ns_box_overlaps(ns_box_grown(room->bounds, WALL_OFFSET_M, WALL_OFFSET_M), hole->bounds)) {
        return;
    }
    const NsModel *model = &room->part.shape->model;
    NsGodotShape walls = {0};
    for (int i = 0;
         i < model->faces.count &&
         ns_godot_use_memory(tree->store, (size_t)hole->sides.count * 16 * sizeof(NsVec3));
         i++) {
        const NsFace *face = &model->faces.items[i];
        add_wall_outside(&walls, &model->corners.items[face->first_corner], face->corner_count,
                         hole, offset_m);
    }
    room->part.shape = ns_shape_finish(tree->store->arena, walls);
}

/* Rooms that meet lose the walls between them. */
static void unite(const Tree *tree, PieceList *pieces, Piece *other)
{
    for (int i = 0;
         other->room != NULL && i < pieces->count && ns_godot_use_memory(tree->store, PAIR_STEPS);
         i++) {
        if (pieces->items[i].room != NULL) {
            open_walls(tree, &pieces->items[i], other->room, -WALL_OFFSET_M);
            open_walls(tree, other, pieces->items[i].room, -WALL_OFFSET_M);
        }
    }
    NS_PUSH(*pieces, *other);
}

static void subtract(const Tree *tree, PieceList *pieces, Piece *cutter)
{
    PieceList kept = {0};
    for (int i = 0; i < pieces->count; i++) {
        Piece *piece = &pieces->items[i];
        const bool is_doorway = piece->room != NULL && is_convex(cutter);
        if (is_doorway) {
            open_walls(tree, piece, solid_of(tree, cutter), WALL_OFFSET_M);
        }
        if (is_doorway || overlap(tree, piece, cutter) == NULL) {
            NS_PUSH(kept, *piece);
            continue;
        }
        const NsPolyhedron *rest = piece->solid;
        for (int k = 0; rest != NULL && k < cutter->solid->sides.count; k++) {
            const NsPlane plane = cutter->solid->sides.items[k].plane;
            add_remains(*piece, ns_polyhedron_cut(tree->store, rest, reverse_of(plane)), &kept);
            rest = ns_polyhedron_cut(tree->store, rest, plane);
        }
    }
    free(pieces->items);
    *pieces = kept;
}

static void intersect(const Tree *tree, PieceList *pieces, PieceList *cutters)
{
    PieceList kept = {0};
    for (int i = 0; i < pieces->count && ns_godot_use_memory(tree->store, 0); i++) {
        Piece *piece = &pieces->items[i];
        bool is_uncut = false;
        for (int k = 0; k < cutters->count; k++) {
            Piece *cutter = &cutters->items[k];
            add_remains(*piece, overlap(tree, piece, cutter), &kept);
            is_uncut |= ns_box_overlaps(piece->bounds, cutter->bounds) &&
                        (!is_convex(piece) || !is_convex(cutter));
        }
        if (is_uncut) {
            NS_PUSH(kept, *piece);
        }
    }
    free(pieces->items);
    *pieces = kept;
}

static void combine(const Tree *tree, double operation, PieceList *pieces, PieceList *others)
{
    if (operation == INTERSECTION) {
        intersect(tree, pieces, others);
        return;
    }
    for (int i = 0; i < others->count && ns_godot_use_memory(tree->store, 0); i++) {
        if (operation == SUBTRACTION) {
            subtract(tree, pieces, &others->items[i]);
        } else {
            unite(tree, pieces, &others->items[i]);
        }
    }
}

/* A combiner has no shape of its own, and starts as its first child. Hidden children do nothing. */
static bool evaluate(const Tree *tree, const NsGodotPart *part, PieceList *pieces)
{
    NsGodotLevel *level = tree->level;
    bool has_begun = !ns_godot_node_is(part->node, "CSGCombiner3D");
    bool ok = add_own_pieces(tree, *part, pieces);
    for (const NsGodotNode *node = part->node->first_child; node != NULL && ok; node = node->next) {
        const NsGodotPart child = ns_godot_part_below(level, part, node);
        if (!ns_godot_is_csg(node) || !ns_godot_node_flag(node, "visible", true) ||
            ns_node_is_excluded(child.path, level->excluded)) {
            continue;
        }
        PieceList others = {0};
        ok = evaluate(tree, &child, &others);
        if (ok) {
            combine(tree, has_begun ? ns_godot_number(node->properties, "operation", UNION) : UNION,
                    pieces, &others);
        }
        ok = ok && ns_godot_spend(&level->project, node->place, 0);
        has_begun = true;
        free(others.items);
    }
    return ok && ns_godot_spend(&level->project, part->node->place, 0);
}

bool ns_godot_add_csg(NsGodotLevel *level, const NsGodotPart *root, NsGodotPartList *parts)
{
    const Tree tree = {level, &level->project.store, root->pose};
    PieceList pieces = {0};
    const bool ok = evaluate(
        &tree, &(NsGodotPart){root->node, root->path, .pose = ns_transform_none()}, &pieces);
    for (int i = 0; i < pieces.count && ok; i++) {
        NsGodotPart part = pieces.items[i].part;
        part.pose = root->pose;
        if (part.shape == NULL) {
            part.shape = ns_polyhedron_shape(tree.store->arena, pieces.items[i].solid);
        }
        NS_PUSH(*parts, part);
    }
    free(pieces.items);
    return ok;
}

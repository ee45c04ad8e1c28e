/* No polygon is ever taken out, so ids, and the references that a game has saved, stay the same.
 *
 * `block` clears a polygon's flags, and `delete` also cuts its links. `link` adds an off-mesh link,
 * which cannot end beyond the next tile. Detour keeps costs in the game's query filter, by area
 * type, so an arm cannot play a change of type. */
#include "nav/formats/recast/mset_edit.h"

#include <inttypes.h>
#include <strings.h>

#include "nav/base/bytes.h"
#include "nav/base/text.h"
#include "nav/formats/recast/mset_copy.h"
#include "nav/recast/connections.h"

/* By bit. The named ones are RecastDemo's, and then ours. */
static const char *const FLAGS[] = {"WALK",   "SWIM",   "DOOR",   "JUMP",   "DISABLED", "0x20",
                                    "0x40",   "0x80",   "CROUCH", "STAIRS", "0x400",    "0x800",
                                    "0x1000", "0x2000", "0x4000", "0x8000", NULL};
static const char TYPE[] = "TYPE_";

/* A new link ends this far inside its polygons, so that Detour cannot take a neighbour for one. */
static const float INSET_U = 8.0f;

typedef struct Editor {
    NsMsetCopy copy;
    NsMesh mesh; /* of every polygon, with the walks that the file had */
    float step_u;
    const NsEdit *edits;
    int edit_count;
    NsError *error;
} Editor;

static uint8_t *record_of(const Editor *editor, uint32_t id)
{
    return ns_mset_polygon_at(&editor->copy, ns_mset_place_of(&editor->copy, id));
}

static const NsPolygon *polygon_of(const Editor *editor, uint32_t id)
{
    return &editor->copy.mset.polygons.list.items[id - 1];
}

static uint8_t *neighbour_at(const Editor *editor, uint32_t id, int edge)
{
    return record_of(editor, id) + NEIGHBOURS_AT + 2 * (size_t)edge;
}

static bool is_enabled(const uint8_t *record)
{
    return ns_detour_flags_allow(ns_load_u16(record + FLAGS_AT));
}

static bool names_type(const NsEdit *edit)
{
    return (edit->kind == NS_EDIT_MARK || edit->kind == NS_EDIT_UNMARK) &&
           strncasecmp(edit->word, TYPE, strlen(TYPE)) == 0;
}

static bool set_type(const Editor *editor, const NsEdit *edit)
{
    const char *digits = edit->word + strlen(TYPE);
    char *end = NULL;
    const unsigned long type = strtoul(digits, &end, 10);
    if (edit->kind == NS_EDIT_UNMARK || end == digits || *end != '\0' || type > NS_AREA_TYPE_MAX) {
        return NS_FAIL(editor->error, "a polygon always has one type; mark it TYPE_0 to TYPE_%d",
                       NS_AREA_TYPE_MAX);
    }
    record_of(editor, edit->area)[AREA_AT] = (uint8_t)type;
    return true;
}

static bool set_flag(const Editor *editor, const NsEdit *edit)
{
    char *end = NULL;
    const bool is_number = strncasecmp(edit->word, "0x", 2) == 0;
    const int bit = is_number ? 0 : ns_edit_word(edit, FLAGS, "flag", editor->error);
    if (bit < 0) {
        return false;
    }
    const unsigned long mask = is_number ? strtoul(edit->word, &end, 16) : 1UL << bit;
    if (is_number && (*end != '\0' || mask == 0 || mask > UINT16_MAX)) {
        return NS_FAIL(editor->error, "flags go from 0x1 to 0xFFFF");
    }
    if (!is_number && mask >= NS_DETOUR_CROUCH &&
        !editor->copy.tiles[polygon_of(editor, edit->area)->tile].layout.ours) {
        return NS_FAIL(editor->error,
                       "only a mesh from map bake has %s; give your game's flag as a number, "
                       "such as 0x%lX",
                       FLAGS[bit], mask);
    }
    uint8_t *flags = record_of(editor, edit->area) + FLAGS_AT;
    ns_store_uint(flags, 2,
                  edit->kind == NS_EDIT_MARK ? ns_load_u16(flags) | mask
                                             : ns_load_u16(flags) & ~mask);
    return true;
}

/* The id of the polygon that an end of a link is on, or 0. */
static uint32_t id_at(const Editor *editor, NsVec3 point, float radius_u)
{
    const int area = ns_off_mesh_end(&editor->mesh, point, radius_u, editor->step_u);
    return area != NS_NO_AREA ? ns_mesh_area(&editor->mesh, area)->id : 0;
}

static uint8_t *link_record(const Editor *editor, int index)
{
    return ns_mset_polygon_at(&editor->copy, editor->copy.link_places.items[index]);
}

/* 1 if the off-mesh link leads from one polygon to the other, -1 if it does so backwards, or 0. */
static int link_leads(const Editor *editor, int index, uint32_t from, uint32_t to)
{
    const NsOffMeshLink *link = &editor->copy.mset.polygons.links.items[index];
    const uint32_t start = id_at(editor, link->from, link->radius_u);
    if ((start != from && start != to) || !is_enabled(link_record(editor, index))) {
        return 0;
    }
    const uint32_t end = id_at(editor, link->to, link->radius_u);
    return start == from && end == to ? 1 : link->both_ways && start == to && end == from ? -1 : 0;
}

/* The edge that a walk out of the polygon crossed, or -1 if the link is any other. */
static int edge_of_walk(const Editor *editor, const NsLink *link, uint32_t from)
{
    return ns_mesh_area(&editor->mesh, link->from)->id == from &&
                   ns_mesh_area(&editor->mesh, link->to)->id != from
               ? ns_polygon_edge_along(polygon_of(editor, from), link->portal[0], link->portal[1])
               : -1;
}

/* A bit for each edge of `from` that is still open and borders `to`; or, with `others`, that
 * borders any other. */
static unsigned edges_to(const Editor *editor, uint32_t from, uint32_t to, bool others)
{
    unsigned edges = 0;
    for (int i = 0; i < editor->mesh.links.count; i++) {
        const NsLink *link = &editor->mesh.links.items[i];
        const int edge = edge_of_walk(editor, link, from);
        if (edge >= 0 && (ns_mesh_area(&editor->mesh, link->to)->id != to) == others &&
            ns_load_u16(neighbour_at(editor, from, edge)) != 0) {
            edges |= 1U << edge;
        }
    }
    return edges;
}

/* A saved ready mesh has borders within its one tile, where an edge meets part of another. */
static bool meet_at_border(const Editor *editor, uint32_t a, uint32_t b)
{
    const NsPolygon *polygon = polygon_of(editor, a);
    bool meet = polygon->tile != polygon_of(editor, b)->tile;
    for (int i = 0; i < editor->mesh.links.count && !meet; i++) {
        const NsLink *link = &editor->mesh.links.items[i];
        const int edge = edge_of_walk(editor, link, a);
        meet = edge >= 0 && ns_mesh_area(&editor->mesh, link->to)->id == b &&
               polygon->neighbours[edge] == NS_TILE_BORDER;
    }
    return meet;
}

/* A border is joined only where the edges on both sides are open. */
static bool can_walk(const Editor *editor, uint32_t from, uint32_t to)
{
    return edges_to(editor, from, to, false) != 0 &&
           (!meet_at_border(editor, from, to) || edges_to(editor, to, from, false) != 0);
}

static void close_edges(const Editor *editor, uint32_t id, unsigned edges)
{
    for (int edge = 0; edge < polygon_of(editor, id)->corner_count; edge++) {
        if (edges >> edge & 1U) {
            ns_store_uint(neighbour_at(editor, id, edge), 2, 0);
        }
    }
}

static bool is_unlinked_both_ways(const Editor *editor, const NsEdit *edit, bool already)
{
    const NsEdit *end = already ? edit : editor->edits + editor->edit_count;
    for (const NsEdit *other = editor->edits; other < end; other++) {
        if (other->kind == NS_EDIT_UNLINK && other->area == edit->to && other->to == edit->area) {
            return true;
        }
    }
    return false;
}

static bool cut_border(const Editor *editor, const NsEdit *edit)
{
    if (!is_unlinked_both_ways(editor, edit, false)) {
        return NS_FAIL(editor->error,
                       "Detour joins tiles, or edges that meet in part, both ways or not at all; "
                       "add unlink:%" PRIu32 ":%" PRIu32,
                       edit->to, edit->area);
    }
    for (int side = 0; side < 2; side++) {
        const uint32_t from = side == 0 ? edit->area : edit->to;
        const uint32_t to = side == 0 ? edit->to : edit->area;
        const unsigned edges = edges_to(editor, from, to, false);
        if ((edges & edges_to(editor, from, to, true)) == 0) {
            close_edges(editor, from, edges);
            return true;
        }
    }
    return NS_FAIL(editor->error, "both of these edges border other polygons too, "
                                  "which would be cut with them; use block");
}

static bool unlink_polygons(Editor *editor, const NsEdit *edit)
{
    const bool crosses_border = meet_at_border(editor, edit->area, edit->to);
    bool found = can_walk(editor, edit->area, edit->to);
    if (found && crosses_border && !cut_border(editor, edit)) {
        return false;
    }
    if (!crosses_border) {
        close_edges(editor, edit->area, edges_to(editor, edit->area, edit->to, false));
    }
    for (int i = editor->copy.link_places.count; i-- > 0;) {
        const int leads = link_leads(editor, i, edit->area, edit->to);
        if (leads == 0) {
            continue;
        }
        found = true;
        ns_store_uint(link_record(editor, i) + FLAGS_AT, 2, 0);
        const NsOffMeshLink both = editor->copy.mset.polygons.links.items[i];
        NsOffMeshLink back = both;
        back.from = leads > 0 ? both.to : both.from;
        back.to = leads > 0 ? both.from : both.to;
        back.both_ways = false;
        if (both.both_ways &&
            !ns_mset_add_link(&editor->copy, polygon_of(editor, edit->to)->tile,
                              polygon_of(editor, edit->area)->tile, back, editor->error)) {
            return false;
        }
    }
    /* The edit the other way has cut both. */
    return found ||
           (crosses_border &&
            edges_to(editor, edit->area, edit->to, false) +
                    edges_to(editor, edit->to, edit->area, false) !=
                0 &&
            is_unlinked_both_ways(editor, edit, true)) ||
           NS_FAIL(editor->error, "there is no such link");
}

/* The polygon's piece that is nearest to a point. */
static const NsArea *nearest_piece(const Editor *editor, uint32_t id, NsVec3 point)
{
    const NsArea *nearest = NULL;
    float nearest_u = INFINITY;
    for (int i = 0; i < editor->mesh.areas.count; i++) {
        const NsArea *area = ns_mesh_area(&editor->mesh, i);
        if (area->id == id &&
            (nearest == NULL || ns_distance(ns_area_nearest(area, point), point) < nearest_u)) {
            nearest = area;
            nearest_u = ns_distance(ns_area_nearest(area, point), point);
        }
    }
    return nearest;
}

static NsVec3 just_inside(const NsArea *area, NsVec3 point)
{
    const float distance_u = ns_max(ns_distance(point, area->centre), INSET_U);
    return ns_area_nearest(area, ns_lerp(point, area->centre, INSET_U / distance_u));
}

static bool link_polygons(Editor *editor, uint32_t from, uint32_t to)
{
    if (from == to) {
        return NS_FAIL(editor->error, "an area cannot link to itself");
    }
    bool is_there = can_walk(editor, from, to);
    for (int i = 0; i < editor->copy.link_places.count; i++) {
        is_there |= link_leads(editor, i, from, to) != 0;
    }
    if (is_there) {
        return NS_FAIL(editor->error, "that link is there already");
    }
    const NsPolygon *target = polygon_of(editor, to);
    NsVec3 end = ns_box_centre(ns_box_of_points(target->corners, target->corner_count));
    NsVec3 start = end;
    /* Going to and fro closes in on where the two are nearest. */
    for (int i = 0; i < 4; i++) {
        start = ns_area_nearest(nearest_piece(editor, from, end), end);
        end = ns_area_nearest(nearest_piece(editor, to, start), start);
    }
    const NsOffMeshLink link = {just_inside(nearest_piece(editor, from, start), start),
                                just_inside(nearest_piece(editor, to, end), end),
                                ns_max(editor->copy.mset.agent_radius_u, INSET_U),
                                false,
                                NS_TYPE_JUMP,
                                NS_DETOUR_JUMP};
    return ns_mset_add_link(&editor->copy, polygon_of(editor, from)->tile, target->tile, link,
                            editor->error);
}

/* No filter passes a polygon that has no flags. */
static void block(const Editor *editor, uint32_t id)
{
    ns_store_uint(record_of(editor, id) + FLAGS_AT, 2, 0);
}

static void delete_polygon(const Editor *editor, uint32_t id)
{
    const NsPolygons *polygons = &editor->copy.mset.polygons;
    block(editor, id);
    close_edges(editor, id, ~0U);
    for (const NsPolygon *other = polygons->list.items;
         other < polygons->list.items + polygons->list.count; other++) {
        for (int edge = 0; edge < other->corner_count; edge++) {
            if (other->neighbours[edge] == (int)id - 1) {
                close_edges(editor, other->id, 1U << edge);
            }
        }
    }
    for (int i = 0; i < polygons->links.count; i++) {
        const NsOffMeshLink *link = &polygons->links.items[i];
        if (id_at(editor, link->from, link->radius_u) == id ||
            id_at(editor, link->to, link->radius_u) == id) {
            ns_store_uint(link_record(editor, i) + FLAGS_AT, 2, 0);
        }
    }
}

static bool require_polygon(const Editor *editor, uint32_t id, bool enabled)
{
    const int count = editor->copy.mset.polygons.list.count;
    if (id < 1 || id > (uint32_t)count) {
        return NS_FAIL(editor->error, "there is no area %" PRIu32 "; they go from 1 to %d", id,
                       count);
    }
    return !enabled || is_enabled(record_of(editor, id)) ||
           NS_FAIL(editor->error, "area %" PRIu32 " is disabled, or has been blocked or deleted",
                   id);
}

static bool apply(Editor *editor, const NsEdit *edit)
{
    const bool has_ends = edit->kind == NS_EDIT_LINK || edit->kind == NS_EDIT_UNLINK;
    if (!require_polygon(editor, edit->area, has_ends) ||
        (has_ends && !require_polygon(editor, edit->to, true))) {
        return false;
    }
    switch (edit->kind) {
    case NS_EDIT_MARK:
    case NS_EDIT_UNMARK:
        return names_type(edit) ? set_type(editor, edit) : set_flag(editor, edit);
    case NS_EDIT_BLOCK:
        block(editor, edit->area);
        return true;
    case NS_EDIT_DELETE:
        delete_polygon(editor, edit->area);
        return true;
    case NS_EDIT_LINK:
        return link_polygons(editor, edit->area, edit->to);
    case NS_EDIT_UNLINK:
        return unlink_polygons(editor, edit);
    case NS_EDIT_COST:
    case NS_EDIT_DELAY:
        return NS_FAIL(editor->error,
                       "a Detour mesh stores no costs, as the game gives each area type its own; "
                       "use mark:AREA:TYPE_N, or block or unlink");
    default:
        return NS_FAIL(editor->error,
                       "a Detour mesh's shapes come from its bake; change the "
                       "geometry or the bake settings, or use block, link or unlink");
    }
}

/* A mesh with none would be read as one whose flags mean something else. */
static bool leaves_ground(const Editor *editor)
{
    for (int i = 0; i < editor->copy.mset.polygons.list.count; i++) {
        if (is_enabled(record_of(editor, (uint32_t)i + 1))) {
            return true;
        }
    }
    return NS_FAIL(editor->error, "RecastDemo's filter would then pass none of its polygons");
}

bool ns_mset_edit(NsArena *arena, const NsFile *file, const NsEdit *edits, int count,
                  NsFile *edited, NsError *error)
{
    Editor editor = {.edits = edits, .edit_count = count, .error = error};
    const NsMset *mset = &editor.copy.mset;
    bool ok = ns_mset_copy_open(&editor.copy, file, error);
    editor.step_u = ns_max(mset->agent_climb_u, INSET_U);
    ok = ok && (ns_polygons_to_mesh(&mset->polygons, mset->agent_climb_u,
                                    &(NsAgent){.step_u = editor.step_u}, &editor.mesh, error) ||
                NS_FAIL_WITHIN(error, "%s", file->path));
    for (int i = 0; i < count && ok; i++) {
        ok = (apply(&editor, &edits[i]) && (i + 1 < count || leaves_ground(&editor))) ||
             NS_FAIL_WITHIN(error, "%s: edit \"%s\"", file->path, edits[i].text);
    }
    if (ok) {
        *edited = ns_mset_copy_write(&editor.copy, arena);
    }
    ns_mesh_free(&editor.mesh);
    ns_mset_copy_free(&editor.copy);
    return ok;
}

const char *ns_mset_name_attributes(NsArena *arena, uint32_t attributes)
{
    return ns_joined(arena, ns_name_bits(arena, FLAGS, attributes & UINT16_MAX), " ",
                     ns_arena_printf(arena, "%s%" PRIu32, TYPE, attributes >> NS_MSET_TYPE_SHIFT));
}

bool ns_mset_check_playable(const char *const *edits, NsError *error)
{
    for (NsEdit edit; *edits != NULL; edits++) {
        if (ns_edit_parse(*edits, &edit, error) && names_type(&edit)) {
            return NS_FAIL(error,
                           "edit \"%s\": what an area type costs is up to the game, so this cannot "
                           "be played; map edit can write it",
                           *edits);
        }
    }
    return true;
}

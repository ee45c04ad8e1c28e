/* Edits a Source mesh. Before version 9 it has only the first eight attributes. The game works out
 * STAIRS again when it loads a mesh, and one game's own attributes are kept but cannot be edited.
 * `delete` mends every record that named the area. `trim` removes the hiding spots on the strip
 * that goes. The halves of a `split` keep the attributes and the visibility, and each takes the
 * links, ladders and hiding spots on its side. A ladder with several ways on and several ways off
 * cannot lose just one pair of them, and in version 6 it always works both ways. */
#include "nav/formats/source_nav/edit.h"

#include <inttypes.h>

#include "nav/base/bytes.h"
#include "nav/formats/source_nav/references.h"
#include "nav/map/mesh.h"

const char *const NS_NAV_ATTRIBUTES[] = {
    "CROUCH", "JUMP",     "PRECISE",      "NO_JUMP",   "STOP",  "RUN",
    "WALK",   "AVOID",    "TRANSIENT",    "DONT_HIDE", "STAND", "NO_HOSTAGES",
    "STAIRS", "NO_MERGE", "OBSTACLE_TOP", "CLIFF",     NULL};

static const char *const SIDES[] = {"north", "east", "south", "west", NULL};
static const char *const AXES[] = {"x", "y", NULL};

/* The game refuses to split off a piece that is no wider than this. */
static const float WIDTH_MIN_U = 1.0f;

static int opposite(int side)
{
    return (side + 2) % NS_NAV_SIDES;
}

/* How far out a side lies, so that outwards is always more. */
static float reach_u(const NsNavAreaCopy *area, int side)
{
    const NsBox box = ns_nav_bounds(area);
    return (const float[]){-box.min.y, box.max.x, box.max.y, -box.min.x}[side];
}

/* From one area's side to the other's facing side. It is negative if they overlap that way. */
static float gap_u(const NsNavAreaCopy *from, int side, const NsNavAreaCopy *to)
{
    return -reach_u(to, opposite(side)) - reach_u(from, side);
}

/* The length of `side` that the other area lies across from; negative if it is off to one end. */
static float shared_u(const NsNavAreaCopy *from, int side, const NsNavAreaCopy *to)
{
    const int along = (side + 1) % NS_NAV_SIDES;
    return ns_min(reach_u(from, along), reach_u(to, along)) +
           ns_min(reach_u(from, opposite(along)), reach_u(to, opposite(along)));
}

static bool links_to(const NsNavAreaCopy *from, int side, const NsNavAreaCopy *to)
{
    return ns_nav_items_find(&from->lists[side], 4, to->record.id) != NULL;
}

static void add_link(NsNavCopy *copy, NsNavAreaCopy *from, int side, const NsNavAreaCopy *to)
{
    uint8_t id[4];
    ns_store_uint(id, sizeof id, to->record.id);
    ns_nav_items_add(copy, &from->lists[side], id, sizeof id);
}

static bool mark(const NsNavCopy *copy, NsNavArea *area, const NsEdit *edit, NsError *error)
{
    const int bit = ns_edit_word(edit, NS_NAV_ATTRIBUTES, "attribute", error);
    if (bit < 0) {
        return false;
    }
    if ((size_t)bit >= 8 * copy->records.sizes.flags) {
        return NS_FAIL(error,
                       "version %" PRIu32 " cannot store %s; save the mesh in a newer game first",
                       copy->records.version, NS_NAV_ATTRIBUTES[bit]);
    }
    area->flags = edit->kind == NS_EDIT_MARK ? area->flags | 1U << bit : area->flags & ~(1U << bit);
    return true;
}

static bool link_areas(NsNavCopy *copy, NsNavAreaCopy *from, const NsNavAreaCopy *to,
                       NsError *error)
{
    if (from == to) {
        return NS_FAIL(error, "an area cannot link to itself");
    }
    int widest = 0;
    int returning = -1;
    for (int side = 0; side < NS_NAV_SIDES; side++) {
        if (links_to(from, side, to)) {
            return NS_FAIL(error, "that link is there already");
        }
        widest = gap_u(from, side, to) > gap_u(from, widest, to) ? side : widest;
        returning = links_to(to, opposite(side), from) ? side : returning;
    }
    /* The game takes two links for one two-way link only if their sides are opposite. */
    add_link(copy, from, returning >= 0 ? returning : widest, to);
    return true;
}

static int count_exits(const NsNavLadder *ladder, uint32_t id)
{
    int count = 0;
    for (int k = 0; k < NS_NAV_TOP_EXITS; k++) {
        count += ladder->areas[k] == id;
    }
    return count;
}

static void close_exits(NsNavLadder *ladder, uint32_t id)
{
    for (int k = 0; k < NS_NAV_TOP_EXITS; k++) {
        ladder->areas[k] = ladder->areas[k] == id ? 0 : ladder->areas[k];
    }
}

static int count_climbers(const NsNavCopy *copy, const NsNavLadder *ladder)
{
    int count = 0;
    for (int i = 0; i < copy->areas.count; i++) {
        const NsNavItems *up = &copy->areas.items[i]->lists[NS_NAV_LADDERS_UP];
        count += ns_nav_items_find(up, 4, ladder->id) != NULL;
    }
    return count;
}

static bool is_only_exit(const NsNavLadder *ladder, uint32_t id)
{
    return count_exits(ladder, id) + count_exits(ladder, 0) == NS_NAV_TOP_EXITS;
}

/* Cuts what can be cut without touching a ladder's own record, and says whether there was any. */
static bool cut_links(const NsNavCopy *copy, NsNavAreaCopy *from, uint32_t to)
{
    bool found = false;
    for (int side = 0; side < NS_NAV_SIDES; side++) {
        found |= ns_nav_items_remove(&from->lists[side], 4, to);
    }
    const bool has_ladders =
        from->lists[NS_NAV_LADDERS_UP].count + from->lists[NS_NAV_LADDERS_DOWN].count > 0;
    for (int i = 0; i < copy->records.ladder_count && has_ladders; i++) {
        const NsNavLadder *ladder = &copy->records.ladders[i];
        if (ladder->areas[NS_NAV_BOTTOM] == to) {
            found |= ns_nav_items_remove(&from->lists[NS_NAV_LADDERS_DOWN], 4, ladder->id);
        }
        if (count_exits(ladder, to) > 0 && is_only_exit(ladder, to)) {
            found |= ns_nav_items_remove(&from->lists[NS_NAV_LADDERS_UP], 4, ladder->id);
        }
    }
    return found;
}

static bool joins(const NsNavLadder *ladder, uint32_t bottom, uint32_t top)
{
    return ladder->areas[NS_NAV_BOTTOM] == bottom && count_exits(ladder, top) > 0;
}

static bool unlink_areas(NsNavCopy *copy, NsNavAreaCopy *from, uint32_t to, NsError *error)
{
    const uint32_t id = from->record.id;
    bool found = cut_links(copy, from, to);
    for (int i = 0; i < copy->records.ladder_count; i++) {
        NsNavLadder *ladder = &copy->records.ladders[i];
        if (copy->records.version == 6 && (joins(ladder, id, to) || joins(ladder, to, id))) {
            return NS_FAIL(error, "version 6 cannot store a one-way ladder; use block or delete");
        }
        if (count_exits(ladder, to) == 0 ||
            ns_nav_items_find(&from->lists[NS_NAV_LADDERS_UP], 4, ladder->id) == NULL) {
            continue;
        }
        if (count_climbers(copy, ladder) > 1) {
            return NS_FAIL(error,
                           "ladder %" PRIu32 " has several ways on and off, and cannot store that "
                           "one pair of them is cut; use block",
                           ladder->id);
        }
        close_exits(ladder, to);
        found = true;
    }
    return found || NS_FAIL(error, "there is no such link");
}

/* The game works out which areas are blocked as it runs, and saves none of that. */
static void block(NsNavCopy *copy, uint32_t id)
{
    for (int i = 0; i < copy->areas.count; i++) {
        cut_links(copy, copy->areas.items[i], id);
    }
    const bool is_two_way = copy->records.version == 6;
    for (int i = 0; i < copy->records.ladder_count; i++) {
        NsNavLadder *ladder = &copy->records.ladders[i];
        if (is_two_way || !is_only_exit(ladder, id)) {
            close_exits(ladder, id);
        }
        if (is_two_way && ladder->areas[NS_NAV_BOTTOM] == id) {
            ladder->areas[NS_NAV_BOTTOM] = 0;
        }
    }
}

static bool delete_area(NsNavCopy *copy, NsNavAreaCopy *area, NsError *error)
{
    if (copy->areas.count == 1) {
        return NS_FAIL(error, "that is the last area, and the game loads no empty mesh");
    }
    ns_nav_remove_area(copy, area);
    ns_nav_forget_hiding_spots(copy, &area->lists[NS_NAV_HIDING_SPOTS]);
    return true;
}

static float height_at(const NsNavArea *area, float x, float y)
{
    const NsVec3 low = area->north_west;
    const NsVec3 high = area->south_east;
    const double u = high.x > low.x ? ((double)x - low.x) / ((double)high.x - low.x) : 0;
    const double v = high.y > low.y ? ((double)y - low.y) / ((double)high.y - low.y) : 0;
    return (float)((1 - v) * ((1 - u) * low.z + u * area->north_east_z) +
                   v * ((1 - u) * area->south_west_z + u * high.z));
}

/* Moves a side to the x or y `position`, along the area's own surface. */
static void move_side(NsNavArea *area, int side, float position)
{
    const NsNavArea was = *area;
    NsVec3 *low = &area->north_west;
    NsVec3 *high = &area->south_east;
    *(float *const[]){&low->y, &high->x, &high->y, &low->x}[side] = position;
    low->z = height_at(&was, low->x, low->y);
    high->z = height_at(&was, high->x, high->y);
    area->north_east_z = height_at(&was, high->x, low->y);
    area->south_west_z = height_at(&was, low->x, high->y);
}

/* Whether trimming has taken away the edge that a link crossed, or turned a stride into a jump. */
static bool has_parted(const NsNavAreaCopy *was, const NsNavAreaCopy *area, int side,
                       const NsNavAreaCopy *other)
{
    const float shared = shared_u(area, side, other);
    return (shared <= 0.0f && shared < shared_u(was, side, other)) ||
           (gap_u(area, side, other) > NS_GAP_MIN_U && gap_u(was, side, other) <= NS_GAP_MIN_U);
}

static bool trim(NsNavCopy *copy, NsNavAreaCopy *area, const NsEdit *edit, NsError *error)
{
    const int trimmed = ns_edit_word(edit, SIDES, "side", error);
    if (trimmed < 0) {
        return false;
    }
    const NsNavAreaCopy was = *area;
    const float width_u = reach_u(area, trimmed) + reach_u(area, opposite(trimmed));
    if (width_u - edit->amounts[0] <= WIDTH_MIN_U) {
        return NS_FAIL(error, "the area is only %g u across; use delete", (double)width_u);
    }
    const float left_u = reach_u(area, trimmed) - edit->amounts[0];
    const bool is_low = trimmed == NS_NAV_NORTH || trimmed == NS_NAV_WEST;
    move_side(&area->record, trimmed, is_low ? 0.0f - left_u : left_u);
    for (int i = 0; i < copy->areas.count; i++) {
        NsNavAreaCopy *other = copy->areas.items[i];
        for (int side = 0; side < NS_NAV_SIDES; side++) {
            if ((links_to(area, side, other) || links_to(other, opposite(side), area)) &&
                has_parted(&was, area, side, other)) {
                ns_nav_items_remove(&area->lists[side], 4, other->record.id);
                ns_nav_items_remove(&other->lists[opposite(side)], 4, area->record.id);
            }
        }
    }
    const NsNavItems lost = ns_nav_take_hiding_spots(copy, area, trimmed);
    ns_nav_forget_hiding_spots(copy, &lost);
    return true;
}

/* Whether a half takes over a link on `side`. Its side `inner` faces its `twin`. A link to an area
 * that is across from neither goes to the nearer. */
static bool takes_link(const NsNavAreaCopy *half, const NsNavAreaCopy *twin, int inner, int side,
                       const NsNavAreaCopy *other)
{
    const float shared = shared_u(half, side, other);
    return side != inner &&
           (side == opposite(inner) || shared > 0.0f || shared >= shared_u(twin, side, other));
}

static void link_half(NsNavCopy *copy, const NsNavAreaCopy *whole, NsNavAreaCopy *half,
                      const NsNavAreaCopy *twin, int inner)
{
    for (int i = 0; i < copy->areas.count; i++) {
        NsNavAreaCopy *other = copy->areas.items[i];
        for (int side = 0; side < NS_NAV_SIDES && other != whole; side++) {
            if (links_to(whole, side, other) && takes_link(half, twin, inner, side, other)) {
                add_link(copy, half, side, other);
            }
            if (links_to(other, opposite(side), whole) &&
                takes_link(half, twin, inner, side, other)) {
                add_link(copy, other, opposite(side), half);
            }
        }
    }
    add_link(copy, half, inner, twin);
}

/* As in the game, the western or northern half gets the next id, and the other the one after. */
static bool split(NsNavCopy *copy, NsNavAreaCopy *area, const NsEdit *edit, NsError *error)
{
    const int axis = ns_edit_word(edit, AXES, "axis", error);
    if (axis < 0) {
        return false;
    }
    const int inner[2] = {axis == 0 ? NS_NAV_EAST : NS_NAV_SOUTH,
                          axis == 0 ? NS_NAV_WEST : NS_NAV_NORTH};
    const float position = edit->amounts[0];
    const float low = -reach_u(area, inner[1]);
    const float high = reach_u(area, inner[0]);
    if (position <= low + WIDTH_MIN_U || position >= high - WIDTH_MIN_U) {
        return NS_FAIL(error, "the area's %s runs from %g to %g; cut more than 1 u inside that",
                       AXES[axis], (double)low, (double)high);
    }
    if (copy->highest_id > UINT32_MAX - 2 || copy->areas.count >= NS_AREAS_MAX) {
        return NS_FAIL(error, "the mesh has no room for another area");
    }
    NsNavAreaCopy *halves[2];
    for (int i = 0; i < 2; i++) {
        halves[i] = ns_nav_copy_clone(copy, area);
        move_side(&halves[i]->record, inner[i], position);
        for (int k = 0; k < NS_NAV_LISTS; k++) {
            if (k < NS_NAV_SIDES || k == NS_NAV_ENCOUNTERS) {
                halves[i]->lists[k].size = 0;
                halves[i]->lists[k].count = 0;
            }
        }
    }
    halves[1]->lists[NS_NAV_HIDING_SPOTS] = ns_nav_take_hiding_spots(copy, halves[0], inner[0]);
    for (int i = 0; i < 2; i++) {
        link_half(copy, area, halves[i], halves[1 - i], inner[i]);
    }
    ns_nav_hand_over(copy, area, halves);
    ns_nav_remove_area(copy, area);
    return true;
}

static NsNavAreaCopy *require_area(const NsNavCopy *copy, uint32_t id, NsError *error)
{
    NsNavAreaCopy *area = ns_nav_copy_find(copy, id);
    bool was_there = false;
    for (int i = 0; i < copy->records.area_count && area == NULL; i++) {
        was_there |= copy->records.areas[i].id == id;
    }
    if (area == NULL) {
        ns_error_set(error, NS_FAULT_INPUT, "there is no area %" PRIu32 "%s", id,
                     was_there ? " any more: an earlier edit deleted or split it" : "");
    }
    return area;
}

bool ns_nav_apply(NsNavCopy *copy, const NsEdit *edit, NsError *error)
{
    NsNavAreaCopy *area = require_area(copy, edit->area, error);
    if (area == NULL) {
        return false;
    }
    switch (edit->kind) {
    case NS_EDIT_MARK:
    case NS_EDIT_UNMARK:
        return mark(copy, &area->record, edit, error);
    case NS_EDIT_BLOCK:
        block(copy, edit->area);
        return true;
    case NS_EDIT_DELETE:
        return delete_area(copy, area, error);
    case NS_EDIT_LINK: {
        const NsNavAreaCopy *to = require_area(copy, edit->to, error);
        return to != NULL && link_areas(copy, area, to, error);
    }
    case NS_EDIT_UNLINK:
        return require_area(copy, edit->to, error) != NULL &&
               unlink_areas(copy, area, edit->to, error);
    case NS_EDIT_TRIM:
        return trim(copy, area, edit, error);
    case NS_EDIT_SPLIT:
        return split(copy, area, edit, error);
    case NS_EDIT_SHIFT:
        return NS_FAIL(error, "a .nav stores no point for a link; use trim or split to move the "
                              "edge that it crosses");
    default:
        return NS_FAIL(error, "a .nav stores no costs; use mark:AREA:AVOID, which some games' "
                              "bots go round, or block or unlink");
    }
}

bool ns_nav_edit(NsArena *arena, const NsFile *file, const NsEdit *edits, int count, NsFile *edited,
                 NsError *error)
{
    NsNavCopy copy;
    bool ok = ns_nav_copy_open(&copy, file, error);
    for (int i = 0; i < count && ok; i++) {
        ok = ns_nav_apply(&copy, &edits[i], error) ||
             NS_FAIL_WITHIN(error, "%s: edit \"%s\"", file->path, edits[i].text);
    }
    if (ok) {
        *edited = ns_nav_copy_write(&copy, arena);
    }
    ns_nav_copy_free(&copy);
    return ok;
}

#include "nav/formats/source_nav/references.h"

#include "nav/base/bytes.h"

/* Before version 3 an encounter path has no sides, and holds its spots' positions, not ids. */
static bool has_old_encounters(const NsNavCopy *copy)
{
    return copy->records.version < 3;
}

static size_t encounter_size(const NsNavCopy *copy, const uint8_t *path)
{
    const NsNavSizes *sizes = &copy->records.sizes;
    return sizes->encounter + 1 + path[sizes->encounter] * sizes->encounter_spot;
}

/* The id of the area that a path comes from (0) or goes to (1). */
static uint8_t *encounter_end(const NsNavCopy *copy, uint8_t *path, int end)
{
    return end == 0 ? path : path + (has_old_encounters(copy) ? 4 : 5);
}

NsNavItems ns_nav_take_hiding_spots(NsNavCopy *copy, NsNavAreaCopy *area, int side)
{
    const size_t size = copy->records.sizes.hiding_spot;
    const NsBox bounds = ns_nav_bounds(area);
    NsNavItems *spots = &area->lists[NS_NAV_HIDING_SPOTS];
    NsNavItems taken = {.bytes = spots->bytes};
    for (size_t at = 0; at < spots->size;) {
        const uint8_t *position = spots->bytes + at + (copy->records.version == 1 ? 0 : 4);
        const float x = ns_load_float(position);
        const float y = ns_load_float(position + 4);
        const bool is_beyond[] = {(y < bounds.min.y), (x > bounds.max.x), (y > bounds.max.y),
                                  (x < bounds.min.x)};
        if (is_beyond[side]) {
            ns_nav_items_add(copy, &taken, spots->bytes + at, size);
            ns_nav_items_cut(spots, at, size);
        } else {
            at += size;
        }
    }
    return taken;
}

void ns_nav_forget_hiding_spots(NsNavCopy *copy, const NsNavItems *spots)
{
    const NsNavSizes *sizes = &copy->records.sizes;
    for (int i = 0; i < copy->areas.count && spots->count > 0 && !has_old_encounters(copy); i++) {
        NsNavItems *paths = &copy->areas.items[i]->lists[NS_NAV_ENCOUNTERS];
        uint8_t *kept = paths->bytes;
        for (const uint8_t *path = paths->bytes; path < paths->bytes + paths->size;) {
            const uint8_t *end = path + encounter_size(copy, path);
            uint8_t *count = ns_store_bytes(kept, path, sizes->encounter);
            kept = ns_store_uint(count, 1, 0);
            for (path += sizes->encounter + 1; path < end; path += sizes->encounter_spot) {
                if (ns_nav_items_find(spots, sizes->hiding_spot, ns_load_u32(path)) == NULL) {
                    kept = ns_store_bytes(kept, path, sizes->encounter_spot);
                    ++*count;
                }
            }
        }
        paths->size = (size_t)(kept - paths->bytes);
    }
}

static void remove_encounters(const NsNavCopy *copy, NsNavItems *paths, uint32_t id)
{
    for (size_t at = 0; at < paths->size;) {
        uint8_t *path = paths->bytes + at;
        if (ns_load_u32(path) == id || ns_load_u32(encounter_end(copy, path, 1)) == id) {
            ns_nav_items_cut(paths, at, encounter_size(copy, path));
        } else {
            at += encounter_size(copy, path);
        }
    }
}

/* A record names an area, the one before it and the one after it. */
static void remove_approaches(NsNavItems *records, uint32_t id)
{
    for (size_t at = 0; at < records->size;) {
        const uint8_t *ids = records->bytes + at;
        if (ns_load_u32(ids) == id || ns_load_u32(ids + 4) == id || ns_load_u32(ids + 9) == id) {
            ns_nav_items_cut(records, at, NS_NAV_APPROACH_BYTES);
        } else {
            at += NS_NAV_APPROACH_BYTES;
        }
    }
}

/* An area sees what its own list says, and for the rest what its parent's own list says. So each
 * heir gets both lists; and since that changes its own list, so do its heirs. */
static void end_inheritance(NsNavCopy *copy, NsNavAreaCopy *first)
{
    typedef struct Parent {
        uint32_t id;
        NsNavItems list; /* as it was */
    } Parent;
    NS_LIST(Parent) parents = {0};
    NS_PUSH(parents, ((Parent){first->record.id, first->lists[NS_NAV_VISIBLE]}));
    first->record.visible_inherited_from = 0;
    for (int next = 0; next < parents.count; next++) {
        const Parent parent = parents.items[next];
        for (int i = 0; i < copy->areas.count && parent.id != 0; i++) {
            NsNavAreaCopy *heir = copy->areas.items[i];
            if (heir->record.visible_inherited_from != parent.id) {
                continue;
            }
            const NsNavItems own = heir->lists[NS_NAV_VISIBLE];
            heir->record.visible_inherited_from = 0;
            NS_PUSH(parents, ((Parent){heir->record.id, own}));
            for (size_t at = 0; at < parent.list.size; at += NS_NAV_VISIBLE_BYTES) {
                const uint8_t *seen = parent.list.bytes + at;
                if (ns_nav_items_find(&own, NS_NAV_VISIBLE_BYTES, ns_load_u32(seen)) == NULL) {
                    ns_nav_items_add(copy, &heir->lists[NS_NAV_VISIBLE], seen,
                                     NS_NAV_VISIBLE_BYTES);
                }
            }
        }
    }
    free(parents.items);
}

void ns_nav_remove_area(NsNavCopy *copy, NsNavAreaCopy *area)
{
    const uint32_t id = area->record.id;
    end_inheritance(copy, area);
    NS_KEEP_IF(copy->areas, copy->areas.items[i] != area);
    for (int i = 0; i < copy->areas.count; i++) {
        NsNavItems *lists = copy->areas.items[i]->lists;
        for (int side = 0; side < NS_NAV_SIDES; side++) {
            ns_nav_items_remove(&lists[side], 4, id);
        }
        ns_nav_items_remove(&lists[NS_NAV_VISIBLE], NS_NAV_VISIBLE_BYTES, id);
        remove_encounters(copy, &lists[NS_NAV_ENCOUNTERS], id);
        remove_approaches(&lists[NS_NAV_APPROACHES], id);
        remove_approaches(&lists[NS_NAV_TRAILING_APPROACHES], id);
    }
    for (int i = 0; i < copy->records.ladder_count * NS_NAV_LADDER_AREAS; i++) {
        uint32_t *end =
            &copy->records.ladders[i / NS_NAV_LADDER_AREAS].areas[i % NS_NAV_LADDER_AREAS];
        *end = *end == id ? 0 : *end;
    }
}

static float distance_squared_2d(const NsNavAreaCopy *area, NsVec3 point)
{
    const NsBox box = ns_nav_bounds(area);
    const float x = ns_max(0.0f, ns_max(box.min.x - point.x, point.x - box.max.x));
    const float y = ns_max(0.0f, ns_max(box.min.y - point.y, point.y - box.max.y));
    return x * x + y * y;
}

static int nearer_half(NsNavAreaCopy *const halves[2], NsVec3 point)
{
    return distance_squared_2d(halves[0], point) < distance_squared_2d(halves[1], point) ? 0 : 1;
}

static void hand_over_ladders(NsNavCopy *copy, uint32_t id, NsNavAreaCopy *const halves[2])
{
    for (int i = 0; i < copy->records.ladder_count; i++) {
        NsNavLadder *ladder = &copy->records.ladders[i];
        const int nearer = nearer_half(halves, ladder->top);
        ns_nav_items_remove(&halves[1 - nearer]->lists[NS_NAV_LADDERS_UP], 4, ladder->id);
        ns_nav_items_remove(&halves[1 - nearer]->lists[NS_NAV_LADDERS_DOWN], 4, ladder->id);
        for (int k = 0; k < NS_NAV_LADDER_AREAS; k++) {
            ladder->areas[k] =
                ladder->areas[k] == id ? halves[nearer]->record.id : ladder->areas[k];
        }
    }
}

void ns_nav_hand_over(NsNavCopy *copy, const NsNavAreaCopy *area, NsNavAreaCopy *const halves[2])
{
    const uint32_t id = area->record.id;
    hand_over_ladders(copy, id, halves);
    for (int i = 0; i < copy->areas.count; i++) {
        NsNavAreaCopy *other = copy->areas.items[i];
        NsNavItems *visible = &other->lists[NS_NAV_VISIBLE];
        uint8_t *seen = ns_nav_items_find(visible, NS_NAV_VISIBLE_BYTES, id);
        if (seen != NULL) {
            uint8_t second[NS_NAV_VISIBLE_BYTES];
            *ns_store_uint(second, 4, halves[1]->record.id) = seen[4];
            ns_store_uint(seen, 4, halves[0]->record.id);
            ns_nav_items_add(copy, visible, second, sizeof second);
        }
        if (other->record.visible_inherited_from == id && id != 0) {
            other->record.visible_inherited_from = other != halves[0] ? halves[0]->record.id : 0;
        }
        const NsNavItems *paths = &other->lists[NS_NAV_ENCOUNTERS];
        const int nearer = nearer_half(halves, ns_box_centre(ns_nav_bounds(other)));
        for (size_t at = 0; at < paths->size; at += encounter_size(copy, paths->bytes + at)) {
            for (int end = 0; end < 2; end++) {
                uint8_t *named = encounter_end(copy, paths->bytes + at, end);
                if (ns_load_u32(named) == id) {
                    ns_store_uint(named, 4, halves[nearer]->record.id);
                }
            }
        }
    }
}

#include "nav/formats/source_nav/copy.h"

#include "nav/base/bytes.h"
#include "nav/map/area.h"

static void indexes_to_ids(const NsNavRecords *records, const NsNavItems *visible)
{
    for (size_t at = 0; at < visible->size; at += NS_NAV_VISIBLE_BYTES) {
        ns_store_uint(visible->bytes + at, 4, records->areas[ns_load_u32(visible->bytes + at)].id);
    }
}

static void ids_to_indexes(NsNavCopy *copy)
{
    const int count = copy->areas.count;
    NsAreaId *ids = NS_ARENA_NEW(&copy->arena, NsAreaId, count);
    for (int i = 0; i < count; i++) {
        ids[i] = (NsAreaId){copy->areas.items[i]->record.id, i};
    }
    ns_sort_area_ids(ids, count);
    for (int i = 0; i < count; i++) {
        const NsNavItems *visible = &copy->areas.items[i]->lists[NS_NAV_VISIBLE];
        for (size_t at = 0; at < visible->size; at += NS_NAV_VISIBLE_BYTES) {
            const int index = ns_area_with_id(ids, count, ns_load_u32(visible->bytes + at));
            ns_store_uint(visible->bytes + at, 4, (uint32_t)index);
        }
    }
}

static void list_area(NsNavCopy *copy, NsNavAreaCopy *area)
{
    NS_PUSH(copy->areas, area); /* NOLINT(bugprone-sizeof-expression): a list of pointers */
}

bool ns_nav_copy_open(NsNavCopy *copy, const NsFile *file, NsError *error)
{
    *copy = (NsNavCopy){.file = file};
    if (!ns_nav_parse(&copy->arena, file, &copy->records, error)) {
        return false;
    }
    /* Lists shrink in place, and move out only to grow. */
    uint8_t *bytes = NS_ARENA_NEW(&copy->arena, uint8_t, file->size);
    memcpy(bytes, file->bytes, file->size);
    NsNavAreaCopy *areas = NS_ARENA_NEW(&copy->arena, NsNavAreaCopy, copy->records.area_count);
    for (int i = 0; i < copy->records.area_count; i++) {
        const NsNavArea *record = &copy->records.areas[i];
        areas[i].record = *record;
        for (int k = 0; k < NS_NAV_LISTS; k++) {
            const NsNavList list = record->lists[k];
            areas[i].lists[k] = (NsNavItems){bytes + list.offset, list.size, list.size, list.count};
        }
        if (copy->records.sees_by_index) {
            indexes_to_ids(&copy->records, &areas[i].lists[NS_NAV_VISIBLE]);
        }
        copy->highest_id = record->id > copy->highest_id ? record->id : copy->highest_id;
        list_area(copy, &areas[i]);
    }
    return true;
}

void ns_nav_copy_free(NsNavCopy *copy)
{
    free((void *)copy->areas.items);
    ns_arena_free(&copy->arena);
}

static uint8_t *write_area(const NsNavCopy *copy, const NsNavAreaCopy *area, uint8_t *at)
{
    const NsNavArea *record = &area->record;
    const NsVec3 low = record->north_west;
    const NsVec3 high = record->south_east;
    const float corners[] = {
        low.x, low.y, low.z, high.x, high.y, high.z, record->north_east_z, record->south_west_z};
    at = ns_store_uint(at, 4, record->id);
    at = ns_store_uint(at, copy->records.sizes.flags, record->flags);
    for (int i = 0; i < NS_COUNT_OF(corners); i++) {
        at = ns_store_float(at, corners[i]);
    }
    size_t done = record->lists[0].offset - 4;
    for (int k = 0; k < NS_NAV_LISTS; k++) {
        const NsNavList stored = record->lists[k];
        const size_t count_size = (size_t)stored.count_size;
        if (count_size == 0) {
            continue;
        }
        at = ns_store_bytes(at, copy->file->bytes + done, stored.offset - count_size - done);
        at = ns_store_uint(at, count_size, (uint32_t)area->lists[k].count);
        at = ns_store_bytes(at, area->lists[k].bytes, area->lists[k].size);
        done = stored.offset + stored.size;
        if (k == NS_NAV_VISIBLE) {
            at = ns_store_uint(at, 4, record->visible_inherited_from);
            done += 4;
        }
    }
    return ns_store_bytes(at, copy->file->bytes + done, record->end - done);
}

NsFile ns_nav_copy_write(NsNavCopy *copy, NsArena *arena)
{
    if (copy->records.sees_by_index) {
        ids_to_indexes(copy);
    }
    const NsFile *file = copy->file;
    const NsNavRecords *records = &copy->records;
    const size_t start = records->areas[0].offset;
    const size_t end = records->areas[records->area_count - 1].end;
    size_t size = file->size - (end - start);
    for (int i = 0; i < copy->areas.count; i++) {
        const NsNavAreaCopy *area = copy->areas.items[i];
        size += area->record.end - area->record.offset;
        for (int k = 0; k < NS_NAV_LISTS; k++) {
            size = size + area->lists[k].size - area->record.lists[k].size;
        }
    }
    uint8_t *bytes = NS_ARENA_NEW(arena, uint8_t, size + 1);
    uint8_t *at = ns_store_bytes(bytes, file->bytes, start - 4);
    at = ns_store_uint(at, 4, (uint32_t)copy->areas.count);
    for (int i = 0; i < copy->areas.count; i++) {
        at = write_area(copy, copy->areas.items[i], at);
    }
    ns_store_bytes(at, file->bytes + end, file->size - end);
    for (int i = 0; i < records->ladder_count; i++) {
        uint8_t *ids = at + (records->ladders[i].areas_offset - end);
        for (int k = 0; k < NS_NAV_LADDER_AREAS; k++) {
            ids = ns_store_uint(ids, 4, records->ladders[i].areas[k]);
        }
    }
    return (NsFile){file->path, bytes, size};
}

NsNavAreaCopy *ns_nav_copy_find(const NsNavCopy *copy, uint32_t id)
{
    for (int i = 0; i < copy->areas.count; i++) {
        if (copy->areas.items[i]->record.id == id) {
            return copy->areas.items[i];
        }
    }
    return NULL;
}

static void move_items(NsNavCopy *copy, NsNavItems *items, size_t capacity)
{
    uint8_t *bytes = NS_ARENA_NEW(&copy->arena, uint8_t, capacity);
    memcpy(bytes, items->bytes, items->size);
    items->bytes = bytes;
    items->capacity = capacity;
}

NsNavAreaCopy *ns_nav_copy_clone(NsNavCopy *copy, const NsNavAreaCopy *area)
{
    NsNavAreaCopy *clone = NS_ARENA_NEW(&copy->arena, NsNavAreaCopy, 1);
    *clone = *area;
    clone->record.id = ++copy->highest_id;
    for (int k = 0; k < NS_NAV_LISTS; k++) {
        move_items(copy, &clone->lists[k], area->lists[k].size);
    }
    list_area(copy, clone);
    return clone;
}

void ns_nav_items_add(NsNavCopy *copy, NsNavItems *items, const uint8_t *item, size_t size)
{
    if (items->size + size > items->capacity) {
        move_items(copy, items, 2 * items->size + size);
    }
    memcpy(items->bytes + items->size, item, size);
    items->size += size;
    items->count++;
}

void ns_nav_items_cut(NsNavItems *items, size_t offset, size_t size)
{
    items->size -= size;
    memmove(items->bytes + offset, items->bytes + offset + size, items->size - offset);
    items->count--;
}

uint8_t *ns_nav_items_find(const NsNavItems *items, size_t size, uint32_t id)
{
    for (size_t at = 0; at < items->size; at += size) {
        if (ns_load_u32(items->bytes + at) == id) {
            return items->bytes + at;
        }
    }
    return NULL;
}

bool ns_nav_items_remove(NsNavItems *items, size_t size, uint32_t id)
{
    const int before = items->count;
    for (const uint8_t *item; (item = ns_nav_items_find(items, size, id)) != NULL;) {
        ns_nav_items_cut(items, (size_t)(item - items->bytes), size);
    }
    return items->count < before;
}

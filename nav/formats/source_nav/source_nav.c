/* Builds a mesh from the records of a Source .nav file. */
#include <inttypes.h>
#include <string.h>

#include "nav/base/text.h"
#include "nav/formats/source_bsp/companions.h"
#include "nav/formats/source_nav/area_tests.h"
#include "nav/formats/source_nav/edit.h"
#include "nav/formats/source_nav/records.h"

static const NsVec3 SIDE_OUTWARD[NS_NAV_SIDES] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}};

/* Hand edits leave areas with no width, which have no edges to reason about. */
static const float AREA_SIZE_MIN_U = 1.0f;

static const struct {
    uint32_t stored, flag;
} FLAGS[] = {
    {0x1, NS_AREA_CROUCH}, {0x4, NS_AREA_PRECISE}, {0x80, NS_AREA_AVOID}, {0x1000, NS_AREA_STAIRS}};

typedef struct Builder {
    const NsFile *file;
    NsNavRecords records;
    NsAreaId *ids; /* sorted */
    NsMap *map;
    NsArena *arena;
} Builder;

static uint32_t listed_id(const Builder *builder, NsNavList list, int nth, size_t record_size)
{
    NsReader in = {.file = builder->file, .offset = list.offset + (size_t)nth * record_size};
    return ns_read_uint(&in, 4, "id");
}

static int area_with_id(const Builder *builder, uint32_t id)
{
    return ns_area_with_id(builder->ids, builder->records.area_count, id);
}

static bool index_ids(Builder *builder, NsError *error)
{
    const int count = builder->records.area_count;
    builder->ids = NS_ARENA_NEW(builder->arena, NsAreaId, count);
    for (int i = 0; i < count; i++) {
        builder->ids[i] = (NsAreaId){builder->records.areas[i].id, i};
    }
    ns_sort_area_ids(builder->ids, count);
    for (int i = 1; i < count; i++) {
        if (builder->ids[i].id == builder->ids[i - 1].id) {
            return NS_FAIL(error, "%s: byte %zu: area %" PRIu32 ": another area has the same id",
                           builder->file->path, builder->records.areas[builder->ids[i].area].offset,
                           builder->ids[i].id);
        }
    }
    return true;
}

/* An area's list overrides that of the area it inherits from; attribute 0 means hidden. */
static int count_visible(const Builder *builder, int index, int *decided_by)
{
    const NsNavArea *record = &builder->records.areas[index];
    const int parent = area_with_id(builder, record->visible_inherited_from);
    const NsNavList lists[2] = {record->lists[NS_NAV_VISIBLE],
                                parent != NS_NO_AREA
                                    ? builder->records.areas[parent].lists[NS_NAV_VISIBLE]
                                    : (NsNavList){0}};
    int count = 0;
    for (int k = 0; k < 2; k++) {
        for (int i = 0; i < lists[k].count; i++) {
            const uint32_t listed = listed_id(builder, lists[k], i, NS_NAV_VISIBLE_BYTES);
            const int seen =
                builder->records.sees_by_index ? (int)listed : area_with_id(builder, listed);
            if (seen != NS_NO_AREA && decided_by[seen] != index + 1) {
                decided_by[seen] = index + 1;
                const size_t attribute = lists[k].offset + (size_t)i * NS_NAV_VISIBLE_BYTES + 4;
                count += builder->file->bytes[attribute] != 0;
            }
        }
    }
    return count;
}

static void add_areas(Builder *builder, const NsAgent *agent)
{
    NsMap *map = builder->map;
    int *decided_by = NS_ARENA_NEW(builder->arena, int, builder->records.area_count);
    map->facts.bounds = ns_box_empty();
    for (int i = 0; i < builder->records.area_count; i++) {
        const NsNavArea *record = &builder->records.areas[i];
        const NsVec3 low = record->north_west;
        const NsVec3 high = record->south_east;
        NsVec3 corners[4] = {low,
                             {high.x, low.y, record->north_east_z},
                             high,
                             {low.x, high.y, record->south_west_z}};
        map->facts.bounds = ns_box_union(map->facts.bounds, ns_box_of_points(corners, 4));
        corners[1].x = corners[2].x = ns_max(high.x, low.x + AREA_SIZE_MIN_U);
        corners[2].y = corners[3].y = ns_max(high.y, low.y + AREA_SIZE_MIN_U);
        NsArea area = ns_area_make(record->id, corners, 4);
        for (int k = 0; k < NS_COUNT_OF(FLAGS); k++) {
            area.flags |= record->flags & FLAGS[k].stored ? FLAGS[k].flag : 0;
        }
        /* Until geometry says otherwise, ground too steep to be a ramp must be stairs. */
        area.flags |= area.normal.z < agent->ground_normal_z_min ? NS_AREA_STAIRS : 0;
        area.attributes = record->flags;
        area.visible_areas = count_visible(builder, i, decided_by);
        NS_PUSH(map->mesh.areas, area);
    }
}

static bool lists_area(const Builder *builder, int lister, int side, int target)
{
    const NsNavList list = builder->records.areas[lister].lists[side];
    for (int i = 0; i < list.count; i++) {
        if (listed_id(builder, list, i, 4) == builder->records.areas[target].id) {
            return true;
        }
    }
    return false;
}

static bool has_two_way_link(const Builder *builder, int area, int side)
{
    const NsNavList list = builder->records.areas[area].lists[side];
    for (int i = 0; i < list.count; i++) {
        const int other = area_with_id(builder, listed_id(builder, list, i, 4));
        if (other != NS_NO_AREA && lists_area(builder, other, (side + 2) % NS_NAV_SIDES, area)) {
            return true;
        }
    }
    return false;
}

/* The point of one side's edge that is nearest to `point`. Side n starts at corner n. */
static NsVec3 on_side(const NsArea *area, int side, NsVec3 point)
{
    const NsVec3 edge =
        ns_nearest_on_segment_2d(ns_area_corner(area, side), ns_area_corner(area, side + 1), point);
    return ns_area_nearest(area, edge);
}

static void add_link(const Builder *builder, int from, int side, int to)
{
    NsMesh *mesh = &builder->map->mesh;
    const NsArea *near = ns_mesh_area(mesh, from);
    const NsArea *far = ns_mesh_area(mesh, to);
    const NsVec3 a = on_side(near, side, ns_area_corner(far, side));
    const NsVec3 b = on_side(near, side, ns_area_corner(far, side + 1));
    ns_mesh_add_link(mesh, from, to, a, b, SIDE_OUTWARD[side],
                     !has_two_way_link(builder, to, (side + 3) % NS_NAV_SIDES),
                     !has_two_way_link(builder, to, (side + 1) % NS_NAV_SIDES),
                     on_side(far, side + 2, ns_lerp(a, b, 0.5f)));
}

static bool add_links(const Builder *builder, int from, int side, NsError *error)
{
    const NsNavArea *record = &builder->records.areas[from];
    for (int i = 0; i < record->lists[side].count; i++) {
        const uint32_t id = listed_id(builder, record->lists[side], i, 4);
        const int to = area_with_id(builder, id);
        if (to == NS_NO_AREA) {
            return NS_FAIL(
                error,
                "%s: byte %zu: area %" PRIu32 ": links to area %" PRIu32 ", which is missing",
                builder->file->path, record->lists[side].offset + 4 * (size_t)i, record->id, id);
        }
        bool returns = false;
        for (int back = 0; back < NS_NAV_SIDES; back++) {
            returns |= lists_area(builder, to, back, from);
        }
        builder->map->facts.links++;
        builder->map->facts.one_way_links += !returns;
        if (to != from) {
            add_link(builder, from, side, to);
        }
    }
    return true;
}

/* Real files have ladders with no usable exit, so an id that leads nowhere is passed over. */
static void add_ladder_links(const Builder *builder, int from, NsNavList list, bool up)
{
    for (int i = 0; i < list.count; i++) {
        const uint32_t id = listed_id(builder, list, i, 4);
        for (int ladder = 0; ladder < builder->records.ladder_count; ladder++) {
            const NsNavLadder *record = &builder->records.ladders[ladder];
            for (int exit = 0; record->id == id && exit < (up ? NS_NAV_TOP_EXITS : 1); exit++) {
                const int to = area_with_id(builder, record->areas[up ? exit : NS_NAV_BOTTOM]);
                if (to != NS_NO_AREA && to != from) {
                    ns_mesh_add_ladder_link(&builder->map->mesh, from, to, ladder);
                }
            }
        }
    }
}

static bool build(Builder *builder, const NsAgent *agent, NsError *error)
{
    const NsNavRecords *records = &builder->records;
    NsMap *map = builder->map;
    map->facts.version = (int)records->version;
    map->facts.subversion = (int)(records->subversion & INT32_MAX);
    add_areas(builder, agent);
    for (int i = 0; i < records->ladder_count; i++) {
        const NsNavLadder *ladder = &records->ladders[i];
        ns_mesh_add_ladder(&map->mesh, ladder->bottom, ladder->top, SIDE_OUTWARD[ladder->direction],
                           agent);
    }
    for (int i = 0; i < records->area_count; i++) {
        for (int side = 0; side < NS_NAV_SIDES; side++) {
            if (!add_links(builder, i, side, error)) {
                return false;
            }
        }
        add_ladder_links(builder, i, records->areas[i].lists[NS_NAV_LADDERS_UP], true);
        add_ladder_links(builder, i, records->areas[i].lists[NS_NAV_LADDERS_DOWN], false);
    }
    /* Version 6 has ladders, but its areas do not list them. */
    for (int i = 0; i < records->ladder_count && records->version == 6; i++) {
        const int bottom = area_with_id(builder, records->ladders[i].areas[NS_NAV_BOTTOM]);
        for (int exit = 0; exit < NS_NAV_TOP_EXITS && bottom != NS_NO_AREA; exit++) {
            const int top = area_with_id(builder, records->ladders[i].areas[exit]);
            if (top != NS_NO_AREA && top != bottom) {
                ns_mesh_add_ladder_link(&map->mesh, bottom, top, i);
                ns_mesh_add_ladder_link(&map->mesh, top, bottom, i);
            }
        }
    }
    ns_mesh_index(&map->mesh);
    return true;
}

static bool read_source_nav(const NsReading *reading)
{
    NsError *error = reading->error;
    Builder builder = {.file = reading->file, .map = reading->map, .arena = reading->scratch};
    const bool ok = ns_nav_parse(builder.arena, builder.file, &builder.records, error) &&
                    index_ids(&builder, error) && build(&builder, reading->agent, error);
    reading->map->mesh.is_source_nav = true;
    if (ok && reading->geometry != NULL) {
        ns_nav_find_stairs(&reading->map->mesh, &reading->map->world);
        ns_nav_block_areas(reading->map);
    }
    if (ok && builder.records.stray_bytes > 0) {
        NS_MAP_WARN(reading->map,
                    "%s: byte %zu: ignoring %zu stray bytes after the last area, as Counter-Strike "
                    "1.6 does.",
                    builder.file->path, builder.file->size - builder.records.stray_bytes,
                    builder.records.stray_bytes);
    }
    ns_nav_check_build(reading, builder.records.bsp_size);
    return ok;
}

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "\xCE\xFA\xED\xFE", 4) == 0;
}

static const char *name_attributes(NsArena *arena, uint32_t attributes)
{
    return ns_name_bits(arena, NS_NAV_ATTRIBUTES, attributes);
}

const NsFormat NS_FORMAT_SOURCE_NAV = {.name = "source-nav",
                                       .holds_mesh = true,
                                       .profile = "neo",
                                       .recognise = recognise,
                                       .read = read_source_nav,
                                       .find_companion = ns_nav_find_vbsp,
                                       .edit = ns_nav_edit,
                                       .name_attributes = name_attributes};

/* A saved Detour mesh as a map's mesh. */
#include <string.h>

#include "nav/base/units.h"
#include "nav/formats/format.h"
#include "nav/formats/grounding.h"
#include "nav/formats/recast/mset_edit.h"
#include "nav/formats/recast/tiles.h"
#include "nav/recast/bake.h"
#include "nav/recast/connections.h"

/* An agent that differs from the body by more than this is taken for a wrong scale. */
static const float WRONG_SCALE_FACTOR = 8.0f;
static const float SAME_END_U = 1.0f;

static bool recognise(const NsFile *file)
{
    const char *start = (const char *)file->bytes;
    return strncmp(start, "TESM", 4) == 0 || strncmp(start, "MSET", 4) == 0 ||
           strncmp(start, "VAND", 4) == 0;
}

static bool check_agent(const NsReading *reading, const NsMset *mset)
{
    const NsAgent *agent = reading->agent;
    const double unit_u = reading->frame.unit_u;
    const float height_u = mset->agent_height_u;
    if (height_u > agent->height_u * WRONG_SCALE_FACTOR ||
        (height_u > 0.0f && height_u < agent->height_u / WRONG_SCALE_FACTOR)) {
        return NS_FAIL(reading->error,
                       "%s: it was baked for an agent %g high, but at this scale the profile's is "
                       "%g; give the right scale or profile",
                       reading->file->path, height_u / unit_u, agent->height_u / unit_u);
    }
    if (reading->geometry != NULL && mset->agent_radius_u < 0.9f * agent->half_width_u) {
        NS_MAP_WARN(reading->map,
                    "%s was baked for a radius of %s, but the body's is %s, so bots may stick on "
                    "walls.",
                    reading->file->path,
                    ns_own_length_text(reading->frame, mset->agent_radius_u).text,
                    ns_own_length_text(reading->frame, agent->half_width_u).text);
    }
    return true;
}

/* Detour ties a link to the nearest polygon whatever its flags, and not to one beside that. */
static void disable_links_to(const NsReading *reading, const NsMset *mset, const bool *kept)
{
    NsMesh whole = {0};
    NsError ignored;
    const bool ok =
        mset->polygons.links.count > 0 &&
        ns_polygons_to_mesh(&mset->polygons, mset->agent_climb_u, reading->agent, &whole, &ignored);
    for (int i = 0; i < 2 * mset->polygons.links.count && ok; i++) {
        NsOffMeshLink *link = &mset->polygons.links.items[i / 2];
        const int area = ns_off_mesh_end(&whole, i % 2 == 0 ? link->from : link->to, link->radius_u,
                                         reading->agent->step_u);
        if (area != NS_NO_AREA && !kept[ns_mesh_area(&whole, area)->id - 1]) {
            link->detour_flags = 0;
        }
    }
    ns_mesh_free(&whole);
}

/* Returns how many there were. */
static int drop_disabled(const NsReading *reading, NsMset *mset)
{
    const int count = mset->polygons.list.count;
    bool *kept = NS_NEW(bool, count);
    int disabled = 0;
    for (int i = 0; i < count; i++) {
        kept[i] = ns_detour_flags_allow(mset->detour_flags.items[i]);
        disabled += !kept[i];
    }
    if (disabled == count) {
        NS_MAP_WARN(reading->map,
                    "%s: RecastDemo's filter would pass none of its polygons, so their flags are "
                    "ignored.",
                    reading->file->path);
        disabled = 0;
    } else if (disabled > 0) {
        NS_MAP_WARN(reading->map,
                    "%s: %d of its polygons have no flags or flag 0x10, and are left out as "
                    "disabled.",
                    reading->file->path, disabled);
        disable_links_to(reading, mset, kept);
        ns_polygons_keep(&mset->polygons, kept);
    }
    free(kept);
    return disabled;
}

static bool joins(const NsOffMeshLink *link, NsVec3 from, NsVec3 to)
{
    return ns_within(link->from, from, SAME_END_U) && ns_within(link->to, to, SAME_END_U);
}

/* map bake saves a map's ladders and jumps as links. The map will add them itself, but for the ways
 * that the file has disabled since. */
static void leave_connections_to_map(const NsReading *reading, NsPolygons *polygons)
{
    NsMap *map = reading->map;
    bool *is_own = NS_ARENA_NEW(reading->scratch, bool, polygons->links.count);
    map->mesh.cut_ways = NS_ARENA_NEW(&map->arena, uint8_t, map->connections.count);
    map->mesh.cut_way_count = map->connections.count;
    for (int i = 0; i < map->connections.count; i++) {
        const NsOffMeshLink own = ns_connection_as_link(&map->connections.items[i], reading->agent);
        unsigned saved = 0;
        unsigned open = 0;
        for (int k = 0; k < polygons->links.count; k++) {
            const NsOffMeshLink *link = &polygons->links.items[k];
            unsigned ways = joins(link, own.from, own.to)                    ? NS_WAY_THERE
                            : own.both_ways && joins(link, own.to, own.from) ? NS_WAY_BACK
                                                                             : 0;
            ways |= ways != 0 && link->both_ways ? NS_WAY_THERE | NS_WAY_BACK : 0;
            is_own[k] |= ways != 0;
            saved |= ways;
            open |= ns_detour_flags_allow(link->detour_flags) ? ways : 0;
        }
        map->mesh.cut_ways[i] = (uint8_t)(saved & ~open);
    }
    NS_KEEP_IF(polygons->links, !is_own[i]);
}

static bool build(const NsReading *reading, NsMset *mset)
{
    NsMap *map = reading->map;
    NsPolygons *polygons = &mset->polygons;
    map->facts.version = NS_MSET_VERSION;
    map->facts.subversion = NS_DETOUR_TILE_VERSION;
    map->facts.areas = polygons->list.count;
    ns_map_add_count(map, "detour", "tiles", mset->tile_count);
    ns_map_add_count(map, "detour", "reference_bits", mset->reference_bits);
    ns_map_add_count(map, "detour", "off_mesh_links", polygons->links.count);
    ns_map_add_count(map, "detour", "disabled_polygons", drop_disabled(reading, mset));
    if (mset->misshapen > 0) {
        NS_MAP_WARN(map, "%s: %d of its polygons are concave or folded over, and may mislead bots.",
                    reading->file->path, mset->misshapen);
    }
    if (!ns_polygons_to_mesh(polygons, mset->agent_climb_u, reading->agent, &map->mesh,
                             reading->error)) {
        return NS_FAIL_WITHIN(reading->error, "%s", reading->file->path);
    }
    for (int i = 0, polygon = 0; i < map->mesh.areas.count; i++) {
        NsArea *area = &map->mesh.areas.items[i];
        polygon += area->id != polygons->list.items[polygon].id;
        area->attributes =
            (uint32_t)(mset->detour_flags.items[area->id - 1] |
                       polygons->list.items[polygon].area_type << NS_MSET_TYPE_SHIFT);
    }
    leave_connections_to_map(reading, polygons);
    ns_warn_of_unlinked(map, reading->file->path,
                        ns_link_off_mesh(&map->mesh, polygons->links.items, polygons->links.count,
                                         mset->tiles, reading->agent));
    map->mesh.polygons = ns_polygons_move(&map->arena, polygons);
    return ns_ground_mesh(reading);
}

static bool read_mset(const NsReading *reading)
{
    NsMset mset;
    const bool is_whole_map = ns_reading_is_whole_map(reading);
    bool ok = ns_mset_read(&mset, reading->file, reading->frame, is_whole_map, reading->error);
    if (is_whole_map) {
        reading->map->frame = ns_frame_aligned(reading->map->frame, mset.frame);
    }
    ok = ok && check_agent(reading, &mset) && build(reading, &mset);
    ns_mset_free(&mset);
    return ok;
}

const NsFormat NS_FORMAT_DETOUR = {.name = "detour-mset",
                                   .holds_mesh = true,
                                   .profile = "recast",
                                   .unitless = true,
                                   .y_up = true,
                                   .recognise = recognise,
                                   .read = read_mset,
                                   .edit = ns_mset_edit,
                                   .name_attributes = ns_mset_name_attributes};

/* Reads an AAS file, and accounts for what becomes of its links. */
#include "nav/formats/quake3/aas.h"

#include <string.h>

#include "nav/formats/format.h"
#include "nav/formats/quake3/aas_layout.h"
#include "nav/formats/quake3/pk3.h"

static const uint32_t USUAL_TRAVEL =
    1 << NS_TRAVEL_WALK | 1 << NS_TRAVEL_CROUCH | 1 << NS_TRAVEL_BARRIER_JUMP |
    1 << NS_TRAVEL_JUMP | 1 << NS_TRAVEL_WALK_OFF_LEDGE | 1 << NS_TRAVEL_SWIM |
    1 << NS_TRAVEL_WATER_JUMP | 1 << NS_TRAVEL_TELEPORT | 1 << NS_TRAVEL_ELEVATOR |
    1 << NS_TRAVEL_JUMP_PAD | 1 << NS_TRAVEL_BOBBING;

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "EAAS", strlen("EAAS")) == 0;
}

void ns_aas_scramble(uint8_t *header, size_t size)
{
    for (size_t i = CHECKSUM_AT; i < size && header[VERSION_AT] == SCRAMBLED_VERSION; i++) {
        header[i] ^= (uint8_t)((i - CHECKSUM_AT) * SCRAMBLE_FACTOR);
    }
}

static NsFile plain_header(const NsFile *file, uint8_t bytes[HEADER_BYTES])
{
    const NsFile header = {file->path, bytes,
                           file->size < HEADER_BYTES ? file->size : HEADER_BYTES};
    memcpy(bytes, file->bytes, header.size);
    ns_aas_scramble(bytes, header.size);
    return header;
}

uint32_t ns_aas_checksum(const NsFile *file)
{
    uint8_t bytes[HEADER_BYTES];
    const NsFile header = plain_header(file, bytes);
    NsError ignored;
    NsReader in = {.file = &header, .error = &ignored};
    ns_read_skip(&in, CHECKSUM_AT, "version");
    return ns_read_uint(&in, 4, "checksum");
}

static bool read_header(NsAasParser *parser)
{
    const NsFile *file = parser->in.file;
    uint8_t bytes[HEADER_BYTES];
    const NsFile header = plain_header(file, bytes);
    NsReader in = {.file = &header, .error = parser->in.error, .record = "header"};
    ns_read_skip(&in, 4, "magic number");
    parser->version = ns_read_int(&in, 4, "version");
    if (parser->version != PLAIN_VERSION && parser->version != SCRAMBLED_VERSION) {
        ns_reader_fail(&in, VERSION_AT, "AAS version %d is not supported, only %d and %d",
                       parser->version, PLAIN_VERSION, SCRAMBLED_VERSION);
    }
    ns_read_skip(&in, 4, "checksum");
    const size_t table = in.offset;
    ns_lumps_locate(&in, file->size, parser->lumps, LUMP_COUNT);
    const NsLump *lumps = parser->lumps;
    if (lumps[AREAS].count < 2 || lumps[NODES].count < 2 ||
        lumps[SETTINGS].count != lumps[AREAS].count) {
        ns_reader_fail(&in, table, "%d areas, %d area settings and %d nodes make no mesh",
                       lumps[AREAS].count, lumps[SETTINGS].count, lumps[NODES].count);
    }
    return !in.failed;
}

static NsVec3 read_feet(NsReader *in, const char *field)
{
    return ns_raised(ns_read_position(in, field), -NS_QUAKE3_ORIGIN_HEIGHT_U);
}

static void read_link(NsAasParser *parser, int from, int index)
{
    NsReader *in = &parser->in;
    ns_lump_seek(in, &parser->lumps[LINKS], index, 0);
    NsAasLink link = {.from = from, .to = ns_lump_read_index(in, &parser->lumps[AREAS])};
    /* On a link that rides a mover, the face and the edge hold other things. */
    link.model = (int)ns_read_uint(in, 2, "face");
    ns_read_skip(in, 2, "face");
    link.far = (float)ns_read_int(in, 2, "edge");
    link.near = (float)ns_read_int(in, 2, "edge");
    link.start = read_feet(in, "start");
    link.end = read_feet(in, "end");
    const uint32_t type = ns_read_uint(in, 4, "travel type");
    link.travel = (NsTravel)((type & TRAVEL_MASK) < NS_TRAVEL_COUNT ? type & TRAVEL_MASK : 0);
    link.is_usual =
        type < NS_TRAVEL_COUNT && (USUAL_TRAVEL >> type & 1u) && link.to != NS_AAS_SOLID;
    link.time_cs = (int)ns_read_uint(in, 2, "travel time");
    NS_PUSH(parser->aas->links, link);
}

/* There are no more clusters than areas. A negative one is the number of a portal. */
static void read_clusters(NsAasParser *parser, NsAasArea *area)
{
    NsReader *in = &parser->in;
    const size_t at = in->offset;
    const int cluster = area->clusters[0] = area->clusters[1] = ns_read_int(in, 4, "cluster");
    if (cluster <= -parser->lumps[PORTALS].count ? cluster != 0
                                                 : cluster >= parser->aas->area_count) {
        ns_reader_fail(in, at, "its cluster is %d, but there are %d areas and %d portals", cluster,
                       parser->aas->area_count, parser->lumps[PORTALS].count);
    } else if (cluster < 0) {
        ns_lump_seek(in, &parser->lumps[PORTALS], -cluster, PORTAL_CLUSTERS_AT);
        area->clusters[0] = ns_lump_read_index(in, &parser->lumps[AREAS]);
        area->clusters[1] = ns_lump_read_index(in, &parser->lumps[AREAS]);
        area->is_portal = area->clusters[0] != area->clusters[1];
    }
}

static void read_area(NsAasParser *parser, int index)
{
    NsReader *in = &parser->in;
    NsAasArea *area = &parser->aas->areas[index];
    ns_lump_seek(in, &parser->lumps[AREAS], index, AREA_BOUNDS_AT);
    area->bounds.min = read_feet(in, "lower bound");
    area->bounds.max = read_feet(in, "upper bound");
    ns_lump_seek(in, &parser->lumps[SETTINGS], index, 0);
    area->contents = ns_read_uint(in, 4, "contents");
    area->model = area->contents & NS_AAS_MOVER ? (int)(area->contents >> MODEL_SHIFT) : 0;
    const uint32_t flags = ns_read_uint(in, 4, "flags");
    area->grounded = flags & GROUNDED;
    area->liquid = flags & LIQUID;
    area->disabled = flags & (DISABLED | BRIDGE);
    area->crouched = !(ns_read_uint(in, 4, "presence") & STANDING);
    read_clusters(parser, area);
    ns_lump_seek(in, &parser->lumps[SETTINGS], index, SETTINGS_LINKS_AT);
    const size_t at = in->offset;
    const NsRange links = ns_lump_read_run(in, &parser->lumps[LINKS], true);
    if (links.count > parser->lumps[LINKS].count - parser->aas->links.count) {
        ns_reader_fail(in, at, "lists reachabilities that belong to other areas");
    } else if (links.count > LINKS_PER_AREA_MAX) {
        ns_reader_fail(in, at, "has over the limit of %d reachabilities", LINKS_PER_AREA_MAX);
    }
    area->links = (NsRange){parser->aas->links.count, links.count};
    for (int i = 0; i < links.count && !in->failed; i++) {
        read_link(parser, index, links.first + i);
    }
}

/* `depths` is 0 for a node that no earlier one has as a child. */
static void read_node(NsAasParser *parser, int index, int *depths)
{
    NsReader *in = &parser->in;
    const NsAas *aas = parser->aas;
    NsAasNode *node = &aas->nodes[index];
    ns_lump_seek(in, &parser->lumps[NODES], index, 0);
    const int plane = ns_lump_read_index(in, &parser->lumps[PLANES]);
    for (int side = 0; side < 2; side++) {
        const size_t at = in->offset;
        const int child = node->children[side] = ns_read_int(in, 4, "child");
        if (child <= -aas->area_count || child >= aas->node_count) {
            ns_reader_fail(in, at, "its child %d is none of the %d nodes and %d areas", child,
                           aas->node_count, aas->area_count);
        } else if (child > 0 && (child <= index || depths[child] > 0)) {
            ns_reader_fail(in, at, "its child %d is elsewhere in the tree", child);
        } else if (child > 0 && (depths[child] = depths[index] + 1) >= NS_AAS_DEPTH_MAX) {
            ns_reader_fail(in, at, "the tree is over the limit of %d levels", NS_AAS_DEPTH_MAX);
        }
    }
    node->plane = ns_lump_read_plane(in, &parser->lumps[PLANES], plane);
    node->plane.distance_u -= node->plane.normal.z * NS_QUAKE3_ORIGIN_HEIGHT_U;
}

static bool read_records(NsAasParser *parser, NsArena *scratch)
{
    NsAas *aas = parser->aas;
    aas->area_count = parser->lumps[AREAS].count;
    aas->node_count = parser->lumps[NODES].count;
    aas->areas = NS_NEW(NsAasArea, aas->area_count);
    aas->nodes = NS_NEW(NsAasNode, aas->node_count);
    int *depths = NS_ARENA_NEW(scratch, int, aas->node_count);
    for (int i = 1; i < aas->area_count && !parser->in.failed; i++) {
        read_area(parser, i);
    }
    for (int i = 1; i < aas->node_count && !parser->in.failed; i++) {
        read_node(parser, i, depths);
    }
    return !parser->in.failed;
}

static int compare_ends(const void *a, const void *b)
{
    const NsAasLink *first = a;
    const NsAasLink *second = b;
    return first->from != second->from ? NS_ORDER(first->from, second->from)
                                       : NS_ORDER(first->to, second->to);
}

static int count_one_way(const NsAas *aas)
{
    const int count = aas->links.count;
    NsAasLink *sorted = NS_NEW(NsAasLink, count);
    for (int i = 0; i < count; i++) {
        sorted[i] = (NsAasLink){.from = aas->links.items[i].from, .to = aas->links.items[i].to};
    }
    ns_sort(sorted, count, sizeof *sorted, compare_ends);
    int one_way = 0;
    for (int i = 0; i < count; i++) {
        const NsAasLink back = {.from = sorted[i].to, .to = sorted[i].from};
        one_way += bsearch(&back, sorted, (size_t)count, sizeof *sorted, compare_ends) == NULL;
    }
    free(sorted);
    return one_way;
}

static void add_facts(NsMap *map, const NsAasParser *parser)
{
    const NsAas *aas = parser->aas;
    int grounded = 0;
    for (int i = 1; i < aas->area_count; i++) {
        grounded += aas->areas[i].grounded;
    }
    map->facts.version = parser->version;
    map->facts.areas = aas->area_count - 1;
    map->facts.links = aas->links.count;
    map->facts.one_way_links = count_one_way(aas);
    map->facts.bounds = map->mesh.index.bounds;
    ns_map_add_count(map, NULL, "aas_version", parser->version);
    ns_map_add_count(map, NULL, "aas_areas", map->facts.areas);
    ns_map_add_count(map, NULL, "grounded_areas", grounded);
}

/* Mappers bury a jump pad in a lift to make bots step onto that, and a mesh without geometry has no
 * triggers at all. */
static bool lacks_trigger(const NsReading *reading, const NsAasLink *link)
{
    if (link->travel != NS_TRAVEL_TELEPORT && link->travel != NS_TRAVEL_JUMP_PAD) {
        return false;
    }
    const NsMap *map = reading->map;
    const NsTriggerKind kind =
        link->travel == NS_TRAVEL_TELEPORT ? NS_TRIGGER_TELEPORT : NS_TRIGGER_PUSH;
    const NsBox hull = ns_agent_hull(reading->agent, true);
    const NsVec3 above = ns_raised(link->start, reading->agent->step_u);
    const NsHit floor = ns_world_sweep(&map->world, hull, above, link->start);
    const float lowest_z =
        floor.starts_inside ? link->start.z : ns_hit_position(floor, above, link->start).z;
    for (int i = 0; i < map->triggers.count; i++) {
        const NsBox bounds = map->triggers.items[i].volume.bounds;
        if (map->triggers.items[i].kind == kind && bounds.max.z >= lowest_z &&
            ns_box_contains(ns_box_grown(bounds, NS_TRIGGER_MARGIN_U, NS_TRIGGER_MARGIN_U),
                            link->start)) {
            return false;
        }
    }
    return true;
}

/* The link of a pad that is buried in a lift is a ride on that lift. */
static bool add_link(const NsReading *reading, const NsAasLink *link)
{
    NsMap *map = reading->map;
    if (!lacks_trigger(reading, link)) {
        return ns_aas_add_link(map, link, &map->mesh);
    }
    NsAasLink ride = *link;
    ride.travel = NS_TRAVEL_ELEVATOR;
    ride.model = map->mesh.aas->areas[link->from].model;
    return link->travel == NS_TRAVEL_JUMP_PAD && ride.model != 0 &&
           ns_aas_add_link(map, &ride, &map->mesh);
}

static void add_links(const NsReading *reading, const NsAas *aas)
{
    NsMap *map = reading->map;
    int stored[NS_TRAVEL_COUNT] = {0};
    int left_out[NS_TRAVEL_COUNT] = {0};
    for (int i = 0; i < aas->links.count; i++) {
        const NsAasLink *link = &aas->links.items[i];
        stored[link->travel]++;
        left_out[link->travel] += !add_link(reading, link);
    }
    int total = 0;
    const char *listing = "";
    for (int travel = 0; travel < NS_TRAVEL_COUNT; travel++) {
        if (stored[travel] > 0) {
            ns_map_add_count(map, "reachabilities", ns_travel_name((NsTravel)travel),
                             stored[travel]);
        }
        if (left_out[travel] > 0) {
            ns_map_add_count(map, "left_out", ns_travel_name((NsTravel)travel), left_out[travel]);
            listing = ns_arena_printf(&map->arena, "%s%s%d %s", listing, total > 0 ? ", " : "",
                                      left_out[travel], ns_travel_name((NsTravel)travel));
            total += left_out[travel];
        }
    }
    ns_map_add_count(map, NULL, "links_left_out", total);
    if (total > 0) {
        NS_MAP_WARN(map,
                    "%s: followers other than quake3 do without %d of its %d links, which they "
                    "cannot take or which end in harm or off the ground (%s).",
                    reading->file->path, total, aas->links.count, listing);
    }
}

static bool convert(const NsReading *reading, NsAasParser *parser)
{
    NsMap *map = reading->map;
    ns_aas_add_ground(parser->aas, &map->mesh);
    if (map->mesh.areas.count == 0 || map->mesh.areas.count > NS_AREAS_MAX) {
        return NS_FAIL(reading->error, "%s: byte %zu: its areas have %d floors; expected 1 to %d",
                       reading->file->path, parser->lumps[AREAS].offset, map->mesh.areas.count,
                       NS_AREAS_MAX);
    }
    const bool has_bsp =
        reading->geometry != NULL && NS_FORMAT_QUAKE3_BSP.recognise(reading->geometry);
    if (has_bsp && map->bsp_checksum == 0) {
        map->bsp_checksum = ns_quake3_checksum(reading->geometry);
    }
    if (has_bsp && map->bsp_checksum != ns_aas_checksum(reading->file)) {
        NS_MAP_WARN(map, "%s was made for another build of %s, so the two may not fit.",
                    reading->file->path, reading->geometry->path);
    }
    ns_mesh_index(&map->mesh);
    add_facts(map, parser);
    ns_aas_join_patches(parser->aas, &map->mesh);
    add_links(reading, parser->aas);
    ns_aas_add_swims(parser->aas, &map->mesh);
    ns_mesh_index(&map->mesh);
    return true;
}

bool ns_aas_parse(NsAasParser *parser, const NsFile *file, NsArena *scratch, NsError *error)
{
    *parser = (NsAasParser){.in = {.file = file, .error = error},
                            .lumps = {[PLANES] = {"plane", 20, 0, 0},
                                      [AREAS] = {"area", 48, 0, 0},
                                      [SETTINGS] = {"area setting", SETTINGS_BYTES, 0, 0},
                                      [LINKS] = {"reachability", LINK_BYTES, 0, 0},
                                      [NODES] = {"node", 12, 0, 0},
                                      [PORTALS] = {"portal", 20, 0, 0}},
                            .aas = ns_aas_create()};
    return read_header(parser) && read_records(parser, scratch);
}

static bool read_aas(const NsReading *reading)
{
    NsAasParser parser;
    const bool ok = ns_aas_parse(&parser, reading->file, reading->scratch, reading->error);
    reading->map->mesh.aas = parser.aas;
    return ok && convert(reading, &parser);
}

const NsFormat NS_FORMAT_QUAKE3_AAS = {.name = "quake3-aas",
                                       .holds_mesh = true,
                                       .profile = "quake3",
                                       .recognise = recognise,
                                       .read = read_aas,
                                       .edit = ns_aas_edit,
                                       .find_companion = ns_quake3_find_companion};

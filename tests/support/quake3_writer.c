#include "tests/support/quake3_writer.h"

#include "nav/formats/quake3/pk3.h"
#include "tests/support/writing.h"

const Q3Map Q3_COURSE = {
    .entities = "{'classname' 'worldspawn'}"
                "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                "{'classname' 'info_player_start' 'origin' '550 0 124'}"
                "{'classname' 'trigger_push' 'model' '*1' 'target' 'apex'}"
                "{'classname' 'target_position' 'targetname' 'apex' 'origin' '330 0 229'}"
                "{'classname' 'trigger_teleport' 'model' '*2' 'target' 'home'}"
                "{'classname' 'misc_teleporter_dest' 'targetname' 'home' 'origin' '-280 0 24'}",
    .brushes = {{.box = {{-385, -85, -16}, {45, 85, 0}}},
                {.box = {{415, -85, 84}, {685, 85, 100}}},
                {.box = {{815, -85, -100}, {985, 85, 100}}},
                {.box = {{815, -85, -116}, {1545, 85, -100}}},
                {{{15, -85, 0}, {45, 85, 8}}, .model = 1},
                {{{1415, -85, -100}, {1445, 85, 0}}, .model = 2}}};

const Q3Mesh Q3_COURSE_MESH = {.areas = {{-400, 0, .z = 0},
                                         {0, 60, .z = 0, .contents = 128},
                                         {400, 700, .z = 100},
                                         {800, 1000, .z = 100},
                                         {1000, 1400, .z = -100},
                                         {1400, 1460, .z = -100, .contents = 64}},
                               .links = {{1, 2, 2, {0, 0, 0}, {5, 0, 0}},
                                         {2, 3, 18, {30, 0, 0}, {530, 0, 100}},
                                         {3, 4, 5, {700, 0, 100}, {800, 0, 100}},
                                         {4, 5, 7, {1000, 0, 100}, {1002, 0, -100}},
                                         {5, 4, 12, {1100, 0, -100}, {990, 0, 100}},
                                         {5, 6, 2, {1400, 0, -100}, {1405, 0, -100}},
                                         {6, 1, 10, {1430, 0, -100}, {-200, 0, 0}}}};

static void put(Q3Bytes *out, const void *bytes, size_t size)
{
    assert_true(out->size + size <= sizeof out->bytes);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

#define INTS(out, ...) put(out, (int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}))
#define FLOATS(out, ...) put(out, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))

static void put_lumps(Q3Bytes *out, const Q3Bytes *lumps, int count)
{
    int offset = (int)out->size + 8 * count;
    for (int i = 0; i < count; offset += (int)lumps[i++].size) {
        INTS(out, offset, (int)lumps[i].size);
    }
    for (int i = 0; i < count; i++) {
        put(out, lumps[i].bytes, lumps[i].size);
    }
}

static void put_hump(Q3Bytes *vertices, Q3Bytes *surfaces, float height_u)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            FLOATS(vertices, 100.0f * (float)column, 100.0f * (float)row,
                   column == 1 ? 2 * height_u : 0, 0, 0, 0, 0, 0, 0, 1, 0);
        }
    }
    INTS(surfaces, Q3_SOLID, 0, 2, 0, 9);
    surfaces->size = 96;
    INTS(surfaces, 3, 3);
}

Q3Bytes q3_bsp_bytes(const Q3Map *map)
{
    Q3Bytes lumps[17] = {0};
    for (const char *letter = map->entities; *letter != '\0'; letter++) {
        put(&lumps[0], *letter == '\'' ? "\"" : letter, 1);
    }
    const char names[][64] = {"stone", "clip", "lava", "water", "ice"};
    const int contents[] = {0x1, 0x10000, 0x8, 0x20, 0x1};
    for (int i = 0; i < NS_COUNT_OF(names); i++) {
        put(&lumps[1], names[i], sizeof names[i]);
        INTS(&lumps[1], i == Q3_SLICK ? 2 : 0, contents[i]);
    }
    for (int i = 0, first = 0; map->brushes[i].box.max.x > map->brushes[i].box.min.x; i++) {
        const Q3Brush *brush = &map->brushes[i];
        const NsBox box = brush->box;
        FLOATS(&lumps[2], -1, 0, 0, -box.min.x, 1, 0, 0, box.max.x, 0, -1, 0, -box.min.y, 0, 1, 0,
               box.max.y, 0, 0, -1, -box.min.z, 0, 0, 1, box.max.z);
        for (int side = 0; side < 6; side++) {
            INTS(&lumps[9], 6 * i + side, brush->shader);
        }
        INTS(&lumps[8], 6 * i, 6, brush->shader);
        if (brush[1].model != brush->model || brush[1].box.max.x <= brush[1].box.min.x) {
            lumps[7].size += 24;
            INTS(&lumps[7], 0, brush->model == 0 && map->hump_u > 0, first, i + 1 - first);
            first = i + 1;
        }
    }
    if (map->hump_u > 0) {
        put_hump(&lumps[10], &lumps[13], map->hump_u);
    }
    Q3Bytes out = {"IBSP", 4};
    INTS(&out, map->version > 0 ? map->version : 46);
    put_lumps(&out, lumps, NS_COUNT_OF(lumps));
    return out;
}

/* Six nodes an area: the first leads on to the next area, and the rest wall it in. */
static void put_nodes(Q3Bytes *planes, Q3Bytes *nodes, const Q3Area *area, int id, bool last)
{
    const int first = 6 * id - 5;
    FLOATS(planes, 1, 0, 0, area->x1, 0, 1, 0, 0, area->x0, 0, 0, 1, 0, -100, 0, 0, -1, 0, -100, 0,
           0, 0, 1, area->z + 24, 0, 0, 0, -1, -area->z - 424, 0);
    INTS(nodes, first - 1, last ? 0 : first + 6, first + 1);
    for (int node = first + 1; node <= first + 5; node++) {
        INTS(nodes, node - 1, node < first + 5 ? node + 1 : -id, 0);
    }
}

Q3Bytes q3_aas_bytes(const Q3Mesh *mesh, const Q3Bytes *bsp)
{
    Q3Bytes lumps[14] = {[7].size = 48, [8].size = 28, [9].size = 44, [10].size = 12};
    const Q3Link *link = mesh->links;
    for (int id = 1; mesh->areas[id - 1].x1 > mesh->areas[id - 1].x0; id++) {
        const Q3Area *area = &mesh->areas[id - 1];
        const Q3Link *first = link;
        for (; link->from == id; link++) {
            INTS(&lumps[9], link->to, mesh->lift_model, 0);
            FLOATS(&lumps[9], link->start.x, link->start.y, link->start.z + 24, link->end.x,
                   link->end.y, link->end.z + 24);
            INTS(&lumps[9], link->travel, 50);
        }
        INTS(&lumps[7], id, 0, 0);
        FLOATS(&lumps[7], area->x0, -100, area->z + 24, area->x1, 100, area->z + 424, 0, 0, 0);
        INTS(&lumps[8], area->contents, (area->in_air ? 0 : 1) | (area->liquid ? 4 : 0),
             area->crouched ? 4 : 6, 0, 0, (int)(link - first), (int)(first - mesh->links) + 1);
        put_nodes(&lumps[2], &lumps[10], area, id, area[1].x1 <= area[1].x0);
    }
    Q3Bytes out = {"EAAS", 4};
    INTS(&out, mesh->version > 0 ? mesh->version : 5,
         (int32_t)ns_quake3_checksum(&(NsFile){"", bsp->bytes, bsp->size}));
    put_lumps(&out, lumps, NS_COUNT_OF(lumps));
    for (int i = 0; i < 116 && mesh->version != 4; i++) {
        out.bytes[8 + i] ^= (uint8_t)(119 * i);
    }
    return out;
}

const char *write_q3(const char *name, const Q3Map *map, const Q3Mesh *mesh)
{
    const Q3Bytes bsp = q3_bsp_bytes(map);
    if (mesh != NULL) {
        const Q3Bytes aas = q3_aas_bytes(mesh, &bsp);
        write_bytes(text_of("%s.aas", name), aas.bytes, aas.size);
    }
    return write_bytes(text_of("%s.bsp", name), bsp.bytes, bsp.size);
}

const char *write_pk3(const char *name, const char *const *members, const Q3Bytes *contents)
{
    struct archive *zip = new_zip();
    assert_int_equal(archive_write_open_filename(zip, scratch(name)), ARCHIVE_OK);
    for (int i = 0; members[i] != NULL; i++) {
        add_to_zip(zip, members[i], contents[i].bytes, contents[i].size);
    }
    archive_write_free(zip);
    return scratch(name);
}

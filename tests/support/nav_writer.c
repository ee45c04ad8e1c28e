#include "tests/support/nav_writer.h"

static void put(NavBytes *out, uint32_t value, int size)
{
    for (int i = 0; i < size; i++) {
        out->bytes[out->size++] = (uint8_t)(value >> (8 * i));
    }
}

/* Not zeros, which a reader that had lost its place could take for empty lists. */
static void pad(NavBytes *out, int size)
{
    memset(out->bytes + out->size, 0x7B, (size_t)size);
    out->size += (size_t)size;
}

static void put_float(NavBytes *out, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put(out, bits, 4);
}

static void put_position(NavBytes *out, NsVec3 position)
{
    put_float(out, position.x);
    put_float(out, position.y);
    put_float(out, position.z);
}

static void put_id_list(NavBytes *out, int id)
{
    put(out, id != 0, 4);
    put(out, id, id != 0 ? 4 : 0);
}

static void put_one_record(NavBytes *out, int count_size, int record_size)
{
    put(out, 1, count_size);
    pad(out, record_size);
}

static int count_areas(const NavFile *file)
{
    int count = 0;
    while (count < NS_COUNT_OF(file->areas) && file->areas[count].x1 != 0) {
        count++;
    }
    return count;
}

static void put_approach(NavBytes *out, const int named[3])
{
    put(out, 1, 1);
    put(out, named[0], 4);
    for (int i = 1; i < 3; i++) {
        put(out, named[i], 4);
        pad(out, 1);
    }
}

/* Its id is 100 more than its area's, and it is in the middle. */
static void put_hiding_spot(NavBytes *out, const NavArea *area, int version, int id)
{
    put(out, 1, 1);
    put(out, 100 + id, version > 1 ? 4 : 0);
    put_position(out, ns_vec((area->x0 + area->x1) / 2, (area->y0 + area->y1) / 2, area->z));
    pad(out, version > 1);
}

static void put_encounter(NavBytes *out, int version, const int named[3])
{
    put(out, 1, 4);
    for (int i = 0; i < 2; i++) {
        put(out, named[i], 4);
        put(out, 1, version >= 3);
    }
    pad(out, version >= 3 ? 0 : 24);
    put(out, 1, 1);
    put(out, 100 + named[2], version >= 3 ? 4 : 0);
    pad(out, version >= 3 ? 1 : 16);
}

static void put_area(NavBytes *out, const NavFile *file, int version, int id, int count)
{
    const NavArea *area = &file->areas[id - 1];
    const int next[3] = {id % count + 1, (id + 1) % count + 1, (id + 2) % count + 1};
    put(out, id, 4);
    put(out, area->flags, version <= 8 ? 1 : version <= 12 ? 2 : 4);
    put_position(out, ns_vec(area->x0, area->y0, area->z));
    put_position(out, ns_vec(area->x1, area->y1, area->z + area->east_rise));
    put_float(out, area->z + area->east_rise);
    put_float(out, area->z);
    put_id_list(out, area->north);
    put_id_list(out, area->east);
    put_id_list(out, area->south);
    put_id_list(out, area->west);
    put_hiding_spot(out, area, version, id);
    if (version < 15) {
        put_approach(out, next);
    }
    put_encounter(out, version, next);
    put(out, 1, version >= 5 ? 2 : 0);
    if (version >= 7) {
        put_id_list(out, id == file->ladder.bottom_area);
        put_id_list(out, id == file->ladder.top_area);
    }
    pad(out, (version >= 8 ? 8 : 0) + (version >= 11 ? 16 : 0) + (file->layout == 14 ? 6 : 0));
    if (version >= 16) {
        /* Each area sees itself, and inherits the first one's list. */
        put(out, 1, 4);
        put(out, file->layout == 14 ? id - 1 : id, 4);
        put(out, 1, 1);
        put(out, id > 1, 4);
    }
    if (file->layout == 1) {
        put_approach(out, next);
    }
    pad(out, file->layout == 2 ? 4 : 0);
}

static void put_ladders(NavBytes *out, const NavFile *file, int version)
{
    put(out, file->ladder.bottom_area != 0, 4);
    if (file->ladder.bottom_area != 0) {
        put(out, 1, 4);
        put_float(out, 20);
        put_position(out, file->ladder.top);
        put_position(out, file->ladder.bottom);
        put_float(out, file->ladder.top.z - file->ladder.bottom.z);
        put(out, file->ladder.direction, 4);
        pad(out, version == 6);
        const int areas[5] = {file->ladder.top_area, 0, 0, 0, file->ladder.bottom_area};
        for (int i = 0; i < 5; i++) {
            put(out, areas[i], 4);
        }
    }
}

NavBytes nav_bytes(const NavFile *file)
{
    NavBytes out = {0};
    const int version = file->version != 0 ? file->version : 16;
    put(&out, 0xFEEDFACE, 4);
    put(&out, version, 4);
    put(&out, file->subversion, version >= 10 ? 4 : 0);
    pad(&out, (version >= 4 ? 4 : 0) + (version >= 14));
    if (version >= 5) {
        put(&out, 1, 2);
        put_one_record(&out, 2, 1);
    }
    pad(&out, version >= 12);
    if (file->layout == 14) {
        pad(&out, 7);
        put(&out, 0, 3);
    }
    const int count = count_areas(file);
    put(&out, count, 4);
    for (int id = 1; id <= count; id++) {
        put_area(&out, file, version, id, count);
    }
    if (version >= 6) {
        put_ladders(&out, file, version);
    }
    pad(&out, file->layout == 14 ? 4 : 0);
    return out;
}

const char *write_nav(const char *name, const NavFile *file)
{
    const NavBytes out = nav_bytes(file);
    return write_bytes(name, out.bytes, out.size);
}

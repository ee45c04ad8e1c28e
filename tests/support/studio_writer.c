/* The models and VPKs of vbsp_writer.h. */
#include <lzma.h>

#include "tests/support/vbsp_writer.h"

enum { SURFACE_BYTES = 48, NODE_BYTES = 28, LEDGE_BYTES = 16 + 12 * 16, POINT_BYTES = 16 };

/* Bit 0 of a corner's number picks its x, bit 1 its y and bit 2 its z. */
static const int BOX_FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static void put_ledge(Blob *out, size_t points, int first_point)
{
    blob_append(out, (uint32_t[]){points - out->size, 0, 0, 12}, 16);
    for (int i = 0; i < 12; i++) {
        const int *face = BOX_FACES[i / 2];
        blob_put(out, i, 4);
        for (int k = 0; k < 3; k++) {
            blob_put(out, 0x7B7B0000 | (first_point + face[k == 0 ? 0 : k + i % 2]), 4);
        }
    }
}

static void put_corners(Blob *out, NsBox box)
{
    for (int i = 0; i < 8; i++) {
        const NsVec3 metres =
            ns_scale(ns_vec(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                            i & 4 ? box.max.z : box.min.z),
                     0.0254f);
        blob_put_floats(out, (float[]){metres.x, -metres.z, metres.y, 0}, 4);
    }
}

Blob *phy_blob(const NsBox *boxes, int count, float mass_kg)
{
    const NsBox pieces[3] = {ns_box_union(boxes[0], boxes[count - 1]), boxes[0], boxes[count - 1]};
    const size_t nodes = 2 * (size_t)count - 1;
    Blob *out = new_blob();
    blob_append(out, (uint32_t[]){16, 0, 1, 0, 0}, 20);
    blob_append(out, "VPHY\0\1\0\0", 8);
    out->size += 20;
    const size_t surface = out->size;
    const size_t ledges = out->size += SURFACE_BYTES;
    for (size_t i = 0; i < nodes; i++) {
        put_ledge(out, ledges + nodes * LEDGE_BYTES, 8 * (int)i);
    }
    for (size_t i = 0; i < nodes; i++) {
        put_corners(out, pieces[i]);
    }
    blob_set_word(out, surface + 32, out->size - surface);
    for (size_t i = 0; i < nodes; i++, out->size += NODE_BYTES) {
        blob_set_word(out, out->size, i == 0 && count > 1 ? 2 * NODE_BYTES : 0);
        blob_set_word(out, out->size + 4, ledges + i * LEDGE_BYTES - out->size);
    }
    blob_set_word(out, 16, out->size - 20);
    const char *text = text_of("solid {\n\"index\" \"0\"\n\"mass\" \"%f\"\n}\n", mass_kg);
    blob_append(out, text, strlen(text) + 1);
    return out;
}

Blob *mdl_blob(NsBox hull)
{
    Blob *out = new_blob();
    blob_append(out, "IDST", 4);
    out->size = 104;
    blob_append(out, &hull, sizeof hull);
    out->size = 156;
    return out;
}

static void put_name(Blob *out, const char *start, const char *end)
{
    blob_append(out, start, (size_t)(end - start));
    out->size++;
}

const char *write_vpk(const char *stem, int version, NamedBlob file, size_t preload, bool single)
{
    const char *slash = strrchr(file.name, '/');
    const char *dot = strrchr(file.name, '.');
    const size_t header_bytes = version == 2 ? 28 : 12;
    const size_t lead = 5;
    Blob *directory = new_blob();
    blob_append(directory, (uint32_t[]){0x55AA1234, version}, 8);
    directory->size = header_bytes;
    put_name(directory, dot + 1, strchr(dot, '\0'));
    put_name(directory, file.name, slash);
    put_name(directory, slash + 1, dot);
    blob_put(directory, lzma_crc32(file.blob->bytes, file.blob->size, 0), 4);
    blob_put(directory, preload, 2);
    blob_put(directory, single ? 0x7FFF : 7, 2);
    blob_append(directory, (uint32_t[]){lead, file.blob->size - preload}, 8);
    blob_put(directory, 0xFFFF, 2);
    blob_append(directory, file.blob->bytes, preload);
    directory->size += 3;
    blob_set_word(directory, 8, directory->size - header_bytes);
    Blob *archive = single ? directory : new_blob();
    archive->size += lead;
    blob_append(archive, file.blob->bytes + preload, file.blob->size - preload);
    if (!single) {
        write_blob(text_of("%s_007.vpk", stem), archive);
    }
    return write_blob(text_of("%s_dir.vpk", stem), directory);
}

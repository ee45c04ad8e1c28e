#include "nav/formats/quake3/lumps.h"

static const float UNIT_TOLERANCE = 0.01f;

void ns_lumps_locate(NsReader *header, size_t file_size, NsLump *lumps, int count)
{
    for (int i = 0; i < count; i++) {
        NsLump *lump = &lumps[i];
        const size_t at = header->offset;
        const size_t offset = ns_read_uint(header, 4, "table of lumps");
        const size_t size = ns_read_uint(header, 4, "table of lumps");
        if (lump->record == NULL || size == 0) {
            continue;
        }
        if (offset > file_size || size > file_size - offset) {
            ns_reader_fail(header, at,
                           "the %s lump is %zu bytes at byte %zu, but the file has %zu "
                           "(truncated?)",
                           lump->record, size, offset, file_size);
        } else if (size % (size_t)lump->record_bytes != 0) {
            ns_reader_fail(header, at, "the %s lump is %zu bytes, not a multiple of %d",
                           lump->record, size, lump->record_bytes);
        } else {
            lump->offset = offset;
            lump->count = (int)(size / (size_t)lump->record_bytes);
        }
    }
}

void ns_lump_seek(NsReader *in, const NsLump *lump, int index, int byte)
{
    if (!in->failed) {
        in->offset = lump->offset + (size_t)index * (size_t)lump->record_bytes + (size_t)byte;
        ns_reader_at_record(in, lump->record, index);
    }
}

int ns_lump_read_index(NsReader *in, const NsLump *lump)
{
    const size_t at = in->offset;
    const int index = ns_read_int(in, 4, lump->record);
    if (index < 0 || index >= lump->count) {
        ns_reader_fail(in, at, "refers to %s %d, but there are %d", lump->record, index,
                       lump->count);
        return 0;
    }
    return index;
}

NsRange ns_lump_read_run(NsReader *in, const NsLump *lump, bool count_comes_first)
{
    const size_t at = in->offset;
    const int former = ns_read_int(in, 4, lump->record);
    const int latter = ns_read_int(in, 4, lump->record);
    const NsRange run = count_comes_first ? (NsRange){latter, former} : (NsRange){former, latter};
    if (run.count != 0 && (run.first < 0 || run.count < 0 || run.count > lump->count - run.first)) {
        ns_reader_fail(in, at, "lists %d records from %s %d on, but there are %d", run.count,
                       lump->record, run.first, lump->count);
    }
    return in->failed || run.count == 0 ? (NsRange){0, 0} : run;
}

NsPlane ns_lump_read_plane(NsReader *in, const NsLump *planes, int index)
{
    ns_lump_seek(in, planes, index, 0);
    const size_t at = in->offset;
    const NsVec3 normal = ns_read_position(in, "normal");
    const NsPlane plane = {normal, ns_read_float(in, "distance")};
    if (fabsf(ns_length(normal) - 1.0f) > UNIT_TOLERANCE) {
        ns_reader_fail(in, at, "its normal is %g long, not 1", (double)ns_length(normal));
    }
    return plane;
}

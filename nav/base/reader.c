#include "nav/base/reader.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ns_reader_fail(NsReader *in, size_t offset, const char *format, ...)
{
    if (in->failed) {
        return;
    }
    if (in->record[0] == '\0' && in->record_kind != NULL) {
        NS_AT_RECORD(in, "%s %d", in->record_kind, in->record_number);
    }
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ns_error_set(in->error, NS_FAULT_INPUT, "%s: byte %zu: %s: %s", in->file->path, offset,
                 in->record, cause);
    in->failed = true;
}

void ns_read_skip(NsReader *in, size_t size, const char *field)
{
    if (size > in->file->size - in->offset) {
        ns_reader_fail(in, in->offset, "the file ends in its %s (truncated?)", field);
    }
    if (!in->failed) {
        in->offset += size;
    }
}

uint32_t ns_read_uint(NsReader *in, size_t size, const char *field)
{
    const uint8_t *bytes = in->file->bytes + in->offset;
    ns_read_skip(in, size, field);
    uint32_t value = 0;
    for (size_t i = 0; i < size && !in->failed; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}

int32_t ns_read_int(NsReader *in, size_t size, const char *field)
{
    const int64_t value = ns_read_uint(in, size, field);
    const int64_t span = (int64_t)1 << (8 * size);
    return (int32_t)(value < span / 2 ? value : value - span);
}

int ns_read_count(NsReader *in, size_t size, size_t record_size, const char *field)
{
    const size_t offset = in->offset;
    const uint32_t count = ns_read_uint(in, size, field);
    const size_t room = (in->file->size - in->offset) / record_size;
    if (count > room) {
        ns_reader_fail(in, offset, "lists %" PRIu32 " %s, but only %zu fit (truncated?)", count,
                       field, room);
        return 0;
    }
    return (int)count;
}

static float read_within(NsReader *in, float limit, const char *field)
{
    const size_t offset = in->offset;
    const uint32_t bits = ns_read_uint(in, 4, field);
    float value = 0.0f;
    memcpy(&value, &bits, sizeof value);
    if (!(fabsf(value) <= limit)) {
        ns_reader_fail(in, offset, "its %s is %g, not a number within %g of zero", field,
                       (double)value, (double)limit);
        return 0.0f;
    }
    return value;
}

float ns_read_float(NsReader *in, const char *field)
{
    return read_within(in, FLT_MAX, field);
}

float ns_read_coordinate(NsReader *in, const char *field)
{
    return read_within(in, NS_COORDINATE_MAX_U, field);
}

NsVec3 ns_read_position(NsReader *in, const char *field)
{
    const float x = ns_read_coordinate(in, field);
    const float y = ns_read_coordinate(in, field);
    return ns_vec(x, y, ns_read_coordinate(in, field));
}

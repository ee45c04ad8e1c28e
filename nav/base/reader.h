/* Bounds-checked little-endian reading. The first failure sticks and later reads give zeros, so
 * a parser reads a whole record and then looks at `failed` once. */
#ifndef NS_BASE_READER_H
#define NS_BASE_READER_H

#include "nav/base/file.h"
#include "nav/base/vec.h"

typedef struct NsReader {
    const NsFile *file;
    NsError *error;
    size_t offset;
    char record[48];         /* what is being read, for messages: "area 87" */
    const char *record_kind; /* with the number, it stands in for an empty `record` */
    int record_number;
    bool failed;
} NsReader;

/* As NS_AT_RECORD, but the words are put together only on failure. `kind` must last until then. */
static inline void ns_reader_at_record(NsReader *in, const char *kind, int number)
{
    in->record[0] = '\0';
    in->record_kind = kind;
    in->record_number = number;
}

void ns_reader_fail(NsReader *in, size_t offset, const char *format, ...) NS_PRINTF(3, 4);

/* `field` names the value in messages. Integers are 1 to 4 bytes long. */
void ns_read_skip(NsReader *in, size_t size, const char *field);
uint32_t ns_read_uint(NsReader *in, size_t size, const char *field);

int32_t ns_read_int(NsReader *in, size_t size, const char *field);

/* Fails on NaN and infinity. */
float ns_read_float(NsReader *in, const char *field);

/* A count of records that take at least `record_size` bytes each; fails unless they fit. */
int ns_read_count(NsReader *in, size_t size, size_t record_size, const char *field);

/* These fail on NaN and on values beyond NS_COORDINATE_MAX_U. */
float ns_read_coordinate(NsReader *in, const char *field);
NsVec3 ns_read_position(NsReader *in, const char *field);

#endif

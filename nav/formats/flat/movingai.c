#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "type octile", 11) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: this is a Moving AI grid, which is not supported",
                   reading->file->path);
}

const NsFormat NS_FORMAT_MOVINGAI = {
    .name = "movingai-map", .profile = "neo", .recognise = recognise, .read = refuse};

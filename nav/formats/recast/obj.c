#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "v ", strlen("v ")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: obj files are not supported", reading->file->path);
}

const NsFormat NS_FORMAT_OBJ = {.name = "obj",
                                .holds_mesh = false,
                                .profile = "recast",
                                .unitless = true,
                                .y_up = true,
                                .recognise = recognise,
                                .read = refuse};

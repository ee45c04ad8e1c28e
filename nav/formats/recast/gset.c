#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "f ", strlen("f ")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: gset files are not supported", reading->file->path);
}

const NsFormat NS_FORMAT_GSET = {.name = "gset",
                                 .holds_mesh = false,
                                 .profile = "recast",
                                 .unitless = true,
                                 .y_up = true,
                                 .recognise = recognise,
                                 .read = refuse};

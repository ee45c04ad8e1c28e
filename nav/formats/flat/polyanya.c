#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "mesh", strlen("mesh")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: polyanya-mesh files are not supported",
                   reading->file->path);
}

const NsFormat NS_FORMAT_POLYANYA = {.name = "polyanya-mesh",
                                     .holds_mesh = true,
                                     .profile = "menge",
                                     .unitless = true,
                                     .recognise = recognise,
                                     .read = refuse};

#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "VBSP", strlen("VBSP")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: source-bsp files are not supported",
                   reading->file->path);
}

const NsFormat NS_FORMAT_SOURCE_BSP = {.name = "source-bsp",
                                       .holds_mesh = false,
                                       .profile = "neo",
                                       .recognise = recognise,
                                       .read = refuse};

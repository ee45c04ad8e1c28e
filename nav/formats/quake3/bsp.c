#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "IBSP", strlen("IBSP")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: quake3-bsp files are not supported",
                   reading->file->path);
}

const NsFormat NS_FORMAT_QUAKE3_BSP = {.name = "quake3-bsp",
                                       .holds_mesh = false,
                                       .profile = "quake3",
                                       .recognise = recognise,
                                       .read = refuse};

#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "13\n", strlen("13\n")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: menge-nav files are not supported",
                   reading->file->path);
}

const NsFormat NS_FORMAT_MENGE = {.name = "menge-nav",
                                  .holds_mesh = true,
                                  .profile = "menge",
                                  .unitless = true,
                                  .recognise = recognise,
                                  .read = refuse};

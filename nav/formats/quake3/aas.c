#include <string.h>

#include "nav/formats/format.h"

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "EAAS", strlen("EAAS")) == 0;
}

static bool refuse(const NsReading *reading)
{
    return NS_FAIL(reading->error, "%s: byte 0: quake3-aas files are not supported",
                   reading->file->path);
}

const NsFormat NS_FORMAT_QUAKE3_AAS = {.name = "quake3-aas",
                                       .holds_mesh = true,
                                       .profile = "quake3",
                                       .recognise = recognise,
                                       .read = refuse};

#include "nav/formats/quake3/pk3.h"

#include <stdio.h>

#include "nav/base/archive.h"

bool ns_pk3_is_at(const char *path)
{
    uint8_t start[4] = {0};
    FILE *stream = ns_is_regular_file(path) ? fopen(path, "rb") : NULL;
    if (stream == NULL) {
        return false;
    }
    const NsFile file = {path, start, fread(start, 1, sizeof start, stream)};
    fclose(stream);
    return ns_archive_recognise(&file);
}

bool ns_pk3_read_map(NsArena *arena, const char *path, const char *name, NsFile *file,
                     NsError *error)
{
    (void)arena, (void)name, (void)file;
    return NS_FAIL(error, "%s: byte 0: archives are not supported", path);
}

#include "sim/study/game/scratch.h"

#include <ftw.h>
#include <stdio.h>

enum { OPEN_FOLDERS_MAX = 16 };

const char *ns_scratch_folder(NsArena *arena, const char *parent, NsError *error)
{
    parent = parent != NULL ? parent : getenv("TMPDIR");
    parent = parent != NULL && *parent != '\0' ? parent : "/tmp";
    char *path = ns_arena_printf(arena, "%s/navsweep-XXXXXX", parent);
    char *absolute = mkdtemp(path) != NULL ? realpath(path, NULL) : NULL;
    if (absolute == NULL) {
        ns_error_from_errno(error, parent, "write in");
    }
    return absolute != NULL ? ns_arena_keep(arena, absolute) : NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void ns_scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool ns_scratch_write(const char *path, const void *bytes, size_t size, NsError *error)
{
    FILE *out = fopen(path, "wbe");
    const bool is_written = out != NULL && fwrite(bytes, 1, size, out) == size;
    return (out != NULL && fclose(out) == 0 && is_written) || NS_FAIL_ERRNO(error, path, "write");
}

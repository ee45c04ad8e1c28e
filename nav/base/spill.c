#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#include "nav/base/spill.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "nav/base/memory.h"

static const size_t IN_MEMORY_MAX_BYTES = (size_t)12 << 20;

/* /tmp is often memory itself. Its blocks are taken now, as a full disk would later be a signal. */
static void *map_temporary_file(size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size > limit.rlim_cur) {
        return NULL; /* To go past it is a signal too. */
    }
    NsArena scratch = {0};
    const char *folder = getenv("TMPDIR");
    char *path = ns_arena_printf(&scratch, "%s/navsweep-XXXXXX",
                                 folder != NULL && folder[0] != '\0' ? folder : "/var/tmp");
    const int file = mkstemp(path);
    void *mapping = MAP_FAILED;
    if (file >= 0) {
        if (unlink(path) == 0 && posix_fallocate(file, 0, (off_t)size) == 0) {
            mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        }
        close(file);
    }
    ns_arena_free(&scratch);
    return mapping != MAP_FAILED ? mapping : NULL;
}

void *ns_spill_allocate(NsSpill *spill, size_t size)
{
    *spill = (NsSpill){size > IN_MEMORY_MAX_BYTES ? map_temporary_file(size) : NULL, size};
    return spill->mapping != NULL ? spill->mapping : ns_allocate(1, size);
}

void ns_spill_free(NsSpill *spill, void *items)
{
    if (spill->mapping != NULL) {
        munmap(spill->mapping, spill->size);
    } else {
        free(items);
    }
    *spill = (NsSpill){0};
}

void *ns_spill_grow(NsSpill *spill, void *items, size_t used, size_t size)
{
    NsSpill old = *spill;
    char *grown = ns_spill_allocate(spill, size);
    for (size_t done = 0; done < used; done += IN_MEMORY_MAX_BYTES) {
        const size_t left = used - done;
        memcpy(grown + done, (const char *)items + done,
               left < IN_MEMORY_MAX_BYTES ? left : IN_MEMORY_MAX_BYTES);
        ns_spill_let_go(&old);
        ns_spill_let_go(spill);
    }
    ns_spill_free(&old, items);
    return grown;
}

void ns_spill_let_go(const NsSpill *spill)
{
    if (spill->mapping != NULL) {
        madvise(spill->mapping, spill->size, MADV_DONTNEED);
    }
}

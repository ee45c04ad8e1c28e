#include "nav/base/compressed.h"

#include <archive.h>
#include <lzma.h>
#include <pthread.h>
#include <string.h>
#include <strings.h>

#include "nav/base/bytes.h"
#include "nav/base/hash.h"

const char *const NS_COMPRESSED_ENDINGS[] = {"", ".bz2", ".gz", NULL};

enum { GZIP_TRAILER_BYTES = 8, FIRST_ROOM_BYTES = 1 << 16 };

typedef struct Content {
    uint64_t source_hash;
    uint8_t *bytes;
    size_t size;
} Content;

/* A command opens a map several times to choose its defaults, and bzip2 takes seconds over a large
 * one. So the last two files, which are a map's halves, are remembered. */
static struct {
    pthread_mutex_t lock;
    Content files[2];
    int oldest;
} recent = {.lock = PTHREAD_MUTEX_INITIALIZER};

const char *ns_path_uncompressed(NsArena *arena, const char *path)
{
    const char *dot = strrchr(ns_path_name(path), '.');
    for (const char *const *ending = NS_COMPRESSED_ENDINGS; *ending != NULL; ending++) {
        if (dot != NULL && dot != ns_path_name(path) && strcasecmp(dot, *ending) == 0) {
            return ns_arena_printf(arena, "%.*s", (int)(dot - path), path);
        }
    }
    return path;
}

static bool is_gzip(const NsFile *file)
{
    return file->size >= 2 && memcmp(file->bytes, "\x1F\x8B", 2) == 0;
}

bool ns_is_compressed(const NsFile *file)
{
    return is_gzip(file) || (file->size >= 4 && memcmp(file->bytes, "BZh", 3) == 0 &&
                             file->bytes[3] >= '1' && file->bytes[3] <= '9');
}

/* libarchive checks bzip2's sums, but not gzip's. The trailer covers the last member. */
static bool has_right_sum(const NsFile *file, struct archive *stream, const Content *content)
{
    const size_t end = (size_t)archive_filter_bytes(stream, -1);
    if (end < GZIP_TRAILER_BYTES || end > file->size) {
        return false;
    }
    const size_t size = ns_load_u32(file->bytes + end - 4);
    return size <= content->size && lzma_crc32(content->bytes + content->size - size, size, 0) ==
                                        ns_load_u32(file->bytes + end - GZIP_TRAILER_BYTES);
}

/* Stops as soon as there is more than `most`. False if the stream is damaged. */
static bool read_stream(struct archive *stream, size_t most, Content *content)
{
    size_t room = 0;
    la_ssize_t count = 1;
    while (count > 0 && content->size <= most) {
        if (content->size == room) {
            room = room == 0 ? FIRST_ROOM_BYTES : 2 * room < most ? 2 * room : most + 1;
            content->bytes = ns_allocated(realloc(content->bytes, room));
        }
        count = archive_read_data(stream, content->bytes + content->size, room - content->size);
        content->size += count > 0 ? (size_t)count : 0;
    }
    return count >= 0;
}

static bool unpack(const NsFile *file, Content *content, NsError *error)
{
    const size_t most = file->size < NS_FILE_MAX_BYTES / NS_PACKING_RATIO_MAX
                            ? file->size * NS_PACKING_RATIO_MAX
                            : NS_FILE_MAX_BYTES;
    struct archive *stream = ns_allocated(archive_read_new());
    struct archive_entry *entry = NULL;
    /* Naming the one filter keeps it from going on into whatever is compressed within. */
    archive_read_append_filter(stream, is_gzip(file) ? ARCHIVE_FILTER_GZIP : ARCHIVE_FILTER_BZIP2);
    archive_read_support_format_raw(stream);
    const bool is_whole =
        archive_read_open_memory(stream, file->bytes, file->size) == ARCHIVE_OK &&
        archive_read_next_header(stream, &entry) == ARCHIVE_OK &&
        read_stream(stream, most, content) && content->size > 0 &&
        (content->size > most || !is_gzip(file) || has_right_sum(file, stream, content));
    archive_read_free(stream);
    if (!is_whole) {
        return NS_FAIL(error, "%s: byte 0: its %s data is damaged, truncated or empty", file->path,
                       is_gzip(file) ? "gzip" : "bzip2");
    }
    return content->size <= most ||
           NS_FAIL(error,
                   "%s: byte 0: it unpacks to more than the limit of %d MiB, or %d times its size",
                   file->path, NS_FILE_MAX_BYTES >> 20, NS_PACKING_RATIO_MAX);
}

/* NULL on failure. The caller holds the lock. */
static const Content *content_of(const NsFile *file, NsError *error)
{
    Content content = {.source_hash = ns_hash_bytes(0, file->bytes, file->size)};
    for (int i = 0; i < NS_COUNT_OF(recent.files); i++) {
        if (recent.files[i].bytes != NULL && recent.files[i].source_hash == content.source_hash) {
            return &recent.files[i];
        }
    }
    if (!unpack(file, &content, error)) {
        free(content.bytes);
        return NULL;
    }
    Content *slot = &recent.files[recent.oldest];
    recent.oldest = (recent.oldest + 1) % NS_COUNT_OF(recent.files);
    free(slot->bytes);
    *slot = content;
    return slot;
}

bool ns_file_read_uncompressed(NsArena *arena, const char *path, NsFile *file, NsError *error)
{
    if (!ns_file_read(arena, path, file, error)) {
        return false;
    }
    if (!ns_is_compressed(file)) {
        return true;
    }
    pthread_mutex_lock(&recent.lock);
    const Content *content = content_of(file, error);
    if (content != NULL) {
        file->size = content->size;
        file->bytes =
            memcpy(ns_arena_allocate(arena, file->size + 1, 1), content->bytes, file->size);
    }
    pthread_mutex_unlock(&recent.lock);
    return content != NULL;
}

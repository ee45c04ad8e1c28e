#include "nav/base/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "nav/base/compressed.h"
#include "nav/base/unicode.h"

enum { READ_BLOCK_BYTES = 1 << 16 };

typedef struct Scan {
    NsArena *arena;
    const NsFile *archive;
    struct archive *zip;
    la_int64_t room_bytes;
    NsError *error;
} Scan;

bool ns_archive_recognise(const NsFile *file)
{
    return file->size >= 4 &&
           (memcmp(file->bytes, "PK\3\4", 4) == 0 || memcmp(file->bytes, "PK\5\6", 4) == 0);
}

bool ns_archive_is_at(const char *path)
{
    uint8_t start[4] = {0};
    NsArena scratch = {0};
    FILE *stream = ns_is_regular_file(path) ? fopen(ns_path_on_disk(&scratch, path), "rb") : NULL;
    ns_arena_free(&scratch);
    if (stream == NULL) {
        return false;
    }
    const NsFile file = {path, start, fread(start, 1, sizeof start, stream)};
    fclose(stream);
    return ns_archive_recognise(&file);
}

const char *ns_map_file_on_disk(NsArena *arena, const char *path)
{
    const char *colon = strrchr(path, ':');
    if (colon == NULL || access(ns_path_on_disk(arena, path), F_OK) == 0) {
        return path;
    }
    const char *archive = ns_arena_printf(arena, "%.*s", (int)(colon - path), path);
    return access(ns_path_on_disk(arena, archive), F_OK) == 0 ? archive : path;
}

static bool fail(const Scan *scan, const char *part, const char *cause)
{
    const la_int64_t offset =
        archive_filter_count(scan->zip) > 0 ? archive_filter_bytes(scan->zip, 0) : 0;
    return NS_FAIL(scan->error, "%s: byte %lld: %s: %s", scan->archive->path, (long long)offset,
                   part, cause != NULL ? cause : "it is damaged or truncated");
}

static bool unpack(Scan *scan, struct archive_entry *entry, NsMember *member)
{
    const la_int64_t size = archive_entry_size(entry);
    if (size < 0 || size > NS_FILE_MAX_BYTES || size > scan->room_bytes) {
        return fail(scan, member->name,
                    ns_arena_printf(scan->arena,
                                    "it claims to unpack to %lld bytes; the limits are %d MiB a "
                                    "member, %d MiB in all and %d times the archive",
                                    (long long)size, NS_FILE_MAX_BYTES >> 20,
                                    NS_UNPACKED_MAX_BYTES >> 20, NS_PACKING_RATIO_MAX));
    }
    scan->room_bytes -= size;
    uint8_t *bytes = NS_ARENA_NEW(scan->arena, uint8_t, size + 1);
    /* Reading past the end is what checks the CRC. */
    if (archive_read_data(scan->zip, bytes, (size_t)size) != size ||
        archive_read_data(scan->zip, bytes + size, 1) != 0) {
        return fail(scan, member->name, archive_error_string(scan->zip));
    }
    member->file.bytes = bytes;
    member->file.size = (size_t)size;
    return true;
}

static bool read_members(Scan *scan, NsNameFilter *wanted, const void *context,
                         NsMemberList *members)
{
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(scan->zip, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        const char *stored = archive_entry_pathname(entry);
        if (stored == NULL || archive_entry_filetype(entry) != AE_IFREG) {
            continue;
        }
        NsMember member = {
            ns_plain_name(scan->arena, stored),
            {.path = ns_arena_printf(scan->arena, "%s:%s", scan->archive->path, stored)}};
        if (wanted(context, member.name) && !unpack(scan, entry, &member)) {
            return false;
        }
        NS_PUSH(*members, member);
    }
    return status == ARCHIVE_EOF || fail(scan, "ZIP directory", archive_error_string(scan->zip));
}

bool ns_archive_scan(NsArena *arena, const NsFile *archive, NsNameFilter *wanted,
                     const void *context, NsMemberList *members, NsError *error)
{
    *members = (NsMemberList){0};
    Scan scan = {arena, archive, ns_allocated(archive_read_new()), NS_UNPACKED_MAX_BYTES, error};
    if (archive->bytes != NULL && archive->size < NS_UNPACKED_MAX_BYTES / NS_PACKING_RATIO_MAX) {
        scan.room_bytes = (la_int64_t)archive->size * NS_PACKING_RATIO_MAX;
    }
    archive_read_support_format_zip_seekable(scan.zip);
    const int status = archive->bytes != NULL
                           ? archive_read_open_memory(scan.zip, archive->bytes, archive->size)
                           : archive_read_open_filename(
                                 scan.zip, ns_path_on_disk(arena, archive->path), READ_BLOCK_BYTES);
    const bool ok = status == ARCHIVE_OK
                        ? read_members(&scan, wanted, context, members)
                        : fail(&scan, "ZIP directory", "it is missing or unreadable (truncated?)");
    archive_read_free(scan.zip);
    ns_arena_keep(arena, members->items);
    return ok;
}

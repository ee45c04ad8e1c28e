#include "tests/support/writing.h"

#include <archive_entry.h>
#include <sys/stat.h>

#include "tests/support/support.h"

void make_folders(const char *name)
{
    for (const char *slash = name; (slash = strchr(slash, '/')) != NULL; slash++) {
        mkdir(scratch(text_of("%.*s", (int)(slash - name), name)), 0700);
    }
}

struct archive *new_zip(void)
{
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    return zip;
}

void add_to_zip(struct archive *zip, const char *name, const void *bytes, size_t size)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_write_header(zip, entry);
    archive_write_data(zip, bytes, size);
    archive_entry_free(entry);
}

/* What the writers of test files share. */
#ifndef NS_TESTS_WRITING_H
#define NS_TESTS_WRITING_H

#include <archive.h>

/* Makes the scratch folders on the way to a file. */
void make_folders(const char *name);

/* The caller opens it, and ends it with archive_write_free. */
struct archive *new_zip(void);
void add_to_zip(struct archive *zip, const char *name, const void *bytes, size_t size);

#endif

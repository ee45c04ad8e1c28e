/* The formats that we know and do not read, and what to give in their place. These return false,
 * with `error` filled, for such a file; otherwise they leave it alone. */
#ifndef NS_FORMATS_FOREIGN_H
#define NS_FORMATS_FOREIGN_H

#include "nav/base/file.h"

bool ns_refuse_foreign_content(const NsFile *file, NsError *error);

/* For a file that could not be read as a map, perhaps because it is too large. */
bool ns_refuse_foreign_name(const char *path, NsError *error);

#endif

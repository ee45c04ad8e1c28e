/* The tables and views, and opening every format of them.
 *
 * Format 1 holds no outlines of maps, and formats before 4 do not record the spawns and goals
 * that compare checks. */
#ifndef NS_STUDY_STORE_SCHEMA_H
#define NS_STUDY_STORE_SCHEMA_H

#include "sim/study/store/database.h"

/* `path` is an empty file. It is left in a transaction, for the caller to fill and commit. */
void ns_schema_create(NsDatabase *db, const char *path, NsError *error);

/* To read one snapshot. An older format is made to look like the present one; the file is never
 * changed. Close it even if that failed. */
void ns_schema_open(NsDatabase *db, const char *path, NsError *error);

#endif

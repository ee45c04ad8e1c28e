/* An SQLite connection whose first failure sticks, so that callers check once. */
#ifndef NS_STORE_DATABASE_H
#define NS_STORE_DATABASE_H

#include <sqlite3.h>

#include "nav/base/memory.h"

enum { NS_BUSY_WAIT_MS = 10000 };
enum { NS_FORMAT_VERSION = 3, NS_APPLICATION_ID = 0x6E737770 /* "nswp" */ };

typedef struct NsDatabase {
    sqlite3 *handle;
    const char *path;
    NsError *error;
    bool writable, failed;
} NsDatabase;

/* The file must exist. Borrows `path` and `error`. Close it even if opening failed. */
void ns_database_open(NsDatabase *db, const char *path, bool writable, NsError *error);

/* Finalises every statement. Returns whether all went well since opening. */
bool ns_database_close(NsDatabase *db);

void ns_database_execute(NsDatabase *db, const char *sql);

/* Lives until the database is closed. NULL after a failure, which the calls below accept. */
sqlite3_stmt *ns_database_prepare(NsDatabase *db, const char *sql);

/* True if there is a row to read; otherwise resets the statement and its bindings. */
bool ns_database_step(NsDatabase *db, sqlite3_stmt *statement);

/* The first column of the first row. */
long long ns_database_integer(NsDatabase *db, const char *sql);

/* Writes go to a log beside the file, which lets others read meanwhile. */
void ns_database_start_log(NsDatabase *db);

/* Folds any log into the file, and removes it. Another program that keeps the file open for
 * `wait_ms` prevents that, which is a failure, though nothing is lost. */
bool ns_database_end_log(const char *path, int wait_ms, NsError *error);

/* Whether the file starts as navsweep's results do, of whatever version. */
bool ns_database_is_ours(const char *path);

#endif

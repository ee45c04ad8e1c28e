/* An SQLite connection whose first failure sticks, so that callers check once.
 *
 * Results are written with SQLite's rollback journal. Its write-ahead log works through shared
 * memory, which the hosts of a network file system do not share. So a run and its readers take
 * turns. Someone who may not write there cannot undo a commit that was cut short, and is told to
 * read a copy. */
#ifndef NS_STUDY_STORE_DATABASE_H
#define NS_STUDY_STORE_DATABASE_H

#include <sqlite3.h>

#include "nav/base/memory.h"

enum { NS_BUSY_WAIT_MS = 10000 };
enum { NS_FORMAT_VERSION = 4, NS_APPLICATION_ID = 0x6E737770 /* "nswp" */ };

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

/* While another program holds the file, `handler` is called with the count of its earlier calls,
 * until it returns 0. Without one, the wait is NS_BUSY_WAIT_MS. */
typedef int NsBusyHandler(void *context, int calls);
void ns_database_on_busy(NsDatabase *db, NsBusyHandler *handler, void *context);

/* Whether the file starts as navsweep's results do, of whatever version. */
bool ns_database_is_ours(const char *path);

#endif

#include "sim/store/database.h"

#include <stdio.h>
#include <string.h>

enum { APPLICATION_ID_OFFSET = 68 };

static void check(NsDatabase *db, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE || db->failed) {
        return;
    }
    const bool damaged = status == SQLITE_NOTADB || status == SQLITE_CORRUPT ||
                         (status == SQLITE_ERROR && !db->writable);
    ns_error_set(db->error, damaged ? NS_FAULT_INPUT : NS_FAULT_SYSTEM, "%s: cannot %s: %s",
                 db->path, db->writable ? "write" : "read",
                 status == SQLITE_BUSY ? "another program is using it"
                                       : sqlite3_errmsg(db->handle));
    db->failed = true;
}

void ns_database_open(NsDatabase *db, const char *path, bool writable, NsError *error)
{
    *db = (NsDatabase){.path = path, .error = error, .writable = writable};
    /* SQLite gives names such as ":memory:" and "file:x" meanings of its own. */
    char *plain = ns_allocated(sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path));
    check(db, sqlite3_open_v2(plain, &db->handle,
                              writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY, NULL));
    sqlite3_free(plain);
    sqlite3_busy_timeout(db->handle, NS_BUSY_WAIT_MS);
}

bool ns_database_close(NsDatabase *db)
{
    for (sqlite3_stmt *statement;
         db->handle != NULL && (statement = sqlite3_next_stmt(db->handle, NULL)) != NULL;) {
        sqlite3_finalize(statement);
    }
    sqlite3_close(db->handle);
    db->handle = NULL;
    return !db->failed;
}

void ns_database_execute(NsDatabase *db, const char *sql)
{
    if (!db->failed) {
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
    }
}

sqlite3_stmt *ns_database_prepare(NsDatabase *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (!db->failed) {
        check(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL));
    }
    return statement;
}

bool ns_database_step(NsDatabase *db, sqlite3_stmt *statement)
{
    if (db->failed) {
        return false;
    }
    const int status = sqlite3_step(statement);
    check(db, status);
    if (status != SQLITE_ROW) {
        sqlite3_reset(statement);
        sqlite3_clear_bindings(statement);
    }
    return status == SQLITE_ROW;
}

long long ns_database_integer(NsDatabase *db, const char *sql)
{
    sqlite3_stmt *statement = ns_database_prepare(db, sql);
    const long long value =
        ns_database_step(db, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return value;
}

/* Starting or ending the log changes only the file's header. That is done with no rollback journal,
 * as one that a kill left behind would shut out every reader that cannot write. */
void ns_database_start_log(NsDatabase *db)
{
    if (!ns_database_integer(db, "SELECT journal_mode = 'wal' FROM pragma_journal_mode")) {
        ns_database_execute(db, "PRAGMA journal_mode = OFF");
    }
    ns_database_execute(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

bool ns_database_end_log(const char *path, int wait_ms, NsError *error)
{
    NsDatabase db;
    ns_database_open(&db, path, true, error);
    sqlite3_busy_timeout(db.handle, wait_ms);
    /* With the file to itself, SQLite waits for readers, and needs no room on the disk for an index
     * of the log. Nor does it remove one. */
    ns_database_execute(&db, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF");
    if (!db.failed) {
        char *index =
            ns_allocated(sqlite3_mprintf("%s-shm", sqlite3_db_filename(db.handle, "main")));
        remove(index);
        sqlite3_free(index);
    }
    return ns_database_close(&db);
}

bool ns_database_is_ours(const char *path)
{
    char header[APPLICATION_ID_OFFSET + 4] = "";
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const bool whole = fread(header, sizeof header, 1, file) == 1;
    fclose(file);
    return whole && memcmp(header, "SQLite format 3", 16) == 0 &&
           memcmp(header + APPLICATION_ID_OFFSET, "nswp", 4) == 0;
}

#include <sys/stat.h>

#include "nav/base/json.h"
#include "nav/formats/format.h"
#include "sim/cli/cli.h"
#include "sim/report/markup.h"
#include "sim/store/database.h"

/* A JSON report lists maps too. */
static bool is_scenario(const NsFile *file)
{
    NsJson json;
    NsError ignored;
    if (!ns_json_open(&json, file, &ignored)) {
        return false;
    }
    const bool found =
        ns_json_get(json.root, "maps") != NULL && ns_json_get(json.root, "comparisons") == NULL;
    ns_json_close(&json);
    return found;
}

/* What the file holds, if that is something a slip of -o must not destroy; otherwise NULL. */
static const char *precious_content(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    if (ns_database_is_ours(path)) {
        return "results";
    }
    NsArena scratch = {0};
    NsFile file;
    NsError ignored;
    const char *content = status.st_size > NS_FILE_MAX_BYTES               ? "more than any report"
                          : !ns_file_read(&scratch, path, &file, &ignored) ? NULL
                          : ns_file_is_map(&file)                          ? "a map"
                          : is_scenario(&file)                             ? "a scenario"
                                                                           : NULL;
    ns_arena_free(&scratch);
    return content;
}

void ns_warn(const char *text)
{
    ns_write_line(stderr, "navsweep: warning: ", text);
}

FILE *ns_open_output(const char *path, NsError *error)
{
    if (path == NULL) {
        return stdout;
    }
    const char *content = precious_content(path);
    if (content != NULL) {
        ns_error_set(error, NS_FAULT_INPUT, "%s: holds %s, which -o would destroy", path, content);
        return NULL;
    }
    FILE *out = fopen(path, "w");
    if (out == NULL) {
        ns_error_from_errno(error, path, "write");
    }
    return out;
}

bool ns_close_output(FILE *out, const char *path, NsError *error)
{
    const bool written = fflush(out) == 0 && !ferror(out);
    if ((out == stdout || fclose(out) == 0) && written) {
        return true;
    }
    ns_error_from_errno(error, path != NULL ? path : "standard output", "write");
    error->fault = NS_FAULT_SYSTEM;
    return false;
}

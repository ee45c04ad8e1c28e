#include <sys/stat.h>

#include "sim/cli/cli.h"
#include "sim/store/database.h"

FILE *ns_open_output(const char *path, const char *input, NsError *error)
{
    if (path == NULL) {
        return stdout;
    }
    struct stat target;
    struct stat source;
    if (stat(path, &target) == 0 && S_ISREG(target.st_mode) &&
        (ns_database_is_ours(path) ||
         (stat(input, &source) == 0 && source.st_dev == target.st_dev &&
          source.st_ino == target.st_ino))) {
        ns_error_set(error, NS_FAULT_INPUT, "%s: holds %s, which -o would destroy", path,
                     ns_database_is_ours(path) ? "results" : "the input");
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

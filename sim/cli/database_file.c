/* Making the file that results go into, without destroying any. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nav/formats/format.h"
#include "sim/cli/cli.h"
#include "sim/store/database.h"

/* Claims the name, so that two runs can never share one. */
static bool create_empty(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return file >= 0 && close(file) == 0;
}

static bool create_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

static const char *create_default(NsArguments *arguments, const char *ending,
                                  bool (*create)(const char *path), NsError *error)
{
    const char *operand = arguments->operands[0];
    const char *on_disk = ns_map_file_on_disk(&arguments->arena, operand);
    const char *stem = ns_path_stem(&arguments->arena,
                                    on_disk != operand ? operand + strlen(on_disk) + 1 : operand);
    if (mkdir("results", 0777) != 0 && errno != EEXIST) {
        ns_error_from_errno(error, "results", "create");
        return NULL;
    }
    for (int number = 1;; number++) {
        const char *path =
            number == 1
                ? ns_arena_printf(&arguments->arena, "results/%s%s", stem, ending)
                : ns_arena_printf(&arguments->arena, "results/%s-%d%s", stem, number, ending);
        if (create(path)) {
            return path;
        }
        if (errno != EEXIST) {
            ns_error_from_errno(error, path, "create");
            return NULL;
        }
    }
}

const char *ns_create_default_database(NsArguments *arguments, NsError *error)
{
    return create_default(arguments, ".db", create_empty, error);
}

const char *ns_create_default_file(NsArguments *arguments, const char *ending, NsError *error)
{
    return create_default(arguments, ending, create_empty, error);
}

const char *ns_create_default_folder(NsArguments *arguments, const char *ending, NsError *error)
{
    return create_default(arguments, ending, create_folder, error);
}

bool ns_create_database(const char *path, bool force, NsError *error)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode) || (status.st_size > 0 && !ns_database_is_ours(path))) {
            return NS_FAIL(
                error, "%s: already exists and is not navsweep results; choose another -o", path);
        }
        if (!force) {
            return NS_FAIL(
                error, "%s: already exists; choose another -o, or add --force to replace it", path);
        }
        unlink(path);
    }
    return create_empty(path) || NS_FAIL_ERRNO(error, path, "create");
}

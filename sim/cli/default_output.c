/* Naming the output where -o is not given, without destroying any. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "nav/formats/format.h"
#include "nav/formats/godot/project.h"
#include "sim/cli/cli.h"

bool ns_ensure_folder(const char *path, NsError *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST || NS_FAIL_ERRNO(error, path, "create");
}

const char *ns_create_default(NsArguments *arguments, const char *ending,
                              bool (*create)(const char *path), NsError *error)
{
    const char *operand = ns_godot_main_scene(&arguments->arena, arguments->operands[0], error);
    if (operand == NULL) {
        return NULL;
    }
    const char *on_disk = ns_map_file_on_disk(&arguments->arena, operand);
    const char *stem = ns_path_stem(&arguments->arena,
                                    on_disk != operand ? operand + strlen(on_disk) + 1 : operand);
    if (!ns_ensure_folder("results", error)) {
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

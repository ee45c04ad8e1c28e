#include "tests/support/plugins.h"

#include <sys/wait.h>

static const char *program_path(void)
{
    const char *program = getenv("NAVSWEEP");
    return program != NULL ? program : "build/navsweep";
}

const char *plugin_path(const char *name)
{
    const char *program = program_path();
    return text_of("%.*s/%s.so", (int)(strrchr(program, '/') - program), program, name);
}

const char *another_build(const char *path, const char *name)
{
    NsArena arena = {0};
    NsFile file;
    NsError error;
    assert_true(ns_file_read(&arena, path, &file, &error));
    const char *copy = write_bytes(name, file.bytes, file.size + 1);
    ns_arena_free(&arena);
    return copy;
}

int run_in_shell(const char *command)
{
    return WEXITSTATUS(system(
        text_of("export ROOT=\"$PWD\" PROGRAM=\"$(realpath '%s')\"; cd '%s' && (%s) >out 2>err",
                program_path(), scratch("."), command)));
}

/* One program holds every target. --target=NAME picks the first whose name ends so, and with none
 * it lists them. */
#include <stdio.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

typedef struct Target {
    const char *name;
    const NsFormat *format;
    FuzzRun *run; /* if there is no format */
} Target;

#define FORMAT_TARGET(format, listed_as) {NULL, &(format), NULL},

static const Target TARGETS[] = {
    NS_FORMATS(FORMAT_TARGET) /* each under its own name */
    {"godot-regions", NULL, fuzz_godot_regions},
    {"model", NULL, fuzz_model},
    {"vpk", NULL, fuzz_vpk},
    {"pk3", NULL, fuzz_pk3},
    {"ghost", NULL, fuzz_ghost},
    {"queries", NULL, fuzz_queries},
    {"bake-cache", NULL, fuzz_bake_cache},
    {"baseline", NULL, fuzz_baseline},
    {"scenario", NULL, fuzz_scenario},
    {"profile", NULL, fuzz_profile},
    {"event-log", NULL, fuzz_event_log},
    {"trace", NULL, fuzz_trace},
    {"play-map", NULL, fuzz_play_map},
    {"play-scenario", NULL, fuzz_play_scenario},
};

static const char INPUT_NAME[] = "input";

static const Target *target;
static const char *folder;
static NsArena paths;

void fuzz_fail(const char *what)
{
    fprintf(stderr, "ERROR: this does not hold: %s\n", what);
    abort();
}

const char *fuzz_save(const char *name, const void *bytes, size_t size)
{
    const char *path = ns_arena_printf(&paths, "%s/%s", folder, name);
    /* Some file systems flush a file that is emptied and written again. */
    remove(path);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

const char *fuzz_save_input(const NsFile *input)
{
    return fuzz_save(INPUT_NAME, input->bytes, input->size);
}

static const char *option(char **arguments, const char *prefix)
{
    for (; *arguments != NULL; arguments++) {
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0) {
            return *arguments + strlen(prefix);
        }
    }
    return "";
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count;
    const char *name = option(*arguments, "--target=");
    folder = option(*arguments, "--scratch=");
    for (int i = 0; i < NS_COUNT_OF(TARGETS); i++) {
        const char *own = TARGETS[i].format != NULL ? TARGETS[i].format->name : TARGETS[i].name;
        target = target == NULL && ns_ends_with(own, name) ? &TARGETS[i] : target;
        if (name[0] == '\0') {
            puts(own);
        }
    }
    if (name[0] == '\0') {
        exit(EXIT_SUCCESS);
    }
    FUZZ_REQUIRE(target != NULL && folder[0] == '/');
    return setenv("XDG_CACHE_HOME", folder, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return 0;
    }
    const NsFile input = {ns_arena_printf(&paths, "%s/%s", folder, INPUT_NAME),
                          memcpy(NS_ARENA_NEW(&paths, uint8_t, size + 1), bytes, size), size};
    NsError error = {0};
    const bool accepted = target->format != NULL ? !target->format->recognise(&input) ||
                                                       fuzz_format(target->format, &input, &error)
                                                 : target->run(&input, &error);
    if (!accepted && (error.fault != NS_FAULT_INPUT || strstr(error.message, folder) == NULL)) {
        fprintf(stderr, "The message is: %s\n", error.message);
        fuzz_fail("a refusal blames the input, and names the file");
    }
    ns_arena_free(&paths);
    return 0;
}

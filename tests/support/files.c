#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <spawn.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/support.h"

extern char **environ;

NsProfile assault;

/* Some tests write a file for every byte of another. */
enum { SEED_MAX_BYTES = 32768, SEEDS_PER_TEST_MAX = 12 };
static int writes_this_test;

static NsArena kept;
static char folder[] = "/tmp/navsweep-test-XXXXXX";

int open_scratch(void **state)
{
    (void)state;
    NsGame game;
    ns_game_built_in(&game, NS_DEFAULT_PROFILE);
    assault = game.classes[0];
    return mkdtemp(folder) == NULL || setenv("XDG_CACHE_HOME", folder, true) != 0;
}

int begin_test(void **state)
{
    (void)state;
    writes_this_test = 0;
    return 0;
}

/* Small files go to the folder that $NAVSWEEP_SEEDS names, for the fuzzers to start from. */
static void keep_as_seed(const void *bytes, size_t size)
{
    const char *seeds = getenv("NAVSWEEP_SEEDS");
    if (seeds != NULL && size <= SEED_MAX_BYTES) {
        FILE *seed = fopen(text_of("%s/%016" PRIx64, seeds, ns_hash_bytes(0, bytes, size)), "wb");
        assert_non_null(seed);
        fwrite(bytes, 1, size, seed);
        fclose(seed);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)walk;
    NsFile file;
    NsError error;
    if (type == FTW_F && status->st_size <= SEED_MAX_BYTES &&
        ns_file_read(&kept, path, &file, &error)) {
        keep_as_seed(file.bytes, file.size);
    }
    return remove(path);
}

int close_scratch(void **state)
{
    (void)state;
    const int status = nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    ns_arena_free(&kept);
    return status;
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = NS_ARENA_NEW(&kept, char, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *scratch(const char *name)
{
    return text_of("%s/%s", folder, name);
}

const char *write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = ns_allocated(fopen(scratch(name), "wb"));
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    if (++writes_this_test <= SEEDS_PER_TEST_MAX) {
        keep_as_seed(bytes, size);
    }
    return scratch(name);
}

const char *write_text(const char *name, const char *text)
{
    return write_bytes(name, text, strlen(text));
}

const char *write_json(const char *name, const char *json)
{
    char *text = ns_arena_printf(&kept, "%s", json);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return write_bytes(name, text, strlen(text));
}

const char *read_text(const char *path)
{
    NsFile file;
    NsError error;
    return ns_file_read(&kept, path, &file, &error) ? (const char *)file.bytes : "";
}

int from_environment(const char *name, int usual)
{
    const char *text = getenv(name);
    return text != NULL ? (int)strtol(text, NULL, 10) : usual;
}

const char *needed(const char *path)
{
    if (access(path, R_OK) != 0) {
        print_message("# skipping: %s is absent\n", path);
        skip();
    }
    return path;
}

const char *sample(const char *name)
{
    return needed(text_of("../shared/data/source/%s", name));
}

cJSON *default_profile(void)
{
    NsGame game;
    NsError error;
    return ns_profile_load(&game, NULL, NS_DEFAULT_PROFILE, NULL, &error);
}

cJSON *sample_list(void)
{
    const char *rest = read_text(sample("expected.jsonl"));
    cJSON *list = cJSON_CreateArray();
    while (cJSON_AddItemToArray(list, cJSON_ParseWithOpts(rest, &rest, false))) {
    }
    assert_non_null(list->child);
    return list;
}

bool try_load(NsMap *map, const NsMapSource *source, NsError *error)
{
    const char *profile = ns_map_profile(source, error);
    if (profile == NULL) {
        return false;
    }
    NsGame game;
    ns_game_built_in(&game, profile);
    return ns_map_load(map, source, &game.classes[0].agent, error);
}

void load_source(NsMap *map, NsMapSource source)
{
    NsError error = {0};
    assert_string_equal(try_load(map, &source, &error) ? "" : error.message, "");
}

void load_map(NsMap *map, const char *path)
{
    load_source(map, (NsMapSource){.file = path});
}

const char *map_error(const char *path)
{
    NsMap map;
    NsError error;
    assert_false(try_load(&map, &(NsMapSource){.file = path}, &error));
    assert_int_equal(error.fault, NS_FAULT_INPUT);
    assert_contains(error.message, path);
    return text_of("%s", error.message);
}

int start_program(const char *const *arguments)
{
    const char *program = getenv("NAVSWEEP");
    return start_other_program(program != NULL ? program : "build/navsweep", arguments);
}

int start_other_program(const char *program, const char *const *arguments)
{
    const char *argv[256] = {program};
    for (int i = 0; arguments[i] != NULL; i++) {
        assert_true(i + 2 < NS_COUNT_OF(argv));
        argv[i + 1] = arguments[i];
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, scratch("out"), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, 2, scratch("err"), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t process = 0;
    assert_int_equal(posix_spawn(&process, argv[0], &actions, NULL, (char **)argv, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    return process;
}

Run finish_program(int process)
{
    int status = 0;
    waitpid(process, &status, 0);
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(scratch("out")),
                 read_text(scratch("err"))};
}

static int add_row(void *rows, int count, char **values, char **names)
{
    (void)names;
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendf(rows, "%s%c", values[i] != NULL ? values[i] : "NULL",
                            i + 1 < count ? '|' : '\n');
    }
    return 0;
}

const char *query(const char *database, const char *sql)
{
    sqlite3 *db = NULL;
    sqlite3_open_v2(database, &db, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_busy_timeout(db, 5000);
    sqlite3_str *rows = sqlite3_str_new(db);
    if (sqlite3_exec(db, sql, add_row, rows, NULL) != SQLITE_OK) {
        sqlite3_str_appendf(rows, "error: %s", sqlite3_errmsg(db));
    }
    char *text = sqlite3_str_finish(rows);
    const char *copy = ns_arena_printf(&kept, "%s", text != NULL ? text : "");
    sqlite3_free(text);
    sqlite3_close(db);
    return copy;
}

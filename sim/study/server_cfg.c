#include "sim/study/server_cfg.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "nav/base/text.h"
#include "nav/base/words.h"
#include "sim/core/settings/values.h"

enum { FILES_MAX = 64, WORDS_MAX = 3, WORD_MAX_BYTES = 256, NAMED_MAX = 20 };

/* The game has far fewer such variables, and each is compared with all the others. */
enum { IDLE_MAX = 1000 };

typedef struct Reading {
    NsScope given_for;
    NsSettings *settings;
    const char *first_path;
    NsArena arena;
    int file_count, idle_count;
    NsTextList left_out;
    const NsIdleCommand *idle;
    NsArena *kept; /* for that */
} Reading;

/* Only its first words are kept. */
typedef struct Command {
    char words[WORDS_MAX][WORD_MAX_BYTES];
    int count;
} Command;

static bool read_file(Reading *reading, const char *path, NsError *error);

/* Takes one from the front of a line. Commands end at a semicolon, and lines at two slashes. */
static Command next_command(const char **line)
{
    Command command = {0};
    const char *at = *line + strspn(*line, " \t");
    while (*at != '\0' && *at != ';' && strncmp(at, "//", 2) != 0) {
        const bool is_quoted = *at == '"';
        const char *word = at += is_quoted;
        while (*at != '\0' && *at != '"' &&
               (is_quoted || (strchr(" \t;", *at) == NULL && strncmp(at, "//", 2) != 0))) {
            at++;
        }
        if (command.count < WORDS_MAX) {
            snprintf(command.words[command.count++], WORD_MAX_BYTES, "%.*s", (int)(at - word),
                     word);
        }
        at += is_quoted && *at == '"';
        at += strspn(at, " \t");
    }
    *line = *at == ';' ? at + 1 : "";
    return command;
}

static const char *value_of(const NsIdleCommand *command, const char *name)
{
    while (command != NULL && strcasecmp(command->name, name) != 0) {
        command = command->earlier;
    }
    return command != NULL ? command->value : NULL;
}

const char *ns_idle_difference(const NsIdleCommand *first, const NsIdleCommand *second)
{
    for (int side = 0; side < 2; side++) {
        for (const NsIdleCommand *at = side == 0 ? first : second; at != NULL; at = at->earlier) {
            const char *one = value_of(first, at->name);
            const char *other = value_of(second, at->name);
            if (one == NULL || other == NULL || strcmp(one, other) != 0) {
                return at->name;
            }
        }
    }
    return NULL;
}

static void leave_out(Reading *reading, const char *what, const char *value)
{
    if (strstr(what, "debug") == NULL && reading->idle_count++ < IDLE_MAX) {
        NsIdleCommand *command = NS_ARENA_NEW(reading->kept, NsIdleCommand, 1);
        *command = (NsIdleCommand){ns_keep_ascii(ns_arena_printf(reading->kept, "%s", what)),
                                   ns_arena_printf(reading->kept, "%s", value), reading->idle};
        reading->idle = command;
    }
    if (reading->left_out.count <= NAMED_MAX) {
        NS_PUSH(reading->left_out, reading->left_out.count < NAMED_MAX
                                       ? ns_keep_ascii(ns_arena_printf(&reading->arena, "%s", what))
                                       : "and more");
    }
}

/* The game looks for every file in its cfg folder, and goes on without one that is missing. */
static bool execute(Reading *reading, const char *name, NsError *error)
{
    const char *path = ns_path_beside(
        &reading->arena, reading->first_path,
        ns_arena_printf(&reading->arena, "%s%s", name, ns_ends_with(name, ".cfg") ? "" : ".cfg"));
    if (!ns_is_regular_file(path)) {
        leave_out(reading, ns_arena_printf(&reading->arena, "%s (not found)", name), "");
        return true;
    }
    return read_file(reading, path, error);
}

static bool begins(const char *name, const char *beginning)
{
    return strncasecmp(name, beginning, strlen(beginning)) == 0;
}

/* A variable that is no setting. If it changes how bots move, a verdict would be on another game
 * than the server's, and two arms that differ in it would play alike. */
static bool pass_over(Reading *reading, const char *name, const char *value, NsError *error)
{
    static const struct {
        const char *name;
        double usual; /* the game's default; NAN for all that begin with this name */
    } MOVEMENT[] = {{"sv_maxspeed", 320},
                    {"sv_maxvelocity", 3500},
                    {"sv_bounce", 0},
                    {"sv_ladder_dampen", 0.2},
                    {"sv_ladder_angle", -0.707},
                    {"nb_ladder_align_range", 50},
                    {"nb_stop", 0},
                    {"nb_player_stop", 0},
                    {"nb_player_walk", 0},
                    {"nb_player_crouch", 0},
                    {"nb_player_move", 1},
                    {"neo_bot_force_jump", 0},
                    {"neo_bot_recon_superjump_min_dist", 4096},
                    {"neo_bot_recon_superjump_min_accuracy", 0.96},
                    {"neo_bot_path_penalty", NAN},
                    {"neo_bot_path_reservation", NAN}};
    for (int i = 0; i < NS_COUNT_OF(MOVEMENT); i++) {
        const double usual = MOVEMENT[i].usual;
        if (isnan(usual) ? begins(name, MOVEMENT[i].name) && strstr(name, "debug") == NULL
                         : strcasecmp(name, MOVEMENT[i].name) == 0) {
            return strtod(value, NULL) == usual ||
                   NS_FAIL(error,
                           "%s changes how bots move, and is not modelled; remove the line to play "
                           "without it",
                           ns_keep_ascii(ns_arena_printf(&reading->arena, "%s", name)));
        }
    }
    if (begins(name, "nb_") || begins(name, "neo_bot_") || begins(name, "sv_backspeed") ||
        begins(name, "sv_water") || begins(name, "sv_ladder")) {
        leave_out(reading, name, value);
    }
    return true;
}

static bool obey(Reading *reading, Command *command, NsError *error)
{
    /* SourceMod's way to set a variable that is hidden. */
    const int first = strcasecmp(command->words[0], "sm_cvar") == 0;
    char *name = command->words[first];
    char *value = command->words[first + 1];
    if (command->count < first + 2) {
        return true;
    }
    if (strcasecmp(name, "exec") == 0) {
        return execute(reading, value, error);
    }
    if (ns_key_of_variable(name) == NULL) {
        return pass_over(reading, name, value, error);
    }
    /* People copy figures such as 0.5f from the game's source, and it takes them. */
    if (ns_ends_with(value, "f") && strspn(value, "0123456789.") == strlen(value) - 1) {
        value[strlen(value) - 1] = '\0';
    }
    /* An arm's file may repeat what all arms must share. */
    NsSettings repeated = *reading->settings;
    if (reading->given_for == NS_SCOPE_ARM &&
        ns_settings_assign_text(&repeated, NS_SCOPE_SCENARIO, name, value, &(NsError){0})) {
        bool is_same = true;
        for (int i = 0; i < NS_SETTINGS_MAX; i++) {
            is_same &= repeated.values[i] == reading->settings->values[i];
        }
        if (is_same) {
            return true;
        }
    }
    return ns_settings_assign_text(reading->settings, reading->given_for, name, value, error) ||
           NS_FAIL_WITHIN(error, "%s", name);
}

static bool read_file(Reading *reading, const char *path, NsError *error)
{
    NsFile file;
    if (++reading->file_count > FILES_MAX) {
        return NS_FAIL(error, "the limit is %d files; do they execute each other?", FILES_MAX);
    }
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0) {
        return true;
    }
    if (!ns_file_read(&reading->arena, path, &file, error)) {
        return false;
    }
    const uint8_t *nul = memchr(file.bytes, '\0', file.size);
    if (nul != NULL) {
        return NS_FAIL(error, "%s: byte %td: this is not plain text; save it as UTF-8", path,
                       nul - file.bytes);
    }
    NsWords in = ns_words_open(&file, error);
    while (ns_words_next_line(&in)) {
        const NsWord whole = ns_words_rest(&in, "a command");
        char *copy = ns_allocated(strndup(whole.text, (size_t)whole.length));
        bool ok = true;
        for (const char *line = copy; ok && *line != '\0';) {
            Command command = next_command(&line);
            ok = obey(reading, &command, error);
        }
        free(copy);
        if (!ok) {
            return reading->file_count > FILES_MAX && path != reading->first_path
                       ? false
                       : NS_FAIL_WITHIN(error, "%s: line %d", path, in.line);
        }
    }
    return !in.failed;
}

bool ns_server_cfg_read(const char *path, NsScope given_for, NsSettings *settings,
                        const NsIdleCommand **idle, NsTextList *warnings, NsArena *arena,
                        NsError *error)
{
    Reading reading = {.given_for = given_for,
                       .settings = settings,
                       .first_path = path,
                       .idle = idle != NULL ? *idle : NULL,
                       .kept = arena};
    const bool ok = read_file(&reading, path, error);
    if (idle != NULL) {
        *idle = reading.idle;
    }
    const char *names = NULL;
    for (int i = 0; i < reading.left_out.count; i++) {
        names = ns_joined(&reading.arena, names, ", ", reading.left_out.items[i]);
    }
    if (ok && names != NULL) {
        NS_PUSH(*warnings,
                ns_arena_printf(arena, "%s: these have no effect here: %s.", path, names));
    }
    free(reading.left_out.items);
    ns_arena_free(&reading.arena);
    return ok;
}

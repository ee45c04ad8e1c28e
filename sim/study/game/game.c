/* A try fails if the program exits with a status other than 0, is killed, times out, or writes no
 * log or a bad one. It is never stored as a match. The log's folder is the program's to use, and is
 * removed afterwards. A log with no kind column is all positions. Positions and bot_minutes must be
 * in every log of a run or in none. */
#include "sim/study/game/game.h"

#include <string.h>

#include "nav/base/hash.h"
#include "nav/base/text.h"
#include "sim/core/mode.h"
#include "sim/core/scene/profiles.h"
#include "sim/study/arm_meshes.h"
#include "sim/study/game/scratch.h"
#include "sim/study/import/log.h"
#include "sim/study/unread_map.h"

extern char **environ;

static const double START_UP_S = 60;

/* One try at one match. */
typedef struct Try {
    NsGameRunner *game;
    const NsStudyMatch *match;
    const NsArm *arm;
    const NsMap *map;
    int slot;
    const char *folder, *log, *output;
    NsArena arena;
} Try;

static bool is_overridden(const char *variable, const char *const *own, int count)
{
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= strncmp(variable, own[i], strcspn(own[i], "=") + 1) == 0;
    }
    return found;
}

static const char *const *environment_for(Try *try)
{
    NsArena *arena = &try->arena;
    const NsMatchSpec *spec = &try->match->spec;
    const double *settings = spec->settings->values;
    const char *mesh =
        try->game
            ->meshes[try->match->map * try->game->study->scenario->arms.count + try->match->arm];
    const char *const own[] = {
        ns_arena_printf(arena, "NAVSWEEP_ARM=%s", try->arm->name),
        ns_arena_printf(arena, "NAVSWEEP_MAP=%s", try->map->name),
        ns_arena_printf(arena, "NAVSWEEP_MAP_FILE=%s", try->map->path),
        ns_arena_printf(arena, "NAVSWEEP_MESH=%s",
                        mesh != NULL && strcmp(mesh, NS_MESH_BAKED) != 0 ? mesh : ""),
        ns_arena_printf(arena, "NAVSWEEP_MODE=%s", ns_mode_of(spec->settings)->module.name),
        ns_arena_printf(arena, "NAVSWEEP_SPAWN=%d", spec->spawn),
        ns_arena_printf(arena, "NAVSWEEP_REPEAT=%d", try->match->repeat),
        ns_arena_printf(arena, "NAVSWEEP_SEED=%llu", (unsigned long long)spec->seed),
        ns_arena_printf(arena, "NAVSWEEP_BOTS=%d", (int)settings[NS_SET_BOTS]),
        ns_arena_printf(arena, "NAVSWEEP_SECONDS=%.15g", settings[NS_SET_SECONDS]),
        ns_arena_printf(arena, "NAVSWEEP_SLOT=%d", try->slot),
        ns_arena_printf(arena, "NAVSWEEP_LOG=%s", try->log)};
    int count = NS_COUNT_OF(own);
    const char **all =
        NS_ARENA_NEW(arena, const char *, count + ns_text_count((const char *const *)environ) + 1);
    memcpy(all, own, sizeof own);
    for (char **variable = environ; *variable != NULL; variable++) {
        if (!is_overridden(*variable, own, NS_COUNT_OF(own))) {
            all[count++] = *variable;
        }
    }
    return all;
}

static bool run_program(Try *try, const atomic_bool *stop, NsError *error)
{
    const NsGameRunner *game = try->game;
    const double seconds = try->match->spec.settings->values[NS_SET_SECONDS];
    NsProcess process = {.arguments = NS_NAMES(try->arm->runner.path),
                         .environment = environment_for(try),
                         .output = try->output,
                         .timeout_s =
                             game->timeout_s > 0 ? game->timeout_s : 2 * seconds + START_UP_S};
    return (try->arm->runner.path != NULL ||
            ns_openarena_set_up(&game->openarena, try->match, try->folder, try->log, &try->arena,
                                &process, error)) &&
           ns_process_run(&process, stop, error);
}

/* Of a map that was not read, the profile is only a guess unless the user has chosen one. */
static bool give_map(NsLog *log, void *context, NsError *error)
{
    (void)error;
    const Try *try = context;
    const NsScenario *scenario = try->game->study->scenario;
    const NsStage *stage = try->match->spec.stage;
    const char *profile =
        ns_map_was_read(try->map) ? NULL : ns_profile_built_in_name(scenario->profile);
    const bool is_guess = profile != NULL && strcmp(profile, NS_DEFAULT_PROFILE) == 0 &&
                          scenario->maps.items[try->match->map].source.scale == 0;
    log->stored.maps.items[0] = (NsLoggedMap){.name = try->map->name,
                                              .outlines = try->map,
                                              .agent = stage->profile.agent,
                                              .profile = is_guess ? NULL : &stage->profile,
                                              .landmarks = &stage->landmarks};
    return true;
}

static bool check_stalls(const NsLog *log, NsError *error)
{
    for (int i = 0; i < log->stored.events.count; i++) {
        const NsLoggedEvent *event = &log->stored.events.items[i];
        if (strcmp(event->kind, "stall") == 0 && isnan(event->value)) {
            return NS_FAIL(error, "line %d: a stall needs its seconds under value",
                           event->place.line);
        }
    }
    return true;
}

/* Reports can allow for short matches only if they know every match's length. */
static bool check_length(const NsLog *log, NsError *error)
{
    const NsLoggedMatch *match = log->stored.matches.items[0];
    return match->end_s > 0 || match->bot_minutes > 0 ||
           NS_FAIL(error, "line %d: the match ends here with no time played", match->end.line);
}

static bool read_log(Try *try, NsLog *log, NsError *error)
{
    NsGameRunner *game = try->game;
    const NsStudyMatch *match = try->match;
    const NsExpectedMatch expected = {
        try->arm->name,    try->map->name, try->map->own_name,
        match->spec.spawn, match->repeat,  match->spec.settings->values[NS_SET_SECONDS]};
    const NsLogOptions options = {.paths = NS_NAMES(try->log),
                                  .logged = game->study->scenario->logged_kinds,
                                  .distinct = game->distinct,
                                  .trace_arms = NS_NAMES(expected.arm),
                                  .trace_map = expected.map,
                                  .trace_spawn = expected.spawn,
                                  .expected = &expected,
                                  .find_maps = give_map,
                                  .context = try};
    if (!ns_is_regular_file(try->log)) {
        return NS_FAIL_SYSTEM(error, "wrote no log to $NAVSWEEP_LOG");
    }
    if (!ns_log_read(log, &options, error) || !check_stalls(log, error) ||
        !check_length(log, error)) {
        /* The file will be gone, so its path is no help. */
        const NsError cause = *error;
        const size_t length = strlen(try->log);
        return NS_FAIL_SYSTEM(error, "wrote a bad log: %s",
                              cause.message + (strncmp(cause.message, try->log, length) == 0
                                                   ? length + strlen(": ")
                                                   : 0));
    }
    if (log->misfit != NULL && try->arm->runner.path != NULL &&
        !atomic_exchange(&game->has_warned_of_misfit, true)) {
        game->warn(log->misfit);
    }
    return true;
}

/* OpenArena's log has every position, so equal logs are of one match. Another program's need not
 * show all that happens, and get no digest. */
static bool take_digest(Try *try, NsPlayed *played, NsError *error)
{
    NsFile file;
    if (try->arm->runner.path != NULL) {
        return true;
    }
    const bool ok = ns_file_read(&try->arena, try->log, &file, error);
    played->outcome.digest = ok ? ns_hash_bytes(0, file.bytes, file.size) : 0;
    return ok;
}

static bool try_match(Try *try, const atomic_bool *stop, NsPlayed *played, NsError *error)
{
    try->folder = ns_scratch_folder(&try->arena, try->game->folder, error);
    if (try->folder == NULL) {
        return false;
    }
    try->log = ns_arena_printf(&try->arena, "%s/log", try->folder);
    try->output = ns_arena_printf(&try->arena, "%s/output", try->folder);
    const bool ok = run_program(try, stop, error) && read_log(try, played->log, error) &&
                    take_digest(try, played, error);
    if (!ok) {
        const NsError cause = *error;
        const char *output = ns_process_last_output(&try->arena, try->output);
        ns_error_set(error, NS_FAULT_SYSTEM, "%s %.300s. %s%s%s", try->arm->runner.program,
                     cause.message, *output != '\0' ? "Its output ends: \"" : "It printed nothing",
                     output, *output != '\0' ? "\"" : "");
        ns_log_free(played->log);
    }
    ns_scratch_remove(try->folder);
    return ok;
}

static bool play(void *context, const NsStudyMatch *match, int slot, const atomic_bool *stop,
                 NsPlayed *played, NsError *error)
{
    NsGameRunner *game = context;
    Try try = {.game = game,
               .match = match,
               .arm = &game->study->scenario->arms.items[match->arm],
               .map = &game->study->maps[match->map],
               .slot = slot};
    played->log = NS_NEW(NsLog, 1);
    bool ok = false;
    for (int number = 1; number <= game->tries && !ok && !*stop; number++) {
        ok = try_match(&try, stop, played, error);
        played->failed_tries = number - 1;
        if (!ok) {
            ns_error_prefix(error, "try %d of %d", number, game->tries);
        }
        if (!ok && number < game->tries && !*stop) {
            game->warn(ns_arena_printf(&try.arena, "%s: %s",
                                       ns_study_name_match(game->study, played->match).text,
                                       error->message));
        }
    }
    ns_arena_free(&try.arena);
    return ok;
}

/* An edited mesh keeps its file's name, by which a game may know it. */
static bool find_mesh(NsGameRunner *game, int index, const NsArm *arm, const char **path,
                      NsError *error)
{
    const NsMap *map = &game->study->maps[index];
    const NsArmMesh chosen = ns_arm_mesh_for(arm, map->name);
    *path = chosen.file != NULL ? chosen.file : map->mesh_path;
    if (chosen.edits == NULL) {
        return true;
    }
    NsArena scratch = {0};
    NsMapFile mesh;
    const char *folder = ns_scratch_folder(&scratch, game->folder, error);
    bool ok = folder != NULL &&
              ns_arm_mesh_open(&scratch, game->study->scenario, index, map, arm, &mesh, error);
    if (ok) {
        *path = ns_arena_printf(&game->arena, "%s/%s", folder, ns_path_name(mesh.file.path));
        ok = ns_scratch_write(*path, mesh.file.bytes, mesh.file.size, error);
    }
    ns_arena_free(&scratch);
    return ok;
}

bool ns_game_runner_open(NsGameRunner *game, const NsStudy *study, NsError *error)
{
    const NsArmList *arms = &study->scenario->arms;
    const int count = study->scenario->maps.count * arms->count;
    game->runner = (NsRunner){play, game};
    game->study = study;
    game->meshes = NS_ARENA_NEW(&game->arena, const char *, count);
    game->folder = ns_scratch_folder(&game->arena, NULL, error);
    bool ok = game->folder != NULL;
    if (arms->items[0].runner.path == NULL) {
        return ok && ns_openarena_find(&game->openarena, &game->arena, error) &&
               ns_openarena_prepare(&game->openarena, study, game->folder, error);
    }
    for (int i = 0; i < count && ok; i++) {
        ok = find_mesh(game, i / arms->count, &arms->items[i % arms->count], &game->meshes[i],
                       error);
    }
    return ok;
}

void ns_game_runner_close(NsGameRunner *game)
{
    if (game->folder != NULL) {
        ns_scratch_remove(game->folder);
    }
    ns_arena_free(&game->arena);
    game->folder = NULL;
}

/* Runners with names give the arms, and the first is the baseline. One with no name plays all the
 * rest: those of --arms or of the scenario, or else a single arm called "game". */
#include "sim/study/game/choice.h"

#include <string.h>
#include <unistd.h>

#include "nav/base/hash.h"
#include "sim/study/game/openarena.h"
#include "sim/study/import/log.h"

static const char *const NO_KINDS[] = {NULL};

/* An = that comes after a slash is part of the path. */
static const char *program_in(const char *given)
{
    const size_t length = strcspn(given, "=/");
    return given[length] == '=' ? given + length + 1 : given;
}

static bool is_for_arm(const char *given, const char *arm)
{
    const size_t length = strlen(arm);
    return program_in(given) == given + length + 1 && strncmp(given, arm, length) == 0;
}

/* The one for that arm alone or, for NULL, the one for all the rest. NULL if there is none. */
static const char *given_for(const NsOverrides *overrides, const char *arm)
{
    const char *const *given = overrides->runners;
    while (*given != NULL &&
           !(arm != NULL ? is_for_arm(*given, arm) : program_in(*given) == *given)) {
        given++;
    }
    return *given;
}

static bool has_arm(const NsArmList *arms, const char *name)
{
    bool found = false;
    for (int i = 0; i < arms->count; i++) {
        found |= strcmp(arms->items[i].name, name) == 0;
    }
    return found;
}

/* OpenArena is not told its arm, so a name that nobody knows could only be a slip. */
static bool takes_any_name(const NsOverrides *overrides, const char *name)
{
    const char *for_all = given_for(overrides, NULL);
    return given_for(overrides, name) != NULL ||
           (for_all != NULL && strcmp(for_all, NS_OPENARENA) != 0);
}

static bool add_arm(NsScenario *scenario, const char *name, NsError *error)
{
    NsArm arm;
    if (!ns_arm_find(&scenario->arms, &scenario->settings, name, &arm, error)) {
        arm = (NsArm){.name = ns_arena_printf(&scenario->arena, "%s", name),
                      .settings = scenario->settings};
    }
    return has_arm(&scenario->arms, name) || ns_arms_add(&scenario->arms, arm, error);
}

bool ns_runner_arm_read(NsScenario *scenario, const NsOverrides *overrides, const cJSON *entry)
{
    const char *name =
        cJSON_GetStringValue(cJSON_GetArraySize(entry) == 1 ? ns_json_get(entry, "name") : entry);
    NsError ignored;
    return ns_overrides_have_runners(overrides) && name != NULL && *name != '\0' &&
           takes_any_name(overrides, name) && !has_arm(&scenario->arms, name) &&
           add_arm(scenario, name, &ignored);
}

static bool is_mesh_arm(NsArena *arena, const NsOverrides *overrides, const char *name)
{
    bool found =
        overrides->edits != NULL && overrides->edits[0] != NULL && strcmp(name, NS_EDITED_ARM) == 0;
    for (const char *const *mesh = overrides->meshes; mesh != NULL && *mesh != NULL; mesh++) {
        found |= strcmp(ns_path_stem(arena, *mesh), name) == 0;
    }
    return found;
}

static const char *arm_in(NsArena *arena, const char *given)
{
    const int length = (int)(program_in(given) - given) - 1;
    return length >= 0 ? ns_arena_printf(arena, "%.*s", length, given) : NULL;
}

static bool check_given(NsScenario *scenario, const NsOverrides *overrides, NsError *error)
{
    const bool is_openarena = strcmp(program_in(overrides->runners[0]), NS_OPENARENA) == 0;
    for (const char *const *given = overrides->runners; *given != NULL; given++) {
        const char *arm = arm_in(&scenario->arena, *given);
        const char *fault =
            *program_in(*given) == '\0' || (arm != NULL && *arm == '\0') ? "expected [ARM=]PROGRAM"
            : given_for(overrides, arm) != *given
                ? (arm != NULL
                       ? "that arm has a runner already"
                       : "there is a runner for every arm already; give each as ARM=PROGRAM")
            : is_openarena != (strcmp(program_in(*given), NS_OPENARENA) == 0)
                ? "arms that " NS_OPENARENA " plays cannot be paired with another program's"
                : NULL;
        if (fault != NULL) {
            return NS_FAIL(error, "--runner %s: %s", *given, fault);
        }
    }
    return true;
}

bool ns_runner_arms_add(NsScenario *scenario, const NsOverrides *overrides, NsError *error)
{
    if (!ns_overrides_have_runners(overrides)) {
        return true;
    }
    NsArena *arena = &scenario->arena;
    /* Runners that name none of a scenario's arms take their place, as --arms would. */
    bool keeps_arms = overrides->arms != NULL || given_for(overrides, NULL) != NULL;
    for (int i = 0; i < scenario->arms.count; i++) {
        keeps_arms |= given_for(overrides, scenario->arms.items[i].name) != NULL;
    }
    scenario->arms.count = keeps_arms ? scenario->arms.count : 0;
    bool ok = check_given(scenario, overrides, error) &&
              (scenario->arms.count > 0 || given_for(overrides, NULL) == NULL ||
               add_arm(scenario, NS_TRACE_ARM, error));
    for (const char *const *given = overrides->runners; *given != NULL && ok; given++) {
        const char *name = arm_in(arena, *given);
        ok = name == NULL || is_mesh_arm(arena, overrides, name) || add_arm(scenario, name, error);
    }
    for (const char *rest = overrides->arms; ok && rest != NULL && *(rest += strspn(rest, ", "));
         rest += strcspn(rest, ",")) {
        const char *name = ns_arena_printf(arena, "%.*s", (int)strcspn(rest, ","), rest);
        ok = !takes_any_name(overrides, name) || add_arm(scenario, name, error);
    }
    return ok && (scenario->arms.count > 0 ||
                  NS_FAIL(error, "--runner: the baseline has none; give it one, as ARM=PROGRAM"));
}

static bool can_run(const char *path)
{
    return ns_is_regular_file(path) && access(path, X_OK) == 0;
}

/* As a shell would find it. */
static const char *find_program(NsArena *arena, const char *name, NsError *error)
{
    const char *folders = strchr(name, '/') == NULL ? getenv("PATH") : NULL;
    for (; folders != NULL && *(folders += strspn(folders, ":"));
         folders += strcspn(folders, ":")) {
        const char *path =
            ns_arena_printf(arena, "%.*s/%s", (int)strcspn(folders, ":"), folders, name);
        if (can_run(path)) {
            return path;
        }
    }
    if (strchr(name, '/') != NULL && can_run(name)) {
        return name;
    }
    ns_error_set(
        error, NS_FAULT_INPUT, "%s",
        can_run(name)              ? "it is not on the PATH; put ./ before it"
        : ns_is_regular_file(name) ? "it is not executable; see chmod +x"
        : strchr(name, ' ') != NULL
            ? "there is no such program. No shell starts it, so put any arguments in a script"
            : "there is no such program");
    return NULL;
}

static bool add_to_hash(uint64_t *hash, const char *path, NsError *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NS_FAIL_ERRNO(error, path, "open");
    }
    uint8_t block[1 << 14];
    for (size_t size = 0; (size = fread(block, 1, sizeof block, file)) > 0;) {
        *hash = ns_hash_bytes(*hash, block, size);
    }
    fclose(file);
    return true;
}

static bool find_runner(NsArena *arena, NsArmRunner *runner, NsError *error)
{
    NsOpenArena game;
    if (strcmp(runner->program, NS_OPENARENA) != 0) {
        runner->path = find_program(arena, runner->program, error);
        return runner->path != NULL && add_to_hash(&runner->hash, runner->path, error);
    }
    return ns_openarena_find(&game, arena, error) &&
           add_to_hash(&runner->hash, game.engine, error) &&
           add_to_hash(&runner->hash, game.module, error);
}

bool ns_runner_arms_assign(NsScenario *scenario, const NsOverrides *overrides, NsError *error)
{
    NsArena *arena = &scenario->arena;
    for (const char *const *given = overrides->runners; *given != NULL; given++) {
        const char *name = arm_in(arena, *given);
        if (name != NULL && !has_arm(&scenario->arms, name)) {
            return NS_FAIL(error, "--runner %s: --arms leaves that arm out", *given);
        }
    }
    for (int i = 0; i < scenario->arms.count; i++) {
        NsArm *arm = &scenario->arms.items[i];
        const char *own = given_for(overrides, arm->name);
        const char *given =
            own != NULL ? own
            : given_for(overrides, NULL) != NULL || !is_mesh_arm(arena, overrides, arm->name)
                ? given_for(overrides, NULL)
                : given_for(overrides, scenario->arms.items[0].name);
        if (given == NULL) {
            return NS_FAIL(error,
                           "--runner: the arm %s has none, and simulated matches are no pairs for "
                           "a game's. Add --runner %s=PROGRAM, or leave it out with --arms",
                           arm->name, arm->name);
        }
        arm->runner = (NsArmRunner){.program = ns_arena_printf(arena, "%s", program_in(given))};
        if (!find_runner(arena, &arm->runner, error)) {
            return NS_FAIL_WITHIN(error, "--runner %s", given);
        }
        arm->runner.knows_arm = own != NULL || arm->runner.path == NULL;
    }
    scenario->logged_kinds = scenario->arms.items[0].runner.path == NULL
                                 ? ns_openarena_kinds(&scenario->settings)
                             : overrides->logged != NULL ? overrides->logged
                                                         : NO_KINDS;
    return scenario->drill == NULL ||
           NS_FAIL(error, "%s: drill: only the simulator can set one up, and no runner",
                   scenario->path);
}

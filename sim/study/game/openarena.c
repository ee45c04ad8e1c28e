/* The bots are of eight characters, with chat off. The game chooses their spawns, so a spawn's
 * number only changes the seed. A stall's cause is what the bot's own movement reported. Lava,
 * slime, a landing, a hurt volume and a kill trigger are fall deaths, even after a push. Being
 * crushed or drowned is another death, and a telefrag is a kill. */
#include "sim/study/game/openarena.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nav/formats/format.h"
#include "nav/formats/quake3/aas.h"
#include "nav/formats/quake3/pk3.h"
#include "sim/core/mode.h"
#include "sim/study/arm_meshes.h"
#include "sim/study/game/scratch.h"

static const uint8_t PROBE[] = {
#include "openarena_probe.inc"
};

/* No archive has a map of this name, so the game can only load the files that we give it. */
#define MAP "navsweep"

static const char *const CHARACTERS[] = {"Sarge",    "Grism",  "Major",  "Kyonshi",
                                         "Gargoyle", "Merman", "Sergei", "Penguin"};

/* Bots join one after another, or they would spawn on top of each other, and the server would drop
 * some for the flood of messages. Each frame counts as two waits. */
enum { SKILL = 4, JOIN_INTERVAL_MS = 250, WAIT_MS = 25 };

/* The game runs out of memory for the 26th, and a map takes some of that. */
enum { BOTS_MAX = 24 };

/* It opens no socket. Without timedemo, the frame before the map loads would sleep. */
static const char *const AT_START[][2] = {
    {"com_basegame", "baseoa"}, {"fs_homepath", "."}, {"dedicated", "1"}, {"net_enabled", "0"},
    {"vm_game", "0"},           {"sv_pure", "0"},     {"ttycon", "0"},    {"timedemo", "1"}};

/* A server whose map does not load would wait for ever. The probe empties unless_loaded. */
static const char SCRIPT[] =
    "set g_gametype 0; set fraglimit 0; set timelimit 0; set g_doWarmup 0; set g_log \"\"\n"
    "set sv_fps 20; set bot_enable 1; set bot_minplayers 0; set bot_nochat 1\n"
    "set bot_rocketjump 0; set unless_loaded quit\n"
    "devmap " MAP "\n"
    "vstr unless_loaded\n"
    "set fixedtime 50; set timedemo 1\n";

bool ns_openarena_find(NsOpenArena *game, NsArena *arena, NsError *error)
{
    const char *root = getenv("NAVSWEEP_OPENARENA_ROOT");
    char *absolute = root != NULL ? realpath(root, NULL) : NULL;
    root = absolute != NULL ? ns_arena_keep(arena, absolute) : root != NULL ? root : "";
    *game = (NsOpenArena){.engine = ns_arena_printf(arena, "%s/usr/lib/ioquake3/ioq3ded", root),
                          .base = ns_arena_printf(arena, "%s/usr/lib/openarena-server", root)};
    const NsTextList modules = ns_list_folder(
        arena, ns_arena_printf(arena, "%s/baseoa/", game->base), ns_name_fits, "qagame*.so");
    game->module = modules.count > 0 ? modules.items[0] : NULL;
    return (game->module != NULL && ns_is_regular_file(game->engine)) ||
           NS_FAIL(error,
                   "the game is not installed, as there is no %s. Install Debian's package: sudo "
                   "apt-get install openarena-server",
                   game->module == NULL ? game->base : game->engine);
}

static bool fights(const NsSettings *settings)
{
    return strcmp(ns_mode_of(settings)->module.name, "dm") == 0;
}

const char *const *ns_openarena_kinds(const NsSettings *settings)
{
    static const char *const KINDS[] = {"kill", "fall_death", "death", "item", NULL};
    return fights(settings) ? KINDS : KINDS + 1;
}

/* The game would play such an arm just as it plays the baseline, and show no difference. */
static bool check_arms(const NsScenario *scenario, NsError *error)
{
    const NsArm *baseline = &scenario->arms.items[0];
    for (const NsArm *arm = baseline + 1; arm < baseline + scenario->arms.count; arm++) {
        for (int i = 0; ns_setting_at(i) != NULL; i++) {
            if (i != NS_SET_RESEED && arm->settings.values[i] != baseline->settings.values[i]) {
                return NS_FAIL(error,
                               "the arms %s and %s differ in %s, which is a setting of the "
                               "simulator. The game's arms can differ in their mesh, or in reseed",
                               baseline->name, arm->name, ns_setting_at(i)->key);
            }
        }
    }
    return true;
}

static bool check_scenario(const NsStudy *study, NsError *error)
{
    const NsScenario *scenario = study->scenario;
    const double *settings = scenario->settings.values;
    const char *mode = ns_mode_of(&scenario->settings)->module.name;
    if (!fights(&scenario->settings) && strcmp(mode, "items") != 0) {
        return NS_FAIL(error, "the game cannot play %s; give --set mode=items, or dm", mode);
    }
    if (settings[NS_SET_BOTS] > BOTS_MAX) {
        return NS_FAIL(error, "bots: the game has room for %d; give --set bots=N", BOTS_MAX);
    }
    if (settings[NS_SET_SECONDS] * 1000 < (settings[NS_SET_BOTS] + 8) * JOIN_INTERVAL_MS) {
        return NS_FAIL(error, "seconds: %g bots take longer than that to join",
                       settings[NS_SET_BOTS]);
    }
    for (int i = 0; i < scenario->maps.count; i++) {
        const NsStage *stage = &study->stages[i];
        const char *extra = settings[NS_SET_SHOVE_RATE] > 0              ? "shoves"
                            : stage->props.count > stage->scattered_from ? "scattered props"
                            : scenario->maps.items[i].source.overlay     ? "overlay"
                                                                         : NULL;
        if (extra != NULL) {
            return NS_FAIL(error, "%s: the game has no %s", study->maps[i].name, extra);
        }
    }
    return check_arms(scenario, error);
}

static const char *copy_of(NsArena *arena, const NsOpenArena *game, int map, int mesh)
{
    return mesh < 0 ? ns_arena_printf(arena, "%s/%d.bsp", game->folder, map)
                    : ns_arena_printf(arena, "%s/%d-%d.aas", game->folder, map, mesh);
}

static bool copy_map(const NsOpenArena *game, const NsStudy *study, int index, NsArena *arena,
                     NsError *error)
{
    const NsMap *map = &study->maps[index];
    const NsArmList *arms = &study->scenario->arms;
    NsMapFile bsp;
    if (map->geometry_path == NULL || !ns_map_file_open(arena, map->geometry_path, &bsp, error) ||
        bsp.format != &NS_FORMAT_QUAKE3_BSP) {
        return NS_FAIL(error, "%s: the game needs a Quake III .bsp, alone or in a .pk3", map->path);
    }
    const uint32_t checksum = ns_quake3_checksum(&bsp.file);
    bool ok =
        ns_scratch_write(copy_of(arena, game, index, -1), bsp.file.bytes, bsp.file.size, error);
    for (int arm = 0; arm < arms->count && ok; arm++) {
        NsMapFile aas;
        if (!ns_arm_mesh_open(arena, study->scenario, index, map, &arms->items[arm], &aas, error)) {
            return false;
        }
        if (aas.format != &NS_FORMAT_QUAKE3_AAS) {
            return NS_FAIL(error, "%s: the game's bots need an .aas, and the arm %s has none",
                           map->path, arms->items[arm].name);
        }
        if (ns_aas_checksum(&aas.file) != checksum) {
            return NS_FAIL(error, "%s: was made for another build of %s, so the game refuses it",
                           aas.file.path, bsp.file.path);
        }
        ok = ns_scratch_write(copy_of(arena, game, index, study->meshes[index * arms->count + arm]),
                              aas.file.bytes, aas.file.size, error);
    }
    return ok;
}

bool ns_openarena_prepare(NsOpenArena *game, const NsStudy *study, const char *folder,
                          NsError *error)
{
    game->folder = folder;
    NsArena arena = {0};
    bool ok = ns_scratch_write(ns_arena_printf(&arena, "%s/probe.so", folder), PROBE, sizeof PROBE,
                               error);
    for (int i = 0; i < study->scenario->maps.count && ok; i++) {
        ok = copy_map(game, study, i, &arena, error);
        ns_arena_free(&arena);
    }
    ns_arena_free(&arena);
    return (ok && check_scenario(study, error)) || NS_FAIL_WITHIN(error, "--runner openarena");
}

static bool write_script(const NsStudyMatch *match, const char *path, NsArena *arena,
                         NsError *error)
{
    const int bots = (int)match->spec.settings->values[NS_SET_BOTS];
    const char *script =
        ns_arena_printf(arena, "set sv_maxclients %d\n%s", bots < 16 ? 16 : bots, SCRIPT);
    for (int i = 0; i < bots; i++) {
        script =
            ns_arena_printf(arena, "%saddbot %s %d; wait %d\n", script,
                            CHARACTERS[(match->spec.seed + (uint64_t)i) % NS_COUNT_OF(CHARACTERS)],
                            SKILL, JOIN_INTERVAL_MS / WAIT_MS);
    }
    return ns_scratch_write(path, script, strlen(script), error);
}

static bool link_file(const char *target, const char *path, NsError *error)
{
    return symlink(target, path) == 0 || NS_FAIL_ERRNO(error, path, "write");
}

static const char *const *arguments_for(const NsOpenArena *game, NsArena *arena)
{
    const char **arguments = NS_ARENA_NEW(arena, const char *, 3 * NS_COUNT_OF(AT_START) + 7);
    const char **next = arguments;
    *next++ = game->engine;
    for (int i = 0; i <= NS_COUNT_OF(AT_START); i++) {
        *next++ = "+set";
        *next++ = i < NS_COUNT_OF(AT_START) ? AT_START[i][0] : "fs_basepath";
        *next++ = i < NS_COUNT_OF(AT_START) ? AT_START[i][1] : "base";
    }
    *next++ = "+exec";
    *next = "match.cfg";
    return arguments;
}

/* The server is given only relative paths, as it splits its arguments at spaces and plus signs,
 * and so does the loader. */
bool ns_openarena_set_up(const NsOpenArena *game, const NsStudyMatch *match, const char *home,
                         const char *log, NsArena *arena, NsProcess *process, NsError *error)
{
    const NsSettings *settings = match->spec.settings;
    const char *mod = ns_arena_printf(arena, "%s/baseoa", home);
    const char *maps = ns_arena_printf(arena, "%s/maps", mod);
    const char *module = ns_path_name(game->module);
    const char *const environment[] = {
        "HOME=.",
        ns_arena_printf(arena, "LD_PRELOAD=./baseoa/%s", module),
        ns_arena_printf(arena, "NAVSWEEP_MODULE=%s", game->module),
        ns_arena_printf(arena, "NAVSWEEP_LOG=%s", log),
        ns_arena_printf(arena, "NAVSWEEP_SEED=%d", (int)(match->spec.seed & INT32_MAX)),
        ns_arena_printf(arena, "NAVSWEEP_BOTS=%d", (int)settings->values[NS_SET_BOTS]),
        ns_arena_printf(arena, "NAVSWEEP_MS=%d", (int)(settings->values[NS_SET_SECONDS] * 1000)),
        ns_arena_printf(arena, "NAVSWEEP_FIGHT=%d", fights(settings)),
        NULL};
    process->environment =
        memcpy(ns_arena_allocate(arena, 1, sizeof environment), environment, sizeof environment);
    process->arguments = arguments_for(game, arena);
    process->folder = home;
    return ((mkdir(mod, 0700) == 0 && mkdir(maps, 0700) == 0) ||
            NS_FAIL_ERRNO(error, mod, "write")) &&
           link_file(game->base, ns_arena_printf(arena, "%s/base", home), error) &&
           link_file(ns_arena_printf(arena, "%s/probe.so", game->folder),
                     ns_arena_printf(arena, "%s/%s", mod, module), error) &&
           link_file(copy_of(arena, game, match->map, -1),
                     ns_arena_printf(arena, "%s/" MAP ".bsp", maps), error) &&
           link_file(copy_of(arena, game, match->map, match->spec.mesh),
                     ns_arena_printf(arena, "%s/" MAP ".aas", maps), error) &&
           write_script(match, ns_arena_printf(arena, "%s/match.cfg", mod), arena, error);
}

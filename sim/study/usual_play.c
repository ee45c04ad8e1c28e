#include "sim/study/usual_play.h"

#include <stdlib.h>
#include <string.h>

#include "nav/base/names.h"
#include "nav/formats/map_files.h"
#include "sim/core/adjustments.h"
#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/registry/parts.h"
#include "sim/registry/plugin/plugins.h"

static const NsUsualPlay MASTER = {.arms = NS_NAMES("master", "re-check", "detour-condition")};

static const NsUsualPlay QUAKE3 = {.follower = "quake3",
                                   .body = "quake3",
                                   .arms = NS_NAMES("quake3"),
                                   .parts = NS_NAMES("quake3")};

static const NsUsualPlay QUAKE3_ITEMS = {.mode = "items",
                                         .follower = "quake3",
                                         .body = "quake3",
                                         .arms = NS_NAMES("quake3"),
                                         .parts = NS_NAMES("quake3"),
                                         .gates_own_mode = true};

static const NsUsualPlay ENGINE = {
    .mode = "trips",
    .bots = "4",
    .follower = "detour-corridor",
    .body = "cylinder",
    .arms = NS_NAMES("detour-corridor", "godot"),
    .parts = NS_NAMES("detour-corridor", "detour-crowd", "godot", "cylinder", "disc", "walker"),
    .shoves_are_bumps = true,
    .is_for_own_mode = true};

/* The settings that change a profile and also matter to those parts. */
static const char *const ENGINES_FIGURES[] = {"physics.gravity_u_per_s2",
                                              "physics.step_u",
                                              "physics.think_s",
                                              "physics.acceleration_per_s",
                                              "physics.air_acceleration_per_s",
                                              NULL};

static const NsFollower *follower_named(const char *name)
{
    int index = 0;
    while (strcmp(ns_follower_at(index)->module.name, name) != 0) {
        index++;
    }
    return ns_follower_at(index);
}

/* Which followers, bodies and rules a scenario chooses or tunes. */
typedef struct Mentions {
    NsTextList parts;
    bool has_masters_rule, has_any_rule;
    bool has_players_figure; /* such as friction or the view, which an engine's bots lack */
} Mentions;

static bool has_key(const NsModule *module, const char *key)
{
    bool has = false;
    for (int i = 0; i < module->setting_count; i++) {
        has |= strcmp(module->settings[i].key, key) == 0;
    }
    return has;
}

/* `value` is NULL unless it is text. */
static void note_setting(Mentions *mentions, const char *key, const char *value)
{
    if (strcmp(key, "follower") == 0 || strcmp(key, "body.kind") == 0) {
        NS_PUSH(mentions->parts, value != NULL ? value : "");
    }
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        if (has_key(&ns_follower_at(i)->module, key)) {
            NS_PUSH(mentions->parts, ns_follower_at(i)->module.name);
        }
    }
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        if (has_key(&ns_body_kind_at(i)->module, key)) {
            NS_PUSH(mentions->parts, ns_body_kind_at(i)->module.name);
        }
    }
    mentions->has_players_figure |=
        has_key(&NS_ADJUSTMENTS, key) && ns_name_index(ENGINES_FIGURES, key) < 0;
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        const bool is_its = has_key(&ns_rule_at(i)->module, key);
        mentions->has_any_rule |= is_its;
        mentions->has_masters_rule |= is_its && !ns_rule_at(i)->suits_any;
    }
}

/* One that sets nothing is master. */
static void note_arm_name(Mentions *mentions, const char *name, size_t length)
{
    for (int i = 0; ns_arm_preset_at(i) != NULL; i++) {
        const NsArmPreset *preset = ns_arm_preset_at(i);
        if (strlen(preset->name) == length && strncmp(preset->name, name, length) == 0) {
            const NsAssignment first =
                preset->set[0].key != NULL ? preset->set[0] : (NsAssignment){"follower", "master"};
            note_setting(mentions, first.key, first.value);
        }
    }
}

static void note_arm(Mentions *mentions, const cJSON *arm)
{
    const cJSON *from = ns_json_get(arm, "from");
    const char *name = cJSON_GetStringValue(cJSON_IsString(arm) ? arm
                                            : from != NULL      ? from
                                                                : ns_json_get(arm, "name"));
    const cJSON *set = ns_json_get(arm, "set");
    if (name != NULL) {
        note_arm_name(mentions, name, strlen(name));
    }
    for (const cJSON *field = cJSON_IsObject(set) ? set->child : NULL; field != NULL;
         field = field->next) {
        note_setting(mentions, field->string, cJSON_GetStringValue(field));
    }
}

/* The caller frees the list. */
static Mentions mentions_in(const NsSettings *shared, NsNamedArms named)
{
    Mentions mentions = {0};
    /* Where no arms are named, each plug-in is one. */
    for (int i = 0; named.entries == NULL && named.names == NULL && ns_plugin_at(i) != NULL; i++) {
        note_arm_name(&mentions, ns_plugin_at(i)->label, strlen(ns_plugin_at(i)->label));
    }
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        const NsSetting *setting = ns_setting_at(i);
        if (shared->given[i]) {
            note_setting(&mentions, setting->key,
                         setting->choice != NULL ? setting->choice((int)shared->values[i]) : NULL);
        }
    }
    for (const cJSON *arm = cJSON_GetArrayItem(named.entries, 0); arm != NULL; arm = arm->next) {
        note_arm(&mentions, arm);
    }
    for (const char *rest = named.names; rest != NULL && *(rest += strspn(rest, ", ")) != '\0';
         rest += strcspn(rest, ",")) {
        note_arm_name(&mentions, rest, strcspn(rest, ","));
    }
    return mentions;
}

static bool speaks_of_others(const NsUsualPlay *usual, const NsSettings *shared, NsNamedArms named)
{
    const Mentions mentions = mentions_in(shared, named);
    bool speaks = mentions.has_masters_rule || (mentions.has_players_figure && usual == &ENGINE) ||
                  (mentions.has_any_rule && !follower_named(usual->follower)->runs_rules);
    for (int i = 0; i < mentions.parts.count; i++) {
        speaks |= ns_name_index(usual->parts, mentions.parts.items[i]) < 0;
    }
    free(mentions.parts.items);
    return speaks;
}

static bool speaks_of_engines(const NsSettings *shared, NsNamedArms named)
{
    const Mentions mentions = mentions_in(shared, named);
    bool speaks = false;
    for (int i = 0; i < mentions.parts.count; i++) {
        speaks |= ns_name_index(NS_NAMES("godot", "cylinder"), mentions.parts.items[i]) >= 0;
    }
    free(mentions.parts.items);
    return speaks;
}

/* Each suits Detour's bots better than the last. */
typedef enum Level { NO_LEVEL, RECAST_DEMO_FILES, ENGINE_FILES } Level;

static Level level_of(const NsMapSource *source)
{
    NsError ignored;
    NsMapFiles opened;
    const NsFormat *format =
        ns_map_files_open(&opened, source, false, &ignored) ? ns_map_files_leader(&opened) : NULL;
    ns_arena_free(&opened.files);
    return format == NULL || strcmp(format->profile, NS_FORMAT_OBJ.profile) != 0 ? NO_LEVEL
           : format == &NS_FORMAT_OBJ || format == &NS_FORMAT_GSET || format == &NS_FORMAT_DETOUR
               ? RECAST_DEMO_FILES
               : ENGINE_FILES;
}

/* RecastDemo's files serve any game, so there another follower asks for master's game,
 * unless an engine's agent or parts are spoken of too. So does a profile in a game's own units. */
static bool is_for_engine(const NsScenario *scenario, NsNamedArms named)
{
    const NsSettings *shared = &scenario->settings;
    const NsAgent *agent = &scenario->game.classes[0].agent;
    Level least = agent->unit_u != 1.0f && !scenario->is_stored ? ENGINE_FILES : NO_LEVEL;
    for (int i = 0; i < scenario->maps.count && least != NO_LEVEL; i++) {
        const Level own = level_of(&scenario->maps.items[i].source);
        least = own < least ? own : least;
    }
    return least == ENGINE_FILES ||
           (least == RECAST_DEMO_FILES && (agent->fits_bake || speaks_of_engines(shared, named) ||
                                           !speaks_of_others(&ENGINE, shared, named)));
}

/* The least that all the maps have. It is slow to find, so is not looked for if it cannot matter.
 */
static NsAasUse aas_use_of(const NsScenario *scenario)
{
    const bool *given = scenario->settings.given;
    NsAasUse least = !given[NS_SET_MODE] || !given[NS_SET_FOLLOWER] ? NS_AAS_WITH_ITEMS : NS_NO_AAS;
    for (int i = 0; i < scenario->maps.count && least != NS_NO_AAS; i++) {
        const NsAasUse own = ns_map_aas_use(&scenario->maps.items[i].source);
        least = own < least ? own : least;
    }
    return least;
}

const NsUsualPlay *ns_usual_play(const NsScenario *scenario, NsNamedArms named)
{
    if (is_for_engine(scenario, named)) {
        return &ENGINE;
    }
    const NsAasUse aas = aas_use_of(scenario);
    return aas == NS_AAS_WITH_ITEMS ? &QUAKE3_ITEMS : aas == NS_NO_AAS ? &MASTER : &QUAKE3;
}

static void assume(NsSettings *shared, const char *key, const char *value)
{
    if (value != NULL) {
        ns_settings_assume(shared, (NsAssignment){key, value});
    }
}

/* Arms share their settings over all the maps, so it holds only if those agree. */
static void assume_path_distance(NsScenario *scenario)
{
    static const float LEAST_M = 0.001f;
    static const float MOST_M = 100;
    float common_m = -1;
    for (int i = 0; i < scenario->maps.count; i++) {
        const float own_m = ns_map_agent_sizes(&scenario->maps.items[i].source).path_distance_m;
        common_m = i == 0 || own_m == common_m ? own_m : -1;
    }
    if (common_m >= 0) {
        assume(
            &scenario->settings, "godot.path_desired_distance_m",
            ns_arena_printf(&scenario->arena, "%g", (double)ns_clamp(common_m, LEAST_M, MOST_M)));
    }
}

const char *const *ns_usual_play_assume(const NsUsualPlay *usual, NsScenario *scenario,
                                        NsNamedArms named)
{
    NsSettings *shared = &scenario->settings;
    assume(shared, "mode", usual->mode);
    const NsMode *mode = ns_mode_of(shared);
    if (usual->is_for_own_mode && strcmp(mode->module.name, usual->mode) != 0) {
        usual = &MASTER;
    }
    assume(shared, "bots", usual->bots);
    if (usual->shoves_are_bumps) {
        assume(shared, "shoves.speed_u_per_s",
               ns_arena_printf(&scenario->arena, "%.0f",
                               (double)scenario->game.classes[0].normal_u_per_s));
    }
    if (usual == &ENGINE) {
        assume_path_distance(scenario);
    }
    if (usual->follower != NULL && mode->usual_arms == NULL &&
        !speaks_of_others(usual, shared, named)) {
        assume(shared, "follower", usual->follower);
        assume(shared, "body.kind", usual->body);
    }
    const NsFollower *follower = ns_follower_at((int)shared->values[NS_SET_FOLLOWER]);
    if (follower == &NS_FOLLOWER_QUAKE3) {
        assume(shared, "body.kind", QUAKE3.body);
        usual = &QUAKE3;
    }
    if (mode->usual_arms != NULL) {
        return mode->usual_arms;
    }
    return usual->follower == NULL || follower == follower_named(usual->follower) ? usual->arms
                                                                                  : MASTER.arms;
}

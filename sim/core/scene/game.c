#include "sim/core/scene/game.h"

#include <stddef.h>

enum { FIELDS_MAX = 48, OPTIONAL_MAX = 15 };

/* Every field is required. The ranges keep a match well defined. */
typedef struct Field {
    const char *key;
    size_t offset;
    float low, high;
    bool whole;
} Field;

#define OWN(key, low, high)                                                                        \
    {                                                                                              \
#key, offsetof(NsProfile, key), low, high, false                                           \
    }
/* NOLINTBEGIN(bugprone-macro-parentheses): a member designator takes none */
#define OF(part, key, low, high)                                                                   \
    {                                                                                              \
#key, offsetof(NsProfile, part.key), low, high, false                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define WHOLE(key, member, low, high)                                                              \
    {                                                                                              \
        key, offsetof(NsProfile, member), low, high, true                                          \
    }

/* With slower thinks a bot overshoots every path point. */
enum { THINK_MAX_US = 250000 };

static const NsHead SOURCE_HEAD = {.turn_degrees_per_s = 1000,
                                   .steady_degrees_per_s = 100,
                                   .settle_s = 0.3f,
                                   .pause_after_degrees = 100,
                                   .pause_s = 0.3f};

static const Field PHYSICS[] = {OWN(tick_s, 0.005f, 0.05f),
                                WHOLE("think_ticks", think_ticks, 1, 30),
                                OWN(freeze_s, 0, 600),
                                OWN(respawn_s, 0, 600),
                                OWN(gravity_u_per_s2, 50, 10000),
                                OWN(friction_per_s, 0, 20),
                                OWN(stop_speed_u_per_s, 0, 1000),
                                OWN(acceleration_per_s, 0.01f, 100),
                                OWN(air_wish_max_u_per_s, 0, 1000),
                                OWN(backward_factor, 0.1f, 1),
                                OWN(crouch_factor, 0.1f, 1),
                                OWN(speed_floor_u_per_s, 0, 1000),
                                OWN(ladder_speed_u_per_s, 10, 1000),
                                OWN(safe_landing_u_per_s, 0, 100000),
                                OWN(landing_damage_s_per_u, 0, 10),
                                OF(agent, half_width_u, 3, 128),
                                OF(agent, step_u, 1, 96),
                                OF(agent, death_drop_u, 0, 65536),
                                OF(agent, ground_normal_z_min, 0.1f, 1),
                                OWN(jump_slow_per_s, 0, 10),
                                OWN(jump_slow_floor_u_per_s, 0, 1000),
                                OWN(mass_kg, 1, 10000),
                                OWN(pushable_kg, 0, 1e6f),
                                OWN(ghost_speed_factor, 0.1f, 2),
                                OWN(damage_scale, 0, 100),
                                {0}};

static const Field CLASS[] = {OF(agent, height_u, 9, 384),   OF(agent, crouch_height_u, 9, 384),
                              OF(agent, max_jump_u, 1, 384), OWN(eye_u, 1, 384),
                              OWN(crouch_eye_u, 1, 384),     OWN(jump_u_per_s, 0, 2000),
                              OWN(air_crouch_lift_u, 0, 64), OWN(jump_slow_s, 0, 10),
                              OWN(normal_u_per_s, 10, 2000), OWN(sprint_u_per_s, 10, 2000),
                              OWN(run_u_per_s, 10, 2000),    OWN(sprint_s, 0, 86400),
                              OWN(health, 1, 1e6f),          {0}};

static const Field WEAPON[] = {WHOLE("tier", weapon.tier, 0, NS_TIER_COUNT - 1),
                               OF(weapon, damage, 0, 1e6f),
                               WHOLE("pellets", weapon.pellets, 1, 64),
                               OF(weapon, shot_s, 0.01f, 60),
                               WHOLE("clip", weapon.clip, 1, 10000),
                               OF(weapon, reload_s, 0, 60),
                               OF(weapon, speed_factor, 0.1f, 2),
                               OF(weapon, range_factor, 0.01f, 100),
                               OF(weapon, exposure_cost, 0, 1e4f),
                               OF(weapon, seclusion_cost, 0, 1e6f),
                               {0}};

/* Each part's own function reads its optional keys. */
static const struct {
    const Field *fields;
    const char *optional[OPTIONAL_MAX + 1];
} PARTS[] = {
    [NS_GAME_PHYSICS] = {PHYSICS,
                         {"air_acceleration_per_s", "analog_moves", "steps_in_air", "crouch_jumps",
                          "landing_damage", "hard_landing_u_per_s", "hard_landing_damage",
                          "source_movement", "ghost_air_friction_per_s"}},
    [NS_GAME_CLASS] = {CLASS,
                       {"leaps", "air_friction_per_s", "drowning_damage", "drowning_step",
                        "drowning_max"}},
    [NS_GAME_WEAPON] = {WEAPON, {"kind"}}};

/* Returns the key of the first that is missing, or NULL. */
static const char *read_given_fields(NsJson *json, const cJSON *object, NsGamePart part,
                                     NsProfile *profile)
{
    const Field *fields = PARTS[part].fields;
    const char *keys[FIELDS_MAX + 2] = {"name"};
    int count = 1;
    for (int i = 0; fields[i].key != NULL; i++) {
        keys[count++] = fields[i].key;
    }
    for (int i = 0; PARTS[part].optional[i] != NULL; i++) {
        keys[count++] = PARTS[part].optional[i];
    }
    ns_json_object(json, object, keys);
    const char *missing = NULL;
    for (const Field *field = fields; field->key != NULL; field++) {
        const cJSON *value = ns_json_get(object, field->key);
        void *member = (char *)profile + field->offset;
        missing = missing == NULL && value == NULL ? field->key : missing;
        if (field->whole) {
            *(int *)member =
                ns_json_integer(json, value, (int)field->low, (int)field->high, (int)field->low);
        } else {
            *(float *)member = ns_json_number(json, value, field->low, field->high, field->low);
        }
    }
    return missing;
}

bool ns_game_check_part(NsJson *json, const cJSON *object, NsGamePart part)
{
    NsProfile unused;
    return read_given_fields(json, object, part, &unused) == NULL;
}

static void read_fields(NsJson *json, const cJSON *object, NsGamePart part, NsProfile *profile)
{
    const char *missing = read_given_fields(json, object, part, profile);
    if (missing != NULL) {
        ns_json_require(json, object, missing);
    }
}

static void read_physics(NsJson *json, const cJSON *object, NsProfile *profile)
{
    read_fields(json, object, NS_GAME_PHYSICS, profile);
    profile->air_acceleration_per_s =
        ns_json_number(json, ns_json_get(object, "air_acceleration_per_s"), 0.01f, 100,
                       profile->acceleration_per_s);
    profile->analog_moves = ns_json_bool(json, ns_json_get(object, "analog_moves"), false);
    profile->steps_in_air = ns_json_bool(json, ns_json_get(object, "steps_in_air"), false);
    profile->crouch_jumps = ns_json_bool(json, ns_json_get(object, "crouch_jumps"), true);
    profile->source_movement = ns_json_bool(json, ns_json_get(object, "source_movement"), false);
    profile->ghost_air_friction_per_s =
        ns_json_number(json, ns_json_get(object, "ghost_air_friction_per_s"), 0, 20, 0);
    profile->landing_damage =
        ns_json_number(json, ns_json_get(object, "landing_damage"), 0, 1e6f, 0);
    profile->hard_landing_u_per_s =
        ns_json_number(json, ns_json_get(object, "hard_landing_u_per_s"), 0, 100000, INFINITY);
    profile->hard_landing_damage = ns_json_number(json, ns_json_get(object, "hard_landing_damage"),
                                                  0, 1e6f, profile->landing_damage);
}

static void read_class(NsJson *json, const cJSON *object, NsProfile *profile)
{
    read_fields(json, object, NS_GAME_CLASS, profile);
    profile->leaps = ns_json_bool(json, ns_json_get(object, "leaps"), false);
    profile->air_friction_per_s =
        ns_json_number(json, ns_json_get(object, "air_friction_per_s"), 0, 20, 0);
    profile->drowning_damage =
        ns_json_number(json, ns_json_get(object, "drowning_damage"), 0, 1e6f, 4);
    profile->drowning_step = ns_json_number(json, ns_json_get(object, "drowning_step"), 0, 1e6f, 2);
    profile->drowning_max = ns_json_number(json, ns_json_get(object, "drowning_max"), 0, 1e6f, 15);
    const NsAgent *agent = &profile->agent;
    if (agent->crouch_height_u <= agent->step_u || agent->crouch_height_u > agent->height_u ||
        agent->max_jump_u <= agent->step_u) {
        ns_json_fail(json, object,
                     "crouch_height_u and max_jump_u must be over step_u, and height_u no less "
                     "than crouch_height_u");
    }
    if (profile->eye_u > agent->height_u || profile->crouch_eye_u > agent->crouch_height_u) {
        ns_json_fail(json, object, "eye_u and crouch_eye_u must be within the hull's heights");
    }
}

static void read_weapon(NsJson *json, const cJSON *object, NsProfile *profile)
{
    read_fields(json, object, NS_GAME_WEAPON, profile);
    profile->weapon.kind = (NsWeaponKind)ns_json_choice(
        json, ns_json_get(object, "kind"),
        NS_NAMES("rifle", "pistol", "shotgun", "battle_rifle", "scoped"), NS_WEAPON_RIFLE);
}

static const cJSON *read_list(NsJson *json, const cJSON *object, const char *key, int limit,
                              int *count)
{
    const cJSON *list = ns_json_array(json, ns_json_require(json, object, key));
    *count = cJSON_GetArraySize(list);
    if (*count < 1 || *count > limit) {
        ns_json_fail(json, list, "expected 1 to %d entries", limit);
        *count = 0;
    }
    return list;
}

void ns_game_read(NsGame *game, NsJson *json, const cJSON *object)
{
    *game = (NsGame){0};
    /* Only checked here: spots reads it from the stored scenario. */
    ns_json_choice(json, ns_json_get(object, "console"), NS_NAMES("source", "quake3"), 0);
    /* Likewise: reports read the tiers' names. */
    const cJSON *tiers = ns_json_array(json, ns_json_get(object, "tiers"));
    for (const cJSON *name = cJSON_GetArrayItem(tiers, 0); name != NULL; name = name->next) {
        ns_json_text(json, name, "");
    }
    NsProfile base = {.head = SOURCE_HEAD};
    base.agent.unit_u = ns_json_number(json, ns_json_get(object, "unit_u"), 0.001f, 10000, 1);
    base.agent.fits_bake = ns_json_bool(json, ns_json_get(object, "fit_bake"), false);
    const cJSON *physics = ns_json_require(json, object, "physics");
    read_physics(json, physics, &base);
    base.tick_us = (int)lroundf(base.tick_s * 1e6f);
    const int think_us = base.tick_us * base.think_ticks;
    if (think_us < NS_THINK_MIN_US || think_us > THINK_MAX_US) {
        ns_json_fail(json, physics, "a think, tick_s times think_ticks, must last %g to %g s",
                     NS_THINK_MIN_US / 1e6, THINK_MAX_US / 1e6);
    }
    const cJSON *weapons = read_list(json, object, "weapons", NS_WEAPONS_MAX, &game->weapon_count);
    for (int i = 0; i < game->weapon_count; i++) {
        read_weapon(json, cJSON_GetArrayItem(weapons, i), &base);
        game->weapons[i] = base.weapon;
        if (i == 0 ? base.weapon.tier > 0 : base.weapon.tier < game->weapons[i - 1].tier) {
            ns_json_fail(json, cJSON_GetArrayItem(weapons, i), "weapons go by rising tier, from 0");
        }
    }
    base.weapon = game->weapons[0];
    const cJSON *classes = read_list(json, object, "classes", NS_CLASSES_MAX, &game->class_count);
    for (int i = 0; i < game->class_count; i++) {
        game->classes[i] = base;
        read_class(json, cJSON_GetArrayItem(classes, i), &game->classes[i]);
    }
    const cJSON *juggernaut = ns_json_get(object, "juggernaut");
    game->has_juggernaut = ns_json_object(json, juggernaut, NS_NAMES("class", "weapon"));
    if (game->has_juggernaut) {
        game->juggernaut = base;
        read_class(json, ns_json_require(json, juggernaut, "class"), &game->juggernaut);
        read_weapon(json, ns_json_require(json, juggernaut, "weapon"), &game->juggernaut);
    }
}

NsAgent ns_game_map_agent(const NsGame *game)
{
    NsAgent agent = game->classes[0].agent;
    for (int i = 1; i < game->class_count; i++) {
        agent.max_jump_u = ns_max(agent.max_jump_u, game->classes[i].agent.max_jump_u);
    }
    return agent;
}

void ns_profile_include(NsProfile *common, const NsProfile *other)
{
    NsAgent *agent = &common->agent;
    agent->height_u = ns_max(agent->height_u, other->agent.height_u);
    agent->crouch_height_u = ns_max(agent->crouch_height_u, other->agent.crouch_height_u);
    agent->max_jump_u = ns_min(agent->max_jump_u, other->agent.max_jump_u);
}

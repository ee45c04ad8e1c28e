/* Our own map format, which also serves as an overlay. docs/maps.md describes it. */
#include <string.h>

#include "nav/formats/format.h"
#include "nav/formats/json_map/lists.h"

static const float CAPTURE_RADIUS_U = 128.0f;
static const float LETHAL_DAMAGE_PER_S = 10000.0f;
static const float DAY_S = 86400.0f;
static const float PROP_MASS_KG = 40.0f;

enum { FORMAT_VERSION = 1, ENTITIES_MAX = 2000, NODES_MAX = 100000 };

static void read_ladder(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object, NS_NAMES("name", "bottom", "top", "faces"));
    NsConnection ladder = {.place = ns_json_map_place(json, map, "ladders", index)};
    ladder.from = ns_json_map_position(json, object, "bottom");
    ladder.to = ns_json_map_position(json, object, "top");
    ladder.normal = ns_json_map_direction(json, object, "faces");
    if (ladder.to.z <= ladder.from.z) {
        ns_json_fail(json, object, "\"top\" must be above \"bottom\"");
    }
    NS_PUSH(map->connections, ladder);
}

static void read_jump(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object, NS_NAMES("name", "from", "to", "both_ways"));
    NsConnection jump = {.place = ns_json_map_place(json, map, "jumps", index)};
    jump.from = ns_json_map_position(json, object, "from");
    jump.to = ns_json_map_position(json, object, "to");
    jump.both_ways = ns_json_bool(json, ns_json_get(object, "both_ways"), true);
    if (ns_distance_2d(jump.from, jump.to) < 1.0f) {
        ns_json_fail(json, object, "\"from\" and \"to\" must be apart in x or y");
    }
    NS_PUSH(map->connections, jump);
}

static void read_hazard(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object, NS_NAMES("name", "min", "max", "damage_per_s"));
    NsHazard hazard = {.name = ns_json_map_name(json, map, object, "hazard", index)};
    hazard.volume.bounds = ns_json_map_box(json, object);
    hazard.damage_per_s =
        ns_json_number(json, ns_json_get(object, "damage_per_s"), -1e6f, 1e6f, LETHAL_DAMAGE_PER_S);
    NS_PUSH(map->hazards, hazard);
}

static void read_water(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object, NS_NAMES("name", "min", "max"));
    NsLiquid water = {.name = ns_json_map_name(json, map, object, "water", index),
                      .kind = NS_WATER};
    water.volume.bounds = ns_json_map_box(json, object);
    NS_PUSH(map->liquids, water);
}

static void read_obstacle(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object,
                   NS_NAMES("name", "min", "max", "appears_s", "vanishes_s", "period_s"));
    NsObstacle obstacle = {.name = ns_json_map_name(json, map, object, "obstacle", index),
                           .place = ns_json_map_place(json, map, "obstacles", index)};
    obstacle.bounds = ns_json_map_box(json, object);
    obstacle.appears_s = ns_json_number(json, ns_json_get(object, "appears_s"), 0, DAY_S, 0);
    obstacle.vanishes_s =
        ns_json_number(json, ns_json_get(object, "vanishes_s"), 0, DAY_S, INFINITY);
    obstacle.period_s = ns_json_number(json, ns_json_get(object, "period_s"), 0.1f, DAY_S, 0);
    if (obstacle.vanishes_s <= obstacle.appears_s) {
        ns_json_fail(json, object, "\"vanishes_s\" must be after \"appears_s\"");
    }
    if (obstacle.period_s > 0 && obstacle.period_s <= obstacle.vanishes_s - obstacle.appears_s) {
        ns_json_fail(json, object,
                     "\"period_s\" must be longer than from \"appears_s\" to \"vanishes_s\"");
    }
    NS_PUSH(map->obstacles, obstacle);
}

static void read_prop(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object, NS_NAMES("name", "position", "size", "mass_kg"));
    NsProp prop = {.name = ns_json_map_name(json, map, object, "prop", index)};
    prop.place = ns_json_map_place(json, map, "props", index);
    prop.position = ns_json_map_position(json, object, "position");
    const NsVec3 size = ns_json_offset(json, ns_json_require(json, object, "size"));
    if (!ns_box_contains(ns_box(ns_vec(1, 1, 1), ns_vec(1024, 1024, 1024)), size)) {
        ns_json_fail(json, ns_json_get(object, "size"), "each side must be from 1 to 1024");
    }
    prop.hull = ns_box(ns_vec(-size.x / 2, -size.y / 2, 0), ns_vec(size.x / 2, size.y / 2, size.z));
    prop.mass_kg = ns_json_number(json, ns_json_get(object, "mass_kg"), 0.1f, 1e6f, PROP_MASS_KG);
    NS_PUSH(map->props, prop);
}

static void add_marker(NsJson *json, NsMap *map, const cJSON *object, NsMarkerKind kind,
                       const char *place)
{
    NsMarker marker = {.kind = kind, .place = place};
    marker.position = ns_json_map_position(json, object, "position");
    marker.team =
        ns_json_integer(json, ns_json_get(object, "team"), 0, NS_TEAM_COUNT - 1, NS_ANY_TEAM);
    marker.radius_u =
        ns_json_number(json, ns_json_get(object, "radius"), 32, 4096, CAPTURE_RADIUS_U);
    NS_PUSH(map->markers, marker);
}

static void read_spawn(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object, NS_NAMES("name", "position", "team"));
    add_marker(json, map, object, NS_MARKER_SPAWN, ns_json_map_place(json, map, "spawns", index));
}

static void read_objective(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    static const NsMarkerKind KINDS[] = {NS_MARKER_CAPTURE, NS_MARKER_GHOST, NS_MARKER_GOAL};
    const NsMarkerKind kind = KINDS[ns_json_choice(json, ns_json_get(object, "type"),
                                                   NS_NAMES("capture", "ghost", "goal"), 0)];
    ns_json_object(json, object,
                   kind == NS_MARKER_CAPTURE
                       ? NS_NAMES("type", "name", "position", "team", "radius")
                       : NS_NAMES("type", "name", "position"));
    ns_json_require(json, object, "type");
    add_marker(json, map, object, kind, ns_json_map_place(json, map, "objectives", index));
}

static void read_bake(NsJson *json, NsBakeSettings *bake, const cJSON *object)
{
    static const struct {
        const char *name;
        NsBakeKey key;
        float low_u, high_u;
    } FIELDS[] = {{"cell", NS_BAKE_CELL_U, 1, 32},
                  {"cell_height", NS_BAKE_CELL_HEIGHT_U, 0.5f, 9},
                  {"area_size", NS_BAKE_AREA_SIZE_U, 32, 4096},
                  {"max_drop", NS_BAKE_MAX_DROP_U, 0, 1000}};
    ns_json_object(json, object, NS_NAMES("cell", "cell_height", "area_size", "max_drop"));
    for (int i = 0; i < NS_COUNT_OF(FIELDS); i++) {
        float *value = &bake->values[FIELDS[i].key];
        *value = ns_json_number(json, ns_json_get(object, FIELDS[i].name), FIELDS[i].low_u,
                                FIELDS[i].high_u, *value);
    }
    /* Such a map is small, and all of it is meant, even what no spawn leads to. */
    ns_bake_set(bake, NS_BAKE_TILE_CELLS, 0);
    ns_bake_set(bake, NS_BAKE_FROM_SPAWNS, 0);
}

static const struct {
    const char *key;
    int limit;
    void (*read)(NsJson *json, NsMap *map, const cJSON *object, int index);
} LISTS[] = {
    {"solids", NS_SOLIDS_MAX, ns_json_map_read_solid},
    {"ladders", ENTITIES_MAX, read_ladder},
    {"jumps", ENTITIES_MAX, read_jump},
    {"hazards", ENTITIES_MAX, read_hazard},
    {"water", ENTITIES_MAX, read_water},
    {"lifts", NS_MOVERS_MAX, ns_json_map_read_lift},
    {"obstacles", ENTITIES_MAX, read_obstacle},
    {"props", NS_PROPS_MAX, read_prop},
    {"spawns", ENTITIES_MAX, read_spawn},
    {"objectives", ENTITIES_MAX, read_objective},
    {"nodes", NODES_MAX, ns_json_map_read_node},
    {"checkpoints", ENTITIES_MAX, ns_json_map_read_checkpoint},
    {"slots", ENTITIES_MAX, ns_json_map_read_slot},
    {"pickups", ENTITIES_MAX, ns_json_map_read_pickup},
    {"fuel_zones", ENTITIES_MAX, ns_json_map_read_fuel_zone},
    {"goals", ENTITIES_MAX, ns_json_map_read_goal},
};

static const char *read_name(NsJson *json, NsArena *arena)
{
    const char *name = ns_json_text(json, ns_json_get(json->root, "name"), NULL);
    return name != NULL ? ns_arena_printf(arena, "%s", name) : NULL;
}

static void read_single_keys(NsJson *json, NsMap *map)
{
    map->facts.version = FORMAT_VERSION;
    map->name = read_name(json, &map->arena);
    read_bake(json, &map->bake, ns_json_get(json->root, "bake"));
    const cJSON *ball = ns_json_get(json->root, "ball");
    if (ns_json_object(json, ball, NS_NAMES("name", "position"))) {
        map->track.has_ball = true;
        map->track.ball = ns_json_map_position(json, ball, "position");
    }
}

static bool read_json_map(const NsReading *reading)
{
    NsMap *map = reading->map;
    NsJson json;
    if (!ns_json_open(&json, reading->file, reading->error)) {
        return false;
    }
    json.frame = &reading->frame;
    if (ns_json_get(json.root, "maps") != NULL) {
        ns_json_fail(&json, json.root, "this is a scenario, not a map");
    }
    ns_json_integer(&json, ns_json_get(json.root, "version"), 1, FORMAT_VERSION, FORMAT_VERSION);
    ns_json_object(&json, json.root,
                   NS_NAMES("version", "name", "description", "bake", "solids", "ladders", "jumps",
                            "hazards", "water", "lifts", "obstacles", "props", "spawns",
                            "objectives", "nodes", "checkpoints", "slots", "pickups", "fuel_zones",
                            "goals", "ball"));
    const bool takes_all = reading->role != NS_ROLE_ROUTES;
    if (takes_all) {
        read_single_keys(&json, map);
        ns_json_map_count_solids(&json, ns_json_array(&json, ns_json_get(json.root, "solids")));
    }
    for (int i = 0; i < NS_COUNT_OF(LISTS); i++) {
        if (!takes_all && LISTS[i].read != ns_json_map_read_node) {
            continue;
        }
        const cJSON *list = ns_json_array(&json, ns_json_get(json.root, LISTS[i].key));
        if (cJSON_GetArraySize(list) > LISTS[i].limit) {
            ns_json_fail(&json, list, "has more than the limit of %d", LISTS[i].limit);
        }
        int index = 0;
        for (const cJSON *item = cJSON_GetArrayItem(list, 0); item != NULL && !json.failed;
             item = item->next) {
            LISTS[i].read(&json, map, item, index++);
        }
    }
    return ns_json_close(&json);
}

static NsMapUse use_of(NsArena *scratch, const NsFile *file)
{
    (void)scratch;
    const char *text = (const char *)file->bytes;
    NsJson json;
    NsError ignored;
    /* Walkers' maps are spared a parse. */
    if ((strstr(text, "\"ball\"") == NULL && strstr(text, "\"nodes\"") == NULL &&
         strstr(text, "\"checkpoints\"") == NULL) ||
        !ns_json_open(&json, file, &ignored)) {
        return NS_USE_WALKING;
    }
    const bool is_track = cJSON_GetArraySize(ns_json_get(json.root, "nodes")) > 0 ||
                          cJSON_GetArraySize(ns_json_get(json.root, "checkpoints")) > 0;
    const bool has_ball = ns_json_get(json.root, "ball") != NULL;
    ns_json_close(&json);
    return has_ball ? NS_USE_AUTOBALL : is_track ? NS_USE_RACING : NS_USE_WALKING;
}

/* Scenarios and profiles are JSON too. */
static bool is_map(const NsFile *file)
{
    NsJson json;
    NsError ignored;
    if (!ns_json_open(&json, file, &ignored)) {
        return false;
    }
    bool has_list = false;
    for (int i = 0; i < NS_COUNT_OF(LISTS); i++) {
        has_list |= cJSON_IsArray(ns_json_get(json.root, LISTS[i].key));
    }
    has_list &= ns_json_get(json.root, "maps") == NULL;
    ns_json_close(&json);
    return has_list;
}

static const char *own_name(NsArena *arena, const NsFile *file)
{
    NsJson json;
    NsError ignored;
    if (!ns_json_open(&json, file, &ignored)) {
        return NULL;
    }
    const char *name = read_name(&json, arena);
    ns_json_close(&json);
    return name;
}

const NsFormat NS_FORMAT_JSON_MAP = {.name = "json",
                                     .profile = "neo",
                                     .may_overlay = true,
                                     .recognise = ns_json_recognise,
                                     .read = read_json_map,
                                     .use = use_of,
                                     .is_map = is_map,
                                     .own_name = own_name};

#include <string.h>

#include "nav/base/units.h"
#include "sim/parts/modes/drill/json.h"

static const float TIME_MAX_S = 86400.0f;
static const float MOVER_TIME_MAX_S = 2000.0f;
static const float SPEED_MAX_U_PER_S = 10000.0f;
static const float PROP_SIDE_MAX_U = 4096.0f;
static const float JITTER_MAX_U = 256.0f;
static const float FIGURE_MAX = 1e6f;
static const float COST_MAX = 1e10f;

enum { ITEMS_MAX = 10000, NUMBER_MAX = 1000000 };

typedef struct Reader {
    NsJson *json;
    const NsGame *game;
    NsFrame frame;
    NsArena *arena;
} Reader;

typedef void ReadItem(const Reader *reader, const cJSON *value, void *item);

static const void *read_list(const Reader *reader, const cJSON *value, ReadItem *read, size_t size,
                             int *count)
{
    const cJSON *list = ns_json_array(reader->json, value);
    if (cJSON_GetArraySize(list) > ITEMS_MAX) {
        ns_json_fail(reader->json, list, "the limit is %d entries", ITEMS_MAX);
        list = NULL;
    }
    *count = cJSON_GetArraySize(list);
    char *items = ns_arena_allocate(reader->arena, (size_t)*count, size);
    char *item = items;
    for (const cJSON *entry = cJSON_GetArrayItem(list, 0); entry != NULL; entry = entry->next) {
        read(reader, entry, item);
        item += size;
    }
    return items;
}

static float number(const Reader *reader, const cJSON *object, const char *key, float low,
                    float high, float fallback)
{
    return ns_json_number(reader->json, ns_json_get(object, key), low, high, fallback);
}

static bool flag(const Reader *reader, const cJSON *object, const char *key, bool fallback)
{
    return ns_json_bool(reader->json, ns_json_get(object, key), fallback);
}

static NsVec3 vector(const Reader *reader, const cJSON *value)
{
    return ns_json_position(reader->json, value);
}

static NsVec3 position_of(const Reader *reader, const cJSON *object)
{
    return vector(reader, ns_json_require(reader->json, object, "position"));
}

static NsVec3 velocity(const Reader *reader, const cJSON *value)
{
    const NsVec3 read = ns_json_offset(reader->json, value);
    if (ns_length(read) > SPEED_MAX_U_PER_S) {
        ns_json_fail(reader->json, value, "the limit is %s/s",
                     ns_length_text(reader->frame, SPEED_MAX_U_PER_S).text);
    }
    return read;
}

static NsCue read_cue(const Reader *reader, const cJSON *object)
{
    const cJSON *near = ns_json_get(object, "near");
    if (near == NULL && ns_json_get(object, "within_u") != NULL) {
        ns_json_fail(reader->json, ns_json_get(object, "within_u"), "it needs \"near\"");
    }
    return (NsCue){number(reader, object, "at_s", 0.0f, TIME_MAX_S, 0.0f), vector(reader, near),
                   number(reader, object, "within_u", 0.01f, FIGURE_MAX,
                          near != NULL ? NS_DRILL_ARRIVAL_U : 0.0f)};
}

static void read_order(const Reader *reader, const cJSON *value, void *item)
{
    ns_json_object(reader->json, value,
                   NS_NAMES("at_s", "near", "within_u", "to", "stay", "route", "skip_ahead",
                            "chase", "keep_path_when_stuck", "same_errand", "arrival_u"));
    const bool stays = flag(reader, value, "stay", false);
    *(NsDrillOrder *)item = (NsDrillOrder){
        .cue = read_cue(reader, value),
        .order = {.go = !stays,
                  .destination = vector(reader, stays ? ns_json_get(value, "to")
                                                      : ns_json_require(reader->json, value, "to")),
                  .route = (NsRouteType)ns_json_choice(reader->json, ns_json_get(value, "route"),
                                                       NS_DRILL_ROUTES, NS_ROUTE_DEFAULT),
                  .skip_ahead = flag(reader, value, "skip_ahead", false),
                  .chase = flag(reader, value, "chase", false),
                  .keep_path_when_stuck = flag(reader, value, "keep_path_when_stuck", false)},
        .amends_order = flag(reader, value, "same_errand", false),
        .arrival_u = number(reader, value, "arrival_u", 0.0f, FIGURE_MAX, NS_DRILL_ARRIVAL_U)};
}

static void read_push(const Reader *reader, const cJSON *value, void *item)
{
    ns_json_object(reader->json, value, NS_NAMES("at_s", "near", "within_u", "velocity"));
    *(NsDrillPush *)item =
        (NsDrillPush){read_cue(reader, value),
                      velocity(reader, ns_json_require(reader->json, value, "velocity"))};
}

static void read_keys(const Reader *reader, const cJSON *value, NsDrillFight *fight)
{
    static const char LETTERS[] = NS_DRILL_KEY_LETTERS;
    const char *text = ns_json_text(reader->json, value, "");
    uint8_t *keys = NS_ARENA_NEW(reader->arena, uint8_t, strlen(text));
    fight->keys = keys;
    for (const char *at = text; *at != '\0'; at++) {
        const char *letter = strchr(LETTERS, *at);
        if (letter == NULL && *at != '-' && *at != ' ') {
            ns_json_fail(reader->json, value,
                         "expected a word for each think, made of F, B, L and R, or a dash");
            return;
        }
        fight->key_count += *at != ' ' && (at == text || at[-1] == ' ');
        if (letter != NULL) {
            keys[fight->key_count - 1] |= (uint8_t)(1u << (letter - LETTERS));
        }
    }
}

static void read_fight(const Reader *reader, const cJSON *value, void *item)
{
    ns_json_object(
        reader->json, value,
        NS_NAMES("at_s", "near", "within_u", "seconds", "enemy", "armed", "dodges", "keys"));
    NsDrillFight *fight = item;
    const cJSON *enemy = ns_json_get(value, "enemy");
    const cJSON *keys = ns_json_get(value, "keys");
    *fight = (NsDrillFight){
        .cue = read_cue(reader, value),
        .seconds = ns_json_number(reader->json, ns_json_require(reader->json, value, "seconds"),
                                  0.0f, TIME_MAX_S, 0.0f),
        .enemy = vector(reader, enemy),
        .has_enemy = enemy != NULL,
        .armed = flag(reader, value, "armed", enemy != NULL),
        .dodges = flag(reader, value, "dodges", enemy != NULL && keys == NULL)};
    read_keys(reader, keys, fight);
}

static int read_class(const Reader *reader, const cJSON *value)
{
    if (!cJSON_IsString(value)) {
        return ns_json_integer(reader->json, value, 1, reader->game->class_count, 1) - 1;
    }
    ns_json_choice(reader->json, value, NS_NAMES("juggernaut"), 0);
    if (!reader->game->has_juggernaut) {
        ns_json_fail(reader->json, value, "the profile has no juggernaut");
    }
    return NS_DRILL_JUGGERNAUT;
}

static void read_bot(const Reader *reader, const cJSON *value, void *item)
{
    NsJson *json = reader->json;
    ns_json_object(json, value,
                   NS_NAMES("position", "velocity", "facing_degrees", "class", "weapon", "number",
                            "speed_factor", "carries_ghost", "health", "orders", "pushes",
                            "fights"));
    NsDrillBot *bot = item;
    *bot = (NsDrillBot){
        .position = position_of(reader, value),
        .velocity = velocity(reader, ns_json_get(value, "velocity")),
        .facing_degrees = number(reader, value, "facing_degrees", -360.0f, 360.0f, 0.0f),
        .class_index = read_class(reader, ns_json_get(value, "class")),
        .weapon =
            ns_json_integer(json, ns_json_get(value, "weapon"), 1, reader->game->weapon_count, 1) -
            1,
        .number = ns_json_integer(json, ns_json_get(value, "number"), 0, NUMBER_MAX, 0),
        .speed_factor = number(reader, value, "speed_factor", 0.01f, 10.0f, 0.0f),
        .carries_ghost = ns_json_bool(json, ns_json_get(value, "carries_ghost"), false),
        .health = number(reader, value, "health", 0.001f, FIGURE_MAX, 0.0f)};
    bot->orders = read_list(reader, ns_json_get(value, "orders"), read_order, sizeof *bot->orders,
                            &bot->order_count);
    bot->pushes = read_list(reader, ns_json_get(value, "pushes"), read_push, sizeof *bot->pushes,
                            &bot->push_count);
    bot->fights = read_list(reader, ns_json_get(value, "fights"), read_fight, sizeof *bot->fights,
                            &bot->fight_count);
}

static void read_prop(const Reader *reader, const cJSON *value, void *item)
{
    NsJson *json = reader->json;
    ns_json_object(json, value, NS_NAMES("name", "position", "size", "mass_kg"));
    const cJSON *given = ns_json_require(json, value, "size");
    NsVec3 size = ns_json_offset(json, given);
    size.y = reader->frame.y_up ? -size.y : size.y;
    if (given != NULL && (ns_min(size.x, ns_min(size.y, size.z)) <= 0.0f ||
                          ns_max(size.x, ns_max(size.y, size.z)) > PROP_SIDE_MAX_U)) {
        ns_json_fail(json, given, "each side must be above 0 and at most %s",
                     ns_length_text(reader->frame, PROP_SIDE_MAX_U).text);
    }
    *(NsProp *)item = (NsProp){
        .name = ns_arena_printf(reader->arena, "%s",
                                ns_json_text(json, ns_json_get(value, "name"), "drill's prop")),
        .position = position_of(reader, value),
        .hull =
            ns_box(ns_vec(-size.x / 2, -size.y / 2, 0.0f), ns_vec(size.x / 2, size.y / 2, size.z)),
        .mass_kg = number(reader, value, "mass_kg", 0.01f, FIGURE_MAX, NS_DRILL_PROP_KG)};
}

static int read_index(const Reader *reader, const cJSON *object, const char *key)
{
    return ns_json_integer(reader->json, ns_json_require(reader->json, object, key), 0, NUMBER_MAX,
                           0);
}

static void read_moved_prop(const Reader *reader, const cJSON *value, void *item)
{
    ns_json_object(reader->json, value, NS_NAMES("prop", "position"));
    *(NsDrillMovedProp *)item =
        (NsDrillMovedProp){read_index(reader, value, "prop"), position_of(reader, value)};
}

static void read_door(const Reader *reader, const cJSON *value, void *item)
{
    ns_json_object(reader->json, value, NS_NAMES("door", "open"));
    *(NsDrillDoor *)item = (NsDrillDoor){read_index(reader, value, "door"),
                                         number(reader, value, "open", -1.0f, 1.0f, 1.0f)};
}

static void read_mover(const Reader *reader, const cJSON *value, void *item)
{
    NsJson *json = reader->json;
    ns_json_object(json, value, NS_NAMES("mover", "phase", "elapsed_s", "corner", "used_in_s"));
    *(NsDrillMover *)item = (NsDrillMover){
        .mover = read_index(reader, value, "mover"),
        .phase = (NsMoverPhase)ns_json_choice(json, ns_json_get(value, "phase"), NS_DRILL_PHASES,
                                              NS_MOVER_AT_REST),
        .elapsed_s = number(reader, value, "elapsed_s", -1.0f, MOVER_TIME_MAX_S, 0.0f),
        .corner = ns_json_integer(json, ns_json_get(value, "corner"), 0, NUMBER_MAX, 0),
        .used_in_s = number(reader, value, "used_in_s", 0.0f, TIME_MAX_S, 0.0f)};
}

static void read_cost(const Reader *reader, const cJSON *value, void *item)
{
    NsJson *json = reader->json;
    ns_json_object(json, value, NS_NAMES("position", "cost"));
    *(NsDrillCost *)item = (NsDrillCost){
        position_of(reader, value),
        ns_json_number(json, ns_json_require(json, value, "cost"), 0.0f, COST_MAX, 0.0f)};
}

NsDrill ns_drill_read(NsJson *json, const cJSON *value, const NsGame *game, NsFrame frame,
                      NsArena *arena)
{
    const Reader reader = {json, game, frame, arena};
    json->frame = &reader.frame;
    ns_json_object(json, value,
                   NS_NAMES("failure", "spot", "radius_u", "jitter_u", "jitter_degrees", "clock_s",
                            "bots", "props", "moved_props", "doors", "movers", "route_costs"));
    NsDrill drill = {
        .failure = (NsDrillFailure)ns_json_choice(json, ns_json_get(value, "failure"),
                                                  NS_DRILL_FAILURES, NS_DRILL_STUCK),
        .spot = vector(&reader, ns_json_require(json, value, "spot")),
        .radius_u = number(&reader, value, "radius_u", 1.0f, FIGURE_MAX, NS_DRILL_RADIUS_U),
        .jitter_u = number(&reader, value, "jitter_u", 0.0f, JITTER_MAX_U, NS_DRILL_JITTER_U),
        .jitter_degrees =
            number(&reader, value, "jitter_degrees", 0.0f, 180.0f, NS_DRILL_JITTER_DEGREES),
        .clock_s = number(&reader, value, "clock_s", 0.0f, 2 * TIME_MAX_S, 0.0f)};
    const cJSON *bots = ns_json_require(json, value, "bots");
    drill.bots = read_list(&reader, bots, read_bot, sizeof *drill.bots, &drill.bot_count);
    if (drill.bot_count > 0 && drill.bots[0].order_count == 0) {
        ns_json_fail(json, bots->child, "the first bot is the one judged, so it needs \"orders\"");
    }
    drill.props = read_list(&reader, ns_json_get(value, "props"), read_prop, sizeof *drill.props,
                            &drill.prop_count);
    drill.moved_props = read_list(&reader, ns_json_get(value, "moved_props"), read_moved_prop,
                                  sizeof *drill.moved_props, &drill.moved_prop_count);
    drill.doors = read_list(&reader, ns_json_get(value, "doors"), read_door, sizeof *drill.doors,
                            &drill.door_count);
    drill.movers = read_list(&reader, ns_json_get(value, "movers"), read_mover,
                             sizeof *drill.movers, &drill.mover_count);
    drill.costs = read_list(&reader, ns_json_get(value, "route_costs"), read_cost,
                            sizeof *drill.costs, &drill.cost_count);
    json->frame = NULL;
    return drill;
}

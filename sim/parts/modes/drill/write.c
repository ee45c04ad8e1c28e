
#include "sim/parts/modes/drill/json.h"

enum { DIGITS_MAX = 9 };

/* The shortest decimal near `exact` that gives `wanted` when it is measured from `origin` as a
 * float and scaled. */
static cJSON *shortest(double exact, float origin, float unit, float wanted)
{
    double power = 1;
    for (int digits = 0; digits < DIGITS_MAX; digits++) {
        if ((float)(round(exact * power) / power - origin) * unit == wanted) {
            break;
        }
        power *= 10;
    }
    return cJSON_CreateNumber(round(exact * power) / power + 0.0);
}

static void add_number(cJSON *object, const char *key, float value, float fallback)
{
    if (value != fallback) {
        cJSON_AddItemToObject(object, key, shortest(value, 0.0f, 1.0f, value));
    }
}

static void add_flag(cJSON *object, const char *key, bool value, bool fallback)
{
    if (value != fallback) {
        cJSON_AddBoolToObject(object, key, value);
    }
}

static void add_vector(cJSON *object, const char *key, NsVec3 vector, NsFrame frame)
{
    const NsVec3 turned =
        ns_frame_from_world((NsFrame){.unit_u = 1.0f, .y_up = frame.y_up}, vector);
    const float axes[] = {turned.x, turned.y, turned.z};
    const float origin[] = {frame.origin.x, frame.origin.y, frame.origin.z};
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < NS_COUNT_OF(axes); i++) {
        cJSON_AddItemToArray(array, shortest((double)axes[i] / frame.unit_u + origin[i], origin[i],
                                             frame.unit_u, axes[i]));
    }
}

/* The list is made for its first entry. */
static cJSON *add_entry(cJSON *object, const char *key)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    return ns_json_append_object(list != NULL ? list : cJSON_AddArrayToObject(object, key));
}

static cJSON *add_cued(cJSON *bot, const char *key, NsCue cue, NsFrame frame)
{
    cJSON *object = add_entry(bot, key);
    add_number(object, "at_s", cue.at_s, 0.0f);
    if (cue.within_u > 0.0f) {
        add_vector(object, "near", cue.near, frame);
        add_number(object, "within_u", cue.within_u, NS_DRILL_ARRIVAL_U);
    }
    return object;
}

static void add_order(cJSON *bot, const NsDrillOrder *given, NsFrame frame)
{
    const NsOrder *order = &given->order;
    cJSON *object = add_cued(bot, "orders", given->cue, frame);
    add_flag(object, "stay", !order->go, false);
    if (order->go || ns_length(order->destination) > 0.0f) {
        add_vector(object, "to", order->destination, frame);
    }
    add_flag(object, "same_errand", given->amends_order, false);
    if (!given->amends_order || cJSON_GetArraySize(ns_json_get(bot, "orders")) == 1) {
        ns_json_add_text(object, "route",
                         order->route != NS_ROUTE_DEFAULT ? NS_DRILL_ROUTES[order->route] : NULL);
        add_flag(object, "skip_ahead", order->skip_ahead, false);
        add_flag(object, "chase", order->chase, false);
        add_flag(object, "keep_path_when_stuck", order->keep_path_when_stuck, false);
    }
    if (order->go) {
        add_number(object, "arrival_u", given->arrival_u, NS_DRILL_ARRIVAL_U);
    }
}

static void add_keys(cJSON *object, const NsDrillFight *fight)
{
    static const char LETTERS[] = NS_DRILL_KEY_LETTERS;
    char *text = NS_NEW(char, (size_t)fight->key_count * sizeof LETTERS);
    char *end = text;
    for (int i = 0; i < fight->key_count; i++) {
        const char *word = end;
        for (int bit = 0; LETTERS[bit] != '\0'; bit++) {
            if (fight->keys[i] & 1u << bit) {
                *end++ = LETTERS[bit];
            }
        }
        if (end == word) {
            *end++ = '-';
        }
        *end++ = i + 1 < fight->key_count ? ' ' : '\0';
    }
    cJSON_AddStringToObject(object, "keys", text);
    free(text);
}

static void add_fight(cJSON *bot, const NsDrillFight *fight, NsFrame frame)
{
    cJSON *object = add_cued(bot, "fights", fight->cue, frame);
    add_number(object, "seconds", fight->seconds, NAN);
    if (fight->has_enemy) {
        add_vector(object, "enemy", fight->enemy, frame);
    }
    add_flag(object, "armed", fight->armed, fight->has_enemy);
    add_flag(object, "dodges", fight->dodges, fight->has_enemy && fight->key_count == 0);
    if (fight->key_count > 0) {
        add_keys(object, fight);
    }
}

static void add_bot(cJSON *object, const NsDrillBot *bot, NsFrame frame)
{
    add_vector(object, "position", bot->position, frame);
    if (ns_length(bot->velocity) > 0.0f) {
        add_vector(object, "velocity", bot->velocity, ns_frame_unmoved(frame));
    }
    add_number(object, "facing_degrees", bot->facing_degrees, 0.0f);
    if (bot->class_index == NS_DRILL_JUGGERNAUT) {
        cJSON_AddStringToObject(object, "class", "juggernaut");
    } else {
        add_number(object, "class", (float)(bot->class_index + 1), 1.0f);
        add_number(object, "weapon", (float)(bot->weapon + 1), 1.0f);
    }
    add_number(object, "number", (float)bot->number, 0.0f);
    add_number(object, "speed_factor", bot->speed_factor, 0.0f);
    if (bot->carries_ghost) {
        cJSON_AddTrueToObject(object, "carries_ghost");
    }
    add_number(object, "health", bot->health, 0.0f);
    for (int i = 0; i < bot->order_count; i++) {
        add_order(object, &bot->orders[i], frame);
    }
    for (int i = 0; i < bot->push_count; i++) {
        add_vector(add_cued(object, "pushes", bot->pushes[i].cue, frame), "velocity",
                   bot->pushes[i].velocity, ns_frame_unmoved(frame));
    }
    for (int i = 0; i < bot->fight_count; i++) {
        add_fight(object, &bot->fights[i], frame);
    }
}

static void add_prop(cJSON *root, const NsProp *prop, NsFrame frame)
{
    cJSON *object = add_entry(root, "props");
    NsVec3 size = ns_sub(prop->hull.max, prop->hull.min);
    size.y = frame.y_up ? -size.y : size.y;
    ns_json_add_text(object, "name", prop->name);
    add_vector(object, "position", prop->position, frame);
    add_vector(object, "size", size, ns_frame_unmoved(frame));
    add_number(object, "mass_kg", prop->mass_kg, NS_DRILL_PROP_KG);
}

static void add_mover(cJSON *object, const NsDrillMover *mover)
{
    cJSON_AddNumberToObject(object, "mover", mover->mover);
    ns_json_add_text(object, "phase",
                     mover->phase != NS_MOVER_AT_REST ? NS_DRILL_PHASES[mover->phase] : NULL);
    add_number(object, "elapsed_s", mover->elapsed_s, 0.0f);
    add_number(object, "corner", (float)mover->corner, 0.0f);
    add_number(object, "used_in_s", mover->used_in_s, 0.0f);
}

cJSON *ns_drill_to_json(const NsDrill *drill, const NsStage *stage)
{
    const NsFrame frame = stage->map->frame;
    cJSON *root = ns_allocated(cJSON_CreateObject());
    cJSON_AddStringToObject(root, "failure", NS_DRILL_FAILURES[drill->failure]);
    add_vector(root, "spot", drill->spot, frame);
    add_number(root, "radius_u", drill->radius_u, NS_DRILL_RADIUS_U);
    add_number(root, "jitter_u", drill->jitter_u, NS_DRILL_JITTER_U);
    add_number(root, "jitter_degrees", drill->jitter_degrees, NS_DRILL_JITTER_DEGREES);
    add_number(root, "clock_s", drill->clock_s, 0.0f);
    for (int i = 0; i < drill->bot_count; i++) {
        add_bot(add_entry(root, "bots"), &drill->bots[i], frame);
    }
    for (int i = stage->scattered_from; i < stage->props.count && !drill->without_scatter; i++) {
        add_prop(root, &stage->props.items[i], frame);
    }
    for (int i = 0; i < drill->prop_count; i++) {
        add_prop(root, &drill->props[i], frame);
    }
    for (int i = 0; i < drill->moved_prop_count; i++) {
        cJSON *object = add_entry(root, "moved_props");
        cJSON_AddNumberToObject(object, "prop", drill->moved_props[i].prop);
        add_vector(object, "position", drill->moved_props[i].position, frame);
    }
    for (int i = 0; i < drill->door_count; i++) {
        cJSON *object = add_entry(root, "doors");
        cJSON_AddNumberToObject(object, "door", drill->doors[i].door);
        add_number(object, "open", drill->doors[i].open, NAN);
    }
    for (int i = 0; i < drill->mover_count; i++) {
        add_mover(add_entry(root, "movers"), &drill->movers[i]);
    }
    for (int i = 0; i < drill->cost_count; i++) {
        cJSON *object = add_entry(root, "route_costs");
        add_vector(object, "position", drill->costs[i].position, frame);
        add_number(object, "cost", drill->costs[i].cost, NAN);
    }
    return root;
}

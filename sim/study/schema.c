#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/study/scenario.h"

/* Everything but the settings, which are filled in from their tables. Single quotes stand for
 * double ones. */
static const char FRAME[] =
    "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'navsweep scenario',"
    " 'type': 'object', 'required': ['maps'], 'additionalProperties': false, 'properties': {"
    "  '$schema': {'type': 'string'}, 'description': {'type': 'string'},"
    "  'profile': {'type': ['string', 'object']}, 'cfg': {'type': 'string'},"
    "  'agent': {'type': 'object', 'additionalProperties': false, 'description': 'In metres',"
    "   'properties': {'radius': {'type': 'number'}, 'height': {'type': 'number'},"
    "    'step': {'type': 'number'}, 'speed': {'type': 'number'}, 'slope': {'type': 'number'},"
    "    'jump': {'type': 'number'}, 'acceleration': {'type': 'number'}}},"
    "  'maps': {'type': 'array', 'minItems': 1, 'items': {"
    "   'type': ['string', 'object'], 'required': ['file'], 'additionalProperties': false,"
    "   'properties': {'file': {'type': 'string'}, 'geometry': {'type': 'string'},"
    "    'overlay': {'type': 'string'}, 'name': {'type': 'string'},"
    "    'mesh': {'type': 'string'}, 'game_dirs': {'type': 'array', 'items': {'type': 'string'}},"
    "    'exclude': {'type': 'array', 'items': {'type': 'string'}},"
    "    'scale': {'type': 'number', 'exclusiveMinimum': 0}, 'up': {'enum': ['y', 'z']},"
    "    'variant': {'enum': ['short', 'short-reversed', 'medium', 'medium-reversed', 'long',"
    "     'long-reversed']},"
    "    'seed': {'type': 'string'},"
    "    'scatter': {'type': 'integer', 'minimum': 0},"
    "    'spawns': {'type': 'integer', 'minimum': 1}}}},"
    "  'gate': {'type': 'object', 'minProperties': 1, 'additionalProperties': {"
    "   'type': 'object', 'additionalProperties': false, 'properties': {"
    "    'max_ratio': {'type': 'number'}, 'min_ratio': {'type': 'number'},"
    "    'max_diff': {'type': 'number', 'minimum': 0}}}},"
    "  'regions': {'type': 'array', 'items': {"
    "   'type': 'object', 'required': ['name'], 'additionalProperties': false, 'properties': {"
    "    'name': {'type': 'string'}, 'map': {'type': 'string'}, 'position': {'type': 'array'},"
    "    'radius': {'type': 'number'}, 'min': {'type': 'array'}, 'max': {'type': 'array'}}}},"
    "  'drill': {'type': 'object', 'required': ['spot', 'bots'], 'additionalProperties': false,"
    "   'description': 'See docs/traps.md', 'properties': {"
    "    'failure': {'enum': ['stuck', 'stall', 'fell_off', 'fall_death', 'no_path', "
    "'no_progress']},"
    "    'spot': {'type': 'array'}, 'radius_u': {'type': 'number'}, 'clock_s': {'type': 'number'},"
    "    'jitter_u': {'type': 'number'}, 'jitter_degrees': {'type': 'number'},"
    "    'bots': {'type': 'array', 'minItems': 1}, 'props': {'type': 'array'},"
    "    'route_costs': {'type': 'array'}, 'movers': {'type': 'array'},"
    "    'moved_props': {'type': 'array'}, 'doors': {'type': 'array'}}},"
    "  'external_maps': {'$ref': '#/properties/maps'},"
    "  'sweep': {'type': 'object', 'additionalProperties': false, 'properties': {"
    "   'spawns': {'oneOf': [{'const': 'all'}, {'type': 'integer', 'minimum': 1},"
    "    {'type': 'array', 'minItems': 1, 'uniqueItems': true,"
    "     'items': {'type': 'integer', 'minimum': 0}}]}}},"
    "  'arms': {'type': 'array', 'minItems': 1, 'items': {"
    "   'type': ['string', 'object'], 'required': ['name'], 'additionalProperties': false,"
    "   'properties': {'name': {'type': 'string'}, 'from': {'type': 'string'},"
    "    'cfg': {'type': 'string'},"
    "    'edits': {'type': ['array', 'object'], 'minItems': 1, 'items': {'type': 'string'},"
    "     'additionalProperties': {'type': 'array', 'minItems': 1, 'items': {'type': 'string'}}},"
    "    'route': {'$ref': '#/properties/arms/items/properties/mesh'},"
    "    'mesh': {'type': ['string', 'object'], 'additionalProperties': {'type': 'string'}}}}}}}";

static void describe(cJSON *properties, const char *key, const NsSetting *setting)
{
    static const char *const TYPES[] = {[NS_SETTING_NUMBER] = "number",
                                        [NS_SETTING_INTEGER] = "integer",
                                        [NS_SETTING_SWITCH] = "boolean",
                                        [NS_SETTING_CHOICE] = "string"};
    cJSON *schema = cJSON_AddObjectToObject(properties, key);
    cJSON_AddStringToObject(schema, "description", setting->help);
    cJSON *fallback = ns_setting_to_json(setting, setting->fallback);
    cJSON *choices =
        setting->fallback < setting->low ? cJSON_AddArrayToObject(schema, "oneOf") : NULL;
    if (choices != NULL) { /* a word leaves it to the profile */
        cJSON_AddItemToObject(ns_json_append_object(choices), "const", fallback);
        schema = ns_json_append_object(choices);
    }
    cJSON_AddStringToObject(schema, "type", TYPES[setting->type]);
    if (choices == NULL) {
        cJSON_AddItemToObject(schema, "default", fallback);
    }
    if (setting->type == NS_SETTING_CHOICE) {
        cJSON *names = cJSON_AddArrayToObject(schema, "enum");
        for (int i = 0; setting->choice(i) != NULL; i++) {
            cJSON_AddItemToArray(names, cJSON_CreateString(setting->choice(i)));
        }
    } else if (setting->type != NS_SETTING_SWITCH) {
        cJSON_AddNumberToObject(schema, "minimum", setting->low);
        cJSON_AddNumberToObject(schema, "maximum", setting->high);
    }
}

static void describe_set(cJSON *parent_properties, NsScope left_out)
{
    cJSON *set = cJSON_AddObjectToObject(parent_properties, "set");
    cJSON_AddStringToObject(set, "type", "object");
    cJSON_AddFalseToObject(set, "additionalProperties");
    cJSON *properties = cJSON_AddObjectToObject(set, "properties");
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        if (ns_setting_at(i)->scope != left_out && !ns_setting_is_outside_set(i)) {
            describe(properties, ns_setting_at(i)->key, ns_setting_at(i));
            const char *variable = ns_variable_of_key(ns_setting_at(i)->key);
            if (variable != NULL) {
                cJSON_AddStringToObject(cJSON_AddObjectToObject(properties, variable),
                                        "description", ns_setting_at(i)->help);
            }
        }
    }
}

static cJSON *properties_of(const cJSON *schema)
{
    return cJSON_GetObjectItem(schema, "properties");
}

cJSON *ns_scenario_schema(void)
{
    char text[sizeof FRAME];
    for (size_t i = 0; i < sizeof FRAME; i++) {
        text[i] = (char)(FRAME[i] == '\'' ? '"' : FRAME[i]);
    }
    cJSON *root = ns_allocated(cJSON_Parse(text));
    cJSON *top = properties_of(root);
    for (int i = 0; i < NS_SET_REPEATS; i++) {
        describe(top, ns_setting_at(i)->key, ns_setting_at(i));
    }
    describe(properties_of(ns_json_get(top, "sweep")), "repeats", ns_setting_at(NS_SET_REPEATS));
    describe_set(top, NS_SCOPE_ARM);
    describe_set(properties_of(ns_json_get(ns_json_get(top, "arms"), "items")), NS_SCOPE_SCENARIO);
    return root;
}

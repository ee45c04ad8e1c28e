#include "nav/base/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "nav/base/names.h"

enum { PLACE_MAX = 256 };

static char first_character(const NsFile *file)
{
    const char *text = ns_after_byte_order_mark(file->bytes);
    return text[strspn(text, " \t\r\n")];
}

bool ns_json_recognise(const NsFile *file)
{
    return first_character(file) == '{';
}

bool ns_json_is_named(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, ".json") == 0;
}

static const char *syntax_hint(const char *at, const char *end)
{
    if (*at == '\0') {
        return at < end ? "there is a NUL byte in the text (damaged?)"
                        : "the text ends early (truncated?)";
    }
    if (*at == '/' || *at == '#' || at[-1] == '/' || at[-1] == '#') {
        return "JSON has no comments";
    }
    return "look for a missing or extra comma, bracket or straight double quote";
}

bool ns_json_open(NsJson *json, const NsFile *file, NsError *error)
{
    const char first = first_character(file);
    if (first != '{' && first != '/' && first != '#') {
        return NS_FAIL(error, "%s: line 1: expected a JSON object in UTF-8, starting with {",
                       file->path);
    }
    if (!ns_json_is_within_limits(file, error)) {
        return false;
    }
    const char *text = (const char *)file->bytes;
    const char *end = text + file->size;
    const char *stop = text + strlen(text);
    /* cJSON would take NULs for space, and so pass over what a crash has zeroed. */
    cJSON *root = stop == end ? cJSON_ParseWithOpts(text, &stop, true) : NULL;
    if (root != NULL) {
        *json = (NsJson){.path = file->path, .root = root, .error = error};
        return true;
    }
    int line = 1;
    const char *line_start = text;
    for (const char *at = text; at < stop; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    return NS_FAIL(error, "%s: line %d, column %d: not valid JSON: %s", file->path, line,
                   (int)(stop - line_start) + 1, syntax_hint(stop > text ? stop : text + 1, end));
}

bool ns_json_close(NsJson *json)
{
    cJSON_Delete(json->root);
    json->root = NULL;
    return !json->failed;
}

/* Appends the path from `parent` to `target`. cJSON limits the depth. */
static bool find_place(const cJSON *parent, const cJSON *target, char *place)
{
    const size_t used = strlen(place);
    int index = 0;
    for (const cJSON *child = parent->child; child != NULL; child = child->next, index++) {
        if (cJSON_IsArray(parent)) {
            snprintf(place + used, PLACE_MAX - used, "[%d]", index);
        } else {
            snprintf(place + used, PLACE_MAX - used, "%s%s", used > 0 ? "." : "", child->string);
        }
        if (child == target || find_place(child, target, place)) {
            return true;
        }
    }
    return false;
}

void ns_json_fail(NsJson *json, const cJSON *value, const char *format, ...)
{
    if (json->failed) {
        return;
    }
    char cause[sizeof json->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char place[PLACE_MAX] = "";
    const bool found = find_place(json->root, value, place);
    ns_error_set(json->error, NS_FAULT_INPUT, "%s: %s: %s", json->path, found ? place : "top level",
                 cause);
    json->failed = true;
}

void ns_json_fail_with(NsJson *json, const cJSON *value, const NsError *cause)
{
    ns_json_fail(json, value, "%s", cause->message);
}

/* Whether there is a value to read; fails if there is one of the wrong type. */
static bool readable(NsJson *json, const cJSON *value, bool right_type, const char *expected)
{
    if (value != NULL && !right_type) {
        ns_json_fail(json, value, "expected %s", expected);
    }
    return value != NULL && !json->failed;
}

bool ns_json_object(NsJson *json, const cJSON *value, const char *const *keys)
{
    if (!readable(json, value, cJSON_IsObject(value), "an object, {...}")) {
        return false;
    }
    for (const cJSON *field = value->child; field != NULL && !json->failed; field = field->next) {
        NsError cause;
        if (keys != NULL && ns_name_require(keys, field->string, "key", &cause) < 0) {
            ns_json_fail_with(json, field, &cause);
        } else if (ns_json_get(value, field->string) != field) {
            ns_json_fail(json, field, "this key is given twice");
        }
    }
    return !json->failed;
}

const cJSON *ns_json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const cJSON *ns_json_require(NsJson *json, const cJSON *object, const char *key)
{
    const cJSON *value = ns_json_get(object, key);
    if (value == NULL) {
        ns_json_fail(json, object, "\"%s\" is missing", key);
    }
    return value;
}

const cJSON *ns_json_array(NsJson *json, const cJSON *value)
{
    return readable(json, value, cJSON_IsArray(value), "a list, [...]") ? value : NULL;
}

const char *ns_json_text(NsJson *json, const cJSON *value, const char *fallback)
{
    const char *text = cJSON_GetStringValue(value);
    const bool is_text = text != NULL && text[0] != '\0';
    return readable(json, value, is_text, "some text in quotes") ? text : fallback;
}

bool ns_json_bool(NsJson *json, const cJSON *value, bool fallback)
{
    return readable(json, value, cJSON_IsBool(value), "true or false") ? cJSON_IsTrue(value)
                                                                       : fallback;
}

static bool number_in(NsJson *json, const cJSON *value, double low, double high)
{
    if (!readable(json, value, cJSON_IsNumber(value), "a number")) {
        return false;
    }
    if (!(value->valuedouble >= low && value->valuedouble <= high)) {
        ns_json_fail(json, value, "%g is out of range: %g to %g", value->valuedouble, low, high);
    }
    return !json->failed;
}

float ns_json_number(NsJson *json, const cJSON *value, float low, float high, float fallback)
{
    return number_in(json, value, low, high) ? (float)value->valuedouble : fallback;
}

int ns_json_integer(NsJson *json, const cJSON *value, int low, int high, int fallback)
{
    if (number_in(json, value, low, high) && value->valuedouble != value->valueint) {
        ns_json_fail(json, value, "%g is not a whole number", value->valuedouble);
    }
    return value != NULL && !json->failed ? value->valueint : fallback;
}

int ns_json_choice(NsJson *json, const cJSON *value, const char *const *names, int fallback)
{
    const char *name = ns_json_text(json, value, NULL);
    if (name == NULL) {
        return fallback;
    }
    NsError cause;
    const int index = ns_name_require(names, name, "value", &cause);
    if (index < 0) {
        ns_json_fail_with(json, value, &cause);
    }
    return index < 0 ? fallback : index;
}

static NsVec3 read_vector(NsJson *json, const cJSON *value, NsFrame frame, float reach)
{
    const float middles[3] = {frame.origin.x, frame.origin.y, frame.origin.z};
    double axes[3] = {middles[0], middles[1], middles[2]};
    if (readable(json, value, cJSON_IsArray(value) && cJSON_GetArraySize(value) == 3,
                 "three numbers, [x, y, z]")) {
        for (int i = 0; i < 3; i++) {
            const cJSON *axis = cJSON_GetArrayItem(value, i);
            ns_json_number(json, axis, middles[i] - reach, middles[i] + reach, 0.0f);
            axes[i] = json->failed ? middles[i] : axis->valuedouble;
        }
    }
    return ns_frame_locate(frame, axes);
}

static NsFrame frame_of(const NsJson *json)
{
    return json->frame != NULL ? *json->frame : (NsFrame){.unit_u = 1.0f};
}

NsVec3 ns_json_position(NsJson *json, const cJSON *value)
{
    return read_vector(json, value, frame_of(json), NS_COORDINATE_MAX_U / frame_of(json).unit_u);
}

NsVec3 ns_json_offset(NsJson *json, const cJSON *value)
{
    const NsFrame frame = ns_frame_unmoved(frame_of(json));
    return read_vector(json, value, frame, NS_COORDINATE_MAX_U / frame.unit_u);
}

NsVec3 ns_json_coordinates(NsJson *json, const cJSON *value)
{
    return read_vector(json, value, (NsFrame){.unit_u = 1.0f}, 1e12f);
}

cJSON *ns_json_append_object(cJSON *array)
{
    cJSON *object = ns_allocated(cJSON_CreateObject());
    cJSON_AddItemToArray(array, object);
    return object;
}

void ns_json_move(cJSON *to, cJSON *from, const char *key)
{
    cJSON_AddItemToObject(to, key, cJSON_DetachItemFromObjectCaseSensitive(from, key));
}

void ns_json_add_text(cJSON *object, const char *key, const char *text)
{
    if (text != NULL) {
        cJSON_AddStringToObject(object, key, text);
    }
}

char *ns_json_print(cJSON *root)
{
    char *text = ns_allocated(cJSON_Print(root));
    cJSON_Delete(root);
    return text;
}

void ns_json_write(cJSON *root, FILE *out)
{
    char *text = ns_json_print(root);
    fprintf(out, "%s\n", text);
    free(text);
}

#include "nav/base/json.h"

#include <cjson/cJSON.h>

const char *ns_json_closing_quote(const char *at)
{
    for (at++; *at != '"' && *at != '\0'; at++) {
        at += *at == '\\' && at[1] != '\0';
    }
    return *at == '"' ? at : at - 1;
}

bool ns_json_is_within_limits(const NsFile *file, NsError *error)
{
    int keys[CJSON_NESTING_LIMIT + 2] = {0}; /* by depth */
    int depth = 0;
    int objects = 0;
    int values = 1;
    int line = 1;
    for (const char *at = (const char *)file->bytes; *at != '\0'; at++) {
        switch (*at) {
        case '"':
            at = ns_json_closing_quote(at);
            break;
        case '{':
        case '[':
            objects += *at == '{';
            values++;
            keys[++depth] = 0;
            break;
        case '}':
        case ']':
            depth -= depth > 0;
            break;
        default:
            keys[depth] += *at == ':';
            values += *at == ',';
            line += *at == '\n';
        }
        if (depth > CJSON_NESTING_LIMIT || keys[depth] > NS_JSON_KEYS_MAX ||
            objects > NS_JSON_OBJECTS_MAX || values > NS_JSON_VALUES_MAX) {
            return NS_FAIL(error,
                           "%s: line %d: %s; the limits are %d levels, %d keys an object, %d "
                           "objects and %d values",
                           file->path, line,
                           depth > CJSON_NESTING_LIMIT      ? "it is nested too deeply"
                           : keys[depth] > NS_JSON_KEYS_MAX ? "an object has too many keys"
                                                            : "it holds too much",
                           CJSON_NESTING_LIMIT, NS_JSON_KEYS_MAX, NS_JSON_OBJECTS_MAX,
                           NS_JSON_VALUES_MAX);
        }
    }
    return true;
}

#include "tests/support/support.h"

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    _assert_true(value >= low && value <= high,
                 text_of("%s is %g, not %g to %g", what, value, low, high), file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    _assert_true(text != NULL && strstr(text, part) != NULL,
                 text_of("\"%s\" is not in \"%s\"", part, text != NULL ? text : ""), file, line);
}

double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(ns_json_get(object, key));
}

const char *text_at(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(ns_json_get(object, key));
    return text != NULL ? text : "";
}

#include "tests/support/support.h"

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    _assert_true(value >= low && value <= high,
                 text_of("%s is %g, not %g to %g", what, value, low, high), file, line);
}

/* With each line that was wrapped joined to the one before. */
const char *unwrapped(const char *text)
{
    char *joined = ns_allocated(strdup(text));
    char *end = joined;
    for (const char *at = text; *at != '\0'; at++) {
        const bool is_continued = at[0] == ' ' && at[1] == '\\' && at[2] == '\n';
        const bool is_break = is_continued || (at[0] == '\n' && at[1] != '\n' && at[1] != '\0');
        at += is_continued ? 2 : 0;
        *end++ = (char)(is_break ? ' ' : *at);
        at += is_break ? strspn(at + 1, " ") : 0;
    }
    *end = '\0';
    const char *kept = text_of("%s", joined);
    free(joined);
    return kept;
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    _assert_true(text != NULL &&
                     (strstr(text, part) != NULL || strstr(unwrapped(text), part) != NULL),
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

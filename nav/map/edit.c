#include "nav/map/edit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "nav/base/names.h"
#include "nav/base/vec.h"

/* A letter a field: an area, a second one, a word, a positive number, or any number. */
static const struct {
    const char *name, *fields, *usage;
} KINDS[NS_EDIT_KIND_COUNT] = {
    [NS_EDIT_MARK] = {"mark", "aw", "AREA:ATTRIBUTE"},
    [NS_EDIT_UNMARK] = {"unmark", "aw", "AREA:ATTRIBUTE"},
    [NS_EDIT_BLOCK] = {"block", "a", "AREA"},
    [NS_EDIT_DELETE] = {"delete", "a", "AREA"},
    [NS_EDIT_LINK] = {"link", "at", "FROM:TO"},
    [NS_EDIT_UNLINK] = {"unlink", "at", "FROM:TO"},
    [NS_EDIT_COST] = {"cost", "ap", "AREA:FACTOR, with a factor over 0"},
    [NS_EDIT_DELAY] = {"delay", "atp", "FROM:TO:SECONDS, with seconds over 0"},
    [NS_EDIT_SHIFT] = {"shift", "atnn", "FROM:TO:X:Y"},
    [NS_EDIT_TRIM] = {"trim", "awp", "AREA:SIDE:DISTANCE, with a distance over 0"},
    [NS_EDIT_SPLIT] = {"split", "awn", "AREA:AXIS:POSITION"},
};

static bool read_field(const char *field, size_t length, char type, NsEdit *edit, int *numbers)
{
    if (type == 'w') {
        return snprintf(edit->word, sizeof edit->word, "%.*s", (int)length, field) <
               (int)sizeof edit->word;
    }
    char *end = NULL;
    const double value = strtod(field, &end);
    if (type == 'a' || type == 't') {
        const bool is_id = strspn(field, "0123456789") == length && value <= UINT32_MAX;
        *(type == 'a' ? &edit->area : &edit->to) = is_id ? (uint32_t)value : 0;
        return is_id;
    }
    const bool fits = end == field + length && fabs(value) <= NS_COORDINATE_MAX_U;
    edit->amounts[(*numbers)++] = fits ? (float)value : 0.0f;
    return fits && (type == 'n' || (float)value > 0.0f);
}

bool ns_edit_parse(const char *text, NsEdit *edit, NsError *error)
{
    const char *names[NS_EDIT_KIND_COUNT + 1] = {NULL};
    for (int i = 0; i < NS_EDIT_KIND_COUNT; i++) {
        names[i] = KINDS[i].name;
    }
    char name[32];
    const char *at = text + strcspn(text, ":");
    snprintf(name, sizeof name, "%.*s", (int)(at - text), text);
    const int kind = ns_name_require(names, name, "kind of edit", error);
    if (kind < 0) {
        return NS_FAIL_WITHIN(error, "edit \"%.80s\"", text);
    }
    *edit = (NsEdit){.text = text, .kind = (NsEditKind)kind};
    bool ok = true;
    int numbers = 0;
    for (const char *type = KINDS[kind].fields; *type != '\0' && ok; type++) {
        const size_t length = *at == ':' ? strcspn(++at, ":") : 0;
        ok = length > 0 && read_field(at, length, *type, edit, &numbers);
        at += length;
    }
    return (ok && *at == '\0') ||
           NS_FAIL(error, "edit \"%.80s\": expected %s:%s", text, name, KINDS[kind].usage);
}

int ns_edit_word(const NsEdit *edit, const char *const *names, const char *what, NsError *error)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (strcasecmp(names[i], edit->word) == 0) {
            return i;
        }
    }
    return ns_name_require(names, edit->word, what, error);
}

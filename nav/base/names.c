#include "nav/base/names.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "nav/base/unicode.h"

enum { COMPARED_MAX = 63, LISTED_MAX = 20 };

int ns_name_index(const char *const *names, const char *name)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (ns_is_same_name(names[i], name)) {
            return i;
        }
    }
    return -1;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int edit_distance(const char *a, const char *b)
{
    const int a_length = (int)strnlen(a, COMPARED_MAX);
    const int b_length = (int)strnlen(b, COMPARED_MAX);
    int row[COMPARED_MAX + 1];
    for (int j = 0; j <= COMPARED_MAX; j++) {
        row[j] = j;
    }
    for (int i = 0; i < a_length; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < b_length; j++) {
            const bool differ = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]);
            const int best = least(diagonal + differ, least(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_length];
}

int ns_name_require(const char *const *names, const char *name, const char *what, NsError *error)
{
    const int index = ns_name_index(names, name);
    if (index >= 0) {
        return index;
    }
    const char *nearest = "";
    int nearest_distance = INT_MAX;
    char known[512] = "";
    int count = 0;
    for (; names[count] != NULL; count++) {
        /* "scatter" means "props.scatter", however many edits apart they are. */
        const bool is_part = strlen(name) > 3 && strstr(names[count], name) != NULL;
        const int distance = is_part ? 1 : edit_distance(name, names[count]);
        if (distance < nearest_distance) {
            nearest = names[count];
            nearest_distance = distance;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s",
                 count > 0 ? ", " : " Known: ", names[count]);
    }
    /* A far-fetched suggestion misleads, and is made only if the names are too many to list. */
    const bool listed = count <= LISTED_MAX;
    const bool suggests = !listed || nearest_distance <= 1 + (int)strnlen(name, COMPARED_MAX) / 3;
    ns_error_set(error, NS_FAULT_INPUT, "unknown %s \"%.80s\"%s%s%s%s", what, name,
                 suggests ? "; did you mean \"" : ".", suggests ? nearest : "",
                 suggests ? "\"?" : "", listed ? known : "");
    return -1;
}

#include "sim/study/import/names.h"

#include <ctype.h>
#include <search.h>
#include <string.h>

enum { LISTED_MAX = 12, LONG_NAME_BYTES = 8, TELLING_BYTES = 3, COMPARED_BYTES = 127 };

static int order_names(const void *a, const void *b)
{
    return strcmp(((const NsLogName *)a)->text, ((const NsLogName *)b)->text);
}

const NsLogName *ns_log_names_find(const NsLogNames *names, const char *text)
{
    const NsLogName *const *found = tfind(&(NsLogName){.text = text}, &names->tree, order_names);
    return found != NULL ? *found : NULL;
}

const NsLogName *ns_log_names_add(NsLogNames *names, const char *text, NsLogPlace place)
{
    const NsLogName *known = ns_log_names_find(names, text);
    if (known != NULL) {
        return known;
    }
    NsLogName *name = NS_ARENA_NEW(&names->arena, NsLogName, 1);
    *name = (NsLogName){ns_arena_printf(&names->arena, "%s", text), names->list.count, place};
    ns_allocated(tsearch(name, &names->tree, order_names));
    NS_PUSH(names->list, name); /* NOLINT(bugprone-sizeof-expression): a list of pointers */
    return name;
}

void ns_log_names_free(NsLogNames *names)
{
    for (int i = 0; i < names->list.count; i++) {
        tdelete(names->list.items[i], &names->tree, order_names);
    }
    free(names->list.items);
    ns_arena_free(&names->arena);
    *names = (NsLogNames){0};
}

const char *ns_log_names_listed(const NsLogNames *names, NsArena *arena)
{
    const int more = names->list.count - LISTED_MAX;
    const char *text = "";
    for (int i = 0; i < names->list.count && i < LISTED_MAX; i++) {
        text = ns_arena_printf(arena, "%s%s%.80s", text, i > 0 ? ", " : "",
                               names->list.items[i]->text);
    }
    return more > 0 ? ns_arena_printf(arena, "%s and %d more", text, more) : text;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* A slip adds, drops or changes a letter, or swaps two neighbours. */
static bool within_slips(const char *a, const char *b, int slips)
{
    while (*a != '\0' && same_letter(*a, *b)) {
        a++;
        b++;
    }
    if (*a == '\0' || *b == '\0') {
        return strlen(a) + strlen(b) <= (size_t)slips;
    }
    const bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return slips > 0 && (within_slips(a + 1, b, slips - 1) || within_slips(a, b + 1, slips - 1) ||
                         within_slips(a + 1, b + 1, slips - 1) ||
                         (swapped && within_slips(a + 2, b + 2, slips - 1)));
}

/* An accent is one slip, however many bytes it takes. Returns the length. */
static size_t keep_ascii(char *kept, const char *name)
{
    size_t length = 0;
    for (; *name != '\0' && length < COMPARED_BYTES; name++) {
        kept[length] = *name;
        length += (unsigned char)*name < 0x80;
    }
    kept[length] = '\0';
    return length;
}

bool ns_names_are_near(const char *a, const char *b)
{
    const size_t length = strlen(a) > strlen(b) ? strlen(a) : strlen(b);
    const int slips = (length >= TELLING_BYTES) + (length >= LONG_NAME_BYTES);
    char plain_a[COMPARED_BYTES + 1];
    char plain_b[COMPARED_BYTES + 1];
    return within_slips(a, b, slips) ||
           (keep_ascii(plain_a, a) >= TELLING_BYTES && keep_ascii(plain_b, b) >= TELLING_BYTES &&
            within_slips(plain_a, plain_b, slips));
}

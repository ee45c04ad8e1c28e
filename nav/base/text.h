/* Lists of texts, and small pieces of messages. */
#ifndef NS_BASE_TEXT_H
#define NS_BASE_TEXT_H

#include <string.h>

#include "nav/base/memory.h"

/* Of a list that ends with NULL. */
static inline int ns_text_count(const char *const *texts)
{
    int count = 0;
    while (texts[count] != NULL) {
        count++;
    }
    return count;
}

static inline bool ns_has_text(const NsTextList *texts, const char *text)
{
    bool found = false;
    for (int i = 0; i < texts->count && !found; i++) {
        found = strcmp(texts->items[i], text) == 0;
    }
    return found;
}

/* Borrows `text`. False, adding nothing, if the list has its like. */
static inline bool ns_add_text_once(NsTextList *texts, const char *text)
{
    const bool is_new = !ns_has_text(texts, text);
    if (is_new) {
        NS_PUSH(*texts, text);
    }
    return is_new;
}

/* A list in words, with one more item. An empty one is NULL. */
static inline const char *ns_joined(NsArena *arena, const char *list, const char *between,
                                    const char *item)
{
    return list != NULL ? ns_arena_printf(arena, "%s%s%s", list, between, item) : item;
}

/* The names of the bits that are set, with spaces between, or NULL for none. `names` starts at the
 * lowest bit and ends with NULL; the bits after that are given as numbers. */
static inline const char *ns_name_bits(NsArena *arena, const char *const *names, unsigned bits)
{
    const char *text = NULL;
    for (unsigned bit = 1; bit != 0; bit <<= 1, names += *names != NULL) {
        if (bits & bit) {
            text = ns_joined(arena, text, " ",
                             *names != NULL ? *names : ns_arena_printf(arena, "0x%X", bit));
        }
    }
    return text;
}

static inline const char *ns_plural(int count, const char *ending)
{
    return count == 1 ? "" : ending;
}

#endif

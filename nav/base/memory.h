/* Allocation that never returns NULL, growable lists, and arenas that are freed whole. */
#ifndef NS_BASE_MEMORY_H
#define NS_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#include "nav/base/error.h"

#define NS_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Called when memory runs out; it must not return. The default aborts. */
void ns_on_out_of_memory(void (*handler)(void));

/* Passes on a library's allocation, treating NULL as memory running out. */
void *ns_allocated(void *memory) __attribute__((returns_nonnull));

/* Zeroed. Release with free. */
void *ns_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
#define NS_NEW(Type, count) ((Type *)ns_allocate((size_t)(count), sizeof(Type)))

/* A zeroed list is empty. Release with free(list.items). */
#define NS_LIST(Type)                                                                              \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        int count, capacity;                                                                       \
    }

void *ns_list_reserve(void *items, int count, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* `value` must not read from the list, which may move. */
#define NS_PUSH(list, value)                                                                       \
    do {                                                                                           \
        (list).items =                                                                             \
            ns_list_reserve((list).items, (list).count, &(list).capacity, sizeof *(list).items);   \
        (list).items[(list).count] = (value);                                                      \
        (list).count++;                                                                            \
    } while (0)

/* Keeps, in order, the items for which `condition` holds. It may read items `i` and `i - 1`. */
#define NS_KEEP_IF(list, condition)                                                                \
    do {                                                                                           \
        int kept_count = 0;                                                                        \
        for (int i = 0; i < (list).count; i++) {                                                   \
            if (condition) {                                                                       \
                (list).items[kept_count++] = (list).items[i];                                      \
            }                                                                                      \
        }                                                                                          \
        (list).count = kept_count;                                                                 \
    } while (0)

typedef NS_LIST(int) NsIntList;
typedef NS_LIST(const char *) NsTextList;

/* qsort that accepts an empty list. `compare` must be a total order, as qsort is unstable. */
void ns_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *));
#define NS_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* A `compare` for a list of strings. */
int ns_order_texts(const void *a, const void *b);

/* A zeroed arena is empty. */
typedef struct NsArena {
    struct NsArenaBlock *newest;
} NsArena;

/* Takes over memory from malloc, such as the items of a list that is complete, and returns it.
 * ns_arena_save does not copy it. */
void *ns_arena_keep(NsArena *arena, void *memory);

/* Zeroed, and alive until the arena is freed. */
void *ns_arena_allocate(NsArena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define NS_ARENA_NEW(arena, Type, count)                                                           \
    ((Type *)ns_arena_allocate(arena, (size_t)(count), sizeof(Type)))

char *ns_arena_printf(NsArena *arena, const char *format, ...) NS_PRINTF(2, 3);

/* A copy, or NULL for NULL. */
static inline const char *ns_arena_text(NsArena *arena, const char *text)
{
    return text != NULL ? ns_arena_printf(arena, "%s", text) : NULL;
}

void ns_arena_free(NsArena *arena);

/* The bytes that ns_arena_save would copy. */
size_t ns_arena_size(const NsArena *arena);

/* All of an arena's bytes. They go back only where they came from, so that pointers among them
 * hold, and only if the arena has not grown since. Release with free. */
typedef struct NsArenaCopy NsArenaCopy;
NsArenaCopy *ns_arena_save(const NsArena *arena);
void ns_arena_restore(NsArena *arena, const NsArenaCopy *copy);

#endif

#include "nav/base/memory.h"

#include <assert.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct NsArenaBlock {
    struct NsArenaBlock *older;
    void *kept; /* from ns_arena_keep, or NULL */
    size_t size;
    max_align_t data[];
};

struct NsArenaCopy {
    struct NsArenaBlock *newest;
    char bytes[];
};

static void (*out_of_memory)(void) = abort;

void ns_on_out_of_memory(void (*handler)(void))
{
    out_of_memory = handler;
}

void *ns_allocated(void *memory)
{
    if (memory == NULL) {
        out_of_memory();
        abort();
    }
    return memory;
}

void *ns_allocate(size_t count, size_t size)
{
    return ns_allocated(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

void *ns_list_reserve(void *items, int count, int *capacity, size_t item_size)
{
    if (count < *capacity) {
        return items;
    }
    if (*capacity > INT_MAX / 2) {
        return ns_allocated(NULL);
    }
    *capacity = *capacity > 0 ? *capacity * 2 : 16;
    return ns_allocated(realloc(items, (size_t)*capacity * item_size));
}

int ns_order_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void ns_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *))
{
    if (count > 1) {
        qsort(items, (size_t)count, item_size, compare);
    }
}

/* One block an allocation, so that the sanitizers see every overrun. */
void *ns_arena_allocate(NsArena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        return ns_allocated(NULL);
    }
    struct NsArenaBlock *block = ns_allocate(1, sizeof *block + count * size);
    block->size = count * size;
    block->older = arena->newest;
    arena->newest = block;
    return block->data;
}

void *ns_arena_keep(NsArena *arena, void *memory)
{
    ns_arena_allocate(arena, 0, 0);
    arena->newest->kept = memory;
    return memory;
}

char *ns_arena_printf(NsArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = ns_arena_allocate(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

size_t ns_arena_size(const NsArena *arena)
{
    size_t size = 0;
    for (const struct NsArenaBlock *block = arena->newest; block != NULL; block = block->older) {
        size += block->size;
    }
    return size;
}

NsArenaCopy *ns_arena_save(const NsArena *arena)
{
    NsArenaCopy *copy = ns_allocated(malloc(sizeof *copy + ns_arena_size(arena)));
    copy->newest = arena->newest;
    char *next = copy->bytes;
    for (const struct NsArenaBlock *block = arena->newest; block != NULL; block = block->older) {
        memcpy(next, block->data, block->size);
        next += block->size;
    }
    return copy;
}

void ns_arena_restore(NsArena *arena, const NsArenaCopy *copy)
{
    assert(arena->newest == copy->newest);
    const char *next = copy->bytes;
    for (struct NsArenaBlock *block = arena->newest; block != NULL; block = block->older) {
        memcpy(block->data, next, block->size);
        next += block->size;
    }
}

void ns_arena_free(NsArena *arena)
{
    while (arena->newest != NULL) {
        struct NsArenaBlock *older = arena->newest->older;
        free(arena->newest->kept);
        free(arena->newest);
        arena->newest = older;
    }
}

/* Arrays that may be too large for memory. A large one is mapped from a nameless temporary file,
 * and takes memory only for what has been touched since it was last let go. */
#ifndef NS_BASE_SPILL_H
#define NS_BASE_SPILL_H

#include <stddef.h>

/* Zeroed, it stands for an array from malloc. */
typedef struct NsSpill {
    void *mapping;
    size_t size;
} NsSpill;

/* Zeroed. It is in memory if it is small, or if $TMPDIR (or else /var/tmp) has no room for it. */
void *ns_spill_allocate(NsSpill *spill, size_t size) __attribute__((returns_nonnull));
void ns_spill_free(NsSpill *spill, void *items);

/* Moves the first `used` bytes to an array of `size`. */
void *ns_spill_grow(NsSpill *spill, void *items, size_t used, size_t size)
    __attribute__((returns_nonnull));

/* Its contents, and pointers into it, stay good. */
void ns_spill_let_go(const NsSpill *spill);

/* For a loop to call with the number of each item that it touches. */
static inline void ns_spill_pass(const NsSpill *spill, int nth)
{
    enum { ITEMS_KEPT = 1 << 15 };
    if (nth % ITEMS_KEPT == ITEMS_KEPT - 1) {
        ns_spill_let_go(spill);
    }
}

#endif

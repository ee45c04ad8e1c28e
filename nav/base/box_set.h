/* A short list of boxes, searched four at a time. */
#ifndef NS_BASE_BOX_SET_H
#define NS_BASE_BOX_SET_H

#include "nav/base/lanes.h"
#include "nav/base/memory.h"

typedef struct NsBoxSet {
    NsBoxes *blocks; /* set each with ns_boxes_put */
    int block_count;
} NsBoxSet;

/* They start empty. */
static inline NsBoxSet ns_box_set_make(NsArena *arena, int count)
{
    const int blocks = (count + NS_LANES - 1) / NS_LANES;
    const NsBoxSet set = {NS_ARENA_NEW(arena, NsBoxes, blocks), blocks};
    for (int i = 0; i < blocks; i++) {
        set.blocks[i] = ns_boxes_all(ns_box_empty());
    }
    return set;
}

typedef struct NsBoxSearch {
    NsBoxes wanted;
    NsBoxSet set;
    int block;
    unsigned met;
} NsBoxSearch;

NS_INLINE NsBoxSearch ns_box_search(NsBoxSet set, NsBox box)
{
    const NsBoxSearch search = {ns_boxes_all(box), set, -1, 0};
    return search;
}

/* The next box that overlaps, in order; -1 after the last. */
NS_INLINE int ns_box_search_next(NsBoxSearch *search)
{
    while (search->met == 0) {
        if (++search->block >= search->set.block_count) {
            return -1;
        }
        search->met = ns_boxes_overlap(&search->set.blocks[search->block], &search->wanted);
    }
    return search->block * NS_LANES + ns_next_lane(&search->met);
}

#endif

/* One change to a mesh, as users write it: "mark:12:PRECISE". Areas go by their file's own ids, and
 * positions are in its own coordinates. Each format says what it makes of each kind. */
#ifndef NS_MAP_EDIT_H
#define NS_MAP_EDIT_H

#include <stdint.h>

#include "nav/base/error.h"

enum { NS_EDITS_MAX = 10000 };

typedef enum NsEditKind {
    NS_EDIT_MARK,
    NS_EDIT_UNMARK,
    NS_EDIT_BLOCK, /* the area stays, but no route leads into it */
    NS_EDIT_DELETE,
    NS_EDIT_LINK, /* one way, as is the next */
    NS_EDIT_UNLINK,
    NS_EDIT_COST,  /* multiplies the cost of going through the area */
    NS_EDIT_DELAY, /* adds seconds to the cost of a link */
    NS_EDIT_SHIFT, /* moves the point that bots steer at to take a link */
    NS_EDIT_TRIM,  /* moves one side of the area inwards */
    NS_EDIT_SPLIT, /* cuts it in two where an axis has a given value */
    NS_EDIT_KIND_COUNT,
} NsEditKind;

typedef struct NsEdit {
    const char *text; /* as it was written */
    NsEditKind kind;
    uint32_t area, to; /* the second is the far end of a link */
    char word[32];     /* an attribute, a side or an axis */
    float amounts[2];
} NsEdit;

/* Borrows `text`. A failure's message starts with the edit. */
bool ns_edit_parse(const char *text, NsEdit *edit, NsError *error);

/* The index of the edit's word among `names`, in any case. A miss is -1, and an unknown `what`. */
int ns_edit_word(const NsEdit *edit, const char *const *names, const char *what, NsError *error);

#endif

/* What the tests of mesh edits and of mesh diffs share. */
#ifndef NS_TESTS_EDITS_H
#define NS_TESTS_EDITS_H

#include "nav/formats/format.h"
#include "tests/support/support.h"

/* Holds the files that these return. */
extern NsArena edit_arena;

NsMapFile opened(const char *path);
NsMapFile edited(NsMapFile mesh, const char *const *edits);

/* The message that the edits fail with. */
const char *refusal(NsMapFile mesh, const char *const *edits);

void assert_same_bytes(NsMapFile a, NsMapFile b);

/* The data of map diff, once it has been checked against the diff the other way. The caller owns
 * it. */
cJSON *mirrored_diff(NsMapFile old, NsMapFile new);

/* One of its fields, as JSON with no spaces. */
const char *listed(const cJSON *diff, const char *key);

#endif

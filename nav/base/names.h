/* Looking a name up among known ones, with a suggestion when it is misspelt. */
#ifndef NS_BASE_NAMES_H
#define NS_BASE_NAMES_H

#include "nav/base/error.h"

/* `names` ends with NULL. Returns -1 if `name` is not among them. */
int ns_name_index(const char *const *names, const char *name);

/* The same, but a miss fills `error`: unknown <what> "x"; did you mean "y"? */
int ns_name_require(const char *const *names, const char *name, const char *what, NsError *error);

#endif

/* Limits on JSON, checked on its text: a parsed value takes about a hundred bytes. */
#ifndef NS_BASE_JSON_LIMITS_H
#define NS_BASE_JSON_LIMITS_H

#include "nav/base/file.h"

enum { NS_JSON_KEYS_MAX = 10000, NS_JSON_OBJECTS_MAX = 2000000, NS_JSON_VALUES_MAX = 20000000 };

/* The text need not be valid. */
bool ns_json_is_within_limits(const NsFile *file, NsError *error);

#endif

/* A shared library that has been opened and found to be a plug-in. It is never closed. */
#ifndef NS_REGISTRY_PLUGIN_LIBRARY_H
#define NS_REGISTRY_PLUGIN_LIBRARY_H

#include "nav/base/memory.h"
#include "sim/include/navsweep/plugin.h"

enum {
    NS_PLUGIN_SETTINGS_MAX = 32,
    NS_PLUGIN_COUNTERS_MAX = 32,
    NS_PLUGIN_STATE_MAX_BYTES = 1 << 20,
    NS_PLUGIN_AREA_STATE_MAX_BYTES = 256,
    NS_PLUGIN_WORD_MAX = 48,
};

typedef struct NsLibrary {
    const char *path;
    unsigned long long hash; /* of the file */
    NspPlugin own;           /* a checked copy, in today's layout, with no text left NULL */
    bool is_follower;
    bool is_absent; /* it only stands for one that a stored run used */
} NsLibrary;

/* All that it points to is in `arena`. */
bool ns_library_open(NsLibrary *library, const char *path, NsArena *arena, NsError *error);

/* Letters, digits, _ and -, starting with a letter, and not too long. `text` may be NULL. */
bool ns_is_plugin_word(const char *text);

#endif

/* The options that say how a map is put together, which `run MAP` and `map` share. */
#ifndef NS_CLI_MAP_OPTIONS_H
#define NS_CLI_MAP_OPTIONS_H

#include "nav/formats/map.h"
#include "sim/cli/cli.h"

/* A command's own options are numbered from the last. */
enum {
    NS_OPTION_GEOMETRY = 1,
    NS_OPTION_MESH,
    NS_OPTION_OVERLAY,
    NS_OPTION_GAME_DIR,
    NS_OPTION_SCALE,
    NS_OPTION_UP,
    NS_OPTION_PROFILE,
    NS_MAP_OPTIONS_END,
};

extern const struct poptOption NS_MAP_OPTIONS[];
#define NS_INCLUDE_MAP_OPTIONS                                                                     \
    {                                                                                              \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)NS_MAP_OPTIONS, 0, "The map:", NULL            \
    }

/* Fills all but the source's file and bake settings. */
bool ns_read_map_options(const NsArguments *arguments, NsMapSource *source, NsError *error);

#endif

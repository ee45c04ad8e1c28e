/* An outside program can play a map that navsweep cannot read. Little is then known but its name.
 */
#ifndef NS_STUDY_UNREAD_MAP_H
#define NS_STUDY_UNREAD_MAP_H

#include "sim/study/scenario.h"

/* Whether it is a folder, or a plain word that names no file. A mistyped path is neither. */
bool ns_is_only_a_name(const char *path);

/* Whether runners are to play it, and it is such a name or a file of no format that we know. */
bool ns_map_is_unread(const NsScenario *scenario, const NsMapSource *source);

/* Has no mesh and no world. Release with ns_map_free. */
NsMap ns_unread_map(const NsScenario *scenario, const NsMapSource *source);

static inline bool ns_map_was_read(const NsMap *map)
{
    return map->facts.format != NULL;
}

#endif

/* The Godot scenes whose navigation differs between two revisions, or whose solids may. Both may
 * lie in any number of files, so the scene itself need not have changed. */
#ifndef NS_TOOLS_CHANGES_LEVELS_H
#define NS_TOOLS_CHANGES_LEVELS_H

#include "nav/formats/godot/survey.h"
#include "sim/tools/changes/git.h"

typedef struct NsLevel {
    const char *path; /* in the repository */
    NsGodotSurvey surveys[NS_SIDES];
    const char *faults[NS_SIDES]; /* why it cannot be read; or NULL */
    bool is_touched;              /* it has changed, or a file that its survey lists has */
} NsLevel;

typedef struct NsLevels {
    NS_LIST(NsLevel) changed; /* but for those that are part of another */
    /* Paths that are judged as part of a scene: those whose navigation has changed, and the
     * resources of any that has a mesh. */
    NsTextList covered;
} NsLevels;

/* Copies out the projects in which something has changed. The answer lives in the repository's
 * arena. `excluded` is as in NsMapSource. */
bool ns_levels_find(NsLevels *levels, NsRepository *repository, const char *const *excluded,
                    NsError *error);

#endif

/* Debian's OpenArena server as a runner. runners/openarena_probe.c is the part that runs in it. */
#ifndef NS_STUDY_GAME_OPENARENA_H
#define NS_STUDY_GAME_OPENARENA_H

#include "sim/study/game/process.h"
#include "sim/study/study.h"

typedef struct NsOpenArena {
    const char *engine, *base, *module;
    const char *folder; /* holds the probe and the maps' files, once it is prepared */
} NsOpenArena;

/* The error says what to install. */
bool ns_openarena_find(NsOpenArena *game, NsArena *arena, NsError *error);

/* The kinds of event that it logs in this mode, as NsLogOptions lists them. */
const char *const *ns_openarena_kinds(const NsSettings *settings);

/* Refuses whatever the game cannot play, and copies the files that the study has loaded into
 * `folder`, which it borrows. */
bool ns_openarena_prepare(NsOpenArena *game, const NsStudy *study, const char *folder,
                          NsError *error);

/* Makes the empty folder `home` ready for one match, which will write `log`, and fills in the
 * process's arguments, environment and folder. */
bool ns_openarena_set_up(const NsOpenArena *game, const NsStudyMatch *match, const char *home,
                         const char *log, NsArena *arena, NsProcess *process, NsError *error);

#endif

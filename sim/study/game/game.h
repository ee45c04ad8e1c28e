/* The runner that has a real game play each match, and reads its log. See docs/real-games.md. */
#ifndef NS_STUDY_GAME_GAME_H
#define NS_STUDY_GAME_GAME_H

#include "sim/study/game/openarena.h"
#include "sim/study/runner.h"

enum { NS_USUAL_TRIES = 3 };

/* Set the first four, and zero the rest. Its lists are borrowed, and end with NULL. */
typedef struct NsGameRunner {
    int tries;                      /* of each match */
    double timeout_s;               /* of each try; 0 for twice a match's length and a minute */
    const char *const *distinct;    /* see NsLogOptions */
    void (*warn)(const char *text); /* called by any thread */

    NsRunner runner;
    const NsStudy *study;
    const char *folder;  /* for scratch files */
    const char **meshes; /* by map, then by arm: the file that a program is told of, or NULL */
    NsOpenArena openarena;
    atomic_bool has_warned_of_misfit;
    NsArena arena;
} NsGameRunner;

/* Fills `game->runner`, for a study whose arms have runners. It must not be moved. Release with
 * ns_game_runner_close, even after a failure. */
bool ns_game_runner_open(NsGameRunner *game, const NsStudy *study, NsError *error);
void ns_game_runner_close(NsGameRunner *game);

#endif

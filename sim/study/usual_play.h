/* What is played where a scenario does not say. That goes by the kind of map: Quake III's own bots
 * where there is an .aas, Detour's on an engine's level, and otherwise master. */
#ifndef NS_STUDY_USUAL_PLAY_H
#define NS_STUDY_USUAL_PLAY_H

#include "sim/study/scenario.h"

typedef struct NsUsualPlay {
    const char *mode, *bots; /* NULL for the settings' own defaults */
    const char *follower, *body;
    const char *const *arms;
    /* The followers and bodies that can be named without master coming back. NULL for any. */
    const char *const *parts;
    bool gates_own_mode;   /* where a bare gate on meshes would play lone trips */
    bool shoves_are_bumps; /* at the agent's own speed, where a fight's would be blasts */
    bool is_for_own_mode;  /* master plays the others */
} NsUsualPlay;

/* A scenario's "arms", and the names after --arms. Either may be NULL. */
typedef struct NsNamedArms {
    const cJSON *entries;
    const char *names;
} NsNamedArms;

/* The scenario has its maps and its profile, and a mode only if one was asked for. */
const NsUsualPlay *ns_usual_play(const NsScenario *scenario, NsNamedArms named);

/* Fills in what the shared settings leave open, and returns the arms to play if none are named. */
const char *const *ns_usual_play_assume(const NsUsualPlay *usual, NsScenario *scenario,
                                        NsNamedArms named);

#endif

/* What all Autoball matches on a map share: where the ball, the goals and the teams are.
 *
 * Even-numbered bots are red, so an odd number gives red a car more. A spawn is one way of
 * dealing a team's cars onto its slots, and each kick-off moves them on by one. */
#ifndef NS_PARTS_MODES_AUTOBALL_PITCH_H
#define NS_PARTS_MODES_AUTOBALL_PITCH_H

#include "sim/core/play.h"

enum { NS_RED, NS_BLUE };

extern const char *const NS_TEAM_NAMES[NS_TEAM_COUNT + 1];

typedef struct NsSide {
    NsVec3 goal;   /* the middle of the one that it defends */
    NsSlot *slots; /* nearest the ball first, so that those of an even pitch pair off */
    int slot_count;
} NsSide;

typedef struct NsPitch {
    NsVec3 spot; /* the ball's centre at a kick-off */
    NsSide sides[NS_TEAM_COUNT];
    NsSettings shared; /* the scenario's, which no arm has changed */
} NsPitch;

/* NULL unless the mode is Autoball. */
const NsPitch *ns_pitch_of(const NsStage *stage);

/* Gives the stage its pitch, and a spawn for each way of lining up. */
bool ns_pitch_prepare(NsStage *stage, const NsSettings *settings, float ball_radius_u,
                      NsError *error);

/* Puts the car on its slot for the match's nth kick-off. False if another is in the way. */
bool ns_pitch_line_up(NsPlay *play, NsBot *bot, int kick_off);

/* The team whose goal a point enters on this move, or NS_ANY_TEAM. */
int ns_pitch_goal_entered(const NsMap *map, NsVec3 from, NsVec3 to);

#endif

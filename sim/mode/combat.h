/* Line-of-sight fights: enough to turn a bot's view, displace it and kill it, and no more. */
#ifndef NS_MODE_COMBAT_H
#define NS_MODE_COMBAT_H

#include "sim/match/play.h"

typedef struct NsFighter {
    int enemy; /* the one in view, or NS_NO_BOT */
    int next_looked_for;
    int react_tick, reload_tick;
    int shots_fired; /* from this clip */
    float trigger_s; /* time toward the next shot */
    NsRandom aim, dodge;
} NsFighter;

/* One for each bot, in the play's arena. */
NsFighter *ns_combat_create(NsPlay *play);

/* Looks for an enemy and, given one, faces it, dodges and (if `armed`) fires. */
void ns_combat_think(NsPlay *play, NsFighter *fighter, NsBot *bot, bool armed);

bool ns_combat_sees(const NsPlay *play, const NsBot *viewer, const NsBot *other);

#endif

/* Line-of-sight fights: enough to turn a bot's view, displace it and kill it, and no more. */
#ifndef NS_PARTS_MODES_COMBAT_H
#define NS_PARTS_MODES_COMBAT_H

#include "sim/core/play.h"

typedef enum NsTask {
    NS_TASK_NONE,
    NS_TASK_SEEK,
    NS_TASK_ATTACK,
    NS_TASK_COVER,
    NS_TASK_OBJECTIVE,
    NS_TASK_FOLLOW
} NsTask;

enum { NS_SCREENS = 32 };

typedef struct NsFighter {
    int enemy; /* the one in view, or NS_NO_BOT */
    int known; /* the last one seen, until it is forgotten */
    int next_looked_for;
    NsBlocker screen;              /* what last hid anyone from it */
    NsBlocker screens[NS_SCREENS]; /* and what last hid each bot, wrapping round */
    int react_tick, reload_tick, forget_tick;
    int loud_tick, fired_on_tick; /* until when it counts as firing, and as being fired on */
    int shots_fired;              /* from this clip */
    float trigger_s;              /* time toward the next shot */
    int kills;

    NsTask task;
    int task_tick, cover_tick, quarry;
    bool after_gunfire;
    NsRandom aim, dodge, choice;
} NsFighter;

/* One for each bot, in the play's arena. */
NsFighter *ns_combat_create(NsPlay *play);

/* Looks for an enemy and, given one, faces it, dodges and (if `armed`) fires. */
void ns_combat_think(NsPlay *play, NsFighter *fighters, NsBot *bot, bool armed);

/* Its parts that displace a bot, for one think. */
void ns_combat_face(NsBot *bot, NsVec3 enemy);
void ns_combat_dodge(const NsPlay *play, NsRandom *random, NsBot *bot);

/* A bot has died: nobody hunts it any more, and it will come back knowing nothing. */
void ns_combat_forget(const NsPlay *play, NsFighter *fighters, const NsBot *dead);

bool ns_combat_sees(const NsPlay *play, NsFighter *fighters, const NsBot *viewer,
                    const NsBot *other);

static inline bool ns_combat_is_enemy(const NsPlay *play, const NsBot *bot, const NsBot *other)
{
    return other->alive && (play->has_teams ? other->team != bot->team : other != bot);
}

#endif

/* What a fighting bot does when no objective has a better use for it: seek, attack and take cover.
 */
#ifndef NS_PARTS_MODES_HUNTER_H
#define NS_PARTS_MODES_HUNTER_H

#include "sim/parts/modes/combat.h"

/* Takes cover if the bot has just been fired on or is reloading near an enemy. True while it does.
 */
bool ns_hunter_take_cover(NsPlay *play, NsFighter *fighter, NsBot *bot, NsOrder *order);

/* Chases `enemy`, and stops to fight once it is near and in view. */
void ns_hunter_attack(const NsPlay *play, NsFighter *fighter, NsBot *bot, NsOrder *order,
                      int enemy);

/* Attacks a known enemy, else makes for gunfire, else roams. */
void ns_hunter_think(NsPlay *play, NsFighter *fighters, NsBot *bot, NsOrder *order);

/* A bot that is going nowhere steps away from the nearest teammate that it overlaps. The game's
 * bots do nothing else about each other, as its players do not collide. */
void ns_hunter_make_room(const NsPlay *play, NsBot *bot, const NsOrder *order);

#endif

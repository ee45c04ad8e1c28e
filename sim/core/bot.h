/* What happens to a living bot on every tick, whoever is steering it. */
#ifndef NS_CORE_BOT_H
#define NS_CORE_BOT_H

#include "sim/core/entity.h"

/* Whether and how a bot is shoved depends only on the seed, the bot and the tick. */
void ns_bot_shove(NsPlay *play, NsBot *bot);

/* As its kind of body does these. `feet` is a free place. */
void ns_bot_place(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 facing);

/* The same, for a bot that has not come from nearby, so that its area must be found afresh. */
void ns_bot_put_down(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 facing);

/* Whether it could stand there, clear of solids, props and bodies. */
bool ns_bot_fits(NsPlay *play, NsBot *bot, NsVec3 feet);
void ns_bot_launch(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 velocity, float glide_s);

static inline void ns_bot_touch_entities(NsPlay *play, NsBot *bot)
{
    for (int i = 0; i < play->entity_kind_count; i++) {
        if (play->entities[i].kind->touch != NULL) {
            play->entities[i].kind->touch(play->entities[i].state, play, bot);
        }
    }
}

/* Harm from the map rather than from a bot. `source`, a name, may be NULL. */
void ns_bot_hurt(NsPlay *play, NsBot *bot, float damage, const char *cause, const char *source);

/* Harm that is neither a fall nor a shot, as from drowning or being crushed. */
void ns_bot_hurt_otherwise(NsPlay *play, NsBot *bot, float damage, const char *cause,
                           const char *source);

/* Kills whoever would be in the way of the bot at `feet`, where bodies collide. */
void ns_bot_make_room(NsPlay *play, const NsBot *bot, NsVec3 feet, const char *source);

/* From landings and liquids. */
static inline bool ns_bot_is_shielded(const NsPlay *play, const NsBot *bot)
{
    return !ns_play_due(play, bot->shield_tick);
}

/* Landings, entities, and the void below the world. */
void ns_bot_take_damage(NsPlay *play, NsBot *bot);

/* Refreshes the last known area once the bot has moved a little. */
void ns_bot_update_area(const NsPlay *play, NsBot *bot);

/* The area that a bot with these feet would be given, or NS_NO_AREA. */
int ns_area_underfoot(const NsPlay *play, NsVec3 feet);

#endif

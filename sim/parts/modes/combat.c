#include "sim/parts/modes/combat.h"

#include "sim/core/probes.h"

static const float SIGHT_U = 6000.0f;
static const float REACTION_S = 0.3f;
static const float FORGET_S = 10.0f;
static const float GUNFIRE_S = 1.0f; /* how long a shot is heard, or felt, for */
static const float AIM_S = 0.5f;
static const float DODGE_CLEARANCE_U = 25.0f;

/* Head or chest, stomach or arm, and leg, taken to be equally likely. */
static const float HIT_GROUP_FACTORS[] = {1.0f, 0.75f, 0.6f};

/* Sight lines are the dearest part of a match, so each think tries only a few enemies. */
enum { LOOKS_PER_THINK = 2 };

NsFighter *ns_combat_create(NsPlay *play)
{
    NsFighter *fighters = NS_ARENA_NEW(&play->arena, NsFighter, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        fighters[i] = (NsFighter){.enemy = NS_NO_BOT,
                                  .known = NS_NO_BOT,
                                  .next_looked_for = i,
                                  .aim = ns_random_stream(play->seed, "aim", i, 0),
                                  .choice = ns_random_stream(play->seed, "choice", i, 0),
                                  .dodge = ns_random_stream(play->seed, "dodge", i, 0)};
    }
    return fighters;
}

bool ns_combat_sees(const NsPlay *play, NsFighter *fighters, const NsBot *viewer,
                    const NsBot *other)
{
    const NsVec3 eye = ns_body_eye(&viewer->body);
    const NsVec3 other_eye = ns_body_eye(&other->body);
    if (!other->alive || !ns_within(eye, other_eye, SIGHT_U)) {
        return false;
    }
    NsFighter *own = &fighters[viewer->index];
    NsFighter *others = &fighters[other->index];
    NsBlocker *between = &own->screens[other->index % NS_SCREENS];
    NsBlocker likely[] = {*between, own->screen, others->screen};
    const bool is_hidden =
        ns_scene_hides(&play->scene, likely, NS_COUNT_OF(likely), eye, other_eye);
    own->screen = *between = others->screens[viewer->index % NS_SCREENS] = likely[0];
    return !is_hidden;
}

static void look_for_enemy(const NsPlay *play, NsFighter *fighters, const NsBot *bot)
{
    NsFighter *fighter = &fighters[bot->index];
    if (fighter->enemy != NS_NO_BOT &&
        ns_combat_sees(play, fighters, bot, &play->bots[fighter->enemy])) {
        return;
    }
    fighter->enemy = NS_NO_BOT;
    for (int i = 0, looks = 0; i < play->bot_count && looks < LOOKS_PER_THINK; i++) {
        fighter->next_looked_for = (fighter->next_looked_for + 1) % play->bot_count;
        const NsBot *other = &play->bots[fighter->next_looked_for];
        if (ns_combat_is_enemy(play, bot, other)) {
            looks++;
            if (ns_combat_sees(play, fighters, bot, other)) {
                fighter->enemy = other->index;
                fighter->react_tick = ns_play_after(play, REACTION_S);
                return;
            }
        }
    }
}

void ns_combat_face(NsBot *bot, NsVec3 enemy)
{
    ns_view_look(&bot->view, enemy, NS_LOOK_ENEMY, AIM_S);
}

void ns_combat_dodge(const NsPlay *play, NsRandom *random, NsBot *bot)
{
    const int way = ns_random_below(random, 3) - 1;
    const NsVec3 feet = bot->body.position;
    const NsVec3 aside =
        ns_along(feet, ns_left_of(bot->view.facing), (float)way * DODGE_CLEARANCE_U);
    if (way != 0 && !ns_probe_has_gap(&play->scene, &bot->profile.agent, feet, aside)) {
        bot->input.keys |= way > 0 ? NS_KEY_LEFT : NS_KEY_RIGHT;
    }
}

static void shoot(NsPlay *play, NsFighter *fighter, const NsBot *bot, NsBot *enemy)
{
    const NsWeapon *weapon = &bot->profile.weapon;
    const double *settings = play->settings->values;
    const float accurate_u = (float)settings[NS_SET_ACCURATE_RANGE] * weapon->range_factor;
    const double nearness =
        accurate_u / ns_max(ns_distance(bot->body.position, enemy->body.position), accurate_u);
    for (int pellet = 0; pellet < weapon->pellets && enemy->alive; pellet++) {
        if (ns_random_chance(&fighter->aim, settings[NS_SET_HIT_CHANCE] * nearness * nearness)) {
            const int group = ns_random_below(&fighter->aim, NS_COUNT_OF(HIT_GROUP_FACTORS));
            const NsEvent death = ns_with_value(ns_play_event(play, enemy, "kill"), bot->index);
            ns_play_hurt(play, enemy,
                         weapon->damage * bot->profile.damage_scale * HIT_GROUP_FACTORS[group],
                         death, NS_METRIC_KILLS);
            fighter->kills += !enemy->alive;
        }
    }
}

static void fire(NsPlay *play, NsFighter *fighters, const NsBot *bot, NsBot *enemy)
{
    NsFighter *fighter = &fighters[bot->index];
    const NsWeapon *weapon = &bot->profile.weapon;
    while (fighter->trigger_s >= weapon->shot_s && ns_play_due(play, fighter->reload_tick)) {
        fighter->trigger_s -= weapon->shot_s;
        fighter->loud_tick = fighters[enemy->index].fired_on_tick = ns_play_after(play, GUNFIRE_S);
        shoot(play, fighter, bot, enemy);
        if (++fighter->shots_fired >= weapon->clip) {
            fighter->shots_fired = 0;
            fighter->reload_tick = ns_play_after(play, weapon->reload_s);
        }
    }
}

void ns_combat_think(NsPlay *play, NsFighter *fighters, NsBot *bot, bool armed)
{
    NsFighter *fighter = &fighters[bot->index];
    look_for_enemy(play, fighters, bot);
    /* A weapon is ready after one shot's time, and does not bank more. */
    fighter->trigger_s = ns_min(fighter->trigger_s, bot->profile.weapon.shot_s) +
                         (float)ns_seconds(play->profile, play->profile->think_ticks);
    const bool reloading = !ns_play_due(play, fighter->reload_tick);
    const bool engaged = fighter->enemy != NS_NO_BOT && ns_play_due(play, fighter->react_tick) &&
                         !bot->body.on_ladder;
    bot->fighting = armed && (engaged || reloading);
    if (!engaged) {
        fighter->known = ns_play_due(play, fighter->forget_tick) ? NS_NO_BOT : fighter->known;
        return;
    }
    fighter->known = fighter->enemy;
    fighter->forget_tick = ns_play_after(play, FORGET_S);
    NsBot *enemy = ns_play_bot(play, fighter->enemy);
    ns_combat_face(bot, enemy->body.position);
    if (fighter->task != NS_TASK_COVER) {
        ns_combat_dodge(play, &fighter->dodge, bot);
    }
    const NsVec3 heading = ns_heading(bot->body.position, enemy->body.position);
    const bool point_blank =
        ns_distance_2d(bot->body.position, enemy->body.position) < bot->profile.agent.half_width_u;
    if (armed && (point_blank || ns_dot(heading, bot->view.facing) >= NS_ON_TARGET_COS)) {
        fire(play, fighters, bot, enemy);
    }
}

void ns_combat_forget(const NsPlay *play, NsFighter *fighters, const NsBot *dead)
{
    for (int i = 0; i < play->bot_count; i++) {
        fighters[i].known = fighters[i].known == dead->index ? NS_NO_BOT : fighters[i].known;
    }
    NsFighter *own = &fighters[dead->index];
    own->enemy = own->known = NS_NO_BOT;
    own->task = NS_TASK_NONE;
    own->shots_fired = own->reload_tick = 0;
}

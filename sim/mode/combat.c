#include "sim/mode/combat.h"

#include "sim/follow/probes.h"

static const float SIGHT_U = 6000.0f;
static const float REACTION_S = 0.3f;
static const float AIM_S = 0.5f;
static const float DODGE_CLEARANCE_U = 25.0f;

/* Head or chest, stomach or arm, and leg, taken to be equally likely. */
static const float HIT_GROUP_FACTORS[] = {1.0f, 0.75f, 0.6f};

/* Sight lines are the dearest part of a match, so each think tries only a few enemies. */
enum { LOOKS_PER_THINK = 3 };

NsFighter *ns_combat_create(NsPlay *play)
{
    NsFighter *fighters = NS_ARENA_NEW(&play->arena, NsFighter, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        fighters[i] = (NsFighter){.enemy = NS_NO_BOT,
                                  .next_looked_for = i,
                                  .aim = ns_random_stream(play->seed, "aim", i, 0),
                                  .dodge = ns_random_stream(play->seed, "dodge", i, 0)};
    }
    return fighters;
}

bool ns_combat_sees(const NsPlay *play, const NsBot *viewer, const NsBot *other)
{
    const NsVec3 eye = ns_walker_eye(&viewer->body, play->profile);
    const NsVec3 other_eye = ns_walker_eye(&other->body, play->profile);
    return other->alive && ns_within(eye, other_eye, SIGHT_U) &&
           !ns_hit_something(
               ns_scene_probe(&play->scene, ns_hull(0.0f, 0.0f, 0.0f), eye, other_eye));
}

static void look_for_enemy(const NsPlay *play, NsFighter *fighter, const NsBot *bot)
{
    if (fighter->enemy != NS_NO_BOT && ns_combat_sees(play, bot, &play->bots[fighter->enemy])) {
        return;
    }
    fighter->enemy = NS_NO_BOT;
    for (int i = 0, looks = 0; i < play->bot_count && looks < LOOKS_PER_THINK; i++) {
        fighter->next_looked_for = (fighter->next_looked_for + 1) % play->bot_count;
        const NsBot *other = &play->bots[fighter->next_looked_for];
        if (other->alive && other->team != bot->team) {
            looks++;
            if (ns_combat_sees(play, bot, other)) {
                fighter->enemy = other->index;
                fighter->react_tick = ns_play_after(play, REACTION_S);
                return;
            }
        }
    }
}

static void dodge(const NsPlay *play, NsFighter *fighter, NsBot *bot)
{
    const int way = ns_random_below(&fighter->dodge, 3) - 1;
    const NsVec3 feet = bot->body.position;
    const NsVec3 aside =
        ns_along(feet, ns_left_of(bot->view.facing), (float)way * DODGE_CLEARANCE_U);
    if (way != 0 && !ns_probe_has_gap(&play->scene, feet, aside)) {
        bot->input.keys |= way > 0 ? NS_KEY_LEFT : NS_KEY_RIGHT;
    }
}

static void fire(NsPlay *play, NsFighter *fighter, const NsBot *bot, NsBot *enemy)
{
    const NsProfile *profile = play->profile;
    const double *settings = play->settings->values;
    const float range_u = ns_distance(bot->body.position, enemy->body.position);
    const double nearness =
        settings[NS_SET_ACCURATE_RANGE] / ns_max(range_u, (float)settings[NS_SET_ACCURATE_RANGE]);
    fighter->trigger_s += profile->tick_s * (float)profile->think_ticks;
    while (fighter->trigger_s >= profile->weapon.shot_s &&
           ns_play_due(play, fighter->reload_tick)) {
        fighter->trigger_s -= profile->weapon.shot_s;
        if (ns_random_chance(&fighter->aim, settings[NS_SET_HIT_CHANCE] * nearness * nearness)) {
            const int group = ns_random_below(&fighter->aim, NS_COUNT_OF(HIT_GROUP_FACTORS));
            NsEvent death = ns_play_event(play, enemy, "kill");
            death.value = bot->index;
            death.has_value = true;
            ns_play_hurt(play, enemy, profile->weapon.damage * HIT_GROUP_FACTORS[group], death,
                         NS_METRIC_KILLS);
        }
        if (++fighter->shots_fired == profile->weapon.clip) {
            fighter->shots_fired = 0;
            fighter->reload_tick = ns_play_after(play, profile->weapon.reload_s);
        }
    }
}

void ns_combat_think(NsPlay *play, NsFighter *fighter, NsBot *bot, bool armed)
{
    look_for_enemy(play, fighter, bot);
    const bool reloading = !ns_play_due(play, fighter->reload_tick);
    const bool engaged = fighter->enemy != NS_NO_BOT && ns_play_due(play, fighter->react_tick) &&
                         !bot->body.on_ladder;
    bot->fighting = armed && (engaged || reloading);
    if (!engaged) {
        return;
    }
    NsBot *enemy = &play->bots[fighter->enemy];
    ns_view_look(&bot->view, enemy->body.position, NS_LOOK_ENEMY, AIM_S);
    dodge(play, fighter, bot);
    const NsVec3 heading = ns_heading(bot->body.position, enemy->body.position);
    const bool point_blank = ns_plan_distance(bot->body.position, enemy->body.position) <
                             play->profile->agent.half_width_u;
    if (armed && !reloading &&
        (point_blank || ns_dot(heading, bot->view.facing) >= NS_ON_TARGET_COS)) {
        fire(play, fighter, bot, enemy);
    }
}

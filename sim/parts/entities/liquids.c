/* Water, slime and lava: how deep each bot is in them, and the harm that they do. */
#include "sim/core/bot.h"

extern const NsEntityKind NS_ENTITY_LIQUID;

static const float DROWNING_EVERY_S = 1.0f;

enum { AIR, BURN_INTERVAL, LAVA_DAMAGE, SLIME_DAMAGE, SETTING_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [AIR] = NS_NUMBER("liquids.air_s", NS_SCOPE_SCENARIO, 12, 0, 86400, "s",
                      "Time under the surface before a bot begins to drown"),
    [BURN_INTERVAL] = NS_NUMBER("liquids.harm_interval_s", NS_SCOPE_SCENARIO, 0.7, 0.01, 60, "s",
                                "Time between the hits of lava or slime"),
    [LAVA_DAMAGE] =
        NS_NUMBER("liquids.lava_damage", NS_SCOPE_SCENARIO, 30, 0, 1e6, "",
                  "A hit's damage at the feet, in lava; it doubles at the waist and triples under"),
    [SLIME_DAMAGE] = NS_NUMBER("liquids.slime_damage", NS_SCOPE_SCENARIO, 10, 0, 1e6, "",
                               "A hit's damage at the feet, in slime"),
};

typedef struct Bather {
    int under_ticks, missed_breaths;
    int next_hit_tick;
} Bather;

typedef struct Liquids {
    const double *settings;
    Bather *bathers;
} Liquids;

static void *create(NsPlay *play)
{
    const NsMap *map = play->stage->map;
    if (map->liquids.count == 0) {
        return NULL;
    }
    ns_scene_add_liquids(&play->scene, &play->arena, map->liquids.items, map->liquids.count);
    Liquids *liquids = NS_ARENA_NEW(&play->arena, Liquids, 1);
    liquids->settings = ns_settings_of(play->settings, &NS_ENTITY_LIQUID.module);
    liquids->bathers = NS_ARENA_NEW(&play->arena, Bather, play->bot_count);
    return liquids;
}

static void drown(const Liquids *liquids, NsPlay *play, NsBot *bot)
{
    Bather *bather = &liquids->bathers[bot->index];
    if (bot->body.water_level < NS_UNDER_WATER || ns_bot_is_shielded(play, bot)) {
        bather->under_ticks = bather->missed_breaths = 0;
    } else if (++bather->under_ticks >
               ns_ticks(play->profile, (float)liquids->settings[AIR] +
                                           DROWNING_EVERY_S * (float)bather->missed_breaths)) {
        const float damage = bot->profile.drowning_damage +
                             bot->profile.drowning_step * (float)bather->missed_breaths++;
        ns_bot_hurt_otherwise(play, bot, ns_min(damage, bot->profile.drowning_max), "drowned",
                              bot->body.liquid->name);
    }
}

static void damage(void *state, NsPlay *play, NsBot *bot)
{
    const Liquids *liquids = state;
    const NsBody *body = &bot->body;
    Bather *bather = &liquids->bathers[bot->index];
    ns_body_find_water(&bot->body, &play->scene);
    drown(liquids, play, bot);
    if (body->liquid != NULL && body->liquid->kind != NS_WATER &&
        ns_play_due(play, bather->next_hit_tick) && !ns_bot_is_shielded(play, bot)) {
        const double each =
            liquids->settings[body->liquid->kind == NS_LAVA ? LAVA_DAMAGE : SLIME_DAMAGE];
        /* As in Quake III, a hit that comes just on time is followed by another. */
        if (play->scene.tick > bather->next_hit_tick) {
            bather->next_hit_tick = ns_play_after(play, (float)liquids->settings[BURN_INTERVAL]);
        }
        ns_bot_hurt(play, bot, (float)each * (float)body->water_level, "hazard",
                    body->liquid->name);
    }
    if (!bot->alive) {
        *bather = (Bather){0};
    }
}

const NsEntityKind NS_ENTITY_LIQUID = {.module = {.name = "liquids",
                                                  .help = "Water, slime and lava",
                                                  .settings = SETTINGS,
                                                  .setting_count = SETTING_COUNT},
                                       .create = create,
                                       .damage = damage};

/* Volumes that hurt, such as fire and pits. */
#include "sim/core/bot.h"
#include "sim/core/entity.h"

static void *create(NsPlay *play)
{
    const NsMap *map = play->stage->map;
    NsBoxSet *bounds = NS_ARENA_NEW(&play->arena, NsBoxSet, 1);
    *bounds = ns_box_set_make(&play->arena, map->hazards.count);
    bool any = false;
    for (int i = 0; i < map->hazards.count; i++) {
        if (!map->hazards.items[i].is_liquid && !map->hazards.items[i].is_wired) {
            ns_box_set_put(*bounds, i, map->hazards.items[i].volume.bounds);
            any = true;
        }
    }
    return any ? bounds : NULL;
}

NS_HOT static void damage(void *state, NsPlay *play, NsBot *bot)
{
    const NsMap *map = play->stage->map;
    NsBoxSearch search = ns_box_search(*(const NsBoxSet *)state, ns_body_box(&bot->body));
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        const NsHazard *hazard = &map->hazards.items[i];
        if (ns_world_volume_touches(&map->world, &hazard->volume,
                                    ns_agent_hull(&bot->profile.agent, bot->body.crouched),
                                    bot->body.position)) {
            ns_bot_hurt(play, bot, hazard->damage_per_s * play->profile->tick_s, "hazard",
                        hazard->name);
        }
    }
}

const NsEntityKind NS_ENTITY_HAZARD = {
    .module = {.name = "hazards", .help = "Volumes that hurt"}, .create = create, .damage = damage};

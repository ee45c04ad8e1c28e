/* Jump pads and teleporters. */
#include "sim/core/bot.h"
#include "sim/core/entity.h"

static const float EXIT_GLIDE_S = 0.16f;
static const float EXIT_LIFT_U = 4.0f;

enum { EXIT_TRIES = 9 };

static void *create(NsPlay *play)
{
    const NsMap *map = play->stage->map;
    NsBoxSet *bounds = NS_ARENA_NEW(&play->arena, NsBoxSet, 1);
    *bounds = ns_box_set_make(&play->arena, map->triggers.count);
    bool any = false;
    for (int i = 0; i < map->triggers.count; i++) {
        if (!map->triggers.items[i].is_wired) {
            ns_box_set_put(*bounds, i, map->triggers.items[i].volume.bounds);
            any = true;
        }
    }
    return any ? bounds : NULL;
}

/* Mappers often sink a way out into the floor. False while there is no room, as when another body
 * is there. */
static bool find_exit(NsPlay *play, NsBot *bot, const NsTrigger *teleporter, NsVec3 *feet)
{
    const NsBox hull = ns_agent_hull(&bot->profile.agent, bot->body.crouched);
    if (teleporter->kills) {
        ns_bot_make_room(play, bot, teleporter->target, teleporter->name);
    }
    for (int i = 0; i < EXIT_TRIES; i++) {
        *feet = ns_raised(teleporter->target, EXIT_LIFT_U * (float)i);
        if (!ns_scene_move(&play->scene, bot->index, &bot->body.nearby, hull, *feet, *feet)
                 .starts_inside) {
            return true;
        }
    }
    return false;
}

/* Only the first that the bot touches acts on it. */
NS_HOT static void touch(void *state, NsPlay *play, NsBot *bot)
{
    const NsMap *map = play->stage->map;
    NsBody *body = &bot->body;
    NsBoxSearch search = ns_box_search(*(const NsBoxSet *)state, ns_body_box(body));
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        const NsTrigger *trigger = &map->triggers.items[i];
        const bool teleports = trigger->kind == NS_TRIGGER_TELEPORT;
        NsVec3 feet = body->position;
        if (ns_world_volume_touches(&map->world, &trigger->volume,
                                    ns_agent_hull(&bot->profile.agent, body->crouched), feet) &&
            (!teleports || find_exit(play, bot, trigger, &feet))) {
            ns_bot_launch(play, bot, feet, trigger->velocity, teleports ? EXIT_GLIDE_S : 0.0f);
            body->trigger = i;
            body->triggered_tick = play->scene.tick;
            return;
        }
    }
}

const NsEntityKind NS_ENTITY_TRIGGER = {
    .module = {.name = "triggers", .help = "Jump pads and teleporters"},
    .create = create,
    .touch = touch};

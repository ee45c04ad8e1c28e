#include "sim/core/play.h"

#include <assert.h>

#include "sim/core/episode.h"
#include "sim/core/surroundings.h"

static const float CONTACT_MEMORY_S = 1.0f;

bool ns_play_in_view(const NsPlay *play, NsVec3 feet, NsVec3 spot)
{
    const float waist_u = play->profile->agent.height_u / 2;
    return ns_world_sees(play->scene.world, ns_raised(feet, waist_u), ns_raised(spot, waist_u));
}

NsEvent ns_play_event(const NsPlay *play, const NsBot *bot, const char *kind)
{
    const bool has_area = bot->area != NS_NO_AREA;
    return (NsEvent){.kind = kind,
                     .tick = play->scene.tick,
                     .bot = bot->index,
                     .position = bot->body.position,
                     .has_area = has_area || bot->node_order >= 0,
                     .area_id = has_area               ? ns_mesh_area(play->mesh, bot->area)->id
                                : bot->node_order >= 0 ? (unsigned)bot->node_order
                                                       : 0};
}

NsEvent ns_play_event_toward(const NsPlay *play, const NsBot *bot, const char *kind, NsVec3 goal)
{
    NsEvent event = ns_play_event(play, bot, kind);
    event.goal = goal;
    event.has_goal = true;
    return event;
}

static const char *cause_of(NsSolidKind kind)
{
    switch (kind) {
    case NS_SOLID_DOOR:
    case NS_SOLID_SLIDING_DOOR:
        return "door";
    case NS_SOLID_MOVER:
        return "mover";
    case NS_SOLID_PROP:
        return "prop";
    case NS_SOLID_INFERRED_FLOOR:
    case NS_SOLID_INFERRED_WALL:
        return "inferred";
    default:
        return "solid";
    }
}

void ns_play_blame(const NsPlay *play, NsEvent *event, int solid)
{
    const NsSolidInfo *info = ns_scene_info_of(&play->scene, solid);
    const int prop = ns_scene_prop_of(&play->scene, solid);
    if (info != NULL) {
        event->cause = cause_of(info->kind);
        event->blocker = info->name;
    } else if (prop != NS_NO_PROP) {
        event->cause = "prop";
        event->blocker = play->scene.props[prop].name;
    } else if (solid == NS_BLOCKED_CELL) {
        event->cause = "solid";
        event->blocker = "blocked cell";
    } else if (solid <= NS_SEEDED_OBSTACLE) {
        event->cause = "obstacle";
        event->blocker = solid == NS_SEEDED_OBSTACLE
                             ? "seeded obstacle"
                             : play->stage->map->obstacles.items[NS_FIRST_OBSTACLE - solid].name;
    } else {
        event->cause = solid == NS_NO_SOLID ? NS_UNBLOCKED : "bot";
        event->blocker = solid == NS_NO_SOLID ? NULL : "another bot";
    }
}

int ns_play_contact(const NsPlay *play, const NsBot *bot)
{
    const bool recent =
        play->scene.tick - bot->body.blocked_tick <= ns_ticks(play->profile, CONTACT_MEMORY_S);
    return recent ? bot->body.blocker : NS_NO_SOLID;
}

void ns_play_blame_contact(const NsPlay *play, NsEvent *event, const NsBot *bot)
{
    const int mover = ns_mover_at_hand(play, bot);
    const NsLiquid *water = mover == NS_NO_SOLID ? ns_water_at_hand(play, bot) : NULL;
    ns_play_blame(play, event, mover != NS_NO_SOLID ? mover : ns_play_contact(play, bot));
    if (water != NULL) {
        event->cause = "water";
        event->blocker = water->name;
    }
}

void ns_play_note(NsPlay *play, NsEvent event)
{
    assert(play->new_events.count < play->new_events.capacity);
    play->new_events.items[play->new_events.count++] = event;
}

void ns_play_record(NsPlay *play, NsEvent event, NsCoreMetric metric)
{
    ns_play_note(play, event);
    play->metrics[metric]++;
    /* The kind's text, not its number, which may change between builds. */
    play->digest = ns_hash_word(ns_hash_text(play->digest, event.kind),
                                (uint64_t)event.tick << 32 | (uint64_t)event.bot);
    if (metric == NS_METRIC_STUCK) {
        NsBot *bot = ns_play_bot(play, event.bot);
        if (bot->last_stuck_tick < 0 ||
            ns_begins_episode(ns_seconds(play->profile, event.tick - bot->last_stuck_tick))) {
            play->metrics[NS_METRIC_STUCK_EPISODES]++;
            play->new_events.items[play->new_events.count - 1].begins_episode = true;
        }
        bot->last_stuck_tick = event.tick;
    }
}

void ns_play_hurt(NsPlay *play, NsBot *bot, float damage, NsEvent death, NsCoreMetric metric)
{
    bot->health = ns_min(bot->health - damage, ns_max(bot->health, bot->profile.health));
    if (bot->alive && bot->health <= 0.0f) {
        bot->alive = false;
        ns_scene_set_body(&play->scene, bot->index, ns_box_empty());
        ns_play_record(play, death, metric);
    }
}

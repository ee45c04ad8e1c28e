#include "sim/tools/check/lone_bot.h"

#include "sim/core/body_kind.h"
#include "sim/core/mode.h"

static const float TIME_LIMIT_WALKS = 3.0f;

/* Time for a ladder's line-up, or for the stuck monitor to notice and jump once. */
static const float TIME_LIMIT_SPARE_S = 8.0f;

static void *create(NsPlay *play)
{
    return play;
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    (void)bot;
    *order = *(const NsOrder *)((const NsPlay *)state)->situation;
}

static bool is_over(const void *state)
{
    return !((const NsPlay *)state)->bots[0].alive;
}

static const NsMode OBEY = {.create = create, .think = think, .is_over = is_over};

NsSettings ns_lone_bot_settings(const NsSettings *settings, bool keeps_follower)
{
    NsSettings lone = *settings;
    if (!keeps_follower) {
        lone.values[NS_SET_FOLLOWER] = 0;
        if (!ns_body_kind_of(settings)->is_cylinder) {
            lone.values[NS_SET_BODY_KIND] = 0;
        }
    }
    lone.values[NS_SET_BOTS] = 1;
    lone.values[NS_SET_SHOVE_RATE] = 0;
    return lone;
}

float ns_lone_bot_limit_s(const NsStage *stage, float walk_u, float route_s)
{
    const float walk_s =
        walk_u / (stage->profile.normal_u_per_s * stage->profile.weapon.speed_factor);
    return TIME_LIMIT_WALKS * (walk_s + route_s) + TIME_LIMIT_SPARE_S;
}

NsMatch *ns_lone_bot_begin(const NsStage *stage, const NsSettings *settings, const void *prepared,
                           const NsVec3 *start, const NsOrder *order, uint64_t seed)
{
    static const NsRuleSet NO_RULES = {0};
    NsMatch *match = ns_match_create(&(NsMatchSpec){.stage = stage,
                                                    .settings = settings,
                                                    .rules = &NO_RULES,
                                                    .prepared = prepared,
                                                    .mode = &OBEY,
                                                    .starts = start,
                                                    .situation = order,
                                                    .seed = seed});
    /* It stands up at once if there is room. */
    ns_play_bot(ns_match_play(match), 0)->body.crouched = true;
    return match;
}

bool ns_lone_bot_has_arrived(const NsPlay *play, const NsArea *area, NsVec3 place)
{
    const NsBody *body = &play->bots[0].body;
    const NsAgent *agent = &body->profile->agent;
    const NsVec3 feet = body->position;
    const bool is_on = ns_area_contains(area, feet) &&
                       fabsf(feet.z - ns_area_height(area, feet)) <= ns_agent_level_u(agent);
    const bool is_near = ns_distance_2d(feet, place) <= 2 * agent->half_width_u &&
                         fabsf(feet.z - place.z) <= ns_agent_level_u(agent);
    return (body->on_ground || ns_body_swims(body)) && (is_on || is_near) &&
           !ns_hit_something(ns_world_sweep_agent(play->scene.world, agent,
                                                  ns_agent_hull_above_step(agent), feet, place));
}

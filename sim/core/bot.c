#include "sim/core/bot.h"

#include "nav/base/trig.h"
#include "sim/core/body_kind.h"

static const float AREA_REFRESH_U = 4.0f;
static const float AREA_SEARCH_U = 50.0f;
static const float AT_EDGE_U = 1.0f;
static const float VOID_DEPTH_U = 512.0f;
static const float ARMOUR_SHARE = 0.66f;

void ns_bot_shove(NsPlay *play, NsBot *bot)
{
    const double *settings = play->settings->values;
    if (settings[NS_SET_SHOVE_RATE] == 0) {
        return;
    }
    NsRandom random = ns_random_stream(play->seed, "shove", bot->index, play->scene.tick);
    if (ns_random_chance(&random, settings[NS_SET_SHOVE_RATE] / 60 * play->profile->tick_s)) {
        const float degrees = ns_random_between(&random, 0.0f, 360.0f);
        bot->body.velocity =
            ns_along(bot->body.velocity, ns_direction(degrees * NS_RADIANS_PER_DEGREE),
                     (float)settings[NS_SET_SHOVE_SPEED]);
        const NsEvent event = ns_play_event(play, bot, "shove");
        ns_play_note(play, ns_with_value(event, degrees));
        play->metrics[NS_METRIC_SHOVES]++;
    }
}

void ns_bot_place(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 facing)
{
    if (play->body_kind->place != NULL) {
        play->body_kind->place(play, bot, feet, facing);
    } else {
        ns_body_place(&bot->body, &play->scene, &bot->profile, bot->index, feet);
    }
}

void ns_bot_put_down(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 facing)
{
    bot->area = ns_area_underfoot(play, feet);
    bot->area_found_at = bot->last_ground = feet;
    ns_bot_place(play, bot, feet, facing);
}

bool ns_bot_fits(NsPlay *play, NsBot *bot, NsVec3 feet)
{
    return !ns_scene_move(&play->scene, bot->index, &bot->body.nearby,
                          ns_agent_hull(&play->profile->agent, false), feet, feet)
                .starts_inside;
}

void ns_bot_launch(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 velocity, float glide_s)
{
    if (play->body_kind->launch != NULL) {
        play->body_kind->launch(play, bot, feet, velocity, glide_s);
    } else {
        ns_body_launch(&bot->body, &play->scene, feet, velocity, glide_s);
    }
}

void ns_bot_hurt(NsPlay *play, NsBot *bot, float damage, const char *cause, const char *source)
{
    NsEvent death = ns_play_event(play, bot, "fall_death");
    /* An AAS has areas at the bottom of the void too, which are not where the fall began. */
    const int left = bot->body.on_ground || play->mesh->aas == NULL
                         ? NS_NO_AREA
                         : ns_area_underfoot(play, bot->last_ground);
    death.area_id = left != NS_NO_AREA ? ns_mesh_area(play->mesh, left)->id : death.area_id;
    death.cause = cause;
    death.blocker = source;
    const float absorbed = ns_clamp(ceilf(damage * ARMOUR_SHARE), 0.0f, bot->armour);
    bot->armour -= absorbed;
    ns_play_hurt(play, bot, damage - absorbed, death, NS_METRIC_FALL_DEATHS);
}

void ns_bot_hurt_otherwise(NsPlay *play, NsBot *bot, float damage, const char *cause,
                           const char *source)
{
    NsEvent death = ns_play_event(play, bot, "death");
    death.cause = cause;
    death.blocker = source;
    ns_play_hurt(play, bot, damage, death, NS_METRIC_OTHER_DEATHS);
}

void ns_bot_make_room(NsPlay *play, const NsBot *bot, NsVec3 feet, const char *source)
{
    const NsBox room = ns_box_moved(ns_agent_hull(&bot->profile.agent, false), feet);
    for (int i = 0; i < play->bot_count && play->scene.bodies_collide; i++) {
        NsBot *other = ns_play_bot(play, i);
        if (other != bot && other->alive && ns_box_overlaps(room, ns_body_box(&other->body))) {
            NsEvent death = ns_with_value(ns_play_event(play, other, "kill"), bot->index);
            death.cause = "telefragged";
            death.blocker = source;
            ns_play_hurt(play, other, INFINITY, death, NS_METRIC_KILLS);
        }
    }
}

void ns_bot_take_damage(NsPlay *play, NsBot *bot)
{
    const NsProfile *profile = play->profile;
    const NsMap *map = play->stage->map;
    const float excess_u_per_s = bot->body.landing_u_per_s - profile->safe_landing_u_per_s;
    if (excess_u_per_s > 0.0f && !ns_bot_is_shielded(play, bot)) {
        const float fixed = bot->body.landing_u_per_s > profile->hard_landing_u_per_s
                                ? profile->hard_landing_damage
                                : profile->landing_damage;
        ns_bot_hurt(play, bot, fixed + excess_u_per_s * profile->landing_damage_s_per_u, "landing",
                    NULL);
    }
    for (int i = 0; i < play->entity_kind_count; i++) {
        if (play->entities[i].kind->damage != NULL) {
            play->entities[i].kind->damage(play->entities[i].state, play, bot);
        }
    }
    if (bot->body.position.z < map->world.bounds.min.z - VOID_DEPTH_U) {
        ns_bot_hurt(play, bot, INFINITY, "void", NULL);
    }
}

static bool is_in_view(const void *context, NsVec3 feet, NsVec3 spot)
{
    /* A body may stand a little past the mesh's edge, behind a wall inferred for sight. */
    return ns_within(feet, spot, AT_EDGE_U) || ns_play_in_view(context, feet, spot);
}

int ns_area_underfoot(const NsPlay *play, NsVec3 feet)
{
    const float level_u = ns_agent_level_u(&play->profile->agent);
    const int area = ns_mesh_area_between(play->mesh, feet, -INFINITY, feet.z + level_u);
    if (area != NS_NO_AREA) {
        /* Only a floor that is more than a step above the area hides it. */
        const float near_z = ns_area_height(ns_mesh_area(play->mesh, area), feet) + level_u;
        if (feet.z <= near_z ||
            ns_world_sees(play->scene.world, ns_raised(feet, 1.0f), ns_at_height(feet, near_z))) {
            return area;
        }
    }
    return ns_mesh_nearest_area(play->mesh, feet, AREA_SEARCH_U, is_in_view, play);
}

void ns_bot_update_area(const NsPlay *play, NsBot *bot)
{
    const NsVec3 feet = bot->body.position;
    if (ns_within(feet, bot->area_found_at, AREA_REFRESH_U)) {
        return;
    }
    bot->area_found_at = feet;
    if (bot->area != NS_NO_AREA) {
        const NsArea *area = ns_mesh_area(play->mesh, bot->area);
        if (ns_area_contains(area, feet) && fabsf(ns_area_height_inside(area, feet) - feet.z) <=
                                                ns_agent_level_u(&play->profile->agent)) {
            return;
        }
    }
    const int found = ns_area_underfoot(play, feet);
    bot->area = found != NS_NO_AREA ? found : bot->area;
}

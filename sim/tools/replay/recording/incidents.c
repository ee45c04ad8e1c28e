#include "sim/tools/replay/recording/incidents.h"

#include <string.h>

#include "nav/base/names.h"
#include "sim/core/body_kind.h"
#include "sim/core/mode.h"
#include "sim/core/surroundings.h"
#include "sim/report/viewer/viewer.h"
#include "sim/tools/replay/recording/contacts.h"
#include "sim/tools/replay/recording/measure.h"

/* Besides the one that the page is about. */
enum { INCIDENTS_MAX = 1000 };

/* A stall or a loop is logged at its start, and may meet its blocker this much later. */
static const float BLOCKER_WAIT_S = 10.0f;
static const float NEARER_U = 2.0f;

/* A fall that ended this soon before an event belongs to it. */
static const float AFTER_FALL_S = 4.0f;

/* A follower may turn to the far side only once it is in the air. */
static const float TAKE_OFF_S = 0.2f;

typedef struct Flight {
    NsPointList points; /* from the last ground */
    NsVec3 goal;
    int first_tick, last_tick;
} Flight;

/* What a bot has lately done. */
typedef struct Past {
    Flight present, fall; /* the second is the last that ended more than a step down */
    /* When it last ran into something, which an event may blame a second later. */
    NsVec3 blocked_feet, blocked_ground;
    int blocked_tick;
} Past;

typedef struct Awaited {
    const NsStoredEvent *event;
    int tick, last_tick;
    float distance_u; /* from the event's place, as it has been described so far */
    bool is_named, is_done;
} Awaited;

struct NsIncidentWatch {
    NS_LIST(Awaited) awaited; /* in order of time */
    int first_open;
    Past *pasts;
    int bot_count;
    cJSON *incidents;
    bool *is_shown;
};

bool ns_is_incident(const NsStoredEvent *event)
{
    return ns_name_index(NS_NAMES("stuck", "stall", "no_progress", "fell_off", "fall_death",
                                  "crash", "death"),
                         event->kind) >= 0;
}

NsIncidentWatch *ns_incident_watch_create(const NsReplay *replay, const NsFocus *focus,
                                          cJSON *incidents, bool *is_shown)
{
    const NsProfile *profile = &replay->spec.stage->profile;
    NsIncidentWatch *watch = NS_NEW(NsIncidentWatch, 1);
    watch->bot_count = (int)replay->spec.settings->values[NS_SET_BOTS];
    watch->pasts = NS_NEW(Past, watch->bot_count);
    watch->incidents = incidents;
    watch->is_shown = is_shown;
    for (int i = 0; i < replay->stored.events.count; i++) {
        const NsStoredEvent *event = &replay->stored.events.items[i];
        const int tick = ns_nearest_tick(profile, event->time_s);
        const bool is_wanted = event == replay->stored.chosen_event ||
                               (!focus->is_excerpt && watch->awaited.count < INCIDENTS_MAX);
        if (is_wanted && ns_is_incident(event) && event->bot >= 0 &&
            event->bot < watch->bot_count && tick >= focus->first_tick &&
            tick <= focus->last_tick) {
            const int wait =
                strcmp(event->kind, "stall") == 0 || strcmp(event->kind, "no_progress") == 0
                    ? ns_ticks(profile, BLOCKER_WAIT_S)
                    : 0;
            NS_PUSH(watch->awaited,
                    ((Awaited){.event = event,
                               .tick = tick,
                               .last_tick = wait < focus->last_tick - tick ? tick + wait
                                                                           : focus->last_tick}));
        }
    }
    return watch;
}

static bool has_fallen(const Flight *flight, const NsBot *bot)
{
    return flight->points.count > 1 && flight->points.items[flight->points.count - 1].z <
                                           flight->points.items->z - bot->profile.agent.step_u;
}

static void follow_flight(Past *past, const NsMatch *match, const NsBot *bot, int tick)
{
    Flight *flight = &past->present;
    const NsBody *body = &bot->body;
    if (!bot->alive && flight->points.count == 0) {
        return;
    }
    NS_PUSH(flight->points, body->position);
    flight->last_tick = tick;
    if (!bot->alive || body->on_ground || body->on_ladder || ns_body_swims(body)) {
        if (has_fallen(flight, bot)) {
            const Flight spare = past->fall;
            past->fall = *flight;
            *flight = spare;
        }
        flight->points.count = 0;
        flight->first_tick = tick;
        if (bot->alive) {
            NS_PUSH(flight->points, body->position);
        }
    } else if (tick - flight->first_tick <= ns_ticks(&bot->profile, TAKE_OFF_S)) {
        const NsIntent intent = ns_match_intent(match, bot);
        flight->goal = intent.has_goal ? intent.goal : flight->points.items[0];
    }
}

/* The fall that an event is about, or NULL. A bot that lands well and is then stuck has had none.
 */
static const Flight *fall_of(const Past *past, const NsStoredEvent *event, const NsBot *bot,
                             int tick)
{
    const Flight *flight = has_fallen(&past->present, bot) ? &past->present : &past->fall;
    const bool is_fall =
        strcmp(event->kind, "fall_death") == 0 || strcmp(event->kind, "fell_off") == 0;
    return flight->points.count > 0 &&
                   tick - flight->last_tick <= ns_ticks(&bot->profile, AFTER_FALL_S) &&
                   (is_fall || flight->points.items[flight->points.count - 1].z <
                                   flight->goal.z - bot->profile.agent.max_jump_u)
               ? flight
               : NULL;
}

static void add_measures(cJSON *object, const NsMeasures *measures, const NsAgent *agent)
{
    cJSON *list = cJSON_AddArrayToObject(object, "measures");
    for (int i = 0; i < measures->count; i++) {
        cJSON *measure = ns_json_append_object(list);
        ns_json_add_text(measure, "kind", measures->items[i].kind);
        ns_viewer_add_point(measure, "from", measures->items[i].from);
        ns_viewer_add_point(measure, "to", measures->items[i].to);
        cJSON_AddNumberToObject(measure, "size", round(10.0 * measures->items[i].size) / 10);
    }
    cJSON_AddNumberToObject(object, "degrees", roundf(ns_degrees_2d(measures->heading)) + 0.0);
    cJSON_AddBoolToObject(object, "hasHeading", ns_length(measures->heading) > 0.0f);
    cJSON_AddNumberToObject(object, "stepU", agent->step_u);
    cJSON_AddNumberToObject(object, "jumpU", agent->max_jump_u);
    cJSON_AddNumberToObject(object, "crouchU", agent->crouch_height_u);
    cJSON_AddNumberToObject(object, "slopeDegrees",
                            roundf(acosf(agent->ground_normal_z_min) / NS_RADIANS_PER_DEGREE));
}

/* As the events have it, a mover that is at hand comes first. */
static int blocker_of(const NsPlay *play, const NsBot *bot)
{
    const int mover = ns_mover_at_hand(play, bot);
    return mover != NS_NO_SOLID ? mover : ns_play_contact(play, bot);
}

static cJSON *describe(const NsIncidentWatch *watch, NsMatch *match, const NsStoredEvent *event,
                       int solid)
{
    const NsPlay *play = ns_match_play(match);
    const NsBot *bot = &play->bots[event->bot];
    const NsAgent *agent = &bot->profile.agent;
    const NsIntent intent = ns_match_intent(match, bot);
    const int tick = play->scene.tick - 1;
    const Past *past = &watch->pasts[event->bot];
    const Flight *fall = fall_of(past, event, bot, tick);
    const bool has_touched = solid != NS_NO_SOLID && solid == bot->body.blocker;
    const NsVec3 feet = has_touched ? past->blocked_feet : bot->body.position;
    const bool walks = !ns_mode_of(play->settings)->drives && play->stage->cells == NULL;
    NsStance stance = {agent, feet, intent.has_goal ? intent.goal : feet,
                       bot->body.crouched && bot->body.on_ground, play->body_kind->is_round};
    NsMeasures measures = {0};
    cJSON *object = cJSON_CreateObject();
    if (walks && has_touched) {
        /* A bot that is stuck jumps, but heights are from the ground. */
        NsStance standing = stance;
        standing.feet = past->blocked_ground;
        if (ns_measure_blocker(&measures, &play->scene, standing, solid)) {
            stance = standing;
        }
    }
    if (fall != NULL) {
        const NsStance leaving = {agent, fall->points.items[0], fall->goal, false, stance.is_round};
        ns_measure_fall(&measures, &play->scene, leaving, &fall->points);
        ns_viewer_add_point(object, "takeOff", leaving.feet);
        cJSON_AddNumberToObject(object, "takeOffTick", fall->first_tick);
        stance.goal = leaving.goal;
    }
    cJSON_AddNumberToObject(object, "tick",
                            has_touched && past->blocked_tick < tick ? past->blocked_tick : tick);
    ns_viewer_add_point(object, "feet", stance.feet);
    if (fall != NULL || intent.has_goal) {
        ns_viewer_add_point(object, "goal", stance.goal);
    }
    cJSON_AddNumberToObject(object, "radius", agent->half_width_u);
    cJSON_AddNumberToObject(object, "height",
                            stance.is_crouched ? agent->crouch_height_u : agent->height_u);
    add_measures(object, &measures, agent);
    NsSeries contact = {0};
    ns_add_contact(&contact, watch->is_shown, play, ns_box_moved(ns_agent_hull(agent, false), feet),
                   solid, true);
    ns_series_commit(&contact, 0, NS_CONTACT_WIDTH);
    cJSON_AddItemToObject(object, "contact", ns_series_finish(&contact));
    ns_json_add_text(object, "kind", event->kind);
    ns_json_add_text(object, "cause", event->cause);
    ns_json_add_text(object, "blocker", event->blocker);
    return object;
}

/* A stall or a loop lasts, and is shown where its event is placed: with its blocker if the bot
 * meets that, and then as near as it comes. Only the blocker that the event names is picked out. */
static void look_at(NsIncidentWatch *watch, NsMatch *match, Awaited *awaited, int tick)
{
    const NsPlay *play = ns_match_play(match);
    const NsStoredEvent *event = awaited->event;
    const NsBot *bot = &play->bots[event->bot];
    const int solid = blocker_of(play, bot);
    NsEvent blamed = {0};
    ns_play_blame(play, &blamed, solid);
    const bool is_named = blamed.blocker != NULL && strcmp(blamed.blocker, event->blocker) == 0;
    const float distance_u =
        ns_distance(bot->body.position, ns_frame_locate(play->stage->map->frame, event->position));
    if (tick == awaited->tick || (is_named && !awaited->is_named) ||
        (is_named == awaited->is_named && distance_u < awaited->distance_u - NEARER_U)) {
        char key[24];
        snprintf(key, sizeof key, "%lld", event->id);
        cJSON_DeleteItemFromObjectCaseSensitive(watch->incidents, key);
        cJSON_AddItemToObject(watch->incidents, key,
                              describe(watch, match, event, is_named ? solid : NS_NO_SOLID));
        awaited->is_named = is_named;
        awaited->distance_u = distance_u;
    }
    awaited->is_done =
        tick >= awaited->last_tick ||
        (awaited->distance_u < NEARER_U && (awaited->is_named || *event->blocker == '\0'));
}

void ns_incident_watch_observe(NsIncidentWatch *watch, NsMatch *match)
{
    const NsPlay *play = ns_match_play(match);
    const int tick = play->scene.tick - 1;
    while (watch->first_open < watch->awaited.count &&
           watch->awaited.items[watch->first_open].is_done) {
        watch->first_open++;
    }
    for (int i = 0; i < watch->bot_count && watch->first_open < watch->awaited.count; i++) {
        Past *past = &watch->pasts[i];
        const NsBot *bot = &play->bots[i];
        follow_flight(past, match, bot, tick);
        if (bot->body.blocked_tick != past->blocked_tick) {
            past->blocked_tick = bot->body.blocked_tick;
            past->blocked_feet = bot->body.position;
            past->blocked_ground = bot->last_ground;
        }
    }
    for (int i = watch->first_open;
         i < watch->awaited.count && watch->awaited.items[i].tick <= tick; i++) {
        if (!watch->awaited.items[i].is_done) {
            look_at(watch, match, &watch->awaited.items[i], tick);
        }
    }
}

void ns_incident_watch_destroy(NsIncidentWatch *watch)
{
    for (int i = 0; i < watch->bot_count; i++) {
        free(watch->pasts[i].present.points.items);
        free(watch->pasts[i].fall.points.items);
    }
    free(watch->pasts);
    free(watch->awaited.items);
    free(watch);
}

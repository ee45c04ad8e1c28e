/* Bots collect a map's items, as Quake III's do when they see no enemy. Each has a goal that it
 * keeps for a while, and turns aside for what lies near its way.
 *
 * As in the game, a bot that stands to shoot a button is not being sent anywhere, so that is no
 * stall. An item that is not where bots expect it, such as one that falls far at the start, is
 * taken for a dropped one and wanted far more. The match's spawn is the first bot's. */
#include "nav/map/aas_near.h"
#include "sim/core/bot.h"
#include "sim/core/mode.h"
#include "sim/parts/modes/items/pickups.h"
#include "sim/parts/modes/items/places.h"

extern const NsMode NS_MODE_ITEMS;

#define PLACES "item places"

/* Where the feet are, from a goal, when the bot takes itself to have got there. */
static const NsBox AT_GOAL = {{-28.0f, -28.0f, -45.0f}, {28.0f, 28.0f, 37.0f}};
static const NsBox AT_SURFACE = {{-30.0f, -30.0f, -33.0f}, {30.0f, 30.0f, 25.0f}};
static const float MISSED_AFTER_S = 0.5f, STRAY_AVOID_S = 10.0f;
static const float LOOK_ROUND_S = 0.5f, ASIDE_SPARE_S = 4.0f;
/* It may set out for an item that will be back within this share of the way there. */
static const float EARLY_SHARE = 0.9f;
static const float BREATH_S = 6.0f, SURFACE_STEP_U = 2.0f, SURFACE_REACH_U = 1000.0f;
static const float SPAWN_GLIDE_S = 0.1f;
enum { NO_GOAL = -1, AIR = -2 };

enum { GOAL_TIME, NEAR_TIME, SETTING_COUNT };
enum { TAKEN, REACHED, ABANDONED, METRIC_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [GOAL_TIME] = NS_NUMBER("items.goal_s", NS_SCOPE_SCENARIO, 20, 1, 600, "s",
                            "The longest that a bot keeps to one goal"),
    [NEAR_TIME] = NS_NUMBER("items.near_s", NS_SCOPE_SCENARIO, 1.5, 0, 10, "s",
                            "Travel time within which it turns aside for an item"),
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [TAKEN] = {"items", NS_NEUTRAL, "Items picked up"},
    [REACHED] = {"goals_reached", NS_NEUTRAL, "Goals that a bot got to"},
    [ABANDONED] = {"goals_abandoned", NS_NEUTRAL, "Goals that it ran out of time for, or gave up"},
};

typedef struct Goal {
    int item; /* or NO_GOAL, or AIR */
    NsAasGoal place;
    int end_tick;
} Goal;

typedef struct Collector {
    Goal main, aside;
    int area, own_area; /* the last with links that it was in, on the baseline's AAS and its own */
    int look_round_tick, breathed_tick;
    int *avoid_ticks; /* by item: until which it takes that to be gone */
    NsRandom choice, spawning;
    bool is_equipped;
} Collector;

typedef struct Items {
    NsPlay *play;
    const NsItemPlaces *places;
    const NsAasGoal *own_goals; /* NULL unless the arm has another AAS than the baseline */
    const double *settings;
    double *metrics;
    NsPickups pickups;
    Collector *collectors;
} Items;

static bool prepare(NsStage *stage, const NsSettings *settings, NsError *error)
{
    if (ns_stage_mesh(stage)->aas == NULL || stage->map->items.count == 0) {
        return NS_FAIL(error,
                       "%s: items needs a Quake III map with items and an .aas, and it has no %s; "
                       "try --set mode=trips",
                       stage->map->path, stage->map->items.count == 0 ? "items" : ".aas");
    }
    const int near_cs = (int)(100 * ns_settings_of(settings, &NS_MODE_ITEMS.module)[NEAR_TIME]);
    stage->prepared = (NsTagged){PLACES, ns_item_places_make(stage, near_cs)};
    return true;
}

static bool has_body_at(const NsScene *scene, const NsBot *bot, NsVec3 feet)
{
    const int *bodies = NULL;
    return scene->bodies_collide &&
           ns_scene_bodies_in(scene, ns_box_moved(ns_agent_hull(&bot->profile.agent, false), feet),
                              &bodies) > 0;
}

/* At the first spawn from `first` on where nobody stands. */
static bool spawn_from(Items *items, NsBot *bot, int first)
{
    NsPlay *play = items->play;
    const NsMarkerList *spawns = &items->places->spawns;
    for (int i = 0; i < spawns->count; i++) {
        const NsMarker *spawn = &spawns->items[(first + i) % spawns->count];
        const NsVec3 feet = ns_raised(spawn->position, NS_SKIN_U);
        if (!has_body_at(&play->scene, bot, feet)) {
            const NsVec3 facing = ns_unit(ns_flattened(spawn->facing));
            ns_bot_place(play, bot, feet,
                         ns_length(facing) > 0.0f ? facing : ns_vec(1.0f, 0.0f, 0.0f));
            ns_bot_launch(play, bot, feet, ns_vec(0.0f, 0.0f, 0.0f), SPAWN_GLIDE_S);
            bot->area = ns_area_underfoot(play, feet);
            bot->area_found_at = bot->last_ground = feet;
            return true;
        }
    }
    return false;
}

static void forget(Items *items, Collector *self)
{
    self->main.item = self->aside.item = NO_GOAL;
    self->area = self->own_area = NS_AAS_SOLID;
    self->is_equipped = false;
    memset(self->avoid_ticks, 0,
           (size_t)items->play->stage->map->items.count * sizeof *self->avoid_ticks);
}

/* Those for whom there is no spawn wait as if dead. */
static void *create(NsPlay *play)
{
    Items *items = NS_ARENA_NEW(&play->arena, Items, 1);
    const NsItemPlaces *places = ns_tagged(play->stage->prepared, PLACES);
    const NsAas *own = play->mesh->aas;
    *items = (Items){play,
                     places,
                     own != NULL && own != places->aas
                         ? ns_item_goals_on(own, places, play->stage, &play->arena)
                         : NULL,
                     ns_settings_of(play->settings, &NS_MODE_ITEMS.module),
                     play->metrics + ns_first_metric_of(&NS_MODE_ITEMS.module),
                     ns_pickups_make(play, places),
                     NS_ARENA_NEW(&play->arena, Collector, play->bot_count)};
    for (int i = 0; i < play->bot_count; i++) {
        Collector *self = &items->collectors[i];
        NsBot *bot = ns_play_bot(play, i);
        self->avoid_ticks = NS_ARENA_NEW(&play->arena, int, play->stage->map->items.count);
        self->choice = ns_random_stream(play->seed, "goal", i, 0);
        self->spawning = ns_random_stream(play->seed, "respawn", i, 0);
        forget(items, self);
        bot->alive = spawn_from(items, bot,
                                i == 0 ? play->spawn
                                       : ns_random_below(&self->spawning, places->spawns.count));
    }
    return items;
}

static bool put_back(void *state, NsBot *bot)
{
    Items *items = state;
    return spawn_from(
        items, bot,
        ns_random_below(&items->collectors[bot->index].spawning, items->places->spawns.count));
}

static void on_death(void *state, NsBot *bot)
{
    Items *items = state;
    forget(items, &items->collectors[bot->index]);
}

/* What one bot goes by as it chooses. */
typedef struct Choice {
    Items *items;
    Collector *self;
    const NsBot *bot;
    NsAasRoutes *routes, *own_routes;
    int best;
    float best_worth;
} Choice;

static void note_area(const NsAas *aas, const NsBot *bot, int *last)
{
    const int area = ns_aas_start_area(aas, bot->body.position);
    *last = aas->areas[area].links.count > 0 ? area : *last;
}

static Choice begin_choice(Items *items, const NsBot *bot)
{
    const NsItemPlaces *places = items->places;
    Collector *self = &items->collectors[bot->index];
    const bool is_burning = bot->body.liquid != NULL && bot->body.liquid->kind != NS_WATER;
    const unsigned allowed = is_burning ? NS_AAS_HARMFUL : 0;
    const NsPlay *play = items->play;
    Choice choice = {items, self, bot, places->routes, NULL, NO_GOAL, 0.0f};
    note_area(places->aas, bot, &self->area);
    if (is_burning || !ns_mover_set_is_empty(&play->closed_movers)) {
        choice.routes = ns_aas_routes(places->aas, play->stage->map, allowed, &play->closed_movers);
    }
    if (items->own_goals != NULL) {
        note_area(play->mesh->aas, bot, &self->own_area);
        choice.own_routes =
            ns_aas_routes(play->mesh->aas, play->stage->map, allowed, &play->closed_movers);
    }
    return choice;
}

static int time_to(const Choice *choice, int area)
{
    return ns_aas_time_cs(choice->routes, choice->self->area, &choice->bot->body.position, area);
}

/* The arm must have an AAS of its own. */
static int own_time_to_item(const Choice *choice, int item)
{
    const int area = choice->items->own_goals[item].area;
    return area != NS_AAS_SOLID ? ns_aas_time_cs(choice->own_routes, choice->self->own_area,
                                                 &choice->bot->body.position, area)
                                : NS_AAS_NO_ROUTE;
}

/* The game's bots choose by the times in their own AAS. But an item that only the baseline can get
 * to is still wanted, or cutting it off would cost nothing. */
static int time_to_item(const Choice *choice, int item)
{
    const int own_cs =
        choice->own_routes != NULL ? own_time_to_item(choice, item) : NS_AAS_NO_ROUTE;
    const int area = choice->items->places->goals[item].area;
    return own_cs == NS_AAS_NO_ROUTE && area != NS_AAS_SOLID ? time_to(choice, area) : own_cs;
}

/* Whether an item is no further from the bot's main goal than the bot is. */
static bool is_on_the_way(const Choice *choice, int item)
{
    const int main = choice->self->main.item;
    const bool has_own =
        choice->own_routes != NULL && own_time_to_item(choice, main) != NS_AAS_NO_ROUTE;
    const NsAasGoal *goals = has_own ? choice->items->own_goals : choice->items->places->goals;
    return ns_aas_time_cs(has_own ? choice->own_routes : choice->routes, goals[item].area,
                          &goals[item].feet, goals[main].area) <=
           (has_own ? own_time_to_item(choice, main) : time_to(choice, goals[main].area));
}

/* Without a way of its own, it would fail at once and choose the same again, for ever. */
static bool sets_out_early(const Choice *choice, int item, float wait_s, int time_cs)
{
    return 100 * wait_s <= EARLY_SHARE * (float)time_cs &&
           (choice->own_routes == NULL || own_time_to_item(choice, item) != NS_AAS_NO_ROUTE);
}

/* Its liking over its travel time; 0 if it is out of reach, or will not be there yet. */
static float worth_of(const Choice *choice, int item, int limit_cs)
{
    const NsPlay *play = choice->items->play;
    const NsSpan liking = ns_pickups_liking(&choice->items->pickups, choice->bot, item);
    const int time_cs = liking.high > 0.0f ? time_to_item(choice, item) : NS_AAS_NO_ROUTE;
    const float wait_s =
        (float)(choice->self->avoid_ticks[item] - play->scene.tick) * play->profile->tick_s;
    return time_cs != NS_AAS_NO_ROUTE && time_cs < limit_cs &&
                   (wait_s <= 0.0f || sets_out_early(choice, item, wait_s, time_cs))
               ? ns_random_between(&choice->self->choice, liking.low, liking.high) / (float)time_cs
               : 0.0f;
}

static void avoid(Items *items, Collector *self, int item)
{
    const float avoid_s = items->play->stage->map->items.items[item].class.avoid_s;
    self->avoid_ticks[item] =
        ns_play_after(items->play, items->places->are_strays[item] ? STRAY_AVOID_S : avoid_s);
}

static Goal settle_on(const Choice *choice, float for_s)
{
    if (choice->best == NO_GOAL) {
        return (Goal){.item = NO_GOAL};
    }
    avoid(choice->items, choice->self, choice->best);
    return (Goal){choice->best, choice->items->places->goals[choice->best],
                  ns_play_after(choice->items->play, for_s)};
}

/* With nothing to choose, it forgets what it took to be gone. */
static Goal choose_main(Items *items, const NsBot *bot)
{
    const int count = items->play->stage->map->items.count;
    Choice choice = begin_choice(items, bot);
    for (int i = 0; i < count; i++) {
        const float worth = worth_of(&choice, i, INT32_MAX);
        choice.best = worth > choice.best_worth ? i : choice.best;
        choice.best_worth = ns_max(choice.best_worth, worth);
    }
    if (choice.best == NO_GOAL) {
        memset(choice.self->avoid_ticks, 0, (size_t)count * sizeof *choice.self->avoid_ticks);
    }
    return settle_on(&choice, (float)items->settings[GOAL_TIME]);
}

/* Afloat, straight above; or no area if something is in the way. */
static NsAasGoal surface_over(Items *items, const NsBot *bot)
{
    const NsAas *aas = items->places->aas;
    const NsVec3 feet = bot->body.position;
    const float top_z = ns_aas_trace(aas, feet, ns_raised(feet, SURFACE_REACH_U), true).position.z;
    for (int i = 0; feet.z + SURFACE_STEP_U * (float)i <= top_z; i++) {
        const NsVec3 afloat = ns_raised(feet, SURFACE_STEP_U * (float)i);
        if (ns_scene_liquid_at(&items->play->scene, ns_raised(afloat, NS_QUAKE3_ORIGIN_HEIGHT_U)) ==
            NULL) {
            return (NsAasGoal){ns_aas_area_at(aas, afloat), afloat};
        }
    }
    return (NsAasGoal){NS_AAS_SOLID, feet};
}

/* Air if it is short of that, or else an item on its way. */
static Goal choose_aside(Items *items, const NsBot *bot)
{
    const NsItemPlaces *places = items->places;
    const float near_s = (float)items->settings[NEAR_TIME];
    Choice choice = begin_choice(items, bot);
    if (ns_play_due(items->play,
                    choice.self->breathed_tick + ns_ticks(items->play->profile, BREATH_S))) {
        const Goal air = {AIR, surface_over(items, bot),
                          ns_play_after(items->play, ASIDE_SPARE_S + near_s)};
        if (air.place.area != NS_AAS_SOLID) {
            return air;
        }
    }
    const NsRange near = places->near[choice.self->area];
    for (int i = near.first; i < near.first + near.count; i++) {
        const float worth = worth_of(&choice, places->near_items[i], (int)(100 * near_s));
        if (worth > choice.best_worth && (places->are_strays[places->near_items[i]] ||
                                          is_on_the_way(&choice, places->near_items[i]))) {
            choice.best = places->near_items[i];
            choice.best_worth = worth;
        }
    }
    return settle_on(&choice, ASIDE_SPARE_S + near_s);
}

static bool sees_it_is_gone(Items *items, const NsBot *bot, int item)
{
    const NsPlay *play = items->play;
    const NsPickupState *state = &items->pickups.states[item];
    const NsVec3 corner =
        ns_along(items->places->centres[item], ns_vec(1.0f, 1.0f, 1.0f), -NS_ITEM_SEEN_HALF_SIDE_U);
    return !ns_play_due(play, state->back_tick) &&
           ns_play_due(play, state->taken_tick + ns_ticks(play->profile, MISSED_AFTER_S)) &&
           !ns_scene_blocks(&play->scene, ns_scene_blocker_at(&play->scene, corner),
                            ns_hull(0.0f, 0.0f, 0.0f), ns_body_eye(&bot->body), corner);
}

/* Straight above or below it in the same area, where it can get no nearer. */
static bool is_in_line_with(Items *items, const NsBot *bot, NsAasGoal place)
{
    const NsVec3 feet = bot->body.position;
    return ns_box_contains_2d(
               ns_box_grown(ns_box(place.feet, place.feet), NS_ITEM_SEEN_HALF_SIDE_U, 0.0f),
               feet) &&
           !ns_body_swims(&bot->body) && ns_aas_area_at(items->places->aas, feet) == place.area;
}

/* Returns whether it has ended. */
static bool review(Items *items, Goal *goal, const NsBot *bot, NsOrder *order)
{
    Collector *self = &items->collectors[bot->index];
    const bool is_there =
        ns_box_contains(ns_box_moved(goal->item == AIR ? AT_SURFACE : AT_GOAL, goal->place.feet),
                        bot->body.position) ||
        (goal->item == AIR && self->breathed_tick == items->play->scene.tick);
    const bool is_abandoned = !is_there && items->play->scene.tick > goal->end_tick;
    if (is_there && goal->item != AIR && !items->places->are_strays[goal->item]) {
        avoid(items, self, goal->item);
    }
    order->arrived |= is_there;
    items->metrics[REACHED] += is_there;
    items->metrics[ABANDONED] += is_abandoned;
    if (is_there || is_abandoned ||
        (goal->item != AIR &&
         (sees_it_is_gone(items, bot, goal->item) || is_in_line_with(items, bot, goal->place)))) {
        goal->item = NO_GOAL;
    }
    return goal->item == NO_GOAL;
}

static void update_goals(Items *items, Collector *self, const NsBot *bot, NsOrder *order)
{
    if (bot->reply == NS_REPLY_GIVES_UP) {
        (self->aside.item != NO_GOAL ? &self->aside : &self->main)->end_tick = -1;
    }
    if (self->aside.item != NO_GOAL) {
        if (!review(items, &self->aside, bot, order)) {
            return;
        }
        self->look_round_tick = items->play->scene.tick + 1;
    }
    if (self->main.item == NO_GOAL || review(items, &self->main, bot, order)) {
        self->main = choose_main(items, bot);
    }
    if (self->main.item != NO_GOAL && ns_play_due(items->play, self->look_round_tick)) {
        self->look_round_tick = ns_play_after(items->play, LOOK_ROUND_S) + 1;
        self->aside = choose_aside(items, bot);
        if (self->aside.item != NO_GOAL && review(items, &self->aside, bot, order)) {
            self->look_round_tick = items->play->scene.tick + 1;
        }
    }
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Items *items = state;
    Collector *self = &items->collectors[bot->index];
    if (!self->is_equipped) {
        ns_pickups_equip(&items->pickups, bot);
        self->is_equipped = true;
    }
    if (bot->body.water_level < NS_UNDER_WATER || ns_bot_is_shielded(items->play, bot)) {
        self->breathed_tick = items->play->scene.tick;
    }
    if (bot->reply != NS_REPLY_BUSY && bot->reply != NS_REPLY_AIMS) {
        update_goals(items, self, bot, order);
    }
    const Goal *goal = self->aside.item != NO_GOAL ? &self->aside : &self->main;
    const NsVec3 destination = goal->item != NO_GOAL ? goal->place.feet : order->destination;
    /* The game sends a bot nowhere while it shoots a button. */
    const bool is_sent = goal->item != NO_GOAL && bot->reply != NS_REPLY_AIMS;
    ns_mode_steer(bot, order, !ns_within(destination, order->destination, 0.0f),
                  (NsOrder){.go = is_sent, .destination = destination, .skip_ahead = true});
}

static void after_tick(void *state, bool is_last)
{
    Items *items = state;
    for (int i = 0; i < items->play->bot_count && !is_last; i++) {
        NsBot *bot = ns_play_bot(items->play, i);
        if (bot->alive && items->collectors[i].is_equipped) {
            items->metrics[TAKEN] += ns_pickups_collect(&items->pickups, bot);
        }
    }
}

static void trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    const Items *items = state;
    const Collector *self = &items->collectors[bot->index];
    const int item = self->aside.item != NO_GOAL ? self->aside.item : self->main.item;
    ns_trace_text(line, "wants",
                  item >= 0     ? items->play->stage->map->items.items[item].class.name
                  : item == AIR ? "air"
                                : NULL);
}

const NsMode NS_MODE_ITEMS = {
    .module =
        {"items",
         "Bots collect a Quake III map's items, block each other and respawn, but do not fight",
         SETTINGS, SETTING_COUNT, METRICS, METRIC_COUNT},
    .places_bots = true,
    .has_private_metrics = true,
    .unmeasured = {[NS_METRIC_KILLS] = true},
    .create = create,
    .think = think,
    .on_death = on_death,
    .put_back = put_back,
    .after_tick = after_tick,
    .usual = (const NsAssignment[]){{"bots", "4"}, {"body.collide", "true"}, {NULL, NULL}},
    .prepare = prepare,
    .trace = trace};

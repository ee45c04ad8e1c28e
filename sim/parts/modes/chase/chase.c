/* In each round, every bot gets a target of its own to catch, on a grid with passing obstacles.
 *
 * On each think a bot runs its most urgent task: to wait, to chase, or to return to its start.
 * The chase's distances are straight lines, even through a wall. A target that is covered or cut
 * off, on the map that the bot knows, is a no_path each second. */
#include "nav/base/json.h"
#include "sim/core/bot.h"
#include "sim/core/mode.h"
#include "sim/parts/modes/chase/obstacles.h"
#include "sim/parts/modes/chase/quarry.h"
#include "sim/parts/modes/chase/raster.h"

extern const NsMode NS_MODE_CHASE;

enum { WAIT_PRIORITY = 0, INACTIVE = -1, GOAL_TRIES = 16 };
enum { TARGET_NEARBY, TARGET_GOAL };
enum {
    TARGET,
    TARGET_RANGE,
    TARGET_SPEED,
    ROUND,
    PRIORITY,
    MAX_DISTANCE,
    MIN_DISTANCE,
    RETURN_PRIORITY,
    OBSTACLE_SHARE,
    OBSTACLE_TIME,
    WALL_FRICTION,
    CELL_BODIES,
    SETTING_COUNT
};
enum { CHASES, CATCHES, TIME_TO_CATCH, OBSTACLE_WAITS, METRIC_COUNT };

static const char *target_name(int index)
{
    return index == TARGET_NEARBY ? "nearby" : index == TARGET_GOAL ? "goal" : NULL;
}

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [TARGET] = NS_CHOICE("chase.target", NS_SCOPE_SCENARIO, target_name,
                         "Where a target starts: near where the last did, or at one of the goals"),
    [TARGET_RANGE] = NS_NUMBER("chase.target_range_cells", NS_SCOPE_SCENARIO, 12, 1, 200, "cells",
                               "How far a nearby target starts from where the last did"),
    [TARGET_SPEED] = NS_NUMBER("chase.target_speed", NS_SCOPE_SCENARIO, 0.5, 0, 4, "",
                               "A target's speed, as a share of its chaser's"),
    [ROUND] = NS_NUMBER("chase.round_s", NS_SCOPE_SCENARIO, 20, 1, 86400, "s",
                        "Time from one target to the next, caught or not"),
    [PRIORITY] = NS_INTEGER("chase.priority", NS_SCOPE_ANY, 10, 0, 100,
                            "The priority of chasing; waiting has 0, and wins a tie"),
    [MAX_DISTANCE] =
        NS_NUMBER("chase.max_distance_cells", NS_SCOPE_ANY, 100, 1, 100000, "cells",
                  "The chase task leaves a target that is further, in a straight line"),
    [MIN_DISTANCE] = NS_NUMBER("chase.min_distance_cells", NS_SCOPE_SCENARIO, 0.5, 0, 100, "cells",
                               "A target is caught from this near, or in its cell"),
    [RETURN_PRIORITY] = NS_INTEGER("chase.return_priority", NS_SCOPE_ANY, 0, 0, 100,
                                   "The priority of walking back to where the bot started"),
    [OBSTACLE_SHARE] = NS_NUMBER("chase.obstacle_share", NS_SCOPE_SCENARIO, 0.02, 0, 0.5, "",
                                 "Share of the open cells where a seeded obstacle comes and goes"),
    [OBSTACLE_TIME] = NS_NUMBER("chase.obstacle_s", NS_SCOPE_SCENARIO, 20, 0.5, 86400, "s",
                                "Mean time for which a seeded obstacle stands, or is gone"),
    [WALL_FRICTION] = NS_NUMBER("chase.wall_friction", NS_SCOPE_ANY, 0.2, 0, 2, "",
                                "Coefficient of friction between a hitbox and a cell"),
    [CELL_BODIES] =
        NS_NUMBER("chase.cell_bodies", NS_SCOPE_SCENARIO, 1.25, 1.05, 10, "",
                  "A cell's side in body widths, on a map that has no cells of its own"),
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [CHASES] = {"chases", NS_NEUTRAL, "Targets given to bots"},
    [CATCHES] = {"catches", NS_HIGHER_IS_BETTER, "Targets caught within their round"},
    [TIME_TO_CATCH] =
        {"time_to_catch_s", NS_LOWER_IS_BETTER,
         "Mean time to catch a target; one that gets away counts for its whole round"},
    [OBSTACLE_WAITS] = {"obstacle_waits", NS_NEUTRAL,
                        "Times that an obstacle was held back, as a body was in its place"},
};

typedef struct Chaser {
    NsQuarry quarry;
    bool has_quarry, is_sent; /* `is_sent`: the order is for this round */
    int post, last_start;     /* cells */
    int task;
} Chaser;

typedef struct Chase {
    NsPlay *play;
    const double *settings;
    double *metrics;
    NsObstacles obstacles;
    Chaser *chasers;
    int round_ticks, living;
    long long uncaught_ticks;
} Chase;

static bool prepare(NsStage *stage, const NsSettings *settings, NsError *error)
{
    const float bodies = (float)ns_settings_of(settings, &NS_MODE_CHASE.module)[CELL_BODIES];
    if (stage->map->cells != NULL && bodies != (float)SETTINGS[CELL_BODIES].fallback) {
        return NS_FAIL(error, "%s: chase.cell_bodies has no effect on a grid; give --scale instead",
                       stage->map->path);
    }
    return ns_stage_rasterise(stage, bodies * 2 * stage->profile.agent.half_width_u, error) &&
           ns_obstacles_check(stage, error);
}

static void *create(NsPlay *play)
{
    NsArena *arena = &play->arena;
    const NsCells *cells = play->stage->cells;
    const double *settings = ns_settings_of(play->settings, &NS_MODE_CHASE.module);
    NsBoard *board = NS_ARENA_NEW(arena, NsBoard, 1);
    play->shared = (NsTagged){NS_BOARD_TAG, board};
    *board = (NsBoard){.cells = ns_cells_copy(arena, cells),
                       .obstacles = NS_ARENA_NEW(arena, int, ns_cell_count(cells)),
                       .wall_friction = (float)settings[WALL_FRICTION]};
    Chase *chase = NS_ARENA_NEW(arena, Chase, 1);
    *chase = (Chase){.play = play,
                     .settings = settings,
                     .metrics = play->metrics + ns_first_metric_of(&NS_MODE_CHASE.module),
                     .obstacles = ns_obstacles_make(play, settings[OBSTACLE_SHARE],
                                                    (float)settings[OBSTACLE_TIME]),
                     .chasers = NS_ARENA_NEW(arena, Chaser, play->bot_count),
                     .round_ticks = ns_ticks(play->profile, (float)settings[ROUND]),
                     .living = play->bot_count};
    /* Bodies do not collide, so all start in the cell of the spawn. */
    const int post = ns_cell_nearest_ground(cells, play->stage->spawns.items[play->spawn]);
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        chase->chasers[i] = (Chaser){.post = post, .last_start = post};
        ns_bot_place(play, bot, ns_cell_centre(cells, post), bot->view.facing);
    }
    chase->metrics[OBSTACLE_WAITS] += ns_obstacles_update(&chase->obstacles);
    return chase;
}

static void end_chase(Chase *chase, const NsBot *bot, const char *kind, int start_tick)
{
    Chaser *chaser = &chase->chasers[bot->index];
    const NsEvent event = ns_play_event_toward(chase->play, bot, kind, chaser->quarry.position);
    ns_play_note(chase->play,
                 ns_with_value(event, ns_seconds(chase->play->profile, event.tick - start_tick)));
    chaser->has_quarry = false;
}

/* Its start depends on the last one's, never on the bot, so that every arm gets the same. */
static void release_quarry(Chase *chase, int bot)
{
    const NsPlay *play = chase->play;
    const NsCells *cells = &chase->obstacles.never_blocked;
    const NsPointList *goals = &play->stage->goals;
    Chaser *chaser = &chase->chasers[bot];
    NsRandom random =
        ns_random_stream(play->seed, "target", bot, play->scene.tick / chase->round_ticks);
    if (chase->settings[TARGET] == TARGET_GOAL) {
        int cell = chaser->last_start;
        for (int i = 0; i < GOAL_TRIES && cell == chaser->last_start; i++) {
            cell = ns_cell_nearest_ground(play->stage->cells,
                                          goals->items[ns_random_below(&random, goals->count)]);
        }
        chaser->quarry = ns_quarry_at(cells, cell, random);
    } else {
        chaser->quarry = ns_quarry_at(cells, chaser->last_start, random);
        ns_quarry_run_off(&chaser->quarry, (float)chase->settings[TARGET_RANGE] * cells->side_u);
    }
    chaser->last_start = chaser->quarry.cell;
    chaser->has_quarry = true;
    chaser->is_sent = false;
    chase->metrics[CHASES]++;
}

static void tick(void *state)
{
    Chase *chase = state;
    const NsPlay *play = chase->play;
    const int now = play->scene.tick;
    if (now % play->profile->think_ticks == 0) {
        chase->metrics[OBSTACLE_WAITS] += ns_obstacles_update(&chase->obstacles);
    }
    for (int i = 0; i < play->bot_count; i++) {
        const NsBot *bot = &play->bots[i];
        Chaser *chaser = &chase->chasers[i];
        if (now % chase->round_ticks == 0) {
            if (chaser->has_quarry) {
                end_chase(chase, bot, "escape", now - chase->round_ticks);
            }
            release_quarry(chase, i);
        }
        if (chaser->has_quarry) {
            ns_quarry_move(&chaser->quarry, (float)chase->settings[TARGET_SPEED] *
                                                bot->profile.normal_u_per_s *
                                                bot->body.speed_factor * play->profile->tick_s);
            chase->uncaught_ticks++;
        }
    }
    chase->metrics[TIME_TO_CATCH] =
        ns_seconds(play->profile, chase->uncaught_ticks) / chase->metrics[CHASES];
}

static bool is_within(const Chase *chase, const NsBot *bot, NsVec3 point, double range_cells)
{
    return ns_distance_2d(bot->body.position, point) <=
           (float)range_cells * ns_board_of(chase->play)->cells.side_u;
}

static bool has_reached(const Chase *chase, const NsBot *bot, NsVec3 point)
{
    const NsCells *cells = &ns_board_of(chase->play)->cells;
    return ns_cell_at(cells, bot->body.position) == ns_cell_at(cells, point) ||
           is_within(chase, bot, point, chase->settings[MIN_DISTANCE]);
}

/* What a task would have the bot do now, and how urgently. */
typedef struct Bid {
    int priority;
    NsOrder order;
} Bid;

static Bid bid_to_wait(const Chase *chase, const NsBot *bot)
{
    (void)chase;
    return (Bid){WAIT_PRIORITY, {.destination = bot->body.position}};
}

static Bid bid_to_chase(const Chase *chase, const NsBot *bot)
{
    const Chaser *chaser = &chase->chasers[bot->index];
    const NsVec3 target = chaser->quarry.position;
    const bool active =
        chaser->has_quarry && is_within(chase, bot, target, chase->settings[MAX_DISTANCE]);
    return (Bid){active ? (int)chase->settings[PRIORITY] : INACTIVE,
                 {.go = true, .destination = target, .chase = true}};
}

static Bid bid_to_return(const Chase *chase, const NsBot *bot)
{
    const NsVec3 post =
        ns_cell_centre(&ns_board_of(chase->play)->cells, chase->chasers[bot->index].post);
    return (Bid){has_reached(chase, bot, post) ? INACTIVE : (int)chase->settings[RETURN_PRIORITY],
                 {.go = true, .destination = post}};
}

/* The earlier wins a tie. */
static Bid (*const TASKS[])(const Chase *, const NsBot *) = {bid_to_wait, bid_to_chase,
                                                             bid_to_return};

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Chase *chase = state;
    Chaser *chaser = &chase->chasers[bot->index];
    if (chaser->has_quarry && has_reached(chase, bot, chaser->quarry.position)) {
        const int now = chase->play->scene.tick;
        end_chase(chase, bot, "catch", now - now % chase->round_ticks);
        chase->metrics[CATCHES]++;
        order->arrived = order->chase;
    }
    Bid best = {.priority = INACTIVE};
    int task = 0;
    for (int i = 0; i < NS_COUNT_OF(TASKS); i++) {
        const Bid bid = TASKS[i](chase, bot);
        if (bid.priority > best.priority) {
            best = bid;
            task = i;
        }
    }
    ns_mode_steer(bot, order, task != chaser->task || (best.order.chase && !chaser->is_sent),
                  best.order);
    chaser->task = task;
    chaser->is_sent = true;
}

static void on_death(void *state, NsBot *bot)
{
    (void)bot;
    Chase *chase = state;
    chase->living--;
}

static bool is_over(const void *state)
{
    const Chase *chase = state;
    return chase->living == 0;
}

const NsMode NS_MODE_CHASE = {
    .module = {"chase", "On a grid, each bot chases one target after another", SETTINGS,
               SETTING_COUNT, METRICS, METRIC_COUNT},
    .has_private_metrics = true,
    /* It is on one level, and only a mesh has links to fall off or be stranded by. */
    .unmeasured = {[NS_METRIC_FALL_DEATHS] = true,
                   [NS_METRIC_FELL_OFF] = true,
                   [NS_METRIC_OTHER_DEATHS] = true,
                   [NS_METRIC_STRANDED] = true},
    .create = create,
    .think = think,
    .on_death = on_death,
    .is_over = is_over,
    .tick = tick,
    .usual_arms = NS_NAMES("grid-chase", "grid-clearance", "grid-round", "grid-live", "grid-cured"),
    .followers = NS_NAMES("grid"),
    .prepare = prepare};

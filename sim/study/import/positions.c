/* A bot has arrived when it is within its own width of its goal, and half its height. Its size
 * comes from the map's profile, or else is Source's. Progress is measured in straight lines in an
 * imported log, and along the mesh in a runner's. The positions are not stored. */
#include "sim/study/import/positions.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "sim/core/referee.h"
#include "sim/core/scene/profiles.h"
#include "sim/study/import/steps.h"

/* The referee looks ten times a second, whatever the game's own clock. */
enum { THINK_US = 100000, EVENTS_PER_THINK_MAX = 8 };
static const double THINK_S = THINK_US / 1e6;

static const double SPAN_MAX_S = 1e6;

/* Of walking speed. If no bot ever goes faster, the lengths are in some larger unit. */
static const float PLAUSIBLE_SPEED_SHARE = 0.2f;

/* One match, with as much of a simulated one as the referee looks at. */
typedef struct Judge {
    NsLog *log;
    NsLoggedMatch *match;
    NsFrame frame;
    NsStage stage;
    NsMap empty_map;
    NsPlay play;
    NsEvent new_events[EVENTS_PER_THINK_MAX];
    double start_s;
    long long thinks, close_rows, distant_rows;
    float top_u_per_s;
    double made_good_u, walkable_u;

    /* The bot that is being judged. */
    const NsLoggedEvent *first, *row; /* its first row, and the one in hand */
    NsBot bot;
    NsOrder order;
    NsReferee referee;
} Judge;

static bool is_position(const NsLoggedEvent *row)
{
    return strcmp(row->kind, NS_POSITION) == 0;
}

static bool is_death(const NsLoggedEvent *row)
{
    return ns_name_index(NS_NAMES("fall_death", "kill", "death"), row->kind) >= 0;
}

/* A bot's last position comes before its death at the same moment. */
static int order_rows(const void *first, const void *second)
{
    const NsLoggedEvent *a = first;
    const NsLoggedEvent *b = second;
    return a->match != b->match               ? ns_order_logged_matches(a->match, b->match)
           : a->bot != b->bot                 ? NS_ORDER(a->bot, b->bot)
           : a->time_s != b->time_s           ? NS_ORDER(a->time_s, b->time_s)
           : is_position(a) != is_position(b) ? NS_ORDER(is_position(b), is_position(a))
           : a->place.file != b->place.file   ? NS_ORDER(a->place.file, b->place.file)
                                              : NS_ORDER(a->place.line, b->place.line);
}

static NsVec3 to_world(const Judge *judge, const double *point)
{
    return ns_frame_locate(judge->frame, point);
}

static void from_world(const Judge *judge, NsVec3 world, double *point)
{
    memcpy(point, ns_frame_rounded(judge->frame, world, 1e4).axes, sizeof(NsCoordinates));
}

/* The referee cannot see what is in a real bot's way, so a stall takes the cause that most of its
 * rows give, of those that give one. */
static void find_cause(const Judge *judge, NsLoggedEvent *stall)
{
    int lead = 0;
    for (const NsLoggedEvent *row = judge->row + 1;
         row > judge->first && (--row)->time_s >= stall->time_s;) {
        if (row->cause == NULL || !is_position(row) || row->time_s > stall->time_s + stall->value) {
            continue;
        }
        if (lead == 0) {
            stall->cause = row->cause;
            stall->blocker = row->blocker;
        }
        lead += row->cause == stall->cause ? 1 : -1;
    }
}

static void take_events(Judge *judge)
{
    NsLog *log = judge->log;
    for (int i = 0; i < judge->play.new_events.count; i++) {
        const NsEvent *found = &judge->new_events[i];
        const NsLogName *kind = ns_log_names_add(&log->kinds, found->kind, judge->row->place);
        const double time_s = round((judge->start_s + found->tick * THINK_S) * 1e6) / 1e6;
        NsLoggedEvent event = {.match = judge->match,
                               .kind = kind->text,
                               .kind_index = kind->index,
                               .time_s = fmin(time_s, judge->match->end_s),
                               .area = NAN,
                               .value = found->value,
                               .bot = judge->row->bot,
                               .has_goal = log->has_goals,
                               .place = judge->row->place};
        from_world(judge, found->position, event.position);
        from_world(judge, found->goal, event.goal);
        if (strcmp(found->kind, "stall") == 0) {
            find_cause(judge, &event);
        }
        NS_PUSH(log->stored.events, event);
    }
    judge->play.new_events.count = 0;
}

/* In a log with no goals, every bot is taken to want to be elsewhere. */
static void give_order(Judge *judge, const NsLoggedEvent *row)
{
    const NsAgent *agent = &judge->stage.profile.agent;
    const NsVec3 feet = judge->bot.body.position;
    NsOrder *order = &judge->order;
    order->go = row->has_goal || !judge->log->has_goals;
    order->arrived = false;
    if (row->has_goal) {
        const NsVec3 goal = to_world(judge, row->goal);
        order->order_id += !ns_within(goal, order->destination, 0);
        order->destination = goal;
        order->arrived = ns_distance_2d(feet, goal) <= 2 * agent->half_width_u &&
                         fabsf(feet.z - goal.z) <= agent->height_u / 2;
    } else if (order->go) {
        order->destination = feet;
    }
}

/* The first that is not before that time. */
static int think_at(const Judge *judge, double time_s)
{
    return (int)ceil((time_s - judge->start_s) / THINK_S - 1e-3);
}

/* A position stands until the bot's next row. `next` is NULL if it has none. */
static void watch_position(Judge *judge, const NsLoggedEvent *next)
{
    const NsLoggedEvent *row = judge->row;
    const double gap_s = next != NULL ? next->time_s - row->time_s : INFINITY;
    const bool plays_on = gap_s <= NS_POSITION_GAP_MAX_S;
    judge->bot.body.position = to_world(judge, row->position);
    if (next != NULL && is_position(next) && gap_s > 0) {
        *(plays_on ? &judge->close_rows : &judge->distant_rows) += 1;
        const float way_u = ns_distance(judge->bot.body.position, to_world(judge, next->position));
        judge->top_u_per_s = ns_max(judge->top_u_per_s, way_u / (float)gap_s);
    }
    const int end = think_at(judge, row->time_s + (plays_on ? gap_s : 0));
    for (int think = think_at(judge, row->time_s); think < end; think++) {
        judge->play.scene.tick = think;
        give_order(judge, row);
        ns_referee_watch(&judge->referee, &judge->play, &judge->bot, &judge->order);
        take_events(judge);
        judge->thinks++;
    }
    if (next == NULL || !plays_on || !is_position(next)) {
        judge->play.scene.tick = end;
        ns_referee_close(&judge->referee, &judge->play, &judge->bot);
        take_events(judge);
    }
}

static void judge_bot(Judge *judge, const NsLoggedEvent *first, const NsLoggedEvent *end)
{
    judge->first = first;
    judge->order = (NsOrder){0};
    judge->referee = (NsReferee){0};
    judge->bot = (NsBot){.area = NS_NO_AREA,
                         .node_order = -1,
                         .profile = judge->stage.profile,
                         .body = {.speed_factor = 1, .blocker = NS_NO_SOLID}};
    for (judge->row = first; judge->row < end; judge->row++) {
        if (is_position(judge->row)) {
            watch_position(judge, judge->row + 1 < end ? judge->row + 1 : NULL);
        }
    }
    judge->made_good_u += judge->referee.progress.odometer.made_good_u;
    judge->walkable_u += judge->referee.progress.odometer.walkable_u;
}

static void set_stage(Judge *judge, const NsProfile *usual)
{
    const NsLoggedMap *map = &judge->log->stored.maps.items[judge->match->map];
    NsProfile *profile = &judge->stage.profile;
    judge->frame =
        map->outlines != NULL ? map->outlines->frame : (NsFrame){.unit_u = 1, .y_up = false};
    judge->stage.landmarks = map->landmarks != NULL ? *map->landmarks : (NsLandmarks){0};
    *profile = map->profile != NULL ? *map->profile : *usual;
    profile->tick_us = THINK_US;
    profile->tick_s = (float)THINK_S;
    profile->think_ticks = 1;
    judge->play.stage = &judge->stage;
    judge->play.profile = profile;
    judge->stage.map = &judge->empty_map;
    judge->play.scene.world = &judge->empty_map.world;
    judge->play.new_events = (NsEventList){judge->new_events, 0, EVENTS_PER_THINK_MAX};
}

static bool check_rows(Judge *judge, const NsLoggedEvent *first, const NsLoggedEvent *end,
                       NsError *error)
{
    judge->start_s = INFINITY;
    for (const NsLoggedEvent *row = first; row < end; row++) {
        judge->start_s = fmin(judge->start_s, row->time_s);
    }
    for (const NsLoggedEvent *row = first; row < end; row++) {
        if (row->time_s > judge->match->end_s || row->time_s > judge->start_s + SPAN_MAX_S) {
            return NS_LOG_FAIL(judge->log, row->place, error,
                               "this row is at %.15g s, after its match has ended; is time_s in "
                               "seconds?",
                               row->time_s);
        }
        if (is_position(row) && !(ns_in_range(ns_scale(to_world(judge, row->position), 0.5f)) &&
                                  (!row->has_goal || ns_in_range(to_world(judge, row->goal))))) {
            return NS_LOG_FAIL(judge->log, row->place, error, "this place is beyond any map");
        }
    }
    return true;
}

/* Either fault would leave the match without a stall, or with nothing else. */
static bool check_pace(const Judge *judge, NsLogPlace place, NsError *error)
{
    if (judge->close_rows <= judge->distant_rows) {
        return NS_LOG_FAIL(judge->log, place, error,
                           "this match's positions are too few to judge; log each living bot's at "
                           "least once a second, with time_s in seconds");
    }
    return judge->log->stored.maps.items[judge->match->map].profile != NULL ||
           judge->top_u_per_s >= PLAUSIBLE_SPEED_SHARE * judge->stage.profile.normal_u_per_s ||
           NS_LOG_FAIL(judge->log, place, error,
                       "no bot of this match goes faster than %.3g a second, so its positions "
                       "cannot be in Source units; give the map's file, or its --profile",
                       (double)judge->top_u_per_s);
}

static bool judge_match(Judge *judge, const NsLoggedEvent *first, const NsLoggedEvent *end,
                        NsError *error)
{
    NsLoggedMatch *match = judge->match;
    if (!check_rows(judge, first, end, error)) {
        return false;
    }
    for (const NsLoggedEvent *own = first, *row = first + 1; row <= end; row++) {
        if (row == end || row->bot != own->bot) {
            judge_bot(judge, own, row);
            own = row;
        }
    }
    match->is_judged = true;
    match->lost_s = judge->play.metrics[NS_METRIC_LOST_S];
    match->progress_ratio =
        judge->walkable_u > 0 ? fmax(judge->made_good_u, 0) / judge->walkable_u : 0;
    if (isnan(match->bot_minutes)) {
        match->bot_minutes = (double)judge->thinks * THINK_S / 60;
    }
    return check_pace(judge, match->first, error);
}

/* A match without them would count as one with no stall. */
static bool check_all_are_judged(NsLog *log, NsError *error)
{
    for (int i = 0; i < log->matches.count; i++) {
        const NsLoggedMatch *match = log->matches.items[i];
        if (match->end.line > 0 && !match->is_judged) {
            return NS_LOG_FAIL(log, match->first, error,
                               "this match has no positions, though others have");
        }
    }
    return true;
}

bool ns_judge_positions(NsLog *log, NsError *error)
{
    log->is_judged = log->positions.count > 0;
    if (!log->is_judged) {
        return true;
    }
    for (int i = 0; i < log->stored.events.count; i++) {
        const NsLoggedEvent *event = &log->stored.events.items[i];
        if (ns_name_index(NS_NAMES("stall", NS_LOOP), event->kind) >= 0) {
            return NS_LOG_FAIL(log, event->place, error,
                               "the referee finds each %s in the positions, so this one would "
                               "count twice; log one or the other",
                               event->kind);
        }
        if (is_death(event)) {
            NS_PUSH(log->positions, *event);
        }
    }
    ns_declare_kind(log, "stall");
    ns_sort(log->positions.items, log->positions.count, sizeof(NsLoggedEvent), order_rows);
    NsGame usual;
    ns_game_built_in(&usual, NS_DEFAULT_PROFILE);
    Judge *judge = NS_NEW(Judge, 1);
    const NsLoggedEvent *first = log->positions.items;
    const NsLoggedEvent *end = first + log->positions.count;
    bool ok = true;
    for (const NsLoggedEvent *row = first + 1; row <= end && ok; row++) {
        if (row == end || row->match != first->match) {
            *judge = (Judge){.log = log, .match = ns_match_with_key(log, *first->match)};
            set_stage(judge, &usual.classes[0]);
            ok = judge->match->end.line == 0 || judge_match(judge, first, row, error);
            first = row;
        }
    }
    free(judge);
    free(log->positions.items);
    log->positions = (NsLoggedEventList){0};
    return ok && check_all_are_judged(log, error);
}

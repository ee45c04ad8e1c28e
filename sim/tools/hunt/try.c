/* A try ends when the bot arrives, gets stuck or dies. It is cut short after a few seconds if the
 * bot is under way, level with its path, and not walking at a wall. It goes on while a jump pad or
 * a teleporter keeps the bot from getting on, so that such a loop is found. */
#include "sim/tools/hunt/try.h"

#include <string.h>

#include "sim/core/referee.h"
#include "sim/report/spots/spots.h"

/* For a bot that never gets under way. */
static const float LIMIT_S = 16.0f;

static const float HESITATION_U = 32.0f;
static const float HESITATION_S = 0.7f;
static const float UNDER_WAY_S = 0.4f;
static const float HELD_S = 6.0f;
static const float UNDISTURBED_S = 2.0f;
static const float PINNED_S = 1.5f;

/* For a jittered start to come to the same end, a little later. */
static const float SPARE_S = 2.5f;

enum { LOOK_TICKS = 2 }; /* between looks for a dead end */

const NsDrill *ns_try_drill(NsTry *try)
{
    try->bot.orders = try->orders;
    try->bot.pushes = try->shoves;
    try->bot.fights = &try->fight;
    try->drill.bots = &try->bot;
    try->drill.bot_count = 1;
    return &try->drill;
}

NsTry ns_try_without(const NsTry *try, int nth)
{
    NsTry less = *try;
    if (nth < try->bot.push_count) {
        less.shoves[nth] = try->shoves[--less.bot.push_count];
    } else if (nth < try->bot.push_count + try->bot.fight_count) {
        less.bot.fight_count = 0;
    } else {
        less.bot.order_count = 1;
    }
    return less;
}

typedef struct Scout {
    NsMatch *match;
    const NsPlay *play;
    const NsBot *bot;
    NsSighting worst;
    NsVec3 anchor; /* where the bot has been since `anchored_tick` */
    int anchored_tick;
    int displaced_tick; /* the last of a fight or a shove */
} Scout;

static NsCause diagnose(const Scout *scout)
{
    return ns_diagnose(ns_match_goal_log(scout->match, scout->bot), scout->play, scout->bot);
}

static void see(Scout *scout, NsTrouble trouble, NsEvent event, int began_tick)
{
    if (trouble > scout->worst.trouble) {
        const bool is_halt = trouble == NS_TROUBLE_STALL || trouble == NS_TROUBLE_HELD;
        scout->worst = (NsSighting){trouble, event, is_halt ? diagnose(scout) : NS_CAUSE_OTHER,
                                    began_tick, scout->play->scene.tick};
    }
}

static void watch_events(Scout *scout)
{
    for (int i = 0; i < scout->play->new_events.count; i++) {
        const NsEvent *event = &scout->play->new_events.items[i];
        if (strcmp(event->kind, "shove") == 0) {
            scout->displaced_tick = event->tick;
        }
        const NsTrouble trouble = strcmp(event->kind, "stuck") == 0        ? NS_TROUBLE_HELD
                                  : strcmp(event->kind, "fall_death") == 0 ? NS_TROUBLE_DEATH
                                  : strcmp(event->kind, "fell_off") == 0   ? NS_TROUBLE_FELL_OFF
                                                                           : NS_TROUBLE_NONE;
        see(scout, trouble, *event,
            scout->worst.trouble != NS_TROUBLE_NONE ? scout->worst.began_tick : event->tick);
    }
}

static bool has_waited(const Scout *scout, int since_tick, float seconds)
{
    return ns_play_due(scout->play, since_tick + ns_ticks(scout->play->profile, seconds));
}

static bool is_blocked(const Scout *scout)
{
    const NsBody *body = &scout->bot->body;
    return body->blocker != NS_NO_SOLID &&
           scout->play->scene.tick - body->blocked_tick <= scout->play->profile->think_ticks;
}

/* Backing away from an enemy is slow enough to be a stall on any open ground. The place is to blame
 * only if the bot is pinned on what is in its way, or stays when nothing is displacing it. */
static bool is_place_to_blame(const Scout *scout, const NsReferee *referee)
{
    const NsProfile *profile = scout->play->profile;
    return referee->confined_tick - scout->displaced_tick >= ns_ticks(profile, UNDISTURBED_S) ||
           (has_waited(scout, scout->anchored_tick, PINNED_S) && is_blocked(scout) &&
            diagnose(scout) != NS_CAUSE_OTHER);
}

static void watch_progress(Scout *scout)
{
    const NsBot *bot = scout->bot;
    const NsReferee *referee = ns_match_referee(scout->match, bot);
    if (!ns_match_order(scout->match, bot)->go ||
        !ns_within(bot->body.position, scout->anchor, HESITATION_U)) {
        scout->anchor = bot->body.position;
        scout->anchored_tick = scout->play->scene.tick;
    }
    const int tick = scout->play->scene.tick;
    NsSighting *worst = &scout->worst;
    if (worst->trouble <= NS_TROUBLE_HESITATION && is_blocked(scout) &&
        has_waited(scout, scout->anchored_tick, HESITATION_S) &&
        tick - scout->anchored_tick > worst->known_tick - worst->began_tick) {
        *worst = (NsSighting){NS_TROUBLE_HESITATION, ns_play_event(scout->play, bot, "stall"),
                              NS_CAUSE_OTHER, scout->anchored_tick, tick};
    }
    scout->displaced_tick = bot->fighting ? scout->play->scene.tick : scout->displaced_tick;
    if (referee->stalled && is_place_to_blame(scout, referee)) {
        const bool is_long = ns_seconds(scout->play->profile,
                                        referee->confined_tick - referee->stall.tick) >= HELD_S;
        see(scout, is_long ? NS_TROUBLE_HELD : NS_TROUBLE_STALL, referee->stall,
            referee->stall.tick);
    }
    /* A fight may rightly take a bot back to where it was, and a stall is the plainer trouble. */
    const NsEvent *loop = ns_progress_loop(&referee->progress);
    if (loop != NULL && loop->tick >= scout->displaced_tick && worst->trouble < NS_TROUBLE_STALL &&
        !referee->stalled) {
        see(scout, NS_TROUBLE_LOOP, *loop, loop->tick);
    }
}

static void add_step(const Scout *scout, NsTrail *trail)
{
    const NsBot *bot = scout->bot;
    const NsPlay *play = scout->play;
    const NsStep *last = trail->count > 0 ? &trail->steps[trail->count - 1] : NULL;
    const bool is_due = last == NULL || play->scene.tick - last->tick >= play->profile->think_ticks;
    if (!bot->body.on_ground || trail->count == NS_TRAIL_STEPS_MAX) {
        return;
    }
    const int area = play->mesh_index == 0 ? bot->area
                     : is_due              ? ns_trails_area_at(play->stage, bot->body.position)
                                           : NS_NO_AREA;
    if (area != NS_NO_AREA && (is_due || area != last->area)) {
        trail->steps[trail->count++] = (NsStep){bot->body.position, area, play->scene.tick};
    }
}

static void look_out(const Scout *scout, NsRandom *random, NsDeadEnds *dead_ends)
{
    if (scout->play->scene.tick % LOOK_TICKS != 0 || !scout->bot->body.on_ground ||
        scout->worst.trouble > NS_TROUBLE_HESITATION || dead_ends->count == NS_DEAD_ENDS_MAX) {
        return;
    }
    const NsIntent intent = ns_match_intent(scout->match, scout->bot);
    dead_ends->count +=
        intent.has_goal && ns_look_for_dead_end(scout->play, scout->bot, intent.goal, random,
                                                &dead_ends->items[dead_ends->count]);
}

/* A bot can follow its path for a long way on the wrong storey before anything stops it. */
static bool is_level_with_path(const Scout *scout)
{
    const NsPath *path = ns_match_intent(scout->match, scout->bot).path;
    const NsVec3 feet = scout->bot->body.position;
    return path == NULL || path->count == 0 ||
           fabsf(ns_path_nearest(path, feet).z - feet.z) <=
               ns_agent_level_u(&scout->play->profile->agent);
}

/* Such a bot is under way, and may yet be in a loop, which takes some seconds to show. */
static bool is_turned_back(const Scout *scout)
{
    const NsProgress *progress = &ns_match_referee(scout->match, scout->bot)->progress;
    return progress->looped_ticks > 0 ||
           (scout->bot->body.trigger != NS_NO_TRIGGER &&
            progress->odometer.made_good_u < progress->odometer.walkable_u / 2);
}

/* Such a bot seems under way until it gets there, and again whenever it slides along the wall. */
static bool faces_dead_end(const Scout *scout)
{
    const NsIntent intent = ns_match_intent(scout->match, scout->bot);
    return intent.has_goal && ns_faces_dead_end(scout->play, scout->bot, intent.goal);
}

static bool is_plain(const Scout *scout, float watch_s)
{
    const NsSighting *worst = &scout->worst;
    const NsBot *bot = scout->bot;
    if (worst->trouble >= NS_TROUBLE_HELD || ns_drill_result(scout->match)->arrived) {
        return true;
    }
    const bool has_left = worst->trouble <= NS_TROUBLE_HESITATION ||
                          !ns_within(bot->body.position, worst->event.position, NS_SPOT_RADIUS_U);
    return has_left && bot->body.on_ground && !is_turned_back(scout) &&
           !has_waited(scout, scout->anchored_tick, UNDER_WAY_S) &&
           (worst->trouble == NS_TROUBLE_STALL || has_waited(scout, 0, watch_s)) &&
           is_level_with_path(scout) && !faces_dead_end(scout);
}

static Scout begin(const NsMatchSpec *spec)
{
    NsMatch *match = ns_match_create(spec);
    const NsPlay *play = ns_match_play(match);
    return (Scout){match, play, play->bots, .anchor = play->bots->body.position};
}

NsSighting ns_try_scout(NsTry *try, const NsMatchSpec *arm, uint64_t seed, NsTrail *trail,
                        NsDeadEnds *dead_ends)
{
    NsError ignored;
    NsSettings settings;
    trail->count = 0;
    try->drill.seconds = LIMIT_S;
    try->drill.radius_u = INFINITY;
    /* A door that was open for the bot that stood here may be shut on the place. */
    if (!ns_drill_check(ns_try_drill(try), arm->stage, &ignored)) {
        return (NsSighting){0};
    }
    const NsMatchSpec spec = ns_drill_spec(&try->drill, arm, seed, &settings);
    Scout scout = begin(&spec);
    NsRandom random = ns_random_stream(seed, "dead end", 0, 0);
    for (bool playing = true; playing && !is_plain(&scout, try->watch_s);) {
        playing = ns_match_step(scout.match);
        watch_events(&scout);
        watch_progress(&scout);
        add_step(&scout, trail);
        if (dead_ends != NULL) {
            look_out(&scout, &random, dead_ends);
        }
    }
    ns_match_destroy(scout.match);
    return scout.worst;
}

void ns_try_aim(NsTry *try, const NsSighting *sighting, const NsProfile *profile)
{
    static const NsDrillFailure FAILURES[] = {[NS_TROUBLE_FELL_OFF] = NS_DRILL_FELL_OFF,
                                              [NS_TROUBLE_STALL] = NS_DRILL_STALL,
                                              [NS_TROUBLE_HELD] = NS_DRILL_STUCK,
                                              [NS_TROUBLE_LOOP] = NS_DRILL_NO_PROGRESS,
                                              [NS_TROUBLE_DEATH] = NS_DRILL_FALL_DEATH};
    try->drill.failure = FAILURES[sighting->trouble];
    try->drill.spot = sighting->event.position;
    try->drill.radius_u = NS_SPOT_RADIUS_U;
    try->drill.seconds = floorf((float)ns_seconds(profile, sighting->known_tick) + SPARE_S + 0.5f);
}

NsDrillResult ns_try_judge(NsTry *try, const NsMatchSpec *arm, uint64_t seed, NsSighting *sighting)
{
    NsSettings settings;
    const NsMatchSpec spec = ns_drill_spec(ns_try_drill(try), arm, seed, &settings);
    Scout scout = begin(&spec);
    const NsDrillResult *result = ns_drill_result(scout.match);
    const NsReferee *referee = ns_match_referee(scout.match, scout.bot);
    for (bool playing = true; playing && !result->has_event && !result->arrived;) {
        playing = ns_match_step(scout.match);
        /* A stall is logged when it is over, which is too late to see why. */
        if (referee->stalled && try->drill.failure == NS_DRILL_STALL &&
            ns_within(referee->stall.position, try->drill.spot, try->drill.radius_u)) {
            see(&scout, NS_TROUBLE_STALL, referee->stall, referee->stall.tick);
        }
    }
    const NsDrillResult verdict = *result;
    *sighting = scout.worst;
    if (verdict.at_spot && scout.worst.trouble == NS_TROUBLE_NONE) {
        sighting->cause = scout.bot->alive ? diagnose(&scout) : NS_CAUSE_OTHER;
        sighting->event = ns_play_event(scout.play, scout.bot, "stall");
        ns_play_blame_contact(scout.play, &sighting->event, scout.bot);
    }
    sighting->event = verdict.has_event ? verdict.event : sighting->event;
    ns_match_destroy(scout.match);
    return verdict;
}

/* Juggernaut: two teams race for a suit at the match's spawn, and then all chase whoever wears it.
 *
 * While the wearer lives, its team scores 2 for its kills and 1 for others', and does not
 * respawn. 20 points end the round. */
#include "nav/base/units.h"
#include "sim/core/adjustments.h"
#include "sim/core/mode.h"
#include "sim/parts/modes/hunter.h"

extern const NsMode NS_MODE_JGR;

static const float UNLOCK_S = 20.0f;
static const float USE_S = 5.0f;
static const float USE_U = 150.0f;
static const float FOLLOW_U = 200.0f;

enum { WINNING_POINTS = 20, WEARER_POINTS = 2 };
enum { SUITS, METRIC_COUNT };

static const NsMetric METRICS[METRIC_COUNT] = {
    [SUITS] = {"juggernauts", NS_NEUTRAL, "Times that the juggernaut suit was put on"},
};

typedef struct Jgr {
    NsPlay *play;
    double *metrics;
    NsFighter *fighters;
    NsVec3 suit;
    int wearer, user;
    int unlock_tick, worn_tick;
    int points[NS_TEAM_COUNT];
} Jgr;

static bool fits(const NsScene *scene, const NsProfile *profile, NsVec3 feet)
{
    return !ns_scene_probe(scene, ns_agent_hull(&profile->agent, false), feet, feet).starts_inside;
}

static bool check(const NsStage *stage, int spawn, NsError *error)
{
    if (!stage->game->has_juggernaut) {
        return NS_FAIL(error, "jgr needs a \"juggernaut\" in the profile");
    }
    const NsAgent *agent = &stage->game->juggernaut.agent;
    const NsVec3 suit = stage->spawns.items[spawn];
    if (ns_world_sweep(&stage->map->world, ns_agent_hull(agent, false), suit, suit).starts_inside) {
        return NS_FAIL(error, "jgr needs %s of headroom for the suit",
                       ns_length_text(stage->map->frame, agent->height_u).text);
    }
    return ns_mode_check_bases(stage, spawn, error);
}

static void *create(NsPlay *play)
{
    Jgr *jgr = NS_ARENA_NEW(&play->arena, Jgr, 1);
    *jgr = (Jgr){.play = play,
                 .metrics = play->metrics + ns_first_metric_of(&NS_MODE_JGR.module),
                 .fighters = ns_combat_create(play),
                 .wearer = NS_NO_BOT,
                 .user = NS_NO_BOT,
                 .unlock_tick = ns_play_after(play, UNLOCK_S)};
    ns_stage_find_place(play->stage, play->stage->spawns.items[play->spawn], NULL, 0, &jgr->suit);
    return jgr;
}

static void use_suit(Jgr *jgr, NsBot *bot)
{
    NsPlay *play = jgr->play;
    const NsProfile *suit = &play->stage->game->juggernaut;
    if (jgr->user == NS_NO_BOT && ns_play_due(play, jgr->unlock_tick)) {
        jgr->user = bot->index;
        jgr->worn_tick = ns_play_after(play, USE_S);
    }
    if (jgr->user == bot->index && ns_play_due(play, jgr->worn_tick) &&
        fits(&play->scene, suit, bot->body.position)) {
        jgr->wearer = bot->index;
        jgr->user = NS_NO_BOT;
        bot->profile = ns_profile_adjusted(*suit, play->settings);
        bot->health = suit->health;
        bot->body.speed_factor = suit->weapon.speed_factor;
        jgr->metrics[SUITS]++;
        ns_play_note(play, ns_play_event(play, bot, "juggernaut"));
    }
}

static void head_for(Jgr *jgr, NsBot *bot, NsOrder *order, NsTask task, NsOrder wanted)
{
    NsFighter *fighter = &jgr->fighters[bot->index];
    ns_mode_steer(bot, order, fighter->task != task, wanted);
    fighter->task = task;
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Jgr *jgr = state;
    NsPlay *play = jgr->play;
    NsFighter *fighter = &jgr->fighters[bot->index];
    const int kills_before = fighter->kills;
    ns_combat_think(play, jgr->fighters, bot, true);
    const NsBot *wearer = jgr->wearer != NS_NO_BOT ? &play->bots[jgr->wearer] : NULL;
    if (wearer != NULL && wearer->team == bot->team) {
        jgr->points[bot->team] +=
            (fighter->kills - kills_before) * (wearer == bot ? WEARER_POINTS : 1);
    }
    const bool at_suit = wearer == NULL && ns_mode_is_beside(play, bot, jgr->suit, USE_U);
    if (jgr->user == bot->index && !at_suit) {
        jgr->user = NS_NO_BOT;
    }
    if (wearer == bot) {
        ns_hunter_think(play, jgr->fighters, bot, order);
    } else if (ns_hunter_take_cover(play, fighter, bot, order)) {
        ns_hunter_make_room(play, bot, order);
        return;
    } else if (wearer == NULL) {
        head_for(jgr, bot, order, NS_TASK_OBJECTIVE,
                 (NsOrder){.go = !at_suit,
                           .destination = jgr->suit,
                           .route = NS_ROUTE_FASTEST,
                           .skip_ahead = true});
    } else if (wearer->team != bot->team) {
        ns_hunter_attack(play, fighter, bot, order, jgr->wearer);
    } else {
        head_for(jgr, bot, order, NS_TASK_FOLLOW, ns_mode_follow(play, bot, jgr->wearer, FOLLOW_U));
    }
    if (at_suit) {
        use_suit(jgr, bot);
    }
    if (jgr->user != bot->index) {
        ns_hunter_make_room(play, bot, order);
    }
}

static void on_death(void *state, NsBot *bot)
{
    Jgr *jgr = state;
    ns_combat_forget(jgr->play, jgr->fighters, bot);
    jgr->user = jgr->user == bot->index ? NS_NO_BOT : jgr->user;
    if (jgr->wearer == bot->index) {
        jgr->wearer = NS_NO_BOT;
        jgr->suit = bot->last_ground;
    }
}

static bool may_respawn(const void *state, const NsBot *bot)
{
    const Jgr *jgr = state;
    return jgr->wearer == NS_NO_BOT || jgr->play->bots[jgr->wearer].team != bot->team;
}

static bool is_over(const void *state)
{
    const Jgr *jgr = state;
    return jgr->points[0] >= WINNING_POINTS || jgr->points[1] >= WINNING_POINTS;
}

const NsMode NS_MODE_JGR = {
    .module = {"jgr", "Two teams race for a juggernaut suit, whose side then scores by kills", NULL,
               0, METRICS, METRIC_COUNT},
    .has_teams = true,
    .objective = NS_MARKER_JUGGERNAUT,
    .has_combat = true,
    .check = check,
    .create = create,
    .think = think,
    .on_death = on_death,
    .may_respawn = may_respawn,
    .is_over = is_over};

/* Football with cars: kick-offs, goals and the score.
 *
 * The ball scores when its centre enters a goal, and is kicked off again if it falls out of the
 * world. Neither a stoppage nor holding a spot is a stall, and the ball is never named as a
 * blocker. */
#include "sim/core/mode.h"
#include "sim/parts/modes/autoball/pitch.h"
#include "sim/parts/modes/autoball/tactics.h"

extern const NsMode NS_MODE_AUTOBALL;

/* A car that keeps pushing the ball has touched it once. */
static const float TOUCH_GAP_S = 0.25f;

enum {
    GOAL_DIFFERENCE,
    WINS,
    LOSSES,
    GOALS,
    GOALS_RED,
    GOALS_BLUE,
    OWN_GOALS,
    TOUCHES,
    ROLE_CHANGES,
    TURBO_PICKUPS,
    BALLS_LOST,
    METRIC_COUNT
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [GOAL_DIFFERENCE] = {"goal_difference", NS_HIGHER_IS_BETTER,
                         "The goals of the arm's team (autoball.arm_team), less the other's"},
    [WINS] = {"wins", NS_HIGHER_IS_BETTER, "1 if the arm's team ends ahead"},
    [LOSSES] = {"losses", NS_LOWER_IS_BETTER, "1 if the arm's team ends behind"},
    [GOALS] = {"goals", NS_NEUTRAL, "Goals for either team"},
    [GOALS_RED] = {"goals_red", NS_NEUTRAL, "Goals for red"},
    [GOALS_BLUE] = {"goals_blue", NS_NEUTRAL, "Goals for blue"},
    [OWN_GOALS] = {"own_goals", NS_NEUTRAL,
                   "Goals last touched by the team that conceded, failed saves included"},
    [TOUCHES] = {"ball_touches", NS_NEUTRAL, "Times that a car hit the ball"},
    [ROLE_CHANGES] = {"role_changes", NS_NEUTRAL, "Times that a bot changed its role"},
    [TURBO_PICKUPS] = {"turbo_pickups", NS_NEUTRAL, "Turbo pick-ups taken"},
    [BALLS_LOST] = {"balls_lost", NS_LOWER_IS_BETTER, "Times that the ball fell out of the world"},
};

static const char *const ROLE_NAMES[] = {"none", "attack", "defend", "support"};
static const char *const MANOEUVRE_NAMES[] = {"strike", "run_up", "fetch", "hold"};

typedef struct Player {
    NsBallRole role;
    NsManoeuvreKind manoeuvre;
    int next_touch_tick;
} Player;

typedef struct Autoball {
    NsPlay *play;
    const double *settings;
    double *metrics;
    NsBall ball;
    NsPickups *pickups;
    NsTactics teams[NS_TEAM_COUNT];
    Player *players;
    float car_kg;
    int kick_offs;    /* before the present one */
    bool is_paused;   /* after a goal */
    int resume_tick;  /* when the pause or the freeze ends */
    int last_toucher; /* since the kick-off, or NS_NO_BOT */
} Autoball;

static bool put_back(void *state, NsBot *bot)
{
    const Autoball *game = state;
    ns_writable_car(bot)->fuel = NS_CAR_TANK;
    ns_writable_car(bot)->turbo_s = (float)game->settings[NS_AUTOBALL_START_TURBO];
    return ns_pitch_line_up(game->play, bot, game->kick_offs);
}

static void kick_off(Autoball *game)
{
    NsPlay *play = game->play;
    game->ball =
        (NsBall){.figures = game->ball.figures, .position = ns_pitch_of(play->stage)->spot};
    game->is_paused = false;
    game->resume_tick = ns_play_after(play, (float)game->settings[NS_AUTOBALL_FREEZE]);
    game->last_toucher = game->teams[NS_RED].attacker = game->teams[NS_BLUE].attacker = NS_NO_BOT;
    for (int i = 0; i < play->bot_count; i++) {
        ns_car_lift(play, ns_play_bot(play, i));
    }
    for (int i = 0; i < play->bot_count; i++) {
        ns_play_bot(play, i)->alive =
            ns_play_bot(play, i)->alive && put_back(game, ns_play_bot(play, i));
    }
}

static void *create(NsPlay *play)
{
    const NsModule *module = &NS_MODE_AUTOBALL.module;
    const NsSide *sides = ns_pitch_of(play->stage)->sides;
    Autoball *game = NS_ARENA_NEW(&play->arena, Autoball, 1);
    *game = (Autoball){.play = play,
                       .settings = ns_settings_of(play->settings, module),
                       .metrics = play->metrics + ns_first_metric_of(module),
                       .ball.figures = ns_ball_figures(play->settings),
                       .pickups = ns_pickups_create(play),
                       .players = NS_ARENA_NEW(&play->arena, Player, play->bot_count),
                       .car_kg = ns_car_handling(play->settings).mass_kg};
    for (int team = 0; team < NS_TEAM_COUNT; team++) {
        if (team != (int)game->settings[NS_AUTOBALL_ARM_TEAM]) {
            play->team_settings[team] = &ns_pitch_of(play->stage)->shared;
        }
        game->teams[team] =
            (NsTactics){.play = play,
                        .ball = &game->ball,
                        .pickups = game->pickups,
                        .settings = ns_settings_of(play->team_settings[team], module),
                        .team = team,
                        .own_goal = sides[team].goal,
                        .other_goal = sides[1 - team].goal};
    }
    play->shared = (NsTagged){NS_BALL_TAG, &game->ball};
    kick_off(game);
    return game;
}

/* Of cars that touch it at once, the one that hits hardest has the last touch. */
static void meet_cars(Autoball *game)
{
    NsPlay *play = game->play;
    float hardest_u_per_s = 0.0f;
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        const float closing = bot->alive
                                  ? ns_ball_meet(&game->ball, ns_writable_car(bot), &bot->body,
                                                 game->car_kg, play->profile->tick_s)
                                  : 0.0f;
        if (closing > 0.0f) {
            game->metrics[TOUCHES] += ns_play_due(play, game->players[i].next_touch_tick);
            game->players[i].next_touch_tick = ns_play_after(play, TOUCH_GAP_S);
        }
        if (closing > hardest_u_per_s) {
            hardest_u_per_s = closing;
            game->last_toucher = i;
        }
    }
}

/* An event at the ball. Every event has a bot, so that of an untouched ball is the first. */
static NsEvent stop_play(Autoball *game, const char *kind)
{
    const NsPlay *play = game->play;
    NsEvent event = ns_play_event(
        play, &play->bots[game->last_toucher == NS_NO_BOT ? 0 : game->last_toucher], kind);
    event.position = game->ball.position;
    game->is_paused = true;
    game->resume_tick = ns_play_after(play, (float)game->settings[NS_AUTOBALL_PAUSE]);
    return event;
}

static void score(Autoball *game, int team)
{
    double *metrics = game->metrics;
    NsEvent event = stop_play(game, "goal");
    event.cause = NS_TEAM_NAMES[team];
    event.has_value = game->last_toucher != NS_NO_BOT;
    event.value = event.has_value && game->play->bots[game->last_toucher].team != team;
    ns_play_note(game->play, event);
    metrics[GOALS]++;
    metrics[team == NS_RED ? GOALS_RED : GOALS_BLUE]++;
    metrics[OWN_GOALS] += event.value;
    metrics[GOAL_DIFFERENCE] += team == (int)game->settings[NS_AUTOBALL_ARM_TEAM] ? 1 : -1;
    metrics[WINS] = metrics[GOAL_DIFFERENCE] > 0;
    metrics[LOSSES] = metrics[GOAL_DIFFERENCE] < 0;
}

static void move_ball(Autoball *game)
{
    NsPlay *play = game->play;
    NsBall *ball = &game->ball;
    const NsVec3 from = ball->position;
    meet_cars(game);
    ns_ball_step(ball, &play->scene);
    play->digest = ns_hash_vec(play->digest, ball->position);
    const int conceding = ns_pitch_goal_entered(play->stage->map, from, ball->position);
    if (conceding != NS_ANY_TEAM) {
        score(game, 1 - conceding);
    } else if (ball->position.z < play->scene.world->bounds.min.z - ball->figures.radius_u) {
        ns_play_note(play, stop_play(game, "ball_lost"));
        game->metrics[BALLS_LOST]++;
    }
}

/* Both teams at once, whenever their bots think. */
static void assign_roles(Autoball *game)
{
    NsPlay *play = game->play;
    ns_tactics_assign_roles(&game->teams[NS_RED]);
    ns_tactics_assign_roles(&game->teams[NS_BLUE]);
    for (int i = 0; i < play->bot_count; i++) {
        const NsBot *bot = &play->bots[i];
        Player *player = &game->players[i];
        const NsBallRole role = ns_tactics_role(&game->teams[bot->team], bot);
        if (bot->alive && role != player->role) {
            NsEvent event = ns_play_event(play, bot, "role");
            event.cause = ROLE_NAMES[role];
            ns_play_note(play, event);
            game->metrics[ROLE_CHANGES] += player->role != NS_BALL_ROLE_NONE;
            player->role = role;
        }
    }
}

static void tick(void *state)
{
    Autoball *game = state;
    NsPlay *play = game->play;
    const bool restarts = game->is_paused && ns_play_due(play, game->resume_tick);
    if (restarts) {
        game->kick_offs++;
        kick_off(game);
    }
    if (!game->is_paused) {
        ns_pickups_serve(game->pickups);
        move_ball(game);
    }
    if (!game->is_paused && (restarts || play->scene.tick % play->profile->think_ticks == 0)) {
        assign_roles(game);
    }
    game->metrics[TURBO_PICKUPS] = 0;
    for (int i = 0; i < play->bot_count; i++) {
        ns_writable_car(ns_play_bot(play, i))->held =
            game->is_paused || !ns_play_due(play, game->resume_tick);
        game->metrics[TURBO_PICKUPS] += ns_car_of(&play->bots[i])->turbo_pickups;
    }
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    const Autoball *game = state;
    const NsTactics *tactics = &game->teams[bot->team];
    const NsManoeuvre manoeuvre = ns_tactics_manoeuvre(tactics, bot);
    game->players[bot->index].manoeuvre = manoeuvre.kind;
    order->destination = manoeuvre.point;
    order->arrived =
        manoeuvre.kind == NS_MANOEUVRE_HOLD &&
        ns_within(bot->body.position, manoeuvre.point, (float)tactics->settings[NS_AUTOBALL_HOLD]);
    order->go = !order->arrived && !ns_car_of(bot)->held;
    bot->input.controls.turbo = manoeuvre.turbo;
}

static bool prepare(NsStage *stage, const NsSettings *settings, NsError *error)
{
    return ns_pitch_prepare(stage, settings, ns_ball_figures(settings).radius_u, error);
}

static void trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    const Autoball *game = state;
    const Player *player = &game->players[bot->index];
    ns_car_trace_objective(line, bot);
    ns_trace_text(line, "team", NS_TEAM_NAMES[bot->team]);
    ns_trace_text(line, "role", ROLE_NAMES[player->role]);
    ns_trace_text(line, "manoeuvre", MANOEUVRE_NAMES[player->manoeuvre]);
    ns_trace_number(line, "turbo", ns_car_of(bot)->turbo_s);
    ns_trace_point(line, "ball", game->ball.position);
    ns_trace_velocity(line, "ballVelocity", game->ball.velocity);
}

const NsMode NS_MODE_AUTOBALL = {
    .module = {"autoball", "Two teams of cars push a ball into each other's goal",
               NS_AUTOBALL_SETTINGS, NS_AUTOBALL_SETTING_COUNT, METRICS, METRIC_COUNT},
    .has_teams = true,
    NS_CAR_MODE_TRAITS,
    .teams_think_together = true,
    .create = create,
    .think = think,
    .put_back = put_back,
    .tick = tick,
    .trace = trace,
    .usual = (const NsAssignment[]){{"bots", "6"},
                                    {"seconds", "300"},
                                    {"follower", "autoball"},
                                    {"body.kind", "car"},
                                    {"body.collide", "true"},
                                    {NULL, NULL}},
    .followers = (const char *const[]){"autoball", NULL},
    .prepare = prepare};

/* Deathmatch, alone or in teams, with respawning.
 *
 * The match's spawn only rotates the starting places in dm, and only seeds tdm. */
#include "sim/core/mode.h"
#include "sim/parts/modes/hunter.h"

enum { KILL_LIMIT = 50 };

typedef struct Deathmatch {
    NsPlay *play;
    NsFighter *fighters;
    bool won;
} Deathmatch;

static void *create(NsPlay *play)
{
    Deathmatch *match = NS_ARENA_NEW(&play->arena, Deathmatch, 1);
    *match = (Deathmatch){.play = play, .fighters = ns_combat_create(play)};
    return match;
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Deathmatch *match = state;
    NsFighter *fighter = &match->fighters[bot->index];
    ns_combat_think(match->play, match->fighters, bot, true);
    if (!ns_hunter_take_cover(match->play, fighter, bot, order)) {
        ns_hunter_think(match->play, match->fighters, bot, order);
    }
    ns_hunter_make_room(match->play, bot, order);
    match->won |= !match->play->has_teams && fighter->kills >= KILL_LIMIT;
}

static void on_death(void *state, NsBot *bot)
{
    const Deathmatch *match = state;
    ns_combat_forget(match->play, match->fighters, bot);
}

static bool may_respawn(const void *state, const NsBot *bot)
{
    (void)state, (void)bot;
    return true;
}

static bool is_over(const void *state)
{
    return ((const Deathmatch *)state)->won;
}

static bool check_spawns(const NsStage *stage, int spawn, NsError *error)
{
    (void)spawn;
    return stage->player_spawns.count > 1 ||
           NS_FAIL(error, "dm needs at least two player spawns, and there is one");
}

const NsMode NS_MODE_DM = {
    .module = {.name = "dm", .help = "Everyone fights everyone, and respawns; 50 kills win"},
    .has_combat = true,
    .check = check_spawns,
    .create = create,
    .think = think,
    .on_death = on_death,
    .may_respawn = may_respawn,
    .is_over = is_over};

const NsMode NS_MODE_TDM = {
    .module = {.name = "tdm", .help = "Two teams fight, and respawn at their bases"},
    .has_teams = true,
    .has_combat = true,
    .check = ns_mode_check_bases,
    .create = create,
    .think = think,
    .on_death = on_death,
    .may_respawn = may_respawn,
    .is_over = is_over};

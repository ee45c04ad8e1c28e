#include "sim/report/spots/words.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/shell.h"
#include "nav/base/units.h"
#include "nav/track/line.h"

/* Clear of the floor, and still under a ceiling that the bot fitted beneath. */
static const float STANDING_LIFT_U = 4.0f;

/* Quake III places a player by a point this far above the feet. */
static const float QUAKE3_ORIGIN_U = 24.0f;

const char *const NS_SPOT_KIND_NAMES[] = {"stuck", "stall", "fell_off",    "fall_death",
                                          "crash", NULL,    "no_progress", "death"};

const NsMarkNames NS_SPOT_MARK_NAMES[] = {
    [NS_SPOT_UNPAIRED] = {"not_compared", "no_pairs", "not compared, for want of pairs"},
    [NS_SPOT_SAME] = {"unchanged", "same", "unchanged in every pair"},
    [NS_SPOT_TOO_FEW] = {"unchanged", "too_few", "too few pairs differ to tell"},
    [NS_SPOT_NOT_SHOWN] = {"unchanged", "not_shown", "no change shown"},
    [NS_SPOT_GONE] = {"fixed", "gone", "fixed, gone"},
    [NS_SPOT_MOSTLY_GONE] = {"better", "mostly_gone", "better, mostly gone"},
    [NS_SPOT_BETTER] = {"better", "still_there", "better, but still there"},
    [NS_SPOT_APPEARED] = {"new", "appeared", "new"},
    [NS_SPOT_MOSTLY_NEW] = {"worse", "mostly_new", "worse, and rare before"},
    [NS_SPOT_WORSE] = {"worse", "there_before", "worse, but not new"}};

const char *ns_spot_kinds_in_words(const NsResults *results)
{
    return ns_spot_kinds_measured(results) >> NS_INCIDENT_CRASH & 1u ? "crash, stuck, stall or fall"
                                                                     : "stuck, stall or fall";
}

void ns_spot_coordinates(const NsSpots *spots, int map, NsVec3 point, double *coordinates)
{
    /* A bot stops 1/32 u short of a wall, so coarser figures could put a player inside it. */
    const NsFrame frame = spots->results->maps.items[map].frame;
    const double steps = pow(10, ceil(log10(frame.unit_u * 32.0)));
    memcpy(coordinates, ns_frame_rounded(frame, point, steps).axes, sizeof(NsCoordinates));
}

static const char *place_of(NsArena *arena, const NsSpots *spots, const NsSpot *spot, float lift_u)
{
    double at[3];
    ns_spot_coordinates(spots, spot->map, ns_raised(spot->standpoint, lift_u), at);
    return ns_arena_printf(arena, "%.12g %.12g %.12g", at[0], at[1], at[2]);
}

const char *ns_spot_setpos(NsArena *arena, const NsSpots *spots, const NsSpot *spot)
{
    return ns_arena_printf(arena, "setpos %s", place_of(arena, spots, spot, STANDING_LIFT_U));
}

const char *ns_spot_locator(NsArena *arena, const NsSpots *spots, const NsSpot *spot)
{
    const NsFrame frame = spots->results->maps.items[spot->map].frame;
    return frame.metre_u > 0.0f
               ? ns_arena_printf(arena, "at %s", ns_point_text(frame, spot->standpoint).text)
               : ns_spot_setpos(arena, spots, spot);
}

const char *ns_spot_setviewpos(NsArena *arena, const NsSpots *spots, const NsSpot *spot)
{
    const char *console = cJSON_GetStringValue(
        ns_json_get(ns_json_get(spots->results->scenario, "profile"), "console"));
    return console == NULL || strcmp(console, "quake3") != 0
               ? NULL
               : ns_arena_printf(arena, "setviewpos %s 0",
                                 place_of(arena, spots, spot, STANDING_LIFT_U + QUAKE3_ORIGIN_U));
}

const char *ns_spot_blame(NsArena *arena, const NsIncident *event)
{
    return event->blocker == NULL ? event->cause
           : event->cause == NULL || strcmp(event->cause, event->blocker) == 0
               ? event->blocker
               : ns_arena_printf(arena, "%s (%s)", event->blocker, event->cause);
}

const char *ns_spot_title(NsArena *arena, const NsSpot *spot)
{
    return spot->typical->kind == NS_INCIDENT_NO_PROGRESS && spot->typical->blocker == NULL
               ? "going round in circles"
               : ns_spot_blame(arena, spot->typical);
}

/* "door leaf (door), for 78 of 96 bots; episodes with stuck 110, stall 95" */
static const char *trouble_of(NsArena *arena, const NsSpot *spot)
{
    const char *text = "";
    for (int kind = 0; kind < NS_SPOT_KINDS; kind++) {
        if (spot->episodes_with[kind] > 0) {
            text =
                ns_arena_printf(arena, "%s%s%s %d", text, *text != '\0' ? ", " : "episodes with ",
                                NS_SPOT_KIND_NAMES[kind], spot->episodes_with[kind]);
        }
    }
    const char *blame = ns_spot_title(arena, spot);
    if (blame == NULL) {
        return text;
    }
    return ns_arena_printf(arena, "%s, for %d of %d bot%s; %s", blame, spot->blamed_bots,
                           spot->tally.bots, ns_plural(spot->tally.bots, "s"), text);
}

/* For its typical event, unless that cannot be played again. */
static void add_shell_commands(NsDocPlace *place, NsArena *arena, const NsSpots *spots,
                               const NsSpot *spot)
{
    const NsResultArm *arm = &spots->results->arms.items[spot->typical->arm];
    if (arm->database == NULL) {
        return;
    }
    const long long id = spot->typical->event_id;
    const char *database = spots->page_path != NULL
                               ? ns_path_seen_from(arena, spots->page_path, arm->database)
                               : arm->database;
    const char *event =
        ns_arena_printf(arena, "%s --event %lld", ns_shell_path(arena, database), id);
    for (const NsPluginRecord *const *plugin = arm->plugins; *plugin != NULL; plugin++) {
        const char *given = ns_arena_printf(arena, "%s=%s", (*plugin)->label, (*plugin)->path);
        event = ns_arena_printf(arena, "%s --plugin %s", event, ns_shell_path(arena, given));
    }
    place->shell_commands[0] =
        ns_arena_printf(arena, "navsweep replay %s -o event-%lld.html", event, id);
    place->shell_commands[1] = ns_arena_printf(arena, "navsweep explain %s", event);
}

const char *ns_spot_source(NsArena *arena, const NsSpots *spots, const NsSpot *spot)
{
    const NsIncident *event = spot->typical;
    const NsGround *ground = &spots->results->maps.items[spot->map].grounds[event->arm];
    const char *part = ground->route_count == 0                        ? "area"
                       : ground->routes[0].path_id == NS_GHOST_PATH_ID ? "waypoint"
                                                                       : "node";
    return ns_arena_printf(arena, "%sevent %lld of %s%s",
                           event->area >= 0 ? ns_arena_printf(arena, "%s %lld, ", part, event->area)
                                            : "",
                           event->event_id, spots->results->arms.items[event->arm].label,
                           spot->is_place_of_death ? ", where the bot died" : "");
}

/* "96 bots, 120 episodes, in 38 of 40 matches, 410 s stalled" */
static const char *tally_of(NsArena *arena, const NsSpots *spots, const NsSpot *spot, int arm)
{
    const NsSpotTally *tally = &spot->arms[arm].tally;
    const int matches = *ns_spots_matches(spots, spot->map, arm);
    if (tally->bots == 0) {
        return matches == 0 ? "no match"
                            : ns_arena_printf(arena, "none in %d match%s", matches,
                                              ns_plural(matches, "es"));
    }
    return ns_arena_printf(
        arena, "%d bot%s, %d episode%s, in %d of %d match%s%s", tally->bots,
        ns_plural(tally->bots, "s"), tally->episodes, ns_plural(tally->episodes, "s"),
        tally->matches, matches, ns_plural(matches, "es"),
        tally->stalled_s > 0 ? ns_arena_printf(arena, ", %.0f s stalled", tally->stalled_s) : "");
}

/* "better, mostly gone", or "rank 3" side by side; NULL for a baseline. */
static const char *remark_on(NsArena *arena, const NsSpots *spots, const NsSpot *spot, int arm)
{
    const NsSpotArm *at = &spot->arms[arm];
    const int baseline = ns_spots_baseline_of(spots, arm);
    if (baseline == arm) {
        return at->rank > 0 ? ns_arena_printf(arena, "rank %d", at->rank) : NULL;
    }
    const char *words = NS_SPOT_MARK_NAMES[at->mark].words;
    return at->mark == NS_SPOT_UNPAIRED || at->baseline_bots == spot->arms[baseline].tally.bots
               ? words
               : ns_arena_printf(arena, "%s (against %d in the same pairs)", words,
                                 at->baseline_bots);
}

NsDocPlace ns_spot_place(NsArena *arena, const NsSpots *spots, int index)
{
    const NsResults *results = spots->results;
    const NsSpot *spot = &spots->list.items[index];
    NsDocPlace place = {.rank = index + 1,
                        .map = results->maps.items[spot->map].name,
                        .trouble = trouble_of(arena, spot),
                        .source = ns_spot_source(arena, spots, spot),
                        .console_commands = {ns_spot_locator(arena, spots, spot),
                                             ns_spot_setviewpos(arena, spots, spot)},
                        .tallies = NS_ARENA_NEW(arena, NsDocTally, results->arms.count),
                        .tally_count = results->arms.count};
    add_shell_commands(&place, arena, spots, spot);
    for (int arm = 0; arm < results->arms.count; arm++) {
        const int direction = ns_spot_direction(spot->arms[arm].mark);
        place.tallies[arm] =
            (NsDocTally){results->arms.items[arm].label, tally_of(arena, spots, spot, arm),
                         remark_on(arena, spots, spot, arm),
                         direction < 0   ? NS_TONE_GOOD
                         : direction > 0 ? NS_TONE_BAD
                                         : NS_TONE_PLAIN};
    }
    return place;
}

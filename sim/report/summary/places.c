/* The places that each arm fixes and breaks, in a sentence. */
#include "nav/base/units.h"
#include "sim/report/spots/words.h"
#include "sim/report/summary/summary.h"

enum { NAMED_MAX = 2 };

/* "door leaf on yard at (146, 55, 96)" */
static const char *name_of(NsArena *arena, const NsSpots *spots, const NsSpot *spot)
{
    const NsResultMap *map = &spots->results->maps.items[spot->map];
    const char *blocker = spot->typical->blocker;
    return ns_arena_printf(arena, "%s%s%s at %s", blocker != NULL ? blocker : "",
                           blocker != NULL ? " on " : "", map->name,
                           ns_point_text(map->frame, spot->standpoint).text);
}

/* Those that changed in this direction or, for a lone arm, the worst. NULL if there is none. */
static const char *list_places(NsArena *arena, const NsSpots *spots, int arm, int direction)
{
    const char *text = NULL;
    int count = 0;
    for (int i = 0; i < spots->list.count; i++) {
        const NsSpot *spot = &spots->list.items[i];
        const NsSpotArm *own = &spot->arms[arm];
        if (ns_spot_direction(own->mark) == direction && count++ < NAMED_MAX) {
            const char *before =
                direction != 0 ? ns_arena_printf(arena, ", was %d", own->baseline_bots) : "";
            text = ns_joined(arena, text, "; ",
                             ns_arena_printf(arena, "%s, %d bot%s caught%s",
                                             name_of(arena, spots, spot), own->tally.bots,
                                             ns_plural(own->tally.bots, "s"), before));
        }
    }
    return count > NAMED_MAX ? ns_arena_printf(arena, "%s; and %d more", text, count - NAMED_MAX)
                             : text;
}

static void add_changes(NsDocument *document, const NsSpots *spots, const NsContrast *contrast)
{
    NsArena *arena = &document->arena;
    const char *broken = list_places(arena, spots, contrast->arm, 1);
    const char *fixed = list_places(arena, spots, contrast->arm, -1);
    /* An arm that cannot get to a place is not caught there either. */
    const bool is_in_doubt = contrast->whole.doubt.level >= NS_DOUBT_NO_CREDIT ||
                             contrast->whole.loss.description != NULL;
    const char *arm =
        ns_arena_printf(arena, "%s%s", spots->results->arms.items[contrast->arm].label,
                        is_in_doubt ? ", as played," : "");
    if (broken != NULL && fixed != NULL) {
        NS_SAY(document, place_changes, "%s breaks or worsens: %s. It fixes or improves: %s.", arm,
               broken, fixed);
    } else if (broken != NULL || fixed != NULL) {
        NS_SAY(document, place_changes, "%s %s: %s.", arm,
               broken != NULL ? "breaks or worsens" : "fixes or improves",
               broken != NULL ? broken : fixed);
    }
}

void ns_summary_add_places(const NsReport *report, NsDocument *document)
{
    const NsResults *results = report->results;
    if (!results->has_all_incidents) {
        NS_SAY(document, place_changes, "%s",
               "Places are left out, as some events are missing from the database.");
        return;
    }
    NsSpots spots;
    ns_spots_find(&spots, results,
                  results->is_two_runs ? NS_SPOTS_PAIR_RUNS : report->spec.baseline);
    if (spots.list.count > 0 && results->arms.count == 1) {
        NS_SAY(document, place_changes, "The worst places: %s.",
               list_places(&document->arena, &spots, 0, 0));
    } else if (spots.list.count > 0) {
        for (int i = 0; i < report->contrasts.count; i++) {
            add_changes(document, &spots, &report->contrasts.items[i]);
        }
        if (document->place_changes.count == 0) {
            NS_SAY(document, place_changes,
                   "Bots have trouble at %d place%s, and none is shown to be fixed or broken.",
                   spots.list.count, ns_plural(spots.list.count, "s"));
        }
    }
    if (spots.unplaced_events > 0) {
        NS_SAY(document, cautions, "Events left out of the places for want of a position: %d.",
               spots.unplaced_events);
    }
    ns_spots_free(&spots);
}

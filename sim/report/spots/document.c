/* A list of spots, with the sentences above and below it. */
#include "nav/base/units.h"
#include "sim/report/spots/words.h"
#include "sim/report/stats/paired.h"

const char *ns_spots_changes(NsArena *arena, const NsSpots *spots, int map, int arm)
{
    int marks[NS_SPOT_MARKS] = {0};
    for (int i = 0; i < spots->list.count; i++) {
        const NsSpot *spot = &spots->list.items[i];
        marks[spot->arms[arm].mark] += map == NS_EVERY_MAP || spot->map == map;
    }
    const struct {
        int count;
        const char *words;
    } parts[] = {{marks[NS_SPOT_APPEARED], "new"},
                 {marks[NS_SPOT_MOSTLY_NEW] + marks[NS_SPOT_WORSE], "worse"},
                 {marks[NS_SPOT_GONE], "fixed"},
                 {marks[NS_SPOT_MOSTLY_GONE] + marks[NS_SPOT_BETTER], "better"},
                 {marks[NS_SPOT_NOT_SHOWN] + marks[NS_SPOT_TOO_FEW] + marks[NS_SPOT_SAME],
                  "with no change shown"},
                 {marks[NS_SPOT_UNPAIRED], "not compared"}};
    const char *text = NULL;
    for (int i = 0; i < NS_COUNT_OF(parts); i++) {
        if (parts[i].count > 0) {
            text = ns_joined(arena, text, ", ",
                             ns_arena_printf(arena, "%d %s", parts[i].count, parts[i].words));
        }
    }
    return text != NULL ? text : "no spots";
}

static void say_agreement(NsDocument *document, const NsSpots *spots)
{
    NsArena *arena = &document->arena;
    const NsAgreement *agreement = spots->agreement;
    const NsResultArm *arms = spots->results->arms.items;
    NS_SAY(document, summary, "%d agree%s, of the top %d in %s and the top %d in %s.",
           agreement->agreeing, agreement->agreeing == 1 ? "s" : "", agreement->top[0],
           arms[0].label, agreement->top[1], arms[1].label);
    NS_SAY(document, summary,
           "Lists drawn at random from these places would share %.1f: %s (p = %.2g).",
           agreement->expected,
           agreement->chance <= NS_USUAL_MISS_CHANCE ? "this is more than chance"
           : agreement->top[0] == spots->list.count || agreement->top[1] == spots->list.count
               ? "one list holds every place, so try a smaller --top"
               : "this could be chance",
           agreement->chance);
    NS_SAY(document, summary, "Both have bots at %d of the %d%s.", agreement->shared_places,
           spots->list.count,
           isnan(agreement->rank_correlation)
               ? ""
               : ns_arena_printf(arena, ", and rank those with a correlation of %.2f",
                                 agreement->rank_correlation));
}

static void add_summary(NsDocument *document, const NsSpots *spots)
{
    NsArena *arena = &document->arena;
    const NsResults *results = spots->results;
    int listed = 0;
    int hidden_changes = 0;
    for (int i = 0; i < spots->list.count; i++) {
        const NsSpot *spot = &spots->list.items[i];
        listed += spot->listed;
        hidden_changes += !spot->listed && ns_spot_has_changed(spots, spot);
    }
    if (spots->list.count == 0) {
        NS_SAY(document, summary, "No spots: no %s event with a position was counted.",
               ns_spot_kinds_in_words(results));
        return;
    }
    NS_SAY(
        document, summary, "%d spot%s%s%s.", spots->list.count, ns_plural(spots->list.count, "s"),
        listed < spots->list.count ? ns_arena_printf(arena, ", %d listed", listed) : "",
        hidden_changes > 0 ? ns_arena_printf(arena, "; --top hides %d that changed", hidden_changes)
                           : "");
    for (int arm = 0; arm < results->arms.count; arm++) {
        const int baseline = ns_spots_baseline_of(spots, arm);
        if (baseline != arm) {
            NS_SAY(document, summary, "%s against %s: %s.", results->arms.items[arm].label,
                   results->arms.items[baseline].label,
                   ns_spots_changes(arena, spots, NS_EVERY_MAP, arm));
        }
    }
    if (spots->agreement != NULL) {
        say_agreement(document, spots);
    }
}

void ns_spots_add_notes(NsDocument *document, const NsSpots *spots)
{
    const bool compares = spots->results->arms.count > 1 && spots->agreement == NULL;
    if (spots->left_out_matches > 0) {
        NS_SAY(document, notes, "Unpaired matches left out of the spots: %d.",
               spots->left_out_matches);
    }
    for (int map = 0; map < spots->results->maps.count && compares; map++) {
        if (!spots->map_has_pairs[map]) {
            NS_SAY(document, notes,
                   "%s: no pair was played by both arms, so its spots are not compared.",
                   spots->results->maps.items[map].name);
        }
    }
    if (spots->unplaced_events > 0) {
        NS_SAY(document, notes, "Events left out of the spots for want of a position: %d.",
               spots->unplaced_events);
    }
    if (spots->list.count == 0) {
        return;
    }
    NS_SAY(document, notes,
           "A spot reaches about %s from its centre. Spots are ranked by bots, each counted once a "
           "match. An episode is one bot's run of events at one place; it may be of several kinds.",
           ns_length_text(ns_results_units(spots->results),
                          ns_spot_scale(spots->results) * NS_SPOT_RADIUS_U)
               .text);
    if (compares) {
        NS_SAY(
            document, notes,
            "A spot is marked if a paired test of its bots gives p <= %.2g, which allows for the "
            "number of spots and arms: chance alone marks any in at most one run in twenty. An "
            "unmarked spot may still have changed. Counts are per match, so an arm that ends "
            "rounds sooner, or goes another way, catches fewer.",
            spots->threshold);
    }
}

void ns_spots_add_map_notes(NsDocument *document, const NsSpots *spots)
{
    const NsResults *results = spots->results;
    for (int i = 0; i < results->warnings.count; i++) {
        NS_PUSH(document->notes, results->warnings.items[i]);
    }
    for (int i = 0; i < results->maps.count; i++) {
        const NsResultMap *map = &results->maps.items[i];
        bool meshes_differ = false;
        for (int arm = 0; arm < results->arms.count; arm++) {
            meshes_differ |= map->grounds[arm].mesh != map->grounds[0].mesh;
        }
        const bool has_routes = map->grounds[0].route_count > 0;
        if (map->inferred) {
            NS_SAY(document, notes,
                   "%s: the geometry is inferred, so the real map's spots may differ.%s%s",
                   map->name, map->hazards_known ? "" : " Fall deaths are not modelled.",
                   meshes_differ && !has_routes ? " Marks between meshes are on routing only."
                                                : "");
        }
        if (meshes_differ && spots->agreement == NULL) {
            NS_SAY(document, notes, "%s: %s of the arm named beside it.", map->name,
                   has_routes ? "a node's order is that in the route"
                              : "an area id is that of the mesh");
        }
    }
}

NsDocument ns_spots_document(const NsSpots *spots)
{
    NsDocument document = {.kind = NS_DOC_PLACES, .source_heading = "Typical"};
    add_summary(&document, spots);
    for (int i = 0; i < spots->list.count; i++) {
        if (spots->list.items[i].listed) {
            NS_PUSH(document.places, ns_spot_place(&document.arena, spots, i));
        }
    }
    ns_spots_add_map_notes(&document, spots);
    const char *shortfall = ns_results_shortfall(&document.arena, spots->results);
    if (shortfall != NULL) {
        NS_PUSH(document.notes, shortfall);
    }
    ns_spots_add_notes(&document, spots);
    return document;
}

void ns_spots_write(const NsSpots *spots, const NsDocWriter *writer, FILE *out)
{
    NsDocument document = ns_spots_document(spots);
    if (writer->detail == NS_DETAIL_DATA) {
        ns_spots_add_data(spots, &document);
    }
    writer->write(&document, out);
    ns_document_free(&document);
}

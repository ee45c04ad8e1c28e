/* Spots for programs. */
#include "sim/report/spots/words.h"

/* cJSON writes NaN as null. */
#define ADD_NUMBER(object, key, value) cJSON_AddNumberToObject(object, key, (double)(value))

static void add_tally(cJSON *object, const NsSpotTally *tally)
{
    ADD_NUMBER(object, "bots", tally->bots);
    ADD_NUMBER(object, "episodes", tally->episodes);
    ADD_NUMBER(object, "matches", tally->matches);
    ADD_NUMBER(object, "stalled_s", round(tally->stalled_s * 100) / 100);
}

static void add_arm(cJSON *object, const NsSpots *spots, const NsSpot *spot, int arm)
{
    const NsSpotArm *at = &spot->arms[arm];
    ns_json_add_text_or_null(object, spots->agreement != NULL ? "database" : "arm",
                             spots->results->arms.items[arm].label);
    add_tally(object, &at->tally);
    ADD_NUMBER(object, "matches_counted", *ns_spots_matches(spots, spot->map, arm));
    if (spots->agreement != NULL) {
        ADD_NUMBER(object, "rank", at->rank > 0 ? (double)at->rank : NAN);
    }
    if (ns_spots_baseline_of(spots, arm) != arm) {
        ns_json_add_text_or_null(object, "status", NS_SPOT_MARK_NAMES[at->mark].status);
        ns_json_add_text_or_null(object, "detail", NS_SPOT_MARK_NAMES[at->mark].detail);
        ADD_NUMBER(object, "baseline_bots", at->baseline_bots);
        ADD_NUMBER(object, "higher_pairs", at->higher_pairs);
        ADD_NUMBER(object, "lower_pairs", at->lower_pairs);
        ADD_NUMBER(object, "p", at->chance);
    }
}

/* A spreadsheet's row has the spot's rank as well as the arm's own, and names the baseline. */
static void add_record(NsDocument *document, const cJSON *shared, const NsSpots *spots,
                       const NsSpot *spot, int arm)
{
    cJSON *record = ns_document_add_record(document, cJSON_CreateObject(), shared);
    const int baseline = ns_spots_baseline_of(spots, arm);
    add_arm(record, spots, spot, arm);
    cJSON_AddItemToObject(record, "own_rank", cJSON_DetachItemFromObject(record, "rank"));
    ns_json_add_text(record, "baseline",
                     baseline != arm ? spots->results->arms.items[baseline].label : NULL);
}

void ns_spot_add_location(cJSON *object, const NsSpots *spots, const NsSpot *spot, int rank)
{
    double centre[3];
    ns_spot_coordinates(spots, spot->map, spot->centre, centre);
    ADD_NUMBER(object, "rank", rank);
    ns_json_add_text_or_null(object, "map", spots->results->maps.items[spot->map].name);
    cJSON_AddItemToObject(object, "position", cJSON_CreateDoubleArray(centre, 3));
    ADD_NUMBER(object, "area", spot->typical->area >= 0 ? (double)spot->typical->area : NAN);
}

static void add_spot(NsDocument *document, cJSON *object, const NsSpots *spots,
                     const NsDocPlace *place)
{
    const NsSpot *spot = &spots->list.items[place->rank - 1];
    const NsIncident *event = spot->typical;
    ns_spot_add_location(object, spots, spot, place->rank);
    ns_json_add_text_or_null(object, "blocker", event->blocker);
    ns_json_add_text_or_null(object, "cause", event->cause);
    ADD_NUMBER(object, "blamed_bots", spot->blamed_bots);
    ADD_NUMBER(object, "event_id", event->event_id);
    ns_json_add_text_or_null(object, "event_of", spots->results->arms.items[event->arm].label);
    ns_json_add_text_or_null(object, "setpos", ns_spot_setpos(&document->arena, spots, spot));
    ns_json_add_text_or_null(object, "setviewpos", place->console_commands[1]);
    ns_json_add_text_or_null(object, "replay", place->shell_commands[0]);
    ns_json_add_text_or_null(object, "explain", place->shell_commands[1]);
    add_tally(object, &spot->tally);
    cJSON *kinds = cJSON_AddObjectToObject(object, "kinds");
    for (int kind = 0; kind < NS_SPOT_KINDS; kind++) {
        if (kind != NS_INCIDENT_NO_PATH) {
            ADD_NUMBER(kinds, NS_SPOT_KIND_NAMES[kind], spot->episodes_with[kind]);
        }
    }
    cJSON *arms = cJSON_AddArrayToObject(object, spots->agreement != NULL ? "databases" : "arms");
    for (int arm = 0; arm < spots->results->arms.count; arm++) {
        add_arm(ns_json_append_object(arms), spots, spot, arm);
        add_record(document, object, spots, spot, arm);
    }
}

static void add_agreement(cJSON *object, const NsAgreement *agreement)
{
    cJSON_AddItemToObject(object, "top", cJSON_CreateIntArray(agreement->top, 2));
    ADD_NUMBER(object, "agree", agreement->agreeing);
    ADD_NUMBER(object, "by_chance", agreement->expected);
    ADD_NUMBER(object, "p", agreement->chance);
    ADD_NUMBER(object, "shared_places", agreement->shared_places);
    ADD_NUMBER(object, "rank_correlation", agreement->rank_correlation);
}

void ns_spots_add_data(const NsSpots *spots, NsDocument *document)
{
    cJSON *root = document->data = cJSON_CreateObject();
    document->record_columns = ns_arena_printf(
        &document->arena,
        "map,%s,rank,x,y,z,area,event_id,bots,episodes,matches,matches_counted,stalled_s,"
        "baseline_bots,p,own_rank,baseline,status,detail,blocker,cause,setpos,setviewpos,"
        "replay,explain",
        spots->agreement != NULL ? "database" : "arm");
    if (spots->agreement != NULL) {
        add_agreement(cJSON_AddObjectToObject(root, "agreement"), spots->agreement);
    } else {
        ns_json_add_text_or_null(root, "baseline",
                                 spots->results->arms.items[spots->baseline].label);
        ADD_NUMBER(root, "tests", spots->tests);
        ADD_NUMBER(root, "p_threshold", spots->threshold);
        ADD_NUMBER(root, "unpaired_matches", spots->left_out_matches);
    }
    ADD_NUMBER(root, "events_without_position", spots->unplaced_events);
    ADD_NUMBER(root, "spot_count", spots->list.count);
    cJSON *list = cJSON_AddArrayToObject(root, "spots");
    for (int i = 0; i < document->places.count; i++) {
        add_spot(document, ns_json_append_object(list), spots, &document->places.items[i]);
    }
    ns_json_add_texts(root, "notes", document->notes.items, document->notes.count);
}

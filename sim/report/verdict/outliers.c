/* Names the one match, or the one place, that a result rests on. */
#include "sim/report/spots/spots.h"
#include "sim/report/verdict/tolerances.h"
#include "sim/report/verdict/verdicts.h"

/* With fewer, one of them is bound to stand out. */
enum { PAIRS_MIN = 6 };

/* Smaller changes are nobody's result: a share of the baseline, and events or seconds in a match.
 */
static const double NOTABLE_CHANGE = 0.1;
static const double NOTABLE_IN_A_MATCH = 3;

#define KIND(kind) (1u << (kind))

/* In the order that they are tried. A log may lack the first. */
static const struct {
    const char *metric;
    unsigned kinds;
    bool is_time;
} TROUBLES[] = {{"lost_s", KIND(NS_INCIDENT_STALL) | KIND(NS_INCIDENT_NO_PROGRESS), true},
                {"stalled_s", KIND(NS_INCIDENT_STALL), true},
                {"stuck", KIND(NS_INCIDENT_STUCK), false},
                {"crashes", KIND(NS_INCIDENT_CRASH), false},
                {"fall_deaths", KIND(NS_INCIDENT_FALL_DEATH), false}};

/* An incident, in its square of ground. */
typedef struct Item {
    int map, x, y;
    const NsIncident *incident;
    double weight; /* negative where it tells against the result */
} Item;

typedef NS_LIST(Item) Items;

typedef struct Place {
    const NsIncident *worst; /* NULL if there is none */
    double weight;
} Place;

static int order_squares(const Item *a, const Item *b)
{
    return a->map != b->map ? NS_ORDER(a->map, b->map)
           : a->x != b->x   ? NS_ORDER(a->x, b->x)
                            : NS_ORDER(a->y, b->y);
}

static int order_items(const void *first, const void *second)
{
    const Item *a = first;
    const Item *b = second;
    return order_squares(a, b) != 0 ? order_squares(a, b) : NS_ORDER(a->incident, b->incident);
}

/* Those of `arm` count for the result, and those of `other` against it. `pair` may be -1 for all.
 */
static Items gather(const NsResults *results, int trouble, int pair, int arm, int other)
{
    const float side_u = NS_SPOT_RADIUS_U * ns_spot_scale(results);
    Items items = {0};
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = &results->incidents.items[i];
        const NsResultPair *own = &results->pairs.items[incident->pair];
        if ((TROUBLES[trouble].kinds & KIND(incident->kind)) && incident->has_position &&
            (pair < 0 || incident->pair == pair) &&
            (incident->arm == arm || incident->arm == other) && own->matches[arm].played &&
            own->matches[other].played) {
            const double size = TROUBLES[trouble].is_time ? incident->length_s : 1;
            NS_PUSH(items, ((Item){own->map, (int)floorf(incident->position.x / side_u),
                                   (int)floorf(incident->position.y / side_u), incident,
                                   incident->arm == arm ? size : -size}));
        }
    }
    return items;
}

/* The heaviest incident of the heaviest square, with all that lies within a spot's width of it. */
static Place find_place(const NsResults *results, int trouble, int pair, int arm, int other)
{
    const Items items = gather(results, trouble, pair, arm, other);
    const Item *centre = NULL;
    double most = 0;
    ns_sort(items.items, items.count, sizeof(Item), order_items);
    for (int first = 0, end = 0; end < items.count; first = end) {
        const Item *heaviest = &items.items[first];
        double total = 0;
        for (; end < items.count && order_squares(&items.items[first], &items.items[end]) == 0;
             end++) {
            total += items.items[end].weight;
            heaviest = items.items[end].weight > heaviest->weight ? &items.items[end] : heaviest;
        }
        centre = total > most ? heaviest : centre;
        most = fmax(most, total);
    }
    const float reach_u = 2 * NS_SPOT_RADIUS_U * ns_spot_scale(results);
    Place place = {centre != NULL ? centre->incident : NULL, 0};
    for (int i = 0; i < items.count && centre != NULL; i++) {
        if (items.items[i].map == centre->map &&
            ns_within(items.items[i].incident->position, place.worst->position, reach_u)) {
            place.weight += items.items[i].weight;
        }
    }
    free(items.items);
    return place;
}

/* Ids are those of one database. */
static const char *in_pass(NsReport *report, const NsResultPair *pair)
{
    return pair->pass != NULL ? ns_arena_printf(&report->arena, " in %s", pair->pass) : "";
}

static const char *describe(NsReport *report, const NsIncident *incident)
{
    const NsResults *results = report->results;
    const NsResultMap *map = &results->maps.items[results->pairs.items[incident->pair].map];
    const NsVec3 at = ns_frame_from_world(map->frame, incident->position);
    const double parts = map->frame.unit_u > 1.0f ? 100 : 1;
    /* Adding zero drops the sign of a negative zero. */
    return ns_arena_printf(&report->arena, "at (%.8g, %.8g, %.8g) on %s%s%s (event %lld of %s%s)",
                           round(at.x * parts) / parts + 0, round(at.y * parts) / parts + 0,
                           round(at.z * parts) / parts + 0, map->name,
                           incident->blocker != NULL ? ", against " : "",
                           incident->blocker != NULL ? incident->blocker : "", incident->event_id,
                           results->arms.items[incident->arm].label,
                           in_pass(report, &results->pairs.items[incident->pair]));
}

/* The pair that makes half of the change, and half of its variance; or -1. */
static int find_dominant_pair(const NsSelection *selection, const NsSample *sample, double *change)
{
    double total = 0;
    double squares = 0;
    int largest = 0;
    for (int i = 0; i < sample->pairs; i++) {
        const double diff = sample->arm[i] - sample->baseline[i];
        total += diff;
        squares += diff * diff;
        largest = fabs(diff) > fabs(sample->arm[largest] - sample->baseline[largest]) ? i : largest;
    }
    *change = sample->arm[largest] - sample->baseline[largest];
    return *change / total >= 0.5 && *change * *change >= squares / 2 ? selection->sampled[largest]
                                                                      : -1;
}

static bool name_match(NsReport *report, NsSelection *selection, int trouble, int metric)
{
    const NsResults *results = report->results;
    const NsSample sample = ns_selection_sample(selection, metric);
    double change = 0;
    const int index = find_dominant_pair(selection, &sample, &change);
    if (index < 0 || fabs(change) < NOTABLE_IN_A_MATCH) {
        return false;
    }
    const NsResultPair *pair = &results->pairs.items[index];
    const int arm = change > 0 ? selection->arm : selection->baseline;
    const int other = change > 0 ? selection->baseline : selection->arm;
    const Place place = find_place(results, trouble, index, arm, other);
    const bool has_place = place.worst != NULL && place.weight >= fabs(change) / 2;
    const char *note = ns_arena_printf(
        &report->arena,
        "%s: one match carries the change in %s. Match %d%s (%s, %s, spawn %d, repeat %d) has "
        "%.4g, "
        "against %.4g in its pair%s%s.",
        results->arms.items[selection->arm].name, TROUBLES[trouble].metric, pair->matches[arm].id,
        in_pass(report, pair), results->arms.items[arm].label, results->maps.items[pair->map].name,
        pair->spawn, pair->repeat, pair->matches[arm].values[metric],
        pair->matches[other].values[metric], has_place ? ", mostly " : "",
        has_place ? describe(report, place.worst) : "");
    NS_PUSH(report->notes, note);
    NS_PUSH(report->cautions, note);
    return true;
}

static bool name_place(NsReport *report, const NsContrast *contrast, int trouble,
                       const NsPaired *paired)
{
    const bool rises = paired->diff > 0;
    const Place place =
        find_place(report->results, trouble, -1, rises ? contrast->arm : contrast->baseline,
                   rises ? contrast->baseline : contrast->arm);
    const double share = place.weight / fabs(paired->diff * paired->pairs);
    if (place.worst == NULL || share < 0.5) {
        return false;
    }
    const char *note =
        ns_arena_printf(&report->arena, "%s: one place carries %.0f %% of the change in %s: %s.",
                        report->results->arms.items[contrast->arm].name, 100 * fmin(share, 1),
                        TROUBLES[trouble].metric, describe(report, place.worst));
    NS_PUSH(report->notes, note);
    return true;
}

bool ns_report_name_outliers(NsReport *report, const NsContrast *contrast)
{
    NsSelection selection =
        ns_selection_make(report->results, contrast->arm, contrast->baseline, false);
    bool has_match = false;
    bool has_place = false;
    for (int i = 0; i < NS_COUNT_OF(TROUBLES) && !has_match && !has_place; i++) {
        const int metric = ns_results_metric(report->results, TROUBLES[i].metric);
        const NsPaired *paired =
            metric >= 0 ? &contrast->whole.comparisons[metric].per_match : NULL;
        if (paired != NULL &&
            ns_metric_decides(report->results, &report->results->metrics.items[metric]) &&
            paired->pairs >= PAIRS_MIN &&
            fabs(paired->diff) > NOTABLE_CHANGE * paired->baseline_mean) {
            has_match = name_match(report, &selection, i, metric);
            has_place =
                !has_match && paired->direction != 0 && name_place(report, contrast, i, paired);
        }
    }
    ns_selection_free(&selection);
    return has_match;
}

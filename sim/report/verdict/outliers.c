/* Names the one match, or the one place, that a result rests on. */
#include "nav/base/units.h"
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

/* A square of ground, with some of the incidents in it. */
typedef struct Square {
    int map, x, y;
    const NsIncident *heaviest;
    double most, total; /* of their weights */
} Square;

typedef NS_LIST(Square) Squares;

/* Incidents of `arm` count for the result, and those of `other` against it. */
typedef struct Question {
    const NsResults *results;
    int trouble;
    int pair; /* -1 for all */
    int arm, other;
} Question;

/* Incidents are listed as squares of their own until this many more are waiting to be merged. */
enum { UNMERGED_MIN = 1 << 14 };

typedef struct Place {
    const NsIncident *worst; /* NULL if there is none */
    double weight;
} Place;

static int order_places(const Square *a, const Square *b)
{
    return a->map != b->map ? NS_ORDER(a->map, b->map)
           : a->x != b->x   ? NS_ORDER(a->x, b->x)
                            : NS_ORDER(a->y, b->y);
}

static int order_squares(const void *first, const void *second)
{
    const Square *a = first;
    const Square *b = second;
    return order_places(a, b) != 0 ? order_places(a, b) : NS_ORDER(a->heaviest, b->heaviest);
}

/* Negative where it tells against the result, and 0 if it has no part in it. */
static double weight_of(const Question *question, const NsIncident *incident)
{
    const NsResultMatch *matches = question->results->pairs.items[incident->pair].matches;
    const bool counts = (TROUBLES[question->trouble].kinds & KIND(incident->kind)) &&
                        incident->has_position &&
                        (question->pair < 0 || incident->pair == question->pair) &&
                        matches[question->arm].played && matches[question->other].played;
    const int sign = (incident->arm == question->arm) - (incident->arm == question->other);
    return !counts                               ? 0
           : TROUBLES[question->trouble].is_time ? sign * (double)incident->length_s
                                                 : sign;
}

static void merge(Squares *squares)
{
    ns_sort(squares->items, squares->count, sizeof(Square), order_squares);
    int kept = 0;
    for (int i = 0; i < squares->count; i++) {
        const Square next = squares->items[i];
        if (kept == 0 || order_places(&squares->items[kept - 1], &next) != 0) {
            squares->items[kept++] = next;
            continue;
        }
        Square *square = &squares->items[kept - 1];
        square->total += next.total;
        square->heaviest = next.most > square->most ? next.heaviest : square->heaviest;
        square->most = fmax(square->most, next.most);
    }
    squares->count = kept;
}

/* Zeroed if none tells for the result. */
static Square heaviest_square(const Question *question)
{
    const NsResults *results = question->results;
    const float side_u = NS_SPOT_RADIUS_U * ns_spot_scale(results);
    Squares squares = {0};
    for (int i = 0, merged = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = ns_incident_at(results, i);
        const double weight = weight_of(question, incident);
        if (weight != 0) {
            NS_PUSH(squares, ((Square){results->pairs.items[incident->pair].map,
                                       (int)floorf(incident->position.x / side_u),
                                       (int)floorf(incident->position.y / side_u), incident, weight,
                                       weight}));
        }
        if (squares.count > 2 * merged + UNMERGED_MIN) {
            merge(&squares);
            merged = squares.count;
        }
    }
    merge(&squares);
    Square best = {0};
    for (int i = 0; i < squares.count; i++) {
        best = squares.items[i].total > best.total ? squares.items[i] : best;
    }
    free(squares.items);
    return best;
}

/* The heaviest incident of the heaviest square, with all that lies within a spot's width of it. */
static Place find_place(const NsResults *results, int trouble, int pair, int arm, int other)
{
    const Question question = {results, trouble, pair, arm, other};
    const Square centre = heaviest_square(&question);
    const float reach_u = 2 * NS_SPOT_RADIUS_U * ns_spot_scale(results);
    Place place = {centre.heaviest, 0};
    for (int i = 0; i < results->incidents.count && place.worst != NULL; i++) {
        const NsIncident *incident = ns_incident_at(results, i);
        if (results->pairs.items[incident->pair].map == centre.map &&
            ns_within(incident->position, place.worst->position, reach_u)) {
            place.weight += weight_of(&question, incident);
        }
    }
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
    return ns_arena_printf(&report->arena, "at %s on %s%s%s (event %lld of %s%s)",
                           ns_point_text(map->frame, incident->position).text, map->name,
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

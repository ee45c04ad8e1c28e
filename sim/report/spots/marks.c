/* The paired test at each spot, and the allowance for their number.
 *
 * It is a two-sided sign-flip test of the pairs' differences in bots. All spots, arms and looks
 * share 5 %. The spots are clustered from all arms pooled, so that cannot bias it. It backs only
 * the direction: "gone" and "mostly" are just what was seen. */
#include "sim/report/spots/episodes.h"
#include "sim/report/stats/paired.h"
#include "sim/report/stats/tails.h"

/* Beyond this many differing pairs, their sum is taken to be normal. */
enum { EXACT_PAIRS_MAX = 200 };

/* A spot is mostly gone, or mostly new, when one arm has this many times the other's bots. */
enum { MOSTLY_FACTOR = 4 };

double ns_sign_flip_chance(const int *differences, int count)
{
    int sum = 0;
    int size = 0;
    double squares = 0;
    for (int i = 0; i < count; i++) {
        sum += differences[i];
        size += abs(differences[i]);
        squares += (double)differences[i] * differences[i];
    }
    if (count > EXACT_PAIRS_MAX) {
        return fmin(1, 2 * ns_normal_below((1 - abs(sum)) / sqrt(squares)));
    }
    /* The chance of each total, up to the one seen, of the differences that go against the rest. */
    const int against = (size - abs(sum)) / 2;
    double *chances = NS_NEW(double, against + 1);
    chances[0] = 1;
    for (int i = 0; i < count; i++) {
        const int step = abs(differences[i]);
        for (int total = against; total >= 0; total--) {
            chances[total] = (chances[total] + (total >= step ? chances[total - step] : 0)) / 2;
        }
    }
    double tail = 0;
    for (int total = 0; total <= against; total++) {
        tail += chances[total];
    }
    free(chances);
    return fmin(1, 2 * tail);
}

void ns_spot_test(const NsSpots *spots, NsSpot *spot, int arm, const NsEpisode *episodes, int count,
                  int *differences)
{
    const int baseline = ns_spots_baseline_of(spots, arm);
    NsSpotArm *at = &spot->arms[arm];
    at->chance = NAN;
    if (baseline == arm || !spots->map_has_pairs[spot->map] ||
        *ns_spots_matches(spots, spot->map, arm) == 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const NsIncident *event = episodes[i].event;
        if ((i == 0 || episodes[i].visitor != episodes[i - 1].visitor) &&
            spots->results->pairs.items[event->pair].matches[arm].played) {
            differences[event->pair] += (event->arm == arm) - (event->arm == baseline);
            at->baseline_bots += event->arm == baseline;
        }
    }
    NsIntList differing = {0};
    for (int i = 0; i < count; i++) {
        int *difference = &differences[episodes[i].event->pair];
        if (*difference != 0) {
            at->higher_pairs += *difference > 0;
            at->lower_pairs += *difference < 0;
            NS_PUSH(differing, *difference);
            *difference = 0;
        }
    }
    at->chance = ns_sign_flip_chance(differing.items, differing.count);
    at->mark = NS_SPOT_SAME;
    free(differing.items);
}

static bool could_show(const NsSpotArm *at, double threshold)
{
    return ldexp(2, -(at->higher_pairs + at->lower_pairs)) <= threshold;
}

static int count_tests(const NsSpots *spots, double threshold)
{
    int count = 0;
    for (int i = 0; i < spots->list.count; i++) {
        for (int arm = 0; arm < spots->results->arms.count; arm++) {
            count += could_show(&spots->list.items[i].arms[arm], threshold);
        }
    }
    return count;
}

static NsSpotMark mark_of(const NsSpotArm *at, double threshold)
{
    const int bots = at->tally.bots;
    if (!could_show(at, threshold)) {
        return NS_SPOT_TOO_FEW;
    }
    if (at->chance > threshold) {
        return NS_SPOT_NOT_SHOWN;
    }
    if (bots < at->baseline_bots) {
        return bots == 0                                   ? NS_SPOT_GONE
               : bots * MOSTLY_FACTOR <= at->baseline_bots ? NS_SPOT_MOSTLY_GONE
                                                           : NS_SPOT_BETTER;
    }
    return at->baseline_bots == 0                      ? NS_SPOT_APPEARED
           : at->baseline_bots * MOSTLY_FACTOR <= bots ? NS_SPOT_MOSTLY_NEW
                                                       : NS_SPOT_WORSE;
}

/* Tarone's form of Bonferroni's bound: a test that cannot reach the threshold takes no share. */
void ns_spots_mark(NsSpots *spots)
{
    const double miss_chance = NS_USUAL_MISS_CHANCE / spots->results->looks;
    int shares = 1;
    for (int enough = count_tests(spots, miss_chance); shares < enough;) {
        const int middle = shares + (enough - shares) / 2;
        if (count_tests(spots, miss_chance / middle) <= middle) {
            enough = middle;
        } else {
            shares = middle + 1;
        }
    }
    spots->threshold = miss_chance / shares;
    spots->tests = count_tests(spots, spots->threshold);
    for (int i = 0; i < spots->list.count; i++) {
        for (int arm = 0; arm < spots->results->arms.count; arm++) {
            NsSpotArm *at = &spots->list.items[i].arms[arm];
            if (at->higher_pairs + at->lower_pairs > 0) {
                at->mark = mark_of(at, spots->threshold);
            }
        }
    }
}

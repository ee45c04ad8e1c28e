/* Failures are clustered as in `spots`, and each cluster's tries are played from jittered starts to
 * pick its drill. Every arm then plays that from the same fresh starts, which had no part in
 * choosing it, and gets Wilson's 95 % interval. */
#include "sim/tools/hunt/confirm.h"

#include "sim/report/spots/episodes.h"

enum { CANDIDATES_MAX = 8, TRIAL_STARTS = 5 };

/* A failure that holds or kills the bot counts as this many that it walks away from. */
enum { GRAVE_WEIGHT = 3 };

static int weight_of(NsTrouble trouble)
{
    return trouble >= NS_TROUBLE_HELD ? GRAVE_WEIGHT : 1;
}

/* The gravest first, and then the simplest. */
static int order_finds(const void *first, const void *second)
{
    const NsFind *a = first;
    const NsFind *b = second;
    const int a_count = ns_try_displacements(&a->try);
    const int b_count = ns_try_displacements(&b->try);
    return a->sighting.trouble != b->sighting.trouble
               ? NS_ORDER(b->sighting.trouble, a->sighting.trouble)
           : a_count != b_count ? NS_ORDER(a_count, b_count)
                                : NS_ORDER(a->number, b->number);
}

/* Its failures, from starts that the rate will not use. It gives up once it cannot reach `needed`.
 */
static int count_failures(const NsHuntingGround *ground, NsTry *try, int arm, int needed)
{
    const NsMatchSpec spec = ns_hunting_spec(ground, try, arm, 0);
    int failures = 0;
    for (int i = 0; i < TRIAL_STARTS && failures + TRIAL_STARTS - i >= needed; i++) {
        NsSighting sighting;
        const uint64_t seed = ns_hash_word(ns_hash_text(ground->seed, "audition"), (uint64_t)i);
        failures += ns_try_judge(try, &spec, seed, &sighting).at_spot;
    }
    return failures;
}

bool ns_choose_drill(const NsHuntingGround *ground, NsFind *finds, int count, NsTrap *trap)
{
    const NsFind *best = NULL;
    int best_score = 0;
    ns_sort(finds, count, sizeof *finds, order_finds);
    for (int i = 0, tried = 0; i < count && tried < CANDIDATES_MAX; i++) {
        /* Some turns are kept for milder finds, in case the grave ones were flukes. */
        const NsTrouble trouble = finds[i].sighting.trouble;
        if (tried >= CANDIDATES_MAX - 2 && best == NULL &&
            trouble > finds[count - 1].sighting.trouble) {
            continue;
        }
        NsTry try = finds[i].try;
        const int weight = weight_of(trouble);
        const int score =
            weight * count_failures(ground, &try, finds[i].arm, best_score / weight + 1);
        tried++;
        if (score > best_score) {
            best = &finds[i];
            best_score = score;
        }
    }
    if (best == NULL) {
        return false;
    }
    trap->try = best->try;
    trap->trouble = best->sighting.trouble;
    int failures = best_score / weight_of(trap->trouble);
    for (int i = ns_try_displacements(&trap->try) - 1; i >= 0; i--) {
        NsTry less = ns_try_without(&trap->try, i);
        const int fewer = count_failures(ground, &less, best->arm, failures);
        if (fewer >= failures) {
            trap->try = less;
            failures = fewer;
        }
    }
    return true;
}

static const char *usual_cause(const int *votes)
{
    int best = 0;
    for (int cause = 1; cause < NS_CAUSE_COUNT; cause++) {
        best = votes[cause] > votes[best] ? cause : best;
    }
    return ns_cause_name((NsCause)best);
}

void ns_measure_trap(const NsHunt *hunt, const NsHuntingGround *ground, NsTrap *trap,
                     NsIncident *typical)
{
    const int arm_count = hunt->results.arms.count;
    NsIncident *incidents = NS_NEW(NsIncident, arm_count * hunt->spec.repeats);
    NsEpisode *episodes = NS_NEW(NsEpisode, arm_count * hunt->spec.repeats);
    int votes[NS_CAUSE_COUNT] = {0};
    int count = 0;
    for (int arm = 0; arm < arm_count; arm++) {
        NsTrapArm *tally = &trap->arms[arm];
        for (int repeat = 0; repeat < hunt->spec.repeats; repeat++) {
            const NsMatchSpec spec = ns_hunting_spec(ground, &trap->try, arm, repeat);
            NsSighting sighting;
            const NsDrillResult result = ns_try_judge(&trap->try, &spec, spec.seed, &sighting);
            tally->failures += result.at_spot;
            tally->elsewhere += result.failed && !result.at_spot;
            if (result.at_spot) {
                votes[sighting.cause]++;
                incidents[count] = ns_hunt_incident(&sighting.event, ground->map, arm);
                episodes[count] =
                    (NsEpisode){&incidents[count], count, .kinds = 1u << incidents[count].kind};
                count++;
            }
        }
        trap->failures = tally->failures > trap->failures ? tally->failures : trap->failures;
    }
    if (count > 0) {
        trap->spot.centre = trap->try.drill.spot;
        ns_spot_describe(&hunt->frame, &trap->spot, episodes, count);
        *typical = *trap->spot.typical;
        trap->spot.typical = typical;
        trap->spot.centre = typical->position;
        trap->cause = typical->kind <= NS_INCIDENT_STALL ? usual_cause(votes) : NULL;
    }
    free(episodes);
    free(incidents);
}

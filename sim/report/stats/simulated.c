#include "sim/report/stats/simulated.h"

#include <math.h>

#include "nav/base/memory.h"

static const double FALLS_MEAN = 0.1;
static const double NO_PATH_MEAN = 0.5;
static const double STALL_MIN_S = 2;
static const double STALL_EXTRA_MEAN_S = 3;
static const double JAM_S = 900;

/* Progress is uniform, with a standard deviation of 0.07. */
static const double PROGRESS_SPREAD = 0.24;

/* Gamma shapes, in halves. */
enum { MATCH_HALVES = 1, SPAWN_HALVES = 4, EFFECT_HALVES = 8 };

/* Each map's share of the trouble, and of the ratio. The levels and the products average 1. */
static const struct {
    double level, effect;
} MAPS[] = {{0.5, 1.5}, {1.0, 1.2}, {1.5, 0.7}};

static double uniform(NsRandom *random)
{
    return (ns_random_bits(random) + 0.5) / 4294967296.0;
}

static double exponential(NsRandom *random)
{
    return -log(uniform(random));
}

/* A gamma of mean 1 and shape `halves` / 2, as the mean of that many squared normals. */
static double gamma_factor(NsRandom *random, int halves)
{
    double sum = 0;
    for (int i = 0; i < halves; i++) {
        const double turn = cos(M_PI * uniform(random));
        sum += 2 * exponential(random) * turn * turn;
    }
    return sum / halves;
}

static int poisson(NsRandom *random, double mean)
{
    int count = 0;
    for (double time = exponential(random); time < mean; count++) {
        time += exponential(random);
    }
    return count;
}

static int count_events(double mean, NsRandom *luck, NsRandom *random)
{
    return poisson(random, luck != NULL ? mean * gamma_factor(luck, MATCH_HALVES) : mean);
}

static void play(double *const *values, int pair, double scale, NsRandom *luck, NsRandom *random)
{
    const int stuck = count_events(NS_SIMULATED_STUCK_MEAN * scale, luck, random);
    values[NS_SIMULATED_STUCK][pair] = stuck;
    for (int i = 0; i < stuck; i++) {
        values[NS_SIMULATED_STALLED_S][pair] +=
            STALL_MIN_S + STALL_EXTRA_MEAN_S * exponential(random);
    }
    values[NS_SIMULATED_FALLS][pair] = count_events(FALLS_MEAN * scale, luck, random);
    values[NS_SIMULATED_NO_PATH][pair] = count_events(NO_PATH_MEAN * scale, luck, random);
}

/* From a stream of its own, so that the counts do not depend on it. */
static void add_progress_and_jams(NsSimulatedStudy *study, const NsDesign *design, NsRandom random)
{
    for (int i = 0; i < study->pairs; i++) {
        study->baseline[NS_SIMULATED_PROGRESS][i] = 1 + PROGRESS_SPREAD * (uniform(&random) - 0.5);
        study->arm[NS_SIMULATED_PROGRESS][i] =
            1 - design->slowing + PROGRESS_SPREAD * (uniform(&random) - 0.5);
        for (int metric = 0; metric < NS_SIMULATED_METRICS && design->jam_chance > 0; metric++) {
            study->arm[metric][i] = study->baseline[metric][i];
        }
        study->arm[NS_SIMULATED_STALLED_S][i] += uniform(&random) < design->jam_chance ? JAM_S : 0;
    }
}

NsSimulatedStudy ns_simulated_draw(const NsDesign *design, NsRandom *random)
{
    const int most = design->spawns * design->repeats;
    NsSimulatedStudy study = {.spawns = NS_NEW(int, most)};
    for (int metric = 0; metric < NS_SIMULATED_METRICS; metric++) {
        study.baseline[metric] = NS_NEW(double, most);
        study.arm[metric] = NS_NEW(double, most);
    }
    double baseline_total = 0;
    double arm_total = 0;
    for (int spawn = 0; spawn < design->spawns; spawn++) {
        double level = gamma_factor(random, SPAWN_HALVES);
        double ratio = design->ratio;
        if (design->identical_share > 0 && uniform(random) < design->identical_share) {
            level = 0;
        }
        if (design->varied) {
            level *= MAPS[spawn % NS_COUNT_OF(MAPS)].level;
            ratio *= MAPS[spawn % NS_COUNT_OF(MAPS)].effect * gamma_factor(random, EFFECT_HALVES);
        }
        const int repeats = design->repeats >> (design->uneven ? spawn % 4 : 0);
        for (int repeat = 0; repeat < repeats; repeat++, study.pairs++) {
            NsRandom luck = ns_random_seeded(ns_random_bits(random));
            NsRandom same_luck = luck;
            NsRandom *arm_luck = design->close ? &same_luck : &luck;
            play(study.baseline, study.pairs, level, &luck, random);
            play(study.arm, study.pairs, level * ratio, design->steady ? NULL : arm_luck, random);
            study.spawns[study.pairs] = spawn;
        }
        baseline_total += level * repeats;
        arm_total += level * ratio * repeats;
    }
    add_progress_and_jams(&study, design, ns_random_seeded(ns_random_bits(random)));
    study.own_ratio = arm_total / baseline_total;
    return study;
}

void ns_simulated_free(NsSimulatedStudy *study)
{
    for (int metric = 0; metric < NS_SIMULATED_METRICS; metric++) {
        free(study->baseline[metric]);
        free(study->arm[metric]);
    }
    free(study->spawns);
}

NsSample ns_simulated_sample(const NsSimulatedStudy *study, NsSimulatedStudyMetric metric,
                             int pairs)
{
    return (NsSample){study->baseline[metric], study->arm[metric], pairs, NULL};
}

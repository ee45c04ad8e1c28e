/* The questions that `navsweep calibrate` puts to simulated studies, and their targets.
 *
 * A simulated count is Poisson. Its mean is multiplied by a spawn's effect, which both arms
 * share, and by each arm's own luck in that match; both are gammas. In a check's words, A/A is a
 * true ratio of 1, an interval covers if it holds the true ratio, and "its test" is one metric's
 * test among four. NsDesign explains close, steady and varied arms, and jams.
 *
 * The checks of a run's gate use the usual tolerances and floors. The other checks of the gate
 * test four counts at 1.1 with no floor, which is harder. Intervals cover a point or two less
 * than they say on few pairs, when the arms' tails are unlike, and for a large difference. */
#ifndef NS_REPORT_STATS_CHECKS_H
#define NS_REPORT_STATS_CHECKS_H

#include "sim/report/stats/simulated.h"

/* A study is left out if the question does not arise, as when it gives no interval. */
typedef enum NsAnswer { NS_ANSWER_NO, NS_ANSWER_YES, NS_ANSWER_LEFT_OUT, NS_ANSWERS } NsAnswer;

static inline NsAnswer ns_answer(bool yes)
{
    return yes ? NS_ANSWER_YES : NS_ANSWER_NO;
}

typedef NsAnswer NsQuestion(const NsSimulatedStudy *study, const NsDesign *design,
                            NsRandom *random);

/* Every question has the same parameters, and few need them all. */
#define NS_QUESTION(name)                                                                          \
    NsAnswer name(const NsSimulatedStudy *study, const NsDesign *design __attribute__((unused)),   \
                  NsRandom *random __attribute__((unused)))

typedef struct NsCalibrationCheck {
    const char *name, *about;
    NsQuestion *ask;
    NsDesign design;
    NsInterval target; /* for the share of yeses; 0 to 1 if it is only reported */
    int thinning;      /* a costly check takes one study in this many */
} NsCalibrationCheck;

/* NULL after the last. */
const NsCalibrationCheck *ns_calibration_check_at(int index);

/* Of the usual gate, as `run --gate` plays it. The study's pairs are the run's budget. */
NsQuestion ns_run_passes, ns_run_fails;

/* Of a stored run, which is looked at once. */
NsQuestion ns_stored_run_passes;

/* Whether any of 40 arms like the study's own gets a verdict against its baseline. */
NsQuestion ns_any_arm_is_told_apart;

#endif

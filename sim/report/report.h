/* Each arm against the baseline, metric by metric, with verdicts. */
#ifndef NS_REPORT_REPORT_H
#define NS_REPORT_REPORT_H

#include <stdio.h>

#include "sim/stats/paired.h"
#include "sim/store/results.h"

typedef enum NsVerdict {
    NS_VERDICT_INCONCLUSIVE,
    NS_VERDICT_BETTER,
    NS_VERDICT_WORSE,
    NS_VERDICT_HIGHER, /* for metrics with no better direction */
    NS_VERDICT_LOWER,
    NS_VERDICT_IDENTICAL,
    NS_VERDICT_NOT_MODELLED,
} NsVerdict;

const char *ns_verdict_name(NsVerdict verdict);

typedef struct NsComparison {
    NsPaired per_match;
    double baseline_rate, arm_rate; /* per bot-minute; NaN where there is none */
    NsVerdict verdict;
    const char *note; /* why a verdict is withheld or an interval is missing; or NULL */
} NsComparison;

/* The baseline has one too, against itself, which holds its means. */
typedef struct NsArmReport {
    int pairs, identical_pairs;
    int unpaired_matches;
    bool routing_only; /* its mesh differs from the baseline's in a world inferred from both */
    NsComparison *comparisons; /* by metric */
} NsArmReport;

typedef struct NsReport {
    const NsResults *results;
    int baseline;
    NsIntervalMethod method;
    NsArmReport *arms;
    NS_LIST(const char *) notes; /* what the reader must know to trust the figures */
    NsArena arena;
} NsReport;

/* Borrows `results`. */
void ns_report_build(NsReport *report, const NsResults *results, int baseline,
                     NsIntervalMethod method);
void ns_report_free(NsReport *report);

void ns_report_add_notes(NsReport *report);
void ns_report_write_text(const NsReport *report, FILE *out);
void ns_report_write_json(const NsReport *report, FILE *out);

/* Writes users' text with its control characters replaced, so that it cannot drive a terminal. */
void ns_write_plain(FILE *out, const char *text);

#endif

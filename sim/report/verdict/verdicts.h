/* Each arm against its baseline, metric by metric, with verdicts. */
#ifndef NS_REPORT_VERDICT_VERDICTS_H
#define NS_REPORT_VERDICT_VERDICTS_H

#include "sim/report/stats/decide.h"
#include "sim/report/verdict/doubts.h"
#include "sim/study/questions.h"
#include "sim/study/store/results.h"

typedef enum NsVerdict {
    NS_VERDICT_INCONCLUSIVE,
    NS_VERDICT_BETTER,
    NS_VERDICT_WORSE,
    NS_VERDICT_HIGHER, /* for metrics with no better direction */
    NS_VERDICT_LOWER,
    NS_VERDICT_EQUIVALENT,
    NS_VERDICT_IDENTICAL,
    NS_VERDICT_NOT_MODELLED,
    NS_VERDICT_MIXED, /* of a whole arm: better on some metrics, and worse on others */
} NsVerdict;

const char *ns_verdict_name(NsVerdict verdict);

typedef struct NsComparison {
    NsPaired per_match;
    double baseline_rate, arm_rate; /* per bot-minute; NaN where there is none */
    NsVerdict verdict;
    NsVerdict withheld; /* the firm one that it would have had, but for a doubt */
    bool is_firm;       /* its direction stands when the other rows and arms are allowed for */
    bool is_neglected;  /* it is shown to be worse, and is measured beyond its usual tolerance */
    bool is_silent;     /* see ns_selection_is_silent */
    int more_pairs; /* about how many would decide an inconclusive one; 0 if there is no telling */
    const char *note; /* why a verdict is withheld or an interval is missing; or NULL */
} NsComparison;

typedef enum NsGrouping { NS_BY_MAP, NS_BY_TIER, NS_BY_SPAWN, NS_GROUPING_COUNT } NsGrouping;

extern const char *const NS_GROUPING_NAMES[];
extern const char *const NS_INTERVAL_NAMES[];

/* Every metric over some of the pairs. */
typedef struct NsTable {
    NsGrouping by;        /* of a breakdown, as are the next four */
    int map, spawn, tier; /* -1 where they vary */
    const char *label;
    int pairs, identical_pairs, unpaired_matches;
    NsDoubt doubt;
    NsLoss loss;
    bool is_brief; /* only the short report needs it, so mere diagnostics are left blank */
    NsComparison *comparisons; /* by metric */
} NsTable;

typedef struct NsGateResult {
    const char *name;
    int metric; /* -1 for lost ground, or if a run lacks it */
    NsTolerance tolerance;
    bool is_modelled; /* if not, it is undecided */
    bool is_asked;    /* for by name, rather than being one of the usual tests */
    bool needs_pairs; /* it is undecided, and playing more could change that */
    int ratio_pairs;  /* if not 0, its ratio is of these alone, as the others are identical */
    NsGateTest test;
    const char *summary; /* "undecided: cannot exclude x1.47; about 180 more pairs" */
    const char *remedy;  /* a sentence, if it is undecided and more pairs would not help */
} NsGateResult;

/* Toward the outcome. */
static inline bool ns_gate_result_counts(const NsGateResult *gate)
{
    return gate->is_modelled || gate->is_asked;
}

/* One arm against its baseline, or the only arm against itself. */
typedef struct NsContrast {
    int arm, baseline;
    const char *title; /* "re-check against master" */
    bool routing_only; /* their meshes differ, in a world inferred from both */
    NsVerdict verdict;
    const char *headline; /* the sentence that follows the verdict, and its caveats */
    const char *finding;  /* its start: without what the report's cautions and rows say */
    NsTable whole;
    bool rests_on_one_match;
    NS_LIST(NsTable) groups; /* by grouping */
    NS_LIST(NsGateResult) gates;
} NsContrast;

typedef struct NsReportSpec {
    int baseline; /* ignored where two runs are compared */
    NsIntervalMethod method;
    bool over_spawns;
    double margin; /* of equivalence, as a ratio over 1 */
    bool by[NS_GROUPING_COUNT];
    bool summarises; /* for the short report, which needs each map's figures and the places */
    bool full;       /* so that report needs each tier's too */
    bool gate, strict;
    bool gate_only;  /* for a run's look at its results: there are no comparisons or notes */
    int least_pairs; /* that a pass needs, if that is more than usual */
    double after_s;  /* see ns_results_derive */
} NsReportSpec;

typedef struct NsReport {
    const NsResults *results;
    NsReportSpec spec;
    NsInference inference; /* of every interval shown but the gate's */
    const char *title;     /* "trips on tower: 30 bots, up to 60 s, seed 1" */
    NS_LIST(NsContrast) contrasts;
    NsTable baseline_alone;
    bool is_degenerate;  /* the baseline hardly plays some map */
    NsGateOutcome gate;  /* the worst of them all, if the spec asks for it */
    bool has_usual_gate; /* otherwise only metrics that were named are tested */
    const char *gate_summary;
    NsTextList notes;    /* what the reader must know to trust the figures */
    NsTextList cautions; /* the gist of those that change what a verdict means */
    NsArena arena;
} NsReport;

/* "tier 1 (Corporal)" */
const char *ns_tier_label(NsArena *arena, const NsResults *results, int tier);

/* From the stored profile; NULL if it has none, or if tiers change nothing in this mode. */
const char *ns_tier_name(const NsResults *results, int tier);

/* They choose the weapons, so only in a fight; a game's log has them for reasons of its own. */
bool ns_tiers_matter(const NsResults *results);

/* In plain words: "seconds lost", for lost_s. */
const char *ns_metric_label(NsArena *arena, const NsResultMetric *metric);

/* Borrows `results`. */
void ns_report_build(NsReport *report, const NsResults *results, const NsReportSpec *spec);
void ns_report_free(NsReport *report);

/* Tests the gates of `questions`, or else the usual ones. Fails if there is nothing to compare. */
bool ns_report_gate(NsReport *report, const NsQuestions *questions, NsError *error);

/* Whether the gates name metrics that can be gated; it needs no matches. */
bool ns_gates_check(const NsResults *results, const NsQuestions *questions, NsError *error);

const char *ns_gate_outcome_name(NsGateOutcome outcome);

void ns_report_add_notes(NsReport *report);
void ns_report_add_degenerate_notes(NsReport *report);

/* Notes the one match, or the one place, that carries a result. Says whether a match does. */
bool ns_report_name_outliers(NsReport *report, const NsContrast *contrast);

/* "a harm that strikes fewer than 1 match in 20 could have gone unseen" */
const char *ns_unseen_harm(NsArena *arena, int pairs);

/* It takes in the outcome of the gate, if that has been tested. */
void ns_report_add_headline(NsReport *report, NsContrast *contrast);

/* "pass: at most x1.04 (measured x0.98, tolerance x1.1)" */
const char *ns_gate_describe_test(NsArena *arena, const NsGateResult *gate);

/* Sets the report's outcome from its tests, with a summary that says what to do next. */
void ns_gate_sum_up(NsReport *report);

#endif

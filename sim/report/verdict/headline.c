/* One verdict and one sentence for a whole arm. */
#include <ctype.h>
#include <limits.h>

#include "sim/report/verdict/cells.h"
#include "sim/report/verdict/table.h"
#include "sim/report/verdict/tolerances.h"

typedef struct Headline {
    NsReport *report;
    const NsContrast *contrast;
    const NsTable *table; /* its whole */
    const char *text;
} Headline;

/* Nothing, for NULL. */
static void say(Headline *headline, const char *sentence)
{
    if (sentence == NULL) {
        return;
    }
    headline->text = ns_arena_printf(&headline->report->arena, "%s%s%s.", headline->text,
                                     headline->text[0] != '\0' ? " " : "", sentence);
}

typedef enum Standing { FIRM, UNSURE, WITHHELD, OWN_COUNT } Standing;

static bool stands(const Headline *headline, int index, NsVerdict verdict, Standing standing)
{
    const NsResults *results = headline->report->results;
    const NsResultMetric *metric = &results->metrics.items[index];
    const NsComparison *comparison = &headline->table->comparisons[index];
    /* Fewer captures or kills have no better direction, until they show a game left unplayed. */
    if (comparison->is_neglected && comparison->verdict == NS_VERDICT_LOWER) {
        return verdict == NS_VERDICT_WORSE && standing == (comparison->is_firm ? FIRM : UNSURE) &&
               headline->table->doubt.level != NS_DOUBT_NO_VERDICT;
    }
    if (!ns_metric_decides(results, metric)) {
        return standing == OWN_COUNT && metric->name == metric->counts &&
               ns_metric_is_own_count(metric) && comparison->verdict == verdict &&
               comparison->is_firm;
    }
    return standing == WITHHELD ? comparison->withheld == verdict
                                : standing != OWN_COUNT && comparison->verdict == verdict &&
                                      comparison->is_firm == (standing == FIRM);
}

/* "seconds lost (x0.90), arrivals (x1.01)": those with this verdict and standing; or NULL. */
static const char *list(Headline *headline, NsVerdict verdict, Standing standing)
{
    const NsResults *results = headline->report->results;
    NsArena *arena = &headline->report->arena;
    const char *text = NULL;
    for (int i = 0; i < results->metrics.count; i++) {
        const NsPaired *paired = &headline->table->comparisons[i].per_match;
        if (stands(headline, i, verdict, standing)) {
            const NsInterval none = {NAN, NAN};
            const bool is_within_floor = verdict == NS_VERDICT_EQUIVALENT &&
                                         !ns_is_equivalent(paired, headline->report->spec.margin);
            text = ns_joined(arena, text, ", ",
                             ns_arena_printf(arena, "%s (%s)",
                                             ns_metric_label(arena, &results->metrics.items[i]),
                                             isnan(paired->ratio) || is_within_floor
                                                 ? ns_cell_diff(arena, paired->diff, none)
                                                 : ns_cell_ratio(arena, paired->ratio, none)));
        }
    }
    return text;
}

/* Adds a clause to a sentence, unless `subjects` is NULL. */
static const char *with_clause(Headline *headline, const char *sentence, const char *opening,
                               const char *subjects)
{
    if (subjects == NULL) {
        return sentence;
    }
    NsArena *arena = &headline->report->arena;
    char *clause = ns_arena_printf(arena, "%s %s", opening, subjects);
    clause[0] = (char)(sentence == NULL ? toupper(clause[0]) : clause[0]);
    return ns_joined(arena, sentence, "; ", clause);
}

static void say_list(Headline *headline, const char *opening, NsVerdict verdict, Standing standing)
{
    say(headline, with_clause(headline, NULL, opening, list(headline, verdict, standing)));
}

/* The deciding metrics that have no verdict. */
typedef struct Open {
    const char *labels; /* NULL if there is none */
    const char *cost;   /* of the nearest to a verdict: "8 more pairs would decide arrivals" */
} Open;

static Open find_open(Headline *headline)
{
    const NsResults *results = headline->report->results;
    NsArena *arena = &headline->report->arena;
    Open open = {0};
    int fewest = INT_MAX;
    for (int i = 0; i < results->metrics.count; i++) {
        const NsComparison *comparison = &headline->table->comparisons[i];
        if ((ns_metric_decides(results, &results->metrics.items[i]) &&
             comparison->verdict == NS_VERDICT_INCONCLUSIVE &&
             !ns_comparison_is_all_zero(comparison)) ||
            stands(headline, i, NS_VERDICT_WORSE, UNSURE) ||
            stands(headline, i, NS_VERDICT_BETTER, UNSURE)) {
            const char *label = ns_metric_label(arena, &results->metrics.items[i]);
            open.labels = ns_joined(arena, open.labels, ", ", label);
            if (comparison->more_pairs > 0 && comparison->more_pairs < fewest) {
                fewest = comparison->more_pairs;
                open.cost = ns_arena_printf(arena, "%d more pairs would decide %s", fewest, label);
            }
        }
    }
    return open;
}

/* The gate's tests are sharper than a row's on rare events, and it looks at each map. These are its
 * failures that the rows do not show, or NULL. */
static const char *list_gate_failures(Headline *headline)
{
    const NsResults *results = headline->report->results;
    const char *text = NULL;
    for (int i = 0; i < headline->contrast->gates.count; i++) {
        const NsGateResult *gate = &headline->contrast->gates.items[i];
        if (gate->test.outcome == NS_GATE_FAIL && gate->metric >= 0 &&
            ns_tolerance_allows_no_change(gate->tolerance) &&
            !ns_metric_is_own_count(&results->metrics.items[gate->metric]) &&
            !stands(headline, gate->metric, NS_VERDICT_WORSE, FIRM)) {
            text = ns_joined(&headline->report->arena, text, ", ", gate->name);
        }
    }
    return text;
}

/* One sentence, which claims only what holds when all the tests are allowed for. */
static NsVerdict weigh(Headline *headline)
{
    const char *worse =
        with_clause(headline, NULL, "worse on", list(headline, NS_VERDICT_WORSE, FIRM));
    worse = with_clause(headline, worse, "the gate finds harm in", list_gate_failures(headline));
    const char *better = list(headline, NS_VERDICT_BETTER, FIRM);
    const char *text = with_clause(headline, worse, "better on", better);
    if (worse != NULL) {
        say(headline, text);
        return better != NULL ? NS_VERDICT_MIXED : NS_VERDICT_WORSE;
    }
    /* A loss that would show but for the other tests is no verdict, and must not be left out. */
    const char *unsure = list(headline, NS_VERDICT_WORSE, UNSURE);
    if (better != NULL) {
        say(headline, with_clause(headline, text, "still undecided on", unsure));
        return NS_VERDICT_BETTER;
    }
    const Open open = find_open(headline);
    const char *same = list(headline, NS_VERDICT_EQUIVALENT, UNSURE);
    if (same != NULL && open.labels == NULL) {
        say(headline, with_clause(headline, NULL, "much the same on", same));
        return NS_VERDICT_EQUIVALENT;
    }
    text = with_clause(headline, NULL, "still undecided on", unsure);
    if (text == NULL && headline->text[0] == '\0') {
        text = same != NULL ? with_clause(headline, NULL,
                                          "too few pairs to tell whether it changes", open.labels)
                            : "No change is shown, and none is ruled out";
    }
    say(headline, with_clause(headline, text, "about", open.cost));
    return NS_VERDICT_INCONCLUSIVE;
}

/* Two builds can play the same matches and measure them differently. */
static bool is_identical(const NsResults *results, const NsTable *table)
{
    bool identical = table->identical_pairs == table->pairs;
    for (int i = 0; i < results->metrics.count; i++) {
        identical &= results->metrics.items[i].sense == NS_NEUTRAL ||
                     table->comparisons[i].per_match.differing_pairs == 0;
    }
    return identical;
}

/* The headline is what gets quoted, so it must not leave these to the notes. */
static void say_what_is_left_out(Headline *headline)
{
    const NsResults *results = headline->report->results;
    NsArena *arena = &headline->report->arena;
    bool is_inferred = false;
    for (int i = 0; i < results->maps.count; i++) {
        is_inferred |= results->maps.items[i].has_made_up_walls;
    }
    if (is_inferred && headline->table->doubt.level != NS_DOUBT_NO_VERDICT) {
        say(headline, "This is in inferred geometry, and the real map may differ");
    }
    if (ns_results_are_incomplete(results)) {
        say(headline, "This rests on an incomplete run");
    }
    if (headline->contrast->rests_on_one_match) {
        say(headline, "One match stands out, as the notes say");
    }
    if (headline->report->is_degenerate) {
        say(headline, "The baseline hardly plays the map, as the notes say");
    }
    if (results->inputs_differ) {
        say(headline, "The runs' settings or maps differ, as the notes say");
    }
    for (int i = 0; i < results->unpaired_metrics.count; i++) {
        say(headline, ns_arena_printf(arena, "Only one run has %s, which is not weighed",
                                      results->unpaired_metrics.items[i].name));
    }
}

const char *ns_unseen_harm(NsArena *arena, int pairs)
{
    const double one_in = 1 / ns_unseen_share(pairs);
    return one_in < 2 ? "even a harm that strikes every other match could have gone unseen"
                      : ns_arena_printf(arena,
                                        "a harm that strikes fewer than 1 match in %d could have "
                                        "gone unseen",
                                        (int)one_in);
}

static NsVerdict judge(Headline *headline)
{
    const NsTable *table = headline->table;
    NsArena *arena = &headline->report->arena;
    const bool is_lossy = table->loss.description != NULL;
    if (is_lossy) {
        say(headline, ns_arena_printf(arena, "It %s", table->loss.description));
        say(headline, "Its figures include the journeys that it cannot make");
    } else if (is_identical(headline->report->results, table)) {
        say(headline,
            ns_arena_printf(arena, "Every match is identical to the baseline's, though %s",
                            ns_unseen_harm(arena, table->pairs)));
        return NS_VERDICT_IDENTICAL;
    }
    if (table->doubt.level >= NS_DOUBT_NO_CREDIT) {
        say(headline,
            ns_arena_printf(arena, "The figures are in doubt, as %s", table->doubt.reason));
        say_list(headline, "as played, it loses on", NS_VERDICT_WORSE, WITHHELD);
        say_list(headline, "as played, it gains on", NS_VERDICT_BETTER, WITHHELD);
        say(headline, table->doubt.remedy);
    }
    for (int i = 0; i < headline->report->results->metrics.count; i++) {
        if (table->comparisons[i].is_silent) {
            say(headline,
                ns_arena_printf(arena, "It has no %s at all, and may not log them; see --logged",
                                headline->report->results->metrics.items[i].name));
            break;
        }
    }
    const NsVerdict verdict = weigh(headline);
    return is_lossy ? NS_VERDICT_WORSE : verdict;
}

void ns_report_add_headline(NsReport *report, NsContrast *contrast)
{
    Headline headline = {report, contrast, &contrast->whole, ""};
    if (contrast->arm == contrast->baseline) {
        say(&headline, "There is no other arm to compare it with");
    } else if (contrast->whole.pairs == 0) {
        say(&headline, "No pair was played by both arms");
    } else {
        contrast->verdict = judge(&headline);
    }
    contrast->finding = headline.text;
    say_list(&headline, "the follower itself counts more", NS_VERDICT_WORSE, OWN_COUNT);
    say_list(&headline, "the follower itself counts fewer", NS_VERDICT_BETTER, OWN_COUNT);
    say_what_is_left_out(&headline);
    contrast->headline = headline.text;
}

/* One verdict and one sentence for a whole arm. */
#include "sim/report/verdict/cells.h"
#include "sim/report/verdict/table.h"
#include "sim/report/verdict/tolerances.h"

typedef struct Headline {
    NsReport *report;
    const NsContrast *contrast;
    const NsTable *table; /* its whole */
    const char *text;
} Headline;

static void say(Headline *headline, const char *sentence)
{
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

/* Says which metrics have this verdict, with this standing, and returns how many. */
static int list(Headline *headline, NsVerdict verdict, Standing standing, const char *opening,
                const char *closing)
{
    const NsResults *results = headline->report->results;
    NsArena *arena = &headline->report->arena;
    const char *text = opening;
    int count = 0;
    for (int i = 0; i < results->metrics.count; i++) {
        const NsPaired *paired = &headline->table->comparisons[i].per_match;
        if (stands(headline, i, verdict, standing)) {
            const NsInterval none = {NAN, NAN};
            const bool is_within_floor = verdict == NS_VERDICT_EQUIVALENT &&
                                         !ns_is_equivalent(paired, headline->report->spec.margin);
            text = ns_arena_printf(arena, "%s%s %s (%s)", text, count++ > 0 ? "," : "",
                                   results->metrics.items[i].name,
                                   isnan(paired->ratio) || is_within_floor
                                       ? ns_cell_diff(arena, paired->diff, none)
                                       : ns_cell_ratio(arena, paired->ratio, none));
        }
    }
    if (count > 0) {
        say(headline, ns_arena_printf(arena, "%s%s", text, closing));
    }
    return count;
}

/* Returns how many metrics are open, and says what the nearest to a verdict would take. */
static int say_what_is_open(Headline *headline, bool aloud)
{
    const NsResults *results = headline->report->results;
    int open = 0;
    int nearest = -1;
    for (int i = 0; i < results->metrics.count; i++) {
        const NsComparison *comparison = &headline->table->comparisons[i];
        if (ns_metric_decides(results, &results->metrics.items[i]) &&
            comparison->verdict == NS_VERDICT_INCONCLUSIVE &&
            !ns_comparison_is_all_zero(comparison)) {
            open++;
            if (comparison->more_pairs > 0 &&
                (nearest < 0 ||
                 comparison->more_pairs < headline->table->comparisons[nearest].more_pairs)) {
                nearest = i;
            }
        }
    }
    if (aloud && nearest >= 0) {
        say(headline,
            ns_arena_printf(&headline->report->arena, "About %d more pairs would decide %s",
                            headline->table->comparisons[nearest].more_pairs,
                            results->metrics.items[nearest].name));
    }
    return open;
}

/* The gate's tests are sharper than a row's on rare events, and it looks at each map. Returns how
 * many of its failures the rows do not show. */
static int say_what_the_gate_adds(Headline *headline)
{
    const NsResults *results = headline->report->results;
    const char *text = "The gate finds harm in";
    int count = 0;
    for (int i = 0; i < headline->contrast->gates.count; i++) {
        const NsGateResult *gate = &headline->contrast->gates.items[i];
        if (gate->test.outcome == NS_GATE_FAIL && gate->metric >= 0 &&
            ns_tolerance_allows_no_change(gate->tolerance) &&
            !ns_metric_is_own_count(&results->metrics.items[gate->metric]) &&
            !stands(headline, gate->metric, NS_VERDICT_WORSE, FIRM)) {
            text = ns_arena_printf(&headline->report->arena, "%s%s %s", text,
                                   count++ > 0 ? "," : "", gate->name);
        }
    }
    if (count > 0) {
        say(headline, text);
    }
    return count;
}

static NsVerdict weigh(Headline *headline)
{
    static const char CHANCE[] = ", which among this many tests could be chance";
    int worse = list(headline, NS_VERDICT_WORSE, FIRM, "Worse on", "");
    worse += say_what_the_gate_adds(headline);
    const int better = list(headline, NS_VERDICT_BETTER, FIRM, "Better on", "");
    int unsure = list(headline, NS_VERDICT_WORSE, UNSURE, "Perhaps worse on", CHANCE);
    unsure += list(headline, NS_VERDICT_BETTER, UNSURE, "Perhaps better on", CHANCE);
    if (worse + better > 0) {
        return worse == 0 ? NS_VERDICT_BETTER : better == 0 ? NS_VERDICT_WORSE : NS_VERDICT_MIXED;
    }
    const int equivalent = list(headline, NS_VERDICT_EQUIVALENT, UNSURE, "Much the same on", "");
    if (equivalent > 0 && unsure + say_what_is_open(headline, false) == 0) {
        return NS_VERDICT_EQUIVALENT;
    }
    if (equivalent + unsure == 0 && headline->text[0] == '\0') {
        say(headline, "No change is shown, and none is ruled out");
    }
    say_what_is_open(headline, true);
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
        list(headline, NS_VERDICT_WORSE, WITHHELD, "As played, it loses on", "");
        list(headline, NS_VERDICT_BETTER, WITHHELD, "As played, it gains on", "");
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
    list(headline, NS_VERDICT_WORSE, OWN_COUNT, "The follower itself counts more", "");
    list(headline, NS_VERDICT_BETTER, OWN_COUNT, "The follower itself counts fewer", "");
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
    say_what_is_left_out(&headline);
    contrast->headline = headline.text;
}

/* One verdict and one sentence for a whole arm. */
#include "sim/report/cells.h"
#include "sim/report/table.h"

typedef struct Headline {
    NsReport *report;
    const NsTable *table;
    const char *text;
} Headline;

static void say(Headline *headline, const char *sentence)
{
    headline->text = ns_arena_printf(&headline->report->arena, "%s%s%s.", headline->text,
                                     headline->text[0] != '\0' ? " " : "", sentence);
}

/* Says which metrics have this verdict, firmly or not, and returns how many. */
static int list(Headline *headline, NsVerdict verdict, bool firm, const char *opening,
                const char *closing)
{
    const NsResults *results = headline->report->results;
    NsArena *arena = &headline->report->arena;
    const char *text = opening;
    int count = 0;
    for (int i = 0; i < results->metrics.count; i++) {
        const NsComparison *comparison = &headline->table->comparisons[i];
        const NsPaired *paired = &comparison->per_match;
        if (ns_metric_is_headline(&results->metrics.items[i]) && comparison->verdict == verdict &&
            comparison->is_firm == firm) {
            const NsInterval none = {NAN, NAN};
            text = ns_arena_printf(
                arena, "%s%s %s (%s)", text, count++ > 0 ? "," : "", results->metrics.items[i].name,
                isnan(paired->ratio) ? ns_cell_diff(arena, paired->diff, none)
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
        if (ns_metric_is_headline(&results->metrics.items[i]) &&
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

static NsVerdict weigh(Headline *headline)
{
    static const char UNSURE[] = ", which among this many metrics could be chance";
    const int worse = list(headline, NS_VERDICT_WORSE, true, "Worse on", "");
    const int better = list(headline, NS_VERDICT_BETTER, true, "Better on", "");
    const int unsure = list(headline, NS_VERDICT_WORSE, false, "Perhaps worse on", UNSURE) +
                       list(headline, NS_VERDICT_BETTER, false, "Perhaps better on", UNSURE);
    if (worse + better > 0) {
        return worse == 0 ? NS_VERDICT_BETTER : better == 0 ? NS_VERDICT_WORSE : NS_VERDICT_MIXED;
    }
    const int equivalent = list(
        headline, NS_VERDICT_EQUIVALENT, false,
        ns_arena_printf(&headline->report->arena, "Within x%g on", headline->report->spec.margin),
        "");
    if (equivalent > 0 && unsure + say_what_is_open(headline, false) == 0) {
        return NS_VERDICT_EQUIVALENT;
    }
    if (equivalent + unsure == 0) {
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
    if (ns_results_are_incomplete(results)) {
        say(headline, "This rests on an incomplete run");
    }
    if (results->inputs_differ) {
        say(headline, "The runs' settings or maps differ, as the notes say");
    }
    for (int i = 0; i < results->unpaired_metrics.count; i++) {
        say(headline, ns_arena_printf(arena, "Only one run has %s, which is not weighed",
                                      results->unpaired_metrics.items[i].name));
    }
}

void ns_report_add_headline(NsReport *report, NsContrast *contrast)
{
    const NsTable *table = &contrast->whole;
    Headline headline = {report, table, ""};
    if (contrast->arm == contrast->baseline) {
        say(&headline, "There is no other arm to compare it with");
    } else if (table->pairs == 0) {
        say(&headline, "No pair was played by both arms");
    } else if (is_identical(report->results, table) && !contrast->loses_ground) {
        contrast->verdict = NS_VERDICT_IDENTICAL;
        say(&headline, "The change had no effect here: every match is identical to the baseline's");
    } else {
        contrast->verdict = weigh(&headline);
    }
    if (contrast->loses_ground) {
        say(&headline, "It cannot reach ground that the baseline can, which no figure weighs");
    }
    say_what_is_left_out(&headline);
    contrast->headline = headline.text;
}

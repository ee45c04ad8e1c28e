#include "sim/tools/repair/confirmation.h"

/* A long run can show a fall in journeys that no player would notice. Other harms have the
 * gate's tolerance. */
static const double JOURNEYS_RATIO_MIN = 0.99;

/* A short one may fail to show a fall that they would, so this much must be ruled out. */
static const double JOURNEYS_BOUND_MIN = 0.95;

NsConfirmation ns_confirmation_of(const NsReport *report, const char *journeys, NsArena *arena)
{
    const NsTable *whole = &report->contrasts.items[0].whole;
    /* A game's logs may have only the bots' own count. */
    const bool has_stalls = ns_results_metric(report->results, "stalled_s") >= 0;
    const struct {
        const char *name;
        bool can_confirm;
    } wanted[] = {{has_stalls ? "stalled_s" : "stuck_episodes", true},
                  {"lost_s", true},
                  {journeys, false},
                  {"fall_deaths", false},
                  {"other_deaths", false}};
    NsConfirmation confirmation = {.report = report};
    const char *harm = whole->loss.description;
    const char *doubt = whole->doubt.level >= NS_DOUBT_NO_CREDIT ? whole->doubt.reason : NULL;
    bool helps = false;
    for (int i = 0; i < NS_COUNT_OF(wanted); i++) {
        const int metric = ns_results_metric(report->results, wanted[i].name);
        if (metric < 0 || whole->comparisons[metric].verdict == NS_VERDICT_NOT_MODELLED) {
            continue;
        }
        const NsComparison *comparison = &whole->comparisons[metric];
        const NsPaired *paired = &comparison->per_match;
        confirmation.metrics[confirmation.metric_count++] =
            (NsConfirmedMetric){wanted[i].name, *comparison};
        helps |= wanted[i].can_confirm && paired->direction < 0;
        if (wanted[i].name == journeys
                ? paired->direction < 0 && paired->ratio < JOURNEYS_RATIO_MIN
                : paired->direction > 0 &&
                      paired->arm_mean > NS_USUAL_TOLERANCE * paired->baseline_mean) {
            harm = ns_arena_printf(arena, "%s is worse", wanted[i].name);
        }
        if (wanted[i].name == journeys && paired->ratio_interval.low < JOURNEYS_BOUND_MIN &&
            doubt == NULL) {
            doubt = ns_arena_printf(arena, "a fall in %s is not ruled out", journeys);
        }
    }
    doubt = doubt == NULL && !helps ? "the gain could be chance" : doubt;
    confirmation.outcome = harm != NULL    ? NS_REPAIR_HARMFUL
                           : doubt != NULL ? NS_REPAIR_UNCONFIRMED
                                           : NS_REPAIR_CONFIRMED;
    confirmation.reason = harm != NULL ? harm : doubt;
    return confirmation;
}

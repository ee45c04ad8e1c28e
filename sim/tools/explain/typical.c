/* The moment at which a stall is judged. At any one moment the bot may be in the air, between two
 * paths or still on its way to what will hold it, so the whole stall is looked at. */
#include "sim/tools/explain/history.h"

typedef struct Finding {
    NsCause cause;
    int contact, first_tick, looks;
} Finding;

/* In the order in which they were first seen. */
typedef NS_LIST(Finding) Findings;

static void look(Findings *findings, NsMatch *match, const NsBot *bot)
{
    const NsPlay *play = ns_match_play(match);
    const NsGoalLog goals = ns_goals_between_thinks(match, bot);
    const Finding seen = {ns_diagnose(&goals, play, bot), ns_play_contact(play, bot),
                          play->scene.tick, 1};
    for (int i = 0; i < findings->count; i++) {
        if (findings->items[i].cause == seen.cause && findings->items[i].contact == seen.contact) {
            findings->items[i].looks++;
            return;
        }
    }
    NS_PUSH(*findings, seen);
}

/* The commonest, or the first that has its contact and a known cause: how the bot came to be
 * against a solid says more than what it tried there afterwards. */
static const Finding *choose(const Findings *findings)
{
    const Finding *commonest = findings->items;
    for (int i = 1; i < findings->count; i++) {
        commonest = findings->items[i].looks > commonest->looks ? &findings->items[i] : commonest;
    }
    for (int i = 0; i < findings->count && commonest->contact != NS_NO_SOLID; i++) {
        const Finding *finding = &findings->items[i];
        if (finding->contact == commonest->contact && finding->cause != NS_CAUSE_OTHER) {
            return finding;
        }
    }
    return commonest;
}

int ns_typical_tick(const NsMatchSpec *spec, int bot, int first_tick, int end_tick)
{
    Findings findings = {0};
    NsMatch *match = ns_match_create(spec);
    const NsPlay *play = ns_match_play(match);
    while (ns_match_step(match) && play->scene.tick < end_tick) {
        const int since = play->scene.tick - first_tick;
        if (since >= 0 && since % play->profile->think_ticks == 0 && play->bots[bot].alive) {
            look(&findings, match, &play->bots[bot]);
        }
    }
    ns_match_destroy(match);
    const int tick = findings.count > 0 ? choose(&findings)->first_tick : first_tick;
    free(findings.items);
    return tick;
}

#include "sim/sweep/agenda.h"

#include <limits.h>

static unsigned char bit_of(long long match)
{
    return (unsigned char)(1u << match % CHAR_BIT);
}

static bool is_due(const NsAgenda *agenda, long long match)
{
    return (agenda->due[match / CHAR_BIT] & bit_of(match)) != 0;
}

NsAgenda ns_agenda_make(const NsPlan *plan)
{
    NsAgenda agenda = {.plan = plan,
                       .due = NS_NEW(unsigned char, plan->match_count / CHAR_BIT + 1)};
    for (int match = 0; match < plan->match_count; match++) {
        const int pair = match / plan->scenario->arms.count;
        if (ns_shard_of_pair(pair, plan->shard.count) == plan->shard.number) {
            agenda.due[match / CHAR_BIT] |= bit_of(match);
            agenda.total++;
        }
    }
    return agenda;
}

void ns_agenda_strike(NsAgenda *agenda, long long match)
{
    if (match >= 0 && match < agenda->plan->match_count && is_due(agenda, match)) {
        agenda->due[match / CHAR_BIT] ^= bit_of(match);
        agenda->done++;
    }
}

int ns_agenda_next(const NsAgenda *agenda, int match)
{
    while (match < agenda->plan->match_count && !is_due(agenda, match)) {
        match++;
    }
    return match;
}

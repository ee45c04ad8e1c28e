/* What a rule's actions prevent and cause, over a sample of them.
 *
 * Actions in one match can share an incident. So the shares have Wilson intervals with each match
 * counted once, and the net has a paired bootstrap over matches. A fell_off that is the action
 * itself is left out. */
#ifndef NS_TOOLS_EXPLAIN_EFFECTS_H
#define NS_TOOLS_EXPLAIN_EFFECTS_H

#include "sim/report/stats/paired.h"
#include "sim/report/stats/proportion.h"
#include "sim/study/store/results.h"
#include "sim/tools/explain/counterfactual.h"

typedef struct NsShare {
    int count;
    NsInterval interval; /* of the share of the sampled actions */
} NsShare;

/* Actions in one match may share an incident, so it is matches that count as independent. The hits
 * are scaled in whole numbers, as 7.0 / 25 * 25 is more than 7. */
static inline NsShare ns_share_of(int count, int sampled, int matches)
{
    const lldiv_t hits = lldiv((long long)count * matches, sampled);
    const int fewest = (int)hits.quot;
    const int most = fewest + (hits.rem > 0);
    return (NsShare){count,
                     {ns_proportion_interval(fewest, matches, NS_USUAL_MISS_CHANCE).low,
                      ns_proportion_interval(most, matches, NS_USUAL_MISS_CHANCE).high}};
}

typedef struct NsEffect {
    NsShare prevented, caused;
    int regardless;
    NsPaired net; /* with the action, less without it */
} NsEffect;

typedef struct NsEffects {
    int arm;
    int actions, sampled, matches;
    bool lacks_hazards; /* a sampled action is on a map where no fall can kill */
    NsEffect troubles[NS_WITHHELD_COUNT][NS_TROUBLE_COUNT];
    NsPaired stalled_s[NS_WITHHELD_COUNT];
} NsEffects;

typedef struct NsEffectsSpec {
    const NsResults *results; /* with its incidents */
    const char *map_folder;
    int arm, sample_max, threads;
} NsEffectsSpec;

/* Fails as a replay does, and with NS_FAULT_GATE if a match's digest differs. */
bool ns_effects_measure(NsEffects *effects, const NsEffectsSpec *spec, NsError *error);

void ns_write_effects_text(FILE *out, const NsResults *results, const NsEffects *arms, int count);
void ns_write_effects_json(FILE *out, const NsResults *results, const NsEffects *arms, int count);

#endif

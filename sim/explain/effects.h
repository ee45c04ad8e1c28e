/* What a rule's actions prevent and cause, over a sample of them. */
#ifndef NS_EXPLAIN_EFFECTS_H
#define NS_EXPLAIN_EFFECTS_H

#include "sim/explain/counterfactual.h"
#include "sim/stats/paired.h"
#include "sim/store/results.h"

typedef struct NsShare {
    int count;
    NsInterval interval; /* of the share of the sampled actions */
} NsShare;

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

#endif

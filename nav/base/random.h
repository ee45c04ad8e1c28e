/* PCG streams, one for each purpose and owner, so that drawing more from one shifts no other. */
#ifndef NS_BASE_RANDOM_H
#define NS_BASE_RANDOM_H

#include "nav/base/hash.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct NsRandom {
    uint64_t state; /* a pcg32_oneseq */
} NsRandom;

NsRandom ns_random_seeded(uint64_t seed);
uint32_t ns_random_bits(NsRandom *random);

/* From 0 to `count` - 1, without bias. */
int ns_random_below(NsRandom *random, int count);

#ifdef __cplusplus
}
#endif

static inline NsRandom ns_random_stream(uint64_t seed, const char *purpose, int owner, int turn)
{
    const uint64_t key = (uint64_t)(uint32_t)owner << 32 | (uint32_t)turn;
    return ns_random_seeded(ns_hash_word(ns_hash_text(seed, purpose), key));
}

/* From `low` up to, but not including, `high`. */
static inline float ns_random_between(NsRandom *random, float low, float high)
{
    return low + (high - low) * ((float)(ns_random_bits(random) >> 8) / 16777216.0f);
}

static inline bool ns_random_chance(NsRandom *random, double chance)
{
    return ns_random_bits(random) < chance * 4294967296.0;
}

#endif

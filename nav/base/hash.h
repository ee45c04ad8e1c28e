/* Fingerprints and seed derivation. Stored results depend on these exact functions. */
#ifndef NS_BASE_HASH_H
#define NS_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "nav/base/vec.h"

static inline uint64_t ns_hash_word(uint64_t hash, uint64_t word)
{
    uint64_t mixed = (hash + 0x9E3779B97F4A7C15u) * 0xD1342543DE82EF95u;
    mixed = (mixed ^ (mixed >> 32) ^ word) * 0xD6E8FEB86659FD93u;
    return mixed ^ (mixed >> 29);
}

static inline uint64_t ns_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = ns_hash_word(hash, ((const uint8_t *)bytes)[i]);
    }
    return ns_hash_word(hash, size);
}

static inline uint64_t ns_hash_text(uint64_t hash, const char *text)
{
    return ns_hash_bytes(hash, text, strlen(text));
}

static inline uint64_t ns_hash_vec(uint64_t hash, NsVec3 v)
{
    uint32_t bits[3];
    memcpy(bits, &v, sizeof bits);
    return ns_hash_word(ns_hash_word(hash, (uint64_t)bits[0] << 32 | bits[1]), bits[2]);
}

#endif

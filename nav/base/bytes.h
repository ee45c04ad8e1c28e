/* Little-endian values in memory whose bounds the caller has checked. */
#ifndef NS_BASE_BYTES_H
#define NS_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

static inline uint16_t ns_load_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t ns_load_u32(const uint8_t *at)
{
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline float ns_load_float(const uint8_t *at)
{
    const uint32_t bits = ns_load_u32(at);
    float value = 0.0f;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* These return the end of what they wrote. */
static inline uint8_t *ns_store_uint(uint8_t *at, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> (8 * i));
    }
    return at + size;
}

static inline uint8_t *ns_store_float(uint8_t *at, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return ns_store_uint(at, 4, bits);
}

static inline uint8_t *ns_store_bytes(uint8_t *at, const void *bytes, size_t size)
{
    memmove(at, bytes, size);
    return at + size;
}

#endif

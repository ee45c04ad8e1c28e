/* SIMD: arithmetic on four or eight floats at once, each in a "lane". Every lane gets exactly what
 * plain float arithmetic would give it. */
#ifndef NS_BASE_LANES_H
#define NS_BASE_LANES_H

#include <stddef.h>
#include <string.h>

#if defined(__SSE2__) && !defined(NS_PORTABLE)
#include <emmintrin.h>
#define NS_LANES_SSE
#endif

#include "nav/base/vec.h"

#define NS_INLINE __attribute__((always_inline)) static inline

/* Also compiled for AVX2, which is used where the processor has it. The arithmetic is the same.
 * Clang 14 gives such a function no name that other files can call. */
#if defined(NS_LANES_SSE) && defined(__GLIBC__) && !defined(__clang__) &&                          \
    !defined(__SANITIZE_THREAD__)
#define NS_HOT __attribute__((target_clones("avx2", "default")))
#else
#define NS_HOT
#endif

enum { NS_LANES = 4 };

/* Aligned as a float is, so that any allocation can hold them. */
typedef float NsLanes __attribute__((vector_size(16), aligned(4)));
typedef int NsLaneMask __attribute__((vector_size(16))); /* what a comparison gives */

static inline NsLanes ns_lanes_all(float value)
{
    return (NsLanes){value, value, value, value};
}

static inline NsLanes ns_lanes_at(const void *floats)
{
    NsLanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

/* The last lane repeats z. */
static inline NsLanes ns_lanes_of(NsVec3 v)
{
    return (NsLanes){v.x, v.y, v.z, v.z};
}

static inline NsLanes ns_lanes_choose(NsLaneMask mask, NsLanes yes, NsLanes no)
{
    return (NsLanes)((mask & (NsLaneMask)yes) | (~mask & (NsLaneMask)no));
}

static inline NsLanes ns_lanes_abs(NsLanes a)
{
    return (NsLanes)((NsLaneMask)a & 0x7FFFFFFF);
}

#ifdef NS_LANES_SSE

static inline unsigned ns_lanes_bits(NsLaneMask mask)
{
    return (unsigned)_mm_movemask_ps((__m128)mask);
}

static inline NsLanes ns_lanes_min(NsLanes a, NsLanes b)
{
    return _mm_min_ps(a, b);
}

static inline NsLanes ns_lanes_max(NsLanes a, NsLanes b)
{
    return _mm_max_ps(a, b);
}

static inline NsLanes ns_lanes_sqrt(NsLanes a)
{
    return _mm_sqrt_ps(a);
}

#else

static inline unsigned ns_lanes_bits(NsLaneMask mask)
{
    const NsLaneMask bits = mask >> 31 & (NsLaneMask){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static inline NsLanes ns_lanes_min(NsLanes a, NsLanes b)
{
    return ns_lanes_choose(a < b, a, b);
}

static inline NsLanes ns_lanes_max(NsLanes a, NsLanes b)
{
    return ns_lanes_choose(a > b, a, b);
}

static inline NsLanes ns_lanes_sqrt(NsLanes a)
{
    return (NsLanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

#endif

static inline float ns_lanes_least(NsLanes a)
{
    a = ns_lanes_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return ns_min(a[0], a[1]);
}

static inline float ns_lanes_greatest(NsLanes a)
{
    a = ns_lanes_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return ns_max(a[0], a[1]);
}

/* Takes the lowest lane out of `bits`, which must have one. */
static inline int ns_next_lane(unsigned *bits)
{
    const int lane = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

enum { NS_EIGHT = 8 };

/* Without AVX2, compilers split arithmetic on these in two, but make comparisons a lane at a time.
 * So they are compared by subtracting, and only the sign of each lane is kept. */
typedef float NsEight __attribute__((vector_size(32), aligned(4)));
typedef int NsSigns __attribute__((vector_size(32), aligned(4)));

/* A bit for each negative lane. */
NS_INLINE unsigned ns_sign_bits(const NsSigns *signs)
{
    return ns_lanes_bits(__builtin_shufflevector(*signs, *signs, 0, 1, 2, 3)) |
           ns_lanes_bits(__builtin_shufflevector(*signs, *signs, 4, 5, 6, 7)) << NS_LANES;
}

typedef struct NsPlanes {
    NsLanes x, y, z, distance_u;
} NsPlanes;

#endif

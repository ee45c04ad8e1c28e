#include "nav/base/random.h"

#include <type_traits>

#include <pcg_random.hpp>

namespace
{

using Engine = pcg32_oneseq;
static_assert(sizeof(Engine) == sizeof(NsRandom) && std::is_trivially_copyable<Engine>::value,
              "the engine must fit the plain C struct");

template <typename Draw> uint32_t with_engine(NsRandom *random, Draw draw)
{
    Engine engine;
    memcpy(static_cast<void *>(&engine), random, sizeof engine);
    const uint32_t value = draw(engine);
    memcpy(random, &engine, sizeof engine);
    return value;
}

} // namespace

NsRandom ns_random_seeded(uint64_t seed)
{
    const Engine engine(seed);
    NsRandom random;
    memcpy(&random, &engine, sizeof engine);
    return random;
}

uint32_t ns_random_bits(NsRandom *random)
{
    return with_engine(random, [](Engine &engine) { return engine(); });
}

int ns_random_below(NsRandom *random, int count)
{
    return int(with_engine(random, [count](Engine &engine) { return engine(uint32_t(count)); }));
}

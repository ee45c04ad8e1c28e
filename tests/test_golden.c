/* Digests that every compiler and processor must give. A change to how bots behave changes some,
 * and the failure prints the new ones; a change that is only for speed changes none. */
#include <inttypes.h>

#include "tests/support/support.h"

/* Debian builds Detour to fuse multiplies with adds on Arm, which rounds differently. */
#ifdef __aarch64__
#define BY_PROCESSOR(x86, arm) (arm)
#else
#define BY_PROCESSOR(x86, arm) (x86)
#endif

#define SHOVED "props.scatter=8", "shoves.per_minute=10", "seconds=30"

static const struct {
    const char *file, *arm;
    const char *const *settings;
    uint64_t digest;
} GOLDEN[] = {
    {"maps/tower.json", "master", NS_NAMES("mode=trips", SHOVED), 0xa8c9b9e7a2b058fd},
    {"maps/tower.json", "re-check", NS_NAMES("mode=ctg", SHOVED), 0x98cb35d5f008a309},
    {"maps/tower.json", "detour-condition", NS_NAMES("mode=tdm", SHOVED), 0xb329fefd23f69f5d},
    {"maps/depot.json", "above-path", NS_NAMES("mode=dm", SHOVED), 0xa1ca5c1eee18dbc8},
    {"maps/depot.json", "ledge-walk-off", NS_NAMES("mode=jgr", SHOVED), 0x3e13ade62bf79a9b},
    {"maps/terrain.json", "master", NS_NAMES("mode=trips", "bots=8", "seconds=30"),
     0x8462d1877b5f98c3},
    {"scenarios/sunk-mesh.json", "re-check", NS_NAMES("seconds=20"), 0x5ddfe98b69bb2aea},
    {"scenarios/door-leaf-drill.json", "master", NULL, 0xed8fa0edc172c708},
    {"maps/cloister.json", "funnel-dynamic", NS_NAMES("mode=trips", "body.kind=disc", "seconds=30"),
     0x977c14da47852d83},
    {"maps/tower.json", "detour-corridor", NS_NAMES("mode=trips", "seconds=20"),
     BY_PROCESSOR(0xca01597a820715dd, 0xf15f2d40e42b4515)},
    {"maps/tower.json", "detour-crowd", NS_NAMES("mode=trips", "seconds=10"),
     BY_PROCESSOR(0xe48b8142e5b92bbf, 0xd2bc710af6901767)},
    {"maps/gates.json", "grid-chase", NS_NAMES("mode=chase", "seconds=30"), 0x28f9d2ce768d8636},
    {"maps/gates.json", "grid-round", NS_NAMES("mode=chase", "seconds=30"), 0x25fe9484bdd28228},
    {"maps/hairpin.ent", "master", NS_NAMES("seconds=40"), 0x16370c4c85e92f87},
    {"maps/oval.map", "master", NS_NAMES("seconds=40"), 0x0b103c74648d7b98},
    {"maps/arena.json", "master", NS_NAMES("seconds=60"), 0xb83d3888a661574c},
};

TEST(every_mode_and_follower_gives_its_golden_digest)
{
    int changed = 0;
    for (int i = 0; i < NS_COUNT_OF(GOLDEN); i++) {
        Bed bed;
        open_bed(&bed, GOLDEN[i].file, GOLDEN[i].arm, GOLDEN[i].settings);
        start_match(&bed, 0);
        while (step_match(&bed)) {
        }
        if (bed.play->digest != GOLDEN[i].digest) {
            print_message("# row %d, %s on %s: 0x%016" PRIx64 "\n", i + 1, GOLDEN[i].arm,
                          GOLDEN[i].file, bed.play->digest);
            changed++;
        }
        close_bed(&bed);
    }
    assert_int_equal(changed, 0);
}

RUN_TESTS(CASE(every_mode_and_follower_gives_its_golden_digest))

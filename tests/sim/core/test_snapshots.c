/* A match that is saved and put back at random ticks plays as one that never stopped. */
#include "nav/base/hash.h"
#include "sim/parts/entities/movers.h"
#include "sim/registry/plugin/plugins.h"
#include "tests/support/nav_writer.h"
#include "tests/support/plugins.h"
#include "tests/support/quake3_levels.h"
#include "tests/support/vbsp_writer.h"

#define BUSY "bots=6", "seconds=15", "props.scatter=6", "shoves.per_minute=20"

enum { SNAPSHOTS = 8 };

typedef struct Row {
    const char *file, *arm;
    const char *const *settings;
} Row;

static const Row ROWS[] = {
    {"maps/tower.json", "re-check", NS_NAMES("mode=ctg", BUSY)},
    {"maps/tower.json", "master", NS_NAMES("mode=tdm", BUSY)},
    {"maps/depot.json", "above-path", NS_NAMES("mode=dm", BUSY)},
    {"maps/depot.json", "ledge-walk-off", NS_NAMES("mode=jgr", BUSY)},
    {"maps/cloister.json", "funnel-dynamic",
     NS_NAMES("mode=trips", "body.kind=disc", "body.collide=true", BUSY)},
    {"maps/tower.json", "detour-corridor", NS_NAMES("mode=dm", BUSY)},
    {"maps/tower.json", "detour-crowd", NS_NAMES("mode=trips", BUSY)},
    {"maps/market", "godot", NS_NAMES(BUSY)},
    {"maps/gates.json", "grid-chase", NS_NAMES("mode=chase", "bots=4", "seconds=15")},
    {"maps/gates.json", "grid-cured", NS_NAMES("mode=chase", "bots=4", "seconds=15")},
    {"maps/hairpin.ent", "master", NS_NAMES("bots=3", "seconds=20")},
    {"maps/arena.json", "master", NS_NAMES("seconds=20")},
    {"scenarios/door-leaf-drill.json", "master", NULL},
    {"pool.bsp", "quake3", NS_NAMES("mode=items", "seconds=60")},
    {"mill.bsp", "quake3", NS_NAMES("mode=dm", "bots=4", "seconds=60")},
};

typedef NS_LIST(uint64_t) Hashes;

/* Of the digest, the metrics and the events of the tick just played. */
static uint64_t hash_tick(const NsPlay *play)
{
    uint64_t hash = ns_hash_bytes(play->digest, play->metrics, sizeof play->metrics);
    for (int i = 0; i < play->new_events.count; i++) {
        hash = hash_event(hash, &play->new_events.items[i]);
    }
    return hash;
}

static Hashes play_through(const NsMatchSpec *spec)
{
    Hashes hashes = {0};
    NsMatch *match = ns_match_create(spec);
    for (bool playing = true; playing;) {
        playing = ns_match_step(match);
        NS_PUSH(hashes, hash_tick(ns_match_play(match)));
    }
    ns_match_destroy(match);
    return hashes;
}

static void play_until(NsMatch *match, int end_tick, const Hashes *expected)
{
    const NsPlay *play = ns_match_play(match);
    for (int tick = play->scene.tick; tick < end_tick; tick++) {
        assert_int_equal(ns_match_step(match), tick + 1 < expected->count);
        assert_int_equal(hash_tick(play), expected->items[tick]);
    }
}

/* Snapshots are taken along one match, which is then put back to them in any order. */
static void check_match(const NsMatchSpec *spec)
{
    NsRandom random = ns_random_stream(spec->seed, "snapshots", 0, 0);
    const Hashes expected = play_through(spec);
    const int span = expected.count / SNAPSHOTS;
    NsMatch *match = ns_match_create(spec);
    NsSnapshot *snapshots[SNAPSHOTS];
    int ticks[SNAPSHOTS];
    for (int i = 0; i < SNAPSHOTS; i++) {
        ticks[i] = i * span + ns_random_below(&random, span);
        play_until(match, ticks[i], &expected);
        snapshots[i] = ns_match_save(match);
    }
    play_until(match, expected.count, &expected);
    for (int i = 0; i < SNAPSHOTS; i++) {
        const int chosen = ns_random_below(&random, SNAPSHOTS);
        const int left = expected.count - ticks[chosen];
        ns_match_restore(match, snapshots[chosen]);
        assert_int_equal(ns_match_play(match)->scene.tick, ticks[chosen]);
        play_until(match, expected.count - (i % 2 == 0 ? 0 : ns_random_below(&random, left)),
                   &expected);
    }
    for (int i = 0; i < SNAPSHOTS; i++) {
        free(snapshots[i]);
    }
    ns_match_destroy(match);
    free(expected.items);
}

static NsSettings check_row(Row row)
{
    Bed bed;
    open_bed(&bed, strchr(row.file, '/') != NULL ? row.file : scratch(row.file), row.arm,
             row.settings);
    const NsMatchSpec spec = ns_study_match(&bed.study, 0).spec;
    check_match(&spec);
    const NsSettings settings = *spec.settings;
    close_bed(&bed);
    return settings;
}

TEST(every_mode_follower_and_body_plays_on_from_a_snapshot)
{
    const int keys[] = {NS_SET_MODE, NS_SET_FOLLOWER, NS_SET_BODY_KIND};
    unsigned played[NS_COUNT_OF(keys)] = {0};
    write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
    write_q3("pool", &Q3_POOL, &Q3_POOL_MESH);
    for (int i = 0; i < NS_COUNT_OF(ROWS); i++) {
        const NsSettings settings = check_row(ROWS[i]);
        for (int key = 0; key < NS_COUNT_OF(keys); key++) {
            played[key] |= 1u << (int)settings.values[keys[key]];
        }
    }
    for (int key = 0; key < NS_COUNT_OF(keys); key++) {
        const NsSetting *setting = ns_setting_at(keys[key]);
        for (int i = 0; setting->choice(i) != NULL; i++) {
            if ((played[key] >> i & 1) == 0) {
                fail_msg("no row has the %s %s", setting->key, setting->choice(i));
            }
        }
    }
}

TEST(a_door_is_put_back_too)
{
    write_vbsp("door.bsp",
               &(VbspFile){.entities = "{'classname' 'info_player_start' 'origin' '-200 0 1'}"
                                       "{'classname' 'func_door' 'model' '*1' 'spawnflags' '1024' "
                                       "'movedir' '-90 0 0' 'speed' '60' 'wait' '0'}",
                           .brushes = {{.box = {{-4, -512, 0}, {4, -48, 128}}},
                                       {{{-4, -48, 0}, {4, 512, 108}}, .model = 1}}});
    write_nav("door.nav",
              &(NavFile){.areas = {{-400, -40, 10, 40, .east = 2}, {10, -40, 400, 40, .west = 1}}});
    Bed bed;
    open_bed(&bed, scratch("door.bsp"), "master", NS_NAMES("mode=trips", "bots=1", "seconds=20"));
    start_match(&bed, 0);
    while (ns_movers_of(bed.play)->phase == NS_MOVER_AT_REST) {
        assert_true(step_match(&bed));
    }
    const NsMatchSpec spec = ns_study_match(&bed.study, 0).spec;
    check_match(&spec);
    close_bed(&bed);
}

TEST(plugins_play_on_from_a_snapshot)
{
    NsError error = {0};
    assert_true(ns_plugins_load(plugin_path("examples/sidestep"), &error));
    assert_true(ns_plugins_load(plugin_path("examples/waypoints"), &error));
    check_row((Row){"maps/door-leaf.json", "sidestep",
                    NS_NAMES("mode=trips", "bots=8", "seconds=20", "shoves.per_minute=30")});
    check_row((Row){"maps/tower.json", "waypoints", NS_NAMES("mode=dm", BUSY)});
}

RUN_TESTS(CASE(every_mode_follower_and_body_plays_on_from_a_snapshot), CASE(a_door_is_put_back_too),
          CASE(plugins_play_on_from_a_snapshot))

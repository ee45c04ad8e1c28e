/* Runs that Debian's OpenArena server plays. */
#include <sys/stat.h>

#include "nav/formats/format.h"
#include "tests/support/quake3_writer.h"
#include "tests/support/runs.h"

static const char OA_DM1[] = OPENARENA "pak1-maps.pk3:oa_dm1";

#define GAME(mode)                                                                                 \
    "--runner", "openarena", "--set", text_of("mode=%s", mode), "--set", "bots=4", "--set",        \
        "sweep.spawns=1"
#define BRIEFLY "--set", "seconds=90", "--repeats", "1"

static void need_the_game(void)
{
    needed("/usr/lib/ioquake3/ioq3ded");
    needed("/usr/lib/openarena-server/baseoa/pak1-maps.pk3");
}

static double total(const char *db, const char *arm, const char *metric)
{
    return strtod(
        query(db, text_of("SELECT sum(value) FROM metric_list WHERE arm = '%s' AND metric = '%s'",
                          arm, metric)),
        NULL);
}

static const char *figures_of(const char *db, const char *arm)
{
    return query(db, text_of("SELECT metric, value FROM metric_list WHERE arm = '%s'", arm));
}

static NsFile unpack(NsArena *arena, const char *path)
{
    NsMapFile opened;
    NsError error;
    assert_true(ns_map_file_open(arena, path, &opened, &error));
    return opened.file;
}

TEST(a_missing_game_is_named_with_what_to_install)
{
    setenv("NAVSWEEP_OPENARENA_ROOT", scratch("nowhere"), 1);
    const Run run = run_to("none.db", "maps/door-leaf.json", "--runner", "openarena");
    unsetenv("NAVSWEEP_OPENARENA_ROOT");
    check_refused(run, "apt-get install openarena-server");
}

/* The game's bots are known to stall beside this map's lava, and to die in it. */
TEST(the_referee_finds_the_games_own_trap)
{
    need_the_game();
    const char *db =
        played("trap.db", OA_DM1, GAME("items"), "--set", "seconds=300", "--repeats", "6");
    assert_between(total(db, "game", "bot_minutes"), 115, 120);
    assert_between(total(db, "game", "stalls"), 3, 30);
    assert_between(total(db, "game", "items") / total(db, "game", "bot_minutes"), 9, 13);
    assert_between(total(db, "game", "progress_ratio") / 6, 0.4, 1);
    assert_string_equal(query(db, "SELECT count(*) >= 2 FROM event_list WHERE kind = 'stall' AND"
                                  " abs(x - 127) < 96 AND abs(y - 1468) < 96 AND abs(z) < 42"),
                        "1\n");
    assert_string_equal(
        query(db, "SELECT DISTINCT cause, kind FROM event_list WHERE blocker = 'lava'"),
        "hazard|fall_death\n");
    assert_string_equal(
        query(db, "SELECT * FROM metric_list WHERE metric IN ('kills', 'stuck', 'stranded')"), "");
    assert_contains(navsweep("report", db).out, "played by openarena");
}

TEST(in_dm_its_bots_fight)
{
    need_the_game();
    assert_between(total(played("dm.db", OA_DM1, GAME("dm"), BRIEFLY), "game", "kills"), 3, 60);
}

TEST(a_full_server_keeps_all_its_bots)
{
    need_the_game();
    const char *db = played("full.db", OA_DM1, GAME("items"), BRIEFLY, "--set", "bots=24", "--set",
                            "seconds=25");
    assert_between(total(db, "game", "bot_minutes"), 7, 24 * (25 - 2.5) / 60);
}

/* Every reachability near the trap gets a longer travel time. */
static const char *write_edited(const char *name, NsFile aas)
{
    enum {
        LUMPS = 12,
        LINK_LUMP = 9,
        LINK_BYTES = 44,
        START = 12,
        TRAVEL_TIME = 40,
        SCRAMBLED = 8
    };
    uint8_t header[LUMPS + 8 * (LINK_LUMP + 1)];
    for (size_t i = 0; i < sizeof header; i++) {
        header[i] = aas.bytes[i] ^ (uint8_t)(i < SCRAMBLED ? 0 : (i - SCRAMBLED) * 119);
    }
    int32_t lump[2];
    memcpy(lump, header + sizeof header - sizeof lump, sizeof lump);
    for (uint8_t *link = (uint8_t *)aas.bytes + lump[0]; link < aas.bytes + lump[0] + lump[1];
         link += LINK_BYTES) {
        NsVec3 start;
        memcpy(&start, link + START, sizeof start);
        link[TRAVEL_TIME + 1] += ns_within(start, ns_vec(127, 1468, 24), 200) ? 3 : 0;
    }
    return write_bytes(name, aas.bytes, aas.size);
}

/* The files have the name of another stock map, which the game must not load in their place. */
TEST(each_arm_plays_the_very_files_that_were_loaded)
{
    need_the_game();
    NsMap stock;
    load_map(&stock, OA_DM1);
    const NsFile bsp = unpack(&stock.arena, stock.geometry_path);
    const NsFile aas = unpack(&stock.arena, stock.mesh_path);
    mkdir(scratch("my + maps"), 0700);
    const char *map = write_bytes("my + maps/oa_dm2.bsp", bsp.bytes, bsp.size);
    write_bytes("my + maps/oa_dm2.aas", aas.bytes, aas.size);
    const char *same = write_bytes("same.aas", aas.bytes, aas.size);
    const char *edited = write_edited("edited.aas", aas);
    ns_map_free(&stock);
    setenv("TMPDIR", scratch("my + maps"), 1);
    const char *own =
        played("own.db", map, GAME("items"), BRIEFLY, "--try-mesh", same, "--try-mesh", edited);
    unsetenv("TMPDIR");
    assert_string_equal(figures_of(own, "game"),
                        figures_of(played("stock.db", OA_DM1, GAME("items"), BRIEFLY), "game"));
    assert_string_equal(figures_of(own, "game"), figures_of(own, "same"));
    assert_contains(navsweep("report", own).out, "same against game: 1 pair, all identical");
    assert_string_not_equal(figures_of(own, "game"), figures_of(own, "edited"));
}

/* We read this version of the format, which is Quake Live's, but the game does not. */
TEST(a_map_that_the_game_refuses_fails_at_once_with_its_words)
{
    need_the_game();
    Q3Map map = Q3_COURSE;
    map.version = 47;
    const Run run = run_to("live.db", write_q3("live", &map, &Q3_COURSE_MESH), GAME("dm"), BRIEFLY,
                           "--runner-tries", "1");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "wrote no log");
    assert_contains(run.err, "wrong version number");
}

TEST(what_the_game_cannot_play_is_refused)
{
    need_the_game();
    check_refused(run_to("no.db", OA_DM1, GAME("trips")), "the game cannot play trips");
    check_refused(run_to("no.db", OA_DM1, GAME("dm"), "--arms", "master,re-check"),
                  "differ in recheck.enabled");
    check_refused(run_to("no.db", OA_DM1, GAME("dm"), "--arms", "master,re-chek"), "did you mean");
    check_refused(run_to("no.db", OA_DM1, GAME("dm"), "--set", "props.scatter=2"),
                  "no scattered props");
    check_refused(run_to("no.db", OA_DM1, GAME("dm"), "--set", "bots=25"), "room for 24");
    check_refused(run_to("no.db", OA_DM1, GAME("dm"), "--mesh", "baked"), "need an .aas");
    check_refused(run_to("no.db", "maps/door-leaf.json", GAME("dm")), "needs a Quake III .bsp");
}

RUN_TESTS(CASE(a_missing_game_is_named_with_what_to_install),
          CASE(the_referee_finds_the_games_own_trap), CASE(in_dm_its_bots_fight),
          CASE(a_map_that_the_game_refuses_fails_at_once_with_its_words),
          CASE(a_full_server_keeps_all_its_bots),
          CASE(each_arm_plays_the_very_files_that_were_loaded),
          CASE(what_the_game_cannot_play_is_refused))

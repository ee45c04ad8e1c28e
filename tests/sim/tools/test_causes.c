/* Small maps with one fault each, of kinds that are seen in games, and the right answer to each. */
#include "tests/support/corridor.h"
#include "tests/support/runs.h"

#define HALL                                                                                       \
    "{'name': 'floor', 'min': [0, 0, -16], 'max': [1024, 512, 0]},"                                \
    "{'min': [-16, 0, 0], 'max': [0, 512, 600]}, {'min': [1024, 0, 0], 'max': [1040, 512, 600]},"  \
    "{'min': [0, -16, 0], 'max': [1024, 0, 600]}, {'min': [0, 512, 0], 'max': [1024, 528, 600]}"

#define JAMBS                                                                                      \
    ", {'name': 'jamb', 'min': [504, 0, 0], 'max': [520, 224, 600]},"                              \
    "{'name': 'jamb', 'min': [504, 288, 0], 'max': [520, 512, 600]}"

#define CROWD "'bots': 16, 'arms': ['detour-crowd'], 'set': {'body.collide': true}"
#define LONE "'bots': 1, 'arms': ['master']"

/* With a goal at each end. The east one is at this height. */
static const char *write_hall(const char *solids, int east_z, const char *more)
{
    return write_json("hall.json",
                      text_of("{'name': 'hall', 'solids': [" HALL
                              "%s], 'spawns': [{'position': [96, 256, 0]}],"
                              "'objectives': [{'type': 'goal', 'position': [96, 256, 0]},"
                              "{'type': 'goal', 'position': [900, 256, %d]}]%s}",
                              solids, east_z, more));
}

static const char *write_scenario(const char *map, const char *keys)
{
    return write_json("scenario.json", text_of("{'mode': 'trips', 'seconds': 60, 'maps': [%s],"
                                               "'sweep': {'spawns': 1, 'repeats': 2}, %s}",
                                               map, keys));
}

static const char *play(const char *map, const char *keys)
{
    return played("run.db", write_scenario(map, keys), "--force");
}

static const char *play_hall(const char *keys)
{
    return play("'hall.json'", keys);
}

static int count(const char *database, const char *where)
{
    return (int)strtol(query(database, text_of("SELECT count(*) FROM event_list WHERE %s", where)),
                       NULL, 10);
}

static const char *causes(const char *database)
{
    return query(database,
                 "SELECT DISTINCT cause FROM event_list WHERE kind = 'episode' ORDER BY 1");
}

static cJSON *explained(const char *database, const char *id)
{
    return cJSON_Parse(navsweep("explain", database, "--event",
                                text_of("%ld", strtol(id, NULL, 10)), "--format", "json")
                           .out);
}

/* What the experiments make of the first such episode. */
static const char *fault(const char *database, const char *cause)
{
    const char *id = query(
        database,
        text_of("SELECT min(event_id) FROM event_list WHERE kind = 'episode' AND cause = '%s'",
                cause));
    cJSON *root = explained(database, id);
    assert_non_null(root);
    assert_string_equal(text_at(root, "cause"), cause);
    const char *whose = cJSON_GetStringValue(ns_json_get(root, "fault"));
    whose = text_of("%s", whose != NULL ? whose : "none");
    cJSON_Delete(root);
    return whose;
}

TEST(a_body_with_little_grip_overshoots)
{
    write_json("open.json", "{'solids': [{'min': [0, 0, -16], 'max': [2048, 2048, 0]}],"
                            "'spawns': [{'position': [700, 1024, 0]}], 'objectives': ["
                            "{'type': 'goal', 'position': [900, 900, 0]},"
                            "{'type': 'goal', 'position': [1150, 950, 0]},"
                            "{'type': 'goal', 'position': [1000, 1150, 0]}]}");
    const char *database =
        play("'open.json'", "'bots': 4, 'arms': ['funnel-portal'],"
                            "'set': {'body.kind': 'disc', 'disc.acceleration_u_per_s2': 50}");
    assert_true(count(database, "kind = 'episode' AND cause = 'overshoot'") >
                count(database, "kind = 'episode' AND cause <> 'overshoot'"));
    assert_true(count(database, "kind = 'stuck' AND cause = 'overshoot'") > 0);
}

TEST(a_sealed_goal_has_no_path_and_a_wall_across_the_mesh_does)
{
    write_hall(", {'name': 'wall', 'min': [704, 0, 0], 'max': [720, 512, 600]}", 0, "");
    const char *database = play_hall(LONE);
    assert_string_equal(causes(database), "no_path\n");
    assert_int_equal(count(database, "cause = 'overshoot'"), 0);
    write_hall(", {'name': 'wall', 'min': [704, 0, 0], 'max': [720, 512, 600], 'in_mesh': false}",
               0, "");
    database = play_hall(LONE);
    assert_string_equal(causes(database), "path_through_solid\n");
    assert_string_equal(fault(database, "path_through_solid"), "path");
    assert_null(strstr(navsweep("report", database, "--full").out, "the mesh's"));
}

TEST(a_jam_is_the_crowd_s_and_a_wall_is_not)
{
    write_hall(JAMBS, 0, "");
    const char *database = play_hall(CROWD);
    assert_string_equal(causes(database), "another_bot\n");
    assert_string_equal(fault(database, "another_bot"), "crowd");
    write_hall(", {'name': 'wall', 'min': [704, 0, 0], 'max': [720, 512, 600], 'in_mesh': false}",
               0, "");
    database = play_hall(CROWD);
    assert_string_not_equal(fault(database, "path_through_solid"), "crowd");
}

TEST(a_stale_goal_is_shown_to_be_the_follower_s)
{
    const char *database = played("door.db", DOOR, "--arms", "master");
    assert_string_equal(fault(database, "stale_goal"), "follower");
}

TEST(an_unmarked_beam_is_the_mesh_s_and_a_penalty_gets_bots_round_it)
{
    write_hall(", {'min': [504, 320, 0], 'max': [520, 400, 600]}, {'min': [504, 0, 0], 'max': "
               "[520, 192, 600]},"
               "{'name': 'beam', 'min': [504, 192, 56], 'max': [520, 320, 600], 'in_mesh': false}",
               0, "");
    const char *database =
        play_hall("'bots': 4, 'arms': ['funnel-dynamic', {'name': 'penalty',"
                  "'from': 'funnel-dynamic', 'set': {'stuck.area_penalty': 1000}}]");
    assert_string_equal(causes(database), "low_ceiling\n");
    assert_string_equal(fault(database, "low_ceiling"), "mesh");
    assert_int_equal(count(database, "kind = 'arrival' AND x > 520 AND arm <> 'penalty'"), 0);
    assert_true(count(database, "kind = 'arrival' AND x > 520 AND arm = 'penalty'") >= 8);
}

TEST(a_beam_is_the_mesh_s_though_the_goal_is_several_legs_beyond_it)
{
    const char *database = played("run.db", "maps/low-beam.json", "--force", "--arms", "master",
                                  "--repeats", "1", "--set", "mode=trips", "--set", "seconds=20",
                                  "--set", "bots=1", "--set", "crouch.looks_ahead=false");
    assert_string_equal(fault(database, "low_ceiling"), "mesh");
}

TEST(a_shut_door_is_the_cause_though_the_follower_s_probes_pass_through_it)
{
    Bed bed;
    open_corridor(&bed, (Corridor){.entities = "{'classname' 'func_door_rotating' 'model' '*1' "
                                               "'origin' '0 -48 0' 'spawnflags' '256'}",
                                   {LEAF(1)}});
    close_bed(&bed);
    const char *database = play("{'file': 'corridor.bsp', 'overlay': 'ends.json'}", LONE);
    assert_string_equal(causes(database), "door\n");
    assert_string_not_equal(fault(database, "door"), "follower");
    const char *id = query(database, "SELECT min(event_id) FROM event_list WHERE kind = 'episode'");
    const Run run = navsweep("explain", database, "--event", text_of("%ld", strtol(id, NULL, 10)),
                             "--format", "json");
    assert_contains(run.out, "The line to it was blocked by");
}

TEST(a_link_that_takes_wriggling_is_a_finding_and_a_sound_doorway_is_not)
{
    assert_int_equal(navsweep("map", "check", write_hall(JAMBS, 0, ""), "--gate").status, 0);
    const char *map =
        write_hall(JAMBS ", {'name': 'sill', 'min': [504, 224, 0], 'max': [520, 288, 32]},"
                         "{'name': 'lintel', 'min': [504, 224, 84], 'max': [520, 288, 600]}",
                   0, ", 'jumps': [{'from': [468, 256, 0], 'to': [556, 256, 0]}]");
    const Run run = navsweep("map", "check", map, "--gate", "--format", "json");
    assert_int_equal(run.status, 1);
    cJSON *root = cJSON_Parse(run.out);
    const cJSON *first = cJSON_GetArrayItem(ns_json_get(root, "findings"), 0);
    assert_near(cJSON_GetArrayItem(ns_json_get(first, "position"), 0)->valuedouble, 512, 64);
    assert_contains("sill lintel", text_at(first, "blocker"));
    cJSON_Delete(root);
    assert_int_equal(
        navsweep("map", "check", map, "--baseline", write_text("known.json", run.out)).status, 0);
}

static const char *write_loft(int foot_z)
{
    return write_hall(
        ", {'name': 'loft', 'min': [768, 0, 0], 'max': [1024, 512, 320]}", 320,
        text_of(", 'ladders': [{'bottom': [768, 256, %d], 'top': [768, 256, 320], 'faces': '-x'}]",
                foot_z));
}

TEST(a_hanging_ladder_is_climbed_only_if_a_jump_reaches_it)
{
    assert_null(strstr(navsweep("map", "check", write_loft(80)).out, "out of reach"));
    assert_true(count(play_hall(LONE), "kind = 'arrival' AND z > 300") >= 4);
    assert_contains(navsweep("map", "check", write_loft(200)).out, "cause ladder out of reach");
    const char *database = play_hall(LONE);
    assert_int_equal(count(database, "z > 100"), 0);
    assert_true(count(database, "kind = 'stall' AND x > 700") > 0);
}

/* Two banks 0.8 m apart, and a link of 6.5 m between them. */
static const char *write_banks(int tile_cells)
{
    write_text("banks.obj", "v 0 0 0\nv 0 0 6\nv 10 0 6\nv 10 0 0\nf 1 2 3 4\n"
                            "v 10.8 0 0\nv 10.8 0 6\nv 21.5 0 6\nv 21.5 0 0\nf 5 6 7 8\n");
    return write_text(
        "banks.gset",
        text_of("f banks.obj\ns 0.1 0.1 2 0.6 0.9 45 8 20 12 1.3 6 6 1 0 0 -1 0 21.5 1 6 %d\n"
                "c 7.5 0 3 14 0 3 0.6 1 5 8\n",
                tile_cells));
}

TEST(a_link_beyond_the_next_tile_is_named_and_not_taken)
{
    static const char SIDES[] =
        "SELECT count(DISTINCT x > 10.4) FROM event_list WHERE kind = 'arrival'";
    static const char DETOUR[] = "'bots': 1, 'arms': ['detour-corridor']";
    for (int tile_cells = 0; tile_cells <= 72; tile_cells += 72) {
        assert_null(strstr(navsweep("map", "check", write_banks(tile_cells)).out, "next tile"));
        assert_string_equal(query(play("'banks.gset'", DETOUR), SIDES), "2\n");
    }
    const char *banks = write_banks(16);
    assert_contains(navsweep("map", "check", banks).out, "cause it ends beyond the next tile");
    assert_string_equal(query(play("'banks.gset'", DETOUR), SIDES), "1\n");
    check_success(navsweep("map", "bake", banks, "-o", scratch("banks.bin")));
    assert_contains(navsweep("map", "check", scratch("banks.bin")).out,
                    "cause it ends beyond the next tile");
}

/* An entity of a .map with one box for its brush, across the hall from `west` to `east`. */
static const char *write_overlay(const char *keys, int west, int east, const char *more)
{
    return write_json("overlay.map", text_of("{\n'classname' 'worldspawn'\n}\n{\n%s\n{\n"
                                             "( 0 0 128 ) ( 0 9 128 ) ( 9 0 128 ) a 0 0 0 1 1\n( 0 "
                                             "0 0 ) ( 9 0 0 ) ( 0 9 0 ) a 0 0 0 1 1\n"
                                             "( 0 0 0 ) ( 0 0 9 ) ( 9 0 0 ) a 0 0 0 1 1\n( 0 512 0 "
                                             ") ( 9 512 0 ) ( 0 512 9 ) a 0 0 0 1 1\n"
                                             "( %d 0 0 ) ( %d 9 0 ) ( %d 0 9 ) a 0 0 0 1 1\n( %d 0 "
                                             "0 ) ( %d 0 9 ) ( %d 9 0 ) a 0 0 0 1 1\n}\n}\n%s",
                                             keys, west, west, west, east, east, east, more));
}

#define OVERLAID "{'file': 'hall.json', 'overlay': 'overlay.map'}"

TEST(a_pad_that_throws_bots_back_is_named_by_spots_and_hunt)
{
    write_hall("", 0, "");
    write_overlay(
        "'classname' 'trigger_push'\n'target' 'apex'", 640, 704,
        "{\n'classname' 'target_position'\n'targetname' 'apex'\n'origin' '500 256 200'\n}\n");
    assert_contains(navsweep("spots", play(OVERLAID, LONE)).out, "trigger_push *2 (jump_pad)");
    assert_contains(
        navsweep("hunt", scratch("scenario.json"), "--tries", "300", "-o", scratch("hunt")).out,
        "no_progress, trigger_push *2 (jump_pad)");
}

TEST(a_door_that_nothing_fires_stays_shut_and_is_named)
{
    const char *map = write_hall("", 0, "");
    const char *overlay =
        write_overlay("'classname' 'func_door'\n'targetname' 'gate'\n'angle' '-1'", 504, 520, "");
    assert_contains(navsweep("map", "check", map, "--overlay", overlay).out, "nothing opens it");
    const char *database = play(OVERLAID, LONE);
    assert_int_equal(count(database, "x > 520"), 0);
    assert_true(count(database, "kind = 'episode' AND blocker LIKE 'func_door%'") > 0);
}

TEST(spots_lists_a_drowning)
{
    write_hall("", 0, "");
    const char *database = play_hall(LONE);
    query(database, "UPDATE events SET kind = 'death', cause = 'drowned', blocker = 'pool' "
                    "WHERE event_id = (SELECT min(event_id) FROM events)");
    assert_contains(navsweep("spots", database).out,
                    "pool (drowned), for 1 of 1 bot; episodes with death 1");
}

TEST(a_stall_is_judged_against_its_blocker_though_the_bot_is_slow_to_get_there)
{
    write_hall(", {'name': 'wall', 'min': [150, 0, 0], 'max': [160, 512, 600], 'in_mesh': false}",
               0, "");
    const char *database =
        play_hall(LONE ", 'set': {'sv_accelerate': 1, 'sv_friction': 1, 'sv_stopspeed': 140}");
    cJSON *root = explained(
        database, query(database, "SELECT min(event_id) FROM event_list WHERE kind = 'stall'"));
    assert_string_equal(text_at(root, "cause"), "path_through_solid");
    assert_string_equal(text_at(root, "fault"), "path");
    cJSON_Delete(root);
}

TEST(a_long_stall_at_a_real_door_is_not_the_follower_s)
{
    NsArena arena = {0};
    const char *map =
        ns_arena_keep(&arena, realpath(sample("wet-and-doors/MkZk_WH_Poolparty_v4.bsp"), NULL));
    const char *database = played(
        "pool.db",
        write_json("pool.json",
                   text_of("{'maps': [{'file': '%s', 'seed': 'MkZk_WH_Poolparty_v4'}]}", map)),
        "--arms", "master", "--repeats", "1", "--set", "mode=trips", "--set", "bots=4", "--set",
        "seconds=120");
    ns_arena_free(&arena);
    const char *ids = query(database, "SELECT event_id FROM event_list WHERE kind = 'stall' AND "
                                      "value > 30 AND cause = 'water'");
    assert_string_not_equal(ids, "");
    for (const char *id = ids; *id != '\0'; id = strchr(id, '\n') + 1) {
        cJSON *root = explained(database, id);
        assert_true(cJSON_IsNull(ns_json_get(root, "fault")));
        assert_string_not_equal(text_at(root, "cause"), "other");
        cJSON_Delete(root);
    }
}

TEST(a_bot_that_arrives_and_is_sent_back_has_that_for_its_cause)
{
    write_banks(16);
    const char *database =
        play("{'file': 'banks.gset', 'seed': 'banks'}",
             "'bots': 1, 'arms': ['detour-corridor'], 'set': {'body.kind': 'walker'}");
    assert_string_equal(causes(database), "turned_back\n");
    assert_int_equal(count(database, "cause IN ('other', 'unblocked')"), 0);
}

RUN_TESTS(CASE(a_stall_is_judged_against_its_blocker_though_the_bot_is_slow_to_get_there),
          CASE(a_long_stall_at_a_real_door_is_not_the_follower_s),
          CASE(a_bot_that_arrives_and_is_sent_back_has_that_for_its_cause),
          CASE(a_body_with_little_grip_overshoots),
          CASE(a_sealed_goal_has_no_path_and_a_wall_across_the_mesh_does),
          CASE(a_jam_is_the_crowd_s_and_a_wall_is_not),
          CASE(a_stale_goal_is_shown_to_be_the_follower_s),
          CASE(an_unmarked_beam_is_the_mesh_s_and_a_penalty_gets_bots_round_it),
          CASE(a_beam_is_the_mesh_s_though_the_goal_is_several_legs_beyond_it),
          CASE(a_shut_door_is_the_cause_though_the_follower_s_probes_pass_through_it),
          CASE(a_link_that_takes_wriggling_is_a_finding_and_a_sound_doorway_is_not),
          CASE(a_hanging_ladder_is_climbed_only_if_a_jump_reaches_it),
          CASE(a_link_beyond_the_next_tile_is_named_and_not_taken),
          CASE(a_pad_that_throws_bots_back_is_named_by_spots_and_hunt),
          CASE(a_door_that_nothing_fires_stays_shut_and_is_named), CASE(spots_lists_a_drowning))

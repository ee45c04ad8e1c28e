/* Console variables as settings, and the .cfg files that hold them. */
#include "sim/core/adjustments.h"
#include "sim/core/settings/values.h"
#include "sim/study/server_cfg.h"
#include "tests/support/runs.h"

static NsSettings settings;
static const char *warning;

/* Returns the error, or "". */
static const char *read_cfg(const char *text)
{
    NsArena arena = {0};
    NsTextList warnings = {0};
    NsError error = {0};
    settings = ns_settings_default();
    ns_server_cfg_read(write_bytes("server.cfg", text, strlen(text)), NS_SCOPE_SCENARIO, &settings,
                       NULL, &warnings, &arena, &error);
    warning = text_of("%s", warnings.count > 0 ? warnings.items[0] : "");
    free(warnings.items);
    ns_arena_free(&arena);
    return text_of("%s", error.message);
}

static double value_of(const char *key)
{
    int index = 0;
    while (strcmp(ns_setting_at(index)->key, key) != 0) {
        index++;
    }
    return settings.values[index];
}

TEST(a_cfg_is_read_as_the_game_reads_it)
{
    write_bytes("bots.cfg", "nb_allow_avoiding 0\nsv_friction 9", 33);
    write_bytes("empty.cfg", "", 0);
    assert_string_equal(read_cfg("\xef\xbb\xbf// sv_gravity 1\r\n"
                                 "hostname \"a; sv_gravity 2 // b\"\r\n"
                                 "exec bots; exec \"empty.cfg\"; exec banned_user.cfg\r\n"
                                 "\tSV_Friction  \"5\"// later wins\r\n"
                                 "sm_cvar nb_saccade_speed 500;nb_head_aim_settle_duration 0.5f\r\n"
                                 "sv_stopspeed\r\nneo_bot_quota 10; sv_maxspeed 320; sv_cheats 1"),
                        "");
    assert_near(value_of("physics.gravity_u_per_s2"), NS_AS_IN_PROFILE, 0);
    assert_near(value_of("physics.stop_speed_u_per_s"), NS_AS_IN_PROFILE, 0);
    assert_near(value_of("avoid.enabled"), 0, 0);
    assert_near(value_of("physics.friction_per_s"), 5, 0);
    assert_near(value_of("view.turn_degrees_per_s"), 500, 0);
    assert_near(value_of("view.settle_s"), 0.5, 0);
    assert_contains(warning, "no effect here: banned_user.cfg (not found), neo_bot_quota.");
}

TEST(a_bad_cfg_is_refused_with_its_place)
{
    assert_contains(read_cfg("\nsv_gravity heavy"), "server.cfg: line 2: sv_gravity: expected a");
    assert_contains(read_cfg("sv_gravity 1"), "line 1: sv_gravity: 1 is out of range");
    assert_contains(read_cfg("exec server; exec server"), "do they execute each other?");
}

TEST(a_change_to_movement_that_is_not_modelled_is_refused)
{
    assert_contains(read_cfg("\nsv_maxspeed 100"),
                    "server.cfg: line 2: sv_maxspeed changes how bots move, and is not modelled");
    assert_contains(read_cfg("neo_bot_path_penalty_water 3"), "is not modelled");
    assert_string_equal(read_cfg("sv_maxspeed 320.0; nb_player_move 1; sv_maxrate 0"), "");
    assert_string_equal(warning, "");
}

TEST(only_a_word_leaves_a_figure_to_the_profile)
{
    assert_contains(read_cfg("sv_gravity -1"), "sv_gravity: -1 is out of range");
    assert_string_equal(read_cfg("sv_gravity 600; sv_gravity profile"), "");
    assert_near(value_of("physics.gravity_u_per_s2"), NS_AS_IN_PROFILE, 0);
    cJSON *schema = cJSON_Parse(navsweep("schema").out);
    const cJSON *entry = schema;
    for (const char *const *key =
             NS_NAMES("properties", "set", "properties", "physics.gravity_u_per_s2", "oneOf");
         *key != NULL; key++) {
        entry = ns_json_get(entry, *key);
    }
    assert_string_equal(text_at(cJSON_GetArrayItem(entry, 0), "const"), "profile");
    cJSON_Delete(schema);
    const char *database = scratch("resumed.db");
    check_success(
        navsweep("run", "maps/pipe.json", "--set", "seconds=1", "--repeats", "1", "-o", database));
    assert_contains(navsweep("run", "maps/pipe.json", "--set", "seconds=1", "--repeats", "1", "-o",
                             database, "--set", "sv_gravity=600")
                        .err,
                    "physics.gravity_u_per_s2 = \"profile\", and this run has 600");
}

TEST(no_text_upsets_the_reader)
{
    static const char *const PIECES[] = {"\"", ";",    "//",      " ",  "\n",         "\r",
                                         "f",  "exec", "sm_cvar", "60", "sv_gravity", "nb_"};
    NsRandom random = ns_random_seeded(1);
    for (int i = 0; i < 300; i++) {
        const char *text = "";
        for (int k = 0; k < 12; k++) {
            text = text_of("%s%s", text, PIECES[ns_random_below(&random, NS_COUNT_OF(PIECES))]);
        }
        const char *message = read_cfg(text);
        assert_true(message[0] == '\0' || strstr(message, "server.cfg: line ") != NULL);
    }
}

TEST(each_variable_names_a_setting_and_back)
{
    int count = 0;
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        const char *variable = ns_variable_of_key(ns_setting_at(i)->key);
        if (variable != NULL) {
            assert_string_equal(ns_key_of_variable(variable), ns_setting_at(i)->key);
            count++;
        }
    }
    assert_int_equal(count, 34);
}

TEST(figures_of_the_profile_are_changed_for_the_right_bots)
{
    Bed bed;
    open_bed(&bed, "maps/tower.json", "master",
             NS_NAMES("mode=dm", "sv_gravity=600", "nb_update_frequency=0.2",
                      "neo_bot_path_penalty_exposure_pistol=77"));
    start_match(&bed, 0);
    int pistols = 0;
    for (int i = 0; i < bed.play->bot_count; i++) {
        const NsProfile *profile = &bed.play->bots[i].profile;
        assert_near(profile->gravity_u_per_s2, 600, 0);
        assert_int_equal(profile->weapon.exposure_cost == 77,
                         profile->weapon.kind == NS_WEAPON_PISTOL);
        pistols += profile->weapon.kind == NS_WEAPON_PISTOL;
    }
    assert_between(pistols, 1, 29);
    assert_int_equal(bed.play->profile->think_ticks, 14);
    close_bed(&bed);
}

TEST(arms_take_their_own_cfg_and_the_run_keeps_only_the_values)
{
    write_bytes("same.cfg", "sv_gravity 800\nnb_debug all", 27);
    const char *changed = write_bytes("new.cfg", "sv_friction 8", 13);
    char *map = realpath("maps/tower.json", NULL);
    const char *study = write_json(
        "s.json", text_of("{'maps': ['%s'], 'mode': 'trips', 'bots': 2, 'seconds': 10,"
                          " 'sweep': {'spawns': 1, 'repeats': 1}, 'arms': ['master',"
                          " {'name': 'same', 'cfg': 'same.cfg'}, {'name': 'new', 'cfg': 'new.cfg'},"
                          " {'name': 'set', 'set': {'sv_friction': 8}}]}",
                          map));
    free(map);
    const Run run = navsweep("run", study, "-o", scratch("a.db"));
    assert_contains(run.out, "nb_debug");
    assert_string_equal(query(scratch("a.db"), "SELECT group_concat(arm) FROM (SELECT * FROM"
                                               " match_list ORDER BY match_id) GROUP BY digest"
                                               " ORDER BY 1"),
                        "master,same\nnew,set\n");
    assert_int_equal(remove(changed), 0);
    assert_int_equal(navsweep("replay", scratch("a.db"), "--match", "3").status, 0);
}

TEST(an_arm_cannot_change_exposure_on_a_mesh_that_has_none)
{
    write_json("yard.json", "{'solids': [{'min': [0, 0, -16], 'max': [512, 512, 0]}]}");
    for (int cost = 7; cost <= 8; cost++) {
        const char *study = write_json(
            "s.json", text_of("{'maps': ['yard.json'], 'mode': 'trips', 'bots': 1, 'seconds': 2,"
                              " 'sweep': {'spawns': 1, 'repeats': 1},"
                              " 'arms': [{'name': 'old', 'set': {'exposure.rifle_cost': 7}},"
                              " {'name': 'new', 'set': {'exposure.rifle_cost': %d}}]}",
                              cost));
        const Run run = navsweep("run", study, "-o", scratch("b.db"), "--force");
        assert_int_equal(run.status, cost == 7 ? 0 : 2);
        assert_int_equal(strstr(run.err, "exposure costs have no effect") != NULL, cost == 8);
    }
}

static Run run_arm(const char *shared, const char *arm)
{
    char *map = realpath("maps/pipe.json", NULL);
    const char *study =
        write_json("arm.json", text_of("{'maps': ['%s'], 'mode': 'trips', 'bots': 1, 'seconds': 1,"
                                       " 'set': {%s}, 'arms': [{'name': 'new', %s}]}",
                                       map, shared, arm));
    free(map);
    return navsweep("run", study, "-o", scratch("arm.db"), "--force");
}

TEST(an_arm_may_repeat_a_shared_variable_but_not_set_an_idle_one)
{
    write_bytes("think.cfg", "nb_update_frequency 0.2", 23);
    assert_int_equal(run_arm("'nb_update_frequency': 0.2", "'cfg': 'think.cfg'").status, 0);
    assert_contains(run_arm("", "'cfg': 'think.cfg'").err, "set it for the whole scenario");
    assert_contains(run_arm("", "'from': 'detour-corridor', 'set': {'nb_saccade_speed': 99}").err,
                    "no effect on this arm's follower");
    assert_contains(
        run_arm("", "'from': 'funnel-dynamic', 'set': {'body.kind': 'disc', 'sv_friction': 9}").err,
        "no effect on this arm's body");
    assert_int_equal(run_arm("", "'from': 'detour-corridor', 'set': {'sv_friction': 9}").status, 0);
}

static Run run_pair(const char *old, const char *new)
{
    write_text("old.cfg", old);
    write_text("new.cfg", new);
    char *map = realpath("maps/pipe.json", NULL);
    const char *study = write_json(
        "pair.json",
        text_of("{'maps': ['%s'], 'mode': 'trips', 'bots': 1, 'seconds': 1, 'arms':"
                " [{'name': 'old', 'cfg': 'old.cfg'}, {'name': 'new', 'cfg': 'new.cfg'}]}",
                map));
    free(map);
    return navsweep("run", study, "-o", scratch("pair.db"), "--force");
}

TEST(arms_that_differ_only_in_what_is_not_modelled_are_refused)
{
    check_refused(run_pair("nb_odd 1", "nb_odd 2"), "their cfg files differ in nb_odd");
    check_refused(run_pair("neo_bot_odd 1; sv_friction 6", "sv_friction 6"), "in neo_bot_odd");
    check_refused(run_pair("sv_friction 6", "sv_friction 6; exec absent"), "absent (not found)");
    check_success(run_pair("nb_odd 1; nb_even 3", "nb_even 2; NB_ODD 1; nb_even 3"));
    check_success(run_pair("hostname a", "hostname b; nb_debug all"));
    check_success(run_pair("nb_odd 1", "nb_odd 2; sv_friction 6"));
}

RUN_TESTS(CASE(arms_that_differ_only_in_what_is_not_modelled_are_refused),
          CASE(an_arm_may_repeat_a_shared_variable_but_not_set_an_idle_one),
          CASE(an_arm_cannot_change_exposure_on_a_mesh_that_has_none),
          CASE(a_cfg_is_read_as_the_game_reads_it), CASE(a_bad_cfg_is_refused_with_its_place),
          CASE(a_change_to_movement_that_is_not_modelled_is_refused),
          CASE(only_a_word_leaves_a_figure_to_the_profile), CASE(no_text_upsets_the_reader),
          CASE(each_variable_names_a_setting_and_back),
          CASE(figures_of_the_profile_are_changed_for_the_right_bots),
          CASE(arms_take_their_own_cfg_and_the_run_keeps_only_the_values))

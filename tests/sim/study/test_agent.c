/* An agent given in metres, partial profiles, and what is played on an engine's level. */
#include "sim/core/settings/core.h"
#include "tests/support/godot.h"
#include "tests/support/runs.h"

#define BRIEFLY "--seconds", "20", "--repeats", "1", "-q"

static const char *slab(double x0, double y0, double x1, double y1)
{
    return text_of("v %g %g 0\nv %g %g 10\nv %g %g 10\nv %g %g 0\nf -4 -3 -2 -1\n", x0, y0, x0, y0,
                   x1, y1, x1, y1);
}

/* Two floors, 10 m square. The second is `rise_m` higher and `run_m` further on. */
static const char *terraces(const char *name, double run_m, double rise_m)
{
    return write_text(name, text_of("%s%s%s", slab(0, 0, 10, 0), slab(10, 0, 10 + run_m, rise_m),
                                    slab(10 + run_m, rise_m, 20 + run_m, rise_m)));
}

static const char *level(void)
{
    return terraces("level.obj", 4, 2);
}

static NsScenario loaded(const char *path, NsOverrides overrides)
{
    NsScenario scenario;
    NsError error;
    if (!ns_scenario_load(&scenario, path, &overrides, &error)) {
        fail_msg("%s", error.message);
    }
    return scenario;
}

static NsGame game_of(const char *path, NsOverrides overrides)
{
    NsScenario scenario = loaded(path, overrides);
    const NsGame game = scenario.game;
    ns_scenario_free(&scenario);
    return game;
}

static NsProfile profile_of(const char *agent)
{
    return game_of(level(), (NsOverrides){.agent = NS_NAMES(agent)}).classes[0];
}

TEST(figures_are_in_metres_and_others_follow)
{
    const NsProfile own = profile_of("radius=0.4, height=1.5,step=0.25,speed=5,slope=60,jump=0.5,"
                                     "acceleration=20");
    assert_near(own.agent.half_width_u, 12.8, 1e-4);
    assert_near(own.agent.height_u, 48, 1e-4);
    assert_near(own.agent.crouch_height_u, 48, 1e-4);
    assert_near(own.eye_u, 57 * 0.75, 1e-4);
    assert_near(own.agent.step_u, 8, 1e-4);
    assert_near(own.agent.ground_normal_z_min, 0.5, 2e-4);
    assert_near(own.run_u_per_s, 160, 1e-4);
    assert_near(own.acceleration_per_s * own.normal_u_per_s, 20 * 32, 1e-2);
    assert_near(own.agent.max_jump_u, 16, 1e-4);
    assert_between(own.jump_u_per_s * own.jump_u_per_s / (2 * own.gravity_u_per_s2), 17, 19);

    assert_near(profile_of("speed=2").agent.half_width_u, 19.2, 1e-4);
    assert_near(profile_of("height=0.5").agent.step_u, 8, 1e-4);
    assert_true(profile_of("step=1.5,jump=0").agent.max_jump_u > 48);
}

/* Whether trips end on both floors. All of them must arrive. */
static bool joins_floors(const char *map, const char *agent)
{
    const char *results = played("floors.db", map, "--agent", agent, "--arms", "detour-corridor",
                                 "--seconds", "90", "--bots", "1", "--repeats", "1", "--force");
    assert_string_equal(query(results, "SELECT DISTINCT kind FROM events WHERE kind IN "
                                       "('arrival', 'timeout', 'stall', 'fall_death')"),
                        "arrival\n");
    return strcmp(query(results, "SELECT min(x) < 9 AND max(x) > 13 FROM events"), "1\n") == 0;
}

TEST(agents_of_every_size_walk_a_steep_ramp)
{
    const char *ramp = terraces("ramp.obj", 3, 2.8);
    for (const char *const *agent =
             NS_NAMES("radius=0.5,height=1.5,step=0.25", "radius=0.1,height=0.3,speed=0.5",
                      "radius=2,height=6,step=1.2,speed=6", "radius=2,step=0,jump=0");
         *agent != NULL; agent++) {
        assert_true(joins_floors(ramp, *agent));
    }
    assert_false(joins_floors(ramp, "slope=40"));
}

TEST(the_step_decides_which_kerb_is_crossed)
{
    const char *kerb = terraces("kerb.obj", 0, 0.24);
    assert_true(joins_floors(kerb, "radius=0.2,step=0.25"));
    assert_false(joins_floors(kerb, "radius=0.2,step=0.15"));
}

static const char *mesh_of(const char *const *options)
{
    const Run run = navsweep("map", "bake", level(), "--format", "obj", options[0], options[1],
                             options[2], options[3]);
    check_success(run);
    return run.out;
}

TEST(cells_follow_the_agent_unless_they_are_chosen)
{
    const char *whole = write_text("whole.json", read_text("profiles/recast.json"));
    /* The mesh keeps a cell and the radius from the floor's edge. */
    assert_contains(mesh_of(NS_NAMES("--agent", "radius=0.2", NULL, NULL)), "\nv 0.3");
    assert_contains(mesh_of(NS_NAMES("--agent", "radius=0.2", "--set", "bake.cell=0.25")),
                    "\nv 0.5");
    assert_contains(mesh_of(NS_NAMES("--profile", whole, NULL, NULL)), "\nv 0.9");
}

TEST(bad_figures_are_refused_in_metres)
{
    static const char *const CASES[][2] = {
        {"radius=40", "--agent radius=40: expected a number from 0.1 to 2, in m"},
        {"speed=nan", "from 0.5 to 20, in m/s"},
        {"step=0,3", "--agent 3: expected KEY=NUMBER"},
        {"height=", "--agent height=: expected a number"},
        {"raduis=1", "did you mean \"radius\""},
        {"height=0.5,step=0.6", "its step, 0.6 m, must be less than its height, 0.5 m"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refused(navsweep("map", "info", level(), "--agent", CASES[i][0]), CASES[i][1]);
    }
    const char *grid = write_text("grid.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    check_refused(navsweep("map", "info", grid, "--agent", "speed=4"), "a grid is in cells");
    check_refused(navsweep("hunt", "maps/tower.json", "--agent", "speed=4"),
                  "it is in metres, and this game's profile is not");
    check_refused(
        navsweep("run", write_json("bad.json", "{'maps': ['level.obj'], 'agent': {'step': '1'}}")),
        "bad.json: agent.step: expected a number from 0 to 1.5, in m");
}

TEST(the_agent_stays_with_the_run)
{
    const char *agent = "radius=0.3,step=0.25,speed=5";
    const char *results = played("kept.db", level(), "--agent", agent, BRIEFLY);
    assert_contains(navsweep("report", results).out,
                    "The agent: radius 0.3 m, height 2 m, step 0.25 m, slope 45 degrees, speed 5");
    check_success(navsweep("replay", results, "--match", "2"));
    check_success(run_to("kept.db", level(), "--agent", agent, BRIEFLY));
    check_refused(run_to("kept.db", level(), "--agent", "radius=0.4,step=0.25,speed=5", BRIEFLY),
                  "cannot be resumed");
    assert_contains(navsweep("map", "info", level(), "--agent", agent).err, agent);

    const char *study = scratch("study.json");
    check_success(navsweep("init", level(), "--agent", agent, "--seconds", "20", "--repeats", "1",
                           "-o", study));
    const char *digests = "SELECT digest FROM match_list ORDER BY digest";
    assert_true(strlen(query(results, digests)) > 32);
    assert_string_equal(query(played("again.db", study), digests), query(results, digests));
    const NsProfile both = game_of(study, (NsOverrides){.agent = NS_NAMES("speed=1")}).classes[0];
    assert_near(both.agent.half_width_u, 9.6, 1e-4);
    assert_near(both.normal_u_per_s, 32, 1e-4);
}

static const char *godot_mesh(const char *name, const char *sizes)
{
    return write_text(name, text_of("[gd_resource type=\"NavigationMesh\" format=3]\n\n[resource]\n"
                                    "vertices = PackedVector3Array(0, 0, 0, 9, 0, 0, 9, 0, 9)\n"
                                    "polygons = [PackedInt32Array(0, 1, 2)]\n%s\n",
                                    sizes));
}

TEST(a_level_has_its_own_agent_unless_another_is_given)
{
    const char *slim = godot_mesh("slim.tres", "agent_radius = 0.3\nagent_max_climb = 0.5");
    const NsAgent own = game_of(slim, (NsOverrides){0}).classes[0].agent;
    assert_near(own.half_width_u, 9.6, 1e-4);
    assert_near(own.height_u, 48, 1e-4);
    assert_near(own.step_u, 16, 1e-4);
    const NsAgent low =
        game_of(slim, (NsOverrides){.agent = NS_NAMES("height=0.4")}).classes[0].agent;
    assert_near(low.half_width_u, 9.6, 1e-4);
    assert_near(low.step_u, 6.4, 1e-4);
    assert_near(game_of(slim, (NsOverrides){.profile = "recast"}).classes[0].agent.half_width_u,
                19.2, 1e-4);
    const char *heavy = write_json("heavy.json", "{'physics': {'mass_kg': 99}}");
    assert_near(game_of(slim, (NsOverrides){.profile = heavy}).classes[0].agent.half_width_u, 9.6,
                1e-4);

    const char *point = godot_mesh("point.tres", "agent_radius = 0.0\nagent_max_climb = 0.5");
    assert_contains(run_to("point.db", point, BRIEFLY).out,
                    "a radius of 0 m, which is played as 0.1");
    const char *both = write_json("both.json", "{'maps': ['slim.tres', 'point.tres']}");
    check_refused(navsweep("run", both),
                  "its agent has a radius of 0.1 m, but that of maps[0] has 0.3");
    assert_near(
        game_of(both, (NsOverrides){.agent = NS_NAMES("radius=0.25")}).classes[0].agent.step_u, 16,
        1e-4);
}

static double path_distance_m(const char *path, NsOverrides overrides)
{
    NsScenario scenario = loaded(path, overrides);
    const double value = ns_settings_of(&scenario.settings, &NS_FOLLOWER_GODOT.module)[0];
    ns_scenario_free(&scenario);
    return value;
}

TEST(a_scenes_agent_gives_its_path_distance)
{
    const char *plain = write_scene("plain.tscn", FLOOR);
    const char *close = write_scene(
        "close.tscn", FLOOR NODE("Guard", "CharacterBody3D", ".") NODE(
                          "Agent", "NavigationAgent3D", "Guard") "path_desired_distance = 0.25\n");
    assert_near(path_distance_m(plain, (NsOverrides){0}), 1, 0);
    assert_near(path_distance_m(close, (NsOverrides){0}), 0.25, 0);
    const NsOverrides chosen = {.assignments = NS_NAMES("godot.path_desired_distance_m=2")};
    assert_near(path_distance_m(close, chosen), 2, 0);
    check_success(navsweep("run", close, BRIEFLY, "--arms", "detour-corridor,detour-crowd", "-o",
                           scratch("close.db")));
}

static NsGame changed(const char *map, const char *json)
{
    return game_of(map, (NsOverrides){.profile = write_json("changes.json", json)});
}

TEST(a_profile_gives_only_what_differs)
{
    NsGame neo;
    ns_game_built_in(&neo, "neo");
    const NsGame heavy = changed(level(), "{'physics': {'mass_kg': 99}}");
    assert_near(heavy.classes[0].mass_kg, 99, 0);
    assert_near(heavy.classes[0].agent.unit_u, 32, 0);

    write_json("base.json", "{'from': 'neo', 'classes': [{'name': 'Recon', 'health': 7}]}");
    const NsGame chained = changed(level(), "{'from': 'base.json', 'weapons': [{}, {'clip': 3}]}");
    assert_int_equal(chained.class_count, neo.class_count);
    assert_int_equal(chained.weapon_count, neo.weapon_count);
    assert_near(chained.classes[0].health, neo.classes[0].health, 0);
    assert_near(chained.classes[1].health, 7, 0);
    assert_int_equal(chained.weapons[1].clip, 3);
    assert_true(chained.classes[0].source_movement);

    const NsGame renamed = changed(level(), "{'classes': [{'name': 'Zombie', 'health': 5}]}");
    assert_int_equal(renamed.class_count, 1);
    assert_near(renamed.classes[0].health, 5, 0);

    /* A whole one takes nothing from the map's. */
    assert_false(changed("maps/tower.json", "{'from': 'recast'}").classes[0].source_movement);
    const char *whole = write_text("whole.json", read_text("profiles/recast.json"));
    assert_false(
        game_of("maps/tower.json", (NsOverrides){.profile = whole}).classes[0].source_movement);

    const char *inline_one = write_json(
        "inline.json", "{'maps': ['level.obj'], 'profile': {'physics': {'mass_kg': 12}}}");
    assert_near(game_of(inline_one, (NsOverrides){0}).classes[0].mass_kg, 12, 0);
}

TEST(bad_changes_are_refused)
{
    static const char *const CASES[][2] = {
        {"{'from': 'other.json'}", "a profile cannot start from itself"},
        {"{'from': 'recats'}", "changes.json: from: unknown profile \"recats\""},
        {"{'from': 'neo', 'classes': [{'name': 'Recn'}]}", "did you mean \"Recon\""},
        {"{'from': 'neo', 'classes': [{'name': 'Recon', 'health': 0}]}", "classes[0].health"},
        {"{'classes': [{'name': 'Agent'}, {'name': 'Agent'}]}", "this name is given twice"},
        {"{'physics': {'step': 3}}", "physics.step: unknown key"}};
    write_json("other.json", "{'from': './changes.json'}");
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        check_refused(
            navsweep("map", "info", level(), "--profile", write_json("changes.json", CASES[i][0])),
            CASES[i][1]);
    }
}

/* "MODE BOTS ARM=FOLLOWER/BODY ..." */
static const char *play_of(const char *path, NsOverrides overrides)
{
    NsScenario scenario = loaded(path, overrides);
    const char *text = text_of("%s %g", ns_mode_of(&scenario.settings)->module.name,
                               scenario.settings.values[NS_SET_BOTS]);
    for (int i = 0; i < scenario.arms.count; i++) {
        const NsSettings *own = &scenario.arms.items[i].settings;
        text = text_of("%s %s/%s", text,
                       ns_follower_at((int)own->values[NS_SET_FOLLOWER])->module.name,
                       ns_body_kind_of(own)->module.name);
    }
    ns_scenario_free(&scenario);
    return text;
}

TEST(a_level_is_played_by_an_engines_bots_unless_others_are_asked_for)
{
#define ENGINES "detour-corridor/cylinder godot/cylinder"
#define MASTERS "master/walker master/walker master/walker"
    const char *const *trips = NS_NAMES("mode=trips");
    const char *const *agent = NS_NAMES("speed=4");
    const struct {
        NsOverrides overrides;
        const char *play;
    } cases[] = {
        {{0}, "trips 4 " ENGINES},
        {{.arms = "detour-corridor,godot,detour-crowd"},
         "trips 4 " ENGINES " detour-crowd/cylinder"},
        {{.arms = "reseeded"}, "trips 4 detour-corridor/cylinder"},
        {{.edits = NS_NAMES("block:1"), .is_for_gate = true},
         "trips 1 detour-corridor/cylinder detour-corridor/cylinder"},
        {{.assignments = trips, .agent = agent}, "trips 4 " ENGINES},
        {{.assignments = trips, .arms = "detour-corridor,godot"}, "trips 4 " ENGINES},
        {{.arms = "master", .agent = agent}, "trips 4 master/walker"},
        {{.assignments = NS_NAMES("mode=dm"), .agent = agent}, "dm 30 " MASTERS},
        {{.assignments = trips}, "trips 4 " ENGINES},
        {{.assignments = trips, .arms = "detour-crowd"}, "trips 4 detour-crowd/cylinder"},
        {{.arms = "re-check,detour-corridor"}, "ctg 30 master/walker detour-corridor/walker"},
        {{.assignments = NS_NAMES("recheck.guard_feet_u=48")}, "ctg 30 " MASTERS},
        {{.assignments = NS_NAMES("view.pause_s=1")}, "ctg 30 " MASTERS},
        {{.assignments = NS_NAMES("sv_friction=6")}, "ctg 30 " MASTERS},
        {{.profile = "neo"}, "ctg 30 " MASTERS}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        assert_string_equal(play_of(level(), cases[i].overrides), cases[i].play);
    }
    check_success(navsweep("init", level(), "-o", scratch("started.json")));
    assert_string_equal(play_of(scratch("started.json"), (NsOverrides){.arms = "master,godot"}),
                        "trips 4 master/cylinder godot/cylinder");
}

RUN_TESTS(CASE(figures_are_in_metres_and_others_follow),
          CASE(agents_of_every_size_walk_a_steep_ramp),
          CASE(the_step_decides_which_kerb_is_crossed),
          CASE(cells_follow_the_agent_unless_they_are_chosen),
          CASE(bad_figures_are_refused_in_metres), CASE(the_agent_stays_with_the_run),
          CASE(a_scenes_agent_gives_its_path_distance),
          CASE(a_level_has_its_own_agent_unless_another_is_given),
          CASE(a_profile_gives_only_what_differs), CASE(bad_changes_are_refused),
          CASE(a_level_is_played_by_an_engines_bots_unless_others_are_asked_for))

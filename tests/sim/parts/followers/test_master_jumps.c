/* Master's search for a ledge, and how it steers in a jump. */
#include "sim/parts/followers/master/steps.h"
#include "tests/support/nav_writer.h"

extern const NsFollower NS_FOLLOWER_MASTER;

enum { LAUNCH = 1, LANDING = 2 };

/* The bot stands at the origin and faces +x, so its hull ends at x = 16. */
typedef struct Yard {
    Bed bed;
    NsWorld world;
    NsMasterBot *master;
    NsBot *bot;
} Yard;

/* 400 u long, with the bot near one end. */
static NsBox block(float x0, float x1, float z0, float z1)
{
    return ns_box(ns_vec(x0, -20, z0), ns_vec(x1, 380, z1));
}

/* The path is a climb to the middle of the top of `ledge`, which is solid and an area. */
static void open_yard(Yard *yard, NsBox ledge, int goal, const char *class_setting,
                      const char *setting)
{
    *yard = (Yard){0};
    write_nav("yard.nav", &(NavFile){.areas = {{-400, -400, 4, 400, 0},
                                               {ledge.min.x, ledge.min.y, ledge.max.x, ledge.max.y,
                                                ledge.max.z}}});
    write_json("ends.json", "{'spawns': [{'position': [-200, 0, 0]}], 'objectives': [{'type': "
                            "'goal', 'position': [-200, 300, 0]}]}");
    open_bed(&yard->bed,
             write_json("yard.json", "{'maps': [{'file': 'yard.nav', 'overlay': 'ends.json'}]}"),
             "master", NS_NAMES("mode=trips", "bots=1", class_setting, setting));
    start_match(&yard->bed, 0);
    ns_world_add_box(&yard->world, block(-400, 400, -16, 0), (NsSolidInfo){0});
    ns_world_add_box(&yard->world, ledge, (NsSolidInfo){0});
    ns_world_index(&yard->world);
    NsPlay *play = yard->bed.play;
    play->scene = ns_scene_make(&play->arena, &yard->world, play->profile, NULL, 0, 1);
    yard->bot = ns_play_bot(play, 0);
    ns_body_place(&yard->bot->body, &play->scene, &yard->bot->profile, 0, ns_vec(0, 0, NS_SKIN_U));
    yard->bot->view = ns_view_make(ns_vec(1, 0, 0));
    yard->bot->input = (NsInput){0};
    yard->master = yard->bed.master;
    const NsVec3 middle = ns_mesh_area(play->mesh, 1)->centre;
    NsPath *path = &yard->master->path;
    path->count = 3;
    path->points[0] = (NsPathPoint){{-200, 0, 0}, 0, NS_POINT_ON_GROUND, -1};
    path->points[LAUNCH] = (NsPathPoint){{0, middle.y, 0}, 0, NS_POINT_CLIMB_UP, -1};
    path->points[LANDING] = (NsPathPoint){middle, 1, NS_POINT_ON_GROUND, -1};
    ns_master_bot_set_goal(yard->master, goal);
}

static void close_yard(Yard *yard)
{
    close_bed(&yard->bed);
    ns_world_free(&yard->world);
}

static void think(Yard *yard)
{
    NS_FOLLOWER_MASTER.think(yard->master->shared, yard->bot, yard->master->order);
}

/* What it jumps for when its goal is along +x, or zero. */
static NsVec3 jump_target(Yard *yard)
{
    ns_master_jumps(yard->master, ns_vec(1, 0, 0));
    const NsVec3 target =
        yard->master->has_jump_target ? yard->master->jump_target : ns_vec(0, 0, 0);
    close_yard(yard);
    return target;
}

static const char ASSAULT[] = "loadout.class=1";
static const char RECON[] = "loadout.class=2";

TEST(the_search_heads_for_the_nearest_point_of_the_landing_area)
{
    Yard yard;
    open_yard(&yard, block(30, 62, 0, 40), LAUNCH, ASSAULT, "climb.planned_u=200");
    think(&yard);
    assert_near(ns_distance(yard.master->jump_target, ns_vec(30, 0, 40)), 0, 0.1);
    close_yard(&yard);
}

static float height_found_by_stuck_recon(NsBox ledge, const char *setting)
{
    Yard yard;
    open_yard(&yard, ledge, LANDING, RECON, setting);
    yard.master->monitor.stuck = true;
    return jump_target(&yard).z;
}

TEST(a_shelf_above_crouched_height_is_an_obstacle)
{
    assert_near(height_found_by_stuck_recon(block(24, 124, 50, 56), NULL), 56, 0.1);
    assert_near(height_found_by_stuck_recon(block(24, 124, 66, 70), NULL), 0, 0);
}

TEST(headroom_is_measured_again_from_further_back)
{
    const NsBox overhang = block(12, 112, 50, 56);
    assert_near(height_found_by_stuck_recon(overhang, NULL), 56, 0.1);
    assert_near(height_found_by_stuck_recon(overhang, "climb.back_off_u=0"), 0, 0);
}

TEST(a_shallow_ledge_is_found_only_for_a_planned_area_as_shallow)
{
    for (int goal = LAUNCH; goal <= LANDING; goal++) {
        Yard yard;
        open_yard(&yard, block(20, 32, 0, 30), goal, ASSAULT, NULL);
        ns_world_add_box(&yard.world, block(34, 60, 0, 300), (NsSolidInfo){0});
        ns_world_index(&yard.world);
        yard.master->monitor.stuck = true;
        assert_near(jump_target(&yard).z, goal == LAUNCH ? 30 : 0, 0.1);
    }
}

/* The landing is straight ahead and is the goal. */
static float height_found_after(NsPointKind passed, float ledge_z)
{
    Yard yard;
    open_yard(&yard, block(30, 130, 0, ledge_z), LANDING, ASSAULT, NULL);
    yard.master->path.points[LAUNCH].kind = passed;
    yard.master->path.points[LANDING].position.y = 0;
    return jump_target(&yard).z;
}

TEST(a_climb_just_passed_permits_a_jump_if_the_line_to_the_goal_is_blocked)
{
    assert_near(height_found_after(NS_POINT_CLIMB_UP, 40), 40, 0.1);
    assert_near(height_found_after(NS_POINT_ON_GROUND, 40), 0, 0);
    /* A level line would be blocked; this one rises over the edge. */
    assert_near(height_found_after(NS_POINT_CLIMB_UP, 20), 0, 0);
}

static void open_in_mid_jump(Yard *yard)
{
    open_yard(yard, block(200, 300, 0, 20), LANDING, ASSAULT, NULL);
    yard->master->path.points[LANDING].position = ns_vec(0, 300, 0);
    ns_master_bot_jump(yard->master, &(NsVec3){210, 0, 20});
    yard->bot->body.on_ground = false;
}

TEST(keys_toward_the_landing_add_to_those_for_the_path)
{
    Yard yard;
    open_in_mid_jump(&yard);
    think(&yard);
    assert_int_equal(yard.bot->input.keys & NS_MOVE_KEYS, NS_KEY_FORWARD | NS_KEY_LEFT);
    close_yard(&yard);
}

TEST(in_the_air_it_turns_from_an_enemy_to_the_landing)
{
    Yard yard;
    open_in_mid_jump(&yard);
    NsView *view = &yard.bot->view;
    view->facing = ns_vec(0, -1, 0);
    for (int tick = 0; tick < 30; tick++) {
        if (tick % assault.think_ticks == 0) {
            ns_view_look(view, ns_vec(0, -500, 0), NS_LOOK_ENEMY, 1);
            think(&yard);
        }
        NsLooker viewer = {.view = *view, .feet = yard.bot->body.position, .profile = &assault};
        ns_views_step(&viewer, 1);
        *view = viewer.view;
    }
    assert_between(view->facing.x, NS_ON_TARGET_COS, 1);
    close_yard(&yard);
}

RUN_TESTS(CASE(the_search_heads_for_the_nearest_point_of_the_landing_area),
          CASE(a_shelf_above_crouched_height_is_an_obstacle),
          CASE(headroom_is_measured_again_from_further_back),
          CASE(a_shallow_ledge_is_found_only_for_a_planned_area_as_shallow),
          CASE(a_climb_just_passed_permits_a_jump_if_the_line_to_the_goal_is_blocked),
          CASE(keys_toward_the_landing_add_to_those_for_the_path),
          CASE(in_the_air_it_turns_from_an_enemy_to_the_landing))

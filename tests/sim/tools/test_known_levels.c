/* Rooms in metres whose answers are known: where bots are sent, and what is blamed. */
#include "tests/support/runs.h"

#define PERSON "--agent", "radius=0.4,height=1.8,step=0.3,speed=5"
#define BRIEFLY "--seconds", "20", "--repeats", "1", "--force"

static const char *box(double x0, double x1, double y0, double y1, double z0, double z1)
{
    const char *text = "";
    for (int i = 0; i < 8; i++) {
        text = text_of("%sv %g %g %g\n", text, i & 4 ? x1 : x0, i & 2 ? y1 : y0, i & 1 ? z1 : z0);
    }
    return text_of("%sf -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\n"
                   "f -7 -3 -1 -5\n",
                   text);
}

static const char *room_of(const char *name, double x_m, double z_m, const char *contents)
{
    return write_text(name, text_of("%s%s%s%s%s%s", box(0, x_m, -0.2, 0, 0, z_m),
                                    box(-0.2, 0, 0, 3, 0, z_m), box(x_m, x_m + 0.2, 0, 3, 0, z_m),
                                    box(0, x_m, 0, 3, -0.2, 0), box(0, x_m, 0, 3, z_m, z_m + 0.2),
                                    contents));
}

static const char *room(const char *name, const char *contents)
{
    return room_of(name, 20, 10, contents);
}

static const char *with_door(double width_m)
{
    return room("door.obj", text_of("%s%s", box(10, 10.2, 0, 3, 0, 5 - width_m / 2),
                                    box(10, 10.2, 0, 3, 5 + width_m / 2, 10)));
}

static const char *baked(const char *level, const char *name)
{
    check_success(navsweep("map", "bake", level, PERSON, "-o", scratch(name)));
    return scratch(name);
}

/* With its lines joined. */
static const char *prose(Run run)
{
    char *text = (char *)text_of("%s", run.out);
    char *end = text;
    for (const char *next = text; *next != '\0'; next++) {
        const bool is_gap = *next == '\n' || *next == ' ';
        if (!is_gap || (end > text && end[-1] != ' ')) {
            *end++ = (char)(is_gap ? ' ' : *next);
        }
    }
    *end = '\0';
    return text;
}

TEST(a_stale_mesh_fails_the_gate_wherever_the_crate_is)
{
    const char *stale = baked(room("bare.obj", ""), "stale.bin");
    const char *level = room("crate.obj", box(16, 18, 0, 1.5, 1, 3));
    const Run run = run_to("crate.db", level, PERSON, "--mesh", baked(level, "fresh.bin"),
                           "--try-mesh", stale, "--gate");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "lost_s: fail");
}

TEST(followers_that_walk_the_same_lines_are_equivalent)
{
    assert_contains(run_to("bare.db", room("bare.obj", ""), PERSON, "--seconds", "60").out,
                    "Verdict: equivalent");
}

TEST(brushing_walls_is_shown_and_decides_nothing)
{
    const char *level =
        room("pillars.obj", text_of("%s%s", box(6, 7, 0, 3, 4, 5), box(13, 14, 0, 3, 5, 6)));
    const char *text = prose(run_to("pillars.db", level, PERSON, "--seconds", "20"));
    assert_contains(strstr(text, "wall contacts"), "] more");
    assert_null(strstr(text, "orse on"));
}

/* Godot's agent measures through the wall, and stops. */
TEST(a_goal_behind_a_thin_wall_is_not_reached)
{
    const char *level = room_of("thin.obj", 8, 4, box(0, 6, 0, 3, 1.97, 2.03));
    const char *results = played("thin.db", level, "--agent", "radius=0.2", "--set",
                                 "godot.path_desired_distance_m=0.1", "--seconds", "30");
    assert_string_equal(query(results,
                              "SELECT count(*) > 20, sum(x < 5.5 AND goal_x < 5.5 AND (z < 2) != "
                              "(goal_z < 2)) FROM events WHERE kind = 'arrival'"),
                        "1|0\n");
    const char *stall =
        query(results, "SELECT min(rowid) FROM events WHERE kind = 'stall' AND blocker IS NULL");
    assert_contains(
        prose(navsweep("explain", results, "--event", text_of("%ld", strtol(stall, NULL, 10)))),
        "on the other side of a wall");
}

TEST(a_door_that_the_bake_closes_is_pointed_out)
{
    assert_contains(
        prose(navsweep("hunt", with_door(0.7), PERSON, "--tries", "50", "-o", scratch("shut"))),
        "50 % of the mesh is cut off");
    assert_null(strstr(prose(run_to("open.db", with_door(2), PERSON, BRIEFLY)), "cut off"));
}

/* Of the first stuck episode, which must have the only cause that there is. */
static const char *explained(const char *results, const char *cause)
{
    assert_string_equal(query(results, "SELECT DISTINCT cause FROM events WHERE kind = 'episode'"),
                        text_of("%s\n", cause));
    const char *event = query(results, "SELECT min(rowid) FROM events WHERE kind = 'episode'");
    return prose(navsweep("explain", results, "--event", text_of("%ld", strtol(event, NULL, 10))));
}

TEST(a_kerb_that_the_mesh_crosses_is_the_paths_fault)
{
    const char *level = room("kerb.obj", box(10, 20, 0, 0.32, 0, 10));
    for (const char *const *arm = NS_NAMES("detour-corridor", "godot"); *arm != NULL; arm++) {
        const char *results = played("kerb.db", level, PERSON, "--arms", *arm, BRIEFLY);
        const char *text = explained(results, "path_through_solid");
        assert_contains(text, "path is at odds with the map");
        assert_contains(text, "The line to it was blocked");
    }
    assert_contains(prose(navsweep("tune", level, PERSON, "--radius", "0.6", "--climb", "0.2",
                                   "--repeats", "1", "-o", scratch("tune.db"))),
                    "of the goals were not played");
}

TEST(a_cut_corner_is_the_followers_fault)
{
    const char *text =
        explained(played("cut.db", with_door(2), PERSON, "--arms", "godot", BRIEFLY), "stale_goal");
    assert_contains(text, "smaller godot.path_desired_distance_m");
    assert_contains(text, "the fault is the follower's");
}

TEST(a_stall_from_the_very_start_shrinks)
{
    const char *results = played("cut.db", with_door(2), PERSON, "--arms", "godot", BRIEFLY);
    const char *event =
        query(results, "SELECT min(rowid) FROM events WHERE kind = 'stall' AND time_s = 0");
    const Run run = navsweep("shrink", results, "--event", text_of("%ld", strtol(event, NULL, 10)),
                             "-o", scratch("drill.json"));
    assert_contains(run.out, "It shrinks to");
}

TEST(a_set_that_bakes_for_another_agent_says_so)
{
    room("bare.obj", "");
    const char *set = write_text(
        "bare.gset", "f bare.obj\ns 0.3 0.2 1.8 0.6 0.3 45 8 20 12 1.3 6 6 1 0 0 -1 0 20 4 10 0\n");
    assert_contains(prose(run_to("set.db", set, PERSON, BRIEFLY)),
                    "for a radius of 0.6 m, but the agent's is 0.4 m");
    assert_null(
        strstr(prose(run_to("set.db", set, PERSON, BRIEFLY, "--set", "bake.agent_radius=0.4")),
               "agent's"));
    check_refused(run_to("set.db", set, "--set", "bake.cell=0"), "from 0.003125 to 8 m");
}

/* The scene's agent must come within 0.1 m of points whose heights are rougher than that. */
TEST(godots_bot_is_not_held_up_by_a_point_under_its_feet)
{
    const char *database = played("demo.db", needed("../shared/data/godot/navigation/navmesh.tscn"),
                                  "--arms", "godot", BRIEFLY);
    assert_string_equal(query(database, "SELECT DISTINCT blocker IS NULL FROM event_list WHERE "
                                        "kind = 'stall' AND value > 5"),
                        "0\n");
}

RUN_TESTS(CASE(godots_bot_is_not_held_up_by_a_point_under_its_feet),
          CASE(a_stale_mesh_fails_the_gate_wherever_the_crate_is),
          CASE(followers_that_walk_the_same_lines_are_equivalent),
          CASE(brushing_walls_is_shown_and_decides_nothing),
          CASE(a_goal_behind_a_thin_wall_is_not_reached),
          CASE(a_door_that_the_bake_closes_is_pointed_out),
          CASE(a_kerb_that_the_mesh_crosses_is_the_paths_fault),
          CASE(a_cut_corner_is_the_followers_fault), CASE(a_stall_from_the_very_start_shrinks),
          CASE(a_set_that_bakes_for_another_agent_says_so))

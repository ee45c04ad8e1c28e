#include <string.h>

#include "nav/base/names.h"
#include "tests/support/support.h"

#define AGENT_SIZES "--agent", "radius=0.4,height=1.8,step=0.3,speed=5"
#define PLAY AGENT_SIZES, "--bots", "1", "--seconds", "20", "--repeats", "6", "-q", "--force"
#define SMALL_RADIUS "--set", "bake.agent_radius=0.1", "--set", "bake.cell=0.1"
#define tune(...)                                                                                  \
    tune_with(NS_NAMES("tune", "--format", "json", "-o", scratch("t.db"), PLAY, __VA_ARGS__))

/* In metres: a block that stands on the floor. A list ends with one of no height. */
typedef struct Block {
    double x0, z0, x1, z1, height;
} Block;

/* A floor of 12 by 24 m. */
static const char *write_level(const char *name, const Block *blocks)
{
    const char *text = "v 0 0 0\nv 0 0 24\nv 12 0 24\nv 12 0 0\nf 1 2 3 4\n";
    for (const Block *at = blocks; at->height > 0; at++) {
        for (int corner = 0; corner < 8; corner++) {
            text = text_of("%sv %g %g %g\n", text, corner & 2 ? at->x1 : at->x0,
                           corner & 4 ? at->height : 0, (corner + 1) & 2 ? at->z1 : at->z0);
        }
        text = text_of("%sf -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\n"
                       "f -5 -8 -4 -1\n",
                       text);
    }
    return write_text(name, text);
}

/* A wall down its length has a slit that the agent does not fit, a door of 1.2 m, and at the far
 * end a gap. */
static const char *write_walled(double gap)
{
    return write_level("walled.obj", (const Block[]){{6, 0, 6.2, 3, 3},
                                                     {6, 3.6, 6.2, 8, 3},
                                                     {6, 9.2, 6.2, 24 - gap, 3},
                                                     {.height = 0}});
}

static cJSON *tune_with(const char *const *arguments)
{
    const Run run = finish_program(start_program(arguments));
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return cJSON_Parse(run.out);
}

static const cJSON *row_with(const cJSON *tuning, const char *key, double value)
{
    const cJSON *row = ns_json_get(tuning, "candidates")->child;
    while (row != NULL && number_at(row, key) != value) {
        row = row->next;
    }
    assert_non_null(row);
    return row;
}

TEST(a_radius_that_leads_into_a_slit_is_cured)
{
    cJSON *tuning = tune(write_walled(0), SMALL_RADIUS, "--radius", "0.05,0.2,0.4,0.7,11,50");
    const cJSON *best = ns_json_get(tuning, "best");
    assert_true(number_at(tuning, "lost_s_per_bot_minute") > 5);
    assert_true(number_at(best, "radius") == 0.4 && number_at(best, "cell") == 0.1);
    assert_true(number_at(best, "ratio") < 0.2);
    assert_string_equal(text_at(row_with(tuning, "radius", 0.05), "outcome"), "same_mesh");
    assert_string_equal(text_at(row_with(tuning, "radius", 0.2), "outcome"), "not_better");
    assert_string_equal(text_at(row_with(tuning, "radius", 0.7), "outcome"), "loses_ground");
    assert_string_equal(text_at(row_with(tuning, "radius", 11), "outcome"), "cannot_bake");
    assert_contains(text_at(row_with(tuning, "radius", 50), "reason"), "at most 127 times");
    cJSON_Delete(tuning);
    assert_contains(navsweep("report", scratch("t.db")).out, "Verdict: better");
    assert_int_equal(navsweep("replay", scratch("t.db"), "--match", "3").status, 0);
}

/* The tops of the kerb and the crate are an eighth of the mesh, and no body gets onto them. */
TEST(too_high_a_climb_is_cured_and_the_false_ground_is_no_loss)
{
    const char *level = write_level(
        "kerb.obj", (const Block[]){{0, 11, 9, 13, 0.6}, {4, 18, 8, 22, 0.6}, {.height = 0}});
    const Run run =
        navsweep("tune", level, "-o", scratch("t.db"), PLAY, "--set", "bake.agent_climb=0.9");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Bake with agent radius 0.4 m, cell size 0.1334 m, max climb 0.3 m");
    assert_string_equal(query(scratch("t.db"), "SELECT count(*) FROM lost_ground"), "0\n");
}

TEST(a_room_behind_a_slit_is_no_loss)
{
    const char *level = write_level(
        "closet.obj", (const Block[]){{0, 19, 5, 19.2, 3}, {5.6, 19, 12, 19.2, 3}, {.height = 0}});
    cJSON *tuning = tune(level, SMALL_RADIUS, "--radius", "0.4");
    assert_null(
        strstr("loses_ground closes_way", text_at(row_with(tuning, "radius", 0.4), "outcome")));
    cJSON_Delete(tuning);
}

TEST(a_step_that_the_body_can_take_is_ground)
{
    const char *level =
        write_level("stage.obj", (const Block[]){{0, 18, 12, 24, 0.28}, {.height = 0}});
    cJSON *tuning = tune(level, "--climb", "0.15");
    assert_string_equal(text_at(row_with(tuning, "climb", 0.15), "outcome"), "loses_ground");
    cJSON_Delete(tuning);
}

TEST(a_cure_that_closes_a_door_is_refused_though_there_is_a_way_round)
{
    cJSON *tuning = tune(write_walled(12), SMALL_RADIUS, "--radius", "0.7");
    const cJSON *row = row_with(tuning, "radius", 0.7);
    assert_true(number_at(row, "lost_s_per_bot_minute") <
                number_at(tuning, "lost_s_per_bot_minute"));
    assert_string_equal(text_at(row, "outcome"), "closes_way");
    char *rest = NULL;
    assert_near(strtod(strchr(text_at(row, "reason"), '(') + 1, &rest), 6.1, 1);
    assert_near(strtod(strrchr(rest, ',') + 1, NULL), 8.6, 1);
    assert_string_equal(text_at(tuning, "outcome"), "keep");
    cJSON_Delete(tuning);
    assert_contains(navsweep("tune", scratch("walled.obj"), "-o", scratch("t.db"), PLAY,
                             SMALL_RADIUS, "--radius", "0.7")
                        .out,
                    "With agent radius 0.7 m, cell size 0.1 m, max climb 0.3 m, time lost falls");
}

TEST(a_strip_along_the_walls_is_no_loss)
{
    const char *level = write_level(
        "hall.obj", (const Block[]){{5, 5, 6, 6, 3}, {0, 12, 7, 12.2, 3}, {.height = 0}});
    cJSON *tuning = tune(level, "--set", "bake.agent_radius=0", "--radius", "0.4,0.8,1.2,1.6");
    for (const cJSON *row = ns_json_get(tuning, "candidates")->child; row != NULL;
         row = row->next) {
        assert_null(strstr("loses_ground closes_way", text_at(row, "outcome")));
    }
    cJSON_Delete(tuning);
}

TEST(no_bake_cures_a_crate_that_none_of_them_sees)
{
    const Run run = navsweep("tune", "maps/large-crate.json", "-o", scratch("t.db"), "--force",
                             "--bots", "1", "--seconds", "20", "--repeats", "12");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Keep what you have. No bake was shown to lose less time");
    assert_contains(run.out, "climb (u)");
    assert_contains(run.err, "navsweep spots");
}

TEST(what_cannot_be_tuned_is_refused)
{
    const char *map = "maps/large-crate.json";
    const char *ten = "1,2,3,4,5,6,7,8,9,10";
    assert_contains(navsweep("tune", map, "--radius", "4,x").err, "--radius x: expected a number");
    assert_contains(navsweep("tune", map, "--radius", ten, "--cell", ten).err, "100 bakes");
    assert_contains(navsweep("tune", map, "--cell", "4").err, "those settings already");
    assert_contains(navsweep("tune", map, "--arms", "master,re-check").err, "one map and one arm");
    assert_int_equal(navsweep("map", "bake", map, "-o", scratch("m.bin")).status, 0);
    assert_contains(navsweep("tune", scratch("m.bin"), "--profile", "neo").err, "has no geometry");
    const Run none = navsweep("tune", map, "--cell", "0", "--seconds", "1", "-o", scratch("n.db"));
    assert_contains(none.out, "None of these settings gave another mesh");
}

RUN_TESTS(CASE(a_radius_that_leads_into_a_slit_is_cured),
          CASE(too_high_a_climb_is_cured_and_the_false_ground_is_no_loss),
          CASE(a_room_behind_a_slit_is_no_loss), CASE(a_step_that_the_body_can_take_is_ground),
          CASE(a_cure_that_closes_a_door_is_refused_though_there_is_a_way_round),
          CASE(a_strip_along_the_walls_is_no_loss),
          CASE(no_bake_cures_a_crate_that_none_of_them_sees), CASE(what_cannot_be_tuned_is_refused))

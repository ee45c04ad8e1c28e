/* On each failure map, hunt finds the trap that the map was built to show. Every map gets the same
 * options, which only make the hunt shorter. */
#include <string.h>

#include "sim/tools/hunt/hunt.h"
#include "tests/support/support.h"

enum { TRIES = 4000, REPEATS = 8, TOP = 4 };

/* `cause` is NULL for a fall. */
static void check_found(const char *map, NsVec3 min, NsVec3 max, const char *cause)
{
    Bed bed;
    NsHunt hunt;
    open_bed(&bed, text_of("maps/%s.json", map), "master", NULL);
    ns_hunt_run(&hunt, &bed.study, &(NsHuntSpec){.tries = TRIES, .repeats = REPEATS, .threads = 2});
    bool found = false;
    for (int i = 0; i < hunt.traps.count && i < TOP; i++) {
        const NsTrap *trap = &hunt.traps.items[i];
        found |= ns_box_contains(ns_box(min, max), trap->spot.centre) &&
                 trap->trouble == (cause != NULL ? NS_TROUBLE_HELD : NS_TROUBLE_DEATH) &&
                 (cause == NULL || strcmp(trap->cause, cause) == 0);
    }
    for (int i = 0; i < hunt.traps.count; i++) {
        for (int k = 0; k < i; k++) {
            assert_false(ns_hunt_is_near(&hunt, 0, hunt.traps.items[i].spot.centre,
                                         hunt.traps.items[k].spot.centre));
        }
    }
    ns_hunt_free(&hunt);
    close_bed(&bed);
    assert_true(found);
}

TEST(behind_the_door_leaf)
{
    check_found("door-leaf", ns_vec(150, 29, 90), ns_vec(208, 100, 160), "stale_goal");
}

TEST(behind_the_pipe)
{
    check_found("pipe", ns_vec(650, 46, -1), ns_vec(704, 100, 60), "stale_goal");
}

TEST(against_the_large_crate)
{
    check_found("large-crate", ns_vec(490, -96, -1), ns_vec(520, 96, 60), "path_through_solid");
}

TEST(in_the_front_of_the_wreck)
{
    check_found("wreck", ns_vec(490, -80, -1), ns_vec(544, 80, 60), "path_through_solid");
}

TEST(at_the_door_frame)
{
    check_found("door-frame", ns_vec(410, 0, -1), ns_vec(440, 152, 60), "path_through_solid");
}

TEST(at_the_kerb_of_the_ramp)
{
    check_found("ramp-corner", ns_vec(150, 130, -1), ns_vec(400, 210, 60), "path_through_solid");
}

TEST(on_top_of_the_grate)
{
    check_found("grate", ns_vec(960, -40, -1), ns_vec(1032, 60, 70), "above_path");
}

TEST(on_the_ledge)
{
    check_found("ledge", ns_vec(384, -64, -81), ns_vec(445, 64, -20), "failed_jump");
}

TEST(in_the_pit)
{
    check_found("pit", ns_vec(320, -192, -400), ns_vec(832, 192, -290), NULL);
}

/* A slow bot is still sliding towards the corner when a try would usually be cut. */
TEST(the_defaults_find_the_door_leaf_on_one_seed_after_another)
{
    for (int seed = 1; seed <= 3; seed++) {
        assert_contains(navsweep("hunt", "maps/door-leaf.json", "--seed", text_of("%d", seed), "-o",
                                 scratch("hunt"))
                            .out,
                        "stuck, door leaf (door); cause stale_goal");
    }
}

RUN_TESTS(CASE(the_defaults_find_the_door_leaf_on_one_seed_after_another),
          CASE(behind_the_door_leaf), CASE(behind_the_pipe), CASE(against_the_large_crate),
          CASE(in_the_front_of_the_wreck), CASE(at_the_door_frame), CASE(at_the_kerb_of_the_ramp),
          CASE(on_top_of_the_grate), CASE(on_the_ledge), CASE(in_the_pit))

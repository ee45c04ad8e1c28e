/* Branches that leave bots out and stop early, against playing every bot for the whole time. */
#include "sim/parts/entities/movers.h"
#include "sim/tools/explain/counterfactual.h"
#include "tests/support/nav_writer.h"
#include "tests/support/quake3_levels.h"
#include "tests/support/vbsp_writer.h"

#define TRIPS "mode=trips", "body.collide=false", "shoves.per_minute=40"

typedef struct Tally {
    int stalled, partial, whole;
} Tally;

static void compare_branches(const NsMatchSpec *spec, size_t snapshots_max_bytes, Tally *tally)
{
    const NsProfile *profile = &spec->stage->profile;
    NsOutcome played;
    ns_match_run(spec, NULL, &played);
    NS_LIST(NsActionTrial) trials = {0};
    for (int i = 0; i < played.events.count; i++) {
        if (ns_is_rule_action(&played.events.items[i])) {
            NS_PUSH(trials, (NsActionTrial){.action = played.events.items[i]});
        }
    }
    const NsBranching branching = {.spec = spec,
                                   .trials = trials.items,
                                   .count = trials.count,
                                   .snapshots_max_bytes = snapshots_max_bytes};
    assert_int_equal(ns_try_actions(&branching), played.digest);
    for (int i = 0; i < trials.count; i++) {
        const NsActionTrial *quick = &trials.items[i];
        const NsCounterfactuals whole = ns_play_without(spec, &quick->action);
        assert_near(quick->with.stalled_s,
                    ns_aftermath_of(profile, &played.events, &quick->action).stalled_s, 1e-9);
        for (int j = 0; j < NS_WITHHELD_COUNT; j++) {
            const NsAftermath slow = ns_aftermath_of(profile, &whole.events[j], &quick->action);
            assert_true(quick->without[j].stalled_s == slow.stalled_s);
            assert_memory_equal(quick->without[j].has, slow.has, sizeof slow.has);
            const bool is_whole = quick->bots_played[j] == spec->settings->values[NS_SET_BOTS];
            tally->stalled += slow.stalled_s > 0;
            tally->whole += is_whole;
            tally->partial += !is_whole;
            free(whole.events[j].items);
        }
    }
    free(trials.items);
    free(played.events.items);
}

/* The three matches have room for one snapshot, for a few and for all. */
static Tally compare_scenario(const char *path, const char *setting)
{
    static const size_t ROOM_BYTES[] = {0, 1 << 20, SIZE_MAX};
    Tally tally = {0};
    Bed bed;
    open_bed(&bed, path, "re-check",
             NS_NAMES("bots=6", "seconds=40", "shoves.per_minute=60", "sweep.repeats=3", setting));
    for (int match = 0; match < NS_COUNT_OF(ROOM_BYTES); match++) {
        const NsMatchSpec spec = ns_study_match(&bed.study, match).spec;
        compare_branches(&spec, ROOM_BYTES[match], &tally);
    }
    close_bed(&bed);
    return tally;
}

TEST(branches_without_bystanders_have_the_aftermaths_of_whole_ones)
{
    const Tally door = compare_scenario("scenarios/door-leaf.json", "trips.limit=5");
    assert_true(door.stalled >= 5 && door.whole >= 5 && door.partial > door.whole);
    assert_true(compare_scenario("scenarios/demo.json", "props.scatter=20").partial >= 10);
}

TEST(every_bot_is_played_where_they_fight_or_collide)
{
    const Tally fight = compare_scenario("scenarios/tower-ctg.json", NULL);
    const Tally jostle = compare_scenario("scenarios/door-leaf.json", "body.collide=true");
    assert_true(fight.whole >= 10 && jostle.stalled >= 10);
    assert_int_equal(fight.partial + jostle.partial, 0);
}

static void play_ticks(NsMatch *match, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_true(ns_match_step(match));
    }
}

/* Plays the next ticks with all bots, and then for each one with only it and those that had an
 * influence. Returns how many had none. */
static int check_window(NsMatch *match, int ticks)
{
    const NsPlay *play = ns_match_play(match);
    const int first_tick = play->scene.tick;
    NsSnapshot *before = ns_match_save(match);
    play_ticks(match, ticks);
    NsSnapshot *after = ns_match_save(match);
    NsVec3 ends[NS_BOTS_MAX];
    bool is_bystander[NS_BOTS_MAX];
    int bystanders = 0;
    for (int i = 0; i < play->bot_count; i++) {
        ends[i] = play->bots[i].body.position;
        is_bystander[i] = play->scene.influence_ticks[i] <= first_tick;
        bystanders += is_bystander[i];
    }
    for (int own = 0; own < play->bot_count; own++) {
        ns_match_restore(match, before);
        for (int i = 0; i < play->bot_count; i++) {
            if (i != own && is_bystander[i]) {
                ns_match_leave_out(match, i);
            }
        }
        play_ticks(match, ticks);
        assert_memory_equal(&play->bots[own].body.position, &ends[own], sizeof *ends);
    }
    ns_match_restore(match, after);
    free(before);
    free(after);
    return bystanders;
}

static void check_influences(const char *path, const char *arm, const char *setting)
{
    enum { WINDOWS = 12, BOTS = 10 };
    Bed bed;
    open_bed(&bed, path, arm, NS_NAMES(TRIPS, text_of("bots=%d", BOTS), setting));
    const NsMatchSpec spec = ns_study_match(&bed.study, 0).spec;
    NsMatch *match = ns_match_create(&spec);
    assert_true(ns_match_notes_influence(match));
    int bystanders = 0;
    for (int i = 0; i < WINDOWS; i++) {
        bystanders += check_window(match, ns_ticks(&spec.stage->profile, i % 2 == 0 ? 0.5f : 8.0f));
    }
    assert_between(bystanders, 1, WINDOWS * BOTS - 1);
    ns_match_destroy(match);
    close_bed(&bed);
}

TEST(a_bot_with_no_influence_can_be_left_out_among_props_and_learned_costs)
{
    check_influences("maps/tower.json", "re-check", "props.scatter=60");
    check_influences("maps/depot.json", "above-path", "props.scatter=60");
    check_influences("maps/cloister.json", "ledge-walk-off", "props.scatter=60");
}

/* With nothing else to count as one. */
static void check_opener(const char *path, const char *arm, const char *mode)
{
    Bed bed;
    open_bed(&bed, path, arm, NS_NAMES(mode, "bots=1"));
    start_match(&bed, 0);
    const NsMoverState *movers = ns_movers_of(bed.play);
    for (bool rests = true; rests;) {
        assert_true(step_match(&bed));
        for (int i = 0; i < bed.play->stage->map->movers.count; i++) {
            rests &= movers[i].phase == NS_MOVER_AT_REST;
        }
    }
    assert_int_equal(count_events(&bed, "stuck"), 0);
    assert_true(bed.play->scene.influence_ticks[0] > 0);
    close_bed(&bed);
}

TEST(opening_a_door_is_an_influence)
{
    write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
    check_opener(scratch("mill.bsp"), "quake3", "mode=items");
    write_vbsp("door.bsp",
               &(VbspFile){.entities = "{'classname' 'info_player_start' 'origin' '-300 0 1'}"
                                       "{'classname' 'func_door' 'model' '*1' 'spawnflags' '1024' "
                                       "'movedir' '-90 0 0'}",
                           .brushes = {{.box = {{-4, -512, 0}, {4, -48, 128}}},
                                       {{{-4, -48, 0}, {4, 512, 108}}, .model = 1}}});
    write_nav("door.nav",
              &(NavFile){.areas = {{-400, -40, 10, 40, .east = 2}, {10, -40, 400, 40, .west = 1}}});
    check_opener(scratch("door.bsp"), "master", "mode=trips");
}

TEST(a_bot_with_no_influence_can_be_left_out_among_real_doors_and_triggers)
{
    check_influences(sample("wet-and-doors/MkZk_WH_Poolparty_v2.bsp"), "re-check", NULL);
    check_influences(sample("wet-and-doors/MkZk_fy_bigpoolhouse_v3.bsp"), "re-check", NULL);
    check_influences(sample("cstrike/maps/gg_fy_funtimes.bsp"), "re-check", NULL);
    check_influences(text_of("%s:ctf_gate1", needed(PATCH_085)), "master", NULL);
}

RUN_TESTS(CASE(opening_a_door_is_an_influence),
          CASE(branches_without_bystanders_have_the_aftermaths_of_whole_ones),
          CASE(every_bot_is_played_where_they_fight_or_collide),
          CASE(a_bot_with_no_influence_can_be_left_out_among_props_and_learned_costs),
          CASE(a_bot_with_no_influence_can_be_left_out_among_real_doors_and_triggers))

/* Clustering and marks, on events made up in memory. */
#include <sys/resource.h>

#include "sim/report/spots/beside.h"
#include "sim/report/spots/episodes.h"
#include "sim/report/spots/words.h"
#include "tests/support/support.h"

static NsResults results;
static NsSpots spots;

static void begin(NsResults *run, const char *path, int pairs)
{
    ns_spots_free(&spots);
    ns_results_free(run);
    run->path = path;
    run->looks = 1;
    for (const char *const *name = NS_NAMES("stuck", "fell_off", "fall_deaths", "stalled_s");
         *name != NULL; name++) {
        NS_PUSH(run->metrics, ((NsResultMetric){.name = *name}));
    }
    NS_PUSH(run->arms, ((NsResultArm){.name = "master", .label = "master"}));
    NS_PUSH(run->arms, ((NsResultArm){.name = "arm", .label = "arm"}));
    NS_PUSH(run->maps, ((NsResultMap){.name = "yard",
                                      .frame = {.unit_u = 1, .y_up = false},
                                      .agent_height_u = 72,
                                      .grounds = NS_ARENA_NEW(&run->arena, NsGround, 2)}));
    for (int i = 0; i < pairs; i++) {
        NsResultMatch *matches = NS_ARENA_NEW(&run->arena, NsResultMatch, 2);
        matches[0].played = matches[1].played = true;
        NS_PUSH(run->pairs, ((NsResultPair){.matches = matches}));
    }
}

static NsIncident *add_to(NsResults *run, int pair, int arm, int bot, double time_s,
                          NsVec3 position)
{
    const NsIncident event = {.event_id = run->incidents.count + 1,
                              .area = -1,
                              .time_s = time_s,
                              .pair = pair,
                              .arm = arm,
                              .bot = bot,
                              .position = position,
                              .has_position = true};
    NS_PUSH(run->incidents, event);
    return &run->incidents.items[run->incidents.count - 1];
}

static NsIncident *add(int pair, int arm, int bot, double time_s, NsVec3 position)
{
    return add_to(&results, pair, arm, bot, time_s, position);
}

static const NsSpot *find(void)
{
    ns_spots_free(&spots);
    ns_spots_find(&spots, &results, 0);
    return spots.list.items;
}

/* Each bot is caught twice in one cell, and in the arm the odd ones are elsewhere. */
static void add_long_run(int pairs, int bots)
{
    begin(&results, "a.db", pairs);
    for (int i = 0; i < pairs * 2 * bots * 2; i++) {
        const int bot = i / 2 % bots;
        const int arm = i / 2 / bots % 2;
        ns_incident_add(&results, (NsIncident){.event_id = i + 1,
                                               .area = -1,
                                               .time_s = 100 * (i % 2),
                                               .pair = i / 4 / bots,
                                               .arm = arm,
                                               .bot = bot,
                                               .position = {(float)(1000 * arm * (bot % 2)) + 4 +
                                                                (float)(i % 2) * 8,
                                                            8, 8},
                                               .has_position = true});
    }
}

TEST(a_run_too_long_for_memory_has_the_same_spots_with_or_without_a_temporary_file)
{
    enum { PAIRS = 2000, BOTS = 26 };
    const char *folder = getenv("TMPDIR") != NULL ? text_of("%s", getenv("TMPDIR")) : "";
    for (int has_room = 0; has_room < 2; has_room++) {
        setenv("TMPDIR", scratch(has_room ? "" : "absent"), 1);
        add_long_run(PAIRS, BOTS);
        const NsSpot *list = find();
        setenv("TMPDIR", folder, 1);
        assert_int_equal(results.incident_spill.mapping != NULL, has_room);
        assert_int_equal(spots.list.count, 2);
        assert_int_equal(list[0].tally.episodes, PAIRS * BOTS * 3);
        assert_int_equal(list[0].arms[0].tally.bots, PAIRS * BOTS);
        assert_int_equal(list[0].arms[1].lower_pairs, PAIRS);
        assert_int_equal(list[1].tally.bots, PAIRS * BOTS / 2);
        assert_int_equal(list[1].arms[1].mark, NS_SPOT_APPEARED);
        assert_near(list[1].centre.x, 1008, 0.01);
        assert_int_equal(list[1].typical->arm, 1);
    }
}

TEST(a_limit_on_the_size_of_files_keeps_a_large_array_in_memory)
{
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, before.rlim_max}), 0);
    NsSpill spill;
    void *items = ns_spill_allocate(&spill, 1 << 25);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    assert_null(spill.mapping);
    ns_spill_free(&spill, items);
}

TEST(a_corridor_does_not_chain_and_storeys_stay_apart)
{
    begin(&results, "a.db", 1);
    for (int bot = 0; bot < 400; bot++) {
        add(0, 0, bot, 0, ns_vec((float)(bot % 200) * 10 - 1000, 0, bot < 200 ? -40.0f : 40.0f));
    }
    const NsSpot *list = find();
    assert_between(spots.list.count, 18, 44);
    for (int i = 0; i < spots.list.count; i++) {
        assert_between(list[i].tally.bots, 1, 23);
        assert_near(fabsf(list[i].centre.z), 40, 0.01);
    }
    begin(&results, "a.db", 1);
    add(0, 0, 0, 0, ns_vec(-1, -1, -1));
    add(0, 0, 1, 0, ns_vec(1, 1, 45));
    assert_int_equal(find()->tally.bots, 2);
}

TEST(one_incident_is_one_episode_and_a_trapped_bot_is_one_bot)
{
    begin(&results, "a.db", 8);
    NsIncident *stall = add(0, 0, 0, 0, ns_vec(0, 0, 0));
    stall->kind = NS_INCIDENT_STALL;
    stall->length_s = 30;
    add(0, 0, 0, 25, ns_vec(10, 0, 0))->blocker = "crate";
    for (int i = 1; i <= 500; i++) {
        add(0, 0, 0, 60 * i, ns_vec(0, 0, 0))->blocker = "fence";
    }
    add(1, 0, 0, 0, ns_vec(900, 0, 0));
    add(2, 0, 0, 0, ns_vec(900, 0, 0));
    add(2, 0, 0, 99, ns_vec(0, 0, 0))->kind = NS_INCIDENT_NO_PATH;
    const NsSpot *list = find();
    assert_int_equal(spots.list.count, 2);
    assert_near(list[0].centre.x, 900, 0);
    assert_int_equal(list[0].tally.matches, 2);
    assert_int_equal(list[1].tally.bots, 1);
    assert_int_equal(list[1].tally.episodes, 501);
    assert_int_equal(list[1].episodes_with[NS_INCIDENT_STALL], 1);
    assert_near(list[1].tally.stalled_s, 30, 0);
    assert_string_equal(list[1].typical->blocker, "crate");
    assert_int_equal(list[1].arms[1].mark, NS_SPOT_TOO_FEW);
}

TEST(the_typical_event_is_of_middling_length)
{
    static const float LENGTHS_S[] = {90, 2, 3, 40, 7, 6, 8, 2, 30};
    begin(&results, "a.db", 1);
    for (int bot = 0; bot < NS_COUNT_OF(LENGTHS_S); bot++) {
        NsIncident *stall = add(0, 0, bot, 0, ns_vec(bot < 2 ? 10.0f : 2.0f * (float)bot, 0, 0));
        stall->kind = NS_INCIDENT_STALL;
        stall->length_s = LENGTHS_S[bot];
    }
    assert_between(find()->typical->length_s, 6, 8);
}

static NsSpotMark mark_of(int pairs, int baseline_bots, int arm_bots)
{
    begin(&results, "a.db", pairs);
    for (int pair = 0; pair < pairs; pair++) {
        for (int bot = 0; bot < baseline_bots + arm_bots; bot++) {
            add(pair, bot >= baseline_bots, bot, 0, ns_vec(0, 0, 0));
        }
    }
    return find()->arms[1].mark;
}

TEST(a_spot_is_fixed_only_if_it_is_gone_and_new_only_if_it_was_not_there)
{
    static const struct {
        int before, after;
        const char *status;
    } CASES[] = {{4, 0, "fixed"}, {4, 1, "better"}, {4, 2, "better"},
                 {0, 4, "new"},   {1, 4, "worse"},  {2, 4, "worse"}};
    NsArena arena = {0};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const NsMarkNames *names = &NS_SPOT_MARK_NAMES[mark_of(6, CASES[i].before, CASES[i].after)];
        assert_string_equal(names->status, CASES[i].status);
        assert_ptr_equal(strstr(names->words, CASES[i].status), names->words);
        assert_string_equal(ns_spots_changes(&arena, &spots, NS_EVERY_MAP, 1),
                            text_of("1 %s", CASES[i].status));
    }
    ns_arena_free(&arena);
}

TEST(marks_tell_gone_from_better_and_new_from_worse)
{
    assert_int_equal(mark_of(6, 4, 0), NS_SPOT_GONE);
    assert_int_equal(mark_of(5, 4, 0), NS_SPOT_TOO_FEW);
    assert_int_equal(mark_of(6, 4, 1), NS_SPOT_MOSTLY_GONE);
    assert_int_equal(mark_of(6, 4, 2), NS_SPOT_BETTER);
    assert_int_equal(mark_of(6, 4, 4), NS_SPOT_SAME);
    assert_int_equal(mark_of(6, 2, 4), NS_SPOT_WORSE);
    assert_int_equal(mark_of(6, 1, 4), NS_SPOT_MOSTLY_NEW);
    assert_int_equal(mark_of(6, 0, 4), NS_SPOT_APPEARED);
    results.looks = 2;
    assert_int_equal(find()->arms[1].mark, NS_SPOT_TOO_FEW);
}

TEST(unpaired_matches_cannot_make_a_spot_look_fixed)
{
    assert_int_equal(mark_of(12, 3, 0), NS_SPOT_GONE);
    for (int pair = 2; pair < 12; pair++) {
        results.pairs.items[pair].matches[1].played = false;
    }
    assert_int_equal(find()->tally.bots, 6);
    assert_int_equal(spots.list.items->arms[1].mark, NS_SPOT_TOO_FEW);
    assert_int_equal(spots.left_out_matches, 10);
    results.pairs.items[0].matches[1].played = results.pairs.items[1].matches[1].played = false;
    assert_int_equal(find()->tally.bots, 36);
    assert_int_equal(spots.list.items->arms[1].mark, NS_SPOT_UNPAIRED);
}

TEST(the_sign_flip_test_agrees_with_trying_every_sign)
{
    NsRandom random = ns_random_seeded(1);
    for (int round = 0; round < 200; round++) {
        int differences[10];
        const int count = 1 + ns_random_below(&random, 10);
        int sum = 0;
        int as_far = 0;
        for (int i = 0; i < count; i++) {
            differences[i] =
                (1 + ns_random_below(&random, 6)) * (ns_random_chance(&random, 0.3) ? -1 : 1);
            sum += differences[i];
        }
        for (int signs = 0; signs < 1 << count; signs++) {
            int flipped = 0;
            for (int i = 0; i < count; i++) {
                flipped += signs >> i & 1 ? differences[i] : -differences[i];
            }
            as_far += abs(flipped) >= abs(sum);
        }
        assert_near(ns_sign_flip_chance(differences, count), ldexp(as_far, -count), 1e-12);
    }
    int many[400];
    for (int i = 0; i < 400; i++) {
        many[i] = i < 230 ? 1 : -1;
    }
    assert_near(ns_sign_flip_chance(many, 400), 0.00313, 0.0001);
}

/* Thirty overlapping places along a line. Trouble comes in crowds, and its luck varies by match. */
static void simulate(int seed, int pairs, double first_place_ratio)
{
    NsRandom random = ns_random_seeded((uint64_t)seed);
    begin(&results, "a.db", pairs);
    for (int match = 0; match < 2 * pairs; match++) {
        const double luck = -logf(ns_random_between(&random, 1e-6f, 1));
        for (int place = 0, bot = 0; place < 30; place++) {
            const double ratio = place == 0 && match % 2 == 1 ? first_place_ratio : 1;
            for (double chance = fmin(1, luck * 2 / (2 + place)) * ratio;
                 ns_random_chance(&random, chance); bot++) {
                const float x = 150.0f * (float)place + ns_random_between(&random, -60, 60);
                add(match / 2, match % 2, bot, 0,
                    ns_vec(x, ns_random_between(&random, -40, 40), 0));
                chance = 0.6;
            }
        }
    }
}

static bool any_changed(void)
{
    const NsSpot *list = find();
    bool changed = false;
    for (int i = 0; i < spots.list.count; i++) {
        changed |= ns_spot_has_changed(&spots, &list[i]);
    }
    return changed;
}

TEST(equal_arms_are_rarely_marked_and_a_planted_fix_is_found)
{
    int alarms = 0;
    int found = 0;
    for (int seed = 0; seed < 1000; seed++) {
        simulate(seed, 51, 1);
        alarms += any_changed();
    }
    for (int seed = 0; seed < 100; seed++) {
        simulate(seed, 51, 0.1);
        found += any_changed();
    }
    print_message("marked: %d of 1000 with equal arms, %d of 100 with a fix\n", alarms, found);
    assert_between(alarms, 1, 50);
    assert_between(found, 80, 100);
}

TEST(swapping_the_arms_moves_no_spot)
{
    enum { SPOTS_MAX = 200 };
    NsSpot before[SPOTS_MAX];
    simulate(7, 30, 1);
    find();
    const int count = spots.list.count;
    assert_between(count, 20, SPOTS_MAX);
    memcpy(before, spots.list.items, (size_t)count * sizeof *before);
    NsIncident *events = results.incidents.items;
    for (int i = 0, k = results.incidents.count - 1; i < k; i++, k--) {
        const NsIncident event = events[i];
        events[i] = events[k];
        events[k] = event;
    }
    for (int i = 0; i < results.incidents.count; i++) {
        events[i].arm ^= events[i].pair % 2;
    }
    const NsSpot *after = find();
    assert_int_equal(spots.list.count, count);
    for (int i = 0; i < count; i++) {
        assert_memory_equal(&after[i].centre, &before[i].centre, sizeof(NsVec3));
        assert_int_equal(after[i].tally.bots, before[i].tally.bots);
    }
}

TEST(setpos_is_in_the_maps_own_coordinates_and_at_the_edge_of_a_fall)
{
    NsArena arena = {0};
    const NsVec3 corners[] = {{0, 0, 80}, {40, 0, 80}, {40, 40, 80}, {0, 40, 80}};
    const NsArea ledge = ns_area_make(7, corners, 4);
    begin(&results, "a.db", 1);
    NsIncident *death = add(0, 0, 0, 0, ns_vec(100, 20, -600));
    death->kind = NS_INCIDENT_FALL_DEATH;
    death->area = 7;
    assert_contains(ns_spot_source(&arena, &spots, find()), "where the bot died");
    results.maps.items->grounds[0] = (NsGround){.areas = &ledge, .area_count = 1};
    assert_string_equal(ns_spot_setpos(&arena, &spots, find()), "setpos 40 20 84");
    assert_null(ns_spot_setviewpos(&arena, &spots, find()));
    results.scenario = cJSON_CreateObject();
    cJSON_AddItemToObject(results.scenario, "profile",
                          cJSON_Parse(read_text("profiles/quake3.json")));
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(results.scenario, "profile"), "description");
    assert_string_equal(ns_spot_setviewpos(&arena, &spots, find()), "setviewpos 40 20 108 0");
    results.maps.items->frame = (NsFrame){.unit_u = 40, .y_up = true};
    assert_string_equal(ns_spot_setpos(&arena, &spots, find()), "setpos 1 2.1 -0.5");
    ns_arena_free(&arena);
}

TEST(falls_from_one_corner_have_their_own_setpos_and_none_is_in_the_pit)
{
    NsArena arena = {0};
    const NsArea areas[] = {
        ns_area_make(7, (const NsVec3[]){{0, 0, 80}, {40, 0, 80}, {40, 40, 80}, {0, 40, 80}}, 4),
        ns_area_make(
            8, (const NsVec3[]){{50, 0, -600}, {900, 0, -600}, {900, 900, -600}, {50, 900, -600}},
            4)};
    const NsOutline lava = {
        NS_FEATURE_HAZARD,
        (const NsVec3[]){{45, -9, -560}, {999, -9, -600}, {999, 999, -600}, {45, 999, -600}}, 4};
    /* The bot's last area is the ledge, the pit's floor, or not known. */
    for (int i = 0; i < 6; i++) {
        begin(&results, "a.db", 1);
        results.maps.items->grounds[0] =
            (NsGround){.areas = areas, .area_count = 2, .outlines = &lava, .outline_count = i % 2};
        for (int bot = 0; bot < 2; bot++) {
            NsIncident *death =
                add(0, 0, bot, 0, bot == 0 ? ns_vec(120, 420, -600) : ns_vec(420, 120, -600));
            death->kind = NS_INCIDENT_FALL_DEATH;
            death->cause = i % 2 == 1 ? "hazard" : "landing";
            death->area = (const int[]){7, 8, -1}[i / 2];
        }
        const NsSpot *list = find();
        assert_string_equal(ns_spot_setpos(&arena, &spots, &list[0]), "setpos 25 40 84");
        assert_string_equal(ns_spot_setpos(&arena, &spots, &list[1]), "setpos 40 25 84");
    }
    ns_arena_free(&arena);
}

/* The simulated map is in metres with y up, which the log does not know. */
static NsAgreement agreement_with_log(bool reversed)
{
    const NsFrame frame = {.unit_u = 40, .y_up = true};
    NsResults log = {0};
    NsResults both;
    NsError error;
    begin(&log, "log.db", 20);
    begin(&results, "a.db", 20);
    log.imported = true;
    log.metrics.count--; /* It logs no stalls. */
    log.maps.items->name = "YARD";
    log.arms.items[0].name = "Master";
    log.arms.items[1].name = "other";
    results.maps.items->frame = frame;
    for (int place = 0; place < 20; place++) {
        const NsVec3 position = ns_vec(0, 400.0f * (float)place, 0);
        for (int bot = 0; bot <= place; bot++) {
            add(place, 0, bot, 0, position);
        }
        for (int bot = 0; bot <= (reversed ? 19 - place : place); bot++) {
            add_to(&log, place, 0, bot, 0, ns_frame_from_world(frame, position));
        }
    }
    add(0, 1, 0, 0, ns_vec(5000, 0, 0));
    add(19, 0, 50, 0, ns_vec(-5000, 0, 0))->kind = NS_INCIDENT_STALL;
    assert_true(ns_results_beside(&both, &log, &results, &error));
    ns_spots_beside(&spots, &both, 5);
    assert_int_equal(spots.list.count, 20);
    const NsAgreement agreement = *spots.agreement;
    ns_results_free(&both);
    ns_results_free(&log);
    return agreement;
}

TEST(agreement_is_weighed_against_chance)
{
    const NsAgreement same = agreement_with_log(false);
    assert_int_equal(same.agreeing, 5);
    assert_near(same.expected, 1.25, 1e-12);
    assert_near(same.chance, 1.0 / 15504, 1e-12);
    assert_near(same.rank_correlation, 1, 1e-12);
    const NsAgreement reversed = agreement_with_log(true);
    assert_int_equal(reversed.agreeing, 0);
    assert_int_equal(reversed.shared_places, 20);
    assert_near(reversed.chance, 1, 1e-9);
    assert_near(reversed.rank_correlation, -1, 1e-12);
}

RUN_TESTS(CASE(a_run_too_long_for_memory_has_the_same_spots_with_or_without_a_temporary_file),
          CASE(the_typical_event_is_of_middling_length),
          CASE(a_limit_on_the_size_of_files_keeps_a_large_array_in_memory),
          CASE(a_corridor_does_not_chain_and_storeys_stay_apart),
          CASE(one_incident_is_one_episode_and_a_trapped_bot_is_one_bot),
          CASE(a_spot_is_fixed_only_if_it_is_gone_and_new_only_if_it_was_not_there),
          CASE(marks_tell_gone_from_better_and_new_from_worse),
          CASE(unpaired_matches_cannot_make_a_spot_look_fixed),
          CASE(the_sign_flip_test_agrees_with_trying_every_sign),
          CASE(equal_arms_are_rarely_marked_and_a_planted_fix_is_found),
          CASE(swapping_the_arms_moves_no_spot),
          CASE(falls_from_one_corner_have_their_own_setpos_and_none_is_in_the_pit),
          CASE(setpos_is_in_the_maps_own_coordinates_and_at_the_edge_of_a_fall),
          CASE(agreement_is_weighed_against_chance))

/* Short matches of every mode, arm and bundled map, half of them with settings from anywhere in
 * their ranges. MATCHES sets how many there are, and SOAK_SEED which. */
#include <glob.h>
#include <signal.h>
#include <unistd.h>

#include "sim/core/mode.h"
#include "sim/core/settings/values.h"
#include "sim/parts/bodies/car/car.h"
#include "sim/parts/modes/autoball/ball.h"
#include "sim/study/arm_setup.h"
#include "tests/support/quake3_levels.h"

enum { MODES_MAX = 16, PLANS_MIN = 18, MATCHES_PER_PLAN_MAX = 40, PATIENCE_S = 600 };

typedef struct Soak {
    NsRandom random;
    glob_t maps;
    bool is_wild; /* whether the present plan's settings are drawn */
    int played[MODES_MAX], turns[MODES_MAX];
    int total, wild, refused;
} Soak;

/* The present plan and match in words, for a failure to show. */
static char playing[8192];

NS_PRINTF(1, 2) static void describe(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = strlen(playing);
    vsnprintf(playing + length, sizeof playing - length, format, arguments);
    va_end(arguments);
}

/* For a loop that never ends within one tick. */
static void give_up(int number)
{
    _exit(write(STDERR_FILENO, playing, strlen(playing)) < 0 ? 1 : 128 + number);
}

static void require(bool holds, const char *otherwise)
{
    if (!holds) {
        fail_msg("%s\n%s", otherwise, playing);
    }
}

static bool is_finite(NsVec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Either end of its range, anywhere in it, or somewhere near its low end. */
static const char *draw_value(NsRandom *random, const NsSetting *setting, NsArena *arena)
{
    if (setting->type == NS_SETTING_CHOICE) {
        int count = 1;
        while (setting->choice(count) != NULL) {
            count++;
        }
        return setting->choice(ns_random_below(random, count));
    }
    const double even = ns_random_between(random, 0, 1);
    const double shares[] = {0, 1, even, pow(even, 8)};
    const double value =
        fmin(setting->low + (setting->high - setting->low) *
                                shares[ns_random_below(random, NS_COUNT_OF(shares))],
             setting->high);
    return setting->type == NS_SETTING_SWITCH
               ? (value > 0.5 ? "true" : "false")
               : ns_arena_printf(arena, "%.17g",
                                 setting->type == NS_SETTING_INTEGER ? round(value) : value);
}

/* A bake is too slow to vary. The arm gives the follower, and a match's size is drawn apart. */
static bool is_drawn(Soak *soak, int index)
{
    return soak->is_wild && index > NS_SET_FOLLOWER &&
           strncmp(ns_setting_at(index)->key, "bake.", strlen("bake.")) != 0 &&
           ns_random_chance(&soak->random, 0.3);
}

/* Any arm that fits. Arms are made here, not by the plan, so that one plan serves hundreds. */
static NsArm draw_arm(Soak *soak, const NsStudy *study, const NsStage *stage, NsArena *arena)
{
    int presets = 1;
    while (ns_arm_preset_at(presets) != NULL) {
        presets++;
    }
    NsArm arm;
    NsError error;
    const NsArmSetup setup = {stage, 0, &arm.settings};
    do {
        const char *name = ns_arm_preset_at(ns_random_below(&soak->random, presets))->name;
        assert_true(ns_arm_find(&(NsArmList){0}, &study->scenario->arms.items[0].settings, name,
                                &arm, &error));
    } while (!ns_arm_setup_check(&setup, &error));
    describe("\n# with the arm %s", arm.name);

    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        const NsSetting *setting = ns_setting_at(i);
        if (setting->scope != NS_SCOPE_SCENARIO && is_drawn(soak, i)) {
            const char *value = draw_value(&soak->random, setting, arena);
            const double before = arm.settings.values[i];
            assert_true(
                ns_settings_assign_text(&arm.settings, NS_SCOPE_ARM, setting->key, value, &error));
            if (ns_arm_setup_check(&setup, &error)) {
                describe(" %s=%s", setting->key, value);
            } else {
                arm.settings.values[i] = before;
            }
        }
    }
    arm.rules = ns_rules_enabled(&arm.settings);
    return arm;
}

static bool check_tick(void *last_tick, NsMatch *match)
{
    const NsPlay *play = ns_match_play(match);
    for (const NsBot *bot = play->bots; bot < play->bots + play->bot_count; bot++) {
        require(is_finite(bot->body.position) && is_finite(bot->body.velocity) &&
                    is_finite(bot->view.facing) &&
                    (play->body_kind != &NS_BODY_CAR || is_finite(ns_car_of(bot)->facing)),
                "a body is not finite");
    }
    require(ns_ball_of(play) == NULL ||
                (is_finite(ns_ball_of(play)->position) && is_finite(ns_ball_of(play)->velocity)),
            "the ball is not finite");
    return play->scene.tick < *(const int *)last_tick;
}

static void check_match(const NsMatchSpec *spec)
{
    int last_tick = ns_ticks(&spec->stage->profile, (float)spec->settings->values[NS_SET_SECONDS]);
    NsOutcome outcome;
    require(ns_match_observe(spec, check_tick, &last_tick, &outcome), "it outlasts its time");
    for (int i = 0; i < outcome.events.count; i++) {
        const NsEvent *event = &outcome.events.items[i];
        require(is_finite(event->position) && is_finite(event->goal) && isfinite(event->value),
                "an event is not finite");
    }
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        require(isfinite(outcome.metrics[i]), "a metric is not finite");
    }
    free(outcome.events.items);
}

static void play_match(Soak *soak, const NsStudy *study, NsArena *arena)
{
    const size_t plan_length = strlen(playing);
    const int index = ns_random_below(&soak->random, study->match_count);
    NsMatchSpec spec = ns_study_match(study, index).spec;
    const NsArm arm = draw_arm(soak, study, spec.stage, arena);
    describe(" in match %d", index + 1);

    const NsFollower *follower = ns_follower_at((int)arm.settings.values[NS_SET_FOLLOWER]);
    const NsArmSetup setup = {spec.stage, 0, &arm.settings};
    NsError error = {0};
    void *prepared = follower->prepare != NULL ? follower->prepare(&setup, &error) : NULL;
    assert_string_equal(error.message, "");
    spec.settings = &arm.settings;
    spec.rules = &arm.rules;
    spec.prepared = prepared;
    alarm(PATIENCE_S);
    check_match(&spec);
    if (prepared != NULL) {
        follower->release(prepared);
    }
    playing[plan_length] = '\0';
    soak->played[(int)arm.settings.values[NS_SET_MODE]]++;
    soak->total++;
    soak->wild += soak->is_wild;
}

/* Each mode goes round the maps that are for it. */
static const char *next_file(Soak *soak, int mode_index)
{
    const NsMode *mode = ns_mode_at(mode_index);
    const NsMapUse use = mode == &NS_MODE_AUTOBALL ? NS_USE_AUTOBALL
                         : mode->drives            ? NS_USE_RACING
                                                   : NS_USE_WALKING;
    if (strcmp(mode->module.name, "items") == 0) {
        return soak->turns[mode_index]++ % 2 ? write_q3("pool", &Q3_POOL, &Q3_POOL_MESH)
                                             : write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
    }
    while (mode != &NS_MODE_DRILL) {
        const char *file =
            soak->maps.gl_pathv[(size_t)soak->turns[mode_index]++ % soak->maps.gl_pathc];
        if (ns_map_use(&(NsMapSource){.file = file}) == use) {
            return file;
        }
    }
    return "scenarios/door-leaf-drill.json";
}

/* From 1 to `most`, and usually small. */
static int draw_size(NsRandom *random, int most)
{
    return 1 + ns_random_below(random, 1 + ns_random_below(random, most));
}

/* The scenario's own settings, as a command line gives them. */
static const char *const *draw_assignments(Soak *soak, const NsMode *mode, NsArena *arena)
{
    const char **all = NS_ARENA_NEW(arena, const char *, NS_SETTINGS_MAX);
    NsRandom *random = &soak->random;
    int count = 0;
    all[count++] = ns_arena_printf(arena, "mode=%s", mode->module.name);
    all[count++] = ns_arena_printf(arena, "seed=%u", ns_random_bits(random));
    all[count++] = ns_arena_printf(arena, "seconds=%d", draw_size(random, 50));
    all[count++] = "sweep.repeats=100";
    if (mode != &NS_MODE_DRILL) {
        all[count++] = ns_arena_printf(arena, "bots=%d", draw_size(random, mode->drives ? 8 : 40));
    }
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        const NsSetting *setting = ns_setting_at(i);
        if (setting->scope == NS_SCOPE_SCENARIO && is_drawn(soak, i)) {
            all[count++] =
                ns_arena_printf(arena, "%s=%s", setting->key, draw_value(random, setting, arena));
        }
    }
    for (int i = 0; i < count; i++) {
        describe(" --set %s", all[i]);
    }
    return all;
}

static void play_plan(Soak *soak, int mode_index, int matches)
{
    static const char *const PROFILES[] = {"neo", "quake3", "grid", "menge", "recast"};
    const NsMode *mode = ns_mode_at(mode_index);
    const char *file = next_file(soak, mode_index);
    NsArena arena = {0};
    NsOverrides overrides = {0};
    playing[0] = '\0';
    describe("# stopped in %s", file);
    overrides.assignments = draw_assignments(soak, mode, &arena);
    if (soak->is_wild && !mode->drives && ns_random_chance(&soak->random, 0.5)) {
        overrides.profile = PROFILES[ns_random_below(&soak->random, NS_COUNT_OF(PROFILES))];
        describe(" --profile %s", overrides.profile);
    }

    NsScenario scenario;
    NsStudy study = {0};
    NsError error;
    alarm(PATIENCE_S);
    if (ns_scenario_load(&scenario, file, &overrides, &error) &&
        ns_study_build(&study, &scenario, &error)) {
        for (int i = 0; i < matches; i++) {
            play_match(soak, &study, &arena);
        }
    } else {
        require(error.fault == NS_FAULT_INPUT &&
                    strstr(error.message, mode == &NS_MODE_DRILL ? "door-leaf" : file) != NULL,
                error.message);
        soak->refused++;
    }
    ns_study_free(&study);
    ns_scenario_free(&scenario);
    ns_arena_free(&arena);
}

/* The mode that has had the fewest matches, so that one which is often refused gets its share. */
static int next_mode(const Soak *soak)
{
    int next = 0;
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        next = soak->played[i] < soak->played[next] ? i : next;
    }
    return next;
}

TEST(every_match_ends_with_all_its_figures_finite)
{
    const int wanted = from_environment("MATCHES", 100);
    const int per_plan = (int)fmin(ceil((double)wanted / PLANS_MIN), MATCHES_PER_PLAN_MAX);
    Soak soak = {.random = ns_random_seeded((uint64_t)from_environment("SOAK_SEED", 1))};
    assert_int_equal(glob("maps/*.*", 0, NULL, &soak.maps), 0);
    /* Modes start at different maps, so that a short soak meets more. */
    for (int i = 0; i < MODES_MAX; i++) {
        soak.turns[i] = i * (int)soak.maps.gl_pathc / 6;
    }
    signal(SIGALRM, give_up);
    for (int plans = 0; soak.total < wanted; plans++) {
        require(soak.refused < 20 + 3 * (plans - soak.refused), "too many plans are refused");
        soak.is_wild = 2 * soak.wild <= soak.total && ns_random_chance(&soak.random, 0.9);
        play_plan(&soak, next_mode(&soak), (int)fmin(per_plan, wanted - soak.total));
    }
    alarm(0);
    globfree(&soak.maps);

    print_message("# %d matches, %d with settings drawn; %d plans were refused\n", soak.total,
                  soak.wild, soak.refused);
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        print_message("# %s: %d\n", ns_mode_at(i)->module.name, soak.played[i]);
        assert_true(soak.played[i] > 0 || wanted < PLANS_MIN);
    }
}

RUN_TESTS(CASE(every_match_ends_with_all_its_figures_finite))

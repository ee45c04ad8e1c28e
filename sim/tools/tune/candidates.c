/* The settings to try, and which of them give a mesh that is worth playing. */
#include "nav/map/mesh_order.h"
#include "nav/recast/bake.h"
#include "sim/core/settings/bake.h"
#include "sim/core/settings/values.h"
#include "sim/study/arm_meshes.h"
#include "sim/tools/tune/tune.h"

const NsTunedSetting NS_TUNED_SETTINGS[NS_TUNED_COUNT] = {
    [NS_TUNED_RADIUS] = {NS_BAKE_AGENT_RADIUS_U, "radius", "agent radius"},
    [NS_TUNED_CELL] = {NS_BAKE_CELL_U, "cell", "cell size"},
    [NS_TUNED_CLIMB] = {NS_BAKE_AGENT_CLIMB_U, "climb", "max climb"}};

/* Of the agent's own radius and step. Recast's authors advise a cell of a half or a third of the
 * radius. */
static const double RADIUS_FACTORS[] = {1.25, 1.5};
static const double FINE_CELL_FACTOR = 1.0 / 3, LOW_CLIMB_FACTOR = 2.0 / 3;

/* Finer cells are not tried unasked where each bake would take many seconds. */
static const double FINE_CELLS_MAX = 4 << 20;

/* Of the figures that we are given, and of those that we choose. */
enum { EXACT_DIGITS = 4, ROUND_DIGITS = 2 };

static const double NOISE_SHARE = 1e-5;

typedef struct Trial {
    NsTuning *tuning;
    NsScenario *scenario;
    NsAgent agent;
    NsMap map;
    NsBake bakes[NS_ARMS_MAX];         /* by arm, from 1 */
    const NsMesh *meshes[NS_ARMS_MAX]; /* by arm */
} Trial;

const char *ns_tuned_key(NsTuned tuned)
{
    return NS_BAKE.settings[NS_TUNED_SETTINGS[tuned].key].key;
}

static double to_digits(double value, int digits)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

/* Recast rounds the radius up to whole cells and the climb down. So a cell's width is rounded up
 * (1) and its height down (-1), or the figures that are printed would bake another mesh. */
static double to_digits_toward(double value, int digits, double direction)
{
    const double nearest = to_digits(value, digits);
    const double last_digit = pow(10, floor(log10(value)) + 1 - digits);
    const bool falls_short = direction * (value - nearest) > NOISE_SHARE * value;
    return falls_short ? to_digits(nearest + direction * last_digit, digits) : nearest;
}

static void add_value(NsTuneRange *range, double value)
{
    for (int i = 0; i < range->count; i++) {
        if (range->values[i] == value) {
            return;
        }
    }
    range->values[range->count++] = value;
}

static void add_usual_values(NsTuneRange *ranges, const NsAgent *agent, NsBox bounds)
{
    const double radius = agent->half_width_u / agent->unit_u;
    const double step = agent->step_u / agent->unit_u;
    add_value(&ranges[NS_TUNED_RADIUS], to_digits(radius, EXACT_DIGITS));
    for (int i = 0; i < NS_COUNT_OF(RADIUS_FACTORS); i++) {
        add_value(&ranges[NS_TUNED_RADIUS], to_digits(radius * RADIUS_FACTORS[i], ROUND_DIGITS));
    }
    const NsVec3 size = ns_scale(ns_sub(bounds.max, bounds.min), 1 / agent->unit_u);
    const double fine = to_digits_toward(radius * FINE_CELL_FACTOR, ROUND_DIGITS, 1);
    if (fine < ranges[NS_TUNED_CELL].values[0] &&
        (double)size.x * size.y <= FINE_CELLS_MAX * fine * fine) {
        add_value(&ranges[NS_TUNED_CELL], fine);
    }
    add_value(&ranges[NS_TUNED_CLIMB], to_digits(step, EXACT_DIGITS));
    add_value(&ranges[NS_TUNED_CLIMB], to_digits(step * LOW_CLIMB_FACTOR, ROUND_DIGITS));
}

/* Only a bake settles what the map, the scenario and the agent come to between them. */
static bool find_ranges(Trial *trial, const NsTuneSpec *spec, NsTuneRange *ranges, NsError *error)
{
    NsTuning *tuning = trial->tuning;
    const NsBakeSettings chosen =
        ns_bake_settings_of(&trial->scenario->arms.items[0].settings, &trial->agent);
    NsBake bake;
    const bool ok = ns_bake(&bake, &trial->map, &chosen, &trial->agent, error) ||
                    bake.settings.given[NS_BAKE_AGENT_CLIMB_U] ||
                    NS_FAIL_WITHIN(error, "%s: solids", trial->map.geometry_path);
    const float *values = bake.settings.values;
    tuning->cell_height =
        to_digits_toward(values[NS_BAKE_CELL_HEIGHT_U] / trial->agent.unit_u, EXACT_DIGITS, -1);
    bool is_asked = false;
    for (int i = 0; i < NS_TUNED_COUNT; i++) {
        tuning->present[i] =
            to_digits_toward(values[NS_TUNED_SETTINGS[i].key] / trial->agent.unit_u, EXACT_DIGITS,
                             i == NS_TUNED_CELL);
        is_asked |= spec->ranges[i].count > 0;
        for (int k = 0; k < spec->ranges[i].count; k++) {
            add_value(&ranges[i], to_digits(spec->ranges[i].values[k], EXACT_DIGITS));
        }
        if (ranges[i].count == 0) {
            add_value(&ranges[i], tuning->present[i]);
        }
    }
    if (!is_asked) {
        add_usual_values(ranges, &trial->agent, trial->map.world.bounds);
    }
    ns_bake_free(&bake);
    return ok;
}

static int order_by_rank(const void *a, const void *b)
{
    return NS_ORDER(((const NsBakeCandidate *)a)->rank, ((const NsBakeCandidate *)b)->rank);
}

static bool list_candidates(NsTuning *tuning, const NsTuneRange *ranges, NsError *error)
{
    int count = 1;
    for (int i = 0; i < NS_TUNED_COUNT; i++) {
        count *= ranges[i].count;
    }
    if (count >= NS_ARMS_MAX) {
        return NS_FAIL(error, "--radius, --cell and --climb come to %d bakes; the limit is %d",
                       count, NS_ARMS_MAX - 1);
    }
    for (int number = 0; number < count; number++) {
        NsBakeCandidate candidate = {.rank = number, .lost_s_per_bot_minute = NAN};
        for (int i = 0, rest = number; i < NS_TUNED_COUNT; rest /= ranges[i++].count) {
            candidate.values[i] = ranges[i].values[rest % ranges[i].count];
            candidate.rank += candidate.values[i] != tuning->present[i] ? count : 0;
            candidate.name =
                ns_joined(&tuning->arena, candidate.name, "_",
                          ns_arena_printf(&tuning->arena, "%s-%g", NS_TUNED_SETTINGS[i].name,
                                          candidate.values[i]));
        }
        if (candidate.rank >= count || tuning->has_mesh_file) {
            NS_PUSH(tuning->candidates, candidate);
        }
    }
    ns_sort(tuning->candidates.items, tuning->candidates.count, sizeof(NsBakeCandidate),
            order_by_rank);
    return tuning->candidates.count > 0 ||
           NS_FAIL(error, "%s is baked with those settings already; give others to try",
                   tuning->map_name);
}

/* The baseline, with nothing changed but its bake. */
static bool make_arm(const Trial *trial, const NsBakeCandidate *candidate, NsArm *arm,
                     NsError *error)
{
    static const NsArmMesh BAKED = {.file = NS_MESH_BAKED};
    NsScenario *scenario = trial->scenario;
    *arm = scenario->arms.items[0];
    arm->name = ns_arena_text(&scenario->arena, candidate->name);
    arm->meshes = &BAKED;
    arm->mesh_count = 1;
    bool ok = true;
    for (NsTuned i = 0; i < NS_TUNED_COUNT && ok; i++) {
        ok = candidate->values[i] == trial->tuning->present[i] ||
             ns_settings_assign_text(&arm->settings, NS_SCOPE_ARM, ns_tuned_key(i),
                                     ns_arena_printf(&scenario->arena, "%g", candidate->values[i]),
                                     error);
    }
    return ok;
}

/* False if it is not to be played, and then its outcome says why. */
static bool try_bake(Trial *trial, NsBakeCandidate *candidate, const NsArm *arm, NsBake *bake)
{
    NsArena *arena = &trial->tuning->arena;
    const NsArmList *arms = &trial->scenario->arms;
    const NsBakeSettings chosen = ns_bake_settings_of(&arm->settings, &trial->agent);
    NsError cause;
    if (!ns_bake(bake, &trial->map, &chosen, &trial->agent, &cause)) {
        candidate->outcome = NS_CANDIDATE_CANNOT_BAKE;
        candidate->reason = ns_arena_printf(arena, "solids: %s", cause.message);
        return false;
    }
    if (!ns_meshes_share_ground(trial->meshes[0], &bake->mesh, &trial->agent)) {
        candidate->outcome = NS_CANDIDATE_LOSES_GROUND;
        candidate->reason = "it has none of the present ground";
        return false;
    }
    for (int i = 0; i < arms->count; i++) {
        if (ns_mesh_order(trial->meshes[i], &bake->mesh) == 0) {
            candidate->outcome = NS_CANDIDATE_SAME_MESH;
            candidate->reason =
                ns_arena_printf(arena, "as %s", i == 0 ? "now" : arms->items[i].name);
            return false;
        }
    }
    return true;
}

static bool add_arms(Trial *trial, const NsTuneSpec *spec, NsError *error)
{
    NsTuning *tuning = trial->tuning;
    NsArmList *arms = &trial->scenario->arms;
    for (int i = 0; i < tuning->candidates.count; i++) {
        NsBakeCandidate *candidate = &tuning->candidates.items[i];
        NsBake *bake = &trial->bakes[arms->count];
        NsArm arm;
        if (!make_arm(trial, candidate, &arm, error)) {
            return false;
        }
        if (try_bake(trial, candidate, &arm, bake)) {
            candidate->arm = ++tuning->played;
            trial->meshes[candidate->arm] = &bake->mesh;
        } else {
            ns_bake_free(bake);
        }
        if (candidate->arm > 0 && !ns_arms_add(arms, arm, error)) {
            return false;
        }
        if (spec->on_bake != NULL) {
            spec->on_bake(spec->context, i + 1, tuning->candidates.count);
        }
    }
    return true;
}

bool ns_tuning_add_arms(NsTuning *tuning, NsScenario *scenario, const NsTuneSpec *spec,
                        NsError *error)
{
    *tuning = (NsTuning){0};
    Trial trial = {
        .tuning = tuning, .scenario = scenario, .agent = ns_game_map_agent(&scenario->game)};
    int own_mesh = 0;
    if (!ns_arm_meshes_load_map(&trial.map, scenario, 0, &own_mesh, error)) {
        return false;
    }
    trial.meshes[0] = ns_map_mesh(&trial.map, own_mesh);
    tuning->map_name = ns_arena_text(&tuning->arena, trial.map.name);
    tuning->unit = trial.agent.unit_u == 1.0f ? "u" : "m";
    tuning->has_mesh_file = trial.map.mesh_path != NULL;
    NsTuneRange ranges[NS_TUNED_COUNT] = {0};
    const bool ok =
        (!trial.map.inferred ||
         NS_FAIL(error, "%s: has no geometry to bake a mesh from; name it with --geometry FILE",
                 trial.map.path)) &&
        find_ranges(&trial, spec, ranges, error) && list_candidates(tuning, ranges, error) &&
        add_arms(&trial, spec, error);
    for (int arm = 1; arm <= tuning->played; arm++) {
        ns_bake_free(&trial.bakes[arm]);
    }
    ns_map_free(&trial.map);
    return ok;
}

void ns_tuning_free(NsTuning *tuning)
{
    free(tuning->candidates.items);
    ns_arena_free(&tuning->arena);
}

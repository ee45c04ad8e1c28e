#include "sim/core/scene/agent_figures.h"

#include <stdlib.h>
#include <string.h>

#include "nav/base/names.h"
#include "nav/base/trig.h"
#include "sim/core/scene/profile_changes.h"
#include "sim/core/scene/profiles.h"

const NsAgentField NS_AGENT_FIELDS[NS_AGENT_KEY_COUNT] = {
    [NS_AGENT_RADIUS_M] = {"radius", "m", 0.1, 2},
    [NS_AGENT_HEIGHT_M] = {"height", "m", 0.3, 6},
    [NS_AGENT_STEP_M] = {"step", "m", 0, 1.5},
    [NS_AGENT_SLOPE_DEGREES] = {"slope", "degrees", 5, 84},
    [NS_AGENT_SPEED_M_PER_S] = {"speed", "m/s", 0.5, 20},
    [NS_AGENT_JUMP_M] = {"jump", "m", 0, 6},
    [NS_AGENT_ACCELERATION_M_PER_S2] = {"acceleration", "m/s2", 0.5, 10000}};

/* A profile's unit is taken for a metre if it is between these lengths. */
static const double METRE_MIN_U = 16, METRE_MAX_U = 64;

/* A mesh is made of cells, so it cannot follow a slope with no step at all. */
static const double STEP_MIN_M = 0.05;

/* A jump rises this much above the ledge that it is for, as that of `recast` does. */
static const double JUMP_RISE_FACTOR = 1.13;

static int key_named(const char *name, NsError *error)
{
    const char *names[NS_AGENT_KEY_COUNT + 1] = {NULL};
    for (int key = 0; key < NS_AGENT_KEY_COUNT; key++) {
        names[key] = NS_AGENT_FIELDS[key].name;
    }
    return ns_name_require(names, name, "figure", error);
}

/* `value` is NaN if it was no number. */
static bool give(NsAgentFigures *figures, const char *name, double value, NsError *error)
{
    const int key = key_named(name, error);
    if (key < 0) {
        return false;
    }
    const NsAgentField *field = &NS_AGENT_FIELDS[key];
    figures->given[key] = true;
    figures->values[key] = value;
    return (value >= field->low && value <= field->high) ||
           NS_FAIL(error, "expected a number from %g to %g, in %s", field->low, field->high,
                   field->unit);
}

static bool parse_one(NsAgentFigures *figures, char *assignment, NsError *error)
{
    char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return NS_FAIL(error, "expected KEY=NUMBER, as in radius=0.4,height=1.8,step=0.3,speed=5");
    }
    char *end = NULL;
    const double value = strtod(equals + 1, &end);
    const bool is_number = end != equals + 1 && end[strspn(end, " ")] == '\0';
    assignment[strcspn(assignment, " =")] = '\0';
    return give(figures, assignment, is_number ? value : NAN, error);
}

bool ns_agent_figures_parse(NsAgentFigures *figures, const char *const *texts, NsError *error)
{
    NsArena scratch = {0};
    bool ok = true;
    for (; texts != NULL && *texts != NULL && ok; texts++) {
        const char *rest = *texts;
        do {
            rest += strspn(rest, " ");
            const int length = (int)strcspn(rest, ",");
            ok = parse_one(figures, ns_arena_printf(&scratch, "%.*s", length, rest), error) ||
                 NS_FAIL_WITHIN(error, "--agent %.*s", length, rest);
            rest += length;
        } while (ok && *rest++ != '\0');
    }
    ns_arena_free(&scratch);
    return ok;
}

void ns_agent_figures_read(NsAgentFigures *figures, NsJson *json, const cJSON *object)
{
    for (const cJSON *field = ns_json_object(json, object, NULL) ? object->child : NULL;
         field != NULL; field = field->next) {
        NsError cause;
        if (!give(figures, field->string, cJSON_GetNumberValue(field), &cause)) {
            ns_json_fail_with(json, field, &cause);
        }
    }
}

bool ns_agent_figures_any(const NsAgentFigures *figures)
{
    return memchr(figures->given, true, sizeof figures->given) != NULL;
}

cJSON *ns_agent_figures_to_json(const NsAgentFigures *figures)
{
    cJSON *object = NULL;
    for (int key = 0; key < NS_AGENT_KEY_COUNT; key++) {
        if (figures->given[key]) {
            object = object != NULL ? object : ns_allocated(cJSON_CreateObject());
            cJSON_AddNumberToObject(object, NS_AGENT_FIELDS[key].name, figures->values[key]);
        }
    }
    return object;
}

static double get(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(ns_json_get(object, key));
}

/* Rounded, so that it reads well and is stored exactly. */
static void put(cJSON *object, const char *key, double value)
{
    ns_profile_put(object, key, cJSON_CreateNumber(round(value * 1e5) / 1e5));
}

static void scale(cJSON *object, const char *const *keys, double factor)
{
    for (; *keys != NULL; keys++) {
        put(object, *keys, get(object, *keys) * factor);
    }
}

static bool is_metric(const cJSON *profile)
{
    return get(profile, "unit_u") >= METRE_MIN_U && get(profile, "unit_u") <= METRE_MAX_U;
}

typedef struct Fitting {
    const bool *given;
    const double *values;
    double metre_u;
    cJSON *physics, *classes;
} Fitting;

static bool fit_sizes(const Fitting *fit, NsError *error)
{
    const double *values = fit->values;
    double lowest_u = INFINITY;
    for (cJSON *class = fit->classes->child; class != NULL; class = class->next) {
        if (fit->given[NS_AGENT_HEIGHT_M]) {
            scale(class, NS_NAMES("height_u", "crouch_height_u", "eye_u", "crouch_eye_u"),
                  values[NS_AGENT_HEIGHT_M] * fit->metre_u / get(class, "height_u"));
        }
        lowest_u = fmin(lowest_u, get(class, "crouch_height_u"));
    }
    if (fit->given[NS_AGENT_RADIUS_M]) {
        put(fit->physics, "half_width_u", values[NS_AGENT_RADIUS_M] * fit->metre_u);
    }
    if (fit->given[NS_AGENT_SLOPE_DEGREES]) {
        /* Rounded down, so that a ramp of just that slope is ground. */
        const double normal_z = ns_cos(values[NS_AGENT_SLOPE_DEGREES] * NS_RADIANS_PER_DEGREE);
        put(fit->physics, "ground_normal_z_min", floor(normal_z * 1e4 - 0.01) / 1e4);
    }
    if (fit->given[NS_AGENT_STEP_M]) {
        put(fit->physics, "step_u", fmax(values[NS_AGENT_STEP_M], STEP_MIN_M) * fit->metre_u);
    } else if (fit->given[NS_AGENT_HEIGHT_M]) {
        put(fit->physics, "step_u", fmin(get(fit->physics, "step_u"), lowest_u / 2));
    }
    return get(fit->physics, "step_u") < lowest_u ||
           NS_FAIL(error, "its step, %g m, must be less than its height, %g m",
                   get(fit->physics, "step_u") / fit->metre_u, lowest_u / fit->metre_u);
}

/* Routes take no rise of max_jump_u or more, so that stays above the step. */
static void fit_jumps(const Fitting *fit)
{
    const double gravity = get(fit->physics, "gravity_u_per_s2");
    for (cJSON *class = fit->classes->child; class != NULL; class = class->next) {
        if (fit->given[NS_AGENT_JUMP_M]) {
            const double jump_u = fit->values[NS_AGENT_JUMP_M] * fit->metre_u;
            put(class, "max_jump_u", jump_u);
            put(class, "jump_u_per_s", sqrt(2 * gravity * JUMP_RISE_FACTOR * jump_u));
        }
        put(class, "max_jump_u", fmax(get(class, "max_jump_u"), get(fit->physics, "step_u") + 0.5));
    }
}

/* Friction keeps in proportion, or a slow or sluggish body could not overcome it. A faster one
 * thinks more often, so that it goes no further between thinks. */
static void fit_speeds(const Fitting *fit)
{
    cJSON *physics = fit->physics;
    if (fit->given[NS_AGENT_SPEED_M_PER_S]) {
        const double speed_u_per_s = fit->values[NS_AGENT_SPEED_M_PER_S] * fit->metre_u;
        const double factor = speed_u_per_s / get(fit->classes->child, "normal_u_per_s");
        for (cJSON *class = fit->classes->child; class != NULL; class = class->next) {
            scale(class, NS_NAMES("normal_u_per_s", "sprint_u_per_s", "run_u_per_s"),
                  speed_u_per_s / get(class, "normal_u_per_s"));
        }
        scale(physics, NS_NAMES("stop_speed_u_per_s", "speed_floor_u_per_s"), factor);
        const double ticks = get(physics, "think_ticks");
        const double fewest = ceil(NS_THINK_MIN_US / round(1e6 * get(physics, "tick_s")));
        put(physics, "think_ticks", fmin(ticks, fmax(round(ticks / factor), fewest)));
    }
    if (fit->given[NS_AGENT_ACCELERATION_M_PER_S2]) {
        /* At the most, it is at full speed within a hundredth of a second. */
        const double per_s = fmin(fit->values[NS_AGENT_ACCELERATION_M_PER_S2] * fit->metre_u /
                                      get(fit->classes->child, "normal_u_per_s"),
                                  100);
        const double factor = per_s / get(physics, "acceleration_per_s");
        put(physics, "acceleration_per_s", per_s);
        put(physics, "friction_per_s", fmin(get(physics, "friction_per_s") * factor, 20));
    }
}

bool ns_agent_figures_apply(const NsAgentFigures *figures, cJSON *profile, NsError *error)
{
    if (!ns_agent_figures_any(figures)) {
        return true;
    }
    if (!is_metric(profile)) {
        return NS_FAIL(error,
                       "it is in metres, and this game's profile is not. Give what differs in a "
                       "--profile file, in the game's units, or use --profile recast, which has "
                       "32 u to the metre");
    }
    const Fitting fit = {figures->given, figures->values, get(profile, "unit_u"),
                         cJSON_GetObjectItemCaseSensitive(profile, "physics"),
                         cJSON_GetObjectItemCaseSensitive(profile, "classes")};
    if (!fit_sizes(&fit, error)) {
        return false;
    }
    fit_jumps(&fit);
    fit_speeds(&fit);
    ns_profile_mark_changed(profile);
    return true;
}

const char *ns_agent_in_words(NsArena *arena, const cJSON *scenario)
{
    const cJSON *profile = ns_json_get(scenario, "profile");
    const int class_number =
        (int)fmin(fmax(get(ns_json_get(scenario, "set"), "loadout.class"), 0), NS_CLASSES_MAX);
    const char *name = ns_profile_built_in_name(profile);
    const cJSON *physics = ns_json_get(profile, "physics");
    const cJSON *classes = ns_json_get(profile, "classes");
    const cJSON *class = cJSON_GetArrayItem(classes, class_number > 0 ? class_number - 1 : 0);
    const double metre_u = get(profile, "unit_u");
    const bool is_recast = name != NULL && strcmp(name, "recast") == 0;
    if (!is_recast && (!is_metric(profile) || ns_json_get(profile, "fit_bake") == NULL)) {
        return NULL;
    }
    return ns_arena_printf(
        arena,
        "%s: radius %.3g m, height %.3g m, step %.3g m, slope %.0f degrees, speed %.3g m/s.%s",
        is_recast                                              ? "The agent is RecastDemo's"
        : class_number == 0 && cJSON_GetArraySize(classes) > 1 ? "The first class's agent"
                                                               : "The agent",
        get(physics, "half_width_u") / metre_u, get(class, "height_u") / metre_u,
        get(physics, "step_u") / metre_u,
        acos(get(physics, "ground_normal_z_min")) / NS_RADIANS_PER_DEGREE,
        get(class, "normal_u_per_s") / metre_u, is_recast ? " Give your own with --agent." : "");
}

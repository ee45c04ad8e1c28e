#include "sim/study/questions.h"

#include <string.h>

static const float EXTENT_MAX = 1e9f;

static void keep_gate(NsQuestions *questions, NsGateRule rule)
{
    rule.metric = ns_arena_printf(&questions->arena, "%s", rule.metric);
    for (int i = 0; i < questions->gates.count; i++) {
        if (strcmp(questions->gates.items[i].metric, rule.metric) == 0) {
            questions->gates.items[i] = rule;
            return;
        }
    }
    NS_PUSH(questions->gates, rule);
}

static bool keep_region(NsQuestions *questions, NsRegion region, NsError *error)
{
    region.name = ns_arena_printf(&questions->arena, "%s", region.name);
    region.map = region.map != NULL ? ns_arena_printf(&questions->arena, "%s", region.map) : NULL;
    for (int i = 0; i < questions->regions.count; i++) {
        if (strcmp(questions->regions.items[i].name, region.name) == 0) {
            questions->regions.items[i] = region;
            return true;
        }
    }
    NS_PUSH(questions->regions, region);
    return questions->regions.count <= NS_REGIONS_MAX ||
           NS_FAIL(error, "the limit is %d regions", NS_REGIONS_MAX);
}

/* As written: 1.1 read as a float is not 1.1. */
static double read_exactly(NsJson *json, const cJSON *value, double low, double high)
{
    ns_json_number(json, value, (float)low, (float)high, 0);
    return cJSON_IsNumber(value) ? cJSON_GetNumberValue(value) : 0;
}

static void read_gate(NsQuestions *questions, NsJson *json, const cJSON *entry)
{
    ns_json_object(json, entry, NS_NAMES("max_ratio", "min_ratio", "max_diff"));
    const cJSON *most = ns_json_get(entry, "max_ratio");
    const cJSON *least = ns_json_get(entry, "min_ratio");
    const cJSON *diff = ns_json_get(entry, "max_diff");
    if ((most == NULL) == (least == NULL)) {
        ns_json_fail(json, entry, "expected either \"max_ratio\" or \"min_ratio\"");
    }
    keep_gate(questions, (NsGateRule){entry->string,
                                      read_exactly(json, most != NULL ? most : least,
                                                   1 / NS_TOLERANCE_MAX, NS_TOLERANCE_MAX),
                                      diff != NULL ? read_exactly(json, diff, 0, EXTENT_MAX) : NAN,
                                      most != NULL ? NS_LOWER_IS_BETTER : NS_HIGHER_IS_BETTER});
}

static void read_region(NsQuestions *questions, NsJson *json, const cJSON *entry)
{
    const bool is_sphere = ns_json_get(entry, "min") == NULL && ns_json_get(entry, "max") == NULL;
    ns_json_object(json, entry,
                   is_sphere ? NS_NAMES("name", "map", "position", "radius")
                             : NS_NAMES("name", "map", "min", "max"));
    NsRegion region = {.name = ns_json_text(json, ns_json_require(json, entry, "name"), "")};
    region.map = ns_json_text(json, ns_json_get(entry, "map"), NULL);
    const NsVec3 first =
        ns_json_coordinates(json, ns_json_require(json, entry, is_sphere ? "position" : "min"));
    region.box = ns_box_between(
        first, is_sphere ? first : ns_json_coordinates(json, ns_json_require(json, entry, "max")));
    if (is_sphere) {
        region.radius =
            ns_json_number(json, ns_json_require(json, entry, "radius"), 1e-6f, EXTENT_MAX, 1);
    }
    const int count = questions->regions.count;
    NsError cause;
    if (!keep_region(questions, region, &cause)) {
        ns_json_fail_with(json, entry, &cause);
    } else if (questions->regions.count == count) {
        ns_json_fail(json, entry, "there are two regions named \"%s\"", region.name);
    }
}

void ns_questions_read(NsQuestions *questions, NsJson *json, const cJSON *scenario)
{
    const cJSON *gate = ns_json_get(scenario, "gate");
    if (gate != NULL && ns_json_object(json, gate, NULL)) {
        if (gate->child == NULL) {
            ns_json_fail(json, gate, "expected at least one metric");
        }
        for (const cJSON *entry = gate->child; entry != NULL; entry = entry->next) {
            read_gate(questions, json, entry);
        }
    }
    const cJSON *regions = ns_json_array(json, ns_json_get(scenario, "regions"));
    for (const cJSON *entry = cJSON_GetArrayItem(regions, 0); entry != NULL && !json->failed;
         entry = entry->next) {
        read_region(questions, json, entry);
    }
}

/* Splits NAME=REST, and gives NULL if either is empty. */
static char *split(NsQuestions *questions, const char *text, const char **name)
{
    char *copy = ns_arena_printf(&questions->arena, "%s", text);
    char *equals = strrchr(copy, '=');
    *name = copy;
    if (equals == NULL || equals == copy) {
        return NULL;
    }
    *equals = '\0';
    return equals + 1;
}

static bool read_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= EXTENT_MAX) ||
            *end != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        text = end + 1;
    }
    return true;
}

bool ns_questions_add_gate(NsQuestions *questions, const char *text, NsError *error)
{
    if (strcmp(text, "usual") == 0) {
        questions->keeps_usual_gates = true;
        return true;
    }
    NsGateRule rule = {.diff = NAN};
    const char *ratio = split(questions, text, &rule.metric);
    if (ratio == NULL || !read_numbers(ratio, &rule.ratio, 1) ||
        rule.ratio < 1 / NS_TOLERANCE_MAX || rule.ratio > NS_TOLERANCE_MAX) {
        return NS_FAIL(error, "expected METRIC=RATIO, such as lost_s=1.2, or \"usual\"");
    }
    keep_gate(questions, rule);
    return true;
}

bool ns_questions_add_region(NsQuestions *questions, const char *text, bool is_sphere,
                             NsError *error)
{
    NsRegion region = {0};
    char *rest = split(questions, text, &region.name);
    char *colon = rest != NULL ? strrchr(rest, ':') : NULL;
    if (colon != NULL) {
        *colon = '\0';
        region.map = rest;
        rest = colon + 1;
    }
    double numbers[6] = {0};
    if (rest == NULL || !read_numbers(rest, numbers, is_sphere ? 4 : 6) ||
        (is_sphere && numbers[3] <= 0)) {
        return NS_FAIL(error, "expected NAME=[MAP:]X,Y,Z,%s", is_sphere ? "RADIUS" : "X,Y,Z");
    }
    const NsVec3 first = {(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    const NsVec3 second = {(float)numbers[3], (float)numbers[4], (float)numbers[5]};
    region.box = ns_box_between(first, is_sphere ? first : second);
    region.radius = is_sphere ? second.x : 0.0f;
    return keep_region(questions, region, error);
}

void ns_questions_free(NsQuestions *questions)
{
    free(questions->gates.items);
    free(questions->regions.items);
    ns_arena_free(&questions->arena);
    *questions = (NsQuestions){0};
}

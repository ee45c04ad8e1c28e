/* An explanation, as text and as JSON. */
#include "sim/report/document/document.h"
#include "sim/tools/explain/explain.h"

static const struct {
    const char *key, *lead;
} TOPICS[NS_TOPIC_COUNT] = {[NS_TOPIC_EVENT] = {"event", "Event:     "},
                            [NS_TOPIC_CAUSE] = {"cause", "Cause:     "},
                            [NS_TOPIC_GOAL] = {"goal", "Goal:      "},
                            [NS_TOPIC_DISPLACED] = {"displaced", "Displaced: "},
                            [NS_TOPIC_FELL] = {"fell", "Fell:      "},
                            [NS_TOPIC_BLOCKED] = {"blocked", "Blocked:   "},
                            [NS_TOPIC_TRIED] = {"tried", "Tried:     "},
                            [NS_TOPIC_FREED] = {"freed", "Freed:     "},
                            [NS_TOPIC_TESTED] = {"tested", "Tested:    "},
                            [NS_TOPIC_RULE] = {"rule", "Rule:      "}};

void ns_write_explanation_text(FILE *out, const NsExplanation *explanation)
{
    for (int i = 0; i < NS_TOPIC_COUNT; i++) {
        if (explanation->sentences[i] != NULL) {
            ns_write_wrapped(out, TOPICS[i].lead, explanation->sentences[i]);
        }
    }
}

void ns_write_explanation_json(FILE *out, const NsStoredMatch *stored,
                               const NsExplanation *explanation)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "event_id", (double)stored->chosen_event->id);
    cJSON_AddNumberToObject(root, "match_id", (double)stored->id);
    cJSON_AddStringToObject(root, "arm", stored->arm);
    cJSON_AddStringToObject(root, "map", stored->map);
    cJSON_AddStringToObject(root, "kind", stored->chosen_event->kind);
    ns_json_add_text_or_null(root, "cause", explanation->cause);
    ns_json_add_text_or_null(root, "fault", explanation->fault);
    cJSON *rule = explanation->action != NULL ? cJSON_CreateObject() : cJSON_CreateNull();
    cJSON_AddItemToObject(root, "counterfactual", rule);
    if (explanation->action != NULL) {
        cJSON_AddStringToObject(rule, "action", explanation->action);
        cJSON_AddBoolToObject(rule, "happens_without_action",
                              explanation->still_happens[NS_WITHHELD_ONCE]);
        cJSON_AddBoolToObject(rule, "happens_without_repeats",
                              explanation->still_happens[NS_WITHHELD_THROUGHOUT]);
    }
    cJSON *text = cJSON_AddObjectToObject(root, "text");
    for (int i = 0; i < NS_TOPIC_COUNT; i++) {
        ns_json_add_text_or_null(text, TOPICS[i].key, explanation->sentences[i]);
    }
    ns_write_json(root, out);
}

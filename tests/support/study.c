#include "tests/support/study.h"

const char *blank_study(const char *name, int repeats, const char *more_keys)
{
    write_json("floor.json", "{'solids': [{'min': [0, 0, -16], 'max': [400, 400, 0]}]}");
    const char *scenario = write_json(
        "blank.json",
        text_of(
            "{'mode': 'trips', 'bots': 1, 'seconds': 0.1, 'sweep': {'spawns': 2, 'repeats': %d},"
            " 'maps': [{'file': 'floor.json', 'name': 'yard'}, {'file': 'floor.json', 'name': "
            "'hall'}],"
            " 'arms': ['master', {'name': 'changed', 'from': 'master'}]%s}",
            repeats, more_keys));
    const char *db = scratch(name);
    assert_string_equal(navsweep("run", scenario, "-o", db, "--force", "-q").err, "");
    assert_string_equal(query(db, "UPDATE matches SET digest = printf('%x', match_id);"
                                  "UPDATE match_values SET value = 0; DELETE FROM events"),
                        "");
    set_metric(db, "bot_minutes", "30");
    return db;
}

void set_metric(const char *db, const char *metric, const char *value)
{
    assert_string_equal(
        query(db, text_of("UPDATE match_values SET value = (SELECT %s FROM (SELECT *, arm = "
                          "'changed' AS changed,"
                          " (match_id - 1) / 2 AS pair, (match_id - 1) / 2 * iif(arm = 'changed', "
                          "3, 7) %% 10 AS luck"
                          " FROM match_list WHERE match_list.match_id = match_values.match_id))"
                          " WHERE metric_id = (SELECT metric_id FROM metrics WHERE name = '%s')",
                          value, metric)),
        "");
}

const cJSON *entry_of(Run run, const char *list, const char *metric, const char *key,
                      const char *text)
{
    static cJSON *root;
    cJSON_Delete(root);
    root = cJSON_Parse(run.out);
    const cJSON *entries = ns_json_get(root, list);
    entries = cJSON_IsObject(entries) ? ns_json_get(entries, "tests") : entries;
    for (const cJSON *entry = cJSON_GetArrayItem(entries, 0); entry != NULL; entry = entry->next) {
        if ((metric == NULL || strcmp(text_at(entry, "metric"), metric) == 0) &&
            (key == NULL || strcmp(text_at(entry, key), text) == 0)) {
            return entry;
        }
    }
    fail_msg("no such entry in %s of: %.500s%s", list, run.out, run.err);
    return NULL;
}

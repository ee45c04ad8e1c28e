#include "sim/study/map_seeds.h"

#include "nav/formats/format.h"
#include "sim/study/unread_map.h"

bool ns_name_seeds_map(const NsScenarioMap *entry, const NsMap *map)
{
    if (entry->has_seed || entry->source.name != NULL) {
        return !entry->has_seed;
    }
    if (!ns_map_was_read(map)) {
        return !ns_is_regular_file(entry->source.file);
    }
    NsArena scratch = {0};
    NsMapFile main;
    NsError ignored;
    const bool has_name = strcmp(map->facts.format, NS_FORMAT_JSON_MAP.name) == 0 &&
                          ns_map_file_open(&scratch, map->path, &main, &ignored) &&
                          NS_FORMAT_JSON_MAP.own_name(&scratch, &main.file) != NULL;
    ns_arena_free(&scratch);
    return has_name;
}

static int find_twin(const NsStudy *study, int index, const char *seed_text)
{
    int twin = index - 1;
    while (twin >= 0 && strcmp(study->stages[twin].seed_text, seed_text) != 0) {
        twin--;
    }
    return twin;
}

bool ns_study_seed_map(NsStudy *study, int index, NsScenarioMap *entry, NsError *error)
{
    NsStage *stage = &study->stages[index];
    char text[128];
    int twin = 0;
    for (entry->seed--; twin >= 0;) {
        snprintf(text, sizeof text, "%s, %d", stage->seed_text, ++entry->seed);
        twin = find_twin(study, index, text);
        if (twin >= 0 && entry->has_seed) {
            return NS_FAIL(error,
                           "%s: maps[%d].seed: maps[%d] has the same one and starts at the same "
                           "place, so their matches would not be independent",
                           study->scenario->path, index, twin);
        }
    }
    entry->has_seed = true;
    stage->seed_text = ns_arena_printf(&stage->arena, "%s", text);
    return true;
}

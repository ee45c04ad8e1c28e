#include "tests/support/edits.h"

#include "sim/tools/map/diff.h"

NsArena edit_arena;

NsMapFile opened(const char *path)
{
    NsMapFile mesh;
    NsError error = {0};
    assert_string_equal(ns_map_file_open(&edit_arena, path, &mesh, &error) ? "" : error.message,
                        "");
    return mesh;
}

NsMapFile edited(NsMapFile mesh, const char *const *edits)
{
    NsError error = {0};
    assert_string_equal(ns_map_file_edit(&edit_arena, &mesh, edits, &error) ? "" : error.message,
                        "");
    return mesh;
}

const char *refusal(NsMapFile mesh, const char *const *edits)
{
    NsError error;
    assert_false(ns_map_file_edit(&edit_arena, &mesh, edits, &error));
    return text_of("%s", error.message);
}

void assert_same_bytes(NsMapFile a, NsMapFile b)
{
    assert_int_equal(a.file.size, b.file.size);
    assert_true(memcmp(a.file.bytes, b.file.bytes, a.file.size + 1) == 0);
}

const char *listed(const cJSON *diff, const char *key)
{
    return ns_arena_keep(&edit_arena, ns_allocated(cJSON_PrintUnformatted(ns_json_get(diff, key))));
}

static cJSON *diff_of(NsMapFile first, NsMapFile second)
{
    NsGame game;
    NsMapDiff diff;
    NsError error = {0};
    ns_game_built_in(&game, first.format->profile);
    const bool ok = ns_map_diff(&diff, (const NsMapFile[]){first, second}, &(NsMapSource){0},
                                &game.classes[0].agent, &error);
    assert_string_equal(ok ? "" : error.message, "");
    cJSON *data = ns_map_diff_data(&diff);
    ns_map_diff_free(&diff);
    return data;
}

cJSON *mirrored_diff(NsMapFile old, NsMapFile new)
{
    static const char *const OPPOSITES[][2] = {{"areas_added", "areas_removed"},
                                               {"links_added", "links_removed"},
                                               {"areas_cut_off", "areas_joined"},
                                               {"share_of_ground_lost", "share_of_ground_gained"}};
    cJSON *there = diff_of(old, new);
    cJSON *back = diff_of(new, old);
    for (int i = 0; i < 2 * NS_COUNT_OF(OPPOSITES); i++) {
        assert_string_equal(listed(there, OPPOSITES[i / 2][i % 2]),
                            listed(back, OPPOSITES[i / 2][1 - i % 2]));
    }
    for (const char *const *key = NS_NAMES("areas_changed", "links_changed", "areas_renumbered");
         *key != NULL; key++) {
        assert_int_equal(cJSON_GetArraySize(ns_json_get(there, *key)),
                         cJSON_GetArraySize(ns_json_get(back, *key)));
    }
    cJSON_Delete(back);
    return there;
}

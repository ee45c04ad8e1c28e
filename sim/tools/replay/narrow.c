#include "sim/tools/replay/narrow.h"

#include <string.h>
#include <unistd.h>

#include "nav/base/json.h"
#include "nav/base/unicode.h"
#include "nav/formats/format.h"
#include "sim/core/body_kind.h"
#include "sim/core/follower.h"

/* Takes the longest end of the path that exists under `folder`, so that a checkout's root serves
 * as well as the map's own folder. Returns whether there is one. */
static bool move_path(cJSON *value, const char *folder)
{
    const char *path = cJSON_GetStringValue(value);
    if (path == NULL || strcmp(path, NS_GEOMETRY_INFERRED) == 0 ||
        strcmp(path, NS_MESH_BAKED) == 0) {
        return false;
    }
    NsArena scratch = {0};
    bool found = false;
    for (const char *end = path; !found && end != NULL;) {
        end += strspn(end, "/");
        const char *moved = ns_arena_printf(&scratch, "%s/%s", folder, end);
        found = ns_real_path(&scratch, ns_map_file_on_disk(&scratch, moved)) != NULL;
        end = strchr(end, '/');
        if (found) {
            ns_allocated(cJSON_SetValuestring(value, moved));
        }
    }
    ns_arena_free(&scratch);
    return found;
}

static void move_map(cJSON *map, const char *folder)
{
    for (const char *const *key = NS_NAMES("file", "geometry", "mesh", "overlay"); *key != NULL;
         key++) {
        move_path(ns_json_field(map, *key), folder);
    }
    cJSON *game_folder = NULL;
    cJSON_ArrayForEach(game_folder, ns_json_field(map, "game_dirs"))
    {
        if (!move_path(game_folder, folder) && cJSON_IsString(game_folder) &&
            access(game_folder->valuestring, F_OK) != 0) {
            ns_allocated(cJSON_SetValuestring(game_folder, folder));
        }
    }
}

/* Deletes the rest. */
static void keep_only(cJSON *parent, const cJSON *kept)
{
    for (cJSON *child = parent->child, *next = NULL; child != NULL; child = next) {
        next = child->next;
        if (child != kept) {
            cJSON_Delete(cJSON_DetachItemViaPointer(parent, child));
        }
    }
}

static void narrow_to_map(cJSON *arm, const char *key, const char *map, const char *folder)
{
    cJSON *file = cJSON_GetArrayItem(ns_json_field(arm, key), 0);
    while (file != NULL && (file->string == NULL || !ns_is_same_name(file->string, map))) {
        file = file->next;
    }
    if (file == NULL) {
        cJSON_DeleteItemFromObjectCaseSensitive(arm, key);
        return;
    }
    keep_only(ns_json_field(arm, key), file);
    if (folder != NULL) {
        move_path(file, folder);
    }
}

static void drop_unless_chosen(cJSON *set, const char *key, const NsModule *module)
{
    const char *chosen = cJSON_GetStringValue(ns_json_field(set, key));
    for (int i = 0;
         chosen != NULL && strcmp(chosen, module->name) != 0 && i < module->setting_count; i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(set, module->settings[i].key);
    }
}

/* An arm may have inherited settings of a follower or body that it then gave up. Spelt out, they
 * would be refused as having no effect. */
static void drop_idle_settings(cJSON *set)
{
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        drop_unless_chosen(set, "follower", &ns_follower_at(i)->module);
    }
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        drop_unless_chosen(set, "body.kind", &ns_body_kind_at(i)->module);
    }
}

cJSON *ns_scenario_narrowed(const cJSON *stored, int map, const char *map_folder)
{
    cJSON *root = cJSON_Duplicate(stored, true);
    cJSON *entry = cJSON_GetArrayItem(ns_json_field(root, "maps"), map);
    const char *name = cJSON_GetStringValue(ns_json_field(entry, "name"));
    if (name == NULL) {
        cJSON_Delete(root);
        return NULL;
    }
    keep_only(ns_json_field(root, "maps"), entry);
    if (map_folder != NULL) {
        move_map(entry, map_folder);
    }
    cJSON *arm = NULL;
    cJSON_ArrayForEach(arm, ns_json_field(root, "arms"))
    {
        narrow_to_map(arm, "mesh", name, map_folder);
        narrow_to_map(arm, "edits", name, NULL);
        drop_idle_settings(ns_json_field(arm, "set"));
    }
    /* They shape only reports, and may name the other maps. */
    cJSON_DeleteItemFromObjectCaseSensitive(root, "gate");
    cJSON_DeleteItemFromObjectCaseSensitive(root, "regions");
    return root;
}

#include "sim/core/scene/profile_changes.h"

#include <string.h>

#include "nav/base/memory.h"
#include "nav/base/names.h"
#include "sim/core/scene/game.h"

static bool check_list(NsJson *json, const cJSON *value, NsGamePart part)
{
    const cJSON *list = ns_json_array(json, value);
    const int limit = part == NS_GAME_CLASS ? NS_CLASSES_MAX : NS_WEAPONS_MAX;
    if (list != NULL && (list->child == NULL || cJSON_GetArraySize(list) > limit)) {
        ns_json_fail(json, list, "expected 1 to %d entries", limit);
    }
    bool is_whole = list != NULL;
    for (const cJSON *entry = cJSON_GetArrayItem(list, 0); entry != NULL && !json->failed;
         entry = entry->next) {
        is_whole &= ns_game_check_part(json, entry, part);
    }
    return is_whole;
}

bool ns_profile_check(NsJson *json, const cJSON *profile)
{
    ns_json_object(json, profile,
                   NS_NAMES("description", "from", "console", "tiers", "unit_u", "fit_bake",
                            "physics", "classes", "weapons", "juggernaut"));
    bool is_whole = ns_game_check_part(json, ns_json_get(profile, "physics"), NS_GAME_PHYSICS);
    is_whole &= check_list(json, ns_json_get(profile, "classes"), NS_GAME_CLASS);
    is_whole &= check_list(json, ns_json_get(profile, "weapons"), NS_GAME_WEAPON);
    const cJSON *juggernaut = ns_json_get(profile, "juggernaut");
    if (ns_json_object(json, juggernaut, NS_NAMES("class", "weapon"))) {
        is_whole &= ns_game_check_part(json, ns_json_get(juggernaut, "class"), NS_GAME_CLASS);
        is_whole &= ns_game_check_part(json, ns_json_get(juggernaut, "weapon"), NS_GAME_WEAPON);
    }
    return is_whole && !json->failed;
}

void ns_profile_put(cJSON *object, const char *key, cJSON *value)
{
    if (!cJSON_ReplaceItemInObjectCaseSensitive(object, key, ns_allocated(value))) {
        cJSON_AddItemToObject(object, key, value);
    }
}

static void change_object(cJSON *object, const cJSON *changes)
{
    for (const cJSON *change = changes->child; change != NULL; change = change->next) {
        cJSON *had = cJSON_GetObjectItemCaseSensitive(object, change->string);
        if (cJSON_IsObject(had) && cJSON_IsObject(change)) {
            change_object(had, change);
        } else {
            ns_profile_put(object, change->string, cJSON_Duplicate(change, true));
        }
    }
}

static const char *name_of(const cJSON *entry)
{
    return cJSON_GetStringValue(ns_json_get(entry, "name"));
}

/* The entry of `list` that a change at `place` is for, or NULL. */
static cJSON *counterpart(const cJSON *list, const cJSON *change, int place)
{
    const char *name = name_of(change);
    cJSON *entry = cJSON_GetArrayItem(list, name != NULL ? 0 : place);
    while (name != NULL && entry != NULL &&
           (name_of(entry) == NULL || strcmp(name_of(entry), name) != 0)) {
        entry = entry->next;
    }
    return entry;
}

/* It is more likely misspelt than new. */
static void refuse_new_entry(NsJson *json, const cJSON *list, const cJSON *change, NsGamePart part)
{
    const char *names[NS_WEAPONS_MAX + 1] = {NULL};
    int count = 0;
    for (const cJSON *entry = list->child; entry != NULL; entry = entry->next) {
        names[count] = name_of(entry);
        count += names[count] != NULL;
    }
    NsError cause = {.message = "it has no name, and there is none in its place"};
    if (name_of(change) != NULL) {
        ns_name_require(names, name_of(change), part == NS_GAME_CLASS ? "class" : "weapon", &cause);
    }
    ns_json_fail(json, change, "%s (a new one needs all its figures)", cause.message);
}

/* Where the list has only one entry, new ones start from that. */
static cJSON *changed_list(const cJSON *list, NsJson *json, const cJSON *changes, NsGamePart part)
{
    cJSON *kept = ns_allocated(cJSON_Duplicate(list, true));
    cJSON *listed = ns_allocated(cJSON_CreateArray());
    bool has_new = false;
    int place = 0;
    for (const cJSON *change = changes->child; change != NULL; change = change->next, place++) {
        const cJSON *had = counterpart(list, change, place);
        if (name_of(change) != NULL && counterpart(changes, change, place) != change) {
            ns_json_fail(json, change, "this name is given twice");
        } else if (had != NULL) {
            change_object(counterpart(kept, change, place), change);
        } else if (!ns_game_check_part(json, change, part) && (had = list->child)->next != NULL) {
            refuse_new_entry(json, list, change, part);
        }
        has_new |= counterpart(list, change, place) == NULL;
        cJSON *entry = ns_allocated(cJSON_Duplicate(had != NULL ? had : change, true));
        change_object(entry, change);
        cJSON_AddItemToArray(listed, entry);
    }
    cJSON_Delete(has_new ? kept : listed);
    return has_new ? listed : kept;
}

void ns_profile_mark_changed(cJSON *whole)
{
    cJSON_DeleteItemFromObjectCaseSensitive(whole, "description");
    if (ns_json_get(whole, "fit_bake") == NULL) {
        cJSON_AddTrueToObject(whole, "fit_bake");
    }
}

void ns_profile_change(cJSON *whole, NsJson *json, const cJSON *changes)
{
    cJSON *own = ns_allocated(cJSON_Duplicate(changes, true));
    cJSON_DeleteItemFromObjectCaseSensitive(own, "from");
    for (NsGamePart part = NS_GAME_CLASS; part <= NS_GAME_WEAPON; part++) {
        const char *key = part == NS_GAME_CLASS ? "classes" : "weapons";
        const cJSON *list = ns_json_get(changes, key);
        if (list != NULL) {
            ns_profile_put(own, key, changed_list(ns_json_get(whole, key), json, list, part));
        }
    }
    ns_profile_mark_changed(whole);
    change_object(whole, own);
    cJSON_Delete(own);
}

#include "sim/core/scene/profiles.h"

#include <assert.h>
#include <string.h>

#include "nav/base/names.h"
#include "sim/core/scene/profile_changes.h"

enum { CHAIN_MAX = 8 };

static const struct {
    const char *name, *text;
} BUILT_IN[] = {
#include "profiles.inc"
};

static bool find_text(NsArena *arena, const char *path, const char *name, NsFile *file,
                      NsError *error)
{
    if (path != NULL && (ns_is_regular_file(path) || strpbrk(name, "./") != NULL)) {
        return ns_file_read(arena, path, file, error);
    }
    const char *names[NS_COUNT_OF(BUILT_IN) + 1] = {NULL};
    for (int i = 0; i < NS_COUNT_OF(BUILT_IN); i++) {
        names[i] = BUILT_IN[i].name;
    }
    const int index = ns_name_require(names, name, "profile", error);
    if (index >= 0) {
        const char *text = BUILT_IN[index].text;
        *file = (NsFile){name, (const uint8_t *)text, strlen(text)};
    }
    return index >= 0;
}

/* The files that are being read, each because the next names it. */
typedef struct Chain {
    const char *path;
    const struct Chain *heir;
    int length;
} Chain;

static cJSON *read_value(NsGame *game, NsJson *json, const cJSON *value, const NsMapProfile *own,
                         const Chain *chain);

static cJSON *read_base(NsGame *game, NsJson *json, const cJSON *object, const NsMapProfile *own,
                        const Chain *chain)
{
    const cJSON *from = ns_json_get(object, "from");
    if (from != NULL) {
        return ns_json_text(json, from, NULL) != NULL ? read_value(game, json, from, own, chain)
                                                      : NULL;
    }
    assert(own != NULL); /* Built-in profiles are whole. */
    cJSON *base = own->load(own->context, json->error);
    json->failed |= base == NULL;
    return base;
}

static cJSON *read_object(NsGame *game, NsJson *json, const cJSON *object, const NsMapProfile *own,
                          const Chain *chain)
{
    if (ns_profile_check(json, object) && ns_json_get(object, "from") == NULL) {
        ns_game_read(game, json, object);
        return json->failed ? NULL : ns_allocated(cJSON_Duplicate(object, true));
    }
    cJSON *whole = json->failed ? NULL : read_base(game, json, object, own, chain);
    if (whole != NULL) {
        ns_profile_change(whole, json, object);
        NsJson merged = *json;
        merged.root = whole;
        ns_game_read(game, &merged, whole);
        json->failed = merged.failed;
    }
    if (json->failed) {
        cJSON_Delete(whole);
        return NULL;
    }
    return whole;
}

static bool may_follow(const Chain *chain, const char *path, NsError *error)
{
    for (const Chain *link = chain; link != NULL && path != NULL; link = link->heir) {
        if (link->path != NULL && ns_is_same_file(link->path, path)) {
            return NS_FAIL(error, "it leads back to %s, and a profile cannot start from itself",
                           link->path);
        }
    }
    return chain == NULL || chain->length < CHAIN_MAX ||
           NS_FAIL(error, "the limit is %d profiles, each starting from the next", CHAIN_MAX);
}

static cJSON *load(NsGame *game, const char *path, const char *name, const NsMapProfile *own,
                   const Chain *heir, NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    NsJson json;
    cJSON *whole = NULL;
    if (may_follow(heir, path, error) && find_text(&scratch, path, name, &file, error) &&
        ns_json_open(&json, &file, error)) {
        const Chain chain = {path, heir, heir != NULL ? heir->length + 1 : 1};
        whole = read_object(game, &json, json.root, own, &chain);
        ns_json_close(&json);
    }
    ns_arena_free(&scratch);
    return whole;
}

static cJSON *read_value(NsGame *game, NsJson *json, const cJSON *value, const NsMapProfile *own,
                         const Chain *chain)
{
    if (cJSON_IsObject(value)) {
        return read_object(game, json, value, own, chain);
    }
    const char *name = ns_json_text(json, value, NULL);
    NsArena scratch = {0};
    NsError cause;
    cJSON *whole = NULL;
    if (name != NULL && (whole = load(game, ns_path_beside(&scratch, json->path, name), name, own,
                                      chain, &cause)) == NULL) {
        ns_json_fail_with(json, value, &cause);
    }
    ns_arena_free(&scratch);
    return whole;
}

cJSON *ns_profile_load(NsGame *game, const char *path, const char *name, const NsMapProfile *own,
                       NsError *error)
{
    return load(game, path, name, own, NULL, error);
}

cJSON *ns_profile_read(NsGame *game, NsJson *json, const cJSON *value, const NsMapProfile *own)
{
    return read_value(game, json, value, own, NULL);
}

const char *ns_profile_built_in_name(const cJSON *profile)
{
    const char *name = NULL;
    for (int i = 0; i < NS_COUNT_OF(BUILT_IN) && name == NULL; i++) {
        cJSON *built_in = cJSON_Parse(BUILT_IN[i].text);
        name = cJSON_Compare(built_in, profile, true) ? BUILT_IN[i].name : NULL;
        cJSON_Delete(built_in);
    }
    return name;
}

void ns_game_built_in(NsGame *game, const char *name)
{
    NsError error;
    cJSON_Delete(ns_allocated(ns_profile_load(game, NULL, name, NULL, &error)));
}

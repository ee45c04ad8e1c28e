#include "nav/formats/source_bsp/models.h"

#include <string.h>

#include "nav/base/hash.h"
#include "nav/formats/source_bsp/folders.h"
#include "nav/formats/source_bsp/studio.h"
#include "nav/formats/source_bsp/vpk.h"

enum { PATH_BYTES_MAX = 260, EXTENSION_BYTES = 4, UNREADABLE_WARNINGS_MAX = 3 };

typedef enum Part { PART_PHY, PART_MDL, PART_COUNT } Part;
static const char *const EXTENSIONS[PART_COUNT] = {".phy", ".mdl"};

/* Where one file is in the archives. */
typedef struct Wanted {
    const char *name;
    const NsFile *packed;
    const NsVpkEntry *entry;
} Wanted;

typedef struct Search {
    NsImport *import;
    NS_LIST(Wanted) wanted; /* sorted */
    NsMemberList members;
    NsGamePlaces places;
    NsVpkEntryList entries;
    int unreadable;
} Search;

const char *ns_model_stem(NsArena *arena, const char *path)
{
    const char *rest = ns_plain_name(arena, ns_arena_printf(arena, "%.*s", PATH_BYTES_MAX, path));
    char *stem = NS_ARENA_NEW(arena, char, strlen(rest) + 1);
    size_t length = 0;
    while (*(rest += strspn(rest, "/")) != '\0') {
        const size_t size = strcspn(rest, "/");
        if (strncmp(rest, "../", 3) == 0 && length > 0 && strncmp(stem, "../", 3) != 0) {
            do {
                stem[--length] = '\0';
            } while (length > 0 && stem[length - 1] != '/');
        } else if (strncmp(rest, "./", 2) != 0) {
            length = strlen(strncat(stem, rest, size + 1));
        }
        rest += size;
    }
    if (ns_ends_with(stem, EXTENSIONS[PART_MDL])) {
        stem[length - EXTENSION_BYTES] = '\0';
    }
    return stem;
}

static int order_models(const void *a, const void *b)
{
    const NsModel *first = a;
    const NsModel *second = b;
    const int order = strcmp(first->stem, second->stem);
    return order != 0 ? order : NS_ORDER(first->wants_hull, second->wants_hull);
}

static int order_wanted(const void *a, const void *b)
{
    return strcmp(((const Wanted *)a)->name, ((const Wanted *)b)->name);
}

static Wanted *wanted_named(const Search *search, const char *name)
{
    const Wanted key = {.name = name};
    return search->wanted.count > 0
               ? bsearch(&key, search->wanted.items, (size_t)search->wanted.count, sizeof key,
                         order_wanted)
               : NULL;
}

static bool is_wanted(const void *search, const char *name)
{
    return wanted_named(search, name) != NULL;
}

static void list_wanted(Search *search, const NsModelList *models)
{
    for (int i = 0; i < models->count; i++) {
        const char *stem = models->items[i].stem;
        const bool is_repeat = i > 0 && strcmp(stem, models->items[i - 1].stem) == 0;
        for (int part = 0; part < PART_COUNT && !is_repeat && strncmp(stem, "../", 3) != 0;
             part++) {
            const Wanted wanted = {
                .name = ns_arena_printf(search->import->arena, "%s%s", stem, EXTENSIONS[part])};
            NS_PUSH(search->wanted, wanted);
        }
    }
    ns_sort(search->wanted.items, search->wanted.count, sizeof(Wanted), order_wanted);
}

static void warn_unreadable(Search *search, const NsError *error)
{
    if (search->unreadable++ < UNREADABLE_WARNINGS_MAX) {
        NS_MAP_WARN(search->import->map, "A file of models is unreadable: %s.", error->message);
    }
}

static bool is_named(const char *const *game_folders, const char *path)
{
    for (; game_folders != NULL && *game_folders != NULL; game_folders++) {
        if (*game_folders == path) {
            return true;
        }
    }
    return false;
}

/* A bad VPK that merely lies in a game directory must not put the map out of use. */
static bool list_vpks(Search *search, const char *const *game_folders, NsError *error)
{
    for (int i = 0; i < search->places.vpks.count; i++) {
        const char *path = search->places.vpks.items[i];
        if ((search->wanted.count > 0 || is_named(game_folders, path)) &&
            !ns_vpk_list(search->import->arena, path, is_wanted, search, &search->entries, error)) {
            if (is_named(game_folders, path)) {
                return false;
            }
            warn_unreadable(search, error);
        }
    }
    return true;
}

static bool locate(Search *search, const char *const *game_folders)
{
    NsImport *import = search->import;
    NsError *error = import->bsp.in.error;
    if (!ns_game_places(import->arena, import->bsp.file->path, game_folders, &search->places,
                        error) ||
        !list_vpks(search, game_folders, error) ||
        (search->wanted.count > 0 &&
         !ns_vbsp_scan_pakfile(&import->bsp, is_wanted, search, &search->members))) {
        return false;
    }
    for (int i = search->members.count - 1; i >= 0; i--) {
        Wanted *wanted = wanted_named(search, search->members.items[i].name);
        if (wanted != NULL) {
            wanted->packed = &search->members.items[i].file;
        }
    }
    for (int i = search->entries.count - 1; i >= 0; i--) {
        wanted_named(search, search->entries.items[i].name)->entry = &search->entries.items[i];
    }
    return true;
}

/* A file that is nowhere is no failure, and leaves `file` zeroed. */
static bool fetch(const Search *search, NsArena *arena, const char *name, NsFile *file,
                  NsError *error)
{
    const Wanted *wanted = wanted_named(search, name);
    if (wanted == NULL) {
        return true;
    }
    if (wanted->packed != NULL) {
        *file = *wanted->packed;
        return true;
    }
    for (int i = 0; i < search->places.folders.count; i++) {
        const char *path = ns_find_any_case(arena, search->places.folders.items[i], name);
        if (path != NULL) {
            return ns_file_read(arena, path, file, error);
        }
    }
    return wanted->entry == NULL || ns_vpk_read(arena, wanted->entry, file, error);
}

static bool read_part(const Search *search, NsModel *model, Part part, NsError *error)
{
    NsImport *import = search->import;
    NsArena scratch = {0};
    NsFile file = {0};
    const char *name = ns_arena_printf(&scratch, "%s%s", model->stem, EXTENSIONS[part]);
    bool ok = fetch(search, &scratch, name, &file, error);
    if (ok && file.bytes != NULL) {
        import->map->hash =
            ns_hash_bytes(ns_hash_text(import->map->hash, name), file.bytes, file.size);
        import->work_left += (int64_t)file.size;
        ok = part == PART_PHY ? ns_phy_read(&file, &model->shape, &model->mass_kg, error)
                              : ns_mdl_read(&file, &model->shape, error);
    }
    ns_arena_free(&scratch);
    return ok;
}

/* It shapes no match, so the file stays out of the hash, and a bad one is passed over. */
static bool may_break(const Search *search, const NsModel *model)
{
    NsArena scratch = {0};
    NsFile file = {0};
    const char *name = ns_arena_printf(&scratch, "%s%s", model->stem, EXTENSIONS[PART_MDL]);
    const bool may = fetch(search, &scratch, name, &file, &(NsError){0}) && file.bytes != NULL &&
                     ns_mdl_may_break(&file);
    ns_arena_free(&scratch);
    return may;
}

static void load_model(Search *search, NsModel *model)
{
    NsImport *import = search->import;
    model->name = ns_import_text(import, ns_arena_printf(import->arena, "%s.mdl", model->stem));
    NsError error;
    bool ok = model->wants_hull || read_part(search, model, PART_PHY, &error);
    if (ok && model->shape.ends.count == 0) {
        model->lacks_phy = !model->wants_hull;
        ok = read_part(search, model, PART_MDL, &error);
    }
    if (!ok) {
        ns_shape_free(&model->shape);
        warn_unreadable(search, &error);
    }
    model->may_break = model->is_of_entity && may_break(search, model);
}

void ns_models_load(NsImport *import, const char *const *game_folders, NsModelList *models)
{
    ns_sort(models->items, models->count, sizeof(NsModel), order_models);
    for (int i = models->count - 1; i > 0; i--) {
        models->items[i - 1].is_of_entity |=
            models->items[i].is_of_entity &&
            order_models(&models->items[i - 1], &models->items[i]) == 0;
    }
    NS_KEEP_IF(*models, i == 0 || order_models(&models->items[i - 1], &models->items[i]) != 0);
    Search search = {.import = import};
    list_wanted(&search, models);
    import->bsp.in.failed = !ns_import_ok(import) || !locate(&search, game_folders);
    for (int i = 0; i < models->count && ns_import_ok(import); i++) {
        load_model(&search, &models->items[i]);
    }
    free(search.wanted.items);
    free(search.entries.items);
    free(search.places.folders.items);
    free(search.places.vpks.items);
}

const NsModel *ns_models_find(const NsModelList *models, const char *stem, bool wants_hull)
{
    const NsModel key = {.stem = stem, .wants_hull = wants_hull};
    return bsearch(&key, models->items, (size_t)models->count, sizeof key, order_models);
}

void ns_models_free(NsModelList *models)
{
    for (int i = 0; i < models->count; i++) {
        ns_shape_free(&models->items[i].shape);
    }
    free(models->items);
}

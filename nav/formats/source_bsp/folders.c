#include "nav/formats/source_bsp/folders.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "nav/base/unicode.h"

/* The games that others usually mount, and that are installed beside them. */
static const char *const BASE_GAMES[] = {"hl2mp", "hl2"};

const char *ns_find_any_case(NsArena *arena, const char *folder, const char *name)
{
    const char *exact = ns_arena_printf(arena, "%s%s", folder, name);
    if (access(exact, F_OK) == 0) {
        return exact;
    }
    /* A game copied to a case-sensitive disk may have both Models/ and models/. */
    const int length = (int)strcspn(name, "/");
    const NsTextList matches =
        ns_list_folder(arena, folder, ns_name_is,
                       ns_plain_name(arena, ns_arena_printf(arena, "%.*s", length, name)));
    const char *found = NULL;
    for (int i = 0; i < matches.count && found == NULL; i++) {
        const char *match = ns_arena_printf(arena, "%s%.1s", matches.items[i], name + length);
        found = name[length] == '\0' ? match : ns_find_any_case(arena, match, name + length + 1);
    }
    return found;
}

/* With no links or dots, and ending in a slash. NULL if it is no folder. */
static char *real_folder(NsArena *arena, const char *path)
{
    const char *real =
        ns_real_path(arena, ns_arena_printf(arena, "%s/", path[0] != '\0' ? path : "."));
    return real != NULL ? ns_arena_printf(arena, "%s/", real[1] != '\0' ? real : "") : NULL;
}

/* The length of `folder` less its last name. */
static size_t parent_length(const char *folder, size_t length)
{
    do {
        length--;
    } while (length > 0 && folder[length - 1] != '/');
    return length;
}

static bool ends_in(const char *folder, size_t length, const char *ending)
{
    return length >= strlen(ending) &&
           strncasecmp(folder + length - strlen(ending), ending, strlen(ending)) == 0;
}

/* Workshop maps are two folders below maps/. */
enum { DEPTH_IN_MAPS_MAX = 2 };

const char *ns_game_folder_of(NsArena *arena, const char *path)
{
    char *folder = real_folder(arena, ns_path_beside(arena, path, ""));
    size_t length = folder != NULL ? strlen(folder) : 0;
    for (int depth = 0; length > 0 && !ends_in(folder, length, "/maps/"); depth++) {
        length = depth < DEPTH_IN_MAPS_MAX ? parent_length(folder, length) : 0;
    }
    if (length == 0) {
        return NULL;
    }
    length = parent_length(folder, length);
    const size_t above = parent_length(folder, length);
    if (ends_in(folder, length, "/download/")) {
        length = above;
    } else if (ends_in(folder, above, "/custom/")) {
        length = parent_length(folder, above);
    }
    folder[length] = '\0';
    return folder;
}

/* Archives NAME_000.vpk and so on hold the bytes of NAME_dir.vpk. */
static bool is_vpk_directory(const void *context, const char *name)
{
    (void)context;
    return ns_name_fits("*.vpk", name) && !ns_name_fits("*_[0-9][0-9][0-9].vpk", name);
}

/* `path` may be no folder. */
static void add_folder(NsArena *arena, const char *path, NsGamePlaces *places)
{
    const char *folder = real_folder(arena, path);
    if (folder == NULL || !ns_add_text_once(&places->folders, folder)) {
        return;
    }
    const NsTextList vpks = ns_list_folder(arena, folder, is_vpk_directory, NULL);
    for (int i = 0; i < vpks.count; i++) {
        if (ns_is_regular_file(vpks.items[i])) {
            NS_PUSH(places->vpks, vpks.items[i]);
        }
    }
}

/* Adds the folders in `parent` whose names, in lower case, fit a pattern. */
static void add_children(NsArena *arena, const char *parent, const char *pattern,
                         NsGamePlaces *places)
{
    const NsTextList children = ns_list_folder(arena, parent, ns_name_fits, pattern);
    for (int i = 0; i < children.count; i++) {
        add_folder(arena, children.items[i], places);
    }
}

static void add_game(NsArena *arena, const char *game, NsGamePlaces *places)
{
    const char *custom = ns_find_any_case(arena, game, "custom/");
    if (custom != NULL) {
        add_folder(arena, custom, places);
        add_children(arena, custom, "*", places);
    }
    add_folder(arena, game, places);
    add_children(arena, game, "download", places);
}

static void add_siblings(NsArena *arena, const char *game, NsGamePlaces *places)
{
    const char *install = ns_arena_printf(arena, "%s../", game);
    add_children(arena, install, "*_dlc[0-9]", places);
    for (int i = 0; i < NS_COUNT_OF(BASE_GAMES); i++) {
        add_children(arena, install, BASE_GAMES[i], places);
    }
}

/* A user may well name the install folder, which holds the game directories. */
static void list_games(NsArena *arena, const char *folder, NsTextList *games)
{
    NS_PUSH(*games, folder);
    const NsTextList children = ns_list_folder(arena, folder, ns_name_fits, "*");
    for (int i = 0; i < children.count; i++) {
        const char *child = ns_arena_printf(arena, "%s/", children.items[i]);
        if (ns_find_any_case(arena, child, "gameinfo.txt") != NULL) {
            NS_PUSH(*games, child);
        }
    }
}

bool ns_game_places(NsArena *arena, const char *path, const char *const *named,
                    NsGamePlaces *places, NsError *error)
{
    *places = (NsGamePlaces){0};
    NsTextList games = {0};
    const char *own = ns_game_folder_of(arena, path);
    if (own != NULL) {
        NS_PUSH(games, own);
    }
    for (; named != NULL && *named != NULL; named++) {
        const char *folder = real_folder(arena, *named);
        if (folder != NULL) {
            list_games(arena, folder, &games);
        } else if (access(ns_path_on_disk(arena, *named), R_OK) == 0) {
            NS_PUSH(places->vpks, ns_path_on_disk(arena, *named));
        } else {
            ns_error_from_errno(error, *named, "open");
            free(games.items);
            return false;
        }
    }
    for (int i = 0; i < games.count; i++) {
        add_game(arena, games.items[i], places);
    }
    for (int i = 0; i < games.count; i++) {
        add_siblings(arena, games.items[i], places);
    }
    free(games.items);
    return true;
}

/* Where a Source game keeps its files. Names are matched whatever their case.
 *
 * A model is sought in the pakfile; in the game directory's custom folders, itself and its
 * download/; in each --game-dir likewise; in hl2mp/, hl2/ and the DLC folders beside any of
 * those; and last in VPKs, with those that were named first. An install folder stands for those
 * of its folders that have a gameinfo.txt. */
#ifndef NS_FORMATS_SOURCE_BSP_FOLDERS_H
#define NS_FORMATS_SOURCE_BSP_FOLDERS_H

#include "nav/base/file.h"
#include "nav/map/map.h"

/* The path of what `name` names from `folder`, which is "" or ends in a slash; NULL if there is no
 * such thing. */
const char *ns_find_any_case(NsArena *arena, const char *folder, const char *name);

/* The game directory that a map or a mesh is in, ending in a slash: the one above its maps/, or
 * above download/maps/ or custom/NAME/maps/. NULL if it is in no maps/. */
const char *ns_game_folder_of(NsArena *arena, const char *path);

/* Each in the order of search. Folders end in a slash. */
typedef struct NsGamePlaces {
    NsTextList folders, vpks;
} NsGamePlaces;

/* The places for the models of the map at `path`. Fails if one of `named`, which ends with NULL and
 * may be NULL, is not there. Free the items of both lists, even after a failure. */
bool ns_game_places(NsArena *arena, const char *path, const char *const *named,
                    NsGamePlaces *places, NsError *error);

#endif

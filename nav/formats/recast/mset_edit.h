/* Edits of a saved Detour mesh. */
#ifndef NS_FORMATS_RECAST_MSET_EDIT_H
#define NS_FORMATS_RECAST_MSET_EDIT_H

#include "nav/base/file.h"
#include "nav/map/edit.h"

/* NsArea.attributes has a polygon's flags, and above them its area type. */
enum { NS_MSET_TYPE_SHIFT = 16 };

/* See NsFormat. */
bool ns_mset_edit(NsArena *arena, const NsFile *file, const NsEdit *edits, int count,
                  NsFile *edited, NsError *error);
const char *ns_mset_name_attributes(NsArena *arena, uint32_t attributes);

/* Fails on an edit that can be written, but whose effect the file does not hold. */
bool ns_mset_check_playable(const char *const *edits, NsError *error);

#endif

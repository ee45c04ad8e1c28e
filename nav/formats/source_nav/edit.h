/* Edits of a Source .nav file. */
#ifndef NS_FORMATS_SOURCE_NAV_EDIT_H
#define NS_FORMATS_SOURCE_NAV_EDIT_H

#include "nav/formats/source_nav/copy.h"
#include "nav/map/edit.h"

/* The game's name for each of an area's low 16 bits. Ends with NULL. */
extern const char *const NS_NAV_ATTRIBUTES[];

/* See NsFormat.edit. */
bool ns_nav_edit(NsArena *arena, const NsFile *file, const NsEdit *edits, int count, NsFile *edited,
                 NsError *error);

bool ns_nav_apply(NsNavCopy *copy, const NsEdit *edit, NsError *error);

/* The console commands that make edits which ns_nav_edit accepts, and comments on the rest. */
void ns_nav_write_commands(FILE *out, const NsFile *file, const NsEdit *edits, int count);

#endif

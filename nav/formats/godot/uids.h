/* Godot refers to a file by its uid as well as its path, and so still finds one that has moved. */
#ifndef NS_FORMATS_GODOT_UIDS_H
#define NS_FORMATS_GODOT_UIDS_H

#include "nav/formats/godot/project.h"

/* From its own header, or from the .import file beside it. 0 for none. */
uint64_t ns_godot_uid_of_file(const char *path);

/* The first call searches the project. NULL if no file has it. */
const char *ns_godot_path_of_uid(NsGodotProject *project, uint64_t uid);

#endif

/* Turns a model into the scene that Godot's importer would make of it. */
#ifndef NS_FORMATS_GODOT_IMPORTED_H
#define NS_FORMATS_GODOT_IMPORTED_H

#include "nav/formats/godot/project.h"

/* `options` are those of its .import file. An OBJ is also a mesh, which is the main resource. */
bool ns_godot_import(NsGodotProject *project, const NsFile *file, NsGodotValue options,
                     NsGodotDocument *document);

#endif

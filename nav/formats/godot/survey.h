/* What a Godot scene or resource holds for navigation, to tell whether that has changed. */
#ifndef NS_FORMATS_GODOT_SURVEY_H
#define NS_FORMATS_GODOT_SURVEY_H

#include "nav/formats/format.h"

typedef struct NsGodotSurvey {
    uint64_t mesh_hash; /* of its regions and links as they are placed; 0 if it has no polygon */
    NsTextList files;   /* the real paths of the scenes, resources and models that it uses */
} NsGodotSurvey;

/* The answer lives in `arena`. */
bool ns_godot_survey(NsArena *arena, const NsMapSource *source, NsGodotSurvey *survey,
                     NsError *error);

#endif

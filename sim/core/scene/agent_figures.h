/* An agent in a few numbers, in metres, and the profile that follows from them. */
#ifndef NS_CORE_SCENE_AGENT_FIGURES_H
#define NS_CORE_SCENE_AGENT_FIGURES_H

#include "nav/base/json.h"

typedef enum NsAgentKey {
    NS_AGENT_RADIUS_M,
    NS_AGENT_HEIGHT_M,
    NS_AGENT_STEP_M,
    NS_AGENT_SLOPE_DEGREES,
    NS_AGENT_SPEED_M_PER_S,
    NS_AGENT_JUMP_M,
    NS_AGENT_ACCELERATION_M_PER_S2,
    NS_AGENT_KEY_COUNT
} NsAgentKey;

/* A zeroed value gives none. */
typedef struct NsAgentFigures {
    bool given[NS_AGENT_KEY_COUNT];
    double values[NS_AGENT_KEY_COUNT];
} NsAgentFigures;

typedef struct NsAgentField {
    const char *name, *unit;
    double low, high;
} NsAgentField;

extern const NsAgentField NS_AGENT_FIELDS[NS_AGENT_KEY_COUNT];

/* Both add to `figures`. `texts` are like "radius=0.4,speed=5", end with NULL, and may be NULL. */
bool ns_agent_figures_parse(NsAgentFigures *figures, const char *const *texts, NsError *error);
void ns_agent_figures_read(NsAgentFigures *figures, NsJson *json, const cJSON *object);

bool ns_agent_figures_any(const NsAgentFigures *figures);

/* As a scenario has them, or NULL if there are none. The caller owns it. */
cJSON *ns_agent_figures_to_json(const NsAgentFigures *figures);

/* Gives them to every class of a whole profile, with the figures that depend on them. With none, it
 * changes nothing. */
bool ns_agent_figures_apply(const NsAgentFigures *figures, cJSON *profile, NsError *error);

/* A sentence on the agent of a stored scenario, or NULL unless its profile is `recast`, or is in
 * metres and was changed. */
const char *ns_agent_in_words(NsArena *arena, const cJSON *scenario);

#endif

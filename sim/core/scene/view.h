/* Where a bot looks, in 2D. Keys act relative to this, and it lags behind what is asked of it. */
#ifndef NS_CORE_SCENE_VIEW_H
#define NS_CORE_SCENE_VIEW_H

#include "sim/core/scene/profile.h"

typedef enum NsLookPriority {
    NS_LOOK_PATH,
    NS_LOOK_ENEMY,
    NS_LOOK_LANDING,
    NS_LOOK_LADDER
} NsLookPriority;

/* The cosine of the 11.5 degrees within which the view is on its target. */
#define NS_ON_TARGET_COS 0.98f

typedef struct NsView {
    NsVec3 facing;
    NsVec3 target;
    NsLookPriority priority;
    bool turning; /* until the target has been sighted and the request has expired */
    bool sighted, is_settled;
    float life_s, target_age_s, steady_s, pause_s;
    float turned_degrees; /* since the last pause */
} NsView;

NsView ns_view_make(NsVec3 facing);

/* Asks to face `target` for `life_s`; it may be refused. For an enemy or a ladder, asking again
 * while the request lives only moves its target. */
void ns_view_look(NsView *view, NsVec3 target, NsLookPriority priority, float life_s);

typedef struct NsLooker {
    NsView view;
    NsVec3 feet;
    const NsProfile *profile;
    float degrees; /* that the last step turned it through, unless that brought it on target */
} NsLooker;

/* Takes each view on by a tick. */
void ns_views_step(NsLooker *viewers, int count);

#endif

/* Why a bot is stuck, judged from outside the follower. It shapes no match, and no digest. */
#ifndef NS_CORE_DIAGNOSIS_H
#define NS_CORE_DIAGNOSIS_H

#include "nav/plan/frontier.h"
#include "sim/core/intent.h"
#include "sim/core/play.h"

typedef enum NsCause {
    NS_CAUSE_STALE_GOAL,
    NS_CAUSE_PATH_THROUGH_SOLID,
    NS_CAUSE_PROP,
    NS_CAUSE_ANOTHER_BOT,
    NS_CAUSE_ABOVE_PATH,
    NS_CAUSE_FAILED_JUMP,
    NS_CAUSE_MOVER,
    NS_CAUSE_WATER,
    NS_CAUSE_NO_PATH,
    NS_CAUSE_OVERSHOOT,
    NS_CAUSE_DOOR,
    NS_CAUSE_LOW_CEILING,
    NS_CAUSE_TURNED_BACK,
    NS_CAUSE_OTHER,
    NS_CAUSE_COUNT,
} NsCause;

/* A metric for each cause, in that order. */
extern const NsModule NS_CAUSES;

/* "stale_goal" and so on. */
const char *ns_cause_name(NsCause cause);

enum { NS_POINTS_BEHIND = 8 };

/* What has been seen of one bot's last goal. Zero all but its first two fields to begin, and after
 * a death. */
typedef struct NsGoalLog {
    NsFrontier *search; /* room for one over the mesh's areas */
    bool avoids_bots;   /* its follower does */
    NsVec3 destination, next_destination;
    bool was_closing;  /* on its goal, at its last think */
    bool has_overshot; /* near here, and has met nothing since */
    float skidded_s;
    float turning_s; /* left of the time that it may take to leave after an arrival */
    NsVec3 overshot_at, last_velocity;
    int blocked_tick; /* its body's, at its last think */
    bool has_goal;
    bool kept_goal; /* at its last think; after a time with none, even the same is a new choice */
    NsVec3 goal, chosen_at;
    NsVec3 behind[NS_POINTS_BEHIND]; /* the path's points before the goal, going back */
    int behind_areas[NS_POINTS_BEHIND];
    int behind_count;                /* at least 1 */
    NsVec3 passed[NS_POINTS_BEHIND]; /* the same, of a follower that may skip points */
    int passed_count;
    NsPointKind goal_kind, leg_kind;
    bool has_link;
    NsVec3 link_at; /* the last goal that began a jump, a drop or the like */
    NsActivity activity;
    NsRouteType route; /* of its order, as is the next */
    bool chases;
    NsVec3 last_feet; /* at its last think */
    NsCause episode_cause;
} NsGoalLog;

/* Just before each of the follower's thinks, with what it meant to do after the last. */
void ns_goal_log_update(NsGoalLog *goal_log, const NsBot *bot, const NsOrder *order,
                        NsIntent intent);

/* What lies on a straight line to the goal, for the hull and for the game's narrower probe. */
typedef struct NsLineTest {
    int solid; /* that stops the hull, or NS_NO_SOLID */
    bool probe_passes;
} NsLineTest;

NsLineTest ns_test_line(const NsPlay *play, const NsBot *bot, NsVec3 from, NsVec3 to);

NsCause ns_diagnose(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot);

/* Gives an event of a bot that nothing has stopped its cause, if one is known. */
void ns_diagnose_unblocked(const NsGoalLog *goal_log, const NsPlay *play, NsEvent *event);

/* For a stuck event of this tick. One that begins an episode logs that, with its cause; one that is
 * unblocked, and has no known cause of its own, takes its episode's. */
void ns_diagnose_stuck(NsGoalLog *goal_log, NsPlay *play, NsEvent *stuck);

#endif

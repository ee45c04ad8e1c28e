/* Which role each Autoball bot takes, and where that sends it. All of it is worked out in 2D.
 *
 * The attacker drives through the ball if it is behind it, on turbo if it is lined up, and
 * otherwise goes round to a run-up. The defender holds between its goal and the ball, and
 * attacks a ball that is near. Supporters fetch turbo when they are low, and otherwise keep
 * goal-side of the ball. */
#ifndef NS_PARTS_MODES_AUTOBALL_TACTICS_H
#define NS_PARTS_MODES_AUTOBALL_TACTICS_H

#include "sim/parts/bodies/car/cars.h"
#include "sim/parts/modes/autoball/settings.h"

typedef enum NsBallRole {
    NS_BALL_ROLE_NONE,
    NS_BALL_ROLE_ATTACK,
    NS_BALL_ROLE_DEFEND,
    NS_BALL_ROLE_SUPPORT
} NsBallRole;

/* One team's view of the match. */
typedef struct NsTactics {
    const NsPlay *play;
    const NsBall *ball;
    const NsPickups *pickups;
    const double *settings; /* the mode's, for this team */
    int team;
    NsVec3 own_goal, other_goal;
    int attacker, defender; /* or NS_NO_BOT */
} NsTactics;

typedef enum NsManoeuvreKind {
    NS_MANOEUVRE_STRIKE,
    NS_MANOEUVRE_RUN_UP,
    NS_MANOEUVRE_FETCH,
    NS_MANOEUVRE_HOLD
} NsManoeuvreKind;

typedef struct NsManoeuvre {
    NsManoeuvreKind kind;
    NsVec3 point;
    bool turbo;
} NsManoeuvre;

/* Chooses the attacker and the defender afresh. */
void ns_tactics_assign_roles(NsTactics *tactics);

NsBallRole ns_tactics_role(const NsTactics *tactics, const NsBot *bot);
NsManoeuvre ns_tactics_manoeuvre(const NsTactics *tactics, const NsBot *bot);

#endif

/* What the two Detour followers have in common, as parts of an NsFollower. */
#ifndef NS_FOLLOW_DETOUR_TEAM_H
#define NS_FOLLOW_DETOUR_TEAM_H

#include "sim/follow/detour/rider.h"
#include "sim/follow/follower.h"

typedef struct NsDetourTeam {
    NsPlay *play;
    NsDetourAgents *agents;
    NsRider *riders;
    NsCrowdBody *bodies; /* this and the next are a crowd's */
    int update_ticks;
} NsDetourTeam;

extern const char *const NS_DETOUR_BODIES[];

const char *ns_detour_misfit(const NsCasting *casting);
void *ns_detour_prepare(const NsCasting *casting, NsError *error);
void ns_detour_release(void *prepared);

/* Takes `agents` over. */
NsDetourTeam *ns_detour_team_create(NsPlay *play, NsDetourAgents *agents);
void ns_detour_team_on_death(void *state, NsBot *bot);
void ns_detour_team_destroy(void *state);
NsIntent ns_detour_team_intent(const void *state, const NsBot *bot);

#endif

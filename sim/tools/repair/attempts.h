/* Which links the bots of a match were trying to take, and when. */
#ifndef NS_TOOLS_REPAIR_ATTEMPTS_H
#define NS_TOOLS_REPAIR_ATTEMPTS_H

#include "sim/tools/repair/trials.h"

typedef struct NsAimLog NsAimLog;

NsAimLog *ns_aim_log_create(const NsMatchSpec *spec);
void ns_aim_log_free(NsAimLog *log);

/* Call after every tick. */
void ns_aim_log_update(NsAimLog *log, NsMatch *match);

void ns_aim_log_add_uses(const NsAimLog *log, int *uses);

/* Adds the links that a bot tried while it lost this time, and the last that it took before. */
void ns_aim_log_add_attempts(const NsAimLog *log, NsSetback *setback, NsTrial *trial);

#endif

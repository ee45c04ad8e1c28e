/* One try: a lone bot's order, with what displaces it, and what comes of playing it. */
#ifndef NS_TOOLS_HUNT_TRY_H
#define NS_TOOLS_HUNT_TRY_H

#include "sim/parts/modes/drill/drill.h"
#include "sim/tools/hunt/dead_ends.h"
#include "sim/tools/hunt/trails.h"

/* A run for cover takes three orders: to the goal, to cover, and on again. */
enum { NS_TRY_ORDERS_MAX = 3, NS_TRY_SHOVES_MAX = 4 };

/* It holds its own arrays, so it may be copied. The bot's and the drill's pointers are unset. */
typedef struct NsTry {
    NsDrill drill;
    NsDrillBot bot;
    NsDrillOrder orders[NS_TRY_ORDERS_MAX];
    NsDrillPush shoves[NS_TRY_SHOVES_MAX];
    NsDrillFight fight;
    float watch_s; /* after this, a bot that is under way is let go */
} NsTry;

/* Points the drill into the try itself, so it lasts until that is moved. */
const NsDrill *ns_try_drill(NsTry *try);

static inline int ns_try_displacements(const NsTry *try)
{
    return try->bot.push_count + try->bot.fight_count + (try->bot.order_count > 1);
}

/* The same, less its nth displacement. */
NsTry ns_try_without(const NsTry *try, int nth);

/* From the mildest. A bot that is `held` is stuck, or stalls for as long as that would take. */
typedef enum NsTrouble {
    NS_TROUBLE_NONE,
    NS_TROUBLE_HESITATION, /* too short for a stall, but where stalls begin */
    NS_TROUBLE_FELL_OFF,
    NS_TROUBLE_STALL,
    NS_TROUBLE_HELD,
    NS_TROUBLE_LOOP, /* it moves, and gets nowhere */
    NS_TROUBLE_DEATH,
} NsTrouble;

typedef struct NsSighting {
    NsTrouble trouble;
    NsEvent event;
    NsCause cause; /* of a stall, or of being held */
    int began_tick, known_tick;
} NsSighting;

enum { NS_DEAD_ENDS_MAX = 8 };

typedef struct NsDeadEnds {
    NsDeadEnd items[NS_DEAD_ENDS_MAX];
    int count;
} NsDeadEnds;

/* Plays it until the outcome is plain, and gives the worst that happened, anywhere. It looks for
 * dead ends on the way, unless `dead_ends` is NULL. */
NsSighting ns_try_scout(NsTry *try, const NsMatchSpec *arm, uint64_t seed, NsTrail *trail,
                        NsDeadEnds *dead_ends);

/* Makes the drill one that is failed by that trouble at that place. */
void ns_try_aim(NsTry *try, const NsSighting *sighting, const NsProfile *profile);

/* Plays an aimed try for the drill's own verdict. If it fails at the spot, `sighting` says how. */
NsDrillResult ns_try_judge(NsTry *try, const NsMatchSpec *arm, uint64_t seed, NsSighting *sighting);

#endif

#include "sim/mode/mode.h"

static const NsMode *const MODES[] = {&NS_MODE_CTG, &NS_MODE_TRIPS};

const NsMode *ns_mode_at(int index)
{
    return index < NS_COUNT_OF(MODES) ? MODES[index] : NULL;
}

bool ns_mode_place(const NsMode *mode, const NsStage *stage, int spawn, int bots, NsVec3 *starts)
{
    bool apart = true;
    for (int i = 0; i < bots; i++) {
        const NsPointList *base = &stage->bases[i % NS_TEAM_COUNT];
        const NsVec3 anchor = mode->has_teams ? base->items[i / NS_TEAM_COUNT % base->count]
                                              : stage->spawns.items[spawn];
        apart &= ns_stage_find_place(stage, anchor, starts, apart ? i : 0, &starts[i]);
    }
    return apart;
}

void ns_mode_send(NsBot *bot, NsOrder *order, NsOrder errand)
{
    errand.errand = order->errand + 1;
    errand.arrived = order->arrived;
    *order = errand;
    bot->planned_length_u = -1.0f;
}

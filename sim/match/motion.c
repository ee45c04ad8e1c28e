#include "sim/match/motion.h"

static const NsSetting SETTINGS[] = {
    NS_SWITCH("motion.measure", NS_SCOPE_SCENARIO, false,
              "Measure travel time, path length, turning and wall contacts; always on if any arm's "
              "follower is not master")};

const NsModule NS_MOTION = {"motion", "How bots move", SETTINGS, NS_COUNT_OF(SETTINGS), NULL, 0};

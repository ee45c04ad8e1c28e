#include "sim/match/bodies.h"
const NsBodyKind NS_BODY_BOX = {.module = {.name = "box", .help = "Not supported"}};
const NsBodyKind NS_BODY_ROUND = {.module = {.name = "round", .help = "Not supported"}};

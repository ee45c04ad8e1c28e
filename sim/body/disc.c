#include "sim/match/bodies.h"
const NsBodyKind NS_BODY_DISC = {.module = {.name = "disc", .help = "Not supported"}};

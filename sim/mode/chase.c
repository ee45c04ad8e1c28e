#include "sim/mode/mode.h"

static bool check(const NsStage *stage, int spawn, NsError *error)
{
    (void)stage, (void)spawn;
    return NS_FAIL(error, "chase is not supported");
}

const NsMode NS_MODE_CHASE = {.module = {.name = "chase", .help = "Not supported"}, .check = check};

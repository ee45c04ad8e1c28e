#include "sim/cli/cli.h"

bool ns_command_spots(int argc, const char **argv, NsError *error)
{
    (void)argc;
    return NS_FAIL(error, "%s is not supported", argv[0]);
}

#include "sim/cli/stop.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

static atomic_bool stop_requested;

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = true;
}

static void on_stop_signals(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

atomic_bool *ns_catch_stop_signals(void)
{
    on_stop_signals(request_stop);
    return &stop_requested;
}

void ns_release_stop_signals(void)
{
    on_stop_signals(SIG_DFL);
}

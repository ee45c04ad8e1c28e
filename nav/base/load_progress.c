#include "nav/base/load_progress.h"

#include <stddef.h>

static void (*show)(const NsLoadStep *step);

void ns_on_load_step(void (*handler)(const NsLoadStep *step))
{
    show = handler;
}

void ns_note_load_step(const NsLoadStep *step)
{
    if (show != NULL) {
        show(step);
    }
}

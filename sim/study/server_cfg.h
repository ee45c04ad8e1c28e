/* Reads the console variables of a Source server's .cfg file as settings.
 *
 * Results keep the values, and not the file. Two simulated arms that differ only in variables
 * that are passed over are refused. */
#ifndef NS_STUDY_SERVER_CFG_H
#define NS_STUDY_SERVER_CFG_H

#include "nav/base/error.h"
#include "nav/base/memory.h"
#include "sim/core/settings/module.h"

/* A command that may bear on bots, and had to be left out. */
typedef struct NsIdleCommand {
    const char *name, *value;
    const struct NsIdleCommand *earlier;
} NsIdleCommand;

/* The name of one that the lists end up with different values for, or NULL. */
const char *ns_idle_difference(const NsIdleCommand *first, const NsIdleCommand *second);

/* Adds what it leaves out to `warnings`, and to `idle` unless that is NULL. They live in `arena`.
 */
bool ns_server_cfg_read(const char *path, NsScope given_for, NsSettings *settings,
                        const NsIdleCommand **idle, NsTextList *warnings, NsArena *arena,
                        NsError *error);

#endif

/* Reads the console variables of a Source server's .cfg file as settings. */
#ifndef NS_STUDY_SERVER_CFG_H
#define NS_STUDY_SERVER_CFG_H

#include "nav/base/error.h"
#include "nav/base/memory.h"
#include "sim/core/settings/module.h"

/* Adds to `warnings`, in `arena`, what may bear on bots and had to be left out. */
bool ns_server_cfg_read(const char *path, NsScope given_for, NsSettings *settings,
                        NsTextList *warnings, NsArena *arena, NsError *error);

#endif

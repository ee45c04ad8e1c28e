/* What a body is up against, as rows of a series. */
#ifndef NS_TOOLS_REPLAY_RECORDING_CONTACTS_H
#define NS_TOOLS_REPLAY_RECORDING_CONTACTS_H

#include "sim/core/play.h"
#include "sim/report/viewer/series.h"

/* A row is a point, a half width, one of these and a number. For a solid they are how far it has
 * moved and its id; for a cell, its centre and size; otherwise only the prop's or the bot's index.
 */
enum { NS_CONTACT_SOLID, NS_CONTACT_PROP, NS_CONTACT_BOT, NS_CONTACT_CELL, NS_CONTACT_WIDTH = 6 };

/* Adds the rows for `solid`, which `body` touches, as a body's `blocker` gives it, and sets
 * `is_shown` by the world's solids. With `whole_surface`, a triangle comes with those round it that
 * face the same way. */
void ns_add_contact(NsSeries *series, bool *is_shown, const NsPlay *play, NsBox body, int solid,
                    bool whole_surface);

#endif

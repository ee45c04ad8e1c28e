/* Gives a page of stored results its real maps, and plays the incidents of its first places. */
#ifndef NS_TOOLS_REPLAY_RECORDING_ILLUSTRATE_H
#define NS_TOOLS_REPLAY_RECORDING_ILLUSTRATE_H

#include "sim/report/viewer/pages.h"

/* An NsIllustrator's `add`. It cannot fail: what is not at hand becomes a note in the view. */
void ns_illustrate(NsViewer *view, const NsResults *results, const char *map_folder);

#endif

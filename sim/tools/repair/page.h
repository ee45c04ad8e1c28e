/* A repair as a page: the mesh before and after, and a bot at each trap on both. */
#ifndef NS_TOOLS_REPAIR_PAGE_H
#define NS_TOOLS_REPAIR_PAGE_H

#include "sim/tools/repair/document.h"

/* With no confirming run, it shows the map of `source` as it was. */
void ns_repair_write_page(FILE *out, const NsRepair *repair, const NsConfirmation *confirmation,
                          const char *written, const NsMapSource *source, const NsAgent *agent);

#endif

/* A repair as a document: its outcome, each cure with its effect, and the traps that are left. */
#ifndef NS_TOOLS_REPAIR_DOCUMENT_H
#define NS_TOOLS_REPAIR_DOCUMENT_H

#include "sim/report/document/writers.h"
#include "sim/tools/repair/confirmation.h"
#include "sim/tools/repair/repair.h"

/* `written` is the mesh's path, or NULL if none was. Release with ns_document_free. */
NsDocument ns_repair_document(const NsRepair *repair, const NsConfirmation *confirmation,
                              const char *written);
void ns_repair_write(const NsRepair *repair, const NsConfirmation *confirmation,
                     const char *written, const NsDocWriter *writer, FILE *out);

#endif

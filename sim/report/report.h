/* A report as a document, and so in any format. verdict/verdicts.h builds and gates one. */
#ifndef NS_REPORT_REPORT_H
#define NS_REPORT_REPORT_H

#include "sim/report/document/writers.h"
#include "sim/report/verdict/verdicts.h"
#include "sim/report/viewer/pages.h"

/* For NS_DETAIL_ILLUSTRATED, the results need their incidents and their ground. Other formats
 * need no `illustrator`. */
void ns_report_write(const NsReport *report, const NsDocWriter *writer,
                     const NsIllustrator *illustrator, FILE *out);

/* Part of the above: fills in the data and the records. */
void ns_report_add_data(const NsReport *report, NsDocument *document);

#endif

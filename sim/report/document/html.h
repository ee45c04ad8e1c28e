/* The parts of the HTML writer that the plot and the viewer use too. */
#ifndef NS_REPORT_DOCUMENT_HTML_H
#define NS_REPORT_DOCUMENT_HTML_H

#include "sim/report/document/document.h"

/* The class that colours it. */
const char *ns_html_tone(NsTone tone);

void ns_html_write_style(FILE *out);

/* `maker` is the command, by which -o knows the file again. The document must have its viewer. */
void ns_html_write_page(FILE *out, const char *maker, const NsDocument *document);

#endif

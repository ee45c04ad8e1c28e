/* Users' text, written so that it stays text in each format. */
#ifndef NS_REPORT_DOCUMENT_ESCAPE_H
#define NS_REPORT_DOCUMENT_ESCAPE_H

#include <stdio.h>

#include "nav/base/error.h"

/* Writes UTF-8 `text` so that it stays text in XML or HTML, between tags or in a quoted attribute.
 * What XML cannot hold, such as control characters and stray bytes, becomes U+FFFD. */
void ns_write_markup(FILE *out, const char *text);

/* fprintf for XML and HTML. It knows only %d and %s, and writes each %s in that way. */
void ns_markup(FILE *out, const char *format, ...) NS_PRINTF(2, 3);

/* Writes it as valid UTF-8 with no control characters, so that it cannot drive a terminal. */
void ns_write_plain(FILE *out, const char *text);

/* The same, as a line that starts with `lead`. */
void ns_write_line(FILE *out, const char *lead, const char *text);

/* For Markdown, in a line or a cell of a table. */
void ns_write_markdown(FILE *out, const char *text);

/* File names and arguments need not be UTF-8. Turns each byte that is not into "?", in place. */
char *ns_mend_utf8(char *text);

#endif

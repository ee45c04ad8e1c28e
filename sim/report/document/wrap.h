/* Plain text in lines that fit: 100 columns, or fewer on a narrower terminal. */
#ifndef NS_REPORT_DOCUMENT_WRAP_H
#define NS_REPORT_DOCUMENT_WRAP_H

#include <stdio.h>

#include "nav/base/error.h"

/* That a line written to `out` may take. */
int ns_columns_of(FILE *out);

/* In a terminal's columns. */
int ns_text_width(const char *text);

/* How many bytes of `text` go on a line of `room` columns. It ends at a space unless one word is
 * too long, and takes at least one character. */
int ns_line_bytes(const char *text, int room);

/* As ns_write_plain. The first line starts with `lead`, and the rest are indented as far. */
void ns_write_wrapped(FILE *out, const char *lead, const char *text);
void ns_print_wrapped(FILE *out, const char *lead, const char *format, ...) NS_PRINTF(3, 4);

/* A shell command whose words are quoted as by ns_shell_path. It is broken only with backslashes,
 * so that it can still be pasted. */
void ns_write_command(FILE *out, const char *indent, const char *command);

#endif

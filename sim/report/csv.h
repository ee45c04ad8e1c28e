/* Cells for a spreadsheet. Each is followed by `end`, a comma or a newline. */
#ifndef NS_REPORT_CSV_H
#define NS_REPORT_CSV_H

#include <stdio.h>

/* Quoted, and with an apostrophe before anything that would be taken for a formula. NULL is empty.
 */
void ns_csv_text(FILE *out, const char *text, char end);

/* NaN is empty. */
void ns_csv_number(FILE *out, double value, char end);

#endif

/* A table with any number of columns, and its layout in a terminal. */
#ifndef NS_REPORT_DOCUMENT_GRID_H
#define NS_REPORT_DOCUMENT_GRID_H

#include <stdio.h>

#include "nav/base/memory.h"

typedef enum NsTone { NS_TONE_PLAIN, NS_TONE_GOOD, NS_TONE_BAD, NS_TONE_WARY } NsTone;

/* Any part may be NULL. Only `text` may hold users' text. */
typedef struct NsDocCell {
    const char *number; /* "25.8"; those of a column line up */
    const char *change; /* "x0.90 [0.86, 0.95]" */
    const char *text;
    NsTone tone; /* of the text */
} NsDocCell;

typedef struct NsDocGridRow {
    const char *label;
    NsDocCell *cells; /* NULL if the label is a heading for the rows that follow */
} NsDocGridRow;

/* Release with free(rows.items). */
typedef struct NsDocGrid {
    const char *title;     /* or NULL */
    const char *corner;    /* over the labels */
    const char **headings; /* over the cells */
    int column_count;      /* of cells */
    NS_LIST(NsDocGridRow) rows;
    const char *remark; /* or NULL */
} NsDocGrid;

/* Returns its cells, which are empty. */
NsDocCell *ns_grid_add_row(NsDocGrid *grid, NsArena *arena, const char *label);
void ns_grid_add_heading(NsDocGrid *grid, const char *label);

/* Long cells take several lines. The columns that do not fit go in another table below, which has
 * the labels again. */
void ns_grid_write_text(FILE *out, const NsDocGrid *grid);

#endif

/* The formats that a document can be written in. A new one is a file here, and a row in writers.c.
 */
#ifndef NS_REPORT_DOCUMENT_WRITERS_H
#define NS_REPORT_DOCUMENT_WRITERS_H

#include "sim/report/document/document.h"

/* How each command's file begins in one format (see openings.h), so that -o may replace it. */
typedef struct NsDocOpenings {
    const char *report, *spots, *map_info, *map_check, *map_path; /* NULL if it writes none */
} NsDocOpenings;

typedef struct NsDocWriter {
    const char *name;      /* for --format */
    const char *extension; /* of its files; NULL if that is its name */
    NsDocOpenings openings;
    void (*write)(const NsDocument *document, FILE *out);
    unsigned kinds; /* of document that it can write */
    NsDocDetail detail;
    enum {
        NS_SHORT_NEVER,
        NS_SHORT_UNLESS_FULL, /* the short report, and the rest only if it is asked for */
        NS_SHORT_THEN_FOLDED,
    } short_report;
    bool drops_notes; /* so its caller must show them some other way */
    /* Only a format that is the gate's outcome has this: it writes why there is none. */
    void (*write_error)(FILE *out, const char *message);
} NsDocWriter;

/* NULL past the last. */
const NsDocWriter *ns_writer_at(int index);

/* NULL if there is none of that name. */
const NsDocWriter *ns_writer_named(const char *name);

/* Of those that can write this kind: the default first, and then NULL after the last. */
const char *const *ns_writer_names(NsArena *arena, NsDocKind kind);

#endif

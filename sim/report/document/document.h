/* What a command has to say, apart from how a format lays it out. A command fills in the parts that
 * it has, and any writer of writers.h prints them. */
#ifndef NS_REPORT_DOCUMENT_DOCUMENT_H
#define NS_REPORT_DOCUMENT_DOCUMENT_H

#include "nav/base/json.h"
#include "nav/base/memory.h"
#include "nav/base/text.h"
#include "sim/report/document/escape.h"
#include "sim/report/document/grid.h"
#include "sim/report/document/wrap.h"
#include "sim/report/stats/paired.h"

typedef enum NsDocKind {
    NS_DOC_REPORT = 1 << 0, /* a title, sections, a gate and notes */
    NS_DOC_PLACES = 1 << 1, /* a summary, a list of places and notes */
    NS_DOC_FIELDS = 1 << 2, /* only data, which people read too */
    NS_DOC_PAGE = 1 << 3,   /* any of those, round the viewer */
} NsDocKind;

/* How much a format shows, so that nothing else need be built. */
typedef enum NsDocDetail {
    NS_DETAIL_BRIEF,
    NS_DETAIL_FULL,
    NS_DETAIL_ILLUSTRATED,
    NS_DETAIL_DATA, /* for programs: `data` and `records` */
} NsDocDetail;

enum { NS_DOC_COLUMNS_MAX = 8 };

typedef struct NsDocColumn {
    const char *heading;
    enum { NS_COLUMN_TEXT, NS_COLUMN_NUMBER, NS_COLUMN_VERDICT } kind;
} NsDocColumn;

/* Only the first cell may hold users' text: Markdown does not escape figures. */
typedef struct NsDocRow {
    const char *cells[NS_DOC_COLUMNS_MAX];
    NsTone tone; /* of its verdict */
} NsDocRow;

typedef struct NsDocTable {
    const char *label, *extent; /* "tier 2", "40 pairs" */
    NS_LIST(NsDocRow) rows;
    int main_rows;            /* a page folds those that follow under the next */
    const char *lesser_title; /* "3 metrics with no better direction" */
    const char *remark;       /* or NULL */
    bool is_folded;
} NsDocTable;

typedef struct NsDocTest {
    const char *name, *summary;
    enum { NS_TEST_PASSED, NS_TEST_FAILED, NS_TEST_UNDECIDED, NS_TEST_SKIPPED } outcome;
} NsDocTest;

/* A verdict, and the figures and the gate's tests behind it. */
typedef struct NsDocSection {
    const char *name, *title; /* "re-check", "re-check against master" */
    const char *verdict;      /* NULL if nothing is compared */
    NsTone tone;
    const char *headline;
    const char *finding;      /* the start of that, which the short report shows */
    const char *spot_changes; /* what the pictures of spots show, or NULL */
    NsDocColumn columns[NS_DOC_COLUMNS_MAX];
    int column_count;
    NS_LIST(NsDocTable) tables; /* the whole, and then its parts */
    NS_LIST(NsDocTest) tests;
} NsDocSection;

/* How one arm fares at a place. */
typedef struct NsDocTally {
    const char *arm, *text;
    const char *remark; /* or NULL */
    NsTone tone;
} NsDocTally;

/* A place on a map where bots have trouble. `file` and any command may be NULL. */
typedef struct NsDocPlace {
    int rank;
    const char *map, *trouble, *source, *file;
    const char *console_commands[2], *shell_commands[2];
    NsDocTally *tallies;
    int tally_count;
} NsDocPlace;

typedef NS_LIST(NsDocPlace) NsDocPlaces;

/* A line of CSV. Each column takes the field of its name from `own`, or else from `shared`; x, y
 * and z come from "position", and NAME_low and NAME_high from "NAME_ci". */
typedef struct NsDocRecord {
    cJSON *own;          /* freed with the document */
    const cJSON *shared; /* part of its data, or NULL */
} NsDocRecord;

typedef struct NsDocTerm {
    const char *name, *meaning;
} NsDocTerm;

/* Its texts live in its arena, or in what it was built from. */
typedef struct NsDocument {
    NsDocKind kind;
    const char *title;
    NsTextList summary;
    NS_LIST(NsDocSection) sections;
    /* The short report is the sections' findings, the gate and the next three. */
    NsTextList cautions;      /* what changes the meaning of a verdict */
    NsDocGrid overview;       /* it has no columns if there is no short report */
    NsTextList place_changes; /* a sentence for each arm */
    bool is_short;            /* so the sections' tables, the counts and the notes are left out */
    NS_LIST(NsDocGrid) counts;
    const char *gate; /* its outcome in a sentence, or NULL */
    NsTone gate_tone;
    NsDocPlaces places;
    const char *source_heading; /* over the places' sources */
    NsTextList footnotes;       /* cells refer to them, from 1 */
    NsTextList notes;
    char *chart_html, *spots_html; /* a plot, and the viewer; freed with the document */
    const NsDocTerm *terms;        /* the metrics, which a page explains */
    int term_count;
    cJSON *data;
    const char *record_columns; /* with commas between */
    NS_LIST(NsDocRecord) records;
    NsArena arena;
} NsDocument;

void ns_document_free(NsDocument *document);

/* Whether it is why the gate did not pass: it failed, or is undecided where none failed. */
static inline bool ns_test_settles_gate(const NsDocument *document, const NsDocTest *test)
{
    return test->outcome ==
           (document->gate_tone == NS_TONE_BAD ? NS_TEST_FAILED : NS_TEST_UNDECIDED);
}

/* Adds a sentence to one of its lists. */
#define NS_SAY(document, list, ...)                                                                \
    NS_PUSH((document)->list, ns_arena_printf(&(document)->arena, __VA_ARGS__))

/* Takes over `own`, and returns it. */
cJSON *ns_document_add_record(NsDocument *document, cJSON *own, const cJSON *shared);

/* These add null for what does not exist: a NULL text, or an interval with neither end. cJSON does
 * the same for NaN. */
void ns_json_add_text_or_null(cJSON *object, const char *key, const char *text);
void ns_json_add_interval(cJSON *object, const char *key, NsInterval interval);

/* Adds to the list `key`, which is made if there is none. */
void ns_json_add_texts(cJSON *object, const char *key, const char *const *texts, int count);

/* ns_json_write, with its text mended. */
void ns_write_json(cJSON *root, FILE *out);

#endif

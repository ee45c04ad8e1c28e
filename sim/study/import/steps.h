/* The steps of an import, and what they share. */
#ifndef NS_STUDY_IMPORT_STEPS_H
#define NS_STUDY_IMPORT_STEPS_H

#include <stdio.h>

#include "sim/study/import/log.h"

/* Those before x are required, except of a runner. */
typedef enum NsColumn {
    NS_COLUMN_ARM,
    NS_COLUMN_MAP,
    NS_COLUMN_SPAWN,
    NS_COLUMN_REPEAT,
    NS_COLUMN_TIME,
    NS_COLUMN_BOT,
    NS_COLUMN_KIND,
    NS_COLUMN_X,
    NS_COLUMN_Y,
    NS_COLUMN_Z,
    NS_COLUMN_AREA,
    NS_COLUMN_CAUSE,
    NS_COLUMN_BLOCKER,
    NS_COLUMN_VALUE,
    NS_COLUMN_TIER,
    NS_COLUMN_BOTS,
    NS_COLUMN_BOT_MINUTES,
    NS_COLUMN_GOAL_X,
    NS_COLUMN_GOAL_Y,
    NS_COLUMN_GOAL_Z,
    NS_COLUMN_COUNT
} NsColumn;

extern const char *const NS_COLUMN_NAMES[NS_COLUMN_COUNT + 1];

#define NS_DELIMITERS ",;\t|"

#define NS_LOGGED_SIZE_MAX 1e12 /* leaves room for times since 1970 */

/* The referee's event for a loop, which no metric counts. */
#define NS_LOOP "no_progress"

/* No row of data fills fewer cells than a bare match_end, so a shorter one may be a title. */
enum { NS_DATA_CELLS_MIN = 5 };

/* A zeroed cell is empty. */
typedef struct NsCell {
    const char *text; /* trimmed; NULL for a number of JSON's */
    bool is_number;
    double number;
} NsCell;

/* What a file's numbers have shown of a point, or of a comma. */
typedef struct NsMarkUse {
    bool is_decimal;        /* in some number, where it cannot part thousands */
    int doubtful_line;      /* of the first where it could, or 0 */
    char doubtful_text[48]; /* that cell's column and text */
} NsMarkUse;

/* One file as it is read. The first failure sticks. */
typedef struct NsLogReader {
    NsLog *log;
    NsLogPlace place;
    NsError *error;
    bool failed;
    bool point_is_usual; /* as it is in JSON, and between commas */
    NsMarkUse point, comma;
    NsCell cells[NS_COLUMN_COUNT]; /* of the row at `place` */
    bool has_column[NS_COLUMN_COUNT];
} NsLogReader;

/* "FILE: line N" */
const char *ns_log_where(NsLog *log, NsLogPlace place);

#define NS_LOG_FAIL(log, place, error, ...)                                                        \
    (ns_error_set(error, NS_FAULT_INPUT, __VA_ARGS__),                                             \
     NS_FAIL_WITHIN(error, "%s", ns_log_where(log, place)))
#define NS_READER_FAIL(in, ...)                                                                    \
    ((in)->failed = (in)->failed || !NS_LOG_FAIL((in)->log, (in)->place, (in)->error, __VA_ARGS__))
#define NS_LOG_WARN(log, ...)                                                                      \
    NS_PUSH((log)->stored.warnings, ns_arena_printf(&(log)->arena, __VA_ARGS__))

/* What closes a match in this form of log. */
static inline const char *ns_closing_of(const NsLog *log)
{
    return log->form == NS_LOG_SOURCE ? "\"Log file closed\" entry" : NS_MATCH_END " row";
}

/* The game logs this kind, so that finding none means zero. */
void ns_declare_kind(NsLog *log, const char *kind);

/* cells.c */

/* Cuts spaces from both ends, in place. */
char *ns_cell_trim(char *text);

/* Whatever its case, spaces and punctuation. */
bool ns_has_letters_of(const char *heading, size_t length, const char *name);

/* The column that a heading such as "Time (s)" names, or -1. */
int ns_column_named(const char *heading, size_t length);

/* Both pass on `value`, or NAN after a failure. `name` is its column's or its field's. */
double ns_number_within(NsLogReader *in, const char *name, double value, double low, double high);
double ns_number_whole(NsLogReader *in, const char *name, double value);

/* NAN for an empty cell, and after a failure. */
double ns_cell_number(NsLogReader *in, NsColumn column, double low, double high);
double ns_cell_whole(NsLogReader *in, NsColumn column, double high);

/* Fails if a number of the file, which has been read, could mean two things. */
void ns_check_decimal_marks(NsLogReader *in);

/* csv.c and json_lines.c: `text` is a whole file. */
void ns_read_csv(NsLogReader *in, const char *text);
void ns_read_json_lines(NsLogReader *in, const char *text);

/* source_log.c, likewise. */
bool ns_is_source_log(const char *text);
void ns_read_source_log(NsLogReader *in, const char *text);

/* Past the end of the line that `text` is in. */
const char *ns_next_line(const char *text);

/* rows.c */

void ns_add_row(NsLogReader *in);

/* The match that the row's cells name. A spawn or repeat that they lack is -1. */
NsLoggedMatch ns_match_key_of_row(NsLogReader *in);

/* Of a file whose rows name none. */
const char *ns_arm_of_file(const NsLogReader *in);

/* The first from `repeat` on that no match with the rest of this key has. */
int ns_free_repeat(const NsLog *log, NsLoggedMatch key, int repeat);

bool ns_is_expected_map(const NsExpectedMatch *expected, const char *name);

/* Finds that match, or adds it. */
NsLoggedMatch *ns_match_with_key(NsLog *log, NsLoggedMatch key);

/* "Fell off" and "fell-off" are the kind fell_off. */
enum { NS_KIND_BYTES = 96 };
void ns_spell_kind(char *kind, const char *text, size_t length);

/* Adds each kind of a list such as "stuck", "kill,fall death", NULL. */
void ns_read_kinds(NsLogNames *kinds, const char *const *list);

/* Of two NsLoggedMatch: by map, spawn, repeat and arm. */
int ns_order_logged_matches(const void *first, const void *second);

/* spelling.c, matches.c and metrics.c, in the order in which they run. */
bool ns_check_spelling(NsLog *log, NsError *error);
bool ns_gather_matches(NsLog *log, NsError *error);
void ns_count_metrics(NsLog *log);

/* The simulator's kinds, and the metric that counts each. NULL after the last. */
const char *ns_known_kind(int index, NsArena *arena, const char **metric);

#endif

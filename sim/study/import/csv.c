/* A log as a table: its header is found by name, and libcsv splits its rows. */
#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "sim/study/import/steps.h"

/* A header names at least so many of our columns. A runner's needs only the time and the kind. */
enum { HEADER_COLUMNS_MIN = 3, RUNNER_COLUMNS_MIN = 2 };

typedef struct Table {
    NsLogReader *in;
    char delimiter;
    int line;                     /* that libcsv is being fed */
    int cell_of[NS_COLUMN_COUNT]; /* -1 if the header lacks it */
    int header_width, first_width;
    NS_LIST(char) bytes; /* the row's cells, each ended by a NUL */
    NsIntList starts;    /* of each cell, in `bytes` */
    int filled;          /* cells that are not empty */
} Table;

const char *ns_next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + (text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0');
}

typedef struct Glance {
    int filled, named;
} Glance;

/* Heedless of quotes, which a title need not pair. */
static Glance glance_at(const char *line, char delimiter)
{
    const char stops[] = {delimiter, '\r', '\n', '\0'};
    Glance glance = {0};
    do {
        const size_t length = strcspn(line, stops);
        glance.filled += strspn(line, " \"") < length;
        glance.named += ns_column_named(line, length) >= 0;
        line += length;
    } while (*line++ == delimiter);
    return glance;
}

/* Sets the delimiter and the line. NULL on failure. */
static const char *find_header(Table *table, const char *text)
{
    const char *header = text;
    const bool is_runners = table->in->log->options.expected != NULL;
    const int fewest = is_runners ? RUNNER_COLUMNS_MIN : HEADER_COLUMNS_MIN;
    for (int most = fewest - 1; *header != '\0'; header = ns_next_line(header)) {
        for (const char *delimiter = NS_DELIMITERS; *delimiter != '\0'; delimiter++) {
            const int named = glance_at(header, *delimiter).named;
            if (named > most) {
                most = named;
                table->delimiter = *delimiter;
            }
        }
        if (table->delimiter != '\0') {
            break;
        }
    }
    if (table->delimiter == '\0') {
        NS_READER_FAIL(table->in,
                       "expected JSON Lines, or CSV with the header %stime_s,bot,kind,x,y,z",
                       is_runners ? "" : "arm,map,spawn,repeat,");
        return NULL;
    }
    for (; text < header; text = ns_next_line(text), table->in->place.line++) {
        if (*text != '#' && glance_at(text, table->delimiter).filled >= NS_DATA_CELLS_MIN) {
            NS_READER_FAIL(table->in, "this looks like a row of data, but is above the header");
            return NULL;
        }
    }
    table->line = table->in->place.line;
    return header;
}

static const char *cell_at(const Table *table, int cell)
{
    return cell >= 0 && cell < table->starts.count ? table->bytes.items + table->starts.items[cell]
                                                   : "";
}

static int column_at(const Table *table, int cell)
{
    return ns_column_named(cell_at(table, cell), strlen(cell_at(table, cell)));
}

static void read_header(Table *table)
{
    NsLogReader *in = table->in;
    memset(table->cell_of, -1, sizeof table->cell_of);
    table->header_width = table->starts.count;
    table->first_width = 0;
    for (int cell = 0; cell < table->starts.count; cell++) {
        const int column = column_at(table, cell);
        if (column >= 0 && table->cell_of[column] >= 0) {
            NS_READER_FAIL(in, "the header has two columns named %s", NS_COLUMN_NAMES[column]);
        } else if (column >= 0) {
            table->cell_of[column] = cell;
        } else if (*cell_at(table, cell) != '\0') {
            ns_log_names_add(&in->log->ignored_columns, cell_at(table, cell), in->place);
        }
    }
    for (int column = 0; column < NS_COLUMN_COUNT; column++) {
        in->has_column[column] = table->cell_of[column] >= 0;
        if (!in->has_column[column] &&
            (in->log->options.expected != NULL ? column == NS_COLUMN_TIME : column < NS_COLUMN_X)) {
            NS_READER_FAIL(in, "the header has no column named %s", NS_COLUMN_NAMES[column]);
        }
    }
}

/* Logs that are joined end to end repeat the header, perhaps in another order. */
static bool is_header_again(const Table *table)
{
    if (isdigit((unsigned char)*cell_at(table, table->cell_of[NS_COLUMN_TIME]))) {
        return false;
    }
    int named = 0;
    for (int cell = 0; cell < table->starts.count; cell++) {
        named += column_at(table, cell) >= 0;
    }
    return named >= NS_DATA_CELLS_MIN;
}

/* An unquoted 1,5 pushes every later cell along, and those pushed past the header may be empty. So
 * between commas, spare cells pass only if every row has them. */
static void check_width(Table *table)
{
    const int width = table->starts.count;
    table->first_width = table->first_width > 0 ? table->first_width : width;
    bool spills = table->delimiter == ',' && width != table->first_width &&
                  (width > table->header_width || table->first_width > table->header_width);
    for (int cell = table->header_width; cell < width; cell++) {
        spills |= *cell_at(table, cell) != '\0';
    }
    if (spills) {
        NS_READER_FAIL(table->in,
                       "this row has %d cells, the first has %d and the header has %d; a cell that "
                       "holds a '%c' needs quotes",
                       width, table->first_width, table->header_width, table->delimiter);
    }
}

static void take_cell(void *text, size_t size, void *context)
{
    Table *table = context;
    const int start = table->bytes.count;
    for (size_t i = 0; i < size; i++) {
        NS_PUSH(table->bytes, ((const char *)text)[i]);
    }
    NS_PUSH(table->bytes, '\0');
    const char *trimmed = ns_cell_trim(table->bytes.items + start);
    table->filled += *trimmed != '\0';
    NS_PUSH(table->starts, (int)(trimmed - table->bytes.items));
}

static void take_row(int terminator, void *context)
{
    (void)terminator;
    Table *table = context;
    NsLogReader *in = table->in;
    const bool is_remark = table->filled < NS_DATA_CELLS_MIN && *cell_at(table, 0) == '#';
    if (table->filled > 0 && !is_remark && !in->failed) {
        if (table->header_width == 0 || is_header_again(table)) {
            read_header(table);
        } else {
            for (int column = 0; column < NS_COLUMN_COUNT; column++) {
                in->cells[column] = (NsCell){.text = cell_at(table, table->cell_of[column])};
            }
            check_width(table);
            ns_add_row(in);
        }
    }
    table->bytes.count = table->starts.count = table->filled = 0;
    in->place.line = table->line + 1;
}

void ns_read_csv(NsLogReader *in, const char *text)
{
    Table table = {.in = in};
    text = find_header(&table, text);
    if (text == NULL) {
        return;
    }
    in->point_is_usual = table.delimiter == ',';
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)table.delimiter);
    csv_set_blk_size(&parser, 1 << 16);
    bool parsed = true;
    for (; *text != '\0' && parsed && !in->failed; table.line++) {
        const size_t size = (size_t)(ns_next_line(text) - text);
        parsed = csv_parse(&parser, text, size, take_cell, take_row, &table) == size;
        text += size;
    }
    if (!parsed || csv_fini(&parser, take_cell, take_row, &table) != 0) {
        NS_READER_FAIL(in, "a quote is not closed, or is inside a cell; put such a cell in quotes "
                           "and double its own");
    }
    csv_free(&parser);
    free(table.bytes.items);
    free(table.starts.items);
}

#include "sim/report/document/grid.h"

#include <string.h>

#include "nav/base/text.h"
#include "sim/report/document/escape.h"
#include "sim/report/document/wrap.h"

enum { GAP_COLUMNS = 2, CELL_COLUMNS_MAX = 37, HEADING_COLUMNS_MAX = 22 };

NsDocCell *ns_grid_add_row(NsDocGrid *grid, NsArena *arena, const char *label)
{
    NsDocCell *cells = NS_ARENA_NEW(arena, NsDocCell, grid->column_count);
    NS_PUSH(grid->rows, ((NsDocGridRow){label, cells}));
    return cells;
}

void ns_grid_add_heading(NsDocGrid *grid, const char *label)
{
    NS_PUSH(grid->rows, ((NsDocGridRow){label, NULL}));
}

/* The labels are a column too. */
typedef struct Column {
    const char **texts; /* the heading, and then one for each row */
    int width;
    bool is_numbers;
} Column;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static const char *joined(NsArena *arena, const char *text, const char *part)
{
    return part != NULL ? ns_joined(arena, text, " ", part) : text;
}

static Column column_of(NsArena *arena, const NsDocGrid *grid, int index)
{
    Column column = {NS_ARENA_NEW(arena, const char *, grid->rows.count + 1), 1, true};
    int digits = 0;
    for (int i = 0; i < grid->rows.count; i++) {
        const NsDocCell *cells = grid->rows.items[i].cells;
        if (cells != NULL && cells[index].number != NULL) {
            digits = larger(digits, (int)strlen(cells[index].number));
        }
    }
    for (int i = 0; i < grid->rows.count; i++) {
        const NsDocCell *cells = grid->rows.items[i].cells;
        const NsDocCell cell = cells != NULL ? cells[index] : (NsDocCell){0};
        const char *text =
            cell.number != NULL ? ns_arena_printf(arena, "%*s", digits, cell.number) : NULL;
        text = joined(arena, joined(arena, text, cell.change), cell.text);
        column.texts[i + 1] = text != NULL ? text : "";
        column.width = larger(column.width, ns_text_width(column.texts[i + 1]));
        column.is_numbers &= cell.change == NULL && cell.text == NULL;
    }
    column.texts[0] = grid->headings[index];
    column.width = larger(smaller(column.width, CELL_COLUMNS_MAX),
                          smaller(ns_text_width(column.texts[0]), HEADING_COLUMNS_MAX));
    return column;
}

static Column labels_of(NsArena *arena, const NsDocGrid *grid)
{
    Column column = {NS_ARENA_NEW(arena, const char *, grid->rows.count + 1),
                     larger(1, ns_text_width(grid->corner)), false};
    column.texts[0] = grid->corner;
    for (int i = 0; i < grid->rows.count; i++) {
        const NsDocGridRow *row = &grid->rows.items[i];
        column.texts[i + 1] = row->label;
        column.width = larger(column.width, row->cells != NULL ? ns_text_width(row->label) : 0);
    }
    return column;
}

static void write_row(FILE *out, NsArena *arena, const Column *columns, int count, int row)
{
    const char **rests = NS_ARENA_NEW(arena, const char *, count);
    bool has_more = false;
    for (int i = 0; i < count; i++) {
        rests[i] = columns[i].texts[row];
        has_more |= i > 0 && *rests[i] != '\0';
    }
    while (has_more) {
        int spaces = 0; /* held back, so that no line ends with any */
        has_more = false;
        for (int i = 0; i < count; i++) {
            const int bytes = ns_line_bytes(rests[i], columns[i].width);
            const char *part = ns_arena_printf(arena, "%.*s", bytes, rests[i]);
            const int padding = columns[i].width - ns_text_width(part);
            spaces += GAP_COLUMNS + (columns[i].is_numbers ? padding : 0);
            if (bytes > 0) {
                fprintf(out, "%*s", spaces, "");
                ns_write_plain(out, part);
                spaces = 0;
            }
            spaces += columns[i].is_numbers ? 0 : padding;
            rests[i] += bytes + (int)strspn(rests[i] + bytes, " ");
            has_more |= *rests[i] != '\0';
        }
        fputc('\n', out);
    }
}

static void write_part(FILE *out, const NsDocGrid *grid, const Column *columns, int count)
{
    NsArena arena = {0};
    write_row(out, &arena, columns, count, 0);
    for (int i = 0; i < grid->rows.count; i++) {
        if (grid->rows.items[i].cells != NULL) {
            write_row(out, &arena, columns, count, i + 1);
        } else {
            fputs(i > 0 ? "\n" : "", out);
            ns_write_wrapped(out, "  ", grid->rows.items[i].label);
        }
    }
    ns_arena_free(&arena);
}

void ns_grid_write_text(FILE *out, const NsDocGrid *grid)
{
    NsArena arena = {0};
    const int page = ns_columns_of(out);
    Column *all = NS_ARENA_NEW(&arena, Column, grid->column_count);
    Column *part = NS_ARENA_NEW(&arena, Column, grid->column_count + 1);
    int spare = page - GAP_COLUMNS;
    for (int i = 0; i < grid->column_count; i++) {
        all[i] = column_of(&arena, grid, i);
        spare -= GAP_COLUMNS + all[i].width;
    }
    /* Labels may take a third of a line, or whatever the cells leave. */
    part[0] = labels_of(&arena, grid);
    part[0].width = smaller(part[0].width, spare >= page / 6 ? spare : page / 3);
    if (grid->title != NULL) {
        fputc('\n', out);
        ns_write_wrapped(out, "", grid->title);
    }
    for (int next = 0; next < grid->column_count;) {
        int room = page - GAP_COLUMNS - part[0].width;
        int count = 1;
        fputs(next > 0 || grid->title == NULL ? "\n" : "", out);
        while (next < grid->column_count && (count == 1 || GAP_COLUMNS + all[next].width <= room)) {
            part[count] = all[next++];
            part[count].width = smaller(part[count].width, room - GAP_COLUMNS);
            room -= GAP_COLUMNS + part[count++].width;
        }
        write_part(out, grid, part, count);
    }
    if (grid->remark != NULL) {
        ns_write_wrapped(out, "  - ", grid->remark);
    }
    ns_arena_free(&arena);
}

/* A document for a terminal. */
#include <math.h>

#include "sim/report/document/openings.h"
#include "sim/report/document/writers.h"

static void write_list(FILE *out, const char *lead, const NsTextList *texts)
{
    fputs(texts->count > 0 ? "\n" : "", out);
    for (int i = 0; i < texts->count; i++) {
        ns_write_wrapped(out, lead, texts->items[i]);
    }
}

static void write_verdict(FILE *out, const NsDocSection *section, bool is_short)
{
    fputc('\n', out);
    ns_print_wrapped(out, "", "%s: %s", section->title, section->tables.items->extent);
    if (section->verdict != NULL) {
        ns_print_wrapped(out, "  ", "Verdict: %s. %s", section->verdict,
                         is_short ? section->finding : section->headline);
    }
}

static void add_rows(NsDocGrid *grid, NsArena *arena, const NsDocSection *section,
                     const NsDocTable *table)
{
    for (int i = 0; i < table->rows.count; i++) {
        const char *const *texts = table->rows.items[i].cells;
        NsDocCell *cells = ns_grid_add_row(grid, arena, texts[0]);
        for (int k = 1; k < section->column_count; k++) {
            cells[k - 1] = section->columns[k].kind == NS_COLUMN_NUMBER
                               ? (NsDocCell){.number = texts[k]}
                               : (NsDocCell){.text = texts[k]};
        }
    }
}

static void write_section(FILE *out, NsArena *arena, const NsDocSection *section)
{
    const NsDocTable *whole = section->tables.items;
    NsDocGrid grid = {.title = ns_arena_printf(arena, "Every metric of %s", section->title),
                      .corner = section->columns[0].heading,
                      .headings = NS_ARENA_NEW(arena, const char *, section->column_count),
                      .column_count = section->column_count - 1,
                      .remark = whole->remark};
    for (int i = 0; i < grid.column_count; i++) {
        grid.headings[i] = section->columns[i + 1].heading;
    }
    for (const NsDocTable *table = whole; table < whole + section->tables.count; table++) {
        if (table != whole) {
            ns_grid_add_heading(&grid,
                                ns_arena_printf(arena, "%s: %s", table->label, table->extent));
        }
        add_rows(&grid, arena, section, table);
    }
    ns_grid_write_text(out, &grid);
    free(grid.rows.items);
}

static void write_tallies(FILE *out, NsArena *arena, const NsDocPlace *place)
{
    int width = 0;
    for (int i = 0; i < place->tally_count; i++) {
        width = (int)fmax(width, ns_text_width(place->tallies[i].arm));
    }
    for (int i = 0; i < place->tally_count; i++) {
        const NsDocTally *tally = &place->tallies[i];
        const char *lead = ns_arena_printf(arena, "      %s%*s  ", tally->arm,
                                           width - ns_text_width(tally->arm), "");
        if (ns_text_width(lead) > ns_columns_of(out) / 2) {
            ns_write_wrapped(out, "      ", tally->arm);
            lead = "        ";
        }
        ns_print_wrapped(out, lead, "%s%s%s", tally->text, tally->remark != NULL ? ": " : "",
                         tally->remark != NULL ? tally->remark : "");
    }
}

static void write_place(FILE *out, NsArena *arena, const NsDocPlace *place)
{
    static const char INDENT[] = "    ";
    fputc('\n', out);
    ns_print_wrapped(out, ns_arena_printf(arena, "%2d. ", place->rank), "%s: %s", place->map,
                     place->trouble);
    ns_write_wrapped(out, INDENT, place->source);
    for (int i = 0; i < 2 && place->console_commands[i] != NULL; i++) {
        ns_write_wrapped(out, INDENT, place->console_commands[i]);
    }
    for (int i = 0; i < 2 && place->shell_commands[i] != NULL; i++) {
        ns_write_command(out, INDENT, place->shell_commands[i]);
    }
    if (place->file != NULL) {
        ns_write_wrapped(out, INDENT, place->file);
    }
    write_tallies(out, arena, place);
}

static void write_notes(FILE *out, NsArena *arena, const NsDocument *document)
{
    fputs(document->footnotes.count + document->notes.count > 0 ? "\n" : "", out);
    for (int i = 0; i < document->footnotes.count; i++) {
        ns_write_wrapped(out, ns_arena_printf(arena, "  (%d) ", i + 1),
                         document->footnotes.items[i]);
    }
    for (int i = 0; i < document->notes.count; i++) {
        ns_write_wrapped(out, "  - ", document->notes.items[i]);
    }
}

static void write_gate(FILE *out, const NsDocument *document)
{
    fputc('\n', out);
    ns_write_wrapped(out, "Gate: ", document->gate);
    for (int i = 0; i < document->sections.count; i++) {
        const NsDocSection *section = &document->sections.items[i];
        for (int k = 0; k < section->tests.count; k++) {
            const NsDocTest *test = &section->tests.items[k];
            if (!document->is_short || test->outcome == NS_TEST_SKIPPED ||
                ns_test_settles_gate(document, test)) {
                ns_print_wrapped(out, "  - ", "%s, %s: %s", section->name, test->name,
                                 test->summary);
            }
        }
    }
}

static const char *value_of(NsArena *arena, const cJSON *value)
{
    return cJSON_IsString(value)
               ? value->valuestring
               : ns_arena_keep(arena, ns_allocated(cJSON_PrintUnformatted(value)));
}

static void write_entry(FILE *out, NsArena *arena, const cJSON *entry)
{
    const char *text = cJSON_GetStringValue(entry);
    for (const cJSON *field = entry->child; field != NULL; field = field->next) {
        const bool is_title = field == entry->child && cJSON_IsString(field);
        text = ns_joined(arena, text, "  ",
                         ns_arena_printf(arena, "%s%s%s", is_title ? "" : field->string,
                                         is_title ? "" : " ", value_of(arena, field)));
    }
    ns_write_wrapped(out, "  - ", text != NULL ? text : "");
}

/* Each field gets a line, and so does each entry of a list of objects or of texts. */
static void write_fields(FILE *out, NsArena *arena, const cJSON *fields)
{
    for (const cJSON *field = fields->child; field != NULL; field = field->next) {
        if (!cJSON_IsArray(field) || cJSON_IsArray(field->child) || cJSON_IsNumber(field->child)) {
            ns_write_wrapped(out, ns_arena_printf(arena, "%-16s ", field->string),
                             value_of(arena, field));
            continue;
        }
        if (field->child != NULL) {
            fprintf(out, "%s\n", field->string);
        }
        for (const cJSON *entry = field->child; entry != NULL; entry = entry->next) {
            write_entry(out, arena, entry);
        }
    }
}

static void write_short_report(FILE *out, const NsDocument *document)
{
    for (int i = 0; i < document->sections.count; i++) {
        write_verdict(out, &document->sections.items[i], document->is_short);
    }
    write_list(out, "  ! ", &document->cautions);
    if (document->overview.rows.count > 0) {
        ns_grid_write_text(out, &document->overview);
    }
    write_list(out, "  - ", &document->place_changes);
}

static void write_document(const NsDocument *document, FILE *out)
{
    NsArena arena = {0};
    if (document->title != NULL) {
        ns_write_wrapped(out, "", document->title);
    }
    for (int i = 0; i < document->summary.count; i++) {
        ns_write_wrapped(out, "", document->summary.items[i]);
    }
    write_short_report(out, document);
    for (int i = 0; i < document->counts.count; i++) {
        ns_grid_write_text(out, &document->counts.items[i]);
    }
    for (int i = 0; i < document->sections.count && !document->is_short; i++) {
        write_section(out, &arena, &document->sections.items[i]);
    }
    for (int i = 0; i < document->places.count; i++) {
        write_place(out, &arena, &document->places.items[i]);
    }
    if (document->kind == NS_DOC_FIELDS) {
        write_fields(out, &arena, document->data);
    }
    if (!document->is_short) {
        write_notes(out, &arena, document);
    }
    if (document->gate != NULL) {
        write_gate(out, document);
    }
    ns_arena_free(&arena);
}

#define MAP "name {13}" LINE END "( {17}" LINE END ")*"

const NsDocWriter NS_WRITER_TEXT = {.name = "text",
                                    .extension = "txt",
                                    .openings = {.report = WRAPPED_TITLE END END,
                                                 .spots = SPOTS_SUMMARY,
                                                 .map_info = MAP "format {11}",
                                                 .map_check = MAP "geometry {9}",
                                                 .map_path = MAP "paths" END},
                                    .write = write_document,
                                    .kinds = NS_DOC_REPORT | NS_DOC_PLACES | NS_DOC_FIELDS,
                                    .detail = NS_DETAIL_FULL,
                                    .short_report = NS_SHORT_UNLESS_FULL};

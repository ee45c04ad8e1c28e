/* A document for a pull request. */
#include <string.h>

#include "sim/report/document/openings.h"
#include "sim/report/document/writers.h"

static void write_between(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    ns_write_markdown(out, text);
    fputs(after, out);
}

static const char *stress_for(NsTone tone)
{
    return tone != NS_TONE_PLAIN ? "**" : "";
}

/* Its label has a row of its own. */
static void write_rows(FILE *out, const NsDocSection *section, const NsDocTable *table)
{
    write_between(out, "\n| **", table->label, "**: ");
    fputs(table->extent, out);
    for (int i = 0; i < section->column_count; i++) {
        fputs(" |", out);
    }
    for (int i = 0; i < table->rows.count; i++) {
        const NsDocRow *row = &table->rows.items[i];
        write_between(out, "\n| ", row->cells[0], " |");
        for (int k = 1; k < section->column_count; k++) {
            const char *stress =
                section->columns[k].kind == NS_COLUMN_VERDICT ? stress_for(row->tone) : "";
            fprintf(out, " %s%s%s |", stress, row->cells[k], stress);
        }
    }
}

static void write_section(FILE *out, NsArena *arena, const NsDocSection *section)
{
    write_between(out, "\n### ",
                  section->verdict != NULL
                      ? ns_arena_printf(arena, "%s: %s", section->title, section->verdict)
                      : section->title,
                  "\n");
    write_between(out, "\n", section->headline, "\n\n|");
    for (int i = 0; i < section->column_count; i++) {
        write_between(out, " ", section->columns[i].heading, " |");
    }
    fputs("\n|", out);
    for (int i = 0; i < section->column_count; i++) {
        fputs(section->columns[i].kind == NS_COLUMN_NUMBER ? "--:|" : "---|", out);
    }
    for (int i = 0; i < section->tables.count; i++) {
        write_rows(out, section, &section->tables.items[i]);
    }
    fputc('\n', out);
    if (section->tables.items->remark != NULL) {
        write_between(out, "\n", section->tables.items->remark, "\n");
    }
    for (int i = 0; i < section->tests.count; i++) {
        const NsDocTest *test = &section->tests.items[i];
        write_between(out, i == 0 ? "\n- Gate on " : "- Gate on ",
                      ns_arena_printf(arena, "%s: %s", test->name, test->summary), "\n");
    }
}

/* A backtick would end a span of code, and a bar the cell. */
static void write_commands(FILE *out, const char *const commands[2])
{
    for (int i = 0; i < 2 && commands[i] != NULL; i++) {
        if (strpbrk(commands[i], "`|") != NULL) {
            write_between(out, " ", commands[i], "");
        } else {
            fputs(" `", out);
            ns_write_plain(out, commands[i]);
            fputc('`', out);
        }
    }
}

static void write_place(FILE *out, NsArena *arena, const NsDocPlace *place)
{
    fprintf(out, "| %d |", place->rank);
    write_between(out, " ", place->map, " |");
    write_between(out, " ", place->trouble, " |");
    for (int i = 0; i < place->tally_count; i++) {
        const NsDocTally *tally = &place->tallies[i];
        if (tally->remark != NULL) {
            fprintf(out, " %s%s%s:", stress_for(tally->tone), tally->remark,
                    stress_for(tally->tone));
        }
        write_between(out, " ", tally->text, " |");
    }
    write_between(out, " ",
                  place->file != NULL ? ns_arena_printf(arena, "%s; %s", place->source, place->file)
                                      : place->source,
                  " |");
    write_commands(out, place->shell_commands);
    write_commands(out, place->console_commands);
    fputs(" |\n", out);
}

static void write_places(FILE *out, NsArena *arena, const NsDocument *document)
{
    const NsDocPlace *first = document->places.items;
    fputs("\n| Spot | Map | Usual blocker or cause |", out);
    for (int i = 0; i < first->tally_count; i++) {
        write_between(out, " ", first->tallies[i].arm, " |");
    }
    write_between(out, " ", document->source_heading, " | Go there |\n|--:|---|---|---|---|");
    for (int i = 0; i < first->tally_count; i++) {
        fputs("---|", out);
    }
    fputc('\n', out);
    for (int i = 0; i < document->places.count; i++) {
        write_place(out, arena, &document->places.items[i]);
    }
}

static void write_cell(FILE *out, const NsDocCell *cell)
{
    fprintf(out, "%s%s", cell->number != NULL ? " " : "", cell->number != NULL ? cell->number : "");
    if (cell->change != NULL) {
        fprintf(out, "%s %s", cell->number != NULL ? "," : "", cell->change);
    }
    if (cell->text != NULL) {
        fprintf(out, " %s", stress_for(cell->tone));
        write_between(out, "", cell->text, stress_for(cell->tone));
    }
    fputs(" |", out);
}

/* All but its title and its remark. */
static void write_grid(FILE *out, const NsDocGrid *grid)
{
    write_between(out, "\n| ", grid->corner, " |");
    for (int i = 0; i < grid->column_count; i++) {
        write_between(out, " ", grid->headings[i], " |");
    }
    fputs("\n|", out);
    for (int i = 0; i <= grid->column_count; i++) {
        fputs("---|", out);
    }
    for (int i = 0; i < grid->rows.count; i++) {
        const NsDocGridRow *row = &grid->rows.items[i];
        write_between(out, row->cells != NULL ? "\n| " : "\n| **", row->label,
                      row->cells != NULL ? " |" : "** |");
        for (int k = 0; k < grid->column_count; k++) {
            write_cell(out, row->cells != NULL ? &row->cells[k] : &(NsDocCell){0});
        }
    }
    fputc('\n', out);
}

static void write_short_gate(FILE *out, NsArena *arena, const NsDocument *document)
{
    write_between(out, "- **Gate:** ", document->gate,
                  document->gate_tone == NS_TONE_BAD ? "." : "");
    for (int i = 0; i < document->sections.count; i++) {
        const NsDocSection *section = &document->sections.items[i];
        const char *names = NULL;
        for (int k = 0; k < section->tests.count; k++) {
            if (ns_test_settles_gate(document, &section->tests.items[k])) {
                names = ns_joined(arena, names, ", ", section->tests.items[k].name);
            }
        }
        if (names != NULL) {
            write_between(out, " ", section->name,
                          document->gate_tone == NS_TONE_BAD ? " fails on " : " is undecided on ");
            write_between(out, "", names, ".");
        }
    }
    fputc('\n', out);
}

static void write_short_report(FILE *out, NsArena *arena, const NsDocument *document)
{
    fputc('\n', out);
    if (document->gate != NULL) {
        write_short_gate(out, arena, document);
    }
    for (int i = 0; i < document->sections.count; i++) {
        const NsDocSection *section = &document->sections.items[i];
        write_between(out, "- **", section->title, section->verdict != NULL ? ": " : "");
        fprintf(out, "%s** (%s).", section->verdict != NULL ? section->verdict : "",
                section->tables.items->extent);
        write_between(out, " ", section->finding, "\n");
    }
    for (int i = 0; i < document->cautions.count; i++) {
        write_between(out, i == 0 ? "- **Take care:** " : " ", document->cautions.items[i],
                      i + 1 == document->cautions.count ? "\n" : "");
    }
    if (document->overview.rows.count > 0) {
        write_grid(out, &document->overview);
        fputc('\n', out);
    }
    for (int i = 0; i < document->place_changes.count; i++) {
        write_between(out, "- ", document->place_changes.items[i], "\n");
    }
    if (document->overview.remark != NULL) {
        write_between(out, "- ", document->overview.remark, "\n");
    }
}

static void write_counts(FILE *out, const NsDocGrid *grid)
{
    write_between(out, "\n### ", grid->title, "\n");
    write_grid(out, grid);
    if (grid->remark != NULL) {
        write_between(out, "\n", grid->remark, "\n");
    }
}

static void write_document(const NsDocument *document, FILE *out)
{
    NsArena arena = {0};
    const bool is_folded = document->overview.column_count > 0;
    if (document->title != NULL) {
        write_between(out, "navsweep: ", document->title, "\n");
    }
    for (int i = 0; i < document->summary.count; i++) {
        write_between(out, "- ", document->summary.items[i], "\n");
    }
    if (is_folded) {
        write_short_report(out, &arena, document);
        fputs("\n<details><summary>The full report</summary>\n", out);
    } else if (document->gate != NULL) {
        write_between(out, "\n**Gate:** ", document->gate, "\n");
    }
    for (int i = 0; i < document->counts.count; i++) {
        write_counts(out, &document->counts.items[i]);
    }
    for (int i = 0; i < document->sections.count; i++) {
        write_section(out, &arena, &document->sections.items[i]);
    }
    if (document->places.count > 0) {
        write_places(out, &arena, document);
    }
    fputs(document->footnotes.count + document->notes.count > 0 ? "\nNotes:\n\n" : "", out);
    for (int i = 0; i < document->footnotes.count; i++) {
        fprintf(out, "- (%d)", i + 1);
        write_between(out, " ", document->footnotes.items[i], "\n");
    }
    for (int i = 0; i < document->notes.count; i++) {
        write_between(out, "- ", document->notes.items[i], "\n");
    }
    fputs(is_folded ? "\n</details>\n" : "", out);
    ns_arena_free(&arena);
}

const NsDocWriter NS_WRITER_MARKDOWN = {
    .name = "md",
    .openings = {.report = "navsweep: (" TITLE END END "|mesh changes from )",
                 .spots = "- " SPOTS_SUMMARY},
    .write = write_document,
    .kinds = NS_DOC_REPORT | NS_DOC_PLACES,
    .detail = NS_DETAIL_BRIEF,
    .short_report = NS_SHORT_THEN_FOLDED};

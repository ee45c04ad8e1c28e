/* A document as one page, with nothing to fetch. */
#include "sim/report/document/html.h"

#include <string.h>

#include "sim/report/document/openings.h"
#include "sim/report/document/writers.h"

/* A table of so few columns is not stretched across the page. */
enum { NARROW_COLUMNS_MAX = 3 };

const char *ns_html_tone(NsTone tone)
{
    static const char *const CLASSES[] = {"plain", "good", "bad", "wary"};
    return CLASSES[tone];
}

static void write_verdict(FILE *out, const NsDocSection *section)
{
    ns_markup(out, "<div class=\"card %s\"><h3>", ns_html_tone(section->tone));
    if (section->verdict != NULL) {
        ns_markup(out, "<span class=\"badge\">%s</span> ", section->verdict);
    }
    ns_markup(out, "%s <small>%s</small></h3>\n<p>%s</p>\n", section->title,
              section->tables.items->extent, section->headline);
    if (section->spot_changes != NULL) {
        ns_markup(out, "<p class=\"aside\"><a href=\"#spots\">Spots</a>: %s.</p>\n",
                  section->spot_changes);
    }
    fputs("</div>\n", out);
}

static void write_gate(FILE *out, const NsDocument *document)
{
    ns_markup(out, "<div class=\"card %s\"><h3>Gate: %s</h3><ul>\n",
              ns_html_tone(document->gate_tone), document->gate);
    for (int i = 0; i < document->sections.count; i++) {
        const NsDocSection *section = &document->sections.items[i];
        for (int k = 0; k < section->tests.count; k++) {
            const NsDocTest *test = &section->tests.items[k];
            ns_markup(out, "<li class=\"%s\"><b>%s, %s:</b> %s</li>\n",
                      test->outcome == NS_TEST_FAILED ? "bad mark" : "plain", section->name,
                      test->name, test->summary);
        }
    }
    fputs("</ul></div>\n", out);
}

static void write_cautions(FILE *out, const NsDocument *document)
{
    fputs("<div class=\"card wary\"><h3>Take care</h3><ul>\n", out);
    for (int i = 0; i < document->cautions.count; i++) {
        ns_markup(out, "<li>%s</li>\n", document->cautions.items[i]);
    }
    fputs("</ul></div>\n", out);
}

/* A metric's name leads to its meaning. */
static void write_label(FILE *out, const NsDocument *document, const char *label)
{
    for (int i = 0; i < document->term_count; i++) {
        if (strcmp(document->terms[i].name, label) == 0) {
            ns_markup(out, "<a class=\"term\" href=\"#metric%d\" title=\"%s\">%s</a>", i,
                      document->terms[i].meaning, label);
            return;
        }
    }
    ns_write_markup(out, label);
}

static void write_row(FILE *out, const NsDocument *document, const NsDocSection *section,
                      const NsDocRow *row)
{
    fputs("<tr><th>", out);
    write_label(out, document, row->cells[0]);
    fputs("</th>", out);
    for (int i = 1; i < section->column_count; i++) {
        if (section->columns[i].kind == NS_COLUMN_VERDICT) {
            ns_markup(out, "<td class=\"mark %s\">", ns_html_tone(row->tone));
        } else {
            fputs(section->columns[i].kind == NS_COLUMN_NUMBER ? "<td class=\"number\">" : "<td>",
                  out);
        }
        ns_markup(out, "%s</td>", row->cells[i]);
    }
    fputs("</tr>\n", out);
}

static void write_rows(FILE *out, const NsDocument *document, const NsDocSection *section,
                       const NsDocRow *rows, int count)
{
    ns_markup(out, "<div class=\"scroll\"><table class=\"figures%s\"><thead><tr>",
              section->column_count <= NARROW_COLUMNS_MAX ? " narrow" : "");
    for (int i = 0; i < section->column_count; i++) {
        fputs(section->columns[i].kind == NS_COLUMN_NUMBER ? "<th class=\"number\">" : "<th>", out);
        ns_markup(out, "%s</th>", section->columns[i].heading);
    }
    fputs("</tr></thead><tbody>\n", out);
    for (int i = 0; i < count; i++) {
        write_row(out, document, section, &rows[i]);
    }
    fputs("</tbody></table></div>\n", out);
}

static void write_table(FILE *out, const NsDocument *document, const NsDocSection *section,
                        const NsDocTable *table)
{
    if (table->main_rows > 0) {
        write_rows(out, document, section, table->rows.items, table->main_rows);
    }
    if (table->remark != NULL) {
        ns_markup(out, "<p class=\"aside\">%s.</p>\n", table->remark);
    }
    if (table->main_rows < table->rows.count) {
        ns_markup(out, "<details><summary>%s</summary>\n", table->lesser_title);
        write_rows(out, document, section, table->rows.items + table->main_rows,
                   table->rows.count - table->main_rows);
        fputs("</details>\n", out);
    }
}

static void write_tables(FILE *out, const NsDocument *document, const NsDocSection *section)
{
    const NsDocTable *whole = section->tables.items;
    ns_markup(out, "<h3>%s <small>%s</small></h3>\n", section->title, whole->extent);
    write_table(out, document, section, whole);
    for (const NsDocTable *part = whole + 1; part < whole + section->tables.count; part++) {
        ns_markup(out, "<details%s><summary><b>%s</b> <small>%s</small></summary>\n",
                  part->is_folded ? "" : " open", part->label, part->extent);
        write_table(out, document, section, part);
        fputs("</details>\n", out);
    }
}

static void write_notes(FILE *out, const NsDocument *document)
{
    fputs("<h2 id=\"notes\">Notes</h2>\n<ul class=\"notes\">\n", out);
    for (int i = 0; i < document->footnotes.count; i++) {
        ns_markup(out, "<li>(%d) %s</li>\n", i + 1, document->footnotes.items[i]);
    }
    for (int i = 0; i < document->notes.count; i++) {
        ns_markup(out, "<li>%s</li>\n", document->notes.items[i]);
    }
    fputs("</ul>\n", out);
}

static void write_terms(FILE *out, const NsDocument *document)
{
    fputs("<h2>What the metrics mean</h2>\n<dl>\n", out);
    for (int i = 0; i < document->term_count; i++) {
        ns_markup(out, "<div id=\"metric%d\"><dt>%s</dt><dd>%s</dd></div>\n", i,
                  document->terms[i].name, document->terms[i].meaning);
    }
    fputs("</dl>\n", out);
}

static void write_place(FILE *out, const NsDocPlace *place)
{
    ns_markup(out,
              "<tr id=\"spot%d\"><th><a class=\"rank\" href=\"#place=%d\">%d</a></th>"
              "<td><b>%s:</b> %s<small>%s</small>",
              place->rank, place->rank, place->rank, place->map, place->trouble,
              place->source != NULL ? place->source : "");
    if (place->file != NULL) {
        ns_markup(out, "<code class=\"shell\">%s</code>", place->file);
    }
    for (int i = 0; i < 2 && place->console_commands[i] != NULL; i++) {
        ns_markup(out, "%s<code>%s</code>", i > 0 ? " " : "", place->console_commands[i]);
    }
    for (int i = 0; i < 2 && place->shell_commands[i] != NULL; i++) {
        ns_markup(out, "<code class=\"shell\">%s</code>", place->shell_commands[i]);
    }
    fputs("</td>", out);
    for (int i = 0; i < place->tally_count; i++) {
        const NsDocTally *tally = &place->tallies[i];
        ns_markup(out, "<td data-arm=\"%s\">", tally->arm);
        if (tally->remark != NULL || place->tally_count > 1) {
            ns_markup(out, "<span class=\"mark %s\">%s</span>", ns_html_tone(tally->tone),
                      tally->remark != NULL ? tally->remark : "baseline");
        }
        ns_markup(out, "<small>%s</small></td>", tally->text);
    }
    fputs("</tr>\n", out);
}

static void write_places(FILE *out, const NsDocPlaces *places)
{
    fputs(
        "<div class=\"scroll\"><table class=\"spots\"><thead><tr><th></th><th>what, and where</th>",
        out);
    for (int i = 0; i < places->items->tally_count; i++) {
        ns_markup(out, "<th>%s</th>", places->items->tallies[i].arm);
    }
    fputs("</tr></thead><tbody>\n", out);
    for (int i = 0; i < places->count; i++) {
        write_place(out, &places->items[i]);
    }
    fputs("</tbody></table></div>\n", out);
}

static void write_head(FILE *out, const char *maker, const char *title)
{
    ns_markup(out,
              "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
              "<title>%s: %s</title>\n"
              "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
              "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n",
              maker, title);
    ns_html_write_style(out);
    ns_markup(out, "</head>\n<body>\n<h1><small>%s</small> %s</h1>\n", maker, title);
}

void ns_html_write_page(FILE *out, const char *maker, const NsDocument *document)
{
    write_head(out, maker, document->title);
    for (int i = 0; i < document->summary.count; i++) {
        ns_markup(out, "<p>%s</p>\n", document->summary.items[i]);
    }
    for (int i = 0; i < document->sections.count; i++) {
        write_verdict(out, &document->sections.items[i]);
    }
    if (document->cautions.count > 0) {
        write_cautions(out, document);
    }
    if (document->gate != NULL) {
        write_gate(out, document);
    }
    fputs(document->spots_html, out);
    if (document->sections.count > 0) {
        fprintf(out, "%s<h2>Figures</h2>\n", document->chart_html);
    }
    for (int i = 0; i < document->sections.count; i++) {
        write_tables(out, document, &document->sections.items[i]);
    }
    if (document->places.count > 0) {
        fputs(document->sections.count > 0 ? "<h2>Hot spots</h2>\n" : "", out);
        write_places(out, &document->places);
    }
    if (document->footnotes.count + document->notes.count > 0) {
        write_notes(out, document);
    }
    if (document->term_count > 0) {
        write_terms(out, document);
    }
    fputs("</body>\n</html>\n", out);
}

static void write_document(const NsDocument *document, FILE *out)
{
    ns_html_write_page(out, "navsweep", document);
}

const NsDocWriter NS_WRITER_HTML = {.name = "html",
                                    .openings = {.report = PAGE_BY("navsweep"),
                                                 .spots = PAGE_BY("navsweep spots"),
                                                 .map_check = PAGE_BY("navsweep map check")},
                                    .write = write_document,
                                    .kinds = NS_DOC_REPORT | NS_DOC_PAGE,
                                    .detail = NS_DETAIL_ILLUSTRATED};

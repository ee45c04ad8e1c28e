#include "sim/report/drawing/plot/sheet.h"

#include "nav/base/memory.h"
#include "sim/report/document/escape.h"

static const float PANEL_SIDE_PX = 1100.0f;
static const float PANEL_ROOM_MIN_PX = 620.0f; /* for its heading */
static const float LEFT_PX = 64.0f;
static const float RIGHT_PX = 24.0f;
static const float TITLE_PX = 44.0f;
static const float HEADING_PX = 40.0f;
static const float FOOT_PX = 30.0f;
static const float TICK_SPACING_MIN_PX = 64.0f;

static NsVec3 panel_size(const NsCanvas *canvas)
{
    return ns_scale(ns_sub(canvas->view.max, canvas->view.min), canvas->px_per_u);
}

/* 1, 2 or 5 times a power of ten, in the map's own units. */
static double tick_spacing(const NsCanvas *canvas)
{
    const double least = TICK_SPACING_MIN_PX / canvas->px_per_u / canvas->frame.unit_u;
    const double power = pow(10.0, floor(log10(least)));
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* With y up, the map's z runs down the page. */
static void draw_axes(const NsCanvas *canvas)
{
    FILE *out = canvas->out;
    const NsVec3 size = panel_size(canvas);
    const double spacing = tick_spacing(canvas);
    const double spacing_u = spacing * canvas->frame.unit_u;
    const NsBox view = canvas->view;
    /* Ticks are at round numbers of the file's, so they are counted from its zero. */
    const NsVec3 origin = ns_frame_aligned((NsFrame){.unit_u = 1.0f}, canvas->frame).origin;
    const double left_u = (double)view.min.x + origin.x;
    const double right_u = (double)view.max.x + origin.x;
    const double bottom_u = (double)view.min.y + origin.y;
    const double top_u = (double)view.max.y + origin.y;
    fprintf(out, "<rect class=\"rule\" width=\"%.1f\" height=\"%.1f\"/>\n", (double)size.x,
            (double)size.y);
    for (int i = (int)ceil(left_u / spacing_u); i * spacing_u <= right_u; i++) {
        const double x = (i * spacing_u - left_u) * canvas->px_per_u;
        fprintf(out,
                "<path class=\"rule\" d=\"M%.1f %.1fv5\"/>"
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%.10g</text>\n",
                x, (double)size.y, x, size.y + 18.0, i * spacing);
    }
    for (int i = (int)ceil(bottom_u / spacing_u); i * spacing_u <= top_u; i++) {
        const double y = (top_u - i * spacing_u) * canvas->px_per_u;
        fprintf(out,
                "<path class=\"rule\" d=\"M0 %.1fh-5\"/>"
                "<text x=\"-8\" y=\"%.1f\" text-anchor=\"end\">%.10g</text>\n",
                y, y + 4, (canvas->frame.y_up ? -i : i) * spacing);
    }
    fprintf(out,
            "<text x=\"%.1f\" y=\"%.1f\" font-style=\"italic\">x</text>"
            "<text x=\"-14\" y=\"-8\" font-style=\"italic\">%s</text>\n",
            size.x + 8.0, size.y + 4.0, canvas->frame.y_up ? "z" : "y");
}

static void draw_scale_bar(const NsCanvas *canvas)
{
    FILE *out = canvas->out;
    const double spacing = tick_spacing(canvas);
    const double bar_px = spacing * canvas->frame.unit_u * canvas->px_per_u;
    const double bar_x = ns_max(panel_size(canvas).x, PANEL_ROOM_MIN_PX) - bar_px;
    const NsFigure length = ns_own_length_text(canvas->frame, spacing * canvas->frame.unit_u);
    fprintf(out,
            "<path class=\"rule\" d=\"M%.1f-15v6h%.1fv-6\"/>"
            "<text x=\"%.1f\" y=\"-8\" text-anchor=\"end\">%s</text>\n",
            bar_x, bar_px, bar_x - 6, length.text);
}

static void draw_panel(const NsSheet *sheet, NsCanvas *canvas, int panel, NsVec3 corner)
{
    FILE *out = canvas->out;
    const NsVec3 size = panel_size(canvas);
    fprintf(out, "<g id=\"%s-%d\" transform=\"translate(%.0f %.0f)\">\n", sheet->panel_kind,
            panel + 1, (double)corner.x, (double)corner.y);
    /* An inner picture clips what it holds. */
    fprintf(out, "<svg width=\"%.1f\" height=\"%.1f\">\n", (double)size.x, (double)size.y);
    sheet->draw(sheet->context, canvas, panel);
    fputs("</svg>\n", out);
    draw_axes(canvas);
    sheet->write_heading(sheet->context, canvas, panel);
    draw_scale_bar(canvas);
    fputs("</g>\n", out);
}

static void write_head(FILE *out, const NsSheet *sheet, float width_px, float height_px)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"12\" "
            "stroke-linejoin=\"round\">\n<title>",
            (double)width_px, (double)height_px, (double)width_px, (double)height_px);
    ns_write_markup(out, sheet->title);
    fputs("</title>\n", out);
    ns_canvas_write_styles(out);
    fprintf(out,
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
            "<text x=\"%g\" y=\"30\"><tspan font-size=\"20\" font-weight=\"bold\">",
            (double)LEFT_PX);
    ns_write_markup(out, sheet->title);
    fputs("</tspan><tspan dx=\"12\">", out);
    ns_write_markup(out, sheet->subtitle);
    fputs("</tspan></text>\n", out);
}

void ns_sheet_write(const NsSheet *sheet, FILE *out)
{
    const int count = sheet->count;
    NsCanvas canvas = {.frame = sheet->frame, .view = sheet->view};
    const NsVec3 extent = ns_sub(canvas.view.max, canvas.view.min);
    canvas.px_per_u = PANEL_SIDE_PX / ns_max(extent.x, extent.y);
    const NsVec3 size = panel_size(&canvas);
    const NsVec3 pitch = {LEFT_PX + ns_max(size.x, PANEL_ROOM_MIN_PX) + RIGHT_PX,
                          HEADING_PX + size.y + FOOT_PX, 0.0f};
    const int columns = count > 1 && pitch.y > pitch.x ? 2 : 1;
    const int rows = (count + columns - 1) / columns;

    /* The legend goes above the panels, but depends on what they hold. */
    char *panels = NULL;
    char *legend = NULL;
    size_t panels_size = 0;
    size_t legend_size = 0;
    canvas.out = ns_allocated(open_memstream(&panels, &panels_size));
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        draw_panel(sheet, &canvas, sheet->first + i,
                   ns_vec(LEFT_PX + pitch.x * (float)(i % columns),
                          HEADING_PX + pitch.y * (float)row, 0.0f));
    }
    fclose(canvas.out);
    const float width_px = pitch.x * (float)columns;
    FILE *legend_out = ns_allocated(open_memstream(&legend, &legend_size));
    const float top_px = TITLE_PX + ns_canvas_write_legend(&canvas, legend_out, width_px - LEFT_PX);
    fclose(legend_out);

    write_head(out, sheet, width_px, top_px + pitch.y * (float)rows);
    fprintf(out, "<g transform=\"translate(%g %g)\">\n%s</g>\n", (double)LEFT_PX, (double)TITLE_PX,
            (const char *)ns_allocated(legend));
    fprintf(out, "<g transform=\"translate(0 %g)\">\n%s</g>\n</svg>\n", (double)top_px,
            (const char *)ns_allocated(panels));
    free(legend);
    free(panels);
}

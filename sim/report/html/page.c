#include "sim/report/markup.h"
#include "sim/report/report.h"

void ns_report_write_html(const NsReport *report, FILE *out)
{
    fputs("<!doctype html>\n<meta charset=\"utf-8\">\n<title>", out);
    ns_write_markup(out, report->title);
    fputs("</title>\n", out);
}

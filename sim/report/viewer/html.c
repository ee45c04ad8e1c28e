/* The viewer as a piece of a page: its style, its controls, its data and its scripts. */
#include <string.h>

#include "sim/report/viewer/viewer.h"

/* The files of page/, and the system's three.js, which the Makefile turns into strings. */
static const char STYLE[] =
#include "viewer.css.inc"
    ;
static const char CONTROLS[] =
#include "viewer.html.inc"
    ;
static const char THREE_JS[] =
#include "viewer.three.inc"
    ;
static const char SCRIPT[] =
#include "viewer.js.inc"
    ;

/* With no "<" in it, no name can end the element. */
static void write_data(FILE *out, const char *text)
{
    while (*text != '\0') {
        const size_t length = strcspn(text, "<");
        fwrite(text, 1, length, out);
        fputs(text[length] == '<' ? "\\u003c" : "", out);
        text += length + (text[length] == '<');
    }
}

char *ns_viewer_html(cJSON *data)
{
    char *text = ns_mend_utf8(ns_allocated(cJSON_PrintUnformatted(data)));
    cJSON_Delete(data);
    char *html = NULL;
    size_t size = 0;
    FILE *out = ns_allocated(open_memstream(&html, &size));
    fprintf(out, "<style>\n%s</style>\n%s<script id=\"data\" type=\"application/json\">", STYLE,
            CONTROLS);
    write_data(out, text);
    fprintf(out, "</script>\n<script id=\"three\">\n%s</script>\n<script>\n%s</script>\n", THREE_JS,
            SCRIPT);
    fclose(out);
    free(text);
    return ns_allocated(html);
}

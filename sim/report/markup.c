#include "sim/report/markup.h"

#include <iconv.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

enum { REPLACEMENT = 0xFFFD };

static void write_character(FILE *out, wchar_t code)
{
    if (code >= ' ' && code <= '~' && strchr("<>&\"'", code) == NULL) {
        fputc(code, out);
        return;
    }
    const bool allowed = code == '\n' || code == '\t' || (code >= ' ' && code <= '~') ||
                         (code >= 0xA0 && code < 0xD800) || (code >= 0xE000 && code < 0xFFFE) ||
                         (code >= 0x10000 && code <= 0x10FFFF);
    fprintf(out, "&#%d;", allowed ? (int)code : REPLACEMENT);
}

void ns_write_markup(FILE *out, const char *text)
{
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    char *next = (char *)text;
    for (size_t left = strlen(text); left > 0;) {
        wchar_t code = REPLACEMENT;
        char *target = (char *)&code;
        size_t room = sizeof code;
        iconv(decoder, &next, &left, &target, &room);
        if (room > 0) {
            next++;
            left--;
        }
        write_character(out, code);
    }
    iconv_close(decoder);
}

#include "sim/report/markup.h"

#include <ctype.h>
#include <iconv.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

#include "sim/report/report.h"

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

static bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || (unsigned char)letter >= 0x80;
}

/* Code hosts turn some plain text into mentions and links, which no escape prevents. */
static bool would_link(const char *start, const char *at)
{
    return *at == '@' || (*at == '#' && isdigit((unsigned char)at[1])) ||
           (*at == ':' && (at[1] == '/' || is_word_letter(at[1]))) ||
           (*at == '.' && at - start >= 3 && tolower(at[-1]) == 'w' && tolower(at[-2]) == 'w');
}

void ns_write_markdown(FILE *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        const bool in_word = at > text && is_word_letter(at[-1]) && is_word_letter(at[1]);
        const bool starts_block =
            at == text + strspn(text, " 0123456789") && strchr("-+.)=", *at) != NULL;
        if (strchr("<>&", *at) != NULL) {
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", out);
            continue;
        }
        if (strchr("\\`*[]|~$#", *at) != NULL || (*at == '_' && !in_word) || starts_block) {
            fputc('\\', out);
        }
        ns_write_plain(out, (const char[]){*at, '\0'});
        fputs(would_link(text, at) ? "&#8203;" : "", out);
    }
}

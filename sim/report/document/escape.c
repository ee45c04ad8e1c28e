#include "sim/report/document/escape.h"

#include <ctype.h>
#include <iconv.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

#include "nav/base/memory.h"

enum { REPLACEMENT = 0xFFFD, INVALID = 0x110000, CHARACTER_BYTES_MAX = 4 };

static void write_character(FILE *out, wchar_t code)
{
    if (code >= ' ' && code <= '~' && strchr("<>&\"'", (int)code) == NULL) {
        fputc((int)code, out);
        return;
    }
    const bool allowed = code == '\n' || code == '\t' || (code >= ' ' && code <= '~') ||
                         (code >= 0xA0 && code < 0xD800) || (code >= 0xE000 && code < 0xFFFE) ||
                         (code >= 0x10000 && code <= 0x10FFFF);
    fprintf(out, "&#%d;", allowed ? (int)code : REPLACEMENT);
}

/* Takes one character, or else one byte and gives INVALID. */
static wchar_t take_character(iconv_t decoder, char **next, size_t *left)
{
    wchar_t code = INVALID;
    char *target = (char *)&code;
    size_t room = sizeof code;
    /* Given more, the decoder works through a whole buffer for each character. */
    size_t window = *left < CHARACTER_BYTES_MAX ? *left : CHARACTER_BYTES_MAX;
    const char *start = *next;
    iconv(decoder, next, &window, &target, &room);
    *next += room > 0;
    *left -= (size_t)(*next - start);
    return code;
}

void ns_write_markup(FILE *out, const char *text)
{
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    char *next = (char *)text;
    for (size_t left = strlen(text); left > 0;) {
        write_character(out, take_character(decoder, &next, &left));
    }
    iconv_close(decoder);
}

void ns_markup(FILE *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at != '\0'; at++) {
        if (*at != '%') {
            fputc(*at, out);
        } else if (*++at == 'd') {
            fprintf(out, "%d", va_arg(values, int));
        } else {
            ns_write_markup(out, va_arg(values, const char *));
        }
    }
    va_end(values);
}

char *ns_mend_utf8(char *text)
{
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    char *next = text;
    for (size_t left = strlen(text); left > 0;) {
        char *start = next;
        if (take_character(decoder, &next, &left) >= INVALID) {
            memset(start, '?', (size_t)(next - start));
        }
    }
    iconv_close(decoder);
    return text;
}

/* Release with free. */
static char *plain_copy(const char *text)
{
    char *copy = ns_mend_utf8(ns_allocated(strdup(text)));
    for (char *at = copy; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f') {
            *at = '?';
        }
    }
    return copy;
}

void ns_write_plain(FILE *out, const char *text)
{
    char *plain = plain_copy(text);
    fputs(plain, out);
    free(plain);
}

void ns_write_line(FILE *out, const char *lead, const char *text)
{
    fputs(lead, out);
    ns_write_plain(out, text);
    fputc('\n', out);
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
           (*at == '.' && at - start >= 3 && strncasecmp(at - 2, "ww", 2) == 0);
}

void ns_write_markdown(FILE *out, const char *text)
{
    char *plain = plain_copy(text);
    for (const char *at = plain; *at != '\0'; at++) {
        const bool in_word = at > plain && is_word_letter(at[-1]) && is_word_letter(at[1]);
        const bool starts_block =
            at == plain + strspn(plain, " 0123456789") && strchr("-+.)=", *at) != NULL;
        if (strchr("<>&", *at) != NULL) {
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", out);
            continue;
        }
        if (strchr("\\`*[]|~$#", *at) != NULL || (*at == '_' && !in_word) || starts_block) {
            fputc('\\', out);
        }
        fputc(*at, out);
        fputs(would_link(plain, at) ? "&#8203;" : "", out);
    }
    free(plain);
}

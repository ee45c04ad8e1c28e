#include "sim/report/document/wrap.h"

#include <locale.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <wchar.h>

#include "nav/base/memory.h"
#include "sim/report/document/escape.h"

enum { COLUMNS_MAX = 100, COLUMNS_MIN = 40 };

int ns_columns_of(FILE *out)
{
    struct winsize size = {0};
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
        return COLUMNS_MAX;
    }
    return size.ws_col > COLUMNS_MAX   ? COLUMNS_MAX
           : size.ws_col < COLUMNS_MIN ? COLUMNS_MIN
                                       : size.ws_col;
}

/* Returns the first character's bytes, and adds its columns to `width`. A stray byte is shown as
 * one "?". */
static int measure_character(const char *text, int *width)
{
    const locale_t utf8 = (unsigned char)*text >= 0x80 ? newlocale(LC_CTYPE_MASK, "C.UTF-8", 0) : 0;
    int bytes = 0;
    int columns = -1;
    if (utf8 != 0) {
        const locale_t before = uselocale(utf8);
        wchar_t code = 0;
        bytes = (int)mbrtowc(&code, text, strnlen(text, MB_CUR_MAX), &(mbstate_t){0});
        columns = bytes > 0 ? wcwidth(code) : -1;
        uselocale(before);
        freelocale(utf8);
    }
    *width += columns >= 0 ? columns : 1;
    return bytes > 0 ? bytes : 1;
}

int ns_text_width(const char *text)
{
    int width = 0;
    while (*text != '\0') {
        text += measure_character(text, &width);
    }
    return width;
}

int ns_line_bytes(const char *text, int room)
{
    int at = 0;
    int word_end = 0;
    for (int width = 0; text[at] != '\0';) {
        word_end = text[at] == ' ' && at > 0 && text[at - 1] != ' ' ? at : word_end;
        const int bytes = measure_character(text + at, &width);
        if (width > room && at > 0) {
            return word_end > 0 ? word_end : at;
        }
        at += bytes;
    }
    return at;
}

static void write_part(FILE *out, const char *text, int bytes)
{
    char *part = ns_allocated(strndup(text, (size_t)bytes));
    ns_write_plain(out, part);
    free(part);
}

void ns_write_wrapped(FILE *out, const char *lead, const char *text)
{
    const int indent = ns_text_width(lead);
    const int room = ns_columns_of(out) - indent;
    ns_write_plain(out, lead);
    do {
        const int bytes = ns_line_bytes(text, room);
        write_part(out, text, bytes);
        text += bytes + (int)strspn(text + bytes, " ");
        fprintf(out, "\n%*s", *text != '\0' ? indent : 0, "");
    } while (*text != '\0');
}

void ns_print_wrapped(FILE *out, const char *lead, const char *format, ...)
{
    char *text = NULL;
    size_t size = 0;
    FILE *memory = ns_allocated(open_memstream(&text, &size));
    va_list values;
    va_start(values, format);
    vfprintf(memory, format, values);
    va_end(values);
    fclose(memory);
    ns_write_wrapped(out, lead, ns_allocated(text));
    free(text);
}

/* Where a command's line ends. */
typedef struct Cut {
    int bytes;
    bool is_quoted, is_between_words;
} Cut;

static Cut find_cut(const char *command, bool is_quoted, int room)
{
    Cut cut = {0, is_quoted, false};
    int word_end = 0;
    for (int width = 0; command[cut.bytes] != '\0';) {
        const char *at = command + cut.bytes;
        word_end = *at == ' ' && !cut.is_quoted ? cut.bytes : word_end;
        int bytes = measure_character(at, &width);
        if (*at == '\\' && !cut.is_quoted && at[1] != '\0') {
            bytes += measure_character(at + 1, &width);
        }
        if (width > room && cut.bytes > 0) {
            return word_end > 0 ? (Cut){word_end, false, true} : cut;
        }
        cut.is_quoted ^= *at == '\'';
        cut.bytes += bytes;
    }
    return cut;
}

void ns_write_command(FILE *out, const char *indent, const char *command)
{
    enum { ENDING_COLUMNS = 2, HANGING_COLUMNS = 4 };
    const int columns = ns_columns_of(out);
    int taken = fprintf(out, "%s", indent);
    Cut cut = {0};
    while (taken + ns_text_width(command) > columns) {
        cut = find_cut(command, cut.is_quoted, columns - taken - ENDING_COLUMNS);
        write_part(out, command, cut.bytes);
        command += cut.bytes + cut.is_between_words;
        fputs(cut.is_between_words ? " \\\n" : cut.is_quoted ? "'\\\n" : "\\\n", out);
        taken = cut.is_between_words
                    ? fprintf(out, "%*s", (int)strlen(indent) + HANGING_COLUMNS, "")
                    : fprintf(out, "%s", cut.is_quoted ? "'" : "");
    }
    ns_write_line(out, "", command);
}

/* Headings and numbers, as people and spreadsheets write them.
 *
 * 1,234 is a decimal only if another number in the file, such as 1,5, shows that. The same holds
 * for 1.234, except in JSON and between commas, where it is a decimal unless the file also has
 * decimal commas. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "sim/study/import/steps.h"

const char *const NS_COLUMN_NAMES[NS_COLUMN_COUNT + 1] = {
    "arm",  "map",  "spawn",       "repeat", "time_s", "bot",     "kind",
    "x",    "y",    "z",           "area",   "cause",  "blocker", "value",
    "tier", "bots", "bot_minutes", "goal_x", "goal_y", "goal_z",  NULL};

static const char DIGITS[] = "0123456789";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";
static const char MINUS_SIGN[] = "\xE2\x88\x92";

char *ns_cell_trim(char *text)
{
    while (isspace((unsigned char)*text) || strncmp(text, NO_BREAK_SPACE, 2) == 0) {
        text += *text == NO_BREAK_SPACE[0] ? 2 : 1;
    }
    char *end = text + strlen(text);
    while (end > text && (isspace((unsigned char)end[-1]) ||
                          (end - text >= 2 && strncmp(end - 2, NO_BREAK_SPACE, 2) == 0))) {
        end -= end[-1] == NO_BREAK_SPACE[1] ? 2 : 1;
    }
    *end = '\0';
    return text;
}

bool ns_has_letters_of(const char *heading, size_t length, const char *name)
{
    for (size_t i = 0; i < length; i++) {
        if (isalnum((unsigned char)heading[i])) {
            name += *name == '_';
            if (tolower((unsigned char)heading[i]) != tolower((unsigned char)*name++)) {
                return false;
            }
        }
    }
    return *name == '\0';
}

int ns_column_named(const char *heading, size_t length)
{
    for (int column = 0; column < NS_COLUMN_COUNT; column++) {
        if (ns_has_letters_of(heading, length, NS_COLUMN_NAMES[column])) {
            return column;
        }
    }
    return -1;
}

static bool means_nothing(const char *text)
{
    static const char *const WORDS[] = {"", "-", "na", "n/a", "nan", "null", "none"};
    bool found = false;
    for (int i = 0; i < NS_COUNT_OF(WORDS) && !isdigit((unsigned char)*text); i++) {
        found |= strcasecmp(text, WORDS[i]) == 0;
    }
    return found;
}

/* The mark in 1,234 or 12.500 could part thousands. That in 0,125 or 1234.500 or 1,5 could not. */
static void note_mark(NsLogReader *in, NsColumn column, const char *digits, const char *mark)
{
    NsMarkUse *use = *mark == '.' ? &in->point : &in->comma;
    if (mark == digits || mark - digits > 3 || *digits == '0' || strspn(mark + 1, DIGITS) != 3 ||
        mark[4] != '\0') {
        use->is_decimal = true;
    } else if (use->doubtful_line == 0) {
        use->doubtful_line = in->place.line;
        snprintf(use->doubtful_text, sizeof use->doubtful_text, "%s \"%.16s\"",
                 NS_COLUMN_NAMES[column], in->cells[column].text);
    }
}

static double parse_number(NsLogReader *in, NsColumn column, const char *text)
{
    const bool has_minus_sign = strncmp(text, MINUS_SIGN, 3) == 0;
    const char *digits = text + (has_minus_sign ? 3 : *text == '-' || *text == '+');
    const size_t length = strlen(digits);
    const size_t whole = strspn(digits, DIGITS);
    const bool has_mark = digits[whole] == '.' || digits[whole] == ',';
    char plain[64] = "";
    if (length < sizeof plain && (whole > 0 || has_mark) && strpbrk(digits, "xX") == NULL) {
        memcpy(plain, digits, length + 1);
        if (has_mark) {
            plain[whole] = '.';
        }
    }
    char *end = NULL;
    const double size = strtod(plain, &end);
    if (end == plain || *end != '\0') {
        NS_READER_FAIL(in,
                       "%s \"%.40s\" is not a plain number, such as 1234.5 or 1234,5 (no units, "
                       "and nothing between thousands)",
                       NS_COLUMN_NAMES[column], text);
    } else if (has_mark) {
        const char stated = in->log->options.decimal_mark;
        if (stated != 0 && stated != digits[whole]) {
            NS_READER_FAIL(in, "%s \"%.40s\" has a '%c', but --decimal says that the mark is '%c'",
                           NS_COLUMN_NAMES[column], text, digits[whole], stated);
        }
        note_mark(in, column, digits, digits + whole);
    }
    return has_minus_sign || *text == '-' ? 0 - size : size;
}

double ns_number_within(NsLogReader *in, const char *name, double value, double low, double high)
{
    if (value < low || value > high) {
        NS_READER_FAIL(in, "%s is %.15g, but must be from %.15g to %.15g", name, value, low, high);
    }
    return in->failed ? NAN : value;
}

double ns_number_whole(NsLogReader *in, const char *name, double value)
{
    if (value > floor(value)) {
        NS_READER_FAIL(in, "%s is %.15g, but must be a whole number", name, value);
    }
    return in->failed ? NAN : value;
}

double ns_cell_number(NsLogReader *in, NsColumn column, double low, double high)
{
    const NsCell *cell = &in->cells[column];
    if (!cell->is_number && (cell->text == NULL || means_nothing(cell->text))) {
        return NAN;
    }
    const double value = cell->is_number ? cell->number : parse_number(in, column, cell->text);
    return ns_number_within(in, NS_COLUMN_NAMES[column], value, low, high);
}

double ns_cell_whole(NsLogReader *in, NsColumn column, double high)
{
    return ns_number_whole(in, NS_COLUMN_NAMES[column], ns_cell_number(in, column, 0, high));
}

static void check_mark(NsLogReader *in, const NsMarkUse *use, const NsMarkUse *other, bool is_usual)
{
    if (use->doubtful_line > 0 && (other->is_decimal || !(use->is_decimal || is_usual))) {
        in->place.line = use->doubtful_line;
        NS_READER_FAIL(in,
                       "%s is ambiguous: its mark may be a decimal one or part thousands. Save the "
                       "log with nothing between thousands%s",
                       use->doubtful_text,
                       other->is_decimal   ? ", and with one decimal mark throughout"
                       : use == &in->point ? ", and add --decimal point if it is a decimal point"
                                           : ", and add --decimal comma if it is a decimal comma");
    }
}

void ns_check_decimal_marks(NsLogReader *in)
{
    if (in->log->options.decimal_mark == 0) {
        check_mark(in, &in->comma, &in->point, false);
        check_mark(in, &in->point, &in->comma, in->point_is_usual);
    }
}

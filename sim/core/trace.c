#include "sim/core/trace.h"

/* Beyond this a scaled value would not fit an integer. */
static const double LARGEST_PLAIN = 1e14;

static void put_word(FILE *out, const char *word)
{
    for (; *word != '\0'; word++) {
        putc_unlocked(*word, out);
    }
}

static void put_key(NsTraceLine *line, const char *key)
{
    put_word(line->out, line->has_fields ? ",\"" : "{\"");
    put_word(line->out, key);
    put_word(line->out, "\":");
    line->has_fields = true;
}

/* `scaled` counts in the last of `places` decimals. printf would take most of a trace's time. */
static void put_scaled(FILE *out, long long scaled, int places)
{
    char text[32];
    char *at = text + sizeof text;
    *--at = '\0';
    unsigned long long left = scaled < 0 ? -(unsigned long long)scaled : (unsigned long long)scaled;
    for (int digit = 0; left > 0 || digit <= places; digit++, left /= 10) {
        if (digit == places && places > 0) {
            *--at = '.';
        }
        *--at = (char)('0' + left % 10);
    }
    if (scaled < 0) {
        *--at = '-';
    }
    put_word(out, at);
}

static void put_real(FILE *out, double value, int places)
{
    static const double SCALES[] = {1, 1e1, 1e2, 1e3, 1e4};
    if (fabs(value) < LARGEST_PLAIN) {
        put_scaled(out, llrint(value * SCALES[places]), places);
    } else if (isfinite(value)) {
        fprintf(out, "%.*f", places, value);
    } else {
        put_word(out, "null");
    }
}

void ns_trace_integer(NsTraceLine *line, const char *key, long long value)
{
    put_key(line, key);
    put_scaled(line->out, value, 0);
}

void ns_trace_number(NsTraceLine *line, const char *key, double value)
{
    put_key(line, key);
    put_real(line->out, value, 2);
}

void ns_trace_seconds(NsTraceLine *line, const char *key, double seconds)
{
    put_key(line, key);
    put_real(line->out, seconds, 3);
}

void ns_trace_text(NsTraceLine *line, const char *key, const char *text)
{
    put_key(line, key);
    putc_unlocked('"', line->out);
    for (; text != NULL && *text != '\0'; text++) {
        const unsigned char letter = (unsigned char)*text;
        if (letter < ' ' || letter == '"' || letter == '\\') {
            fprintf(line->out, letter < ' ' ? "\\u%04x" : "\\%c", letter);
        } else {
            putc_unlocked(letter, line->out);
        }
    }
    putc_unlocked('"', line->out);
}

static void put_vector(NsTraceLine *line, const char *key, NsCoordinates own)
{
    put_key(line, key);
    for (int i = 0; i < NS_COUNT_OF(own.axes); i++) {
        putc_unlocked(i == 0 ? '[' : ',', line->out);
        put_real(line->out, own.axes[i], line->frame.unit_u > 1.0f ? 4 : 2);
    }
    putc_unlocked(']', line->out);
}

void ns_trace_point(NsTraceLine *line, const char *key, NsVec3 point)
{
    put_vector(line, key, ns_frame_coordinates(line->frame, point));
}

void ns_trace_velocity(NsTraceLine *line, const char *key, NsVec3 velocity)
{
    put_vector(line, key, ns_frame_coordinates(ns_frame_unmoved(line->frame), velocity));
}

void ns_trace_end(NsTraceLine *line)
{
    put_word(line->out, "}\n");
    line->has_fields = line->has_origin = false;
}

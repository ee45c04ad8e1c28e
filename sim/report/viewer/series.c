#include "sim/report/viewer/series.h"

enum { DIGIT_BITS = 5, DIGIT_MAX = (1 << DIGIT_BITS) - 1 };

static const float LENGTH_MAX_U = 1e8f;

void ns_series_add(NsSeries *series, int number)
{
    NS_PUSH(series->pending, number);
}

void ns_series_add_length(NsSeries *series, float length_u)
{
    const float steps = NS_SERIES_STEPS_PER_U * ns_clamp(length_u, -LENGTH_MAX_U, LENGTH_MAX_U);
    ns_series_add(series, (int)(steps + copysignf(0.5f, steps)));
}

void ns_series_add_point(NsSeries *series, NsVec3 point)
{
    ns_series_add_length(series, point.x);
    ns_series_add_length(series, point.y);
    ns_series_add_length(series, point.z);
}

void ns_series_write(NsSeries *series, long long number)
{
    long long left = number < 0 ? -2 * number - 1 : 2 * number;
    for (; left > DIGIT_MAX; left >>= DIGIT_BITS) {
        NS_PUSH(series->text, (char)('?' + (left & DIGIT_MAX)));
    }
    NS_PUSH(series->text, (char)('_' + left));
}

static void write_rows(NsSeries *series, int count, int width)
{
    for (int i = 0; i < count * width; i++) {
        ns_series_write(series, (long long)series->pending.items[i] - series->written[i % width]);
        series->written[i % width] = series->pending.items[i];
    }
}

void ns_series_flush(NsSeries *series, int width)
{
    write_rows(series, series->pending.count / width, width);
    series->pending.count = 0;
}

static int count_kept_rows(const NsSeries *series, int width)
{
    const NsIntList *now = &series->pending;
    const NsIntList *last = &series->shown;
    int same = 0;
    while (same < now->count && same < last->count &&
           now->items[now->count - 1 - same] == last->items[last->count - 1 - same]) {
        same++;
    }
    return same / width;
}

int ns_series_commit(NsSeries *series, long long key, int width)
{
    const int start = series->text.count;
    const int kept = count_kept_rows(series, width);
    const int fresh = series->pending.count / width - kept;
    if (fresh > 0 || series->pending.count != series->shown.count) {
        ns_series_write(series, key - series->key);
        ns_series_write(series, fresh);
        ns_series_write(series, kept);
        write_rows(series, fresh, width);
        series->key = key;
    }
    const NsIntList spare = series->shown;
    series->shown = series->pending;
    series->pending = spare;
    series->pending.count = 0;
    return series->text.count - start;
}

cJSON *ns_series_finish(NsSeries *series)
{
    NS_PUSH(series->text, '\0');
    cJSON *text = cJSON_CreateString(series->text.items);
    free(series->text.items);
    free(series->pending.items);
    free(series->shown.items);
    *series = (NsSeries){0};
    return text;
}

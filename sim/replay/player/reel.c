#include "sim/replay/player/reel.h"

enum { DIGIT_BITS = 5, DIGIT_MAX = (1 << DIGIT_BITS) - 1 };

static const float LENGTH_MAX_U = 1e8f;

void ns_reel_add(NsReel *reel, int number)
{
    NS_PUSH(reel->pending, number);
}

void ns_reel_add_length(NsReel *reel, float length_u)
{
    const float steps = NS_REEL_STEPS_PER_U * ns_clamp(length_u, -LENGTH_MAX_U, LENGTH_MAX_U);
    ns_reel_add(reel, (int)(steps + copysignf(0.5f, steps)));
}

void ns_reel_add_point(NsReel *reel, NsVec3 point)
{
    ns_reel_add_length(reel, point.x);
    ns_reel_add_length(reel, point.y);
    ns_reel_add_length(reel, point.z);
}

static void write_number(NsReel *reel, long long number)
{
    long long left = number < 0 ? -2 * number - 1 : 2 * number;
    for (; left > DIGIT_MAX; left >>= DIGIT_BITS) {
        NS_PUSH(reel->text, (char)('?' + (left & DIGIT_MAX)));
    }
    NS_PUSH(reel->text, (char)('_' + left));
}

static int count_kept_rows(const NsReel *reel, int width)
{
    const NsIntList *now = &reel->pending;
    const NsIntList *last = &reel->shown;
    int same = 0;
    while (same < now->count && same < last->count &&
           now->items[now->count - 1 - same] == last->items[last->count - 1 - same]) {
        same++;
    }
    return same / width;
}

int ns_reel_commit(NsReel *reel, long long key, int width)
{
    const int start = reel->text.count;
    const int kept = count_kept_rows(reel, width);
    const int fresh = reel->pending.count / width - kept;
    if (fresh > 0 || reel->pending.count != reel->shown.count) {
        write_number(reel, key - reel->key);
        write_number(reel, fresh);
        write_number(reel, kept);
        for (int i = 0; i < fresh * width; i++) {
            write_number(reel, (long long)reel->pending.items[i] - reel->written[i % width]);
            reel->written[i % width] = reel->pending.items[i];
        }
        reel->key = key;
    }
    const NsIntList spare = reel->shown;
    reel->shown = reel->pending;
    reel->pending = spare;
    reel->pending.count = 0;
    return reel->text.count - start;
}

cJSON *ns_reel_finish(NsReel *reel)
{
    NS_PUSH(reel->text, '\0');
    cJSON *text = cJSON_CreateString(reel->text.items);
    free(reel->text.items);
    free(reel->pending.items);
    free(reel->shown.items);
    *reel = (NsReel){0};
    return text;
}

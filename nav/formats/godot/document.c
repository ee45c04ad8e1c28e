#include "nav/formats/godot/document.h"

#include <string.h>

bool ns_godot_use_memory(NsGodotStore *store, size_t bytes)
{
    store->used_bytes += bytes;
    return store->used_bytes <= (size_t)NS_GODOT_MEMORY_MAX_MIB << 20;
}

static bool is_binary(const NsFile *file)
{
    const char *start = (const char *)file->bytes;
    return strncmp(start, "RSRC", 4) == 0 || strncmp(start, "RSCC", 4) == 0;
}

bool ns_godot_peek(NsArena *arena, const NsFile *file, NsGodotResource *main)
{
    *main = (NsGodotResource){.type = ""};
    return (is_binary(file) ? ns_godot_peek_binary : ns_godot_peek_text)(arena, file, main);
}

bool ns_godot_parse(NsGodotStore *store, const NsFile *file, NsGodotDocument *document,
                    NsError *error)
{
    return (is_binary(file) ? ns_godot_parse_binary : ns_godot_parse_text)(store, file, document,
                                                                           error);
}

uint64_t ns_godot_uid(const char *text)
{
    static const char SCHEME[] = "uid://";
    enum { LETTERS = 25, BASE = 34 };
    if (strncmp(text, SCHEME, strlen(SCHEME)) != 0) {
        return 0;
    }
    uint64_t uid = 0;
    for (text += strlen(SCHEME); *text != '\0' && *text != '"'; text++) {
        const bool is_letter = *text >= 'a' && *text <= 'z';
        if (!is_letter && (*text < '0' || *text > '9')) {
            return 0;
        }
        uid = uid * BASE + (uint64_t)(is_letter ? *text - 'a' : *text - '0' + LETTERS);
    }
    return uid & INT64_MAX;
}

NsGodotValue ns_godot_value_of(NsArena *arena, NsGodotKind kind, NsGodotValueList list)
{
    NsGodotValue *items = NS_ARENA_NEW(arena, NsGodotValue, list.count);
    for (int i = 0; i < list.count; i++) {
        items[i] = list.items[i];
    }
    free(list.items);
    return (NsGodotValue){kind, list.count, .items = items};
}

NsGodotValue ns_godot_get(NsGodotValue dictionary, const char *key)
{
    for (int i = dictionary.kind == NS_GODOT_DICTIONARY ? dictionary.count - 2 : -1; i >= 0;
         i -= 2) {
        if (dictionary.items[i].kind == NS_GODOT_TEXT &&
            strcmp(dictionary.items[i].text, key) == 0) {
            return dictionary.items[i + 1];
        }
    }
    return (NsGodotValue){0};
}

double ns_godot_number(NsGodotValue dictionary, const char *key, double usual)
{
    const NsGodotValue value = ns_godot_get(dictionary, key);
    return value.kind == NS_GODOT_NUMBER ? value.number : usual;
}

const char *ns_godot_text(NsGodotValue dictionary, const char *key, const char *usual)
{
    const NsGodotValue value = ns_godot_get(dictionary, key);
    return value.kind == NS_GODOT_TEXT ? value.text : usual;
}

NsGodotResource *ns_godot_resource(NsGodotValue dictionary, const char *key)
{
    const NsGodotValue value = ns_godot_get(dictionary, key);
    return value.kind == NS_GODOT_RESOURCE ? value.resource : NULL;
}

NsVec3 ns_godot_vector(NsGodotValue dictionary, const char *key, NsVec3 usual)
{
    const NsGodotValue value = ns_godot_get(dictionary, key);
    if (value.kind != NS_GODOT_NUMBERS || value.count < 2) {
        return usual;
    }
    return ns_vec((float)value.numbers[0], (float)value.numbers[1],
                  value.count > 2 ? (float)value.numbers[2] : 0.0f);
}

NsGodotValue ns_godot_numbers(NsArena *arena, NsGodotValue value)
{
    if (value.kind == NS_GODOT_NUMBERS) {
        return value;
    }
    NS_LIST(double) numbers = {0};
    for (int i = 0; value.kind == NS_GODOT_ARRAY && i < value.count; i++) {
        const NsGodotValue *item = &value.items[i];
        if (item->kind == NS_GODOT_NUMBER) {
            NS_PUSH(numbers, item->number);
        }
        for (int k = 0; item->kind == NS_GODOT_NUMBERS && k < item->count; k++) {
            NS_PUSH(numbers, item->numbers[k]);
        }
    }
    return (NsGodotValue){NS_GODOT_NUMBERS, numbers.count,
                          .numbers = ns_arena_keep(arena, numbers.items)};
}

uint32_t ns_godot_bits(double number)
{
    return fabs(number) < 1e18 ? (uint32_t)(int64_t)number : 0;
}

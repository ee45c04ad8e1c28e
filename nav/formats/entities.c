#include "nav/formats/entities.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

static const float NUMBER_MAX = 1e9f;

typedef struct Parser {
    const char *path;
    char *start, *next; /* in a copy, whose closing quotes become NULs */
    size_t offset;
    int entity;
    NsError *error;
} Parser;

static size_t offset_of(const Parser *parser)
{
    return parser->offset + (size_t)(parser->next - parser->start);
}

static char peek(Parser *parser)
{
    for (;;) {
        while (*parser->next != '\0' && (unsigned char)*parser->next <= ' ') {
            parser->next++;
        }
        if (strncmp(parser->next, "//", 2) != 0) {
            return *parser->next;
        }
        parser->next += strcspn(parser->next, "\n");
    }
}

static bool fail(const Parser *parser, const char *expected)
{
    return NS_FAIL(parser->error, "%s: byte %zu: entity %d: expected %s%s", parser->path,
                   offset_of(parser), parser->entity, expected,
                   *parser->next == '\0' ? ", but the text ends" : "");
}

static bool read_quoted(Parser *parser, const char **text, const char *expected)
{
    char *end = peek(parser) == '"' ? strchr(parser->next + 1, '"') : NULL;
    if (end == NULL) {
        return fail(parser, expected);
    }
    *text = parser->next + 1;
    *end = '\0';
    parser->next = end + 1;
    return true;
}

/* Some mappers leave quotes inside a value, which the games pass over. */
static void skip_stray_text(Parser *parser)
{
    if (strchr(" \t\r\n}", *parser->next) == NULL) {
        parser->next += strcspn(parser->next, "\n");
    }
}

static size_t count_letter(const char *text, char letter)
{
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == letter;
    }
    return count;
}

bool ns_entities_read(NsArena *arena, const NsFile *text, size_t offset, NsEntities *entities,
                      NsError *error)
{
    char *copy = NS_ARENA_NEW(arena, char, text->size + 1);
    memcpy(copy, text->bytes, text->size);
    Parser parser = {text->path, copy, copy, offset, 0, error};
    NsEntity *items = NS_ARENA_NEW(arena, NsEntity, count_letter(copy, '{'));
    NsEntityField *field = NS_ARENA_NEW(arena, NsEntityField, count_letter(copy, '"') / 4 + 1);
    for (; peek(&parser) != '\0'; parser.entity++, parser.next++) {
        if (*parser.next != '{') {
            return fail(&parser, "{");
        }
        NsEntity *entity = &items[parser.entity];
        *entity = (NsEntity){field, 0, offset_of(&parser)};
        for (parser.next++; peek(&parser) != '}'; field++, entity->field_count++) {
            if (!read_quoted(&parser, &field->key, "a key in quotes, or }") ||
                !read_quoted(&parser, &field->value, "a value in quotes")) {
                return false;
            }
            skip_stray_text(&parser);
        }
    }
    *entities = (NsEntities){items, parser.entity};
    return true;
}

const char *ns_entity_text(const NsEntity *entity, const char *key)
{
    for (int i = entity->field_count - 1; i >= 0; i--) {
        if (strcasecmp(entity->fields[i].key, key) == 0) {
            return entity->fields[i].value;
        }
    }
    return "";
}

static float take_number(const char **text)
{
    char *end = NULL;
    const float value = strtof(*text, &end);
    *text = end;
    return isnan(value) ? 0.0f : ns_clamp(value, -NUMBER_MAX, NUMBER_MAX);
}

float ns_entity_number(const NsEntity *entity, const char *key, float fallback)
{
    const char *text = ns_entity_text(entity, key);
    return text[0] != '\0' ? take_number(&text) : fallback;
}

NsVec3 ns_entity_vector(const NsEntity *entity, const char *key)
{
    const char *text = ns_entity_text(entity, key);
    const float x = take_number(&text);
    const float y = take_number(&text);
    return ns_vec(x, y, take_number(&text));
}

bool ns_entity_has_flag(const NsEntity *entity, unsigned spawnflags)
{
    return (strtoul(ns_entity_text(entity, "spawnflags"), NULL, 10) & spawnflags) != 0;
}

bool ns_entity_is(const NsEntity *entity, const char *pattern)
{
    const size_t length = strcspn(pattern, "*");
    return strncasecmp(ns_entity_text(entity, "classname"), pattern,
                       length + (pattern[length] != '*')) == 0;
}

int ns_entity_model(const NsEntity *entity)
{
    const char *model = ns_entity_text(entity, "model");
    const long number = model[0] == '*' ? strtol(model + 1, NULL, 10) : -1;
    return number < 0 ? -1 : number > INT_MAX ? INT_MAX : (int)number;
}

const NsEntity *ns_entity_named(const NsEntities *entities, const char *name)
{
    for (int i = 0; i < entities->count && name[0] != '\0'; i++) {
        if (strcasecmp(ns_entity_text(&entities->items[i], "targetname"), name) == 0) {
            return &entities->items[i];
        }
    }
    return NULL;
}

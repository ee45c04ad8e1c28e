/* Godot's text files: scenes (.tscn), resources (.tres) and settings (project.godot, .import). Each
 * is a run of [sections], with "key = value" lines after them. */
#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <utf8proc.h>

#include "nav/base/base64.h"
#include "nav/formats/godot/document.h"
#include "nav/formats/godot/index.h"

enum { FORMAT_MIN = 3, FORMAT_MAX = 4, ALLOCATION_BYTES = 64 };
enum { EXTERNAL, INTERNAL };

typedef struct Parser {
    NsGodotStore *store;
    const NsFile *file;
    NsError *error;
    const char *at, *end;
    size_t line;
    bool failed;
    NsNameIndex resources;
} Parser;

static NsGodotPlace here(const Parser *in)
{
    return (NsGodotPlace){in->file->path, "line", in->line};
}

/* The first failure sticks, and ends the file. */
NS_PRINTF(2, 3) static void fail(Parser *in, const char *format, ...)
{
    if (in->failed) {
        return;
    }
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    in->failed = !NS_GODOT_FAIL(in->error, here(in), "%s", cause);
    in->at = in->end;
}

static void expected(Parser *in, const char *what)
{
    if (in->at == in->end) {
        fail(in, "the file ends where %s should be (truncated?)", what);
    } else if (strncmp(in->at, "<<<<<<<", 7) == 0) {
        fail(in, "this is an unresolved merge conflict");
    } else {
        fail(in, "expected %s, not '%c'", what, *in->at >= ' ' && *in->at <= '~' ? *in->at : '?');
    }
}

static void use_memory(Parser *in, size_t bytes)
{
    if (!ns_godot_use_memory(in->store, bytes)) {
        fail(in, "the project's data is over the limit of %d MiB", NS_GODOT_MEMORY_MAX_MIB);
    }
}

static void advance(Parser *in)
{
    in->line += *in->at == '\n' || (*in->at == '\r' && in->at[1] != '\n');
    in->at++;
}

/* Skips spaces and comments. */
static char peek(Parser *in)
{
    for (;;) {
        if (*in->at == ';') {
            in->at += strcspn(in->at, "\r\n");
        }
        if (*in->at != ' ' && (*in->at < '\t' || *in->at > '\r')) {
            return *in->at;
        }
        advance(in);
    }
}

static bool accept(Parser *in, char letter)
{
    const bool is_next = peek(in) == letter;
    in->at += is_next;
    return is_next;
}

static void require(Parser *in, char letter)
{
    if (!accept(in, letter)) {
        expected(in, (const char[]){'\'', letter, '\'', '\0'});
    }
}

static char *new_text(Parser *in, size_t length)
{
    char *text = NS_ARENA_NEW(in->store->arena, char, length + 1);
    use_memory(in, length + ALLOCATION_BYTES);
    return text;
}

/* After a backslash. Returns the end of what it wrote. */
static char *unescape(Parser *in, char *out)
{
    static const char LETTERS[] = "btnfr";
    const size_t digits = *in->at == 'u' ? 4 : *in->at == 'U' ? 6 : 0;
    char hex[8] = "";
    for (size_t i = 0; i < digits && isxdigit((unsigned char)in->at[1 + i]); i++) {
        hex[i] = in->at[1 + i];
    }
    if (digits > 0 && strlen(hex) == digits) {
        in->at += 1 + digits;
        return out + utf8proc_encode_char((int32_t)strtol(hex, NULL, 16), (uint8_t *)out);
    }
    const char *letter = strchr(LETTERS, *in->at);
    *out = (char)(letter != NULL ? "\b\t\n\f\r"[letter - LETTERS] : *in->at);
    advance(in);
    return out + 1;
}

static const char *read_string(Parser *in)
{
    require(in, '"');
    const char *end = in->at;
    while (*end != '"' && *end != '\0') {
        end += *end == '\\' && end[1] != '\0' ? 2 : 1;
    }
    if (*end != '"') {
        fail(in, "the text that starts here has no closing quote (truncated?)");
        return "";
    }
    char *text = new_text(in, (size_t)(end - in->at));
    for (char *out = text; in->at < end;) {
        const char letter = *in->at;
        advance(in);
        if (letter == '\\') {
            out = unescape(in, out);
        } else {
            *out++ = letter;
        }
    }
    require(in, '"');
    return text;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static const char *take(Parser *in, size_t length)
{
    const char *start = in->at;
    in->at += length;
    return memcpy(new_text(in, length), start, length);
}

static bool accept_number(Parser *in, double *number)
{
    char *end = NULL;
    peek(in);
    *number = strtod(in->at, &end);
    if (strncmp(in->at, "inf_neg", 7) == 0) {
        *number = -INFINITY;
        end += 4;
    }
    const bool is_number = end != in->at && name_length(end) == 0;
    in->at = is_number ? end : in->at;
    return is_number;
}

/* Up to and including the closing bracket. False, having read nothing, if they are not numbers. */
static bool accept_numbers(Parser *in, bool are_bytes, NsGodotValue *value)
{
    NS_LIST(double) numbers = {0};
    NS_LIST(uint8_t) bytes = {0};
    for (double number; accept_number(in, &number);) {
        if (are_bytes) {
            NS_PUSH(bytes, (uint8_t)ns_godot_bits(number));
        } else {
            NS_PUSH(numbers, number);
        }
        use_memory(in, are_bytes ? 1 : sizeof number);
        if (!accept(in, ',')) {
            break;
        }
    }
    if (numbers.count + bytes.count == 0) {
        return false;
    }
    if (!accept(in, ')')) {
        expected(in, "a number or ')'");
    }
    NsArena *arena = in->store->arena;
    use_memory(in, (size_t)3 * ALLOCATION_BYTES);
    *value = are_bytes ? (NsGodotValue){NS_GODOT_BYTES, bytes.count,
                                        .bytes = ns_arena_keep(arena, bytes.items)}
                       : (NsGodotValue){NS_GODOT_NUMBERS, numbers.count,
                                        .numbers = ns_arena_keep(arena, numbers.items)};
    return true;
}

static NsGodotValue decode_base64(Parser *in, const char *text)
{
    uint8_t *bytes = (uint8_t *)new_text(in, strlen(text));
    size_t count = 0;
    if (!ns_base64_decode(text, bytes, &count)) {
        fail(in, "this PackedByteArray is not valid base64");
    }
    return (NsGodotValue){NS_GODOT_BYTES, (int)count, .bytes = bytes};
}

static NsGodotValue read_value(Parser *in, int depth);

static NsGodotValue read_items(Parser *in, NsGodotKind kind, char closer, int depth)
{
    NsGodotValueList list = {0};
    while (!in->failed && !accept(in, closer)) {
        const NsGodotValue item = read_value(in, depth + 1);
        NS_PUSH(list, item);
        if (kind == NS_GODOT_DICTIONARY && list.count % 2 == 1) {
            require(in, ':');
            const NsGodotValue value = read_value(in, depth + 1);
            NS_PUSH(list, value);
        }
        /* The arguments of Object(...) have colons among them. */
        if (peek(in) != closer && !accept(in, ':')) {
            require(in, ',');
        }
    }
    use_memory(in, ALLOCATION_BYTES);
    return ns_godot_value_of(in->store->arena, kind, list);
}

/* Early versions of Godot 4 numbered resources. */
static const char *id_of(Parser *in, NsGodotValue id)
{
    if (id.kind == NS_GODOT_TEXT) {
        return id.text;
    }
    const bool is_listed = id.kind == NS_GODOT_NUMBERS && id.count == 1;
    if (!is_listed && id.kind != NS_GODOT_NUMBER) {
        fail(in, "a resource needs an id");
        return "";
    }
    return ns_arena_printf(in->store->arena, "%g", is_listed ? id.numbers[0] : id.number);
}

static NsGodotResource *new_resource(Parser *in, const char *type, const char *path)
{
    NsGodotResource *resource = NS_ARENA_NEW(in->store->arena, NsGodotResource, 1);
    *resource = (NsGodotResource){type, path, .place = here(in)};
    use_memory(in, sizeof *resource + ALLOCATION_BYTES);
    return resource;
}

static NsGodotValue read_call(Parser *in, const char *name, int depth)
{
    const bool are_bytes = strcmp(name, "PackedByteArray") == 0;
    NsGodotValue arguments;
    if (!accept_numbers(in, are_bytes, &arguments)) {
        arguments = read_items(in, NS_GODOT_ARRAY, ')', depth);
    }
    const bool has_one = arguments.kind == NS_GODOT_ARRAY && arguments.count == 1;
    const NsGodotValue only = has_one ? arguments.items[0] : arguments;
    const bool is_external = strcmp(name, "ExtResource") == 0;
    if (is_external || strcmp(name, "SubResource") == 0) {
        const char *id = id_of(in, only);
        NsGodotResource *resource =
            ns_index_find(&in->resources, is_external ? EXTERNAL : INTERNAL, id, strlen(id));
        if (resource == NULL) {
            fail(in, "%s(\"%.60s\") is not declared above", name, id);
            return (NsGodotValue){0};
        }
        return (NsGodotValue){NS_GODOT_RESOURCE, .resource = resource};
    }
    if (only.kind == NS_GODOT_TEXT && strcmp(name, "Resource") == 0) {
        return (NsGodotValue){NS_GODOT_RESOURCE, .resource = new_resource(in, "", only.text)};
    }
    if (only.kind == NS_GODOT_TEXT && are_bytes) {
        return decode_base64(in, only.text);
    }
    const bool holds_numbers = strncmp(name, "Vector", 6) == 0 || strstr(name, "3Array") != NULL ||
                               strstr(name, "2Array") != NULL || strcmp(name, "Transform3D") == 0;
    if (holds_numbers && arguments.kind == NS_GODOT_ARRAY && arguments.count > 0) {
        fail(in, "this %.60s holds something other than numbers", name);
    }
    return only;
}

static NsGodotValue read_named(Parser *in, int depth)
{
    const char *name = take(in, name_length(in->at));
    if (*in->at == '[') {
        in->at++;
        read_items(in, NS_GODOT_ARRAY, ']', depth); /* the types in Array[int]([1, 2]) */
    }
    if (accept(in, '(')) {
        return read_call(in, name, depth);
    }
    const bool is_true = strcmp(name, "true") == 0;
    if (is_true || strcmp(name, "false") == 0) {
        return (NsGodotValue){NS_GODOT_NUMBER, .number = is_true};
    }
    /* Only among arguments can a bare name be a type. */
    if (depth == 0 && strcmp(name, "null") != 0 && strcmp(name, "nil") != 0) {
        fail(in, "\"%.60s\" is not a value (truncated?)", name);
    }
    return (NsGodotValue){0};
}

static NsGodotValue read_value(Parser *in, int depth)
{
    NsGodotValue value = {NS_GODOT_NUMBER, .number = 0};
    use_memory(in, 3 * sizeof value);
    if (depth > NS_GODOT_NESTING_MAX) {
        fail(in, "values are nested more than %d deep", NS_GODOT_NESTING_MAX);
    }
    if (peek(in) == '"' || accept(in, '&') || accept(in, '^')) {
        return ns_godot_text_value(read_string(in));
    }
    if (accept(in, '[')) {
        return read_items(in, NS_GODOT_ARRAY, ']', depth);
    }
    if (accept(in, '{')) {
        return read_items(in, NS_GODOT_DICTIONARY, '}', depth);
    }
    if (accept_number(in, &value.number)) {
        return value;
    }
    if (isalpha((unsigned char)*in->at)) {
        return read_named(in, depth);
    }
    expected(in, "a value");
    return (NsGodotValue){0};
}

static const char *read_key(Parser *in)
{
    if (*in->at == '"') {
        return read_string(in);
    }
    size_t length = *in->at == '<' ? 0 : strcspn(in->at, "=\r\n");
    while (length > 0 && isblank((unsigned char)in->at[length - 1])) {
        length--;
    }
    if (length == 0) {
        expected(in, "a key");
    }
    return take(in, length);
}

/* Reads "key = value" up to `closer`, or the end of the file. */
static void read_pairs(Parser *in, char closer, NsGodotValueList *pairs)
{
    while (peek(in) != closer && in->at != in->end) {
        const char *key = read_key(in);
        in->at += strspn(in->at, " \t");
        if (*in->at != '=') {
            expected(in, "'='");
        }
        require(in, '=');
        const NsGodotValue value = read_value(in, 0);
        NS_PUSH(*pairs, ns_godot_text_value(key));
        NS_PUSH(*pairs, value);
    }
}

static NsGodotValue read_dictionary(Parser *in, char closer)
{
    NsGodotValueList pairs = {0};
    read_pairs(in, closer, &pairs);
    use_memory(in, ALLOCATION_BYTES);
    return ns_godot_value_of(in->store->arena, NS_GODOT_DICTIONARY, pairs);
}

static const char *read_heading(Parser *in, NsGodotValue *fields)
{
    require(in, '[');
    const char *tag = take(in, strcspn(in->at, "] \t\r\n"));
    *fields = read_dictionary(in, ']');
    require(in, ']');
    return tag;
}

static Parser open_parser(NsGodotStore *store, const NsFile *file, NsError *error)
{
    return (Parser){store,
                    file,
                    error,
                    ns_after_byte_order_mark(file->bytes),
                    (const char *)file->bytes + file->size,
                    .line = 1};
}

/* False, having read nothing, if the file is no scene or resource. */
static bool accept_header(Parser *in, NsGodotResource *main)
{
    peek(in);
    const bool is_scene = strncmp(in->at, "[gd_scene", 9) == 0;
    if (!is_scene && strncmp(in->at, "[gd_resource", 12) != 0) {
        return false;
    }
    NsGodotValue fields;
    main->place = here(in);
    read_heading(in, &fields);
    main->type = is_scene ? "PackedScene" : ns_godot_text(fields, "type", "");
    main->uid = ns_godot_uid(ns_godot_text(fields, "uid", ""));
    const double format = ns_godot_number(fields, "format", FORMAT_MIN);
    if (format < FORMAT_MIN) {
        fail(in, "this file " NS_GODOT_3_ADVICE);
    } else if (format > FORMAT_MAX) {
        fail(in, "its format is %g, and only %d and %d, from Godot 4, are read", format, FORMAT_MIN,
             FORMAT_MAX);
    }
    return true;
}

bool ns_godot_peek_text(NsArena *arena, const NsFile *file, NsGodotResource *main)
{
    NsError ignored;
    NsGodotStore store = {.arena = arena};
    Parser in = open_parser(&store, file, &ignored);
    return accept_header(&in, main);
}

static void read_resource(Parser *in, bool is_external, NsGodotValue fields)
{
    NsGodotResource *resource =
        new_resource(in, ns_godot_text(fields, "type", ""),
                     is_external ? ns_godot_text(fields, "path", "") : NULL);
    const char *id = id_of(in, ns_godot_get(fields, "id"));
    resource->uid = ns_godot_uid(ns_godot_text(fields, "uid", ""));
    resource->properties = read_dictionary(in, '[');
    ns_index_put(in->store->arena, &in->resources, is_external ? EXTERNAL : INTERNAL, id, resource);
}

static NsGodotSection read_node(Parser *in, NsGodotValue fields)
{
    const bool is_placeholder = ns_godot_text(fields, "instance_placeholder", NULL) != NULL;
    NsGodotSection node = {ns_godot_text(fields, "name", ""),
                           is_placeholder ? "InstancePlaceholder"
                                          : ns_godot_text(fields, "type", NULL),
                           ns_godot_text(fields, "parent", NULL),
                           ns_godot_resource(fields, "instance"), .place = here(in)};
    use_memory(in, 2 * sizeof node);
    node.properties = read_dictionary(in, '[');
    return node;
}

bool ns_godot_parse_text(NsGodotStore *store, const NsFile *file, NsGodotDocument *document,
                         NsError *error)
{
    Parser in = open_parser(store, file, error);
    NsGodotValueList own = {0};
    NsGodotSectionList nodes = {0};
    *document = (NsGodotDocument){.main = {.type = "", .place = here(&in)}};
    accept_header(&in, &document->main);
    read_pairs(&in, '[', &own);
    while (in.at != in.end) {
        NsGodotValue fields;
        const char *tag = read_heading(&in, &fields);
        if (strcmp(tag, "ext_resource") == 0 || strcmp(tag, "sub_resource") == 0) {
            read_resource(&in, tag[0] == 'e', fields);
        } else if (strcmp(tag, "node") == 0) {
            const NsGodotSection node = read_node(&in, fields);
            NS_PUSH(nodes, node);
        } else {
            read_pairs(&in, '[', &own);
        }
    }
    document->main.properties = ns_godot_value_of(store->arena, NS_GODOT_DICTIONARY, own);
    document->nodes = ns_arena_keep(store->arena, nodes.items);
    document->node_count = nodes.count;
    return !in.failed;
}

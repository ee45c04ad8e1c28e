/* Godot's binary resources and scenes (.res, .scn), plain or compressed. Places in a compressed
 * file count its unpacked bytes. */
#include <string.h>
#include <zstd.h>

#include "nav/base/bytes.h"
#include "nav/base/reader.h"
#include "nav/formats/godot/document.h"

enum { MAGIC_BYTES = 4, RESERVED_BYTES = 44, ALLOCATION_BYTES = 64 };
enum { MAJOR_VERSION = 4, FORMAT_MAX = 6, MODE_ZSTANDARD = 2, BLOCK_MAX_BYTES = 16 << 20 };
enum { HAS_UIDS = 2, HAS_DOUBLES = 4, HAS_SCRIPT_CLASS = 8 };
enum { NO_OBJECT, OBJECT_BY_PATH, INTERNAL_OBJECT, EXTERNAL_OBJECT };

/* In a count, it marks a shared array. In a name's index, it says that the name follows. */
static const uint32_t TOP_BIT = 0x80000000u;

enum {
    TAG_NULL = 1,
    TAG_STRING = 5,
    TAG_NODE_PATH = 22,
    TAG_OBJECT = 24,
    TAG_DICTIONARY = 26,
    TAG_ARRAY = 30,
    TAG_BYTES = 31,
    TAG_STRINGS = 34,
    TAG_CALLABLE = 42,
    TAG_SIGNAL = 43,
    TAG_STRING_NAME = 44,
};

/* A real is a float, or a double in an engine that was built so. */
typedef enum Scalar { INT32, INT64, FLOAT32, FLOAT64, REAL } Scalar;

/* The values that are only numbers, by tag. */
static const struct {
    Scalar scalar;
    int count;
    bool is_array;
} LAYOUTS[] = {
    [2] = {INT32, 1, false},    [3] = {INT32, 1, false},   [4] = {REAL, 1, false},
    [10] = {REAL, 2, false},    [11] = {REAL, 4, false},   [12] = {REAL, 3, false},
    [13] = {REAL, 4, false},    [14] = {REAL, 4, false},   [15] = {REAL, 6, false},
    [16] = {REAL, 9, false},    [17] = {REAL, 12, false},  [18] = {REAL, 6, false},
    [20] = {FLOAT32, 4, false}, [23] = {INT32, 1, false},  [32] = {INT32, 1, true},
    [33] = {FLOAT32, 1, true},  [35] = {REAL, 3, true},    [36] = {FLOAT32, 4, true},
    [37] = {REAL, 2, true},     [40] = {INT64, 1, false},  [41] = {FLOAT64, 1, false},
    [45] = {INT32, 2, false},   [46] = {INT32, 4, false},  [47] = {INT32, 3, false},
    [48] = {INT64, 1, true},    [49] = {FLOAT64, 1, true}, [50] = {REAL, 4, false},
    [51] = {INT32, 4, false},   [52] = {REAL, 16, false},  [53] = {REAL, 4, true},
};

typedef struct Parser {
    NsGodotStore *store;
    NsReader in;
    NsFile unpacked;
    uint32_t flags;
    NsGodotValue names;
    NsGodotResource *externals, *internals;
    int external_count, internal_count;
} Parser;

/* NULL after a failure. */
static void *allocate(Parser *parser, size_t count, size_t size)
{
    if (!ns_godot_use_memory(parser->store, count * size + ALLOCATION_BYTES)) {
        ns_reader_fail(&parser->in, parser->in.offset,
                       "the project's data is over the limit of %d MiB", NS_GODOT_MEMORY_MAX_MIB);
    }
    return parser->in.failed ? NULL : ns_arena_allocate(parser->store->arena, count, size);
}

static uint64_t read_u64(NsReader *in, const char *field)
{
    const uint64_t low = ns_read_uint(in, 4, field);
    return low | (uint64_t)ns_read_uint(in, 4, field) << 32;
}

/* Godot saves -1 for none. */
static uint64_t read_uid(NsReader *in)
{
    const uint64_t uid = read_u64(in, "uid");
    return uid <= INT64_MAX ? uid : 0;
}

static const char *read_letters(Parser *parser, size_t length)
{
    const uint8_t *start = parser->in.file->bytes + parser->in.offset;
    ns_read_skip(&parser->in, length, "text");
    char *text = parser->in.failed ? NULL : allocate(parser, length + 1, 1);
    return text != NULL ? memcpy(text, start, length) : "";
}

static const char *read_string(Parser *parser)
{
    return read_letters(parser, ns_read_uint(&parser->in, 4, "text"));
}

static int read_index(NsReader *in, int count, const char *field)
{
    const uint32_t index = ns_read_uint(in, 4, field);
    if (index >= (uint32_t)count) {
        ns_reader_fail(in, in->offset - 4, "its %s is number %u, but there are %d", field, index,
                       count);
    }
    return in->failed ? 0 : (int)index;
}

static const char *read_name(Parser *parser)
{
    NsReader *in = &parser->in;
    const size_t start = in->offset;
    const uint32_t index = ns_read_uint(in, 4, "name");
    if (index & TOP_BIT) {
        return read_letters(parser, index & ~TOP_BIT);
    }
    in->offset = start;
    const int name = read_index(in, parser->names.count, "name");
    return in->failed ? "" : parser->names.items[name].text;
}

static NsGodotValue read_strings(Parser *parser)
{
    const int count = ns_read_count(&parser->in, 4, 4, "texts");
    NsGodotValue *items = allocate(parser, (size_t)count, sizeof *items);
    for (int i = 0; items != NULL && i < count; i++) {
        items[i] = ns_godot_text_value(read_string(parser));
    }
    return (NsGodotValue){NS_GODOT_ARRAY, items != NULL ? count : 0, .items = items};
}

static double load_scalar(const uint8_t *at, Scalar scalar)
{
    if (scalar == INT32 || scalar == FLOAT32) {
        return scalar == INT32 ? (double)(int32_t)ns_load_u32(at) : (double)ns_load_float(at);
    }
    const uint64_t bits = ns_load_u32(at) | (uint64_t)ns_load_u32(at + 4) << 32;
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return scalar == INT64 ? (double)(int64_t)bits : number;
}

static NsGodotValue read_numbers(Parser *parser, uint32_t tag)
{
    NsReader *in = &parser->in;
    const Scalar real = parser->flags & HAS_DOUBLES ? FLOAT64 : FLOAT32;
    const Scalar scalar = LAYOUTS[tag].scalar == REAL ? real : LAYOUTS[tag].scalar;
    const size_t size = scalar == INT32 || scalar == FLOAT32 ? 4 : 8;
    int count = LAYOUTS[tag].count;
    if (LAYOUTS[tag].is_array) {
        count *= ns_read_count(in, 4, (size_t)count * size, "items");
    }
    const uint8_t *start = in->file->bytes + in->offset;
    ns_read_skip(in, (size_t)count * size, "numbers");
    if (!in->failed && count == 1 && !LAYOUTS[tag].is_array) {
        return (NsGodotValue){NS_GODOT_NUMBER, .number = load_scalar(start, scalar)};
    }
    double *numbers = allocate(parser, (size_t)count, sizeof *numbers);
    for (int i = 0; numbers != NULL && i < count; i++) {
        numbers[i] = load_scalar(start + (size_t)i * size, scalar);
    }
    return (NsGodotValue){NS_GODOT_NUMBERS, numbers != NULL ? count : 0, .numbers = numbers};
}

static NsGodotValue read_bytes(NsReader *in)
{
    const int count = ns_read_count(in, 4, 1, "bytes");
    const uint8_t *bytes = in->file->bytes + in->offset;
    ns_read_skip(in, ((size_t)count + 3) / 4 * 4, "bytes");
    return (NsGodotValue){NS_GODOT_BYTES, count, .bytes = bytes};
}

/* Without the property that it may name at its end. */
static NsGodotValue read_node_path(Parser *parser)
{
    const uint32_t nodes = ns_read_uint(&parser->in, 2, "path");
    const uint32_t properties = ns_read_uint(&parser->in, 2, "path") & INT16_MAX;
    const char *path = "";
    for (uint32_t i = 0; i < nodes + properties && !parser->in.failed; i++) {
        const char *name = read_name(parser);
        const size_t size = strlen(path) + strlen(name) + 2;
        char *longer = allocate(parser, size, 1);
        if (longer != NULL && i < nodes) {
            snprintf(longer, size, "%s%s%s", path, i > 0 ? "/" : "", name);
            path = longer;
        }
    }
    return ns_godot_text_value(path);
}

static void read_external(Parser *parser, NsGodotResource *resource)
{
    resource->place = (NsGodotPlace){parser->in.file->path, "byte", parser->in.offset};
    resource->type = read_string(parser);
    resource->path = read_string(parser);
}

static NsGodotValue read_object(Parser *parser)
{
    NsReader *in = &parser->in;
    const int how = read_index(in, EXTERNAL_OBJECT + 1, "kind of reference");
    NsGodotResource *resource = NULL;
    if (how == INTERNAL_OBJECT) {
        resource = &parser->internals[read_index(in, parser->internal_count, "resource")];
    } else if (how == EXTERNAL_OBJECT) {
        resource = &parser->externals[read_index(in, parser->external_count, "resource")];
    } else if (how == OBJECT_BY_PATH && (resource = allocate(parser, 1, sizeof *resource))) {
        read_external(parser, resource);
    }
    return (NsGodotValue){resource != NULL ? NS_GODOT_RESOURCE : NS_GODOT_NULL,
                          .resource = resource};
}

static NsGodotValue read_value(Parser *parser, int depth);

/* With `has_names`, the keys are names and not values. */
static NsGodotValue read_items(Parser *parser, NsGodotKind kind, bool has_names, int depth)
{
    NsReader *in = &parser->in;
    const size_t count =
        (size_t)(ns_read_uint(in, 4, "count") & ~TOP_BIT) * (kind == NS_GODOT_DICTIONARY ? 2 : 1);
    if (count > (in->file->size - in->offset) / 4) {
        ns_reader_fail(in, in->offset - 4, "lists more items than fit (truncated?)");
    } else if (depth > NS_GODOT_NESTING_MAX) {
        ns_reader_fail(in, in->offset, "values are nested more than %d deep", NS_GODOT_NESTING_MAX);
    }
    NsGodotValue *items = allocate(parser, count, sizeof *items);
    for (size_t i = 0; i < count && !in->failed; i++) {
        items[i] = has_names && i % 2 == 0 ? ns_godot_text_value(read_name(parser))
                                           : read_value(parser, depth + 1);
    }
    return (NsGodotValue){kind, in->failed ? 0 : (int)count, .items = items};
}

static NsGodotValue read_value(Parser *parser, int depth)
{
    NsReader *in = &parser->in;
    const uint32_t tag = ns_read_uint(in, 4, "value");
    switch (tag) {
    case TAG_NULL:
    case TAG_CALLABLE:
    case TAG_SIGNAL:
        return (NsGodotValue){0};
    case TAG_STRING:
    case TAG_STRING_NAME:
        return ns_godot_text_value(read_string(parser));
    case TAG_NODE_PATH:
        return read_node_path(parser);
    case TAG_OBJECT:
        return read_object(parser);
    case TAG_DICTIONARY:
        return read_items(parser, NS_GODOT_DICTIONARY, false, depth);
    case TAG_ARRAY:
        return read_items(parser, NS_GODOT_ARRAY, false, depth);
    case TAG_BYTES:
        return read_bytes(in);
    case TAG_STRINGS:
        return read_strings(parser);
    default:
        if (tag < NS_COUNT_OF(LAYOUTS) && LAYOUTS[tag].count > 0) {
            return read_numbers(parser, tag);
        }
        ns_reader_fail(in, in->offset - 4, "%u is not a type of value", tag);
        return (NsGodotValue){0};
    }
}

/* Goes on to read the unpacked bytes, or only their first block. */
static void unpack(Parser *parser, bool is_whole)
{
    NsReader *in = &parser->in;
    NS_AT_RECORD(in, "compression");
    const uint32_t mode = ns_read_uint(in, 4, "mode");
    const size_t block_size = ns_read_uint(in, 4, "block size");
    const size_t total = ns_read_uint(in, 4, "size");
    if (mode != MODE_ZSTANDARD) {
        ns_reader_fail(in, 4, "its mode is %u, and only Zstandard (2) is read", mode);
    } else if (block_size == 0 || block_size > BLOCK_MAX_BYTES) {
        ns_reader_fail(in, 8, "its blocks cannot be %zu bytes long", block_size);
    } else if (total > NS_FILE_MAX_BYTES) {
        ns_reader_fail(in, 12, "it unpacks to more than the limit of %d MiB",
                       NS_FILE_MAX_BYTES >> 20);
    }
    const uint8_t *packed_sizes = in->file->bytes + in->offset;
    ns_read_skip(in, in->failed ? 0 : (total / block_size + 1) * 4, "list of blocks");
    const size_t size = is_whole || total < block_size ? total : block_size;
    uint8_t *bytes = allocate(parser, size + 1, 1);
    ZSTD_DCtx *context = ns_allocated(ZSTD_createDCtx());
    for (size_t done = 0; done < size && !in->failed; done += block_size, packed_sizes += 4) {
        const size_t start = in->offset;
        const size_t wanted = size - done < block_size ? size - done : block_size;
        ns_read_skip(in, ns_load_u32(packed_sizes), "blocks");
        if (ZSTD_decompressDCtx(context, bytes + done, wanted, in->file->bytes + start,
                                in->offset - start) != wanted) {
            ns_reader_fail(in, start, "this block is damaged");
        }
    }
    ZSTD_freeDCtx(context);
    if (!in->failed) {
        parser->unpacked = (NsFile){in->file->path, bytes, size};
        in->file = &parser->unpacked;
        in->offset = 0;
    }
}

static void read_header(Parser *parser, bool is_whole, NsGodotResource *main)
{
    NsReader *in = &parser->in;
    ns_read_skip(in, MAGIC_BYTES, "magic number");
    if (!in->failed && in->file->bytes[2] == 'C') {
        unpack(parser, is_whole);
    }
    NS_AT_RECORD(in, "header");
    const size_t start = in->offset;
    const uint32_t is_big_endian = ns_read_uint(in, 4, "byte order");
    ns_read_skip(in, 4, "flags");
    const uint32_t major = ns_read_uint(in, 4, "version");
    ns_read_skip(in, 4, "version");
    const uint32_t format = ns_read_uint(in, 4, "format");
    if (is_big_endian) {
        ns_reader_fail(in, start, "big-endian files are not read");
    } else if (major < MAJOR_VERSION) {
        ns_reader_fail(in, start + 8, "this file " NS_GODOT_3_ADVICE);
    } else if (format > FORMAT_MAX) {
        ns_reader_fail(in, start + 16, "its format is %u, and only those up to %d are read", format,
                       FORMAT_MAX);
    }
    main->type = read_string(parser);
    ns_read_skip(in, 8, "metadata");
    parser->flags = ns_read_uint(in, 4, "flags");
    const uint64_t uid = read_uid(in);
    main->uid = parser->flags & HAS_UIDS ? uid : 0;
    if (parser->flags & HAS_SCRIPT_CLASS) {
        read_string(parser);
    }
    ns_read_skip(in, RESERVED_BYTES, "reserved bytes");
}

bool ns_godot_peek_binary(NsArena *arena, const NsFile *file, NsGodotResource *main)
{
    NsError ignored;
    NsGodotStore store = {.arena = arena};
    Parser parser = {&store, .in = {.file = file, .error = &ignored}};
    read_header(&parser, false, main);
    return true;
}

static void read_tables(Parser *parser)
{
    NsReader *in = &parser->in;
    NS_AT_RECORD(in, "tables");
    parser->names = read_strings(parser);
    parser->external_count = ns_read_count(in, 4, 8, "external resources");
    parser->externals = allocate(parser, (size_t)parser->external_count, sizeof(NsGodotResource));
    for (int i = 0; i < parser->external_count && !in->failed; i++) {
        read_external(parser, &parser->externals[i]);
        parser->externals[i].uid = parser->flags & HAS_UIDS ? read_uid(in) : 0;
    }
    parser->internal_count = ns_read_count(in, 4, 12, "resources");
    if (parser->internal_count == 0) {
        ns_reader_fail(in, in->offset, "it holds no resource");
    }
    parser->internals = allocate(parser, (size_t)parser->internal_count, sizeof(NsGodotResource));
    for (int i = 0; i < parser->internal_count && !in->failed; i++) {
        read_string(parser);
        const uint64_t offset = read_u64(in, "offset");
        if (offset > in->file->size) {
            ns_reader_fail(in, in->offset - 8, "resource %d starts past the end (truncated?)", i);
        }
        parser->internals[i].place = (NsGodotPlace){in->file->path, "byte", offset};
    }
}

bool ns_godot_parse_binary(NsGodotStore *store, const NsFile *file, NsGodotDocument *document,
                           NsError *error)
{
    Parser parser = {store, .in = {.file = file, .error = error}};
    NsReader *in = &parser.in;
    *document = (NsGodotDocument){0};
    read_header(&parser, true, &document->main);
    read_tables(&parser);
    for (int i = 0; i < parser.internal_count && !in->failed; i++) {
        NsGodotResource *resource = &parser.internals[i];
        ns_reader_at_record(in, "resource", i);
        in->offset = resource->place.number;
        resource->type = read_string(&parser);
        resource->properties = read_items(&parser, NS_GODOT_DICTIONARY, true, 0);
        resource->uid = document->main.uid;
        document->main = *resource; /* the last is the file's own */
    }
    return !in->failed && (strcmp(document->main.type, "PackedScene") != 0 ||
                           ns_godot_unpack_scene(store, document, error));
}

/* What a Godot 4 file holds, whether it was saved as text or as binary. */
#ifndef NS_FORMATS_GODOT_DOCUMENT_H
#define NS_FORMATS_GODOT_DOCUMENT_H

#include "nav/base/file.h"
#include "nav/base/vec.h"

enum { NS_GODOT_NESTING_MAX = 64, NS_GODOT_MEMORY_MAX_MIB = 768 };

#define NS_GODOT_3_ADVICE "is from Godot 3 or earlier; open it in Godot 4 and save it again"

typedef enum NsGodotKind {
    NS_GODOT_NULL,
    NS_GODOT_NUMBER,  /* or a truth value */
    NS_GODOT_TEXT,    /* or a node's path */
    NS_GODOT_NUMBERS, /* a vector, a transform, or a packed array of numbers or vectors */
    NS_GODOT_BYTES,
    NS_GODOT_ARRAY,
    NS_GODOT_DICTIONARY, /* its items are keys and values in turn */
    NS_GODOT_RESOURCE,
} NsGodotKind;

/* Numbers need not be finite. */
typedef struct NsGodotValue {
    NsGodotKind kind;
    int count;
    union {
        double number;
        const char *text;
        const double *numbers;
        const uint8_t *bytes;
        const struct NsGodotValue *items;
        struct NsGodotResource *resource;
    };
} NsGodotValue;

typedef NS_LIST(NsGodotValue) NsGodotValueList;

typedef struct NsGodotPlace {
    const char *file, *unit; /* "line" or "byte" */
    size_t number;
} NsGodotPlace;

/* One that is in another file has a `path`, and no properties. */
typedef struct NsGodotResource {
    const char *type, *path;
    uint64_t uid; /* 0 for none */
    NsGodotValue properties;
    NsGodotPlace place;
    const struct NsGodotShape *shape; /* once it has been made */
    struct NsGodotFile *file;         /* once its path has been followed */
} NsGodotResource;

/* A node as a scene saves it. With neither a type nor an instance, it changes an existing node. */
typedef struct NsGodotSection {
    const char *name, *type;
    const char *parent; /* a path from the scene's root; NULL for the root */
    NsGodotResource *instance;
    NsGodotValue properties;
    NsGodotPlace place;
    const char *other_name; /* that some versions of Godot give a model's node; or NULL */
} NsGodotSection;

typedef NS_LIST(NsGodotSection) NsGodotSectionList;

typedef struct NsGodotDocument {
    NsGodotResource main; /* for a settings file, the keys of all its sections */
    const NsGodotSection *nodes;
    int node_count;
    bool lacks_transforms; /* its nodes' faces are right, but their own axes are not Godot's */
} NsGodotDocument;

/* Holds the documents of one project. */
typedef struct NsGodotStore {
    NsArena *arena;
    size_t used_bytes;
} NsGodotStore;

/* False once NS_GODOT_MEMORY_MAX_MIB is used up, and from then on. A small step of work counts as a
 * byte, so that the one limit also bounds time. */
bool ns_godot_use_memory(NsGodotStore *store, size_t bytes);

/* The start of a file is enough for these. They give the type and uid of its main resource, and are
 * false if it is no scene or resource. */
bool ns_godot_peek(NsArena *arena, const NsFile *file, NsGodotResource *main);
bool ns_godot_peek_text(NsArena *arena, const NsFile *file, NsGodotResource *main);
bool ns_godot_peek_binary(NsArena *arena, const NsFile *file, NsGodotResource *main);

/* A document borrows the file's path and bytes. The text parser also reads settings files. */
bool ns_godot_parse(NsGodotStore *store, const NsFile *file, NsGodotDocument *document,
                    NsError *error);
bool ns_godot_parse_text(NsGodotStore *store, const NsFile *file, NsGodotDocument *document,
                         NsError *error);
bool ns_godot_parse_binary(NsGodotStore *store, const NsFile *file, NsGodotDocument *document,
                           NsError *error);

/* Fills in the nodes of a binary scene, from the tables in its main resource. */
bool ns_godot_unpack_scene(NsGodotStore *store, NsGodotDocument *document, NsError *error);

/* The number that "uid://..." stands for, or 0. */
uint64_t ns_godot_uid(const char *text);

/* Moves the list's items into `arena`. */
NsGodotValue ns_godot_value_of(NsArena *arena, NsGodotKind kind, NsGodotValueList list);

static inline NsGodotValue ns_godot_text_value(const char *text)
{
    return (NsGodotValue){NS_GODOT_TEXT, .text = text};
}

/* Null if there is no such key. */
NsGodotValue ns_godot_get(NsGodotValue dictionary, const char *key);

/* Godot saves no property that has its default, and ignores one of the wrong type. So these give
 * `usual` or NULL for both. */
double ns_godot_number(NsGodotValue dictionary, const char *key, double usual);
const char *ns_godot_text(NsGodotValue dictionary, const char *key, const char *usual);
NsGodotResource *ns_godot_resource(NsGodotValue dictionary, const char *key);

/* A Vector2 has a z of 0. */
NsVec3 ns_godot_vector(NsGodotValue dictionary, const char *key, NsVec3 usual);

/* A packed array or a plain one, as NS_GODOT_NUMBERS. Anything else has none. */
NsGodotValue ns_godot_numbers(NsArena *arena, NsGodotValue value);

/* As Godot wraps it to 32 bits. 0 if it is out of all range. */
uint32_t ns_godot_bits(double number);

static inline NsVec3 ns_godot_point(const double *numbers)
{
    return ns_vec((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

#define NS_GODOT_WITHIN(error, place)                                                              \
    NS_FAIL_WITHIN(error, "%s: %s %zu", (place).file, (place).unit, (place).number)
#define NS_GODOT_FAIL(error, place, ...)                                                           \
    (ns_error_set(error, NS_FAULT_INPUT, __VA_ARGS__), NS_GODOT_WITHIN(error, place))

#endif

/* Reads and writes JSON. Each field that is read is checked. The first failure sticks, names the
 * file and the path to the value ("solids[3].min"), and makes later reads return their fallback. */
#ifndef NS_BASE_JSON_H
#define NS_BASE_JSON_H

#include <cjson/cJSON.h>
#include <stdio.h>

#include "nav/base/file.h"
#include "nav/base/frame.h"

typedef struct NsJson {
    const char *path;
    cJSON *root;
    NsError *error;
    bool failed;
    const NsFrame *frame; /* of its positions; NULL for the world's own */
} NsJson;

/* A NULL-terminated list of names, written in place. */
#define NS_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether the file starts as a JSON object does. */
bool ns_json_recognise(const NsFile *file);

/* Whether it ends in .json, in any case. */
bool ns_json_is_named(const char *path);

/* On success, release with ns_json_close, which returns whether every read succeeded. */
bool ns_json_open(NsJson *json, const NsFile *file, NsError *error);
bool ns_json_close(NsJson *json);

void ns_json_fail(NsJson *json, const cJSON *value, const char *format, ...) NS_PRINTF(3, 4);

/* Fails at `value` with the message that `cause` holds. */
void ns_json_fail_with(NsJson *json, const cJSON *value, const NsError *cause);

/* Whether `value` is an object with no key twice and, unless `keys` is NULL, only those keys. */
bool ns_json_object(NsJson *json, const cJSON *value, const char *const *keys);

/* NULL when absent, which is a failure for ns_json_require. */
const cJSON *ns_json_get(const cJSON *object, const char *key);
const cJSON *ns_json_require(NsJson *json, const cJSON *object, const char *key);

/* Each takes NULL for an absent value, and then gives the fallback, NULL or zero. */
const cJSON *ns_json_array(NsJson *json, const cJSON *value);
const char *ns_json_text(NsJson *json, const cJSON *value, const char *fallback);
bool ns_json_bool(NsJson *json, const cJSON *value, bool fallback);
float ns_json_number(NsJson *json, const cJSON *value, float low, float high, float fallback);
int ns_json_integer(NsJson *json, const cJSON *value, int low, int high, int fallback);
int ns_json_choice(NsJson *json, const cJSON *value, const char *const *names, int fallback);

/* These give a point, and a size or a velocity, in the world. */
NsVec3 ns_json_position(NsJson *json, const cJSON *value);
NsVec3 ns_json_offset(NsJson *json, const cJSON *value);

/* A point as it is written, for a map that is not yet known. */
NsVec3 ns_json_coordinates(NsJson *json, const cJSON *value);

cJSON *ns_json_append_object(cJSON *array);

void ns_json_move(cJSON *to, cJSON *from, const char *key);

/* Leaves the key out if `text` is NULL. */
void ns_json_add_text(cJSON *object, const char *key, const char *text);

/* Both delete `root`. Release the text with free. */
char *ns_json_print(cJSON *root);
void ns_json_write(cJSON *root, FILE *out);

/* Limits that are checked on the text, as a parsed value takes about a hundred bytes. */
enum { NS_JSON_KEYS_MAX = 10000, NS_JSON_OBJECTS_MAX = 2000000, NS_JSON_VALUES_MAX = 20000000 };

/* Of the string that opens at `at`; its last character, if it has none. */
const char *ns_json_closing_quote(const char *at);

/* The text need not be valid. */
bool ns_json_is_within_limits(const NsFile *file, NsError *error);

/* For people to read and edit: whatever fits on a line stays on one. */
void ns_json_lay_out(FILE *out, const cJSON *root);

#endif

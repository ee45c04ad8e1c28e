/* What the tests share: scratch files, the program, and matches set up from a few words. */
#ifndef NS_TESTS_SUPPORT_H
#define NS_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "sim/core/scene/profiles.h"
#include "sim/parts/bodies/walker.h"
#include "sim/parts/followers/master/state.h"
#include "sim/registry/parts.h"
#include "sim/study/study.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(test) cmocka_unit_test_setup(test, begin_test)
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, open_scratch, close_scratch);                         \
    }

/* The default game's first class and weapon: an Assault with a ZR68C. */
extern NsProfile assault;
#define AGENT (&assault.agent)

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
const char *unwrapped(const char *text);
/* In the text as it is, or unwrapped. */
void check_contains(const char *text, const char *part, const char *file, int line);

int open_scratch(void **state);
int close_scratch(void **state);
int begin_test(void **state);

/* Everything that these return lasts until the last test has run. */
const char *text_of(const char *format, ...) NS_PRINTF(1, 2);
const char *scratch(const char *name);
const char *write_bytes(const char *name, const void *bytes, size_t size);
const char *write_text(const char *name, const char *text);
const char *read_text(const char *path);

/* Single quotes in `json` become double ones. */
const char *write_json(const char *name, const char *json);

/* A whole number, for a longer run of a test. */
int from_environment(const char *name, int usual);

/* Skips the test, aloud, if there is no such file. */
const char *needed(const char *path);

/* The path of a real sample under data/source/, which is needed. */
const char *sample(const char *name);

/* The samples' expected.jsonl, as a list. The caller owns it. */
cJSON *sample_list(void);

double number_at(const cJSON *object, const char *key);
const char *text_at(const cJSON *object, const char *key);

/* The default game's profile. The caller owns it. */
cJSON *default_profile(void);

/* These load for the first class of the profile that suits the map. */
bool try_load(NsMap *map, const NsMapSource *source, NsError *error);
void load_source(NsMap *map, NsMapSource source);
void load_map(NsMap *map, const char *path);

/* The message that loading the file fails with. */
const char *map_error(const char *path);

typedef struct Run {
    int status;
    const char *out, *err;
} Run;

/* Runs the program that $NAVSWEEP names. */
#define navsweep(...) finish_program(start_program(NS_NAMES(__VA_ARGS__)))
int start_program(const char *const *arguments);
int start_other_program(const char *program, const char *const *arguments);
Run finish_program(int process);

/* The rows of a query, with | between columns and a newline after each. */
const char *query(const char *database, const char *sql);

/* A scenario that is ready to play, and perhaps one of its matches in progress. */
typedef struct Bed {
    NsScenario scenario;
    NsStudy study;
    NsRuleSet rules;
    NsMatch *match;
    NsPlay *play;
    NsMasterBot *master; /* bot 0's, once it has thought */
    NsEventList events;
} Bed;

void open_bed(Bed *bed, const char *path, const char *arms, const char *const *settings);
void open_bed_with(Bed *bed, const char *path, const NsOverrides *overrides);
void start_match(Bed *bed, int index);
bool step_match(Bed *bed);
void play_seconds(Bed *bed, double seconds);
void close_bed(Bed *bed);

double metric(const Bed *bed, const char *name);
int count_events(const Bed *bed, const char *kind);
const NsEvent *nth_event(const Bed *bed, const char *kind, int nth);
double seconds_of(int ticks);
uint64_t hash_number(uint64_t hash, double number);
uint64_t hash_event(uint64_t hash, const NsEvent *event);

#endif

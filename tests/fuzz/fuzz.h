/* A libFuzzer target for each parser. docs/architecture.md says how to run them.
 *
 * Besides memory faults, a target fails if a refusal does not name the file, if a map that loads
 * holds a number that is not finite, or if an import cannot be read back. Debian's libraries are
 * not built for coverage, so the fuzzer does not see inside them. */
#ifndef NS_TESTS_FUZZ_H
#define NS_TESTS_FUZZ_H

#include "nav/formats/format.h"
#include "sim/core/scene/profiles.h"

/* Gives the bytes to a parser. False, with `error` filled, if it refuses them. */
typedef bool FuzzRun(const NsFile *input, NsError *error);

/* A fault that no sanitizer sees. */
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition))
void fuzz_fail(const char *what) __attribute__((noreturn));

/* Puts a file beside the input, which is not on disk until it is saved. Returns the path, which
 * lasts until the next input. */
const char *fuzz_save(const char *name, const void *bytes, size_t size);
const char *fuzz_save_input(const NsFile *input);

/* maps.c: a format's own reader, with no bake or inference. */
bool fuzz_format(const NsFormat *format, const NsFile *input, NsError *error);
FuzzRun fuzz_godot_regions;

/* parts.c: the files that go with maps. */
FuzzRun fuzz_model, fuzz_vpk, fuzz_pk3, fuzz_ghost, fuzz_queries, fuzz_bake_cache, fuzz_baseline;

/* studies.c */
FuzzRun fuzz_scenario, fuzz_profile, fuzz_event_log, fuzz_trace;

/* play.c: from a file to the first seconds of a match. */
FuzzRun fuzz_play_map, fuzz_play_scenario;

#endif

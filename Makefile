# make        builds build/navsweep and libnavsweep; installs nothing
# make demo   installs missing packages, builds, runs the bundled sweep and writes results/demo.html
# make test   installs missing packages, builds, and runs the tests
# make test-manual  runs the commands of the README and the tutorials, and tries the package
# make test-kills  kills runs 200 times;  make test-slurm  runs a sweep on a Slurm of its own
# make test-gate  gates harmful, harmless and helpful changes on 20 seeds
# make test-fuzz  runs each fuzz target briefly, or for FUZZ_SECONDS; TARGETS picks some
# make test-sanitized  is make test under ASan and UBSan;  make test-soak  plays 10,000 matches so
# make test-threads  runs the threaded commands under TSan
# make test-bits  checks the golden digests under other compilers and processors
# make test-debian  runs make demo and make test on a fresh Debian 13, or RELEASE, kept in CHROOT
# make install  honours PREFIX and DESTDIR;  make deb  makes a Debian package in build/
# make bench  prints speed and memory
# make fidelity  compares the simulator with OpenArena, for MINUTES bot-minutes on each of MAPS
# make lint   checks format and runs the linters;  make format  fixes the format
# make docs   regenerates the settings reference and the scenario schema
# make golden  regenerates the golden reports and results/baseline.db

BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
MINUTES ?= 800
RELEASE ?= trixie
CHROOT ?= $(BUILD)/$(RELEASE)

# Results must not depend on whether the compiler fuses a multiply with an add.
EXACT := -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wconversion -Wshadow $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
MEMORY_CHECKS := address,undefined,float-cast-overflow
INCLUDES := -I. -I$(BUILD) -D_XOPEN_SOURCE=700
# One set of objects serves the program and the library. Hidden names are called directly in both.
SHAREABLE := -fPIC -fvisibility=hidden
COMMON := $(INCLUDES) $(EXACT) $(SHAREABLE) $(SANITIZERS) -pthread -MMD -MP
LIBRARIES := -lRecast -lDetourCrowd -lDetour -lcjson -lsqlite3 -lpopt -lcsv -larchive -lassimp -lzstd -lutf8proc -llzma -lmd -ldl -lm

SOURCES := $(sort $(shell find nav sim -name '*.c' -o -name '*.cpp'))
HEADERS := $(sort $(shell find nav sim -name '*.h'))
PROFILES := $(sort $(wildcard profiles/*.json))
PROBE := runners/openarena_probe.c
VIEWER := sim/report/viewer/page
VIEWER_SCRIPTS := $(patsubst %,$(VIEWER)/%.js,data shapes scenery actors incident camera solid_view plan_view \
	overlay pointers pane events links controls)
VIEWER_TEXTS := $(patsubst %,$(BUILD)/viewer.%.inc,html css js three)
THREE ?= /usr/share/javascript/three/three.min.js
THREE_COPYRIGHT ?= /usr/share/doc/libjs-three/copyright
TEST_PROGRAMS := $(sort $(shell find tests -name 'test_*.c'))
TEST_SOURCES := $(TEST_PROGRAMS) $(wildcard tests/support/*.c tests/support/*.cpp)
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)
object = $(patsubst %,$(BUILD)/obj/%.o,$(1))
CLI_OBJECTS := $(call object,$(filter sim/cli/%,$(SOURCES)))
LIBRARY_OBJECTS := $(call object,$(filter-out sim/cli/%,$(SOURCES)))
SUPPORT_OBJECTS := $(call object,$(filter tests/support/%,$(TEST_SOURCES)))
# The sanitizers cannot see into a browser, and other tests write the same pages and play the same gates.
UNSANITIZED := %/test_browser.c %/test_changes.c
TESTS := $(patsubst %.c,$(BUILD)/%,$(filter-out $(if $(SANITIZE),$(UNSANITIZED)),$(TEST_PROGRAMS)))
BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))
BENCH_SUPPORT := $(wildcard bench/support/*.c bench/support/*.cpp)
SHARED_LIBRARY := $(BUILD)/libnavsweep.so.0
EXAMPLE := examples/gate_mesh.c
PLUGIN_SOURCES := $(filter-out $(EXAMPLE),$(wildcard examples/*.c tests/plugins/*.c tests/plugins/*.cpp))
PLUGINS := $(patsubst %,$(BUILD)/%.so,$(basename $(PLUGIN_SOURCES)))
RELEASED_PLUGINS := $(patsubst %,$(BUILD)/0.2.0/%.so,tests/plugins/recheck examples/waypoints)
LINK = $(CXX) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -pthread -o $@ $^ $(LIBRARIES)

.PHONY: all plugins programs demo install deb bench fidelity lint format docs golden clean
.PHONY: test $(addprefix test-,manual gate kills sanitized soak fuzz threads slurm bits debian)
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/navsweep $(SHARED_LIBRARY)
plugins: $(PLUGINS)
programs: all plugins $(RELEASED_PLUGINS) $(BUILD)/$(EXAMPLE:.c=) $(TESTS) $(BENCHES)

$(BUILD)/navsweep: $(CLI_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK)

# The list of exports keeps out the C++ library's templates, which are never hidden.
$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(@F),--version-script=packaging/libnavsweep.map

$(BUILD)/$(EXAMPLE:.c=): $(EXAMPLE) $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	$(CC) -std=c17 $(CFLAGS) $(SANITIZERS) $(WARNINGS) -Wpedantic -Isim/include $^ -Wl,-rpath,'$$ORIGIN/..' -o $@

$(BENCHES): $(BUILD)/%: $(BUILD)/obj/%.c.o $(call object,$(BENCH_SUPPORT)) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.c.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -lcmocka

$(BUILD)/fuzzer: $(call object,$(FUZZ_SOURCES)) $(LIBRARY_OBJECTS)
	$(LINK) -fsanitize=fuzzer

# As users build them: with the public header alone, and with none of our symbols.
PLUGIN_FLAGS = $(EXACT) $(WARNINGS) -Wpedantic -shared -fPIC -fvisibility=hidden -Isim/include -Wl,-z,defs
$(BUILD)/%.so: %.c sim/include/navsweep/plugin.h Makefile
	@mkdir -p $(@D)
	$(CC) -std=c17 $(CFLAGS) $(PLUGIN_FLAGS) $< -o $@ -lm

$(BUILD)/0.2.0/%.so: %.c Makefile
	@mkdir -p $(@D)
	$(CC) -std=c17 $(CFLAGS) -Itests/data/include-0.2.0 $(PLUGIN_FLAGS) $< -o $@ -lm

$(BUILD)/%.so: %.cpp sim/include/navsweep/plugin.h Makefile
	@mkdir -p $(@D)
	$(CXX) -std=c++11 $(CXXFLAGS) $(PLUGIN_FLAGS) $< -o $@

# An unused function is a test that was left out of RUN_TESTS.
$(BUILD)/obj/tests/%.c.o: WARNINGS := -Wall -Wextra -Werror=unused-function
$(BUILD)/obj/%.c.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) -std=c17 $(CFLAGS) $(COMMON) $(WARNINGS) -c $< -o $@

$(BUILD)/obj/%.cpp.o: %.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(CXXFLAGS) $(COMMON) $(WARNINGS) -c $< -o $@

# Every run stores which sources made it.
$(BUILD)/build_hash.h: $(SOURCES) $(HEADERS) $(PROFILES) $(PROBE)
	@mkdir -p $(@D)
	@echo "#define NS_BUILD_HASH \"$$(cat $^ | sha256sum | cut -c1-16)\"" > $@
$(call object,sim/core/version.c): $(BUILD)/build_hash.h

$(BUILD)/profiles.inc: $(PROFILES)
	@mkdir -p $(@D)
	for file in $^; do echo "{\"$$(basename $$file .json)\","; sed 's/"/\\"/g; s/.*/"&"/' $$file; echo '},'; done > $@
$(call object,sim/core/scene/profiles.c): $(BUILD)/profiles.inc

# Every page carries three.js, and so must carry its notice.
$(BUILD)/three.notice: $(THREE_COPYRIGHT)
	@mkdir -p $(@D)
	{ echo three.js; sed -n '/^Files: \*$$/{n;p;}' $<; echo; sed -n '/^ Permission is hereby granted/,/^$$/s/^ \.\?//p' $<; } > $@
	grep -q '^Copyright' $@ && grep -q '^Permission' $@
$(BUILD)/three.js: $(BUILD)/three.notice $(THREE)
	{ echo '/*'; cat $<; echo '*/'; cat $(THREE); echo; } > $@

# One C string. The question marks are escaped, or two would start a trigraph.
$(BUILD)/viewer.html.inc: $(VIEWER)/viewer.html
$(BUILD)/viewer.css.inc: $(VIEWER)/viewer.css
$(BUILD)/viewer.js.inc: $(VIEWER_SCRIPTS)
$(BUILD)/viewer.three.inc: $(BUILD)/three.js
$(VIEWER_TEXTS):
	@mkdir -p $(@D)
	sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $^ > $@
$(call object,sim/report/viewer/html.c): $(VIEWER_TEXTS)

# The probe is loaded into the game's server, so it takes none of our flags. We carry its bytes.
$(BUILD)/openarena_probe.inc: $(PROBE) Makefile
	@mkdir -p $(@D)
	$(CC) -std=c17 -O2 $(INCLUDES) $(WARNINGS) -shared -fPIC -s $< -o $(@:.inc=.so) -ldl
	od -An -v -tu1 $(@:.inc=.so) | sed 's/[0-9][0-9]*/&,/g' > $@
$(call object,sim/study/game/openarena.c): $(BUILD)/openarena_probe.inc

demo:
	@scripts/install-packages.sh build
	@$(MAKE) -s -j$(JOBS) all
	@mkdir -p results
	$(BUILD)/navsweep run scenarios/demo.json -o results/demo.db --force
	$(BUILD)/navsweep report results/demo.db -o results/demo.html
	@echo "Open results/demo.html for the plots and the hot spots."

install: all
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" packaging/install.sh $(BUILD)/navsweep $(SHARED_LIBRARY)

deb:
	@scripts/install-packages.sh build deb
	@$(MAKE) -s -j$(JOBS) all
	@packaging/deb.sh $(BUILD)/navsweep $(SHARED_LIBRARY) $(BUILD)

test:
	@scripts/install-packages.sh build test
	@$(MAKE) -s -j$(JOBS) programs
	@mkdir -p $(BUILD)/seeds
	@NAVSWEEP=$(BUILD)/navsweep NAVSWEEP_SEEDS=$(BUILD)/seeds scripts/run-tests.sh $(TESTS)

test-manual: $(BUILD)/tests/manual.sh $(BUILD)/tests/package.sh
	@scripts/install-packages.sh build deb manual
	@$(MAKE) -s -j$(JOBS) all
	@scripts/run-tests.sh $^

# Copied, as each test's log is written beside it.
$(BUILD)/tests/%.sh: tests/%.sh
	@install -D $< $@

test-kills:
	@KILLS=200 $(MAKE) -s test TESTS=$(BUILD)/tests/sim/study/test_kills

test-gate:
	@SEEDS=20 $(MAKE) -s test TESTS=$(BUILD)/tests/sim/report/test_changes

test-sanitized:
	@$(MAKE) -s test BUILD=$(BUILD)/sanitized SANITIZE=$(MEMORY_CHECKS)

test-soak:
	@MATCHES=10000 $(MAKE) -s test-sanitized TESTS=$(BUILD)/sanitized/tests/sim/core/test_soak

# The seeds are the files that the tests write.
test-fuzz:
	@scripts/install-packages.sh build fuzz
	@[ -d $(BUILD)/seeds ] || $(MAKE) -s test
	@$(MAKE) -s -j$(JOBS) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ \
		SANITIZE=$(MEMORY_CHECKS) CFLAGS='-O2 -gline-tables-only -fsanitize=fuzzer-no-link'
	@scripts/fuzz.sh $(BUILD)/fuzz/fuzzer $(BUILD)/seeds $(TARGETS)

test-threads: $(BUILD)/tests/threads.sh
	@scripts/install-packages.sh build threads
	@$(MAKE) -s -j$(JOBS) all plugins BUILD=$(BUILD)/threads SANITIZE=thread
	@NAVSWEEP=$(BUILD)/threads/navsweep scripts/run-tests.sh $^

test-slurm:
	@scripts/install-packages.sh build slurm
	@$(MAKE) -s -j$(JOBS) all
	@NAVSWEEP=$(BUILD)/navsweep tests/slurm.sh

test-bits:
	@scripts/install-packages.sh build test bits
	@scripts/same-bits.sh

test-debian:
	@scripts/install-packages.sh chroot
	@JOBS=$(JOBS) tests/debian.sh $(RELEASE) $(CHROOT)

# The last release, which `make bench` plays beside this build. It needs git's history.
RELEASED := 485503e
RELEASED_PROGRAM := $(BUILD)/$(RELEASED)/build/navsweep
$(RELEASED_PROGRAM):
	@mkdir -p $(BUILD)/$(RELEASED)
	git archive $(RELEASED) | tar -x -C $(BUILD)/$(RELEASED)
	$(MAKE) -C $(BUILD)/$(RELEASED) BUILD=build build/navsweep

bench:
	@$(MAKE) -s -j$(JOBS) all $(BENCHES) $(PLUGINS) $(RELEASED_PROGRAM)
	@bench/verdict.py $(BUILD)/navsweep $(RELEASED_PROGRAM)
	@$(BUILD)/bench/peer
	@$(BUILD)/bench/server $(BUILD)/bench.db
	@NAVSWEEP_NO_CACHE=1 $(BUILD)/bench/modes
	@$(BUILD)/bench/sweeps $(BUILD)/navsweep $(BUILD)
	@$(BUILD)/bench/commands $(BUILD)/navsweep $(BUILD)/bench.db
	@$(BUILD)/bench/crowd $(BUILD)/bench.mesh
	@$(BUILD)/bench/grid
	@$(BUILD)/bench/hunt $(BUILD)/bench.db
	@$(BUILD)/bench/plugin $(BUILD)/tests/plugins/recheck.so
	@bench/large_level.py $(BUILD)/navsweep
	@bench/limits.py $(BUILD)/navsweep

# The game's results are kept until something changes that plays or judges its matches.
JUDGES := $(PROBE) sim/study/game/openarena.c sim/study/import/positions.c sim/core/referee.c sim/core/progress.c
GAME_RESULTS = $(BUILD)/fidelity/game-$(shell cat $(JUDGES) | sha256sum | cut -c1-8)
STEPS := $(filter $(BUILD)/bench/steps,$(BENCHES))

fidelity:
	@scripts/install-packages.sh build openarena
	@$(MAKE) -s -j$(JOBS) $(BUILD)/bench/fidelity $(STEPS)
	@mkdir -p $(GAME_RESULTS) $(BUILD)/fidelity/simulator
	@$(BUILD)/bench/fidelity $(GAME_RESULTS) $(BUILD)/fidelity/simulator $(MINUTES) \
		"$(if $(STEPS),$$($(STEPS) | tail -n 1))" $(MAPS)

LINTED := $(SOURCES) $(PROBE) $(TEST_SOURCES) $(FUZZ_SOURCES) tests/in_locale.cpp $(EXAMPLE) $(PLUGIN_SOURCES) $(wildcard bench/*.c) $(BENCH_SUPPORT)
FORMATTED := $(LINTED) $(HEADERS) $(wildcard tests/*/*.h bench/support/*.h)

lint: $(BUILD)/build_hash.h $(BUILD)/openarena_probe.inc $(BUILD)/profiles.inc $(VIEWER_TEXTS)
	@clang-format --dry-run --Werror $(FORMATTED)
	scripts/check-layers.sh
	scripts/check-includes.sh
	shellcheck scripts/*.sh tests/*.sh tests/support/*.sh examples/*.sh packaging/*.sh packaging/*.bash .ci/run
	flake8 scripts bench tests
	mypy --strict --cache-dir $(BUILD)/mypy scripts bench
	NODE_PATH=/usr/share/nodejs eslint --format unix $(VIEWER)
	tsc --project $(VIEWER)
	@printf '%s\n' $(filter %.c,$(LINTED)) | \
		xargs -P $(JOBS) -I{} clang-tidy --quiet {} -- -std=c17 -fno-caret-diagnostics $(INCLUDES) -Isim/include
	@printf '%s\n' $(filter %.cpp,$(LINTED)) | \
		xargs -P $(JOBS) -I{} clang-tidy --quiet {} -- -std=c++17 -fno-caret-diagnostics $(INCLUDES) -Isim/include

format:
	clang-format -i $(FORMATTED)

docs: all
	$(BUILD)/navsweep list --format md > docs/reference.md
	$(BUILD)/navsweep schema > scenarios/scenario.schema.json

golden: all plugins $(BUILD)/tests/sim/cli/test_golden_reports
	rm -f tests/data/golden/*
	NAVSWEEP=$(BUILD)/navsweep UPDATE_GOLDEN=1 $(BUILD)/tests/sim/cli/test_golden_reports

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(call object,$(LINTED)))

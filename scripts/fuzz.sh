#!/bin/bash
# Usage: [FUZZ_SECONDS=N] scripts/fuzz.sh FUZZER SEEDS [TARGET...]
# Runs each target for that long, or else for a short seeded pass. Corpora, logs and findings are
# kept in kept/, beside FUZZER.
set -u

fuzz_one() {
    local target=$1 kept scratch
    kept=$(dirname "$FUZZER")/kept/$target
    scratch=$(mktemp -d)
    local corpus=$scratch/corpus length=(-seed=1 -runs=6000)
    if [ -n "${FUZZ_SECONDS:-}" ]; then
        corpus=$kept/corpus length=(-max_total_time="$FUZZ_SECONDS")
    elif [[ $target = play-* ]]; then
        # A changed map may take any time to bake.
        length=(-runs=0)
    fi
    mkdir -p "$kept" "$corpus"
    # The time limit is there to tell a hang, not to judge speed.
    if "$FUZZER" --target="$target" --scratch="$scratch" -artifact_prefix="$kept/" -max_len=32768 \
        -timeout=120 -malloc_limit_mb=512 "${length[@]}" \
        "$corpus" "$SEEDS" tests/fuzz/findings maps scenarios profiles >"$kept/log" 2>&1; then
        echo "ok - $target: $(awk '$2 == "DONE" { print substr($1, 2), "inputs,", $4, "edges" }' "$kept/log")"
    else
        grep -vE '^(#[0-9]+\s|INFO:)' "$kept/log" | cut -c1-200 | tail -n 60 | sed 's/^/# /'
        echo "not ok - $target"
    fi
    rm -rf "$scratch"
}

export FUZZER=$1 SEEDS=$2
export -f fuzz_one
shift 2

# The slowest are last in the list, so they start first.
# shellcheck disable=SC2016 # The inner shell expands it.
if [ $# -gt 0 ]; then printf '%s\n' "$@"; else "$FUZZER" | tac; fi |
    xargs -r -P "$(nproc)" -n 1 bash -c 'fuzz_one "$1"' bash | awk '
    { print; fflush() }
    /^ok / { passed++ }
    /^not ok / { failed++ }
    END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }'

#!/bin/sh
# Runs the given test programs, one a core, and prints their results and the totals.
set -u

# shellcheck disable=SC2016 # The inner shell expands these.
printf '%s\n' "$@" | CMOCKA_MESSAGE_OUTPUT=tap xargs -P "$(nproc)" -I{} sh -c '
    "$1" >"$1.log" 2>&1 || grep -v SKIP "$1.log" | grep -q "^not ok" ||
        echo "not ok - $1 crashed, or a sanitizer objected" >>"$1.log"' sh {}

for program in "$@"; do
    echo "== ${program##*/}"
    cat "$program.log"
done | awk '
    /^(not )?ok .*# SKIP/ { skipped++; sub(/^.*# SKIP/, "skipped"); print; next }
    /^ok / { passed++ }
    /^not ok / { failed++ }
    !/^1\.\.|^# (not )?ok - / { print }
    END {
        printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
        exit failed > 0 || passed == 0
    }'

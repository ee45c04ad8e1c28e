#!/bin/bash
# Runs each page's `sh` blocks in order, and looks for the lines of its `text` blocks in the output.
set -uo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache

blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/$2" | grep -v '^```'
}

follow() {
    local page=$1
    shift
    cd "$(mktemp -d -p "$work")" || return
    ln -s "${@/#/$root/}" .
    # `make test` is a stage of its own.
    blocks sh "$page" | grep -v '^make test' >commands.sh
    bash -e commands.sh >output.txt 2>&1 || {
        tail -n 5 output.txt | sed 's/^/# /'
        return 1
    }
    blocks text "$page" | grep . >quoted.txt && ! grep -vxFf output.txt quoted.txt | sed 's/^/# not printed: /' | grep .
}

check() {
    if (follow "$@"); then echo "ok - $1"; else echo "not ok - $1"; fi
}

check README.md Makefile build maps nav profiles scenarios scripts sim tests examples
PATH=$root/build:$PATH
for page in follower-change mesh-edit ci; do
    check "docs/$page.md" maps
done

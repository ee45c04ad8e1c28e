#!/bin/bash
# Follows each page of the manual, or those named, in a fresh copy of the checkout, and checks its links.
#
# A page's `sh` blocks run in order, in one shell. Each line of a `text` block must be one that they
# print. A block that is opened with a language and a name, as in "```c rule.c", is saved as that file.
set -uo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache PATH=$root/build:$PATH
export GIT_AUTHOR_NAME=manual GIT_AUTHOR_EMAIL=manual@example.invalid
export GIT_COMMITTER_NAME=manual GIT_COMMITTER_EMAIL=manual@example.invalid
ln -s "$root/../shared" "$work/shared"

# A section whose commands name one of these is skipped without it, as is one that uses its variables.
absent=
for path in /usr/lib/openarena-server /usr/share/games/openarena ../shared/data; do
    [ -e $path ] || absent+=" $path"
done

# Writes commands.sh, quoted.txt, skipped.txt and the page's own files.
take_apart() {
    awk -v absent="$absent" '
        function lacks(text, need) {
            for (need in needs) if (index(text, needs[need])) return 1
            return 0
        }
        function close_block(rest) {
            if (kind == "sh" && (skips = skips || lacks(block))) {
                printf "%s", block >"skipped.txt"
                for (rest = block; match(rest, /(^|\n)[a-z_]+=/); rest = substr(rest, RSTART + RLENGTH)) {
                    need = substr(rest, RSTART, RLENGTH)
                    gsub(/[\n=]/, "", need)
                    needs[need] = "$" need
                }
            } else if (kind == "sh") printf "%s", block >"commands.sh"
            else if (kind == "text" && !skips) printf "%s", block >"quoted.txt"
            else if (file != "") printf "%s", block >file
        }
        BEGIN { split(absent, needs) }
        /^ *```/ {
            if (is_open) close_block()
            is_open = !is_open
            sub(/^ *```/, "")
            kind = $1; file = $2; block = ""
            next
        }
        !is_open { if (/^#/) skips = 0; next }
        kind != "sh" && kind != "text" && /^(\$ )?(navsweep|make) / {
            print "# line " NR " is a command outside an sh block"
            status = 1
        }
        # CI runs these as stages of their own.
        !(kind == "sh" && /^make (test|lint|fidelity)/) { block = block $0 "\n" }
        END { exit status }' "$root/$1"
}

follow() {
    cd "$(mktemp -d -p "$work")" || return
    touch commands.sh quoted.txt
    take_apart "$1" || return
    [ ! -e skipped.txt ] || echo "ok # SKIP part of $1, which needs one of$absent"
    cp -a "$root"/{Makefile,*.md,LICENSE,bench,docs,examples,maps,nav,packaging,profiles,runners,scenarios,scripts,sim,tests} .
    mkdir build home
    # Packages are left out, as tests/package.sh may be making one.
    find "$root/build/" -mindepth 1 -maxdepth 1 ! -name '*.deb' -exec ln -s -t build {} +
    HOME=$PWD/home bash -eo pipefail commands.sh </dev/null >output.txt 2>&1
    local status=$?
    [ -z "${OUTPUTS-}" ] || cp output.txt "$OUTPUTS/${1##*/}.txt"
    [ $status -eq 0 ] || tail -n 5 output.txt | sed 's/^/# /'
    [ $status -eq 0 ] && ! grep . quoted.txt | grep -vxFf output.txt | sed 's/^/# not printed: /' | grep .
}

prose() {
    awk '/^ *```/ { is_open = !is_open; next } !is_open' "$1"
}

# As GitHub makes them from the headings.
anchors() {
    prose "$1" | sed -n 's/^#\+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-' |
        awk '{ print seen[$0] ? $0 "-" seen[$0] : $0; seen[$0]++ }'
}

links_resolve() {
    local link file status=0
    while read -r link; do
        file=${link%%#*}
        file=$(dirname "$1")/${file:-${1##*/}}
        if [ ! -e "$file" ] || { [[ $link == *#* ]] && ! grep -qxFe "${link#*#}" <(anchors "$file"); }; then
            echo "# leads nowhere: $link"
            status=1
        fi
    done < <(prose "$1" | grep -o '\]([^)]*)' | sed 's/^](//; s/)$//' | grep -v '^https\?:')
    return $status
}

check() {
    if ("$2" "$3"); then echo "ok - $3: $1"; else echo "not ok - $3: $1"; fi
}

[ $# -gt 0 ] || set -- ./*.md docs/*.md
for page in "$@"; do
    check links links_resolve "$page"
    if grep -q '^ *```' "$page"; then check commands follow "$page"; fi
done

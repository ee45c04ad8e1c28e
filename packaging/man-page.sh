#!/bin/bash
# Prints the man page, which is made of the program's own help so that the two cannot differ.
# Usage: packaging/man-page.sh NAVSWEEP PREFIX
set -euo pipefail
program=$1
# shellcheck source=packaging/completion.bash disable=SC1091
. "$(dirname "$0")/completion.bash"

as_typed() {
    echo .nf
    sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/'
    echo .fi
}

describe() {
    echo ".SS $*"
    "$program" "$@" --help | as_typed
}

cat <<END
.TH NAVSWEEP 1 "" "navsweep $("$program" --version | cut -d' ' -f2)"
.SH NAME
navsweep \\- tell whether a change makes game bots get stuck less often
.SH DESCRIPTION
END
"$program" --help | as_typed
echo .SH COMMANDS
for command in $(_navsweep_commands "$program"); do
    if [ "$command" = map ]; then
        for part in $(_navsweep_map_commands "$program"); do
            describe map "$part"
        done
    else
        describe "$command"
    fi
done
cat <<'END'
.SH EXIT STATUS
0 for success, 1 for a failed gate or check, 2 for bad usage or input, 3 for a system failure,
and 130 for an interrupted run.
.SH ENVIRONMENT
.TP
.B XDG_CACHE_HOME
Baked meshes are kept in navsweep/ there, or else in ~/.cache/navsweep/.
.TP
.B NAVSWEEP_NO_CACHE
If set, every mesh is baked afresh.
.TP
.B NAVSWEEP_OPENARENA_ROOT
A folder into which Debian's OpenArena packages were unpacked, if they are not installed.
.TP
.B TMPDIR
Where runners write their logs. See real-games.md in the manual for what each runner is told.
.SH FILES
END
printf '%s\n    %s\n' "$2/share/navsweep/" "Maps, scenarios, profiles, plug-ins and a runner to start from." \
    "$2/share/doc/navsweep/" "The manual." | as_typed

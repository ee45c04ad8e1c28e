#!/bin/bash
# Fails if a folder reaches for something that docs/architecture.md keeps from it.
# Usage: scripts/check-includes.sh [TREE]
set -uo pipefail
cd "${1:-$(dirname "$0")/..}" || exit 2
failed=0

# forbid WHY PATTERN FILE_OR_FOLDER...
forbid() {
    local why=$1 pattern=$2
    shift 2
    grep -rnP --include='*.[ch]' --include='*.cpp' "$pattern" "$@" | sed "s|\$|  <- $why|"
    [ "${PIPESTATUS[0]}" -eq 1 ] || failed=1
}

folders_but() {
    find nav sim -mindepth 1 -maxdepth 1 -type d | grep -vxE "$1"
}

mapfile -t not_cli < <(folders_but sim/cli)
mapfile -t not_store < <(folders_but sim/store)
mapfile -t not_recast < <(folders_but nav/recast)
in_a_match=(sim/{body,stage,match,follow,mode})

forbid "nav/ knows nothing of sim/" '#include "sim/' nav
forbid "base/ stands alone" '#include "(?!nav/base/)' nav/base
forbid "statistics are pure functions" '#include "(?!nav/base/|sim/stats/)' sim/stats
forbid "reports see results, not matches" '#include "sim/(match|body|follow|mode|stage)/' sim/{report,spots}
forbid "a match knows nothing of its results" '#include "sim/(sweep|store|stats|report|spots)/' "${in_a_match[@]}"
forbid "no follower sees the referee" '#include "sim/match/(referee|match)\.h' sim/follow
forbid "the public header stands alone" '#include "' sim/include
forbid "only cli/ uses cli/" '#include ("sim/cli/|<popt)' "${not_cli[@]}"
forbid "only cli/ prints or exits" '\bstd(out|err)\b|^ *(printf|puts|exit)\(' "${not_cli[@]}"
forbid "only store/ speaks SQL" '\bsqlite3' "${not_store[@]}"
forbid "only recast/ uses that library" '#include <recastnavigation/' "${not_recast[@]}"
forbid "the product needs no test or script" '#include "(tests|scripts)/' nav sim
exit $failed

# Bash completion for navsweep. The words come from the program's help; anything else is a file.
# shellcheck shell=bash
_navsweep_commands() {
    "$1" --help | awk '/^  [a-z]/ { print $1 }'
}

_navsweep_map_commands() {
    "$1" map --help | awk 'NR == 1 { gsub(/\|/, " ", $4); print $4 }'
}

_navsweep() {
    local program=${1/#\~/$HOME} typed=$2 command=("${COMP_WORDS[1]}") words=
    if [ "$COMP_CWORD" -eq 1 ]; then
        words="--help --version $(_navsweep_commands "$program")"
    elif [ "${command[0]}" = map ] && [ "$COMP_CWORD" -eq 2 ]; then
        words=$(_navsweep_map_commands "$program")
    elif [ "${COMP_WORDS[COMP_CWORD - 1]}" = --mode ]; then
        words=$("$program" list | awk '/^[A-Z]/ { part = $0 } part == "Modes" && /^  [a-z]/ { print $1 }')
    elif [[ $typed == -* ]]; then
        [ "${command[0]}" != map ] || command+=("${COMP_WORDS[2]}")
        words=$("$program" "${command[@]}" --help 2>/dev/null | sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p')" --help"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _navsweep navsweep

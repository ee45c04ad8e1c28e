#!/bin/bash
# Installs into scratch folders, and uses the result away from the checkout.
# shellcheck disable=SC2317 # The tests are called by name.
set -uo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache
prefix="$work/é x"
navsweep=$prefix/bin/navsweep
SKIPPED=77

install_puts_everything_under_destdir() {
    make -s -C "$root" install PREFIX="$prefix" DESTDIR="$work/stage"
    [ ! -e "$prefix" ]
    mv "$work/stage$prefix" "$prefix"
    [ -z "$(find "$work/stage" -type f)" ]
    [ -z "$(find "$prefix" ! -perm -o=r)" ]
    grep -q 'MIT License' "$prefix/share/doc/navsweep/LICENSE"
    grep -q 'three.js authors' "$prefix/share/doc/navsweep/LICENSE.three.js"
}

a_plugin_builds_with_the_flags_of_pkg_config() {
    PKG_CONFIG_PATH=$prefix/share/pkgconfig pkgconf --cflags navsweep |
        xargs cc -shared "$prefix/share/navsweep/examples/sidestep.c" -o sidestep.so -lm
    "$navsweep" run "$prefix/share/navsweep/maps/door-leaf.json" --plugin sidestep.so \
        --set mode=trips --set bots=2 --set seconds=5 | grep 'sidestep against master'
}

# Usage: link_with_library COMPILER ARGUMENT...
link_with_library() {
    PKG_CONFIG_PATH=$prefix/share/pkgconfig pkgconf --cflags --libs navsweep | xargs "$@"
}

the_example_gates_a_mesh_with_the_installed_library() {
    link_with_library cc "$prefix/share/navsweep/examples/gate_mesh.c" -o gate_mesh
    local map=$prefix/share/navsweep/maps/large-crate.json
    sed 's/, "in_mesh": false//' "$map" >with-crate.json
    "$navsweep" map bake "$map" -o old.bin
    "$navsweep" map bake with-crate.json -o new.bin
    ./gate_mesh "$map" old.bin new.bin a.db mode=trips bots=1 seconds=30 | grep 'Gate: pass'
}

a_cpp_program_with_a_decimal_comma_gets_the_commands_report() {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
    link_with_library c++ -std=c++11 -Wall -Wpedantic -Werror "$root/tests/in_locale.cpp" -o in_locale
    local scenario=$prefix/share/navsweep/scenarios/door-leaf.json
    LOCPATH=$PWD LC_ALL=de_DE.UTF-8 ./in_locale "$scenario" a.db sweep.repeats=4 seconds=20.5 >library.txt
    (echo 0,5 && "$navsweep" run "$scenario" --repeats 4 --set seconds=20.5 --format json) | cmp - library.txt
}

the_man_page_is_sound_and_every_command_has_an_example() {
    groff -K utf8 -man -ww -Tutf8 -P-cbou "$prefix/share/man/man1/navsweep.1" >page.txt 2>warnings.txt
    [ ! -s warnings.txt ]
    grep -e --until-decided page.txt
    grep -e --bots=N page.txt
    sed -n 's/^\.SS //p' "$prefix/share/man/man1/navsweep.1" >commands.txt
    grep -x 'map bake' commands.txt
    while read -ra command; do
        "$navsweep" "${command[@]}" --help | sed -n '/Example/,$p' | grep "navsweep ${command[*]}"
    done <commands.txt
}

a_decimal_comma_locale_changes_no_figure() {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
    local german=(env LOCPATH="$PWD" LC_ALL=de_DE.UTF-8)
    [ "$("${german[@]}" locale decimal_point)" = , ]
    local run=("$navsweep" run "$prefix/share/navsweep/scenarios/door-leaf.json" --repeats 4 --set seconds=20.5 --format csv)
    "${run[@]}" >plain.csv
    "${german[@]}" "${run[@]}" | cmp - plain.csv
}

a_pipe_gets_plain_text_and_may_close_early() {
    "$navsweep" run "$prefix/share/navsweep/scenarios/door-leaf.json" --repeats 4 -o a.db >out.txt 2>&1
    [ -z "$(tr -cd '\033\r' <out.txt)" ]
    ("$navsweep" replay a.db --match 1 --format jsonl 2>err.txt || true) | head -n 1 | grep '^{'
    [ ! -s err.txt ]
}

completes() {
    local expected=$1
    COMP_WORDS=("$navsweep" "${@:2}") COMP_CWORD=$(($# - 1))
    _navsweep "$navsweep" "${!#}"
    [ "${COMPREPLY[*]}" = "$expected" ]
}

bash_completes_commands_and_options() {
    # shellcheck source=packaging/completion.bash disable=SC1091
    . "$prefix/share/bash-completion/completions/navsweep"
    completes "report repair replay" rep
    completes "plot path" map p
    completes --radius tune x --ra
    completes --until-decided run x --un
    completes --baseline map check x --bas
    completes --bots hunt x --bo
    completes "trips tdm" run x --mode t
    completes --full report x --fu
    completes "" run ma
}

the_demo_runs_from_the_package() {
    local package
    package=$(make -s -C "$root" deb)
    dpkg-deb -f "$root/$package" Depends | grep libsqlite3
    dpkg-deb -x "$root/$package" .
    cc usr/share/navsweep/examples/gate_mesh.c -Iusr/include -Lusr/lib -lnavsweep -o gate_mesh
    usr/bin/navsweep run usr/share/navsweep/scenarios/demo.json --set seconds=5 | grep '40 pairs'
    [ -x usr/share/navsweep/examples/source-runner.sh ]
    usr/bin/navsweep report results/demo.db -o demo.html
    grep -q '<svg' demo.html
}

openarena_plays_from_the_installed_program() {
    local maps=/usr/lib/openarena-server/baseoa/pak1-maps.pk3
    [ -e $maps ] || exit $SKIPPED
    PATH=/nowhere "$navsweep" run $maps:oa_dm1 --runner openarena --set bots=2 --set seconds=10 \
        --set sweep.spawns=1 --repeats 1 | grep 'played by openarena'
}

for test in install_puts_everything_under_destdir a_plugin_builds_with_the_flags_of_pkg_config \
    the_example_gates_a_mesh_with_the_installed_library a_cpp_program_with_a_decimal_comma_gets_the_commands_report \
    the_man_page_is_sound_and_every_command_has_an_example bash_completes_commands_and_options \
    a_decimal_comma_locale_changes_no_figure a_pipe_gets_plain_text_and_may_close_early \
    the_demo_runs_from_the_package openarena_plays_from_the_installed_program; do
    # Not the condition of an `if`, which would turn -e off.
    (
        cd "$(mktemp -d -p "$work")" || exit
        set -ex
        $test
    ) >"$work/log" 2>&1
    status=$?
    [ $status -ne $SKIPPED ] || { echo "ok # SKIP $test, as the game is absent" && continue; }
    [ $status -eq 0 ] || tail -n 5 "$work/log" | sed 's/^/# /'
    [ $status -eq 0 ] && echo "ok - $test" || echo "not ok - $test"
done

#!/bin/bash
# Builds the golden-digest test in each named way, or in all, and runs it.
# Usage: scripts/same-bits.sh [gcc-O0|gcc-O3|clang-O0|clang-O3|portable|no-avx2|aarch64]...
set -euo pipefail
cd "$(dirname "$0")/.."

# Unpacked into a folder of our own, so that the system gets no second architecture.
fetch_arm_libraries() {
    local root=$1
    [ ! -e "$root/done" ] || return 0
    mkdir -p "$root/apt/lists/partial" "$root/apt/archives/partial"
    touch "$root/apt/status"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64
        -o Dir::State="$root/apt" -o Dir::State::status="$root/apt/status" -o Dir::Cache="$root/apt"
        -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1)
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends librecast-dev libcjson-dev \
        libsqlite3-dev libpopt-dev libcsv-dev libarchive-dev liblzma-dev libmd-dev libcmocka-dev libpcg-cpp-dev \
        libassimp-dev libzstd-dev libutf8proc-dev
    for package in "$root"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    find "$root" -type l -lname '/*' -exec sh -c 'ln -sfn "$1$(readlink "$2")" "$2"' sh "$root" {} \;
    touch "$root/done"
}

check() {
    local way=$1 flags=() runner=()
    case $way in
    gcc-O[03]) flags=(CC=gcc CXX=g++ CFLAGS="${way#gcc}") ;;
    clang-O[03]) flags=(CC=clang CXX=clang++ CFLAGS="${way#clang}") ;;
    portable) flags=(CFLAGS="-O2 -DNS_PORTABLE") ;;
    no-avx2) runner=(qemu-x86_64 -cpu Nehalem) ;;
    aarch64)
        local root=$PWD/build/arm64
        local folders=$root/usr/lib/aarch64-linux-gnu:$root/lib/aarch64-linux-gnu
        fetch_arm_libraries "$root"
        flags=(CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ CFLAGS="-O2 -idirafter $root/usr/include"
            LDFLAGS="-L${folders/:/ -L} --sysroot=$root -Wl,-rpath-link,$folders")
        runner=(qemu-aarch64 -L "$root" -E LD_LIBRARY_PATH="$folders")
        ;;
    *)
        echo "$0: unknown way: $way" >&2
        exit 2
        ;;
    esac
    local program=build/$way/tests/sim/core/test_golden
    make -s -j"$(nproc)" BUILD="build/$way" "${flags[@]}" "$program" &&
        CMOCKA_MESSAGE_OUTPUT=tap "${runner[@]}" "$program" | grep '^# row\|^not ok' >&2
    [ "${PIPESTATUS[*]}" = "0 1" ]
}

[ $# -gt 0 ] || set -- gcc-O0 gcc-O3 clang-O0 clang-O3 portable no-avx2 aarch64
failed=0
for way in "$@"; do
    if check "$way"; then echo "ok - $way"; else echo "not ok - $way" && failed=$((failed + 1)); fi
done
echo "$(($# - failed)) passed, $failed failed"
[ "$failed" -eq 0 ]

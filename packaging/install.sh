#!/bin/bash
# Copies the program, the library and all that goes with them to $DESTDIR$PREFIX.
# Usage: PREFIX=/usr/local [DESTDIR=FOLDER] packaging/install.sh NAVSWEEP LIBRARY
set -euo pipefail
program=$(realpath "$1")
library=$(realpath "$2")
root=$(realpath -m "${DESTDIR:-}$PREFIX/")
cd "$(dirname "$0")/.."
umask 022

put() {
    install -D -m 644 /dev/stdin "$root/$1"
}

put_all() {
    local folder=$root/$1
    shift
    mkdir -p "$folder"
    cp -R --no-preserve=mode "$@" "$folder"
}

install -D "$program" "$root/bin/navsweep"
put "lib/${library##*/}" <"$library"
ln -sf "${library##*/}" "$root/lib/libnavsweep.so"
put_all include sim/include/navsweep
put share/bash-completion/completions/navsweep <packaging/completion.bash
packaging/man-page.sh "$program" "$PREFIX" | put share/man/man1/navsweep.1
put_all share/navsweep maps scenarios profiles examples
chmod +x "$root"/share/navsweep/examples/*.sh
put_all share/doc/navsweep README.md CHANGELOG.md LICENSE docs
# The program carries three.js. The build leaves its notice beside it.
put share/doc/navsweep/LICENSE.three.js <"${program%/*}/three.notice"
install -D -t "$root/share/navsweep/scripts" scripts/slurm-sweep.sh

put share/pkgconfig/navsweep.pc <<END
prefix=${PREFIX// /\\ }
includedir=\${prefix}/include
libdir=\${prefix}/lib
pkgdatadir=\${prefix}/share/navsweep

Name: navsweep
Description: The bot navigation simulator as a library, and the header for its plug-ins
Version: $("$program" --version | cut -d' ' -f2)
Cflags: -I\${includedir} -fPIC -fvisibility=hidden -ffp-contract=off
Libs: -L\${libdir} -Wl,-rpath,\${libdir} -lnavsweep
END

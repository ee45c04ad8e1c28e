#!/bin/bash
# Makes a Debian package of the program and the library in FOLDER, and prints its path.
# Usage: packaging/deb.sh NAVSWEEP LIBRARY FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
umask 022

root=$work/debian/navsweep
PREFIX=/usr DESTDIR=$root "$(dirname "$0")/install.sh" "$1" "$2"
binaries=("$root/usr/bin/navsweep" "$root/usr/lib/${2##*/}")
strip --strip-unneeded "${binaries[@]}"
gzip -9n "$root/usr/share/man/man1/navsweep.1"
cat "$root"/usr/share/doc/navsweep/{LICENSE,LICENSE.three.js} >"$root/usr/share/doc/navsweep/copyright"

mkdir "$root/DEBIAN"
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
touch "$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O "${binaries[@]}")
version=$("$1" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
cat >"$root/DEBIAN/control" <<END
Package: navsweep
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The navsweep authors}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#*=}
Built-Using: $(dpkg-query -W -f '${source:Package} (= ${source:Version})' libjs-three)
Suggests: git, openarena-server
Section: devel
Priority: optional
Description: simulator that tells whether a change makes game bots get stuck less often
 It loads a game's maps, plays the same seeded matches under each arm, logs
 every event to SQLite and reports paired bootstrap intervals.
END
package=$3/navsweep_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"

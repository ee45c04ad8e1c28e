#!/bin/sh
# Installs whichever Debian packages of the named groups are missing.
set -eu

wanted=
for group in "$@"; do
    case $group in
    build) wanted="$wanted gcc g++ libc6-dev librecast-dev libcjson-dev libpcg-cpp-dev libsqlite3-dev libpopt-dev libcsv-dev libarchive-dev liblzma-dev libmd-dev libassimp-dev libzstd-dev libutf8proc-dev libjs-three" ;;
    test) wanted="$wanted libcmocka-dev python3-scipy git git-lfs" ;;
    deb) wanted="$wanted dpkg-dev" ;;
    manual) wanted="$wanted pkgconf groff-base locales" ;;
    samples) wanted="$wanted openarena-085-data" ;;
    openarena) wanted="$wanted openarena-server" ;;
    browser) wanted="$wanted chromium" ;;
    slurm) wanted="$wanted slurmctld slurmd slurm-client munge sqlite3 iproute2" ;;
    fuzz) wanted="$wanted clang libclang-rt-dev llvm" ;;
    peer | threads) wanted="$wanted sqlite3" ;;
    bits) wanted="$wanted clang g++-aarch64-linux-gnu qemu-user" ;;
    chroot) wanted="$wanted debootstrap git" ;;
    lint) wanted="$wanted clang-format clang-tidy shellcheck flake8 mypy eslint node-typescript" ;;
    *)
        echo "$0: unknown group: $group" >&2
        exit 2
        ;;
    esac
done

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. The equivalents of these are needed:$wanted" >&2
    exit 0
fi

set --
for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

echo "Installing missing packages: $*" >&2
as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root, run: apt-get install $*" >&2
        exit 1
    fi
    as_root=sudo
fi
# One broken source fails the update, though the packages may still be there to install.
$as_root apt-get update -qq || true
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2

# That package starts a server which listens on the network, and we only need its files.
case " $* " in *" openarena-server "*)
    [ ! -d /run/systemd/system ] || $as_root systemctl disable --now openarena-server >&2
    ;;
esac

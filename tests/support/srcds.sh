#!/bin/bash
# Stands in for a Source server's srcds_run: it takes its options and its console, and writes a log
# in its form. A file beside it says how it behaves: `stuck` holds a number of stuck events, and
# `no-bots` or `crashes` need only exist. It opens no socket.
set -eu
while [ $# -gt 0 ]; do
    case $1 in
    +sv_logsdir) logs=$2 ;;
    +map) map=$2 ;;
    +neo_bot_quota) bots=$2 ;;
    esac
    shift
done
[ ! -e no-bots ] || bots=0

seconds=0
entry() {
    printf 'L 03/14/2026 - 20:%02d:%02d: %s' $((seconds / 60)) $((seconds % 60)) "$1" >>"$logs/L0314000.log"
}

entry $'Log file started (file "logs/L0314000.log") (game "neo") (version "1")\n'
entry "Loading map \"$map\""$'\n'
for ((bot = 2; bot < bots + 2; bot++)); do
    entry "\"Kite<$bot><BOT><>\" entered the game"$'\n'
done
for ((seconds = 15; seconds <= 15 * $(<stuck) && bots > 0; seconds += 15)); do
    entry '"Kite<2><BOT>" stuck (position "-412.50 96.03 64.03") (duration "4.93") '
    entry $'   path_goal ( "-380.00 210.00 64.00" )\n'
done
seconds=180

while read -r command; do
    case $command in
    "log off") [ -e crashes ] || entry $'Log file closed.\n' ;;
    quit) exit ;;
    esac
done

#!/bin/bash
# A runner for a Source dedicated server: navsweep run MAP --runner ./source-runner.sh
# It has been tried only against a stand-in (tests/support/srcds.sh), never against a real server,
# so check the console commands below against your game's. See docs/real-games.md.
#
# SERVERS is a folder with one installed server for each arm, named after the arm.
set -euo pipefail
server=${SERVERS:?set SERVERS to the folder that holds a server for each arm}/$NAVSWEEP_ARM
game=${GAME:-neo}
start_up_s=${START_UP_S:-45}

# Each slot has its own port, and each match its own folder of logs.
logs=$(dirname "$NAVSWEEP_LOG")/logs
mkdir "$logs"

has_logged() {
    grep -qsr -e "$1" "$logs"
}

# The server reads its console from standard input. The match begins when a bot has joined.
console() {
    for ((waited = 0; waited < 10 * start_up_s; waited++)); do
        if has_logged '<BOT>'; then
            sleep "$NAVSWEEP_SECONDS"
            break
        fi
        sleep 0.1
    done
    echo "log off"
    echo quit
}

cd "$server"
console | ./srcds_run -game "$game" -console -norestart -insecure -nohltv -ip 127.0.0.1 \
    -port $((27100 + NAVSWEEP_SLOT)) -maxplayers $((NAVSWEEP_BOTS + 1)) +sv_lan 1 \
    +sv_hibernate_when_empty 0 +sv_logsdir "$logs" +sv_logflush 1 +log on \
    +neo_bot_quota "$NAVSWEEP_BOTS" +map "$NAVSWEEP_MAP"

# A server with no bots would look like a match with no trouble.
if ! has_logged '<BOT>'; then
    echo "no bot joined within $start_up_s s" >&2
    exit 1
fi
cat "$logs"/*.log >"$NAVSWEEP_LOG"

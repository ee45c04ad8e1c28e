#!/bin/bash
# Every command that uses threads, on a program built with ThreadSanitizer. Prints TAP.
set -u
navsweep=$(realpath "${NAVSWEEP:?}")
examples=$(dirname "$navsweep")/examples
root=$PWD
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1
export XDG_CACHE_HOME=$folder

try() {
    # Some kernels place memory where ThreadSanitizer does not expect it.
    if setarch -R "$navsweep" "$@" >out 2>&1; then
        echo "ok - ${*//$root\//}"
    else
        sed 's/^/# /' out | tail -n 60
        echo "not ok - ${*//$root\//}"
    fi
}

short=(-j 4 --quiet --force --repeats 2 --set bots=6 --set seconds=20 --set sweep.spawns=2)
try run "$root/maps/tower.json" "${short[@]}" -o ctg.db --set props.scatter=12
try run "$root/maps/tower.json" "${short[@]}" -o followers.db --set mode=trips \
    --arms master,funnel-dynamic,detour-corridor,detour-crowd
try run "$root/maps/gates.json" "${short[@]}" -o chase.db --set mode=chase --set sweep.spawns=1
try run "$root/maps/oval.map" "${short[@]}" -o race.db --set sweep.spawns=1 --repeats 8
try run "$root/maps/arena.json" "${short[@]}" -o ball.db --set sweep.spawns=1 --repeats 8
for plugin in "$examples"/*.so; do
    try run "$root/maps/door-leaf.json" "${short[@]}" -o plugin.db --set mode=trips \
        --set sweep.spawns=1 --plugin "$plugin"
done
try run "$root/scenarios/door-leaf.json" -j 4 --quiet -o door.db
try explain door.db --actions --sample 20 -j 4
try shrink door.db -j 4 -o drill.json --event "$(sqlite3 door.db \
    "SELECT min(event_id) FROM event_list WHERE kind = 'episode'")"
cat >runner.sh <<'END'
#!/bin/sh
{ echo time_s,bot,x,y,z && seq 0 20 | sed 's/.*/&,0,&00,0,0/'; } >"$NAVSWEEP_LOG"
END
chmod +x runner.sh
try run "$root/maps/door-leaf.json" "${short[@]}" -o runner.db --runner ./runner.sh --arms a,b
try repair "$root/maps/large-crate.json" -j 4 --quiet -o repaired.bin --bot-minutes 4000
try map check "$root/maps/tower.json"
try calibrate --check cover_51 --studies 2000 -j 4
try hunt "$root/maps/door-leaf.json" -j 4 --quiet --tries 500
try tune "$root/maps/market" -j 4 --quiet -o tune.db
try hunt "$root/maps/market" -j 4 --quiet --tries 500
pk3=/usr/share/games/openarena/baseoa/pak6-patch085.pk3
if [ -f "$pk3" ]; then
    try run "$pk3:oa_koth2" -j 4 --quiet -o items.db --repeats 1 --set seconds=20
else
    echo "ok - quake3 # SKIP $pk3 is absent"
fi

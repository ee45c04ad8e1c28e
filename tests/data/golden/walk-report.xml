<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="trips on door-leaf: 4 bots, up to 20 s, seed 1">
  <testsuite name="re-check against master" tests="6" failures="6" errors="0" skipped="0">
    <testcase classname="re-check against master" name="lost_s"><failure message="undecided (measured x0.00, tolerance x1.1); about 51 more pairs; too few pairs to tell"/><system-out>undecided (measured x0.00, tolerance x1.1); about 51 more pairs; too few pairs to tell</system-out></testcase>
    <testcase classname="re-check against master" name="stalled_s"><failure message="undecided (measured x0.00, tolerance x1.1); about 51 more pairs; too few pairs to tell"/><system-out>undecided (measured x0.00, tolerance x1.1); about 51 more pairs; too few pairs to tell</system-out></testcase>
    <testcase classname="re-check against master" name="progress_ratio"><failure message="undecided (measured x1.09, tolerance x0.95); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured x1.09, tolerance x0.95); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="re-check against master" name="fall_deaths"><failure message="undecided (measured +0.00, tolerance +0.007); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured +0.00, tolerance +0.007); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="re-check against master" name="other_deaths"><failure message="undecided (measured +0.00, tolerance +0.007); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured +0.00, tolerance +0.007); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="re-check against master" name="arrivals"><failure message="undecided (measured x1.13, tolerance x0.95); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured x1.13, tolerance x0.95); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <system-out>undecided (0 failed, 6 undecided, 0 passed). Play about 51 more pairs: run it again with the same -o and --gate, raising --max-pairs if that stopped it.
re-check: one match carries the change in lost_s. Match 13 (master, door-leaf, spawn 0, repeat 6) has 31.61, against 0 in its pair, mostly at (146, 55, 96) on door-leaf, against door leaf (event 670 of master).
Stuck episodes of master, by cause: 5 stale goal.
Shoves, 30 a bot-minute, are navsweep&#39;s invention (shoves.per_minute).
Intervals are 95 % studentized bootstraps of pairs (4000 draws). They cover these maps and spawns only, and each stands alone: about one in twenty misses.
</system-out>
  </testsuite>
</testsuites>

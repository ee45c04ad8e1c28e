<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="race on hairpin-long (inferred geometry): 4 bots, up to 20 s, seed 1">
  <testsuite name="braked against master" tests="8" failures="7" errors="0" skipped="1">
    <testcase classname="braked against master" name="lost_s"><failure message="undecided (measured -1.20, tolerance +0.33); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured -1.20, tolerance +0.33); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="braked against master" name="stalled_s"><failure message="undecided (measured -0.55, tolerance +0.33); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured -0.55, tolerance +0.33); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="braked against master" name="progress_ratio"><failure message="undecided (measured x0.97, tolerance x0.9); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured x0.97, tolerance x0.9); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="braked against master" name="fall_deaths"><skipped message="not modelled: no hazard is known"/><system-out>not modelled: no hazard is known</system-out></testcase>
    <testcase classname="braked against master" name="other_deaths"><failure message="undecided (measured +0.00, tolerance +0.007); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured +0.00, tolerance +0.007); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="braked against master" name="crashes"><failure message="undecided (measured x0.00, tolerance x1.1); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured x0.00, tolerance x1.1); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="braked against master" name="mean_lap_s"><failure message="undecided (measured x0.98, tolerance x1.1); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured x0.98, tolerance x1.1); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <testcase classname="braked against master" name="laps"><failure message="undecided (measured +0.00, tolerance -0.004); about 51 more pairs; too few pairs to rule out a rare harm"/><system-out>undecided (measured +0.00, tolerance -0.004); about 51 more pairs; too few pairs to rule out a rare harm</system-out></testcase>
    <system-out>undecided (0 failed, 7 undecided, 0 passed, 1 not modelled). Play about 51 more pairs: run it again with the same -o and --gate, raising --max-pairs if that stopped it.
braked: one match carries the change in lost_s. Match 13 (master, hairpin-long, spawn 6, repeat 0) has 7.56, against 0 in its pair, mostly at (6186, 1045, 0) on hairpin-long (event 70 of master).
An inferred road is as wide as its nodes say, with smooth walls and nothing on it. The real track may be wider, or have obstacles.
hairpin-long: 32 of 32 cars of master did not finish in 20 s.
hairpin-long: 32 of 32 cars of braked did not finish in 20 s.
braked: the verdict is on routing only. The world is inferred from all the arms&#39; meshes or routes, so it cannot tell which fits the real map better.
Intervals are 95 % studentized bootstraps of pairs (4000 draws). They cover these maps and spawns only, and each stands alone: about one in twenty misses.
</system-out>
  </testsuite>
</testsuites>

#!/usr/bin/env python3
"""Times how long a verdict takes, beside the last release.

Usage: verdict.py NAVSWEEP RELEASED_NAVSWEEP
"""

import json
import math
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

SOURCE = Path("../shared/data/source")
STUDY = ["scenarios/recheck-study.json",
         "--map-dir", str(SOURCE / "neo/maps/nav")]
TWO_ARMS = ["--arms", "master,re-check"]
EDITS = ["mark:{}:PRECISE", "mark:{}:CROUCH", "block:{}", "delete:{}"]
RELEASED_PAIRS = 200


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*command: str) -> tuple[float, str]:
    """Gives CPU seconds and the output. A gate need not pass."""
    before_s = children_cpu_s()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return children_cpu_s() - before_s, done.stdout


def run(program: str, db: Path, *options: str) -> tuple[float, Any]:
    cpu_s, output = timed(program, "run", *options, "-o", str(db), "--force",
                          "-j", "1", "--format", "json")
    return cpu_s, json.loads(output)


def busiest_areas(db: Path) -> list[int]:
    with closing(sqlite3.connect(db)) as connection:
        return [row[0] for row in connection.execute(
            "SELECT area FROM events WHERE area NOT NULL GROUP BY area "
            "ORDER BY count(*) DESC, area")]


def print_row(name: str, old_s: float, new_s: float, remark: str = "") -> None:
    figures = f"{old_s:8.2f} {new_s:7.2f} {old_s / new_s:6.1f}"
    print(f"{name:44} {figures}  {remark}".rstrip(), flush=True)


def time_gates(program: str, released: str, db: Path, bsp: Path) -> None:
    """Edits the busier half of the areas that bots use, the harder case."""
    rounds = [str(bsp), "--arms", "master,reseeded", "--repeats"]
    spawns = run(released, db, *rounds, "1")[1]["comparisons"][0]["pairs"]
    old_s, _ = run(released, db, *rounds,
                   str(math.ceil(RELEASED_PAIRS / spawns)))
    areas = busiest_areas(db)
    times_s, in_time = [], 0
    for index, edit in enumerate(EDITS):
        area = areas[(2 * index + 1) * len(areas) // (4 * len(EDITS))]
        cpu_s, report = run(program, db, str(bsp), "--gate",
                            "--edit", edit.format(area))
        times_s.append(cpu_s)
        in_time += report["gate"]["outcome"] != "undecided" and cpu_s <= old_s
    print_row(f"a one-area gate, {bsp.stem}", old_s,
              statistics.median(times_s),
              f"{in_time} of {len(EDITS)} in time, "
              f"the slowest in {max(times_s):.1f}")


def time_for_interval(program: str, db: Path) -> float:
    """To 10 % either way. An interval narrows as the root of the pairs."""
    cpu_s, report = run(program, db, *STUDY, *TWO_ARMS, "--repeats", "6")
    low, high = next(row["ratio_ci"] for row in report["comparisons"]
                     if row["metric"] == "stalled_s")
    return cpu_s * (math.log(high / low) / math.log(1.1 ** 2)) ** 2


def time_explain(program: str, db: Path) -> float:
    run(program, db, "scenarios/demo.json", *TWO_ARMS, "--repeats", "1")
    return timed(program, "explain", str(db), "--actions", "-j", "1")[0]


def main() -> None:
    program, released = sys.argv[1:]
    print(f"\n{'CPU s':44} {'released':>8} {'now':>7} {'times':>6}")
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old.db"), Path(folder, "new.db")
        print_row("explain --actions", time_explain(released, old),
                  time_explain(program, new))
        if not SOURCE.is_dir():
            print(f"The rest is skipped, as {SOURCE} is absent.")
            return
        print_row("the re-check study, with its report",
                  run(released, old, *STUDY)[0], run(program, new, *STUDY)[0])
        print_row("stalled_s to 10 %, in that study's matches",
                  time_for_interval(released, old),
                  time_for_interval(program, new))
        meshes = {str(path).lower() for path in SOURCE.rglob("*.nav")}
        for bsp in sorted(SOURCE.rglob("*.bsp")):
            if str(bsp.with_suffix(".nav")).lower() in meshes:
                time_gates(program, released, new, bsp)
    print(f"A gate's row has the release's time for {RELEASED_PAIRS} pairs, "
          "and ours for the median edit.")


if __name__ == "__main__":
    main()

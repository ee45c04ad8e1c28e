#!/usr/bin/env python3
"""Times how long a verdict takes, beside the last release. Usage: verdict.py NAVSWEEP RELEASED"""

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
STUDY = ["scenarios/recheck-study.json", "--map-dir", str(SOURCE / "neo/maps/nav")]
EDITS = ["mark:{}:PRECISE", "mark:{}:CROUCH", "block:{}", "delete:{}"]
RELEASED_PAIRS = 200


def timed(*command: str) -> tuple[float, str]:
    """CPU seconds, and the output. A gate that does not pass is no failure here."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def run(program: str, database: Path, *options: str) -> tuple[float, Any]:
    cpu_s, output = timed(program, "run", *options, "-o", str(database), "--force", "-j", "1",
                          "--format", "json")
    return cpu_s, json.loads(output)


def column(database: Path, query: str) -> list[int]:
    with closing(sqlite3.connect(database)) as connection:
        return [row[0] for row in connection.execute(query)]


def print_row(name: str, released_s: float, now_s: float, remark: str = "") -> None:
    print(f"{name:44} {released_s:8.2f} {now_s:7.2f} {released_s / now_s:6.1f}  {remark}".rstrip(),
          flush=True)


def time_gates(program: str, released: str, database: Path, bsp: Path) -> None:
    """The edits are of areas that bots use, as most others change next to nothing."""
    pairs = run(released, database, str(bsp), "--arms", "master,reseeded", "--repeats", "1")[1]
    repeats = math.ceil(RELEASED_PAIRS / pairs["comparisons"][0]["pairs"])
    released_s, _ = run(released, database, str(bsp), "--arms", "master,reseeded", "--repeats",
                        str(repeats))
    busiest = column(database, "SELECT area FROM events WHERE area NOT NULL GROUP BY area "
                               "ORDER BY count(*) DESC, area")
    times_s, in_time = [], 0
    for index, edit in enumerate(EDITS):
        area = busiest[(2 * index + 1) * len(busiest) // (4 * len(EDITS))]
        cpu_s, report = run(program, database, str(bsp), "--edit", edit.format(area), "--gate")
        times_s.append(cpu_s)
        in_time += report["gate"]["outcome"] != "undecided" and cpu_s <= released_s
    print_row(f"a one-area gate on {bsp.stem}", released_s, statistics.median(times_s),
              f"{in_time} of {len(EDITS)} decided in that time; at most {max(times_s):.1f} s")


def time_for_interval(program: str, database: Path) -> float:
    """For the ratio to 10 % either way. An interval narrows as the root of the pairs."""
    cpu_s, report = run(program, database, *STUDY, "--arms", "master,re-check", "--repeats", "4")
    low, high = next(row["ratio_ci"] for row in report["comparisons"]
                     if row["metric"] == "stalled_s")
    return cpu_s * (math.log(high / low) / math.log(1.1 ** 2)) ** 2


def time_explain(program: str, database: Path) -> float:
    run(program, database, "scenarios/demo.json", "--arms", "master,re-check", "--repeats", "1")
    return timed(program, "explain", str(database), "--actions", "-j", "1")[0]


def main() -> None:
    program, released = sys.argv[1:]
    print(f"\n{'CPU s':44} {'released':>8} {'now':>7} {'times':>6}")
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old.db"), Path(folder, "new.db")
        print_row("explain --actions", time_explain(released, old), time_explain(program, new))
        if not SOURCE.is_dir():
            print(f"The rest is skipped, as {SOURCE} is absent.")
            return
        print_row("the re-check study, with its report", run(released, old, *STUDY)[0],
                  run(program, new, *STUDY)[0])
        print_row("stalled_s to 10 %, in that study's matches", time_for_interval(released, old),
                  time_for_interval(program, new))
        meshes = {str(path).lower() for path in SOURCE.rglob("*.nav")}
        for bsp in sorted(SOURCE.rglob("*.bsp")):
            if str(bsp.with_suffix(".nav")).lower() in meshes:
                time_gates(program, released, new, bsp)
    print(f"For a gate, the release plays {RELEASED_PAIRS} pairs, and we take the median edit.")


if __name__ == "__main__":
    main()

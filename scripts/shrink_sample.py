#!/usr/bin/env python3
"""Shrinks a random sample of a run's events, and runs each scenario to see that it fails."""
import argparse
import json
import random
import sqlite3
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

BOTS_MAX = 3
SECONDS_MAX = 20


def failure_rate(program: str, scenario: Path, arm: str) -> float:
    """The share of the arm's matches that fail at the spot, when the scenario is run."""
    results = scenario.with_suffix(".db")
    subprocess.run([program, "run", scenario, "-o", results, "--quiet", "-j", "1"],
                   check=True, capture_output=True)
    with sqlite3.connect(results) as database:
        query = "SELECT avg(value) FROM metric_list WHERE metric = 'spot_failures' AND arm = ?"
        return float(database.execute(query, (arm,)).fetchone()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("--kind", default="episode")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", default="build/navsweep")
    given = parser.parse_args()
    with sqlite3.connect(given.database.resolve().as_uri() + "?mode=ro", uri=True) as database:
        query = "SELECT event_id FROM event_list WHERE kind = ? ORDER BY event_id"
        events = [row[0] for row in database.execute(query, (given.kind,))]
    sample = random.Random(given.seed).sample(events, min(given.count, len(events)))
    small = []
    waits_s = []
    with tempfile.TemporaryDirectory() as folder:
        for event in sample:
            scenario = Path(folder, f"{event}.json")
            start_s = time.monotonic()
            done = subprocess.run([given.program, "shrink", given.database, "--event", str(event),
                                   "-o", scenario, "--format", "json"],
                                  capture_output=True, text=True, check=False)
            waits_s.append(time.monotonic() - start_s)
            if done.returncode != 0:
                print(event, done.stderr.strip(), flush=True)
                continue
            shrunk = json.loads(done.stdout)
            shrunk["rate"] = failure_rate(given.program, scenario, shrunk["arm"])
            keys = ("rate", "seconds", "bots", "orders", "pushes", "fights", "props",
                    "route_costs", "jitter_u", "starts_at_spot")
            print(event, *(f"{key}={shrunk[key]}" for key in keys), flush=True)
            if shrunk["rate"] > 0 and shrunk["bots"] <= BOTS_MAX and \
                    shrunk["seconds"] <= SECONDS_MAX:
                small.append(shrunk)
    print(f"{len(small)} of {len(sample)}, drawn from {len(events)}, shrink to {BOTS_MAX} bots "
          f"and {SECONDS_MAX} s or less, and fail when run.")
    if small:
        print(f"One bot: {sum(each['bots'] == 1 for each in small)}.",
              f"Fail half their starts or more: {sum(each['rate'] >= 0.5 for each in small)}.",
              f"Start at the spot: {sum(each['starts_at_spot'] for each in small)}.",
              f"Median length: {statistics.median(each['seconds'] for each in small):g} s.",
              f"Wait: median {statistics.median(waits_s):.1f} s, longest {max(waits_s):.1f} s.")


if __name__ == "__main__":
    main()

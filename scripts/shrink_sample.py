#!/usr/bin/env python3
"""Shrinks a random sample of a run's events, and runs each scenario."""
import argparse
import json
import random
import sqlite3
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

BOTS_MAX = 3
SECONDS_MAX = 20
SHOWN = ("rate", "seconds", "bots", "orders", "pushes", "fights", "props",
         "route_costs", "jitter_u", "starts_at_spot")


def select(path: Path, query: str, value: str) -> list[Any]:
    uri = path.resolve().as_uri() + "?mode=ro"
    with sqlite3.connect(uri, uri=True) as database:
        return [row[0] for row in database.execute(query, (value,))]


def shrink(program: str, results: Path, event: int,
           folder: str) -> dict[str, Any] | None:
    """The report, with the share of the arm's runs that fail at the spot."""
    scenario = Path(folder, f"{event}.json")
    done = subprocess.run([program, "shrink", results, "--event", str(event),
                           "-o", scenario, "--format", "json"],
                          capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(event, done.stderr.strip(), flush=True)
        return None
    shrunk: dict[str, Any] = json.loads(done.stdout)
    played = scenario.with_suffix(".db")
    subprocess.run([program, "run", scenario, "-o", played],
                   check=True, capture_output=True)
    shrunk["rate"] = select(played, "SELECT avg(value) FROM metric_list WHERE "
                            "metric = 'spot_failures' AND arm = ?",
                            shrunk["arm"])[0]
    print(event, *(f"{key}={shrunk[key]}" for key in SHOWN), flush=True)
    return shrunk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("--kind", default="episode")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", default="build/navsweep")
    given = parser.parse_args()
    events = select(given.database, "SELECT event_id FROM event_list WHERE "
                    "kind = ? ORDER BY event_id", given.kind)
    count = min(given.count, len(events))
    with tempfile.TemporaryDirectory() as folder:
        sample = random.Random(given.seed).sample(events, count)
        reports = [shrink(given.program, given.database, event, folder)
                   for event in sample]
    small = [each for each in reports if each is not None and each["rate"] > 0
             and each["bots"] <= BOTS_MAX and each["seconds"] <= SECONDS_MAX]
    print(f"{len(small)} of {count}, drawn from {len(events)}, shrink to "
          f"{BOTS_MAX} bots and {SECONDS_MAX} s or less, and fail when run.")
    if small:
        print("One bot:", sum(each["bots"] == 1 for each in small))
        print("Fail half their starts or more:",
              sum(each["rate"] >= 0.5 for each in small))
        print("Jitter under 8 u:", sum(each["jitter_u"] < 8 for each in small))
        print("Median seconds:",
              statistics.median(each["seconds"] for each in small))


if __name__ == "__main__":
    main()

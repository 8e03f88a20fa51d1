#!/usr/bin/env python3
"""Times `spanlane-cli merge` on a Snapdragon CSV, and on one with ten times the rows.

  merge.py SPANLANE_CLI [ROWS]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OFFSET = 1_750_000_000_000_000
STEP = 1000
METRICS = [f"{process},GPU General,Metric {number} / Second"
           for process in ("Global", "org.example.browser") for number in range(25)]
RUNS = 3


def write_inputs(folder: Path, rows: int) -> None:
    """Every row lies inside the trace, and each step's rows are a little out of order."""
    steps = rows // len(METRICS)
    chance = random.Random(1)
    with open(folder / "counters.csv", "w") as out:
        out.write("Process,Category,Metric,Timestamp,TimestampRaw,Value\n")
        for step in range(steps):
            for metric in METRICS:
                at = step * STEP + chance.randrange(2 * STEP)
                out.write(f"{metric},{at},{OFFSET + at},{chance.random() * 100:.2f}\n")
    event = {"ph": "X", "name": "run", "pid": 1, "tid": 1, "ts": 0, "dur": (steps + 1) * STEP}
    (folder / "trace.json").write_text(json.dumps(
        {"traceEvents": [event], "metadata": {"clock-offset-since-epoch": str(OFFSET)}}))


def run(cli: Path, folder: Path) -> tuple[float, float, float]:
    start = time.monotonic()
    child = subprocess.Popen([cli, "merge", "counters.csv", "trace.json", "out.json"], cwd=folder,
                             stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit("merge failed")
    return usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1000


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    cli = Path(sys.argv[1]).resolve()
    most = int(sys.argv[2]) if len(sys.argv) > 2 else 5_000_000
    results = []
    for rows in most // 10, most:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write_inputs(folder, rows)
            size = (folder / "counters.csv").stat().st_size / 1e6
            cpu, wall, memory = min(run(cli, folder) for _ in range(RUNS))
        print(f"{rows:>9,} rows, {size:4.0f} MB: {cpu:5.2f} s of processor time, "
              f"{wall:5.2f} s in all, {memory:4.0f} MB of memory")
        results.append(cpu)
    print(f"ten times the rows take {results[1] / results[0]:.1f} times the processor time")


if __name__ == "__main__":
    main()

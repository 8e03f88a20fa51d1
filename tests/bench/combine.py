#!/usr/bin/env python3
"""Times combining eight copies of a trace against loading them one by one, and saving.

usage: combine.py SPANLANE_CLI TRACE
"""

import subprocess
import sys
import tempfile
import time

COPIES = 8
ROUNDS = 5


def run(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main(cli: str, trace: str) -> None:
    stats = cli, "stats", "--json", "--top=1"
    times: dict[str, list[float]] = {"load one by one": [], "combine": []}
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            times["load one by one"].append(sum(run(*stats, trace) for _ in range(COPIES)))
            times["combine"].append(run(*stats, "--align-start", *[trace] * COPIES,
                                        *(f"--offset={i}us" for i in range(1, COPIES))))
            times.setdefault("load one", []).append(run(*stats, trace))
            for extension in ("json", "json.zst", "json.gz"):
                times.setdefault(f"convert one to .{extension}", []).append(
                    run(cli, "convert", trace, "-o", f"{folder}/out.{extension}"))

    best = {name: min(values) for name, values in times.items()}
    for name, seconds in best.items():
        base = "load one by one" if name in ("load one by one", "combine") else "load one"
        print(f"{name:26} {seconds:6.2f} s  {seconds / best[base]:5.2f} x {base}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])

"""What the benchmarks share: building, making traces, timing and printing."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple, Optional, Union

ROOT = Path(__file__).resolve().parent.parent.parent
BUILD = ROOT / "build-bench"
CLI = BUILD / "src/cli/spanlane-cli"
RELEASE = "afe14cb"
RELEASE_SOURCE = BUILD / "release"
RELEASE_CLI = RELEASE_SOURCE / "build/src/cli/spanlane-cli"
MB = 1e6
WARMING = """import mmap
memory = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)
memory.madvise(mmap.MADV_HUGEPAGE)
memory[::4096] = bytes(1 << 18)"""

Command = list[Union[str, Path]]


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_bytes: int


def call(*command: Union[str, Path]) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def build(*targets: str) -> None:
    call(ROOT / "build-aux/install-packages", "run", "test", "bench")
    if not (BUILD / "build.ninja").exists():
        call("meson", "setup", BUILD, ROOT, "-Dtests=true")
    call("ninja", "-C", BUILD, *targets)


def warm_memory() -> None:
    """A virtual machine gives idle memory back to its host, and pays dearly to get it again."""
    subprocess.run([sys.executable, "-c", WARMING], check=True)


def run_once(command: Command) -> Cost:
    warm_memory()
    start = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def build_release(*targets: str) -> None:
    if not RELEASE_SOURCE.exists():
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        RELEASE_SOURCE.mkdir()
        subprocess.run(["tar", "-x", "-C", RELEASE_SOURCE], input=archive, check=True)
        call("meson", "setup", RELEASE_SOURCE / "build", RELEASE_SOURCE, "-Dtests=true")
    call("ninja", "-C", RELEASE_SOURCE / "build", "src/cli/spanlane-cli", *targets)


def open_window(folder: Path, path: Path) -> dict[str, int]:
    """What tests/bench/window of the build in this folder measures."""
    subprocess.run(["ninja", "-C", folder, "data/gschemas.compiled"], check=True,
                   stdout=subprocess.DEVNULL)
    warm_memory()
    figures: dict[str, int] = json.loads(subprocess.check_output(
        [ROOT / "tests/support/with-display", folder / "tests/bench/window", path],
        env={**os.environ, "GSETTINGS_SCHEMA_DIR": str(folder / "data")}))
    return figures


def race(runs: int, *commands: Command) -> list[Cost]:
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [min(costs) for costs in zip(*rounds)]


def generate(shape: str, count: int, path: Path) -> None:
    """Also checks that the trace is read correctly, and leaves it in the page cache."""
    made = subprocess.check_output([BUILD / "tests/bench/generate", shape, str(count), path])
    top = "--top=0" if shape == "names" else f"--top={count}"
    report = json.loads(subprocess.check_output([CLI, "stats", "--json", top, path]))
    intervals, total = map(int, made.split())
    if report["intervals"] != intervals or \
            report["names"] and sum(row["total"] for row in report["names"]) != total:
        sys.exit(f"{shape}: the count or the total is wrong")
    with open(path) as file:
        os.fsync(file)


def mark(value: Optional[float], target: Optional[float], digits: int = 2) -> str:
    if value is None:
        return ""
    return f"{value:.{digits}f}" + (" (!)" if target is not None and value > target else "")


class Table:
    def __init__(self, *titles: str) -> None:
        self.rows = [titles, tuple("---" for _ in titles)]

    def add(self, *cells: str) -> None:
        self.rows.append(cells)
        print(*cells, sep="  ", file=sys.stderr)

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows)]
        return "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in self.rows)

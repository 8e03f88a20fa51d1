"""Makes a long trace of a real one, with its spacing, key order and names."""

import gzip
import re
from pathlib import Path

WHOLE_TIME = re.compile(rb'("ts"\s*:\s*"?)(\d+)')
BRACKET_OR_STRING = re.compile(rb'"(?:[^"\\]|\\.)*"|[][]')


def find_events(text: bytes) -> tuple[int, int]:
    """Where the elements of the event array start and end."""
    start = text.index(b"[", max(text.find(b'"traceEvents"'), 0))
    depth = 0
    for token in BRACKET_OR_STRING.finditer(text, start):
        depth += {b"[": 1, b"]": -1}.get(token[0], 0)
        if depth == 0:
            return start + 1, token.start()
    return start + 1, len(text)


def write(source: Path, size: int, target: Path) -> None:
    """Repeats the events, each time after the last ones, until they take `size` bytes."""
    text = gzip.decompress(source.read_bytes()) if source.suffix == ".gz" else source.read_bytes()
    start, end = find_events(text)
    events = text[start:end].rstrip(b", \r\n")
    times = [int(match[2]) for match in WHOLE_TIME.finditer(events)]
    template = WHOLE_TIME.sub(rb"\1%d", events.replace(b"%", b"%%"))
    period = 2 * (max(times) - min(time for time in times if time > 0) + 1)
    with open(target, "wb") as out:
        out.write(text[:start])
        for copy in range(size // len(events) + 1):
            out.write(b"," * (copy > 0) + template % tuple(time + copy * period for time in times))
        out.write(text[end:] or b"]")

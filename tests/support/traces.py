"""Seeded random traces, and strict reading of saved ones, for the tests of saving."""

import base64
import gzip
import json
import re
from decimal import Decimal

NAMES = ["a", "b", "load", "</script>", "<b>&", "=1+1", "é\"\\\n", "日本"]


def refuse(word):
    raise ValueError(f"{word} is not JSON")


def parse_strictly(data):
    return json.loads(data.decode("utf-8"), parse_float=Decimal, parse_constant=refuse)


def blocks_of(page):
    pattern = r'^<script id="viewer-data" type="application/json">\n(\S+)\n</script>$'
    return [gzip.decompress(base64.b64decode(block, validate=True))
            for block in re.findall(pattern, page, re.MULTILINE)]


def interval(name, ts, dur, **fields):
    return {"ph": "X", "name": name, "pid": 1, "tid": 1, "ts": ts, "dur": dur, **fields}


def random_event(rng, time):
    phase = rng.choice("XXXBBEEbeniCCstfO")
    event = {"ph": phase, "name": rng.choice(NAMES), "ts": time,
             "pid": rng.choice([1, "1", 2, "host"]), "tid": rng.choice([0, 1])}
    if rng.random() < 0.1:
        del event["pid"]
    if phase == "X" and rng.random() < 0.9:
        event["dur"] = rng.choice([0, 1, 2.5, 10, 40.001])
    if phase in "benstf":
        event.update(name=rng.choice(NAMES[:2]), cat="c")
        event.update(rng.choice([{"id": 1}, {"id": "0x1"}, {"id2": {"global": 1}}, {},
                                 {"id2": {"local": 1}}]))
    if phase == "f" and rng.random() < 0.7:
        event["bp"] = "e"
    if phase == "C":
        event["name"] = rng.choice(NAMES[:2])
        event["args"] = {series: rng.choice([0, 1.5, 7, -3, None])
                         for series in rng.sample("xyz", rng.randint(1, 3))}
    elif rng.random() < 0.3:
        event["args"] = {rng.choice(NAMES): [rng.randrange(2**64), {"k": rng.choice(NAMES)}]}
    return event


def random_events(rng, count=120):
    """Events of every kind in time order, on few lanes and with few ids, so that they interact."""
    events = [interval("first", 0, 5),
              {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": rng.choice(NAMES)}},
              {"ph": "M", "name": "process_sort_index", "pid": 2, "args": {"sort_index": -4}},
              {"ph": "M", "name": "thread_name", "pid": 1, "tid": 1, "args": {"name": "main"}}]
    time = 0
    for _ in range(count):
        time += rng.choice([0, 0.5, 1, 3])
        events.append(random_event(rng, time))
    return events


def random_text(rng):
    events = random_events(rng)
    wrapped = {"before": [1, {"a": None}], "traceEvents": events, "after": rng.choice(NAMES)}
    return json.dumps(rng.choice([events, wrapped]), indent=rng.choice([None, 1]),
                      ensure_ascii=rng.random() < 0.5).encode()


def damage(rng, text):
    text = bytearray(text)
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(200, len(text))
        text[at:at + rng.choice([0, 1, 1, 5])] = rng.choice(
            [b"", b'"', b"\\", b"\x00", b"\x01", b"\xff", b",", b"}", b"]", b"{", b"[", b"nan"])
    return bytes(text[:rng.choice([len(text), rng.randrange(200, len(text))])])

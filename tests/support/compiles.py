"""Made-up traces in the shape that clang -ftime-trace writes."""


def scope(name, start, duration, detail=None):
    event = {"pid": 1, "tid": 1, "ph": "X", "ts": start, "dur": duration, "name": name}
    return event if detail is None else {**event, "args": {"detail": detail}}


def compile_trace(duration, *scopes):
    total = {**scope("Total ExecuteCompiler", 0, duration), "tid": 2,
             "args": {"count": 1, "avg ms": duration // 1000}}
    return {"traceEvents": [*scopes, scope("ExecuteCompiler", 0, duration), total]}


def headers(start, *tree):
    """Source scopes for nested lists of a path, its own microseconds and what it includes."""
    events = []
    for path, own, *inner in tree:
        inside = headers(start + 1, *inner)
        end = max([start + 1] + [event["ts"] + event["dur"] for event in inside]) + own - 1
        events += [*inside, scope("Source", start, end - start, path)]
        start = end
    return events


EPOCH_MS = 1_700_000_000_000


def log_line(version, epoch_ms, start, end, output, command=None):
    mtime = (EPOCH_MS + epoch_ms + (end if version == 5 else start)) * 10 ** 6
    return f"{start}\t{end}\t{mtime}\t{output}\t{(command or output).encode().hex()}\n"
